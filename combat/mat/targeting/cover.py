"""Cover: what stands between a point of origin and a target."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import accumulate, product
from math import atan2, dist, floor, pi, tau
from operator import itemgetter, or_
from typing import TypeVar

from combat.mat.board.heights import band_of, band_over
from combat.mat.board.mat import Creature, Mat
from combat.mat.board.standpoints import aside, own_side, walls_round
from combat.mat.board.terrain import LOW_FT
from combat.mat.board.volumes import Band
from combat.mat.geometry.grid import CELL_RADIUS, Cell, Squares
from combat.mat.geometry.points import (
    BOTH_SIDES,
    EPSILON,
    Line,
    Point,
    distance_to_segment,
    edges,
    meet,
    offsets,
    sides_blocked,
)
from combat.mat.targeting.screens import RANKS, Blocking, Corridor, Screen, Source, screens_round

# On a hex the full spread would end outside the cell, beyond a wall along its edge.
_HEX_SPREAD = 0.8
_SECTORS = 96
_CLOSE = 10  # cells

T = TypeVar("T")


class Cover(StrEnum):
    NONE = "none"
    HALF = "half"
    FULL = "full"


@dataclass(frozen=True)
class Shelter:
    cover: Cover
    source: Source | None = None
    # Of half cover: tall things that are no creatures block three quarters of the lines.
    mostly: bool = field(default=False, compare=False)

    @property
    def reason(self) -> str | None:
        return self.source.name if self.source else None


EXPOSED = Shelter(Cover.NONE)


# An edge: its distance from the origin, and the first and last bearings that it spans.
_Entry = tuple[float, float, float, Line, Screen]
_Met = tuple[
    float, str, int, Source
]  # how far along a line, its name, and the sides that it closes


def _met_at(start: Point, end: Point, edge: Line) -> float:
    near, far = offsets(*edge, start, end)
    return round(dist(start, end) * near / (near - far), 6) if near != far else 0


def _first_to_close(met: list[_Met]) -> Source:
    """Along the line itself. By their nearest points, a secret door's seams would change it."""
    met.sort(key=itemgetter(0, 1))
    closed = accumulate((sides for _, _, sides, _ in met), or_)
    return next(it[3] for it, sides in zip(met, closed, strict=True) if sides == BOTH_SIDES)


class Sightlines:
    """Lines from one cell, with the things around it sorted by direction."""

    def __init__(
        self,
        mat: Mat,
        origin: Cell,
        radius: float,
        band: Band | None = None,
        screens: Iterable[Screen] | None = None,
    ) -> None:
        """`band` is that of whoever is there: by default, a medium creature on the ground."""
        self.mat = mat
        self._origin = origin
        self._band = band or band_over(mat, [origin])
        self._level = mat.terrain.level and not self._band.bottom
        self._eye = eye = aside(mat, origin) or mat.grid.centre(origin)
        self._sectors: list[list[_Entry]] = [[] for _ in range(_SECTORS)]
        unfiled = [
            (distance_to_segment(eye, *edge), edge, screen)
            for screen in (screens_round(mat, origin, radius + 1) if screens is None else screens)
            if origin not in screen.cells
            for edge in screen.outline
        ]
        self._close = {screen for distance, _, screen in unfiled if distance < 1}
        self._touching: dict[tuple[Screen, tuple[Cell, ...]], bool] = {}
        # Nearest last. An edge is filed only when a line is long enough to reach it.
        self._unfiled = sorted(unfiled, key=itemgetter(0))[::-1]
        spread = mat.options.cover_spread * (1 if isinstance(mat.grid, Squares) else _HEX_SPREAD)
        self._spreads = list(product((-spread, spread), repeat=2))

    @classmethod
    def close_by(
        cls, mat: Mat, origin: Cell, radius: float, band: Band, near: float
    ) -> "Sightlines":
        """The same, but good only for cells whose centres are no further than `near`."""
        (x, y), far = mat.grid.centre(origin), near + CELL_RADIUS
        box = x - far, y - far, x + far, y + far
        return cls(mat, origin, radius, band, screens_round(mat, origin, radius + 1, box))

    def shelter(self, cells: Sequence[Cell], target: Creature | None = None) -> Shelter:
        """The cover of a creature on these cells; with none given, of a medium one."""
        body = tuple(cells)

        def too_near(low: Screen) -> bool:
            if low.source.kind == "ground":
                return False
            beside = low in self._close and self._touches(low, (self._origin,))
            return beside and not self._touches(low, body)

        under, band = set(cells), band_over(self.mat, cells, target)
        lines = [self._line(end, under, target, band, too_near) for end in self._ends(cells)]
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
        walled = sum(tall and it.kind != "creature" for tall, it in lines if it)
        source = _commonest([each for each in sources if each.name == name])
        return Shelter(cover, source, cover is Cover.HALF and 4 * walled >= 3 * len(lines))

    def hides(self, cells: Sequence[Cell], target: Creature | None = None) -> bool:
        """Whether `shelter` would be full, without the work on low things."""
        under, band = set(cells), band_over(self.mat, cells, target)
        for end in self._ends(cells):  # noqa: SIM110 (twice as quick as `all`)
            if not self._line(end, under, target, band, None)[0]:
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
        band: Band,
        too_near: Callable[[Screen], bool] | None,
    ) -> tuple[bool, Source | None]:
        """Whether tall things block a line, and what blocks it, if anything does.

        Without `too_near`, low things are passed over.
        """
        eye, unfiled = self._eye, self._unfiled
        length, bearing = dist(eye, end) + EPSILON, self._bearing(end) % _SECTORS
        while unfiled and unfiled[-1][0] <= length:
            self._file(*unfiled.pop())
        rank, level = RANKS[target.size if target else "medium"], self._level and not band.bottom
        own = ("creature", target.id) if target else None
        slope = ((band.top if too_near is None else sum(band) / 2) - self._band.top) / length
        closed = closed_by_tall = 0
        source = None
        further = []
        met: list[_Met] = []
        for distance, first, last, edge, screen in self._sectors[floor(bearing)]:
            if distance > length:
                break
            if not first <= bearing <= last:
                continue
            tall = screen.tall_to >= rank
            if not (level and screen.plain):
                if screen.source.kind == "ground" and _clears(
                    screen.band.top - self._band.top, slope, distance
                ):
                    continue
                corridor = Corridor(self.mat, eye, end, self._band, band)
                blocking = corridor.blocked_by(screen, edge, tall, self._leans_over(screen))
                if not blocking:
                    continue
                tall = blocking is Blocking.ALL
            if not (tall or too_near):
                continue
            if screen.cells and (screen.source[:2] == own or not under.isdisjoint(screen.cells)):
                continue
            if tall:
                closed_by_tall |= (sides := sides_blocked(eye, end, *edge))
                if sides and too_near:
                    met.append((_met_at(eye, end, edge), screen.source.name, sides, screen.source))
                if closed_by_tall == BOTH_SIDES:
                    if too_near is None:
                        return True, screen.source
                    length = min(length, max(at for at, *_ in met) + EPSILON)
                closed |= closed_by_tall
            elif source:
                further.append((edge, screen))
            elif (sides := sides_blocked(eye, end, *edge)) and too_near and not too_near(screen):
                closed |= sides
            if closed == BOTH_SIDES and source is None:
                source = screen.source
        if closed_by_tall == BOTH_SIDES:
            return True, _first_to_close(met)
        # Of several low things, the one to name is the one nearest the target.
        for edge, screen in reversed(further):
            if sides_blocked(eye, end, *edge) == BOTH_SIDES and too_near and not too_near(screen):
                return False, screen.source
        return False, source

    def _leans_over(self, screen: Screen) -> bool:
        """A parapet does not keep whoever stands at it from shooting down."""
        low = screen.band.top - screen.band.bottom == LOW_FT
        return low and screen in self._close and self._touches(screen, (self._origin,))

    def _touches(self, screen: Screen, cells: tuple[Cell, ...]) -> bool:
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

    def _file(self, distance: float, edge: Line, screen: Screen) -> None:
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


