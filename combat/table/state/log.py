"""The log's lines and the cues for animation, each with its audience."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from operator import not_
from typing import Literal, Self

from pydantic import Field

from combat.model import Json, Model
from combat.table.state.entities import Seat, Token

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
    # For a speaker's name: what the others read in its place, so that the words reach them too.
    otherwise: str | None = Field(None, exclude_if=not_)


class LogLine(Model):
    id: str
    kind: LineKind
    spans: tuple[Span, ...]
    audience: Audience
    blow: str | None = None  # what the GM can overrule from this line
    rulings: tuple[tuple[str, str], ...] = ()  # words for the ways of doing so
    harmless: bool = False  # no damage is at stake in that
    beat: int | None = None  # of an action that screens play a beat at a time
    seq: int = 0  # of its entry
    about: tuple[str, ...] = ()  # the tokens that it names
    # These three are set by a later `Retraction`.
    struck: bool = False
    had_by: Audience = EVERYONE  # who still reads it while it is struck out
    kept_by: Audience = EVERYONE  # who still reads it, now that its tokens are out of sight

    def reaches(self, seat: Seat) -> bool:
        if not (hears(seat, self.audience) and hears(seat, self.had_by)):
            return False
        return hears(seat, self.kept_by) or any(span.otherwise for span in self.spans)

    def shown(self, seat: Seat) -> Json:
        return self._to_anyone or self._shown(list(self._read_by(seat)), seat.is_gm)

    def _read_by(self, seat: Seat) -> Iterator[Span]:
        for span in self.spans:
            heard = hears(seat, span.audience)
            if span.otherwise and not (heard and hears(seat, self.kept_by)):
                yield Span(text=span.otherwise, style=span.style)
            elif heard:
                yield span

    @cached_property
    def _to_anyone(self) -> Json | None:
        """Most lines read the same to all who hear them."""
        audiences = (self.kept_by, *(span.audience for span in self.spans))
        alike = not self.blow and all(each == EVERYONE for each in audiences)
        return self._shown(self.spans, gm=False) if alike else None

    def _shown(self, spans: Sequence[Span], gm: bool) -> Json:
        marks: Json = {"blow": gm and self.blow, "beat": self.beat}
        if gm and self.rulings:
            marks |= {"rulings": dict(self.rulings), "harmless": self.harmless}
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
    return (*GM, *token.players)


def hears(seat: Seat, audience: Audience) -> bool:
    return audience == EVERYONE or seat.id in audience or (seat.is_gm and GM[0] in audience)


def both(one: Audience, other: Audience) -> Audience:
    if EVERYONE in (one, other):
        return other if one == EVERYONE else one
    return tuple(listener for listener in one if listener in other)


def either(one: Audience, other: Audience) -> Audience:
    return EVERYONE if EVERYONE in (one, other) else tuple(dict.fromkeys((*one, *other)))


def witnesses(tokens: Iterable[Token]) -> Audience:
    """Those from whom none of these tokens is hidden. `Vantage.witnesses` adds fog and scenes."""
    audience = EVERYONE
    for token in tokens:
        audience = both(audience, (*GM, *token.players)) if token.hidden else audience
    return audience


class Log(tuple[LogLine, ...]):
    """Keeps the latest lines of each listener, so that secret lines never push out open ones.

    Lines are numbered as they are written, so one more costs the same however many are kept.
    """

    _written: int
    _numbered: dict[int, LogLine]
    _latest: dict[str, tuple[int, ...]]  # by listener
    _pages: dict[tuple[str, bool], tuple[int, list[Json]]]  # by reader: how far, and what

    @classmethod
    def of(cls, lines: Iterable[LogLine]) -> Self:
        if isinstance(lines, cls):
            return lines
        empty = cls()
        empty._written, empty._numbered, empty._latest, empty._pages = 0, {}, {}, {}
        return empty.extended(tuple(lines))

    def extended(self, lines: tuple[LogLine, ...]) -> Self:
        if not lines:
            return self
        numbered, latest = self._numbered.copy(), self._latest.copy()
        at_risk: set[int] = set()
        for number, line in enumerate(lines, self._written):
            numbered[number] = line
            at_risk.add(number)
            for listener in line.audience:
                heard = (*latest.get(listener, ()), number)
                if len(heard) > LOG_LINES:
                    at_risk.add(heard[0])
                latest[listener] = heard[-LOG_LINES:]
        for number in at_risk:
            if all(latest[listener][0] > number for listener in numbered[number].audience):
                del numbered[number]
        log = type(self)(numbered.values())
        log._written, log._numbered, log._latest = self._written + len(lines), numbered, latest
        pages, stale = list(self._pages.items()), log._written - LOG_LINES
        log._pages = {reader: page for reader, page in pages if page[0] > stale}
        log._struck = self._struck.union(line.id for line in lines if line.struck)
        return log

    def amended(self, amend: Callable[[LogLine], LogLine]) -> Self:
        numbered = {number: amend(line) for number, line in self._numbered.items()}
        log = type(self)(numbered.values())
        log._written, log._latest = self._written, self._latest
        log._numbered, log._pages = numbered, {}
        return log

    def since(self, earlier: "Log") -> list[LogLine]:
        """The lines that have been added to a log that this one grew from."""
        return self._from(earlier._written)

    def _from(self, number: int) -> list[LogLine]:
        return list(filter(None, map(self._numbered.get, range(number, self._written))))

    def shown(self, seat: Seat) -> list[Json]:
        """The same list, until the seat hears something."""
        reader = seat.id, seat.is_gm
        read, lines = self._pages.get(reader) or (None, [])
        if read != self._written:
            unread = self if read is None else self._from(read)
            if heard := [line.shown(seat) for line in unread if line.reaches(seat)]:
                lines = (lines + heard)[-LOG_LINES:]
            self._pages[reader] = self._written, lines
        return lines

    def struck(self, seat: Seat) -> list[str]:
        """Of the lines that the seat is shown, those whose command has been taken back."""
        if not self._struck:
            return []
        return [line["id"] for line in self.shown(seat) if line["id"] in self._struck]

    @cached_property
    def _struck(self) -> frozenset[str]:
        return frozenset(line.id for line in self if line.struck)
