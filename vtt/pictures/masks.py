"""Which pixels of a tile a player may have: those wholly within a margin of explored ground."""

from collections.abc import Mapping
from functools import lru_cache
from math import hypot

import numpy as np
import shapely
from numpy.typing import NDArray

from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import Floats, Region, Rings, blocks_under, polygons_of, region_of
from combat.table.state.entities import Backdrop
from combat.table.views.fog_view import PARTS
from vtt.pictures.pyramid import TILE, Tile

MARGIN = 0.15  # of a cell, so that the art of a wall shows

Mask = NDArray[np.bool_]

_region_of = lru_cache(maxsize=4096)(region_of)


def mask_of(backdrop: Backdrop, tile: Tile, explored: Mapping[str, Rings]) -> Mask:
    """A whole tile's square, by row and column."""
    pixel = np.divide(backdrop.size, backdrop.pixels) * 2**tile.level
    corner = backdrop.at + pixel * TILE * (tile.column, tile.row)
    far = np.minimum(corner + pixel * TILE, np.add(backdrop.at, backdrop.size))
    blocks = blocks_under(shapely.box(*corner, *far), margin=MARGIN)
    near = (f"{x}:{y}{part}" for x, y in blocks for part in PARTS)
    ground = shapely.union_all([_region_of(_frozen(explored[at])) for at in near if at in explored])
    # Only a pixel's centre is tested, and its corners reach this much further.
    allowed = ground.buffer(MARGIN - hypot(*pixel) / 2)
    return _filled((_edges(allowed) - corner) / pixel)


def _frozen(rings: Rings) -> tuple[tuple[Point, ...], ...]:
    return tuple(tuple((x, y) for x, y in ring) for ring in rings)


def _edges(region: Region) -> Floats:
    rings = map(shapely.get_coordinates, shapely.get_rings(list(polygons_of(region))))
    pairs = [np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings]
    return np.concatenate([np.empty((0, 2, 2)), *pairs])


def _filled(edges: Floats) -> Mask:
    """A pixel is inside if an odd number of edges cross its row to the left of its centre."""
    (x0, y0), (x1, y1) = edges.transpose(1, 2, 0)
    first, last = _next_pixel(np.minimum(y0, y1)), _next_pixel(np.maximum(y0, y1))
    counts = last - first
    edge = np.repeat(np.arange(len(edges)), counts)
    rows = np.arange(len(edge)) + (last - counts.cumsum())[edge]
    along = (rows + 0.5 - y0[edge]) / (y1 - y0)[edge]
    crossings = np.zeros((TILE, TILE + 1), np.bool_)
    np.logical_xor.at(crossings, (rows, _next_pixel(x0[edge] + along * (x1 - x0)[edge])), True)
    return np.logical_xor.accumulate(crossings[:, :TILE], axis=1)


def _next_pixel(places: Floats) -> NDArray[np.int64]:
    """The first whose centre is at or past each place."""
    indexes: NDArray[np.int64] = np.ceil(places - 0.5).clip(0, TILE).astype(np.int64)
    return indexes
