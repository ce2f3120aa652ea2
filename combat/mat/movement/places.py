"""Places for creatures that are put down: alone, together, or off a mount."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count
from math import dist

from combat.mat.board.heights import CLIFF_FT, height_of
from combat.mat.board.mat import Creature, Mat
from combat.mat.board.standpoints import own_side
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.size import SPAN, Size
from combat.mat.movement.sky import Cruise
from combat.mat.movement.steps import Mover

_SEARCH = 1_500


def walks_from(mat: Mat, creature: Creature) -> Iterator[Cell]:
    """Where it stands and where it could walk, nearest first, so that a group stays in one room."""
    mover = Mover(replace(mat, creatures=()), creature, squeezes=False)
    start, found = mat.grid.centre(creature.at), count()
    edge, seen = [(0.0, next(found), creature.at)], {creature.at}
    while edge and len(seen) < _SEARCH:
        *_, at = heappop(edge)
        yield at
        for step in mover.steps_from(at, diagonals=False):
            if step.to not in seen:
                seen.add(step.to)
                heappush(edge, (dist(mat.grid.centre(step.to), start), next(found), step.to))


class Fitting:
    """Where the walls and the ground let a creature be put down, on foot."""

    def __init__(self, mat: Mat, creature: Creature) -> None:
        self._grid, self._size = mat.grid, creature.size
        self._mover = Mover(replace(mat, creatures=()), replace(creature, space=None, riding=None))

    def space_at(self, at: Cell) -> Size | None:
        """The size that it fills there, if squeezing is the only way to fit."""
        space = self._mover.space_at(at)
        return space if space and self.suits(at) else None

    def cells_at(self, at: Cell) -> list[Cell]:
        return self._grid.footprint(at, self.space_at(at) or self._size)

    def suits(self, at: Cell) -> bool:
        """Whether a walk could end there, with nobody about."""
        mover = self._mover
        fits = mover.fits_squeezed(at) and all(map(mover.entering, mover.cells_at(at)))
        return fits and mover.can_rest(at)


def gather(
    mat: Mat, party: Iterable[Creature], places: Sequence[Cell], barred: Set[Cell]
) -> dict[str, Cell] | None:
    """The first of the places where each can stand, or None if there is not room for all.

    One squeezes only if it fits nowhere else.
    """
    taken, gathered = {*mat.occupants, *barred}, {}
    # The largest choose first, since the small fit in the gaps.
    for creature in sorted(party, key=lambda each: -SPAN[each.size]):
        fitting, found = Fitting(mat, creature), None
        for at in places:
            if at not in taken and fitting.suits(at) and taken.isdisjoint(fitting.cells_at(at)):
                if not fitting.space_at(at):
                    found = at
                    break
                found = found or at
        if found is None:
            return None
        taken.update(fitting.cells_at(found))
        gathered[creature.id] = found
    return gathered


def steps_to(mat: Mat, start: Cell, most: int) -> dict[Cell, int]:
    """The cells within so many steps, round walls, obstacles and cliffs but over any ground."""
    mover, steps = _hopper(mat, start), {start: 0}
    for at in (edge := [start]):
        for step in mover.steps_from(at) if steps[at] < most and len(steps) < _SEARCH else ():
            if step.to not in steps:
                steps[step.to] = steps[at] + 1
                edge.append(step.to)
    return steps


def within_a_step(mat: Mat, creature: Creature) -> set[Cell]:
    """Its own cells and those next to them, with nothing between at its height."""
    own = own_side(mat, creature)
    mover = _hopper(mat, own[0], Cruise(height_of(mat, creature)))
    return {*own, *(step.to for cell in own for step in mover.steps_from(cell))}


def _hopper(mat: Mat, at: Cell, cruise: Cruise | None = None) -> Mover:
    free = replace(mat, creatures=(), options=mat.options.but(diagonals="equal"))
    return Mover(free, Creature("", "", at, gait="fly"), cruise=cruise)


def leaps_from(mat: Mat, rider: Creature) -> list[Cell]:
    """The places within its mount's cells from which a rider can go off on foot."""
    cells = own_side(mat, rider) if rider.riding else []
    return [at for at in cells if {*mat.grid.footprint(at, rider.size)} <= {*cells}]


def landings(mat: Mat, rider: Creature) -> Iterator[Cell]:
    """Where a rider can get down, whoever is there, nearest first."""
    grid, fitting, near = mat.grid, Fitting(mat, rider), within_a_step(mat, rider)
    middle = grid.middle(mat.cells_of(rider))

    def remoteness(at: Cell) -> tuple[float, Cell]:
        return round(dist(grid.middle(grid.footprint(at, rider.size)), middle), 6), at

    places = sorted(grid.around(rider.at, SPAN[rider.fills] + SPAN[rider.size]), key=remoteness)
    for at in filter(fitting.suits, places):
        cells = fitting.cells_at(at)
        if not near.isdisjoint(cells) and (rider.altitude_ft or not drop_to(mat, rider, cells)):
            yield at


def drop_to(mat: Mat, rider: Creature, cells: Sequence[Cell]) -> int:
    """The altitude of a rider that steps off its mount onto some cells."""
    drop = height_of(mat, rider) - mat.terrain.highest(cells)
    return max(0, drop) if rider.altitude_ft or drop >= CLIFF_FT else 0
