"""Props in a view. A player's come from the ground that they know, and so have no ids."""

from collections.abc import Container, Mapping
from functools import lru_cache
from hashlib import sha256

from combat.mat.board.furnishings import Furnishing
from combat.mat.geometry.grid import Cell, Grid
from combat.model import Json
from combat.table.engine.vantage import Vantage
from combat.table.indexes.apparent_walls import hidden_cells
from combat.table.state.entities import Chunk
from combat.table.state.props import Prop


def props_view(vantage: Vantage) -> Json:
    state, scene = vantage.state, vantage.scene.id
    if vantage.seat.is_gm:
        return state.props.project(_whole, scene, given=(vantage.grid,))
    if vantage.chart:
        by_chunk = state.known_terrain.project(_in_chunk, vantage.chart)
    else:
        by_chunk = state.terrain.project(_in_chunk, scene, given=(hidden_cells(state, scene),))
    return state.tables.fold(_together, vantage.chart or scene, given=(by_chunk,))


def _whole(prop: Prop, scene: str, grid: Grid) -> Json | None:
    if prop.scene != scene:
        return None
    cells = list(map(list, prop.cells(grid)))
    return prop.model_dump(mode="json", exclude={"id", "scene"}) | {"cells": cells}


def _in_chunk(chunk: Chunk, scene: str, hidden: Container[Cell] = ()) -> Json | None:
    patches = chunk.patches if chunk.scene == scene else ()
    known = (it for it, cells in patches if it.props and any(at not in hidden for at in cells))
    return dict(_named(prop) for ground in known for prop in ground.props) or None


@lru_cache(16_384)
def _named(prop: Furnishing) -> tuple[str, Json]:
    return sha256(prop.model_dump_json().encode()).hexdigest()[:12], prop.as_json()


def _together(last: Json | None, _: object, _scene: str, by_chunk: Mapping[str, Json]) -> Json:
    """It starts afresh when the props of any chunk are others."""
    if last is not None:
        return last
    return {name: prop for props in by_chunk.values() for name, prop in props.items()}
