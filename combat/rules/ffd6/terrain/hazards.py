"""Hazards that hurt: going off, and wearing down whoever stays in them."""

from collections.abc import Iterable, Iterator, Sequence
from math import floor
from typing import Literal, Self

from pydantic import Field

from combat import sdk
from combat.rules.ffd6.basics.damage import Damage, deal
from combat.rules.ffd6.basics.hindrances import CHECKS, Rolls, check_listed, of_kind
from combat.rules.ffd6.basics.rolls import DiceRoll, better_of, chance_to_meet, roll_check
from combat.rules.ffd6.basics.steps import FighterStep, check_d6s
from combat.rules.ffd6.character.fighter import Fighter
from combat.rules.ffd6.character.gear import ARMOURS, Armour, Element, Score
from combat.rules.ffd6.character.typos import check_element
from combat.sdk import Draft, Known, Part, Refusal, Step, quiet, strong
from combat.sdk.dice import Cup, Rolled, percent
from combat.sdk.events import Entered, Event, TurnEnded
from combat.sdk.sheets import labelled, shown

ONE_TIME_PER_LEVEL = 10
RECURRING_PER_LEVEL = 6


class Harmful(sdk.ZoneKind):
    name: sdk.Name = "Hazard"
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
    name: sdk.Name = "Falling rocks"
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

    def buttons(self, fixture: str) -> list[sdk.Button]:
        return [sdk.Button(label="Set it off", command={"type": "set_off", "hazard": fixture})]

    def _set_off(self, truth: sdk.Truth, zone: sdk.Zone, event: Entered) -> bool:
        behind = truth.grid.footprint(event.came_from, event.token.fills)
        entering = zone.covered.isdisjoint(behind) and event.cause != "place"
        return entering and self.trigger == "entering"

    def halts(self, truth: sdk.Truth, zone: sdk.Zone, event: Entered) -> bool:
        """One who is thrown through it flies on."""
        return event.cause == "walk" and self._set_off(truth, zone, event)

    def on(self, truth: sdk.Truth, zone: sdk.Zone, event: Event) -> Iterator[Step]:
        if isinstance(event, Entered) and self._set_off(truth, zone, event):
            yield GoOff(token=event.token.id, hazard=zone.id)


class Recurring(Harmful):
    title = "Recurring"
    colour = "#8a5cc2"
    name: sdk.Name = "Burning ground"
    check: Rolls = shown((), "Avoided by any of", most=40, labels=CHECKS)

    @property
    def checks(self) -> tuple[str, ...]:
        return self.check

    @property
    def note(self) -> str:
        return f"{self.element or 'damage'} as a turn ends"

    def on(self, truth: sdk.Truth, zone: sdk.Zone, event: Event) -> Iterator[Step]:
        if isinstance(event, TurnEnded) and not event.token.down:
            yield Harm(victims=(event.token.id,), hazard=self)


def party_level(draft: Draft) -> int:
    levels = [token.sheet["level"] for token in draft.tokens() if token.side == sdk.HEROES]
    return floor(sum(levels) / len(levels) + 0.5) if levels else 1


class Harm(FighterStep):
    """A hazard's damage, to each of its victims who does not avoid it."""

    tag = "ffd6.harm"
    token: str = ""
    victims: tuple[str, ...]
    hazard: OneTime | Recurring  # their fields tell them apart
    rolled: tuple[int, ...] = ()

    def concerns(self, draft: Draft) -> list[str]:
        return list(self.victims)

    def _present(self, world: sdk.World) -> list[Fighter]:
        return [Fighter(world, token) for token in filter(None, map(world.find, self.victims))]

    def asks(self, draft: Draft) -> Iterable[sdk.Ask]:
        """Monsters take their better check without being asked."""
        able = (each for each in self._present(draft) if each.able and each.token.owner)
        return [sdk.Ask("avoid", each.id) for each in able] if self.hazard.checks else []

    def title(self, known: Known) -> str:
        return self.hazard.name

    def offer(self, known: Known, token: str) -> sdk.Offer:
        fighter, hazard = Fighter(known, token), self.hazard
        best = better_of(fighter, hazard.checks)
        odds = {roll: chance_to_meet(fighter, roll, hazard.difficulty) for roll in hazard.checks}
        checks = (
            sdk.choice(roll.title(), roll, percent(odds[roll]), roll == best) for roll in odds
        )
        return sdk.Offer(
            text=f"A check of {hazard.difficulty} avoids it.",
            choices=(*checks, sdk.choice("Take it", "decline")),
            dice="2d6",
        )

    def run(self, draft: Draft, replies: sdk.Replies) -> None:
        level = party_level(draft)
        amount = level * RECURRING_PER_LEVEL
        sums: list[Part] = [f"level {level} × {RECURRING_PER_LEVEL} = {amount}"]
        if isinstance(self.hazard, OneTime):
            cup = Cup(draft, self.rolled)
            throw = DiceRoll.of(cup.die)
            amount = level * ONE_TIME_PER_LEVEL + throw.total
            per_level = f"level {level} × {ONE_TIME_PER_LEVEL} + "
            sums = [per_level, *throw.told, f" = {amount}", *cup.mark()]
        for victim in self._present(draft):
            _suffer(draft, victim, self.hazard, amount, sums, replies)


