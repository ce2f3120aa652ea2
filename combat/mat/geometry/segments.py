"""Clipping, cutting and joining straight lines."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from math import dist
from typing import NamedTuple, TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray

from combat.mat.geometry.grid import Grid
from combat.mat.geometry.points import EPSILON, Bounds, Line, Path, Point, offset
from combat.mat.geometry.polygons import Floats, Region, whole_map

# From one distance along a line to another.
Stretch = tuple[float, float]
# The same, with 0 for the line's start and 1 for its end.
Span = tuple[float, float]
_Number = TypeVar("_Number", int, float)
_Complexes = NDArray[np.complex128]

# Lines this close are one line, drawn or rounded differently.
HAIR = 0.012
# More than this, and short pieces that each nearly continue the last are a curve.
STRAIGHT = 3e-3
# The cosine of the widest angle between lines that still run the same way.
_PARALLEL = 0.94
# Wide enough for a wall that was drawn along a box's edge, and for a hex corner however rounded.
_ON_EDGE = 0.01
# A line continues another if it lies this close to it, and at no more than this slope.
_IN_LINE, _MAX_SLOPE = 1e-3, 0.01
_FEW = 100


def between(a: Point, b: Point, share: float, digits: int = 6) -> Point:
    x, y = a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
    return round(x, digits) + 0.0, round(y, digits) + 0.0


def nearest_on(a: Point, b: Point, point: Point, digits: int = 6) -> Point:
    dot = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])
    return between(a, b, min(1, max(0, dot / dist(a, b) ** 2)), digits)


def along(line: Line, point: Point) -> float:
    (ax, ay), (bx, by) = line
    return ((point[0] - ax) * (bx - ax) + (point[1] - ay) * (by - ay)) / dist(*line)


def point_at(line: Line, far: float) -> Point:
    return between(*line, far / dist(*line))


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


def span_in(a: Point, b: Point, bounds: Bounds, slack: float = 0) -> Span | None:
    """The part of a line in a box. It is cut only on an axis where it overhangs by over `slack`."""
    first, last = 0.0, 1.0
    for start, end, low, high in zip(a, b, bounds[:2], bounds[2:], strict=True):
        if low - slack <= min(start, end) and max(start, end) <= high + slack:
            continue
        if start == end:
            return None
        near, far = sorted((edge - start) / (end - start) for edge in (low, high))
        first, last = max(first, near), min(last, far)
    return (first, last) if first < last else None


def without(
    spans: Iterable[tuple[_Number, _Number]],
    holes: Iterable[tuple[_Number, _Number]],
    shortest: float = EPSILON,
) -> list[tuple[_Number, _Number]]:
    left, ordered = [], sorted(holes)
    for low, high in spans:
        for start, end in ordered:
            left.append((low, min(start, high)))
            low = max(low, end)
        left.append((low, high))
    return [(low, high) for low, high in left if high - low > shortest]


def linked(lines: Iterable[Line], gap: float = 0) -> list[Path]:
    """Lines in order, as paths that break wherever one does not start at the end of the last."""
    paths: list[list[Point]] = []
    for a, b in lines:
        if paths and dist(paths[-1][-1], a) <= gap:
            paths[-1].append(b)
        else:
            paths.append([a, b])
    return list(map(tuple, paths))


def remains(lines: Sequence[Line], cuts: Sequence[Sequence[Stretch]]) -> list[Path]:
    """What is left of a path of lines, each with its own cuts."""
    left: list[Line] = []
    for line, holes in zip(lines, cuts, strict=True):
        left += [cut_out(line, s) for s in without([(0, dist(*line))], holes)] if holes else [line]
    return linked(left, EPSILON)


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

    def split(self, points: Sequence[Point]) -> tuple[list[Path], list[Path]]:
        """The parts of a path that are inside or along an edge, and the parts that are not."""
        inside, outside = [], []
        for a, b in pairwise(points):
            first, last = span = span_in(a, b, (*self.low, *self.high), _ON_EDGE) or (0, 0)
            length = dist(a, b)
            if span != (0, 1) and (last - first) * length <= _ON_EDGE:  # at most, it touches
                outside.append((a, b))
                continue
            enters = between(a, b, first) if first * length > _ON_EDGE else a
            leaves = between(a, b, last) if (1 - last) * length > _ON_EDGE else b
            inside.append((enters, leaves))
            outside += [(start, end) for start, end in ((a, enters), (leaves, b)) if start != end]
        return linked(inside), linked(outside)


def ends_of(lines: Iterable[Line]) -> Floats:
    return np.fromiter(chain.from_iterable(chain.from_iterable(lines)), float).reshape(-1, 2, 2)


def tree_of(ends: Floats) -> shapely.STRtree:
    return shapely.STRtree(np.asarray(shapely.linestrings(ends)))


class Lines:
    """Lines, indexed by place."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._tree = tree_of(ends_of(lines))

    def near(self, region: Region, gap: float) -> list[int]:
        return sorted(self._tree.query(region, "dwithin", gap).tolist())

    def along(self, line: Line) -> list[Stretch]:
        """The stretches of a line that any of these runs along."""
        others = (self._lines[index] for index in self.near(shapely.LineString(line), HAIR))
        return [stretch for other in others if (stretch := beside(line, other))]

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
            a, b = self._lines[index]
            nearest = nearest_on(a, b, point)
            return [(point, nearest)] if dist(point, nearest) > EPSILON / 2 else []
        return []


