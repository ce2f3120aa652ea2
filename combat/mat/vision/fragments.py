"""Walls cut into short fragments, each of which a player has either seen or not."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, pairwise
from operator import lshift
from typing import NamedTuple

import numpy as np

from combat.mat.board.walls import Build, WallKind, build_of
from combat.mat.geometry.points import Line, Point
from combat.mat.geometry.polygons import BLOCK_SIDE, Block, Floats, rounded
from combat.mat.geometry.segments import ends_of
from combat.mat.vision.sweep import Flags, expand_ranges

# Cut at fixed places on the map, so that a fragment tells nothing of where its wall ends.
CUTS_PER_CELL = 4


class Run(NamedTuple):
    """A whole door, or a straight piece of any other wall, as it looks to a player."""

    points: tuple[Point, ...]
    kind: WallKind
    pictured: bool = False
    door: str | None = None  # the id of what can be opened
    open: bool = False
    grate: bool = False
    height_ft: int = 0  # if it has been given one
    fence: bool = False

    @property
    def build(self) -> Build:
        return build_of(self.kind, self.grate, self.height_ft, self.fence)


# A run, and the ranges of its fragments that are known.
Ranges = tuple[tuple[int, int], ...]
SeenStretch = tuple[Run, Ranges]


class Fragments:
    """Those of some runs whose middles lie in one block. A set of them is an int, a bit to each."""

    def __init__(self, runs: Iterable[Run], block: Block) -> None:
        self.runs = list(runs)
        owners = [index for index, run in enumerate(self.runs) for _ in run.points[1:]]
        sides = [side for run in self.runs for side in pairwise(run.points)]
        cuts = np.fromiter(chain.from_iterable(map(cuts_of, sides)), np.intp).reshape(-1, 3).T
        # Of a long wall, only what may lie in the block.
        edge = np.array(block).take(cuts[0]) * BLOCK_SIDE * CUTS_PER_CELL
        low = np.maximum(cuts[1], edge - 1)
        high = np.minimum(cuts[2], edge + BLOCK_SIDE * CUTS_PER_CELL + 1)
        side, number = expand_ranges(low, np.maximum(high - low, 0))
        axis, first, last = cuts.take(side, axis=1)
        a, b = ends_of(sides).take(side, axis=0).swapaxes(0, 1)
        rows = np.arange(len(side))
        least, most = np.sort([a[rows, axis], b[rows, axis]], axis=0)
        start = np.where(number == first, least, number / CUTS_PER_CELL)
        end = np.where(number + 1 == last, most, (number + 1) / CUTS_PER_CELL)
        share = ((start + end) / 2 - a[rows, axis]) / (b - a)[rows, axis]
        middles = a + share[:, None] * (b - a)
        here = (np.floor(rounded(middles, 4) / BLOCK_SIDE) == block).all(axis=1)
        self.middles: Floats = middles[here].T.copy()
        self._headings = (b - a)[here].astype(np.float32)
        run, self._number = np.array(owners, np.intp).take(side[here]), number[here]
        # A run's fragments in a block are in one row, from this bit to the next run's.
        self._starts: list[int] = run.searchsorted(np.arange(len(self.runs) + 1)).tolist()
        self._places = {run: index for index, run in enumerate(self.runs)}

    @cached_property
    def doors(self) -> int:
        spans = zip(self.runs, pairwise(self._starts), strict=True)
        return sum((1 << stop) - (1 << start) for run, (start, stop) in spans if run.door)

    @property
    def normals(self) -> Floats:
        x, y = self._headings.T.astype(float)
        return np.asarray(np.array([-y, x]) / np.hypot(x, y))

    def __contains__(self, run: Run) -> bool:
        return run in self._places

    def set_of(self, stretches: Iterable[SeenStretch]) -> int:
        found = 0
        for run, ranges in stretches:
            if (index := self._places.get(run)) is not None:
                first, stop = self._starts[index : index + 2]
                lowest = int(self._number[first]) if first < stop else 0
                for low, high in ranges:
                    low, high = max(low - lowest, 0), min(high - lowest, stop - first)
                    found |= (1 << max(high - low, 0)) - 1 << first + low
        return found

    def ranges_of(self, fragments: int) -> Iterator[tuple[Run, int, int]]:
        while fragments:
            first = (fragments & -fragments).bit_length() - 1
            after = fragments + (1 << first)
            index = bisect(self._starts, first) - 1
            stop = min((after & -after).bit_length() - 1, self._starts[index + 1])
            number = int(self._number[first])
            yield self.runs[index], number, number + stop - first
            fragments = fragments >> stop << stop


def sets_among(
    many: Sequence[Fragments], known: Sequence[int], test: Callable[[Floats, Floats], Flags]
) -> list[int]:
    """For each, the set of its fragments that pass a test, less those known. All go at once."""
    counts = [each.middles.shape[1] for each in many]
    starts = [0, *accumulate(counts)]
    if not starts[-1]:
        return [0] * len(many)
    skipped = sum(map(lshift, known, starts)).to_bytes(-(-starts[-1] // 8), "little")
    flags = (
        np.unpackbits(np.frombuffer(skipped, np.uint8), count=starts[-1], bitorder="little") == 0
    )
    tried = np.flatnonzero(flags)
    flags[tried] = test(*np.concatenate([each.middles for each in many], axis=1).take(tried, 1))
    passed = as_set(flags)
    return [
        passed >> start & (1 << count) - 1 for start, count in zip(starts, counts, strict=False)
    ]


def as_set(flags: Flags) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def cuts_of(line: Line) -> tuple[int, int, int]:
    """The axis along which a line is cut, and the range of its fragments."""
    a, b = line
    axis = int(abs(b[1] - a[1]) > abs(b[0] - a[0]) + 1e-6)
    one, other = round(a[axis] * CUTS_PER_CELL + 1e-6), round(b[axis] * CUTS_PER_CELL + 1e-6)
    return (axis, other, one) if other < one else (axis, one, other + (other == one))
