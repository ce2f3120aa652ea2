"""Dice with names in them, such as "(8+up)d6" or "1d8+mod", and the block that holds them."""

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
from combat.sdk.dice import Expression, Noted, bounds, dice_in, parse, terms_in

Values = Mapping[str, int]
T = TypeVar("T")

MAX_LENGTH = 100
CHOSEN = "chosen"  # stands for the option that the user picks
OWN_NAMES = (*ABILITIES, "pb", "level")
_OWN = {str(short): f"{name} modifier" for short, name in ABILITIES.items()}
_OWN |= {"pb": "proficiency bonus", "level": "level"}
# Each name, and what it stands for.
MEANINGS = {
    "mod": "the modifier of the ability used",
    **{name: f"the user’s {said}" for name, said in _OWN.items()},
    "up": "how many levels the slot is above the spell’s own",
    "slot": "the level of the slot",
    "tier": "a cantrip’s number of dice, from 1 to 4",
    "spent": "how much the user chose to spend",
    "damage": "the damage that set it off",
    "ticks": "the count on the effect that gave this feature",
    **{f"own_{name}": f"the {said} of whoever has the effect" for name, said in _OWN.items()},
}
_SAMPLE = dict.fromkeys(MEANINGS, 1)
_NAME = re.compile(rf"\b(?:{'|'.join(_SAMPLE)})\b", re.IGNORECASE)
_WORD = re.compile(r"(?<![\w)}%!])[^\W\d]{2,}(?!\w)")
_NOTATION = {"max", "min", "floor", "ceil", "round", "plus", "minus", "df", "kh", "kl", "dh", "dl"}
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


def _stray(word: str) -> ValueError:
    names = "mod, pb, level or str"
    return ValueError(f"“{word}” would not count here. Use dice, numbers and names such as {names}")


def expression_of(text: str) -> Expression:
    """With 1 for each name. A roll may carry a label, but here its words would do nothing."""
    for word in _WORD.findall(text):
        if word.lower() not in _SAMPLE and word.lower() not in _NOTATION:
            raise _stray(word)
    try:
        expression = parse(filled(text, _SAMPLE))
    except Refusal as refusal:
        if _NAME.search(text) and refusal.code == "invalid":
            # It would quote the numbers that stood in for the names.
            raise ValueError(f"“{text}” cannot be read. Join its parts, as in 1d8+mod") from None
        raise ValueError(refusal.message) from None
    notes = (each.note for each in terms_in(expression.term) if isinstance(each, Noted))
    if words := expression.label or next(notes, ""):
        raise _stray(text if _NAME.search(text) else words)
    return expression


def _checked(text: str) -> str:
    expression_of(text)
    return _Formula(text)


def _without_dice(text: str) -> str:
    if dice_in(expression_of(text).term):
        raise ValueError("this is not rolled, so give a number with no dice")
    return text


Formula = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_LENGTH),
    BeforeValidator(lambda value: str(value) if type(value) is int else value),
    AfterValidator(_checked),
    Field(json_schema_extra={"format": "formula"}),
]
Sum = Annotated[Formula, AfterValidator(_without_dice)]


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
