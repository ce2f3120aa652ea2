"""What follows from seats that only watch, and from seats that have been removed."""

from collections.abc import Iterable, Iterator

from combat.table.engine.draft import Draft
from combat.table.indexes.sight import is_kept
from combat.table.state.entities import Entity, Seat, Table, Token
from combat.table.state.entry import Change
from combat.table.state.scenes import Memory, chart_holding
from combat.table.state.state import State


def follow_stage(draft: Draft) -> list[Seat]:
    """Bring the spectators to the scene where newcomers arrive, and return those who came."""
    state = draft.state
    behind = state.seats.derive(_behind, state.stage)
    if behind:
        draft.put(*(seat.but(scene=state.stage) for seat in behind))
    return list(behind)


def _behind(seats: Iterable[Seat], stage: str) -> list[Seat]:
    return [seat for seat in seats if seat.is_spectator and seat.scene != stage]


def as_of_now(state: State, changes: Iterable[Change]) -> Iterator[Change]:
    """An old deed's changes, with what is no deed left as it is today, so that it blocks none.

    That is names, where the GM and the spectators look, the lock, and who has been removed.
    """
    for key, before, after in changes:
        thing = before or after
        if isinstance(thing, Seat) and not _still_plays(state, thing):
            continue
        if isinstance(thing, Memory) and not is_kept(state, chart_holding(thing)):
            continue
        yield Change(key, _today(state, before), _today(state, after))


def _still_plays(state: State, seat: Seat) -> bool:
    return seat.is_player and seat.id in state.seats


def _today(state: State, entity: Entity | None) -> Entity | None:
    match entity:
        case Seat():
            return entity.but(name=state.seats[entity.id].name)
        case Table():
            return entity.but(locked=state.table.locked)
        case Token() if entity.owner and entity.owner not in state.seats:
            return entity.but(owner=None)
    return entity
