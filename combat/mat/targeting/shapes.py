"""The space taken by a burst, cone, line or cube."""

from dataclasses import dataclass
from math import atan2, ceil, cos, floor, hypot, pi, sin, sqrt
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from combat.mat.board.heights import band_of
from combat.mat.board.mat import Creature, Mat
from combat.mat.board.ruler import reach_up
from combat.mat.board.volumes import Band
from combat.mat.geometry.grid import CELL_FT, Cell, Squares
from combat.mat.geometry.points import EPSILON, Point
from combat.mat.geometry.polygons import Floats
from combat.model import Model
from combat.refusal import Refusal

Shape = Literal["burst", "cone", "line", "cube"]

# For each cell, the lowest and the highest level in an area, counted from its origin's.
_Levels = dict[Cell, tuple[int, int]]

MAX_AREA_FT = 300


class Form(Model):
    """How an area differs from the plain one of its shape."""

    # It spreads from this corner of its cell, where (0, 0) is the top left. Hexes have none.
    corner: tuple[Literal[0, 1], Literal[0, 1]] | None = None
    emanates: bool = False  # a burst that reaches as the ruler measures, from a creature's space
    tall_ft: float | None = None  # of a burst that is a cylinder, or of what it emanates from
    width_ft: float = CELL_FT  # of a line


PLAIN = Form()


