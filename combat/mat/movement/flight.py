"""The heights of a flight along some cells, and what it costs.

Height is a third axis, so a step can rise or sink 5 ft as it goes, under the rule for diagonals.
A flyer rises as early as it can and sinks as late, and does the rest straight up or down.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from math import inf, sqrt
from typing import NamedTuple

from combat.mat.board.heights import height_of
from combat.mat.board.mat import Creature, Mat
from combat.mat.board.ruler import feet_along
from combat.mat.geometry.cell_numbers import place_of
from combat.mat.geometry.grid import CELL_FT, Cell, Squares
from combat.mat.movement.routes import Node, Route, Stop
from combat.mat.movement.steps import SQUEEZING, Mover

# A step along one axis, two and three.
_PRICES = {
    "equal": (1, 1, 1),
    "alternating": (1, 1, 1),
    "exact": (1, sqrt(2), sqrt(3)),
    "none": (1, 2, 3),
}


class Spot(NamedTuple):
    cell: Cell
    altitude_ft: int


class Flight:
    def __init__(self, mover: Mover, odd: bool) -> None:
        assert mover.sky
        self._mover, self._sky, self._odd = mover, mover.sky, odd
        self._site = mover.sky.relief.at
        self._rule = mover.mat.options.diagonals
        self._squares = isinstance(mover.mat.grid, Squares)
        self._start = height_of(mover.mat, mover.creature)

    def lay(self, cells: Sequence[Cell], altitude_ft: int | None) -> list[Spot]:
        """To end at an altitude, or as near to it as what is below allows.

        With none it holds its height, or if it is on the ground, follows that while it is gentle.
        """
        sky, places = self._sky, [*map(place_of, cells)]
        grounds = [self._site(place).ground for place in places]
        grounds[0] = self._start - self._mover.creature.altitude_ft
        least = [self._start, *map(self._floor, places[1:])]
        held, landed = self._start, not self._mover.creature.altitude_ft
        for index, (place, to) in enumerate(pairwise(places), 1):
            if (hurdle := sky.hurdle(place, to)) > -inf:
                least[index - 1 : index + 1] = (
                    max(it, hurdle) for it in least[index - 1 : index + 1]
                )
            follows = landed and held - CELL_FT <= least[index]
            held = int(least[index] if follows and least[index] > -inf else max(held, least[index]))
            # On a chart, unseen ground is taken to lie no higher than the flyer.
            grounds[index] = min(grounds[index], held)
            landed = landed and held == grounds[index]
        end = held
        if altitude_ft is not None:
            end = int(max(grounds[-1] + altitude_ft, self._floor(places[-1])))
        least[-1] = max(least[-1], end)
        diagonals = [self._is_diagonal(a, b) for a, b in pairwise(cells)]
        up = self._climb(self._start, least, diagonals)
        down = self._climb(end, least[::-1], diagonals[::-1])[::-1]
        heights = [
            *((0, feet) for feet in range(self._start, min(up[0], down[0]), CELL_FT)),
            *enumerate(map(min, up, down)),
        ]
        heights += (
            (len(cells) - 1, feet) for feet in range(heights[-1][1] - CELL_FT, end - 1, -CELL_FT)
        )
        return [Spot(cells[index], max(0, feet - grounds[index])) for index, feet in heights]

    def _floor(self, place: int) -> float:
        sky = self._sky
        floor = sky.floor(place)
        return -inf if not floor and self._start < 0 and not sky.relief.is_charted(place) else floor

    def _is_diagonal(self, a: Cell, b: Cell) -> bool:
        return self._squares and a[0] != b[0] and a[1] != b[1]

    def _climb(self, start: int, least: Sequence[float], diagonals: Sequence[bool]) -> list[int]:
        """The height at each place, if it only rises. It is cheapest to rise on a diagonal."""
        rises, height = [0] * len(least), start
        spare: tuple[deque[int], deque[int]] = deque(), deque()
        for index, needed in enumerate(least):
            if index:
                spare[self._rule == "equal" or not diagonals[index - 1]].append(index)
            while height < needed:
                steps = spare[0] or spare[1]
                rises[steps.popleft() if steps else 0] += CELL_FT
                height += CELL_FT
        return [*accumulate(rises, initial=start)][1:]

    def priced(self, spots: Iterable[Spot]) -> Route:
        mover, prices, odd = self._mover, _PRICES[self._rule], self._odd
        (at, altitude), *rest = spots
        stops, cost = [Stop(Node(at, odd), 0, altitude)], 0.0
        height = self._start
        for to, altitude in rest:
            place = place_of(to)
            feet = self._site(place).ground + altitude
            axes = (to != at) + self._is_diagonal(at, to) + (feet != height)
            cost += prices[max(axes, 1) - 1]
            if axes > 1 and self._rule == "alternating":
                cost, odd = cost + odd, not odd
            if mover.small and to != at and (mover.space_at(at) or mover.space_at(to)):
                cost += SQUEEZING
            if mover.tolls:
                cost += sum(each.cost for each in mover.tolls.touching(place, feet))
            stops.append(Stop(Node(to, odd), cost, altitude))
            at, height = to, feet
        return Route(tuple(stops))


def feet_of(mat: Mat, creature: Creature, route: Route) -> float:
    """Its length. That of a flight counts height, and that of a walk is along the ground."""
    if not any(stop.altitude_ft for stop in route.stops):
        return feet_along(mat, route.cells)
    cells = [stop.node.cell for stop in route.stops]
    grounds = (mat.terrain.highest(mat.grid.footprint(cell, creature.fills)) for cell in cells)
    heights = [feet + stop.altitude_ft for feet, stop in zip(grounds, route.stops, strict=True)]
    return feet_along(mat, cells, heights)
