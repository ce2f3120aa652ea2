"""All that blocks sight on a mat, and the fans that it leaves."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from combat.mat.board.standpoints import ASIDE, standpoint_among
from combat.mat.geometry.grid import CELL_RADIUS, Cell, Grid, Squares
from combat.mat.geometry.points import Line, Point, edges, meet
from combat.mat.geometry.polygons import Block, Floats, Rings, map_bounds
from combat.mat.vision.bitmaps import Window
from combat.mat.vision.fans import Fan, Source, bounds_of, fans_from, in_batches
from combat.mat.vision.wall_blocks import WallBlock

# From the centre of a cell to where a creature in it can be glimpsed, as for cover.
_SPREAD = 0.4
_NONE = np.empty((4, 0))


class Obstacles:
    """Only their far sides block, so that they are seen themselves."""

    def __init__(self, grid: Grid, cells: frozenset[Cell]) -> None:
        self._grid, self.cells = grid, cells

    @cached_property
    def ends(self) -> Floats:
        grid = self._grid
        centres = np.array([grid.centre(cell) for cell in sorted(self.cells)]).reshape(-1, 1, 1, 2)
        sides = centres + (np.array(edges(grid.corners((0, 0)))) - grid.centre((0, 0)))
        return np.asarray(sides.reshape(-1, 4).T.copy())


class _Near(NamedTuple):
    walls: tuple[WallBlock, ...]
    obstacles: tuple[Obstacles, ...]


# By all that each depends on, so that a fan outlives a change far from it while anything holds it.
_fans: WeakValueDictionary[Hashable, Fan] = WeakValueDictionary()


class Horizon:
    def __init__(
        self,
        grid: Grid,
        walls: Mapping[Block, WallBlock],
        obstacles: Mapping[Block, Obstacles],
        parts: Mapping[Cell, Rings],
    ) -> None:
        """Obstacles are filed by their centres. `parts` are floors that fill part of a cell."""
        self.grid, self._walls, self._obstacles, self._parts = grid, walls, obstacles, parts
        left, top, right, bottom = map_bounds(grid)
        border = edges([(left, top), (right, top), (right, bottom), (left, bottom)])
        self._border = np.array(border).reshape(-1, 4).T
        far = _SPREAD if isinstance(grid, Squares) else _SPREAD * 0.8
        # Where a creature can be seen: the centre of its cell, and four points round that.
        self.probes = np.array([(0, -far, far, far, -far), (0, -far, -far, far, far)])
        self._near: dict[Window, _Near] = {}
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
        walls = np.concatenate([_NONE, *(each.ends for each in near.walls)], axis=1)
        sides = [self._border, *(it.ends for it in near.obstacles), *(it.sides for it in darkness)]
        return fans_from(sources, walls, np.concatenate(sides, axis=1))

    def _screens(self, window: Window) -> _Near:
        if (near := self._near.get(window)) is None:
            blocks = window.blocks()
            walls, obstacles = map(self._walls.get, blocks), map(self._obstacles.get, blocks)
            near = _Near(tuple(filter(None, walls)), tuple(filter(None, obstacles)))
            self._near[window] = near
        return near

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


def _window(source: Source) -> Window:
    return Window.round(source.bounds, CELL_RADIUS)
