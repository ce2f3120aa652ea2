"""Between visits: how far a seat has read, and whether its table waits for it."""

from functools import lru_cache

from django.db.models import Max

from combat.refusal import Refusal
from combat.rules import rule_set
from combat.table.awaited import awaited
from vtt import models, store
from vtt.rooms import open_rooms


def note_seen(key: models.SeatKey, seq: int) -> None:
    models.SeatKey.objects.filter(pk=key.pk, seen__lt=seq).update(seen=seq)


def last_seen(key: models.SeatKey) -> int:
    """A page that dies says no goodbye, but whoever acted was there."""
    own = models.Entry.objects.filter(table_id=key.table_id, seat=key.seat)
    return max(key.seen, own.aggregate(last=Max("seq"))["last"] or 0)


def asked_of(key: models.SeatKey) -> str | None:
    try:
        return _awaited(key.table_id, store.latest_seq(key.table_id)).get(key.seat)
    except Refusal:  # a table that does not open says why when it is clicked
        return None


@lru_cache(1024)
def _awaited(table: str, seq: int | None) -> dict[str, str]:
    """A table at rest is read once for each move, and opens no room."""
    room = open_rooms().get(table)
    state = room.state if room and room.state.seq == seq else store.load(table)
    return awaited(state, rule_set(state.table.rules))
