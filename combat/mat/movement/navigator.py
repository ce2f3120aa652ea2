"""The route that a move takes. A `Pathfinder` finds the cheapest, and this chooses among several.

It goes round harm if it can, flies over things or round them, and climbs or jumps as a last resort.
A move and a reach choose in the same way, so the route that is shown is the one that is taken.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise, product
from math import inf
from typing import NamedTuple

from combat.mat.board.heights import height_of
from combat.mat.board.mat import Creature, Mat
from combat.mat.board.terrain import MAX_HEIGHT_FT
from combat.mat.board.volumes import Hindrance
from combat.mat.geometry.cell_numbers import TILE_SIDE, place_of
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.size import SPAN
from combat.mat.movement.flight import Flight, Spot
from combat.mat.movement.reaches import Listing, Ways, listed
from combat.mat.movement.routes import TOLERANCE, Node, Pathfinder, Route, Stop
from combat.mat.movement.sky import RISING, Cruise
from combat.refusal import Refusal

# The most that going round harm may add to a route.
_DETOUR = 30


class _Kind(NamedTuple):
    """Of search."""

    wary: bool = False
    rises: bool = True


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
        self._flight = Flight(self.mover, odd) if self._cruise else None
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
        route = self._priced(self.start.cells) if self._flight else self.start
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

    def spots(self, cells: Sequence[Cell]) -> list[Spot]:
        """Each step of a move along these cells."""
        if self._flight:
            return self._flight.lay(cells, self.altitude_ft)
        return [Spot(cell, 0) for cell in cells]

    def follow(self, spots: Sequence[Spot], budget: float = inf) -> Route:
        """As much of a move, planned on what a seat knew, as this mat and the budget allow."""
        if self._flight is None:
            planned = Route(tuple(Stop(Node(spot.cell), 0) for spot in spots))
            return self._finder.follow(planned, budget, self._leaps)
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
        # A flyer's search begins at no cost, and adds a little for rising that may be free.
        sky, limit = self.mover.sky, most - (len(after.cells) - 1) * bool(self._flight)
        nodes = self._finder.list_reach(start, limit) if not sky or sky.is_open else ()
        if sky and not sky.is_open:
            limit += limit * RISING
            nodes = self._finder.list_reach(start, limit)
        leaps = self._leaps_from(after)
        if not leaps and self._is_plain(after, limit - start.cost):
            return Listing(nodes, {})

        @cache
        def ways(kind: _Kind) -> Ways:
            found = nodes if kind == _Kind() else self._other(kind, after).list_reach(start, limit)
            return Ways(self.mat.grid, found)

        def candidate(cell: Cell, kind: _Kind, _: float) -> Route | None:
            leg = ways(kind).to(cell)
            route = None if leg is None else self._joined(after, leg)
            if route:
                found_by[id(route)] = route, ways(kind)
            return route

        found_by: dict[int, tuple[Route, Ways]] = {}
        chosen: dict[Cell, tuple[Route, Ways | None]] = {}
        for cell in ways(_Kind()).cells:
            route = self._choose(partial(candidate, cell), sure_to=most)
            if route and route.cost <= most + TOLERANCE:
                chosen[cell] = found_by[id(route)]
        for cell, leap in leaps.items():
            way_round = chosen[cell][0] if cell in chosen else None
            # If its points go further than this reach does, a way round may lie beyond it.
            if (way_round or self._budget <= most) and not self._will_do(way_round):
                chosen[cell] = leap, None
        return listed(ways(_Kind()), chosen, most)

    def places(self, most: float) -> dict[Cell, float]:
        """Where a move that costs at most this can end, and for how much."""
        nodes, routes = self.reach(self.start, most)
        found: dict[Cell, float] = {}
        for index, (cell, _, cost, _) in enumerate(nodes):
            route = routes.get(index)
            if self.can_end(route) if route else self.mover.can_stop(cell):
                found[cell] = min(cost, found.get(cell, inf))
        return {cell: cost for cell, cost in found.items() if cost <= most + TOLERANCE}

    def _is_plain(self, after: Route, far: float) -> bool:
        """Whether the cheapest route is the one to take, at the cost that its search gives."""
        sky, tolls = self.mover.sky, self.mover.tolls
        level = self.altitude_ft in (None, self._creature.altitude_ft) and len(after.stops) == 1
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
        """In place of a leap."""
        return bool(
            way_round and way_round.cost <= self._budget + TOLERANCE and not way_round.end.climb
        )

    def _extend(self, route: Route, goal: Cell) -> Route:
        start, leap = self._set_out(route), self._leaps_from(route).get(goal)

        def candidate(kind: _Kind, most: float) -> Route | None:
            if kind == _Kind():
                most = self._budget if leap else inf
                return self._joined(
                    route, self._finder.extend(start, goal, most).stops[len(start.stops) :]
                )
            most += most * RISING if self._flight else 0
            with suppress(Refusal):
                leg = self._other(kind, route).extend(start, goal, most)
                return self._joined(route, leg.stops[len(start.stops) :])
            return None

        try:
            chosen = self._choose(candidate)
        except Refusal as refusal:
            if leap:
                return leap
            raise (
                self._cliff(route, goal) if refusal.code == "no_route" else None
            ) or refusal from None
        assert chosen
        return leap if leap and not self._will_do(chosen) else chosen

    def _choose(
        self, candidate: Callable[[_Kind, float], Route | None], sure_to: float = inf
    ) -> Route | None:
        """`candidate` finds every route that costs up to `sure_to`. None if that cannot tell."""

        def cheapest(wary: bool, most: float) -> Route | None:
            over = candidate(_Kind(wary), most)
            if over and self._has_risen(over):
                level = candidate(_Kind(wary, rises=False), over.cost)
                return level if level and level.cost <= over.cost + TOLERANCE else over
            return over

        route = cheapest(False, inf)
        if route is None or not (harms := self._harms(route)):
            return route
        most = min(self._budget, route.cost + _DETOUR)
        if route.cost > most + TOLERANCE:
            return route
        safe = cheapest(True, most)
        if safe and safe.cost <= most + TOLERANCE and not safe.end.climb:
            return safe if self._harms(safe) < harms else route
        return route if safe or most <= sure_to else None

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

    def _has_risen(self, route: Route) -> bool:
        """Over something that was in its way."""
        sky = self.mover.sky
        if sky is None or sky.is_open:
            return False
        steps = pairwise(map(place_of, route.cells))
        return any(sky.rise(at, to, sky.height_at(at)) for at, to in steps)

    def _other(self, kind: _Kind, after: Route) -> Pathfinder:
        cruise = self._cruise and self._cruise._replace(rises=kind.rises)
        wary_from = after.end.cell if kind.wary else None
        if (key := (kind, wary_from)) not in self._others:
            self._others[key] = Pathfinder(self.mat, *self._given, cruise, wary_from)
        return self._others[key]

    def _set_out(self, route: Route) -> Route:
        """Where the search for the next leg begins. A flight is priced afresh as a whole."""
        if self._flight is None:
            return route
        return Route((Stop(route.end._replace(odd=self.start.end.odd), 0),))

    def _joined(self, route: Route, leg: Sequence[Stop]) -> Route:
        if self._flight is None:
            return Route((*route.stops, *leg))
        return self._priced([*route.cells, *(stop.node.cell for stop in leg)])

    def _priced(self, cells: Sequence[Cell]) -> Route:
        assert self._flight
        return self._flight.priced(self.spots(cells))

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
