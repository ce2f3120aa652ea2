"""What one command did and what it took back: the unit of storage, of patches and of undo."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from pydantic import Field

from combat.model import Json, Model
from combat.table.state.entities import Entity
from combat.table.state.log import EVERYONE, GM, Audience, Cue, LogLine, both


class Unsent(Model):
    """Of a seat with no screen open."""

    since: int  # the latest entry that it was sent
    tokens: tuple[str, ...] = ()  # of the retraction's, those that it did not know then
    skip_from: int | None = None  # its replay leaves out the table from this entry on


class Retraction(Model):
    struck: tuple[int, ...] = ()  # entries that are taken back
    restored: tuple[int, ...] = ()  # entries that stand again
    skipped: tuple[int, ...] = ()  # entries that stay, and that undo passes over from now on
    tokens: tuple[str, ...] = ()  # that players can no longer see
    # By collection and id, what this entry hid or covered. Its changes have how each now looks.
    hidden: tuple[tuple[str, str], ...] = ()
    seats: tuple[str, ...] = ()  # all but the GM's. Whoever joins later was sent none of it
    unsent: dict[str, Unsent] = Field(default_factory=dict)

    def amend(self, line: LogLine) -> LogLine:
        """A line of this entry or an earlier one, as it reads from now on."""
        if line.seq in self._restored:
            line = line.but(struck=False, had_by=EVERYONE)
        if line.seq in self._struck and line.kind != "chat":
            line = line.but(struck=True, had_by=self._readers(line, None))
        if named := set(line.about).intersection(self.tokens):
            line = line.but(kept_by=both(line.kept_by, self._readers(line, named)))
        return line

    def _readers(self, line: LogLine, named: set[str] | None) -> Audience:
        """Those who were sent the line, or who already knew the tokens that it names."""

        def has(unsent: Unsent | None) -> bool:
            if unsent is None or unsent.since >= line.seq:
                return True
            return named is not None and named.isdisjoint(unsent.tokens)

        return (*GM, *(seat for seat in self.seats if has(self.unsent.get(seat))))

    @cached_property
    def _struck(self) -> frozenset[int]:
        return frozenset(self.struck)

    @cached_property
    def _restored(self) -> frozenset[int]:
        return frozenset(self.restored)


Key = tuple[str, str]  # collection and id

# Who can take a command back.
UndoBy = Literal["seat", "gm", "nobody"]


class Change(NamedTuple):
    key: Key
    before: Entity | None
    after: Entity | None

    def inverse(self) -> "Change":
        return Change(self.key, self.after, self.before)


@dataclass(frozen=True)
class Entry:
    seq: int
    seat: str
    label: str  # "a move": names no token, so it is safe to show
    changes: tuple[Change, ...]
    story: tuple[LogLine, ...] = ()
    cues: tuple[Cue, ...] = ()
    result: Json = field(default_factory=dict)
    undo_by: UndoBy = "nobody"
    undoes: int | None = None
    redoes: int | None = None
    lasting: int = 0  # so many of the last changes are what players saw, which no undo takes back
    retraction: Retraction | None = None
    rules_version: int = 1  # of the rule set's own data in its changes

    @property
    def answer(self) -> Json:
        return {"seq": self.seq, "result": self.result}
