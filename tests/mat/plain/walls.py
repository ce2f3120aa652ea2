"""Walls, indexed by place so that a step or a line looks only at those nearby."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from math import floor

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.standpoints import standpoint_among, walls_round
from combat.mat.board.walls import Crossing, Segment, crossing_of
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.points import EPSILON, Point

_BUCKET = 2
_MARGIN = 1 + EPSILON  # one step, so that a step needs only the bucket that it starts in


class Walls:
    def __init__(self, segments: Iterable[Segment] = ()) -> None:
        buckets = defaultdict(list)
        for segment in segments:
            for bucket in _buckets_along(segment.a, segment.b):
                buckets[bucket].append(segment)
        self._buckets = dict(buckets)

    def near(self, point: Point, radius: float) -> list[Segment]:
        """Every segment within `radius` of a point, and some beyond."""
        columns, rows = (_span(middle - radius, middle + radius) for middle in point)
        buckets = filter(None, map(self._buckets.get, product(columns, rows)))
        return list(dict.fromkeys(chain.from_iterable(buckets)))

    def within_a_step(self, point: Point) -> Sequence[Segment]:
        """Every segment that a step from this point could meet, and some beyond."""
        return self._buckets.get((int(point[0] // _BUCKET), int(point[1] // _BUCKET)), ())

    def crossing(self, start: Point, end: Point, diagonal: bool = False) -> Crossing:
        """The worst that a step between two neighbouring centres meets."""
        return crossing_of(self.within_a_step(start), start, end, diagonal)


def standpoint(mat: Mat, cell: Cell) -> Point:
    return standpoint_among(walls_round(mat, cell), mat.grid, cell, mat.terrain[cell].part)


def own_side(mat: Mat, creature: Creature) -> list[Cell]:
    cells, centre = mat.cells_of(creature), mat.grid.centre

    def walled(a: Cell, b: Cell) -> bool:
        return mat.walls.crossing(centre(a), centre(b)) is Crossing.BLOCKED

    def group_of(cell: Cell) -> list[Cell]:
        group = [cell]
        for at in group:
            near = (to for to in mat.grid.beside(at) if to in cells and to not in group)
            group += [to for to in near if not walled(at, to)]
        return [each for each in cells if each in group]

    def worth(group: list[Cell]) -> tuple[int, int]:
        return sum(bool(mat.terrain[cell].floor) for cell in group), len(group)

    return max(map(group_of, cells), key=worth)


def _span(low: float, high: float) -> range:
    return range(floor(low / _BUCKET), floor(high / _BUCKET) + 1)


def _buckets_along(a: Point, b: Point) -> Iterator[tuple[int, int]]:
    (x0, y0), (x1, y1) = sorted((a, b))
    for column in _span(x0 - _MARGIN, x1 + _MARGIN):
        ys = [y0, y1]
        if x1 - x0 > EPSILON:
            xs = max(x0, column * _BUCKET - _MARGIN), min(x1, (column + 1) * _BUCKET + _MARGIN)
            ys = [y0 + (y1 - y0) * (x - x0) / (x1 - x0) for x in xs]
        for row in _span(min(ys) - _MARGIN, max(ys) + _MARGIN):
            yield column, row
