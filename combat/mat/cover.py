"""Cover: what stands between a point of origin and a target."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import atan2, dist, floor, pi, tau
from typing import Literal, NamedTuple

from combat.mat.geometry import (
    BOTH_SIDES,
    EPSILON,
    Point,
    distance_to_segment,
    edges,
    meet,
    sides_blocked,
)
from combat.mat.grid import Cell, Squares
from combat.mat.mat import Creature, Mat
from combat.mat.size import Size, sizes_larger

# On a hex the full spread would end outside the cell, beyond a wall along its edge.
_HEX_SPREAD = 0.8
_SECTORS = 96

Edge = tuple[Point, Point]


class Cover(StrEnum):
    NONE = "none"
    HALF = "half"
    FULL = "full"


class Source(NamedTuple):
    """The thing that gives cover: a wall or creature by its id, an object by its cell."""

    kind: Literal["wall", "object", "creature"]
    key: str | Cell
    name: str


@dataclass(frozen=True)
class Shelter:
    cover: Cover
    source: Source | None = None

    @property
    def reason(self) -> str | None:
        return self.source.name if self.source else None


EXPOSED = Shelter(Cover.NONE)


@dataclass(frozen=True, eq=False)
class _Screen:
    source: Source
    outline: Sequence[Edge]
    tall: bool = False
    size: Size | None = None  # a creature is tall or low depending on the target
    cells: Sequence[Cell] = ()


class Sightlines:
    """Lines from one cell's centre, with the things around it sorted by direction."""

    def __init__(self, mat: Mat, origin: Cell, radius: float) -> None:
        self.mat = mat
        self._eye = mat.grid.centre(origin)
        self._sectors: list[list[tuple[float, Edge, _Screen]]] = [[] for _ in range(_SECTORS)]
        self._beside_origin: set[_Screen] = set()
        for screen in _screens(mat, origin, radius + 1):
            for edge in screen.outline:
                distance = distance_to_segment(self._eye, *edge)
                if distance < 1 and self._touches(screen, [origin]):
                    self._beside_origin.add(screen)
                for sector in self._sectors_of(edge):
                    self._sectors[sector].append((distance, edge, screen))
        for entries in self._sectors:
            entries.sort(key=lambda entry: entry[0])

    def shelter(self, cells: Sequence[Cell], target: Creature | None = None) -> Shelter:
        """The cover of a creature on these cells; with none given, of a medium one."""
        lines = [self._line(end, cells, target) for cell in cells for end in self._ends(cell)]
        if all(tall for tall, _ in lines):
            cover = Cover.FULL
        elif 2 * sum(source is not None for _, source in lines) >= len(lines):
            cover = Cover.HALF
        else:
            return EXPOSED
        sources = Counter(source for _, source in lines if source)
        return Shelter(cover, sources.most_common(1)[0][0])

    def _ends(self, cell: Cell) -> list[Point]:
        x, y = self.mat.grid.centre(cell)
        spread = self.mat.options.cover_spread
        if not isinstance(self.mat.grid, Squares):
            spread *= _HEX_SPREAD
        return [(x + dx, y + dy) for dx in (-spread, spread) for dy in (-spread, spread)]

    def _line(
        self, end: Point, cells: Sequence[Cell], target: Creature | None
    ) -> tuple[bool, Source | None]:
        """Whether tall things block a line, and what blocks it, if anything does."""
        length = dist(self._eye, end)
        closed = closed_by_tall = 0
        source = None
        for distance, edge, screen in self._sectors[floor(self._bearing(end)) % _SECTORS]:
            if distance > length + EPSILON:
                break
            sides = sides_blocked(self._eye, end, *edge)
            if not sides or (target and screen.source[:2] == ("creature", target.id)):
                continue
            if any(cell in cells for cell in screen.cells):
                continue
            if self._is_tall(screen, target.size if target else "medium"):
                closed_by_tall |= sides
                if closed_by_tall == BOTH_SIDES:
                    return True, screen.source
            elif screen in self._beside_origin and not self._touches(screen, cells):
                continue
            closed |= sides
            if closed == BOTH_SIDES and (sides == BOTH_SIDES or source is None):
                source = screen.source
        return False, source

    def _is_tall(self, screen: _Screen, target: Size) -> bool:
        if screen.size:
            return sizes_larger(screen.size, target) >= self.mat.options.towering
        return screen.tall

    def _touches(self, screen: _Screen, cells: Sequence[Cell]) -> bool:
        rims = (rim for cell in cells for rim in edges(self.mat.grid.corners(cell)))
        return any(meet(*rim, *edge) for rim in rims for edge in screen.outline)

    def _bearing(self, point: Point) -> float:
        return (atan2(point[1] - self._eye[1], point[0] - self._eye[0]) + pi) / tau * _SECTORS

    def _sectors_of(self, edge: Edge) -> Iterator[int]:
        low, high = sorted(map(self._bearing, edge))
        if high - low > _SECTORS / 2:
            low, high = high, low + _SECTORS
        return (sector % _SECTORS for sector in range(floor(low - 0.05), floor(high + 0.05) + 1))


def _screens(mat: Mat, origin: Cell, radius: float) -> Iterator[_Screen]:
    for segment in mat.walls.near(mat.grid.centre(origin), radius):
        source = Source("wall", segment.wall, segment.build.name)
        yield _Screen(source, [(segment.a, segment.b)], segment.build.tall)
    creatures: dict[Creature, None] = {}
    for cell in mat.grid.around(origin, radius):
        if cell in mat.terrain and cell != origin and (thing := mat.terrain[cell].thing):
            outline = edges(mat.grid.corners(cell))
            yield _Screen(
                Source("object", cell, thing), outline, mat.terrain[cell].tall, None, [cell]
            )
        if cell in mat.occupants:
            creatures[mat.occupants[cell]] = None
    for creature in creatures:
        cells = mat.cells_of(creature)
        if creature.standing and origin not in cells:
            outline = [edge for cell in cells for edge in edges(mat.grid.corners(cell))]
            source = Source("creature", creature.id, creature.name)
            yield _Screen(source, outline, size=creature.size, cells=cells)


def cover_from(mat: Mat, attacker: Creature, target: Creature) -> Shelter:
    """The target's cover against the attacker's best cell."""
    cells = mat.cells_of(target)
    shelters = []
    for origin in mat.cells_of(attacker):
        radius = max(dist(mat.grid.centre(origin), mat.grid.centre(cell)) for cell in cells)
        shelters.append(Sightlines(mat, origin, radius).shelter(cells, target))
        if shelters[-1] is EXPOSED:
            break
    return min(shelters, key=lambda shelter: list(Cover).index(shelter.cover))


def durability_lost(damage: int) -> int:
    """What a blast takes from a thing that gave cover against it."""
    return max(1, damage // 10)
