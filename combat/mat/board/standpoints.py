"""Which side a creature is on when a wall runs through its place.

No walk ends there, but the GM can put a token anywhere, or draw a wall through one.
"""

from collections.abc import Sequence

import shapely

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.walls import Crossing
from combat.mat.geometry.cell_numbers import WALLED, bits_at, lattice_of, tile_of
from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.points import EPSILON, Line, Point, distance_to_segment, meet
from combat.mat.geometry.polygons import Rings, region_of

ASIDE = 0.04
_CLEAR = 0.01  # of every wall
_FLOOR_PROBE = 0.2
# A wall through a centre meets every step from it, and every grid has these four.
_WALLED_IN = 0b1111 * WALLED


def standpoint_among(walls: Sequence[Line], grid: Grid, cell: Cell, part: Rings | None) -> Point:
    """The centre, or if a wall runs through that, a point beside it: on the floor, if it can be.

    It goes by the cell alone, so that a player's chart gives the same side as the true map.
    """
    x, y = centre = grid.centre(cell)
    others = [wall for wall in walls if distance_to_segment(centre, *wall) > EPSILON]
    if len(others) == len(walls):
        return centre
    floor, choices = part and region_of(part), []
    for to in grid.beside(cell):
        dx, dy = (far - near for far, near in zip(grid.centre(to), centre, strict=True))
        point = x + dx * ASIDE, y + dy * ASIDE
        clear = all(distance_to_segment(point, *wall) > _CLEAR for wall in walls)
        if clear and not any(meet(centre, point, *wall) for wall in others):
            floored = floor and shapely.contains_xy(floor, dx * _FLOOR_PROBE, dy * _FLOOR_PROBE)
            choices.append(((bool(floored), grid.holds(to)), point))
    return max(choices, key=lambda choice: choice[0])[1] if choices else centre


def walls_round(mat: Mat, cell: Cell) -> list[Line]:
    near = mat.walls.within_a_step(mat.grid.centre(cell))
    return [(each.a, each.b) for each in near if each.build.crossing is Crossing.BLOCKED]


def aside(mat: Mat, cell: Cell) -> Point | None:
    """Where a creature on the cell stands, if that is not its centre."""
    if _bits(mat, cell) & _WALLED_IN != _WALLED_IN:
        return None
    point = standpoint_among(walls_round(mat, cell), mat.grid, cell, mat.terrain[cell].part)
    return None if point == mat.grid.centre(cell) else point


def own_side(mat: Mat, creature: Creature) -> list[Cell]:
    """Its cells. If walls part them, the group with the most floor, or else the largest."""
    cells = mat.cells_of(creature)
    aloft = creature.altitude_ft > 0
    if len(cells) == 1 or not any(_bits(mat, cell, aloft) & 0xFF * WALLED for cell in cells):
        return cells
    groups, left = [], list(cells)
    while left:
        group = [left.pop(0)]
        for at in group:
            for direction, to in enumerate(mat.grid.beside(at)):
                if to in left and not _bits(mat, at, aloft) & WALLED << direction:
                    left.remove(to)
                    group.append(to)
        groups.append(group)
    own = max(groups, key=lambda g: (sum(bool(mat.terrain[c].floor) for c in g), len(g)))
    return [cell for cell in cells if cell in own]


def _bits(mat: Mat, cell: Cell, aloft: bool = False) -> int:
    walls = mat.walls.hindrances(lattice_of(mat.grid), tile_of(cell))
    return bits_at(walls.topless if aloft else walls.bits, cell)
