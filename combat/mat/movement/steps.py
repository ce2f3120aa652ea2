"""One step of one creature: whether it can be made, and what it costs."""

from collections.abc import Container, Iterator
from functools import lru_cache, reduce
from math import sqrt
from operator import or_
from typing import NamedTuple

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.standpoints import own_side
from combat.mat.board.terrain import Entering
from combat.mat.geometry.cell_numbers import (
    BLOCKED,
    DIAGONALS,
    LOW,
    ROW,
    STAGGERED,
    Lattice,
    cell_of,
    lattice_of,
    place_of,
)
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.size import SPAN
from combat.mat.movement.step_costs import Barriers, Costs, bodies_of

# A node of a search is a place, plus these.
CLIMB = 1
ODD = 2

# This many walls, or further cells of a large token, take about as long as one place does.
WALLS_PER_EFFORT = 4
_CELLS_PER_EFFORT = 8


class Step(NamedTuple):
    to: Cell
    cost: float  # before the surcharge on alternating diagonals, which depends on earlier steps
    diagonal: bool
    climb: bool


class _Way(NamedTuple):
    """A direction that is not blocked, and what the rules make of a step that way."""

    direction: int
    shift: int
    marks: int  # of the node that it leads to
    scale: float
    low: int  # paid for a low wall, if any cell crosses one
    surcharge: int


class Stride:
    """The rules of a step that the ground has no part in."""

    def __init__(self, lattice: Lattice, diagonals: str, low_crossing: int) -> None:
        self._lattice, self._diagonals, self._low = lattice, diagonals, low_crossing
        count = 4 if lattice.squares and diagonals == "none" else len(lattice.shifts[0])
        self.directions = range(count)

    def way(self, bits: int, direction: int, odd: int) -> _Way:
        rule = self._diagonals if self._lattice.is_diagonal(direction) else None
        counts = rule == "alternating"
        return _Way(
            direction,
            shift=self._lattice.shifts[bits & STAGGERED > 0][direction],
            marks=odd ^ ODD if counts else odd,
            scale=sqrt(2) if rule == "exact" else 1,
            low=self._low if bits & LOW << direction else 0,
            surcharge=1 if counts and odd else 0,
        )


_stride_of = lru_cache(64)(Stride)
way_of = lru_cache(1024)(Stride.way)
_NO_DIAGONALS = sum(BLOCKED << direction for direction in DIAGONALS)
_OF_A_STEP = 0xFF * (BLOCKED | LOW) | STAGGERED


@lru_cache(2048)
def _ways(stride: Stride, bits: int, odd: int) -> list[_Way]:
    free = (direction for direction in stride.directions if not bits & BLOCKED << direction)
    return [way_of(stride, bits & (LOW << each | STAGGERED), each, odd) for each in free]


@lru_cache(4096)
def _strides(stride: Stride, bits: int, odd: int) -> list[tuple[int, int, float, int]]:
    """`_ways`, as the bare tuples that a creature of one cell can be priced with the quickest."""
    return [(w.shift, w.marks, w.scale, w.low + w.surcharge) for w in _ways(stride, bits, odd)]


