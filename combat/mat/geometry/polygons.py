"""Parts of a map with any outline: as shapely regions, and as rings to store and send."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from hashlib import blake2s
from itertools import pairwise, product
from math import ceil, floor, hypot

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.points import Bounds, Point

Region = BaseGeometry
# Outlines and holes alike: a point is inside if an odd number of rings surround it.
Rings = tuple[tuple[Point, ...], ...]
Block = tuple[int, int]
Floats = NDArray[np.float64]

NOWHERE: Region = shapely.Polygon()
BLOCK_SIDE = 16

_STRAIGHT = 1e-6
# Maps are full of exact halves, which float dust would round either way.
TIE_BREAK = 1.3e-7


def rounded(points: Floats, digits: int) -> Floats:
    return (points + TIE_BREAK).round(digits) + 0.0


def name_of(shape: object) -> str:
    """An id that is the same for the same shape."""
    return blake2s(repr(shape).encode(), digest_size=6).hexdigest()


def polygons_of(region: Region) -> Iterator[shapely.Polygon]:
    if isinstance(region, shapely.Polygon):
        if not region.is_empty:
            yield region
    else:
        for part in getattr(region, "geoms", ()):
            yield from polygons_of(part)


def only_polygons(region: Region) -> Region:
    """Less its stray lines and points."""
    return shapely.MultiPolygon(list(polygons_of(region)))


def valid(region: Region) -> Region:
    if region.geom_type.endswith("Polygon") and region.is_valid:
        return region
    return only_polygons(shapely.make_valid(region))


def rings_of(region: Region) -> Rings:
    """The same rings for the same shape, however it was made, so that they betray nothing else.

    Each outline runs one way round, and is followed by its holes, which run the other way.
    """
    parts = []
    for polygon in polygons_of(region):
        outline, *holes = map(shapely.get_coordinates, shapely.get_rings(polygon))
        if ring := _tidy_ring(outline, hole=False):
            parts.append([ring, *sorted(filter(None, (_tidy_ring(h, hole=True) for h in holes)))])
    return tuple(ring for part in sorted(parts) for ring in part)


def _tidy_ring(points: Floats, hole: bool) -> tuple[Point, ...]:
    exact = _corners(points[:-1].tolist())
    ring = _corners(rounded(np.array(exact), 2).tolist()) if exact else []
    if len(ring) < 3:
        return ()
    if _is_hole(ring) != hole:
        ring.reverse()
    first = ring.index(min(ring))
    return tuple(ring[first:] + ring[:first])


def _corners(points: list[list[float]]) -> list[Point]:
    """Less the points that repeat, or that lie on a straight side."""
    apart = [
        (x, y)
        for (x, y), (last_x, last_y) in zip(points, points[-1:] + points, strict=False)
        if abs(x - last_x) + abs(y - last_y) > _STRAIGHT
    ]
    turns = zip(apart[-1:] + apart, apart, apart[1:] + apart[:1], strict=False)
    return [
        (x, y)
        for (ax, ay), (x, y), (bx, by) in turns
        if abs((x - ax) * (by - y) - (y - ay) * (bx - x)) > _STRAIGHT * hypot(bx - ax, by - ay)
    ]


def _is_hole(ring: Sequence[Point]) -> bool:
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise([*ring, ring[0]])) < 0


def region_of(rings: Iterable[Iterable[Point]]) -> Region:
    # Made valid, a polygon is what an odd number of its rings surround, however they lie or cross.
    first, *others = [list(ring) for ring in rings] or [[]]
    return valid(shapely.Polygon(first, others))


def region_of_cells(grid: Grid, cells: Iterable[Cell]) -> Region:
    corners = np.array([grid.corners(cell) for cell in cells], dtype=float)
    if not len(corners):
        return NOWHERE
    return shapely.union_all(shapely.polygons(rounded(corners, 4)))


@lru_cache(256)
def map_bounds(grid: Grid) -> Bounds:
    far = product((grid.width - 2, grid.width - 1), (grid.height - 2, grid.height - 1))
    cells = [(0, 0), *filter(grid.holds, far)]
    xs, ys = zip(*(point for cell in cells for point in grid.corners(cell)), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def whole_map(grid: Grid) -> Region:
    return shapely.box(*map_bounds(grid))


def blocks_under(region: Region, margin: float = 0) -> list[Block]:
    """Those that its bounding box meets."""
    if region.is_empty:
        return []
    left, top, right, bottom = region.bounds
    spans = (
        range(floor((low - margin) / BLOCK_SIDE), ceil((high + margin) / BLOCK_SIDE))
        for low, high in ((left, right), (top, bottom))
    )
    return [(x, y) for x, y in product(*spans)]


def cell_box(grid: Grid, region: Region) -> tuple[range, range]:
    """Columns and rows that hold every cell that a region meets."""
    if region.is_empty:
        return range(0), range(0)
    (left, top, right, bottom), (wide, high) = region.bounds, grid.pitch()
    columns = range(max(0, floor(left / wide) - 1), min(grid.width, ceil(right / wide) + 1))
    rows = range(max(0, floor(top / high) - 1), min(grid.height, ceil(bottom / high) + 1))
    return columns, rows


def block_region(block: Block) -> Region:
    x, y = (BLOCK_SIDE * index for index in block)
    return shapely.box(x, y, x + BLOCK_SIDE, y + BLOCK_SIDE)
