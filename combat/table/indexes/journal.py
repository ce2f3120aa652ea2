"""Which pages and pictures a seat has been given."""

from collections.abc import Iterable

from combat.refusal import Refusal
from combat.table.state.entities import Seat
from combat.table.state.log import hears
from combat.table.state.pages import Page, linking_only_to
from combat.table.state.state import State


def reader_of(seat: Seat) -> Seat:
    """All that decides what it reads, so that a new name or scene works nothing out again."""
    return Seat.unchecked(id=seat.id, name="", role=seat.role, scene="")


def pages_read(state: State, seat: Seat) -> frozenset[str]:
    return state.pages.derive(_read_by, reader_of(seat))


def _read_by(pages: Iterable[Page], seat: Seat) -> frozenset[str]:
    return frozenset(page.id for page in pages if page.is_read_by(seat))


def page_for(state: State, seat: Seat, page: str) -> Page:
    """The same refusal for one that is not there and one that the seat was not given."""
    if page not in pages_read(state, seat):
        raise Refusal("not_found", "There is no such page.")
    return state.pages[page]


def text_for(page: Page, seat: Seat, read: frozenset[str]) -> str:
    """`read` is the seat's `pages_read`."""
    return page.text if seat.is_gm else linking_only_to(read, page.text)


def has_picture(state: State, seat: Seat, picture: str) -> bool:
    """It was shown to the seat, or is in a page that the seat reads."""
    if picture not in state.pictures:
        return False
    if seat.is_gm or hears(seat, state.pictures[picture].audience):
        return True
    return any(picture in state.pages[page].pictures for page in pages_read(state, seat))
