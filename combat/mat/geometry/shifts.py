"""Sliding things by whole cells."""

from dataclasses import dataclass
from functools import cached_property

from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.points import Point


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
