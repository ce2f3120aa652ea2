"""The recent commands that can still be undone or redone."""

from collections import Counter
from dataclasses import dataclass, replace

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


def remembered(history: History, entry: Entry, turn: str | None) -> History:
    if marked := entry.undoes or entry.redoes:
        by = entry.seat if entry.undoes else None
        return tuple(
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
    kept = [Deed(entry.seq, entry.seat, entry.label, made, gm_only, announced, turn)]
    deeds, changes = Counter({entry.seat: 1}), Counter({entry.seat: len(made)})
    for deed in reversed(history):
        # Doing something new gives up what this seat could have redone.
        if deed.undone_by == entry.seat:
            continue
        deeds[deed.seat] += 1
        changes[deed.seat] += len(deed.changes)
        if deeds[deed.seat] == 1 or (
            deeds[deed.seat] <= MAX_DEEDS and changes[deed.seat] <= MAX_CHANGES
        ):
            kept.append(deed)
    return tuple(reversed(kept))


def to_undo(history: History, seat: Seat | None) -> Deed | None:
    """The latest deed not yet undone, of one seat or of anyone."""
    standing = (deed for deed in reversed(history) if deed.undone_by is None)
    return next((deed for deed in standing if seat is None or deed.seat == seat.id), None)


def to_redo(history: History, seat: Seat) -> Deed | None:
    undone = (deed for deed in history if deed.undone_by == seat.id)
    return max(undone, key=lambda deed: deed.undone_at, default=None)
