"""Fields that hold dice, each with the shorthand that people write in it."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from combat.dice.bounds import bounds
from combat.dice.free_text import plain
from combat.dice.limits import MAX_LENGTH
from combat.dice.notation import DiceText, parse
from combat.dice.terms import dice_in
from combat.refusal import Refusal

Reads = Literal["check", "amount"] | None

_MODIFIER = re.compile(r"[-+]|(?:adv|dis|advantage|disadvantage)$")
_D20 = re.compile(r"[dw]\s*20(?!\d)")
_EITHER = re.compile(r"/\s*(?:[-+]|[0-9]*[dw][0-9])")  # as in "+7/+2" or "1d8/1d10"
_RANGE = re.compile(
    r"(^|\+\s*)([0-9]{1,7})\s*(?:-|to\b)\s*([0-9]{1,7})(?![0-9a-z]|\s*[dw]\s*[0-9%])"
)
_AVERAGE = re.compile(r"(^|\+\s*|\bplus\s+)[0-9]+\s*\(([0-9]*d[0-9]+[-+0-9\s]*)\)")


def meant(text: str, reads: Reads) -> str:
    """The text in plain notation: "+5" for a check is 1d20+5, and "5-8" of damage is 1d4+4."""
    roll, *label = text.strip().partition("#")
    lower = plain(roll)
    if reads and "(" not in lower and _EITHER.search(lower):
        raise Refusal(
            "invalid", "“/” would divide there. Give one roll here, and add another attack."
        )
    if reads == "check" and _MODIFIER.match(lower) and not _D20.search(lower):
        return f"1d20{' ' * lower[0].isalpha()}{text.strip()}"
    if reads != "amount" or len(text) > MAX_LENGTH:
        return text
    pattern = next((each for each in (_RANGE, _AVERAGE) if each.match(lower)), None)
    if pattern is None:
        return text
    for found in reversed(list(pattern.finditer(lower))):
        dice = _between(int(found[2]), int(found[3])) if pattern is _RANGE else found[2]
        roll = roll[: found.end(1)] + dice + roll[found.end() :]
    return roll + "".join(label)


def _between(low: int, high: int) -> str:
    if low > high:
        return f"{low}-{high}"
    return str(low) if low == high else f"1d{high - low + 1}" + (f"{low - 1:+}" if low != 1 else "")


def reading(text: str, reads: Reads = None) -> str:
    """How the text is read, in a few words, or why it is not."""
    try:
        expression = parse(meant(text, reads))
    except Refusal as refusal:
        return refusal.message
    low, high = bounds(expression.term)
    if not dice_in(expression.term):
        hint = f", with no die. Write {low:+} for 1d20{low:+}" if reads == "check" else ""
        return f"Always {low}{hint}"
    if isinstance(low, float):
        return f"{expression.text}: {'any total' if isinstance(high, float) else f'{high} or less'}"
    return f"{expression.text}: {low} {'or more' if isinstance(high, float) else f'to {high}'}"


def _field(reads: Reads) -> tuple[BeforeValidator, Any]:
    def rewritten(text: object) -> object:
        try:
            return meant(text, reads) if isinstance(text, str) else text
        except Refusal as refusal:
            raise ValueError(refusal.message) from None

    return BeforeValidator(rewritten), Field(json_schema_extra={"format": "dice", "reads": reads})


CheckText = Annotated[DiceText, *_field("check")]
AmountText = Annotated[DiceText, *_field("amount")]
