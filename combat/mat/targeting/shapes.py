"""The cells of a burst, cone, line or cube."""

from collections.abc import Callable
from dataclasses import dataclass
from math import atan2, cos, hypot, pi, sin
from typing import Literal

from combat.mat.board.mat import Creature, Mat
from combat.mat.geometry.grid import CELL_FT, Cell, Squares
from combat.mat.geometry.points import EPSILON, Point
from combat.refusal import Refusal

Shape = Literal["burst", "cone", "line", "cube"]

MAX_AREA_FT = 300


@dataclass(frozen=True)
class Template:
    """An area laid on the mat. `feet` is a radius, a length or a cube's side."""

    shape: Shape
    centre: Cell
    feet: float
    toward: Cell | None = None

    def cells(self, mat: Mat, caster: Creature | None = None) -> list[Cell]:
        size = self.feet / CELL_FT
        if self.shape == "burst":
            return self._burst(mat, size + EPSILON)
        holds = self._cube(mat, size) if self.shape == "cube" else self._beam(mat, size)
        spared = mat.cells_of(caster) if caster else []
        nearby = mat.grid.around(self.centre, size * 1.2 + 1)
        return [cell for cell in nearby if holds(*self._offset(mat, cell)) and cell not in spared]

    def _offset(self, mat: Mat, cell: Cell) -> Point:
        (x, y), (x0, y0) = mat.grid.centre(cell), mat.grid.centre(self.centre)
        return x - x0, y - y0

    def _heading(self, mat: Mat) -> float | None:
        if self.toward is None or self.toward == self.centre:
            return None
        dx, dy = self._offset(mat, self.toward)
        return atan2(dy, dx)

    def _burst(self, mat: Mat, radius: float) -> list[Cell]:
        grid, (x0, y0), shape = mat.grid, self.centre, mat.options.area_shape
        columns = range(max(0, x0 - int(radius)), min(grid.width, x0 + int(radius) + 1))
        rows = range(max(0, y0 - int(radius)), min(grid.height, y0 + int(radius) + 1))
        nearby = [(x, y) for y in rows for x in columns]
        if not isinstance(grid, Squares) or shape == "square":
            return [cell for cell in nearby if grid.steps(self.centre, cell) <= radius]
        if shape == "diamond":
            return [(x, y) for x, y in nearby if abs(x - x0) + abs(y - y0) <= radius]
        return [(x, y) for x, y in nearby if hypot(x - x0, y - y0) <= radius]

    def _beam(self, mat: Mat, length: float) -> Callable[[float, float], bool]:
        heading = self._heading(mat)
        if heading is None:
            raise Refusal("invalid", f"A {self.shape} needs another cell to point toward.")
        ux, uy = cos(heading), sin(heading)

        def holds(dx: float, dy: float) -> bool:
            along, across = dx * ux + dy * uy, dy * ux - dx * uy
            if not EPSILON < along <= length + EPSILON:
                return False
            return abs(across) <= along / 2 + EPSILON if self.shape == "cone" else _in(across, 1)

        return holds

    def _cube(self, mat: Mat, side: float) -> Callable[[float, float], bool]:
        """Centred on its cell, or set against that cell on the side that it points to."""
        x = y = 0.0
        if (heading := self._heading(mat)) is not None:
            compass = round(heading / (pi / 4)) * pi / 4
            x, y = (round(part) * (side + 1) / 2 for part in (cos(compass), sin(compass)))
        return lambda dx, dy: _in(dx - x, side) and _in(dy - y, side)


def _in(offset: float, width: float) -> bool:
    """Open on one side, so that a width of 1 never holds two rows."""
    return -width / 2 + EPSILON < offset <= width / 2 + EPSILON
