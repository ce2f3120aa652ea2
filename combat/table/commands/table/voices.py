"""In whose name a line of chat is written: a seat's own, or a token's that it plays."""

from typing import NamedTuple

from combat.table.engine.draft import Draft
from combat.table.indexes.floors import own_elsewhere
from combat.table.state.entities import Seat, Token
from combat.table.state.log import EVERYONE, GM, Audience, Span, hears, quiet, witnesses
from combat.table.state.names import visible

_UNSEEN = "Someone"


class Voice(NamedTuple):
    seat: Seat
    token: Token | None = None
    known_to: Audience = EVERYONE  # who reads the token's name

    @classmethod
    def of(cls, draft: Draft, token_id: str | None) -> "Voice":
        if token_id is None:
            return cls(draft.seat)
        seat, token = draft.seat, draft.state.tokens.get(token_id)
        if token and seat.is_gm:
            with draft.on(token.scene):
                return cls(seat, token, draft.witnesses([token]))
        if not token or token not in own_elsewhere(draft.state, seat):
            token = draft.own_token(token_id)
        # A hero's name is no secret from a friend who is round a corner.
        return cls(seat, token, witnesses([token]))

    @property
    def about(self) -> tuple[Token, ...]:
        """What the GM may yet hide or rename, before an absent player has read the line."""
        return (self.token,) if self.token and self.seat.is_gm else ()

    def signature(self, style: str = "speaker") -> list[Span]:
        """A token can be given any name, so the seat's always follows it."""
        seat = self.seat
        own = f"{style} gm" if seat.is_gm and style == "speaker" else style
        if self.token is None:
            return [Span(text=seat.name, style=own)]
        name = visible(self.token.name) or _UNSEEN
        signed = Span(text=name, style="character", audience=self.known_to, otherwise=_UNSEEN)
        return [signed, Span(text=f" ({seat.name})", style="player gm" if seat.is_gm else "player")]

    def caveat(self, draft: Draft, to: Audience) -> list[Span]:
        """For the speaker, if some of those who hear the line do not read the name."""
        hearers = (seat for seat in draft.seats.values() if hears(seat, to))
        if all(hears(seat, self.known_to) for seat in hearers):
            return []
        speaker = GM if self.seat.is_gm else (self.seat.id,)
        return [quiet(f" · “{_UNSEEN}” to those who cannot see it", speaker)]


def tokens_to_speak_as(draft: Draft) -> tuple[list[Token], list[Token]]:
    """Those on the seat's scene, and those elsewhere."""
    seat, known = draft.seat, draft.known()
    here = [token for token in draft.tokens() if token.obeys(seat) and known.knows(token)]
    if seat.is_gm:
        return here, [token for token in draft.state.tokens.values() if token.scene != seat.scene]
    return here, own_elsewhere(draft.state, seat)
