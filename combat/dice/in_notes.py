"""Finding the rolls in free text, such as a token's notes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from combat.dice.notation import parse
from combat.refusal import objection

_MODIFIERS = r"(?:(?:k[hl]?|d[hl]?|r[ro]?|cs|min|max|!!?|[<>]=?)\d{0,4}){0,4}"
_DICE = rf"\d{{0,4}}(?:[dw]\d{{1,4}}|d%|df){_MODIFIERS}(?!\w)"
# A dash between spaces is as often a pause as a minus, so a bare number does not follow one.
_TERM = rf"\ ?[-+−–]\ ?{_DICE} | (?:\ ?[+*×]\ ?|[-−–]|\ −\ )\d{{1,7}}(?![\w%]|[.,]\d)"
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
        for found in _ROLL.finditer(line):
            text = found[0].removeprefix("[[").removesuffix("]]").strip()
            if objection(parse, text) is None:
                headed = heading and heading.end() <= found.start() and not parse(text).label
                yield Piece(line[done : found.start()])
                yield Piece(text, f"{text} # {heading[1]}" if heading and headed else text)
                done = found.end()
        yield Piece(line[done:])
