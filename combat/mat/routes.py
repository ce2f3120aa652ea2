"""Cheapest routes and reach."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from combat.mat.geometry import offset
from combat.mat.grid import Cell
from combat.mat.mat import Creature, Mat
from combat.mat.steps import Mover, Step
from combat.refusal import Refusal

# Cells looked at for one route, over all its legs, with a large token counting for each cell.
MAX_SEARCH = 150_000
TOLERANCE = 1e-6


class Node(NamedTuple):
    cell: Cell
    odd: bool = False  # an odd number of alternating diagonals lies behind
    climb: bool = False


class Stop(NamedTuple):
    node: Node
    cost: float  # from the start of the route


@dataclass(frozen=True)
class Route:
    stops: tuple[Stop, ...]

    @property
    def cells(self) -> list[Cell]:
        return [stop.node.cell for stop in self.stops]

    @property
    def cost(self) -> float:
        return self.stops[-1].cost

    @property
    def end(self) -> Node:
        return self.stops[-1].node


@dataclass
class Reach:
    """The cost of each node, and every predecessor that gives that cost."""

    costs: dict[Node, float]
    previous: dict[Node, list[Node]] = field(default_factory=dict)

    def cheapest(self, nodes: Iterable[Node]) -> Node | None:
        reached = (node for node in nodes if node in self.costs)
        return min(reached, key=lambda node: (round(self.costs[node], 6), node), default=None)


class Pathfinder:
    def __init__(self, mat: Mat, creature: Creature, odd: bool = False) -> None:
        self.mat = mat
        self.mover = Mover(mat, creature)
        self.start = Route((Stop(Node(creature.at, odd), 0),))
        self._allowance = MAX_SEARCH // len(mat.cells_of(creature))

    def route(self, to: Cell, via: Iterable[Cell] = ()) -> Route:
        """The cheapest route through the waypoints. It ends early at a climb."""
        creature = self.mover.creature
        if other := self.mat.in_the_way(creature, to):
            raise Refusal("no_route", f"{other.name} is already there.")
        route = self.through([*via, to])
        if other := self.mat.in_the_way(creature, route.end.cell):
            raise Refusal("no_route", f"{other.name} is on the climb.")
        return route

    def through(self, waypoints: Iterable[Cell]) -> Route:
        route = self.start
        for waypoint in waypoints:
            if waypoint != route.end.cell and not route.end.climb:
                route = self._extend(route, waypoint)
        return route

    def reach(self, after: Route, budget: float) -> Reach:
        """Everywhere that a route can go on to, for a total cost within the budget."""
        return self._search(after.stops[-1], budget=budget)

    def follow(self, route: Route) -> Route:
        """As much of a route, planned on what a seat knew, as this mat allows."""
        stops = list(self.start.stops)
        for cell in route.cells[1:]:
            node, cost = stops[-1]
            step = next((s for s in self.mover.steps_from(node.cell) if s.to == cell), None)
            if step is None:
                break
            stops.append(self._take(node, cost, step))
        while len(stops) > 1 and not self.mover.can_stop(stops[-1].node.cell):
            stops.pop()
        return Route(tuple(stops))

    def _extend(self, route: Route, goal: Cell) -> Route:
        name = self.mover.creature.name
        if self.mover.pinned:
            raise Refusal("no_route", f"{name} is stuck fast and cannot walk out.")
        if not self.mover.fits(goal):
            raise Refusal("no_route", f"{name} does not fit there.")
        own = self.mat.cells_of(self.mover.creature)
        cells = self.mat.cells_of(self.mover.creature, goal)
        if all(cell in own or self.mover.entering(cell) for cell in cells):
            # A way round is better than a climb, which would stop the move.
            for over_climbs in (False, True):
                reach = self._search(route.stops[-1], goal=goal, over_climbs=over_climbs)
                if end := reach.cheapest(node for node in reach.costs if node.cell == goal):
                    return Route(route.stops + self._trace(reach, route.end, end))
                if not any(node.climb for node in reach.costs):
                    break
        raise Refusal("no_route", f"{name} has no way to get there.")

    def _trace(self, reach: Reach, start: Node, end: Node) -> tuple[Stop, ...]:
        """Of the cheapest routes, the one nearest the straight line, as far as its first climb."""
        centre = self.mat.grid.centre
        line = centre(start.cell), centre(end.cell)
        nodes = []
        while end != start:
            nodes.append(end)
            end = min(
                reach.previous[end],
                key=lambda node: (round(abs(offset(*line, centre(node.cell))), 4), node),
            )
        nodes.reverse()
        length = next((i + 1 for i, node in enumerate(nodes) if node.climb), len(nodes))
        return tuple(Stop(node, reach.costs[node]) for node in nodes[:length])

    def _search(
        self, start: Stop, budget: float = inf, goal: Cell | None = None, over_climbs: bool = False
    ) -> Reach:
        """Dijkstra, or A* given a goal. It goes on through ties, to find every cheapest route."""
        reach = Reach({start.node: start.cost})
        queue = [] if self.mover.pinned else [(start.cost, start.cost, start.node)]
        while queue:
            estimate, cost, node = heappop(queue)
            if estimate > budget + TOLERANCE:
                break
            if node.cell == goal:
                budget = min(budget, cost)
            if cost > reach.costs[node] or node.cell == goal or (node.climb and not over_climbs):
                continue
            self._allowance -= 1
            if self._allowance < 0:
                raise Refusal("too_large", "That route is too long to work out. Move in stages.")
            for step in self.mover.steps_from(node.cell):
                after, total = self._take(node, cost, step)
                known = reach.costs.get(after, inf)
                if total > min(budget, known) + TOLERANCE:
                    continue
                if total < known - TOLERANCE:
                    reach.costs[after], reach.previous[after] = total, []
                    ahead = self.mat.grid.steps(after.cell, goal) if goal else 0
                    heappush(queue, (total + ahead, total, after))
                reach.previous[after].append(node)
        return reach

    def _take(self, node: Node, cost: float, step: Step) -> Stop:
        counts = step.diagonal and self.mat.options.diagonals == "alternating"
        surcharge = counts and node.odd
        return Stop(Node(step.to, node.odd != counts, step.climb), cost + step.cost + surcharge)
