"""Somewhere to stand, where a passage comes out in the air or the rock of a floor."""

from combat.mat.board.terrain import Ground
from combat.mat.editing.flood import flood, fringe
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.polygons import region_of_cells
from combat.table.commands.map.rooms import dig
from combat.table.commands.map.terrain import all_shut, terrain_of
from combat.table.engine.draft import Draft
from combat.table.indexes.floors import floor_above, is_aloft
from combat.table.indexes.mats import terrain_on
from combat.table.play.placement import lay
from combat.table.state.passages import Passage
from combat.table.state.state import on_scene


def give_landing(draft: Draft, end: Passage) -> None:
    with draft.on(end.scene):
        floor, terrain = draft.scene, terrain_of(draft)
        if end.at in terrain or floor.backdrop:
            return
        if is_aloft(floor):
            under = terrain_on(draft.state.terrain, floor.below or "")
            own = any(under[cell].height_ft < floor.level_ft for cell in terrain)
            cells = {end.at: Ground(features=("planks",))} if own else _roof(draft, end.at)
            lay(draft, {cell: ground for cell, ground in cells.items() if cell not in terrain})
        elif floor.base == "rock" and floor_above(draft.state, floor.id):
            if terrain.tiles:
                dig(draft, region_of_cells(draft.grid, [end.at]))
            # Among walls with no floor, there is no telling a room from the rock.
            elif not any(on_scene(draft.state.walls, floor.id)):
                dig(draft, region_of_cells(draft.grid, _round(draft, end.at)))


def _roof(draft: Draft, at: Cell) -> dict[Cell, Ground]:
    """Over the room that the cell is in, on the floor below, or else just round it."""
    below = draft.scene.below or ""
    under, walls = terrain_on(draft.state.terrain, below), draft.state.walls.derive(all_shut, below)
    if (style := under[at].floor) in (None, "earth"):
        return dict.fromkeys(_round(draft, at), Ground(features=("planks",)))
    room = flood(draft.grid, walls, at, lambda cell: under[cell].floor == style)
    room.update(fringe(draft.grid, walls, under, room))
    return {
        cell: Ground(features=("planks",), part=None if cell == at else under[cell].part)
        for cell in room
    }


def _round(draft: Draft, at: Cell) -> list[Cell]:
    grid = draft.grid
    return [cell for cell in (at, *grid.beside(at), *grid.diagonal_to(at)) if grid.holds(cell)]
