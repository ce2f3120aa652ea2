"""The creatures that only a spell describes. Their numbers go by the caster and the slot."""

from combat.rules.fifth.content.spells.rows import (
    ROOTED,
    SPELL_DC,
    action,
    area,
    attack,
    buff,
    chosen,
    damage,
    do,
    give,
    half,
    heal,
    immune,
    resists,
    row,
    save,
)
from combat.sdk import Json

_CASTERS = {"bonus": "mod+pb"}


def _strike(name: str, *hit: Json, reach_ft: int = 5, **more: object) -> Json:
    made = row(attack(*hit, **_CASTERS), aim="creature", reach_ft=reach_ft) | more
    return action(name, made, "attack")


def _daily(name: str, made: Json) -> Json:
    return action(name, made | {"limit": {}}, "bonus")


def _steed(kind: str, deals: str, own: Json) -> Json:
    features = _strike("Otherworldly Slam", damage("1d8+slot", deals)), own
    return do(
        "summon",
        name="Otherworldly Steed",
        type=kind,
        size="large",
        ac="10+slot",
        hp="5+10*slot",
        scores=(18, 12, 14, 6, 12, 8),
        walk_ft=60,
        features=features,
        when=chosen(kind),
    )


_GLARE = save("wis", give("Frightened", until="source_turn_end"), dc=SPELL_DC)
STEEDS = (
    _steed(
        "celestial",
        "radiant",
        _daily("Healing Touch", row(heal("2d8+slot"), aim="creature", reach_ft=5)),
    ),
    _steed("fey", "psychic", _daily("Fey Step", row(do("teleport"), aim="place", range_ft=60))),
    _steed("fiend", "necrotic", _daily("Fell Glare", row(_GLARE, aim="creature", range_ft=60))),
)


def _insect(kind: str, *own: Json, **more: object) -> Json:
    jab = _strike(
        "Poison Jab", damage("1d6+3+slot", "piercing"), damage("1d4", "poison"), reach_ft=10
    )
    return do(
        "summon",
        name=f"Giant {kind.title()}",
        type="beast",
        size="large",
        ac="11+slot",
        hp="30+10*up",
        attacks="slot/2",
        scores=(17, 13, 15, 4, 14, 3),
        walk_ft=40,
        features=(jab, *own),
        when=chosen(kind),
        **more,
    )


_WEBBED = buff(ROOTED, name="Webbed", until="source_turn_start")
_SPEW = save("con", give("Poisoned", until="source_turn_start"), dc=SPELL_DC)
INSECTS = (
    _insect(
        "spider",
        _strike("Web Bolt", damage("1d10+3+slot", "bludgeoning"), _WEBBED, range_ft=60)
        | {"reach_ft": None},
    ),
    _insect("centipede", action("Venomous Spew", row(_SPEW, aim="creature", range_ft=10), "bonus")),
    _insect("wasp", fly_ft=40),
)

_BREATH = area(
    "cone", 30, half("dex", damage("2d6", "chosen"), dc=SPELL_DC), limit={"back": "round"}
)
DRAGON = do(
    "summon",
    name="Draconic Spirit",
    type="dragon",
    size="large",
    ac="14+slot",
    hp="50+10*up",
    attacks="slot/2",
    scores=(19, 14, 17, 10, 14, 14),
    walk_ft=30,
    fly_ft=60,
    features=(
        _strike("Rend", damage("1d6+4+slot", "piercing"), reach_ft=10),
        action("Breath Weapon", _BREATH | {"options": ("chosen",)}, "free"),
        action(
            "Draconic Nature",
            {
                "modifiers": (
                    resists("acid", "cold", "fire", "lightning", "poison"),
                    immune("charmed", "frightened", "poisoned"),
                )
            },
            "passive",
        ),
    ),
)

OBJECTS = do(
    "summon",
    name="Animated Object",
    count="max(1,mod)",
    type="construct",
    ac=15,
    hp=10,
    scores=(16, 10, 10, 3, 3, 1),
    walk_ft=30,
    features=(_strike("Slam", damage("(1+up)d4+3", "force")),),
)
