"""A scene as the rules see it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

from combat.mat.board.options import MatOptions
from combat.mat.board.terrain import Gait, Terrain
from combat.mat.board.walls import Walls
from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.size import Size


@dataclass(frozen=True)
class Creature:
    id: str
    name: str
    at: Cell
    size: Size = "medium"
    side: str = "monsters"
    gait: Gait = "walk"
    standing: bool = True


class Crowd(Sequence[Creature]):
    """Creatures whose cells are known already. They are listed only if someone asks."""

    def __init__(
        self, members: Callable[[], Iterable[Creature]], occupants: dict[Cell, Creature]
    ) -> None:
        self._members = members
        self.occupants = occupants

    @cached_property
    def _listed(self) -> tuple[Creature, ...]:
        return tuple(self._members())

    def __getitem__(self, index: Any) -> Any:
        return self._listed[index]

    def __iter__(self) -> Iterator[Creature]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)

    def __bool__(self) -> bool:
        return bool(self.occupants)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Crowd | tuple) and self._listed == tuple(other)

    def __hash__(self) -> int:
        return hash(self._listed)


@dataclass(frozen=True)
class Mat:
    """Built from what one seat knows, it can answer that seat without betraying the rest."""

    grid: Grid
    walls: Walls
    terrain: Terrain
    options: MatOptions
    creatures: Sequence[Creature] = ()

    @cached_property
    def occupants(self) -> dict[Cell, Creature]:
        if isinstance(self.creatures, Crowd):
            return self.creatures.occupants
        return {cell: creature for creature in self.creatures for cell in self.cells_of(creature)}

    def occupied(self, columns: range, rows: range) -> Collection[Cell]:
        """The cells of a box that have someone on them, in no set order."""
        if 2 * len(self.occupants) < len(columns) * len(rows):
            return [cell for cell in self.occupants if cell[0] in columns and cell[1] in rows]
        return self.occupants.keys() & product(columns, rows)

    def cells_of(self, creature: Creature, at: Cell | None = None) -> list[Cell]:
        return self.grid.footprint(at or creature.at, creature.size)

    def in_the_way(self, creature: Creature, at: Cell) -> Creature | None:
        """Whoever keeps this creature from stopping there."""
        for cell in self.cells_of(creature, at):
            if (other := self.occupants.get(cell)) and other.id != creature.id:
                return other
        return None
