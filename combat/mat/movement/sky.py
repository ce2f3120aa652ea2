"""How high a flyer must be, over each place and on each step."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from combat.mat.board.mat import Mat
from combat.mat.board.walls import Crossing, crossing_of
from combat.mat.geometry.cell_numbers import ROW, bits_at, cell_of, lattice_of, tile_of
from combat.mat.geometry.grid import CELL_FT, Cell
from combat.mat.geometry.points import EPSILON, distance_to_segment
from combat.mat.movement.relief import Exits, Relief, Tops

# To a search, for each 5 ft. Most rising is done on the way, for nothing; `flight` has the price.
RISING = 0.25


class Cruise(NamedTuple):
    """The height at which a flyer's way is sought."""

    feet: int
    rises: bool = False  # over whatever has a top. If not, it rises only with gentle ground


class Sky:
    def __init__(self, mat: Mat, relief: Relief, tops: Tops, cruise: Cruise) -> None:
        self._mat, self.relief, self._tops, self.cruise = mat, relief, tops, cruise
        self._lattice = lattice_of(mat.grid)
        self._floors: dict[int, int] = {}
        self._walled: dict[int, bool] = {}
        self._hurdles: dict[tuple[int, int], float] = {}

    @property
    def is_open(self) -> bool:
        """Whether nothing that has been looked at so far has a height."""
        return self._mat.terrain.level and not self._tops.met

    def floor(self, place: int) -> int:
        """The top of all that is under it there."""
        if place not in self._floors:
            floor: float = self.relief.at(place).floor
            if self._by_a_wall(place):
                beside, cells = self._mat.grid.beside, self.relief.cells_at(place)
                inner = ((a, b) for a in cells for b in (a, *beside(a)) if b in cells)
                floor = max(floor, self._walls(inner))
            self._floors[place] = int(floor)
        return self._floors[place]

    def hurdle(self, place: int, to: int) -> float:
        """The top of what lies between two places, if that is higher than both."""
        if (place, to) not in self._hurdles:
            top = self.relief.corner(place, to)
            if self._by_a_wall(place):
                size, footprint = self.relief.size_at(place, to), self._mat.grid.footprint
                pairs = zip(*(footprint(cell_of(end), size) for end in (place, to)), strict=True)
                top = max(top, self._walls(pairs))
            higher = top > max(self.floor(place), self.floor(to))
            self._hurdles[place, to] = top if higher else -inf
        return self._hurdles[place, to]

    def height_at(self, place: int) -> int:
        """As a search takes it to be."""
        return self.cruise.feet if self.is_open else max(self.cruise.feet, self.floor(place))

    def rise(self, place: int, to: int, height: int) -> int:
        """How far it must rise from a height for a step. Following gentle ground does not count."""
        hurdle, floor, at = self.hurdle(place, to), self.floor(to), self.relief.at
        gentle = floor == at(to).ground <= at(place).ground + CELL_FT
        if gentle or not self.relief.is_charted(to):
            floor = height
        return int(max(hurdle, floor, height) - height)

    def adjust(self, place: int, exits: Exits) -> Exits:
        if self.is_open:
            return exits
        height, kept = self.height_at(place), []
        if self._summit(place) <= height and not self._tops.met:
            return exits
        for node, cost in exits:
            if not (rise := self.rise(place, node - node % ROW, height)):
                kept.append((node, cost))
            elif self.cruise.rises:
                kept.append((node, cost + rise / CELL_FT * RISING))
        return kept

    def _summit(self, place: int) -> int:
        """The highest that the ground is within a step."""
        shifts = self._lattice.shifts[self._lattice.staggered(cell_of(place))]
        return max(self.relief.whole[place + shift].floor for shift in shifts)

    def _by_a_wall(self, place: int) -> bool:
        """False if no wall with a top can be in the way of a step from there."""
        if place not in self._walled:
            cells = self.relief.cells_at(place)
            tiles = (self._mat.walls.hindrances(self._lattice, tile_of(cell)) for cell in cells)
            self._walled[place] = any(
                walls.bits is not walls.topless and bits_at(walls.bits, cell)
                for walls, cell in zip(tiles, cells, strict=True)
            )
        return self._walled[place]

    def _walls(self, steps: Iterable[tuple[Cell, Cell]]) -> float:
        """The highest top of the walls that lie across these steps, or through a cell's centre."""
        mat, top = self._mat, -inf
        for a, b in steps:
            start, end = mat.grid.centre(a), mat.grid.centre(b)
            diagonal = self._lattice.squares and a[0] != b[0] and a[1] != b[1]
            sides = [a, b, (a[0], b[1]), (b[0], a[1])] if diagonal else [a, b]
            for wall in (each for each in mat.walls.within_a_step(start) if each.build.topped):
                if a == b:
                    meets = distance_to_segment(start, wall.a, wall.b) <= EPSILON
                else:
                    meets = crossing_of([wall], start, end, diagonal) is Crossing.BLOCKED
                if meets:
                    top = max(top, mat.terrain.highest(sides) + wall.build.height_ft)
        return top
