"""One step of one creature: whether it can be made, and what it costs.

The walls in its way, the ground that it enters and the table's rules each have a part in that.
`Mover` adds them up for one step, and `wave_prices` for many at once.

A large creature is *roomy* at a place where its whole footprint fits the walls and the ground. A
step between two such places is taken whole. Any other is a squeeze: the step of the next size down
from the same place, for a point more. So a search needs no state for it.
"""

from collections.abc import Container, Iterable, Iterator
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
from combat.mat.geometry.size import SPAN, Size, squeezed

# A node of a search is a place, plus these.
CLIMB = 1
ODD = 2
_STEP_BITS = 0xFF * (BLOCKED | LOW) | STAGGERED
_NO_DIAGONALS = sum(BLOCKED << direction for direction in DIAGONALS)

SQUEEZING = 1  # added to a step

# What a place is to a whole footprint: walls or ground are in its way, a creature is, or nothing.
_TIGHT, _BARRED, _CLEAR = range(3)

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

    def __init__(self, mat: Mat, creature: Creature, passes: Container[str]) -> None:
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
        painted = self._mat.terrain.tiles.get(tile)
        return painted.costs(self._rates) if painted else OPEN_COSTS

    def bars(self, cell: Cell) -> bool:
        """Whether someone on a cell that is held keeps it from passing."""
        if self._unbarred:
            return False
        mat, me = self._mat, self._creature
        friend = me.side if mat.options.passing == "allies" else None
        for other in mat.on(cell):
            if other.side != friend and other.holds and other.id not in self._passes:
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


class Body:
    """One footprint, on one mat."""

    def __init__(self, mover: "Mover", size: Size) -> None:
        self._barriers, self._costs, self._rules = mover.barriers, mover.costs, mover.rules
        self.footprints = footprints_of(lattice_of(mover.mat.grid), size)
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
        room = _CLEAR if fits else _TIGHT
        for shift, _ in self._body.footprints[bits & STAGGERED > 0].cells if fits else ():
            if not costs[place + shift]:
                room = min(room, _BARRED if place + shift in costs.barred else _TIGHT)
        self[place] = room
        return room


