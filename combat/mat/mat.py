"""A scene as the rules see it."""

from dataclasses import dataclass
from functools import cached_property

from combat.mat.grid import Cell, Grid
from combat.mat.options import MatOptions
from combat.mat.size import Size
from combat.mat.terrain import Gait, Terrain
from combat.mat.walls import Walls


@dataclass(frozen=True)
class Creature:
    id: str
    name: str
    at: Cell
    size: Size = "medium"
    side: str = "monsters"
    gait: Gait = "walk"
    standing: bool = True


@dataclass(frozen=True)
class Mat:
    """Built from what one seat knows, it can answer that seat without betraying the rest."""

    grid: Grid
    walls: Walls
    terrain: Terrain
    options: MatOptions
    creatures: tuple[Creature, ...] = ()

    @cached_property
    def occupants(self) -> dict[Cell, Creature]:
        return {cell: creature for creature in self.creatures for cell in self.cells_of(creature)}

    def cells_of(self, creature: Creature, at: Cell | None = None) -> list[Cell]:
        return self.grid.footprint(at or creature.at, creature.size)

    def in_the_way(self, creature: Creature, at: Cell) -> Creature | None:
        """Whoever keeps this creature from stopping there."""
        others = (self.occupants.get(cell) for cell in self.cells_of(creature, at))
        return next((other for other in others if other and other.id != creature.id), None)
