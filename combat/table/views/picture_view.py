"""The pictures that a seat has been shown."""

from combat.model import Json
from combat.table.engine.vantage import Vantage
from combat.table.indexes.journal import reader_of
from combat.table.state.entities import Seat
from combat.table.state.log import hears
from combat.table.state.pictures import Picture


def pictures_view(vantage: Vantage) -> dict[str, Json]:
    return vantage.state.pictures.project(_picture, reader_of(vantage.seat))


def _picture(picture: Picture, seat: Seat) -> Json | None:
    return {"title": picture.title} if seat.is_gm or hears(seat, picture.audience) else None
