"""Changing a scene's terrain."""

from collections.abc import Mapping

from combat.mat.board.terrain import Ground
from combat.mat.geometry.grid import Cell
from combat.table.engine.draft import Draft
from combat.table.state.entities import Chunk


def lay(draft: Draft, painted: Mapping[Cell, Ground]) -> None:
    chunks = Chunk.painted(draft.state.terrain, draft.scene.id, painted)
    draft.put(*(chunk for chunk in chunks if chunk.patches))
    draft.drop(*(chunk for chunk in chunks if not chunk.patches))
