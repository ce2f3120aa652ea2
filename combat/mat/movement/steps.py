"""One step of one creature: whether it can be made, and what it costs.

The walls in its way, the ground that it enters and the table's rules each have a part in that.
`Mover` adds them up for one step, and `wave_prices` for many at once. Heights and lasting areas
are layers over that, which a mat without them does not have.

A large creature is *roomy* at a place where its whole footprint fits the walls and the ground. A
step between two such places is taken whole. Any other is a squeeze: the step of the next size down
from the same place, for a point more. So a search needs no state for it.
"""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from combat.mat.board.heights import height_of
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
from combat.mat.geometry.size import Size, squeezed
from combat.mat.movement.relief import Exits, Relief, Slopes, Tops, scaling
from combat.mat.movement.sky import Cruise, Sky
from combat.mat.movement.step_parts import (
    BARRED,
    CLEAR,
    CLIMB,
    ODD,
    TIGHT,
    Barriers,
    Body,
    EntryCosts,
    Rooms,
    open_ways,
    open_ways_flat,
    rules_of,
    surrounds_of,
)
from combat.mat.movement.tolls import Tolls

_STEP_BITS = 0xFF * (BLOCKED | LOW) | STAGGERED
_NO_DIAGONALS = sum(BLOCKED << direction for direction in DIAGONALS)

SQUEEZING = 1  # added to a step

# This many walls, or further cells of a large token, take about as long as one place does.
WALLS_PER_EFFORT = 4
_CELLS_PER_EFFORT = 8


class Step(NamedTuple):
    to: Cell
    cost: float  # before the surcharge on alternating diagonals, which depends on earlier steps
    diagonal: bool
    climb: bool


