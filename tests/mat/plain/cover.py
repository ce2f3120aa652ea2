"""Cover: what stands between a point of origin and a target."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import atan2, dist, floor, pi, tau
from typing import NamedTuple

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.standpoints import walls_round
from combat.mat.geometry.grid import Cell, Squares
from combat.mat.geometry.points import (
    BOTH_SIDES,
    EPSILON,
    Point,
    distance_to_segment,
    edges,
    meet,
    offset,
    offsets,
    sides_blocked,
)
from combat.mat.geometry.size import Size, sizes_larger
from combat.mat.targeting.cover import EXPOSED, Cover, Shelter, Source
from tests.mat.plain.walls import own_side, standpoint

# On a hex the full spread would end outside the cell, beyond a wall along its edge.
_HEX_SPREAD = 0.8
_SECTORS = 96

Edge = tuple[Point, Point]


@dataclass(frozen=True, eq=False)
class _Screen:
    source: Source
    outline: Sequence[Edge]
    tall: bool = False
    size: Size | None = None  # a creature is tall or low depending on the target
    cells: Sequence[Cell] = ()


class _Entry(NamedTuple):
    """An edge, with the bearings that it spans as seen from the origin."""

    distance: float
    first: float
    last: float
    edge: Edge
    screen: _Screen


class Sightlines:
    """Lines from one cell's centre, with the things around it sorted by direction."""

    def __init__(
        self, mat: Mat, origin: Cell, radius: float, screens: Iterable[_Screen] | None = None
    ) -> None:
        self.mat = mat
        self._eye = standpoint(mat, origin)
        self._sectors: list[list[_Entry]] = [[] for _ in range(_SECTORS)]
        self._beside_origin: set[_Screen] = set()
        for screen in _screens(mat, origin, radius + 1) if screens is None else screens:
            if origin in screen.cells:
                continue
            distances = [distance_to_segment(self._eye, *edge) for edge in screen.outline]
            if min(distances) < 1 and self._touches(screen, [origin]):
                self._beside_origin.add(screen)
            for distance, edge in zip(distances, screen.outline, strict=True):
                self._file(distance, edge, screen)
        for entries in self._sectors:
            entries.sort(key=lambda entry: entry.distance)
        self._tall_sectors: dict[Size, list[list[_Entry]]] = {}

    def shelter(self, cells: Sequence[Cell], target: Creature | None = None) -> Shelter:
        """The cover of a creature on these cells; with none given, of a medium one."""
        under = set(cells)
        too_near = cache(lambda low: low in self._beside_origin and not self._touches(low, cells))
        ends = (end for cell in cells for end in self._ends(cell))
        lines = [self._line(end, self._sectors, under, target, too_near) for end in ends]
        if all(tall for tall, _ in lines):
            cover = Cover.FULL
        elif 2 * sum(source is not None for _, source in lines) >= len(lines):
            cover = Cover.HALF
        else:
            return EXPOSED
        sources = Counter(source for _, source in lines if source)
        # By kind first, since how a wall is divided into pieces may be a secret.
        [(name, _)] = Counter(source.name for source in sources.elements()).most_common(1)
        return Shelter(cover, next(each for each, _ in sources.most_common() if each.name == name))

    def hides(self, cells: Sequence[Cell], target: Creature | None = None) -> bool:
        """Whether `shelter` would be full, without the work on low things."""
        size = target.size if target else "medium"
        if size not in self._tall_sectors:
            self._tall_sectors[size] = [
                [entry for entry in entries if self._is_tall(entry.screen, size)]
                for entries in self._sectors
            ]
        sectors, under = self._tall_sectors[size], set(cells)
        ends = (end for cell in cells for end in self._ends(cell))
        return all(self._line(end, sectors, under, target, lambda _: False)[0] for end in ends)

    def _ends(self, cell: Cell) -> list[Point]:
        x, y = self.mat.grid.centre(cell)
        spread = self.mat.options.cover_spread
        if not isinstance(self.mat.grid, Squares):
            spread *= _HEX_SPREAD
        ends = [(x + dx, y + dy) for dx in (-spread, spread) for dy in (-spread, spread)]
        at = standpoint(self.mat, cell)
        walls = walls_round(self.mat, cell) if at != (x, y) else []
        return [at if any(meet(at, end, *wall) for wall in walls) else end for end in ends]

    def _line(
        self,
        end: Point,
        sectors: list[list[_Entry]],
        under: set[Cell],
        target: Creature | None,
        too_near: Callable[[_Screen], bool],
    ) -> tuple[bool, Source | None]:
        """Whether tall things block a line, and what blocks it, if anything does."""
        length, bearing = dist(self._eye, end) + EPSILON, self._bearing(end) % _SECTORS
        size = target.size if target else "medium"

        def sides_closed(edge: Edge, screen: _Screen) -> int:
            sides = sides_blocked(self._eye, end, *edge)
            own = target and screen.source[:2] == ("creature", target.id)
            return sides if sides and not own and under.isdisjoint(screen.cells) else 0

        def met_at(entry: _Entry) -> tuple[float, str]:
            near, far = offsets(*entry.edge, self._eye, end)
            share = near / (near - far) if near != far else 0
            return round(dist(self._eye, end) * share, 6), entry.screen.source.name

        closed = 0
        tall = (each for each in sectors[floor(bearing)] if self._is_tall(each.screen, size))
        within = (it for it in tall if it.distance <= length and it.first <= bearing <= it.last)
        for entry in sorted(within, key=met_at):
            closed |= sides_closed(entry.edge, entry.screen)
            if closed == BOTH_SIDES:
                return True, entry.screen.source

        closed = 0
        source = None
        further = []
        for distance, first, last, edge, screen in sectors[floor(bearing)]:
            if distance > length:
                break
            if not first <= bearing <= last:
                continue
            if self._is_tall(screen, size):
                closed |= sides_closed(edge, screen)
            elif source:
                further.append((edge, screen))
            elif not too_near(screen):
                closed |= sides_closed(edge, screen)
            if closed == BOTH_SIDES and source is None:
                source = screen.source
        # Of several low things, the one to name is the one nearest the target.
        for edge, screen in reversed(further):
            if sides_closed(edge, screen) == BOTH_SIDES and not too_near(screen):
                return False, screen.source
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

    def _file(self, distance: float, edge: Edge, screen: _Screen) -> None:
        if distance <= EPSILON:
            return  # what runs through the origin has no side to hide
        low, high = sorted(map(self._bearing, edge))
        if high - low > _SECTORS / 2:
            low, high = high, low + _SECTORS
        graze = 2 * EPSILON / distance / tau * _SECTORS
        low, high = low - graze, high + graze
        for turn in range(floor(low / _SECTORS) * _SECTORS, floor(high) + 1, _SECTORS):
            entry = _Entry(distance, low - turn, high - turn, edge, screen)
            for entries in self._sectors[max(0, floor(entry.first)) : floor(entry.last) + 1]:
                entries.append(entry)


