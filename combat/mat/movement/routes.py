"""Cheapest routes and reach: by A* and Dijkstra, or by `wavefront` where that is quicker."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush
from itertools import groupby
from math import inf
from typing import Generic, NamedTuple, TypeVar

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.options import DIAGONAL_EXTRA
from combat.mat.geometry.cell_numbers import ROW, ROWS, TOP, cell_of, place_of
from combat.mat.geometry.grid import Cell, Squares
from combat.mat.geometry.points import offset
from combat.mat.movement.cut_off import is_cut_off
from combat.mat.movement.sky import Cruise
from combat.mat.movement.step_parts import CLIMB, ODD
from combat.mat.movement.steps import Mover
from combat.mat.movement.wavefront import (
    Leg,
    Priorities,
    Priority,
    ReachNode,
    Undecided,
    WaveSearch,
)
from combat.refusal import Refusal

# The effort allowed for one route, over all its legs: about a second of work.
MAX_SEARCH = 30_000
TOLERANCE = 1e-6

# Up to this cost a leg is chosen from all of its ties, so that it is the one traced from a reach.
# Beyond it the ties can fill the whole mat.
_ALL_TIES = 32
# Waves are quicker than a search for a leg of this many steps, or once it has searched this many.
_FAR = 16
_PATIENCE = 120
# And for a reach of this many points.
_NEAR, _FAR_REACH = 5, 100
# Cells searched forward for each one searched back from the goal, and before the first.
_FORWARD_SHARE, _FORWARD_ALONE = 8, 48
# Having searched this many more than twice its length, a leg may have no way at all.
_DOUBT = 300


class Node(NamedTuple):
    cell: Cell
    odd: bool = False  # an odd number of alternating diagonals lies behind
    climb: bool = False


# A node, or the number that `Mover.exits` gives it.
_Key = TypeVar("_Key", Node, int)


class Stop(NamedTuple):
    node: Node
    cost: float  # from the start of the route
    altitude_ft: int = 0
    fall_ft: int = 0  # on the way to it


@dataclass(frozen=True)
class Route:
    stops: tuple[Stop, ...]

    @cached_property
    def cells(self) -> list[Cell]:
        """Each once, though a flyer that rises straight up has several stops on one."""
        return [cell for cell, _ in groupby(stop.node.cell for stop in self.stops)]

    @property
    def cost(self) -> float:
        return self.stops[-1].cost

    @property
    def end(self) -> Node:
        return self.stops[-1].node

    @property
    def altitude_ft(self) -> int:
        return self.stops[-1].altitude_ft

    @property
    def fall_ft(self) -> int:
        return self.stops[-1].fall_ft

    @property
    def is_over(self) -> bool:
        """Whether it ends in a climb or a fall, from which no move goes on."""
        return self.end.climb or self.fall_ft > 0


class Reach(NamedTuple, Generic[_Key]):
    """The cost of each node, and every predecessor that gives that cost."""

    costs: dict[_Key, float]
    previous: dict[_Key, list[_Key]]


class Pathfinder:
    def __init__(
        self,
        mat: Mat,
        creature: Creature,
        odd: bool = False,
        passes: Iterable[str] = (),
        freed: bool = False,
        cruise: Cruise | None = None,
        wary_from: Cell | None = None,
    ) -> None:
        """A rider goes as its mount does. One that is `freed` walks out of what holds it fast."""
        self.mat = mat
        self.mover = Mover(mat, mat.bearer(creature), True, passes, cruise, wary_from)
        self._freed = freed
        self.start = Route((Stop(Node(creature.at, odd), 0),))
        squares = isinstance(mat.grid, Squares)
        self._diagonal_extra = DIAGONAL_EXTRA[mat.options.diagonals] if squares else 0
        self._waves = WaveSearch(self.mover, self._diagonal_extra, MAX_SEARCH)

    def route(self, to: Cell, via: Iterable[Cell] = ()) -> Route:
        """The cheapest route through the waypoints. It ends early at a climb."""
        self.check_end(to)
        return self.checked(self.through([*via, to]))

    def check_end(self, to: Cell, altitude_ft: int | None = None) -> None:
        mover = self.mover
        if other := mover.in_the_way(to, altitude_ft):
            raise Refusal("no_route", f"{other.name} is already there.")
        if to != mover.creature.at and not mover.can_rest(to):
            raise self._no_fit()

    def checked(self, route: Route) -> Route:
        """For one that may have ended early."""
        if other := self.mover.in_the_way(route.end.cell):
            raise Refusal(
                "no_route", f"{other.name} is {'below' if route.fall_ft else 'on the climb'}."
            )
        return route

    @property
    def effort(self) -> float:
        """Work done so far, by both searches."""
        return self.mover.effort + MAX_SEARCH - self._waves.allowance

    @property
    def stuck(self) -> bool:
        return not self._freed and self.mover.pinned

    def through(self, waypoints: Iterable[Cell]) -> Route:
        route = self.start
        for waypoint in waypoints:
            if waypoint != route.end.cell and not route.end.climb:
                route = self.extend(route, waypoint)
        return route

    def reach(self, after: Route, budget: float) -> Reach[Node]:
        """Everywhere that a route can go on to, for a total cost within the budget."""
        costs, previous = self._dijkstra(after.stops[-1], budget)
        nodes = {number: _node(number) for number in costs}
        return Reach(
            {nodes[number]: cost for number, cost in costs.items()},
            {nodes[number]: [nodes[n] for n in before] for number, before in previous.items()},
        )

    def list_reach(self, after: Route, budget: float) -> Iterable[ReachNode]:
        """The nodes of `reach`, in order."""
        start, points = after.stops[-1], budget + TOLERANCE - after.cost
        if _NEAR <= points <= _FAR_REACH and not (self.stuck or start.node.climb):
            with suppress(Undecided):
                return self._waves.reach(_number(start.node), start.cost, int(points))
        costs, previous = self._dijkstra(start, budget)
        order = sorted(costs)
        index = {node: number for number, node in enumerate(order)}.__getitem__
        return [
            (cell_of(n), n % ROW & CLIMB > 0, costs[n], sorted(map(index, previous.get(n, ()))))
            for n in order
        ]

    def leap(self, start: Stop, to: Cell) -> Stop | None:
        """One step up a cliff, or over its edge."""
        made = None if self.stuck else self.mover.leap_to(_number(start.node), to)
        return made and Stop(_node(made[0]), start.cost + made[1], fall_ft=made[2])

    def follow(self, route: Route, budget: float = inf, leaps: bool = False) -> Route:
        """As much of a route, planned on what a seat knew, as this mat and the budget allow.

        Only if it `leaps` can its last step be up a cliff or over an edge.
        """
        stops = list(self.start.stops)
        node, cost = _number(self.start.end), self.start.cost
        cells = route.cells
        for cell in () if self.stuck else cells[1:]:
            step = None if node % ROW & CLIMB else self.mover.exit_to(node, cell)
            if step is None or cost + step[1] > budget + TOLERANCE:
                break
            node, cost = step[0], cost + step[1]
            stops.append(Stop(_node(node), cost))
        if leaps and len(stops) == len(cells) - 1 and not stops[-1].node.climb:
            last = self.leap(stops[-1], cells[-1])
            stops += [last] if last and last.cost <= budget + TOLERANCE else []
        while len(stops) > 1 and not self._ends_at(stops[-1].node):
            stops.pop()
        return Route(tuple(stops))

    def _ends_at(self, node: Node) -> bool:
        """A climb ends a move even where it would not otherwise rest."""
        return (
            not self.mover.in_the_way(node.cell) if node.climb else self.mover.can_stop(node.cell)
        )

    def _no_fit(self) -> Refusal:
        return Refusal("no_route", f"{self.mover.creature.name} does not fit there.")

    def extend(self, route: Route, goal: Cell, most: float = inf) -> Route:
        """By one leg. A way that would cost over `most` in all may be taken for none."""
        name = self.mover.creature.name
        if self.stuck:
            raise Refusal("no_route", f"{name} is stuck fast and cannot walk out.")
        if not self.mover.fits_squeezed(goal):
            raise self._no_fit()
        own = self.mat.cells_of(self.mover.creature)
        cells = self.mat.grid.footprint(goal, self.mover.small or self.mover.size)
        enterable = all(cell in own or self.mover.entering(cell) for cell in cells)
        if enterable and (leg := self._leg(route.stops[-1], goal, most)):
            start = _number(route.end)
            stops = self._trace(leg, start)
            if self.mover.small and any(self.mover.space_at(stop.node.cell) for stop in stops):
                stops = self._trace(self._least_squeezed_leg(leg, start), start)
            return Route(route.stops + stops)
        raise Refusal("no_route", f"{name} has no way to get there.")

    def _leg(self, start: Stop, goal: Cell, most: float) -> Leg | None:
        if self.mat.grid.steps(start.node.cell, goal) < _FAR:
            with suppress(Undecided):
                return self._a_star_leg(start, goal, _PATIENCE, most)
        with suppress(Undecided):
            priority_of = self._priorities(start.node.cell, goal)
            return self._waves.leg(_number(start.node), start.cost, goal, priority_of, _ALL_TIES)
        return self._a_star_leg(start, goal, inf, most)

    def _a_star_leg(self, start: Stop, goal: Cell, patience: float, most: float) -> Leg | None:
        # A way round is better than a climb, which would stop the move.
        for over_climbs in (False, True):
            costs, previous = self._a_star(start, goal, over_climbs, patience, most)
            if ends := [n for n in range(place_of(goal), place_of(goal) + ROW) if n in costs]:
                end = min(ends, key=lambda node: round(costs[node], 6))
                return Leg(end, costs.__getitem__, previous.__getitem__)
            if not any(node % ROW & CLIMB for node in costs):
                break
        return None

    def _least_squeezed_leg(self, leg: Leg, start: int) -> Leg:
        previous: dict[int, list[int]] = {}
        edge = [leg.end]
        while edge:
            if (node := edge.pop()) != start and node not in previous:
                previous[node] = leg.previous(node)
                edge += previous[node]
        kept = _least_squeezed(sorted(previous, key=leg.cost), previous, self.mover.is_tight)
        return leg._replace(previous=kept.__getitem__)

    def _trace(self, leg: Leg, start: int) -> tuple[Stop, ...]:
        """Of the cheapest routes, the one nearest the straight line, as far as its first climb."""
        end = leg.end
        centre = self.mat.grid.centre
        a, b = centre(cell_of(start)), centre(cell_of(end))

        def straying(node: int) -> tuple[float, int]:
            return round(abs(offset(a, b, centre(cell_of(node)))), 4), node

        stops = []
        while end != start:
            stops.append(Stop(_node(end), leg.cost(end)))
            before = leg.previous(end)
            end = min(before, key=straying) if len(before) > 1 else before[0]
        stops.reverse()
        length = next((i + 1 for i, stop in enumerate(stops) if stop.node.climb), len(stops))
        return tuple(stops[:length])

    def _dijkstra(self, start: Stop, budget: float) -> Reach[int]:
        mover, first = self.mover, _number(start.node)
        costs, previous = found = Reach({first: start.cost}, {})
        queue = [] if self.stuck else [(start.cost, first)]
        budget += TOLERANCE
        while queue:
            cost, node = heappop(queue)
            if cost > costs[node] or cost + 1 > budget or node % ROW & CLIMB:
                continue
            self._check_effort()
            for after, price in mover.exits(node):
                total, known = cost + price, costs.get(after, inf)
                if total > known + TOLERANCE or total > budget:
                    continue
                if total < known - TOLERANCE:
                    costs[after], previous[after] = total, [node]
                    heappush(queue, (total, after))
                else:
                    previous[after].append(node)
        if mover.small:
            order = sorted(previous, key=costs.__getitem__)
            return Reach(costs, _least_squeezed(order, previous, mover.is_tight))
        return found

    def _a_star(
        self, start: Stop, goal: Cell, over_climbs: bool, patience: float, most: float
    ) -> Reach[int]:
        """Of equal estimates it tries the straightest first."""
        mover, first, last = self.mover, _number(start.node), place_of(goal)
        costs, previous = found = Reach({first: start.cost}, {})
        priority_of = self._priorities(start.node.cell, goal)
        queue = [priority_of(first, start.cost)]
        behind = self._leading_to(last, place_of(start.node.cell))
        doubt = 2 * self.mat.grid.steps(start.node.cell, goal) + _DOUBT
        alternating = self._diagonal_extra == DIAGONAL_EXTRA["alternating"]
        searched, best = 0, most + 1  # an estimate may count half a point that is never paid
        while queue:
            estimate, _, _, cost, node = heappop(queue)
            if estimate > best:
                break
            if last <= node < last + ROW:
                if cost - start.cost > _ALL_TIES:
                    break
                best = min(best, estimate + TOLERANCE)
                continue
            if cost > costs[node] or (node % ROW & CLIMB and not over_climbs):
                continue
            # No route goes through a node whose twin is cheaper by more than a diagonal's due.
            if alternating:
                odd = node % ROW & ODD
                if costs.get(node - ODD if odd else node + ODD, inf) < cost - (not odd):
                    continue
            searched += 1
            if searched == doubt and is_cut_off(mover, first, goal):
                return Reach({}, {})
            if searched % _FORWARD_SHARE == 0:
                self._check_effort()
                if searched > patience:
                    raise Undecided
                # A shut room is found out from inside, long before the rest of the mat is searched.
                if searched > _FORWARD_ALONE and not next(behind, True):
                    return Reach({}, {})
            for after, price in mover.exits(node):
                total, known = cost + price, costs.get(after, inf)
                if total > known + TOLERANCE:
                    continue
                if total < known - TOLERANCE:
                    costs[after], previous[after] = total, [node]
                    heappush(queue, priority_of(after, total))
                else:
                    previous[after].append(node)
        return found

    def _priorities(self, start: Cell, goal: Cell) -> Priorities:
        grid, extra = self.mat.grid, self._diagonal_extra
        line = grid.centre(start), grid.centre(goal)
        goal_x, goal_y = goal[0], goal[1] + TOP
        line_x, line_y = goal[0] - start[0], goal[1] - start[1]

        def on_hexes(node: int, cost: float) -> Priority:
            cell = cell_of(node)
            steps = grid.steps(cell, goal)
            return cost + steps, steps, abs(offset(*line, grid.centre(cell))), cost, node

        def on_squares(node: int, cost: float) -> Priority:
            x, y = divmod(node // ROW, ROWS)
            x, y = x - goal_x, y - goal_y
            aside = abs(line_x * y - line_y * x)
            steps, diagonals = abs(x), abs(y)
            if steps < diagonals:
                steps, diagonals = diagonals, steps
            if not extra:
                return cost + steps, steps, aside, cost, node
            # An odd diagonal is half a point owed, which the next leg may have to pay.
            owed = 0.5 if node % ROW & ODD else 0
            estimate = round(cost + owed + (steps + diagonals * extra), 7)
            return estimate, steps + diagonals if extra == 1 else steps, aside, cost, node

        return on_squares if isinstance(grid, Squares) else on_hexes

    def _leading_to(self, goal: int, start: int) -> Iterator[bool]:
        """Floods back from the goal, a place at a time. Yields False if the start is cut off."""
        seen, edge = {goal}, deque([goal])
        while edge and start not in seen:
            found = self.mover.entrances(edge.popleft(), but=seen)
            seen.update(found)
            edge.extend(found)
            yield True
        yield start in seen

    def _check_effort(self) -> None:
        if self.mover.effort > MAX_SEARCH:
            raise too_long()


def too_long() -> Refusal:
    return Refusal("too_large", "That route is too long to work out. Move in stages.")


def _least_squeezed(
    cheapest_first: Iterable[int], previous: Mapping[int, list[int]], tight: Callable[[int], bool]
) -> dict[int, list[int]]:
    """Of equally cheap ways to each node, those through the fewest places where it squeezes."""
    squeezes: dict[int, int] = {}  # where there are any
    kept = {}
    for node in cheapest_first:
        before, least = previous[node], 0
        if not squeezes.keys().isdisjoint(before):
            least = min(squeezes.get(each, 0) for each in before)
            before = [each for each in before if squeezes.get(each, 0) == least]
        kept[node] = before
        if count := least + tight(node):
            squeezes[node] = count
    return kept


def _number(node: Node) -> int:
    return place_of(node.cell) + node.odd * ODD + node.climb * CLIMB


def _node(number: int) -> Node:
    marks = number % ROW
    return Node(cell_of(number), marks & ODD > 0, marks & CLIMB > 0)
