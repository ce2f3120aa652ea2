"""The GM's notes on every map, for the journal's links to them."""

from typing import Literal

from combat.model import Json
from combat.table.engine.requests import Query
from combat.table.engine.vantage import as_gm
from combat.table.engine.world import Known
from combat.table.state.pages import without_links

_OPENING = 60  # characters


class Pins(Query):
    """For the GM: the notes pinned on every scene, each with its first words."""

    type: Literal["pins"] = "pins"

    def answer(self, known: Known) -> Json:
        notes = as_gm(known, "read the notes on a map").state.notes
        return {
            "pins": [
                {"id": it.id, "scene": it.scene, "label": it.label, "opening": _opening(it.text)}
                for it in notes.values()
            ]
        }


def _opening(text: str) -> str:
    line = without_links(text.strip().partition("\n")[0])
    return line[:_OPENING] + "…" * (len(line) > _OPENING)
