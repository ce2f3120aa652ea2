"""Between visits: how far a seat has read, and whether its table waits for it."""

from functools import lru_cache
from typing import NamedTuple

from django.db.models import Max

from combat.refusal import Refusal
from combat.rules import rules_of_table
from combat.table.engine.vantage import Vantage
from combat.table.indexes.journal import pages_read
from combat.table.indexes.seating import seat_then
from combat.table.views.awaited import awaited
from vtt import models
from vtt.live.tables import live_tables
from vtt.storage import store, summaries


def note_seen(key: models.SeatKey, seq: int) -> None:
    models.SeatKey.objects.filter(pk=key.pk, seen__lt=seq).update(seen=seq)


def last_seen(key: models.SeatKey) -> int:
    """A page that dies says no goodbye, but whoever acted was there."""
    own = models.Entry.objects.filter(table_id=key.table_id, seat=key.seat)
    return max(key.seen, own.aggregate(last=Max("seq"))["last"] or 0)


def last_visit(key: models.SeatKey) -> int:
    """As `last_seen`, but 0 for a seat that has done no more than join."""
    own = models.Entry.objects.filter(table_id=key.table_id, seat=key.seat)
    return last_seen(key) if key.seen or own[1:].exists() else 0


def pages_had(table: str, now: Vantage, at: int) -> list[str]:
    """Those of the seat's pages that it already had then."""
    pages = pages_read(now.state, now.seat)
    if not pages:
        return []
    then = summaries.state_at(table, now.state, min(at, now.state.seq))
    seat = seat_then(then, now.seat)
    return sorted(pages & pages_read(then, seat)) if seat else []


class Standing(NamedTuple):
    name: str | None = None
    asked: str | None = None  # what its table waits for it to do


def standing_of(key: models.SeatKey) -> Standing:
    try:
        return _seats(key.table_id, store.latest_seq(key.table_id)).get(key.seat, Standing())
    except Refusal:  # a table that does not open says why when it is clicked
        return Standing()


@lru_cache(1024)
def _seats(table: str, seq: int | None) -> dict[str, Standing]:
    """A table at rest is read once for each move, and is not kept in memory."""
    live = live_tables().get(table)
    state = live.state if live and live.state.seq == seq else store.load(table)
    asked = awaited(state, rules_of_table(state.table.rules))
    return {seat.id: Standing(seat.name, asked.get(seat.id)) for seat in state.seats.values()}
