"""The cells that a road or a river takes along a line, and what carries the one over the other."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from itertools import pairwise, product
from math import atan2, ceil, cos, degrees, dist, radians, sin
from typing import Literal, NamedTuple

import numpy as np
import shapely

from combat.mat.board.furnishings import MAX_PROP_SIDE, Furnishing
from combat.mat.board.terrain import FEATURES, VEGETATION, Ground
from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.points import Point, distance_to_segment
from combat.mat.geometry.segments import between

RiverDepth = Literal["water_knee", "water_waist", "water_shoulder", "submerged"]
Passing = Literal["bridge", "ford"]

_WATERS = "water_knee", "water_waist", "water_shoulder", "submerged"
_DRIFTS = {name for name, it in FEATURES.items() if it.group == "depth" and not it.liquid}
_LIQUIDS = {name for name, it in FEATURES.items() if it.liquid}
_FORD, _ROAD = Ground(features=("road", "water_knee")), Ground(features=("road",))

# A line along centres or edges is as near to one row as to another. This settles it for one side.
_NUDGE = 0.013, 0.007
_STRIDE = 0.25
_WIDEST_BRIDGE = 9
_ONTO_BANKS = 0.8
_LANDINGS = 2
_SQUARED_UP = 20  # degrees


class Works(NamedTuple):
    """What one stroke changes."""

    ground: dict[Cell, Ground]
    bridges: list[Furnishing]
    outgrown: set[Furnishing]  # the bridges whose place those take


def cell_at(grid: Grid, point: Point) -> Cell:
    """It may be off the map."""
    wide, high = grid.pitch()
    x, y = int(point[0] // wide), int(point[1] // high)
    near = product(range(x - 1, x + 2), range(y - 1, y + 2))
    return min(near, key=lambda cell: dist(grid.centre(cell), point))


def band(grid: Grid, points: Sequence[Point], width: float) -> set[Cell]:
    """The cells along a line, on the map or off it, which are joined edge to edge."""
    line = [(x + _NUDGE[0], y + _NUDGE[1]) for x, y in points]
    spine = set(_spine(grid, line))
    if width <= 1:
        return spine
    near, edge = set(spine), spine
    for _ in range(ceil(width * 0.75)):
        edge = _rim(grid, edge) - near
        near |= edge
    # Leg by leg, since one buffer of a scribble costs the square of its crossings.
    legs = shapely.STRtree(shapely.linestrings(list(pairwise(line))))
    cells = sorted(near)
    centres = shapely.points([grid.centre(cell) for cell in cells])
    inside, _ = legs.query_nearest(centres, max_distance=width / 2, all_matches=False)
    wide = spine | {cells[index] for index in inside}
    return next(patch for patch in patches(wide, grid.beside) if not patch.isdisjoint(spine))


def _spine(grid: Grid, line: Sequence[Point]) -> Iterator[Cell]:
    yield (last := cell_at(grid, line[0]))
    for a, b in pairwise(line):
        strides = ceil(dist(a, b) / _STRIDE)
        for stride in range(1, strides + 1):
            cell = cell_at(grid, between(a, b, stride / strides))
            if cell != last and cell not in grid.beside(last):
                corners = sorted({*grid.beside(last)} & {*grid.beside(cell)})
                yield min(corners, key=lambda it: distance_to_segment(grid.centre(it), a, b))
            yield (last := cell)


def _rim(grid: Grid, cells: Set[Cell]) -> set[Cell]:
    return {other for cell in cells for other in grid.beside(cell)} - cells


def patches(cells: Iterable[Cell], beside: Callable[[Cell], list[Cell]]) -> Iterator[set[Cell]]:
    """The groups that hang together."""
    left = set(cells)
    for first in sorted(left):
        if first in left:
            left.remove(first)
            for cell in (patch := [first]):
                joined = left.intersection(beside(cell))
                left -= joined
                patch += joined
            yield set(patch)


def road(
    grid: Grid, terrain: Mapping[Cell, Ground], line: Sequence[Point], width: int, passing: Passing
) -> Works:
    cells = {c: _cleared(terrain[c]) for c in band(grid, line, width) if grid.holds(c)}
    wet = {cell for cell, ground in cells.items() if ground.wet}
    laid = {
        cell: ground.with_layer(_ROAD) if _LIQUIDS.isdisjoint(ground.features) else ground
        for cell, ground in cells.items()
    }
    return _carried_over(grid, terrain, laid, wet, passing)


def river(
    grid: Grid,
    terrain: Mapping[Cell, Ground],
    line: Sequence[Point],
    width: int,
    depth: RiverDepth,
    passing: Passing,
) -> Works:
    """One that is under three cells wide is all bank."""
    middle = band(grid, line, width - 2) if width > 2 else set()
    depths = dict.fromkeys(band(grid, line, width) | _rim(grid, middle), "water_knee")
    depths |= dict.fromkeys(middle, depth)
    laid = {c: _flooded(terrain[c], water) for c, water in depths.items() if grid.holds(c)}
    drowned = {cell for cell in laid if "road" in terrain[cell].features and laid[cell].wet}
    return _carried_over(grid, terrain, laid, drowned, passing)


def _cleared(ground: Ground) -> Ground:
    """Of drifts, trees and rocks."""
    if ground.painted_thing in ("tree", "rock"):
        ground = ground.without(["obstacle"])
    return ground if _DRIFTS.isdisjoint(ground.features) else ground.without(_DRIFTS)


def _flooded(ground: Ground, water: str) -> Ground:
    """Where rivers meet, the deeper stays."""
    deepest = max({water, *ground.features}.intersection(_WATERS), key=_WATERS.index)
    return _cleared(ground).without({"road", *VEGETATION}).with_layer(Ground(features=(deepest,)))


def _carried_over(
    grid: Grid,
    terrain: Mapping[Cell, Ground],
    laid: dict[Cell, Ground],
    wet: set[Cell],
    passing: Passing,
) -> Works:
    """Each `wet` stretch of road gets a bridge if one would fit, and otherwise is a ford."""

    def ground_at(cell: Cell) -> Ground:
        return laid.get(cell) or terrain[cell]

    def bridges_on(cell: Cell) -> set[Furnishing]:
        afloat = not _LIQUIDS.isdisjoint(ground_at(cell).features)
        return {prop for prop in ground_at(cell).props if prop.kind == "bridge" and afloat}

    works = Works(laid, [], set())
    beside = {bridge for cell in _rim(grid, wet) for bridge in bridges_on(cell)}
    decks = {cell for bridge in beside for cell in bridge.cells(grid) if bridges_on(cell)}
    for patch in patches(wet | decks, grid.beside):
        if patch.isdisjoint(wet):
            continue
        banks = {cell for cell in _rim(grid, patch) if "road" in ground_at(cell).features}
        if passing == "bridge" and (bridge := _bridge(grid, patch, banks)):
            works.bridges.append(bridge)
            works.outgrown.update(*map(bridges_on, patch))
            # A slanting one is wider than its road, which spreads to meet all of each end.
            longer = bridge.but(
                size=(min(bridge.size[0] + _LANDINGS, MAX_PROP_SIDE), bridge.size[1])
            )
            for cell in longer.cells(grid) if bridge.turn % 90 else ():
                if _LIQUIDS.isdisjoint(ground_at(cell).features):
                    laid[cell] = _cleared(ground_at(cell)).with_layer(_ROAD)
        else:
            shoaled = (c for c in patch & wet if not set(_WATERS).isdisjoint(laid[c].features))
            laid |= {cell: laid[cell].with_layer(_FORD) for cell in shoaled}
    return works


def _bridge(grid: Grid, water: set[Cell], banks: set[Cell]) -> Furnishing | None:
    ends = sorted(patches(banks, lambda c: grid.beside(c) + grid.diagonal_to(c)), key=len)[-2:]
    if len(ends) < 2:
        return None
    (ax, ay), (bx, by) = (grid.middle(sorted(end)) for end in ends)
    turn = round(degrees(atan2(by - ay, bx - ax)))
    square = round(turn / 90) * 90
    turn = (square if abs(turn - square) <= _SQUARED_UP else turn) % 180
    c, s = cos(radians(turn)), sin(radians(turn))
    axes = np.array([[c, s], [-s, c]])
    spread = np.array([grid.centre(cell) for cell in water]) @ axes.T
    low, high = spread.min(axis=0), spread.max(axis=0)
    long, wide = (high - low + (1 + _ONTO_BANKS, 1)).round(2).tolist()
    if long > MAX_PROP_SIDE or wide > _WIDEST_BRIDGE:
        return None
    x, y = ((low + high) / 2 @ axes).round(2).tolist()
    return Furnishing(kind="bridge", at=(x, y), size=(long, wide), turn=turn, bridge=True)
