"""Ground that players are to remember: what looks have taken in, or what the GM has revealed."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import zip_longest

import numpy as np
import shapely

from combat.mat.geometry.grid import Grid, Squares
from combat.mat.geometry.points import Bounds
from combat.mat.geometry.polygons import Floats, Region
from combat.mat.geometry.segments import STRAIGHT
from combat.mat.vision.bitmaps import PER_CELL, Bitmap, Filling, Window, filling_of
from combat.mat.vision.fans import Fan, bounds_of, in_batches, reach
from combat.mat.vision.scopes import Scope, work_out
from combat.mat.vision.sight import Look
from combat.mat.vision.sweep import Flags

_AT_ONCE = 4096


class Extent(ABC):
    bounds: Bounds
    touched: Bitmap  # the bits that any of it lies on

    @abstractmethod
    def has_walls(self, x: Floats, y: Floats) -> Flags:
        """Whether a wall through each point is in it, or on its edge."""


def cells_under(bitmap: Bitmap, grid: Grid, side: int) -> tuple[range, range, Flags]:
    """Columns and rows in whole multiples of `side`, and by row which cells have a bit set."""
    if isinstance(grid, Squares):
        flags = bitmap.cells()
        left, top, _, _ = bitmap.window.bounds
        return range(left, left + flags.shape[1]), range(top, top + flags.shape[0]), flags
    columns, rows = (
        range(span.start // side * side, -(-span.stop // side) * side)
        for span in grid.spans_under(bitmap.window.bounds)
    )
    # Two hexes span the same distance on every row.
    pair = np.array([[grid.centre((x, y)) for x in (0, 1)] for y in (0, 1)])
    across, down = np.meshgrid(columns, rows)
    steps = np.stack([across - across % 2, down - down % 2], axis=-1)
    x, y = (pair[down % 2, across % 2] + steps * grid.pitch()).reshape(-1, 2).T
    flags = np.zeros(len(x), bool)
    dx, dy = _well_inside(grid)
    for start in range(0, len(x), _AT_ONCE):
        some = slice(start, start + _AT_ONCE)
        flags[some] = bitmap.at(x[some, None] + dx, y[some, None] + dy).any(axis=1)
    return columns, rows, flags.reshape(across.shape)


@lru_cache(8)
def _well_inside(grid: Grid) -> Floats:
    """Points round a centre whose bits lie wholly in its cell."""
    core = shapely.Polygon(np.array(grid.corners((0, 0))) - grid.centre((0, 0)))
    x, y = np.mgrid[-4:5, -4:5].reshape(2, -1) / PER_CELL
    inside = shapely.contains_xy(core.buffer(-1.42 / PER_CELL), x, y)
    return np.array([x[inside], y[inside]])


class Sighting(Extent):
    """Of some looks that lie near one another."""

    def __init__(self, looks: Sequence[Look]) -> None:
        self.bounds = bounds_of([look.scope.bounds for look in looks])
        window = Window.round(self.bounds, 1 / PER_CELL)
        alike = defaultdict(list)
        for look in looks:
            alike[look.lighting, bool(look.lighting) and look.sense].append(look)
        self._parts: list[tuple[list[Fan], Bitmap]] = []
        self.inside, self.touched = Bitmap.of(window, {}), Bitmap.of(window, {})
        for group in alike.values():
            mask = group[0].mask(window)
            for fans, inside, touched in _filled([look.scope for look in group], window):
                if mask:
                    inside, touched = inside.within(mask), touched.within(mask)
                self.inside.add(inside)
                self.touched.add(touched)
                self._parts.append((fans, touched))

    def has_walls(self, x: Floats, y: Floats) -> Flags:
        """A bit that a wall cuts is never lit, so a wall goes by the bits beside it."""
        found = np.zeros(len(x), bool)
        for fans, touched in self._parts:
            if len(near := np.flatnonzero(touched.grown().at(x, y) & ~found)):
                found[near] = reach(fans, x.take(near), y.take(near), STRAIGHT)
        return found


def _filled(scopes: Sequence[Scope], window: Window) -> Iterator[tuple[list[Fan], Bitmap, Bitmap]]:
    """Fans, each lot with the bits that it has the whole of, and those that it touches."""
    work_out(scopes)
    if fans := [scope.outline for scope in scopes if scope.outline]:
        filling = Filling([[fan.corners] for fan in fans], window)
        yield fans, filling.inside(), filling.touched()
    # Nearer parts go together, and further ones, lest a wall with a top seem not to be there.
    for parts in zip_longest(*(scope.parts for scope in scopes if not scope.outline)):
        bits = Bitmap.of(window, {})
        for part in filter(None, parts):
            bits.cut_to(part.bits.window).add(part.bits)
        yield [part.fan for part in parts if part], bits, bits


def sightings_of(looks: Sequence[Look]) -> Iterator[Sighting]:
    for batch in in_batches([look.fan.at for look in looks]):
        yield Sighting([looks[index] for index in batch])


class Outlined(Extent):
    def __init__(self, region: Region, slack: float) -> None:
        """A wall may lie `slack` outside the region."""
        self.region, self._slack, self.bounds = region, slack, region.bounds

    @cached_property
    def touched(self) -> Bitmap:  # type: ignore[override]
        return filling_of(self.region).touched()

    @cached_property
    def _padded(self) -> Region:
        return self.region.buffer(self._slack, join_style="bevel")

    def has_walls(self, x: Floats, y: Floats) -> Flags:
        return np.asarray(shapely.intersects_xy(self._padded, x, y))
