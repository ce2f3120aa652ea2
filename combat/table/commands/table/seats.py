"""Joining a table, watching it, changing one's name or role, and being removed."""

from collections.abc import Iterable
from itertools import chain, count
from typing import Literal

from pydantic import Field

from combat.model import Id, Json, Name
from combat.refusal import Refusal
from combat.table.commands.table.heroes import Choices, ClaimToken, MakeHero, take, unclaimed_on
from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.indexes.seating import as_player, founder_of, with_todays_players
from combat.table.state.entities import Seat
from combat.table.state.log import strong
from combat.table.state.names import look_of, visible
from combat.table.state.saved_rolls import rolls_of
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
    """Remove a player or a spectator link for good. Tokens that nobody shares pass to the GM."""

    label = "removing a seat"
    type: Literal["remove_seat"] = "remove_seat"
    seat: Id

    def perform(self, draft: Draft) -> None:
        seat = draft.state.seats.require(self.seat, "seat")
        if seat.id == founder_of(draft.state).id:
            raise Refusal("invalid", "A table needs its GM.")
        if seat.is_gm:
            raise Refusal("invalid", f"{seat.name} is a GM, and must be made a player first.")
        draft.undo_by = "nobody"
        draft.drop(seat, *rolls_of(draft.state.saved_rolls.values(), seat.id))
        _reassign_tokens(draft)
        if seat.is_player:
            draft.tell("The GM removes ", strong(seat.name), " from the table", kind="notice")


def _reassign_tokens(draft: Draft) -> None:
    state = draft.state
    played = [token for token in state.tokens.values() if token.owner or token.everyone]
    draft.put(*(now for old in played if (now := with_todays_players(state, old)) is not old))


class SetRole(Command):
    """For the table's founder: make a player a GM, or a player again. Another GM can step down."""

    label = "a change of role"
    type: Literal["set_role"] = "set_role"
    seat: Id
    role: Literal["gm", "player"]

    def perform(self, draft: Draft) -> None:
        state, by = draft.state, draft.seat
        seat = state.seats.require(self.seat, "seat")
        if seat.id != by.id:
            # Or a GM could promote a second seat of their own, and outlast their demotion.
            check_founder(state, by.id, "change someone else’s role")
        if seat.is_spectator:
            raise Refusal("invalid", "Anyone may be watching a spectator’s screen. Invite them.")
        draft.undo_by = "nobody"
        if seat.role == self.role:
            return
        if seat.id == founder_of(state).id:
            raise Refusal("invalid", "A table needs its GM, so its founder stays one.")
        changed = as_player(state, seat) if seat.is_gm else seat.but(role="gm")
        draft.put(changed)
        if seat.id == by.id:
            draft.seat = changed
        news = " is now a GM" if changed.is_gm else " is a player again"
        draft.tell(strong(seat.name), news, kind="notice")


def check_founder(state: State, seat: str, deed: str) -> None:
    founder = founder_of(state)
    if seat != founder.id:
        raise Refusal("forbidden", f"Only the table’s founder, {founder.name}, can {deed}.")


class Join(Command):
    """Sent by the server for a seat that is new, so no client may send it."""

    label = "joining"
    internal = True
    for_players = while_paused = True
    type: Literal["join"] = "join"
    token: Id | None = None  # if it is not given at all, the next that waits
    hero: Name | None = None
    choices: Choices = Field(default_factory=dict)

    def perform(self, draft: Draft) -> Json:
        draft.undo_by = "nobody"
        check_unlocked(draft.state)
        if self.token and self.hero:
            raise Refusal("invalid", "Give a token to play or a hero to make, not both.")
        if self.choices and not self.hero:
            raise Refusal("invalid", "choices: these are for a hero to make.")
        # The stage may have moved since the seat was made.
        seat = draft.seat.but(name=_free_name(draft, draft.seat.name), scene=draft.state.stage)
        draft.seat = seat
        draft.put(seat)
        draft.tell(strong(seat.name), " joins the table", kind="notice")
        _reassign_tokens(draft)
        if self.hero:
            MakeHero(name=self.hero, choices=self.choices).perform(draft)
        elif self.token:
            ClaimToken(token=self.token).perform(draft)
        elif "token" not in self.given() and (waiting := unclaimed_on(draft.state, seat.scene)):
            take(draft, waiting[0])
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
    is_founder = draft.seat.id == founder_of(draft.state).id
    # Whatever the GM is called, nobody else is called that.
    return _distinct_name(others + [draft.seat.but(name="GM")] * (not is_founder), name)


def _distinct_name(others: Iterable[Seat], typed: str) -> str:
    name = visible(typed)
    if not name:
        raise Refusal("invalid", "name: this cannot be empty.")
    taken = {look_of(seat.name) for seat in others}
    names = chain([name], (f"{name} {number}" for number in count(2)))
    return next(each for each in names if look_of(each) not in taken)
