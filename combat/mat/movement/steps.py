"""One step of one creature: whether it can be made, and what it costs.

The walls in its way, the ground that it enters and the table's rules each have a part in that.
`Mover` adds them up for one step, and `wave_prices` for many at once.
"""

from collections.abc import Container, Iterator
from functools import lru_cache, reduce
from math import sqrt
from operator import or_
from typing import NamedTuple

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.standpoints import aside, own_side
from combat.mat.board.terrain import A_CLIMB, OPEN_COSTS, Entering, TileCosts, rates_of
from combat.mat.board.walls import Crossing, crossing_of
from combat.mat.geometry.cell_numbers import (
    BLOCKED,
    DIAGONALS,
    LOW,
    OFF_MAT,
    ROW,
    STAGGERED,
    WALLED,
    Lattice,
    Tile,
    bits_by_tile,
    bits_in,
    bytes_of,
    cell_of,
    lattice_of,
    locate,
    place_of,
)
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.size import SPAN, Size

# A node of a search is a place, plus these.
CLIMB = 1
ODD = 2
_STEP_BITS = 0xFF * (BLOCKED | LOW) | STAGGERED
_NO_DIAGONALS = sum(BLOCKED << direction for direction in DIAGONALS)

# This many walls, or further cells of a large token, take about as long as one place does.
WALLS_PER_EFFORT = 4
_CELLS_PER_EFFORT = 8


