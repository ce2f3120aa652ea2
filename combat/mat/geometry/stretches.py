"""Stretches of straight lines, for cutting walls and laying them end to end."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import dist

import numpy as np
import shapely

from combat.mat.geometry.points import EPSILON, Point, offset
from combat.mat.geometry.polygons import Region

Line = tuple[Point, Point]
Path = tuple[Point, ...]
# From one distance along a line to another.
Stretch = tuple[float, float]

# Lines this close are one line, drawn or rounded by different hands.
HAIR = 0.012
# The cosine of the widest angle between lines that still run the same way.
_PARALLEL = 0.94


def along(line: Line, point: Point) -> float:
    (ax, ay), (bx, by) = line
    return ((point[0] - ax) * (bx - ax) + (point[1] - ay) * (by - ay)) / dist(*line)


def point_at(line: Line, far: float) -> Point:
    (ax, ay), (bx, by) = line
    share = far / dist(*line)
    return round(ax + (bx - ax) * share, 6), round(ay + (by - ay) * share, 6)


def cut_out(line: Line, stretch: Stretch) -> Line:
    return point_at(line, stretch[0]), point_at(line, stretch[1])


def lines_of(points: Iterable[Point]) -> list[Line]:
    return [line for line in pairwise(points) if dist(*line) > EPSILON / 100]


def beside(line: Line, other: Line, gap: float = HAIR) -> Stretch | None:
    """The stretch of a line that another runs along, no further off than `gap`."""
    start, end = (along(line, point) for point in other)
    low, high = max(0, min(start, end)), min(dist(*line), max(start, end))
    if high - low <= EPSILON or abs(end - start) < _PARALLEL * dist(*other):
        return None
    near = all(abs(offset(*line, abreast(line, other, far))) <= gap for far in (low, high))
    return (low, high) if near else None


def abreast(line: Line, other: Line, far: float) -> Point:
    """The point of `other` that lies level with a distance along `line`."""
    start, end = (along(line, point) for point in other)
    return point_at(other, dist(*other) * (far - start) / (end - start))


def within(line: Line, region: Region) -> list[Stretch]:
    drawn = shapely.LineString(line)
    if not region.intersects(drawn):
        return []
    if region.covers(drawn):
        return [(0, dist(*line))]
    parts = shapely.get_parts(drawn.intersection(region))
    ends = ([along(line, point) for point in part.coords] for part in parts if part.length)
    return sorted((min(each), max(each)) for each in ends)


def without(stretches: Iterable[Stretch], holes: Iterable[Stretch]) -> list[Stretch]:
    left, ordered = [], sorted(holes)
    for low, high in stretches:
        for start, end in ordered:
            left.append((low, min(start, high)))
            low = max(low, end)
        left.append((low, high))
    return [(low, high) for low, high in left if high - low > EPSILON]


def remains(lines: Sequence[Line], cuts: Sequence[Sequence[Stretch]]) -> Iterator[Path]:
    """What is left of a path of lines, each with its own cuts."""
    run: list[Point] = []
    for line, holes in zip(lines, cuts, strict=True):
        pieces = [cut_out(line, each) for each in without([(0, dist(*line))], holes)]
        for a, b in pieces if holes else [line]:
            if run and dist(run[-1], a) > EPSILON:
                yield tuple(run)
                run = []
            run += [b] if run else [a, b]
    if run:
        yield tuple(run)


class Lines:
    """Lines, indexed by place."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._tree = shapely.STRtree(np.asarray(shapely.linestrings(np.reshape(lines, (-1, 2, 2)))))

    def near(self, region: Region, gap: float) -> list[int]:
        return sorted(self._tree.query(region, "dwithin", gap).tolist())

    def along(self, line: Line, gap: float = HAIR) -> list[Stretch]:
        """The stretches of a line that any of these runs along."""
        others = (self._lines[index] for index in self.near(shapely.LineString(line), gap))
        return [stretch for other in others if (stretch := beside(line, other, gap))]

    def crossings(self, line: Line) -> list[float]:
        """How far along a line each of these crosses it, or ends on it."""
        found = []
        for index in self.near(shapely.LineString(line), EPSILON):
            other = self._lines[index]
            start, end = (offset(*line, point) for point in other)
            points = [p for p, off in zip(other, (start, end), strict=True) if abs(off) <= EPSILON]
            if start * end < 0 and not points:
                points = [point_at(other, dist(*other) * start / (start - end))]
            found += [along(line, point) for point in points]
        return [far for far in found if 0 < far < dist(*line)]

    def link(self, point: Point, reach: float) -> list[Line]:
        """A line from a loose end to the nearest of these, if that is within reach."""
        end = shapely.Point(point)
        for index in self._tree.query_nearest(end, max_distance=reach, all_matches=False):
            line = self._lines[index]
            nearest = point_at(line, max(0, min(dist(*line), along(line, point))))
            return [(point, nearest)] if dist(point, nearest) > EPSILON / 2 else []
        return []
