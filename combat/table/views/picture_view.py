"""The pictures that a seat has been shown, or has added."""

from collections.abc import Collection, Iterable

from combat.model import Json
from combat.table.engine.vantage import Vantage
from combat.table.indexes.journal import reader_of
from combat.table.state.entities import Seat
from combat.table.state.log import EVERYONE, hears
from combat.table.state.pictures import Picture


def pictures_view(vantage: Vantage) -> dict[str, Json]:
    state, seat = vantage.state, vantage.seat
    seats = state.seats.derive(_ids) if seat.is_gm else ()
    return state.pictures.project(_picture, reader_of(seat), given=(seats,))


def _ids(seats: Iterable[Seat]) -> tuple[str, ...]:
    return tuple(seat.id for seat in seats)


def _picture(picture: Picture, seat: Seat, seats: tuple[str, ...]) -> Json | None:
    if not hears(seat, picture.audience):
        return None
    own = seat.is_gm or picture.sender == seat.id
    shown: Json = {"title": picture.title, "yours": own}
    shown |= {"shown": picture.shown_to(seat), "up": picture.is_up_for(seat)}
    if own:
        shown |= {"source": picture.source, "added": picture.added}
    if seat.is_gm:
        shown |= {"seats": _among(picture.shown, seats), "up_for": _among(picture.up, seats)}
        shown["sender"] = picture.sender
    return shown


def _among(listeners: Collection[str], seats: tuple[str, ...]) -> list[str] | None:
    """None is everyone."""
    return None if EVERYONE[0] in listeners else [seat for seat in seats if seat in listeners]
