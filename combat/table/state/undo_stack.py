"""The recent commands that can still be undone or redone."""

from bisect import bisect_left
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import Self

from combat.table.state.entities import Pending, Prompt, Seat
from combat.table.state.entry import Change, Entry, Retraction
from combat.table.state.log import EVERYONE, GM, Audience

# For each seat, so that the GM's secret work never shortens a player's history.
MAX_ITEMS = 100
MAX_CHANGES = 2000
_DETAIL = 60  # characters
# By label, which is all that a stored entry says of its command. An action can also be cancelled.
ANSWERS = "an answer", "the monsters’ answers"
_ASKING = Pending.collection, Prompt.collection
_NOTHING = Retraction()


@dataclass(frozen=True)
class UndoItem:
    """One command that can be undone."""

    seq: int
    seat: str
    label: str
    changes: tuple[Change, ...]
    gm_only: bool
    announced: bool
    turn: str | None  # the turn that it left the table in
    undone_by: str | None = None
    undone_at: int = 0
    detail: str = field(default="", compare=False)  # the start of what it told, for the GM


History = tuple[UndoItem, ...]


class UndoStack(tuple[UndoItem, ...]):
    """A history that knows each seat's part, so that adding an item need not read the rest."""

    @classmethod
    def of(cls, history: History) -> Self:
        return history if isinstance(history, cls) else cls(history)

    @cached_property
    def by_seat(self) -> dict[str, History]:
        seats: dict[str, list[UndoItem]] = {}
        for item in self:
            seats.setdefault(item.seat, []).append(item)
        return {seat: tuple(items) for seat, items in seats.items()}

    @cached_property
    def redoable(self) -> dict[str, UndoItem]:
        """The latest that each seat has undone."""
        undone = sorted((item for item in self if item.undone_by), key=attrgetter("undone_at"))
        return {item.undone_by: item for item in undone if item.undone_by}

    @cached_property
    def asking(self) -> list[tuple[UndoItem, frozenset[str]]]:
        """Those that stand and had to do with a waiting action, each with its `_waits_of`."""
        standing = (item for item in self if item.undone_by is None)
        return [(item, waits) for item in standing if (waits := _waits_of(item))]

    def then(self, item: UndoItem) -> "UndoStack":
        if item.seat in self.redoable:
            # Doing something new gives up what this seat could have redone.
            return UndoStack(each for each in self if each.undone_by != item.seat).then(item)
        own = (*self.by_seat.get(item.seat, ()), item)
        kept, lost = [*self, item], 0
        changes = sum(map(len, map(attrgetter("changes"), own)))
        while own[lost] is not item and (len(own) - lost > MAX_ITEMS or changes > MAX_CHANGES):
            del kept[bisect_left(kept, own[lost].seq, key=attrgetter("seq"))]
            changes -= len(own[lost].changes)
            lost += 1
        later = UndoStack(kept)
        later.by_seat = self.by_seat | {item.seat: own[lost:]}
        if not any(each.undone_by for each in own[:lost]):
            later.redoable = self.redoable
        return later


def remembered(history: History, entry: Entry, turn: str | None) -> History:
    retraction = entry.retraction or _NOTHING
    if retraction.skipped:
        return UndoStack(item for item in history if item.seq not in retraction.skipped)
    if entry.undoes or entry.redoes:
        by = entry.seat if entry.undoes else None
        marked = {entry.undoes, *retraction.struck} if by else {entry.redoes, *retraction.restored}
        return UndoStack(
            replace(item, undone_by=by, undone_at=entry.seq) if item.seq in marked else item
            for item in history
        )
    for _, before, after in entry.changes if entry.undo_by == "nobody" else ():
        if isinstance(before, Seat) and isinstance(after, Seat) and before.is_gm > after.is_gm:
            return _disowned(history, after.id)
    made = entry.changes[: len(entry.changes) - entry.lasting]
    if entry.undo_by == "nobody" or not made:
        return history
    announced = any(told.audience == EVERYONE for told in entry.story) or any(
        cue.audience == EVERYONE for cue in entry.cues
    )
    gm_only = entry.undo_by == "gm"
    item = UndoItem(
        entry.seq, entry.seat, entry.label, made, gm_only, announced, turn, detail=_detail(entry)
    )
    return UndoStack.of(history).then(item)


def _disowned(history: History, seat: str) -> History:
    """What a GM did is not theirs to undo or redo as a player. Another GM can still undo it."""
    kept = (item for item in history if item.undone_by != seat)
    return UndoStack(replace(item, seat=GM[0]) if item.seat == seat else item for item in kept)


def _detail(entry: Entry) -> str:
    """Of what is open to all or told to the GM, since some lines are kept even from them."""
    line = next((line for line in entry.story if _for_gm(line.audience)), None)
    text = "".join(span.text for span in line.spans if _for_gm(span.audience)) if line else ""
    return text.partition("\n")[0].partition(" · ")[0][:_DETAIL]


def _for_gm(audience: Audience) -> bool:
    return audience == EVERYONE or GM[0] in audience


def to_undo(history: History, seat: Seat | None) -> History:
    """The latest command not yet undone, of one seat or of anyone, with the rest of its action."""
    for item in reversed(UndoStack.of(history).by_seat.get(seat.id, ()) if seat else history):
        if item.undone_by is None:
            return _whole_action(history, item)
    return ()


def to_redo(history: History, seat: Seat) -> History:
    last = UndoStack.of(history).redoable.get(seat.id)
    if last is None or not _waits_of(last):
        return (last,) if last else ()
    return tuple(item for item in history if item.undone_by and item.undone_at == last.undone_at)


def _whole_action(history: History, item: UndoItem) -> History:
    """An action and its answers are one step. While it still waits, an answer is a step too."""
    waits = _waits_of(item)
    if not waits:
        return (item,)
    asking = UndoStack.of(history).asking
    # One action can lead to another that asks, so follow them both ways.
    for _, others in (*reversed(asking), *asking):
        if not waits.isdisjoint(others):
            waits = waits | others
    action = tuple(each for each, others in asking if not waits.isdisjoint(others))
    pending = {
        key: after for each in action for key, _, after in each.changes if key[0] == "pending"
    }
    over = action[-1].label in ANSWERS and bool(pending) and not any(pending.values())
    return action if over or item is action[0] else (item,)


def _waits_of(item: UndoItem) -> frozenset[str]:
    """The waiting actions that it began, answered or ended."""
    things = (before or after for key, before, after in item.changes if key[0] in _ASKING)
    return frozenset(
        thing.pending if isinstance(thing, Prompt) else thing.id for thing in things if thing
    )
