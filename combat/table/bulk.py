"""Limits on what many different commands can add to."""

from collections.abc import Callable

from pydantic_core import to_json

from combat.table.draft import Draft
from combat.table.entities import Chunk, Token
from combat.table.fixtures import Fixture
from combat.table.state import State

MAX_PAINTED_BLOCKS = 40_000
MAX_FIXTURE_CELLS = 250_000
MAX_SHEET_BYTES = 20_000_000


def _sheet_bytes(token: Token) -> int:
    return len(to_json(token.sheet))


def _cells(fixture: Fixture) -> int:
    return len(fixture.cells)


def _in_sheets(state: State) -> int:
    return state.tokens.total(_sheet_bytes)


_LIMITS: tuple[tuple[str, str, int, Callable[[State], int]], ...] = (
    (
        "terrain",
        f"painted blocks of {Chunk.SIDE} × {Chunk.SIDE} cells",
        MAX_PAINTED_BLOCKS,
        lambda state: len(state.terrain),
    ),
    (
        "fixtures",
        "cells of hazard",
        MAX_FIXTURE_CELLS,
        lambda state: state.fixtures.total(_cells),
    ),
    ("tokens", "bytes of tokens’ sheets", MAX_SHEET_BYTES, _in_sheets),
)


def check_bulk(draft: Draft) -> None:
    """A table that is already past a limit plays on, as long as that part does not grow."""
    for collection, what, limit, measure in _LIMITS:
        if getattr(draft.state, collection) is not getattr(draft.start, collection):
            amount = measure(draft.state)
            if amount > limit and amount > measure(draft.start):
                draft.check_room(what, amount, limit)
