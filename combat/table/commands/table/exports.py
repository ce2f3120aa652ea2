"""What the table is told of an export."""

from typing import Literal

from combat.table.engine.draft import Draft
from combat.table.engine.requests import Command
from combat.table.state.log import strong


class NoteExport(Command):
    """Sent by the server. An export holds what even the GM may not see, so everyone is told."""

    label = "an export"
    type: Literal["note_export"] = "note_export"

    def perform(self, draft: Draft) -> None:
        draft.undo_by = "nobody"
        draft.tell(strong(draft.seat.name), " makes an export of the table", kind="notice")
