"""Placing, changing and scattering props."""

from collections.abc import Iterable
from random import Random
from typing import Literal

from pydantic import Field

from combat.limits import MAX_LIGHT_FT
from combat.mat.board.furnishings import (
    MAX_PROP_SIDE,
    MIN_PROP_SIDE,
    OfferedKind,
    PropCost,
    PropSide,
)
from combat.mat.board.mat import Mat
from combat.mat.board.prop_kinds import (
    FIRELIGHT,
    PICTURE,
    PROP_KINDS,
    USUAL_FIELDS,
    PropCover,
    unsuited,
)
from combat.mat.board.terrain import Stature
from combat.mat.editing.scattering import spots_along
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.segments import Box
from combat.model import Flag, Id, Json, Number, Whole, tidy
from combat.refusal import Refusal
from combat.table.commands.map.markers import AnyPoint, Colour, Stroke, find
from combat.table.commands.map.walls import check_near_map
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.indexes.floors import is_aloft
from combat.table.play.placement import set_props
from combat.table.state.entities import Scene
from combat.table.state.props import Prop

MAX_SCATTERED = 500
_MAX_TRIED = 5_000  # spots, since a stroke may find no room at all


class _Furnishing(Command):
    """What is left out of a new prop is as its kind has it."""

    size: tuple[PropSide, PropSide] = Field((1, 1), description="In cells, before it is turned.")
    turn: Number = Field(0, ge=-360, le=360, description="Degrees clockwise.")
    cover: PropCover = Field("none", description="Full cover also bars the way, and sight.")
    cost: PropCost = Field(0, description="More move points for a step onto it.")
    height_ft: Stature | None = Field(None, description="With full cover. Null for no top.")
    bridge: Flag = Field(False, description="It carries a walker over the ground under it.")
    light_ft: Number = Field(0, ge=0, le=MAX_LIGHT_FT, description="To the end of its dim light.")
    colour: Colour = Field(FIRELIGHT, description="Of its light.")

    def changed(self, prop: Prop) -> Prop:
        given = self.given("prop", "kind", "picture", "points", "width", "spacing", "seed")
        prop = prop.but(**given | {"turn": given.get("turn", prop.turn) % 360})
        for name, (none, reason) in unsuited(prop.cover).items():
            if given.get(name):
                raise Refusal("invalid", f"{name}: {reason}.")
            prop = prop.but(**{name: none})
        return prop


def new_prop(draft: Draft, kind: str, **fields: object) -> Prop:
    usual = {name: getattr(PROP_KINDS[kind], name) for name in USUAL_FIELDS}
    return Prop.read({"id": draft.new_id(), "scene": draft.scene.id, "kind": kind} | usual | fields)


def _picture_for(draft: Draft, kind: str, picture: str | None) -> str | None:
    if (kind == PICTURE) != bool(picture):
        raise Refusal("invalid", f"picture: this goes with the kind “{PICTURE}”, which needs one.")
    if picture and not any(prop.picture == picture for prop in draft.state.props.values()):
        raise Refusal("not_found", "No prop has that picture any more. Upload it again.")
    return picture


def _put(draft: Draft, prop: Prop) -> Json:
    if not Box.around(draft.grid).holds(prop.at):
        raise Refusal("invalid", f"The middle of the {prop.name} would be off the map.")
    set_props(draft, [prop])
    return {"id": prop.id}


class AddProp(_Furnishing):
    """Place a prop. What is left out is as its kind has it."""

    label = "placing a prop"
    type: Literal["add_prop"] = "add_prop"
    kind: OfferedKind
    at: AnyPoint = Field(description="Its middle.")
    picture: Id | None = Field(None, description="That of another prop of this table.")

    def perform(self, draft: Draft) -> Json:
        picture = _picture_for(draft, self.kind, self.picture)
        return _put(draft, self.changed(new_prop(draft, self.kind, at=self.at, picture=picture)))


class AddPictureProp(_Furnishing):
    """Sent by the server for a picture that it has stored, so no client may send it."""

    label = "placing a prop"
    internal = True
    type: Literal["add_picture_prop"] = "add_picture_prop"
    at: AnyPoint
    picture: Id

    def perform(self, draft: Draft) -> Json:
        prop = self.changed(new_prop(draft, PICTURE, at=self.at, picture=self.picture))
        return _put(draft, prop) | {"picture": self.picture}


class EditProp(_Furnishing):
    """Change the fields given. Another `cover` clears those that do not go with it."""

    label = "a change to a prop"
    type: Literal["edit_prop"] = "edit_prop"
    prop: Id
    at: AnyPoint = (0, 0)

    def perform(self, draft: Draft) -> None:
        _put(draft, self.changed(find(draft, draft.state.props, self.prop, "prop")))


class ScatterProps(_Furnishing):
    """Strew props along a stroke. Their sizes vary a little, and with no `turn` so does that.

    They keep off roads, water, walls, rock, tokens and whatever stands there already.
    """

    label = "scattering props"
    type: Literal["scatter_props"] = "scatter_props"
    kind: OfferedKind
    points: Stroke
    width: Number = Field(3, ge=1, le=20, description="Of the stroke, in cells.")
    spacing: Number = Field(1.2, ge=0.5, le=6, description="Between middles, in props' lengths.")
    picture: Id | None = None
    seed: Whole | None = Field(None, ge=0, le=2**53)

    def perform(self, draft: Draft) -> Json:
        check_near_map(draft, self.points)
        picture = _picture_for(draft, self.kind, self.picture)
        usual = self.changed(new_prop(draft, self.kind, at=(0, 0), picture=picture))
        random, mat = Random(draft.new_id() if self.seed is None else self.seed), draft.mat()
        gap = max(1, max(usual.size) * self.spacing)
        placed: list[Prop] = []
        taken: set[Cell] = set()
        spots = spots_along(self.points, self.width, gap, random, Box.around(mat.grid))
        for tried, at in enumerate(spots):
            prop = self._varied(usual, random).but(at=at)
            cells = prop.cells(mat.grid)
            if taken.isdisjoint(cells) and self._has_room(mat, draft.scene, prop, cells):
                taken.update(cells)
                placed.append(prop.but(id=draft.new_id()))
            if len(placed) > MAX_SCATTERED or tried > _MAX_TRIED:
                most = f"It can cover room for {MAX_SCATTERED} props."
                raise Refusal("too_large", f"That stroke is too long or too wide. {most}")
        if not placed:
            raise Refusal("occupied", f"There is no free ground for the {usual.name} there.")
        set_props(draft, placed)
        return {"ids": [prop.id for prop in placed]}

    def _varied(self, prop: Prop, random: Random) -> Prop:
        scale = random.uniform(0.85, 1.15)
        size = [
            tidy(round(min(max(side * scale, MIN_PROP_SIDE), MAX_PROP_SIDE), 2))
            for side in prop.size
        ]
        turned = "turn" in self.model_fields_set
        return prop.but(size=size, turn=prop.turn if turned else random.randrange(360))

    def _has_room(self, mat: Mat, scene: Scene, prop: Prop, cells: Iterable[Cell]) -> bool:
        needs_floor = is_aloft(scene) or (scene.base == "rock" and not scene.backdrop)
        for cell in cells:
            ground = mat.terrain[cell]
            if ground.thing or ground.props or mat.on(cell) or "road" in ground.features:
                return False
            if (ground.wet and not PROP_KINDS[self.kind].wet) or ground.bridge:
                return False
            if needs_floor and (ground.part or not ground.features):
                return False
            if mat.walls.crossing(prop.at, mat.grid.centre(cell)):
                return False
        return True
