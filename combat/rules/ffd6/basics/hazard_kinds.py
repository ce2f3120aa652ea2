"""The three kinds of terrain hazard, and an object that lies on the mat."""

from collections.abc import Iterable, Iterator
from typing import Literal, Self, TypeVar

from pydantic import Field

from combat.rules.ffd6.character.fighter import Fighter
from combat.rules.ffd6.character.gear import ARMOURS, Armour, Element, Item, Score, labelled
from combat.rules.ffd6.character.roll_names import CHECKS, ROLLS, Rolls, check_listed, in_words
from combat.rules.ffd6.character.typos import check_element
from combat.sdk import Button, Cell, Known, Name, Refusal, World, Zone, ZoneKind
from combat.sdk.sheets import Penalty, shown


class Hindrance(ZoneKind):
    title = "Hindrance"
    colour = "#3f7fb5"
    name: Name = "High winds"
    penalty: Penalty = Field(2, ge=1, le=20, title="Penalty: 2 or 4")
    rolls: Rolls = Field(
        ("attack",), title="To", max_length=40, json_schema_extra={"labels": {**ROLLS}}
    )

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


class Harmful(ZoneKind):
    name: Name = "Hazard"
    element: Element | None = None
    against: Armour = labelled("arm", "Against", **ARMOURS)
    difficulty: Score = Field(9, title="Difficulty to avoid")

    @property
    def checks(self) -> tuple[str, ...]:
        """Those that avoid it."""
        return ()

    def check_typed(self, known: Known, before: Self | None) -> None:
        if before is None or self.element != before.element:
            check_element(self.element)
        check_listed(known, sorted({*self.checks} - {*(before.checks if before else ())}), CHECKS)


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

    def check_typed(self, known: Known, before: Self | None) -> None:
        super().check_typed(known, before)
        if before is None or self.trigger_element != before.trigger_element:
            check_element(self.trigger_element)

    def buttons(self, fixture: str) -> list[Button]:
        return [Button(label="Set it off", command={"type": "set_off", "hazard": fixture})]


class Recurring(Harmful):
    title = "Recurring"
    colour = "#8a5cc2"
    name: Name = "Burning ground"
    check: Rolls = Field(
        (), title="Avoided by any of", max_length=40, json_schema_extra={"labels": {**CHECKS}}
    )

    @property
    def checks(self) -> tuple[str, ...]:
        return self.check

    @property
    def note(self) -> str:
        return f"{self.element or 'damage'} as a turn ends"


class Dropped(ZoneKind):
    title = "Object"
    colour = "#b8874d"
    painted = False
    item: Item


KINDS: dict[str, type[ZoneKind]] = {
    "hindrance": Hindrance,
    "one_time": OneTime,
    "recurring": Recurring,
    "object": Dropped,
}

D = TypeVar("D", bound=ZoneKind)


def of_kind(
    world: World, kind: type[D], cells: Iterable[Cell] | None = None
) -> Iterator[tuple[Zone, D]]:
    """With cells given, those that lie on any of them."""
    for zone in world.zones(cells):
        if KINDS.get(zone.kind) is kind:
            yield zone, kind.recall(zone.details)


def hindrances(fighter: Fighter, roll: str) -> list[tuple[str, int]]:
    here = of_kind(fighter.world, Hindrance, fighter.cells)
    penalties = [(each.name, -each.penalty) for _, each in here if each.hinders(roll)]
    if (each_step := fighter.settings.footing_penalty) and not fighter.flying:
        terrain = fighter.world.bare_mat().terrain
        steps = max(terrain[cell].poor_footing for cell in fighter.cells)
        penalties.append(("poor footing", -steps * each_step))
    return penalties
