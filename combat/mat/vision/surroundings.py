"""What stands round a point: the walls, obstacles, uneven ground and clouds of some blocks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from combat.mat.board.terrain import LOW_FT
from combat.mat.board.volumes import Volume
from combat.mat.geometry.grid import CELL_RADIUS, Cell, Grid
from combat.mat.geometry.points import Bounds, edges
from combat.mat.geometry.polygons import Floats, map_bounds
from combat.mat.vision.bitmaps import Bitmap, Window
from combat.mat.vision.fans import Fan, Source, bounds_of, fans_from
from combat.mat.vision.wall_blocks import WallBlock

_NONE = np.empty((4, 0))


class Obstacles:
    """Only their far sides block, so that they are seen themselves."""

    def __init__(
        self, grid: Grid, cells: frozenset[Cell], topped: frozenset[Cell] = frozenset()
    ) -> None:
        self._grid, self.cells, self.topped = grid, cells, topped

    @cached_property
    def ends(self) -> Floats:
        return self._sides(self.cells)

    @cached_property
    def topless_ends(self) -> Floats:
        return self._sides(self.cells - self.topped)

    def _sides(self, cells: Iterable[Cell]) -> Floats:
        grid = self._grid
        centres = np.array([grid.centre(cell) for cell in sorted(cells)]).reshape(-1, 1, 1, 2)
        sides = centres + (np.array(edges(grid.corners((0, 0)))) - grid.centre((0, 0)))
        return np.asarray(sides.reshape(-1, 4).T.copy())


class Rise(NamedTuple):
    ground_ft: int
    thing_ft: float  # of what stands there, if that has a top


class Rises:
    """The cells of one block that are not at zero, or on which something with a top stands."""

    def __init__(self, cells: Mapping[Cell, Rise]) -> None:
        self.cells = cells

    @cached_property
    def level(self) -> bool:
        """On level ground, every eye is above all that is low."""
        return all(not it.ground_ft and it.thing_ft <= LOW_FT for it in self.cells.values())

    @cached_property
    def table(self) -> Floats:
        """Rows of columns, of rows, and of the two heights."""
        return np.array([(*cell, *rise) for cell, rise in self.cells.items()], float).T.copy()


class Cloud:
    """A volume that nothing is seen through, or in."""

    def __init__(self, grid: Grid, volume: Volume) -> None:
        self.volume = volume
        self.table = np.array([(*cell, *band) for cell, band in volume.items()], float).T.copy()
        first, last = (grid.centre(tuple(f(self.table[:2], axis=1))) for f in (np.min, np.max))
        far = CELL_RADIUS + 0.5  # hexes are staggered
        self._bounds = first[0] - far, first[1] - far, last[0] + far, last[1] + far

    def meets(self, box: Bounds) -> bool:
        left, top, right, bottom = self._bounds
        return left < box[2] and box[0] < right and top < box[3] and box[1] < bottom


class Standing(NamedTuple):
    """The walls and obstacles of some blocks."""

    walls: tuple[WallBlock, ...]
    obstacles: tuple[Obstacles, ...]

    @property
    def any_topped(self) -> bool:
        return any(it.any_topped for it in self.walls) or any(it.topped for it in self.obstacles)

    def sweep(
        self, grid: Grid, sources: Sequence[Source], darkness: Iterable[Fan] = ()
    ) -> list[Fan]:
        sides = [*(it.ends for it in self.obstacles), *(it.sides for it in darkness)]
        return _swept(grid, sources, [it.ends for it in self.walls], sides)

    def sweep_over(self, grid: Grid, source: Source) -> Fan:
        """Past all that has a top."""
        walls, sides = ([it.topless_ends for it in each] for each in (self.walls, self.obstacles))
        return _swept(grid, [source], walls, sides)[0]


def _swept(
    grid: Grid, sources: Sequence[Source], walls: list[Floats], sides: list[Floats]
) -> list[Fan]:
    (left, top, right, bottom), edge = bounds_of([it.bounds for it in sources]), map_bounds(grid)
    inland = edge[0] < left and edge[1] < top and right < edge[2] and bottom < edge[3]
    border = _NONE if inland else _border(grid)
    both = np.concatenate([_NONE, *walls], axis=1), np.concatenate([border, *sides], axis=1)
    return fans_from(sources, *both)


@lru_cache(64)
def _border(grid: Grid) -> Floats:
    left, top, right, bottom = map_bounds(grid)
    border = edges([(left, top), (right, top), (right, bottom), (left, bottom)])
    return np.array(border).reshape(-1, 4).T


# Of a chart: the bits of a window that are on it.
Charted = Callable[[Window], Bitmap]


class Surroundings:
    """All that bears on lines within a window. It is the same object while that is the same."""

    def __init__(
        self,
        grid: Grid,
        window: Window,
        standing: Standing,
        rises: tuple[Rises, ...],
        clouds: tuple[Cloud, ...],
        charted: Charted | None,
    ) -> None:
        self.grid, self.window, self.standing = grid, window, standing
        self.rises, self.clouds, self.charted = rises, clouds, charted
        self.any_topped = standing.any_topped
        self.level = not (rises or clouds or self.any_topped)
