"""One step of one creature: whether it can be made, and what it costs."""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from combat.mat.grid import Cell
from combat.mat.mat import Creature, Mat
from combat.mat.terrain import Entering
from combat.mat.walls import Crossing


class Step(NamedTuple):
    to: Cell
    cost: float  # before the surcharge on alternating diagonals, which depends on earlier steps
    diagonal: bool
    climb: bool


class Mover:
    def __init__(self, mat: Mat, creature: Creature) -> None:
        self.mat = mat
        self.creature = creature
        self._entering: dict[Cell, Entering | None] = {}
        self._fits: dict[Cell, bool] = {}

    @property
    def pinned(self) -> bool:
        cells = self.mat.cells_of(self.creature)
        return all(self.mat.terrain[cell].pins(self.creature.gait) for cell in cells)

    def steps_from(self, at: Cell, diagonals: bool = True) -> Iterator[Step]:
        grid = self.mat.grid
        for to in grid.beside(at):
            if step := self._step(at, to, diagonal=False):
                yield step
        if diagonals and self.mat.options.diagonals != "none":
            for to in grid.diagonal_to(at):
                if step := self._step(at, to, diagonal=True):
                    yield step

    def fits(self, at: Cell) -> bool:
        """Whether the footprint lies on the mat, with no wall running through it."""
        if at not in self._fits:
            grid, cells = self.mat.grid, set(self.mat.cells_of(self.creature, at))
            self._fits[at] = all(map(grid.holds, cells)) and not any(
                self.mat.walls.crossing(grid.centre(a), grid.centre(b)) is Crossing.BLOCKED
                for a in cells
                for b in grid.beside(a) + grid.diagonal_to(a)
                if b > a and b in cells
            )
        return self._fits[at]

    def can_stop(self, at: Cell) -> bool:
        return self.mat.in_the_way(self.creature, at) is None

    def entering(self, cell: Cell) -> Entering | None:
        if cell not in self._entering:
            me, other = self.creature, self.mat.occupants.get(cell)
            barred = other and other.standing and other.side != me.side and me.gait != "fly"
            ground = self.mat.terrain[cell]
            self._entering[cell] = (
                None if barred else ground.entering(me.size, me.gait, self.mat.options)
            )
        return self._entering[cell]

    def _step(self, at: Cell, to: Cell, diagonal: bool) -> Step | None:
        if not self.fits(to):
            return None
        mat = self.mat
        here, there = mat.cells_of(self.creature, at), mat.cells_of(self.creature, to)
        scale = sqrt(2) if diagonal and mat.options.diagonals == "exact" else 1
        dearest, climb = 0.0, False
        for a, b in zip(here, there, strict=True):
            crossing = mat.walls.crossing(mat.grid.centre(a), mat.grid.centre(b), diagonal)
            if crossing is Crossing.BLOCKED:
                return None
            if diagonal and (mat.terrain[a[0], b[1]].tall or mat.terrain[b[0], a[1]].tall):
                return None
            if b in here:
                continue
            entering = self.entering(b)
            if entering is None:
                return None
            vaults = crossing is Crossing.LOW and self.creature.gait != "fly"
            dearest = max(dearest, entering.cost * scale + vaults * mat.options.low_crossing)
            climb = climb or entering.climb
        return Step(to, dearest, diagonal, climb)
