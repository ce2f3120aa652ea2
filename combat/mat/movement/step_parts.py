"""What a step is made of: the walls in its way, the ground, the rules, and a footprint."""

from collections.abc import Container
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.standpoints import aside
from combat.mat.board.terrain import A_CLIMB, OPEN_COSTS, TileCosts, rates_of
from combat.mat.board.walls import Crossing, crossing_of
from combat.mat.geometry.cell_numbers import (
    BLOCKED,
    LOW,
    OFF_MAT,
    STAGGERED,
    WALLED,
    Lattice,
    Tile,
    bits_by_tile,
    bits_in,
    bytes_of,
    lattice_of,
    locate,
    place_of,
)
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.size import SPAN, Size, squeezed
from combat.mat.movement.relief import Tops

# A node of a search is a place, plus these.
CLIMB = 1
ODD = 2

# What a place is to a whole footprint: walls or ground are in its way, a creature is, or nothing.
TIGHT, BARRED, CLEAR = range(3)


class Barriers(dict[int, int]):
    """The bits of each place, filled in as they are asked for."""

    def __init__(self, mat: Mat, start: Cell, tops: Tops | None) -> None:
        self._mat, self._lattice, self._tops = mat, lattice_of(mat.grid), tops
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
        bits, segments, topless = mat.walls.hindrances(lattice, tile)
        if self._tops and self._tops.flies and bits != topless:
            bits, self._tops.met = topless, True
        if lifted := self._lifted.get(tile):
            bits &= ~lifted
        if not lattice.squares:
            return bytes_of(bits | lattice.staggering), segments
        tiles = self._tops or mat.terrain.tiles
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

    def __init__(
        self, mat: Mat, creature: Creature, passes: Container[str], tops: Tops | None
    ) -> None:
        self._painted = tops if tops and tops.flies else mat.terrain.tiles
        self._mat, self._creature, self._passes = mat, creature, passes
        self._unbarred = creature.gait == "fly" or creature.thing or mat.options.passing == "anyone"
        self._rates = rates_of(creature.size, creature.gait, mat.options)
        self._tiles: dict[Tile, TileCosts] = {}
        self.climbs: set[int] = set()  # of the places filled in
        self.barred: set[int] = set()  # those of them that only a creature keeps it from

    def __missing__(self, place: int) -> int:
        x, y, tile, slot = locate(place)
        if tile not in self._tiles:
            self._tiles[tile] = self.of_tile(tile)
        mat, cost = self._mat, self._tiles[tile][slot]
        if not (0 <= x < mat.grid.width and 0 <= y < mat.grid.height):
            cost = 0
        elif cost and (x, y) in mat.occupants and self.bars((x, y)):
            cost = 0
            self.barred.add(place)
        elif cost > A_CLIMB:
            cost -= A_CLIMB
            self.climbs.add(place)
        self[place] = cost
        return cost

    def of_tile(self, tile: Tile) -> TileCosts:
        """For the ground alone."""
        painted = self._painted.get(tile)
        return painted.costs(self._rates) if painted else OPEN_COSTS

    def bars(self, cell: Cell) -> bool:
        """Whether someone on a cell that is held keeps it from passing."""
        if self._unbarred:
            return False
        mat, me = self._mat, self._creature
        friend = me.side if mat.options.passing == "allies" else None
        for other in mat.on(cell):
            hostile = other.side != friend and other.holds and other.id not in self._passes
            if hostile and mat.is_level_with(other, [cell], me):
                return me.size != "tiny" or mat.holder_of([cell], me) is not None
        return False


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


@lru_cache(64)
def surrounds_of(lattice: Lattice, size: Size) -> list[list[int]]:
    """The shifts to each place whose whole footprint holds the squeezed one, as `footprints_of`."""
    grid, small, surrounds = lattice.grid, squeezed(size) or size, []
    for at in (0, 0), (1, 1):
        core, near = set(grid.footprint(at, small)), range(-SPAN[size], SPAN[size] + 1)
        cells = ((at[0] + dx, at[1] + dy) for dx in near for dy in near)
        holding = (cell for cell in cells if core.issubset(grid.footprint(cell, size)))
        surrounds.append([place_of(cell) - place_of(at) for cell in holding])
    return surrounds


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
        self.lattice, self._diagonals, self._low = lattice, diagonals, low_crossing
        count = 4 if lattice.squares and diagonals == "none" else len(lattice.shifts[0])
        self.directions = range(count)

    def way(self, bits: int, direction: int, odd: int) -> Way:
        rule = self._diagonals if self.lattice.is_diagonal(direction) else None
        counts = rule == "alternating"
        return Way(
            direction,
            shift=self.lattice.shifts[bits & STAGGERED > 0][direction],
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


class Body:
    """One footprint, on one mat."""

    def __init__(self, barriers: Barriers, costs: EntryCosts, rules: StepRules, size: Size) -> None:
        self._barriers, self._costs, self._rules = barriers, costs, rules
        self.footprints = footprints_of(rules.lattice, size)
        self.large = SPAN[size] > 1
        self._stances: dict[int, tuple[int, bool]] = {}

    def set_astride(self, place: int, bits: int) -> None:
        """It does not fit there, and leaves as these bits allow."""
        self._stances[place] = bits & ~STAGGERED | self._barriers[place] & STAGGERED, False

    def stance(self, place: int) -> tuple[int, bool]:
        """The bits of all of its cells together, and whether it fits the mat and the walls."""
        stance = self._stances.get(place)
        if stance is None:
            barriers, bits, faults = self._barriers, 0, 0
            staggered = barriers[place] & STAGGERED
            for shift, unfit in self.footprints[staggered > 0].cells:
                bits |= (own := barriers[place + shift])
                faults |= own & unfit
            stance = self._stances[place] = bits & ~STAGGERED | staggered, not faults
        return stance

    def step(self, place: int, direction: int, odd: int) -> tuple[int, float] | None:
        bits = self.stance(place)[0]
        if bits & BLOCKED << direction:
            return None
        kind = bits & (LOW << direction | STAGGERED)
        return self.take(place, way_of(self._rules, kind, direction, odd))

    def take(self, place: int, way: Way) -> tuple[int, float] | None:
        """A large token pays for the dearest of the cells that it enters."""
        direction, shift, marks, scale, low, surcharge = way
        barriers, costs = self._barriers, self._costs
        dearest = 0.0
        for behind, ahead in self.footprints[barriers[place] & STAGGERED > 0].fronts[direction]:
            cost = costs[place + ahead] * scale
            if not cost:
                return None
            if low and barriers[place + behind] & LOW << direction:
                cost += low
            if cost > dearest:
                dearest = cost
            if place + ahead in costs.climbs:
                marks |= CLIMB
        if self.large and not self.stance(place + shift)[1]:
            return None
        return place + shift + marks, dearest + surcharge


class Rooms(dict[int, int]):
    """What each place is to a whole footprint. Filled on demand."""

    def __init__(self, body: Body, costs: EntryCosts) -> None:
        self._body, self._costs = body, costs

    def __missing__(self, place: int) -> int:
        (bits, fits), costs = self._body.stance(place), self._costs
        room = CLEAR if fits else TIGHT
        for shift, _ in self._body.footprints[bits & STAGGERED > 0].cells if fits else ():
            if not costs[place + shift]:
                room = min(room, BARRED if place + shift in costs.barred else TIGHT)
        self[place] = room
        return room
