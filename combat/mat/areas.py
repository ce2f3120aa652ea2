"""Who an area catches, their cover, and their way out."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import dist
from typing import Literal

from combat.mat.cover import EXPOSED, Cover, Shelter, Sightlines
from combat.mat.grid import CELL_FT, Cell
from combat.mat.mat import Creature, Mat
from combat.mat.shapes import Template
from combat.mat.size import SPAN
from combat.mat.steps import Mover

Safety = Literal["clear", "full_cover", "half_cover"]


@dataclass(frozen=True)
class WayOut:
    safety: Safety
    cells: tuple[Cell, ...]  # the walk, from where the creature stands

    @property
    def feet(self) -> int:
        return (len(self.cells) - 1) * CELL_FT

    @property
    def difficulty_bonus(self) -> int:
        return self.feet // 10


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
        self.cells = template.cells(mat, caster)
        self._inside = set(self.cells)
        self._ignores_cover = ignores_cover

    @cached_property
    def caught(self) -> list[Creature]:
        occupants = self.mat.occupants
        return list(dict.fromkeys(occupants[cell] for cell in self.cells if cell in occupants))

    @cached_property
    def sheltered(self) -> list[Cell]:
        return [cell for cell in self.cells if self._shelter([cell]).cover is Cover.FULL]

    def shelter_of(self, creature: Creature, at: Cell | None = None) -> Shelter:
        return self._shelter(self.mat.cells_of(creature, at), creature)

    def escape(self, creature: Creature) -> WayOut | None:
        """The shortest way to complete safety."""
        return next((way for way in self.ways_out(creature) if way.safety != "half_cover"), None)

    def ways_out(self, creature: Creature) -> Iterator[WayOut]:
        """Every free place in cover or just outside, nearest first."""
        mover = Mover(self.mat, creature)
        can_walk = creature.standing and not mover.pinned
        walks: dict[Cell, tuple[Cell, ...]] = {creature.at: (creature.at,)}
        ring = [creature.at]
        while ring:
            inner, ring = sorted(ring, key=self._from_origin, reverse=True), []
            for at in inner:
                safety = self._safety(creature, at) if mover.can_stop(at) else None
                if safety:
                    yield WayOut(safety, walks[at])
                if safety == "clear" or not can_walk:
                    continue
                for step in mover.steps_from(at, diagonals=False):
                    if step.to not in walks and not step.climb:
                        walks[step.to] = (*walks[at], step.to)
                        ring.append(step.to)

    def _safety(self, creature: Creature, at: Cell) -> Safety | None:
        if self._inside.isdisjoint(self.mat.cells_of(creature, at)):
            return "clear"
        cover = self.shelter_of(creature, at).cover
        return (
            "full_cover" if cover is Cover.FULL else "half_cover" if cover is Cover.HALF else None
        )

    def _shelter(self, cells: list[Cell], creature: Creature | None = None) -> Shelter:
        if self._ignores_cover or self.origin in cells:
            return EXPOSED
        return self._sightlines.shelter(cells, creature)

    def _from_origin(self, cell: Cell) -> float:
        return round(dist(self.mat.grid.centre(self.origin), self.mat.grid.centre(cell)), 6)

    @cached_property
    def _sightlines(self) -> Sightlines:
        # A large creature on the rim has cells beyond it.
        overhang = max((SPAN[creature.size] for creature in self.caught), default=1) * 1.5
        radius = max(map(self._from_origin, self.cells), default=0) + overhang
        return Sightlines(self.mat, self.origin, radius)
