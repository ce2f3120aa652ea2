"""Which parts of a map lie behind its secret and locked doors.

A part is all that can be walked with no such door in the way.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from combat.mat.board.mat import Creature, Mat
from combat.mat.geometry.cell_numbers import lattice_of
from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.points import Line, meet
from combat.mat.movement.steps import Mover

_MAX_CELLS = 10_000  # after which a part is not explored further
_CLEARLY_LARGER = 1.5


@dataclass(eq=False)
class _Part:
    cells: set[Cell] = field(default_factory=set)
    neighbours: list["_Part"] = field(default_factory=list)


def shut_away(
    mat: Mat, barred: Iterable[Line], doors: Iterable[Line], belongs: Callable[[Cell], bool]
) -> set[Cell]:
    """The cells of every part that may be the far side of a barred door.

    On the mat the barred doors are shut, and the other `doors` open.
    """
    mover, grid = Mover(mat, Creature("", "", (-1, -1))), mat.grid
    parts: dict[Cell, _Part] = {}
    for sides in _steps_across(grid, barred):
        if all(grid.holds(cell) and belongs(cell) for cell in sides):
            one, other = (parts.get(c) or _explore(mover, c, belongs, parts) for c in sides)
            one.neighbours.append(other)
            other.neighbours.append(one)
    with_doors = {parts.get(cell) for sides in _steps_across(grid, doors) for cell in sides}
    behind: set[Cell] = set()
    left = set(parts.values())
    while left:
        joined = [left.pop()]
        for part in joined:
            joined += (found := left.intersection(part.neighbours))
            left -= found
        front = _fronts(grid, joined, [part for part in joined if part in with_doors])
        behind.update(*(part.cells for part in joined if part not in front))
    return behind


def _steps_across(grid: Grid, lines: Iterable[Line]) -> Iterator[tuple[Cell, Cell]]:
    lattice = lattice_of(grid)
    for line in lines:
        for at, direction, to, _, _ in lattice.steps_near(*line):
            if not lattice.is_diagonal(direction) and meet(grid.centre(at), grid.centre(to), *line):
                yield at, to


def _explore(
    mover: Mover, start: Cell, belongs: Callable[[Cell], bool], parts: dict[Cell, _Part]
) -> _Part:
    part, cells, seen = _Part(), [start], {start}
    for at in cells:
        if at in parts or len(cells) > _MAX_CELLS:
            part = parts.get(at, part)
            break
        fresh = [s.to for s in mover.steps_from(at, False) if s.to not in seen and belongs(s.to)]
        seen.update(fresh)
        cells += fresh
    part.cells.update(own := [cell for cell in cells if cell not in parts])
    parts.update(dict.fromkeys(own, part))
    return part


def _fronts(grid: Grid, parts: list[_Part], with_doors: list[_Part]) -> list[_Part]:
    """Of parts that barred doors join: the outdoors, or the main one, or none if it is in doubt."""
    if outdoors := [part for part in parts if _is_outdoors(grid, part)]:
        return outdoors
    largest, *others = sorted(parts, key=lambda part: -len(part.cells))
    clearly = all(len(largest.cells) >= _CLEARLY_LARGER * len(part.cells) for part in others)
    agreed = largest in with_doors or not with_doors
    return [largest] if with_doors == [largest] or (clearly and agreed) else []


def _is_outdoors(grid: Grid, part: _Part) -> bool:
    """It takes in most of the map's edge."""
    rim = sum(x in (0, grid.width - 1) or y in (0, grid.height - 1) for x, y in part.cells)
    return len(part.cells) > _MAX_CELLS or rim > 1.3 * (grid.width + grid.height)
