"""Parts of a map with any outline: as shapely regions, as rings to store, and as Clipper paths."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from hashlib import blake2s
from itertools import compress, pairwise, product
from math import ceil, floor, hypot
from typing import Any

import numpy as np
import pyclipper
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.points import Point

Region = BaseGeometry
# Outlines and holes alike: a point is inside if an odd number of rings surround it.
Rings = tuple[tuple[Point, ...], ...]
# Rings in whole hundredths of a cell, which Clipper joins many times faster than shapely.
# Outlines run anticlockwise and holes clockwise. They may overlap.
Paths = list[list[Sequence[int]]]
Block = tuple[int, int]
Floats = NDArray[np.float64]

NOWHERE: Region = shapely.Polygon()
BLOCK_SIDE = 16

_STRAIGHT = 1e-6
# Maps are full of exact halves, which float dust would round either way.
_TIE_BREAK = 1.3e-7
_PER_CELL = 100
_SIDE = BLOCK_SIDE * _PER_CELL
# Rounding leaves kinks in a straight side, which would pile up with every look at it.
_KINK = 0.75
_FILL = pyclipper.PFT_POSITIVE, pyclipper.PFT_POSITIVE


def rounded(points: Floats, digits: int) -> Floats:
    return (points + _TIE_BREAK).round(digits) + 0.0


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
    parts: list[list[list[Point]]] = []
    for ring in map(list, rings):
        if parts and _is_hole(ring):
            parts[-1].append(ring)
        else:
            parts.append([ring])
    # Rounding, or a careless hand, can make rings cross.
    return valid(shapely.MultiPolygon([(outline, holes) for outline, *holes in parts]))


def region_of_cells(grid: Grid, cells: Iterable[Cell]) -> Region:
    corners = np.array([grid.corners(cell) for cell in cells], dtype=float)
    if not len(corners):
        return NOWHERE
    return shapely.union_all(shapely.polygons(rounded(corners, 4)))


def whole_map(grid: Grid) -> Region:
    far = product((grid.width - 2, grid.width - 1), (grid.height - 2, grid.height - 1))
    cells = [(0, 0), *filter(grid.holds, far)]
    return shapely.multipoints([point for cell in cells for point in grid.corners(cell)]).envelope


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


def paths_of(rings: Rings) -> Paths:
    return [[(round(x * _PER_CELL), round(y * _PER_CELL)) for x, y in ring] for ring in rings]


def by_block(rings: Iterable[Floats]) -> dict[Block, Paths]:
    """For each block, paths that are the same inside it, with few corners outside."""
    parts: dict[Block, Paths] = defaultdict(list)
    for ring in rings:
        corners = np.rint(ring * _PER_CELL).astype(int)
        path = list(zip(*corners.T.tolist(), strict=True))
        blocks = (np.concatenate([corners[-1:], corners, corners[:1]]) // _SIDE).T
        columns, rows = map(range, blocks.min(axis=1).tolist(), (blocks.max(axis=1) + 1).tolist())
        across, down = (
            np.sign(blocks[axis] - np.array(numbers)[:, None])
            for axis, numbers in enumerate((columns, rows))
        )
        for column, side in zip(columns, across, strict=True):
            # Left, right, above or below each block. The middle of three on one side can go.
            zone = np.where(side, side * 2, down)
            middle = zone[:, 1:-1]
            kept = (middle == 0) | (middle != zone[:, :-2]) | (middle != zone[:, 2:])
            for row, flags in zip(rows, kept, strict=True):
                parts[column, row].append(list(compress(path, flags.tobytes())))
    return parts


def padded(paths: Paths, block: Block, reach: float) -> Paths:
    """Grown by `reach`, and with all that lies outside the block."""
    offset = pyclipper.PyclipperOffset()
    offset.AddPaths(paths, pyclipper.JT_MITER, pyclipper.ET_CLOSEDPOLYGON)
    return [*offset.Execute(reach * _PER_CELL), _box(block, 1000 * _SIDE), _box(block)[::-1]]


def reaches_beyond(paths: Paths, others: Paths) -> bool:
    return bool(_clipper(paths, others).Execute(pyclipper.CT_DIFFERENCE, *_FILL))


def rings_in(block: Block, paths: Paths) -> Rings:
    """All that the paths cover of a block, in the order that `rings_of` gives."""
    tree = _clipper(paths, [_box(block)]).Execute2(pyclipper.CT_INTERSECTION, *_FILL)
    return tuple(ring for part in sorted(_parts(tree)) for ring in part)


def _clipper(subject: Paths, clip: Paths) -> Any:
    clipper = pyclipper.Pyclipper()
    clipper.AddPaths(clip, pyclipper.PT_CLIP)
    with suppress(pyclipper.ClipperException):  # none of them has any area
        clipper.AddPaths(subject, pyclipper.PT_SUBJECT)
    return clipper


def _parts(parent: Any) -> Iterator[Rings]:
    for outline in parent.Childs:
        if ring := _ring(outline):
            yield (ring, *sorted(filter(None, map(_ring, outline.Childs))))
        for hole in outline.Childs:
            yield from _parts(hole)


def _ring(node: Any) -> tuple[tuple[float, float], ...]:
    path = pyclipper.CleanPolygon(node.Contour, _KINK)
    first = path.index(min(path)) if path else 0
    return tuple([(x / _PER_CELL, y / _PER_CELL) for x, y in path[first:] + path[:first]])


def _box(block: Block, margin: int = 0) -> list[Sequence[int]]:
    left, top = (index * _SIDE - margin for index in block)
    right, bottom = (corner + _SIDE + 2 * margin for corner in (left, top))
    return [[left, top], [right, top], [right, bottom], [left, bottom]]
