"""The space taken by a burst, cone, line or cube."""

from dataclasses import dataclass
from math import atan2, cos, floor, hypot, pi, sin, sqrt
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from combat.mat.board.heights import band_of
from combat.mat.board.mat import Creature, Mat
from combat.mat.board.volumes import Band
from combat.mat.geometry.grid import CELL_FT, Cell, Squares
from combat.mat.geometry.points import EPSILON, Point
from combat.mat.geometry.polygons import Floats
from combat.refusal import Refusal

Shape = Literal["burst", "cone", "line", "cube"]

# For each cell, the lowest and the highest level in an area, counted from its origin's.
_Levels = dict[Cell, tuple[int, int]]

MAX_AREA_FT = 300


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

    def origin_ft(self, mat: Mat) -> int:
        return mat.terrain[self.centre].height_ft if self.height_ft is None else self.height_ft

    def volume(self, mat: Mat, caster: Creature | None = None) -> dict[Cell, Band]:
        """What of it is above the ground."""
        size, base = self.feet / CELL_FT, self.origin_ft(mat)
        if self.shape == "burst":
            levels = self._burst(mat, size + EPSILON)
        else:
            levels = self._cube(mat, size) if self.shape == "cube" else self._beam(mat, size)
        bands = {
            each: Band(base + each[0] * CELL_FT, base + (each[1] + 1) * CELL_FT)
            for each in set(levels.values())
        }
        volume = {cell: bands[each] for cell, each in levels.items()}
        if caster and self.shape != "burst":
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
        (x, y), (x0, y0) = mat.grid.centre(cell), mat.grid.centre(self.centre)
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
        ux, uy, furthest = cos(heading or 0), sin(heading or 0), length * 1.2 + 1
        cells = list(mat.grid.around(self.centre, furthest))
        dx, dy = np.array([self._offset(mat, cell) for cell in cells]).T
        ahead, aside = dx * ux + dy * uy, dy * ux - dx * uy
        width = length / 2 + EPSILON if self.shape == "cone" else 1
        near = np.flatnonzero((abs(aside) <= width) & (ahead >= -width))
        ahead, aside = ahead[near, None], aside[near, None]
        up = np.arange(-int(furthest), int(furthest) + 1)
        along, above = ahead * cos(pitch) + up * sin(pitch), up * cos(pitch) - ahead * sin(pitch)
        inside = (along > EPSILON) & (along <= length + EPSILON)
        if self.shape == "cone":
            inside &= np.hypot(aside, above) <= along / 2 + EPSILON
        else:
            inside &= _in(aside, 1) & _in(above, 1)
        some = inside.any(axis=1)
        ends = up[inside.argmax(axis=1)], up[::-1][inside[:, ::-1].argmax(axis=1)]
        found = zip(*(each[some].tolist() for each in (near, *ends)), strict=True)
        return {cells[index]: (low, high) for index, low, high in found}

    def _cube(self, mat: Mat, side: float) -> _Levels:
        """Centred on its cell, or set against that cell on the side that it points to."""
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
