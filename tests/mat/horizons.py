"""A horizon from bare lines, and fans as regions."""

from collections import defaultdict
from math import floor

import shapely

from combat.mat.geometry.polygons import BLOCK_SIDE, valid
from combat.mat.vision.fans import Source
from combat.mat.vision.fragments import Run
from combat.mat.vision.horizon import Horizon
from combat.mat.vision.light import Lighting
from combat.mat.vision.sight import Gaze, looks_of
from combat.mat.vision.surroundings import Obstacles
from combat.mat.vision.wall_blocks import WallBlock, by_block


def horizon_among(grid, walls, obstacles=()):
    runs = by_block(Run(tuple(map(tuple, wall)), "wall") for wall in walls)
    cells = defaultdict(set)
    for cell in obstacles:
        cells[tuple(floor(at / BLOCK_SIDE) for at in grid.centre(cell))].add(cell)
    return Horizon(
        grid,
        {block: WallBlock(block, here) for block, here in runs.items()},
        {block: Obstacles(grid, frozenset(here)) for block, here in cells.items()},
        {},
    )


def region_of_fan(fan):
    return valid(shapely.Polygon(fan.corners.T))


def in_line_of(horizon, point, radius):
    return region_of_fan(*horizon.fans([Source(point, radius)]))


def daylight_gaze(horizon, eyes):
    return Gaze(horizon, looks_of(horizon, Lighting(horizon, "bright", ()), eyes))
