"""The outlines of rooms and corridors, fitted to the grid so that tokens can walk them."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, dist, pi
from typing import Literal

import numpy as np
import shapely
from shapely.affinity import translate

from combat.mat.editing.floors import centres_in
from combat.mat.geometry.grid import Cell, Grid, Squares
from combat.mat.geometry.points import Point, offset
from combat.mat.geometry.polygons import (
    Region,
    only_polygons,
    polygons_of,
    region_of_cells,
    whole_map,
)

RoomShape = Literal["rectangle", "round", "polygon"]

# The least that a wall which the user did not place exactly keeps from a cell's centre.
_CLEARANCE = 0.02
_CHORD = 0.5
_MAX_CHORDS = 160
_TOUCH = 0.05
# Two corners that touch share less than this.
_MEETING_AREA = 0.004


def outline_of(shape: RoomShape, points: Sequence[Point]) -> Region:
    if shape == "polygon":
        return shapely.Polygon(points)
    if shape == "rectangle":
        return shapely.MultiPoint(points).envelope
    low, high = np.min(points, axis=0), np.max(points, axis=0)
    chords = 4 * ceil(min(_MAX_CHORDS, max(24, pi * max(high - low) / _CHORD)) / 4)
    angles = np.arange(chords) * 2 * pi / chords
    ring = (low + high + (high - low) * np.column_stack([np.cos(angles), np.sin(angles)])) / 2
    return shapely.Polygon(ring.round(4))


def room(grid: Grid, shape: RoomShape, outline: Region) -> Region:
    """On hexes, the cells whose centres the outline holds."""
    if not isinstance(grid, Squares):
        # Joining cells is slow, so only those near the edge are joined.
        held = _on_map(grid, outline.buffer(1e-3))
        rim = centres_in(grid, held.difference(held.buffer(-2)))
        return region_of_cells(grid, rim).union(held.buffer(-1.3))
    fitted = _clear_of_centres(grid, outline, 0.04) if shape == "round" else outline
    return _on_map(grid, fitted)


def corridor(grid: Grid, cells: Sequence[Cell], width: int) -> Region:
    """Wide enough all the way for a token `width` cells across."""
    legs = list(pairwise(cells)) or [(cells[0], cells[0])]
    if not isinstance(grid, Squares):
        walked = {cell for leg in legs for cell in _hex_line(grid, *leg)}
        return region_of_cells(grid, sorted({c for at in walked for c in _block(grid, at, width)}))
    sweeps = (
        region_of_cells(grid, [*_block(grid, a, width), *_block(grid, b, width)]).convex_hull
        for a, b in legs
    )
    return _on_map(grid, shapely.union_all([_clear_of_centres(grid, s, 0.1) for s in sweeps]))


def ahead_of(grid: Grid, cells: Sequence[Cell], width: int) -> Region:
    """Just beyond a corridor's two ends, where a room that it stops short of would be."""
    ends = ((cells[0], cells[1]), (cells[-1], cells[-2])) if len(cells) > 1 else ()
    blocks = []
    for end, before in ends:
        shift = 0.45 * np.subtract(end, before) / dist(end, before)
        blocks.append(translate(region_of_cells(grid, _block(grid, end, width)), *shift))
    return shapely.union_all(blocks)


def bridges(grid: Grid, shape: Region, ahead: Region, floor: Region) -> Region:
    """A way through, wherever a shape meets the floor too narrowly for a step."""
    reach = shape.buffer(_TOUCH).union(ahead)
    inner = [each.buffer(-_CLEARANCE / 2) for each in (shape, floor)]
    ways = []
    for meeting in polygons_of(reach.intersection(floor)) if isinstance(grid, Squares) else ():
        if meeting.area < _MEETING_AREA:
            continue
        own, theirs = (centres_in(grid, each.intersection(meeting.buffer(1.5))) for each in inner)
        if own and theirs and not own.keys() & theirs.keys():
            far = min(theirs, key=lambda cell: meeting.distance(shapely.Point(theirs[cell])))
            near = min(own, key=lambda cell: dist(cell, far))
            ways.append(corridor(grid, [near, far], 1))
    return shapely.union_all(ways)


def _on_map(grid: Grid, region: Region) -> Region:
    return only_polygons(region.intersection(whole_map(grid)))


def _block(grid: Grid, cell: Cell, width: int) -> list[Cell]:
    if width == 3:
        cells = [cell, *grid.beside(cell), *grid.diagonal_to(cell)]
    else:
        cells = grid.footprint(cell, "large" if width == 2 else "medium")
    return [each for each in cells if grid.holds(each)]


def _hex_line(grid: Grid, start: Cell, end: Cell) -> list[Cell]:
    line, cells = (grid.centre(start), grid.centre(end)), [start]
    while (at := cells[-1]) != end:
        nearer = (cell for cell in grid.beside(at) if grid.steps(cell, end) < grid.steps(at, end))
        held = filter(grid.holds, nearer)
        cells.append(min(held, key=lambda cell: round(abs(offset(*line, grid.centre(cell))), 6)))
    return cells


def _clear_of_centres(grid: Grid, convex: Region, margin: float) -> Region:
    """Bulged round the centres on its edge, since no token can stand in a wall."""
    while grazed := centres_in(grid, convex.boundary.buffer(_CLEARANCE / 4)):
        xs, ys = np.transpose(list(grazed.values()))
        boxes = shapely.box(xs - margin, ys - margin, xs + margin, ys + margin)
        convex = shapely.GeometryCollection([convex, *boxes]).convex_hull
    return convex
