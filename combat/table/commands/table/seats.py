"""Joining a table, watching it, changing one's name, and being removed."""

from collections.abc import Iterable
from itertools import chain, count
from typing import Literal

from pydantic import Field

from combat.model import Id, Json, Name
from combat.refusal import Refusal
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.state.entities import Seat
from combat.table.state.log import strong
from combat.table.state.names import look_of, visible
from combat.table.state.state import State


class AddSpectator(Command):
    """Sent by the server, which hands out the seat's key, so no client may send it."""

    label = "a spectator link"
    internal = True
    type: Literal["add_spectator"] = "add_spectator"

    def perform(self, draft: Draft) -> Json:
        draft.undo_by = "nobody"
        name = _distinct_name(draft.seats.values(), "Spectators")
        seat = Seat(id=draft.new_id(), name=name, role="spectator", scene=draft.state.stage)
        draft.put(seat)
        return {"id": seat.id}


class RemoveSeat(Command):
    """Remove a player or a spectator link for good. A player's tokens pass to the GM."""

    label = "removing a seat"
    type: Literal["remove_seat"] = "remove_seat"
    seat: Id

    def perform(self, draft: Draft) -> None:
        seat = draft.state.seats.require(self.seat, "seat")
        if seat.is_gm:
            raise Refusal("invalid", "A table needs its GM.")
        draft.undo_by = "nobody"
        draft.drop(seat)
        draft.put(*(t.but(owner=None) for t in draft.state.tokens.values() if t.owner == seat.id))
        if seat.is_player:
            draft.tell("The GM removes ", strong(seat.name), " from the table", kind="notice")


class Join(Command):
    """Sent by the server for a seat that is new, so no client may send it."""

    label = "joining"
    internal = True
    for_players = while_paused = True
    type: Literal["join"] = "join"

    def perform(self, draft: Draft) -> Json:
        draft.undo_by = "nobody"
        check_unlocked(draft.state)
        # The stage may have moved since the seat was made.
        seat = draft.seat.but(name=_free_name(draft, draft.seat.name), scene=draft.state.stage)
        draft.seat = seat
        draft.put(seat)
        draft.tell(strong(seat.name), " joins the table", kind="notice")
        slots = draft.fight.slots if draft.fight else ()
        in_turn_order = [draft[slot.token] for slot in slots] + draft.tokens()
        if token := next((token for token in in_turn_order if token.unclaimed), None):
            draft.put(token.but(owner=seat.id, unclaimed=False))
            draft.tell(strong(seat.name), " plays ", token, kind="notice")
        return {"id": seat.id}


def check_unlocked(state: State) -> None:
    if state.table.locked:
        raise Refusal("forbidden", "The GM has locked this table. Ask them to let you in.")


class Rename(Command):
    """Change your own name."""

    label = "a new name"
    for_players = while_paused = True
    type: Literal["rename"] = "rename"
    name: Name = Field(title="Your name")

    def perform(self, draft: Draft) -> None:
        draft.undo_by = "nobody"
        name = _free_name(draft, self.name)
        if name != draft.seat.name:
            draft.put(draft.seat.but(name=name))
            draft.tell(strong(draft.seat.name), " is now ", strong(name), kind="notice")


def _free_name(draft: Draft, name: str) -> str:
    others = [seat for seat in draft.state.seats.values() if seat.id != draft.seat.id]
    # Whatever the GM is called, nobody else is called that.
    return _distinct_name(others + [draft.seat.but(name="GM")] * (not draft.seat.is_gm), name)


def _distinct_name(others: Iterable[Seat], typed: str) -> str:
    name = visible(typed)
    if not name:
        raise Refusal("invalid", "name: this cannot be empty.")
    taken = {look_of(seat.name) for seat in others}
    names = chain([name], (f"{name} {number}" for number in count(2)))
    return next(each for each in names if look_of(each) not in taken)
