"""Walls, indexed by place so that a step or a line looks only at those nearby."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import product
from math import ceil, floor, inf
from typing import Literal, NamedTuple

from combat.mat.board.terrain import LOW_FT
from combat.mat.geometry.cell_numbers import (
    BLOCKED,
    LOW,
    TILE_SIDE,
    WALLED,
    Lattice,
    Tile,
    TileBits,
    bits_by_tile,
)
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.points import EPSILON, Bounds, Point, distance_to_segment, meet
from combat.mat.geometry.segments import between, span_in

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
    height_ft: float = inf  # above the higher of the ground on its two sides

    @property
    def topped(self) -> bool:
        """Whether it stops a walker, but can be flown over."""
        return self.height_ft < inf and self.crossing is Crossing.BLOCKED


WALL_KINDS: dict[WallKind, Build] = {
    "wall": Build("wall", Crossing.BLOCKED, tall=True),
    "low_wall": Build("low wall", Crossing.LOW, tall=False, height_ft=LOW_FT),
    "window": Build("window", Crossing.BLOCKED, tall=False),
    "door": Build("door", Crossing.BLOCKED, tall=True, opens=True),
    # Named as what it seems, since cover reasons reach players.
    "secret_door": Build("wall", Crossing.BLOCKED, tall=True, opens=True),
}
_GRATE = Build("portcullis", Crossing.BLOCKED, tall=False, opens=True)
_FENCE = replace(WALL_KINDS["low_wall"], name="fence")


def build_of(
    kind: WallKind, grate: bool = False, height_ft: int | None = None, fence: bool = False
) -> Build:
    build = _GRATE if grate else _FENCE if fence else WALL_KINDS[kind]
    return replace(build, height_ft=height_ft) if height_ft else build


# Walls are filed by squares of the map, whatever its grid, and listed by smaller buckets.
Square = tuple[int, int]
_SQUARE = TILE_SIDE
_BUCKET = 2
_SHORT = 9  # squares
_MARGIN = 1 + EPSILON  # one step, so that a step needs only the square or bucket that it starts in

# The four diagonal steps round a corner of the grid: where each starts, and its bit.
_ROUND_A_CORNER = [((0, 0), 4), ((1, 0), 5), ((0, 1), 6), ((1, 1), 7)]


@dataclass(frozen=True, slots=True, eq=False)
class Segment:
    wall: str
    build: Build
    a: Point
    b: Point
    seams: tuple[Point, ...] = ()  # ends at which the wall goes straight on, so no corners
    squares: tuple[Square, ...] = field(init=False, repr=False)
    _hindered: dict[Lattice, dict[Tile, TileBits]] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "squares", tuple(squares_along(self.a, self.b)))
        object.__setattr__(self, "_hindered", {})

    def hinders(self, lattice: Lattice, tile: Tile) -> TileBits:
        """A short one is worked out whole and kept. Of a long one, only the part by the tile."""
        tiles = self._hindered.get(lattice)
        if tiles is None and len(self.squares) <= _SHORT:
            tiles = self._hindered[lattice] = _hindrances(self, lattice, self.a, self.b)
        elif tiles is None:
            left, top, right, bottom = lattice.box_of(tile)
            span = span_in(self.a, self.b, (left - 3, top - 3, right + 3, bottom + 3))
            ends = [between(self.a, self.b, share) for share in span or ()]
            tiles = _hindrances(self, lattice, *ends) if ends else {}
        return tiles.get(tile, 0)


class Hindrances(NamedTuple):
    """What the walls do to the steps out of one tile."""

    bits: TileBits
    segments: int  # how many it took to work out
    topless: TileBits  # of those that cannot be flown over

    @classmethod
    def combined(cls, parts: Iterable[tuple[TileBits, int, TileBits]]) -> "Hindrances":
        bits = segments = topless = 0
        for own, count, own_topless in parts:
            alike = topless is bits and own_topless is own
            bits, segments = bits | own, segments + count
            topless = bits if alike else topless | own_topless
        return cls(bits, segments, topless)


class Walls:
    def __init__(self, segments: Iterable[Segment] = ()) -> None:
        self._segments = list(segments)
        self._squares: dict[Square, list[int]] = {}
        for number, segment in enumerate(self._segments):
            for square in segment.squares:
                self._squares.setdefault(square, []).append(number)
        self._buckets: dict[tuple[int, int], Sequence[Segment]] = {}
        self._hindrances: dict[tuple[Lattice, Tile], Hindrances] = {}

    @property
    def squares(self) -> Collection[Square]:
        """Those that any of these walls come within a step of."""
        return self._squares.keys()

    def filed_in(self, squares: Iterable[Square]) -> list[Segment]:
        """In the order that they were given."""
        lists = list(filter(None, map(self._squares.get, squares)))
        numbers = lists[0] if len(lists) == 1 else sorted(set().union(*lists))
        return list(map(self._segments.__getitem__, numbers))

    def near(self, point: Point, radius: float, within: Bounds | None = None) -> list[Segment]:
        """Every segment within `radius` of a point, and some beyond, column by column.

        Those wholly outside `within` may be left out.
        """
        columns, rows = (_span(middle - radius, middle + radius, _BUCKET) for middle in point)
        (x, y), firsts = point, {}
        left, top, right, bottom = box = within or (x - radius, y - radius, x + radius, y + radius)
        slack = 0 if within else _BUCKET + _MARGIN + EPSILON
        left, top, right, bottom = left - slack, top - slack, right + slack, bottom + slack
        for segment in self.filed_in(squares_under(box)):
            (ax, ay), (bx, by) = segment.a, segment.b
            if ax < left > bx or ax > right < bx or ay < top > by or ay > bottom < by:
                continue
            for column, low, high in _columns_along(segment.a, segment.b, _BUCKET, columns):
                if low < rows.stop and high >= rows.start:
                    firsts[segment] = column, max(low, rows.start)
                    break
        return sorted(firsts, key=firsts.__getitem__)

    def within_a_step(self, point: Point) -> Sequence[Segment]:
        """Every segment that a step from this point could meet, and some beyond."""
        bucket = int(point[0] // _BUCKET), int(point[1] // _BUCKET)
        if bucket not in self._buckets:
            if (point[0] // _SQUARE, point[1] // _SQUARE) not in self.squares:
                return ()
            self._buckets[bucket] = self.near(point, 0)
        return self._buckets[bucket]

    def crossing(self, start: Point, end: Point, diagonal: bool = False) -> Crossing:
        """The worst that a step between two neighbouring centres meets."""
        return crossing_of(self.within_a_step(start), start, end, diagonal)

    def hindrances(self, lattice: Lattice, tile: Tile) -> Hindrances:
        """`crossing`, for every step out of a tile."""
        found = self._hindrances.get((lattice, tile))
        if found is None:
            found = self._hindrances[lattice, tile] = Hindrances.combined(
                (bits := each.hinders(lattice, tile), 1, 0 if each.build.topped else bits)
                for each in self.filed_in(squares_of(lattice, tile))
            )
        return found


def squares_under(box: Bounds) -> Iterator[Square]:
    left, top, right, bottom = box
    return product(_span(left, right, _SQUARE), _span(top, bottom, _SQUARE))


def squares_of(lattice: Lattice, tile: Tile) -> Iterable[Square]:
    """Those that hold the centres of a tile's cells."""
    return [tile] if lattice.squares else list(squares_under(lattice.box_of(tile)))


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


