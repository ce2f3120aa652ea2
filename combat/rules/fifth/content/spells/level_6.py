"""Spells of 6th level."""

from combat.rules.fifth.content.spells.patterns import (
    DAMAGED,
    STUDY,
    around_caster,
    floating,
    light,
    outline,
    three_saves,
    wall,
)
from combat.rules.fifth.content.spells.rows import (
    HOUR,
    OTHERWORLDLY,
    ROOTED,
    WEAPON_DAMAGE,
    action,
    advantage,
    area,
    attack,
    buff,
    chosen,
    damage,
    disadvantage,
    do,
    end,
    give,
    grant,
    half,
    heal,
    immune,
    lay,
    resists,
    row,
    save,
)
from combat.sdk import Json

_GAZE = save(
    "wis",
    give("Unconscious", ends_on=DAMAGED, when=chosen("asleep")),
    give("Frightened", when=chosen("panicked")),
    give("Poisoned", when=chosen("sickened")),
)
_GAZES = {"aim": "creature", "range_ft": 60, "options": ("Asleep", "Panicked", "Sickened")}
_STONE = three_saves("Flesh to Stone", give("Petrified"), end())
_BEAM = area(
    "line", 60, half("con", damage("6d8", "radiant"), give("Blinded", until="source_turn_start"))
)
_DANCING = ROOTED, disadvantage("save", "dex"), disadvantage("attack"), advantage("attacked")
_COLLECT = action("Stop Dancing", row(save("wis", success=(end(),))))
_POSSESS = row(
    save("cha", give(name="Possessed")), aim="creature", range_ft=100, when={"types": ("humanoid",)}
)
_CLOUD = {"gait": "fly", "speed_ft": 300}

ROWS: dict[str, Json] = {
    "Blade Barrier": wall(
        100,
        lay(
            "appear enter turn_end",
            half("dex", damage("6d10", "force"), ignores_cover=True),
            cost=1,
            look="thorns",
        ),
        by_hand="the cover that it gives",
    ),
    "Chain Lightning": row(
        half("dex", damage("10d8", "lightning")),
        targets="4+up",
        by_hand="that the others are within 30 ft of the first",
    ),
    "Circle of Death": area("sphere", 60, half("con", damage("(8+2*up)d8", "necrotic"))),
    "Conjure Fey": floating(
        "Fey Spirit Strike",
        30,
        attack(damage("(3+up)d12+mod", "psychic"), give("Frightened", until="source_turn_start")),
    ),
    "Create Undead": row(
        do("summon", name="Ghoul", count="3+up"),
        aim="place",
        by_hand="the corpses, greater undead, and how long they obey",
    ),
    "Disintegrate": row(
        save("dex", damage("(10+3*up)d6+40", "force")),
        do("fate", becomes="dead", when={"health": "down"}),
    ),
    "Eyebite": row(
        _GAZE,
        grant(action("Eyebite Again", row(_GAZE, **_GAZES))),
        by_hand="waking it, its flight, and who has already saved",
        **_GAZES,
    ),
    "Flesh to Stone": row(
        save(
            "con",
            give("Restrained", grants=(_STONE,)),
            success=(buff(ROOTED, until="source_turn_start"),),
        ),
        when={"not_types": ("construct",)},
        by_hand="making it last",
    ),
    "Forbiddance": area(
        "cube",
        200,
        lay(
            "enter turn_end",
            damage("5d10", "chosen", when={"types": ("aberration", *OTHERWORLDLY)}),
        ),
        range_ft=5,
        reach_ft=None,
        options=("Radiant", "Necrotic"),
        by_hand="barring travel, the password, and choosing fewer types",
    ),
    "Freezing Sphere": area(
        "sphere",
        60,
        half("con", damage("(10+up)d6", "cold")),
        by_hand="freezing water, and keeping the globe",
    ),
    "Globe of Invulnerability": around_caster(10, "the spells that it stops", look="holy"),
    "Harm": row(save("con", damage("14d6", "necrotic", lowers_max=True), half=True)),
    "Heal": row(heal("70+10*up"), end("Blinded", "Deafened", "Poisoned")),
    "Heroes’ Feast": row(
        end("Frightened", "Poisoned"),
        buff(resists("poison"), immune("frightened", "poisoned"), max_hp="2d10"),
        aim="creature",
        range_ft=30,
        targets=12,
        rounds=24 * HOUR,
    ),
    "Irresistible Dance": row(
        save(
            "wis",
            give("Charmed", modifiers=_DANCING, grants=(_COLLECT,)),
            success=(buff(ROOTED, until="turn_end"),),
        )
    ),
    "Magic Jar": row(
        grant(action("Possess", _POSSESS), modifiers=(ROOTED,), rules=("no_reactions",)),
        by_hand="playing the host, and returning",
    ),
    "Mass Suggestion": row(
        save("wis", give("Charmed", ends_on=DAMAGED)), targets=12, by_hand="the suggestion"
    ),
    "Programmed Illusion": outline("cube", 30, f"its trigger, and {STUDY}"),
    "Sunbeam": _BEAM
    | row(*_BEAM["effects"], grant(action("Another Sunbeam", _BEAM), body=light(60))),
    "True Seeing": row(
        give(body={"sees_invisible": True, "darkvision_ft": 120}),
        by_hand="illusions and true forms",
    ),
    "Wall of Ice": wall(
        100,
        lay(wall="wall", look="ice"),
        half("dex", damage("(10+2*up)d6", "cold"), ignores_cover=True),
        by_hand="its HP, and the frigid air that it leaves",
    ),
    "Wall of Thorns": wall(
        60,
        lay(
            "enter turn_end",
            half("dex", damage("(7+up)d8", "slashing"), ignores_cover=True),
            cost=3,
            blocks_sight=True,
            look="thorns",
        ),
        half("dex", damage("(7+up)d8", "piercing")),
    ),
    "Wind Walk": row(
        buff(
            resists(*WEAPON_DAMAGE),
            immune("prone"),
            body=_CLOUD,
            rules=("no_spells", "soft_landing"),
        ),
        targets=11,
        by_hand="that it can only Dash, and changing back",
    ),
}
