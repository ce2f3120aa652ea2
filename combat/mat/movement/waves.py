"""The cost of reaching every cell of a window, found a whole wave of cells at a time.

A set of cells is one long number with a bit for each, so a wave takes a step in a few shifts.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from combat.mat.movement.prices import CLIMBING, NEVER, Numbers, Prices

UNREACHED = -NEVER

# A room this many steps across is found to be shut from inside, before anything else is tried.
_ROOM = 20


def bits_of(cells: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(cells, bitorder="little").tobytes(), "little")


def _shifted(bits: int, shift: int) -> int:
    return bits << shift if shift > 0 else bits >> -shift


def _values(numbers: Numbers) -> list[int]:
    """Those that occur, of the real prices."""
    values: list[int] = np.flatnonzero(np.bincount(numbers[numbers < CLIMBING])).tolist()
    return values


class Waves:
    """It takes no climbs."""

    def __init__(self, prices: Prices) -> None:
        self._shifts, self._prices = prices
        self._waves: list[int] = []
        self.pool: int | None = None  # all that the waves reached, if they died out
        # A price is the least that its end can be entered for, and an extra that is seldom paid.
        least = self._prices.min(axis=0)
        self._tolls = [(toll, bits_of(least == toll)) for toll in _values(least)]
        possible = self._prices < CLIMBING
        extras = self._prices - least
        # By extra: each shift, and the cells that it can be made from.
        self._moves: dict[int, list[tuple[int, int]]] = {}
        for extra in 0, *_values(extras[possible & (extras > 0)]):
            ends = zip(self._shifts, map(bits_of, possible & (extras == extra)), strict=True)
            self._moves[extra] = [(shift, _shifted(to, -shift)) for shift, to in ends if to]

    def room_round(self, cells: int) -> int | None:
        """All that leads to some cells, if that is no more than a room."""
        moves = [move for alike in self._moves.values() for move in alike]
        for _ in range(_ROOM):
            before = cells
            for shift, starts in moves:
                cells |= _shifted(before, -shift) & starts
            if cells == before:
                return cells
        return None

    def spread(self, start: int, goals: int, most: int) -> int | None:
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
                    if going := wave & starts:
                        ends |= going << shift if shift > 0 else going >> -shift
                if ends := ends & unseen:
                    for toll, cells in self._tolls:
                        if paying := ends & cells:
                            due[cost + extra + toll] |= paying
            if not due:
                self.pool = everywhere ^ unseen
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
        return self.costs.data, [
            (s, p.data) for s, p in zip(self._shifts, self._prices, strict=True)
        ]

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
