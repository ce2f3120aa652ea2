"""One plain spelling for the rules' phrases, and the patterns that the other readers share.

"11 (2d6 + 4)" becomes "2d6+4", "a 15-foot Cone" becomes "a 15 ft cone", and "has the Prone
condition" becomes "is prone". No pattern here or in those readers backtracks without a bound.
"""

import re
from functools import cache
from typing import NamedTuple

from combat.rules.fifth.blocks.terms import ABILITIES, CONDITION_NAMES, CREATURE_TYPES, DAMAGE_TYPES

SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNTS = {word: count for count, word in enumerate(_COUNTS, 1)} | {"a": 1, "an": 1}
ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}

# "1 5 ft" is a misprint, of which neither half can be trusted.
NUMBER = r"(?<![\d.,/])(?<!\d )\d{1,4}(?![\d/]|[.,]\d)"
ROLL = r"\d{0,3}d\d{1,3}(?:[-+]\d{1,3}(?:d\d{1,3})?){0,4}(?![\d])"
DICE = rf"(?:{ROLL}|\d{{1,4}}(?!\d))"
ABILITY = f"(?:{'|'.join(ABILITIES)})"
CONDITION = f"(?:{'|'.join(name.lower() for name in CONDITION_NAMES)})"
DAMAGE_TYPE = f"(?:{'|'.join(DAMAGE_TYPES)})"
CREATURE_TYPE = f"(?:{'|'.join(CREATURE_TYPES)})"
SIZE = f"(?:{'|'.join(SIZES)})"
TARGET = r"(?:(?:the|an?|that|each|this) (?:[a-z]{3,12}ed )?(?:target|creature)|target|it|they)"
# The creature whose stat block it is, which may go by a name of its own.
SELF = r"(?!(?:the )?(?:target|creature)\b|it\b)(?:the )?[a-z'-]{2,20}(?: [a-z'-]{2,20}){0,2}?"
ITS = r"(?:its|their|the (?:target|creature)'s)"
IS = r"(?:(?:is|be|are|becomes?|falls?) )"
UNTIL = (
    r"(?:until|before) the (?P<moment>start|end) of "
    rf"(?:(?P<own>{ITS})|(?P<this>this)|{SELF}'s)(?P<next> next)? turn"
)
SAVE = (
    rf"(?:dc:? ?(?P<dc>\d{{1,2}}) (?P<ability>{ABILITY})(?: or (?P<other>{ABILITY}))?\b"
    r"(?! ?\((?!t)| (?:ability )?check)(?: save)?"
    rf"|\b(?P<ability2>{ABILITY})(?: save[:,]?)? \(?dc:? ?(?P<dc2>\d{{1,2}})\b(?! ?\+|"
    rf" plus| \d+\b(?! ft|d))"
    r"\)?(?: save)?)"
)

