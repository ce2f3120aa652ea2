"""Sight: what walls and obstacles leave in view of a point, and what light adds to that."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, cached_property, lru_cache, partial
from math import cos, dist, sin, tau
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np
import shapely

from combat.mat.board.standpoints import ASIDE, standpoint_among
from combat.mat.geometry.grid import CELL_FT, Cell, Grid, Squares
from combat.mat.geometry.points import EPSILON, Line, Point, edges, meet
from combat.mat.geometry.polygons import Floats, Region, Rings, valid, whole_map
from combat.mat.geometry.size import SPAN, Size
from combat.mat.vision.fields import Fan
from combat.mat.vision.fields import Field as Field
from combat.mat.vision.sweep import Indices, sweep

# Of walls that stand deeper than this all round, the nearest are swept first, and hide the rest.
_DEPTH = 12
_FEWEST, _MOST = 160, 2000
_CIRCLE_QUARTER = 12
_ROUND = np.linspace(0, tau, 4 * _CIRCLE_QUARTER, endpoint=False)
_RIM = np.array(edges([(cos(bearing), sin(bearing)) for bearing in _ROUND])).reshape(-1, 4)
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


class Horizon:
    """All that blocks sight on a mat."""

    def __init__(
        self,
        grid: Grid,
        walls: Iterable[Line] | Floats,
        obstacles: Iterable[Cell],
        parts: Iterable[tuple[Cell, Rings]] = (),
    ) -> None:
        """`parts` are the floors that fill only part of their cell."""
        self.grid = grid
        self._parts = dict(parts)
        self._map = whole_map(grid)
        left, top, right, bottom = self._map.bounds
        lines = np.array(walls if isinstance(walls, np.ndarray) else list(walls), dtype=float)
        self._walls = len(lines)
        centres = np.array([grid.centre(cell) for cell in obstacles]).reshape(-1, 1, 1, 2)
        sides = centres + (np.array(edges(grid.corners((0, 0)))) - grid.centre((0, 0)))
        border = np.array(edges([(left, top), (right, top), (right, bottom), (left, bottom)]))
        self._ends = np.concatenate([each.reshape(-1, 4) for each in (lines, sides, border)])
        ax, ay, bx, by = self._ends.T
        self._boxes = np.minimum(ax, bx), np.minimum(ay, by), np.maximum(ax, bx), np.maximum(ay, by)
        # Most eyes and lamps stand still from one command to the next.
        self.lit_by = lru_cache(4096)(self._lit_by)
        self.seen_by = lru_cache(64)(self._held_or_seen_by)
        # However many eyes there are, what a gaze still holds is not worked out again.
        self._held: WeakValueDictionary[Hashable, Field] = WeakValueDictionary()
        self.standpoint = lru_cache(8192)(self._standpoint)
        self.probes = lru_cache(8192)(self._probes)
        self.cells_in = lru_cache(128)(lambda field: cache(partial(self.shows, field)))
        self.gaze = lru_cache(32)(partial(Gaze, self))

    def _lit_by(self, lamp: Lamp) -> Field:
        # Short of the walls, or it would leave a hair of itself along their other side.
        lit = self.in_line_of(lamp.at, _radius(lamp.range_ft))
        return Field(lit.buffer(-_HAIR, join_style="bevel"))

    def _held_or_seen_by(self, eye: Eye, lamps: tuple[Lamp, ...] | None) -> Field:
        if (field := self._held.get((eye, lamps))) is None:
            field = self._held[eye, lamps] = self._seen_by(eye, lamps)
        return field

    def _seen_by(self, eye: Eye, lamps: tuple[Lamp, ...] | None) -> Field:
        """`lamps` is None where all is lit."""
        at = self.standpoint(eye.cell)
        fan = self._fan(at, _radius(eye.sight_ft))
        if lamps is None:
            return fan
        own = shapely.Polygon(self.grid.corners(eye.cell))
        bright = [own, _circle(at, _radius(eye.darkvision_ft))]
        bright += [self.lit_by(lamp).region for lamp in lamps]
        region = fan.region
        shapely.prepare(region)
        lit = shapely.union_all([each for each in bright if region.intersects(each)])
        return Field(valid(region & lit))

    def in_line_of(self, point: Point, radius: float) -> Region:
        """Everywhere on the map within `radius` that a straight line from the point reaches."""
        region = self._fan(point, radius).region
        return region if self._map.covers(region.envelope) else valid(region & self._map)

    def _fan(self, point: Point, radius: float) -> Fan:
        near = self._near(point, radius)
        ends = self._ends.take(near, axis=0) - (*point, *point)
        ax, ay, bx, by = ends.T
        span = ax * by - ay * bx
        turn = span / np.sqrt((bx - ax) ** 2 + (by - ay) ** 2)
        # Only the far sides of an obstacle block, so that it is seen itself.
        blocks = np.where(near < self._walls, abs(turn), turn) > EPSILON
        ends = np.where((turn < 0)[:, None], ends[:, [2, 3, 0, 1]], ends).compress(blocks, axis=0)
        return Fan(point, _swept(_RIM * radius, ends))

    def _near(self, point: Point, radius: float) -> Indices:
        (x, y), (left, top, right, bottom) = point, self._boxes
        across = (left <= x + radius) & (right >= x - radius)
        return np.flatnonzero(across & (top <= y + radius) & (bottom >= y - radius))

    def shows(self, field: Field, cell: Cell) -> bool:
        """Whether a creature in the cell is seen."""
        places = self._places_in(cell)
        if not field.near(places[0], _SPREAD):
            return False
        centre, *others = field.holds(places)
        if not any(others) or (centre and (all(others) or self.standpoint(cell) == places[0])):
            return centre
        return any(field.holds(shapely.get_coordinates(self.probes(cell)).tolist()))

    def _places_in(self, cell: Cell) -> list[Point]:
        """The centre of a cell, then the four other points at which a creature can be seen."""
        far = _SPREAD if isinstance(self.grid, Squares) else _SPREAD * 0.8
        x, y = self.grid.centre(cell)
        left, top, right, bottom = x - far, y - far, x + far, y + far
        return [(x, y), (left, top), (right, top), (right, bottom), (left, bottom)]

    def _probes(self, cell: Cell) -> Region:
        """Of those places, the ones that are not beyond a wall that cuts through the cell."""
        centre, *points = self._places_in(cell)
        at, walls = self.standpoint(cell), self._walls_near(centre, _SPREAD)
        points = [point for point in points if not any(meet(at, point, *wall) for wall in walls)]
        return shapely.multipoints([at, *points])

    def _standpoint(self, cell: Cell) -> Point:
        walls = self._walls_near(self.grid.centre(cell), 2 * ASIDE)
        return standpoint_among(walls, self.grid, cell, self._parts.get(cell))

    def _walls_near(self, point: Point, radius: float) -> list[Line]:
        near = self._near(point, radius)
        ends = self._ends[near[near < self._walls]].tolist()
        return [((ax, ay), (bx, by)) for ax, ay, bx, by in ends]


def _swept(rim: Floats, ends: Floats) -> Floats:
    """The corners of what the origin sees of these segments, each as four numbers."""
    seen = rim[:0]
    while True:
        count = len(ends)
        if count > _FEWEST:
            ax, ay, bx, by = ends.T
            angles = np.arctan2(ax * by - ay * bx, ax * bx + ay * by)
            if count > _MOST or angles.sum() > _DEPTH * tau:
                order = (abs(ax + bx) + abs(ay + by)).argsort(kind="stable")
                deep = int(angles[order].cumsum().searchsorted(_DEPTH * tau))
                ends, count = ends[order], min(max(deep, _FEWEST), _MOST)
        swept, ends = np.concatenate([rim, seen, ends[:count]]), ends[count:]
        corners, visible = sweep(swept[:, :2], swept[:, 2:])
        if len(ends):
            region = Fan((0, 0), corners).region
            shapely.prepare(region)
            ends = ends[shapely.intersects(region, shapely.linestrings(ends.reshape(-1, 2, 2)))]
        if not len(ends):
            return corners
        seen = swept[np.unique(visible[visible >= len(rim)])]


class Gaze:
    """All that a party sees at one moment."""

    def __init__(self, horizon: Horizon, fields: Iterable[Field]) -> None:
        self._horizon = horizon
        self.fields = tuple(fields)
        self._shows = list(map(horizon.cells_in, self.fields))

    @cached_property
    def outlines(self) -> dict[str, Rings]:
        return {field.name: field.rings for field in self.fields if field.rings}

    def parts(self) -> Iterable[tuple[Field, Callable[[Cell], bool]]]:
        """Each field with its test of a cell, which is the same one in every gaze that has it."""
        return zip(self.fields, self._shows, strict=True)

    def sees(self, cell: Cell) -> bool:
        for shows in self._shows:  # noqa: SIM110  (a generator takes three times as long)
            if shows(cell):
                return True
        return False

    def sees_creature(self, at: Cell, size: Size) -> bool:
        if SPAN[size] == 1:
            return self.sees(at)
        return any(map(self.sees, self._horizon.grid.footprint(at, size)))


def in_reach(grid: Grid, eye: Eye, lamps: Sequence[Lamp]) -> tuple[Lamp, ...]:
    """The lamps whose light the eye could see."""
    at, sight = grid.centre(eye.cell), _radius(eye.sight_ft)
    return tuple(lamp for lamp in lamps if dist(at, lamp.at) < sight + _radius(lamp.range_ft))


def _radius(feet: float) -> float:
    """To the far side of the last cell in range."""
    return feet / CELL_FT + 0.5


def _circle(centre: Point, radius: float) -> Region:
    return shapely.Point(centre).buffer(radius, quad_segs=_CIRCLE_QUARTER)
