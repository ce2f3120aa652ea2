"""Finding the notation and the label in what a person typed or pasted.

Of the words beside a roll, advantage changes it, and any other that seems meant to is refused.
"""

import re
import string
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from combat.dice.terms import Group, Keep, Noted, Term, dice_in, terms_in, with_dice
from combat.refusal import Refusal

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

_ADVANTAGE = re.compile(
    r"(?<!no )(?<!not )(?<!without )\b(?:(adv(?:antage)?)|dis(?:ad(?:v(?:antage)?)?)?)(?![\w'’-])"
)
_BESIDE_ADVANTAGE = re.compile(r"\b(?:with|at)\b|\W")

# Each with what to write in its place.
_UNREAD = {
    re.compile(pattern, re.VERBOSE): advice
    for pattern, advice in {
        r"(?<![^\W_]) (?:\d+[ ]?[dw][ ]?\d+ | \d*d(?:\d+|%) | \d+df\b)": "Join dice with +",
        r"""[+][ ]?[\w(]+ | [*<>≤≥]=?[ ]?\d+ | (?<!\d)[-/][ ]?\d+\b
        | \b(?:(?:plus|minus|times)[ ]|x[ ]?)\d+\b | \b\d+x\b""": "Put it before the words",
        r"""\b(?:k[hl]\d* | (?:k|d[hl]|p[hl]|r[ro]?|e|c[sf]|min?|max?)=?\d+)\b
        """: "Write it straight after the dice",
        r"""\b(?:plus|minus|times)[ ]
        (?:one|two|three|four|five|six|seven|eight|nine|ten)\b""": "Use digits",
        r"""\b(?:keep|drop|take|use)[ ](?:the[ ]|\d+[ ])?(?:high|low|best|worst)\w*
        | \b(?:best|worst|highest|lowest|top)[ ]\d+\b""": "Write 4d6kh3 or 4d6dl1",
        r"\b(?:dis)?(?!advantage)adv[a-z]{2,6}ge\b": "Write adv or dis",
        r"\b(?:(?:best|worst)[ ]of|elven[ ]accuracy|ea)\b": "Write 3d20kh1 or 3d20kl1",
        r"\b(?:re-?roll(?:ing)?[ ]\d+s?|reroll$)": "Write 2d6r1",
        r"\bexplod(?:es?|ing)(?:[ ](?:dice|on)\b|\W*$)": "Write 3d6!",
        r"""\b(?:crit(?:ical)?|doubled?|twice|half|halved|max(?:imi[sz]ed)?(?![ ]damage))
        (?:[ ](?:damage|dice|hit))?\W*$""": "Write it in the roll, as in 4d6+3 or 8d6/2",
    }.items()
}


@dataclass(frozen=True)
class TypedRoll:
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


def split(text: str) -> TypedRoll:
    roll = " ".join("".join(filter(_visible, text)).split())
    if command := _COMMAND.match(plain(roll)):
        roll = roll[command.end() :]
    times = 1
    if repeat := _TIMES_OVER.match(plain(roll)):
        roll, times = roll[repeat.end() :], int(repeat[1])
    mark = next((at.start() for at in _BREAK.finditer(plain(roll)) if at[0] == "#"), len(roll))
    comment = roll[mark + 1 :].strip()
    roll, label, phrases = _without_words(_without_inline(roll[:mark].rstrip()))
    return TypedRoll(roll, " · ".join(filter(None, (label, comment))), phrases, times)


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


def apply_words(term: Term, phrases: Sequence[str]) -> Term:
    """The term, as the words that were typed beside it change it."""
    keeps = set()
    notes = (each.note for each in terms_in(term) if isinstance(each, Noted))
    for phrase in (*phrases, *(note for note in notes if _ADVANTAGE.fullmatch(plain(note)))):
        lower = plain(phrase)
        for pattern, advice in _UNREAD.items():
            if found := pattern.search(lower):
                raise _unread(phrase[found.start() : found.end()], advice)
        for found in _ADVANTAGE.finditer(lower):
            alone = not _BESIDE_ADVANTAGE.sub("", _ADVANTAGE.sub("", lower))
            # With Fate dice, "create an advantage" is no instruction.
            if not any(alone or dice.sides == 20 for dice in dice_in(term)):
                raise _unread(phrase[found.start() : found.end()], "Write it alone, after dice")
            keeps.add("kh" if found[1] else "kl")
    # One of each cancel out.
    return _with_advantage(term, Keep(keeps.pop(), 1)) if len(keeps) == 1 else term


def _unread(words: str, advice: str) -> Refusal:
    said = f"“{words.strip('() ')[:30]}” would not count there. {advice}"
    return Refusal("invalid", f"{said}, or put # before a label.")


def _with_advantage(term: Term, keep: Keep) -> Term:
    """The d20, or a lone die, is rolled twice. Failing those, the whole roll is."""
    first, *others = [dice for dice in dice_in(term) if dice.sides == 20] or dice_in(term)
    if not others and first.keep and first.kept == 1:
        if first.keep.highest != keep.highest:
            raise Refusal("invalid", f"“{first}” and the words after it keep different dice.")
        return term
    if others or first.count > (2 if first.sides == 20 else 1):
        return Group((term, term), keep)
    twice = replace(first, count=2, keep=keep)
    return with_dice(term, lambda dice: twice if dice is first else dice)
