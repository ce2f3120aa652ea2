"""Walls cut into short bricks, each of which a player has either seen or not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
import shapely

from combat.mat.geometry import Point
from combat.mat.regions import BLOCK_SIDE, Region, rounded
from combat.mat.seams import Line, joined
from combat.mat.walls import WallKind

# Cut at fixed places on the map, so that a brick tells nothing of where its wall ends.
_PER_CELL = 4


class Run(NamedTuple):
    """A whole door, or a straight piece of any other wall, as it looks to a player."""

    points: tuple[Point, ...]
    kind: WallKind
    pictured: bool = False
    door: str | None = None  # the id of what can be opened
    open: bool = False
    grate: bool = False


# A run, and the ranges of its bricks that are known.
Stretch = tuple[Run, tuple[tuple[int, int], ...]]
# The numbers of some bricks of each run.
Pile = dict[Run, set[int]]


class Bricks:
    """Every brick of some runs, by place."""

    def __init__(self, runs: Iterable[Run]) -> None:
        self._runs = list(runs)
        self.runs = frozenset(self._runs)
        sides = [(i, side) for i, run in enumerate(self._runs) for side in pairwise(run.points)]
        cuts = np.array([_cuts(side) for _, side in sides], dtype=int).reshape(-1, 3)
        counts = cuts[:, 2] - cuts[:, 1]
        side = np.repeat(np.arange(len(sides)), counts)
        axis, first, last = cuts[side].T
        number = first + np.arange(len(side)) - (np.cumsum(counts) - counts)[side]
        a, b = np.array([each for _, each in sides], float).reshape(-1, 2, 2)[side].swapaxes(0, 1)
        rows = np.arange(len(side))
        low, high = np.sort([a[rows, axis], b[rows, axis]], axis=0)
        start = np.where(number == first, low, number / _PER_CELL)
        end = np.where(number + 1 == last, high, (number + 1) / _PER_CELL)
        share = ((start + end) / 2 - a[rows, axis]) / (b - a)[rows, axis]
        self._middles = a + share[:, None] * (b - a)
        self._run = np.array([index for index, _ in sides], dtype=int)[side]
        self._number = number

    def within(self, region: Region, reach: float) -> dict[str, Pile]:
        """Those whose middles lie in a region or within `reach` of it, by where they are kept."""
        left, top, right, bottom = region.bounds
        x, y = self._middles.T
        near = np.flatnonzero(
            (x >= left - reach) & (x <= right + reach) & (y >= top - reach) & (y <= bottom + reach)
        )
        padded = region.buffer(reach, join_style="bevel")
        inside = near[shapely.intersects_xy(padded, x[near], y[near])]
        blocks = np.floor(rounded(self._middles[inside], 4) / BLOCK_SIDE).astype(int)
        grouped = defaultdict(set)
        for run, number, block in zip(
            self._run[inside].tolist(), self._number[inside].tolist(), blocks.tolist(), strict=True
        ):
            grouped[run, *block].add(number)
        piles: dict[str, Pile] = defaultdict(dict)
        for (index, column, row), numbers in grouped.items():
            run = self._runs[index]
            # A door is known whole, and in one state.
            piles[run.door or f"{column}:{row}"][run] = {0} if run.door else numbers
        return piles


def _cuts(line: Line) -> tuple[int, int, int]:
    """The axis along which a line is cut, and the range of its bricks."""
    a, b = line
    axis = int(abs(b[1] - a[1]) > abs(b[0] - a[0]) + 1e-6)
    first, last = sorted(round(point[axis] * _PER_CELL + 1e-6) for point in line)
    return axis, first, max(last, first + 1)


def pile_of(stretches: Iterable[Stretch]) -> Pile:
    return {run: {n for pair in ranges for n in range(*pair)} for run, ranges in stretches}


def stretches_of(pile: Mapping[Run, set[int]]) -> tuple[Stretch, ...]:
    stretches = ((run, tuple(_ranges(numbers))) for run, numbers in pile.items() if numbers)
    return tuple(sorted(stretches, key=lambda each: (each[0][:3], each[0].door or "")))


def _ranges(numbers: set[int]) -> Iterator[tuple[int, int]]:
    for _, group in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        together = [number for _, number in group]
        yield together[0], together[-1] + 1


def known_runs(stretches: Iterable[Stretch]) -> list[Run]:
    """Only as much of each run as is known, with no seam between what lies in line."""
    doors = []
    looks: dict[tuple[WallKind, bool], list[Line]] = defaultdict(list)
    for run, ranges in stretches:
        if run.door:
            doors.append(run)
        else:
            looks[run.kind, run.pictured] += [_part(run, *pair) for pair in ranges]
    return doors + [
        Run(tuple(map(tuple, rounded(np.array([a, b]), 4).tolist())), *look)
        for look, lines in sorted(looks.items())
        for a, b, _ in joined(lines)
    ]


def _part(run: Run, start: int, stop: int) -> Line:
    a, b = run.points
    axis, first, last = _cuts((a, b))
    if a[axis] > b[axis]:
        a, b = b, a

    def at(cut: int) -> Point:
        share = (cut / _PER_CELL - a[axis]) / (b[axis] - a[axis])
        return a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])

    return a if start == first else at(start), b if stop == last else at(stop)
