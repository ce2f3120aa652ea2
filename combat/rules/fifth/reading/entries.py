"""One named paragraph of a stat block, and what its heading says of its use."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from combat.rules.fifth.blocks.features import Feature
from combat.rules.fifth.reading.wording import Sentence
from combat.sdk import Json

Section = Literal["trait", "action", "bonus", "reaction", "legendary", "other"]

# The tag of a feature that only does the work of another, or of a line of statistics.
UNLISTED = "unlisted"

_RECHARGE = re.compile(
    r"(?:recharges?(?: on)?(?: an?)?:? ?|(?=[2-5][-–]6$))"
    r"([1-6])(?: ?(?:[-–−—,/]|or|to) ?[1-6]|\+){0,2}"
)
_REST = re.compile(r"(?:recharges? (?:after|on) an? |(\d{1,2}) ?/ ?)(short|long)[a-z ]{0,10} rest")
_PER = re.compile(r"(\d{1,2}) ?x? ?(?:/|per|a) ?(day|turn|round|encounter|fight)(?: each)?")
_TIMES = re.compile(r"[x×] ?([2-9])|([2-9]) ?[x×]")
_PRICE = re.compile(r"(?:costs? )?(\d) (?:legendary )?actions?")
_BRACKETS = re.compile(r"\s?[(\[]([^()\[\]]{1,80})[)\]]")


class Entry(NamedTuple):
    section: Section
    heading: str
    text: str


class Compendium(NamedTuple):
    """What a stat block may refer to by name."""

    spell_named: Callable[[str], str | None]  # gives the name as the compendium spells it
    common_actions: Sequence[Feature]


class Heading(NamedTuple):
    name: str
    limit: Json | None = None
    price: int = 1
    section: Section | None = None
    unread: tuple[str, ...] = ()
    times: int = 1  # as in "Claws x2"


class Reading(NamedTuple):
    """The fields of a feature, and the words that they leave out."""

    fields: Json
    left: tuple[Sentence, ...] = ()
    by_hand: tuple[str, ...] = ()
    second: Json | None = None  # another feature, for what has a trigger of its own


def heading_of(written: str) -> Heading:
    heading = Heading(_BRACKETS.sub("", written).strip()[:80].strip() or written[:80])
    for brackets in _BRACKETS.findall(written):
        for part in map(str.strip, re.split(r";|,(?! ?\d\b(?!/))", brackets.lower())):
            heading = _with(heading, part)
    return heading


def _with(heading: Heading, part: str) -> Heading:
    if found := _RECHARGE.fullmatch(part):
        return heading._replace(limit={"back": "recharge", "recharge": int(found[1])})
    if found := _REST.fullmatch(part):
        return heading._replace(limit={"most": found[1] or "1", "back": found[2]})
    if found := _PER.fullmatch(part.replace("once", "1").replace("twice", "2")):
        back = {"day": "long", "encounter": "short", "fight": "short"}.get(found[2], found[2])
        return heading._replace(limit={"most": found[1], "back": back})
    if found := _TIMES.fullmatch(part):
        return heading._replace(times=int(found[1] or found[2]))
    if found := _PRICE.fullmatch(part):
        return heading._replace(price=int(found[1]))
    if part in ("bonus action", "reaction"):
        return heading._replace(section="reaction" if part == "reaction" else "bonus")
    return heading._replace(unread=(*heading.unread, part))
