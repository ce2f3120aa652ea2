"""The three kinds of terrain hazard, and an object that lies on the mat."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, TypeVar

from pydantic import Field

from combat.mat.grid import Cell
from combat.model import Name, Whole
from combat.rules.ffd6.fighter import Fighter
from combat.rules.ffd6.gear import ARMOURS, Armour, Element, Item, Score, labelled, shown
from combat.table.bar import Button
from combat.table.fixtures import Details, Fixture
from combat.table.vantage import Vantage


class Hindrance(Details):
    title = "Hindrance"
    colour = "#3f7fb5"
    name: Name = "High winds"
    penalty: Whole = Field(2, ge=1, le=20, title="Penalty: 2 or 4")
    rolls: Name = Field("attack", title="To: attack, Force, Finesse, skills or all")

    @property
    def note(self) -> str:
        return f"−{self.penalty} to {self.rolls}"

    def hinders(self, roll: str) -> bool:
        names = {name.strip() for name in re.split(r",|;|\band\b", self.rolls.casefold())}
        return not names.isdisjoint({"all", *_names_for(roll.casefold())})


def _names_for(roll: str) -> tuple[str, ...]:
    """What a GM might call a roll, alone or with its like."""
    if roll == "attack":
        return "attack", "attacks", "acc", "accuracy"
    return (roll, "checks") if roll in ("force", "finesse") else (roll, "checks", "skills")


class Harmful(Details):
    name: Name = "Hazard"
    element: Element | None = None
    against: Armour = labelled("arm", "Against", **ARMOURS)
    difficulty: Score = Field(9, title="Difficulty to avoid")

    @property
    def checks(self) -> tuple[str, ...]:
        """Those that avoid it."""
        return ()


class OneTime(Harmful):
    title = "One-time"
    colour = "#d9480f"
    name: Name = "Falling rocks"
    avoid: Literal["either", "force", "finesse", "none"] = labelled(
        "either", "Avoided by", either="Force or Finesse", none="nothing"
    )
    victims: Literal["group", "one"] = labelled(
        "group", "It hits", group="everyone in it", one="one of them"
    )
    trigger: Literal["gm", "entering", "element"] = labelled(
        "entering", "Set off by", gm="the GM only", element="an element"
    )
    trigger_element: Element = shown("fire", "That element", when={"trigger": ["element"]})

    @property
    def checks(self) -> tuple[str, ...]:
        return {"either": ("force", "finesse"), "none": ()}.get(self.avoid, (self.avoid,))

    @property
    def note(self) -> str:
        return f"set off by {self.trigger_element}" if self.trigger == "element" else ""

    def buttons(self, fixture: str) -> list[Button]:
        return [Button(label="Set it off", command={"type": "set_off", "hazard": fixture})]


class Recurring(Harmful):
    title = "Recurring"
    colour = "#8a5cc2"
    name: Name = "Burning ground"
    check: Name | None = Field(None, title="A check that avoids it")

    @property
    def checks(self) -> tuple[str, ...]:
        return (self.check.lower(),) if self.check else ()

    @property
    def note(self) -> str:
        return f"{self.element or 'damage'} as a turn ends"


class Dropped(Details):
    title = "Object"
    colour = "#b8874d"
    painted = False
    item: Item


KINDS: dict[str, type[Details]] = {
    "hindrance": Hindrance,
    "one_time": OneTime,
    "recurring": Recurring,
    "object": Dropped,
}

D = TypeVar("D", bound=Details)


def of_kind(
    vantage: Vantage, kind: type[D], cells: Iterable[Cell] | None = None
) -> Iterator[tuple[Fixture, D]]:
    """Those that the vantage knows; with cells given, those that lie on any of them."""
    under = None if cells is None else set(cells)
    for fixture in vantage.fixtures():
        touched = under is None or not fixture.cells or not under.isdisjoint(fixture.covered)
        if KINDS[fixture.kind] is kind and touched:
            yield fixture, kind.recall(fixture.details)


def hindrances(fighter: Fighter, roll: str) -> list[tuple[str, int]]:
    here = of_kind(fighter.vantage, Hindrance, fighter.cells)
    penalties = [(each.name, -each.penalty) for _, each in here if each.hinders(roll)]
    if (each_step := fighter.settings.footing_penalty) and not fighter.flying:
        terrain = fighter.vantage.bare_mat().terrain
        steps = max(terrain[cell].poor_footing for cell in fighter.cells)
        penalties.append(("poor footing", -steps * each_step))
    return penalties
