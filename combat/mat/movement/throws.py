"""Where a creature goes that is pushed, or that dives through the air, and where it comes down."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from itertools import chain, islice
from math import hypot

from combat.mat.board.heights import CLIFF_FT, height_of
from combat.mat.board.mat import Creature, Mat
from combat.mat.geometry.cell_numbers import place_of
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.points import Point, offset
from combat.mat.movement.flight import Spot
from combat.mat.movement.places import Fitting, walks_from
from combat.mat.movement.relief import STAIRS
from combat.mat.movement.sky import Cruise
from combat.mat.movement.steps import Mover

# The least share of a step that is the way of a push. A diagonal on squares is just over.
_ONWARD = 0.7
_LANDINGS = 30  # places that are tried, for one that cannot land where it falls


class Throw:
    """Over any ground, and over an edge, but not up a cliff. In the air it keeps its height."""

    def __init__(self, mat: Mat, creature: Creature, flies: bool) -> None:
        """Unless it `flies`, it goes no further once the ground has dropped away."""
        self._mat = replace(mat, options=mat.options.but(diagonals="equal"))
        # Even a body or a thing is stopped by a creature.
        self._thrown = replace(creature, standing=True, thing=False)
        self._flies = flies
        self._movers: dict[int, Mover] = {}
        self._start = Spot(creature.at, creature.altitude_ft)

    def toward(self, way: Point, far: int) -> list[Spot]:
        """In a straight line of so many cells, until something stops it."""
        grid, spots = self._mat.grid, [self._start]
        start, length = grid.centre(self._start.cell), hypot(*way)
        end = start[0] + way[0], start[1] + way[1]

        def straying(to: Cell) -> tuple[bool, float]:
            (x0, y0), (x1, y1) = grid.centre(spots[-1].cell), grid.centre(to)
            gain = ((x1 - x0) * way[0] + (y1 - y0) * way[1]) / length / hypot(x1 - x0, y1 - y0)
            return gain < _ONWARD, round(abs(offset(start, end, (x1, y1))), 6)

        while length and len(spots) <= far:
            at = spots[-1].cell
            if not (
                spot := self._step(spots, min(grid.beside(at) + grid.diagonal_to(at), key=straying))
            ):
                break
            spots.append(spot)
        while len(spots) > 1 and not self._mover(self._start).can_stop(*spots[-1]):
            spots.pop()
        return spots

    def along(self, cells: Sequence[Cell]) -> list[Spot]:
        """As far as it gets."""
        spots = [self._start]
        for to in cells[1:]:
            if not (spot := self._step(spots, to)):
                break
            spots.append(spot)
        return spots

    def _step(self, behind: Sequence[Spot], to: Cell) -> Spot | None:
        at, altitude = last = behind[-1]
        if altitude and not (self._flies or self._start.altitude_ft):
            return None
        mover = self._mover(last)
        assert mover.sky
        if not mover.exit_to(place_of(at), to):
            return None
        here, there = (mover.sky.relief.at(place_of(cell)) for cell in (at, to))
        drop = here.ground + altitude - there.ground
        gentle = drop < CLIFF_FT or (here.marks | there.marks) & STAIRS
        follows = not altitude and gentle and there.floor == there.ground
        spot = Spot(to, 0 if follows else max(0, drop))
        other = mover.in_the_way(*spot)
        return None if other and other.id not in mover.passes else spot

    def _mover(self, spot: Spot) -> Mover:
        feet = height_of(
            self._mat, replace(self._thrown, at=spot.cell, altitude_ft=spot.altitude_ft)
        )
        if feet not in self._movers:
            self._movers[feet] = Mover(self._mat, self._thrown, False, cruise=Cruise(feet))
        return self._movers[feet]


def landing(mat: Mat, creature: Creature, claimed: Set[Cell]) -> Cell:
    """Straight below, or else the nearest free place. With none it lands on whoever is there."""
    # Deep water is as good as any ground to fall on.
    landed = replace(creature, altitude_ft=0, gait="fly")
    fitting = Fitting(mat, landed)

    def near(start: Creature) -> Iterator[Cell]:
        return islice(walks_from(mat, start), _LANDINGS)

    # The top of a wide obstacle can be left only through the air.
    places = [*filter(fitting.suits, near(landed))] or [*filter(fitting.suits, near(creature))]
    for at in places:
        cells = fitting.cells_at(at)
        if claimed.isdisjoint(cells) and not mat.holder_of(cells, landed):
            return at
    return next(chain(places, [creature.at]))
