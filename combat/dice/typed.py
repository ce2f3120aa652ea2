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
_COMMAND = re.compile(r"[/!](?:roll|r)(?![a-ce-z]) ?")
_INLINE = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\]")
_TIMES_OVER = re.compile(r"([0-9]{1,7})(?: ?x ?|#)(?=[({\[]|[0-9]*[dw][0-9%f])")
_BREAK = re.compile(r"\[[^\]]*\]|[ #]")

_MODIFIER = r"(?:k[hl]?|d[hl]?|r[ro]?|x|cs|min|max)"
_FATE = rf"f(?:{_MODIFIER})?(?![a-z])"
_DIE = rf"(?:d[ ]?(?:[0-9%]|{_FATE})|w[ ]?[0-9])"
_NOTATION = re.compile(
    rf"""[-+*/<>=≤≥!%)}}\[0-9]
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

_TERM = rf"(?!{_ORDINAL.pattern})(?:[0-9({{]|{_DIE}|(?:floor|ceil|round|min|max) ?\()"
_WORDS = r"\(?([^\W\d_](?:[^\W\d_]|[ ,'’&-])*?)\)?,?"
_SPELLED = re.compile(rf"(plus|minus) (?={_TERM})")
# "goblin-2" and "falling - 20 ft" may be no subtraction, so they stay in the label, to be refused.
_MINUS = rf" ?- ?(?=[0-9]*{_DIE})| - ?(?=[0-9]+(?:$| ?[-+*/)]))"
_BEFORE_TERM = re.compile(rf"{_WORDS}(?= ?[+*/] ?{_TERM}|{_MINUS}| {_SPELLED.pattern})")
_BEFORE_CLOSING = re.compile(r"([^\W\d_](?:[^\W\d_]|[ '’-])*)(?=[,)}])")
_ONLY_WORDS = re.compile(rf"{_WORDS}$")


@dataclass(frozen=True)
class Typed:
    original: str  # the notation, in the characters that were typed
    label: str = ""
    phrases: tuple[str, ...] = ()  # words with no # or [ ] to say that they are only words
    times: int = 1

    @property
    def notation(self) -> str:
        return plain(self.original)


def plain(text: str) -> str:
    """In lower case, with plain signs and digits."""
    return text.translate(_PLAIN)


def split(text: str) -> Typed:
    roll = " ".join("".join(filter(_visible, text)).split())
    if command := _COMMAND.match(plain(roll)):
        roll = roll[command.end() :]
    times = 1
    if repeat := _TIMES_OVER.match(plain(roll)):
        roll, times = roll[repeat.end() :], int(repeat[1])
    mark = next((at.start() for at in _BREAK.finditer(plain(roll)) if at[0] == "#"), len(roll))
    comment = roll[mark + 1 :].strip()
    roll, label, phrases = _without_words(_without_inline(roll[:mark].rstrip()))
    return Typed(roll, " · ".join(filter(None, (label, comment))), phrases, times)


def _without_inline(roll: str) -> str:
    """Double square brackets are brackets, and need not be kept round a whole roll."""
    while inline := _INLINE.search(roll):
        before, inner, after = roll[: inline.start()], inline[1].strip(), roll[inline.end() :]
        whole = not before and (not after or _ONLY_WORDS.match(after.removeprefix(" ")))
        roll = f"{inner} {after.strip()}".strip() if whole else f"{before}({inner}){after}"
    return roll


def _without_words(roll: str) -> tuple[str, str, tuple[str, ...]]:
    """Words between terms become notes. Returns the notation, the label and all such words."""
    notes: list[str] = []
    while (gap := _gap_before_words(plain(roll))) is not None:
        before, after = roll[:gap], roll[gap + 1 :]
        lower = plain(after)
        unclosed = sum(map(before.count, "({")) > sum(map(before.count, ")}"))
        if sign := _SPELLED.match(lower):
            roll = f"{before} {'+' if sign[1] == 'plus' else '-'} {after[sign.end() :]}"
        elif words := (
            (unclosed and _BEFORE_CLOSING.match(lower))
            or _BEFORE_TERM.match(lower)
            or (notes and _ONLY_WORDS.match(lower))
        ):
            notes.append(after[words.start(1) : words.end(1)])
            roll = f"{before}[{notes[-1]}]{after[words.end() :]}"
        else:
            return before, after, (*notes, after)
    return roll, "", tuple(notes)


def _gap_before_words(roll: str) -> int | None:
    gaps = (found.start() for found in _BREAK.finditer(roll) if found[0] == " " and found.start())
    return next((gap for gap in gaps if _starts_words(roll[:gap], roll[gap + 1 :])), None)


def _visible(character: str) -> bool:
    # The zero-width joiner stays because emoji in labels are built with it.
    hidden = unicodedata.category(character) in ("Cc", "Cf", "Cs") and character != "\u200d"
    return character.isspace() or not hidden


def _starts_words(before: str, after: str) -> bool:
    if before[-1] in "+-*/({,<>=≤≥dw":
        # The roll is unfinished, so "1d20 + dex" is a mistake to point at and not a label.
        return False
    if _ORDINAL.match(after) or (before[-1] in "0123456789)]}!%" and _NUMBER_AND_WORD.match(after)):
        return True
    return not _NOTATION.match(after)
