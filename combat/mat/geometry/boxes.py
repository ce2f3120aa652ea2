"""Upright boxes, and cutting lines at their edges."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist

from combat.mat.geometry.grid import Grid
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import whole_map

Run = tuple[Point, ...]

# Wide enough for a wall that was drawn along an edge, and for a hex corner however rounded.
_ON_EDGE = 0.01


@dataclass(frozen=True)
class Box:
    low: Point
    high: Point

    @classmethod
    def between(cls, a: Point, b: Point) -> "Box":
        return cls((min(a[0], b[0]), min(a[1], b[1])), (max(a[0], b[0]), max(a[1], b[1])))

    @classmethod
    def around(cls, grid: Grid) -> "Box":
        left, top, right, bottom = whole_map(grid).bounds
        return cls((left, top), (right, bottom))

    def overhang(self, point: Point) -> float:
        """How far outside the point lies."""
        (x, y), (left, top), (right, bottom) = point, self.low, self.high
        return max(0, left - x, x - right, top - y, y - bottom)

    def holds(self, point: Point) -> bool:
        return self.overhang(point) <= _ON_EDGE

    def split(self, points: Sequence[Point]) -> tuple[list[Run], list[Run]]:
        """The runs of a line that are inside or along an edge, and the runs that are not."""
        inside: list[list[Point]] = []
        outside: list[list[Point]] = []
        for a, b in pairwise(points):
            span = self._span(a, b)
            if span is None:
                _extend(outside, a, b)
                continue
            enters, leaves = span
            if enters != a:
                _extend(outside, a, enters)
            _extend(inside, enters, leaves)
            if leaves != b:
                _extend(outside, leaves, b)
        return list(map(tuple, inside)), list(map(tuple, outside))

    def _span(self, a: Point, b: Point) -> tuple[Point, Point] | None:
        """Where a segment enters and leaves. One that only touches the box does neither."""
        first, last = 0.0, 1.0
        for start, end, low, high in zip(a, b, self.low, self.high, strict=True):
            if low - _ON_EDGE <= min(start, end) and max(start, end) <= high + _ON_EDGE:
                continue
            if start == end:
                return None
            near, far = sorted((edge - start) / (end - start) for edge in (low, high))
            first, last = max(first, near), min(last, far)
        if (first, last) == (0, 1):
            return a, b
        length = dist(a, b)
        if (last - first) * length <= _ON_EDGE:
            return None
        return (
            _along(a, b, first) if first * length > _ON_EDGE else a,
            _along(a, b, last) if (1 - last) * length > _ON_EDGE else b,
        )


def _along(a: Point, b: Point, share: float) -> Point:
    return round(a[0] + (b[0] - a[0]) * share, 6), round(a[1] + (b[1] - a[1]) * share, 6)


def _extend(runs: list[list[Point]], a: Point, b: Point) -> None:
    if runs and runs[-1][-1] == a:
        runs[-1].append(b)
    else:
        runs.append([a, b])
