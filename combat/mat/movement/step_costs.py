"""What lies in a creature's way, and how its footprint meets that."""

from functools import lru_cache
from typing import NamedTuple

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.standpoints import aside
from combat.mat.board.terrain import A_CLIMB, OPEN_GOING, Going, tread_of
from combat.mat.board.walls import Crossing, crossing_of
from combat.mat.geometry.cell_numbers import (
    BLOCKED,
    OFF_MAT,
    WALLED,
    Lattice,
    Tile,
    bits_in,
    bytes_of,
    lattice_of,
    place_of,
    sheets_of,
    whereabouts,
)
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.size import Size


class Barriers(dict[int, int]):
    """The bits of each place, filled in as they are asked for."""

    def __init__(self, mat: Mat, start: Cell) -> None:
        self._mat, self._lattice = mat, lattice_of(mat.grid)
        self._lifted = sheets_of([(start, _ways_off(mat, start))])
        self._tiles: dict[Tile, tuple[int, ...]] = {}
        self.segments = 0  # that went into them

    def __missing__(self, place: int) -> int:
        x, y, tile, slot = whereabouts(place)
        if tile not in self._tiles:
            sheet, segments = self.of_tile(tile)
            self._tiles[tile] = bits_in(sheet)
            self.segments += segments
        grid, bits = self._mat.grid, self._tiles[tile][slot]
        bits = self[place] = (
            bits if 0 <= x < grid.width and 0 <= y < grid.height else bits | OFF_MAT
        )
        return bits

    def of_tile(self, tile: Tile) -> tuple[bytes, int]:
        """As if the mat had no edge. With the number of segments that went into it."""
        mat, lattice, (x, y) = self._mat, self._lattice, tile
        bits, segments = mat.walls.hindrances(lattice, tile)
        if lifted := self._lifted.get(tile):
            bits &= ~lifted
        if not lattice.squares:
            return bytes_of(bits | lattice.staggering), segments
        plots = mat.terrain.plots
        for near in tile, (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
            if (plot := plots.get(near)) and tile in plot.corners:
                bits |= plot.corners[tile]
        return bytes_of(bits), segments


def _ways_off(mat: Mat, cell: Cell) -> int:
    """The steps that a wall through the cell's centre leaves open to one who stands beside it."""
    if (start := aside(mat, cell)) is None:
        return 0
    lattice, near = lattice_of(mat.grid), mat.walls.within_a_step(mat.grid.centre(cell))
    return sum(
        BLOCKED << direction
        for direction, to in enumerate(map(mat.grid.centre, lattice.neighbours(cell)))
        if crossing_of(near, start, to, lattice.is_diagonal(direction)) is not Crossing.BLOCKED
    )


class Costs(dict[int, int]):
    """What each place costs one creature to enter, or 0 if it cannot. It fills likewise."""

    def __init__(self, mat: Mat, creature: Creature) -> None:
        self._mat, self._creature = mat, creature
        self._tread = tread_of(creature.size, creature.gait, mat.options)
        self._tiles: dict[Tile, Going] = {}
        self.climbs: set[int] = set()  # of the places filled in

    def __missing__(self, place: int) -> int:
        x, y, tile, slot = whereabouts(place)
        if tile not in self._tiles:
            self._tiles[tile] = self.of_tile(tile)
        mat, cost = self._mat, self._tiles[tile][slot]
        other = mat.occupants.get((x, y))
        if not (0 <= x < mat.grid.width and 0 <= y < mat.grid.height) or (
            other and self.bars(other)
        ):
            cost = 0
        elif cost > A_CLIMB:
            cost -= A_CLIMB
            self.climbs.add(place)
        self[place] = cost
        return cost

    def of_tile(self, tile: Tile) -> Going:
        """For the ground alone."""
        plot = self._mat.terrain.plots.get(tile)
        return plot.going(self._tread) if plot else OPEN_GOING

    def bars(self, other: Creature) -> bool:
        me = self._creature
        return other.standing and other.side != me.side and me.gait != "fly"


class Body(NamedTuple):
    """A footprint, as shifts from the place where it stands."""

    cells: list[tuple[int, int]]  # each with the bits that would keep it from fitting
    fronts: list[list[tuple[int, int]]]  # by direction, each cell that enters a new one, and that


@lru_cache(64)
def bodies_of(lattice: Lattice, size: Size) -> list[Body]:
    """In a plain row, and in a staggered one."""
    bodies = []
    for at in (0, 0), (1, 1):
        cells, base = lattice.grid.footprint(at, size), place_of(at)
        body = Body([], [[] for _ in lattice.neighbours(at)])
        for cell in cells:
            shift, unfit = place_of(cell) - base, OFF_MAT
            for direction, to in enumerate(lattice.neighbours(cell)):
                if to not in cells:
                    body.fronts[direction].append((shift, place_of(to) - base))
                elif to > cell:
                    unfit |= WALLED << direction
            body.cells.append((shift, unfit))
        bodies.append(body)
    return bodies