class Mover:
    def __init__(self, mat: Mat, creature: Creature) -> None:
        self.mat = mat
        self.creature = creature
        self._lattice = lattice = lattice_of(mat.grid)
        low_crossing = 0 if creature.gait == "fly" else mat.options.low_crossing
        self.stride = _stride_of(lattice, mat.options.diagonals, low_crossing)
        side = own_side(mat, creature)
        self.barriers = Barriers(mat, side[0])
        self.costs = Costs(mat, creature)
        self._bodies = bodies_of(lattice, creature.size)
        self._large = SPAN[creature.size] > 1
        self._stances: dict[int, tuple[int, bool]] = {}
        self._looks = 0
        self._per_look = 1 + (len(self._bodies[0].cells) - 1) / _CELLS_PER_EFFORT
        self.astride = len(side) < len(self._bodies[0].cells)
        if self.astride:
            # What hangs over a wall is drawn back across it, so only the rest can be blocked.
            place = place_of(creature.at)
            bits = reduce(or_, (self.barriers[place_of(cell)] for cell in side))
            self._stances[place] = bits & ~STAGGERED | self.barriers[place] & STAGGERED, False

    @property
    def effort(self) -> float:
        """Work done so far, in places looked at, so that a search can be bounded."""
        return self._looks * self._per_look + self.barriers.segments / WALLS_PER_EFFORT

    @property
    def pinned(self) -> bool:
        return is_pinned(self.mat, self.creature)

    def steps_from(self, at: Cell, diagonals: bool = True) -> Iterator[Step]:
        squares = self._lattice.squares
        for node, cost in self.exits(place_of(at), diagonals):
            to = cell_of(node)
            diagonal = squares and to[0] != at[0] and to[1] != at[1]
            yield Step(to, cost, diagonal, node % ROW & CLIMB > 0)

    def beside(self, at: Cell) -> list[Cell]:
        """The places that a step leads to with no diagonal and no climb."""
        return [cell_of(to) for to, _ in self.exits(place_of(at), False) if not to % ROW & CLIMB]

    def neighbours(self, at: Cell, diagonals: bool = True) -> list[tuple[Cell, bool]]:
        """The places one step away, each with whether the step is diagonal."""
        grid = self.mat.grid
        places = [(to, False) for to in grid.beside(at)]
        if diagonals and self.mat.options.diagonals != "none":
            places += [(to, True) for to in grid.diagonal_to(at)]
        return places

    def fits(self, at: Cell) -> bool:
        """Whether the footprint lies on the mat, with no wall running through it."""
        return self.mat.grid.holds(at) and (not self._large or self._stance(place_of(at))[1])

    def can_stop(self, at: Cell) -> bool:
        if not self._large and at not in self.mat.occupants:
            return True
        return self.mat.in_the_way(self.creature, at) is None

    def entering(self, cell: Cell) -> Entering | None:
        if not self.mat.grid.holds(cell):
            return self.mat.terrain[cell].entering(
                self.creature.size, self.creature.gait, self.mat.options
            )
        cost = self.costs[place := place_of(cell)]
        return Entering(cost, place in self.costs.climbs) if cost else None

    def step(self, at: Cell, to: Cell, diagonal: bool) -> Step | None:
        """The step to one of `neighbours`, if it can be made."""
        made = self._step(place_of(at), self._lattice.neighbours(at).index(to))
        return made and Step(to, made[1], diagonal, made[0] % ROW & CLIMB > 0)

    def step_to(self, at: Cell, to: Cell) -> Step | None:
        """The step to any cell, if it is a neighbour and the step can be made."""
        shifts = self._lattice.shifts[self._lattice.staggered(at)]
        place = place_of(at)
        if (shift := place_of(to) - place) in shifts:
            direction = shifts.index(shift)
            if direction in self.stride.directions and (made := self._step(place, direction)):
                diagonal = self._lattice.is_diagonal(direction)
                return Step(to, made[1], diagonal, made[0] % ROW & CLIMB > 0)
        return None

    def exits(self, node: int, diagonals: bool = True) -> list[tuple[int, float]]:
        """The nodes one step on, each with all that the step costs."""
        self._looks += 1
        marks, costs = node % ROW, self.costs
        place = node - marks
        bits = self._stance(place)[0] if self._large else self.barriers[place]
        if not diagonals and self._lattice.squares:
            bits |= _NO_DIAGONALS
        if self._large:
            ways = _ways(self.stride, bits & _OF_A_STEP, marks & ODD)
            return [made for way in ways if (made := self._take(place, way))]
        exits = [
            (to + marked, cost * scale + extra)
            for shift, marked, scale, extra in _strides(self.stride, bits & _OF_A_STEP, marks & ODD)
            if (cost := costs[to := place + shift])
        ]
        if climbs := costs.climbs:
            return [(to + CLIMB * (to - to % ROW in climbs), cost) for to, cost in exits]
        return exits

    def entrances(self, place: int, but: Container[int]) -> list[int]:
        """The places from which a step leads here."""
        self._looks += 1
        shifts = self._lattice.shifts
        around = shifts[self.barriers[place] & STAGGERED > 0][: len(self.stride.directions)]
        return [
            at
            for shift in around
            if (at := place + shift) not in but
            and self._step(at, shifts[self.barriers[at] & STAGGERED > 0].index(-shift))
        ]

    def _step(self, place: int, direction: int) -> tuple[int, float] | None:
        bits = self._stance(place)[0] if self._large else self.barriers[place]
        if bits & BLOCKED << direction:
            return None
        kind = bits & (LOW << direction | STAGGERED)
        return self._take(place, way_of(self.stride, kind, direction, 0))

    def _take(self, place: int, way: _Way) -> tuple[int, float] | None:
        """A large token pays for the dearest of the cells that it enters."""
        direction, shift, marks, scale, low, surcharge = way
        barriers, costs = self.barriers, self.costs
        dearest = 0.0
        for behind, ahead in self._bodies[barriers[place] & STAGGERED > 0].fronts[direction]:
            cost = costs[place + ahead] * scale
            if not cost:
                return None
            if low and barriers[place + behind] & LOW << direction:
                cost += low
            if cost > dearest:
                dearest = cost
            if place + ahead in costs.climbs:
                marks |= CLIMB
        if self._large and not self._stance(place + shift)[1]:
            return None
        return place + shift + marks, dearest + surcharge

    def _stance(self, place: int) -> tuple[int, bool]:
        """The bits of all of a footprint together, and whether it fits."""
        stance = self._stances.get(place)
        if stance is None:
            barriers, bits, faults = self.barriers, 0, 0
            staggered = barriers[place] & STAGGERED
            for shift, unfit in self._bodies[staggered > 0].cells:
                bits |= (own := barriers[place + shift])
                faults |= own & unfit
            stance = self._stances[place] = bits & ~STAGGERED | staggered, not faults
        return stance


def is_pinned(mat: Mat, creature: Creature) -> bool:
    return all(mat.terrain[cell].pins(creature.gait) for cell in mat.cells_of(creature))
