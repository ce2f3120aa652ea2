"""Walls, indexed by place so that a step or a line looks only at those nearby."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain, product
from math import floor
from typing import Literal

from combat.mat.geometry import EPSILON, Point, distance_to_segment, meet

WallKind = Literal["wall", "low_wall", "window", "door", "secret_door"]


class Crossing(IntEnum):
    FREE = 0
    LOW = 1
    BLOCKED = 2


@dataclass(frozen=True)
class Build:
    name: str
    crossing: Crossing
    tall: bool
    opens: bool = False


WALL_KINDS: dict[WallKind, Build] = {
    "wall": Build("wall", Crossing.BLOCKED, tall=True),
    "low_wall": Build("low wall", Crossing.LOW, tall=False),
    "window": Build("window", Crossing.BLOCKED, tall=False),
    "door": Build("door", Crossing.BLOCKED, tall=True, opens=True),
    # Named as what it seems, since cover reasons reach players.
    "secret_door": Build("wall", Crossing.BLOCKED, tall=True, opens=True),
}
_GRATE = Build("portcullis", Crossing.BLOCKED, tall=False, opens=True)


def build_of(kind: WallKind, grate: bool = False) -> Build:
    return _GRATE if grate else WALL_KINDS[kind]


@dataclass(frozen=True, slots=True, eq=False)
class Segment:
    wall: str
    build: Build
    a: Point
    b: Point
    seams: tuple[Point, ...] = ()  # ends at which the wall goes straight on, so no corners


_BUCKET = 2
_MARGIN = 1 + EPSILON  # one step, so that a step needs only the bucket that it starts in


class Walls:
    def __init__(self, segments: Iterable[Segment] = ()) -> None:
        buckets = defaultdict(list)
        for segment in segments:
            for bucket in _buckets_along(segment.a, segment.b):
                buckets[bucket].append(segment)
        self._buckets = dict(buckets)

    @classmethod
    def together(cls, parts: Iterable["Walls"]) -> "Walls":
        """Far quicker than indexing them all again."""
        whole = cls()
        for part in parts:
            shared = whole._buckets.keys() & part._buckets.keys()
            both = {bucket: whole._buckets[bucket] + part._buckets[bucket] for bucket in shared}
            whole._buckets.update(part._buckets | both)
        return whole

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


def crossing_of(segments: Iterable[Segment], start: Point, end: Point, diagonal: bool) -> Crossing:
    worst = Crossing.FREE
    left, right = min(start[0], end[0]) - EPSILON, max(start[0], end[0]) + EPSILON
    top, bottom = min(start[1], end[1]) - EPSILON, max(start[1], end[1]) + EPSILON
    for segment in segments:
        (ax, ay), (bx, by) = a, b = segment.a, segment.b
        # Most lie wholly to one side of the step.
        if ax < left > bx or ax > right < bx or ay < top > by or ay > bottom < by:
            continue
        if segment.build.crossing is Crossing.BLOCKED:
            cuts_corner = diagonal and (
                (_between(a, start, end) and a not in segment.seams)
                or (_between(b, start, end) and b not in segment.seams)
            )
            if cuts_corner or meet(start, end, a, b):
                return Crossing.BLOCKED
        # A low wall through a cell's centre is paid for on the way in only.
        elif not worst and meet(start, end, a, b) and distance_to_segment(start, a, b) > EPSILON:
            worst = Crossing.LOW
    return worst


def _between(point: Point, a: Point, b: Point) -> bool:
    return (point[0] - a[0]) * (point[0] - b[0]) <= 0 >= (point[1] - a[1]) * (point[1] - b[1])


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
