"""Zones that hinder rolls, and the names of rolls: from a list, or as a GM would write them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Self, TypeVar

from pydantic import BeforeValidator, Field

from combat.rules.ffd6.character.fighter import Fighter
from combat.rules.ffd6.character.gear import SKILLS
from combat.sdk import Cell, Known, Name, Refusal, World, Zone, ZoneKind
from combat.sdk.sheets import Penalty, shown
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
            unknown = f"“{roll}” is not on the list, nor a skill on any sheet."
            raise Refusal("invalid", f"{unknown} {hint}")


class Hindrance(ZoneKind):
    title = "Hindrance"
    colour = "#3f7fb5"
    name: Name = "High winds"
    penalty: Penalty = Field(2, ge=1, le=20, title="Penalty: 2 or 4")
    rolls: Rolls = shown(("attack",), "To", most=40, labels=ROLLS)

    @property
    def note(self) -> str:
        return f"−{self.penalty} to {in_words(self.rolls, ', ') or 'nothing'}"

    def check_typed(self, known: Known, before: Self | None) -> None:
        if not self.rolls and (before is None or before.rolls):
            raise Refusal("invalid", "Choose at least one roll for it to hinder.")
        check_listed(known, sorted({*self.rolls} - {*(before.rolls if before else ())}), ROLLS)

    def hinders(self, roll: str) -> bool:
        """An attack is `melee` or `ranged`."""
        roll = roll.lower()
        kinds = {"melee": "attack", "ranged": "attack", "force": roll, "finesse": roll}
        return roll in self.rolls or kinds.get(roll, "skills") in self.rolls


D = TypeVar("D", bound=ZoneKind)


def of_kind(
    world: World, kind: type[D], cells: Iterable[Cell] | None = None
) -> Iterator[tuple[Zone, D]]:
    """With cells given, those that lie on any of them."""
    for zone in world.zones(cells):
        if world.rules.zones.get(zone.kind) is kind:
            yield zone, kind.recall(zone.details)


def hindrances(fighter: Fighter, roll: str) -> list[tuple[str, int]]:
    here = of_kind(fighter.world, Hindrance, fighter.cells)
    penalties = [(each.name, -each.penalty) for _, each in here if each.hinders(roll)]
    if (each_step := fighter.settings.footing_penalty) and not fighter.flying:
        terrain = fighter.world.bare_mat().terrain
        steps = max(terrain[cell].poor_footing for cell in fighter.cells)
        penalties.append(("poor footing", -steps * each_step))
    return penalties
