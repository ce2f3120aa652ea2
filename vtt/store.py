"""Tables on disk: a log of entries, and a snapshot so that loading stays quick."""

from django.db import transaction
from django.utils import timezone

from combat.model import Json
from combat.refusal import Refusal
from combat.table import record
from combat.table.entities import Seat
from combat.table.entry import Entry
from combat.table.state import State
from vtt import models

SNAPSHOT_EVERY = 200


def create(first: Entry) -> models.SeatKey:
    """Store a new table, and return its GM's key."""
    state = State().after(first)
    with transaction.atomic():
        table = models.Table.objects.create(name=state.table.name)
        append(table.id, first, "", state)
    return key_of(table.id, first.seat)


@transaction.atomic
def append(table: str, entry: Entry, command_id: str, after: State) -> None:
    models.Entry.objects.create(
        table_id=table,
        seq=entry.seq,
        seat=entry.seat,
        command_id=command_id,
        record=record.write_entry(entry),
    )
    models.Table.objects.filter(id=table).update(name=after.table.name, played_at=timezone.now())
    for change in entry.changes:
        if change.before is None and isinstance(change.after, Seat):
            models.SeatKey.objects.create(table_id=table, seat=change.after.id)
    if entry.seq % SNAPSHOT_EVERY == 0:
        models.Snapshot(table_id=table, record=record.write_snapshot(after)).save()


def load(table: str) -> State:
    snapshot = models.Snapshot.objects.filter(table_id=table).first()
    return caught_up(table, record.read_snapshot(snapshot.record) if snapshot else State())


def caught_up(table: str, state: State) -> State:
    later = models.Entry.objects.filter(table_id=table, seq__gt=state.seq).order_by("seq")
    for stored in later.values_list("record", flat=True):
        state = state.after(record.read_entry(stored))
    return state


def earlier_answer(table: str, seat: str, command_id: str) -> Json | None:
    same = models.Entry.objects.filter(table_id=table, seat=seat, command_id=command_id)
    for stored in same.values_list("record", flat=True):
        return record.read_entry(stored).answer
    return None


def key_of(table: str, seat: str) -> models.SeatKey:
    return models.SeatKey.objects.select_related("table").get(table_id=table, seat=seat)


def seat_with(key: str | None, table: str | None = None) -> models.SeatKey:
    """The seat that a key opens, at this table if one is named."""
    found = models.SeatKey.objects.filter(key=key).first() if key and key.isalnum() else None
    if found is None:
        raise Refusal("unauthorized", "That key opens no seat.")
    if table not in (None, found.table_id):
        raise Refusal("forbidden", "That key is for another table.")
    return found


def invited_to(invite: str) -> models.Table:
    """Takes the whole link as well as its last part."""
    code = invite.strip().rstrip("/").rpartition("/")[2]
    table = models.Table.objects.filter(invite=code).first() if code.isalnum() else None
    if table is None:
        raise Refusal("not_found", "That invite leads to no table. Ask the GM for the link again.")
    return table
