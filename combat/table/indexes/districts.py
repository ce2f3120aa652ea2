"""Tokens filed by where they stand, to find those near a cell without going through them all."""

from itertools import product

from combat.mat.geometry.grid import Cell
from combat.table.state.collection import Changes, Collection
from combat.table.state.entities import Token

_SIDE = 16  # cells
_Filed = dict[Cell, frozenset[str]]


def _district(token: Token | None, scene: str) -> Cell | None:
    return (token.at[0] // _SIDE, token.at[1] // _SIDE) if token and token.scene == scene else None


def _filed(last: _Filed | None, changes: Changes[Token], scene: str) -> _Filed:
    flipped: dict[Cell, set[str]] = {}
    for name, (old, new) in changes.items():
        for district in filter(None, {_district(old, scene)} ^ {_district(new, scene)}):
            flipped.setdefault(district, set()).add(name)
    filed = last or {}
    changed = {it: filed.get(it, frozenset()) ^ names for it, names in flipped.items()}
    return filed | changed if changed else filed


def standing_near(tokens: Collection[Token], scene: str, cell: Cell, cells: int) -> list[Token]:
    """In the order of the collection."""
    filed, (x, y) = tokens.fold(_filed, scene), cell
    columns, rows = (range((it - cells) // _SIDE, (it + cells) // _SIDE + 1) for it in cell)
    districts = filed if len(filed) < len(columns) * len(rows) else product(columns, rows)
    found = (tokens[name] for district in districts for name in filed.get(district, ()))
    near = (it.id for it in found if abs(it.at[0] - x) <= cells and abs(it.at[1] - y) <= cells)
    return tokens.in_order(near)
