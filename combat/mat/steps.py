"""One step of one creature: whether it can be made, and what it costs."""

from collections.abc import Container, Iterator
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from combat.mat.grid import Cell
from combat.mat.lattice import (
    BLOCKED,
    DIAGONALS,
    LOW,
    OFF_MAT,
    ROW,
    STAGGERED,
    TILE_SIDE,
    WALLED,
    Lattice,
    cell_of,
    lattice_of,
    place_of,
    places_in,
    tile_of,
)
from combat.mat.mat import Creature, Mat
from combat.mat.size import SPAN, Size
from combat.mat.terrain import Entering, tread_of

# A node of a search is a place, plus these.
CLIMB = 1
ODD = 2

# This many walls, or further cells of a large token, take about as long as one place does.
_WALLS_PER_EFFORT = 4
_CELLS_PER_EFFORT = 8


class Step(NamedTuple):
    to: Cell
    cost: float  # before the surcharge on alternating diagonals, which depends on earlier steps
    diagonal: bool
    climb: bool


class _Barriers(dict[int, int]):
    """The bits of each place. It fills a tile at a time, as places are asked for."""

    def __init__(self, mat: Mat, lattice: Lattice) -> None:
        self._mat, self._lattice = mat, lattice
        self.segments = 0

    def __missing__(self, wanted: int) -> int:
        mat, lattice = self._mat, self._lattice
        x, y = tile = tile_of(cell_of(wanted))
        places = places_in(tile)
        self.update(dict.fromkeys(places.values(), 0))
        walls = mat.walls.hindrances(lattice, tile)
        self.update(walls.bits)
        self.segments += walls.segments
        if lattice.squares:
            around = tile, (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
            for plot in filter(None, map(mat.terrain.plots.get, around)):
                for place, bits in plot.corners.get(tile, {}).items():
                    self[place] |= bits
        else:
            for cell in filter(lattice.staggered, places):
                self[places[cell]] |= STAGGERED
        for place in _off_mat(mat, tile):
            self[place] |= OFF_MAT
        return self[wanted]


class _Costs(dict[int, int]):
    """What each place costs one creature to enter, or 0 if it cannot. It fills likewise."""

    def __init__(self, mat: Mat, creature: Creature) -> None:
        self._mat, self._creature = mat, creature
        self._tread = tread_of(creature.size, creature.gait, mat.options)
        self.climbs: set[int] = set()

    def __missing__(self, wanted: int) -> int:
        mat, me, tile = self._mat, self._creature, tile_of(cell_of(wanted))
        places, occupants = places_in(tile), mat.occupants
        self.update(dict.fromkeys(places.values(), 1))
        if plot := mat.terrain.plots.get(tile):
            going = plot.going(self._tread)
            self.update(going.costs)
            self.climbs.update(going.climbs)
        for cell in occupants.keys() & places.keys() if me.gait != "fly" else ():
            if occupants[cell].standing and occupants[cell].side != me.side:
                self[places[cell]] = 0
        self.update(dict.fromkeys(_off_mat(mat, tile), 0))
        return self[wanted]


def _off_mat(mat: Mat, tile: tuple[int, int]) -> list[int]:
    (x, y), grid = tile, mat.grid
    if 0 <= x < grid.width // TILE_SIDE and 0 <= y < grid.height // TILE_SIDE:
        return []
    places = places_in(tile).items()
    return [n for (x, y), n in places if not (0 <= x < grid.width and 0 <= y < grid.height)]


class _Body(NamedTuple):
    """A footprint, as shifts from the place where it stands."""

    cells: list[tuple[int, int]]  # each with the bits that would keep it from fitting
    fronts: list[list[tuple[int, int]]]  # by direction, each cell that enters a new one, and that


@lru_cache(64)
def _bodies(lattice: Lattice, size: Size) -> list[_Body]:
    """In a plain row, and in a staggered one."""
    bodies = []
    for at in (0, 0), (1, 1):
        cells, base = lattice.grid.footprint(at, size), place_of(at)
        body = _Body([], [[] for _ in lattice.neighbours(at)])
        for cell in cells:
            shift, unfit = place_of(cell) - base, OFF_MAT
            for direction, to in enumerate(lattice.neighbours(cell)):
                if to not in cells:
                    body.fronts[direction].append((shift, place_of(to) - base))
                elif to > cell:
                    unfit |= WALLED << direction
            body.cells.append((shift, unfit))
        bodies.append(body)
    return bodies


class _Way(NamedTuple):
    """A direction that is not blocked, and what the rules make of a step that way."""

    direction: int
    shift: int
    marks: int  # of the node that it leads to
    scale: float
    low: int  # paid for a low wall, if any cell crosses one
    surcharge: int


class _Stride:
    """The rules of a step that the ground has no part in."""

    def __init__(self, lattice: Lattice, diagonals: str, low_crossing: int) -> None:
        self._lattice, self._diagonals, self._low = lattice, diagonals, low_crossing
        count = 4 if lattice.squares and diagonals == "none" else len(lattice.shifts[0])
        self.directions = range(count)

    def way(self, bits: int, direction: int, odd: int = 0) -> _Way | None:
        if bits & BLOCKED << direction:
            return None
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


_stride_of = lru_cache(64)(_Stride)
_way = lru_cache(1024)(_Stride.way)
_OF_A_DIRECTION = BLOCKED | LOW
_NO_DIAGONALS = sum(BLOCKED << direction for direction in DIAGONALS)
_OF_ANY = 0xFF * _OF_A_DIRECTION | STAGGERED


@lru_cache(8192)
def _ways(stride: _Stride, bits: int, odd: int) -> tuple[_Way, ...]:
    ways = (
        _way(stride, bits & (_OF_A_DIRECTION << direction | STAGGERED), direction, odd)
        for direction in stride.directions
    )
    return tuple(filter(None, ways))


class Mover:
    def __init__(self, mat: Mat, creature: Creature) -> None:
        self.mat = mat
        self.creature = creature
        self._lattice = lattice = lattice_of(mat.grid)
        low_crossing = 0 if creature.gait == "fly" else mat.options.low_crossing
        self._stride = _stride_of(lattice, mat.options.diagonals, low_crossing)
        self._barriers = _Barriers(mat, lattice)
        self._costs = _Costs(mat, creature)
        self._bodies = _bodies(lattice, creature.size)
        self._large = SPAN[creature.size] > 1
        self._stances: dict[int, tuple[int, bool]] = {}
        self._looks = 0

    @property
    def effort(self) -> float:
        """Work done so far, in places looked at, so that a search can be bounded."""
        each = 1 + (len(self._bodies[0].cells) - 1) / _CELLS_PER_EFFORT
        return self._looks * each + self._barriers.segments / _WALLS_PER_EFFORT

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
        cost = self._costs[place := place_of(cell)]
        return Entering(cost, place in self._costs.climbs) if cost else None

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
            if direction in self._stride.directions and (made := self._step(place, direction)):
                diagonal = self._lattice.is_diagonal(direction)
                return Step(to, made[1], diagonal, made[0] % ROW & CLIMB > 0)
        return None

    def exits(self, node: int, diagonals: bool = True) -> list[tuple[int, float]]:
        """The nodes one step on, each with all that the step costs."""
        self._looks += 1
        marks, costs = node % ROW, self._costs
        place = node - marks
        bits = self._stance(place)[0] if self._large else self._barriers[place]
        if not diagonals and self._lattice.squares:
            bits |= _NO_DIAGONALS
        ways = _ways(self._stride, bits & _OF_ANY, marks & ODD)
        if self._large:
            return [made for way in ways if (made := self._take(place, way))]
        exits = [
            (to + marked, cost * scale + low + surcharge)
            for _, shift, marked, scale, low, surcharge in ways
            if (cost := costs[to := place + shift])
        ]
        if climbs := costs.climbs:
            return [(to + CLIMB * (to - to % ROW in climbs), cost) for to, cost in exits]
        return exits

    def entrances(self, place: int, but: Container[int]) -> list[int]:
        """The places from which a step leads here."""
        self._looks += 1
        shifts = self._lattice.shifts
        around = shifts[self._barriers[place] & STAGGERED > 0][: len(self._stride.directions)]
        return [
            at
            for shift in around
            if (at := place + shift) not in but
            and self._step(at, shifts[self._barriers[at] & STAGGERED > 0].index(-shift))
        ]

    def _step(self, place: int, direction: int) -> tuple[int, float] | None:
        bits = self._stance(place)[0] if self._large else self._barriers[place]
        way = _way(self._stride, bits & (_OF_A_DIRECTION << direction | STAGGERED), direction, 0)
        return way and self._take(place, way)

    def _take(self, place: int, way: _Way) -> tuple[int, float] | None:
        """A large token pays for the dearest of the cells that it enters."""
        direction, shift, marks, scale, low, surcharge = way
        barriers, costs = self._barriers, self._costs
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
            barriers, bits, faults = self._barriers, 0, 0
            staggered = barriers[place] & STAGGERED
            for shift, unfit in self._bodies[staggered > 0].cells:
                bits |= (own := barriers[place + shift])
                faults |= own & unfit
            stance = self._stances[place] = bits & ~STAGGERED | staggered, not faults
        return stance


def is_pinned(mat: Mat, creature: Creature) -> bool:
    return all(mat.terrain[cell].pins(creature.gait) for cell in mat.cells_of(creature))
