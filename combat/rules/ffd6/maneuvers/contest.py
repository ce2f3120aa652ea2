"""The maneuvers that set one check against another, and what each does to the loser."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, Self

from pydantic import Field

from combat import sdk
from combat.rules.ffd6.actions.action import TurnAction
from combat.rules.ffd6.attacks.reactions import Aimed
from combat.rules.ffd6.basics import rolls
from combat.rules.ffd6.basics.ranges import band_inputs, foe_of
from combat.rules.ffd6.basics.steps import FighterStep, one_of
from combat.rules.ffd6.character.battle import amend, battle_of
from combat.rules.ffd6.character.fighter import Fighter, afflict, note
from combat.rules.ffd6.character.gear import Band, Item
from combat.rules.ffd6.terrain import objects
from combat.rules.ffd6.terrain.knockback import Knockback
from combat.rules.ffd6.terrain.objects import item_input, picked
from combat.sdk import Draft, Known, Refusal, Result, Step, strong
from combat.sdk.dice import Cup, percent
from combat.sdk.mat import Point

Kind = Literal["disarm", "distract", "grapple", "push", "shove", "trip"]
Direction = Literal["away", "toward", "n", "ne", "e", "se", "s", "sw", "w", "nw"]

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


class Contest(FighterStep):
    tag = "ffd6.contest"
    target: str
    kind: Kind
    roll: str
    resisted_by: tuple[str, ...]
    direction: Direction
    item: Item | None  # to be knocked from its hand
    rolled: tuple[int, ...]  # the actor's dice, then the target's

    def asks(self, draft: Draft) -> Iterable[sdk.Ask]:
        """A monster takes its better check without being asked."""
        target = Fighter(draft, self.target)
        chooses = len(self.resisted_by) > 1 and target.token.owner and target.able
        return [sdk.Ask("resist", self.target)] if chooses else []

    def title(self, known: Known) -> str:
        actor, target = known[self.token].name, known[self.target].name
        return f"{actor} tries to {self.kind} {target}"

    def offer(self, known: Known, token: str) -> sdk.Offer:
        fighter = Fighter(known, token)
        best = rolls.better_of(fighter, self.resisted_by)
        choices = (
            sdk.choice(
                each.title(),
                each,
                f"2d6{rolls.added(rolls.check_modifiers(fighter, each))}",
                each == best,
            )
            for each in self.resisted_by
        )
        return sdk.Offer(
            text="How do you resist? You win a tie.", choices=tuple(choices), dice="2d6"
        )

    def run(self, draft: Draft, replies: sdk.Replies) -> Iterator[Step | Result]:
        actor, target = Fighter(draft, self.token), Fighter(draft, self.target)
        reply = replies.get(self.target)
        resisted = reply.choice if reply else rolls.better_of(target, self.resisted_by)
        own_cup = Cup(draft, self.rolled[:2])
        their_cup = Cup(draft, (reply and reply.rolled) or self.rolled[2:])
        own = rolls.roll_check(draft, actor, self.roll, own_cup, actor.boon.modifier, target)
        theirs = rolls.roll_check(draft, target, resisted, their_cup)
        won = own.total > theirs.total
        note(draft, actor.id, boon=None)
        verb = "pull" if (self.kind, self.direction) == ("push", "toward") else self.kind
        draft.tell(
            *(actor.token, " tries to ", strong(verb), " ", target.token),
            *("\n", *own.told, *own_cup.mark()),
            *("\nagainst ", *theirs.told, *their_cup.mark()),
            *("\n", rolls.verdict(won, "It succeeds", "It fails")),
        )
        yield Result({"success": won}, draft.witnesses([actor.token]))
        if won:
            yield from self._effect(draft, actor, target)

    def _effect(self, draft: Draft, actor: Fighter, target: Fighter) -> Iterator[Step]:
        match self.kind:
            case "shove":
                yield Knockback(
                    token=target.id, toward=sdk.bearing(draft, actor.token, target.token)
                )
            case "push":
                yield from _push(actor, target, self.direction)
            case "trip":
                afflict(draft, target.id, "Prone", source=actor.id)
            case "distract":
                afflict(draft, target.id, "Distracted", source=actor.id)
            case "grapple":
                _grapple(draft, actor, target)
            case "disarm" if self.item:
                _disarm(draft, actor, target, self.item)


class Engage(Aimed):
    """A maneuver, before it is settled who resists it."""

    tag = "ffd6.engage"
    contest: Contest

    @property
    def aimed_at(self) -> str:
        return self.contest.target

    @property
    def tokens(self) -> list[str]:
        return self.contest.tokens

    def title(self, known: Known) -> str:
        return self.contest.title(known)

    def turned_on(self, friend: Fighter) -> Self:
        item = self.contest.item and objects.counterpart(self.contest.item, friend.held)
        return self.but(contest=self.contest.but(target=friend.id, item=item))

    def land(self, draft: Draft) -> list[Step]:
        return [self.contest]


def _push(actor: Fighter, target: Fighter, direction: Direction) -> list[Step]:
    x, y = sdk.bearing(actor.world, actor.token, target.token)
    way = {"away": (x, y), "toward": (-x, -y)}.get(direction) or COMPASS[direction][1]
    # Whoever is in front goes first, and so is not in the other's way.
    order = (target, actor) if way[0] * x + way[1] * y > 0 else (actor, target)
    return [Knockback(token=each.id, toward=way) for each in order]


def _grapple(draft: Draft, actor: Fighter, target: Fighter) -> None:
    """A Stop that either already had keeps its own duration."""
    held = [each.id for each in (actor, target) if not each.has("Stop")]
    for token in held:
        afflict(draft, token, "Stop", rounds=None if draft.fight else 1, source=actor.id)
    amend(draft, grappling=(*battle_of(draft.fight).grappling, *held))


def _disarm(draft: Draft, actor: Fighter, target: Fighter, wanted: Item) -> None:
    item = objects.take_off(draft, target.id, wanted)
    if item is None:
        draft.tell(target.token, " does not hold it")
    elif objects.hand_free(actor):
        objects.receive(draft, actor.id, item)
        draft.tell(actor.token, " now has ", strong(item.name))
    else:
        objects.drop(draft, item, objects.beside(draft, target))
        draft.tell(target.token, " drops ", strong(item.name))


class Rule(NamedTuple):
    label: str
    checks: tuple[str, ...]  # the actor chooses among these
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
    target: sdk.Id | None = None
    band: Band | None = Field(None, description="The range, where the table does not measure.")
    item: sdk.Name | None = Field(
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
        return self.stat or rolls.better_of(fighter, RULES[self.kind].checks)

    def _object(self, fighter: Fighter) -> Item | None:
        if self.kind != "disarm":
            return None
        foe = self.foe(fighter)
        return picked(foe.held, self.item, f"{foe.name} holds nothing")

    def check_aim(self, fighter: Fighter) -> None:
        super().check_aim(fighter)
        rule = RULES[self.kind]
        if self._roll(fighter) not in rule.checks:
            raise Refusal("invalid", f"{rule.label} is a check of {rule.checks[0].title()}.")
        self._object(fighter)

    def card(self, fighter: Fighter) -> sdk.Preview:
        rule, foe, roll = RULES[self.kind], self.foe(fighter), self._roll(fighter)
        own = [*rolls.check_modifiers(fighter, roll), ("description", fighter.boon.modifier)]
        theirs = rolls.check_modifiers(foe, rolls.better_of(foe, rule.resisted_by))
        odds = percent(rolls.chance_to_win(rolls.total_of(own) - rolls.total_of(theirs)))
        against = " or ".join(each.title() for each in rule.resisted_by)
        sums = f"2d6{rolls.added(own)} against its {against}"
        # Size is plain to see, but a sheet can say otherwise.
        large = foe.large if foe.readable else foe.looks_large
        return sdk.Preview(
            headline=f"{odds} to win" if foe.readable else "odds unknown",
            note="Large: it ignores knockback" if large and self.kind in ("push", "shove") else "",
            rows=(("Roll", sums), ("On a win", rule.effect)),
            inputs=tuple(self._inputs(fighter, foe)),
        )

    def _inputs(self, fighter: Fighter, foe: Fighter) -> list[sdk.Input]:
        inputs, choices = band_inputs(fighter), RULES[self.kind].checks
        if len(choices) > 1:
            stats = {each: each.title() for each in choices}
            inputs.append(one_of("stat", "With", stats, rolls.better_of(fighter, choices)))
        if self.kind == "push":
            compass = {key: name for key, (name, _) in COMPASS.items()}
            ways = {"away": "push away", "toward": "pull back", **compass}
            inputs.append(one_of("direction", "Direction", ways))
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
