"""Distance as the crow flies, counted as the table counts diagonals."""

from collections.abc import Sequence
from itertools import pairwise

from combat.mat.board.mat import Mat
from combat.mat.board.options import DIAGONAL_EXTRA
from combat.mat.geometry.grid import CELL_FT, Cell, Squares


def feet_along(mat: Mat, cells: Sequence[Cell]) -> float:
    if not isinstance(mat.grid, Squares):
        return sum(mat.grid.steps(a, b) for a, b in pairwise(cells)) * CELL_FT
    steps = diagonals = 0
    for (ax, ay), (bx, by) in pairwise(cells):
        dx, dy = abs(ax - bx), abs(ay - by)
        steps, diagonals = (steps + dx, diagonals + dy) if dx > dy else (steps + dy, diagonals + dx)
    rule = mat.options.diagonals
    extra = diagonals // 2 if rule == "alternating" else diagonals * DIAGONAL_EXTRA[rule]
    return (steps + extra) * CELL_FT


def feet_between(mat: Mat, these: Sequence[Cell], those: Sequence[Cell]) -> float:
    """A neighbour is 5 ft away however the table counts diagonals."""
    return min(
        CELL_FT if mat.grid.steps(a, b) == 1 else feet_along(mat, [a, b])
        for a in these
        for b in those
    )