@dataclass(frozen=True)
class Template:
    """An area laid on the mat. `feet` is a radius, a length or a cube's side.

    Space is cut into levels of 5 ft, and the area holds the cubes whose centres are inside it.
    """

    shape: Shape
    centre: Cell
    feet: float
    toward: Cell | None = None
    # The heights of the cube that it starts from, and of the one that it points to.
    height_ft: int | None = None  # by default, that of the ground
    toward_ft: int | None = None  # by default, the same as it starts from
    form: Form = PLAIN

    def point(self, mat: Mat) -> Point:
        """That which it spreads from."""
        if self.form.corner and isinstance(mat.grid, Squares):
            return self.named_cell
        return mat.grid.centre(self.centre)

    @property
    def named_cell(self) -> Cell:
        """As an aim names it: for a corner, the cell that has it at its top left."""
        (x, y), (right, down) = self.centre, self.form.corner or (0, 0)
        return x + right, y + down

    def origin_ft(self, mat: Mat) -> int:
        return mat.terrain[self.centre].height_ft if self.height_ft is None else self.height_ft

    def volume(self, mat: Mat, caster: Creature | None = None) -> dict[Cell, Band]:
        """What of it is above the ground."""
        size, base = self.feet / CELL_FT, self.origin_ft(mat)
        if self.form.emanates:
            levels = self._emanation(mat, mat.cells_of(caster) if caster else [self.centre])
        elif self.shape == "burst":
            corner = self.form.corner and isinstance(mat.grid, Squares)
            levels = (self._sphere if corner else self._burst)(mat, size + EPSILON)
            if self.form.tall_ft:
                levels = dict.fromkeys(levels, (0, self._top_level))
        else:
            levels = self._cube(mat, size) if self.shape == "cube" else self._beam(mat, size)
        bands = {
            each: Band(base + each[0] * CELL_FT, base + (each[1] + 1) * CELL_FT)
            for each in set(levels.values())
        }
        volume = {cell: bands[each] for cell, each in levels.items()}
        if caster and self.shape != "burst" and not self.form.corner:
            self._spare(volume, mat.cells_of(caster), band_of(mat, caster), self._rise(mat))
        if mat.terrain.level and base >= 0 and self._rise(mat) >= 0:
            return volume
        return {cell: it for cell, it in volume.items() if it.top > mat.terrain[cell].height_ft}

    def _spare(self, volume: dict[Cell, Band], cells: list[Cell], body: Band, rise: float) -> None:
        """Of the caster's cells it keeps only the part that it points to, above or below."""
        for cell in cells:
            if band := volume.pop(cell, None):
                above = Band(max(band.bottom, body.top), band.top)
                kept = above if rise > 0 else Band(band.bottom, min(band.top, body.bottom))
                if rise and kept.bottom < kept.top:
                    volume[cell] = kept

    def _offset(self, mat: Mat, cell: Cell) -> Point:
        (x, y), (x0, y0) = mat.grid.centre(cell), self.point(mat)
        return x - x0, y - y0

    def _heading(self, mat: Mat) -> float | None:
        if self.toward is None or self.toward == self.centre:
            return None
        dx, dy = self._offset(mat, self.toward)
        return atan2(dy, dx)

    def _rise(self, mat: Mat) -> float:
        """In levels, to where a cone or a line points."""
        if self.toward_ft is None or self.shape not in ("cone", "line"):
            return 0
        return (self.toward_ft - self.origin_ft(mat)) / CELL_FT

    @property
    def _top_level(self) -> int:
        return max(0, ceil((self.form.tall_ft or 0) / CELL_FT) - 1)

    def _emanation(self, mat: Mat, body: list[Cell]) -> _Levels:
        grid, cells, levels = mat.grid, self.feet / CELL_FT, {}
        squares = isinstance(grid, Squares)
        ups: dict[tuple[int, ...], int] = {}
        for cell in dict.fromkeys(it for own in body for it in grid.around(own, cells)):
            own = min(body, key=lambda own: hypot(own[0] - cell[0], own[1] - cell[1]))
            if squares:
                apart = tuple(sorted((abs(own[0] - cell[0]), abs(own[1] - cell[1]))))
            else:
                own = min(body, key=lambda own: grid.steps(own, cell))
                apart = (grid.steps(own, cell),)
            if apart not in ups:
                ups[apart] = reach_up(mat, own, cell, self.feet)
            if (up := ups[apart]) >= 0:
                levels[cell] = -up, up + self._top_level
        return levels

    def _sphere(self, mat: Mat, radius: float) -> _Levels:
        """From a corner, which lies between two levels as it does between four squares."""
        shape, levels = mat.options.area_shape, {}
        for cell in mat.grid.around(self.centre, radius + 1):
            dx, dy = map(abs, self._offset(mat, cell))
            far = {"circle": hypot(dx, dy), "diamond": dx + dy, "square": max(dx, dy)}[shape]
            if far <= radius:
                left = sqrt(radius**2 - far**2) if shape == "circle" else radius - far
                half = max(1, floor((radius if shape == "square" else left) + 0.5))
                levels[cell] = -half, half - 1
        return levels

    def _burst(self, mat: Mat, radius: float) -> _Levels:
        grid, (x0, y0), shape = mat.grid, self.centre, mat.options.area_shape
        columns = range(max(0, x0 - int(radius)), min(grid.width, x0 + int(radius) + 1))
        rows = range(max(0, y0 - int(radius)), min(grid.height, y0 + int(radius) + 1))
        nearby = [(x, y) for y in rows for x in columns]
        if not isinstance(grid, Squares):
            shape, away = "circle", [float(grid.steps(self.centre, cell)) for cell in nearby]
        elif shape == "square":
            away = [0] * len(nearby)
        elif shape == "diamond":
            away = [abs(x - x0) + abs(y - y0) for x, y in nearby]
        else:
            away = [hypot(x - x0, y - y0) for x, y in nearby]
        halves = {
            far: floor(sqrt(radius**2 - far**2) if shape == "circle" else radius - far)
            for far in set(away)
            if far <= radius
        }
        levels = {far: (-half, half) for far, half in halves.items()}
        return {cell: levels[far] for cell, far in zip(nearby, away, strict=True) if far <= radius}

    def _beam(self, mat: Mat, length: float) -> _Levels:
        heading, rise = self._heading(mat), self._rise(mat)
        if heading is None and not rise:
            raise Refusal("invalid", f"A {self.shape} needs another cell to point toward.")
        pitch = atan2(rise, hypot(*self._offset(mat, self.toward or self.centre)))
        across = self.form.width_ft / CELL_FT
        ux, uy, furthest = cos(heading or 0), sin(heading or 0), length * 1.2 + across
        cells = list(mat.grid.around(self.centre, furthest))
        dx, dy = np.array([self._offset(mat, cell) for cell in cells]).T
        ahead, aside = dx * ux + dy * uy, dy * ux - dx * uy
        width = length / 2 + EPSILON if self.shape == "cone" else across
        near = np.flatnonzero((abs(aside) <= width) & (ahead >= -width))
        ahead, aside = ahead[near, None], aside[near, None]
        up = np.arange(-int(furthest), int(furthest) + 1)
        along, above = ahead * cos(pitch) + up * sin(pitch), up * cos(pitch) - ahead * sin(pitch)
        inside = (along > EPSILON) & (along <= length + EPSILON)
        if self.shape == "cone":
            inside &= np.hypot(aside, above) <= along / 2 + EPSILON
        else:
            inside &= _in(aside, across) & _in(above, across)
        some = inside.any(axis=1)
        ends = up[inside.argmax(axis=1)], up[::-1][inside[:, ::-1].argmax(axis=1)]
        found = zip(*(each[some].tolist() for each in (near, *ends)), strict=True)
        return {cells[index]: (low, high) for index, low, high in found}

    def _cube(self, mat: Mat, side: float) -> _Levels:
        """Centred on its cell or corner, or set against that cell on the side that it points to."""
        x = y = 0.0
        if (heading := self._heading(mat)) is not None:
            compass = round(heading / (pi / 4)) * pi / 4
            x, y = (round(part) * (side + 1) / 2 for part in (cos(compass), sin(compass)))
        cells = list(mat.grid.around(self.centre, side * 1.2 + 1))
        dx, dy = np.array([self._offset(mat, cell) for cell in cells]).T
        levels = 0, max(0, floor(side - 0.5 + EPSILON))
        inside = np.flatnonzero(_in(dx - x, side) & _in(dy - y, side))
        return {cells[index]: levels for index in inside.tolist()}


def _in(offset: Floats, width: float) -> NDArray[np.bool_]:
    """Open on one side, so that a width of 1 never holds two rows."""
    return (-width / 2 + EPSILON < offset) & (offset <= width / 2 + EPSILON)