class Barriers(dict[int, int]):
    """The bits of each place, filled in as they are asked for."""

    def __init__(self, mat: Mat, start: Cell) -> None:
        self._mat, self._lattice = mat, lattice_of(mat.grid)
        self._lifted = bits_by_tile([(start, _ways_off(mat, start))])
        self._tiles: dict[Tile, tuple[int, ...]] = {}
        self.segments = 0  # that went into them

    def __missing__(self, place: int) -> int:
        x, y, tile, slot = locate(place)
        if tile not in self._tiles:
            packed, segments = self.of_tile(tile)
            self._tiles[tile] = bits_in(packed)
            self.segments += segments
        grid, bits = self._mat.grid, self._tiles[tile][slot]
        if not (0 <= x < grid.width and 0 <= y < grid.height):
            bits |= OFF_MAT
        self[place] = bits
        return bits

    def of_tile(self, tile: Tile) -> tuple[bytes, int]:
        """As if the mat had no edge. With the number of segments that went into it."""
        mat, lattice, (x, y) = self._mat, self._lattice, tile
        bits, segments = mat.walls.hindrances(lattice, tile)
        if lifted := self._lifted.get(tile):
            bits &= ~lifted
        if not lattice.squares:
            return bytes_of(bits | lattice.staggering), segments
        tiles = mat.terrain.tiles
        for near in tile, (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
            if (painted := tiles.get(near)) and tile in painted.corners:
                bits |= painted.corners[tile]
        return bytes_of(bits), segments


def _ways_off(mat: Mat, cell: Cell) -> int:
    """The steps that a wall through the cell's centre leaves open to one who stands beside it."""
    if (start := aside(mat, cell)) is None:
        return 0
    lattice, near = lattice_of(mat.grid), mat.walls.within_a_step(mat.grid.centre(cell))
    return sum(
        BLOCKED << direction
        for direction, to in enumerate(map(mat.grid.centre, lattice.neighbours(cell)))
        if crossing_of(near, start, to, lattice.is_diagonal(direction)) is not Crossing.BLOCKED
    )


class EntryCosts(dict[int, int]):
    """What each place costs one creature to enter, or 0 if it cannot. Filled on demand."""

    def __init__(self, mat: Mat, creature: Creature) -> None:
        self._mat, self._creature = mat, creature
        self._rates = rates_of(creature.size, creature.gait, mat.options)
        self._tiles: dict[Tile, TileCosts] = {}
        self.climbs: set[int] = set()  # of the places filled in

    def __missing__(self, place: int) -> int:
        x, y, tile, slot = locate(place)
        if tile not in self._tiles:
            self._tiles[tile] = self.of_tile(tile)
        mat, cost = self._mat, self._tiles[tile][slot]
        other = mat.occupants.get((x, y))
        if not (0 <= x < mat.grid.width and 0 <= y < mat.grid.height) or (
            other and self.bars(other)
        ):
            cost = 0
        elif cost > A_CLIMB:
            cost -= A_CLIMB
            self.climbs.add(place)
        self[place] = cost
        return cost

    def of_tile(self, tile: Tile) -> TileCosts:
        """For the ground alone."""
        painted = self._mat.terrain.tiles.get(tile)
        return painted.costs(self._rates) if painted else OPEN_COSTS

    def bars(self, other: Creature) -> bool:
        me = self._creature
        return other.standing and other.side != me.side and me.gait != "fly"


class Footprint(NamedTuple):
    """Its cells, as shifts from the place where it stands."""

    cells: list[tuple[int, int]]  # each with the bits that would keep it from fitting
    fronts: list[list[tuple[int, int]]]  # by direction, each cell that enters a new one, and that


@lru_cache(64)
def footprints_of(lattice: Lattice, size: Size) -> list[Footprint]:
    """In a plain row, and in a staggered one."""
    footprints = []
    for at in (0, 0), (1, 1):
        cells, base = lattice.grid.footprint(at, size), place_of(at)
        footprint = Footprint([], [[] for _ in lattice.neighbours(at)])
        for cell in cells:
            shift, unfit = place_of(cell) - base, OFF_MAT
            for direction, to in enumerate(lattice.neighbours(cell)):
                if to not in cells:
                    footprint.fronts[direction].append((shift, place_of(to) - base))
                elif to > cell:
                    unfit |= WALLED << direction
            footprint.cells.append((shift, unfit))
        footprints.append(footprint)
    return footprints


class Way(NamedTuple):
    """A direction that is not blocked, and what the rules make of a step that way."""

    direction: int
    shift: int
    marks: int  # of the node that it leads to
    scale: float
    low: int  # paid for a low wall, if any cell crosses one
    surcharge: int


class StepRules:
    """The rules of a step that the ground has no part in."""

    def __init__(self, lattice: Lattice, diagonals: str, low_crossing: int) -> None:
        self._lattice, self._diagonals, self._low = lattice, diagonals, low_crossing
        count = 4 if lattice.squares and diagonals == "none" else len(lattice.shifts[0])
        self.directions = range(count)

    def way(self, bits: int, direction: int, odd: int) -> Way:
        rule = self._diagonals if self._lattice.is_diagonal(direction) else None
        counts = rule == "alternating"
        return Way(
            direction,
            shift=self._lattice.shifts[bits & STAGGERED > 0][direction],
            marks=odd ^ ODD if counts else odd,
            scale=sqrt(2) if rule == "exact" else 1,
            low=self._low if bits & LOW << direction else 0,
            surcharge=1 if counts and odd else 0,
        )


rules_of = lru_cache(64)(StepRules)
way_of = lru_cache(1024)(StepRules.way)


@lru_cache(2048)
def open_ways(rules: StepRules, bits: int, odd: int) -> list[Way]:
    free = (direction for direction in rules.directions if not bits & BLOCKED << direction)
    return [way_of(rules, bits & (LOW << each | STAGGERED), each, odd) for each in free]


@lru_cache(4096)
def open_ways_flat(rules: StepRules, bits: int, odd: int) -> list[tuple[int, int, float, int]]:
    """`open_ways`, as bare tuples, which are quicker for a creature of one cell."""
    return [(w.shift, w.marks, w.scale, w.low + w.surcharge) for w in open_ways(rules, bits, odd)]


class Step(NamedTuple):
    to: Cell
    cost: float  # before the surcharge on alternating diagonals, which depends on earlier steps
    diagonal: bool
    climb: bool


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
            ways = open_ways(self.rules, bits & _STEP_BITS, marks & ODD)
            return [made for way in ways if (made := self._take(place, way))]
        flat_ways = open_ways_flat(self.rules, bits & _STEP_BITS, marks & ODD)
        exits = [
            (to + marked, cost * scale + extra)
            for shift, marked, scale, extra in flat_ways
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
