"""Open polylines: cutting them by a rectangle, and finding those that lie near a place."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import dist

import numpy as np
import shapely

from combat.mat.geometry.points import Point, shares_within
from combat.refusal import Refusal

Line = tuple[Point, ...]
Span = tuple[float, float]  # of a segment, where 0 is its start and 1 its end

# Far above what a real map needs. Without it, walls heaped on one spot take quadratic time.
_MAX_LOOKS = 500_000


def span_within(a: Point, b: Point, low: Point, high: Point) -> Span | None:
    """The stretch of a segment that lies in an upright rectangle, or on its edge."""
    span = shares_within(a, b, (*low, *high))
    return span if span and span[0] < span[1] else None


def between(a: Point, b: Point, part: float) -> Point:
    return round(a[0] + (b[0] - a[0]) * part, 4) + 0.0, round(a[1] + (b[1] - a[1]) * part, 4) + 0.0


def stretches(line: Line, spans: Sequence[Sequence[Span]]) -> list[Line]:
    """What is left of a line that keeps only these spans of each segment."""
    runs: list[list[Point]] = []
    for (a, b), kept in zip(pairwise(line), spans, strict=True):
        for start, end in kept:
            if not runs or runs[-1][-1] != between(a, b, start):
                runs.append([between(a, b, start)])
            runs[-1].append(between(a, b, end))
    return _with_length(runs)


def _with_length(runs: Sequence[Sequence[Point]]) -> list[Line]:
    lines = (tuple(point for point, _ in groupby(run)) for run in runs)
    return [line for line in lines if len(line) > 1]


def clipped(line: Line, size: Point) -> list[Line]:
    if all(0 <= x <= size[0] and 0 <= y <= size[1] for x, y in line):
        return _with_length([line])
    spans = (span_within(a, b, (0, 0), size) for a, b in pairwise(line))
    return stretches(line, [[span] if span else [] for span in spans])


def count_segments(lines: Sequence[Line]) -> int:
    return sum(len(line) - 1 for line in lines)


def nearest_on(a: Point, b: Point, point: Point) -> Point:
    along = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])
    return between(a, b, min(1, max(0, along / dist(a, b) ** 2)))


class Segments:
    """Those of some lines, indexed by place."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.all = [
            (number, place, a, b)
            for number, line in enumerate(lines)
            for place, (a, b) in enumerate(pairwise(line))
        ]
        ends = np.array([segment[2:] for segment in self.all], dtype=float).reshape(-1, 2, 2)
        self._tree = shapely.STRtree(np.asarray(shapely.linestrings(ends)))
        self._looks = 0

    def near(self, a: Point, b: Point, margin: float) -> Iterator[tuple[int, int, Point, Point]]:
        """Those near the box that `a` and `b` span, each with its line and its place in that."""
        (left, right), (top, bottom) = (sorted(axis) for axis in zip(a, b, strict=True))
        box = shapely.box(left - margin, top - margin, right + margin, bottom + margin)
        found = self._tree.query(box).tolist()
        self._looks += len(found)
        if self._looks > _MAX_LOOKS:
            raise Refusal("too_large", "Too many of its walls lie on top of one another.")
        return (self.all[index] for index in sorted(found))
