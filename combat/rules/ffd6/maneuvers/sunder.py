"""A blow at an item, rather than at its bearer."""

from collections.abc import Iterator, Sequence
from typing import Literal, Self

from pydantic import Field

from combat.rules.ffd6.attacks.landing import roll_for, told_to_hit
from combat.rules.ffd6.attacks.reactions import Aimed
from combat.rules.ffd6.attacks.strike import Odds, Strike, weapon_strike
from combat.rules.ffd6.basics.ranges import band_inputs
from combat.rules.ffd6.basics.rolls import chance_to_meet, roll_check
from combat.rules.ffd6.basics.steps import one_of
from combat.rules.ffd6.character.fighter import Fighter, note
from combat.rules.ffd6.character.gear import Item
from combat.rules.ffd6.maneuvers.contest import OnAFoe
from combat.rules.ffd6.terrain import objects
from combat.rules.ffd6.terrain.objects import item_input, picked
from combat.sdk import Draft, Known, Part, Preview, Refusal, Result, Step, strong
from combat.sdk.dice import Cup, percent

_LASTS = {"false": "until the fight ends", "true": "until it is repaired"}


def sundered(item: Item) -> Item:
    return item.but(tiers_lost=min(item.tier, item.tiers_lost + 1))


def loss_of(item: Item) -> str:
    """Of one that has just been sundered."""
    if item.broken:
        return "It is Broken"
    return "It loses a tier" + f": now {item.numbers}" * bool(item.numbers)


class Break(Aimed):
    tag = "ffd6.break"
    target: str
    strike: Strike
    item: Item
    until_repaired: bool

    @property
    def aimed_at(self) -> str:
        return self.target

    def title(self, known: Known) -> str:
        return f"{known[self.token].name} tries to sunder {known[self.target].name}’s gear"

    def turned_on(self, friend: Fighter) -> Self:
        item = objects.counterpart(self.item, friend.sheet.worn)
        return self.but(target=friend.id, strike=self.strike.turned_on(friend), item=item)

    def land(self, draft: Draft) -> Iterator[Result]:
        actor, target = Fighter(draft, self.token), Fighter(draft, self.target)
        item = objects.worn_like(target, self.item)
        if item is None:
            draft.tell(target.token, " does not have what ", actor.token, " meant to sunder")
            return
        odds = Odds.of(actor, self.strike, target)
        cup = Cup(draft, self.strike.rolled)
        rolled = roll_for(draft, self.strike, odds, cup)
        note(draft, actor.id, boon=None)
        told: list[Part] = [actor.token, " tries to ", strong("sunder"), " ", target.token]
        told += [f"’s {item.name}", *told_to_hit(odds, rolled, target)]
        success = odds.hits(rolled.throw)
        if success and "indestructible" in item.properties and self.strike.bent_by != "gm":
            success = False
            told += ["\nIt is Indestructible"]
        elif success:
            check = roll_check(draft, actor, "force", cup, foe=target)
            success = check.total >= item.material
            told += ["\n", *check.against(item.material, target.told_to), *cup.mark()]
        if success:
            damaged = sundered(item).but(until_repaired=item.until_repaired or self.until_repaired)
            objects.replace_worn(draft, target.id, item, damaged)
            loss, colon, numbers = loss_of(damaged).partition(":")
            told += ["\n", strong(loss), target.secret(colon + numbers, "quiet")]
        draft.tell(*told)
        yield Result({"success": success}, draft.witnesses([actor.token]))


class Sunder(OnAFoe):
    """Beat the target's AVD, then meet the item's material with Force."""

    label = "a maneuver"
    type: Literal["sunder"] = "sunder"
    until_repaired: bool = Field(False, description="For the GM: the tier outlasts the fight.")

    def title(self, fighter: Fighter) -> str:
        return "Sunder"

    def _item(self, fighter: Fighter) -> Item:
        foe = self.foe(fighter)
        return picked(foe.sheet.worn, self.item, f"{foe.name} wears and wields nothing")

    def _strike(self, fighter: Fighter) -> Strike:
        return weapon_strike(fighter, self.target, band=self.band, rolled=self.rolled)

    def check_aim(self, fighter: Fighter) -> None:
        super().check_aim(fighter)
        item = self._item(fighter)
        if self.until_repaired and not fighter.world.seat.is_gm:
            raise Refusal("forbidden", "Only the GM can make a sundering last.")
        # Otherwise it is found out by trying.
        if "indestructible" in item.properties and self.foe(fighter).readable:
            rule = f"{item.name} is Indestructible, and cannot be sundered."
            fighter.world.breach("forbidden", rule, gm_only=True)

    def card(self, fighter: Fighter) -> Preview:
        foe = self.foe(fighter)
        headline, material, effect = "odds unknown", "the material", "The item loses a tier"
        if foe.readable and foe.sheet.worn:
            needs = self._item(fighter).material
            hits = Odds.of(fighter, self._strike(fighter), foe).chance
            headline = f"{percent(hits * chance_to_meet(fighter, 'force', needs))} to sunder it"
            material, effect = str(needs), loss_of(sundered(self._item(fighter)))
        inputs = [*band_inputs(fighter), *item_input("Item", foe.sheet.worn, by_name=foe.readable)]
        if fighter.world.seat.is_gm:
            inputs.append(one_of("until_repaired", "It lasts", _LASTS))
        rows = ("Roll", f"beat its AVD, then Force against {material}"), ("On a win", effect)
        return Preview(headline=headline, rows=rows, inputs=tuple(inputs))

    def effects(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        fields = self.model_dump(include={"token", "target", "until_repaired"})
        return [Break(**fields, strike=self._strike(fighter), item=self._item(fighter))]
