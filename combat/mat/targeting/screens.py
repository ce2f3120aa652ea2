"""The things that can give cover, and whether a line passes over or under each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from math import dist, inf
from typing import Literal, NamedTuple

from combat.mat.board.heights import band_of, ground_at, ground_ft
from combat.mat.board.mat import Mat
from combat.mat.board.terrain import LOW_FT
from combat.mat.board.volumes import Band
from combat.mat.geometry.grid import CELL_FT, Cell
from combat.mat.geometry.points import EPSILON, Bounds, Line, Point, edges, offsets, sides_blocked
from combat.mat.geometry.segments import between
from combat.mat.geometry.size import SIZES, Size

RANKS: dict[Size, int] = {size: number for number, size in enumerate(SIZES)}
_GRAZE_FT = 0.01


class Source(NamedTuple):
    """The thing that gives cover: a wall or creature by its id, an object by its cell."""

    kind: Literal["wall", "object", "creature", "ground"]
    key: str | Cell
    name: str


_GROUND = Source("ground", "", "high ground")


@dataclass(eq=False, slots=True)
class Screen:
    source: Source
    outline: Sequence[Line]
    tall_to: float  # on level ground, it is tall to targets up to this far along SIZES
    band: Band  # a wall's is above whatever ground it runs over
    cells: Sequence[Cell] = ()
    solid: bool = True  # if not, it hides nothing by standing high
    plain: bool = True  # `tall_to` says all about it, for a line along level ground


class Blocking(IntEnum):
    NOTHING = 0
    SOME = 1
    ALL = 2


class Corridor(NamedTuple):
    """The upright strip between a line from feet to feet, and one from top to top."""

    mat: Mat
    start: Point
    end: Point
    origin: Band
    target: Band

    def blocked_by(self, screen: Screen, edge: Line, tall: bool, leaned_over: bool) -> Blocking:
        kind, top = screen.source.kind, screen.band.top
        if kind == "creature":
            return self._by_creature(screen, tall)
        share = self._share(edge)
        if kind == "wall" and top < inf:
            top += ground_at(self.mat, between(self.start, self.end, share))
        top -= _GRAZE_FT
        if screen.solid and not leaned_over and top > self._top(share):
            return Blocking.ALL
        if kind == "ground":
            # A line from foot to foot would run along the ground itself.
            lowest = _part_way(self.origin.top, sum(self.target) / 2, share)
        else:
            lowest = self._foot(share)
        return Blocking.SOME if top > lowest else Blocking.NOTHING

    def _by_creature(self, screen: Screen, tall: bool) -> Blocking:
        """A steep line can go in at its top and out at its bottom, so all its edges count."""
        met = (edge for edge in screen.outline if sides_blocked(self.start, self.end, *edge))
        shares, (bottom, top) = list(map(self._share, met)), screen.band
        if not shares:
            return Blocking.NOTHING
        foot, feet = min(map(self._foot, shares)), max(map(self._foot, shares))
        if top - _GRAZE_FT <= foot or bottom + _GRAZE_FT >= max(map(self._top, shares)):
            return Blocking.NOTHING
        fills = bottom - _GRAZE_FT <= feet and top + _GRAZE_FT >= foot + CELL_FT
        return Blocking.ALL if tall and fills else Blocking.SOME

    def _share(self, edge: Line) -> float:
        """How far along it an edge is met."""
        near, far = offsets(*edge, self.start, self.end)
        return min(1, max(0, near / (near - far))) if abs(near - far) > EPSILON else 0

    def _top(self, share: float) -> float:
        return _part_way(self.origin.top, self.target.top, share)

    def _foot(self, share: float) -> float:
        return _part_way(self.origin.bottom, self.target.bottom, share)


def _part_way(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def screens_round(
    mat: Mat, origin: Cell, radius: float, within: Bounds | None = None
) -> Iterator[Screen]:
    """Walls, then objects, creatures and ground. Those outside `within` may be left out."""
    grid, terrain = mat.grid, mat.terrain
    for segment in mat.walls.near(grid.centre(origin), radius, within):
        build = segment.build
        yield Screen(
            Source("wall", segment.wall, build.name),
            [(segment.a, segment.b)],
            inf if build.tall else -inf,
            Band(0, build.height_ft),
            solid=build.tall or build.height_ft == LOW_FT,
            plain=build.height_ft in (LOW_FT, inf),
        )
    columns, rows = grid.spans_around(origin, radius)
    xs, ys = map(_overlap, (columns, rows), grid.spans_under(within)) if within else (columns, rows)
    things = (each for painted in terrain.tiles_under(xs, ys) for each in painted.things)
    near = [each for each in things if each[0][0] in xs and each[0][1] in ys]
    for cell, thing, tall in sorted(near, key=lambda each: each[0][::-1]):
        ground, source = terrain[cell], Source("object", cell, thing)
        band = Band(ground.height_ft, ground.height_ft + ground.thing_ft)
        outline, plain = edges(grid.corners(cell)), ground.top_ft is None
        yield Screen(source, outline, inf if tall else -inf, band, [cell], plain=plain)
    bodies = {}
    for creature in {each for cell in mat.occupied(xs, ys) for each in mat.on(cell)}:
        if creature.holds:
            cells = mat.cells_of(creature)
            y, x = min(c[::-1] for c in cells if c[0] in columns and c[1] in rows)
            bodies[y, x, mat.on((x, y)).index(creature)] = creature, cells
    for _, (creature, cells) in sorted(bodies.items()):
        source, band = Source("creature", creature.id, creature.name), band_of(mat, creature)
        tall_to = RANKS[creature.size] - mat.options.towering
        yield Screen(source, _outline(mat, cells), tall_to, band, cells, plain=not band.bottom)
    if not terrain.level:
        yield from _rims(mat, xs, ys)


def _rims(mat: Mat, xs: range, ys: range) -> Iterator[Screen]:
    """Where the ground falls away. A line that goes under the ground does so at one of these."""
    grid = mat.grid
    for painted in mat.terrain.tiles_under(xs, ys):
        for cell, here in painted.heights.items():
            for other in grid.beside(cell) if cell[0] in xs and cell[1] in ys else ():
                if painted.heights.get(other) == here or not grid.holds(other):
                    continue
                there = ground_ft(mat, other)
                if there is None or there < here:
                    yield _rim(mat, cell, other, here)
                elif there == 0:
                    yield _rim(mat, other, cell, there)


def _rim(mat: Mat, high: Cell, low: Cell, top: float) -> Screen:
    grid = mat.grid
    a, b, *_ = sorted(grid.corners(high), key=partial(dist, grid.centre(low)))
    return Screen(_GROUND, [(a, b)], -inf, Band(-inf, top), [high], plain=False)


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