# A bonus, a DC or a distance before dice is not their average.
_AVERAGED = re.compile(
    r"(?i)(?:(?<![-+\w./])|(?<=damage \+)|(?<=ing \+))(?<!dc )(?<!reach )(?<!range )"
    r"(\d{1,4}) ?\(([-+\dd ]{2,30})\)"
)
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\b[Ff]t\.)\s+|(?<=\b[Ff]t\.)\s+(?=[A-Z])(?!Cone|Line|Cube|Sphere|Eman|Rad|Cyl)"
)
_SHORT = {name.lower(): short for short, name in ABILITIES.items()}
_TWO_HANDS = r", or \1 with two hands"
_SPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"(?<=\d) ?d ?(?=\d)", "d"),
        (r"(?<=\d) ?[x×] ?(?=\d{1,3}[ -]?(?:ft|foot|'))", " ft by "),
        (r"(d\d{1,3}) ?([-+]) ?(?=\d{1,3}(?: ?[-+] ?\d|\b(?!d)))", r"\1\2"),
        (r"(d\d{1,3}(?:[-+]\d{1,3})?) ?([-+]) ?(?=\d{0,3}d\d)", r"\1\2"),
        (rf"\(({ROLL})\)", r"\1"),
        (r"(?<=\d)(\+?)[ -]{0,3}(?:(?:foot|feet|ft)(?:\b\.?|(?=[rlwht]))|')-?", r"\1 ft "),
        (r"\bsaving ?throw", "save"),
        (r"\bhit ?points?\b", "hp"),
        (r"\bdmg\b", "damage"),
        (r"(?<=\d )points of ", ""),
        (r"\bevery(?:one|body)\b", "each creature"),
        (r", (?:falling|becoming|being) ([a-z ]{3,30}) on a fail(?:ure|ed save)\.?$", r" or be \1"),
        (r" \(((?:reach|range) \d[^()]{0,60})\)", r", \1"),
        (r" ?\(((?:save for )?half\b[a-z ]{0,30})\)", r", \1"),
        (r"\bparalysed\b", "paralyzed"),
        (r"\bexhausted\b", "exhaustion"),
        (r"(?<=\d )mins?\b", "minute"),
        (rf"\bmagical (?={DAMAGE_TYPE})", ""),
        (r" ?\(save ends[a-z ]{0,30}\)", ", save ends"),
        (rf" ?\((?:or )?({ROLL}(?: {DAMAGE_TYPE})?) (?:two-handed|versatile)\)", _TWO_HANDS),
        (rf" ?\(({ROLL} {DAMAGE_TYPE}(?: damage)?)\)", r", \1"),
        (
            rf"takes ([^.,]{{3,80}} damage),? or half (?:as much )?(?:damage )?(?:with|on) a "
            rf"successful (dc \d+ {ABILITY} save)",
            r"must make a \2, taking \1, or half on a success",
        ),
        (r"\b(?:magically|also) ", ""),
        (r"\b(?:cannot|can not)\b", "can't"),
        (r"\s{2,}", " "),
        (r" (?=[,;:.)])", ""),
        (
            rf"\b(?:has|have|gains?) the ((?:{CONDITION},? (?:and |or )?){{1,5}})conditions?",
            r"is \1",
        ),
        (r"\s{2,}", " "),
        (r" (?=[,;:.)])", ""),
    )
]


class Sentence(NamedTuple):
    written: str
    plain: str


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """At its first use, so that a table which reads no creature does not wait for them all."""
    return re.compile(pattern)


def plain(text: str) -> str:
    text = " ".join(text.lower().replace("’", "'").replace("—", ", ").split())
    text = re.sub(r"[−–]", "-", text)
    text = _AVERAGED.sub(lambda it: _dice_in(it) or it[0], text)
    text = re.sub(rf"\b(?:{'|'.join(_SHORT)})\b", lambda it: _SHORT[it[0]], text)
    for pattern, spelling in _SPELLINGS:
        text = pattern.sub(spelling, text)
    return text.strip(" .")


def _dice_in(averaged: re.Match[str]) -> str | None:
    """Spaces between digits are dropped only if the average then agrees."""
    dice = averaged[2].replace(" ", "")
    if not re.fullmatch(ROLL, dice):
        return None
    split = re.search(r"\d +\d", averaged[2])
    return None if split and average_of(dice) != int(averaged[1]) else dice


def average_of(dice: str) -> int:
    twice = 0
    for sign, count, sides in re.findall(r"([-+]?)(?=[\dd])(\d*)(?:d(\d+))?", dice):
        twice += int(f"{sign}{count or 1}") * (int(sides) + 1 if sides else 2)
    return twice // 2


def wrong_averages(text: str) -> list[str]:
    found = ((it, _dice_in(it)) for it in _AVERAGED.finditer(re.sub(r"[−–]", "-", text)))
    return [it[0] for it, dice in found if dice and max(average_of(dice), 1) != int(it[1])]


def sentences(text: str) -> list[Sentence]:
    parts = _SENTENCE_END.split(" ".join(text.split()))
    return [each for each in (Sentence(part, plain(part)) for part in parts) if each.plain]


def size_named(word: str) -> str:
    """As the mat names it."""
    return "gigantic" if word == "gargantuan" else word


def count_of(word: str) -> int:
    return int(word) if word.isdecimal() else COUNTS[word]


def conditions_in(text: str) -> list[str]:
    return [name.capitalize() for name in re.findall(rf"\b{CONDITION}\b", text)]


def moment_in(found: re.Match[str]) -> str:
    """Of words that fit `UNTIL`."""
    if found["this"] or (found["own"] and not found["next"] and found["moment"] == "end"):
        return "this_turn"
    return f"{'' if found['own'] else 'source_'}turn_{found['moment']}"
