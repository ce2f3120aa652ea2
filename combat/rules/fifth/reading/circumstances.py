"""What follows an "if", as the fields of a `When`."""

import re
from collections.abc import Callable

from combat.rules.fifth.reading.wording import (
    CONDITION,
    CREATURE_TYPE,
    NUMBER,
    SELF,
    SIZE,
    TARGET,
    conditions_in,
    size_named,
)
from combat.sdk import Json

_IS = rf"(?:{TARGET} )?is (?:an? )?"
_BEING = r"(?: creature| target)?"
_KNOWN: list[tuple[str, Callable[[re.Match[str]], Json]]] = [
    (rf"{_IS}creature(?: or a flammable object.*)?", lambda it: {}),
    (rf"{_IS}({SIZE}) or smaller{_BEING}", lambda it: {"max_size": size_named(it[1])}),
    (
        rf"{_IS}({SIZE}) or smaller{_BEING} grappled by {SELF}",
        lambda it: {"max_size": size_named(it[1]), "has_mine": ["Grappled"]},
    ),
    (
        rf"{_IS}(?:creature (?:other than|that isn't)|non-?) ?([a-z ,]{{3,60}})",
        lambda it: {"not_types": re.findall(CREATURE_TYPE, it[1])},
    ),
    (rf"{_IS}({CREATURE_TYPE})", lambda it: {"types": [it[1]]}),
    (rf"{_IS}({CONDITION}) by {SELF}", lambda it: {"has_mine": conditions_in(it[1])}),
    (rf"{_IS}({CONDITION})", lambda it: {"has": conditions_in(it[1])}),
    (rf"{TARGET} doesn't have all its hp", lambda it: {"health": "hurt"}),
    (rf"{_IS}bloodied", lambda it: {"health": "bloodied"}),
    (
        rf"{TARGET} (?:is a creature that )?has ({NUMBER}) hp or fewer",
        lambda it: {"max_hp": int(it[1])},
    ),
    (
        rf"{SELF} (?:is bloodied|has half (?:of )?its hp or fewer)",
        lambda it: {"my_health": "bloodied"},
    ),
    (
        rf"{SELF} moved (?:at least )?({NUMBER})\+? ft straight toward (?:it|the target)"
        r"(?: immediately before the hit)?",
        lambda it: {"moved_ft": int(it[1])},
    ),
    (
        rf"the attack(?: roll)? ha[ds] advantage|{SELF} ha[ds] advantage on the attack roll",
        lambda it: {"tags": ["advantage"]},
    ),
    (rf"{TARGET} can see (?:it|{SELF})", lambda it: {"lacks": ["Blinded"]}),
    (r"(?:it )?doesn't (?:already )?have (?:one|an? [a-z]+ wound)", lambda it: {}),
    (
        rf"{SELF} (?:isn't already [a-z]+ing a creature|doesn't have .{{3,30}} grappled)",
        lambda it: {},
    ),
]
# Read, but for a part that no sheet or token says.
_PARTLY = re.compile(r"\belf\b|isn't already|other creatures grappled")


def circumstance(text: str) -> Json | None:
    """None unless every part of it is understood."""
    when: Json = {}
    for part in text.split(" and "):
        found = (read(it) for pattern, read in _KNOWN if (it := re.fullmatch(pattern, part)))
        fields = next(found, None)
        if fields is None or [] in fields.values():
            return None
        when = both(when, fields)
    return when


def is_partly_known(text: str) -> bool:
    return bool(_PARTLY.search(text))


def both(one: Json, other: Json) -> Json:
    tags = [*one.get("tags", ()), *other.get("tags", ())]
    return one | other | ({"tags": tags} if tags else {})
