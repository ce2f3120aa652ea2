"""Fields that take any word, of which the rules know some. A slip for a known one is refused."""

import re
from collections.abc import Iterable

from combat.refusal import Refusal

_SEPARATOR = re.compile(r"\s*(?:[,;/&+]|\band\b|\bor\b)\s*", re.IGNORECASE)
_ENDINGS = ("s", "d", "ed", "ped", "ing")
_LONG = 8  # letters, from which two can be wrong
_SHORT = 4  # below which one wrong letter makes another word


def listed_in(text: str) -> list[str]:
    """The words of a list as people write one."""
    return [word for word in _SEPARATOR.split(text.strip()) if word]


def slip_for(word: str, known: Iterable[str]) -> str | None:
    """The known word that this was most likely meant to be, unless it is one itself."""
    known = list(known)
    if word.casefold() in map(str.casefold, known):
        return None
    return next((each for each in known if _is_near(_letters(word), _letters(each))), None)


def check_spelling(what: str, word: str, known: Iterable[str]) -> None:
    """Refuse a slip for a known word, and a known word with more beside it."""
    known = list(known)
    folded = {each.casefold(): each for each in known}
    if word.casefold() in folded:
        return
    parts = listed_in(word)
    if len(parts) > 1 and ("," in word or any(part.casefold() in folded for part in parts)):
        raise Refusal("invalid", f"“{word}” names more than one {what}. Give one.")
    bare = re.sub(rf"\b({what}|damage|checks?|rolls?|turns?|for|\d+)\b", "", word.casefold())
    if meant := slip_for(word, known) or folded.get(bare.strip(" ()-")):
        raise Refusal("invalid", f"There is no {what} “{word}”. Did you mean “{meant}”?")


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, word.casefold()))


def _is_near(typed: str, known: str) -> bool:
    """The first letter is seldom the slip, and tells “mind” from “wind”."""
    if not known or typed[:1] != known[:1]:
        return False
    if typed.removeprefix(known) in _ENDINGS:
        return True
    # "Wolf 2" is no slip for "Wolf 1".
    if re.findall(r"\d", typed) != re.findall(r"\d", known):
        return False
    return _within(typed, known, (len(known) >= _SHORT) + (len(known) >= _LONG))


def _within(one: str, other: str, slips: int) -> bool:
    """A slip is a letter left out, added, changed, or swapped with the next."""
    while one and one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    if one == other or not slips:
        return one == other
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[:2][::-1]:
        rests.append((one[2:], other[2:]))
    return any(_within(*rest, slips - 1) for rest in rests)
