"""The cells under a window as flat arrays, alike for squares and hexes."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

import numpy as np

from combat.mat.geometry.grid import HEX_ROW, Grid, Hexes
from combat.mat.geometry.polygons import Floats
from combat.mat.vision.bitmaps import PER_CELL, Bitmap, Filling, Window
from combat.mat.vision.sweep import Flags, Indices

# Of a square's word: where each bit lies and, last, the centre; and the bit under that.
_IN_A_SQUARE = np.array(
    [*(((7.5 - n % 8) / 8, (n // 8 + 0.5) / 8) for n in range(64)), (0.5, 0.5)]
).T
_CENTRE = np.uint64(1 << 4 * 8 + 3)


class Shape(NamedTuple):
    """Of every cell of a grid, from its centre. Each side is half a cell from there."""

    normals: Floats  # a row to each pair of opposite sides
    sides: Floats  # a column to each, anticlockwise, in the order of `Grid.beside`


@lru_cache(8)
def shape_of(grid: Grid) -> Shape:
    ways = np.array([grid.centre(cell) for cell in grid.beside((0, 0))]) - grid.centre((0, 0))
    along = ways[:, ::-1] * (-1, 1) * (0.5 / sqrt(3) if isinstance(grid, Hexes) else 0.5)
    return Shape(ways[::2], np.concatenate([ways / 2 - along, ways / 2 + along], axis=1).T)


def cells_at(grid: Grid, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The column and the row of each point."""
    if not isinstance(grid, Hexes):
        return np.floor(x), np.floor(y)
    along, across = (y, x) if grid.flat else (x, y)
    row = np.floor((across - 0.5) / HEX_ROW)
    inset, past = row % 2 / 2, across - 0.5 - row * HEX_ROW
    here, next_one = np.floor(along - inset), np.floor(along - 0.5 + inset)
    away = (along - 0.5 - inset - here) ** 2 + past**2
    onward = (along - 1 + inset - next_one) ** 2 + (HEX_ROW - past) ** 2 < away
    column, row = np.where(onward, next_one, here), row + onward
    return (row, column) if grid.flat else (column, row)


class Points(NamedTuple):
    owner: Indices  # the eye, or whatever else each is for
    cell: Indices
    x: Floats
    y: Floats


class CellBox:
    """A cell is known by its index, row by row. The outermost lie outside the window."""

    def __init__(self, grid: Grid, window: Window) -> None:
        self.grid, self.shape = grid, shape_of(grid)
        self.columns, self.rows = grid.spans_under(window.bounds)
        self.size = len(self.columns) * len(self.rows)
        column, row = (each.ravel() for each in np.meshgrid(self.columns, self.rows))
        # Every other row or column of hexes is set in, and so has other neighbours.
        self._odd = (column if isinstance(grid, Hexes) and grid.flat else row) % 2
        pitch = np.array(grid.pitch())
        firsts = np.array([grid.centre((n, n)) - pitch * n for n in (0, 1)]).T
        self.x, self.y = firsts.take(self._odd, axis=1) + pitch[:, None] * [column, row]
        steps = [np.array(grid.beside((n, n))) - n for n in (0, 1)]
        self._steps = (np.array(steps) @ (1, len(self.columns))).T

    def index_of(self, column: Floats | Indices, row: Floats | Indices) -> Indices:
        """For cells of the box."""
        width = len(self.columns)
        first = self.rows.start * width + self.columns.start
        return (row * width + column - first).astype(np.intp)

    def has(self, column: Floats, row: Floats) -> Flags:
        columns, rows = self.columns, self.rows
        across = (column >= columns.start) & (column < columns.stop)
        return across & (row >= rows.start) & (row < rows.stop)

    def index_at(self, x: Floats, y: Floats) -> Indices:
        """For points in the window."""
        return self.index_of(*cells_at(self.grid, x, y))

    def sides(self, cells: Indices, ways: Indices) -> Floats:
        """One side of each cell, a column to each."""
        ends = self.shape.sides.take(ways, axis=1)
        ends[::2] += self.x.take(cells)
        ends[1::2] += self.y.take(cells)
        return ends

    def drops(self, values: Floats | Flags, cells: Indices) -> tuple[Floats, Indices, Indices]:
        """The sides of these cells beyond which a value is less, and the cells on either hand."""
        beside = self._steps.take(self._odd.take(cells), axis=1) + cells
        lower = np.flatnonzero(values.take(beside, mode="clip") < values.take(cells))
        ways, which = np.divmod(lower, max(len(cells), 1))
        inner = cells.take(which)
        return self.sides(inner, ways), inner, beside.take(lower).clip(0, self.size - 1)

    def points_in(self, bitmaps: Sequence[Bitmap]) -> Points:
        """A point in each cell under each: its centre or, if that is not among the bits, a bit.

        They all have one window.
        """
        if isinstance(self.grid, Hexes):
            cells, x, y = zip(*map(self._points_in_hexes, bitmaps), strict=True)
            owner = np.arange(len(cells)).repeat(list(map(len, cells)))
            return Points(owner, np.concatenate(cells), np.concatenate(x), np.concatenate(y))
        left, top, right, bottom = bitmaps[0].window.bounds
        width = right - left
        # A square's bits are one word, and its first bit is the last of the word's first byte.
        squares = [each.bits.reshape(-1, PER_CELL, width).swapaxes(1, 2) for each in bitmaps]
        words = np.array(squares, order="C").view("<u8").ravel()
        under = np.flatnonzero(words != 0)
        words, row = words.take(under), under // width
        owner, column = row // (bottom - top), under - row * width + left
        row += top - owner * (bottom - top)
        bit = np.bitwise_count(~words & words - np.uint64(1))
        places = _IN_A_SQUARE.take(np.where(words & _CENTRE, 64, bit), axis=1)
        return Points(owner, self.index_of(column, row), column + places[0], row + places[1])

    def _points_in_hexes(self, bitmap: Bitmap) -> tuple[Indices, Floats, Floats]:
        edge_x, edge_y = bitmap.along_its_edge()
        under, cut = bitmap.at(self.x, self.y), self.index_at(edge_x, edge_y)
        x, y, off = self.x.copy(), self.y.copy(), np.flatnonzero(~under.take(cut))
        cut = cut.take(off)
        x[cut], y[cut], under[cut] = edge_x.take(off), edge_y.take(off), True
        cells = np.flatnonzero(under)
        return cells, x.take(cells), y.take(cells)

    def without(self, bitmap: Bitmap, cells: Flags) -> Bitmap:
        """Less every bit that these cells touch."""
        window = bitmap.window
        if isinstance(self.grid, Hexes):
            outline = self.drops(cells, np.flatnonzero(cells))[0]
            return Bitmap(window, bitmap.bits & ~Filling.of_sides(outline, window).touched().bits)
        left, top, right, bottom = window.bounds
        x, y = self.columns.start, self.rows.start
        under = cells.reshape(len(self.rows), -1)[top - y : bottom - y, left - x : right - x]
        kept = (under.view(np.uint8) - np.uint8(1)).repeat(PER_CELL, axis=0)
        return Bitmap(window, bitmap.bits & kept)


box_under = lru_cache(32)(CellBox)
