"""Spells of 5th level."""

from combat.rules.fifth.content.spells.patterns import (
    ALL_HP,
    CHARMABLE,
    CURSES,
    DAMAGED,
    IN_A_FIGHT,
    ORDEAL,
    dominate,
    drifts,
    floating,
    outline,
    revives,
    saves_again,
    three_saves,
    unwilling,
    wall,
)
from combat.rules.fifth.content.spells.rows import (
    ABILITY_OPTIONS,
    ANY_NUMBER,
    HOSTILE_ACTS,
    HOUR,
    MINUTE,
    OTHERWORLDLY,
    REPEATS,
    ROOTED,
    SPELL_DC,
    action,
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
    lay,
    resists,
    row,
    save,
)
from combat.rules.fifth.content.spells.summons import DRAGON, OBJECTS
from combat.sdk import Json

_NOT_HUGER = {"max_size": "huge"}
_HAND = (
    attack(damage("(5+2*up)d8", "force"), when=chosen("fist")),
    save("str", do("push", feet="5+5*mod"), when=chosen("push") | _NOT_HUGER),
    save(
        "dex", give("Grappled", escape=SPELL_DC, rounds=MINUTE), when=chosen("grasp") | _NOT_HUGER
    ),
    damage("(4+2*up)d6+mod", "bludgeoning", when=chosen("crush") | {"has_mine": ("Grappled",)}),
)
_HELD = saves_again("Conjure Elemental", "dex", damage("(4+up)d8", "chosen"), on="turn_start")
_SEIZED = save(
    "dex",
    damage("(8+up)d8", "chosen"),
    give("Restrained", grants=(_HELD,)),
    ignores_cover=True,
    when={"lacks": ("Restrained",)},
)
_SICKLY = disadvantage("save", "chosen")
_SICKEN = three_saves("Contagion", give("Poisoned", modifiers=(_SICKLY,)))
_OTHERS = {"types": OTHERWORLDLY}
_BREAK = row(end("Charmed", "Frightened"), end(), aim="creature", reach_ft=5)
_DISMISS = row(
    save("cha", give(name="Dismissed", body={"away": True}, until="removed")),
    end(),
    aim="creature",
    reach_ft=5,
    when=_OTHERS,
)
_DEFIED = action("Defy the Geas", row(damage("5d10", "psychic"), limit={}), "free")
_GRIP = save("str", give("Restrained", until="source_turn_end", single=True), when=_NOT_HUGER)

ROWS: dict[str, Json] = {
    "Animate Objects": row(OBJECTS, aim="place", by_hand="Large and Huge objects"),
    "Antilife Shell": outline("emanation", 10, "keeping the living out"),
    "Arcane Hand": floating(
        "Move Arcane Hand", 60, *_HAND, side=10, options=("Fist", "Push", "Grasp", "Crush")
    )
    | {"by_hand": "its HP, and interposing it"},
    "Awaken": row(
        give("Charmed", rounds=30 * 24 * HOUR, ends_on=DAMAGED),
        when={"types": ("beast", "plant")},
        by_hand="its new mind",
    ),
    "Cloudkill": area(
        "sphere",
        20,
        lay(
            "appear enter turn_end",
            half("con", damage("(5+up)d8", "poison")),
            blocks_sight=True,
            look="fog",
        ),
        drifts("Cloudkill", 10),
    ),
    "Cone of Cold": area("cone", 60, half("con", damage("(8+up)d8", "cold"))),
    "Conjure Elemental": area(
        "cube",
        20,
        lay("enter turn_start", _SEIZED, look="holy"),
        who="foes",
        options=("Fire", "Lightning", "Thunder", "Cold"),
        by_hand="that it holds one at a time, and seizes a mover only in its own space",
    ),
    "Contact Other Plane": row(
        save("int", damage("6d6", "psychic"), give("Incapacitated", rounds=8 * HOUR), dc=15),
        by_hand="the answers",
    ),
    "Contagion": row(
        save(
            "con",
            damage("11d8", "necrotic"),
            give("Poisoned", modifiers=(_SICKLY,), grants=(_SICKEN,)),
        ),
        options=ABILITY_OPTIONS,
        by_hand="the save against a cure",
    ),
    "Dispel Evil and Good": row(
        grant(
            action("Break Enchantment", _BREAK),
            action("Dismissal", _DISMISS),
            modifiers=(disadvantage("attacked", when=_OTHERS),),
        )
    ),
    "Dominate Person": dominate({6: 10, 7: 60, 8: 480}, "humanoid"),
    "Dream": row(
        save("wis", damage("3d6", "psychic"), when=chosen("nightmare")),
        give("Incapacitated", modifiers=(ROOTED,), name="In a Trance", on="self"),
        options=("Nightmare", "Message"),
        tags=("remote",),
        by_hand="the dream, the lost rest, and ending the trance",
    ),
    "Flame Strike": area(
        "cylinder",
        10,
        half("dex", damage("(5+up)d6", "fire"), damage("(5+up)d6", "radiant")),
        height_ft=40,
    ),
    "Geas": row(
        save("wis", give("Charmed", name="Geas", grants=(_DEFIED,))), by_hand="the command"
    ),
    "Greater Restoration": row(
        end("Petrified", "Charmed", *CURSES, one=True),
        by_hand="exhaustion, and lowered scores and maximums",
    ),
    "Hallow": outline("sphere", 60, "its ward and its extra effect", range_ft=5, reach_ft=None),
    "Hold Monster": row(save("wis", give("Paralyzed", repeat=REPEATS)), targets="1+up"),
    "Insect Plague": area(
        "sphere",
        20,
        lay(
            "appear enter turn_end",
            half("con", damage("(4+up)d10", "piercing")),
            cost=1,
            look="thorns",
        ),
    ),
    "Mass Cure Wounds": area(
        "sphere", 30, heal("(5+up)d8+mod"), who="allies", by_hand="six at most"
    ),
    "Mislead": row(give(), give("Invisible", ends_on=HOSTILE_ACTS), by_hand="the double"),
    "Modify Memory": row(
        save("wis", give("Charmed", "Incapacitated", ends_on=DAMAGED), advantage=IN_A_FIGHT),
        when=CHARMABLE,
        by_hand="the memory",
    ),
    "Planar Binding": row(
        save("cha", give(name="Bound")),
        when={"types": ("celestial", "elemental", "fey", "fiend")},
        by_hand="its service",
    ),
    "Raise Dead": revives(
        "1", end("Poisoned"), ORDEAL, by_hand="easing the penalty at each long rest"
    ),
    "Reincarnate": revives(ALL_HP, by_hand="its new body"),
    "Scrying": row(
        save("wis", give(name="Watched")),
        aim="creature",
        tags=("remote",),
        by_hand="what changes the save, and what you see",
    ),
    "Seeming": row(*unwilling("cha", give()), targets=ANY_NUMBER, by_hand="their looks"),
    "Summon Dragon": row(
        DRAGON,
        buff(resists("chosen"), on="self"),
        aim="place",
        options=("Fire", "Acid", "Cold", "Lightning", "Poison"),
    ),
    "Telekinesis": row(
        _GRIP,
        grant(action("Telekinetic Grip", row(_GRIP, aim="creature", range_ft=60))),
        by_hand="moving it, and objects",
    ),
    "Teleportation Circle": outline("sphere", 5, "where it leads"),
    "Wall of Force": wall(100, lay(wall="window")),
    "Wall of Stone": wall(
        100, lay(wall="wall"), by_hand="its HP, slipping out of it, and making it last"
    ),
}
