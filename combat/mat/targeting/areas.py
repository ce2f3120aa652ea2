"""Who an area catches, their cover, and their way out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import dist
from typing import Literal, TypeVar

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.terrain import Gait
from combat.mat.geometry.grid import CELL_FT, Cell
from combat.mat.geometry.size import SPAN, Size
from combat.mat.movement.steps import Mover, is_pinned
from combat.mat.targeting.cover import EXPOSED, Shelter, Sightlines
from combat.mat.targeting.shapes import Template

Safety = Literal["clear", "full_cover", "half_cover"]
T = TypeVar("T")

_DIAGONAL = 1.5  # of a cell, at most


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


class _ByCell(dict[Cell, T]):
    """Filled on demand. Quicker than `functools.cache`, which wraps each cell in a key."""

    def __init__(self, work_out: Callable[[Cell], T]) -> None:
        self._work_out = work_out

    def __missing__(self, cell: Cell) -> T:
        found = self[cell] = self._work_out(cell)
        return found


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
        # Shared by creatures of a kind, or a crowd would work out the same ground many times.
        self._onward: dict[tuple[Size, str, Gait], _ByCell[list[Cell]]] = {}
        self._safe: dict[Size, dict[Cell, Safety | None]] = {}
        centre, middle = mat.grid.centre, mat.grid.centre(self.origin)
        self._from_origin = _ByCell(lambda cell: round(dist(middle, centre(cell)), 6)).__getitem__

    @cached_property
    def caught(self) -> list[Creature]:
        occupants = self.mat.occupants
        return list(dict.fromkeys(occupants[cell] for cell in self.cells if cell in occupants))

    @cached_property
    def sheltered(self) -> list[Cell]:
        hidden = [cell for cell in self.cells if self._hides([cell])]
        # Which is all that a medium creature needs to know of its safety inside.
        self._safe["medium"] = dict.fromkeys(self.cells) | dict.fromkeys(hidden, "full_cover")
        return hidden

    def shelter_of(self, creature: Creature, at: Cell | None = None) -> Shelter:
        cells = self.mat.cells_of(creature, at)
        if self._ignores_cover or self.origin in cells:
            return EXPOSED
        return self._lines_to(cells).shelter(cells, creature)

    def escape(self, creature: Creature) -> WayOut | None:
        """The shortest way to complete safety."""
        return next(self._ways(creature, half_cover=False), None)

    def ways_out(self, creature: Creature) -> Iterator[WayOut]:
        """Every free place in cover or just outside, nearest first."""
        return self._ways(creature, half_cover=True)

    def _ways(self, creature: Creature, half_cover: bool) -> Iterator[WayOut]:
        mat, kind = self.mat, (creature.size, creature.side, creature.gait)
        can_walk = creature.standing and not is_pinned(mat, creature)
        if kind not in self._onward:
            self._onward[kind] = _ByCell(Mover(mat, creature).beside)
        onward = self._onward[kind]
        safe = self._safe.setdefault(creature.size, {})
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
                if safety and not mat.in_the_way(creature, at):
                    yield WayOut(safety, _walk_to(at, came_from))
                    if safety == "clear":
                        continue
                for to in onward[at] if can_walk else ():
                    if to not in came_from:
                        came_from[to] = at
                        ring.append(to)

    def _complete_safety(self, creature: Creature, at: Cell) -> Safety | None:
        cells = self.mat.cells_of(creature, at)
        if self._inside.isdisjoint(cells):
            return "clear"
        return "full_cover" if self._hides(cells, creature) else None

    def _hides(self, cells: list[Cell], creature: Creature | None = None) -> bool:
        if self._ignores_cover or self.origin in cells:
            return False
        return self._lines_to(cells).hides(cells, creature)

    def _lines_to(self, cells: list[Cell]) -> Sightlines:
        close = self._inside.issuperset(cells)
        close = close or max(map(self._from_origin, cells)) <= self._rim + self._overhang
        return self._close_lines if close else self._all_lines

    @cached_property
    def _rim(self) -> float:
        return max(map(self._from_origin, self.cells), default=0)

    @cached_property
    def _overhang(self) -> float:
        """A large creature on the rim has cells beyond it."""
        return max((SPAN[creature.size] - 1 for creature in self.caught), default=0) * _DIAGONAL

    @property
    def _radius(self) -> float:
        return self._rim + (self._overhang + _DIAGONAL)

    @cached_property
    def _close_lines(self) -> Sightlines:
        near = self._rim + self._overhang
        return Sightlines.close_by(self.mat, self.origin, self._radius, near)

    @cached_property
    def _all_lines(self) -> Sightlines:
        return Sightlines(self.mat, self.origin, self._radius)


def _walk_to(end: Cell, came_from: dict[Cell, Cell | None]) -> tuple[Cell, ...]:
    cells = [end]
    while before := came_from[cells[-1]]:
        cells.append(before)
    return tuple(reversed(cells))