class Mover:
    def __init__(
        self, mat: Mat, creature: Creature, squeezes: bool = True, passes: Iterable[str] = ()
    ) -> None:
        """A rider goes on foot. Unless it `squeezes`, a creature keeps the footprint that it has.

        It `passes` some by their ids, and all who share its cells already, or it could not get off.
        """
        self.mat = mat
        self.passes = frozenset(passes).union(sharing(mat, creature))
        self.creature = creature = creature.on_foot
        self._lattice = lattice = lattice_of(mat.grid)
        low_crossing = 0 if creature.gait == "fly" else mat.options.low_crossing
        self.rules = rules_of(lattice, mat.options.diagonals, low_crossing)
        side = own_side(mat, creature)
        self.barriers = Barriers(mat, side[0])
        self.costs = EntryCosts(mat, creature, self.passes)
        self.size = creature.size if squeezes else creature.fills
        self.small = squeezed(self.size) if squeezes else None
        self._whole = self._least = Body(self, self.size)
        if self.small:
            self._least = Body(self, self.small)
        self._large = self._whole.large
        self._rooms = Rooms(self._whole, self.costs)
        # Where it must squeeze, and whether there is no room close by. Waves find many at once.
        self.tight: dict[Cell, bool] = {}
        self.cramped: dict[Cell, bool] = {}
        self._looks = 0
        self._per_look = 1 + (len(self._whole.footprints[0].cells) - 1) / _CELLS_PER_EFFORT
        self.astride = len(side) < len(mat.cells_of(creature))
        self._leaves_whole = None
        if self.astride:
            self._draw_back(side)

    def _draw_back(self, side: list[Cell]) -> None:
        """What hangs over a wall is drawn back across it, so only the rest can be blocked."""
        creature, place = self.creature, place_of(self.creature.at)
        bits = reduce(or_, (self.barriers[place_of(cell)] for cell in side))
        if creature.space:
            self._least.set_astride(place, bits)
            return
        self._whole.set_astride(place, bits)
        self._leaves_whole = place
        if self.small and not {*side} >= {*self.mat.grid.footprint(creature.at, self.small)}:
            self._least.set_astride(place, 0xFF * BLOCKED)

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
        """Whether the whole footprint lies on the mat, with no wall running through it."""
        return self.mat.grid.holds(at) and (not self._large or self._whole.stance(place_of(at))[1])

    def fits_squeezed(self, at: Cell) -> bool:
        """The same, of the least that it can fill."""
        least = self._least
        return self.mat.grid.holds(at) and (not least.large or least.stance(place_of(at))[1])

    def is_tight(self, node: int) -> bool:
        return self.small is not None and self._rooms[node - node % ROW] == _TIGHT

    def space_at(self, at: Cell) -> Size | None:
        """The size that it fills there, if it has to squeeze."""
        if not self.small:
            return None
        tight = self.tight.get(at)
        if tight is None:
            tight = self.tight[at] = self._rooms[place_of(at)] == _TIGHT
        return self.small if tight else None

    def cells_at(self, at: Cell) -> list[Cell]:
        return self.mat.grid.footprint(at, self.space_at(at) or self.size)

    def can_rest(self, at: Cell) -> bool:
        """Creatures aside. It does not stay squeezed where there is room to stand close by."""
        if not self.space_at(at):
            return True
        cramped = self.cramped.get(at)
        return self._room_round(place_of(at)) == _TIGHT if cramped is None else cramped

    def in_the_way(self, at: Cell) -> Creature | None:
        cells = self.mat.cells_of(self.creature) if at == self.creature.at else self.cells_at(at)
        return self.mat.holder_of(cells, self.creature)

    def can_stop(self, at: Cell) -> bool:
        occupants = self.mat.occupants
        if not self._large and at not in occupants:
            return True
        if self.tight.get(at) is False and at != self.creature.at:
            cells = self.mat.grid.footprint(at, self.size)
            return occupants.keys().isdisjoint(cells) or not self.mat.holder_of(
                cells, self.creature
            )
        return (at == self.creature.at or self.can_rest(at)) and self.in_the_way(at) is None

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
        if self._large:
            return self._large_exits(place, marks & ODD, diagonals)
        bits = self.barriers[place]
        if not diagonals and self._lattice.squares:
            bits |= _NO_DIAGONALS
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

    def _large_exits(self, place: int, odd: int, diagonals: bool) -> list[tuple[int, float]]:
        whole, rooms = self._whole, self._rooms
        shut = 0 if diagonals or not self._lattice.squares else _NO_DIAGONALS
        bits = (whole.stance(place)[0] | shut) & _STEP_BITS
        ways = open_ways(self.rules, bits, odd)
        if not self.small:
            return [made for way in ways if (made := whole.take(place, way))]
        if rooms[place] != _TIGHT and bits & 0xFF * BLOCKED == shut:
            # In the open, as most places are.
            steps = (
                whole.take(place, way)
                if rooms[place + way.shift] == _CLEAR
                else self._step(place, way.direction, odd)
                for way in ways
            )
        else:
            directions = (each for each in self.rules.directions if not shut & BLOCKED << each)
            steps = (self._step(place, direction, odd) for direction in directions)
        return list(filter(None, steps))

    def _step(self, place: int, direction: int, odd: int = 0) -> tuple[int, float] | None:
        if not self.small:
            return self._whole.step(place, direction, odd)
        to, rooms = place + self._shifts(place)[direction], self._rooms
        if rooms[to] != _TIGHT and (rooms[place] != _TIGHT or place == self._leaves_whole):
            return self._whole.step(place, direction, odd) if rooms[to] == _CLEAR else None
        made = self._least.step(place, direction, odd)
        # Creatures make no gap: it does not shrink against a wall to get by one.
        if made is None or self._room_round(to) == _BARRED:
            return None
        return made[0], made[1] + SQUEEZING

    def _room_round(self, place: int) -> int:
        """The best of the whole footprints that would hold the squeezed one there."""
        shifts = surrounds_of(self._lattice, self.size)[self.barriers[place] & STAGGERED > 0]
        return max(self._rooms[place + shift] for shift in shifts)


def sharing(mat: Mat, creature: Creature) -> set[str]:
    """Its id, and those of all who share a cell with it."""
    cells = mat.cells_of(creature) if mat.occupants else ()
    return {creature.id, *(other.id for cell in cells for other in mat.on(cell))}


def is_pinned(mat: Mat, creature: Creature) -> bool:
    return all(mat.terrain[cell].pins(creature.gait) for cell in mat.cells_of(creature))
