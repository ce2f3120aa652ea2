"""Areas that stay on the mat."""

from typing import Literal

from pydantic import Field

from combat.model import Flag, Id, Json, Name
from combat.refusal import Refusal
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.play.aiming import Aim
from combat.table.state.zones import AREA, Outline, Zone


class AddArea(Aim, Command):
    """Leave an area on the mat. A player names their own token as its caster."""

    label = "leaving an area"
    for_players = True
    type: Literal["add_area"] = "add_area"
    name: Name | None = None
    follows: Flag = Field(False, description="Move with the caster, as an aura. Bursts only.")

    def perform(self, draft: Draft) -> Json:
        caster = draft.own_token(self.token) if self.token else self.secret_source(draft.known())
        if caster is None and (self.follows or not draft.seat.is_gm):
            raise Refusal("invalid", "Select the token that this area comes from.")
        if self.follows and self.shape != "burst":
            raise Refusal("invalid", "Only a burst can follow a token.")
        spares = self.shape != "burst"
        outline = Outline(
            **self.model_dump(include={"shape", "radius_ft", "toward", "follows", "ignores_cover"}),
            centre=self.spread(draft.known()).origin,
            spared=tuple(draft.grid.footprint(caster.at, caster.size)) if caster and spares else (),
        )
        area = Zone(
            id=draft.new_id(),
            scene=draft.scene.id,
            kind=AREA,
            outline=outline,
            token=caster.id if caster else None,
            details={"name": self.name or ("Aura" if self.follows else self.shape.capitalize())},
        )
        draft.put(area)
        return {"id": area.id}


class RemoveArea(Command):
    """Take an area off the mat. A player can remove those of their own tokens."""

    label = "removing an area"
    for_players = True
    type: Literal["remove_area"] = "remove_area"
    area: Id

    def perform(self, draft: Draft) -> None:
        area = draft.zone(self.area)
        if not (area and area.outline and draft.known().knows_area(area)):
            raise Refusal("not_found", "There is no such area.")
        if not (draft.seat.is_gm or (area.token and draft.token(area.token).obeys(draft.seat))):
            raise Refusal("forbidden", "That area is not yours.")
        draft.drop(area)
