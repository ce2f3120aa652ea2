"""Scenes, and who is on which."""

from typing import Literal

from pydantic import Field

from combat.mat.grid import GridKind
from combat.model import Id, Json, Name
from combat.refusal import Refusal
from combat.table.draft import Draft
from combat.table.entities import Scene, Side
from combat.table.naming import numbered
from combat.table.requests import Command

MAX_SCENES = 200


class AddScene(Command):
    """Add an empty scene and look at it. Players stay where they are, and learn nothing."""

    label = "adding a scene"
    type: Literal["add_scene"] = "add_scene"
    name: Name | None = None
    width: Side = 30
    height: Side = 20
    grid: GridKind | None = Field(None, description="By default, that of the scene you look at.")

    def perform(self, draft: Draft) -> Json:
        taken = {scene.name for scene in draft.state.scenes.values()}
        scene = Scene(
            id=draft.new_id(),
            name=self.name or numbered("Scene", 1, taken, first=len(taken) + 1)[0],
            width=self.width,
            height=self.height,
            grid=self.grid or draft.scene.grid,
        )
        draft.put(scene, draft.seat.but(scene=scene.id))
        check_scene_room(draft)
        return {"id": scene.id}


class ViewScene(Command):
    """Look at another scene. Your commands act on the one that you look at."""

    label = "looking at a scene"
    type: Literal["view_scene"] = "view_scene"
    scene: Id

    def perform(self, draft: Draft) -> None:
        draft.undo_by = "nobody"
        draft.put(draft.seat.but(scene=scene_by_id(draft, self.scene).id))


def scene_by_id(draft: Draft, scene_id: str) -> Scene:
    if scene_id not in draft.state.scenes:
        raise Refusal("not_found", "There is no such scene.")
    return draft.state.scenes[scene_id]


def check_scene_room(draft: Draft) -> None:
    """For a command that has just put a new scene."""
    draft.check_room("scenes", len(draft.state.scenes), MAX_SCENES)


COMMANDS: tuple[type[Command], ...] = (AddScene, ViewScene)
