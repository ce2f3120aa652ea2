"""What handing out a page and showing a picture have in common."""

from collections.abc import Iterable, Sequence

from combat.table.engine.draft import Draft, Part
from combat.table.state.entities import Seat
from combat.table.state.log import GM, ONLOOKERS, strong


def seats_named(draft: Draft, ids: Iterable[str]) -> list[Seat]:
    return [draft.state.seats.require(seat, "seat") for seat in dict.fromkeys(ids)]


def tell_openly(draft: Draft, seats: Iterable[Seat], verb: str, *what: Part) -> None:
    """Not to those who join later, by when it may have been taken back."""
    to = (*GM, ONLOOKERS, *(seat.id for seat in seats if not seat.is_gm))
    draft.tell(strong(draft.seat.name), f" {verb} ", *what, kind="notice", to=to)


def tell_each(draft: Draft, seats: Sequence[Seat], verb: str, *what: Part) -> None:
    """One line each, so that nobody but the GM learns who else has it."""
    by = strong(draft.seat.name)
    for seat in (seat for seat in seats if not seat.is_gm):
        draft.tell(by, f" {verb} you ", *what, kind="notice", to=(seat.id,))
    names = ", ".join(seat.name for seat in seats)
    draft.tell(by, f" {verb} ", *what, f" to {names}", kind="notice", to=GM)
