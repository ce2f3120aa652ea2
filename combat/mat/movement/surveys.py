"""Long legs and whole reaches, found by waves. They are the very ones that a search would find."""

from collections.abc import Callable, Iterable
from heapq import heapify, heappop, heappush
from itertools import pairwise, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from combat.mat.geometry.cell_numbers import ROW, cell_of, lattice_of, place_of
from combat.mat.geometry.grid import Cell
from combat.mat.movement.prices import Numbers, Prices, Window, prices_in
from combat.mat.movement.steps import ODD, WALLS_PER_EFFORT, Mover
from combat.mat.movement.waves import Waves, bits_of

# Past this, a window holds too much that a search along the line would never look at.
_LONGEST = 200
# The cells of a window that take as long as a place does: to lay out, and for one wave to cross.
_LAID_PER_EFFORT = 16
_CROSSED_PER_EFFORT = 2048

# A node's turn in a search: the least that a route through it can cost, then what breaks ties,
# and last its cost and itself.
Turn = tuple[float, float, float, float, int]


class Leg(NamedTuple):
    """The cheapest ways to its end, with nodes as `Mover.exits` numbers them."""

    end: int
    cost: Callable[[int], float]
    previous: Callable[[int], list[int]]


# A node of a reach: its cell, whether it is a climb, its cost, and its predecessors' indexes.
Listed = tuple[Cell, bool, float, list[int]]


class Undecided(Exception):
    """The waves cannot tell, or would take too long."""


