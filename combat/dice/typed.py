"""Finding the notation and the label in what a person typed or pasted."""

import re
import string
import unicodedata
from dataclasses import dataclass

_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63"
_TIMES = "\u00b7\u00d7\u2217\u22c5\u2715\u2716"
_FULL_WIDTH = {code + 0xFEE0: chr(code).lower() for code in range(0x21, 0x7F)}
# One character for one, so that a place in the plain text is the same place in the original.
_PLAIN = (
    _FULL_WIDTH
    | {ord(letter): letter.lower() for letter in string.ascii_uppercase}
    | dict.fromkeys(map(ord, _DASHES), "-")
    | dict.fromkeys(map(ord, _TIMES), "*")
    | dict.fromkeys(map(ord, "\u00f7\u2044\u2215"), "/")
)
_COMMAND = re.compile(r"/(?:roll|r)(?![a-ce-z]) ?")
_BREAK = re.compile(r"\[[^\]]*\]|[ #]")

_MODIFIER = r"(?:k[hl]?|d[hl]?|r[ro]?|x|cs|min|max)"
_FATE = rf"f(?:{_MODIFIER})?(?![a-z])"
_DIE = rf"d[ ]?(?:[0-9%]|{_FATE})"
_NOTATION = re.compile(
    rf"""[-+*/<>=≤≥!%)\[0-9]
    | {_DIE}
    | {_MODIFIER} [ ]? [0-9<>=≤≥]
    | (?:k[hl]|d[hl]) (?![a-z'’])
    | [kx] [ ]? (?:[-+*/)\[] [ ]? (?:[0-9(]|{_DIE}) | \) | $)
    | (?:(?:floor|ceil|round) [ ]?)? \( [-+( ]* (?:[0-9]|{_DIE}|(?:floor|ceil|round) [ ]? \(|$)
    """,
    re.VERBOSE,
)
_ORDINAL = re.compile(r"[0-9]+(?:st|nd|rd|th)\b")
_NUMBER_AND_WORD = re.compile(rf"\(?[0-9]+[ -]?(?!{_DIE})[^\W\d]")


@dataclass(frozen=True)
class Typed:
    notation: str  # lower case, with plain signs and digits
    original: str  # the same characters as they were typed
    label: str


def split(text: str) -> Typed:
    original = " ".join("".join(filter(_visible, text)).split())
    plain = original.translate(_PLAIN)
    if command := _COMMAND.match(plain):
        original, plain = original[command.end() :], plain[command.end() :]
    for found in _BREAK.finditer(plain):
        before, after = plain[: found.start()], plain[found.end() :]
        if found[0] == "#" or (found[0] == " " and _starts_label(before, after)):
            label = original[found.end() :].strip()
            return Typed(before.rstrip(), original[: len(before)], label)
    return Typed(plain, original, "")


def _visible(character: str) -> bool:
    # The zero-width joiner stays because emoji in labels are built with it.
    hidden = unicodedata.category(character) in ("Cc", "Cf", "Cs") and character != "\u200d"
    return character.isspace() or not hidden


def _starts_label(before: str, after: str) -> bool:
    if after.startswith("#") or before[-1] in "+-*/(<>=≤≥d":
        # The roll is unfinished, so "1d20 + dex" is a mistake to point at and not a label.
        return False
    if _ORDINAL.match(after) or (before[-1] in "0123456789)]!%" and _NUMBER_AND_WORD.match(after)):
        return True
    return not _NOTATION.match(after)
