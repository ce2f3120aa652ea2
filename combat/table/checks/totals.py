"""Limits on what many different commands can add to."""

from collections.abc import Callable
from typing import NamedTuple

from pydantic_core import to_json

from combat.limits import MAX_AREAS, MAX_FIXTURES
from combat.refusal import Refusal
from combat.table.checks.integrity import check_command
from combat.table.engine.draft import Draft
from combat.table.engine.vantage import Vantage
from combat.table.indexes.occupancy import owned_on
from combat.table.state.entities import Chunk, Token
from combat.table.state.state import State
from combat.table.state.zones import TRAP, Zone, in_section

MAX_PAINTED_BLOCKS = 40_000
MAX_FIXTURE_CELLS = 250_000
MAX_SHEET_BYTES = 20_000_000
MAX_SEERS = 100


class _Limit(NamedTuple):
    what: str
    most: int
    measure: Callable[[State], int]
    # What counts against a player, who would otherwise learn of secrets from a refusal. It is None
    # where a player's commands can add little or nothing.
    known: Callable[[Vantage], int] | None = None
    holder: str = "A table"


def _sheet_bytes(token: Token) -> int:
    return len(to_json(token.sheet))


def _cells(zone: Zone) -> int:
    return 0 if zone.kind == TRAP else len(zone.cells)


def _own_tokens(vantage: Vantage) -> list[Token]:
    owned = owned_on(vantage.state.tokens, vantage.seat.scene)
    return [token for token in owned if token.obeys(vantage.seat)]


def _known_areas(vantage: Vantage) -> int:
    """Under fog, only their own are sure to be in a player's view."""
    own = {token.id for token in _own_tokens(vantage)}
    known = filter(vantage.knows_area, in_section(vantage.state.zones, "areas"))
    return sum(vantage.chart is None or area.token in own for area in known)


def _most_seers(state: State) -> int:
    fogged = (scene.id for scene in state.scenes.values() if scene.fog == "sight")
    return max((len([*owned_on(state.tokens, scene)]) for scene in fogged), default=0)


_LIMITS = (
    _Limit(
        f"painted blocks of {Chunk.SIDE} × {Chunk.SIDE} cells",
        MAX_PAINTED_BLOCKS,
        lambda state: len(state.terrain),
    ),
    _Limit("cells of hazard", MAX_FIXTURE_CELLS, lambda state: state.zones.total(_cells)),
    _Limit(
        "hazards and objects",
        MAX_FIXTURES,
        lambda state: len(in_section(state.zones, "fixtures")),
        lambda vantage: sum(zone.section == "fixtures" for zone in vantage.zones()),
    ),
    _Limit("areas", MAX_AREAS, lambda state: len(in_section(state.zones, "areas")), _known_areas),
    _Limit(
        "bytes of tokens’ sheets",
        MAX_SHEET_BYTES,
        lambda state: state.tokens.total(_sheet_bytes),
        lambda vantage: sum(map(_sheet_bytes, _own_tokens(vantage))),
    ),
    _Limit("players’ tokens", MAX_SEERS, _most_seers, holder="A scene with fog by sight"),
)


def check_bulk(draft: Draft) -> None:
    """A table that is already past a limit plays on, as long as that part does not grow."""
    for what, most, measure, known, holder in _LIMITS:
        if draft.seat.is_gm or known:
            amount = measure(draft.state)
            grown = amount > most and amount > measure(draft.start)
            if grown and (draft.seat.is_gm or (known and known(draft.known()) > most)):
                raise Refusal("too_large", f"{holder} holds at most {most:,} {what}.")
    check_command(draft.start, draft.state, draft.rules)
