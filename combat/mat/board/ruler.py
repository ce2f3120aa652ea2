"""Distance as the crow flies, counted as the table counts diagonals."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from math import sqrt

from combat.mat.board.heights import band_of
from combat.mat.board.mat import Creature, Mat
from combat.mat.board.options import DIAGONAL_EXTRA
from combat.mat.board.volumes import Band
from combat.mat.geometry.grid import CELL_FT, Cell, Squares
from combat.model import tidy

# What a third axis adds to a diagonal step.
_THIRD_AXIS = {"equal": 0, "alternating": 0, "exact": sqrt(3) - sqrt(2), "none": 1}


def feet_along(mat: Mat, cells: Sequence[Cell], heights: Sequence[float] | None = None) -> float:
    """With no heights, on the level."""
    grid, rule = mat.grid, mat.options.diagonals
    rises = [abs(b - a) / CELL_FT for a, b in pairwise(heights or [0] * len(cells))]
    steps = diagonals = thirds = 0.0
    for (a, b), up in zip(pairwise(cells), rises, strict=True):
        squares = isinstance(grid, Squares)
        across = (abs(a[0] - b[0]), abs(a[1] - b[1])) if squares else (grid.steps(a, b), 0)
        least, middle, most = sorted((*across, up))
        steps, diagonals, thirds = steps + most, diagonals + middle, thirds + least
    extra = diagonals // 2 if rule == "alternating" else diagonals * DIAGONAL_EXTRA[rule]
    return tidy((steps + extra + thirds * _THIRD_AXIS[rule]) * CELL_FT)


def reach_up(mat: Mat, one: Cell, other: Cell, feet: float) -> int:
    """How many levels over the other cell are within so many feet. It is -1 if none is."""

    def is_past(levels: int) -> bool:
        return feet_between(mat, [one], [other], levels * CELL_FT) > feet

    return bisect_left(range(int(feet // CELL_FT) + 1), True, key=is_past) - 1


def feet_between(mat: Mat, these: Sequence[Cell], those: Sequence[Cell], rise: float = 0) -> float:
    """A neighbour is 5 ft away however the table counts diagonals."""
    return min(
        CELL_FT
        if max(mat.grid.steps(a, b), rise / CELL_FT) == 1
        else feet_along(mat, [a, b], [0, rise])
        for a in these
        for b in those
    )


def rise_between(one: Band, other: Band) -> float:
    """From the nearest 5 ft of one to that of the other."""
    return max(0, one.bottom - other.top + CELL_FT, other.bottom - one.top + CELL_FT)


def feet_apart(mat: Mat, one: Creature, other: Creature) -> float:
    rise = rise_between(band_of(mat, one), band_of(mat, other))
    return feet_between(mat, mat.cells_of(one), mat.cells_of(other), rise)
