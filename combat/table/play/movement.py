"""The one way in which a token moves. It can stop for a prompt on the way, and go on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise, takewhile
from math import atan2, ceil, degrees, hypot, inf, isfinite
from operator import mul
from typing import NamedTuple, cast

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.ruler import feet_along
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.points import Point, offset
from combat.mat.movement.places import leaps_from
from combat.mat.movement.routes import Node, Pathfinder, Route, Stop
from combat.mat.movement.steps import Mover
from combat.model import Json, count_of, tidy
from combat.table.engine.actions import play
from combat.table.engine.draft import Draft, Glimpse, Truth
from combat.table.engine.events import Cause, Entered, Leaving, Moved
from combat.table.engine.steps import Replies, Result, Step
from combat.table.engine.world import Known, World
from combat.table.engine.zone_cells import cells_of
from combat.table.engine.zones import ZoneKind, answers_to, details_of, zones_on_the_way
from combat.table.indexes.occupancy import riders_of
from combat.table.indexes.optics import swept_together
from combat.table.play.damage import effects_of
from combat.table.play.placement import fitted
from combat.table.play.riding import base_of, seated, unsteered, with_riders
from combat.table.state.entities import Token
from combat.table.state.log import GM, Audience, hears, quiet

# On a longer walk they are spread out.
_MAX_GLANCES = 24
# The least share of a step that is the way of a push. A diagonal on squares is just over.
_ONWARD = 0.7


def heedless_finder(mat: Mat, creature: Creature, odd: bool) -> Pathfinder:
    """For a walk that only walls and ground can stop."""
    return Pathfinder(replace(mat, creatures=()), mat.bearer(creature), odd, freed=True)


def budget(world: World, mount: Token, driver: Token) -> float:
    if not (world.fights(mount) or world.fights(driver)) or mount.waived or driver.waived:
        return inf
    return world.rules.move_points_left(world.table, mount)


def place(draft: Draft, token: Token, to: Cell, cause: Cause = "place") -> None:
    """A rider's mount is moved."""
    step = Movement(token=token.id, cells=(token.at, to), cause=cause, heedless=draft.bending)
    play(draft, [step])


def push(
    truth: Truth, token: Token, toward: Point, far: int, blow: str | None = None
) -> "Movement":
    """In a straight line of so many cells, until a wall, an obstacle or a creature stops it.

    A rider is knocked off the far side of its mount, if there is room for that.
    """
    mat, grid = truth.mat(), truth.grid

    def lead(cell: Cell) -> float:
        return round(sum(map(mul, grid.centre(cell), toward)), 6)

    cells = [max(leaps_from(mat, token.creature), key=lead, default=token.at)]
    mover = _thrown(mat, _on_foot(token, cells[0]))
    start, length = grid.centre(cells[0]), hypot(*toward)
    end = start[0] + toward[0], start[1] + toward[1]

    def straying(step: tuple[Cell, bool]) -> tuple[bool, float]:
        (x0, y0), (x1, y1) = grid.centre(cells[-1]), grid.centre(step[0])
        gain = ((x1 - x0) * toward[0] + (y1 - y0) * toward[1]) / length / hypot(x1 - x0, y1 - y0)
        return gain < _ONWARD, round(abs(offset(start, end, (x1, y1))), 6)

    while length and len(cells) <= far:
        to, diagonal = min(mover.neighbours(cells[-1]), key=straying)
        if not mover.step(cells[-1], to, diagonal) or _bumps(mover, to):
            break
        cells.append(to)
    while len(cells) > 1 and not mover.can_stop(cells[-1]):
        cells.pop()
    return Movement(token=token.id, cells=tuple(cells), cause="push", blow=blow)


def bearing(world: World, source: Token, target: Token) -> Point:
    grid = world.grid
    (x0, y0), (x1, y1) = (grid.middle(grid.footprint(t.at, t.fills)) for t in (source, target))
    return x1 - x0, y1 - y0


def _thrown(mat: Mat, token: Token) -> Mover:
    """Over any ground. Even a body or a thing is stopped by a creature."""
    free = replace(mat, options=mat.options.but(diagonals="equal"))
    thrown = replace(token.creature, gait="fly", standing=True, thing=False)
    return Mover(free, thrown, squeezes=False)


