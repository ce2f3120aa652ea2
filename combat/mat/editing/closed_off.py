"""Which parts of a map lie behind its secret and locked doors.

A wing is all that can be walked with no such door in the way.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from combat.mat.board.mat import Creature, Mat
from combat.mat.geometry.cell_numbers import lattice_of
from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.points import Line, meet
from combat.mat.movement.steps import Mover

_OPEN_COUNTRY = 10_000  # cells, after which a wing is not explored further
_CLEARLY_LARGER = 1.5


@dataclass(eq=False)
class _Wing:
    cells: set[Cell] = field(default_factory=set)
    neighbours: list["_Wing"] = field(default_factory=list)


def shut_away(
    mat: Mat, barred: Iterable[Line], doors: Iterable[Line], belongs: Callable[[Cell], bool]
) -> set[Cell]:
    """The cells of every wing that may be the far side of a barred door.

    On the mat the barred doors are shut, and the other `doors` open.
    """
    mover, grid = Mover(mat, Creature("", "", (-1, -1))), mat.grid
    wings: dict[Cell, _Wing] = {}
    for sides in _steps_across(grid, barred):
        if all(grid.holds(cell) and belongs(cell) for cell in sides):
            one, other = (wings.get(c) or _explore(mover, c, belongs, wings) for c in sides)
            one.neighbours.append(other)
            other.neighbours.append(one)
    with_doors = {wings.get(cell) for sides in _steps_across(grid, doors) for cell in sides}
    behind: set[Cell] = set()
    left = set(wings.values())
    while left:
        joined = [left.pop()]
        for wing in joined:
            joined += (found := left.intersection(wing.neighbours))
            left -= found
        front = _fronts(grid, joined, [wing for wing in joined if wing in with_doors])
        behind.update(*(wing.cells for wing in joined if wing not in front))
    return behind


def _steps_across(grid: Grid, lines: Iterable[Line]) -> Iterator[tuple[Cell, Cell]]:
    lattice = lattice_of(grid)
    for line in lines:
        for at, direction, to, _, _ in lattice.steps_near(*line):
            if not lattice.is_diagonal(direction) and meet(grid.centre(at), grid.centre(to), *line):
                yield at, to


def _explore(
    mover: Mover, start: Cell, belongs: Callable[[Cell], bool], wings: dict[Cell, _Wing]
) -> _Wing:
    wing, cells, seen = _Wing(), [start], {start}
    for at in cells:
        if at in wings or len(cells) > _OPEN_COUNTRY:
            wing = wings.get(at, wing)
            break
        fresh = [s.to for s in mover.steps_from(at, False) if s.to not in seen and belongs(s.to)]
        seen.update(fresh)
        cells += fresh
    wing.cells.update(own := [cell for cell in cells if cell not in wings])
    wings.update(dict.fromkeys(own, wing))
    return wing


def _fronts(grid: Grid, wings: list[_Wing], with_doors: list[_Wing]) -> list[_Wing]:
    """Of wings that barred doors join: the outdoors, or the main one, or none if it is in doubt."""
    if outdoors := [wing for wing in wings if _is_outdoors(grid, wing)]:
        return outdoors
    largest, *others = sorted(wings, key=lambda wing: -len(wing.cells))
    clearly = all(len(largest.cells) >= _CLEARLY_LARGER * len(wing.cells) for wing in others)
    agreed = largest in with_doors or not with_doors
    return [largest] if with_doors == [largest] or (clearly and agreed) else []


def _is_outdoors(grid: Grid, wing: _Wing) -> bool:
    """It takes in most of the map's edge."""
    rim = sum(x in (0, grid.width - 1) or y in (0, grid.height - 1) for x, y in wing.cells)
    return len(wing.cells) > _OPEN_COUNTRY or rim > 1.3 * (grid.width + grid.height)
