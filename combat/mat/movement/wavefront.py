"""Long routes and whole reaches, found for many cells at once. They are the ones that A* finds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from heapq import heapify, heappop, heappush
from itertools import pairwise, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from combat.mat.geometry.cell_numbers import (
    ROW,
    cell_of,
    lattice_of,
    place_of,
)
from combat.mat.geometry.grid import Cell
from combat.mat.movement.step_parts import ODD
from combat.mat.movement.steps import WALLS_PER_EFFORT, Mover
from combat.mat.movement.wave_prices import (
    CLIMBING,
    NEVER,
    Flags,
    Numbers,
    Prices,
    Window,
    prices_in,
)

UNREACHED = -NEVER

# A room this many steps across is found to be shut from inside, before anything else is tried.
_ROOM = 20
# Past this, a window holds too much that a search along the line would never look at.
_LONGEST = 200
# The cells of a window that take as long as a place does: to lay out, and for one wave to cross.
_LAID_PER_EFFORT = 16
_CROSSED_PER_EFFORT = 2048

# A node's priority in A*: the least that a route through it can cost, then what breaks ties,
# and last its cost and itself.
Priority = tuple[float, float, float, float, int]
Priorities = Callable[[int, float], Priority]  # of a node, given its cost


def bits_of(cells: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(cells, bitorder="little").tobytes(), "little")


def rows_of(cells: NDArray[np.bool_]) -> list[int]:
    """The `bits_of` each row."""
    return [int.from_bytes(row, "little") for row in np.packbits(cells, 1, bitorder="little")]


def shifted(bits: int, shift: int) -> int:
    return bits << shift if shift > 0 else bits >> -shift


def _values(numbers: Numbers) -> list[int]:
    """Those that occur, of the real prices."""
    values: list[int] = np.flatnonzero(np.bincount(numbers[numbers < CLIMBING])).tolist()
    return values


class Wavefront:
    """Dijkstra for whole-number costs, with all cells of one cost as a wave. It takes no climbs.

    A set of cells is one long number with a bit for each, so a wave takes a step in a few shifts.
    """

    def __init__(self, prices: Prices) -> None:
        self._shifts, self._prices, _ = prices
        self._waves: list[int] = []
        self.enclosed: int | None = None  # all that the waves reached, if they died out
        # A price is the least that its end can be entered for, and an extra that is seldom paid.
        least = self._prices.min(axis=0)
        entries = _values(least)
        cells = rows_of(least == np.array(entries, np.int16)[:, None])
        self._entry_costs = [*zip(entries, cells, strict=True)]
        possible = self._prices < CLIMBING
        extras = self._prices - least
        # By extra: each shift, and the cells that it can be made from.
        self._moves: dict[int, list[tuple[int, int]]] = {}
        for extra in 0, *_values(extras[possible & (extras > 0)]):
            ends = zip(self._shifts, rows_of(possible & (extras == extra)), strict=True)
            self._moves[extra] = [(shift, shifted(to, -shift)) for shift, to in ends if to]

    def room_round(self, cells: int) -> int | None:
        """All that leads to some cells, if that is no more than a room."""
        moves = [move for alike in self._moves.values() for move in alike]
        for _ in range(_ROOM):
            before = cells
            for shift, starts in moves:
                cells |= shifted(before, -shift) & starts
            if cells == before:
                return cells
        return None

    def advance(self, start: int, goals: int, most: int) -> int | None:
        """The least that any of the goals costs, if it is no more than `most`."""
        due: dict[int, int] = defaultdict(int, {0: start})
        unseen = everywhere = (1 << self._prices.shape[1]) - 1
        for cost in range(most + 1):
            wave = due.pop(cost, 0) & unseen
            self._waves.append(wave)
            if wave & goals:
                return cost
            unseen ^= wave
            for extra, moves in self._moves.items() if wave else ():
                ends = 0
                for shift, starts in moves:
                    if moving := wave & starts:
                        ends |= moving << shift if shift > 0 else moving >> -shift
                if ends := ends & unseen:
                    for entry, cells in self._entry_costs:
                        if paying := ends & cells:
                            due[cost + extra + entry] |= paying
            if not due:
                self.enclosed = everywhere ^ unseen
                break
        return None

    def __len__(self) -> int:
        return len(self._waves)

    @cached_property
    def costs(self) -> Numbers:
        """Of each cell that was reached."""
        digits = [0] * len(self._waves).bit_length()
        # The waves whose cost has a binary digit come in runs, so running totals give them all.
        so_far = 0
        for cost, wave in enumerate(self._waves):
            for digit in range((cost ^ cost - 1).bit_length() if cost else 0):
                digits[digit] ^= so_far
            so_far |= wave
        last, size = len(self._waves) - 1, self._prices.shape[1]
        digits = [bits ^ so_far if last >> n & 1 else bits for n, bits in enumerate(digits)]
        packed = b"".join(bits.to_bytes(size // 8 + 1, "little") for bits in (*digits, so_far))
        planes = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")
        planes = planes.reshape(len(digits) + 1, -1)[:, :size]
        weights = np.array([*(1 << n for n in range(len(digits))), -UNREACHED], np.int32)
        costs: Numbers = (planes * weights[:, None]).sum(axis=0, dtype=np.int32) + UNREACHED
        return costs

    @cached_property
    def _lookup(self) -> tuple[memoryview, list[tuple[int, memoryview]]]:
        prices = (each.data for each in self._prices)
        return self.costs.data, list(zip(self._shifts, prices, strict=True))

    def before(self, cell: int) -> list[int]:
        """The cells from which a step reaches this one at its cost."""
        costs, moves = self._lookup
        cost = costs[cell]
        return [
            cell - shift
            for shift, prices in moves
            if (price := prices[cell]) < CLIMBING and costs[cell - shift] + price == cost
        ]

    def after(self, cell: int) -> Iterator[int]:
        """The cells that have this one `before` them."""
        costs, moves = self._lookup
        cost, size = costs[cell], len(costs)
        for shift, prices in moves:
            to = cell + shift
            if 0 <= to < size and prices[to] < CLIMBING and cost + prices[to] == costs[to]:
                yield to

    def all_before(self, cells: Numbers) -> tuple[Numbers, NDArray[np.bool_]]:
        """For each move to each cell: where it starts, and whether that is `before` the cell."""
        froms = (cells - np.array(self._shifts)[:, None]) % len(self.costs)
        prices = self._prices[:, cells]
        cheapest = (self.costs[froms] + prices == self.costs[cells]) & (prices < CLIMBING)
        return froms, cheapest


class Leg(NamedTuple):
    """The cheapest ways to its end, with nodes as `Mover.exits` numbers them."""

    end: int
    cost: Callable[[int], float]
    previous: Callable[[int], list[int]]


# A node of a reach: its cell, whether it is a climb, its cost, and its predecessors' indexes.
ReachNode = tuple[Cell, bool, float, list[int]]


class Undecided(Exception):
    """The waves cannot tell, or would take too long."""


class WaveSearch:
    """Legs and reaches for one creature. It raises `Undecided` to leave one to A*."""

    def __init__(self, mover: Mover, diagonal_extra: float, allowance: float) -> None:
        self._mover, self._extra = mover, diagonal_extra
        self.allowance = allowance

    def leg(
        self, start: int, paid: float, goal: Cell, priority_of: Priorities, all_ties: float
    ) -> Leg | None:
        """None if there is no way. Past `all_ties`, only the ties that a search would have met."""
        least = int(priority_of(start, 0)[0])
        length = least + least // 5 + 6
        while length <= _LONGEST:
            attempt = _Attempt(self._mover, *self._lay_out(start, goal, length), start)
            self.allowance -= len(attempt.waves) * attempt.size / _CROSSED_PER_EFFORT
            if attempt.cost is not None and attempt.cost <= length:
                return attempt.leg(paid, priority_of, self._extra, attempt.cost <= all_ties)
            if attempt.shut:
                return None
            length = attempt.cost or length + max(length // 2, 16)
        raise Undecided

    def reach(self, start: int, paid: float, points: int) -> Iterable[ReachNode]:
        """The nodes that some more points lead to, in order."""
        window, prices = self._lay_out(start, cell_of(start), 2 * points)
        if prices.climbs.any():
            raise Undecided
        copies = prices.prices.shape[1] // window.size
        waves = Wavefront(prices)
        waves.advance(1 << _index(window, prices, start), 0, points)
        cells, odds = np.nonzero(waves.costs.reshape(copies, -1).T >= 0)
        reached = cells + odds * window.size
        count = len(reached)
        numbers = np.empty(len(waves.costs), np.intp)
        numbers[reached] = np.arange(count)
        froms, cheapest = waves.all_before(reached)
        xs, ys = np.divmod(cells, window.height)
        places = [*zip((xs + window.left).tolist(), (ys + window.top).tolist(), strict=True)]
        if prices.gaps:
            tight, cramped = (flags[cells] for flags in prices.gaps)
            self._mover.tight.update(zip(places, tight.tolist(), strict=True))
            self._mover.cramped.update(zip(places, cramped.tolist(), strict=True))
            if tight.any():
                cheapest = _least_squeezed(waves.costs, reached, tight, froms, cheapest)
        previous = np.sort(np.where(cheapest, numbers[froms], count).T)
        flat, ends = previous[previous < count].tolist(), cheapest.sum(axis=0).cumsum().tolist()
        return zip(
            places,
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
        if mover.tolls and any(map(mover.tolls.near, window.tiles)):
            raise Undecided
        self._spend(window.size / _LAID_PER_EFFORT)
        for bits, segments in map(mover.barriers.of_tile, window.tiles):
            self._spend(segments / WALLS_PER_EFFORT)
            barred.append(bits)
        if mover.sky:
            for tile in window.tiles:
                mover.costs.of_tile(tile)
            if not mover.sky.is_open:
                raise Undecided
        return window, prices_in(mover, window, barred)

    def _spend(self, effort: float) -> None:
        self.allowance -= effort
        if self.allowance < 0:
            raise Undecided


def _least_squeezed(
    costs: Numbers, reached: Numbers, tight: Flags, froms: Numbers, cheapest: Flags
) -> Flags:
    """Of the `cheapest` moves, those that `routes` keeps: a wave at a time."""
    squeezes, own = np.zeros(len(costs), np.int32), costs[reached]
    for cost in range(max(1, own[tight].min()), own.max() + 1):
        wave = np.flatnonzero(own == cost)
        before = np.where(cheapest[:, wave], squeezes[froms[:, wave]], NEVER)
        squeezes[reached[wave]] = before.min(axis=0) + tight[wave]
    kept: Flags = cheapest & (squeezes[froms] + tight == squeezes[reached])
    return kept


def _index(window: Window, prices: Prices, node: int) -> int:
    odd = prices.prices.shape[1] > window.size and node % ROW & ODD > 0
    return window.index(cell_of(node)) + odd * window.size


class _Attempt:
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
        self.waves = waves = Wavefront(prices)
        goals = sum(1 << goal for goal in self._goals)
        # A step from anywhere else is sure to end in the window.
        rim = bits_of(np.tile(window.detours.ravel() > window.length - 2, self._copies))
        room = waves.room_round(goals)
        self.shut = room is not None and not room & (rim | 1 << self._start)
        self.cost = None if self.shut else waves.advance(1 << self._start, goals, _LONGEST)
        self.shut = self.shut or (waves.enclosed is not None and not waves.enclosed & rim)
        if self.shut and climbing.any():
            raise Undecided

    def leg(self, paid: float, priority_of: Priorities, extra: float, all_ties: bool) -> Leg:
        waves, costs = self.waves, self.waves.costs.data
        end = next(goal for goal in self._goals if costs[goal] == self.cost)
        met = None if all_ties else self._searched(end, priority_of, extra).data

        def previous(node: int) -> list[int]:
            before = waves.before(self._indexes[node])
            return [self._node(index) for index in before if met is None or met[index]]

        return Leg(self._node(end), lambda node: paid + costs[self._indexes[node]], previous)

    def _searched(self, end: int, priority_of: Priorities, extra: float) -> NDArray[np.bool_]:
        """What A* has searched when it comes to the end.

        That is everything with a lower estimate, and of the equal ones, those popped first.
        """
        waves, costs = self.waves, self.waves.costs.data
        estimates = 2 * waves.costs + self._twice_remaining(extra)
        met: NDArray[np.bool_] = (estimates < estimates[end]) & (waves.costs >= 0)
        level = estimates == estimates[end]
        froms, cheapest = waves.all_before(equals := np.flatnonzero(level))
        waiting = equals[(cheapest & met[froms]).any(axis=0)].tolist() or [self._start]
        queue = [priority_of(self._node(index), costs[index]) for index in waiting]
        heapify(queue)
        level[waiting] = False
        unqueued, searched = level.data, met.data
        while (index := self._indexes[heappop(queue)[-1]]) != end:
            searched[index] = True
            for after in waves.after(index):
                if unqueued[after]:
                    unqueued[after] = False
                    heappush(queue, priority_of(self._node(after), costs[after]))
        return met

    def _twice_remaining(self, extra: float) -> Numbers:
        """Twice what A*'s estimate adds to the cost, which makes it whole."""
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
