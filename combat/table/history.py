"""The recent commands that can still be undone or redone."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Self

from combat.table.entities import Seat
from combat.table.entry import Change, Entry
from combat.table.story import EVERYONE

# For each seat, so that the GM's secret work never shortens a player's history.
MAX_DEEDS = 100
MAX_CHANGES = 2000


@dataclass(frozen=True)
class Deed:
    seq: int
    seat: str
    label: str
    changes: tuple[Change, ...]
    gm_only: bool
    announced: bool
    turn: str | None  # the turn that it left the table in
    undone_by: str | None = None
    undone_at: int = 0


History = tuple[Deed, ...]


class Deeds(tuple[Deed, ...]):
    """A history that knows each seat's part, so that adding a deed need not read the rest."""

    @classmethod
    def of(cls, history: History) -> Self:
        return history if isinstance(history, cls) else cls(history)

    @cached_property
    def by_seat(self) -> dict[str, History]:
        seats: dict[str, list[Deed]] = {}
        for deed in self:
            seats.setdefault(deed.seat, []).append(deed)
        return {seat: tuple(deeds) for seat, deeds in seats.items()}

    @cached_property
    def redoable(self) -> dict[str, Deed]:
        """The latest that each seat has undone."""
        undone = sorted((deed for deed in self if deed.undone_by), key=attrgetter("undone_at"))
        return {deed.undone_by: deed for deed in undone if deed.undone_by}

    def then(self, deed: Deed) -> "Deeds":
        if deed.seat in self.redoable:
            # Doing something new gives up what this seat could have redone.
            return Deeds(each for each in self if each.undone_by != deed.seat).then(deed)
        own = (*self.by_seat.get(deed.seat, ()), deed)
        kept, lost = [*self, deed], 0
        changes = sum(map(len, map(attrgetter("changes"), own)))
        while own[lost] is not deed and (len(own) - lost > MAX_DEEDS or changes > MAX_CHANGES):
            del kept[bisect_left(kept, own[lost].seq, key=attrgetter("seq"))]
            changes -= len(own[lost].changes)
            lost += 1
        later = Deeds(kept)
        later.by_seat = self.by_seat | {deed.seat: own[lost:]}
        if not any(each.undone_by for each in own[:lost]):
            later.redoable = self.redoable
        return later


def remembered(history: History, entry: Entry, turn: str | None) -> History:
    if marked := entry.undoes or entry.redoes:
        by = entry.seat if entry.undoes else None
        return Deeds(
            replace(deed, undone_by=by, undone_at=entry.seq) if deed.seq == marked else deed
            for deed in history
        )
    made = entry.changes[: len(entry.changes) - entry.lasting]
    if entry.undo_by == "nobody" or not made:
        return history
    announced = any(told.audience == EVERYONE for told in entry.story) or any(
        cue.audience == EVERYONE for cue in entry.cues
    )
    gm_only = entry.undo_by == "gm"
    deed = Deed(entry.seq, entry.seat, entry.label, made, gm_only, announced, turn)
    return Deeds.of(history).then(deed)


def to_undo(history: History, seat: Seat | None) -> Deed | None:
    """The latest deed not yet undone, of one seat or of anyone."""
    for deed in reversed(Deeds.of(history).by_seat.get(seat.id, ()) if seat else history):
        if deed.undone_by is None:
            return deed
    return None


def to_redo(history: History, seat: Seat) -> Deed | None:
    return Deeds.of(history).redoable.get(seat.id)
