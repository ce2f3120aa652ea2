"""Painting a rule set's fixtures."""

from typing import Annotated, Literal

from pydantic import Field

from combat.model import Flag, Id, Json, Name
from combat.refusal import Refusal
from combat.table.commands.map.markers import find_zone
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.state.entities import CellField
from combat.table.state.zones import Zone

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


COMMANDS: tuple[type[Command], ...] = (AddFixture, EditFixture, RemoveFixture)
