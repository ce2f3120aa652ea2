"""One step of one creature: whether it can be made, and what it costs."""

from collections.abc import Container, Iterator
from functools import reduce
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
    cell_of,
    lattice_of,
    place_of,
)
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.size import SPAN
from combat.mat.movement.step_costs import (
    CLIMB,
    ODD,
    STEP_BITS,
    Barriers,
    EntryCosts,
    Way,
    footprints_of,
    open_ways,
    open_ways_flat,
    rules_of,
    way_of,
)

# This many walls, or further cells of a large token, take about as long as one place does.
WALLS_PER_EFFORT = 4
_CELLS_PER_EFFORT = 8


class Step(NamedTuple):
    to: Cell
    cost: float  # before the surcharge on alternating diagonals, which depends on earlier steps
    diagonal: bool
    climb: bool


_NO_DIAGONALS = sum(BLOCKED << direction for direction in DIAGONALS)


class Mover:
    def __init__(self, mat: Mat, creature: Creature) -> None:
        self.mat = mat
        self.creature = creature
        self._lattice = lattice = lattice_of(mat.grid)
        low_crossing = 0 if creature.gait == "fly" else mat.options.low_crossing
        self.rules = rules_of(lattice, mat.options.diagonals, low_crossing)
        side = own_side(mat, creature)
        self.barriers = Barriers(mat, side[0])
        self.costs = EntryCosts(mat, creature)
        self._footprints = footprints_of(lattice, creature.size)
        self._large = SPAN[creature.size] > 1
        self._stances: dict[int, tuple[int, bool]] = {}
        self._looks = 0
        self._per_look = 1 + (len(self._footprints[0].cells) - 1) / _CELLS_PER_EFFORT
        self.astride = len(side) < len(self._footprints[0].cells)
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

    def exit_to(self, node: int, to: Cell) -> tuple[int, float] | None:
        """The one of `exits` that leads to a cell, if there is one."""
        place = node - node % ROW
        shifts = self._shifts(place)[: len(self.rules.directions)]
        if (shift := place_of(to) - place) not in shifts:
            return None
        return self._step(place, shifts.index(shift), node % ROW & ODD)

    def exits(self, node: int, diagonals: bool = True) -> list[tuple[int, float]]:
        """The nodes one step on, each with all that the step costs."""
        self._looks += 1
        marks, costs = node % ROW, self.costs
        place = node - marks
        bits = self._stance(place)[0] if self._large else self.barriers[place]
        if not diagonals and self._lattice.squares:
            bits |= _NO_DIAGONALS
        if self._large:
            ways = open_ways(self.rules, bits & STEP_BITS, marks & ODD)
            return [made for way in ways if (made := self._take(place, way))]
        exits = [
            (to + marked, cost * scale + extra)
            for shift, marked, scale, extra in open_ways_flat(
                self.rules, bits & STEP_BITS, marks & ODD
            )
            if (cost := costs[to := place + shift])
        ]
        if climbs := costs.climbs:
            return [(to + CLIMB * (to - to % ROW in climbs), cost) for to, cost in exits]
        return exits

    def entrances(self, place: int, but: Container[int]) -> list[int]:
        """The places from which a step leads here."""
        self._looks += 1
        return [
            at
            for shift in self._shifts(place)[: len(self.rules.directions)]
            if (at := place + shift) not in but and self._step(at, self._shifts(at).index(-shift))
        ]

    def _shifts(self, place: int) -> list[int]:
        return self._lattice.shifts[self.barriers[place] & STAGGERED > 0]

    def _step(self, place: int, direction: int, odd: int = 0) -> tuple[int, float] | None:
        bits = self._stance(place)[0] if self._large else self.barriers[place]
        if bits & BLOCKED << direction:
            return None
        kind = bits & (LOW << direction | STAGGERED)
        return self._take(place, way_of(self.rules, kind, direction, odd))

    def _take(self, place: int, way: Way) -> tuple[int, float] | None:
        """A large token pays for the dearest of the cells that it enters."""
        direction, shift, marks, scale, low, surcharge = way
        barriers, costs = self.barriers, self.costs
        dearest = 0.0
        for behind, ahead in self._footprints[barriers[place] & STAGGERED > 0].fronts[direction]:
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
            for shift, unfit in self._footprints[staggered > 0].cells:
                bits |= (own := barriers[place + shift])
                faults |= own & unfit
            stance = self._stances[place] = bits & ~STAGGERED | staggered, not faults
        return stance


def is_pinned(mat: Mat, creature: Creature) -> bool:
    return all(mat.terrain[cell].pins(creature.gait) for cell in mat.cells_of(creature))
