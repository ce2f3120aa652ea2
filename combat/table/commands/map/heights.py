"""The height of the ground."""

from typing import Annotated, Literal

from pydantic import Field

from combat.mat.board.terrain import Height
from combat.table.commands.map.terrain import MAX_PAINTED, terrain_of
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.play.placement import lay
from combat.table.state.entities import CellField


class SetHeight(Command):
    """Raise or lower the ground. What is painted on it stays, and tokens keep their altitude."""

    label = "a change of height"
    type: Literal["set_height"] = "set_height"
    cells: Annotated[tuple[CellField, ...], Field(min_length=1, max_length=MAX_PAINTED)]
    feet: Height

    def perform(self, draft: Draft) -> None:
        draft.check_on_mat(*self.cells)
        terrain = terrain_of(draft)
        unders = {cell: terrain[cell] for cell in self.cells}
        kinds = {id(under): under for under in unders.values()}
        raised = {kind: under.but(height_ft=self.feet) for kind, under in kinds.items()}
        lay(draft, {cell: raised[id(under)] for cell, under in unders.items()})
