"""What one command did: the unit of storage, of patches and of undo."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from combat.model import Json
from combat.table.state.entities import Entity
from combat.table.state.log import Cue, Line
from combat.table.state.retraction import Retraction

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
    story: tuple[Line, ...] = ()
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
