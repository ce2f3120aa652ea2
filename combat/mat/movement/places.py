"""Free places for creatures that arrive together."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count
from math import dist

from combat.mat.board.mat import Creature, Mat
from combat.mat.geometry.grid import Cell
from combat.mat.movement.steps import Mover

_SEARCH = 1_500


def walks_from(mat: Mat, creature: Creature) -> Iterator[Cell]:
    """Where it stands and where it could walk, nearest first, so that a group stays in one room."""
    mover = Mover(replace(mat, creatures=()), creature)
    start, found = mat.grid.centre(creature.at), count()
    edge, seen = [(0.0, next(found), creature.at)], {creature.at}
    while edge and len(seen) < _SEARCH:
        *_, at = heappop(edge)
        yield at
        for step in mover.steps_from(at, diagonals=False):
            if step.to not in seen:
                seen.add(step.to)
                heappush(edge, (dist(mat.grid.centre(step.to), start), next(found), step.to))


def gather(
    mat: Mat, party: Iterable[Creature], places: Sequence[Cell], barred: Set[Cell]
) -> dict[str, Cell] | None:
    """The first of the places where each can stand, or None if there is not room for all."""
    bare, taken = replace(mat, creatures=()), {*mat.occupants, *barred}
    gathered = {}
    # The largest choose first, since the small fit in the gaps.
    for creature in sorted(party, key=lambda each: -len(mat.cells_of(each))):
        mover = Mover(bare, creature)
        for at in places:
            cells = mat.cells_of(creature, at)
            if taken.isdisjoint(cells) and mover.fits(at) and all(map(mover.entering, cells)):
                taken.update(cells)
                gathered[creature.id] = at
                break
        else:
            return None
    return gathered
