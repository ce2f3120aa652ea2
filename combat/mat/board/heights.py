"""How high the ground, walls and creatures are."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import dist

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.volumes import Band
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.points import EPSILON, Point

CLIFF_FT = 10  # the least difference between neighbours that is no slope
_ANYONE = Creature("", "", (0, 0))


def ground_ft(mat: Mat, cell: Cell) -> int | None:
    """None where the mat is a chart, and the cell is not on it."""
    ground = mat.terrain.get(cell)
    if ground is not None:
        return int(ground.height_ft)
    return 0 if mat.explored is None or mat.explored(cell) else None


def ground_at(mat: Mat, point: Point) -> int:
    """On the line between cells, the higher."""
    if mat.terrain.level:
        return 0
    grid = mat.grid
    away = {
        cell: dist(grid.centre(cell), point)
        for cell in product(*grid.spans_under((*point, *point)))
    }
    nearest = min(away.values()) + 2 * EPSILON
    known = (ground_ft(mat, cell) for cell in away if away[cell] <= nearest and grid.holds(cell))
    return max((feet for feet in known if feet is not None), default=0)


def height_of(mat: Mat, creature: Creature) -> int:
    """Of its feet."""
    return int(band_of(mat, creature).bottom)


def band_of(mat: Mat, creature: Creature) -> Band:
    """A rider fills the space of its mount."""
    return mat.band_on(mat.cells_of(creature), creature)


def band_over(mat: Mat, cells: Iterable[Cell], creature: Creature | None = None) -> Band:
    """That of a creature if it were on these cells: by default, a medium one on the ground."""
    return mat.band_on(cells, creature or _ANYONE)


def pointed_ft(mat: Mat, cell: Cell) -> int | None:
    """What is meant by pointing at a cell: the lowest creature on it, or else its ground."""
    ground = ground_ft(mat, cell) if mat.grid.holds(cell) else None
    return min((height_of(mat, each) for each in mat.on(cell) if each.holds), default=ground)


def heights_along(mat: Mat, cells: Sequence[Cell]) -> list[int]:
    """For a ruler. Where a height is not known, it runs level."""
    heights = [pointed_ft(mat, cell) for cell in cells]
    last, filled = next((each for each in heights if each is not None), 0), []
    for feet in heights:
        filled.append(last := last if feet is None else feet)
    return filled
