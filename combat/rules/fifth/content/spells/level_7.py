"""Spells of 7th level."""

from combat.rules.fifth.content.spells.patterns import (
    ALL_HP,
    DAMAGED,
    ORDEAL,
    floating,
    movable,
    revives,
    steer,
    three_saves,
    trap,
)
from combat.rules.fifth.content.spells.rows import (
    ANY_NUMBER,
    HOUR,
    MINUTE,
    SHAKEN,
    action,
    area,
    at,
    attack,
    buff,
    chosen,
    damage,
    do,
    end,
    give,
    grant,
    half,
    heal,
    lay,
    row,
    save,
)
from combat.sdk import Json

_BLAST = steer(
    0, half("dex", damage("(12+up+ticks)d6", "fire"), ignores_cover=True), upon="inside", ends=True
)
_BEAD = (
    at("turn_end", "Delayed Blast Fireball", do("tick", of="extra dice", reaches=MINUTE)),
    action("Detonate", row(_BLAST), "free"),
)
_LIGHTS = (
    heal("(4+up)d12+mod", when={"ally": True}),
    half("dex", damage("(6+up)d12", "radiant"), ignores_cover=True, when={"ally": False}),
)


def _between(least: int, most: int) -> Json:
    return {"max_hp": most, "unless": {"max_hp": least - 1}}


_WORD = (
    give("Deafened", rounds=MINUTE, when=_between(41, 50)),
    give("Blinded", "Deafened", rounds=10 * MINUTE, when=_between(31, 40)),
    give("Blinded", "Deafened", "Stunned", rounds=HOUR, when=_between(21, 30)),
    give(
        name="Dismissed",
        body={"away": True},
        when={"types": ("celestial", "elemental", "fey", "fiend"), "unless": {"max_hp": 20}},
    ),
    do("fate", becomes="dead", when={"max_hp": 20}),
)
_COLOURS = {
    "red": "fire",
    "orange": "acid",
    "yellow": "lightning",
    "green": "poison",
    "blue": "cold",
}
_INDIGO = give("Restrained", grants=(three_saves("Prismatic Spray", give("Petrified"), end()),))
_SENT_AWAY = save("wis", give(name="On Another Plane", body={"away": True}))
_VIOLET = give("Blinded", until="source_turn_start", afterwards=(_SENT_AWAY,))
_RAYS = (
    *(
        {"up_to": face, "text": colour, "effects": (half("dex", damage("12d6", kind)),)}
        for face, (colour, kind) in enumerate(_COLOURS.items(), 1)
    ),
    {"up_to": 6, "text": "indigo", "effects": (save("dex", _INDIGO),)},
    {"up_to": 7, "text": "violet", "effects": (save("dex", _VIOLET),)},
)
_ONE_RAY = do("roll", dice="1d7", outcomes=_RAYS)
_SYMBOLS = (
    half("con", damage("10d10", "necrotic"), when=chosen("symbol of death")),
    save("wis", buff(*SHAKEN, name="Discord", rounds=MINUTE), when=chosen("discord")),
    save("wis", give("Frightened", rounds=MINUTE), when=chosen("fear")),
    save("con", give("Incapacitated", rounds=MINUTE), when=chosen("pain")),
    save("wis", give("Unconscious", rounds=10 * MINUTE, ends_on=DAMAGED), when=chosen("sleep")),
    save("wis", give("Stunned", rounds=MINUTE), when=chosen("stunning")),
)

ROWS: dict[str, Json] = {
    "Arcane Sword": floating("Arcane Sword Strike", 30, attack(damage("4d12+mod", "force"))),
    "Conjure Celestial": area(
        "cylinder",
        10,
        lay("appear enter turn_end", *_LIGHTS, light="light", look="holy"),
        movable("the Pillar", 30, "free"),
        height_ft=40,
    ),
    "Delayed Blast Fireball": area(
        "sphere",
        20,
        lay(look="fire"),
        grant(*_BEAD),
        by_hand="touching the bead; use Detonate before the spell ends",
    ),
    "Divine Word": row(save("cha", *_WORD), targets=ANY_NUMBER),
    "Etherealness": row(
        give(body={"away": True}, grants=(action("Leave the Ethereal", row(end()), "free"),)),
        by_hand="moving there, and companions",
    ),
    "Finger of Death": row(
        half("con", damage("7d8+30", "necrotic")), by_hand="the zombie that rises"
    ),
    "Fire Storm": area(
        "line",
        100,
        half("dex", damage("7d10", "fire")),
        width_ft=10,
        by_hand="any arrangement but a straight line",
    ),
    "Forcecage": area(
        "cube", 20, lay(wall="window"), by_hand="a solid box, and the save to teleport out"
    ),
    "Prismatic Spray": area(
        "cone",
        60,
        do(
            "roll",
            dice="1d8",
            outcomes=(*_RAYS, {"up_to": 8, "text": "two rays", "effects": (_ONE_RAY, _ONE_RAY)}),
        ),
    ),
    "Regenerate": row(heal("4d8+15"), give(grants=(at("turn_start", "Regenerate", heal("1")),))),
    "Resurrection": revives(
        ALL_HP,
        end("Poisoned"),
        ORDEAL,
        by_hand="easing the penalty at each long rest, and the toll on you",
    ),
    "Reverse Gravity": area(
        "cylinder",
        50,
        lay(),
        save("dex", give(body={"gait": "fly", "speed_ft": 0, "lift_ft": 100}), ignores_cover=True),
        height_ft=100,
        by_hand="a ceiling, and those who come in later",
    ),
    "Sequester": row(give("Invisible", "Unconscious", ends_on=DAMAGED)),
    "Teleport": row(
        do("teleport"),
        aim="place",
        range_ft=None,
        tags=("remote",),
        by_hand="companions, places off the map, and the roll for arriving",
    ),
    "Symbol": trap(
        *_SYMBOLS,
        feet=60,
        options=("Symbol of death", "Discord", "Fear", "Pain", "Sleep", "Stunning"),
        by_hand="hiding it, other triggers, and its 10 minutes of glowing",
    ),
}
