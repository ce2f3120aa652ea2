"""Painting terrain."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from combat.mat.grid import Cell
from combat.mat.size import Size
from combat.mat.terrain import DETAILS, Durability, Features, Ground, Look
from combat.model import Flag, Whole
from combat.table.draft import Draft
from combat.table.entities import CellField, Chunk
from combat.table.mats import mat_of
from combat.table.requests import Command

MAX_PAINTED = 50_000


class Paint(Command):
    """Replace what the cells had. No features erases them."""

    label = "painting"
    type: Literal["paint"] = "paint"
    cells: Annotated[tuple[CellField, ...], Field(min_length=1, max_length=MAX_PAINTED)]
    features: Features
    grade: Whole | None = Field(None, description="Of a slope, in percent.")
    built_for: Size | None = Field(None, description="Of stairs or a ladder.")
    durability: Durability | None = None
    look: Look | None = None
    layer: Flag = Field(False, description="Add to what the cells have, in place of replacing it.")

    def perform(self, draft: Draft) -> None:
        draft.check_on_mat(*self.cells)
        ground = Ground.read(self.model_dump(include={"features", *DETAILS}))
        terrain = mat_of(draft.state, draft.scene.id).terrain
        outcomes = {
            under: under.with_layer(ground) if self.layer else ground
            for under in {terrain[cell] for cell in self.cells}
        }
        lay(draft, {cell: outcomes[terrain[cell]] for cell in self.cells})


def lay(draft: Draft, painted: Mapping[Cell, Ground]) -> None:
    scene = draft.scene.id
    strokes: dict[str, dict[Cell, Ground]] = defaultdict(dict)
    for cell, ground in painted.items():
        strokes[Chunk.id_at(scene, cell)][cell] = ground
    chunks = []
    for chunk_id, stroke in strokes.items():
        old = draft.state.terrain.get(chunk_id)
        chunks.append(Chunk.of(chunk_id, scene, (old.cells if old else {}) | stroke))
    draft.put(*(chunk for chunk in chunks if chunk.patches))
    draft.drop(*(chunk for chunk in chunks if not chunk.patches))
