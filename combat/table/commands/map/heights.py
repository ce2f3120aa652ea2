"""The height of the ground."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from combat.mat.board.terrain import Height
from combat.mat.editing.flood import flood
from combat.mat.geometry.grid import Cell
from combat.table.commands.map.terrain import MAX_PAINTED, all_shut, terrain_of
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.play.placement import lay
from combat.table.state.entities import CellField


class _Levelling(Command):
    label = "a change of height"
    feet: Height

    def level(self, draft: Draft, cells: Iterable[Cell]) -> None:
        terrain = terrain_of(draft)
        unders = {cell: terrain[cell] for cell in cells}
        # Neighbours share one ground, and comparing by value is slow over a whole map.
        kinds = {id(under): under for under in unders.values()}
        raised = {kind: under.but(height_ft=self.feet) for kind, under in kinds.items()}
        lay(draft, {cell: raised[id(under)] for cell, under in unders.items()})


class SetHeight(_Levelling):
    """Raise or lower the ground. What is painted on it stays, and tokens keep their altitude."""

    type: Literal["set_height"] = "set_height"
    cells: Annotated[tuple[CellField, ...], Field(min_length=1, max_length=MAX_PAINTED)]

    def perform(self, draft: Draft) -> None:
        draft.check_on_mat(*self.cells)
        self.level(draft, self.cells)


class FillHeight(_Levelling):
    """Set the height outward from a cell, as far as walls, doors and ground of another height."""

    type: Literal["fill_height"] = "fill_height"
    at: CellField

    def perform(self, draft: Draft) -> None:
        draft.check_on_mat(self.at)
        terrain, walls = terrain_of(draft), draft.state.walls.derive(all_shut, draft.scene.id)
        now = terrain[self.at].height_ft
        self.level(draft, flood(draft.grid, walls, self.at, lambda c: terrain[c].height_ft == now))