class Mover:
    def __init__(
        self,
        mat: Mat,
        creature: Creature,
        squeezes: bool = True,
        passes: Iterable[str] = (),
        cruise: Cruise | None = None,
        wary_from: Cell | None = None,
    ) -> None:
        """A rider goes on foot. Unless it `squeezes`, a creature keeps the footprint that it has.

        It `passes` some by their ids, and all who share its cells already, or it could not get off.
        With no `cruise`, one that is aloft holds its height, and any other keeps to the ground.
        """
        self.mat = mat
        self.passes = frozenset(passes).union(sharing(mat, creature))
        self._carried = bool(creature.riding and creature.altitude_ft and creature.gait != "fly")
        creature = creature.on_foot
        if cruise is None and creature.altitude_ft:
            cruise = Cruise(height_of(mat, creature))
        self.creature = creature = replace(creature, gait="fly") if cruise else creature
        tops = Tops(mat, flies=bool(cruise)) if cruise or not mat.terrain.level else None
        self._lattice = lattice = lattice_of(mat.grid)
        low_crossing = 0 if creature.gait == "fly" else mat.options.low_crossing
        self.rules = rules_of(lattice, mat.options.diagonals, low_crossing)
        side = own_side(mat, creature)
        self.barriers = Barriers(mat, side[0], tops)
        self.costs = EntryCosts(mat, creature, self.passes, tops)
        self.size = creature.size if squeezes else creature.fills
        self.small = squeezed(self.size) if squeezes else None
        self._whole = self._least = Body(self.barriers, self.costs, self.rules, self.size)
        if self.small:
            self._least = Body(self.barriers, self.costs, self.rules, self.small)
        self._large = self._whole.large
        self._rooms = Rooms(self._whole, self.costs)
        # Where it must squeeze, and whether there is no room close by. Waves find many at once.
        self.tight: dict[Cell, bool] = {}
        self.cramped: dict[Cell, bool] = {}
        self._looks = 0
        self._per_look = 1 + (len(self._whole.footprints[0].cells) - 1) / _CELLS_PER_EFFORT
        self.astride = len(side) < len(mat.cells_of(creature))
        self._leaves_whole: int | None = None
        if self.astride:
            self._draw_back(side)
        self.slopes: Slopes | None = None
        self.sky: Sky | None = None
        self.tolls: Tolls | None = None
        self._layers: list[Slopes | Sky | Tolls] = []
        if tops or mat.hindrances:
            self._add_layers(tops, cruise, wary_from)

    def _add_layers(self, tops: Tops | None, cruise: Cruise | None, wary_from: Cell | None) -> None:
        mat, creature, rooms = self.mat, self.creature, self._rooms
        relief = Relief(mat, self.size, self.small, lambda place: rooms[place] == TIGHT)
        if tops and cruise:
            self.sky = Sky(mat, relief, tops, cruise)
        elif tops:
            costs, flat = self.costs, mat.options.hindrance == "flat"
            hindered = (lambda cell: costs[place_of(cell)] > 1) if flat else None
            self.slopes = Slopes(relief, creature.gait, hindered)
        if mat.hindrances:
            height_at = self.sky.height_at if self.sky else lambda place: relief.at(place).ground
            self.tolls = Tolls(mat, relief, height_at, wary_from and place_of(wary_from))
        self._layers = [layer for layer in (self.slopes, self.sky, self.tolls) if layer]

    def _draw_back(self, side: list[Cell]) -> None:
        """What hangs over a wall is drawn back across it, so only the rest can be blocked."""
        creature, place = self.creature, place_of(self.creature.at)
        bits = reduce(or_, (self.barriers[place_of(cell)] for cell in side))
        for cell in self.mat.cells_of(creature):
            bits |= self.barriers[place_of(cell)] & 0xFF * LOW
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
        """The places that a step leads to with no diagonal, no climb and no fall."""
        if self._carried:
            return []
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
        return self.small is not None and self._rooms[node - node % ROW] == TIGHT

    def space_at(self, at: Cell) -> Size | None:
        """The size that it fills there, if it has to squeeze."""
        if not self.small:
            return None
        tight = self.tight.get(at)
        if tight is None:
            tight = self.tight[at] = self._rooms[place_of(at)] == TIGHT
        return self.small if tight else None

    def cells_at(self, at: Cell) -> list[Cell]:
        return self.mat.grid.footprint(at, self.space_at(at) or self.size)

    def can_rest(self, at: Cell) -> bool:
        """Creatures aside. It does not stay squeezed where there is room to stand close by."""
        if not self.space_at(at):
            return True
        cramped = self.cramped.get(at)
        return self._room_round(place_of(at)) == TIGHT if cramped is None else cramped

    def altitude_at(self, at: Cell) -> int:
        """If it comes straight there."""
        sky = self.sky
        if sky is None or sky.is_open or at == self.creature.at:
            return self.creature.altitude_ft
        return sky.height_at(place := place_of(at)) - sky.relief.at(place).ground

    def in_the_way(self, at: Cell, altitude_ft: int | None = None) -> Creature | None:
        me = self.creature
        cells = self.mat.cells_of(me) if at == me.at else self.cells_at(at)
        if self.mat.occupants.keys().isdisjoint(cells):
            return None
        altitude_ft = self.altitude_at(at) if altitude_ft is None else altitude_ft
        space = me.space if at == me.at else self.space_at(at)
        return self.mat.holder_of(cells, replace(me, altitude_ft=altitude_ft, space=space))

    def can_stop(self, at: Cell, altitude_ft: int | None = None) -> bool:
        occupants = self.mat.occupants
        if not self._large and at not in occupants:
            return True
        if self.tight.get(at) is False and at != self.creature.at:
            cells = self.mat.grid.footprint(at, self.size)
            return occupants.keys().isdisjoint(cells) or not self.in_the_way(at, altitude_ft)
        rests = at == self.creature.at or self.can_rest(at)
        return rests and self.in_the_way(at, altitude_ft) is None

    def entering(self, cell: Cell) -> Entering | None:
        cost = self.costs[place := place_of(cell)]
        return Entering(cost, place in self.costs.climbs) if cost else None

    def step(self, at: Cell, to: Cell, diagonal: bool) -> Step | None:
        """The step to one of `neighbours`, if it can be made."""
        made = self._exit(place_of(at), self._lattice.neighbours(at).index(to))
        return made and Step(to, made[1], diagonal, made[0] % ROW & CLIMB > 0)

    def exit_to(self, node: int, to: Cell) -> tuple[int, float] | None:
        """The one of `exits` that leads to a cell, if there is one."""
        direction = self._direction(place := node - node % ROW, to)
        return None if direction is None else self._exit(place, direction, node % ROW & ODD)

    def leap_to(self, node: int, to: Cell) -> tuple[int, float, int] | None:
        """A step up a cliff or over its edge: the node, the cost, and how far it falls."""
        direction = self._direction(place := node - node % ROW, to)
        if direction is None or not (
            self.slopes and (rise := self.slopes.cliff(place, place_of(to)))
        ):
            return None
        if (made := self._step(place, direction, node % ROW & ODD)) is None:
            return None
        [(end, cost)] = self.tolls.adjust(place, [made]) if self.tolls else [made]
        end -= end % ROW & CLIMB
        return (end + CLIMB, cost + scaling(rise), 0) if rise > 0 else (end, cost, -rise)

    def _direction(self, place: int, to: Cell) -> int | None:
        shifts = self._shifts(place)[: len(self.rules.directions)]
        return shifts.index(shift) if (shift := place_of(to) - place) in shifts else None

    def _exit(self, place: int, direction: int, odd: int = 0) -> tuple[int, float] | None:
        made = self._step(place, direction, odd)
        return next(iter(self._layered(place, [made])), None) if made and self._layers else made

    def _layered(self, place: int, exits: Exits) -> Exits:
        for layer in self._layers:
            exits = layer.adjust(place, exits)
        return exits

    def exits(self, node: int, diagonals: bool = True) -> list[tuple[int, float]]:
        """The nodes one step on, each with all that the step costs."""
        self._looks += 1
        marks, costs = node % ROW, self.costs
        place = node - marks
        if self._large:
            return self._layered(place, self._large_exits(place, marks & ODD, diagonals))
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
            exits = [(to + CLIMB * (to - to % ROW in climbs), cost) for to, cost in exits]
        return self._layered(place, exits) if self._layers else exits

    def entrances(self, place: int, but: Container[int]) -> list[int]:
        """The places from which a step leads here."""
        self._looks += 1
        return [
            at
            for shift in self._shifts(place)[: len(self.rules.directions)]
            if (at := place + shift) not in but and self._exit(at, self._shifts(at).index(-shift))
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
        if rooms[place] != TIGHT and bits & 0xFF * BLOCKED == shut:
            # In the open, as most places are.
            steps = (
                whole.take(place, way)
                if rooms[place + way.shift] == CLEAR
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
        if rooms[to] != TIGHT and (rooms[place] != TIGHT or place == self._leaves_whole):
            return self._whole.step(place, direction, odd) if rooms[to] == CLEAR else None
        made = self._least.step(place, direction, odd)
        # Creatures make no gap: it does not shrink against a wall to get by one.
        if made is None or self._room_round(to) == BARRED:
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
    if creature.altitude_ft:
        return False
    return all(mat.terrain[cell].pins(creature.gait) for cell in mat.cells_of(creature))
