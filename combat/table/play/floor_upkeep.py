"""What keeps floors and passages whole, whatever a command has done to their maps."""

from collections.abc import Iterator

from combat.mat.board.terrain import Ground
from combat.table.engine.draft import Draft
from combat.table.indexes.mats import grid_of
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
    if start.terrain is not state.terrain and not draft.retraction:
        _level_ground(draft)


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
