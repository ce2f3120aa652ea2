"""Which props lie on each cell."""

from collections.abc import Mapping

from combat.mat.board.furnishings import Furnishing
from combat.mat.geometry.grid import Cell, Grid
from combat.table.indexes.mats import grid_of
from combat.table.state.collection import Changes
from combat.table.state.props import Prop
from combat.table.state.state import State

Filed = Mapping[Cell, tuple[Prop, ...]]


def props_by_cell(state: State, scene: str) -> Filed:
    return state.props.fold(_filed, scene, given=(grid_of(state.scenes[scene]),))


def furnishings_of(props: tuple[Prop, ...]) -> tuple[Furnishing, ...]:
    """In an order that owes nothing to their ids, or to when they were placed."""
    return tuple(sorted({prop.furnishing for prop in props}, key=Furnishing.model_dump_json))


def _filed(last: Filed | None, changes: Changes[Prop], scene: str, grid: Grid) -> Filed:
    filed = dict(last or {})
    for old, new in changes.values():
        for cell in old.cells(grid) if old and old.scene == scene else ():
            if rest := tuple(prop for prop in filed.pop(cell) if old and prop.id != old.id):
                filed[cell] = rest
        for cell in new.cells(grid) if new and new.scene == scene else ():
            filed[cell] = (*filed.get(cell, ()), *filter(None, [new]))
    return filed
