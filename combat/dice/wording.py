"""Words beside a roll. Advantage changes it, and any other that seems meant to is refused."""

import re
from collections.abc import Sequence
from dataclasses import replace

from combat.dice.terms import Group, Keep, Noted, Term, dice_in, terms_in, with_dice
from combat.dice.typed import plain
from combat.refusal import Refusal

_EDGE = re.compile(
    r"(?<!no )(?<!not )(?<!without )\b(?:(adv(?:antage)?)|dis(?:ad(?:v(?:antage)?)?)?)(?![\w'’-])"
)
_BESIDE_EDGE = re.compile(r"\b(?:with|at)\b|\W")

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


def worded(term: Term, phrases: Sequence[str]) -> Term:
    """The term, as the words that were typed beside it change it."""
    edges = set()
    notes = (each.note for each in terms_in(term) if isinstance(each, Noted))
    for phrase in (*phrases, *(note for note in notes if _EDGE.fullmatch(plain(note)))):
        lower = plain(phrase)
        for pattern, advice in _UNREAD.items():
            if found := pattern.search(lower):
                raise _unread(phrase[found.start() : found.end()], advice)
        for found in _EDGE.finditer(lower):
            alone = not _BESIDE_EDGE.sub("", _EDGE.sub("", lower))
            # With Fate dice, "create an advantage" is no instruction.
            if not any(alone or dice.sides == 20 for dice in dice_in(term)):
                raise _unread(phrase[found.start() : found.end()], "Write it alone, after dice")
            edges.add("kh" if found[1] else "kl")
    # One of each cancel out.
    return _with_edge(term, Keep(edges.pop(), 1)) if len(edges) == 1 else term


def _unread(words: str, advice: str) -> Refusal:
    said = f"“{words.strip('() ')[:30]}” would not count there. {advice}"
    return Refusal("invalid", f"{said}, or put # before a label.")


def _with_edge(term: Term, keep: Keep) -> Term:
    """The d20, or a lone die, is rolled twice. Failing those, the whole roll is."""
    first, *others = [dice for dice in dice_in(term) if dice.sides == 20] or dice_in(term)
    if not others and first.keep and first.kept == 1:
        if first.keep.highest != keep.highest:
            raise Refusal("invalid", f"“{first}” and the words after it keep different dice.")
        return term
    if others or first.count > (2 if first.sides == 20 else 1):
        return Group((term, term), keep)
    return with_dice(
        term, lambda dice: replace(dice, count=2, keep=keep) if dice is first else dice
    )