def _clears(rise: float, slope: float, distance: float) -> bool:
    """Whether a line is surely above a cell's edge this far off. Most ground is ruled out so."""
    return rise <= slope * (distance + 1 if slope < 0 else distance)


def _commonest(things: list[T]) -> T:
    """The first of them, if several are as common."""
    return max(dict.fromkeys(things), key=things.count)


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
        for screen in screens_round(mat, attacker.at, radius, box)
        if any(_within(width, (start, end), edge) for edge in screen.outline)
    ]
    shelters, band = [], band_of(mat, attacker)
    for origin in origins:
        shelters.append(Sightlines(mat, origin, radius, band, between).shelter(cells, target))
        if shelters[-1] is EXPOSED:
            break
    return _least(shelters)


def is_shut_off(mat: Mat, one: Creature, other: Creature) -> bool:
    """Whether `cover_from` is full on a mat with no creatures. It is quick on open ground."""
    grid, cells = mat.grid, (*mat.cells_of(one), *mat.cells_of(other))
    xs, ys = zip(*map(grid.centre, cells), strict=True)
    left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
    box = left - CELL_RADIUS, top - CELL_RADIUS, right + CELL_RADIUS, bottom + CELL_RADIUS
    radius = dist(box[:2], box[2:])
    if mat.terrain.level and radius < _CLOSE:
        screens = screens_round(mat, one.at, radius, box)
        if not any(it.tall_to > 0 or not it.plain for it in screens):
            return False
    return cover_from(mat, one, other).cover is Cover.FULL


def _least(shelters: Sequence[Shelter]) -> Shelter:
    least = min(shelters, key=lambda shelter: list(Cover).index(shelter.cover))
    if least.mostly and not all(it.mostly for it in shelters if it.cover is least.cover):
        return Shelter(least.cover, least.source)
    return least


def _within(width: float, line: Line, edge: Line) -> bool:
    one, other = offsets(*line, *edge)
    if one > width < other or one < -width > other:
        return False
    ends = ((line[0], *edge), (line[1], *edge), (edge[0], *line), (edge[1], *line))
    return any(distance_to_segment(*end) <= width for end in ends) or meet(*line, *edge)


def durability_lost(damage: int) -> int:
    """What a blast takes from a thing that gave cover against it."""
    return max(1, damage // 10)
