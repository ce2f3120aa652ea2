"""Lasting areas, and a rule set's fixtures."""

from typing import Annotated, Literal

from pydantic import Field

from combat.model import Flag, Id, Json, Name
from combat.refusal import Refusal
from combat.table.commands.map.markers import find_zone
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.play.aiming import Aim
from combat.table.state.entities import CellField
from combat.table.state.zones import AREA, Outline, Zone

MAX_CELLS = 2_500

Cells = Annotated[
    tuple[CellField, ...], Field(max_length=MAX_CELLS, description="None is the whole scene.")
]


class AddFixture(Command):
    """Paint one of the rule set's kinds of fixture, such as a hazard."""

    label = "painting a hazard"
    type: Literal["add_fixture"] = "add_fixture"
    kind: Name
    cells: Cells = ()
    hidden: Flag = False
    details: Json = Field(default_factory=dict, description="The kind's own fields.")

    def perform(self, draft: Draft) -> Json:
        kinds = {name: kind for name, kind in draft.rules.zones.items() if kind.painted}
        if self.kind not in kinds:
            raise Refusal("invalid", f"kind: these rules have {', '.join(kinds) or 'none'}.")
        draft.check_on_mat(*self.cells)
        details = kinds[self.kind].read(self.details)
        details.check_typed(draft.known(), None)
        fixture = Zone(
            id=draft.new_id(),
            scene=draft.scene.id,
            kind=self.kind,
            cells=tuple(sorted(set(self.cells))),
            hidden=self.hidden,
            details=details.as_json(),
        )
        draft.put(fixture)
        return {"id": fixture.id}


class EditFixture(Command):
    """Change the fields given."""

    label = "a change to a hazard"
    type: Literal["edit_fixture"] = "edit_fixture"
    fixture: Id
    cells: Cells = ()
    hidden: Flag = False
    details: Json = Field(default_factory=dict, description="Only the fields to change.")

    def perform(self, draft: Draft) -> None:
        fixture = find_zone(draft, self.fixture, "fixtures")
        kind = draft.rules.zones[fixture.kind]
        draft.check_on_mat(*self.cells)
        changes = self.given("fixture")
        if "cells" in changes:
            changes["cells"] = sorted(set(self.cells))
            if not kind.painted and len(changes["cells"]) != 1:
                raise Refusal("invalid", "An object lies on one cell.")
        details = kind.read(fixture.details | self.details)
        details.check_typed(draft.known(), kind.read(fixture.details))
        changes["details"] = details.as_json()
        draft.put(fixture.but(**changes))


class RemoveFixture(Command):
    """Take a hazard or an object off the mat."""

    label = "removing a hazard or object"
    type: Literal["remove_fixture"] = "remove_fixture"
    fixture: Id

    def perform(self, draft: Draft) -> None:
        draft.drop(find_zone(draft, self.fixture, "fixtures"))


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
            spared=tuple(draft.grid.footprint(caster.at, caster.fills))
            if caster and spares
            else (),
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
