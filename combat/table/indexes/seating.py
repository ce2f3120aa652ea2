"""Who runs a table, and who plays at it.

The founder is a GM for good. Any other GM is a player whom the founder has promoted, and is still
of the party.
"""

from collections.abc import Iterable

from combat.table.state.entities import Seat, Token
from combat.table.state.state import State


def founder_of(state: State) -> Seat:
    return state.seats.derive(_founder)


def _founder(seats: Iterable[Seat]) -> Seat:
    return next(seat for seat in seats if seat.is_gm)


def party_seats(state: State) -> tuple[str, ...]:
    """In the order that they joined."""
    return state.seats.derive(_party)


def _party(seats: Iterable[Seat]) -> tuple[str, ...]:
    playing = [seat for seat in seats if not seat.is_spectator]
    founder = next((seat for seat in playing if seat.is_gm), None)
    return tuple(seat.id for seat in playing if seat is not founder)


def with_todays_players(state: State, token: Token) -> Token:
    """Less those who have been removed, and if everyone plays it, with those who have joined."""
    seats = [seat for seat in token.players if seat in state.seats]
    seats += [seat for seat in party_seats(state) if token.everyone and seat not in seats]
    return token if tuple(seats) == token.players else token.played_by(seats)


def as_player(state: State, seat: Seat) -> Seat:
    """A GM may be looking at any scene, and as a player is only where players already are."""
    if not seat.is_gm:
        return seat
    scenes = {each.scene for each in state.seats.values() if each.is_player} | {state.stage}
    own = heroes_of(state, seat) if len(scenes) > 1 else ()
    scene = next((token.scene for token in own if token.scene in scenes), state.stage)
    return seat.but(role="player", scene=scene)


def seat_then(then: State, today: Seat) -> Seat | None:
    """A seat at an earlier moment, in today's role: that is what decides what it may be told."""
    seat = then.seats.get(today.id)
    if seat is None or seat.role == today.role:
        return seat
    return seat.but(role="gm") if today.is_gm else as_player(then, seat)


def heroes_of(state: State, seat: Seat) -> list[Token]:
    """Its own, on any scene: not those that it only helps to play."""
    return [each for each in state.tokens.values() if each.owner == seat.id and not each.everyone]


def viewpoints(state: State) -> list[Seat]:
    """Every seat, and each promoted one as a player too, so that its tokens go on exploring."""
    promoted = (seat for name in party_seats(state) if (seat := state.seats[name]).is_gm)
    return [*state.seats.values(), *(as_player(state, seat) for seat in promoted)]