def _screens(mat: Mat, origin: Cell, radius: float) -> Iterator[_Screen]:
    for segment in mat.walls.near(mat.grid.centre(origin), radius):
        source = Source("wall", segment.wall, segment.build.name)
        yield _Screen(source, [(segment.a, segment.b)], segment.build.tall)
    creatures: dict[Creature, None] = {}
    terrain = mat.terrain
    for cell in mat.grid.around(origin, radius):
        if cell in terrain and (thing := terrain[cell].thing):
            outline = edges(mat.grid.corners(cell))
            yield _Screen(Source("object", cell, thing), outline, terrain[cell].tall, None, [cell])
        creatures |= dict.fromkeys(mat.on(cell))
    for creature in creatures:
        if creature.holds:
            cells = mat.cells_of(creature)
            source = Source("creature", creature.id, creature.name)
            yield _Screen(source, _outline(mat, cells), size=creature.size, cells=cells)


def _outline(mat: Mat, cells: Sequence[Cell]) -> list[Edge]:
    """The edges of these cells, less those that two of them share."""
    by_middle: dict[Point, list[Edge]] = {}
    for cell in cells:
        for a, b in edges(mat.grid.corners(cell)):
            middle = round(a[0] + b[0], 3), round(a[1] + b[1], 3)
            by_middle.setdefault(middle, []).append((a, b))
    return [same[0] for same in by_middle.values() if len(same) == 1]


def cover_from(mat: Mat, attacker: Creature, target: Creature) -> Shelter:
    """The target's cover against the attacker's best cell."""
    origins, cells = own_side(mat, attacker), mat.cells_of(target)
    start, end = mat.grid.middle(origins), mat.grid.middle(cells)
    # Every line stays within this distance of the one between the two middles.
    width = 1 + max(
        dist(middle, mat.grid.centre(cell))
        for middle, body in ((start, origins), (end, cells))
        for cell in body
    )
    radius = dist(start, end) + 2 * width
    between = [
        screen
        for screen in _screens(mat, attacker.at, radius)
        if any(_within(width, (start, end), edge) for edge in screen.outline)
    ]
    shelters = []
    for origin in origins:
        shelters.append(Sightlines(mat, origin, radius, between).shelter(cells, target))
        if shelters[-1] is EXPOSED:
            break
    return min(shelters, key=lambda shelter: list(Cover).index(shelter.cover))


def _within(width: float, line: Edge, edge: Edge) -> bool:
    low, high = sorted(offset(*line, point) for point in edge)
    if low > width or high < -width:
        return False
    ends = ((line[0], *edge), (line[1], *edge), (edge[0], *line), (edge[1], *line))
    return any(distance_to_segment(*end) <= width for end in ends) or meet(*line, *edge)
