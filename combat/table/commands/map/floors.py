"""Scenes that lie over one another, cell for cell."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from combat.mat.board.heights import CLIFF_FT
from combat.mat.board.terrain import MAX_HEIGHT_FT, Height
from combat.model import Json, Name
from combat.refusal import Refusal
from combat.table.commands.map.scenes import open_scene
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.indexes.floors import floor_above, storeys_of
from combat.table.indexes.mats import terrain_on
from combat.table.play.placement import lay
from combat.table.state.entities import Scene
from combat.table.state.names import numbered

STOREY_FT = 10
Storey = Annotated[Height, Field(ge=CLIFF_FT)]


class AddFloor(Command):
    """Add an aligned scene over or under the one that you look at, and look at it."""

    label = "adding a floor"
    type: Literal["add_floor"] = "add_floor"
    where: Literal["above", "below"]
    name: Name | None = None
    height_ft: Storey = Field(STOREY_FT, description="Of a floor above, over this one.")

    def perform(self, draft: Draft) -> Json:
        here, state, above = draft.scene, draft.state, self.where == "above"
        if there := floor_above(state, here.id) if above else state.scenes.get(here.below or ""):
            raise Refusal("conflict", f"{there.name} is already the floor {self.where} this one.")
        if not above and "height_ft" in self.given():
            raise Refusal("invalid", "height_ft: only a floor above has a height.")
        floor = Scene(
            id=draft.new_id(),
            name=self.name or _name(draft, "Upper floor" if above else "Cellar"),
            name_from_file=False,
            **here.model_dump(include={"width", "height", "grid", "fog", "lighting", "theme"}),
        )
        if above:
            floor = floor.but(base="air", below=here.id, level_ft=_level(here, self.height_ft))
        else:
            floor = floor.but(base="rock")
            draft.put(here.but(below=floor.id))
        open_scene(draft, floor)
        return {"id": floor.id}


class EditFloor(Command):
    """Set how high the floor that you look at is over the one below. Those above it move too."""

    label = "a floor’s height"
    type: Literal["edit_floor"] = "edit_floor"
    height_ft: Storey

    def perform(self, draft: Draft) -> None:
        here, storeys = draft.scene, storeys_of(draft.state, draft.scene.id)
        if not (here.below and here.level_ft):
            raise Refusal("invalid", f"{here.name} was not added as a floor above another.")
        rise = _level(draft.state.scenes[here.below], self.height_ft) - here.level_ft
        for floor in storeys[: storeys.index(here) + 1]:
            painted = terrain_on(draft.state.terrain, floor.id)
            _check_heights(
                it + rise for it in (floor.level_ft, *(g.height_ft for g in painted.values()))
            )
            draft.put(floor.but(level_ft=floor.level_ft + rise))
            with draft.on(floor.id):
                lay(
                    draft, {at: it.but(height_ft=it.height_ft + rise) for at, it in painted.items()}
                )


def _name(draft: Draft, usual: str) -> str:
    taken = {scene.name for scene in draft.state.scenes.values()}
    return numbered(usual, 1, taken, first=2)[0] if usual in taken else usual


def _level(below: Scene, storey_ft: int) -> int:
    _check_heights([below.level_ft + storey_ft])
    return below.level_ft + storey_ft


def _check_heights(heights: Iterable[int]) -> None:
    if any(abs(feet) > MAX_HEIGHT_FT for feet in heights):
        raise Refusal("too_large", f"height_ft: no ground can lie over {MAX_HEIGHT_FT:,} ft high.")
