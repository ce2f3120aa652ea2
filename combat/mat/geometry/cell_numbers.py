"""Cells as whole numbers, called places, so that a step is an addition."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from math import ceil, floor
from struct import Struct
from typing import NamedTuple

from combat.mat.geometry.grid import Cell, Grid, GridKind, Hexes, make_grid
from combat.mat.geometry.points import EPSILON, Bounds, Point

# What is known of walls and ground is worked out for a tile of cells at a time.
Tile = tuple[int, int]
TILE_SIDE = 8
TILE_CELLS = TILE_SIDE**2

# Places sort as their cells do. The gaps between them are for a search to mark its nodes with, and
# the spacings are odd because a dict files a number by its lowest bits.
ROW = 5
ROWS = 32_771
TOP = 64  # rows above the mat

# What lies in the way out of a place is a set of bits. Each of these is shifted by a direction.
BLOCKED = 1
LOW = 1 << 8
WALLED = 1 << 16  # by a wall across the step, not just a corner beside it
STAGGERED = 1 << 24  # every other row of hexes, whose neighbours lie differently
OFF_MAT = 1 << 25

# The bits of all of a tile's cells as one number, which is small to keep and quick to combine.
TileBits = int
_SLOT_BITS = 32

DIAGONALS = range(4, 8)  # on squares

# More than EPSILON, however the lattice is skewed.
_NEAR = 5 * EPSILON
_DUST = 1e-9


def place_of(cell: Cell) -> int:
    return (cell[0] * ROWS + cell[1] + TOP) * ROW


def cell_of(place: int) -> Cell:
    x, y = divmod(place // ROW, ROWS)
    return x, y - TOP


def tile_of(cell: Cell) -> Tile:
    return cell[0] // TILE_SIDE, cell[1] // TILE_SIDE


def slot_of(cell: Cell) -> int:
    """Where a cell comes in its tile, which is column by column."""
    return cell[0] % TILE_SIDE * TILE_SIDE + cell[1] % TILE_SIDE


def locate(place: int) -> tuple[int, int, Tile, int]:
    """Its column, row, tile and slot."""
    x, y = divmod(place // ROW, ROWS)
    y -= TOP
    return x, y, (x // TILE_SIDE, y // TILE_SIDE), x % TILE_SIDE * TILE_SIDE + y % TILE_SIDE


def bits_by_tile(marks: Iterable[tuple[Cell, int]]) -> dict[Tile, TileBits]:
    """Of cells, each with some bits."""
    tiles: dict[Tile, TileBits] = {}
    for (x, y), bits in marks:
        tile, slot = (x // TILE_SIDE, y // TILE_SIDE), x % TILE_SIDE * TILE_SIDE + y % TILE_SIDE
        tiles[tile] = tiles.get(tile, 0) | bits << slot * _SLOT_BITS
    return tiles


def bits_at(packed: TileBits, cell: Cell) -> int:
    return packed >> slot_of(cell) * _SLOT_BITS & (1 << _SLOT_BITS) - 1


def bytes_of(packed: TileBits) -> bytes:
    """Four for each slot, least first."""
    return packed.to_bytes(TILE_CELLS * _SLOT_BITS // 8, "little")


bits_in = Struct(f"<{TILE_CELLS}I").unpack


class _Lanes(NamedTuple):
    """The parallel lines that steps in one direction, and back, run along."""

    direction: int
    back: int
    step: Cell  # in the lattice's own two axes
    aside: Cell  # to the next lane
    along: Point  # a point's dot product with this counts steps
    across: Point  # and with this, lanes


class Lattice:
    """A kind of grid, without edges. Directions are numbered as `neighbours` lists them."""

    def __init__(self, kind: GridKind) -> None:
        self.grid = make_grid(kind, 0, 0)
        self.squares, self.flat = kind == "square", kind == "hex_flat"
        # From a place to its neighbours: in a plain row, and in a staggered one.
        self.shifts = [
            [place_of(to) - place_of(at) for to in self.neighbours(at)] for at in ((0, 0), (1, 1))
        ]
        cells = product(range(TILE_SIDE), range(TILE_SIDE))
        self.staggering = bits_by_tile((c, self.staggered(c) * STAGGERED) for c in cells)[0, 0]
        self._origin = self.grid.centre((0, 0))
        steps = [(1, 0), (0, 1), (1, -1), *[(1, 1)] * self.squares]
        self._lanes = [self._lanes_for(step) for step in steps]

    def neighbours(self, at: Cell) -> list[Cell]:
        return self.grid.beside(at) + self.grid.diagonal_to(at)

    def staggered(self, cell: Cell) -> bool:
        return not self.squares and cell[not self.flat] % 2 == 1

    def box_of(self, tile: Tile) -> Bounds:
        """Round the centres of its cells."""
        x, y = tile[0] * TILE_SIDE, tile[1] * TILE_SIDE
        return *self.grid.centre((x, y)), *self.grid.centre((x + TILE_SIDE - 1, y + TILE_SIDE - 1))

    def is_diagonal(self, direction: int) -> bool:
        return self.squares and direction in DIAGONALS

    def steps_near(self, a: Point, b: Point) -> Iterator[tuple[Cell, int, Cell, int, bool]]:
        """Every step that a segment may meet: each end and the way from it to the other, and
        whether the segment surely meets it, well clear of both ends."""
        (x, y), squares = self._origin, self.squares
        ax, ay, bx, by = a[0] - x, a[1] - y, b[0] - x, b[1] - y
        for direction, back, (dq, dr), (eq, er), (tx, ty), (kx, ky) in self._lanes:
            k0, t0 = ax * kx + ay * ky, ax * tx + ay * ty
            k1, t1 = bx * kx + by * ky, bx * tx + by * ty
            if k0 > k1:
                k0, t0, k1, t1 = k1, t1, k0, t0
            slope = (t1 - t0) / (k1 - k0) if k1 - k0 > _DUST else None
            for lane in range(ceil(k0 - _NEAR), floor(k1 + _NEAR) + 1):
                low, high = t0, t1
                if slope is not None:
                    if lane - _NEAR > k0:
                        low = t0 + (lane - _NEAR - k0) * slope
                    if lane + _NEAR < k1:
                        high = t0 + (lane + _NEAR - k0) * slope
                if low > high:
                    low, high = high, low
                first, last = floor(low - _NEAR), floor(high + _NEAR)
                sure = first == last and k0 - _DUST <= lane <= k1 + _DUST
                for n in range(first, last + 1):
                    q, r = n * dq + lane * eq, n * dr + lane * er
                    at, to = (q, r), (q + dq, r + dr)
                    if not squares:
                        at, to = self._cell(*at), self._cell(*to)
                    yield at, direction, to, back, sure

    def _cell(self, q: int, r: int) -> Cell:
        if self.squares:
            return q, r
        return (r, q + r // 2) if self.flat else (q + r // 2, r)

    def _lanes_for(self, step: Cell) -> _Lanes:
        aside = (0, 1) if step[0] else (1, 0)
        ahead, (x, y) = self._cell(*step), self._origin
        (ax, ay), (bx, by) = map(self.grid.centre, (ahead, self._cell(*aside)))
        ax, ay, bx, by = ax - x, ay - y, bx - x, by - y
        area = ax * by - ay * bx
        ways = self.neighbours((0, 0)).index(ahead), self.neighbours(ahead).index((0, 0))
        return _Lanes(*ways, step, aside, (by / area, -bx / area), (-ay / area, ax / area))


_lattice = cache(Lattice)


def lattice_of(grid: Grid) -> Lattice:
    if isinstance(grid, Hexes):
        return _lattice("hex_flat" if grid.flat else "hex_pointy")
    return _lattice("square")
