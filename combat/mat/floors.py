"""Floors, which fill whole cells and also the parts of cells that a slanted wall leaves."""

import numpy as np
import shapely

from combat.mat.grid import Cell, Grid
from combat.mat.regions import Region, Rings, rings_of

_SLIVER = 0.002


def cells_under(grid: Grid, region: Region) -> dict[Cell, Rings | None]:
    """Each cell that a region covers, with the `part` that it covers if that is not all."""
    if region.is_empty:
        return {}
    left, top, right, bottom = region.bounds
    # Hexes lie closer than 1 apart along one axis.
    columns = range(max(0, int(left) - 1), min(grid.width, int(right / 0.86) + 2))
    rows = range(max(0, int(top) - 1), min(grid.height, int(bottom / 0.86) + 2))
    cells = [(x, y) for x in columns for y in rows]
    if not cells:
        return {}
    outline = np.array(grid.corners((0, 0))) - grid.centre((0, 0))
    centres = np.array([grid.centre(cell) for cell in cells])
    shapes = np.asarray(shapely.polygons(centres[:, None] + outline))
    shapely.prepare(region)
    whole = shapely.covers(region, shapes)
    under: dict[Cell, Rings | None] = {cells[i]: None for i in np.flatnonzero(whole)}
    for i in np.flatnonzero(shapely.intersects(region, shapes) & ~whole):
        part = shapes[i].intersection(region)
        if part.area > shapes[i].area - _SLIVER:
            under[cells[i]] = None
        elif part.area > _SLIVER:
            under[cells[i]] = rings_of(shapely.transform(part, centres[i].__rsub__))
    return under
