"""The ground under a window, and the edges there that a line must pass above."""

from collections import deque
from functools import cached_property
from itertools import pairwise
from weakref import WeakKeyDictionary, WeakValueDictionary

import numpy as np

from combat.mat.board.heights import CLIFF_FT
from combat.mat.board.terrain import LOW_FT, MAX_HEIGHT_FT
from combat.mat.geometry.grid import Grid, Hexes
from combat.mat.geometry.polygons import BLOCK_SIDE, Floats
from combat.mat.vision.cell_boxes import box_under, cells_at, shape_of
from combat.mat.vision.surroundings import Surroundings
from combat.mat.vision.sweep import Indices, expand_ranges
from combat.mat.vision.wall_blocks import WallBlock

_UNKNOWN_FT = -2 * MAX_HEIGHT_FT  # below any line
_BESIDE = 1e-3
_DUST = 1e-7


class Relief:
    """`edges` has a column to each, none longer than a cell is wide, and these rows:

    - its two ends, with what it bounds on the left. A wall is there both ways round;
    - the height of its top;
    - the cell that it bounds, or -1;
    - for something low, a number that its edges share, and else 0.
    """

    def __init__(self, around: Surroundings) -> None:
        self._around = around
        self.box = box = box_under(around.grid, around.window)
        tables = [np.empty((4, 0)), *(each.table for each in around.rises)]
        column, row, feet, thing_ft = np.concatenate(tables, axis=1)
        cells = box.index_of(column, row)
        self.ground = self._ground(cells, feet)
        ends, upper, lower = box.drops(self.ground, np.arange(box.size))
        tops = self.ground.take(upper)
        steep = tops - self.ground.take(lower) >= CLIFF_FT
        self.rims, self.feet = upper[steep], lower[steep]  # the cells on either hand of each cliff
        steps = np.concatenate([ends, [tops, upper, np.zeros(len(tops))]])
        things = self._things(cells[thing_ft > 0], thing_ft[thing_ft > 0])
        self.edges = np.concatenate([steps, things, *self._walls()], axis=1)

    def _ground(self, cells: Indices, feet: Floats) -> Floats:
        box, grid, charted = self.box, self.box.grid, self._around.charted
        ground = np.zeros(box.size)
        if charted:
            ground[~charted(self._around.window).at(box.x, box.y)] = _UNKNOWN_FT
        ground[cells] = feet
        # Off the map it goes on as at the edge, so that a raised map has no cliff round it.
        rows, columns = (
            np.arange(span.start, span.stop).clip(0, count - 1) - span.start
            for span, count in ((box.rows, grid.height), (box.columns, grid.width))
        )
        by_row = ground.reshape(len(rows), -1)
        return np.ravel(by_row.take(rows, 0, mode="clip").take(columns, 1, mode="clip"))

    def _things(self, cells: Indices, feet: Floats) -> Floats:
        ways = np.arange(self.box.shape.sides.shape[1])
        ends = self.box.sides(cells.repeat(len(ways)), np.tile(ways, len(cells)))
        rest = [self.ground.take(cells) + feet, cells, (feet == LOW_FT) * (cells + 1)]
        return np.concatenate([ends, np.repeat(rest, len(ways), axis=1)])

    def _walls(self) -> list[Floats]:
        """Each piece stands on the higher of the ground on its two sides."""
        box, blocks = self.box, [it for it in self._around.standing.walls if it.with_tops]
        if not blocks:
            return []
        pieces = np.concatenate([_pieces_of(each, box.grid) for each in blocks], axis=1)
        one, other = (self.ground.take(box.index_of(*pieces[n : n + 2])) for n in (7, 9))
        edges = pieces[:7]
        edges[4] += np.maximum(one, other)
        return [edges, edges[[2, 3, 0, 1, 4, 5, 6]]]

    @cached_property
    def clouds(self) -> Floats:
        """Rows of cells, bottoms and tops."""
        tables = [np.empty((4, 0)), *(each.table for each in self._around.clouds)]
        table = np.concatenate(tables, axis=1)
        column, row, bottom, top = table[:, self.box.has(table[0], table[1])]
        return np.array([self.box.index_of(column, row), bottom, top])


_reliefs: WeakValueDictionary[Surroundings, Relief] = WeakValueDictionary()
# Kept a little longer than their scopes, since a party soon comes by again.
_recent: deque[Relief] = deque(maxlen=24)
_SMALL = 400_000  # bytes
_pieces: WeakKeyDictionary[WallBlock, tuple[Grid, Floats]] = WeakKeyDictionary()


def relief_of(around: Surroundings) -> Relief:
    if (relief := _reliefs.get(around)) is None:
        relief = _reliefs[around] = Relief(around)
        if relief.edges.nbytes + relief.ground.nbytes < _SMALL:
            _recent.append(relief)
    return relief


def _pieces_of(walls: WallBlock, grid: Grid) -> Floats:
    found = _pieces.get(walls)
    if found is None or found[0] != grid:
        found = _pieces[walls] = grid, _cut(walls, grid)
    return found[1]


def _cut(walls: WallBlock, grid: Grid) -> Floats:
    """The walls that have tops, cut wherever they leave a cell, as far as they lie in their block.

    The rows of `Relief.edges`, but for heights above the ground, and then the cell on each side.
    """
    lines = [
        (*a, *b, run.build.height_ft, -1, (run.kind == "low_wall") * (-1 - hash((a, b)) % 2**48))
        for run in walls.with_tops
        for a, b in pairwise(run.points)
    ]
    table = np.array(lines).T
    a, way = table[:2], table[2:4] - table[:2]
    line, share = _cuts(a, way, grid)
    piece = np.flatnonzero((line[1:] == line[:-1]) & (share[1:] - share[:-1] > _DUST))
    line = line.take(piece)
    start, end = (a[:, line] + way[:, line] * share.take(piece + n) for n in (0, 1))
    middle, across = (start + end) / 2, (way[::-1] * [[-1], [1]])[:, line]
    across *= _BESIDE / np.maximum(np.hypot(*across), _DUST)
    sides = (cells_at(grid, *middle + sign * across) for sign in (1, -1))
    here = (walls.block == np.floor((middle + _DUST) / BLOCK_SIDE).T).all(axis=1)
    return np.concatenate([start, end, table[4:, line], *sides])[:, here]


def _cuts(a: Floats, way: Floats, grid: Grid) -> tuple[Indices, Floats]:
    """In order along each line: its ends, and where it crosses the line of any side of a cell."""
    count, origin = a.shape[1], np.array([grid.corners((0, 0))[0]]).T
    lines, shares = [np.arange(count)] * 2, [np.zeros(count), np.ones(count)]
    for normal in shape_of(grid).normals * (2 if isinstance(grid, Hexes) else 1):
        start, run = normal @ (a - origin), normal @ way
        first = np.ceil(np.minimum(start, start + run) + _DUST).astype(np.intp)
        stop = np.ceil(np.maximum(start, start + run) - _DUST).astype(np.intp)
        line, level = expand_ranges(first, np.maximum(stop - first, 0))
        lines.append(line)
        shares.append((level - start.take(line)) / run.take(line))
    line, share = np.concatenate(lines), np.concatenate(shares)
    order = np.lexsort((share, line))
    return line.take(order), share.take(order)
