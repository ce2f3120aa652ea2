"""The log's lines and the cues for animation, each with its audience."""

from collections.abc import Iterable
from typing import Literal

from combat.model import Json, Model
from combat.table.entities import Seat, Token

LOG_LINES = 100

# Seat ids, or one of these two.
Audience = tuple[str, ...]
EVERYONE: Audience = ("everyone",)
GM: Audience = ("gm",)
# Beside seat ids: it happened in the open, and these are the seats that were there to see it.
ONLOOKERS = "onlookers"

LineKind = Literal["action", "chat", "round", "notice"]


class Span(Model):
    text: str
    style: str | None = None
    audience: Audience = EVERYONE  # of those who hear the line


class Line(Model):
    id: str
    kind: LineKind
    spans: tuple[Span, ...]
    audience: Audience
    blow: str | None = None  # what the GM can overrule from this line
    beat: int | None = None  # of an action that screens play a beat at a time

    def shown(self, seat: Seat) -> Json:
        spans = [span for span in self.spans if hears(seat, span.audience)]
        marks = {"blow": seat.is_gm and self.blow, "beat": self.beat}
        return {name: mark for name, mark in marks.items() if mark} | {
            "id": self.id,
            "kind": self.kind,
            "text": "".join(span.text for span in spans),
            "spans": [[span.text, span.style] for span in spans],
            "private": self.audience != EVERYONE and ONLOOKERS not in self.audience,
        }


class Cue(Model):
    """Something for screens to play as it happens. It is in no view."""

    play: Json
    audience: Audience


def strong(text: str) -> Span:
    return Span(text=text, style="strong")


def quiet(text: str, to: Audience = EVERYONE) -> Span:
    return Span(text=text, style="quiet", audience=to)


def readers(token: Token) -> Audience:
    """Those who may know a token's numbers."""
    if token.shown and not token.hidden:
        return EVERYONE
    return (*GM, token.owner) if token.owner else GM


def hears(seat: Seat, audience: Audience) -> bool:
    return audience == EVERYONE or seat.id in audience or (seat.is_gm and GM[0] in audience)


def both(one: Audience, other: Audience) -> Audience:
    if EVERYONE in (one, other):
        return other if one == EVERYONE else one
    return tuple(listener for listener in one if listener in other)


def witnesses(tokens: Iterable[Token]) -> Audience:
    """Those from whom none of these tokens is hidden. `Vantage.witnesses` adds fog and scenes."""
    owners = {token.owner for token in tokens if token.hidden}
    if not owners:
        return EVERYONE
    owner = owners.pop()
    return (*GM, owner) if owner and not owners else GM


def extended(log: tuple[Line, ...], lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """Keeps the latest lines of each listener, so that secret lines never push out open ones."""
    if not lines:
        return log
    # Plain loops, since opening a table runs this for each entry after the snapshot.
    counts: dict[str, int] = {}
    kept = []
    for line in reversed(log + lines):
        recent = False
        for listener in line.audience:
            counts[listener] = count = counts.get(listener, 0) + 1
            recent |= count <= LOG_LINES
        if recent:
            kept.append(line)
    return tuple(reversed(kept))
