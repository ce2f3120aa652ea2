"""Parts of a map with any outline: shapely geometry to work on, rings of points to keep."""

from collections.abc import Iterable, Iterator
from hashlib import blake2s
from itertools import product
from math import ceil, floor

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from combat.mat.geometry import Point
from combat.mat.grid import Cell, Grid

Region = BaseGeometry
# Outlines and holes alike: a point is inside if an odd number of rings surround it.
Rings = tuple[tuple[Point, ...], ...]
Block = tuple[int, int]
Floats = NDArray[np.float64]

NOWHERE: Region = shapely.Polygon()
BLOCK_SIDE = 16

_STRAIGHT = 1e-6
# Maps are full of exact halves, which float dust would round either way.
_TIE_BREAK = 1.3e-7


def rounded(points: Floats, digits: int) -> Floats:
    return np.round(points + _TIE_BREAK, digits) + 0.0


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


def rings_of(region: Region) -> Rings:
    """The same rings for the same shape, however it was made, so that they betray nothing else."""
    outlines = (ring for part in polygons_of(region) for ring in (part.exterior, *part.interiors))
    rings = (_tidy_ring(shapely.get_coordinates(ring)[:-1]) for ring in outlines)
    return tuple(sorted(ring for ring in rings if ring))


def _tidy_ring(points: Floats) -> tuple[Point, ...]:
    ring: list[Point] = list(map(tuple, _corners(rounded(_corners(points), 2)).tolist()))
    if len(ring) < 3:
        return ()
    first = ring.index(min(ring))
    ring = ring[first:] + ring[:first]
    return tuple(min(ring, ring[:1] + ring[:0:-1]))


def _corners(points: Floats) -> Floats:
    """Less the points that repeat, or that lie on a straight side."""
    before = np.arange(len(points)) - 1
    points = points[np.abs(points - points[before]).sum(axis=1) > _STRAIGHT]
    before = np.arange(len(points)) - 1
    back, on = points - points[before], points[before + 2 - len(points)] - points
    turn = back[:, 0] * on[:, 1] - back[:, 1] * on[:, 0]
    corners: Floats = points[np.abs(turn) > _STRAIGHT * np.hypot(*(back + on).T)]
    return corners


def region_of(rings: Iterable[Iterable[Point]]) -> Region:
    region = NOWHERE
    for ring in rings:
        # Rounding, or a careless hand, can make a ring cross itself.
        inside = shapely.make_valid(shapely.Polygon(ring), method="structure", keep_collapsed=False)
        region = inside if region.is_empty else region.symmetric_difference(inside)
    return region


def region_of_cells(grid: Grid, cells: Iterable[Cell]) -> Region:
    corners = np.array([grid.corners(cell) for cell in cells], dtype=float)
    if not len(corners):
        return NOWHERE
    return shapely.union_all(shapely.polygons(rounded(corners, 4)))


def whole_map(grid: Grid) -> Region:
    far = [
        (x, y) for x in (grid.width - 2, grid.width - 1) for y in (grid.height - 2, grid.height - 1)
    ]
    cells = [(0, 0), *filter(grid.holds, far)]
    return shapely.multipoints([point for cell in cells for point in grid.corners(cell)]).envelope


def blocks_under(region: Region, side: int = BLOCK_SIDE, margin: float = 0) -> list[Block]:
    """Those that its bounding box meets."""
    if region.is_empty:
        return []
    left, top, right, bottom = region.bounds
    spans = (
        range(floor((low - margin) / side), ceil((high + margin) / side))
        for low, high in ((left, right), (top, bottom))
    )
    return [(x, y) for x, y in product(*spans)]


def cell_box(grid: Grid, region: Region) -> tuple[range, range]:
    """Columns and rows that hold every cell that a region meets."""
    if region.is_empty:
        return range(0), range(0)
    low, high = region.bounds[:2], region.bounds[2:]
    pitch = [
        (far - near) / 2 for far, near in zip(grid.centre((2, 2)), grid.centre((0, 0)), strict=True)
    ]
    columns, rows = (
        range(
            max(0, floor(low[axis] / pitch[axis]) - 1),
            min(side, ceil(high[axis] / pitch[axis]) + 1),
        )
        for axis, side in enumerate((grid.width, grid.height))
    )
    return columns, rows


def block_region(block: Block) -> Region:
    x, y = (BLOCK_SIDE * index for index in block)
    return shapely.box(x, y, x + BLOCK_SIDE, y + BLOCK_SIDE)
