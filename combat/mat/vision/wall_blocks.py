"""Walls filed by block, with what sight works out from each block's."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import chain, pairwise
from math import inf

import numpy as np

from combat.mat.board.walls import squares_along
from combat.mat.geometry.points import Line, Point
from combat.mat.geometry.polygons import BLOCK_SIDE, Block, Floats
from combat.mat.geometry.segments import ends_of, groups_in_line
from combat.mat.vision.fragments import Fragments, Run

_BESIDE = 0.02


def blocks_along(lines: Iterable[Line]) -> set[Block]:
    """All that they lie in or right beside."""
    return {block for a, b in lines for block in squares_along(a, b, BLOCK_SIDE, _BESIDE)}


def by_block(runs: Iterable[Run]) -> dict[Block, list[Run]]:
    filed = defaultdict(list)
    for run in runs:
        for block in blocks_along(pairwise(run.points)):
            filed[block].append(run)
    return filed


class WallBlock:
    """The runs that lie in one block. It is the same object for as long as they are the same."""

    def __init__(self, block: Block, runs: Iterable[Run], unseen: Iterable[Line] = ()) -> None:
        """`unseen` lines block sight, and are never shown."""
        self.block, self.runs, self._unseen = block, sorted(set(runs), key=_order), sorted(unseen)

    @cached_property
    def ends(self) -> Floats:
        """Of all that blocks sight, a column to each."""
        return self._ends_of(run for run in self.runs if run.build.tall and not run.open)

    @cached_property
    def topless_ends(self) -> Floats:
        """Of what blocks it at any height."""
        tall = (run for run in self.runs if run.build.tall and not run.open)
        return self._ends_of(run for run in tall if not run.height_ft)

    @cached_property
    def any_topped(self) -> bool:
        """Whether a tall wall can be seen over."""
        return any(run.height_ft and run.build.tall and not run.open for run in self.runs)

    @cached_property
    def with_tops(self) -> list[Run]:
        """Those that block sight up to some height: low walls too."""
        solid = (run for run in self.runs if run.build.tall or run.kind == "low_wall")
        return [run for run in solid if run.build.height_ft < inf and not run.open]

    def _ends_of(self, runs: Iterable[Run]) -> Floats:
        lines = (line for run in runs for line in pairwise(run.points))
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
    return run.points, run.kind, run.pictured, run.door or "", run.height_ft
