"""What keeps floors and passages whole, whatever a command has done to their maps."""

from collections.abc import Iterator
from functools import lru_cache

from combat.mat.board.terrain import OPEN_GROUND, Ground
from combat.mat.geometry.grid import Cell
from combat.table.engine.draft import Draft
from combat.table.indexes.floors import floors_aloft
from combat.table.indexes.mats import grid_of, terrain_on
from combat.table.play.placement import lay
from combat.table.state.entities import Scene
from combat.table.state.passages import Passage
from combat.table.state.state import State


def keep_floors(draft: Draft) -> None:
    """After every command."""
    start, state = draft.start, draft.state
    if start.scenes is not state.scenes or start.passages is not state.passages:
        draft.drop(*loose_ends(state))
        draft.put(*(scene.but(below=None) for scene in unfounded(state)))
    # What is taken back is put back just as it was.
    if draft.retraction:
        return
    if start.terrain is not state.terrain:
        _level_ground(draft)
    if start.terrain is not state.terrain or start.scenes is not state.scenes:
        for floor in draft.state.scenes.derive(floors_aloft):
            _carry_ground_up(draft, floor)


def loose_ends(state: State) -> Iterator[Passage]:
    """Both ends of each passage that has lost one, or the cell that one was on."""

    def stands(end: Passage | None) -> bool:
        scene = state.scenes.get(end.scene) if end else None
        return bool(end and scene and grid_of(scene).holds(end.at))

    for end in state.passages.values():
        if not (stands(end) and stands(state.passages.get(end.other))):
            yield end


def unfounded(state: State) -> Iterator[Scene]:
    """Floors that lie over one that is gone."""
    return (each for each in state.scenes.values() if each.below and each.below not in state.scenes)


def _level_ground(draft: Draft) -> None:
    """What is painted on an upper floor lies at its level, and what is erased is air again."""
    for old, new in draft.state.terrain.since(draft.start.terrain).values():
        scene = draft.state.scenes.get(new.scene) if new else None
        if not (new and scene and scene.base == "air"):
            continue
        before = old.cells if old else {}
        levelled = {
            cell: ground.but(height_ft=feet)
            for cell, ground in new.cells.items()
            if (feet := _height_of(ground, before.get(cell), scene.level_ft)) != ground.height_ft
        }
        with draft.on(scene.id):
            lay(draft, levelled)


def _height_of(ground: Ground, was: Ground | None, level_ft: int) -> int:
    if ground.features:
        return ground.height_ft or level_ft
    return 0 if was and was.features and ground.height_ft == level_ft else ground.height_ft


def _carry_ground_up(draft: Draft, floor: Scene) -> None:
    """Ground below that reaches a floor's level is ground on it too, unless it has its own."""
    start, state = draft.start, draft.state
    was, scenes = start.scenes.get(floor.id), (floor.id, floor.below or "")
    alike = (terrain_on(start.terrain, it) == terrain_on(state.terrain, it) for it in scenes)
    if was and (was.below, was.level_ft) == (floor.below, floor.level_ft) and all(alike):
        return
    before, now = _outcrops(start, was) if was else {}, _outcrops(state, floor)
    had, has = (terrain_on(each.terrain, floor.id) for each in (start, state))
    # A change of level has moved what was carried up along with the rest.
    unchanged = had if was and was.level_ft != floor.level_ft else has
    stale = {cell for cell, ground in before.items() if unchanged[cell].painted == ground}
    bare = (cell for cell in now if cell not in has and grid_of(floor).holds(cell))
    with draft.on(floor.id):
        lay(draft, {cell: now.get(cell, OPEN_GROUND) for cell in (*stale, *bare)})


def _outcrops(state: State, floor: Scene) -> dict[Cell, Ground]:
    tiles = terrain_on(state.terrain, floor.below or "").tiles.values()
    return {
        cell: _outcrop(tile.cells[cell].painted)
        for tile in tiles
        for cell, feet in tile.heights.items()
        if feet >= floor.level_ft
    }


@lru_cache(256)
def _outcrop(ground: Ground) -> Ground:
    """It needs a floor of some kind, or the sky would show through."""
    return ground.with_floor(ground.floor or "earth", None)
