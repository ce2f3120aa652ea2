"""Showing that no route leads somewhere, without trying every place that one does lead to.

As in `wavefront`, a set of cells is one long number. Cost does not matter here, so a flood runs
the whole length of a straight line at once.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from combat.mat.board.mat import Mat
from combat.mat.board.walls import squares_of
from combat.mat.geometry.cell_numbers import cell_of, lattice_of
from combat.mat.geometry.grid import Cell
from combat.mat.movement.steps import Mover
from combat.mat.movement.wave_prices import NEVER, Window, moves_in
from combat.mat.movement.wavefront import bits_of, rows_of, shifted

# The longest way round that the first window holds, in steps, and how much longer the next is.
_DETOUR, _GROWTH = 96, 3
# A round takes a flood round at least one corner. Only a maze needs more than these.
_ROUNDS = 100
# Walls that nobody has walked near have yet to be worked out, and this many take about a second.
_MOST_WALLS, _SAMPLED = 60_000, 23
# A segment that passes more tiles than this is worked out for each, and so weighs more.
_LONG, _LONG_WEIGHT = 9, 6

# A shift, and the cells that it can be made from.
_Leap = tuple[int, int]


def is_cut_off(mover: Mover, start: int, goal: Cell) -> bool:
    """Even over climbs. False if there is a way, or if it would take too long to tell."""
    grid, at = mover.mat.grid, cell_of(start)
    if not grid.holds(at):
        return False
    # One that stands astride a wall has a first step that no other has.
    firsts = [at, *(cell_of(node) for node, _ in mover.exits(start))]
    length = grid.steps(at, goal) + _DETOUR
    while True:
        window = Window(mover, at, goal, length)
        if _weight_of_walls(mover.mat, window) > _MOST_WALLS:
            return False
        leaps = [*_leaps_in(mover, window)]
        starts, end = (sum({1 << window.index(c) for c in cells}) for cells in (firsts, [goal]))
        # A step from anywhere else is sure to end in the window.
        rim = bits_of(window.detours.ravel() > length - 2)
        ahead = _flooded(starts, leaps, until=end)
        if ahead is None or ahead & end:
            return False
        if not ahead & rim:
            return True
        behind = _flooded(end, [(-by, shifted(cells, by)) for by, cells in leaps], until=rim)
        if behind is None or not behind & rim:
            return behind is not None
        length *= _GROWTH


def _weight_of_walls(mat: Mat, window: Window) -> int:
    """Each segment once for every tile that it comes near, judged from a sample of the tiles."""
    lattice, sample = lattice_of(mat.grid), window.tiles[::_SAMPLED]
    near = (each for tile in sample for each in mat.walls.filed_in(squares_of(lattice, tile)))
    return _SAMPLED * sum(_LONG_WEIGHT if len(each.squares) > _LONG else 1 for each in near)


def _leaps_in(mover: Mover, window: Window) -> Iterator[_Leap]:
    """For each direction, a run of one step, then of two, four and so on."""
    barred = [bits for bits, _ in map(mover.barriers.of_tile, window.tiles)]
    (moves, prices), directions = moves_in(mover, window, barred), len(mover.rules.directions)
    steps = [*zip(moves.shifts, rows_of(prices.prices < NEVER), strict=True)]
    for direction in range(directions):
        # On hexes, a direction has one shift from plain rows and another from staggered ones.
        leaps = _merged((by, shifted(ends, -by)) for by, ends in steps[direction::directions])
        while leaps:
            yield from leaps
            pairs = product(leaps, repeat=2)
            leaps = _merged((a + b, first & shifted(then, -a)) for (a, first), (b, then) in pairs)


def _merged(leaps: Iterable[_Leap]) -> list[_Leap]:
    by_shift: dict[int, int] = defaultdict(int)
    for shift, cells in leaps:
        by_shift[shift] |= cells
    return [(shift, cells) for shift, cells in by_shift.items() if cells]


def _flooded(cells: int, leaps: list[_Leap], until: int) -> int | None:
    """All that some cells lead to, or as much as takes in one of `until`. None in a maze."""
    for _ in range(_ROUNDS):
        before = cells
        for shift, starts in leaps:
            cells |= shifted(cells & starts, shift)
        if cells == before or cells & until:
            return cells
    return None
