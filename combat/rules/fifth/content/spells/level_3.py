"""Spells of 3rd level."""

from combat.rules.fifth.content.spells.patterns import (
    CHARMABLE,
    CURSES,
    DAMAGED,
    STUDY,
    around_caster,
    movable,
    outline,
    revives,
    saves_again,
    trap,
    wall,
)
from combat.rules.fifth.content.spells.rows import (
    ABILITY_OPTIONS,
    ANY_NUMBER,
    OTHERWORLDLY,
    REPEATS,
    ROOTED,
    WEAPON_DAMAGE,
    action,
    advantage,
    area,
    at,
    attack,
    bonus,
    buff,
    change,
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

_BOLT = area("sphere", 5, half("dex", damage("(3+up)d10", "lightning")), range_ft=120)
_DRAIN = attack(damage("(3+up)d6", "necrotic", drains="half"))
_QUICK = do("gain", what="action")
_LETHARGY = give("Incapacitated", name="Lethargy", modifiers=(ROOTED,), until="turn_end")
_VANISH = give(name="Ethereal", body={"away": True}, until="turn_start")
_BLINK = do(
    "roll",
    dice="1d6",
    outcomes=(
        {"up_to": 3, "text": "it stays"},
        {"up_to": 6, "text": "it vanishes", "effects": (_VANISH,)},
    ),
)
_DODGES = give(
    name="Forced to Dodge",
    rules=("loses_action",),
    modifiers=(disadvantage("attacked"), advantage("save", "dex")),
    until="turn_start",
)
_CURSED_BY_ME = {"has_mine": ("Bestow Curse",)}
_CURSES = (
    buff(disadvantage("attack", when={"is_source": True}), when=chosen("attacks on you")),
    give(
        grants=(at("turn_start", "Bestow Curse", save("wis", _DODGES)),), when=chosen("must dodge")
    ),
    give(when=chosen("extra damage")),
    buff(
        bonus("damage", "1d8", "attack", "spell", type="necrotic", when=_CURSED_BY_ME),
        name="Cursing",
        on="self",
        when=chosen("extra damage"),
    ),
    buff(
        disadvantage("check", "chosen"),
        disadvantage("save", "chosen"),
        when={"no_tag": ("attacks on you", "must dodge", "extra damage")},
    ),
)
_KEPT_OUT = {"types": OTHERWORLDLY}
_IN_STONE = give(
    body={"away": True},
    grants=(
        action("Leave the Stone", row(end()), "free"),
        action("Stone Is Broken", row(end(), damage("6d6", "force"), give("Prone")), "free"),
        action("Stone Is Destroyed", row(end(), damage("50", "force"), give("Prone")), "free"),
    ),
)

ROWS: dict[str, Json] = {
    "Animate Dead": row(
        do("summon", name="chosen", count="1+2*up"),
        aim="place",
        options=("Skeleton", "Zombie"),
        by_hand="the corpses, and how long they obey",
    ),
    "Beacon of Hope": row(
        buff(advantage("save", "wis", "death"), rules=("most_healing",)), targets=ANY_NUMBER
    ),
    "Bestow Curse": row(
        save("wis", *_CURSES),
        options=("Attacks on you", "Must dodge", "Extra damage", *ABILITY_OPTIONS),
        by_hand="from 5th level it needs no concentration",
    ),
    "Blink": row(
        grant(at("turn_end", "Blink", _BLINK)), by_hand="where within 10 ft you come back"
    ),
    "Call Lightning": _BOLT
    | row(
        *_BOLT["effects"],
        grant(action("Call Another Bolt", _BOLT)),
        by_hand="the cloud, and a real storm’s extra die",
    ),
    "Conjure Animals": area(
        "cube",
        30,
        lay(
            "appear enter turn_end",
            save("dex", damage("(3+up)d10", "slashing"), ignores_cover=True),
            look="holy",
        ),
        movable("the Pack", 30, "free"),
        who="foes",
        by_hand="your advantage on Strength saves beside it",
    ),
    "Counterspell": row(save("con", do("counter")), triggers=("spell",), when={"seen": True}),
    "Daylight": area("sphere", 60, do("dispel", level=3, looks=("dark",)), lay(light="light")),
    "Dispel Magic": area("cube", 5, do("dispel")),
    "Fear": area(
        "cone",
        30,
        save(
            "wis",
            give(
                "Frightened",
                grants=(
                    saves_again("Fear", "wis")
                    | {"when": {"sees_source": False}, "tags": ("frightened",)},
                ),
            ),
        ),
        by_hand="what it drops, and its flight",
    ),
    "Fireball": area("sphere", 20, half("dex", damage("(8+up)d6", "fire"))),
    "Fly": row(give(body={"gait": "fly", "speed_ft": 60}), targets="1+up"),
    "Gaseous Form": row(
        buff(
            resists(*WEAPON_DAMAGE),
            immune("prone"),
            advantage("save", "str", "dex", "con"),
            rules=("no_spells",),
            body={"gait": "fly", "speed_ft": 10},
            grants=(action("Leave Gaseous Form", row(end())),),
            ends_on=("falls",),
        ),
        targets="1+up",
        by_hand="that it cannot attack, and slipping through gaps",
    ),
    "Glyph of Warding": trap(
        half("dex", damage("(5+up)d8", "chosen")),
        feet=20,
        options=("Fire", "Acid", "Cold", "Lightning", "Thunder"),
        by_hand="hiding it, other triggers, and a stored spell",
    ),
    "Haste": row(
        buff(
            change("speed", "double"),
            bonus("ac", 2),
            advantage("save", "dex"),
            grants=(at("turn_start", "Haste", _QUICK),),
            afterwards=(_LETHARGY,),
        ),
        _QUICK,
        by_hand="what the extra action is used for",
    ),
    "Hypnotic Pattern": area(
        "cube",
        30,
        save("wis", give("Charmed", "Incapacitated", modifiers=(ROOTED,), ends_on=DAMAGED)),
        when=CHARMABLE | {"lacks": ("Blinded",)},
        by_hand="shaking it out of it",
    ),
    "Lightning Bolt": area("line", 100, half("dex", damage("(8+up)d6", "lightning"))),
    "Magic Circle": area(
        "cylinder",
        10,
        lay(
            inside=buff(
                disadvantage("attacked", when=_KEPT_OUT),
                immune("charmed", "frightened", when=_KEPT_OUT),
            ),
            look="holy",
        ),
        height_ft=20,
        by_hand="keeping them out or in, and choosing fewer types",
    ),
    "Major Image": outline("cube", 20, STUDY, movable("Major Image", 240)),
    "Mass Healing Word": row(heal("(2+up)d4+mod"), targets=6),
    "Meld into Stone": row(
        _IN_STONE, aim="self", reach_ft=None, by_hand="whether there is stone enough"
    ),
    "Phantom Steed": row(
        do("summon", name="Riding Horse", walk_ft=100),
        aim="place",
        by_hand="ending it when it is hurt",
    ),
    "Plant Growth": area(
        "sphere",
        100,
        lay(cost=3, on_ground=True, look="thorns"),
        by_hand="where there are no plants, and enrichment",
    ),
    "Protection from Energy": row(
        buff(resists("chosen")), options=("Fire", "Acid", "Cold", "Lightning", "Thunder")
    ),
    "Remove Curse": row(end(*CURSES), by_hand="cursed objects"),
    "Revivify": revives("1", by_hand="that it died within the minute"),
    "Sleet Storm": area(
        "cylinder",
        20,
        do("dispel", level=0, looks=("fire",)),
        lay(
            "enter turn_start",
            save("dex", give("Prone"), end("Concentrating"), ignores_cover=True),
            cost=1,
            blocks_sight=True,
            look="ice",
        ),
        height_ft=40,
    ),
    "Slow": area(
        "cube",
        40,
        save(
            "wis",
            buff(
                change("speed", "halve"),
                bonus("ac", -2),
                bonus("save", -2, "dex"),
                rules=("no_reactions", "action_or_bonus", "one_attack"),
                repeat=REPEATS,
            ),
        ),
        who="foes",
        by_hand="six at most, and its spells’ chance to fail",
    ),
    "Speak with Plants": around_caster(30, "what the plants say and do"),
    "Spirit Guardians": area(
        "emanation",
        15,
        lay(
            "appear enter turn_end",
            half("wis", damage("(3+up)d8", "chosen")),
            inside=buff(change("speed", "halve")),
            look="holy",
        ),
        who="foes",
        options=("Radiant", "Necrotic"),
    ),
    "Stinking Cloud": area(
        "sphere",
        20,
        lay(
            "turn_start",
            save("con", give("Poisoned", rules=("loses_action", "loses_bonus"), until="this_turn")),
            blocks_sight=True,
            look="fog",
        ),
    ),
    "Tiny Hut": around_caster(10, "keeping others and their spells out"),
    "Vampiric Touch": row(
        grant(action("Vampiric Touch Again", row(_DRAIN, aim="creature", reach_ft=5))),
        _DRAIN,
        aim="creature",
        reach_ft=5,
    ),
    "Wind Wall": wall(
        50,
        lay(),
        half("str", damage("4d8", "bludgeoning")),
        by_hand="the missiles and gases that it stops",
    ),
}
