"""Finding the rolls in free text, such as a token's notes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from combat.dice.notation import parse
from combat.refusal import objection

_MODIFIERS = r"(?:(?:k[hl]?|d[hl]?|r[ro]?|cs|min|max|!!?|[<>]=?)\d{0,4}){0,4}"
_DICE = rf"\d{{0,4}}(?:[dw]\d{{1,4}}|d%|df){_MODIFIERS}(?!\w)"
_NUMBER = r"\d{1,7}(?![\w%]|[.,]\d)"
# After a spaced dash, a measure or the first row of a list of results is no part of the roll.
_UNITS = "ft|feet|foot|m|(?:meter|metre|yard|mile|square|cell|round|turn|minute|hour|day)s?"
_ASIDE = rf"\d+(?:[-–]\d+(?![\ddw])|\ ?[:=]|[-\ ](?:{_UNITS})\b)"
_TERM = rf"""\ ?[-+−–]\ ?{_DICE}
    | (?:\ ?[+*×−]\ ?|[-–]|\ ?[-–]\ ?(?!{_ASIDE})) {_NUMBER}"""
# As typeset text has them. One character for one, so that places in the line stay the same.
_TYPESET = str.maketrans("\u00a0\u2009\u202f\u2010\u2011\u2012", "   ---")
_TIMES = re.compile(r"(?<=\d )x(?= ?\d+\b)")
_ROLL = re.compile(
    rf"\[\[[^\[\]\n]{{1,200}}\]\] | (?<![\w/]) {_DICE} (?:{_TERM}){{0,12}}", re.I | re.VERBOSE
)
_HEADING = re.compile(r"[\s*•-]*([^:\d][^:]{0,39}):")


class Piece(NamedTuple):
    text: str
    dice: str | None = None  # what it rolls, if anything


def pieces_of(notes: str, labelled: bool = True) -> Iterator[Piece]:
    """`labelled` rolls say what their line does before a colon. `[[...]]` marks any other roll."""
    for line in notes.splitlines(keepends=True):
        heading, done = _HEADING.match(line) if labelled else None, 0
        for found in _ROLL.finditer(_TIMES.sub("×", line.translate(_TYPESET))):
            text, dice = _bare(line[found.start() : found.end()]), _bare(found[0])
            if objection(parse, dice) is None:
                headed = heading and heading.end() <= found.start() and not parse(dice).label
                yield Piece(line[done : found.start()])
                yield Piece(text, f"{dice} # {heading[1]}" if heading and headed else dice)
                done = found.end()
        yield Piece(line[done:])


def _bare(roll: str) -> str:
    return roll.removeprefix("[[").removesuffix("]]").strip()
