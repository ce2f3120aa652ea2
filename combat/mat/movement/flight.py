"""The heights of a flight along some cells, and what it costs.

Height is a third axis, so a step can rise or sink 5 ft as it goes, under the rule for diagonals.
A flyer rises as early as it can and sinks as late, and does the rest straight up or down.
"""

from collections import deque
from collections.abc import Sequence
from functools import cached_property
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


class _Hop(NamedTuple):
    """A step across, and the place that it leads to."""

    place: int
    ground: int
    floor: float
    hurdle: float  # both ends of the step must be this high
    diagonal: bool
    extra: int  # for squeezing
    forces_up: bool


class Flight:
    def __init__(self, mover: Mover, odd: bool, altitude_ft: int | None) -> None:
        """It ends at the altitude, or as near to that as what is below allows.

        With none it holds its height, or if it is on the ground, follows that while it is gentle.
        """
        assert mover.sky
        self._mover, self._sky, self._odd, self._wish = mover, mover.sky, odd, altitude_ft
        self._rule = mover.mat.options.diagonals
        self._start = height_of(mover.mat, mover.creature)
        self._known: dict[tuple[Cell, Cell], _Hop] = {}
        self._alike: dict[tuple[int, int], Route] = {}
        self._squares = isinstance(mover.mat.grid, Squares)

    @cached_property
    def _first(self) -> _Hop:
        me = self._mover.creature
        return self._hop(me.at, me.at)._replace(ground=self._start - me.altitude_ft)

    def lay(self, cells: Sequence[Cell]) -> list[Spot]:
        """Each step of a flight along these cells."""
        hops = self._hops(cells)
        return [Spot(cells[n], max(0, feet - hops[n].ground)) for n, feet in self._heights(hops)]

    def following(self, plan: "Flight", cells: Sequence[Cell]) -> list[Spot]:
        """Each step of a flight that was laid on a chart, as far as this mat allows.

        It yields to ground only as it comes to it, so a flight that is cut short tells of none.
        """
        charted, at, height = plan._hops(cells), 0, self._start
        hops, steps = self._hops(cells), [(0, height)]
        for index, planned in plan._heights(charted)[1:]:
            hop, walks = hops[index], height == hops[at].ground and planned == charted[index].ground
            feet = min(max(planned, height - CELL_FT), height + CELL_FT)
            if walks and abs(hop.ground - height) <= CELL_FT:
                feet = hop.ground
            feet = int(max(feet, hop.floor))
            if feet > height + CELL_FT or (index != at and hop.hurdle > min(feet, height)):
                break
            steps += [(index, feet)] * ((index, feet) != steps[-1])
            at, height = index, feet
        else:
            end = (
                height if self._wish is None else max(hops[at].ground + self._wish, hops[at].floor)
            )
            way = CELL_FT if end > height else -CELL_FT
            steps += ((at, feet) for feet in range(height + way, int(end) + way, way))
        return [Spot(cells[n], max(0, feet - hops[n].ground)) for n, feet in steps]

    def priced(self, spots: Sequence[Spot]) -> Route:
        cells = [cell for cell, _ in spots]
        hops = self._hops(cells)
        heights = [(n, hops[n].ground + altitude) for n, (_, altitude) in enumerate(spots)]
        costs = self._costs(hops, heights)
        stops = zip(spots, costs, strict=True)
        return Route(tuple(Stop(Node(at, odd), cost, up) for (at, up), (cost, odd) in stops))

    def outline(self, cells: Sequence[Cell]) -> Route:
        """The first, the highest and the last of the stops along these cells, which is quicker."""
        hops = self._hops(cells)
        heights = self._heights(hops)
        cost, odd = self._costs(hops, heights)[-1]
        up, highest = max((feet - hops[n].ground, n) for n, feet in heights)
        first = Stop(Node(cells[0], self._odd), 0, self._mover.creature.altitude_ft)
        last = Stop(Node(cells[-1], odd), cost, max(0, heights[-1][1] - hops[-1].ground))
        return Route((first, Stop(Node(cells[highest]), cost, up), last))

    def in_the_open(self, cells: Sequence[Cell]) -> Route:
        """`outline`, where nothing is in its way. Then only the count of each step matters."""
        diagonals = (
            self._rule != "equal"
            and self._squares
            and sum(a[0] != b[0] and a[1] != b[1] for a, b in pairwise(cells))
        )
        if (kind := (len(cells), diagonals)) not in self._alike:
            self._alike[kind] = self.outline(cells)
        first, _, last = self._alike[kind].stops
        return Route((first, Stop(Node(cells[-1], last.node.odd), last.cost, last.altitude_ft)))

    def is_forced_up(self, cells: Sequence[Cell]) -> bool:
        """By something in its way."""
        return any(hop.forces_up for hop in self._hops(cells))

    def _hops(self, cells: Sequence[Cell]) -> list[_Hop]:
        known = self._known
        return [self._first, *[known.get(step) or self._hop(*step) for step in pairwise(cells)]]

    def _hop(self, at: Cell, to: Cell) -> _Hop:
        mover, sky, start, end = self._mover, self._sky, place_of(at), place_of(to)
        ground, floor, moves = sky.relief.at(end).ground, float(sky.floor(end)), at != to
        # On a chart, unseen ground is taken to lie no higher than the flyer.
        if self._start < floor == 0 and not sky.relief.is_charted(end):
            floor = ground = self._start - mover.creature.altitude_ft
        hop = self._known[at, to] = _Hop(
            end,
            ground,
            floor,
            hurdle=sky.hurdle(start, end) if moves else -inf,
            diagonal=self._squares and at[0] != to[0] and at[1] != to[1],
            extra=SQUEEZING if moves and (mover.space_at(at) or mover.space_at(to)) else 0,
            forces_up=moves and sky.rise(start, end, sky.height_at(start)) > 0,
        )
        return hop

    def _heights(self, hops: Sequence[_Hop]) -> list[tuple[int, int]]:
        """After each step, which of the places it is on and how high."""
        start, last = self._start, len(hops) - 1
        least: list[float] = [start]
        held: float = start
        landed = not self._mover.creature.altitude_ft
        for _, ground, floor, hurdle, *_ in hops[1:]:
            if hurdle > floor:
                floor, least[-1] = hurdle, max(least[-1], hurdle)
            least.append(floor)
            if floor > held or (landed and held - CELL_FT <= floor):
                held = floor
            landed = landed and held == ground
        if self._wish is not None:
            held = max(hops[-1].ground + self._wish, hops[-1].floor)
        least[-1] = max(least[-1], end := int(held))
        peak, diagonals = max(least), [hop.diagonal for hop in hops[1:]]
        heights = self._climb(start, least, diagonals) if peak > start else [start] * len(hops)
        if peak > end:
            heights = [*map(min, heights, self._climb(end, least[::-1], diagonals[::-1])[::-1])]
        return [
            *[(0, feet) for feet in range(start, heights[0], CELL_FT)],
            *enumerate(heights),
            *[(last, feet) for feet in range(heights[-1] - CELL_FT, end - 1, -CELL_FT)],
        ]

    def _climb(self, start: int, least: Sequence[float], diagonals: Sequence[bool]) -> list[int]:
        """The height at each place, if it only rises. It is cheapest to rise on a diagonal."""
        rises, height, alike = [0] * len(least), start, self._rule == "equal"
        spare: tuple[deque[int], deque[int]] = deque(), deque()
        for index, needed in enumerate(least):
            if index:
                spare[alike or not diagonals[index - 1]].append(index)
            while height < needed:
                steps = spare[0] or spare[1]
                rises[steps.popleft() if steps else 0] += CELL_FT
                height += CELL_FT
        return [*accumulate(rises, initial=start)][1:]

    def _costs(
        self, hops: Sequence[_Hop], heights: Sequence[tuple[int, int]]
    ) -> list[tuple[float, bool]]:
        """So far after each step, with whether the count of alternating diagonals is odd."""
        prices, tolls, counts = _PRICES[self._rule], self._mover.tolls, self._rule == "alternating"
        cost, odd, place, height = 0.0, self._odd, hops[0].place, self._start
        costs = [(cost, odd)]
        for index, feet in heights[1:]:
            hop = hops[index]
            if hop.place == place:
                cost += 1
            else:
                more_axes = hop.diagonal + (feet != height)
                cost += prices[more_axes] + hop.extra
                if counts and more_axes:
                    cost, odd = cost + odd, not odd
            place, height = hop.place, feet
            if tolls:
                cost += sum(each.cost for each in tolls.touching(place, feet))
            costs.append((cost, odd))
        return costs


def feet_of(mat: Mat, creature: Creature, route: Route) -> float:
    """Its length. That of a flight counts height, and that of a walk is along the ground."""
    if not any(stop.altitude_ft for stop in route.stops):
        return feet_along(mat, route.cells)
    cells = [stop.node.cell for stop in route.stops]
    grounds = (mat.terrain.highest(mat.grid.footprint(cell, creature.fills)) for cell in cells)
    heights = [feet + stop.altitude_ft for feet, stop in zip(grounds, route.stops, strict=True)]
    return feet_along(mat, cells, heights)
