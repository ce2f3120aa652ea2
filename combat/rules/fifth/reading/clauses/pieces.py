"""Effects and modifiers that both clauses and traits are made of."""

import re

from combat.rules.fifth.reading.wording import (
    ABILITY,
    DAMAGE_TYPE,
    DICE,
)
from combat.sdk import Json

BURNING = "1d4"
_ROLLS = {"attack rolls": ["attack"], "checks": ["check"], "saves": ["save"]}
_ROLLS["d20 tests"] = ["attack", "check", "save"]
_ROLLS_OF = (
    rf"(?:all )?(?:({ABILITY})(?:-?based)? |ability )?({'|'.join(_ROLLS)})"
    r"( to maintain concentration)?"
)
ROLLS = rf"{_ROLLS_OF}(?:(?:,| and|, and) {_ROLLS_OF}){{0,3}}"


def parts_in(words: str) -> list[Json]:
    found = re.findall(rf"({DICE})(?: ({DAMAGE_TYPE}))?", words)
    return [{"do": "damage", "dice": dice, "type": kind or None} for dice, kind in found]


def triggered(name: str, trigger: str, *effects: Json, **more: object) -> Json:
    return {"name": name, "cost": "passive", "triggers": [trigger], "effects": effects} | more


def burning(dice: str = BURNING, moment: str = "turn_start") -> Json:
    rolls = {"do": "give", "conditions": ["Prone"]}
    out = {"name": "Put out the fire", "effects": [{"do": "end"}, *[rolls] * (dice == BURNING)]}
    burns = triggered("Burning", moment, *parts_in(f"{dice} fire"))
    return {"do": "give", "name": "Burning", "grants": [burns, out]}


def edges(change: str, words: str) -> list[Json]:
    """For each of the `ROLLS` in these words."""
    return [
        {"to": to, "change": change, "of": ["concentration"] if keeps else [of] if of else []}
        for of, rolls, keeps in re.findall(_ROLLS_OF, words)
        for to in _ROLLS[rolls]
    ]
