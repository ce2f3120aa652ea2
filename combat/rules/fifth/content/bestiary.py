"""The bestiary's creatures, each made at its first use."""

from functools import cache

from combat.rules.fifth.blocks.features import Attack, Damage, Feature
from combat.rules.fifth.blocks.sheet import Sheet
from combat.rules.fifth.blocks.terms import CONDITION_NAMES, DAMAGE_TYPES, key_of
from combat.rules.fifth.content.package import entries
from combat.sdk import Json

_SIZES = {"4": "tiny", "6": "small", "8": "medium", "10": "large", "12": "huge", "20": "gargantuan"}


def creature(name: str) -> Sheet | None:
    return _sheet(key_of(name)) if key_of(name) in entries("creatures") else None


def size_of(entry: Json) -> str:
    return _SIZES[entry["hp_formula"].split("d")[1].split()[0]]


def _feature(action: Json) -> Feature:
    if "attack_bonus" not in action or not action.get("damage"):
        return Feature(name=action["name"], text=action["text"])
    part = action["damage"][0]
    hit = Damage(dice=(part.get("dice") or str(part["avg"])).replace("−", "-"), type=part["type"])
    feet = {key: action[key].split()[0].split("/") for key in ("reach", "range") if key in action}
    return Feature(
        name=action["name"],
        text=action["text"],
        cost="attack",
        aim="creature",
        reach_ft=int(feet["reach"][0]) if "reach" in feet else None,
        range_ft=int(feet["range"][0]) if "range" in feet else None,
        long_ft=int(feet["range"][-1]) if "range" in feet else None,
        tags=("weapon",),
        effects=(Attack(bonus=str(action["attack_bonus"]), hit=(hit,)),),
    )


@cache
def _sheet(key: str) -> Sheet:
    entry = entries("creatures")[key]
    return Sheet(
        type=entry["creature_type"],
        challenge=entry["cr"],
        xp=entry["xp"],
        ac=entry["ac"],
        speeds={gait: feet for gait, feet in entry["speed"].items() if gait != "hover"},
        senses={it: feet for it, feet in entry["senses"].items() if it != "passive_perception"},
        abilities=entry["abilities"],
        saves=entry.get("saving_throws", {}),
        immunities=[it for it in entry.get("damage_immunities", ()) if it.lower() in DAMAGE_TYPES],
        immune_to=[it for it in entry.get("condition_immunities", ()) if it in CONDITION_NAMES],
        features=tuple(map(_feature, entry.get("actions", ()))),
    )
