"""Finding the rolls in a line of chat: "I swing [[1d20+5]] for [[2d6]]"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from combat.dice.free_text import plain

# A term may have a note in single brackets. What stands between backticks is only quoted.
_BRACKETED = re.compile(r"`[^`\n]*\[\[[^`\n]*`|\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\])+)\]\]")
_DIE = re.compile(r"(?<![^\W\dx])[dw](?:\d|%|f\b)|\d\s*[dw](?:\s+\d|\b)|/r\s*d\d")
# As Foundry writes one: "[[/r 1d20]]".
_COMMANDED = re.compile(r"(?<=\[\[)\s*/r(?:oll)?(?:\s+|(?=d?\d))", re.I)


class Bracketed(NamedTuple):
    start: int
    end: int
    inside: str


def bracketed(line: str) -> Iterator[Bracketed]:
    """All that is in double brackets, whether or not it is a roll."""
    for found in _BRACKETED.finditer(line):
        if found[1]:
            yield Bracketed(found.start(), found.end(), without_command(found[0])[2:-2].strip())


def without_command(text: str) -> str:
    return _COMMANDED.sub("", text)


def names_a_die(text: str) -> bool:
    """Whether it was meant as dice, though it may be mistyped."""
    return bool(_DIE.search(plain(text)))
