"""The past as one seat may have it: without what was taken back before it was ever sent."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pydantic_core import to_json

from combat.model import Json
from combat.table.state.entities import Entity, Scene, Seat, Token
from combat.table.state.entry import Change, Entry, Key
from combat.table.state.log import Line, hears
from combat.table.state.retraction import Amendments, Unsent
from combat.table.state.state import State


class _Withheld(NamedTuple):
    until: int
    unsent: Unsent
    looks: dict[Key, Entity | None]  # what was hidden, as it was left


class Hindsight:
    def __init__(self, seat: Seat, retracting: Iterable[Entry]) -> None:
        """The entries come oldest first, from at least as far back as will be asked about."""
        self._seat = seat
        self._withheld: list[_Withheld] = []
        retractions = []
        for entry in retracting:
            if retraction := entry.retraction:
                retractions.append((entry.seq, retraction))
                if unsent := retraction.unsent.get(seat.id):
                    hidden = set(retraction.hidden)
                    looks = {key: after for key, _, after in entry.changes if key in hidden}
                    self._withheld.append(_Withheld(entry.seq, unsent, looks))
        self._amendments = Amendments(retractions)

    def lines(self, story: Iterable[Line]) -> list[Line]:
        amended = map(self._amendments.amend, story)
        return [line for line in amended if line.reaches(self._seat)]

    def cues(self, entry: Entry) -> list[Json]:
        tokens = [token.encode() for each in self._at(entry.seq) for token in each.unsent.tokens]
        heard = (cue.play for cue in entry.cues if hears(self._seat, cue.audience))
        return [play for play in heard if not any(token in to_json(play) for token in tokens)]

    def next_shown(self, seq: int) -> int:
        """The first entry from this one on after which the seat may see the table."""
        for each in self._withheld:
            if each.unsent.skip_from is not None and each.unsent.skip_from <= seq < each.until:
                seq = each.until
        return seq

    def state(self, state: State) -> State:
        for each in self._at(state.seq):
            state = state.apply(_as_left(state, each))
        return state

    def _at(self, seq: int) -> list[_Withheld]:
        return [each for each in self._withheld if each.unsent.since < seq < each.until]


def _as_left(state: State, withheld: _Withheld) -> Iterator[Change]:
    for key, left in withheld.looks.items():
        then = state.find(key)
        if isinstance(then, Token):
            # It stays on the mat, since the turn order and waiting actions may name it.
            hidden = then.hidden or then.id in withheld.unsent.tokens
            shown = then.shown and (left.shown if isinstance(left, Token) else True)
            yield Change(key, then, then.but(hidden=hidden, shown=shown))
        elif isinstance(then, Scene) and isinstance(left, Scene):
            yield Change(key, then, then.but(name=left.name))
        elif then:
            yield Change(key, then, left)
