"""A reach as a client gets it: nodes, from which it traces the route to any cell."""

from collections.abc import Iterable, Mapping
from math import dist, inf
from typing import NamedTuple

from combat.mat.geometry.grid import Cell, Grid
from combat.mat.movement.routes import TOLERANCE, Node, Route, Stop
from combat.mat.movement.wavefront import ReachNode

_ALIKE = 1e-4  # of two distances from the straight line


class Listing(NamedTuple):
    nodes: Iterable[ReachNode]
    # By index, the route that ends at each node, or None for one that only lies on the way of
    # others. It is left empty if every node is the plain end of a cheapest route.
    routes: dict[int, Route | None]


class Ways:
    """What one search found."""

    def __init__(self, grid: Grid, nodes: Iterable[ReachNode]) -> None:
        self.nodes = list(nodes)
        self._centres = [grid.centre(cell) for cell, *_ in self.nodes]
        self._stops = [Stop(Node(cell, climb=climb), cost) for cell, climb, cost, _ in self.nodes]
        self.start = next(index for index, node in enumerate(self.nodes) if not node[3])
        self.cells: dict[Cell, int] = {}  # the cheapest node of each
        for index, (cell, _, cost, _) in enumerate(self.nodes):
            if cell not in self.cells or cost < self.nodes[self.cells[cell]][2] - TOLERANCE:
                self.cells[cell] = index

    def to(self, cell: Cell) -> list[Stop] | None:
        """The stops after the start, on the straightest of the cheapest ways."""
        if (index := self.cells.get(cell)) is None:
            return None
        centres, nodes, stops = self._centres, self.nodes, []
        (x0, y0), (x1, y1) = centres[self.start], centres[index]
        length = dist((x0, y0), (x1, y1)) or 1
        dx, dy = (x1 - x0) / length, (y1 - y0) / length
        while before := nodes[index][3]:
            stops.append(self._stops[index])
            least = inf
            for each in before:
                x, y = centres[each]
                if (straying := abs(dx * (y - y0) - dy * (x - x0))) < least - _ALIKE:
                    index, least = each, straying
        return stops[::-1]

    def leading_to(self, ends: Iterable[int]) -> list[int]:
        """Those nodes and all before them, in order."""
        found = {*ends}
        edge = [*found]
        while edge:
            edge += (fresh := {*self.nodes[edge.pop()][3]} - found)
            found |= fresh
        return sorted(found)


def listed(
    cheapest: Ways,
    chosen: Mapping[Cell, tuple[Route, Ways | None]],
    doubted: Mapping[Cell, float],
    most: float,
) -> Listing:
    """For each chosen cell a route, and the search that found it: none for a leap from the start.

    A doubted cell has only a cost, since a better route to it may leave the reach.
    """
    costs = {**doubted, **{cell: route.cost for cell, (route, _) in chosen.items()}}
    ends: dict[Ways, dict[int, Route]] = {cheapest: {}}
    for cell, (route, ways) in chosen.items():
        if ways:
            ends.setdefault(ways, {})[ways.cells[cell]] = route
    shown = [cheapest.start, *map(cheapest.cells.__getitem__, doubted)]
    nodes: list[ReachNode] = []
    routes: dict[int, Route | None] = {}
    for ways, own in ends.items():
        kept = ways.leading_to([*own, *shown] if ways is cheapest else own)
        numbers = {index: number for number, index in enumerate(kept, len(nodes))}
        for index in kept:
            cell, climb, _, before = ways.nodes[index]
            routes[len(nodes)] = own.get(index)
            cost = costs.get(cell, most + 1)
            nodes.append((cell, climb, cost, [numbers[each] for each in before]))
    start = next(number for number, node in enumerate(nodes) if not node[3])
    for cell, (route, ways) in chosen.items():
        if ways is None:
            routes[len(nodes)] = route
            nodes.append((cell, route.end.climb, route.cost, [start]))
    return Listing(nodes, routes)
