"""How walls follow the floor, when a room is laid or cut away."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import dist
from typing import NamedTuple

import shapely

from combat.mat.geometry.points import EPSILON, Line, Path, Point
from combat.mat.geometry.polygons import Region, polygons_of
from combat.mat.geometry.segments import (
    HAIR,
    Lines,
    Stretch,
    abreast,
    along,
    beside,
    cut_out,
    lines_of,
    point_at,
    remains,
    within,
    without,
)

# A door, or a wall traced from a picture, stands in for a new wall this far away.
SLACK = 0.25
# Floors are stored to a hundredth of a cell, so anything thinner than twice this is rounding.
_ROUNDING = 0.008
_OVERLAP = 0.02
_SNAP = 0.1
_WELD = 0.05
# A door that is left this close to a wall is joined to it, or one could see round it.
_JAMB = 0.6
# The cosine of the gentlest turn that ends one wall and starts the next. A hex turns by less.
_CORNER = 0.4


class ExistingWall(NamedTuple):
    """A straight piece of a wall that is already there."""

    line: Line
    gives_way: bool
    portal: bool
    pictured: bool

    @property
    def slack(self) -> float:
        return SLACK if self.portal or self.pictured else HAIR


class WallPlan:
    """The walls that one outline needs, and what it cuts from those that exist."""

    def __init__(self, shape: Region, existing: Sequence[ExistingWall]) -> None:
        shapely.prepare(shape)
        self._shape = shape
        self._existing = existing
        self._index = Lines([each.line for each in existing])
        rings = (ring for part in polygons_of(shape) for ring in (part.exterior, *part.interiors))
        self._outline = [line for ring in rings for line in lines_of(_points(ring))]
        self._fresh: list[Line] = []
        self._spared: dict[int, list[Stretch]] = defaultdict(list)
        self.cuts: dict[int, list[Stretch]] = defaultdict(list)  # by place in `existing`

    def enclose(self) -> None:
        """Wall the whole outline, and take nothing down."""
        for line in self._outline:
            self._build(line)

    def rebuild(self, outside: Region, changed: Region) -> None:
        """Clear the shape, wall it off from `outside`, and open it elsewhere along `changed`."""
        outside, changed = _bordering(outside), _bordering(changed)
        joins = []
        for line in self._outline:
            walled = self._snapped(line, within(line, outside))
            for stretch in walled:
                self._build(cut_out(line, stretch))
            opened = without(self._snapped(line, within(line, changed)), walled)
            joins += [cut_out(line, stretch) for stretch in opened]
        outline, openings = Lines(self._outline), Lines(joins)
        for index in self._index.near(self._shape, HAIR):
            if self._existing[index].gives_way:
                line = self._existing[index].line
                inner = without(within(line, self._shape), outline.along(line))
                self.cuts[index] = without(inner + openings.along(line), self._spared[index])

    def walls(self) -> list[Path]:
        """The new walls, with no gap between them and the old."""
        left = [
            (each, (piece[0], piece[1]))
            for index, each in enumerate(self._existing)
            for piece in remains([each.line], [self.cuts.get(index, [])])
        ]
        pictured = [line for each, line in left if each.pictured]
        drawn = Lines(pictured)
        paths = [path for path in _chained(self._fresh) if not _needless(path, pictured, drawn)]
        fresh = [line for path in paths for line in lines_of(path)]
        old = Lines([line for _, line in left])
        links = [link for end in _loose_ends(fresh) for link in old.link(end, _WELD)]
        solid = Lines(fresh + [line for each, line in left if not each.portal])
        for end in _loose_ends(line for each, line in left if each.portal):
            if self._shape.dwithin(shapely.Point(end), HAIR):
                links += solid.link(end, _JAMB)
        return [side for path in _chained(fresh + links) for side in _sides(path)]

    def _snapped(self, line: Line, stretches: Sequence[Stretch]) -> list[Stretch]:
        """The floor tells roughly where a stretch ends, and the walls tell exactly."""
        stops = [0, dist(*line), *self._index.crossings(line)] if stretches else []

        def snap(far: float) -> float:
            stop = min(stops, key=lambda each: abs(each - far))
            return stop if abs(stop - far) <= _SNAP else far

        return without([(snap(low), snap(high)) for low, high in stretches], [])

    def _build(self, line: Line) -> None:
        """Wall a line, but for where something already stands along it."""
        covers = sorted(
            (stretch, index)
            for index in self._index.near(shapely.LineString(line), SLACK)
            if (stretch := beside(line, self._existing[index].line, self._existing[index].slack))
        )
        path, done = [line[0]], 0.0
        for (low, high), index in covers:
            if high <= done + EPSILON:
                continue
            other = self._existing[index].line
            if low > done + EPSILON:
                path += [point_at(line, done), point_at(line, low)]
            start, end = (abreast(line, other, far) for far in (max(low, done), high))
            self._lay([*path, start])
            far, further = sorted(along(other, point) for point in (start, end))
            self._spared[index].append((far, further))
            path, done = [end], high
        self._lay([*path, point_at(line, done), line[1]])

    def _lay(self, points: Iterable[Point]) -> None:
        self._fresh += [line for line in lines_of(points) if dist(*line) > EPSILON / 2]


def _bordering(region: Region) -> Region:
    """Less its slivers, and a little larger, so that it holds the lines along its edge."""
    grown = region.buffer(-_ROUNDING, quad_segs=2).buffer(_ROUNDING + _OVERLAP, quad_segs=2)
    shapely.prepare(grown)
    return grown


def _loose_ends(lines: Iterable[Line]) -> list[Point]:
    counts = Counter(end for line in lines for end in line)
    return [end for end, count in counts.items() if count == 1]


def _chained(lines: Iterable[Line]) -> list[Path]:
    """End to end. A line that is there twice is a step aside and back, which nothing needs."""
    counts = Counter(tuple(sorted((round(x, 6), round(y, 6)) for x, y in line)) for line in lines)
    single = shapely.MultiLineString([line for line, count in counts.items() if count % 2])
    return [_points(path) for path in shapely.get_parts(shapely.line_merge(single))]


def _points(path: Region) -> Path:
    """Less those that lie on a straight stretch."""
    return tuple((x, y) for x, y in shapely.get_coordinates(path.simplify(1e-6)).tolist())


def _needless(path: Path, pictured: Sequence[Line], index: Lines) -> bool:
    """Whether it only cuts across a corner that the picture's walls already turn."""
    if shapely.LineString(path).length > 4 * SLACK:
        return False
    if path[0] == path[-1]:
        return True
    first, last = (index.near(shapely.Point(end), EPSILON) for end in (path[0], path[-1]))
    lines = [shapely.LineString(pictured[each]) for each in {*first, *last}]
    return bool(first and last) and all(a.dwithin(b, EPSILON) for a, b in combinations(lines, 2))


def _sides(path: Path) -> Iterator[Path]:
    """Split at sharp corners, so that the GM can erase or change one side of a room."""
    start = 0
    for at in range(1, len(path) - 1):
        back, on = (path[at - 1], path[at]), (path[at], path[at + 1])
        if along(back, on[1]) - dist(*back) < _CORNER * dist(*on):
            yield path[start : at + 1]
            start = at
    yield path[start:]
