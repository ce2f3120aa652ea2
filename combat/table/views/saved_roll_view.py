"""The section `saved_rolls`: a seat's own, and nobody else's."""

from collections.abc import Iterable

from combat.model import Json
from combat.table.engine.vantage import Vantage
from combat.table.state.saved_rolls import SavedRoll, rolls_of


def saved_rolls_view(vantage: Vantage) -> dict[str, Json]:
    return vantage.state.saved_rolls.derive(_shown, vantage.seat.id)


def _shown(rolls: Iterable[SavedRoll], seat: str) -> dict[str, Json]:
    return {it.id: it.model_dump(exclude={"id", "seat"}) for it in rolls_of(rolls, seat)}
