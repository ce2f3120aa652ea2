"""Walls cut into short fragments, each of which a player has either seen or not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import lru_cache
from itertools import chain, groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import shapely

from combat.mat.board.walls import WallKind
from combat.mat.geometry.points import Bounds, Line, Point
from combat.mat.geometry.polygons import BLOCK_SIDE, Region, name_of, rounded
from combat.mat.geometry.segments import ends_of, groups_in_line, joined, without
from combat.mat.vision.fields import Field, bounds_of, meet
from combat.mat.vision.sweep import Indices, expand_ranges

# Cut at fixed places on the map, so that a fragment tells nothing of where its wall ends.
_PER_CELL = 4
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


class Run(NamedTuple):
    """A whole door, or a straight piece of any other wall, as it looks to a player."""

    points: tuple[Point, ...]
    kind: WallKind
    pictured: bool = False
    door: str | None = None  # the id of what can be opened
    open: bool = False
    grate: bool = False


# A run, and the ranges of its fragments that are known.
Ranges = tuple[tuple[int, int], ...]
SeenStretch = tuple[Run, Ranges]
# Where some fragments are kept, their run, and their range.
FragmentRange = tuple[str, Run, int, int]
# The numbers of some fragments of each run.
FragmentSet = dict[Run, set[int]]


class Fragments:
    """Every fragment of some runs, by place."""

    def __init__(self, runs: Iterable[Run]) -> None:
        self._runs = list(runs)
        sides = [side for run in self._runs for side in pairwise(run.points)]
        cuts = np.fromiter(chain.from_iterable(map(_cuts, sides)), np.intp).reshape(-1, 3).T
        side, number = expand_ranges(cuts[1], cuts[2] - cuts[1])
        axis, first, last = cuts.take(side, axis=1)
        a, b = ends_of(sides).take(side, axis=0).swapaxes(0, 1)
        rows = np.arange(len(side))
        low, high = np.sort([a[rows, axis], b[rows, axis]], axis=0)
        start = np.where(number == first, low, number / _PER_CELL)
        end = np.where(number + 1 == last, high, (number + 1) / _PER_CELL)
        share = ((start + end) / 2 - a[rows, axis]) / (b - a)[rows, axis]
        middles = a + share[:, None] * (b - a)
        lengths = [len(run.points) - 1 for run in self._runs]
        self._run = np.arange(len(lengths)).repeat(lengths)[side]
        self._number = number
        self._block = np.floor(rounded(middles, 4) / BLOCK_SIDE).astype(int)
        # Neighbours along one side of a run, and in one block, share a group.
        breaks = np.diff(np.column_stack([side, self._block]), axis=0, prepend=-1).any(axis=1)
        self._group = breaks.cumsum()
        self._by_x = middles[:, 0].argsort()
        self._x, self._y = middles[self._by_x].T.copy()

    @classmethod
    def together(cls, many: "Fragments", few: "Fragments") -> "Fragments":
        """Far quicker than cutting them all again."""
        both = copy(many)
        at = many._x.searchsorted(few._x)
        both._x, both._y = np.insert(many._x, at, few._x), np.insert(many._y, at, few._y)
        both._by_x = np.insert(many._by_x, at, few._by_x + len(many._x))
        both._runs = many._runs + few._runs
        both._run = np.concatenate([many._run, few._run + len(many._runs)])
        both._group = np.concatenate([many._group, few._group + len(many._group) + 1])
        both._number = np.concatenate([many._number, few._number])
        both._block = np.concatenate([many._block, few._block])
        return both

    @property
    def runs(self) -> frozenset[Run]:
        return frozenset(self._runs)

    def within(self, region: Region, reach: float) -> dict[str, FragmentSet]:
        """Those whose middles lie in a region or within `reach` of it, by where they are kept."""
        sets: dict[str, FragmentSet] = defaultdict(dict)
        for place, run, start, stop in self.inside(region, reach):
            sets[place].setdefault(run, set()).update(range(start, stop))
        return sets

    def inside(self, region: Region, reach: float) -> Iterator[FragmentRange]:
        near = self._near(region.bounds, reach)
        padded = region.buffer(reach, join_style="bevel")
        return self._ranges_of(near[shapely.intersects_xy(padded, self._x[near], self._y[near])])

    def seen(self, fields: Sequence[Field], reach: float) -> Iterator[FragmentRange]:
        """As `inside` their union would give."""
        if (bounds := bounds_of(fields)) and len(near := self._near(bounds, reach)):
            met = meet(fields, self._x.take(near), self._y.take(near), _SQUARE * reach)
            yield from self._ranges_of(near[met])

    def _near(self, bounds: Bounds, reach: float) -> Indices:
        left, top, right, bottom = bounds
        start, stop = self._x.searchsorted([left - reach, right + reach])
        y = self._y[start:stop]
        return np.flatnonzero((y >= top - reach) & (y <= bottom + reach)) + int(start)

    def _ranges_of(self, found: Indices) -> Iterator[FragmentRange]:
        if not len(found):
            return
        fragments = np.sort(self._by_x.take(found))
        # Both only rise, so their sum rises by one just where a group is unbroken.
        order = fragments + self._group.take(fragments)
        breaks = np.flatnonzero(order[1:] - order[:-1] > 1)
        firsts = fragments[np.concatenate([[0], breaks + 1])]
        lasts = fragments[np.concatenate([breaks, [-1]])]
        columns = self._run[firsts], self._block[firsts], self._number[firsts], self._number[lasts]
        for index, (x, y), first, last in zip(*(c.tolist() for c in columns), strict=True):
            run = self._runs[index]
            # A door is known whole, and in one state.
            yield (run.door, run, 0, 1) if run.door else (f"{x}:{y}", run, first, last + 1)


def _cuts(line: Line) -> tuple[int, int, int]:
    """The axis along which a line is cut, and the range of its fragments."""
    a, b = line
    axis = int(abs(b[1] - a[1]) > abs(b[0] - a[0]) + 1e-6)
    one, other = round(a[axis] * _PER_CELL + 1e-6), round(b[axis] * _PER_CELL + 1e-6)
    return (axis, other, one) if other < one else (axis, one, other + (other == one))


def fragment_set(stretches: Iterable[SeenStretch]) -> FragmentSet:
    return {run: {n for pair in ranges for n in range(*pair)} for run, ranges in stretches}


def stretches_of(numbered: Mapping[Run, set[int]]) -> tuple[SeenStretch, ...]:
    return in_order({run: tuple(_ranges(numbers)) for run, numbers in numbered.items()})


def in_order(known: Mapping[Run, Ranges]) -> tuple[SeenStretch, ...]:
    # Only one door is ever in a set, so None is never compared with an id.
    return tuple(sorted(filter(itemgetter(1), known.items())))


def with_range(ranges: Ranges, start: int, stop: int) -> Ranges:
    apart = []
    for first, last in ranges:
        if last < start or first > stop:
            apart.append((first, last))
        else:
            start, stop = min(start, first), max(stop, last)
    return tuple(sorted([*apart, (start, stop)])) if apart else ((start, stop),)


def without_range(ranges: Ranges, start: int, stop: int) -> Ranges:
    return tuple(without(ranges, [(start, stop)]))


def _ranges(numbers: set[int]) -> Iterator[tuple[int, int]]:
    for _, group in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        together = [number for _, number in group]
        yield together[0], together[-1] + 1


def known_runs(stretches: Iterable[SeenStretch]) -> list[Run]:
    """Only as much of each run as is known, with no seam between what lies in line."""
    return list(named_runs(stretches).values())


def named_runs(stretches: Iterable[SeenStretch]) -> dict[str, Run]:
    """Named by what they show, since the walls that they belong to may reach anywhere."""
    doors: dict[str, Run] = {}
    pieces: list[_Piece] = []
    for stretch in stretches:
        if door := stretch[0].door:
            doors[door] = stretch[0]
        else:
            pieces += _pieces(stretch)
    in_line = {index for group in groups_in_line([p.line for p in pieces]) for index in group}
    looks: dict[tuple[WallKind, bool], list[Line]] = defaultdict(list)
    for index in sorted(in_line, reverse=True):
        _, run, line = pieces.pop(index)
        looks[run.kind, run.pictured].append(line)
    pieces += [_piece((a, b), *look) for look, lines in looks.items() for a, b, _ in joined(lines)]
    return doors | {name: run for name, run, _ in sorted(pieces)}


class _Piece(NamedTuple):
    name: str
    run: Run
    line: Line  # before rounding


@lru_cache(8192)
def _pieces(stretch: SeenStretch) -> list[_Piece]:
    """Remembered, since most of a wall stays as it was when a little more of it is seen."""
    run, ranges = stretch
    return [_piece(_part(run, *pair), run.kind, run.pictured) for pair in ranges]


def _piece(line: Line, kind: WallKind, pictured: bool) -> _Piece:
    ends = rounded(np.array(sorted(line)), 4).tolist()
    run = Run(tuple(map(tuple, ends)), kind, pictured)
    return _Piece(name_of(run), run, line)


def _part(run: Run, start: int, stop: int) -> Line:
    a, b = run.points
    axis, first, last = _cuts((a, b))
    if a[axis] > b[axis]:
        a, b = b, a

    def at(cut: int) -> Point:
        share = (cut / _PER_CELL - a[axis]) / (b[axis] - a[axis])
        return a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])

    return a if start == first else at(start), b if stop == last else at(stop)
