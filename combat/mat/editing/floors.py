"""Floors, which fill whole cells and also the parts of cells that a slanted wall leaves."""

from collections.abc import Mapping

import numpy as np
import shapely

from combat.mat.board.terrain import VEGETATION, Ground
from combat.mat.geometry.grid import CELL_RADIUS, Cell, Grid
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import (
    NOWHERE,
    Floats,
    Region,
    Rings,
    cell_box,
    region_of,
    region_of_cells,
    rings_of,
)

_SLIVER = 0.002
# Parts are rounded, so two that meet leave a crack of up to twice this.
_CRACK = 0.008


def centres_in(grid: Grid, region: Region) -> dict[Cell, Point]:
    """The cells of the map whose centres lie in a region."""
    if region.is_empty:
        return {}
    # Centres repeat every second row and column, on any grid.
    firsts = np.array([[grid.centre((x, y)) for y in (0, 1)] for x in (0, 1)])
    columns, rows = (np.arange(span.start, span.stop) for span in cell_box(grid, region))
    xs, ys = np.meshgrid(columns, rows, indexing="ij")
    cells = np.column_stack([xs.ravel(), ys.ravel()])
    centres = firsts[cells[:, 0] % 2, cells[:, 1] % 2] + cells // 2 * 2 * grid.pitch()
    shapely.prepare(region)
    inside = shapely.contains_xy(region, centres[:, 0], centres[:, 1])
    found = zip(cells[inside].tolist(), centres[inside].tolist(), strict=True)
    return {(column, row): (x, y) for (column, row), (x, y) in found}


def cells_under(grid: Grid, region: Region) -> dict[Cell, Rings | None]:
    """Each cell that a region covers, with the `part` that it covers if that is not all."""
    # Only the cells near the edge need a closer look.
    core = region.buffer(-CELL_RADIUS)
    under: dict[Cell, Rings | None] = dict.fromkeys(centres_in(grid, core))
    rim = centres_in(grid, region.buffer(CELL_RADIUS).difference(core.buffer(-_CRACK)))
    cells, centres = list(rim), np.reshape(list(rim.values()), (-1, 2))
    shapes = np.asarray(shapely.polygons(centres[:, None] + _corners(grid)))
    shapely.prepare(region)
    whole = shapely.covers(region, shapes)
    under |= {cells[i]: None for i in np.flatnonzero(whole)}
    for i in np.flatnonzero(shapely.intersects(region, shapes) & ~whole):
        part = shapes[i].intersection(region)
        if part.area > shapes[i].area - _SLIVER:
            under[cells[i]] = None
        elif part.area > _SLIVER:
            under[cells[i]] = rings_of(shapely.transform(part, centres[i].__rsub__))
    return under


def floor_in(grid: Grid, terrain: Mapping[Cell, Ground], region: Region) -> Region:
    """The floor of the cells whose centres lie in a region."""
    whole, parts = [], []
    for cell, centre in centres_in(grid, region).items():
        ground = terrain[cell]
        if ground.part:
            parts.append(shapely.transform(region_of(ground.part), np.array(centre).__add__))
        elif ground.floor:
            whole.append(cell)
    # On a grid, or parts would miss their neighbours by float dust.
    return shapely.union_all([NOWHERE, region_of_cells(grid, whole), *parts], grid_size=1e-4)


def floored(grid: Grid, ground: Ground, part: Rings | None, style: str, restyle: bool) -> Ground:
    """With more floor. A cell has one style, which is that of its centre."""
    if holds_centre(part) and not (ground.floor and holds_centre(ground.part)):
        ground = ground.without(VEGETATION)
    if not ground.floor:
        return ground.with_floor(style, part)
    own_centre = holds_centre(part) and (restyle or not holds_centre(ground.part))
    style = style if own_centre else ground.floor
    if part is None or ground.part is None:
        return ground.with_floor(style, None)
    both = _mended(region_of(ground.part).union(region_of(part)), _CRACK)
    whole = both.area > shapely.Polygon(_corners(grid)).area - _SLIVER
    return ground.with_floor(style, None if whole else rings_of(both))


def unfloored(grid: Grid, ground: Ground, part: Rings | None) -> Ground:
    """With less floor."""
    if not ground.floor or part is None:
        return ground.with_floor(None, None)
    had = region_of(ground.part) if ground.part else shapely.Polygon(_corners(grid))
    left = rings_of(_mended(had.difference(region_of(part)), -_CRACK))
    return ground.with_floor(ground.floor if left else None, left or None)


def holds_centre(part: Rings | None) -> bool:
    return part is None or bool(shapely.intersects_xy(region_of(part), 0, 0))


def _corners(grid: Grid) -> Floats:
    """Of any cell, from its centre."""
    return np.subtract(grid.corners((0, 0)), grid.centre((0, 0)), dtype=float)


def _mended(region: Region, by: float) -> Region:
    """Less its cracks, or if `by` is negative, less its slivers."""
    return region.buffer(by, join_style="mitre").buffer(-by, join_style="mitre")
