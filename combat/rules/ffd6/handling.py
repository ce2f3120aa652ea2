"""Swapping, throwing and picking up."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from combat.mat.cover import Cover, cover_from
from combat.mat.grid import Cell
from combat.mat.mat import Creature
from combat.model import Id, Name
from combat.refusal import Refusal
from combat.rules.ffd6 import objects
from combat.rules.ffd6.action import Action, Card
from combat.rules.ffd6.attacks import foe_of
from combat.rules.ffd6.exchange import Land
from combat.rules.ffd6.fighter import Fighter, rewrite
from combat.rules.ffd6.gear import Band, Item
from combat.rules.ffd6.hazard_kinds import Dropped, of_kind
from combat.rules.ffd6.maneuvers import item_input, picked
from combat.rules.ffd6.ranges import band_inputs, check_range
from combat.rules.ffd6.rolls import chance_to_meet, percent
from combat.rules.ffd6.sheet import MOST
from combat.rules.ffd6.steps import Step
from combat.rules.ffd6.strike import Odds, Strike, blow_with
from combat.table.draft import Draft
from combat.table.entities import CellField
from combat.table.fixtures import Fixture
from combat.table.story import quiet, strong


class Swap(Action):
    """Put on or draw a carried item, in place of the worn one of its kind."""

    label = "swapping equipment"
    type: Literal["swap"] = "swap"
    item: Name | None = None
    worn: Name | None = Field(
        None, description="What it replaces. Left out, the first of its kind."
    )

    def title(self, fighter: Fighter) -> str:
        return "Swap equipment"

    def _pair(self, fighter: Fighter) -> tuple[Item, Item | None]:
        sheet = fighter.sheet
        new = picked(sheet.inventory, self.item, f"{fighter.name} carries nothing to swap in")
        if new.kind == "weapon":
            return new, sheet.weapon
        if self.worn:
            return new, picked(sheet.equipment, self.worn, f"{fighter.name} wears nothing")
        return new, next((each for each in sheet.equipment if each.kind == new.kind), None)

    def check_means(self, fighter: Fighter) -> None:
        new, old = self._pair(fighter)
        if old is None and new.kind != "weapon" and len(fighter.sheet.equipment) >= MOST:
            raise Refusal("too_large", f"A token wears at most {MOST} things.")

    def card(self, fighter: Fighter) -> Card:
        new, old = self._pair(fighter)
        rows = (("Put away", old.name if old else "nothing"),)
        return Card(
            headline=new.name,
            rows=rows,
            inputs=tuple(item_input("Take out", fighter.sheet.inventory)),
        )

    def steps(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        (new, old), sheet = self._pair(fighter), fighter.sheet
        carried = [each for each in sheet.inventory if each is not new]
        worn = [each for each in sheet.equipment if each is not old]
        on = {"weapon": new} if new.kind == "weapon" else {"equipment": [*worn, new]}
        rewrite(draft, fighter.id, inventory=[*carried, *filter(None, [old])], **on)
        draft.tell(
            fighter.token,
            " takes out ",
            strong(new.name),
            quiet(f" · for {old.name}" if old else ""),
        )
        return ()


def _clear_line(fighter: Fighter, cell: Cell) -> bool:
    spot = Creature("", "", cell)
    cover = cover_from(fighter.vantage.bare_mat(), fighter.token.creature, spot).cover
    return cover is not Cover.FULL or not fighter.settings.measured or fighter.token.waived


class ThrowItem(Action):
    """Throw a held object at a foe as an attack, to an ally, or to a cell."""

    label = "a throw"
    judged = True
    type: Literal["throw"] = "throw"
    item: Name | None = Field(None, description="Left out, the weapon.")
    target: Id | None = None
    to: CellField | None = None
    band: Band | None = None

    def title(self, fighter: Fighter) -> str:
        return "Throw"

    def _held(self, fighter: Fighter) -> list[Item]:
        return [item for item in fighter.sheet.worn if item.held]

    def _item(self, fighter: Fighter) -> Item:
        return picked(self._held(fighter), self.item, f"{fighter.name} holds nothing to throw")

    def check_means(self, fighter: Fighter) -> None:
        self._item(fighter)

    def check_aim(self, fighter: Fighter) -> None:
        if self.to and not self.target:
            fighter.vantage.check_on_mat(self.to)
            check_range(fighter, "a throw", "medium", "That place", [self.to], self.band)
            if not _clear_line(fighter, self.to):
                raise Refusal("in_cover", "A wall is in the way.")
        elif foe_of(fighter, self.target, "a throw", "medium", self.band).id == fighter.id:
            raise Refusal("invalid", "Choose another token, or a place.")

    def _attack(self, fighter: Fighter) -> Strike | None:
        if not self.target or fighter.vantage.token(self.target).side == fighter.token.side:
            return None
        item = self._item(fighter)
        power = blow_with(
            item.but(range="medium", **{"multiplier": 1, "element": None} if item.broken else {})
        )
        fields = self.model_dump(include={"token", "target", "band", "rolled"})
        return Strike(**fields, source="weapon", power=power, heft=item.heft)

    def card(self, fighter: Fighter) -> Card:
        inputs = (*band_inputs(fighter), *item_input("Object", self._held(fighter)))
        strike = self._attack(fighter)
        if strike is None or strike.heft is None:
            rows = (("Then", "someone beside it may catch it with Finesse"),)
            return Card(headline="throw it there", rows=rows, inputs=inputs)
        foe = Fighter(fighter.vantage, self.target or "")
        both = Odds.of(fighter, strike, foe).chance * chance_to_meet(
            fighter, "finesse", strike.heft
        )
        return Card(
            headline=f"{percent(both)} to hit" if foe.readable else "odds unknown",
            rows=(("Roll", f"an attack, and Finesse against {strike.heft}"),),
            inputs=inputs,
        )

    def steps(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        item, strike = objects.as_item(self._item(fighter)), self._attack(fighter)
        objects.replace_worn(draft, fighter.id, item.name, None)
        target = Fighter(draft, self.target) if self.target else None
        if target:
            at, catcher = objects.beside(draft, target), "" if strike else target.id
        else:
            # A wall that the player did not know of stops it.
            at = (
                self.to
                if self.to and _clear_line(fighter, self.to)
                else objects.beside(draft, fighter)
            )
            others = (Fighter(draft, t) for t in draft.known_tokens() if t.id != fighter.id)
            near = (
                each.id for each in others if any(draft.grid.steps(at, c) <= 1 for c in each.cells)
            )
            catcher = next(near, "")
        flight = objects.Fly(token=catcher, item=item, at=at)
        if strike:
            return [Land(token=fighter.id, strike=strike), flight]
        draft.tell(fighter.token, " throws ", strong(item.name))
        return [flight]


class PickUp(Action):
    """Pick up an object within Short range."""

    label = "picking something up"
    type: Literal["pick_up"] = "pick_up"
    target: Id = Field(description="The object.")

    def title(self, fighter: Fighter) -> str:
        return "Pick up"

    def _object(self, fighter: Fighter) -> tuple[Fixture, Dropped]:
        lying = of_kind(fighter.vantage, Dropped)
        found = next((each for each in lying if each[0].id == self.target), None)
        if found is None:
            raise Refusal("not_found", "There is no such object on the mat.")
        return found

    def check_means(self, fighter: Fighter) -> None:
        fixture, dropped = self._object(fighter)
        check_range(fighter, "picking up", "short", dropped.name, fixture.cells, "short")
        if not _clear_line(fighter, fixture.cells[0]):
            raise Refusal("in_cover", "A wall is in the way.")

    def steps(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        fixture, dropped = self._object(fighter)
        draft.drop(fixture)
        objects.receive(draft, fighter.id, dropped.item)
        draft.tell(fighter.token, " picks up ", strong(dropped.name))
        return ()
