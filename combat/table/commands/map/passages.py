"""Building stairs, ladders, trapdoors and portals. It is preparation, and so is not logged."""

from typing import Literal

from pydantic import Field

from combat.mat.geometry.grid import Cell
from combat.model import Flag, Id, Json
from combat.refusal import Refusal
from combat.table.commands.map.landings import give_landing
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.indexes.floors import floor_above, passages_on, storeys_of
from combat.table.indexes.mats import grid_of
from combat.table.state.entities import CellField
from combat.table.state.passages import Passage, PassageKind, Way

_OF_BOTH_ENDS = {"kind", "locked", "secret"}
_OPPOSITE: dict[Way | None, Way | None] = {"up": "down", "down": "up", None: None}


class AddPassage(Command):
    """Join a cell of the scene that you look at to a cell of another, or of the same."""

    label = "adding a passage"
    type: Literal["add_passage"] = "add_passage"
    at: CellField
    scene: Id | None = Field(
        None, description="By default the floor above or below, as `way` has it or as there is one."
    )
    to: CellField | None = Field(None, description="By default, the same cell.")
    kind: PassageKind = "stairs"
    way: Way | None = Field(None, description="How it looks. By default, as the two floors lie.")
    locked: Flag = False
    secret: Flag = Field(False, description="Players neither see it nor can take it.")
    one_way: Flag = Field(False, description="It can be taken only from this end.")
    exit_only: Flag = Field(False, description="It can be taken only from the other end.")

    def perform(self, draft: Draft) -> Json:
        if self.one_way and self.exit_only:
            raise Refusal("invalid", "With both one_way and exit_only, nobody could take it.")
        scene, ids = self.scene or self._next_floor(draft), (draft.new_id(), draft.new_id())
        way = self.way or _way_to(draft, scene)
        near = Passage(id=ids[0], other=ids[1], scene=draft.scene.id, at=self.at, way=way)
        near = near.but(**self.model_dump(include=_OF_BOTH_ENDS))
        far = near.but(id=ids[1], other=ids[0], scene=scene, at=self.to or self.at)
        far = far.but(way=_OPPOSITE[way], exit_only=self.one_way)
        _put(draft, near.but(exit_only=self.exit_only), far)
        return {"id": near.id}

    def _next_floor(self, draft: Draft) -> str:
        above = floor_above(draft.state, draft.scene.id)
        floors = {"up": above and above.id, "down": draft.scene.below}
        usual = ("down", "up") if self.kind == "trapdoor" else ("up", "down")
        if scene := next(filter(None, map(floors.get, [self.way] if self.way else usual)), None):
            return scene
        where = {"up": "above", "down": "below", None: "above or below"}[self.way]
        raise Refusal("invalid", f"scene: there is no floor {where}, so say where it leads.")


class EditPassage(Command):
    """Change the fields given, as seen from this end."""

    label = "a change to a passage"
    type: Literal["edit_passage"] = "edit_passage"
    passage: Id
    at: CellField = (0, 0)
    scene: Id = "scene"
    to: CellField = (0, 0)
    kind: PassageKind = "stairs"
    way: Way | None = None
    locked: Flag = False
    secret: Flag = False
    one_way: Flag = Field(False, description="It can be taken only from this end.")

    def perform(self, draft: Draft) -> None:
        near, given = find_passage(draft, self.passage), self.given()
        far = draft.state.passages[near.other]
        both = {name: given[name] for name in given.keys() & _OF_BOTH_ENDS}
        scene = given.get("scene", far.scene)
        way = given.get("way", near.way if scene == far.scene else _way_to(draft, scene))
        near = near.but(**both, at=given.get("at", near.at), way=way)
        far = far.but(**both, scene=scene, at=given.get("to", far.at), way=_OPPOSITE[way])
        if "one_way" in given:
            near, far = near.but(exit_only=False), far.but(exit_only=self.one_way)
        _put(draft, near, far)


class RemovePassage(Command):
    """Remove both of its ends."""

    label = "removing a passage"
    type: Literal["remove_passage"] = "remove_passage"
    passage: Id

    def perform(self, draft: Draft) -> None:
        end = find_passage(draft, self.passage)
        draft.drop(end, draft.state.passages[end.other])


def find_passage(draft: Draft, passage_id: str) -> Passage:
    end = draft.state.passages.get(passage_id)
    if end is None or end.scene != draft.scene.id:
        raise Refusal("not_found", "There is no such passage.")
    return end


def _way_to(draft: Draft, scene: str) -> Way | None:
    storeys, here = [each.id for each in storeys_of(draft.state, draft.scene.id)], draft.scene.id
    if scene == here or scene not in storeys:
        return None
    return "up" if storeys.index(scene) < storeys.index(here) else "down"


def _put(draft: Draft, near: Passage, far: Passage) -> None:
    draft.check_on_mat(near.at)
    scene = draft.state.scenes.get(far.scene)
    if scene is None:
        raise Refusal("not_found", "That passage would lead nowhere: there is no such scene.")
    if not grid_of(scene).holds(far.at):
        off = f"{list(far.at)} is off {scene.name}, which is {scene.width} by {scene.height}"
        raise Refusal("invalid", f"That passage would lead nowhere: {off}.")
    draft.put(near, far)
    check_leads_on(draft, near)
    for end in (near, far):
        old = draft.start.passages.get(end.id)
        if not old or (old.scene, old.at) != (end.scene, end.at):
            give_landing(draft, end)


def check_leads_on(draft: Draft, end: Passage) -> None:
    """For one that has just been put somewhere."""

    def goal(of: Passage) -> tuple[str, Cell]:
        far = draft.state.passages[of.other]
        return far.scene, far.at

    if goal(end) == (end.scene, end.at):
        raise Refusal("invalid", "That passage would lead to its own cell.")
    for each in passages_on(draft.state, end.scene):
        if each.at == end.at and each.id != end.id and goal(each) == goal(end):
            raise Refusal("conflict", "A passage already joins those two cells.")
