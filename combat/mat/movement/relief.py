"""What the height of the ground does to a walker's steps: slopes and cliffs."""

from collections.abc import Callable
from functools import cached_property, reduce
from math import inf
from operator import or_
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from combat.mat.board.heights import CLIFF_FT, ground_ft
from combat.mat.board.mat import Mat
from combat.mat.board.terrain import Gait, Ground, TerrainTile
from combat.mat.geometry.cell_numbers import (
    ROW,
    ROWS,
    TILE_CELLS,
    Tile,
    cell_of,
    locate,
    place_of,
    slot_of,
)
from combat.mat.geometry.grid import CELL_FT, Cell, Squares
from combat.mat.geometry.size import SPAN, Size

Exits = list[tuple[int, float]]  # the nodes one step on, each with what the step costs

# What is on a cell. It is `GRADED` if a road or a painted slope has already priced a step up to it.
STAIRS, LADDER, GRADED, PAINTED = 1, 2, 4, 8

SLOPE = 1  # added to a step
# Scaling a cliff adds a point for each 10 ft, but no more than leaves it within one turn.
MOST_SCALING = 4

_COLUMN = ROWS * ROW


class Site(NamedTuple):
    """A cell, or all that are under a footprint."""

    ground: int
    marks: int
    floor: int  # the lowest that a flyer can be: the ground, or the top of an obstacle
    jut: int  # a diagonal step with both ends lower than this cannot cut its corner


def _site(ground: Ground) -> Site:
    features, floor = ground.features, ground.height_ft + (ground.top_ft or 0)
    marks = PAINTED | STAIRS * ("stairs" in features) | LADDER * ("ladder" in features)
    marks |= GRADED * ("road" in features or "steep_slope" in features)
    return Site(ground.height_ft, marks, floor, floor if ground.top_ft else floor - CELL_FT)


_UNPAINTED = Site(0, 0, 0, -CELL_FT)


class Plot:
    """The heights of one tile."""

    def __init__(self, cells: dict[Cell, Ground]) -> None:
        self._cells = cells

    @cached_property
    def sites(self) -> list[Site]:
        """By slot."""
        kinds = {id(ground): ground for ground in self._cells.values()}
        alike = {kind: _site(ground) for kind, ground in kinds.items()}
        sites = [_UNPAINTED] * TILE_CELLS
        for cell, ground in self._cells.items():
            sites[slot_of(cell)] = alike[id(ground)]
        return sites

    @cached_property
    def packed(self) -> list[bytes]:
        """Each field of the sites, as 16-bit numbers."""
        return [row.tobytes() for row in np.array(self.sites, "<i2").T]

    @cached_property
    def lowered(self) -> TerrainTile | None:
        """The tile without its obstacles that have a top, if it has any."""
        kinds = {id(ground): ground for ground in self._cells.values()}
        bare = {kind: it.lowered() for kind, it in kinds.items() if it.top_ft}
        if not bare:
            return None
        return TerrainTile([(bare.get(id(it), it), [cell]) for cell, it in self._cells.items()])


_plots: WeakKeyDictionary[TerrainTile, Plot] = WeakKeyDictionary()
_FLAT = Plot({})


def plot_of(painted: TerrainTile | None) -> Plot:
    if painted is None:
        return _FLAT
    return _plots.get(painted) or _plots.setdefault(painted, Plot(painted.cells))


class Tops:
    """Takes out of a creature's way what has a top, so that height alone can judge it."""

    def __init__(self, mat: Mat, flies: bool) -> None:
        self._tiles, self.flies = mat.terrain.tiles, flies
        self.met = False  # whether any has been taken out so far

    def get(self, tile: Tile) -> TerrainTile | None:
        painted = self._tiles.get(tile)
        if painted and (lowered := plot_of(painted).lowered):
            self.met = True
            return lowered
        return painted


