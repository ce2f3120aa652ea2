"""Spells of 9th level."""

from combat.rules.fifth.content.spells.patterns import (
    ALL_HP,
    CURSES,
    GREAT_BEASTS,
    MONSTERS,
    revives,
    saves_again,
    shapes,
    steer,
    three_saves,
    unwilling,
    wall,
)
from combat.rules.fifth.content.spells.rows import (
    ANY_NUMBER,
    MINUTE,
    action,
    advantage,
    area,
    at,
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
    row,
    save,
)
from combat.sdk import Json

_FRAIL = {"max_hp": 100}
_LAYERS = (
    *(
        half("dex", damage("12d6", kind), ignores_cover=True)
        for kind in ("fire", "acid", "lightning", "poison", "cold")
    ),
    save(
        "dex",
        give(
            "Restrained",
            grants=(three_saves("Prismatic Wall", give("Petrified", until="removed"), end()),),
            until="removed",
        ),
        ignores_cover=True,
    ),
    save(
        "dex",
        give(
            "Blinded",
            until="source_turn_start",
            afterwards=(save("wis", give(name="On Another Plane", body={"away": True})),),
        ),
        ignores_cover=True,
    ),
)


def _under_the_cloud(up_to: int, effect: Json) -> Json:
    return {"up_to": up_to, "effects": (steer(0, effect, upon="inside"),)}


_STORM = do(
    "roll",
    dice="ticks",
    outcomes=(
        _under_the_cloud(0, damage("4d6", "acid")),
        _under_the_cloud(
            1, half("dex", damage("10d6", "lightning"), ignores_cover=True, when={"ally": False})
        ),
        _under_the_cloud(2, damage("2d6", "bludgeoning")),
        _under_the_cloud(9, damage("1d6", "cold")),
    ),
)
# One creature is struck only once, however many of the four land on it.
_STRUCK = give(name="Struck by a Meteor", until="source_turn_start")
_METEOR = half(
    "dex",
    damage("20d6", "fire"),
    damage("20d6", "bludgeoning"),
    _STRUCK,
    success=(_STRUCK,),
    when={"lacks": (_STRUCK["name"],)},
)
_ANOTHER = area(
    "sphere", 40, _METEOR, do("tick", of="more meteors", reaches=3, effects=(end(),)), range_ft=5280
)
_PRISONS = (
    give("Restrained", name="Chained", when=chosen("chaining")),
    give("Unconscious", name="Slumber", when=chosen("slumber")),
    give(name="Imprisoned", body={"away": True}, when=chosen("shut away")),
)

ROWS: dict[str, Json] = {
    "Astral Projection": row(
        give("Unconscious", name="Astral Projection", ends_on=("falls",)),
        targets=9,
        by_hand="the astral forms",
    ),
    "Foresight": row(
        buff(*map(advantage, ("attack", "save", "check")), disadvantage("attacked"), single=True)
    ),
    "Imprisonment": row(
        save("wis", *_PRISONS),
        options=("Chaining", "Slumber", "Shut away"),
        by_hand="what frees it",
    ),
    "Mass Heal": row(
        do("share", hp=700), end("Blinded", "Deafened", "Poisoned"), targets=ANY_NUMBER
    ),
    "Meteor Swarm": area(
        "sphere", 40, _METEOR, grant(action("Another Meteor", _ANOTHER, "free"), until="this_turn")
    ),
    "Power Word Heal": row(
        heal(ALL_HP),
        end("Charmed", "Frightened", "Paralyzed", "Poisoned", "Stunned"),
        by_hand="standing up",
    ),
    "Power Word Kill": row(
        do("fate", becomes="dead", when=_FRAIL), damage("12d12", "psychic", when={"unless": _FRAIL})
    ),
    "Prismatic Wall": wall(
        90,
        lay("enter", *_LAYERS, blocks_sight=True, light="light", look="holy"),
        who="foes",
        by_hand="its glare, and destroying its layers",
    ),
    "Shapechange": row(*shapes(MONSTERS), options=tuple(MONSTERS), by_hand="other shapes"),
    "Storm of Vengeance": area(
        "cylinder",
        300,
        lay(),
        grant(
            at("turn_start", "Storm of Vengeance", _STORM, do("tick", of="rounds", reaches=MINUTE))
        ),
        save("con", damage("2d6", "thunder"), give("Deafened")),
        height_ft=300,
        by_hand="six bolts at most, and the weather from the fifth turn",
    ),
    "True Polymorph": row(
        *unwilling("wis", *shapes(GREAT_BEASTS | MONSTERS, "no_spells")),
        options=(*GREAT_BEASTS, *MONSTERS),
        by_hand="its mind, other shapes, objects, and making it last",
    ),
    "True Resurrection": revives(ALL_HP, end("Poisoned", *CURSES)),
    "Weird": area(
        "sphere",
        30,
        half(
            "wis",
            damage("10d10", "psychic"),
            give("Frightened", grants=(saves_again("Weird", "wis", damage("5d10", "psychic")),)),
        ),
        who="foes",
    ),
}
