"""The route that a move takes. A `Pathfinder` finds the cheapest, and this chooses among several.

It goes round harm if it can, flies over things or round them, and climbs or jumps as a last resort.
A move and a reach choose in the same way, so the route that is shown is the one that is taken.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise, product, takewhile
from math import inf
from typing import NamedTuple

from combat.mat.board.heights import ground_ft, height_of
from combat.mat.board.mat import Creature, Mat
from combat.mat.board.terrain import MAX_HEIGHT_FT
from combat.mat.board.volumes import Hindrance
from combat.mat.geometry.cell_numbers import TILE_SIDE, place_of
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.size import SPAN
from combat.mat.movement.flight import Flight, Spot
from combat.mat.movement.reaches import Listing, Ways, listed
from combat.mat.movement.routes import (
    MAX_SEARCH,
    TOLERANCE,
    Node,
    Pathfinder,
    Route,
    Stop,
    too_long,
)
from combat.mat.movement.sky import RISING, Cruise
from combat.refusal import Refusal

# The most that going round harm may add to a route.
_DETOUR = 30
_MOST_EFFORT = 2 * MAX_SEARCH  # of all its searches


class _Kind(NamedTuple):
    """Of search."""

    wary: bool = False
    rises: bool = True


class _Option(NamedTuple):
    route: Route
    forced_up: bool = False  # a flight, by something in its way
    ways: Ways | None = None  # the reach that it is from


class Navigator:
    def __init__(
        self,
        mat: Mat,
        creature: Creature,
        odd: bool = False,
        passes: Iterable[str] = (),
        freed: bool = False,
        *,
        altitude_ft: int | None = None,
        budget: float = inf,
        leaps: bool = False,
    ) -> None:
        """`altitude_ft` is where its routes end, and `budget` what a way round may cost.

        If it `leaps`, a leg of one step can be up a cliff or over its edge.
        """
        self.mat, self.altitude_ft, self._budget, self._leaps = mat, altitude_ft, budget, leaps
        self._creature = creature = mat.bearer(creature)
        self._given = creature, odd, tuple(passes), freed
        self._cruise = None
        if creature.gait == "fly" or creature.altitude_ft or altitude_ft:
            above = max(0, (altitude_ft or 0) - creature.altitude_ft)
            self._cruise = Cruise(height_of(mat, creature) + above, rises=True)
        self._finder = Pathfinder(mat, *self._given, self._cruise)
        self._others: dict[tuple[_Kind, Cell | None], Pathfinder] = {}
        self.mover = self._finder.mover
        self._flight = Flight(self.mover, odd, altitude_ft) if self._cruise else None
        self._holds = altitude_ft in (None, creature.altitude_ft)
        self.start = Route((Stop(Node(creature.at, odd), 0, creature.altitude_ft),))

    def heedless(self) -> "Navigator":
        """For a walk that only walls and ground can stop."""
        return Navigator(
            replace(self.mat, creatures=()),
            self._creature,
            self.start.end.odd,
            freed=True,
            altitude_ft=self.altitude_ft,
            budget=self._budget,
            leaps=self._leaps,
        )

    @property
    def effort(self) -> float:
        return sum(finder.effort for finder in (self._finder, *self._others.values()))

    def route(self, to: Cell, via: Iterable[Cell] = ()) -> Route:
        """It ends early at a climb or a fall."""
        if self._flight is None:
            self._finder.check_end(to)
            return self._finder.checked(self.through([*via, to]))
        route = self.through([*via, to])
        self._finder.check_end(to, route.altitude_ft)
        if fault := self._fault(route):
            raise Refusal("no_route", fault)
        return route

    def through(self, waypoints: Iterable[Cell]) -> Route:
        route = self.start if self._holds else self._priced(self.start.cells)
        for waypoint in waypoints:
            if waypoint != route.end.cell and not route.is_over:
                route = self._extend(route, waypoint)
        return route

    def can_end(self, route: Route) -> bool:
        return self.mover.can_stop(route.end.cell, route.altitude_ft) and not self._fault(route)

    def areas(self, route: Route) -> list[Hindrance]:
        """The lasting areas that a route enters, in order."""
        steps = pairwise(map(self._touching, route.stops)) if self.mover.tolls else ()
        return [*{each: None for was, now in steps for each in now if each not in was}]

    def spots(
        self, cells: Sequence[Cell], budget: float = inf, chart: Mat | None = None
    ) -> list[Spot]:
        """Each step of a move along these cells.

        A flight is laid only as far as it can go, and by the chart that it was planned on, if any.
        """
        if self._flight is None:
            return [Spot(cell, 0) for cell in cells]
        if chart is not None:
            planner = Navigator(chart, *self._given, altitude_ft=self.altitude_ft)
            assert planner._flight
            return self._flight.following(planner._flight, cells)
        steps = takewhile(lambda it: self.mover.exit_to(place_of(it[0]), it[1]), pairwise(cells))
        flown = [cells[0], *(to for _, to in steps)][: int(min(budget, len(cells))) + 1]
        if self._is_level:
            return [Spot(cell, self._creature.altitude_ft) for cell in flown]
        while flown[1:] and self._flight.outline(flown).cost > budget + TOLERANCE:
            flown.pop()
        return self._flight.lay(flown)

    def follow(self, spots: Sequence[Spot], budget: float = inf) -> Route:
        """As much of a move, planned on what a seat knew, as this mat and the budget allow."""
        if self._flight is None or (self._is_level and len({up for _, up in spots}) == 1):
            planned = Route(tuple(Stop(Node(spot.cell), 0) for spot in spots))
            route = self._finder.follow(planned, budget, self._leaps)
            if self._flight is None or self._is_level:
                return self._aloft(route)
        first, *rest = self._flight.priced(spots).stops
        stops, mover = [first], self.mover
        for stop in rest:
            at, to = stops[-1].node.cell, stop.node.cell
            if stop.cost > budget + TOLERANCE or stop.altitude_ft > MAX_HEIGHT_FT:
                break
            if at != to and not mover.exit_to(place_of(at), to):
                break
            stops.append(stop)
        while len(stops) > 1 and not mover.can_stop(stops[-1].node.cell, stops[-1].altitude_ft):
            stops.pop()
        return Route(tuple(stops))

    def reach(self, after: Route, most: float) -> Listing:
        """Everywhere that a route can go on to, for a total cost of at most this."""
        if after.is_over:
            return Listing([(after.end.cell, after.end.climb, after.cost, [])], {0: after})
        start = self._set_out(after)
        sky, limit = self.mover.sky, self._search_limit(after, most)
        # In the open a flyer's search makes nothing of rising, so it need go no further.
        near = limit / (1 + RISING) if sky else limit
        nodes = self._finder.list_reach(start, near) if not sky or sky.is_open else ()
        if sky and (self.mover.tolls or not sky.is_open):
            nodes = self._finder.list_reach(start, limit)
        leaps = self._leaps_from(after)
        if not leaps and self._is_plain(after, near - start.cost):
            return Listing(nodes, {})

        @cache
        def ways(kind: _Kind) -> Ways:
            found = nodes if kind == _Kind() else self._other(kind, after).list_reach(start, limit)
            return Ways(self.mat.grid, found)

        behind = after.cells

        def candidate(cell: Cell, kind: _Kind, most: float) -> _Option | None:
            leg = ways(kind).to(cell)
            if leg is None or (leg and leg[-1].cost > self._search_limit(after, most) + TOLERANCE):
                return None
            # Only lasting areas need each stop of a flight.
            if self._flight and self.mover.tolls is None:
                cells = [*behind, *(stop.node.cell for stop in leg)]
                if sky and sky.is_open and not any(map(self.mover.space_at, cells)):
                    return _Option(self._flight.in_the_open(cells), False, ways(kind))
                flown = self._flight.outline(cells), self._flight.is_forced_up(cells)
                return _Option(*flown, ways(kind))
            return self._joined(after, leg)._replace(ways=ways(kind))

        chosen: dict[Cell, tuple[Route, Ways | None]] = {}
        doubted: dict[Cell, float] = {}
        for cell in ways(_Kind()).cells:
            if self.mat.grid.steps(after.end.cell, cell) > most:
                continue
            if option := self._choose(partial(candidate, cell), sure_to=most):
                if option.route.cost <= most + TOLERANCE:
                    chosen[cell] = option.route, option.ways
            elif cheapest := candidate(cell, _Kind(), inf):
                doubted[cell] = cheapest.route.cost
        for cell, leap in leaps.items():
            way_round = chosen[cell][0] if cell in chosen else None
            # If its points go further than this reach does, a way round may lie beyond it.
            if (way_round or self._budget <= most) and not self._will_do(way_round):
                chosen[cell] = leap, None
        return listed(ways(_Kind()), chosen, doubted, most)

    def places(self, most: float) -> dict[Cell, float]:
        """Where a move that costs at most this can end, and for how much."""
        nodes, routes = self.reach(self.start, most)
        found: dict[Cell, float] = {}
        for index, (cell, _, cost, _) in enumerate(nodes):
            route = routes.get(index)
            if (route and self.can_end(route)) if routes else self.mover.can_stop(cell):
                found[cell] = min(cost, found.get(cell, inf))
        return {cell: cost for cell, cost in found.items() if cost <= most + TOLERANCE}

    @property
    def prices_each_route(self) -> bool:
        """Whether a reach is slow to work out, being of flights that may rise or sink."""
        return self._flight is not None and not self._is_level

    def _is_plain(self, after: Route, far: float) -> bool:
        """Whether the cheapest route is the one to take, at the cost that its search gives."""
        sky, tolls = self.mover.sky, self.mover.tolls
        level = self._holds and len(after.stops) == 1
        if (sky and not (sky.is_open and level)) or self.areas(after):
            return False
        if tolls is None:
            return True
        spans = self.mat.grid.spans_around(after.end.cell, far + SPAN[self._creature.size])
        xs, ys = (range(each.start // TILE_SIDE, each.stop // TILE_SIDE + 1) for each in spans)
        return not any(map(tolls.near, product(xs, ys)))

    def _leaps_from(self, route: Route) -> dict[Cell, Route]:
        if not (self._leaps and self.mover.slopes):
            return {}
        beside = (to for to, _ in self.mover.neighbours(route.end.cell))
        stops = (self._finder.leap(route.stops[-1], to) for to in beside)
        return {stop.node.cell: Route((*route.stops, stop)) for stop in stops if stop}

    def _will_do(self, way_round: Route | None) -> bool:
        """In place of a leap. One through the unknown may not be there at all."""
        if way_round is None or way_round.cost > self._budget + TOLERANCE or way_round.end.climb:
            return False
        return all(ground_ft(self.mat, cell) is not None for cell in way_round.cells)

    def _extend(self, route: Route, goal: Cell) -> Route:
        if self.effort > _MOST_EFFORT:
            raise too_long()
        start, leap = self._set_out(route), self._leaps_from(route).get(goal)

        def candidate(kind: _Kind, most: float) -> _Option | None:
            found, limit = None, self._search_limit(route, most)
            if kind == _Kind():
                found = self._finder.extend(start, goal, self._budget if leap else inf)
            else:
                with suppress(Refusal):
                    found = self._other(kind, route).extend(start, goal, limit)
            if found is None or found.cost > limit + TOLERANCE:
                return None
            return self._joined(route, found.stops[len(start.stops) :])

        try:
            chosen = self._choose(candidate)
        except Refusal as refusal:
            if leap:
                return leap
            cliff = self._cliff(route, goal) if refusal.code == "no_route" else None
            raise cliff or refusal from None
        assert chosen
        return leap if leap and not self._will_do(chosen.route) else chosen.route

    def _choose(
        self, candidate: Callable[[_Kind, float], _Option | None], sure_to: float = inf
    ) -> _Option | None:
        """`candidate` finds every route that costs up to `sure_to`. None if that cannot tell."""
        cheapest = _over_or_round(candidate, False, inf)
        if cheapest is None or not (harms := self._harms(cheapest.route)):
            return cheapest
        most = min(self._budget, cheapest.route.cost + _DETOUR) + TOLERANCE
        if cheapest.route.cost > most:
            return cheapest
        safe = _over_or_round(candidate, True, most)
        if safe and safe.route.cost <= most and not safe.route.end.climb:
            return safe if self._harms(safe.route) < harms else cheapest
        return cheapest if safe or most <= sure_to + TOLERANCE else None

    def _harms(self, route: Route) -> int:
        """How many it enters and leaves behind."""
        entered = [each for each in self.areas(route) if each.harms]
        return len({*entered}.difference(self._touching(route.stops[-1]))) if entered else 0

    def _touching(self, stop: Stop) -> tuple[Hindrance, ...]:
        tolls, sky, place = self.mover.tolls, self.mover.sky, place_of(stop.node.cell)
        assert tolls
        return tolls.touching(
            place, sky.relief.at(place).ground + stop.altitude_ft if sky else None
        )

    def _other(self, kind: _Kind, after: Route) -> Pathfinder:
        cruise = self._cruise and self._cruise._replace(rises=kind.rises)
        wary_from = after.end.cell if kind.wary else None
        if (key := (kind, wary_from)) not in self._others:
            self._others[key] = Pathfinder(self.mat, *self._given, cruise, wary_from)
        return self._others[key]

    def _search_limit(self, after: Route, most: float) -> float:
        """A flyer's search begins at no cost, and adds a little for rising that may be free."""
        return (most - len(after.cells) + 1) * (1 + RISING) if self._flight else most

    def _set_out(self, route: Route) -> Route:
        """Where the search for the next leg begins. A flight is priced afresh as a whole."""
        if self._flight is None:
            return route
        return Route((Stop(route.end._replace(odd=self.start.end.odd), 0),))

    def _joined(self, route: Route, leg: Sequence[Stop]) -> _Option:
        if self._flight is None:
            return _Option(Route((*route.stops, *leg)))
        if self._is_level and len(route.stops) == 1:
            return _Option(self._aloft(Route((*route.stops, *leg))))
        cells = [*route.cells, *(stop.node.cell for stop in leg)]
        return _Option(self._priced(cells), self._flight.is_forced_up(cells))

    @property
    def _is_level(self) -> bool:
        """Whether it flies as on a flat mat, as far as has been looked. A search then prices it."""
        sky = self.mover.sky
        return sky is not None and sky.is_open and self._holds and not self.mover.tolls

    def _aloft(self, route: Route) -> Route:
        up = self._creature.altitude_ft
        return Route(tuple(stop._replace(altitude_ft=up) for stop in route.stops)) if up else route

    def _priced(self, cells: Sequence[Cell]) -> Route:
        assert self._flight
        return self._flight.priced(self._flight.lay(cells))

    def _fault(self, route: Route) -> str | None:
        """What is wrong with the heights of a flight."""
        name = self._creature.name
        if any(stop.altitude_ft > MAX_HEIGHT_FT for stop in route.stops):
            return f"{name} cannot fly so far above the ground."
        if self.altitude_ft not in (None, route.altitude_ft):
            return f"{name} does not fit there at that altitude. Fly higher."
        return None

    def _cliff(self, route: Route, goal: Cell) -> Refusal | None:
        """If there would be a way but for one."""
        if not self.mover.slopes:
            return None
        me, grid = self._creature, self.mat.grid
        there = replace(me, at=route.end.cell, space=self.mover.space_at(route.end.cell))
        climber = Pathfinder(self.mat, replace(there, gait="climb"), False, *self._given[2:])
        try:
            climber.extend(climber.start, goal, grid.steps(route.end.cell, goal) * 2 + _DETOUR)
        except Refusal:
            return None
        slopes = self.mover.slopes
        down = slopes.relief.rise(place_of(route.end.cell), place_of(goal)) < 0
        how = "jump down" if down else "climb it"
        advice = f", or {how}: stand beside it, and move one step" if self._leaps else ""
        return Refusal(
            "no_route", f"A cliff is in the way. {me.name} needs stairs or a ladder{advice}."
        )


def _over_or_round(
    candidate: Callable[[_Kind, float], _Option | None], wary: bool, most: float
) -> _Option | None:
    """A flight that would have to rise goes round instead, if that costs no more."""
    over = candidate(_Kind(wary), most)
    level = candidate(_Kind(wary, False), over.route.cost) if over and over.forced_up else None
    return level if over and level and level.route.cost <= over.route.cost + TOLERANCE else over
