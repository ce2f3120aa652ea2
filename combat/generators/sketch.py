"""A map while it is being made, on squares."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence, Set
from itertools import product
from math import atan2, cos, dist, sin, tau
from random import Random
from typing import TypeVar

import shapely

from combat.importers.plan import PlannedLight, PlannedNote, PlannedProp, PlannedTrap, PlannedWall
from combat.mat.board.furnishings import Furnishing
from combat.mat.board.prop_kinds import PROP_KINDS
from combat.mat.board.terrain import Ground
from combat.mat.geometry.grid import Cell, Grid, Squares
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import NOWHERE, Region, rings_of

Noise = Callable[[Point], float]

T = TypeVar("T", Cell, str, int)

_WAVES = 6


class Sketch:
    def __init__(self, random: Random, width: int, height: int) -> None:
        self.random, self.width, self.height = random, width, height
        self.grid = Squares(width, height)
        self.cells = set(product(range(width), range(height)))
        self.ground: dict[Cell, Ground] = defaultdict(Ground)
        self.walls: list[PlannedWall] = []
        self.props: list[PlannedProp] = []
        self.lights: list[PlannedLight] = []
        self.notes: list[PlannedNote] = []
        self.traps: list[PlannedTrap] = []
        self.entrance: Cell = (0, 0)
        self.indoors: Region = NOWHERE  # its floor stops exactly at its edge
        self.taken: set[Cell] = set()  # by a prop, or kept free of them

    def paint(self, cells: Iterable[Cell], *features: str) -> None:
        layer = Ground(features=features)
        for cell in filter(self.grid.holds, cells):
            self.ground[cell] = self.ground[cell].with_layer(layer)

    def level(self, cells: Iterable[Cell], feet: int) -> None:
        for cell in filter(self.grid.holds, cells):
            self.ground[cell] = self.ground[cell].but(height_ft=feet)

    def wall_in(self, region: Region) -> None:
        self.indoors = region
        self.walls += (PlannedWall((*ring, ring[0])) for ring in rings_of(region))

    def put(
        self,
        kind: str,
        at: Point,
        turn: float = 0,
        size: Point | None = None,
        colour: str | None = None,
    ) -> None:
        """Whatever is there already."""
        self.props.append(PlannedProp(kind, _tidy(at), round(turn) % 360, size, colour))

    def place(
        self,
        kind: str,
        at: Point,
        turn: float = 0,
        size: Point | None = None,
        within: Set[Cell] | None = None,
        colour: str | None = None,
    ) -> bool:
        """Only on free, level ground, off the road, and dry unless it belongs in water."""
        cells = cells_of(PlannedProp(kind, _tidy(at), round(turn) % 360, size), self.grid)
        grounds = [self.ground[cell] for cell in cells]
        fits = (
            self.grid.holds((int(at[0] // 1), int(at[1] // 1)))
            and self.taken.isdisjoint(cells)
            and (within is None or within >= set(cells))
            and len({ground.height_ft for ground in grounds}) == 1
            and not any("road" in ground.features for ground in grounds)
            and (PROP_KINDS[kind].wet or not any(ground.wet for ground in grounds))
        )
        if fits:
            self.taken.update(cells)
            self.put(kind, at, turn, size, colour)
        return fits

    def strew(
        self,
        kinds: str,
        cells: Set[Cell],
        count: float,
        gap: float = 0,
        colour: str | None = None,
    ) -> list[Point]:
        """Up to `count`, each of any of the kinds named, and turned and sized at random."""
        random, spots = self.random, list[Point]()
        for x, y in self.shuffled(cells - self.taken):
            if len(spots) >= count:
                break
            kind = random.choice(kinds.split())
            usual, scale = PROP_KINDS[kind].size, random.uniform(0.85, 1.2)
            # One that is a cell wide stays in its cell, and so out of any wall.
            stray = 0.3 if min(usual) > 1.5 else 0.1
            at = x + 0.5 + random.uniform(-stray, stray), y + 0.5 + random.uniform(-stray, stray)
            size = _tidy((usual[0] * scale, usual[1] * scale))
            apart = all(dist(at, other) >= gap for other in spots)
            if apart and self.place(kind, at, random.randrange(360), size, cells, colour):
                spots.append(at)
        return spots

    def shuffled(self, things: Iterable[T]) -> list[T]:
        ordered = sorted(things)
        self.random.shuffle(ordered)
        return ordered

    def noise(self, wavelength: float) -> Noise:
        """Smooth, and mostly between -1 and 1."""
        uniform = self.random.uniform
        ways = ((uniform(0, tau), tau / wavelength * uniform(0.6, 1.5)) for _ in range(_WAVES))
        waves = [(cos(way) * rate, sin(way) * rate, uniform(0, tau)) for way, rate in ways]
        return lambda at: sum(sin(at[0] * a + at[1] * b + phase) for a, b, phase in waves) / 3

    def blob(self, at: Point, across: float, down: float | None = None) -> Region:
        """An uneven oval with these radii."""
        noise, angles = self.noise(3), (tau * step / 32 for step in range(32))
        rays = ((cos(a), sin(a), 1 + 0.22 * noise((cos(a), sin(a)))) for a in angles)
        return shapely.Polygon(
            [(at[0] + x * far * across, at[1] + y * far * (down or across)) for x, y, far in rays]
        )

    def under(self, region: Region) -> set[Cell]:
        """The cells whose centres lie in it."""
        cells = sorted(self.cells)
        inside = shapely.contains_xy(region, [self.grid.centre(cell) for cell in cells])
        return {cell for cell, is_inside in zip(cells, inside, strict=True) if is_inside}

    def around(self, cells: Set[Cell]) -> set[Cell]:
        """Those and their neighbours."""
        shifts = list(product((-1, 0, 1), repeat=2))
        return {(x + dx, y + dy) for x, y in cells for dx, dy in shifts} & self.cells

    def meander(self, start: Point, end: Point, sway: float) -> list[Point]:
        noise, length = self.noise(20), dist(start, end)
        way, steps = atan2(end[1] - start[1], end[0] - start[0]), max(2, round(length))
        line = []
        for step in range(steps + 1):
            far = length * step / steps
            aside = sway * noise((far, 0)) * min(1, far / 3, (length - far) / 3)
            x, y = far * cos(way) - aside * sin(way), far * sin(way) + aside * cos(way)
            line.append((start[0] + x, start[1] + y))
        return line

    def name(self, pattern: str, *choices: str) -> str:
        return pattern.format(*(self.random.choice(words.split()) for words in choices))


def cells_of(prop: PlannedProp, grid: Grid) -> list[Cell]:
    return furnishing_of(prop).cells(grid)


def furnishing_of(prop: PlannedProp) -> Furnishing:
    kind = PROP_KINDS[prop.kind]
    rules = {name: getattr(kind, name) for name in ("cover", "cost", "height_ft", "bridge")}
    return Furnishing(
        kind=prop.kind, at=prop.at, turn=prop.turn, size=prop.size or kind.size, **rules
    )


def box_of(left: int, top: int, width: int, height: int) -> set[Cell]:
    return set(product(range(left, left + width), range(top, top + height)))


def _tidy(point: Sequence[float]) -> Point:
    return round(point[0], 2), round(point[1], 2)
