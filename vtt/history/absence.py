"""Between visits: how far a seat has read, and whether its table waits for it."""

from functools import lru_cache
from typing import NamedTuple

from django.db.models import Max

from combat.refusal import Refusal
from combat.rules import rules_of_table
from combat.table.views.awaited import awaited
from vtt import models
from vtt.live.tables import live_tables
from vtt.storage import store


def note_seen(key: models.SeatKey, seq: int) -> None:
    models.SeatKey.objects.filter(pk=key.pk, seen__lt=seq).update(seen=seq)


def last_seen(key: models.SeatKey) -> int:
    """A page that dies says no goodbye, but whoever acted was there."""
    own = models.Entry.objects.filter(table_id=key.table_id, seat=key.seat)
    return max(key.seen, own.aggregate(last=Max("seq"))["last"] or 0)


def asked_of(key: models.SeatKey) -> str | None:
    return _about(key).asked.get(key.seat)


def name_of(key: models.SeatKey) -> str | None:
    return _about(key).names.get(key.seat)


class _Seats(NamedTuple):
    asked: dict[str, str]
    names: dict[str, str]


def _about(key: models.SeatKey) -> _Seats:
    try:
        return _seats(key.table_id, store.latest_seq(key.table_id))
    except Refusal:  # a table that does not open says why when it is clicked
        return _Seats({}, {})


@lru_cache(1024)
def _seats(table: str, seq: int | None) -> _Seats:
    """A table at rest is read once for each move, and is not kept in memory."""
    live = live_tables().get(table)
    state = live.state if live and live.state.seq == seq else store.load(table)
    names = {seat.id: seat.name for seat in state.seats.values()}
    return _Seats(awaited(state, rules_of_table(state.table.rules)), names)
