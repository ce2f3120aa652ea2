"""Cheapest routes and reach."""

from collections.abc import Iterable
from functools import cache
from heapq import heappop, heappush
from math import inf, sqrt

from combat.mat.board.mat import Creature, Mat
from combat.mat.geometry.grid import Cell, Squares
from combat.mat.geometry.points import offset
from combat.mat.movement.routes import TOLERANCE, Node, Reach, Route, Stop
from combat.mat.movement.steps import Step
from combat.refusal import Refusal
from tests.mat.plain.steps import Mover

# Up to this cost a leg is chosen from all of its ties, so that it is the one traced from a reach.
# Beyond it the ties can fill the whole mat.
_ALL_TIES = 32
# What a diagonal adds to a straight step, on average.
_DIAGONAL_EXTRA = {"equal": 0, "alternating": 0.5, "exact": sqrt(2) - 1, "none": 1}


class Pathfinder:
    def __init__(self, mat: Mat, creature: Creature, odd: bool = False) -> None:
        self.mat = mat
        self.mover = Mover(mat, creature)
        self.start = Route((Stop(Node(creature.at, odd), 0),))
        squares = isinstance(mat.grid, Squares)
        self._diagonal_extra = _DIAGONAL_EXTRA[mat.options.diagonals] if squares else 0

    def route(self, to: Cell, via: Iterable[Cell] = ()) -> Route:
        """The cheapest route through the waypoints. It ends early at a climb."""
        creature = self.mover.creature
        if other := self.mover.in_the_way(to):
            raise Refusal("no_route", f"{other.name} is already there.")
        if not self.mover.can_stop(to):
            raise Refusal("no_route", f"{creature.name} does not fit there.")
        route = self.through([*via, to])
        if other := self.mover.in_the_way(route.end.cell):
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
        return self._least_squeezed(self._search(after.stops[-1], budget=budget))

    def follow(self, route: Route, budget: float = inf) -> Route:
        """As much of a route, planned on what a seat knew, as this mat and the budget allow."""
        stops = list(self.start.stops)
        for cell in route.cells[1:]:
            node, cost, *_ = stops[-1]
            step = next((s for s in self.mover.steps_from(node.cell) if s.to == cell), None)
            if step is None or node.climb or self.mover.pinned:
                break
            stop = self._take(node, cost, step)
            if stop.cost > budget + TOLERANCE:
                break
            stops.append(stop)
        while len(stops) > 1 and not self._ends_at(stops[-1].node):
            stops.pop()
        return Route(tuple(stops))

    def _ends_at(self, node: Node) -> bool:
        mover = self.mover
        return not mover.in_the_way(node.cell) if node.climb else mover.can_stop(node.cell)

    def _least_squeezed(self, reach: Reach) -> Reach:
        @cache
        def squeezes(node: Node) -> int:
            before = map(squeezes, reach.previous.get(node, ()))
            return self.mover.tight(node.cell) + min(before, default=0)

        fewest = {node: min(map(squeezes, before)) for node, before in reach.previous.items()}
        kept = {n: [p for p in reach.previous[n] if squeezes(p) == fewest[n]] for n in fewest}
        return Reach(reach.costs, kept)

    def _extend(self, route: Route, goal: Cell) -> Route:
        name = self.mover.creature.name
        if self.mover.pinned:
            raise Refusal("no_route", f"{name} is stuck fast and cannot walk out.")
        if not self.mover.least.fits(goal):
            raise Refusal("no_route", f"{name} does not fit there.")
        own = self.mat.cells_of(self.mover.creature)
        cells = self.mat.grid.footprint(goal, self.mover.least.size)
        if all(cell in own or self.mover.entering(cell) for cell in cells):
            # A way round is better than a climb, which would stop the move.
            for over_climbs in (False, True):
                reach = self._search(route.stops[-1], goal=goal, over_climbs=over_climbs)
                if ends := [node for node in reach.costs if node.cell == goal]:
                    end = min(ends, key=lambda node: (round(reach.costs[node], 6), node))
                    return Route(
                        route.stops + self._trace(self._least_squeezed(reach), route.end, end)
                    )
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
        """Dijkstra, or A* given a goal. Of equal estimates it tries the straightest first."""
        reach = Reach({start.node: start.cost}, {})
        queue = [] if self.mover.pinned else [((start.cost, 0.0, 0.0), start.cost, start.node)]
        while queue:
            (estimate, _, _), cost, node = heappop(queue)
            if estimate > budget + TOLERANCE:
                break
            if node.cell == goal:
                if cost - start.cost > _ALL_TIES:
                    break
                budget = min(budget, estimate)
            if cost > reach.costs[node] or node.cell == goal or (node.climb and not over_climbs):
                continue
            for to, diagonal in self.mover.neighbours(node.cell):
                # No step costs less than 1, so most need not be worked out.
                if goal and reach.costs.get(Node(to, node.odd), inf) < cost + 1 - TOLERANCE:
                    continue
                step = self.mover.step(node.cell, to, diagonal)
                if step is None:
                    continue
                after, total, *_ = self._take(node, cost, step)
                known = reach.costs.get(after, inf)
                if total > min(budget, known) + TOLERANCE:
                    continue
                if total < known - TOLERANCE:
                    reach.costs[after], reach.previous[after] = total, []
                    rank = self._rank(start.node.cell, after, total, goal)
                    heappush(queue, (rank, total, after))
                reach.previous[after].append(node)
        return reach

    def _rank(
        self, start: Cell, node: Node, cost: float, goal: Cell | None
    ) -> tuple[float, float, float]:
        """The least that a route through this node can cost, then what breaks ties."""
        if goal is None:
            return cost, 0, 0
        grid, (x, y) = self.mat.grid, node.cell
        diagonals = min(abs(x - goal[0]), abs(y - goal[1]))
        steps = grid.steps(node.cell, goal)
        ahead = steps + diagonals * self._diagonal_extra
        if self._diagonal_extra == _DIAGONAL_EXTRA["none"]:
            steps += diagonals
        aside = abs(offset(grid.centre(start), grid.centre(goal), grid.centre(node.cell)))
        # An odd diagonal is half a point owed, which the next leg may have to pay.
        return round(cost + node.odd / 2 + ahead, 7), steps, aside

    def _take(self, node: Node, cost: float, step: Step) -> Stop:
        counts = step.diagonal and self.mat.options.diagonals == "alternating"
        surcharge = counts and node.odd
        return Stop(Node(step.to, node.odd != counts, step.climb), cost + step.cost + surcharge)
