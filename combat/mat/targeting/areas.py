"""Who an area catches, their cover, and their way out."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import dist
from typing import Literal, TypeVar

from combat.mat.board.heights import band_of, band_over, height_of
from combat.mat.board.mat import Creature, Mat
from combat.mat.board.standpoints import aside, own_side
from combat.mat.board.volumes import Band, touches
from combat.mat.geometry.grid import CELL_FT, Cell
from combat.mat.geometry.size import SPAN
from combat.mat.movement.places import leaps_from
from combat.mat.movement.steps import Mover, is_pinned, sharing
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
        self.template = template
        self.origin = template.centre
        self.origin_ft = template.origin_ft(mat)
        self._band = Band(self.origin_ft, self.origin_ft + CELL_FT)
        self.volume = template.volume(mat, caster)
        self.cells = list(self.volume)
        self._inside = set(self.cells)
        self._ignores_cover = ignores_cover
        # Shared by creatures of a kind, or a crowd would work out the same ground many times.
        self._onward: dict[Hashable, _ByCell[list[Cell]]] = {}
        self._safe: dict[Hashable, dict[Cell, Safety | None]] = {}
        centre, middle = mat.grid.centre, mat.grid.centre(self.origin)
        self._from_origin = _ByCell(lambda cell: round(dist(middle, centre(cell)), 6)).__getitem__

    @cached_property
    def caught(self) -> list[Creature]:
        return list(filter(self.catches, self.mat.creatures_on(self.cells)))

    def catches(self, creature: Creature) -> bool:
        return touches(self.volume, self.mat.cells_of(creature), band_of(self.mat, creature))

    @cached_property
    def sheltered(self) -> list[Cell]:
        """Each cell is judged where the area comes nearest to its ground."""
        aloft = self._aloft
        hidden = [cell for cell in self.cells if self._hides([cell], aloft.get(cell))]
        # Which is all that a medium creature on the ground needs to know of its safety inside.
        safe: dict[Cell, Safety | None] = dict.fromkeys(self.cells)
        safe |= dict.fromkeys(hidden, "full_cover")
        self._safe["medium", 0] = safe | dict.fromkeys(aloft, "clear")
        return hidden

    @cached_property
    def _aloft(self) -> dict[Cell, Creature]:
        """Where it does not reach the ground, one who hovers at its bottom."""
        terrain = self.mat.terrain
        gaps = (
            (cell, band.bottom - (0 if terrain.level else terrain[cell].height_ft))
            for cell, band in self.volume.items()
        )
        return {cell: Creature("", "", cell, altitude_ft=int(gap)) for cell, gap in gaps if gap > 0}

    def shelter_of(self, creature: Creature, at: Cell | None = None) -> Shelter:
        cells = self._cells(creature, at or creature.at)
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
        mat, own = self.mat, None if _walks_like_its_kind(self.mat, creature) else creature.id
        level = height_of(mat, creature) if creature.altitude_ft else None
        kind = creature.size, creature.side, creature.gait, level, own
        can_walk = creature.standing and not is_pinned(mat, creature)
        if kind not in self._onward:
            self._onward[kind] = _ByCell(Mover(mat, creature, squeezes=False).beside)
        onward = self._onward[kind]
        alike = (own,) if creature.space else (creature.size, creature.altitude_ft)
        safe = self._safe.setdefault(alike, {})
        ring = [creature.at, *(leaps_from(mat, creature) if can_walk else ())]
        came_from: dict[Cell, Cell | None] = dict.fromkeys(ring)
        ring = list(came_from)
        while ring:
            inner, ring = sorted(ring, key=self._from_origin, reverse=True), []
            for at in inner:
                if at not in safe:
                    safe[at] = self._complete_safety(creature, at)
                safety = safe[at]
                if half_cover and not safety and self.shelter_of(creature, at) is not EXPOSED:
                    safety = "half_cover"
                if safety and self._is_free(creature, at, stays=came_from[at] is None):
                    yield WayOut(safety, _walk_to(at, came_from))
                    if safety == "clear":
                        continue
                for to in onward[at] if can_walk else ():
                    if to not in came_from:
                        came_from[to] = at
                        ring.append(to)

    def _cells(self, creature: Creature, at: Cell) -> list[Cell]:
        """One that is squeezed dives as it is, and a rider leaves its mount."""
        leaps = creature.riding and at != creature.at
        return self.mat.grid.footprint(at, creature.size if leaps else creature.fills)

    def _is_free(self, creature: Creature, at: Cell, stays: bool) -> bool:
        if stays:
            return at == creature.at
        return self.mat.holder_of(self._cells(creature, at), creature) is None

    def _complete_safety(self, creature: Creature, at: Cell) -> Safety | None:
        cells = self._cells(creature, at)
        if not touches(self.volume, cells, band_over(self.mat, cells, creature)):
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
        return max((SPAN[creature.fills] - 1 for creature in self.caught), default=0) * _DIAGONAL

    @property
    def _radius(self) -> float:
        return self._rim + (self._overhang + _DIAGONAL)

    @cached_property
    def _close_lines(self) -> Sightlines:
        near = self._rim + self._overhang
        return Sightlines.close_by(self.mat, self.origin, self._radius, self._band, near)

    @cached_property
    def _all_lines(self) -> Sightlines:
        return Sightlines(self.mat, self.origin, self._radius, self._band)


def _walks_like_its_kind(mat: Mat, creature: Creature) -> bool:
    """Whether its steps owe nothing to who it is or where it stands."""
    if creature.space or mat.options.passing == "nobody" or len(sharing(mat, creature)) > 1:
        return False
    cells = mat.cells_of(creature)
    return own_side(mat, creature) == cells and aside(mat, cells[0]) is None


def _walk_to(end: Cell, came_from: dict[Cell, Cell | None]) -> tuple[Cell, ...]:
    cells = [end]
    while before := came_from[cells[-1]]:
        cells.append(before)
    return tuple(reversed(cells))