class Joined(NamedTuple):
    a: Point  # the lesser end
    b: Point
    firsts: list[int]  # which of the lines reach that end


def joined(lines: Sequence[Line]) -> list[Joined]:
    """Lines that touch or overlap in one straight line, each as one."""
    return sorted(piece for group in in_line(lines) for piece in straightened(lines, group))


def in_line(lines: Sequence[Line]) -> list[list[int]]:
    """`groups_in_line`, and each line that is in none as a group of its own."""
    groups = groups_in_line(lines)
    alone = set(range(len(lines))).difference(*groups)
    return groups + [[index] for index in sorted(alone)]


def straightened(lines: Sequence[Line], group: list[int]) -> list[Joined]:
    """As one line, unless together they are a curve."""
    if len(group) > 1:
        points = [point for index in group for point in lines[index]]
        a, b = sorted(_extremes(points))
        if all(abs(offset(a, b, point)) <= STRAIGHT for point in points):
            return [Joined(a, b, [index for index in group if a in lines[index]])]
    return [Joined(min(lines[index]), max(lines[index]), [index]) for index in group]


def _extremes(points: list[Point]) -> Line:
    (x0, y0), (x1, y1) = points[:2]
    axis = int(abs(y1 - y0) > abs(x1 - x0))
    return min(points, key=lambda p: p[axis]), max(points, key=lambda p: p[axis])


def groups_in_line(lines: Sequence[Line]) -> list[list[int]]:
    """The indices of lines that continue one another. One that is alone is in no group."""
    if len(lines) < 2:
        return []
    ends = ends_of(lines)
    starts, stops = (ends @ (1, 1j)).T
    sides = stops - starts
    lengths = abs(sides)
    if len(lines) <= _FEW and not _any_along(starts, stops, lengths):
        return []
    # Pairs of lines, of which the first ends on the second.
    end, other = tree_of(ends).query(shapely.points(ends.reshape(-1, 2)), "dwithin", _IN_LINE)
    line = end // 2
    longer = lengths[line] >= lengths[other]
    long, short = np.where(longer, line, other), np.where(longer, other, line)
    heading = sides[long].conj() / lengths[long]
    aside, drift = (heading * (starts[short] - starts[long])).imag, (heading * sides[short]).imag
    follows = np.maximum(abs(aside), abs(aside + drift)) <= _IN_LINE
    follows &= (abs(drift) <= _MAX_SLOPE * lengths[short]) & (long != short)
    leaders: dict[int, int] = {}

    def leader(index: int) -> int:
        while leaders.setdefault(index, index) != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    for one, another in zip(long[follows].tolist(), short[follows].tolist(), strict=True):
        leaders[leader(one)] = leader(another)
    groups = defaultdict(list)
    for index in sorted(leaders):
        groups[leader(index)].append(index)
    return list(groups.values())


def _any_along(starts: _Complexes, stops: _Complexes, lengths: Floats) -> bool:
    """Tries every pair: False only if no line lies along another, and near enough to touch it."""
    heading = ((stops - starts).conj() / lengths)[:, None]
    a, b = ((each - starts[:, None]) * heading for each in (starts, stops))
    along = np.maximum(abs(a.imag), abs(b.imag)) <= _IN_LINE
    along &= abs(a.real + b.real - lengths[:, None]) <= lengths[:, None] + lengths + 4 * _IN_LINE
    return int(along.sum()) > len(lengths)


def chained(lines: Sequence[Line]) -> list[Path]:
    """Lines in any order, as paths from start to end. A loop begins at its least point."""
    onward: dict[Point, list[Point]] = defaultdict(list)
    for a, b in sorted(lines, reverse=True):
        onward[a].append(b)
    ends = {b for _, b in lines}
    paths = []
    for start in sorted(onward, key=lambda point: (point in ends, point)):
        while onward[start]:
            path = [start]
            while onward.get(path[-1]):
                path.append(onward[path[-1]].pop())
            paths.append(tuple(path))
    return paths
