"""What every step costs in a window of the mat, as arrays for `wavefront` to search."""

from collections.abc import Callable
from functools import lru_cache, reduce
from itertools import product
from operator import or_
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from combat.mat.board.heights import CLIFF_FT
from combat.mat.board.terrain import A_CLIMB
from combat.mat.geometry.cell_numbers import (
    BLOCKED,
    DIAGONALS,
    LOW,
    OFF_MAT,
    ROW,
    ROWS,
    STAGGERED,
    TILE_SIDE,
    TOP,
    Lattice,
    lattice_of,
    place_of,
    tile_of,
)
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.size import SPAN, Size
from combat.mat.movement.relief import (
    GRADED,
    LADDER,
    MOST_SCALING,
    PAINTED,
    STAIRS,
    Site,
    Slopes,
    plot_of,
)
from combat.mat.movement.step_parts import ODD, StepRules, footprints_of, surrounds_of, way_of
from combat.mat.movement.steps import SQUEEZING, Mover

Numbers = NDArray[np.signedinteger]
Flags = NDArray[np.bool_]
_Join = Callable[[Any, Any], Any]

# Added to a price, and far above any real one.
CLIMBING = 1_000
NEVER = 10_000
_PRICES = np.array([NEVER, *range(1, A_CLIMB), *range(CLIMBING, CLIMBING + A_CLIMB)], np.int16)