def _hindrances(segment: Segment, lattice: Lattice, a: Point, b: Point) -> dict[Tile, TileBits]:
    """What `crossing_of` gives for the steps along part of a segment. It judges close calls."""
    bits: dict[Cell, int] = defaultdict(int)
    solid = segment.build.crossing is Crossing.BLOCKED
    mark, centre = BLOCKED | WALLED if solid else LOW, lattice.grid.centre
    for at, direction, to, back, sure in lattice.steps_near(a, b):
        there = sure or crossing_of([segment], centre(at), centre(to), False)
        if there:
            bits[at] |= mark << direction
        if there if sure or solid else crossing_of([segment], centre(to), centre(at), False):
            bits[to] |= mark << back
    for end in (segment.a, segment.b) if solid and lattice.squares else ():
        if end not in segment.seams:
            x, y = end[0] - 0.5, end[1] - 0.5
            for left in range(ceil(x) - 1, floor(x) + 1):
                for top in range(ceil(y) - 1, floor(y) + 1):
                    for (dx, dy), direction in _ROUND_A_CORNER:
                        bits[left + dx, top + dy] |= BLOCKED << direction
    return bits_by_tile(bits.items())


def _span(low: float, high: float, side: int) -> range:
    return range(floor(low / side), floor(high / side) + 1)


def squares_along(
    a: Point, b: Point, side: int = _SQUARE, margin: float = _MARGIN
) -> Iterator[Square]:
    for column, low, high in _columns_along(a, b, side, margin=margin):
        for row in range(low, high + 1):
            yield column, row


def _columns_along(
    a: Point, b: Point, side: int, among: range | None = None, margin: float = _MARGIN
) -> Iterator[tuple[int, int, int]]:
    """Each column of squares within the margin of a segment, with its first and last such row."""
    (x0, y0), (x1, y1) = (a, b) if a <= b else (b, a)
    first, stop = floor((x0 - margin) / side), floor((x1 + margin) / side) + 1
    if among:
        first, stop = max(first, among.start), min(stop, among.stop)
    for column in range(first, stop):
        low, high = y0, y1
        if x1 - x0 > EPSILON:
            left, right = column * side - margin, (column + 1) * side + margin
            low = y0 + (y1 - y0) * (left - x0) / (x1 - x0) if left > x0 else y0
            high = y0 + (y1 - y0) * ((right if right < x1 else x1) - x0) / (x1 - x0)
        if low > high:
            low, high = high, low
        yield column, floor((low - margin) / side), floor((high + margin) / side)
