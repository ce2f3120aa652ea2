"""The GM's notes on every map, for the journal's links to them."""

from typing import Literal

from combat.model import Json
from combat.refusal import Refusal
from combat.table.engine.requests import Query
from combat.table.engine.vantage import Vantage
from combat.table.engine.world import Known
from combat.table.state.pages import without_links

_OPENING = 60  # characters


class Pins(Query):
    """For the GM: the notes pinned on every scene, each with its first words."""

    type: Literal["pins"] = "pins"

    def answer(self, known: Known) -> Json:
        assert isinstance(known, Vantage)
        if not known.seat.is_gm:
            raise Refusal("forbidden", "Only the GM can read the notes on a map.")
        return {
            "pins": [
                {"id": it.id, "scene": it.scene, "label": it.label, "opening": _opening(it.text)}
                for it in known.state.notes.values()
            ]
        }


def _opening(text: str) -> str:
    line = without_links(text.strip().partition("\n")[0])
    return line[:_OPENING] + "…" * (len(line) > _OPENING)
