"""Swapping, throwing and picking up."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import Field

from combat import sdk
from combat.rules.ffd6.actions.action import TurnAction
from combat.rules.ffd6.attacks.reactions import Land
from combat.rules.ffd6.attacks.strike import Odds, Strike, blow_with
from combat.rules.ffd6.basics.hindrances import of_kind
from combat.rules.ffd6.basics.ranges import band_inputs, check_place, clear_line, foe_of
from combat.rules.ffd6.basics.rolls import chance_to_meet
from combat.rules.ffd6.basics.steps import FighterStep
from combat.rules.ffd6.character.fighter import Fighter, note
from combat.rules.ffd6.character.gear import Band, Item
from combat.rules.ffd6.character.sheet import MOST
from combat.rules.ffd6.terrain import objects
from combat.rules.ffd6.terrain.objects import Dropped, item_input, picked
from combat.sdk import Draft, Refusal, Step, quiet, strong
from combat.sdk.dice import percent


class Swap(TurnAction):
    """Put on or draw a carried item, in place of the worn one of its kind."""

    label = "swapping equipment"
    type: Literal["swap"] = "swap"
    item: sdk.Name | None = None
    worn: sdk.Name | None = Field(
        None, description="What it replaces. Left out, the first of its kind."
    )

    def title(self, fighter: Fighter) -> str:
        return "Swap equipment"

    def _pair(self, fighter: Fighter) -> tuple[Item, Item | None]:
        sheet = fighter.sheet
        new = picked(sheet.inventory, self.item, f"{fighter.name} carries no spare equipment")
        if new.kind == "weapon":
            return new, sheet.weapon
        if self.worn:
            return new, picked(sheet.equipment, self.worn, f"{fighter.name} wears nothing")
        return new, next((each for each in sheet.equipment if each.kind == new.kind), None)

    def check_means(self, fighter: Fighter) -> None:
        new, old = self._pair(fighter)
        if old is None and new.kind != "weapon" and len(fighter.sheet.equipment) >= MOST:
            raise Refusal("too_large", f"A token wears at most {MOST} things.")

    def card(self, fighter: Fighter) -> sdk.Preview:
        new, old = self._pair(fighter)
        inputs = item_input("Take out", fighter.sheet.inventory)
        alike = [each for each in fighter.sheet.equipment if each.kind == new.kind]
        if len(alike) > 1:
            inputs += item_input("In place of", alike, name="worn")
        rows = (("Put away", old.name if old else "nothing"),)
        return sdk.Preview(headline=new.name, rows=rows, inputs=tuple(inputs))

    def effects(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        (new, old), sheet = self._pair(fighter), fighter.sheet
        carried = [each for each in sheet.inventory if each is not new]
        worn = [each for each in sheet.equipment if each is not old]
        on = {"weapon": new} if new.kind == "weapon" else {"equipment": [*worn, new]}
        draft.change_sheet(fighter.id, inventory=[*carried, *filter(None, [old])], **on)
        put_away = quiet(f" · in place of {old.name}" if old else "")
        draft.tell(fighter.token, " takes out ", strong(new.name), put_away)
        return ()


class ThrowItem(TurnAction):
    """Throw a held object at a foe as an attack, to an ally, or to a cell."""

    label = "a throw"
    judged = True
    type: Literal["throw"] = "throw"
    item: sdk.Name | None = Field(None, description="Left out, the weapon.")
    target: sdk.Id | None = None
    to: sdk.CellField | None = None
    band: Band | None = None

    def title(self, fighter: Fighter) -> str:
        return "Throw"

    def _item(self, fighter: Fighter) -> Item:
        return picked(fighter.held, self.item, f"{fighter.name} holds nothing")

    def check_means(self, fighter: Fighter) -> None:
        self._item(fighter)

    def check_aim(self, fighter: Fighter) -> None:
        if self.to and not self.target:
            fighter.world.check_on_mat(self.to)
            check_place(fighter, "a throw", "medium", "That place", [self.to], self.band)
        elif foe_of(fighter, self.target, "a throw", "medium", self.band).id == fighter.id:
            raise Refusal("invalid", "Choose another token, or a place.")

    def _attack(self, fighter: Fighter) -> Strike | None:
        if not self.target or fighter.world.token(self.target).side == fighter.token.side:
            return None
        item = self._item(fighter)
        fields = self.model_dump(include={"token", "target", "band", "rolled"})
        power = blow_with(item.as_it_is.but(range="medium"))
        fields |= {"heft": item.heft, "bent_by": fighter.world.bent_by}
        return Strike(**fields, source="weapon", power=power)

    def card(self, fighter: Fighter) -> sdk.Preview:
        inputs = (*band_inputs(fighter), *item_input("Object", fighter.held))
        strike = self._attack(fighter)
        if strike is None:
            rows = (("Then", "someone beside it may catch it with Finesse"),)
            return sdk.Preview(headline="throw it there", rows=rows, inputs=inputs)
        foe, heft = Fighter(fighter.world, self.target or ""), self._item(fighter).heft
        both = Odds.of(fighter, strike, foe).chance * chance_to_meet(fighter, "finesse", heft)
        return sdk.Preview(
            headline=f"{percent(both)} to hit" if foe.readable else "odds unknown",
            rows=(("Roll", f"an attack, and Finesse against {heft}"),),
            inputs=inputs,
        )

    def effects(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        fields = self.model_dump(include={"token", "target", "to"})
        fields["bent_by"] = draft.bent_by
        return [LetFly(**fields, item=self._item(fighter), strike=self._attack(fighter))]


class LetFly(FighterStep):
    """The object leaves the hand only now, when the GM has had a say."""

    tag = "ffd6.let_fly"
    target: str | None
    to: sdk.Cell | None
    item: Item
    strike: Strike | None
    bent_by: sdk.BentBy = None

    def run(self, draft: Draft, replies: sdk.Replies) -> Iterator[Step]:
        fighter = Fighter(draft, self.token)
        target = Fighter(draft, self.target) if self.target else None
        item = objects.take_off(draft, self.token, self.item)
        if item is None:
            draft.tell(fighter.token, f" no longer holds {self.item.name}")
            return
        place = self.to if not target and self.to and draft.grid.holds(self.to) else None
        if place and (self.bent_by == "gm" or clear_line(fighter, [place])):
            at = place
        else:
            # With no target, a wall that the player did not know of has stopped it.
            at = objects.beside(draft, target or fighter)
        lying = objects.drop(draft, item, at)
        if self.strike:
            yield Land(token=self.token, strike=self.strike)
            return
        note(draft, self.token, boon=None)
        draft.tell(fighter.token, " throws ", strong(item.name))
        if catcher := target or _beside(draft, at, fighter):
            yield objects.Catch(token=catcher.id, lying=lying.id, name=item.name)


def _beside(draft: Draft, at: sdk.Cell, thrower: Fighter) -> Fighter | None:
    """Someone who could catch what comes down there, and a friend before a foe.

    One whom the thrower does not know lets it fall, or the wait would give them away.
    """
    others = (
        Fighter(draft, t)
        for t in draft.tokens()
        if t.id != thrower.id and not (t.hidden or t.thing)
    )
    near = [
        each
        for each in others
        if each.able
        and thrower.sees(each)
        and any(draft.grid.steps(at, cell) <= 1 for cell in each.cells)
        and clear_line(each, [at])
    ]
    return min(near, key=lambda each: each.token.side != thrower.token.side, default=None)


class PickUp(TurnAction):
    """Pick up an object within Short range."""

    label = "picking something up"
    type: Literal["pick_up"] = "pick_up"
    target: sdk.Id = Field(description="The object.")

    def title(self, fighter: Fighter) -> str:
        return "Pick up"

    def _object(self, fighter: Fighter) -> sdk.Zone:
        lying = (fixture for fixture, _ in of_kind(fighter.world, Dropped))
        found = next((each for each in lying if each.id == self.target), None)
        if found is None:
            raise Refusal("not_found", "There is no such object on the mat.")
        return found

    def check_means(self, fighter: Fighter) -> None:
        fixture = self._object(fighter)
        check_place(fighter, "picking up", "short", fixture.details["name"], fixture.cells, "short")

    def effects(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        fixture = self._object(fighter)
        objects.pick_up(draft, fighter.id, fixture)
        draft.tell(fighter.token, " picks up ", strong(fixture.details["name"]))
        return ()
