"""Who an area catches, their cover, and their way out."""

from collections.abc import Iterator
from functools import cache, cached_property
from math import dist

from combat.mat.board.mat import Creature, Mat
from combat.mat.geometry.grid import CELL_FT, Cell
from combat.mat.geometry.points import EPSILON
from combat.mat.geometry.size import SPAN
from combat.mat.targeting.areas import Safety, WayOut
from combat.mat.targeting.cover import EXPOSED, Shelter
from combat.mat.targeting.shapes import Template
from tests.mat.plain.cover import Sightlines
from tests.mat.plain.steps import Rigid, holder, on


class Spread:
    """One area on one mat."""

    def __init__(
        self,
        mat: Mat,
        template: Template,
        caster: Creature | None = None,
        ignores_cover: bool = False,
    ) -> None:
        self.mat = mat
        self.origin = template.centre
        self.cells = (
            _burst(mat, template)
            if template.shape == "burst"
            else list(template.volume(mat, caster))
        )
        self._inside = set(self.cells)
        self._ignores_cover = ignores_cover
        self._from_origin = cache(self._distance)

    @cached_property
    def caught(self) -> list[Creature]:
        there = (each for cell in self.cells for each in on(self.mat, cell))
        return list(dict.fromkeys(each for each in there if not each.thing))

    @cached_property
    def sheltered(self) -> list[Cell]:
        return [cell for cell in self.cells if self._hides([cell])]

    def shelter_of(self, creature: Creature, at: Cell | None = None) -> Shelter:
        return self._shelter(self.mat.grid.footprint(at or creature.at, creature.fills), creature)

    def escape(self, creature: Creature) -> WayOut | None:
        """The shortest way to complete safety."""
        return next(self._ways(creature, half_cover=False), None)

    def ways_out(self, creature: Creature) -> Iterator[WayOut]:
        """Every free place in cover or just outside, nearest first."""
        return self._ways(creature, half_cover=True)

    def _ways(self, creature: Creature, half_cover: bool) -> Iterator[WayOut]:
        mover = Rigid(self.mat, creature, creature.fills)
        can_walk = creature.standing and not mover.pinned
        safe: dict[Cell, Safety | None] = {}
        came_from: dict[Cell, Cell | None] = {creature.at: None}
        ring = [creature.at]
        while ring:
            inner, ring = sorted(ring, key=self._from_origin, reverse=True), []
            for at in inner:
                if at not in safe:
                    safe[at] = self._complete_safety(creature, at)
                safety = safe[at]
                if half_cover and not safety and self.shelter_of(creature, at) is not EXPOSED:
                    safety = "half_cover"
                cells = self.mat.grid.footprint(at, creature.fills)
                if safety and (at == creature.at or not holder(self.mat, creature, cells)):
                    yield WayOut(safety, _walk_to(at, came_from))
                    if safety == "clear":
                        continue
                steps = mover.steps_from(at, diagonals=False) if can_walk else ()
                for to in (step.to for step in steps if not step.climb):
                    if to not in came_from:
                        came_from[to] = at
                        ring.append(to)

    def _complete_safety(self, creature: Creature, at: Cell) -> Safety | None:
        cells = self.mat.grid.footprint(at, creature.fills)
        if self._inside.isdisjoint(cells):
            return "clear"
        return "full_cover" if self._hides(cells, creature) else None

    def _hides(self, cells: list[Cell], creature: Creature | None = None) -> bool:
        if self._ignores_cover or self.origin in cells:
            return False
        return self._sightlines.hides(cells, creature)

    def _shelter(self, cells: list[Cell], creature: Creature | None = None) -> Shelter:
        if self._ignores_cover or self.origin in cells:
            return EXPOSED
        return self._sightlines.shelter(cells, creature)

    def _distance(self, cell: Cell) -> float:
        return round(dist(self.mat.grid.centre(self.origin), self.mat.grid.centre(cell)), 6)

    @cached_property
    def _sightlines(self) -> Sightlines:
        # A large creature on the rim has cells beyond it.
        overhang = max((SPAN[creature.fills] for creature in self.caught), default=1) * 1.5
        radius = max(map(self._from_origin, self.cells), default=0) + overhang
        return Sightlines(self.mat, self.origin, radius)


def _burst(mat: Mat, template: Template) -> list[Cell]:
    grid, centre, size = mat.grid, template.centre, template.feet / CELL_FT

    def distance(cell: Cell) -> float:
        if grid.diagonal_to(cell) == [] or mat.options.area_shape == "square":
            return grid.steps(centre, cell)
        if mat.options.area_shape == "diamond":
            return abs(cell[0] - centre[0]) + abs(cell[1] - centre[1])
        return dist(cell, centre)

    return [cell for cell in grid.around(centre, size) if distance(cell) <= size + EPSILON]


def _walk_to(end: Cell, came_from: dict[Cell, Cell | None]) -> tuple[Cell, ...]:
    cells = [end]
    while before := came_from[cells[-1]]:
        cells.append(before)
    return tuple(reversed(cells))
