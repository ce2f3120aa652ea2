"""Squares and hexes: where cells lie, and which are neighbours."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from math import ceil, cos, floor, radians, sin, sqrt
from typing import Literal

from combat.mat.geometry.points import Bounds, Point
from combat.mat.geometry.size import SPAN, Size

Cell = tuple[int, int]
GridKind = Literal["square", "hex_pointy", "hex_flat"]

CELL_FT = 5
CELL_RADIUS = 0.75  # from a centre, further than any corner of its cell
HEX_ROW = sqrt(3) / 2  # from one row of hexes to the next


@dataclass(frozen=True)
class Grid(ABC):
    width: int
    height: int

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def around(self, cell: Cell, radius: float) -> Iterator[Cell]:
        """The cells of a box that holds every centre within `radius` of this one."""
        columns, rows = self.spans_around(cell, radius)
        return ((x, y) for y in rows for x in columns)

    def spans_around(self, cell: Cell, radius: float) -> tuple[range, range]:
        """The columns and rows of `around`."""
        (x, y), reach = cell, ceil(radius / HEX_ROW) + 1
        return (
            range(max(0, x - reach), min(self.width, x + reach + 1)),
            range(max(0, y - reach), min(self.height, y + reach + 1)),
        )

    def spans_under(self, box: Bounds) -> tuple[range, range]:
        """The columns and rows of every cell that touches a box, and of some beyond."""
        left, top, right, bottom = box
        wide, high = self.pitch()
        return (
            range(floor(left / wide) - 2, floor(right / wide) + 2),
            range(floor(top / high) - 2, floor(bottom / high) + 2),
        )

    def pitch(self) -> Point:
        """From one column to the next, and from one row to the next."""
        (x0, y0), (x1, y1) = self.centre((0, 0)), self.centre((2, 2))
        return (x1 - x0) / 2, (y1 - y0) / 2

    def middle(self, cells: Sequence[Cell]) -> Point:
        xs, ys = zip(*map(self.centre, cells), strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)

    @abstractmethod
    def centre(self, cell: Cell) -> Point: ...

    @abstractmethod
    def corners(self, cell: Cell) -> list[Point]: ...

    @abstractmethod
    def beside(self, cell: Cell) -> list[Cell]:
        """The cells that share an edge with this one."""

    @abstractmethod
    def diagonal_to(self, cell: Cell) -> list[Cell]:
        """The cells that share only a corner with this one."""

    @abstractmethod
    def steps(self, a: Cell, b: Cell) -> int:
        """The fewest steps between two cells, with a diagonal as one."""

    @abstractmethod
    def footprint(self, at: Cell, size: Size) -> list[Cell]:
        """The cells that a token fills, in the same order wherever it stands."""


@dataclass(frozen=True)
class Squares(Grid):
    def centre(self, cell: Cell) -> Point:
        return cell[0] + 0.5, cell[1] + 0.5

    def corners(self, cell: Cell) -> list[Point]:
        x, y = cell
        return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]

    def beside(self, cell: Cell) -> list[Cell]:
        x, y = cell
        return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]

    def diagonal_to(self, cell: Cell) -> list[Cell]:
        x, y = cell
        return [(x + 1, y + 1), (x - 1, y + 1), (x + 1, y - 1), (x - 1, y - 1)]

    def steps(self, a: Cell, b: Cell) -> int:
        return max(abs(a[0] - b[0]), abs(a[1] - b[1]))

    def footprint(self, at: Cell, size: Size) -> list[Cell]:
        if SPAN[size] == 1:
            return [(at[0], at[1])]
        span = range(SPAN[size])
        return [(at[0] + dx, at[1] + dy) for dy in span for dx in span]


_AXIAL_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1))


@dataclass(frozen=True)
class Hexes(Grid):
    """Worked out with a point up, in axial coordinates. Flat hexes swap the two axes."""

    flat: bool

    def centre(self, cell: Cell) -> Point:
        q, r = self._axial(cell)
        along, across = q + r / 2 + 0.5, r * HEX_ROW + 0.5
        return (across, along) if self.flat else (along, across)

    def corners(self, cell: Cell) -> list[Point]:
        x, y = self.centre(cell)
        angles = (radians(60 * corner + (0 if self.flat else 30)) for corner in range(6))
        return [(x + cos(angle) / sqrt(3), y + sin(angle) / sqrt(3)) for angle in angles]

    def beside(self, cell: Cell) -> list[Cell]:
        return self._shifted(cell, _AXIAL_STEPS)

    def diagonal_to(self, cell: Cell) -> list[Cell]:
        return []

    def steps(self, a: Cell, b: Cell) -> int:
        (aq, ar), (bq, br) = self._axial(a), self._axial(b)
        return max(abs(aq - bq), abs(ar - br), abs(aq + ar - bq - br))

    def footprint(self, at: Cell, size: Size) -> list[Cell]:
        span = SPAN[size]
        return self._shifted(at, _hex_shape(span)) if span > 1 else [(at[0], at[1])]

    def _axial(self, cell: Cell) -> Cell:
        column, row = cell[::-1] if self.flat else cell
        return column - row // 2, row

    def _shifted(self, cell: Cell, shifts: Sequence[Cell]) -> list[Cell]:
        q, r = self._axial(cell)
        cells = [(q + dq + (r + dr) // 2, r + dr) for dq, dr in shifts]
        return [(row, column) for column, row in cells] if self.flat else cells


@cache
def _hex_shape(span: int) -> tuple[Cell, ...]:
    """Rings around one hex, or around three for an even span, counted from the top left."""
    cells = {(0, 0)} if span % 2 else {(0, 0), (1, 0), (0, 1)}
    for _ in range(floor((span - 1) / 2)):
        cells |= {(q + dq, r + dr) for q, r in cells for dq, dr in _AXIAL_STEPS}
    ordered = sorted(cells, key=lambda cell: cell[::-1])
    return tuple((q - ordered[0][0], r - ordered[0][1]) for q, r in ordered)


def make_grid(kind: GridKind, width: int, height: int) -> Grid:
    return Squares(width, height) if kind == "square" else Hexes(width, height, kind == "hex_flat")


@dataclass(frozen=True)
class Shift:
    """The slide that takes `start` to `end`. On hexes no one pair of numbers can say that."""

    grid: Grid
    start: Cell
    end: Cell

    @cached_property
    def by(self) -> Point:
        (x, y), (to_x, to_y) = self.grid.centre(self.start), self.grid.centre(self.end)
        return to_x - x, to_y - y

    def point(self, point: Point) -> Point:
        return round(point[0] + self.by[0], 6), round(point[1] + self.by[1], 6)

    def cell(self, cell: Cell) -> Cell:
        x, y = cell[0] + self.end[0] - self.start[0], cell[1] + self.end[1] - self.start[1]
        # Every other row of hexes is set in by half, which can leave that a whole cell out.
        (was_x, was_y), (is_x, is_y) = self.grid.centre(cell), self.grid.centre((x, y))
        return x + round(was_x + self.by[0] - is_x), y + round(was_y + self.by[1] - is_y)
