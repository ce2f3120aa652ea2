"""The rolls that a hazard names: chosen from a list, or written as a GM would."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator

from combat.rules.ffd6.character.gear import SKILLS
from combat.sdk import Known, Name, Refusal
from combat.sdk.spelling import listed_in, slip_for

CHECKS = {name.lower(): name for name in ("Force", "Finesse", *SKILLS)}
ROLLS = {"attack": "attacks", "melee": "melee attacks", "ranged": "ranged attacks"}
ROLLS |= {"skills": "all skills", **CHECKS}

_PADDING = re.compile(r"^(an?|any|to|either) | (rolls?|checks?|tests?|skill)$")
_MEANINGS = {
    **dict.fromkeys(
        ("attacks", "all attacks", "all attack", "acc", "accuracy", "hit"), ("attack",)
    ),
    **dict.fromkeys(("melee attack", "melee attacks"), ("melee",)),
    **dict.fromkeys(("ranged attack", "ranged attacks", "ranged weapons"), ("ranged",)),
    **dict.fromkeys(("skill", "skill checks", "all skills", "all skill"), ("skills",)),
    **dict.fromkeys(("checks", "all checks"), ("force", "finesse", "skills")),
    **dict.fromkeys(("all", "everything", "rolls"), ("attack", "force", "finesse", "skills")),
    **dict.fromkeys(("none", "nothing", "no"), ()),
    "either": ("force", "finesse"),
}


def _as_rolls(value: Any) -> Any:
    given = [value] if isinstance(value, str) else value or []
    if not isinstance(given, list | tuple) or not all(isinstance(each, str) for each in given):
        return value
    words = (word for each in given for word in listed_in(each.lower()))
    return list(dict.fromkeys(roll for word in words for roll in _meant(word)))


def _meant(word: str) -> Iterable[str]:
    bare = word if word in _MEANINGS else _PADDING.sub("", word)
    return _MEANINGS.get(bare, (bare,))


Rolls = Annotated[tuple[Name, ...], BeforeValidator(_as_rolls)]


def in_words(rolls: Iterable[str], joint: str) -> str:
    return joint.join(ROLLS.get(roll) or roll.title() for roll in rolls)


def check_listed(known: Known, rolls: Iterable[str], offered: Mapping[str, str]) -> None:
    """Each is one of those offered, or a skill on a sheet at this table."""
    for roll in (each for each in rolls if each not in offered):
        skills = sorted({skill["name"] for sheet in known.sheets() for skill in sheet["skills"]})
        if not any(roll == skill.lower() for skill in skills):
            meant = slip_for(roll, (*offered, *skills))
            hint = f"Did you mean “{meant}”?" if meant else f"Choose from {', '.join(offered)}."
            raise Refusal(
                "invalid", f"“{roll}” is not on the list, nor a skill on any sheet. {hint}"
            )
