"""The cells that paint reaches when it is poured on one."""

from collections.abc import Callable, Iterator

import shapely

from combat.mat.board.terrain import Terrain
from combat.mat.board.walls import Walls
from combat.mat.geometry.grid import Cell, Grid
from combat.mat.geometry.polygons import region_of


def flood(grid: Grid, walls: Walls, start: Cell, alike: Callable[[Cell], bool]) -> set[Cell]:
    reached, edge = {start}, [start]
    while edge:
        at = edge.pop()
        centre = grid.centre(at)
        walled = walls.within_a_step(centre)
        for cell in grid.beside(at):
            if cell in reached or not (grid.holds(cell) and alike(cell)):
                continue
            if not (walled and walls.crossing(centre, grid.centre(cell))):
                reached.add(cell)
                edge.append(cell)
    return reached


def fringe(grid: Grid, walls: Walls, terrain: Terrain, cells: set[Cell]) -> Iterator[Cell]:
    """The cells at a slanted wall whose floor is on this side, though their centre is not."""
    for cell, ground in terrain.items():
        if ground.part and cell not in cells:
            beside = cells.intersection(grid.beside(cell) + grid.diagonal_to(cell))
            if beside:
                (x, y), spot = grid.centre(cell), shapely.point_on_surface(region_of(ground.part))
                inside = x + spot.x, y + spot.y
                if any(not walls.crossing(inside, grid.centre(each)) for each in beside):
                    yield cell