def _bumps(mover: Mover, at: Cell) -> bool:
    other = mover.in_the_way(at)
    return other is not None and other.id not in mover.passes


def _on_foot(token: Token, at: Cell) -> Token:
    return token.but(at=at, riding=None, space=None) if token.riding else token


class _Pause(NamedTuple):
    event: int  # each step has two: leaving a cell, and entering the next
    answers: list[Step]
    halted_by: ZoneKind | None


class Movement(Step):
    """Along cells that were planned on what someone knew, as far as the true mat allows.

    Riders go with their mount. A rider that dives or is pushed leaves it, and any other movement
    of a rider is its mount's.
    """

    tag = "core.movement"
    token: str
    cells: tuple[Cell, ...]  # the first is where it stands, or where a rider leaves its mount
    cause: Cause
    paid: bool = False  # a walk, out of this turn's move points
    points: float | None = None  # the most that any other walk may cost
    blow: str | None = None  # the hit that it comes from, with which the GM can take it back
    driver: str | None = None  # the rider on whose turn it walks
    company: tuple[str, ...] = ()  # all who move as one, in their order of going
    direct: bool = False  # a dive that has been checked, and need not go step by step
    # These two are of one that bends the rules.
    heedless: bool = False  # of creatures, and of being stuck fast
    overspends: bool = False
    # These three are of one that has paused.
    heard: int = 0  # how many of its events have been answered
    cost: float = 0
    odd: bool | None = None

    @property
    def holds(self) -> list[str]:
        return [self.token]

    def stands(self, truth: Truth) -> bool:
        if not super().stands(truth):
            return False
        token = truth[self.token]
        # A mount that dives from a blast does so at the same moment as its rider.
        if token.riding and self.cause in ("push", "dive"):
            return True
        steers = not (token.riding and self.cause == "walk" and unsteered(truth, token))
        return steers and token.at == self.cells[0]

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step | Result]:
        token = self._mover(draft)
        finder = self._finder(draft, token)
        route = self._open_part(draft, token, finder)
        places = self._places(draft, token, finder, route.cells)
        pause = self._first_pause(draft, places)
        stops = route.stops[: self._resting_place(draft, finder, route, places, pause) + 1]
        self._go(draft, finder.mat, Route(stops), places[: len(stops)])
        end, cost, rest = stops[-1].node, self.cost + stops[-1].cost, self.cells[len(stops) - 1 :]
        party = with_riders(draft, [draft[token]])

        goes_on = pause is not None and not pause.halted_by and len(rest) > 1 and not end.climb
        barred = pause is None and len(rest) > 1
        if barred and self.cause == "walk" and self.odd is None:
            draft.tell(draft[token], " is stopped by something unseen")
        if self.cause == "walk":
            causes = {"climb": end.climb, "waiting": goes_on, "unseen": barred}
            stopped = next((name for name, holds in causes.items() if holds), None)
            stopped = pause.halted_by.stops_as if pause and pause.halted_by else stopped
            went = {"cost": tidy(cost), "at": list(end.cell), "stopped": stopped}
            yield Result(went, (*GM, *(seat for it in party for seat in it.players)), revises=True)
        for each in party if not goes_on and (cost or len(stops) > 1) else ():
            draft.announce(
                Moved(each, self.cause, self.paid and each.id in (token.id, self.driver))
            )
        yield from pause.answers if pause else ()
        if pause and goes_on:
            heard = pause.event + 1 - 2 * (len(stops) - 1)
            yield self.but(cells=rest, heard=heard, cost=cost, odd=end.odd)

    def _mover(self, truth: Truth) -> Token:
        token = truth[self.token]
        leaves = self.cause in ("push", "dive")
        return _on_foot(token, self.cells[0]) if leaves else base_of(truth, token)

    def _finder(self, truth: Truth, token: Token) -> Pathfinder:
        mat, odd = truth.mat(), token.odd_diagonal if self.odd is None else self.odd
        if self.heedless:
            return heedless_finder(mat, token.creature, odd)
        creature, company = mat.bearer(token.creature), self.company
        if not company:
            return Pathfinder(mat, creature, odd)
        # It can pass any of them, and take the place of one that has yet to go.
        everyone, later = (
            with_riders(truth, filter(None, map(truth.find, names)))
            for names in (company, company[company.index(self.token) + 1 :])
        )
        mat = mat.changed(gone=[each.creature for each in later])
        return Pathfinder(mat, creature, odd, passes=(each.id for each in everyone))

    def _open_part(self, truth: Truth, token: Token, finder: Pathfinder) -> Route:
        """Only a walk has a cost, and only a fall or a placing passes through things."""
        cells, resumed = self.cells, self.odd is not None
        if resumed and self.cause in ("walk", "dive") and token.helpless and not token.waived:
            cells = cells[:1]
        elif self.cause in ("push", "dive") and not self.direct:
            thrown = self.cause == "push"
            # All who dive from one blast do so at once, and are not in each other's way.
            mat = finder.mat if resumed else replace(finder.mat, creatures=())
            mover = (
                _thrown(finder.mat, token) if thrown else Mover(mat, token.creature, squeezes=False)
            )
            for index, (start, end) in enumerate(pairwise(cells), 1):
                passes = any(step.to == end for step in mover.steps_from(start))
                if not passes or (thrown and _bumps(mover, end)):
                    cells = cells[:index]
                    break
        route = Route(tuple(Stop(Node(cell), 0) for cell in cells))
        if self.cause != "walk":
            return route
        left = inf if self.points is None else self.points - self.cost
        if self.paid and not self.overspends:
            left = budget(truth, token, truth.find(self.driver) or token)
        return finder.follow(route, left)

    def _places(
        self, truth: Truth, token: Token, finder: Pathfinder | None, cells: Sequence[Cell]
    ) -> list[Token]:
        """The token on each cell. One that dives or is pushed neither shrinks nor grows."""
        if self.cause in ("place", "fall") or self.direct:
            return [token, *(fitted(truth, token.but(at=cell)) for cell in cells[1:])]
        space_at = (
            finder.mover.space_at if finder and self.cause == "walk" else lambda _: token.space
        )
        return [
            token,
            *(token.model_copy(update={"at": c, "space": space_at(c)}) for c in cells[1:]),
        ]

    def _first_pause(self, truth: Truth, places: Sequence[Token]) -> _Pause | None:
        bodies = [truth.grid.footprint(place.at, place.fills) for place in places]
        zones = zones_on_the_way(truth, chain.from_iterable(bodies))
        if not (zones or truth.rules.hears_events):
            return None
        covers = [(zone, cells_of(truth, zone)) for zone in zones]
        # To what lies on the ground, they fly if their mount does.
        riders = [it.but(gait=places[0].gait) for it in riders_of(truth.state.tokens, places[0])]
        for number in range(self.heard, 2 * (len(places) - 1)):
            leaving = number % 2 == 0
            at, other = (
                (number // 2, number // 2 + 1) if leaving else (number // 2 + 1, number // 2)
            )
            trodden = {*bodies[at]} - {*bodies[other]}
            under = [zone for zone, own in covers if own is None or not own.isdisjoint(trodden)]
            answers, halted_by = [], None
            for there in (places[at], *(seated(rider, places[at]) for rider in riders)):
                event = (Leaving if leaving else Entered)(there, places[other].at, self.cause)
                answers += answers_to(truth, event, under)
                for zone in [*under] if isinstance(event, Entered) else ():
                    if (kind := details_of(truth, zone)).halts(truth, zone, cast(Entered, event)):
                        # A trap is sprung once, however many ride onto it.
                        under.remove(zone)
                        halted_by = halted_by or kind
            if answers or halted_by:
                return _Pause(number, answers, halted_by)
        return None

    def _resting_place(
        self,
        truth: Truth,
        finder: Pathfinder,
        route: Route,
        places: Sequence[Token],
        pause: _Pause | None,
    ) -> int:
        """As near to the pause or the end as it can stand, by its index in the route."""
        mover, claims = finder.mover, {} if self.heedless else truth.claims()

        def is_free(index: int) -> bool:
            token = places[index]
            cells = truth.grid.footprint(token.at, token.fills)
            if any(claims.get(cell, token).id != token.id for cell in cells):
                return False
            rests = (
                self.cause != "walk" or route.stops[index].node.climb or mover.can_rest(token.at)
            )
            return rests and not finder.mat.holder_of(cells, mover.creature)

        goal = (pause.event + 1) // 2 if pause else len(places) - 1
        past = pause and pause.halted_by and pause.halted_by.stops_past
        indexes = chain(range(goal, len(places)) if past else (), range(goal, 0, -1))
        return next(filter(is_free, indexes), 0)

    def _go(self, draft: Draft, mat: Mat, route: Route, places: Sequence[Token]) -> None:
        token, cells, walks = places[0], route.cells, self.cause == "walk"
        if len(cells) < 2:
            return
        moved = places[-1].but(climb_from=cells[-2] if route.end.climb else None)
        if self.cause in ("push", "dive") and moved.space:
            moved = _straightened(mat, moved)
        counted = draft.fights(token) or draft.fights(draft.find(self.driver) or token)
        if self.paid and counted:
            moved = moved.but(spent=token.spent + route.cost, odd_diagonal=route.end.odd)
        riders = riders_of(draft.state.tokens, token)
        ways = [places, *([seated(rider, place) for place in places] for rider in riders)]
        arrived = [moved, *(seated(rider, moved) for rider in riders)]
        if walks:
            arrived = [_facing(draft, each, cells[-2]) for each in arrived]
        if self.cause not in ("place", "fall"):
            _glance_on_the_way(draft, ways)
        with effects_of(draft, self.blow):
            draft.put(*arrived)
        if self.cause in ("place", "fall"):
            return
        cue = {"kind": "walk", "cost": tidy(route.cost)} if walks else {"kind": "dive"}
        watched, *_ = [_show(draft, way, cue) for way in ways]
        if walks and draft.fight and not self.company:
            far = draft.distance(round(feet_along(mat, cells)))
            measured = counted and isfinite(draft.rules.move_points(draft.table, token))
            cost = [quiet(f" · {count_of(route.cost, 'point')}")] if measured else []
            draft.tell(moved, f" moves {far}", *cost, to=watched)
        if route.end.climb:
            draft.tell(moved, " needs a climb roll", quiet(" · the GM names it and rules on it"))

    def reach(self, truth: Truth) -> int:
        """How many steps it would take before a zone halts it."""
        places = self._places(truth, self._mover(truth), None, self.cells)
        pause = self._first_pause(truth, places)
        while pause and not pause.halted_by:
            pause = self.but(heard=pause.event + 1)._first_pause(truth, places)
        return (pause.event + 1) // 2 if pause else len(self.cells) - 1


def _straightened(mat: Mat, token: Token) -> Token:
    """One that was squeezed takes its full size again, if it has landed where there is room."""
    mover = Mover(mat, token.creature)
    roomy = not mover.space_at(token.at) and not mat.holder_of(
        mover.cells_at(token.at), mover.creature
    )
    return token.but(space=None) if roomy else token


def _glance_on_the_way(draft: Draft, ways: Sequence[Sequence[Token]]) -> None:
    """For a mount and each of its riders, given at every step."""
    if draft.scene.fog != "sight" or not any(way[0].owner for way in ways):
        return
    for way in (way for way in ways if way[0].owner or way[0].light_ft):
        steps = list(pairwise(way))[:: -ceil(len(way) / _MAX_GLANCES)]
        places = [_facing(draft, there, behind.at) for behind, there in reversed(steps)]
        draft.glimpses.append(Glimpse(draft.state, places, swept_together(draft.state, places)))


def _facing(world: World, token: Token, came_from: Cell) -> Token:
    """A cone of light points the way that its bearer goes."""
    if token.light.angle == 360:
        return token
    (x0, y0), (x1, y1) = world.grid.centre(came_from), world.grid.centre(token.at)
    light = token.light.but(facing=round(degrees(atan2(y1 - y0, x1 - x0))) % 360)
    return token.model_copy(update={"light": light})


def _show(draft: Draft, places: Sequence[Token], play: Json) -> Audience:
    """Each seat is shown as much as it could see. Returns those who saw it all."""
    token, whole = places[0], draft.witnesses(places)
    draft.cue(play | {"token": token.id, "cells": [list(place.at) for place in places]}, whole)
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
