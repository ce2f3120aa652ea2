"""The maneuvers that set one check against another, and Sunder."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from pydantic import Field

from combat.mat.geometry import Point
from combat.model import Id, Json, Name
from combat.refusal import Refusal
from combat.rules.ffd6 import objects
from combat.rules.ffd6.action import Action, Card
from combat.rules.ffd6.attacks import foe_of
from combat.rules.ffd6.battle import amend, battle_of
from combat.rules.ffd6.fighter import Fighter, inflict, note
from combat.rules.ffd6.gear import Band, Item
from combat.rules.ffd6.knockback import Knockback, bearing
from combat.rules.ffd6.landing import roll_for, told_to_hit
from combat.rules.ffd6.ranges import band_inputs
from combat.rules.ffd6.rolls import (
    Throw,
    added,
    better_of,
    check_modifiers,
    percent,
    roll_check,
    total_of,
    verdict,
)
from combat.rules.ffd6.sheet import named
from combat.rules.ffd6.steps import Ask, Replies, Step, choice, name_of
from combat.rules.ffd6.strike import Odds, Strike, blow_with
from combat.table.cup import Cup
from combat.table.draft import Draft, Part
from combat.table.prompts import Input, Offer
from combat.table.story import quiet, strong
from combat.table.vantage import Vantage

Kind = Literal["disarm", "distract", "grapple", "push", "shove", "trip"]
Direction = Literal["away", "toward", "n", "ne", "e", "se", "s", "sw", "w", "nw"]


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
COMPASS: dict[str, tuple[str, Point]] = {
    "n": ("north", (0, -1)),
    "ne": ("north-east", (1, -1)),
    "e": ("east", (1, 0)),
    "se": ("south-east", (1, 1)),
    "s": ("south", (0, 1)),
    "sw": ("south-west", (-1, 1)),
    "w": ("west", (-1, 0)),
    "nw": ("north-west", (-1, -1)),
}


def item_input(label: str, items: Sequence[Item], name: str = "item") -> list[Input]:
    options = tuple((each, each) for each in dict.fromkeys(item.name for item in items))
    return [Input(name=name, label=label, options=options, value=items[0].name)] if items else []


def picked(items: Sequence[Item], name: str | None, none: str) -> Item:
    item = named(items, name) if name else next(iter(items), None)
    if item is None:
        raise Refusal("invalid", f"{none}{f' called “{name}”' if name else ''}.")
    return item


class OnAFoe(Action):
    judged = True
    target: Id | None = None
    band: Band | None = Field(None, description="The range, where the table does not measure.")
    item: Name | None = Field(None, description="One of the target's. Left out, its weapon.")

    def foe(self, fighter: Fighter) -> Fighter:
        return Fighter(fighter.vantage, fighter.vantage.token(self.target or ""))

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

    def _held(self, fighter: Fighter) -> list[Item]:
        return [item for item in self.foe(fighter).sheet.worn if item.held]

    def check_aim(self, fighter: Fighter) -> None:
        super().check_aim(fighter)
        rule = RULES[self.kind]
        if self._roll(fighter) not in rule.rolls:
            raise Refusal("invalid", f"{rule.label} is a check of {rule.rolls[0].title()}.")
        if self.kind == "disarm":
            picked(self._held(fighter), self.item, f"{self.foe(fighter).name} holds nothing")

    def card(self, fighter: Fighter) -> Card:
        rule, foe, roll = RULES[self.kind], self.foe(fighter), self._roll(fighter)
        own = [*check_modifiers(fighter, roll), ("description", fighter.boon.modifier)]
        lead = total_of(own) - total_of(check_modifiers(foe, better_of(foe, rule.resisted_by)))
        stats = tuple((each, each.title()) for each in rule.rolls)
        ways = (
            ("away", "push away"),
            ("toward", "pull back"),
            *((k, v[0]) for k, v in COMPASS.items()),
        )
        inputs = [
            *band_inputs(fighter),
            *[Input(name="stat", label="With", options=stats, value=roll)] * (len(stats) > 1),
            *[Input(name="direction", label="Direction", options=ways, value="away")]
            * (self.kind == "push"),
            *(item_input("Object", self._held(fighter)) if self.kind == "disarm" else []),
        ]
        against = " or ".join(each.title() for each in rule.resisted_by)
        immovable = (
            self.kind in ("push", "shove") and foe.large and (foe.readable or not foe.is_("large"))
        )
        return Card(
            headline=f"{percent(_chance_to_win(lead))} to win" if foe.readable else "odds unknown",
            note="Large: it ignores knockback" * immovable,
            rows=(("Roll", f"2d6{added(own)} against its {against}"), ("On a win", rule.effect)),
            inputs=tuple(inputs),
        )

    def steps(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        item = picked(self._held(fighter), self.item, "").name if self.kind == "disarm" else ""
        fields = self.model_dump(include={"kind", "direction", "rolled", "token", "target"})
        return [Contest(**fields, roll=self._roll(fighter), item=item)]


def _chance_to_win(lead: int) -> Fraction:
    throws = [Throw((a, b)) for a in range(1, 7) for b in range(1, 7)]
    wins = sum(own.total + lead > other.total for own in throws for other in throws)
    return Fraction(wins, len(throws) ** 2)


class Contest(Step):
    involves = ("token", "target")
    target: str
    kind: Kind
    roll: str
    direction: Direction
    item: str
    rolled: tuple[int, ...]

    def asks(self, draft: Draft) -> Iterable[Ask]:
        """A monster takes its better check without being asked."""
        target = Fighter(draft, self.target)
        chooses = len(RULES[self.kind].resisted_by) > 1 and target.token.owner and target.able
        return [Ask("resist", self.target)] if chooses else []

    def title(self, vantage: Vantage) -> str:
        return (
            f"{name_of(vantage, self.token)} tries to {self.kind} {name_of(vantage, self.target)}"
        )

    def offer(self, vantage: Vantage, token: str) -> Offer:
        fighter, rolls = Fighter(vantage, token), RULES[self.kind].resisted_by
        best = better_of(fighter, rolls)
        choices = (
            choice(each.title(), each, f"2d6{added(check_modifiers(fighter, each))}", each == best)
            for each in rolls
        )
        return Offer(text="How do you resist? You win a tie.", choices=tuple(choices), dice="2d6")

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step | Json]:
        actor, target = Fighter(draft, self.token), Fighter(draft, self.target)
        rule, reply, cup = RULES[self.kind], replies.get(self.target), Cup(draft, self.rolled)
        own = roll_check(draft, actor, self.roll, cup, actor.boon.modifier)
        theirs = (
            Cup(draft, reply.rolled) if reply and (reply.rolled or not self.rolled[2:]) else cup
        )
        other = roll_check(
            draft, target, reply.choice if reply else better_of(target, rule.resisted_by), theirs
        )
        won = own.total > other.total
        note(draft, actor.id, boon=None)
        told: list[Part] = [
            actor.token,
            " tries to ",
            strong(self.kind),
            " ",
            target.token,
            "\n",
            *own.told,
        ]
        told += [
            quiet(" against\n"),
            *other.told,
            *(cup.mark() or theirs.mark()),
            " · ",
            verdict(won),
        ]
        draft.tell(*told)
        yield {"success": won}
        if won:
            yield from self._effect(draft, actor, target)

    def _effect(self, draft: Draft, actor: Fighter, target: Fighter) -> Iterator[Step]:
        away = bearing(actor, target)
        match self.kind:
            case "shove":
                yield Knockback(token=target.id, toward=away)
            case "push":
                ways = {"away": away, "toward": (-away[0], -away[1])}
                way = ways.get(self.direction) or COMPASS[self.direction][1]
                # Whoever is in front goes first, and so is not in the other's way.
                ahead = way[0] * away[0] + way[1] * away[1] > 0
                for each in (target, actor) if ahead else (actor, target):
                    yield Knockback(token=each.id, toward=way)
            case "trip":
                inflict(draft, target.id, "Prone")
            case "distract":
                inflict(draft, target.id, "Distracted")
            case "grapple":
                held = [each.id for each in (actor, target) if not each.has("Stop")]
                for token in held:
                    inflict(draft, token, "Stop")
                amend(draft, grappling=(*battle_of(draft.fight).grappling, *held))
            case "disarm":
                _disarm(draft, actor, target, self.item)


def _disarm(draft: Draft, actor: Fighter, target: Fighter, name: str) -> None:
    item = objects.replace_worn(draft, target.id, name, None)
    if item and objects.hand_free(actor):
        objects.receive(draft, actor.id, objects.as_item(item))
        draft.tell(actor.token, " now has ", strong(item.name))
    elif item:
        objects.drop(draft, item, objects.beside(draft, target))
        draft.tell(target.token, " drops ", strong(item.name))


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
        if self.until_repaired and not fighter.vantage.seat.is_gm:
            raise Refusal("forbidden", "Only the GM can make a sundering last.")
        # Otherwise it is found out by trying.
        if "indestructible" in item.properties and self.foe(fighter).readable:
            raise Refusal("forbidden", f"{item.name} is Indestructible, and cannot be sundered.")

    def card(self, fighter: Fighter) -> Card:
        foe = self.foe(fighter)
        odds = Odds.of(fighter, self._strike(fighter), foe)
        lasting = (("false", "until the fight ends"), ("true", "until it is repaired"))
        how_long = Input(name="until_repaired", label="It lasts", options=lasting, value="false")
        return Card(
            headline=f"{percent(odds.chance)} to hit it" if foe.readable else "odds unknown",
            rows=(
                ("Roll", "beat its AVD, then Force against the material"),
                ("On a win", "The item loses a tier"),
            ),
            inputs=(
                *band_inputs(fighter),
                *item_input("Item", foe.sheet.worn),
                *[how_long] * fighter.vantage.seat.is_gm,
            ),
        )

    def steps(self, draft: Draft, fighter: Fighter) -> Sequence[Step]:
        fields = self.model_dump(include={"token", "target", "until_repaired"})
        return [Break(**fields, strike=self._strike(fighter), item=self._item(fighter).name)]


class Break(Step):
    involves = ("token", "target")
    target: str
    strike: Strike
    item: str
    until_repaired: bool

    def run(self, draft: Draft, replies: Replies) -> Iterator[Json]:
        actor, target = Fighter(draft, self.token), Fighter(draft, self.target)
        item, odds = named(target.sheet.worn, self.item), Odds.of(actor, self.strike, target)
        if item is None:
            return
        rolled = roll_for(draft, self.strike, odds)
        note(draft, actor.id, boon=None)
        told: list[Part] = [actor.token, " tries to sunder ", target.token, f"’s {item.name}"]
        told += told_to_hit(odds, rolled, target)
        success = odds.hits(rolled.throw)
        if success and "indestructible" in item.properties:
            told, success = [*told, "\nIt is Indestructible"], False
        elif success:
            rest = self.strike.rolled[len(rolled.throw.faces) + len(rolled.throw.dropped) :]
            check = roll_check(draft, actor, "force", Cup(draft, rest))
            told, success = (
                [*told, "\n", *check.against(item.material)],
                check.total >= item.material,
            )
        if success:
            lasting = item.until_repaired or self.until_repaired
            item = item.but(tiers_lost=min(item.tier, item.tiers_lost + 1), until_repaired=lasting)
            objects.replace_worn(draft, target.id, item.name, item)
            told += ["\n", strong("It is Broken" if item.broken else "It loses a tier")]
        draft.tell(*told)
        yield {"success": success}
