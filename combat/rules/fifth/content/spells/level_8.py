"""Spells of 8th level."""

from combat.rules.fifth.content.spells.patterns import (
    BEASTS,
    aura,
    dominate,
    drifts,
    saves_again,
    shapes,
    steer,
    wall,
)
from combat.rules.fifth.content.spells.rows import (
    ANY_NUMBER,
    MINUTE,
    REPEATS,
    ROOTED,
    action,
    advantage,
    area,
    at,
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
    immune,
    lay,
    row,
    save,
)
from combat.sdk import Json

_SHAKE = save("dex", give("Prone"), end("Concentrating"), ignores_cover=True)
_DAZZLES = at(
    "was_hit",
    "Holy Aura",
    save("con", give("Blinded", until="turn_end")),
    aim="creature",
    when={"tags": ("melee",), "types": ("fiend", "undead")},
)
_SEARCH = action(
    "Escape the Maze", row(do("check", of=("investigation",), dc=20, success=(end(),)))
)
_FRAIL = {"max_hp": 150}
_SWEEP = steer(
    50,
    save("str", damage("(5-ticks)d10", "bludgeoning"), when={"max_size": "huge"}),
    away=True,
    upon="inside",
)
_WAVE = at(
    "turn_start",
    "Tsunami",
    _SWEEP,
    do("tick", of="rounds", reaches=5, effects=(end("Concentrating"),)),
)


def _felt(option: str, condition: str) -> Json:
    return give(condition, when=chosen(option))


_FEELS = row(
    save("wis", _felt("antipathy", "Frightened"), _felt("sympathy", "Charmed")),
    aim="creature",
    targets=ANY_NUMBER,
)

ROWS: dict[str, Json] = {
    "Animal Shapes": row(
        *shapes({name: hp for name, hp in BEASTS.items() if name != "Elephant"}, "no_spells"),
        targets=ANY_NUMBER,
        options=("Brown Bear", "Giant Eagle", "Cat", "Rat"),
        by_hand="other shapes",
    ),
    "Antimagic Field": area(
        "emanation",
        10,
        lay(inside=give(rules=("no_spells",))),
        give(rules=("no_spells",), on="self"),
        by_hand="the magic that it suppresses",
    ),
    "Antipathy/Sympathy": row(
        give(grants=(action("Antipathy or Sympathy", _FEELS, "free"),)),
        options=("Antipathy", "Sympathy"),
        by_hand="who comes near, how it moves, and its later saves",
    ),
    "Befuddlement": row(
        half("int", damage("10d12", "psychic"), give(rules=("no_spells",))),
        by_hand="its save every 30 days",
    ),
    "Dominate Monster": dominate({9: 480}),
    "Earthquake": area(
        "sphere",
        100,
        lay("appear", _SHAKE, cost=1, on_ground=True),
        grant(at("turn_end", "Earthquake", steer(0, _SHAKE, upon="inside"))),
        by_hand="fissures and buildings",
    ),
    "Holy Aura": aura(30, buff(advantage("save"), disadvantage("attacked"), grants=(_DAZZLES,))),
    "Incendiary Cloud": area(
        "sphere",
        20,
        lay(
            "appear enter turn_end",
            half("dex", damage("10d8", "fire"), ignores_cover=True),
            blocks_sight=True,
            look="fog",
        ),
        drifts("Incendiary Cloud", 10),
    ),
    "Maze": row(give(body={"away": True}, grants=(_SEARCH,))),
    "Mind Blank": row(
        end("Charmed"),
        buff(change("damage_taken", "immunity", "psychic"), immune("charmed")),
        by_hand="what would read or find it",
    ),
    "Power Word Stun": row(
        give(
            "Stunned",
            grants=(saves_again("Power Word Stun", "con") | {"tags": ("stunned",)},),
            when=_FRAIL,
        ),
        buff(ROOTED, until="source_turn_start", when={"unless": _FRAIL}),
    ),
    "Sunburst": area(
        "sphere",
        60,
        do("dispel", level=9, looks=("dark",)),
        half("con", damage("12d6", "radiant"), give("Blinded", rounds=MINUTE, repeat=REPEATS)),
    ),
    "Tsunami": wall(
        300,
        lay(look="ice"),
        grant(_WAVE),
        half("str", damage("6d10", "bludgeoning")),
        width_ft=50,
        by_hand="those that it carries",
    ),
}