class Sites(dict[int, Site]):
    """Under a footprint of one size, at each place. Filled on demand."""

    def __init__(self, mat: Mat, size: Size) -> None:
        self._mat, self.size = mat, size
        self._cells = Sites(mat, "medium") if SPAN[size] > 1 else None
        self._tiles: dict[Tile, list[Site]] = {}

    def __missing__(self, place: int) -> Site:
        if self._cells is None:
            _, _, tile, slot = locate(place)
            if tile not in self._tiles:
                self._tiles[tile] = plot_of(self._mat.terrain.tiles.get(tile)).sites
            site = self[place] = self._tiles[tile][slot]
            return site
        cells = self._mat.grid.footprint(cell_of(place), self.size)
        grounds, marks, floors, juts = zip(*(self._cells[place_of(c)] for c in cells), strict=True)
        site = self[place] = Site(max(grounds), reduce(or_, marks), max(floors), max(juts))
        return site


class Relief:
    """The ground under one creature, which fills the smaller size where it is `tight`."""

    def __init__(
        self, mat: Mat, size: Size, small: Size | None, tight: Callable[[int], bool]
    ) -> None:
        self._mat, self._tight = mat, tight
        self.whole = Sites(mat, size)
        self._least = Sites(mat, small) if small else self.whole
        self._squares = isinstance(mat.grid, Squares)
        self._charted: dict[int, bool] = {}
        self.at: Callable[[int], Site] = self._squeezable if small else self.whole.__getitem__

    def _squeezable(self, place: int) -> Site:
        return self._sites(place)[place]

    def _sites(self, *places: int) -> Sites:
        squeezes = self._least is not self.whole and any(map(self._tight, places))
        return self._least if squeezes else self.whole

    def size_at(self, *places: int) -> Size:
        """What it fills on a place, or on a step between two."""
        return self._sites(*places).size

    def cells_at(self, place: int) -> list[Cell]:
        return self._mat.grid.footprint(cell_of(place), self.size_at(place))

    def is_charted(self, place: int) -> bool:
        """Ground that nobody has seen makes neither a slope nor a cliff."""
        if self._mat.explored is None:
            return True
        if place not in self._charted:
            heights = (ground_ft(self._mat, cell) for cell in self.cells_at(place))
            self._charted[place] = None not in heights
        return self._charted[place]

    def rise(self, place: int, to: int) -> int:
        feet = self.at(to).ground - self.at(place).ground
        return feet if feet and self.is_charted(place) and self.is_charted(to) else 0

    def corner(self, place: int, to: int) -> float:
        """The height of the corners that a step cuts."""
        across = (to - place + ROW) // _COLUMN * _COLUMN
        if not (self._squares and across and to - place != across):
            return -inf
        sites = self.whole if self._least is self.whole else self._sites(place, to)
        return max(sites[place + across].jut, sites[to - across].jut)


class Slopes:
    """A walker's steps over a relief. None of its ordinary steps goes up or down a cliff."""

    def __init__(self, relief: Relief, gait: Gait, hindered: Callable[[Cell], bool] | None) -> None:
        """`hindered` is for a table where difficult terrain does not add up."""
        self.relief, self._hindered = relief, hindered
        self.climbs, self.slope = gait == "climb", 0 if gait == "fly" else SLOPE

    def adjust(self, place: int, exits: Exits) -> Exits:
        at, corner, kept = self.relief.at, self.relief.corner, []
        here = at(place).ground
        for step in exits:
            to = step[0] - step[0] % ROW
            there = at(to).ground
            if corner(place, to) > (here if here > there else there):
                continue
            if here == there:
                kept.append(step)
            elif (extra := self._extra(place, to)) is not None:
                kept.append((step[0], step[1] + extra))
        return kept

    def cliff(self, place: int, to: int) -> int:
        """The rise of a step that nothing but a cliff keeps it from, or else 0."""
        relief = self.relief
        cuts = relief.corner(place, to) > max(relief.at(place).ground, relief.at(to).ground)
        return 0 if cuts or self._extra(place, to) is not None else relief.rise(place, to)

    def _extra(self, place: int, to: int) -> int | None:
        relief = self.relief
        rise, there = relief.rise(place, to), relief.at(to).marks
        either = relief.at(place).marks | there
        if either & STAIRS:
            return 0
        if abs(rise) >= CLIFF_FT:
            return scaling(rise) if self.climbs or either & LADDER else None
        if rise <= 0 or either & LADDER or there & GRADED:
            return 0
        return 0 if self._hindered and any(map(self._hindered, relief.cells_at(to))) else self.slope


def scaling(rise: int) -> int:
    return min(abs(rise) // CLIFF_FT, MOST_SCALING)
