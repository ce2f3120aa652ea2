"""Dice with names in them, such as "(8+up)d6" or "1d8+mod", and the block that holds them.

| Name | Is |
|---|---|
| `str` to `cha`, `pb`, `level` | The user's modifiers, proficiency bonus and level |
| `mod` | The modifier of the feature's own ability |
| `tier` | A cantrip's dice: 1 to 4 |
| `slot`, `up` | The level that it is cast at, and how far that is above its own |
| `spent` | What the user chose to spend of a pool |
| `damage` | That which set off a trigger |
| `ticks` | What has been counted on the lasting effect that granted it |
| `own_dex` and so on | Those of whoever bears a lasting effect, and not of its giver |
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SerializerFunctionWrapHandler,
    StringConstraints,
    model_serializer,
)

from combat.rules.fifth.blocks.terms import ABILITIES
from combat.sdk import Model, Refusal
from combat.sdk.dice import bounds, parse

Values = Mapping[str, int]
T = TypeVar("T")

CHOSEN = "chosen"  # stands for the option that the user picks
OWN_NAMES = (*ABILITIES, "pb", "level")
_NAMES = (*OWN_NAMES, "mod", "tier", "slot", "up", "spent", "damage", "ticks")
_SAMPLE = dict.fromkeys((*_NAMES, *(f"own_{name}" for name in OWN_NAMES)), 1)
_NAME = re.compile(rf"\b(?:{'|'.join(_SAMPLE)})\b(?![^\[]*\])", re.IGNORECASE)
_SUM = re.compile(r"(?<![a-z])\(([-+*/0-9 ]+|(?:max|min)\([-+*/0-9, ]+\))\)")
_NO_DICE = re.compile(r"(?<![\w)])0d\d+")
_PLUS_NOTHING = re.compile(r"\s*[-+]\s*0(?=\s*(?:$|[-+]))")


class Block(Model):
    """It is stored without its defaults, so a change of default needs an `Upgrade`."""

    @model_serializer(mode="wrap")
    def _without_defaults(self, dump: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]  # noqa: ANN202
        # With a return type, the schema of what is dumped would be that type's.
        fields, values = self.__pydantic_fields__, vars(self)
        return {
            name: value
            for name, value in dump(self).items()
            if name == "do" or values[name] != fields[name].default
        }


class _Formula(str):
    """So that `bound` can tell one from other text."""

    __slots__ = ()


def filled(formula: str, values: Values) -> str:
    """With the names that `values` has replaced, and the sums in brackets worked out."""
    return _tidied(_NAME.sub(lambda it: str(values.get(it[0].lower(), it[0])), formula))


@lru_cache(1024)
def _tidied(text: str) -> str:
    while (folded := _SUM.sub(lambda it: str(least(it[1])), text)) != text:
        text = folded
    text = re.sub(r"-\s*-", "+", re.sub(r"\+\s*-", "-", text))
    return _PLUS_NOTHING.sub("", _NO_DICE.sub("0", text))


def least(dice: str) -> int:
    """Of dice with no names left in them, which for a plain sum is that sum."""
    return int(max(bounds(parse(dice).term)[0], -1_000_000))


def number(formula: str, values: Values) -> int:
    return least(filled(formula, values))


def _checked(text: str) -> str:
    try:
        parse(filled(text, _SAMPLE))
    except Refusal as refusal:
        raise ValueError(refusal.message) from None
    return _Formula(text)


Formula = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=100),
    BeforeValidator(lambda value: str(value) if type(value) is int else value),
    AfterValidator(_checked),
    Field(json_schema_extra={"format": "formula"}),
]


def bound(value: T, values: Values, option: str | None = None) -> T:
    """A block, with every formula in it filled in, and `CHOSEN` replaced."""
    result: Any = value
    if isinstance(value, _Formula):
        result = _Formula(filled(value, values))
    elif isinstance(value, Block):
        fields = {name: vars(value)[name] for name in value.model_fields_set}
        changes = {n: bound(v, _for_field(n, values), option) for n, v in fields.items()}
        result = value.model_copy(update=changes)
    elif isinstance(value, tuple):
        result = tuple(bound(each, values, option) for each in value)
    elif value == CHOSEN and option:
        result = option.casefold()
    return result  # type: ignore[no-any-return]


def _for_field(name: str, values: Values) -> Values:
    """A granted feature has a trigger and a count of its own, which come only when it is used."""
    later = ("damage", "ticks") if name in ("grants", "features") else ()
    return {it: value for it, value in values.items() if it not in later} if later else values