def _suffer(
    draft: Draft,
    victim: Fighter,
    hazard: Harmful,
    amount: int,
    sums: list[Part],
    replies: sdk.Replies,
) -> None:
    told: list[Part] = [victim.token, " is caught by ", strong(hazard.name), "\n"]
    reply = replies.get(victim.id)
    if hazard.checks and victim.able and not (reply and reply.choice == "decline"):
        roll = reply.choice if reply else better_of(victim, hazard.checks)
        cup = Cup(draft, reply.rolled if reply else ())
        check = roll_check(draft, victim, roll, cup)
        told += [*check.against(hazard.difficulty), *cup.mark()]
        if check.total >= hazard.difficulty:
            draft.tell(*told, quiet(" · unharmed"))
            return
        told += ["\n"]
    deal(draft, victim, Damage(amount, hazard.against, hazard.element), *told, *sums)


class GoOff(FighterStep):
    """A one-time hazard is spent. `token` set it off, and is caught even if it has gone by."""

    tag = "ffd6.go_off"
    token: str = ""
    hazard: str
    rolled: tuple[int, ...] = ()

    def run(self, draft: Draft, replies: sdk.Replies) -> Iterator[Step]:
        fixture = draft.zone(self.hazard)
        if fixture is None:
            return
        hazard, cells = OneTime.read(fixture.details), set(fixture.cells)
        victims = self._victims(draft, hazard, cells)
        seen = draft.audience(lambda seat: not cells or any(map(seat.sees, cells)))
        draft.drop(fixture)
        draft.leave_undo_to_gm()
        draft.tell(strong(hazard.name), " goes off", to=seen)
        _show_blast(draft, fixture.cells)
        yield Harm(victims=tuple(victims), hazard=hazard, rolled=self.rolled)

    def _victims(self, draft: Draft, hazard: OneTime, cells: set[sdk.Cell]) -> list[str]:
        present = (
            Fighter(draft, token) for token in draft.tokens() if not (token.down or token.thing)
        )
        standing = (each for each in present if not each.has("Fled"))
        inside = [each.id for each in standing if not cells or not cells.isdisjoint(each.cells)]
        chosen = [self.token] if self.token else []
        if hazard.victims == "group":
            return list(dict.fromkeys([*chosen, *inside]))
        return chosen if chosen or not inside else [inside[draft.die(len(inside)) - 1]]


def _show_blast(draft: Draft, cells: Sequence[sdk.Cell]) -> None:
    """Each seat is shown as much of it as is in sight."""
    for seat in draft.seats.values():
        seen = filter(draft.known(seat).sees, cells) if seat.scene == draft.seat.scene else ()
        if shown := [list(cell) for cell in seen]:
            draft.cue({"kind": "blast", "cells": shown}, (seat.id,))


def on_being_struck(draft: Draft, element: str | None, cells: Iterable[sdk.Cell]) -> list[Step]:
    return [
        GoOff(hazard=fixture.id)
        for fixture, hazard in of_kind(draft, OneTime, cells)
        if hazard.trigger == "element" and hazard.trigger_element == element
    ]


class SetOff(sdk.Command):
    """Set off a one-time hazard."""

    label = "a hazard going off"
    type: Literal["set_off"] = "set_off"
    hazard: sdk.Id
    token: sdk.Id | None = Field(None, description="Its victim, if it hits one. Left out, by lot.")
    rolled: Rolled = ()

    def perform(self, draft: Draft) -> sdk.Json:
        if (zone := draft.zone(self.hazard)) is None:
            raise Refusal("not_found", "There is no such thing on the mat.")
        if zone.kind != "one_time":
            raise Refusal("invalid", "Only a one-time hazard can be set off.")
        victim = draft.token(self.token).id if self.token else ""
        check_d6s(draft, self.rolled)
        draft.check_not_waiting()
        return sdk.play(draft, [GoOff(token=victim, hazard=self.hazard, rolled=self.rolled)])
