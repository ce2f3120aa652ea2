"""Tables on disk: a log of entries, and a snapshot so that loading stays quick."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from combat.model import Json
from combat.refusal import Refusal
from combat.table import record
from combat.table.commands.exports import NoteExport
from combat.table.entities import Seat
from combat.table.entry import Entry
from combat.table.state import State
from vtt import models
from vtt.pictures.limits import MIB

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
    text = record.as_text(record.write_entry(entry))
    # First, since on PostgreSQL it is also how a writer waits for one that is `holding` the table.
    charge(table, len(text), _always_fits(entry), name=after.table.name, played_at=timezone.now())
    models.Entry.objects.create(
        table_id=table,
        seq=entry.seq,
        seat=entry.seat,
        command_id=command_id,
        record=text,
    )
    for change in entry.changes:
        if change.before is None and isinstance(change.after, Seat):
            models.SeatKey.objects.create(table_id=table, seat=change.after.id)
        elif change.after is None and isinstance(change.before, Seat):
            models.SeatKey.objects.filter(table_id=table, seat=change.before.id).delete()
    if entry.seq % SNAPSHOT_EVERY == 0:
        models.Snapshot(table_id=table, record=record.write_snapshot(after)).save()


def charge(table: str, size: int, even_if_full: bool = False, **also: object) -> None:
    """Count bytes against the table's share of the disk, in one statement that locks its row."""
    row = fitting = models.Table.objects.filter(id=table)
    if settings.TABLE_DISK_MIB and not even_if_full:
        fitting = row.filter(disk_bytes__lte=settings.TABLE_DISK_MIB * MIB - size)
    if not fitting.update(disk_bytes=F("disk_bytes") + size, **also):
        raise _no_room() if row.exists() else no_table()


def _always_fits(entry: Entry) -> bool:
    """The GM of a full table can still export it, and put someone out."""
    gone = (change.before for change in entry.changes if change.after is None)
    return entry.label == NoteExport.label or any(isinstance(each, Seat) for each in gone)


def _no_room() -> Refusal:
    return Refusal(
        "too_large",
        f"A table’s pictures and history can take at most {settings.TABLE_DISK_MIB:,} MiB here, "
        "and that would not fit. The GM can still export or delete the table, and whoever runs "
        "the server can raise VTT_TABLE_DISK_MIB.",
    )


@contextmanager
def holding(table: str) -> Iterator[None]:
    """No other process can append to the table meanwhile."""
    with transaction.atomic():
        # On SQLite the transaction itself is the lock.
        list(models.Table.objects.select_for_update().filter(id=table).values_list("id"))
        yield


def load(table: str) -> State:
    snapshot = models.Snapshot.objects.filter(table_id=table).first()
    state = caught_up(table, record.read_snapshot(snapshot.record) if snapshot else State())
    if not state.seq:
        raise no_table()
    return state


def caught_up(table: str, state: State) -> State:
    for entry in entries_after(table, state.seq):
        state = state.after(entry)
    return state


def entries_after(table: str, seq: int) -> Iterator[Entry]:
    later = models.Entry.objects.filter(table_id=table, seq__gt=seq).order_by("seq")
    return map(record.read_entry, later.values_list("record", flat=True))


def latest_seq(table: str) -> int | None:
    """None for a table that has been deleted."""
    entries = models.Entry.objects.filter(table_id=table, table__stage=models.Stage.IN_PLAY)
    return entries.order_by("-seq").values_list("seq", flat=True).first()


def no_table() -> Refusal:
    return Refusal("not_found", "That table has been deleted.")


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
