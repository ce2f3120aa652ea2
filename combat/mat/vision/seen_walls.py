"""Walls cut into short fragments, each of which a player has either seen or not."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, chain, pairwise
from operator import itemgetter, lshift
from typing import NamedTuple

import numpy as np

from combat.mat.board.walls import WallKind, build_of, squares_along
from combat.mat.geometry.points import Line, Point
from combat.mat.geometry.polygons import BLOCK_SIDE, TIE_BREAK, Block, Floats, name_of, rounded
from combat.mat.geometry.segments import ends_of, groups_in_line, joined, without
from combat.mat.vision.sweep import Flags, expand_ranges

# Cut at fixed places on the map, so that a fragment tells nothing of where its wall ends.
_PER_CELL = 4
_BESIDE = 0.02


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


class Fragments:
    """Those of some runs whose middles lie in one block. A set of them is an int, a bit to each."""

    def __init__(self, runs: Iterable[Run], block: Block) -> None:
        self.runs = list(runs)
        owners = [index for index, run in enumerate(self.runs) for _ in run.points[1:]]
        sides = [side for run in self.runs for side in pairwise(run.points)]
        cuts = np.fromiter(chain.from_iterable(map(_cuts, sides)), np.intp).reshape(-1, 3).T
        # Of a long wall, only what may lie in the block.
        edge = np.array(block).take(cuts[0]) * BLOCK_SIDE * _PER_CELL
        low = np.maximum(cuts[1], edge - 1)
        high = np.minimum(cuts[2], edge + BLOCK_SIDE * _PER_CELL + 1)
        side, number = expand_ranges(low, np.maximum(high - low, 0))
        axis, first, last = cuts.take(side, axis=1)
        a, b = ends_of(sides).take(side, axis=0).swapaxes(0, 1)
        rows = np.arange(len(side))
        least, most = np.sort([a[rows, axis], b[rows, axis]], axis=0)
        start = np.where(number == first, least, number / _PER_CELL)
        end = np.where(number + 1 == last, most, (number + 1) / _PER_CELL)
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


def blocks_along(lines: Iterable[Line]) -> set[Block]:
    """All that they lie in or right beside."""
    return {block for a, b in lines for block in squares_along(a, b, BLOCK_SIDE, _BESIDE)}


class WallBlock:
    """The runs that lie in one block. It is the same object for as long as they are the same."""

    def __init__(self, block: Block, runs: Iterable[Run], unseen: Iterable[Line] = ()) -> None:
        """`unseen` lines block sight, and are never shown."""
        self.block, self.runs, self._unseen = block, sorted(set(runs), key=_order), sorted(unseen)

    @cached_property
    def ends(self) -> Floats:
        """Of all that blocks sight, a column to each."""
        tall = (run for run in self.runs if build_of(run.kind, run.grate).tall and not run.open)
        lines = (line for run in tall for line in pairwise(run.points))
        return ends_of(chain(lines, self._unseen)).reshape(-1, 4).T.copy()

    @cached_property
    def _boxes(self) -> Floats:
        """With the far sides negated, so that one comparison tries all four."""
        a, b = self.ends[:2], self.ends[2:]
        return np.concatenate([np.minimum(a, b), -np.maximum(a, b)]).T.copy()

    def tall_in_box(self, middle: Point, far: float) -> list[Line]:
        """Those whose own boxes meet it."""
        x, y = middle
        near = (self._boxes <= (x + far, y + far, far - x, far - y)).view(np.uint32) == 0x01010101
        ends = self.ends.compress(near.ravel(), axis=1).T.tolist()
        return [((ax, ay), (bx, by)) for ax, ay, bx, by in ends]

    @cached_property
    def corners(self) -> frozenset[Point]:
        return frozenset(point for run in self.runs for point in run.points)

    @cached_property
    def fragments(self) -> Fragments:
        return Fragments(self.runs, self.block)

    @cached_property
    def any_in_line(self) -> bool:
        """Whether what is known of one run could have to be joined to another."""
        runs = [run for run in self.runs if not run.door]
        groups = groups_in_line([(run.points[0], run.points[1]) for run in runs])
        return any(len({runs[i][1:3] for i in group}) < len(group) for group in groups)


def _order(run: Run) -> tuple[object, ...]:
    return run.points, run.kind, run.pictured, run.door or ""


def _cuts(line: Line) -> tuple[int, int, int]:
    """The axis along which a line is cut, and the range of its fragments."""
    a, b = line
    axis = int(abs(b[1] - a[1]) > abs(b[0] - a[0]) + 1e-6)
    one, other = round(a[axis] * _PER_CELL + 1e-6), round(b[axis] * _PER_CELL + 1e-6)
    return (axis, other, one) if other < one else (axis, one, other + (other == one))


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


def known_runs(stretches: Iterable[SeenStretch]) -> list[Run]:
    """Only as much of each run as is known, with no seam between what lies in line."""
    return list(named_runs(stretches).values())


def named_runs(stretches: Iterable[SeenStretch]) -> dict[str, Run]:
    """Named by what they show, since the walls that they belong to may reach anywhere."""
    doors: dict[str, Run] = {}
    pieces: list[Piece] = []
    for stretch in stretches:
        if door := stretch[0].door:
            doors[door] = stretch[0]
        else:
            pieces += pieces_of(stretch)
    in_line = {index for group in groups_in_line([p.line for p in pieces]) for index in group}
    looks: dict[tuple[WallKind, bool], list[Line]] = defaultdict(list)
    for index in sorted(in_line, reverse=True):
        _, run, line = pieces.pop(index)
        looks[run.kind, run.pictured].append(line)
    pieces += [_piece((a, b), *look) for look, lines in looks.items() for a, b, _ in joined(lines)]
    return doors | {name: run for name, run, _ in sorted(pieces)}


class Piece(NamedTuple):
    name: str
    run: Run
    line: Line  # before rounding


@lru_cache(4096)
def pieces_of(stretch: SeenStretch) -> list[Piece]:
    """Remembered, since most of a wall stays as it was when a little more of it is seen."""
    run, ranges = stretch
    return [_piece(_part(run, *pair), run.kind, run.pictured) for pair in ranges]


def _piece(line: Line, kind: WallKind, pictured: bool) -> Piece:
    ends = tuple((round(x + TIE_BREAK, 4) + 0.0, round(y + TIE_BREAK, 4) + 0.0) for x, y in line)
    run = Run(ends if line[0] <= line[1] else ends[::-1], kind, pictured)
    return Piece(name_of(run), run, line)


def _part(run: Run, start: int, stop: int) -> Line:
    a, b = run.points
    axis, first, last = _cuts((a, b))
    if a[axis] > b[axis]:
        a, b = b, a

    def at(cut: int) -> Point:
        share = (cut / _PER_CELL - a[axis]) / (b[axis] - a[axis])
        return a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])

    return a if start == first else at(start), b if stop == last else at(stop)
