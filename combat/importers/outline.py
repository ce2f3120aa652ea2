"""The walls around a floor of square cells, some of whose rooms are round."""

from collections.abc import Iterator, Sequence, Set
from itertools import groupby, product
from math import asin, ceil, cos, hypot, pi, sin
from typing import NamedTuple

import shapely
from shapely.affinity import affine_transform

from combat.importers.limits import check_count
from combat.limits import MAX_SEGMENTS
from combat.mat.editing.floors import cells_under
from combat.mat.geometry.grid import Cell, Squares
from combat.mat.geometry.points import Path, Point
from combat.mat.geometry.polygons import Region, Rings, rings_of

_MAX_ROUND_CELLS = 20_000
_LONGEST_WALL = 500  # in segments, so that changing one does not resend the whole dungeon
_COLUMN_RADIUS = 0.14


class CellBox(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def region(self) -> Region:
        return shapely.box(self.left, self.top, self.left + self.width, self.top + self.height)


def outline(
    grid: Squares, floor: Set[Cell], round_rooms: Sequence[CellBox]
) -> tuple[list[Path], dict[Cell, Rings | None]]:
    """The walls, and the part of each cell that is floor if that is not all."""
    round_rooms = [room for room in round_rooms if min(room.width, room.height) > 2]
    round_cells = sum(room.width * room.height for room in round_rooms)
    check_count("cells in round rooms", round_cells, _MAX_ROUND_CELLS)
    check_count("wall segments", _count_corners(floor), MAX_SEGMENTS)
    corners = [room.region().difference(_rounded(room, floor)) for room in round_rooms]
    region = shapely.union_all([box.region() for box in _boxes(floor)])
    region = region.difference(shapely.union_all(corners))
    parts: dict[Cell, Rings | None] = dict.fromkeys(floor)
    for room, cut in zip(round_rooms, corners, strict=True):
        under = cells_under(grid, room.region().difference(cut))
        left, top, width, height = room
        for cell in parts.keys() & product(range(left, left + width), range(top, top + height)):
            if cell in under:
                parts[cell] = under[cell]
            else:
                del parts[cell]
    walls = [
        (*ring, ring[0])[start : start + _LONGEST_WALL + 1]
        for ring in rings_of(region)
        for start in range(0, len(ring), _LONGEST_WALL)
    ]
    return walls, parts


def column_at(centre: Point) -> Path:
    """A ring of wall. Columns stand between cells, so a cell of pillar would bar real ways."""
    octagon = shapely.Point(centre).buffer(_COLUMN_RADIUS, quad_segs=2).exterior.reverse()
    return tuple((round(x, 2), round(y, 2)) for x, y in octagon.coords)


def _count_corners(floor: Set[Cell]) -> int:
    """Two for each level run of wall."""
    edges = {(x, y, 1) for x, y in floor if (x, y - 1) not in floor}
    edges |= {(x, y + 1, -1) for x, y in floor if (x, y + 1) not in floor}
    return 2 * sum((x - 1, y, facing) not in edges for x, y, facing in edges)


def _boxes(floor: Set[Cell]) -> Iterator[CellBox]:
    """Few boxes that cover the floor, since a union of single cells is slow."""
    by_row = enumerate(sorted((y, x) for x, y in floor))
    runs = set()
    for (top, _), run in groupby(by_row, lambda each: (each[1][0], each[1][1] - each[0])):
        columns = [x for _, (_, x) in run]
        runs.add((columns[0], len(columns), top))
    for left, width, top in sorted(runs):
        if (left, width, top - 1) not in runs:
            height = 1
            while (left, width, top + height) in runs:
                height += 1
            yield CellBox(left, top, width, height)


def _rounded(room: CellBox, floor: Set[Cell]) -> Region:
    """The curve meets each side along one cell, so a door there opens cleanly into the room."""
    left, top, width, height = room
    # On a circle that is stretched to the room's shape, in units of half its sides.
    start = asin(1 / hypot(1, min(width, height)))
    radius, steps = 1 / cos(start), ceil(max(width, height) * 1.2)
    angles = (
        quarter * pi / 2 + start + (pi / 2 - 2 * start) * step / steps
        for quarter in range(4)
        for step in range(steps + 1)
    )
    circle = shapely.Polygon([(radius * cos(angle), radius * sin(angle)) for angle in angles])
    stretch = (width / 2, 0, 0, height / 2, left + width / 2, top + height / 2)
    shape = shapely.set_precision(affine_transform(circle, stretch), 0.01)
    return shapely.union_all([shape, *(box.region() for box in _passages(room, floor))])


def _passages(room: CellBox, floor: Set[Cell]) -> Iterator[CellBox]:
    """From each way into a room, on to its middle."""
    left, top, width, height = room
    across, down = ceil(width / 2), ceil(height / 2)
    for x in range(left, left + width):
        if (x, top - 1) in floor:
            yield CellBox(x, top, 1, down)
        if (x, top + height) in floor:
            yield CellBox(x, top + height - down, 1, down)
    for y in range(top, top + height):
        if (left - 1, y) in floor:
            yield CellBox(left, y, across, 1)
        if (left + width, y) in floor:
            yield CellBox(left + width - across, y, across, 1)
