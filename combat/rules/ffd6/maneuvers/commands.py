"""Declaring the maneuvers that set one check against another, and Sunder."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pydantic import Field

from combat.rules.ffd6.actions.action import TurnAction
from combat.rules.ffd6.attacks.strike import Odds, Strike, blow_with
from combat.rules.ffd6.basics.ranges import band_inputs, foe_of
from combat.rules.ffd6.basics.rolls import (
    added,
    better_of,
    chance_to_meet,
    chance_to_win,
    check_modifiers,
    total_of,
)
from combat.rules.ffd6.character.fighter import Fighter
from combat.rules.ffd6.character.gear import Band, Item
from combat.rules.ffd6.maneuvers.contest import COMPASS, Contest, Direction, Engage, Kind
from combat.rules.ffd6.maneuvers.sunder import Break, loss_of, sundered
from combat.rules.ffd6.terrain.objects import item_input, picked
from combat.sdk import Draft, Id, Input, Name, Preview, Refusal, Step
from combat.sdk.dice import percent

_DIRECTION = Input(
    name="direction",
    label="Direction",
    options=(
        ("away", "push away"),
        ("toward", "pull back"),
        *((key, name) for key, (name, _) in COMPASS.items()),
    ),
    value="away",
)
_HOW_LONG = Input(
    name="until_repaired",
    label="It lasts",
    options=(("false", "until the fight ends"), ("true", "until it is repaired")),
    value="false",
)


class Rule(NamedTuple):
    label: str
    rolls: tuple[str, ...]  # the actor chooses among these
    resisted_by: tuple[str, ...]
    effect: str


_EITHER = ("force", "finesse")
RULES: dict[Kind, Rule] = {
    "disarm": Rule("Disarm", _EITHER, _EITHER, "A held object lands on the mat, or in a free hand"),
    "distract": Rule(
        "Distract", ("acting",), ("awareness",), "The next attack on it meets half its armour"
    ),
    "grapple": Rule("Grapple", _EITHER, _EITHER, "Stop on both, for the rest of the round"),
    "push": Rule(
        "Push or pull", ("force",), ("force",), "Both take Short knockback, the way you choose"
    ),
    "shove": Rule(
        "Shove", ("force",), ("force",), "Short knockback, which interrupts a slow action"
    ),
    "trip": Rule("Trip", _EITHER, _EITHER, "Prone, with Speed Break, until it stands"),
}


class OnAFoe(TurnAction):
    judged = True
    target: Id | None = None
    band: Band | None = Field(None, description="The range, where the table does not measure.")
    item: Name | None = Field(
        None, description="One of the target's, by name or kind. Left out, its weapon."
    )

    def foe(self, fighter: Fighter) -> Fighter:
        return Fighter(fighter.world, fighter.world.token(self.target or ""))

    def check_aim(self, fighter: Fighter) -> None:
        if foe_of(fighter, self.target, self.title(fighter), "short", self.band).id == fighter.id:
            raise Refusal("invalid", "Choose another token.")


class Maneuver(OnAFoe):
    """An opposed check. Real dice are the actor's, then the target's."""

    label = "a maneuver"
    type: Literal["maneuver"] = "maneuver"
    kind: Kind
    stat: Literal["force", "finesse"] | None = Field(None, description="Left out, the better.")
    direction: Direction = "away"

    def title(self, fighter: Fighter) -> str:
        return RULES[self.kind].label

    def _roll(self, fighter: Fighter) -> str:
        return self.stat or better_of(fighter, RULES[self.kind].rolls)

    def _object(self, fighter: Fighter) -> Item | None:
        if self.kind != "disarm":
            return None
        foe = self.foe(fighter)
        return picked(foe.held, self.item, f"{foe.name} holds nothing")

    def check_aim(self, fighter: Fighter) -> None:
        super().check_aim(fighter)
        rule = RULES[self.kind]
        if self._roll(fighter) not in rule.rolls:
            raise Refusal("invalid", f"{rule.label} is a check of {rule.rolls[0].title()}.")
        self._object(fighter)

    def card(self, fighter: Fighter) -> Preview:
        rule, foe, roll = RULES[self.kind], self.foe(fighter), self._roll(fighter)
        own = [*check_modifiers(fighter, roll), ("description", fighter.boon.modifier)]
        lead = total_of(own) - total_of(check_modifiers(foe, better_of(foe, rule.resisted_by)))
        against = " or ".join(each.title() for each in rule.resisted_by)
        # Size is plain to see, but a sheet can say otherwise.
        large = foe.large if foe.readable else foe.looks_large
        return Preview(
            headline=f"{percent(chance_to_win(lead))} to win" if foe.readable else "odds unknown",
            note="Large: it ignores knockback" if large and self.kind in ("push", "shove") else "",
            rows=(("Roll", f"2d6{added(own)} against its {against}"), ("On a win", rule.effect)),
            inputs=tuple(self._inputs(fighter, foe)),
        )

    def _inputs(self, fighter: Fighter, foe: Fighter) -> list[Input]:
        inputs, rolls = band_inputs(fighter), RULES[self.kind].rolls
        if len(rolls) > 1:
            stats = tuple((each, each.title()) for each in rolls)
            best = better_of(fighter, rolls)
            inputs.append(Input(name="stat", label="With", options=stats, value=best))
        if self.kind == "push":
            inputs.append(_DIRECTION)
        if self.kind == "disarm":
            inputs += item_input("Object", foe.held, by_name=foe.readable)
        return inputs

    def effects(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        fields = self.model_dump(include={"kind", "direction", "rolled", "token", "target"})
        contest = Contest(
            **fields,
            roll=self._roll(fighter),
            resisted_by=RULES[self.kind].resisted_by,
            item=self._object(fighter),
        )
        return [Engage(token=fighter.id, contest=contest)]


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
        power = blow_with(fighter.weapon)
        return Strike(
            token=fighter.id,
            target=self.target,
            source="weapon",
            power=power,
            band=self.band,
            rolled=self.rolled,
        )

    def check_aim(self, fighter: Fighter) -> None:
        super().check_aim(fighter)
        item = self._item(fighter)
        if self.until_repaired and not fighter.world.seat.is_gm:
            raise Refusal("forbidden", "Only the GM can make a sundering last.")
        # Otherwise it is found out by trying.
        if "indestructible" in item.properties and self.foe(fighter).readable:
            raise Refusal("forbidden", f"{item.name} is Indestructible, and cannot be sundered.")

    def card(self, fighter: Fighter) -> Preview:
        foe = self.foe(fighter)
        headline, material, effect = "odds unknown", "the material", "The item loses a tier"
        if foe.readable and foe.sheet.worn:
            needs = self._item(fighter).material
            hits = Odds.of(fighter, self._strike(fighter), foe).chance
            headline = f"{percent(hits * chance_to_meet(fighter, 'force', needs))} to sunder it"
            material, effect = str(needs), loss_of(sundered(self._item(fighter)))
        inputs = [*band_inputs(fighter), *item_input("Item", foe.sheet.worn, by_name=foe.readable)]
        return Preview(
            headline=headline,
            rows=(
                ("Roll", f"beat its AVD, then Force against {material}"),
                ("On a win", effect),
            ),
            inputs=(*inputs, _HOW_LONG) if fighter.world.seat.is_gm else tuple(inputs),
        )

    def effects(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        fields = self.model_dump(include={"token", "target", "until_repaired"})
        return [Break(**fields, strike=self._strike(fighter), item=self._item(fighter))]
