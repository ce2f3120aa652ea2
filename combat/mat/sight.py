"""Sight: what walls and obstacles leave in view of a point, and what light adds to that."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, partial
from math import dist
from typing import NamedTuple

import numpy as np
import shapely

from combat.mat.geometry import EPSILON, Point, edges
from combat.mat.grid import CELL_FT, Cell, Grid, Squares
from combat.mat.regions import (
    NOWHERE,
    Region,
    Rings,
    name_of,
    polygons_of,
    rings_of,
    whole_map,
)
from combat.mat.size import Size
from combat.mat.sweep import cross, sweep

# The nearest walls are swept first, and hide most of the rest.
_BATCH = 160
_CIRCLE_QUARTER = 12
# From the centre of a cell to where a creature in it can be glimpsed, as for cover.
_SPREAD = 0.4
_HAIR = 1e-4


class Lamp(NamedTuple):
    at: Point
    range_ft: float


class Eye(NamedTuple):
    cell: Cell
    sight_ft: float
    darkvision_ft: float


class Field:
    """A region that is kept. Threads share it, and a prepared geometry would crash them."""

    def __init__(self, region: Region) -> None:
        shapely.destroy_prepared(region)
        self.region = region
        self.bounds = region.bounds

    @cached_property
    def rings(self) -> Rings:
        return rings_of(self.region)

    @cached_property
    def name(self) -> str:
        return name_of(self.rings)

    def near(self, point: Point, reach: float) -> bool:
        left, top, right, bottom = self.bounds
        x, y = point
        return left - reach <= x <= right + reach and top - reach <= y <= bottom + reach


class Horizon:
    """All that blocks sight on a mat."""

    def __init__(
        self, grid: Grid, walls: Iterable[tuple[Point, Point]], obstacles: Iterable[Cell]
    ) -> None:
        self.grid = grid
        lines = list(walls)
        self._walls = len(lines)
        lines += [edge for cell in obstacles for edge in edges(grid.corners(cell))]
        self._ends = np.array(lines, dtype=float).reshape(-1, 2, 2)
        self._lines = np.asarray(shapely.linestrings(self._ends))
        self._tree = shapely.STRtree(self._lines)
        self._map = whole_map(grid)
        # Most eyes and lamps stand still from one command to the next.
        self.lit_by = lru_cache(4096)(self._lit_by)
        self.seen_by = lru_cache(512)(self._seen_by)
        self.probes = lru_cache(8192)(self._probes)
        self.gaze = lru_cache(32)(partial(Gaze, self))

    def _lit_by(self, lamp: Lamp) -> Field:
        # Short of the walls, or it would leave a hair of itself along their other side.
        lit = self.in_line_of(lamp.at, _radius(lamp.range_ft))
        return Field(lit.buffer(-_HAIR, join_style="bevel"))

    def _seen_by(self, eye: Eye, lamps: tuple[Lamp, ...] | None) -> Field:
        """`lamps` is None where all is lit."""
        at = self.grid.centre(eye.cell)
        region = self.in_line_of(at, _radius(eye.sight_ft))
        if lamps is None:
            return Field(region)
        own = shapely.Polygon(self.grid.corners(eye.cell))
        bright = [own, _circle(at, _radius(eye.darkvision_ft))]
        bright += [self.lit_by(lamp).region for lamp in lamps]
        shapely.prepare(region)
        lit = shapely.union_all([each for each in bright if region.intersects(each)])
        return Field(_valid(region & lit))

    def in_line_of(self, point: Point, radius: float) -> Region:
        """Everywhere on the map within `radius` that a straight line from the point reaches."""
        x, y = point
        near = self._tree.query(shapely.box(x - radius, y - radius, x + radius, y + radius))
        ends = self._ends[near] - point
        turn = cross(ends[:, 0], ends[:, 1]) / np.hypot(*(ends[:, 1] - ends[:, 0]).T)
        # Only the far sides of an obstacle block, so that it is seen itself.
        blocks = np.where(near < self._walls, np.abs(turn), turn) > EPSILON
        ends = np.where((turn < 0)[:, None, None], ends[:, ::-1], ends)[blocks]
        order = np.argsort(np.abs(ends.sum(axis=1)).sum(axis=1), kind="stable")
        ends, lines = ends[order], self._lines[near[blocks][order]]
        far = max(radius, np.abs(ends).max(initial=0)) + 1
        frame = np.array(edges([(-far, -far), (far, -far), (far, far), (-far, far)]))
        seen = frame[:0]
        while True:
            swept = np.concatenate([frame, seen, ends[:_BATCH]])
            corners, visible = sweep(swept[:, 0], swept[:, 1])
            region = _valid(shapely.Polygon(corners + point))
            shapely.prepare(region)
            in_view = shapely.intersects(region, lines[_BATCH:])
            if not in_view.any():
                break
            seen = swept[visible[visible >= len(frame)]]
            ends, lines = ends[_BATCH:][in_view], lines[_BATCH:][in_view]
        if np.hypot(*corners.T).max() > radius * 0.99:
            region = region.intersection(_circle(point, radius))
        return region if self._map.covers(region.envelope) else _valid(region & self._map)

    def _probes(self, cell: Cell) -> Region:
        """Where a creature in a cell can be seen: not beyond a wall that cuts through the cell."""
        spread = _SPREAD if isinstance(self.grid, Squares) else _SPREAD * 0.8
        centre = self.grid.centre(cell)
        points = centre + spread * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], dtype=float)
        arms = shapely.linestrings([(centre, point) for point in points])
        arm, line = self._tree.query(arms, predicate="intersects")
        return shapely.MultiPoint([centre, *np.delete(points, arm[line < self._walls], axis=0)])


class Gaze:
    """All that a party sees at one moment."""

    def __init__(self, horizon: Horizon, fields: Iterable[Field]) -> None:
        self._horizon = horizon
        self.fields = tuple(fields)
        self._seen: dict[tuple[Cell, Size], bool] = {}

    def sees(self, cell: Cell) -> bool:
        return self.sees_creature(cell, "medium")

    def sees_creature(self, at: Cell, size: Size) -> bool:
        if (at, size) not in self._seen:
            horizon = self._horizon
            cells = ((cell, horizon.grid.centre(cell)) for cell in horizon.grid.footprint(at, size))
            self._seen[at, size] = any(
                field.region.intersects(horizon.probes(cell))
                for cell, centre in cells
                for field in self.fields
                if field.near(centre, _SPREAD)
            )
        return self._seen[at, size]


def in_reach(grid: Grid, eye: Eye, lamps: Sequence[Lamp]) -> tuple[Lamp, ...]:
    """The lamps whose light the eye could see."""
    at, sight = grid.centre(eye.cell), _radius(eye.sight_ft)
    return tuple(lamp for lamp in lamps if dist(at, lamp.at) < sight + _radius(lamp.range_ft))


def _radius(feet: float) -> float:
    """To the far side of the last cell in range."""
    return feet / CELL_FT + 0.5


def _circle(centre: Point, radius: float) -> Region:
    return shapely.Point(centre).buffer(radius, quad_segs=_CIRCLE_QUARTER)


def _valid(region: Region) -> Region:
    if region.geom_type.endswith("Polygon") and region.is_valid:
        return region
    parts = list(polygons_of(shapely.make_valid(region)))
    return shapely.MultiPolygon(parts) if parts else NOWHERE
