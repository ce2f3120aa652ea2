"""What adding a token and editing one read alike: its HP, its notes and who plays it."""

from typing import Annotated

from pydantic import Field, StringConstraints

from combat.limits import MAX_SEATS, MAX_TOKEN_NOTES
from combat.model import Flag, Id, Json
from combat.refusal import Refusal
from combat.table.engine.draft import Draft
from combat.table.indexes.seating import party_seats
from combat.table.state.entities import (
    HEROES,
    MONSTERS,
    Token,
)

DEFAULT_HP = 10
PLAYER_FIELDS = {"owner", "shared_with", "everyone", "unclaimed"}

Seats = Annotated[
    tuple[Id, ...], Field(max_length=MAX_SEATS, description="Those who play it beside its owner.")
]
Everyone = Annotated[Flag, Field(description="Every player plays it, and so will newcomers.")]
Notes = Annotated[str, StringConstraints(max_length=MAX_TOKEN_NOTES, pattern=r"^[^\x00]*$")]


def check_hp(name: str, hp: int, max_hp: int) -> None:
    if hp > max_hp:
        raise Refusal("invalid", f"hp: {name} has at most {max_hp}. Raise Max HP first.")


def is_played(token: Token) -> bool:
    return bool(token.owner or token.unclaimed or token.everyone)


def side_when_played(token: Token) -> str:
    """A monster that is handed to a player joins the heroes."""
    return HEROES if token.side == MONSTERS else token.side


def handed_over(draft: Draft, token: Token, given: Json) -> Token:
    """With the players that a command names. A new owner, or the next to join, has it alone."""
    afresh = "owner" in given or given.get("unclaimed")
    owner = given.get("owner") if afresh else token.owner
    others = given.get("shared_with", () if afresh or "everyone" in given else token.shared_with)
    everyone = given.get("everyone", token.everyone and not (afresh or "shared_with" in given))
    seats = [*filter(None, [owner]), *others]
    for seat in seats:
        if draft.state.seats.require(seat, "seat").is_spectator:
            raise Refusal("invalid", "A spectator cannot play a token.")
    seats += party_seats(draft.state) if everyone else ()
    waiting = given.get("unclaimed", token.unclaimed and not afresh)
    return token.played_by(seats).but(
        everyone=everyone, unclaimed=waiting and not (seats or everyone)
    )
