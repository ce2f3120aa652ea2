"""From a sketch to a plan: flipped or not, on the grid that is wanted, and all of it in reach."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import pairwise, product
from math import ceil, floor

import numpy as np
import shapely

from combat.generators.sketch import Sketch, furnishing_of
from combat.importers.plan import Plan, PlannedProp
from combat.mat.board.mat import Creature, Mat
from combat.mat.board.options import MatOptions
from combat.mat.board.terrain import OPEN_GROUND, Ground, Terrain
from combat.mat.board.walls import WALL_KINDS, Segment, Walls
from combat.mat.editing.floors import cells_under, holds_centre
from combat.mat.editing.paths import cell_at
from combat.mat.geometry.grid import Cell, Grid, GridKind, Squares, make_grid
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import Region
from combat.mat.movement.steps import Mover

# These point east, and the rest south.
_END_ON = {"bed", "bedroll", "sarcophagus", "cart", "boat", "tent"}
# Every other row of hexes would otherwise have its centres on the walls.
_SHIFTS = {"square": (0, 0), "hex_pointy": (0.25, 0), "hex_flat": (0, 0.25)}


def finished(sketch: Sketch, plan: Plan, kind: GridKind) -> Plan | None:
    """`plan` has the name and the looks. None if part of the map is out of a walker's reach."""
    wide, high = make_grid(kind, 1, 1).pitch()
    grid = make_grid(
        kind, ceil(round(sketch.width / wide, 6)), ceil(round(sketch.height / high, 6))
    )
    mirrored, upended = (sketch.random.random() < 0.5 for _ in range(2))
    dx, dy = _SHIFTS[kind]

    def flipped(x: float, y: float) -> Point:
        return sketch.width - x if mirrored else x, sketch.height - y if upended else y

    def moved(at: Point) -> Point:
        x, y = flipped(*at)
        return round(x + dx, 3), round(y + dy, 3)

    def square_under(cell: Cell) -> Cell:
        x, y = flipped(*np.subtract(grid.centre(cell), (dx, dy)))
        return min(max(floor(x), 0), sketch.width - 1), min(max(floor(y), 0), sketch.height - 1)

    def cell_for(square: Cell) -> Cell:
        x, y = cell_at(grid, moved(sketch.grid.centre(square)))
        return min(max(x, 0), grid.width - 1), min(max(y, 0), grid.height - 1)

    def turned(prop: PlannedProp) -> PlannedProp:
        end_on = prop.kind in _END_ON
        turn = 180 * end_on - prop.turn if mirrored else prop.turn
        turn = 180 * (not end_on) - turn if upended else turn
        return prop._replace(at=moved(prop.at), turn=turn % 360)

    indoors = shapely.transform(sketch.indoors, lambda xy: np.reshape([*map(moved, xy)], (-1, 2)))
    plan = replace(
        plan,
        width=grid.width,
        height=grid.height,
        grid=kind,
        ground=_ground(sketch, grid, square_under, indoors),
        walls=tuple(it._replace(points=tuple(map(moved, it.points))) for it in sketch.walls),
        props=tuple(map(turned, sketch.props)),
        lights=tuple(it._replace(at=moved(it.at)) for it in sketch.lights),
        notes=tuple(it._replace(at=moved(it.at)) for it in sketch.notes),
        traps=tuple(it._replace(cells=tuple(map(cell_for, it.cells))) for it in sketch.traps),
        entrance=cell_for(sketch.entrance),
    )
    return _opened_up(plan, grid)


def _ground(
    sketch: Sketch, grid: Grid, square_under: Callable[[Cell], Cell], indoors: Region
) -> dict[Cell, Ground]:
    parts = {} if indoors.is_empty else cells_under(grid, indoors)
    floored = sketch.under(sketch.indoors)
    squares = sorted(floored)
    inside = shapely.STRtree([shapely.Point(square) for square in squares])
    # A hex has one floor, and walls run through hexes, so a second would show on the wrong side.
    styles = Counter(sketch.ground[square].floor for square in squares)
    only = styles.most_common(1)[0][0] if styles and not isinstance(grid, Squares) else None
    grounds = {}
    for cell in product(range(grid.width), range(grid.height)):
        square = square_under(cell)
        ground = sketch.ground[square]
        if cell in parts and (only or parts[cell] or not ground.floor):
            nearest = sketch.ground[squares[inside.nearest(shapely.Point(square))]]
            ground = ground.with_floor(only or nearest.floor, parts[cell])
        elif square in floored and cell not in parts:
            ground = ground.with_floor(None, None)
        if not ground.is_blank:
            grounds[cell] = ground
    return grounds


def _opened_up(plan: Plan, grid: Grid) -> Plan | None:
    """Less the tall props that shut any ground off."""
    shut = (wall for wall in plan.walls if not WALL_KINDS[wall.kind].opens)
    walls = Walls(Segment("", WALL_KINDS[w.kind], *s) for w in shut for s in pairwise(w.points))
    floor = set(product(range(grid.width), range(grid.height)))
    if plan.base == "rock":
        floor = {cell for cell, it in plan.ground.items() if it.floor and holds_centre(it.part)}
    props = {prop: furnishing_of(prop).cells(grid) for prop in plan.props}
    while plan.entrance in floor:
        terrain = _furnished(plan.ground, props)
        reached = _reached(Mat(grid, walls, terrain, MatOptions()), plan.entrance)
        stranded = {cell for cell in floor - reached if not terrain[cell].tall}
        if terrain[plan.entrance].tall or not reached <= floor:
            return None
        if not stranded:
            return replace(plan, props=tuple(props))
        between = {
            prop
            for prop, cells in props.items()
            if furnishing_of(prop).cover == "full"
            and (beside := {other for cell in cells for other in grid.beside(cell)}) & stranded
            and beside & reached
        }
        if not between:
            return None
        props = {prop: cells for prop, cells in props.items() if prop not in between}
    return None


def _furnished(ground: Mapping[Cell, Ground], props: Mapping[PlannedProp, list[Cell]]) -> Terrain:
    lying = defaultdict(list)
    for prop, cells in props.items():
        for cell in cells:
            lying[cell].append(furnishing_of(prop))
    under = {cell: ground.get(cell, OPEN_GROUND).but(props=some) for cell, some in lying.items()}
    return Terrain({**ground, **under})


def _reached(mat: Mat, start: Cell) -> set[Cell]:
    """With no climb, no fall and no diagonal, so under any table's rules."""
    mover, reached = Mover(mat, Creature("", "", start)), {start}
    for cell in (edge := [start]):
        fresh = [other for other in mover.beside(cell) if other not in reached]
        reached.update(fresh)
        edge += fresh
    return reached
