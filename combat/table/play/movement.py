"""The one way in which a token moves. It can stop for a prompt on the way, and go on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise, takewhile
from math import atan2, ceil, degrees, hypot, inf
from typing import Annotated, NamedTuple

from pydantic import Field

from combat.mat.board.mat import Mat
from combat.mat.board.ruler import feet_along
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.points import Point, offset
from combat.mat.movement.routes import Node, Pathfinder, Route, Stop
from combat.mat.movement.steps import Mover
from combat.model import Json, count_of, tidy
from combat.refusal import Refusal
from combat.table.engine.actions import play
from combat.table.engine.draft import Draft, Glimpse, Truth
from combat.table.engine.events import Cause, Entered, Leaving, Moved
from combat.table.engine.steps import Replies, Result, Step
from combat.table.engine.turns import check_can_act
from combat.table.engine.world import Known, World, cells_of
from combat.table.engine.zones import ZoneKind, answers_to, details_of, zones_on_the_way
from combat.table.indexes.optics import swept_together
from combat.table.play.damage import effects_of
from combat.table.state.entities import CellField, Token
from combat.table.state.log import GM, Audience, hears, quiet

Waypoints = Annotated[tuple[CellField, ...], Field(max_length=100)]

# On a longer walk they are spread out.
_MAX_GLANCES = 24
# The least share of a step that is the way of a push. A diagonal on squares is just over.
_ONWARD = 0.7


def pathfinder(world: World, token: Token) -> Pathfinder:
    return Pathfinder(world.mat(), token.creature, token.odd_diagonal)


def budget(world: World, token: Token) -> float:
    if not world.fights(token) or token.waived:
        return inf
    return world.rules.move_points_left(world.table, token)


def check_can_move(known: Known, token: Token) -> None:
    check_can_act(known, token)
    known.rules.check_move(known, token)
    if token.climb_from and not known.seat.is_gm:
        raise Refusal("forbidden", f"{token.name} is waiting for the GM to rule on the climb.")


def place(draft: Draft, token: Token, to: Cell, cause: Cause = "place") -> None:
    play(draft, [Movement(token=token.id, cells=(token.at, to), cause=cause)])


def push(
    truth: Truth, token: Token, toward: Point, far: int, blow: str | None = None
) -> "Movement":
    """In a straight line of so many cells, until a wall, an obstacle or a creature stops it."""
    mover, grid = _thrown(truth.mat(), token), truth.grid
    start, length = grid.centre(token.at), hypot(*toward)
    end = start[0] + toward[0], start[1] + toward[1]
    cells = [token.at]

    def straying(step: tuple[Cell, bool]) -> tuple[bool, float]:
        (x0, y0), (x1, y1) = grid.centre(cells[-1]), grid.centre(step[0])
        gain = ((x1 - x0) * toward[0] + (y1 - y0) * toward[1]) / length / hypot(x1 - x0, y1 - y0)
        return gain < _ONWARD, round(abs(offset(start, end, (x1, y1))), 6)

    while length and len(cells) <= far:
        to, diagonal = min(mover.neighbours(cells[-1]), key=straying)
        if not (mover.step(cells[-1], to, diagonal) and mover.can_stop(to)):
            break
        cells.append(to)
    return Movement(token=token.id, cells=tuple(cells), cause="push", blow=blow)


def bearing(world: World, source: Token, target: Token) -> Point:
    grid = world.grid
    (x0, y0), (x1, y1) = (grid.middle(grid.footprint(t.at, t.fills)) for t in (source, target))
    return x1 - x0, y1 - y0


def _thrown(mat: Mat, token: Token) -> Mover:
    """Over any ground."""
    free = replace(mat, options=mat.options.but(diagonals="equal"))
    return Mover(free, replace(token.creature, gait="fly"))


class _Pause(NamedTuple):
    event: int  # each step has two: leaving a cell, and entering the next
    answers: list[Step]
    halted_by: ZoneKind | None


class Movement(Step):
    """Along cells that were planned on what someone knew, as far as the true mat allows."""

    tag = "core.movement"
    token: str
    cells: tuple[Cell, ...]  # the first is where it stands
    cause: Cause
    paid: bool = False  # a walk, out of this turn's move points
    points: float | None = None  # the most that any other walk may cost
    blow: str | None = None  # the hit that it comes from, with which the GM can take it back
    # These three are of one that has paused.
    heard: int = 0  # how many of its events have been answered
    cost: float = 0
    odd: bool | None = None

    @property
    def holds(self) -> list[str]:
        return [self.token]

    def stands(self, truth: Truth) -> bool:
        return super().stands(truth) and truth[self.token].at == self.cells[0]

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step | Result]:
        token = draft[self.token]
        odd = token.odd_diagonal if self.odd is None else self.odd
        finder = Pathfinder(draft.mat(), token.creature, odd)
        route = self._open_part(draft, finder)
        pause = self._first_pause(draft, route.cells)
        stops = route.stops[: self._resting_place(draft, finder, route, pause) + 1]
        self._go(draft, Route(stops))
        end, cost, rest = stops[-1].node, self.cost + stops[-1].cost, self.cells[len(stops) - 1 :]

        goes_on = pause is not None and not pause.halted_by and len(rest) > 1 and not end.climb
        barred = pause is None and len(rest) > 1
        if barred and self.cause == "walk" and self.odd is None:
            draft.tell(draft[token], " is stopped by something unseen")
        if self.cause == "walk":
            causes = {"climb": end.climb, "waiting": goes_on, "unseen": barred}
            stopped = next((name for name, holds in causes.items() if holds), None)
            stopped = pause.halted_by.stops_as if pause and pause.halted_by else stopped
            went = {"cost": tidy(cost), "at": list(end.cell), "stopped": stopped}
            yield Result(went, (*GM, *token.players), revises=True)
        if not goes_on and (cost or len(stops) > 1):
            draft.announce(Moved(draft[token], self.cause, self.paid))
        yield from pause.answers if pause else ()
        if pause and goes_on:
            heard = pause.event + 1 - 2 * (len(stops) - 1)
            yield self.but(cells=rest, heard=heard, cost=cost, odd=end.odd)

    def _open_part(self, truth: Truth, finder: Pathfinder) -> Route:
        """Only a walk has a cost, and only a fall or a placing passes through things."""
        token, cells, resumed = truth[self.token], self.cells, self.odd is not None
        if resumed and self.cause in ("walk", "dive") and token.helpless and not token.waived:
            cells = cells[:1]
        elif self.cause in ("push", "dive"):
            thrown = self.cause == "push"
            # All who dive from one blast do so at once, and are not in each other's way.
            mat = finder.mat if resumed else replace(finder.mat, creatures=())
            mover = _thrown(finder.mat, token) if thrown else Mover(mat, token.creature)
            for index, (start, end) in enumerate(pairwise(cells), 1):
                passes = any(step.to == end for step in mover.steps_from(start))
                if not passes or (thrown and not mover.can_stop(end)):
                    cells = cells[:index]
                    break
        route = Route(tuple(Stop(Node(cell), 0) for cell in cells))
        if self.cause != "walk":
            return route
        left = inf if self.points is None else self.points - self.cost
        return finder.follow(route, budget(truth, token) if self.paid else left)

    def _first_pause(self, truth: Truth, cells: Sequence[Cell]) -> _Pause | None:
        token, grid = truth[self.token], truth.grid
        zones = zones_on_the_way(
            truth, (c for at in cells for c in grid.footprint(at, token.fills))
        )
        if not (zones or truth.rules.hears_events):
            return None
        covers = [(zone, cells_of(truth, zone)) for zone in zones]
        for number in range(self.heard, 2 * (len(cells) - 1)):
            start, end = cells[number // 2], cells[number // 2 + 1]
            leaving = number % 2 == 0
            at, other = (start, end) if leaving else (end, start)
            trodden = {*grid.footprint(at, token.fills)} - {*grid.footprint(other, token.fills)}
            under = [zone for zone, own in covers if own is None or not own.isdisjoint(trodden)]
            there = token.model_copy(update={"at": at})
            event = (Leaving if leaving else Entered)(there, other, self.cause)
            kinds = ((zone, details_of(truth, zone)) for zone in under)
            halting = (
                k for z, k in kinds if isinstance(event, Entered) and k.halts(truth, z, event)
            )
            pause = _Pause(number, answers_to(truth, event, under), next(halting, None))
            if pause.answers or pause.halted_by:
                return pause
        return None

    def _resting_place(
        self, truth: Truth, finder: Pathfinder, route: Route, pause: _Pause | None
    ) -> int:
        """As near to the pause or the end as it can stand, by its index in the route."""
        token, cells, claims = truth[self.token], route.cells, truth.claims()

        def is_free(index: int) -> bool:
            claimants = (
                claims.get(c, token) for c in truth.grid.footprint(cells[index], token.fills)
            )
            unclaimed = all(each.id == token.id for each in claimants)
            return unclaimed and not finder.mat.in_the_way(token.creature, cells[index])

        goal = (pause.event + 1) // 2 if pause else len(cells) - 1
        past = pause and pause.halted_by and pause.halted_by.stops_past
        places = chain(range(goal, len(cells)) if past else (), range(goal, 0, -1))
        return next(filter(is_free, places), 0)

    def _go(self, draft: Draft, route: Route) -> None:
        token, cells, walks = draft[self.token], route.cells, self.cause == "walk"
        if len(cells) < 2:
            return
        moved = token.but(at=cells[-1], climb_from=cells[-2] if route.end.climb else None)
        if walks and token.light.angle < 360:
            moved = _stepped(draft, moved, *cells[-2:])
        if self.paid and draft.fight:
            moved = moved.but(spent=token.spent + route.cost, odd_diagonal=route.end.odd)
        if self.cause not in ("place", "fall"):
            _glance_on_the_way(draft, token, cells)
        with effects_of(draft, self.blow):
            draft.put(moved)
        if self.cause in ("place", "fall"):
            return
        cue = {"kind": "walk", "cost": tidy(route.cost)} if walks else {"kind": "dive"}
        watched = _show(draft, token, cells, cue)
        if walks and draft.fight:
            feet, cost = round(feet_along(draft.bare_mat(), cells)), count_of(route.cost, "point")
            draft.tell(moved, f" moves {feet} ft", quiet(f" · {cost}"), to=watched)
        if route.end.climb:
            draft.tell(moved, " needs a climb roll", quiet(" · the GM names it and rules on it"))

    def reach(self, truth: Truth) -> int:
        """How many steps it would take before a zone halts it."""
        pause = self._first_pause(truth, self.cells)
        while pause and not pause.halted_by:
            pause = self.but(heard=pause.event + 1)._first_pause(truth, self.cells)
        return (pause.event + 1) // 2 if pause else len(self.cells) - 1


def _glance_on_the_way(draft: Draft, token: Token, cells: Sequence[Cell]) -> None:
    if token.owner and draft.scene.fog == "sight":
        steps = list(pairwise(cells))[:: -ceil(len(cells) / _MAX_GLANCES)]
        places = [_stepped(draft, token, *step) for step in reversed(steps)]
        draft.glimpses.append(Glimpse(draft.state, places, swept_together(draft.state, places)))


def _stepped(world: World, token: Token, start: Cell, end: Cell) -> Token:
    """A cone of light points the way that its bearer goes."""
    changes: Json = {"at": end}
    if token.light.angle < 360:
        (x0, y0), (x1, y1) = world.grid.centre(start), world.grid.centre(end)
        changes["light"] = token.light.but(facing=round(degrees(atan2(y1 - y0, x1 - x0))) % 360)
    return token.model_copy(update=changes)


def _show(draft: Draft, token: Token, cells: Sequence[Cell], play: Json) -> Audience:
    """Each seat is shown as much as it could see. Returns those who saw it all."""
    places = [token.model_copy(update={"at": cell}) for cell in cells]
    whole = draft.witnesses(places)
    draft.cue(play | {"token": token.id, "cells": list(map(list, cells))}, whole)
    parts = defaultdict(list)
    for seat in draft.state.seats.values():
        if seat.scene == token.scene and not hears(seat, whole):
            parts[_part_seen(draft.known(seat), places)].append(seat.id)
    for part, seats in parts.items():
        if len(part) > 1:
            glimpse = {"kind": "glimpse", "token": token.id, "cells": list(map(list, part))}
            draft.cue(glimpse, tuple(seats))
    return whole


def _part_seen(viewer: Known, places: Sequence[Token]) -> tuple[Cell, ...]:
    """Its arrival, or else its leaving. A token that only passes by is in no view to be drawn."""
    arrival = [place.at for place in takewhile(viewer.knows, reversed(places))]
    return tuple(reversed(arrival)) or tuple(place.at for place in takewhile(viewer.knows, places))
