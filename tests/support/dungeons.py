"""What must hold of any map that is drawn with rooms and corridors."""

from itertools import pairwise

import shapely

from combat.mat.board.mat import Creature
from combat.mat.editing.floors import floor_in
from combat.mat.geometry.polygons import polygons_of, whole_map
from combat.mat.movement.steps import Mover
from combat.table.indexes.mats import mat_of


def mat(game):
    return mat_of(game.state, game.gm.vantage.scene.id)


def floor(game):
    grid = mat(game).grid
    return floor_in(grid, mat(game).terrain, whole_map(grid))


def wall_lines(game, *kinds):
    walls = (wall for wall in game.state.walls.values() if not kinds or wall.kind in kinds)
    return shapely.MultiLineString([line for wall in walls for line in pairwise(wall.points)])


def walk(game, start, size="medium"):
    """Everywhere that a token gets to, even at a table that allows no diagonal steps."""
    mover = Mover(mat(game), Creature("walker", "Walker", start, size, "heroes", "walk", True))
    reached, edge = {start}, [start]
    while edge:
        steps = {step.to for step in mover.steps_from(edge.pop(), diagonals=False)} - reached
        reached |= steps
        edge += steps
    return reached


def leaks(game):
    """The spaces between walls that hold both floor and bare ground."""
    world = whole_map(mat(game).grid).buffer(2)
    laid = floor(game)
    inner, bare = laid.buffer(-0.05), world.difference(laid.buffer(0.15))
    spaces = polygons_of(world.difference(wall_lines(game).buffer(2e-4)))
    return [s for s in spaces if min(s.intersection(inner).area, s.intersection(bare).area) > 0.01]


def doubled(game):
    """The length of wall that lies on other wall."""
    lines = wall_lines(game)
    return lines.length - lines.buffer(1e-3, cap_style="flat").area / 2e-3


def astray(game):
    """The length of wall that is not at the edge of the floor."""
    return wall_lines(game).difference(floor(game).boundary.buffer(0.1)).length
