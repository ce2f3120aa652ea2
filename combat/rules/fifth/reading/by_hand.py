"""Saying in a few words what of an entry is left to the table."""

import re
from collections.abc import Iterable, Iterator

from combat.rules.fifth.reading.entries import Reading
from combat.rules.fifth.reading.wording import Sentence, compiled

_LONGEST_QUOTE = 90  # characters
# In our own words, since a table stores no text of the package. The first that fits is used.
_TOPICS = {
    r"takes (\d+) damage or more.{0,150}dc (\d+) con.{0,60}regurgitate": (
        r"spitting them out (\1 damage from inside in one turn, and a failed DC \2 Con save)"
    ),
    r"leaving the corpse takes (\d+)": r"the \1 ft that leaving its corpse takes",
    r"total cover": "total cover for those inside",
    r"(?:spell's duration|spell ends)": "how long the spell lasts",
    r"^twice|\btwice,": "the second casting",
    r"end of the [a-z]+'s turn$|babbling|^trigger:|long rest, it is": "when it applies",
    r"halves the damage it takes": "sharing its damage",
    r"absorbed": "what happens if it kills",
    r"while (?:it is )?poisoned.{0,20}paralyzed": "the paralysis at 0 HP",
    r"destination space is blinded": "blinding those where it arrives",
    r"returns to": "where the weapon ends up",
    r"^[a-z]{3} save: dc|^failure:": "the saving throw that follows",
    r"can't be targeted by the [a-z]+'s": "what it cannot use meanwhile",
    r"can't (?:use|make) (?!such)[a-z ]{3,20}\b": "what it cannot use meanwhile",
    r"at a time|other creatures grappled|isn't already|another target": "how many it can hold",
    r"curse": "the curse",
    r"disease|24 hours|hp maximum decreases": "what follows in the days after",
    r"no benefit from finishing": "the rest that does no good",
    r"attach|detach": "being attached",
    r"suffocat|breathe": "breathing",
    r"\belf\b": "elves being spared",
    r"\bweb": "destroying the web",
    r"\b(?:tentacle|chain|rope)\b": "destroying what holds it",
    r"possess|controls the body|targeted by any attack": "controlling the body",
    r"its control|telepathically": "commanding the target",
    r"damage is reduced to 0": "what follows if no damage is left",
    r"armor|weapon|object|ammunition|wood or metal": "what happens to objects",
    r"to 0\b(?! ft)|slain|killed|\bdies\b": "what happens if it kills",
    r"wound": "closing the wound",
    r"pull a creature out": "pulling a creature out",
    r"can't teleport": "the bar on teleporting",
    r"\b(?:moves?|fly|flies|teleports?|jumps?|flung|thrown|enters|unoccupied)\b": "the movement",
    r"underwater": "being underwater",
    r"^(?:or )?until|lasts|\bends\b|duration": "when it ends",
    r"grappl": "the grapple's other terms",
    r"reflection": "its own reflection",
    r"score decreases": "the lowered score",
    r"automatically (?:fail|succeed)|succeed automatically": "who needs no roll",
    r"rolls 1d\d+ to determine|does nothing": "what the target does on its turn",
    r"(?:makes?|uses) one [a-z ]{3,20} attack|response: .{3,30} uses": "the attack that follows",
    r"bonus action": "the lost bonus action",
    r"plane\b|ethereal": "being on another plane",
    r"\b(?:knows|observe|detect)\b": "what can be learned",
    r"\bsong\b|damaging terrain": "following the song",
    r"hide action": "hiding",
    r"years older": "the ageing",
}


def by_hand_of(reading: Reading) -> str:
    return "; ".join(dict.fromkeys((*reading.by_hand, *topics_of(reading.left))))


def topics_of(left: Iterable[Sentence]) -> Iterator[str]:
    """For each sentence, those of its unread words. With none, it is quoted."""
    sentences: dict[str, list[str]] = {}
    for each in left:
        sentences.setdefault(each.written, []).extend(filter(None, [each.plain]))
    for written, pieces in sentences.items():
        if pieces:
            topics = list(filter(None, map(_topic, pieces)))
            yield from topics or [_topic(written.lower()) or _quoted(max(pieces, key=len))]


def _topic(words: str) -> str | None:
    found = ((compiled(pattern).search(words), topic) for pattern, topic in _TOPICS.items())
    return next((it.expand(topic) for it, topic in found if it), None)


def _quoted(words: str) -> str:
    words = words.strip(" ,.")
    short = re.sub(r" \S*$", "…", words[:_LONGEST_QUOTE]) if len(words) > _LONGEST_QUOTE else words
    return f"“{short}”"
