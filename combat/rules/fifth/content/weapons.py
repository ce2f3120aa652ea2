"""The package's weapons as features, with their properties and masteries."""

import re

from combat.rules.fifth.blocks.features import (
    Attack,
    Damage,
    Effect,
    Feature,
    Give,
    Limit,
    Push,
    Save,
)
from combat.rules.fifth.blocks.modifiers import Modifier, When
from combat.rules.fifth.blocks.sheet import Sheet
from combat.rules.fifth.blocks.terms import Ability, key_of
from combat.rules.fifth.content.package import entries
from combat.sdk import Json

# Tags that the rules read.
LIGHT, OFF_HAND, RANGED_WEAPON = "light", "off hand", "ranged weapon"
_RANGE = re.compile(r"Range (\d+)/(\d+)")
_VERSATILE = re.compile(r"Versatile \((\w+)\)")

_MASTERIES = {
    "Cleave": "once a turn, a hit gives a second attack on a creature beside the first",
    "Graze": "a miss still deals the ability modifier",
    "Nick": "its off-hand attack takes no bonus action",
    "Push": "a hit can push a Large or smaller target 10 ft",
    "Sap": "a hit gives the target disadvantage on its next attack",
    "Slow": "a hit takes 10 ft from the target’s speed",
    "Topple": "a hit can knock the target prone, unless it saves",
    "Vex": "a hit gives advantage on the next attack against that target",
}
_CHOSEN = {"Push": ("Push", "No push"), "Topple": ("Topple", "No topple")}
_ON_A_HIT: dict[str, Effect] = {
    "Push": Push(feet="10", when=When(tags=("push",), max_size="large")),
    "Sap": Give(
        name="Sapped",
        modifiers=(Modifier(to="attack", change="disadvantage", once=True),),
        until="source_turn_start",
    ),
    "Slow": Give(
        name="Slowed", modifiers=(Modifier(to="speed", amount="-10"),), until="source_turn_start"
    ),
    "Topple": Save(
        ability="con",
        dc="8+mod+pb",
        fail=(Give(conditions=("Prone",)),),
        when=When(tags=("topple",), lacks=("Prone",)),
    ),
    "Vex": Give(
        name="Vexed",
        modifiers=(
            Modifier(to="attacked", change="advantage", once=True, when=When(is_source=True)),
        ),
        until="source_turn_end",
    ),
}


def weapon_names() -> list[str]:
    return [each["name"] for each in entries("weapons").values()]


def _properties(entry: Json) -> list[str]:
    return [each.partition(" (")[0].lower() for each in entry["properties"]]


def _ability(entry: Json, sheet: Sheet) -> Ability:
    if "finesse" in _properties(entry):
        return "dex" if sheet.score("dex") > sheet.score("str") else "str"
    return "dex" if entry["kind"] == "Ranged" else "str"


def _reaching(entry: Json) -> Json:
    fields: Json = {}
    if entry["kind"] == "Melee":
        fields["reach_ft"] = 10 if "reach" in _properties(entry) else 5
    if ranges := _RANGE.search(" ".join(entry["properties"])):
        fields |= {"range_ft": int(ranges[1]), "long_ft": int(ranges[2])}
    return fields


def _striking(entry: Json, dice: str, mastery: str | None, swing: Feature) -> Attack:
    damage = Damage.read({"dice": dice, "type": entry["damage_type"].lower()})
    hit = [damage, *filter(None, [_ON_A_HIT.get(mastery or "")])]
    if mastery == "Cleave":
        second = swing.but(
            name="Cleave",
            text="",
            by_hand="the second creature is within 5 ft of the first",
            cost="free",
            limit=Limit(back="turn"),
            effects=(Attack(hit=(damage.but(dice=_without_bonus(dice)),)),),
        )
        first = When(i_lack=("Cleave",), no_tag=("opportunity",))
        hit.append(Give(on="self", name="Cleave", grants=(second,), until="this_turn", when=first))
    return Attack(hit=hit, miss=[damage.but(dice="(max(0,mod))")] * (mastery == "Graze"))


def _without_bonus(dice: str) -> str:
    return dice.replace("+mod", "+(min(0,mod))")


def weapon(name: str, sheet: Sheet, mastered: bool = False) -> list[Feature]:
    """Each way of attacking with it, if it is known: as usual, in two hands, in the off hand."""
    entry = entries("weapons").get(key_of(name))
    if entry is None:
        return []
    name, properties = entry["name"], _properties(entry)
    mastery = entry["mastery"] if mastered else None
    said = ", ".join([f"{entry['category']} {entry['kind'].lower()}", *entry["properties"]])
    swing = Feature(
        name=name,
        text=f"{said}." + (f" {mastery}: {_MASTERIES[mastery]}." if mastery else ""),
        cost="attack",
        aim="creature",
        ability=_ability(entry, sheet),
        tags=("weapon", *properties, *[RANGED_WEAPON] * (entry["kind"] == "Ranged")),
        options=_CHOSEN.get(mastery or "", ()),
        **_reaching(entry),
    )
    # A blowgun's fixed damage takes no modifier.
    dice = entry["damage_dice"] + "+mod" * ("d" in entry["damage_dice"])
    ways = [(swing, dice)]
    if larger := _VERSATILE.search(" ".join(entry["properties"])):
        both = {"name": f"{name} (two hands)", "tags": (*swing.tags, "two-handed")}
        ways.append((swing.but(**both, range_ft=None, long_ft=None), f"{larger[1]}+mod"))
    if LIGHT in properties:
        second = {"name": f"{name} (off hand)", "cost": "free" if mastery == "Nick" else "bonus"}
        ways.append((swing.but(**second, tags=(*swing.tags, OFF_HAND)), _without_bonus(dice)))
    return [way.but(effects=(_striking(entry, rolls, mastery, way),)) for way, rolls in ways]


def weapons(sheet: Sheet | None = None, mastered: bool = False) -> list[Feature]:
    """Every way of attacking with every weapon."""
    return [way for name in weapon_names() for way in weapon(name, sheet or Sheet(), mastered)]