class Window:
    """The cells that a walk of up to `length` steps between two cells could use, and a border.

    Arrays hold them column by column, so that a step is a shift.
    """

    def __init__(self, mover: Mover, start: Cell, goal: Cell, length: int) -> None:
        grid, span = mover.mat.grid, SPAN[mover.size]
        self.start, self.goal, self.length = start, goal, length
        (self.left, right), (self.top, bottom) = (
            (max(0, (a + b - length) // 2 - span + 1) - 1, min(side, (a + b + length) // 2 + span))
            for a, b, side in zip(start, goal, (grid.width, grid.height), strict=True)
        )
        self.width, self.height = right - self.left + 1, bottom - self.top + 1
        self.size = self.width * self.height
        self.columns, self.rows = range(self.left, right + 1), range(self.top, bottom + 1)
        self.xs = np.arange(self.left, right + 1, dtype=np.int16)[:, None]
        self.ys = np.arange(self.top, bottom + 1, dtype=np.int16)[None, :]
        # The fewest steps of a walk by way of each cell, at a guess that is never too high.
        there, back = (np.maximum(abs(self.xs - x), abs(self.ys - y)) for x, y in (start, goal))
        self.detours: Numbers = there + back
        self.inside = self.detours <= length + 2 * (span - 1)
        self.inside[:: self.width - 1] = self.inside[:, :: self.height - 1] = False
        # The tiles that hold any cell inside, counted from the one at the top left.
        extents = (self.left, self.width), (self.top, self.height)
        starts = [[0, *range(TILE_SIDE - low % TILE_SIDE, n, TILE_SIDE)] for low, n in extents]
        held = np.logical_or.reduceat(self.inside, starts[0], axis=0)
        held = np.logical_or.reduceat(held, starts[1], axis=1)
        self._shape, self._held = held.shape, np.nonzero(held)
        x, y = tile_of((self.left, self.top))
        self.tiles = [(x + dx, y + dy) for dx, dy in np.transpose(self._held).tolist()]

    def laid_out(self, tiles: list[bytes], kind: str, outside: int) -> Numbers:
        """One array, from the bytes of each of `tiles`."""
        cells = np.zeros((*self._shape, TILE_SIDE, TILE_SIDE), np.int32)
        cells[self._held] = np.frombuffer(b"".join(tiles), kind).reshape(-1, TILE_SIDE, TILE_SIDE)
        whole = cells.swapaxes(1, 2).reshape(self._shape[0] * TILE_SIDE, -1)
        x, y = self.left % TILE_SIDE, self.top % TILE_SIDE
        own = whole[x : x + self.width, y : y + self.height]
        return np.where(self.inside, own, outside).ravel()

    def index(self, cell: Cell) -> int:
        return (cell[0] - self.left) * self.height + cell[1] - self.top

    def cell(self, index: int) -> Cell:
        x, y = divmod(index, self.height)
        return x + self.left, y + self.top


def _shift(by: int, height: int) -> int:
    """Of an index, given that of a place."""
    x, y = divmod(by // ROW + TOP, ROWS)
    return x * height + y - TOP


class Gaps(NamedTuple):
    """For a creature that can squeeze, as `Mover` has them."""

    tight: Flags
    cramped: Flags


class Prices(NamedTuple):
    """For each move, its shift, and its price by where it ends.

    Where diagonals alternate, the window comes twice: for an even count of them, and an odd one.
    """

    shifts: list[int]
    prices: Numbers
    gaps: Gaps | None

    @property
    def climbs(self) -> Flags:
        return (self.prices >= CLIMBING) & (self.prices < NEVER)


class Moves:
    """One in each direction, and on hexes again for staggered rows. Arrays have a row for each."""

    def __init__(self, lattice: Lattice, rules: StepRules, size: Size, height: int) -> None:
        self.footprints = footprints_of(lattice, size)[: 1 if lattice.squares else 2]
        self.shifts: list[int] = []
        self.flips: list[bool] = []  # the count of alternating diagonals
        self.surcharges: list[int] = []  # if that count is odd
        kinds, fronts = [], []
        for (staggered, footprint), direction in product(
            enumerate(self.footprints), rules.directions
        ):
            kind = staggered * STAGGERED | LOW << direction
            even, odd = (way_of(rules, kind, direction, marks) for marks in (0, ODD))
            self.shifts.append(shift := _shift(even.shift, height))
            self.flips.append(even.marks > 0)
            self.surcharges.append(odd.surcharge)
            kinds.append((staggered, direction, even.low))
            front = footprint.fronts[direction]
            fronts.append([[_shift(by, height) - shift for by in pair] for pair in front])
        self.staggered, directions, low = np.array(kinds).T
        self.low = low.astype(np.int16)[:, None]
        bits = np.array([BLOCKED << directions, LOW << directions], np.uint16)
        self.blocked_bit, self.low_bit = bits[:, :, None]
        # Each cell that enters a new one, and that one, from the move's end. Short fronts repeat.
        ranks = range(max(map(len, fronts)))
        self.fronts = [np.array([each[n % len(each)] for each in fronts]).T for n in ranks]
        self.back = -np.array(self.shifts)


_moves = lru_cache(64)(Moves)


class _Sheet:
    """A window's walls and costs, and what a footprint of some size makes of them."""

    def __init__(self, mover: Mover, window: Window, barred: list[bytes]) -> None:
        self._mover, self._window, self._lattice = mover, window, lattice_of(mover.mat.grid)
        self._margin = (SPAN[mover.size] + 2) * (window.height + 1)
        barriers = window.laid_out(barred, "<i4", OFF_MAT)[None]
        costs = window.laid_out(list(map(mover.costs.of_tile, window.tiles)), "u1", 0)
        self._passable = costs > 0
        held = mover.mat.occupied(window.columns, window.rows)
        costs[[window.index(cell) for cell in held if mover.costs.bars(cell)]] = 0
        self._enterable, self._entries = costs > 0, costs
        [self._costs] = self._slid(_PRICES.take(costs)[None], NEVER, np.int16)
        [self._steps] = self._slid(barriers, 0, np.uint16)
        [self._around] = self._slid(barriers, OFF_MAT, np.int32)
        self._staggered = barriers[0] & STAGGERED != 0

    def moves(self, size: Size) -> Moves:
        return _moves(self._lattice, self._mover.rules, size, self._window.height)

    def prices(self, size: Size) -> tuple[Numbers, Flags]:
        """`Body.step` by where each move ends, and the places that the footprint does not fit."""
        moves, margin, height = self.moves(size), self._margin, self._window.height
        # What a whole footprint meets, by where it stands.
        blocked, unfit = [], np.zeros(self._window.size, bool)
        for staggered, footprint in enumerate(moves.footprints):
            here = self._staggered == bool(staggered)
            bits = np.where(here, np.int32(0), np.int32(0xFF * BLOCKED))
            for shift, faults in footprint.cells:
                bits |= (own := self._around[margin + _shift(shift, height)])
                unfit |= here & (own & faults != 0)
            blocked.append(bits)
        leaving = self._slid(np.array(blocked), 0xFF * BLOCKED, np.uint16)[
            moves.staggered, margin + moves.back
        ]
        prices: Numbers = ((leaving & moves.blocked_bit != 0) | unfit) * np.int16(NEVER)
        for behind, ahead in moves.fronts:
            low = (self._steps[margin + behind] & moves.low_bit != 0) * moves.low
            np.maximum(prices, self._costs[margin + ahead] + low, out=prices)
        return prices, unfit

    def squeezing(self, size: Size, small: Size) -> tuple[Numbers, Gaps]:
        """The prices of `Mover._step`, for a creature that can squeeze."""
        (whole, unfit), (least, _), moves = self.prices(size), self.prices(small), self.moves(size)
        cells = [[shift for shift, _ in footprint.cells] for footprint in moves.footprints]
        surrounds = surrounds_of(self._lattice, size)[: len(cells)]
        roomy = ~(unfit | self._any(~self._passable, cells))
        clear = roomy & ~self._any(~self._enterable, cells)
        room_round = self._any(roomy, surrounds)
        barred = room_round & ~self._any(clear, surrounds)
        taken_whole = roomy & self._slid(roomy[None], 0, np.bool_)[0, self._margin + moves.back]
        # At the window's rim a footprint only seems not to fit.
        beyond = self._window.detours.ravel() > self._window.length
        np.maximum(whole, (beyond | ~clear) * np.int16(NEVER), out=whole)
        np.maximum(least + np.int16(SQUEEZING), (beyond | barred) * np.int16(NEVER), out=least)
        return np.where(taken_whole, whole, least), Gaps(~roomy, ~room_round)

    def add_slopes(self, prices: Numbers, slopes: Slopes, gaps: Gaps | None) -> None:
        """`Slopes.adjust`, in place."""
        mover, window = self._mover, self._window
        plots = [plot_of(mover.mat.terrain.tiles.get(tile)).packed for tile in window.tiles]
        ground, marks, jut = (
            window.laid_out([plot[field] for plot in plots], "<i2", 0).astype(np.int16)
            for field in map(Site._fields.index, ("ground", "marks", "jut"))
        )
        if mover.mat.options.hindrance == "flat":
            marks[self._entries % A_CLIMB > 1] |= GRADED
        marks ^= PAINTED  # so that a footprint has the mark if any of its cells is unpainted
        back = self._margin + self.moves(mover.size).back
        ground, marks = self._under(ground, np.maximum, gaps), self._under(marks, or_, gaps)
        behind = self._slid(ground[None], 0, np.int16)[0, back]
        corners = self._corners(jut, mover.size)
        if gaps and mover.small:
            squeezed = gaps.tight | self._slid(gaps.tight[None], 0, np.bool_)[0, back]
            corners = np.where(squeezed, self._corners(jut, mover.small), corners)
        prices[corners > np.maximum(ground, behind)] = NEVER
        # Few moves change height, so they are picked out.
        moves, ends = np.nonzero((ground != behind) & (prices < NEVER))
        starts = ends + back[moves] - self._margin
        rise, either = ground[ends] - ground[starts], marks[ends] | marks[starts]
        if mover.mat.explored:
            sides = np.union1d(starts, ends)
            unseen = np.zeros(window.size, bool)
            for index in sides[marks[sides] & PAINTED > 0].tolist():
                unseen[index] = not slopes.relief.is_charted(place_of(window.cell(index)))
            rise[unseen[starts] | unseen[ends]] = 0
        ladder = either & LADDER > 0
        scaled = np.minimum(abs(rise) // CLIFF_FT, MOST_SCALING)
        slope = ((rise > 0) & ~ladder & (marks[ends] & GRADED == 0)) * slopes.slope
        extra = np.where(scaled > 0, np.where(ladder | slopes.climbs, scaled, NEVER), slope)
        prices[moves, ends] += np.where(either & STAIRS > 0, 0, extra).astype(np.int16)

    def _corners(self, jut: Numbers, size: Size) -> Numbers:
        """`Relief.corner`, by where each move ends."""
        corners = np.full((len(self.moves(size).shifts), self._window.size), -NEVER, np.int16)
        if self._lattice.squares and len(corners) > DIAGONALS.start:
            [slid] = self._slid(self._over(jut, np.maximum, size)[None], 0, np.int16)
            for move, (dx, dy) in enumerate(
                self._lattice.grid.diagonal_to((0, 0)), DIAGONALS.start
            ):
                beside = self._margin - dx * self._window.height, self._margin - dy
                np.maximum(slid[beside[0]], slid[beside[1]], out=corners[move])
        return corners

    def _under(self, cells: Numbers, join: _Join, gaps: Gaps | None) -> Numbers:
        """Joined over what it fills at each place."""
        whole, small = self._over(cells, join, self._mover.size), self._mover.small
        return (
            np.where(gaps.tight, self._over(cells, join, small), whole) if gaps and small else whole
        )

    def _over(self, cells: Numbers, join: _Join, size: Size) -> Numbers:
        if SPAN[size] == 1:
            return cells
        shifts = [[shift for shift, _ in each.cells] for each in self.moves(size).footprints]
        return self._joined(cells, shifts, join)

    def _any(self, flags: Flags, shifts: list[list[int]]) -> Flags:
        """Whether a flag is set at any of the shifts: those for a plain row, or a staggered one."""
        return self._joined(flags, shifts, or_)

    def _joined(self, cells: NDArray[Any], shifts: list[list[int]], join: _Join) -> NDArray[Any]:
        [slid], height = self._slid(cells[None], 0, cells.dtype.type), self._window.height
        found: list[NDArray[Any]] = [
            reduce(join, (slid[self._margin + _shift(by, height)] for by in each))
            for each in shifts
        ]
        return np.where(self._staggered, found[1], found[0]) if found[1:] else found[0]

    def _slid(self, array: NDArray[Any], filling: int, kind: type[np.generic]) -> NDArray[Any]:
        """Row `margin + n` has what lies n further on than each cell."""
        size, margin = self._window.size, self._margin
        whole = np.full((len(array), size + 2 * margin), filling, kind)
        whole[:, margin:-margin] = array
        shape, step = (len(array), 2 * margin + 1, size), whole.itemsize
        return np.ndarray(shape, kind, whole, strides=(whole.strides[0], step, step))


def moves_in(mover: Mover, window: Window, barred: list[bytes]) -> tuple[Moves, Prices]:
    """And the price of each, by where it ends. `barred` has the bits of the window's tiles.

    They leave out lasting areas, and all that a flyer must rise over.
    """
    sheet, size, small = _Sheet(mover, window, barred), mover.size, mover.small
    prices, gaps = sheet.squeezing(size, small) if small else (sheet.prices(size)[0], None)
    if mover.slopes:
        sheet.add_slopes(prices, mover.slopes, gaps)
    moves = sheet.moves(size)
    return moves, Prices(moves.shifts, prices, gaps)


def prices_in(mover: Mover, window: Window, barred: list[bytes]) -> Prices:
    """`Mover.exits`, for whole-number costs."""
    (moves, single), size = moves_in(mover, window, barred), window.size
    if not any(moves.flips):
        return single
    never, both = np.full(size, NEVER, np.int16), []
    for shift, flips, surcharge, price in zip(
        moves.shifts, moves.flips, moves.surcharges, single.prices, strict=True
    ):
        if flips:
            both += [(shift + size, (never, price)), (shift - size, (price + surcharge, never))]
        else:
            both.append((shift, (price, price)))
    prices = np.array([np.concatenate(pair) for _, pair in both])
    return Prices([shift for shift, _ in both], prices, single.gaps)
