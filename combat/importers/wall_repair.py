"""Making walls that were traced for sight fit for play on a grid.

Tokens step from centre to centre, so a door that no such step passes through is widened until
one does. Cracks between walls, which the eye misses and a line of sight does not, are filled.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from math import ceil, dist, floor
from typing import NamedTuple

import shapely

from combat.mat.geometry.points import EPSILON, Path, Point, distance_to_segment, meet, offset
from combat.mat.geometry.segments import (
    Span,
    between,
    ends_of,
    linked,
    nearest_on,
    span_in,
    tree_of,
    without,
)
from combat.refusal import Refusal

CRACK = 0.1

_MAX_WIDENING = 0.6
_CLEARANCE = 0.02  # between a step and the door's post
_IN_LINE = 0.08  # a wall this near a door's line makes way for it; less than a crack
_LONGEST_SEARCH = 8  # a wider door is searched for a way through at its start only
_DIGITS = 4
# Far above what a real map needs. Without it, walls heaped on one spot take quadratic time.
_MAX_LOOKS = 500_000


class Segments:
    """The segments of some paths, indexed by place."""

    def __init__(self, lines: Sequence[Path]) -> None:
        self.all = [
            (number, place, a, b)
            for number, line in enumerate(lines)
            for place, (a, b) in enumerate(pairwise(line))
        ]
        self._tree = tree_of(ends_of(segment[2:] for segment in self.all))
        self._looks = 0

    def near(self, a: Point, b: Point, margin: float) -> Iterator[tuple[int, int, Point, Point]]:
        """Those near the box that `a` and `b` span, each with its path and its place in that."""
        (left, right), (top, bottom) = (sorted(axis) for axis in zip(a, b, strict=True))
        box = shapely.box(left - margin, top - margin, right + margin, bottom + margin)
        found = self._tree.query(box).tolist()
        self._looks += len(found)
        if self._looks > _MAX_LOOKS:
            raise Refusal("too_large", "Too many of its walls lie on top of one another.")
        return (self.all[index] for index in sorted(found))


class _Way(NamedTuple):
    """A straight walk between centres, across the line of a door."""

    widening: float
    door: Path  # as wide as this walk needs it
    start: Point
    end: Point


def fit_doors(walls: Sequence[Path], doors: Sequence[Path], size: Point) -> tuple[list[Path], ...]:
    """What is left of the walls, the doors as widened, and those that still cannot be passed."""
    segments = Segments(walls)
    cuts: dict[int, dict[int, list[Span]]] = defaultdict(lambda: defaultdict(list))
    fitted, impassable = [], []
    for door in doors:
        ways = sorted(way for way in _ways(door) if _on_map(way, size))
        if not ways or any(_is_free(way, segments) for way in ways):
            fitted.append(door)
        elif way := next((way for way in ways if _is_free(way, segments, once_cut=True)), None):
            fitted.append(way.door)
            for line, place, a, b in segments.near(way.door[0], way.door[1], _IN_LINE):
                if span := _span_under(way.door, a, b):
                    cuts[line][place].append(span)
        else:
            fitted.append(door)
            impassable.append(door)
    left = [
        piece
        for number, wall in enumerate(walls)
        for piece in (_cut(wall, cuts[number]) if number in cuts else [wall])
    ]
    return left, fitted, impassable


def _ways(door: Path) -> Iterator[_Way]:
    a, b = door
    length = dist(a, b)
    spare, clearance = _MAX_WIDENING / length, _CLEARANCE / length
    at = partial(between, a, b, digits=_DIGITS)
    reach = at(-spare), at(min(1, _LONGEST_SEARCH / length) + spare)
    for axis in 0, 1:
        if abs(b[axis] - a[axis]) < length / 2:
            continue  # such a walk would run more along the door than through it
        low, high = sorted(point[axis] for point in reach)
        for lane in range(ceil(low - 0.5), floor(high - 0.5) + 1):
            part = (lane + 0.5 - a[axis]) / (b[axis] - a[axis])
            first, last = min(0, part - clearance), max(1, part + clearance)
            crossing = at(part)[1 - axis] - 0.5
            depths = floor(crossing - _CLEARANCE) + 0.5, ceil(crossing + _CLEARANCE) + 0.5
            start, end = ((depth, lane + 0.5) if axis else (lane + 0.5, depth) for depth in depths)
            yield _Way(last - first, (at(first), at(last)), start, end)


def _on_map(way: _Way, size: Point) -> bool:
    return all(0 < x < size[0] and 0 < y < size[1] for x, y in (way.start, way.end))


def _is_free(way: _Way, segments: Segments, once_cut: bool = False) -> bool:
    for _, _, a, b in segments.near(way.start, way.end, EPSILON):
        cut = _span_under(way.door, a, b) if once_cut else None
        pieces = _cut((a, b), {0: [cut]}) if cut else [(a, b)]
        if any(meet(way.start, way.end, piece[0], piece[-1]) for piece in pieces):
            return False
    return True


def _span_under(door: Path, a: Point, b: Point) -> Span | None:
    hinge, post = door
    length = dist(hinge, post)
    (x, y), dx, dy = hinge, (post[0] - hinge[0]) / length, (post[1] - hinge[1]) / length
    start, end = (((p[0] - x) * dx + (p[1] - y) * dy, offset(hinge, post, p)) for p in (a, b))
    if abs(end[1] - start[1]) > abs(end[0] - start[0]):
        return None  # it runs up to the door, not along it
    return span_in(start, end, (0, -_IN_LINE, length, _IN_LINE))


def _cut(wall: Path, cuts: dict[int, list[Span]]) -> list[Path]:
    return _parts(wall, (without([(0, 1)], cuts.get(n, []), 0) for n in range(len(wall) - 1)))


def clipped(line: Path, size: Point) -> list[Path]:
    """What lies on a map of this size."""
    if all(0 <= x <= size[0] and 0 <= y <= size[1] for x, y in line):
        return _with_length([line])
    return _parts(line, (filter(None, [span_in(a, b, (0, 0, *size))]) for a, b in pairwise(line)))


def _parts(line: Path, spans: Iterable[Iterable[Span]]) -> list[Path]:
    """What is left of a path that keeps only these spans of each segment."""
    pieces = (
        (between(a, b, start, _DIGITS), between(a, b, end, _DIGITS))
        for (a, b), kept in zip(pairwise(line), spans, strict=True)
        for start, end in kept
    )
    return _with_length(linked(pieces))


def _with_length(paths: Iterable[Path]) -> list[Path]:
    lines = (tuple(point for point, _ in groupby(path)) for path in paths)
    return [line for line in lines if len(line) > 1]


def count_segments(lines: Sequence[Path]) -> int:
    return sum(len(line) - 1 for line in lines)


def closed(line: Path) -> Path:
    """An outline that stops a crack short of where it began, made to meet itself."""
    if len(line) > 3 and dist(line[0], line[-1]) <= CRACK:
        return (*line[:-1], line[0])
    return line


def fillers(lines: Sequence[Path]) -> list[Path]:
    """A short wall from each loose end to another line that it nearly meets."""
    ends: dict[Point, list[int]] = defaultdict(list)
    for number, line in enumerate(lines):
        ends[line[0]].append(number)
        ends[line[-1]].append(number)
    segments = Segments(lines)
    found: set[Path] = set()
    for end, owners in ends.items():
        if len(owners) == 1:
            others = (each[2:] for each in segments.near(end, end, CRACK) if each[0] != owners[0])
            gaps = ((distance_to_segment(end, a, b), a, b) for a, b in others)
            gap, a, b = min(gaps, default=(0, end, end))
            if EPSILON / 2 < gap <= CRACK:
                found.add(tuple(sorted((end, nearest_on(a, b, end, _DIGITS)))))
    return sorted(found)