class Surveyor:
    def __init__(self, mover: Mover, diagonal_extra: float, allowance: float) -> None:
        self._mover, self._extra = mover, diagonal_extra
        self._allowance = allowance

    def leg(
        self,
        start: int,
        paid: float,
        goal: Cell,
        turn_of: Callable[[int, float], Turn],
        all_ties: float,
    ) -> Leg | None:
        """None if there is no way. Past `all_ties`, only the ties that a search would have met."""
        least = int(turn_of(start, 0)[0])
        length = least + least // 5 + 6
        while length <= _LONGEST:
            sweep = _Sweep(self._mover, *self._lay_out(start, goal, length), start)
            self._allowance -= len(sweep.waves) * sweep.size / _CROSSED_PER_EFFORT
            if sweep.cost is not None and sweep.cost <= length:
                return sweep.leg(paid, turn_of, self._extra, sweep.cost <= all_ties)
            if sweep.shut:
                return None
            length = sweep.cost or length + max(length // 2, 16)
        raise Undecided

    def reach(self, start: int, paid: float, points: int) -> Iterable[Listed]:
        """The nodes that some more points lead to, in order."""
        window, prices = self._lay_out(start, cell_of(start), 2 * points)
        if prices.climbs.any():
            raise Undecided
        copies = prices.prices.shape[1] // window.size
        waves = Waves(prices)
        waves.spread(1 << _index(window, prices, start), 0, points)
        cells, odds = np.nonzero(waves.costs.reshape(copies, -1).T >= 0)
        reached = cells + odds * window.size
        count = len(reached)
        numbers = np.empty(len(waves.costs), np.intp)
        numbers[reached] = np.arange(count)
        froms, cheapest = waves.all_before(reached)
        previous = np.sort(np.where(cheapest, numbers[froms], count).T)
        flat, ends = previous[previous < count].tolist(), cheapest.sum(axis=0).cumsum().tolist()
        xs, ys = np.divmod(cells, window.height)
        return zip(
            zip((xs + window.left).tolist(), (ys + window.top).tolist(), strict=True),
            repeat(False),
            (waves.costs[reached] + paid).tolist(),
            [flat[first:last] for first, last in pairwise([0, *ends])],
        )

    def _lay_out(self, start: int, goal: Cell, length: int) -> tuple[Window, Prices]:
        if self._extra * 2 % 1:
            raise Undecided  # waves are a whole point apart
        mover = self._mover
        if mover.astride or not mover.mat.grid.holds(cell_of(start)):
            raise Undecided
        window, barred = Window(mover, cell_of(start), goal, length), []
        self._spend(window.size / _LAID_PER_EFFORT)
        for bits, segments in map(mover.barriers.of_tile, window.tiles):
            self._spend(segments / WALLS_PER_EFFORT)
            barred.append(bits)
        return window, prices_in(mover, window, barred)

    def _spend(self, effort: float) -> None:
        self._allowance -= effort
        if self._allowance < 0:
            raise Undecided


def _index(window: Window, prices: Prices, node: int) -> int:
    odd = prices.prices.shape[1] > window.size and node % ROW & ODD > 0
    return window.index(cell_of(node)) + odd * window.size


class _Sweep:
    """One try, in one window."""

    def __init__(self, mover: Mover, window: Window, prices: Prices, start: int) -> None:
        self.size = prices.prices.shape[1]
        self._window, self._lattice = window, lattice_of(mover.mat.grid)
        self._copies = self.size // window.size
        self._marks = 0 if self._copies > 1 else start % ROW
        self._start = _index(window, prices, start)
        self._indexes: dict[int, int] = {}
        self._goals = [window.index(window.goal) + n * window.size for n in range(self._copies)]
        climbing = prices.climbs
        if climbing[:, self._goals].any():
            raise Undecided
        self.waves = waves = Waves(prices)
        goals = sum(1 << goal for goal in self._goals)
        # A step from anywhere else is sure to end in the window.
        rim = bits_of(np.tile(window.detours.ravel() > window.length - 2, self._copies))
        room = waves.room_round(goals)
        self.shut = room is not None and not room & (rim | 1 << self._start)
        self.cost = None if self.shut else waves.spread(1 << self._start, goals, _LONGEST)
        self.shut = self.shut or (waves.pool is not None and not waves.pool & rim)
        if self.shut and climbing.any():
            raise Undecided

    def leg(
        self, paid: float, turn_of: Callable[[int, float], Turn], extra: float, all_ties: bool
    ) -> Leg:
        waves, costs = self.waves, self.waves.costs.data
        end = next(goal for goal in self._goals if costs[goal] == self.cost)
        met = None if all_ties else self._met(end, turn_of, extra).data

        def previous(node: int) -> list[int]:
            before = waves.before(self._indexes[node])
            return [self._node(index) for index in before if met is None or met[index]]

        return Leg(self._node(end), lambda node: paid + costs[self._indexes[node]], previous)

    def _met(
        self, end: int, turn_of: Callable[[int, float], Turn], extra: float
    ) -> NDArray[np.bool_]:
        """What A* has searched when it comes to the end.

        That is everything with a lower estimate, and of the equal ones, those whose turn came.
        """
        waves, costs = self.waves, self.waves.costs.data
        estimates = 2 * waves.costs + self._doubly_ahead(extra)
        met: NDArray[np.bool_] = (estimates < estimates[end]) & (waves.costs >= 0)
        level = estimates == estimates[end]
        froms, cheapest = waves.all_before(equals := np.flatnonzero(level))
        waiting = equals[(cheapest & met[froms]).any(axis=0)].tolist() or [self._start]
        queue = [turn_of(self._node(index), costs[index]) for index in waiting]
        heapify(queue)
        level[waiting] = False
        unqueued, searched = level.data, met.data
        while (index := self._indexes[heappop(queue)[-1]]) != end:
            searched[index] = True
            for after in waves.after(index):
                if unqueued[after]:
                    unqueued[after] = False
                    heappush(queue, turn_of(self._node(after), costs[after]))
        return met

    def _doubly_ahead(self, extra: float) -> Numbers:
        """Twice what a turn's estimate adds to the cost, which makes it whole."""
        window, (x, y) = self._window, self._window.goal
        dx, dy = window.xs - x, window.ys - y
        if self._lattice.squares:
            dx, dy = abs(dx), abs(dy)
            ahead = 2 * np.maximum(dx, dy) + int(2 * extra) * np.minimum(dx, dy)
        else:
            if self._lattice.flat:
                dy = dy - (window.xs // 2 - x // 2)
            else:
                dx = dx - (window.ys // 2 - y // 2)
            ahead = abs(dx) + abs(dy) + abs(dx + dy)
        return np.concatenate([ahead.ravel() + odd for odd in range(self._copies)])

    def _node(self, index: int) -> int:
        """And notes the way back."""
        odd, cell = divmod(index, self._window.size)
        node = place_of(self._window.cell(cell)) + odd * ODD + self._marks
        self._indexes[node] = index
        return node
