"""Joining walls that lie in line, so that no seam shows where a secret door begins."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from combat.mat.geometry.points import Point, offset
from combat.mat.geometry.polygons import Floats
from combat.mat.vision.sweep import Indices

Line = tuple[Point, Point]
Spots = NDArray[np.complex128]

_IN_LINE = 1e-3
_PARALLEL = 0.01
_FEW = 100
# More than this, and short pieces that each nearly continue the last are a curve.
STRAIGHT = 3e-3


class Joined(NamedTuple):
    a: Point  # the lesser end
    b: Point
    firsts: list[int]  # which of the lines reach that end


def ends_of(lines: Iterable[Line]) -> Floats:
    return np.fromiter(chain.from_iterable(chain.from_iterable(lines)), float).reshape(-1, 2, 2)


def joined(lines: Sequence[Line]) -> list[Joined]:
    """Lines that touch or overlap in one straight line, each as one."""
    whole = []
    alone = set(range(len(lines)))
    for group in groups_in_line(lines):
        points = [point for index in group for point in lines[index]]
        a, b = sorted(_extremes(points))
        if all(abs(offset(a, b, point)) <= STRAIGHT for point in points):
            whole.append(Joined(a, b, [index for index in group if a in lines[index]]))
            alone.difference_update(group)
    whole += [Joined(min(lines[index]), max(lines[index]), [index]) for index in alone]
    return sorted(whole)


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
    line, other = _touching(ends)
    longer = lengths[line] >= lengths[other]
    long, short = np.where(longer, line, other), np.where(longer, other, line)
    heading = sides[long].conj() / lengths[long]
    aside, drift = (heading * (starts[short] - starts[long])).imag, (heading * sides[short]).imag
    in_line = np.maximum(abs(aside), abs(aside + drift)) <= _IN_LINE
    in_line &= (abs(drift) <= _PARALLEL * lengths[short]) & (long != short)
    leaders: dict[int, int] = {}

    def leader(index: int) -> int:
        while leaders.setdefault(index, index) != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    for one, another in zip(long[in_line].tolist(), short[in_line].tolist(), strict=True):
        leaders[leader(one)] = leader(another)
    groups = defaultdict(list)
    for index in sorted(leaders):
        groups[leader(index)].append(index)
    return list(groups.values())


def _any_along(starts: Spots, stops: Spots, lengths: Floats) -> bool:
    """Tries every pair: False only if no line lies along another, and near enough to touch it."""
    heading = ((stops - starts).conj() / lengths)[:, None]
    a, b = ((each - starts[:, None]) * heading for each in (starts, stops))
    along = np.maximum(abs(a.imag), abs(b.imag)) <= _IN_LINE
    along &= abs(a.real + b.real - lengths[:, None]) <= lengths[:, None] + lengths + 4 * _IN_LINE
    return int(along.sum()) > len(lengths)


def _touching(ends: Floats) -> tuple[Indices, Indices]:
    """Pairs of lines, of which the first ends on the second."""
    tree = shapely.STRtree(np.asarray(shapely.linestrings(ends)))
    end, other = tree.query(shapely.points(ends.reshape(-1, 2)), "dwithin", _IN_LINE)
    return end // 2, other


def chained(lines: Sequence[Line]) -> list[tuple[Point, ...]]:
    """Lines that each begin where another ends, as paths. A loop begins at its least point."""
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
