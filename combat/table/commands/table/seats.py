"""Letting spectators watch, and taking a seat away."""

from typing import Literal

from combat.model import Id, Json
from combat.refusal import Refusal
from combat.table.commands.table.settings import free_name
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.state.entities import Seat
from combat.table.state.log import strong


class AddSpectator(Command):
    """Sent by the server, which hands out the seat's key, so no client may send it."""

    label = "a spectator link"
    type: Literal["add_spectator"] = "add_spectator"

    def perform(self, draft: Draft) -> Json:
        draft.undo_by = "nobody"
        state = draft.state
        name = free_name(state.seats.values(), "Spectators")
        seat = Seat(id=draft.new_id(), name=name, role="spectator", scene=state.stage)
        draft.put(seat)
        return {"id": seat.id}


class RemoveSeat(Command):
    """Remove a player or a spectator link for good. A player's tokens pass to the GM."""

    label = "removing a seat"
    type: Literal["remove_seat"] = "remove_seat"
    seat: Id

    def perform(self, draft: Draft) -> None:
        seat = draft.state.seats.get(self.seat)
        if seat is None:
            raise Refusal("not_found", "There is no such seat.")
        if seat.is_gm:
            raise Refusal("invalid", "A table needs its GM.")
        draft.undo_by = "nobody"
        draft.drop(seat)
        draft.put(*(t.but(owner=None) for t in draft.state.tokens.values() if t.owner == seat.id))
        if seat.is_player:
            draft.tell("The GM removes ", strong(seat.name), " from the table", kind="notice")
