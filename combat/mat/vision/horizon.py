"""All that blocks sight on a mat, and the fans that it leaves."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from math import floor
from types import MappingProxyType
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from combat.mat.board.standpoints import ASIDE, standpoint_among
from combat.mat.board.volumes import Band
from combat.mat.geometry.grid import CELL_FT, CELL_RADIUS, Cell, Grid, Squares
from combat.mat.geometry.points import Line, Point, meet
from combat.mat.geometry.polygons import BLOCK_SIDE, Block, Floats, Rings
from combat.mat.geometry.size import SPAN, Size
from combat.mat.vision.bitmaps import Window
from combat.mat.vision.cell_boxes import cells_at
from combat.mat.vision.fans import Fan, Source, bounds_of, in_batches
from combat.mat.vision.surroundings import Charted, Cloud, Obstacles, Rises, Standing, Surroundings
from combat.mat.vision.wall_blocks import WallBlock

# From the centre of a cell to where a creature in it can be glimpsed, as for cover.
_SPREAD = 0.4

ON_THE_LEVEL = Band(0, CELL_FT)  # what a medium creature fills there


class Body(NamedTuple):
    """Where a creature is, and what it fills."""

    at: Cell
    size: Size
    altitude_ft: int = 0


# By all that each depends on, so that a fan outlives a change far from it while anything holds it.
_fans: WeakValueDictionary[Hashable, Fan] = WeakValueDictionary()
_surroundings: WeakValueDictionary[Hashable, Surroundings] = WeakValueDictionary()


class Horizon:
    def __init__(
        self,
        grid: Grid,
        walls: Mapping[Block, WallBlock],
        obstacles: Mapping[Block, Obstacles],
        parts: Mapping[Cell, Rings],
        rises: Mapping[Block, Rises] = MappingProxyType({}),
        clouds: Sequence[Cloud] = (),
        charted: Charted | None = None,
    ) -> None:
        """Cells are filed by their centres. `parts` are floors that fill part of a cell."""
        self.grid, self._walls, self._obstacles, self._parts = grid, walls, obstacles, parts
        self._rises, self._clouds, self._charted = rises, clouds, charted
        self.clouded = bool(clouds)
        self._uneven = not all(each.level for each in rises.values())
        far = _SPREAD if isinstance(grid, Squares) else _SPREAD * 0.8
        # Where a creature can be seen: the centre of its cell, and four points round that.
        self.probes = np.array([(0, -far, far, far, -far), (0, -far, -far, far, far)])
        self._near: dict[Window, Standing] = {}
        self._around: dict[tuple[Window, bool], Surroundings] = {}
        self._standpoints: dict[Cell, Point] = {}
        self._open_probes: dict[Cell, list[bool]] = {}

    def fans(self, sources: Sequence[Source], darkness: tuple[Fan, ...] = ()) -> list[Fan]:
        """One for each source. Sight goes into a darkness, and not out of its far side."""
        keys = [(s, self.grid, self._screens(_window(s)), darkness) for s in sources]
        found = {key: _fans.get(key) for key in keys}
        missing = [key for key, fan in found.items() if fan is None]
        for batch in in_batches([key[0].at for key in missing]):
            made = self.sweep([missing[index][0] for index in batch], darkness)
            for index, fan in zip(batch, made, strict=True):
                found[missing[index]] = _fans[missing[index]] = fan
        return [*filter(None, map(found.get, keys))]

    def sweep(self, sources: Sequence[Source], darkness: Iterable[Fan] = ()) -> list[Fan]:
        near = self._screens(Window.round(bounds_of([s.bounds for s in sources]), CELL_RADIUS))
        return near.sweep(self.grid, sources, darkness)

    def _screens(self, window: Window) -> Standing:
        if (near := self._near.get(window)) is None:
            blocks = window.blocks()
            walls, obstacles = map(self._walls.get, blocks), map(self._obstacles.get, blocks)
            near = Standing(tuple(filter(None, walls)), tuple(filter(None, obstacles)))
            self._near[window] = near
        return near

    def around(self, source: Source, clouded: bool) -> Surroundings:
        """Unless it is `clouded`, what starts there goes through any cloud."""
        window = _window(source)
        if (found := self._around.get((window, clouded))) is None:
            rises = tuple(filter(None, map(self._rises.get, window.blocks())))
            rises = () if all(each.level for each in rises) else rises
            clouds = tuple(it for it in self._clouds if clouded and it.meets(window.bounds))
            key = self.grid, window, self._screens(window), rises, clouds, self._charted
            found = _surroundings.get(key) or _surroundings.setdefault(key, Surroundings(*key))
            self._around[window, clouded] = found
        return found

    def ground_ft(self, cell: Cell) -> int:
        rises = self._rises.get(block_of(self.grid, cell))
        rise = rises.cells.get(cell) if rises else None
        return rise.ground_ft if rise else 0

    def band_of(self, body: Body) -> Band:
        at, size, feet = body
        if self._uneven:
            feet += max(map(self.ground_ft, self.grid.footprint(at, size)))
        return Band(feet, feet + SPAN[size] * CELL_FT)

    def bands_of(self, bodies: Iterable[Body]) -> Floats:
        """As a row of bottoms and a row of tops."""
        ends = chain.from_iterable(map(self.band_of, bodies))
        return np.fromiter(ends, float).reshape(-1, 2).T

    def band_at(self, point: Point) -> Band:
        """Of what stands on the ground there."""
        if not self._uneven:
            return ON_THE_LEVEL
        column, row = (int(each[0]) for each in cells_at(self.grid, *np.array([point]).T))
        cell = min(max(column, 0), self.grid.width - 1), min(max(row, 0), self.grid.height - 1)
        return self.band_of(Body(cell, "medium"))

    def in_a_cloud(self, cell: Cell, feet: float) -> bool:
        bands = filter(None, (cloud.volume.get(cell) for cloud in self._clouds))
        return any(band.bottom < feet <= band.top for band in bands)

    def standpoint(self, cell: Cell) -> Point:
        if (point := self._standpoints.get(cell)) is None:
            walls = self._walls_near(self.grid.centre(cell), 2 * ASIDE)
            point = standpoint_among(walls, self.grid, cell, self._parts.get(cell))
            self._standpoints[cell] = point
        return point

    def open_probes(self, cell: Cell) -> list[bool]:
        """Which of the four outer ones are not beyond a wall that cuts through the cell."""
        if (flags := self._open_probes.get(cell)) is None:
            (x, y), at = self.grid.centre(cell), self.standpoint(cell)
            walls = self._walls_near((x, y), _SPREAD)
            points = [(x + dx, y + dy) for dx, dy in self.probes.T.tolist()[1:]]
            flags = [not any(meet(at, point, *wall) for wall in walls) for point in points]
            self._open_probes[cell] = flags
        return flags

    def _walls_near(self, point: Point, radius: float) -> list[Line]:
        """For a small radius."""
        x, y = point
        screens = self._screens(Window.round((x, y, x, y), radius)).walls
        return [line for screen in screens for line in screen.tall_in_box(point, radius)]


def block_of(grid: Grid, cell: Cell) -> Block:
    x, y = grid.centre(cell)
    return floor(x / BLOCK_SIDE), floor(y / BLOCK_SIDE)


@lru_cache(256)
def _window(source: Source) -> Window:
    return Window.round(source.bounds, CELL_RADIUS)
