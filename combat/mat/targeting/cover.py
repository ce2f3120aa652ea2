"""Cover: what stands between a point of origin and a target."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from math import atan2, dist, floor, inf, pi, tau
from operator import itemgetter
from typing import Literal, NamedTuple, TypeVar

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.standpoints import aside, own_side, walls_round
from combat.mat.geometry.grid import CELL_RADIUS, Cell, Squares
from combat.mat.geometry.points import (
    BOTH_SIDES,
    EPSILON,
    Bounds,
    Line,
    Point,
    distance_to_segment,
    edges,
    meet,
    offsets,
    sides_blocked,
)
from combat.mat.geometry.size import SIZES, Size

# On a hex the full spread would end outside the cell, beyond a wall along its edge.
_HEX_SPREAD = 0.8
_SECTORS = 96
_HEIGHTS: dict[Size, int] = {size: number for number, size in enumerate(SIZES)}

T = TypeVar("T")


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


@dataclass(eq=False, slots=True)
class _Screen:
    source: Source
    outline: Sequence[Line]
    height: float  # it is tall to targets up to this far along SIZES
    cells: Sequence[Cell] = ()


# An edge: its distance from the origin, and the first and last bearings that it spans.
_Entry = tuple[float, float, float, Line, _Screen]


class Sightlines:
    """Lines from one cell, with the things around it sorted by direction."""

    def __init__(
        self, mat: Mat, origin: Cell, radius: float, screens: Iterable[_Screen] | None = None
    ) -> None:
        self.mat = mat
        self._origin = origin
        self._eye = eye = aside(mat, origin) or mat.grid.centre(origin)
        self._sectors: list[list[_Entry]] = [[] for _ in range(_SECTORS)]
        unfiled = [
            (distance_to_segment(eye, *edge), edge, screen)
            for screen in (_screens(mat, origin, radius + 1) if screens is None else screens)
            if origin not in screen.cells
            for edge in screen.outline
        ]
        self._close = {screen for distance, _, screen in unfiled if distance < 1}
        self._touching: dict[tuple[_Screen, tuple[Cell, ...]], bool] = {}
        # Nearest last. An edge is filed only when a line is long enough to reach it.
        self._unfiled = sorted(unfiled, key=itemgetter(0))[::-1]
        spread = mat.options.cover_spread * (1 if isinstance(mat.grid, Squares) else _HEX_SPREAD)
        self._spreads = list(product((-spread, spread), repeat=2))

    @classmethod
    def close_by(cls, mat: Mat, origin: Cell, radius: float, near: float) -> "Sightlines":
        """The same, but good only for cells whose centres are no further than `near`."""
        (x, y), far = mat.grid.centre(origin), near + CELL_RADIUS
        box = x - far, y - far, x + far, y + far
        return cls(mat, origin, radius, _screens(mat, origin, radius + 1, box))

    def shelter(self, cells: Sequence[Cell], target: Creature | None = None) -> Shelter:
        """The cover of a creature on these cells; with none given, of a medium one."""
        body = tuple(cells)

        def too_near(low: _Screen) -> bool:
            beside = low in self._close and self._touches(low, (self._origin,))
            return beside and not self._touches(low, body)

        under = set(cells)
        lines = [self._line(end, under, target, too_near) for end in self._ends(cells)]
        sources = [source for _, source in lines if source]
        if all(tall for tall, _ in lines):
            cover = Cover.FULL
        elif 2 * len(sources) >= len(lines):
            cover = Cover.HALF
        else:
            return EXPOSED
        # By kind first, since how a wall is divided into pieces may be a secret.
        grouped = [each for kind in dict.fromkeys(sources) for each in sources if each == kind]
        name = _commonest([source.name for source in grouped])
        return Shelter(cover, _commonest([each for each in sources if each.name == name]))

    def hides(self, cells: Sequence[Cell], target: Creature | None = None) -> bool:
        """Whether `shelter` would be full, without the work on low things."""
        under = set(cells)
        for end in self._ends(cells):  # noqa: SIM110 (twice as quick as `all`)
            if not self._line(end, under, target, None)[0]:
                return False
        return True

    def _ends(self, cells: Sequence[Cell]) -> list[Point]:
        ends = []
        for cell in cells:
            x, y = self.mat.grid.centre(cell)
            own = [(x + dx, y + dy) for dx, dy in self._spreads]
            if at := aside(self.mat, cell):
                walls = walls_round(self.mat, cell)
                own = [at if any(meet(at, end, *wall) for wall in walls) else end for end in own]
            ends += own
        return ends

    def _line(
        self,
        end: Point,
        under: set[Cell],
        target: Creature | None,
        too_near: Callable[[_Screen], bool] | None,
    ) -> tuple[bool, Source | None]:
        """Whether tall things block a line, and what blocks it, if anything does.

        Without `too_near`, low things are passed over.
        """
        eye, unfiled = self._eye, self._unfiled
        length, bearing = dist(eye, end) + EPSILON, self._bearing(end) % _SECTORS
        while unfiled and unfiled[-1][0] <= length:
            self._file(*unfiled.pop())
        height = _HEIGHTS[target.size if target else "medium"]
        own = ("creature", target.id) if target else None
        closed = closed_by_tall = 0
        source = None
        further = []
        for distance, first, last, edge, screen in self._sectors[floor(bearing)]:
            if distance > length:
                break
            if not first <= bearing <= last or (screen.height < height and not too_near):
                continue
            if screen.cells and (screen.source[:2] == own or not under.isdisjoint(screen.cells)):
                continue
            if screen.height >= height:
                closed_by_tall |= sides_blocked(eye, end, *edge)
                if closed_by_tall == BOTH_SIDES:
                    return True, screen.source
                closed |= closed_by_tall
            elif source:
                further.append((edge, screen))
            elif (sides := sides_blocked(eye, end, *edge)) and too_near and not too_near(screen):
                closed |= sides
            if closed == BOTH_SIDES and source is None:
                source = screen.source
        # Of several low things, the one to name is the one nearest the target.
        for edge, screen in reversed(further):
            if sides_blocked(eye, end, *edge) == BOTH_SIDES and too_near and not too_near(screen):
                return False, screen.source
        return False, source

    def _touches(self, screen: _Screen, cells: tuple[Cell, ...]) -> bool:
        if (screen, cells) not in self._touching:
            grid = self.mat.grid
            touches = any(
                meet(*rim, *edge)
                for cell, edge in product(cells, screen.outline)
                if distance_to_segment(grid.centre(cell), *edge) < CELL_RADIUS
                for rim in edges(grid.corners(cell))
            )
            self._touching[screen, cells] = touches
        return self._touching[screen, cells]

    def _bearing(self, point: Point) -> float:
        return (atan2(point[1] - self._eye[1], point[0] - self._eye[0]) + pi) / tau * _SECTORS

    def _file(self, distance: float, edge: Line, screen: _Screen) -> None:
        if distance <= EPSILON:
            return  # what runs through the origin has no side to hide
        low, high = self._bearing(edge[0]), self._bearing(edge[1])
        if low > high:
            low, high = high, low
        if high - low > _SECTORS / 2:
            low, high = high, low + _SECTORS
        graze = 2 * EPSILON / distance / tau * _SECTORS
        low, high = low - graze, high + graze
        for turn in range(floor(low / _SECTORS) * _SECTORS, floor(high) + 1, _SECTORS):
            first, last = low - turn, high - turn
            entry = distance, first, last, edge, screen
            for entries in self._sectors[floor(first) if first > 0 else 0 : floor(last) + 1]:
                entries.append(entry)


def _commonest(things: list[T]) -> T:
    """The first of them, if several are as common."""
    return max(dict.fromkeys(things), key=things.count)


def _screens(
    mat: Mat, origin: Cell, radius: float, within: Bounds | None = None
) -> Iterator[_Screen]:
    """Walls, then objects and creatures row by row. Those outside `within` may be left out."""
    grid = mat.grid
    for segment in mat.walls.near(grid.centre(origin), radius, within):
        source = Source("wall", segment.wall, segment.build.name)
        yield _Screen(source, [(segment.a, segment.b)], inf if segment.build.tall else -inf)
    columns, rows = grid.spans_around(origin, radius)
    xs, ys = map(_overlap, (columns, rows), grid.spans_under(within)) if within else (columns, rows)
    things = (each for painted in mat.terrain.tiles_under(xs, ys) for each in painted.things)
    near = [each for each in things if each[0][0] in xs and each[0][1] in ys]
    for cell, thing, tall in sorted(near, key=lambda each: each[0][::-1]):
        outline = edges(grid.corners(cell))
        yield _Screen(Source("object", cell, thing), outline, inf if tall else -inf, [cell])
    bodies = {}
    for creature in {each for cell in mat.occupied(xs, ys) for each in mat.on(cell)}:
        if creature.holds:
            cells = mat.cells_of(creature)
            y, x = min(c[::-1] for c in cells if c[0] in columns and c[1] in rows)
            bodies[y, x, mat.on((x, y)).index(creature)] = creature, cells
    for _, (creature, cells) in sorted(bodies.items()):
        source = Source("creature", creature.id, creature.name)
        height = _HEIGHTS[creature.size] - mat.options.towering
        yield _Screen(source, _outline(mat, cells), height, cells)


def _overlap(a: range, b: range) -> range:
    return range(max(a.start, b.start), min(a.stop, b.stop))


def _outline(mat: Mat, cells: Sequence[Cell]) -> list[Line]:
    """The edges of these cells, less those that two of them share."""
    if len(cells) == 1:
        return edges(mat.grid.corners(cells[0]))
    by_middle: dict[Point, list[Line]] = {}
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
    (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
    box = left - width, top - width, right + width, bottom + width
    between = [
        screen
        for screen in _screens(mat, attacker.at, radius, box)
        if any(_within(width, (start, end), edge) for edge in screen.outline)
    ]
    shelters = []
    for origin in origins:
        shelters.append(Sightlines(mat, origin, radius, between).shelter(cells, target))
        if shelters[-1] is EXPOSED:
            break
    return min(shelters, key=lambda shelter: list(Cover).index(shelter.cover))


def _within(width: float, line: Line, edge: Line) -> bool:
    one, other = offsets(*line, *edge)
    if one > width < other or one < -width > other:
        return False
    ends = ((line[0], *edge), (line[1], *edge), (edge[0], *line), (edge[1], *line))
    return any(distance_to_segment(*end) <= width for end in ends) or meet(*line, *edge)


def durability_lost(damage: int) -> int:
    """What a blast takes from a thing that gave cover against it."""
    return max(1, damage // 10)
