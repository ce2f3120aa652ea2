"""Tables on disk: a log of entries, and a snapshot so that loading stays quick.

What every command runs is plain SQL, which the ORM takes longer to write than SQLite to run.
"""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Sum
from django.db.models.functions import Length
from django.utils import timezone

from combat.model import Json
from combat.refusal import Refusal
from combat.table.commands.table.chat import NoteExport
from combat.table.indexes.seating import founder_of
from combat.table.state.entities import KINDS, Seat
from combat.table.state.entry import Entry
from combat.table.state.state import State
from combat.table.storage import codec
from vtt import models
from vtt.storage import quota
from vtt.storage.limits import too_many_bytes
from vtt.storage.records import current, no_table

SNAPSHOT_EVERY = 200
_SMALL = 250  # entities, of which a snapshot is too quick to be noticed

# For each table with a long history: a `seq`, and the bytes of each seat's entries before it.
_tallies: dict[str, tuple[int, Counter[str]]] = {}


def create(first: Entry, table: str | None = None) -> models.SeatKey:
    """Store a new table, and return its GM's key."""
    state = State().after(first)
    with transaction.atomic():
        table = table or models.new_table_id()
        models.Table.objects.create(id=table, name=state.table.name)
        append(table, first, "", state)
    return key_of(table, first.seat)


def append(table: str, entry: Entry, command_id: str, after: State) -> None:
    with appending(table, entry, command_id, after):
        if owes_snapshot(after):
            _snapshot(table, after)


@contextmanager
def appending(table: str, entry: Entry, command_id: str, after: State) -> Iterator[None]:
    """Writes the entry, and commits it on the way out. The caller sees to `owes_snapshot`."""
    text, now = codec.entry_text(entry), timezone.now()
    with transaction.atomic():
        # First, since on PostgreSQL it is also how a writer waits for one `holding` the table.
        _charge(table, entry, len(text), after, now)
        _write(
            "INSERT INTO vtt_entry (table_id, seq, seat, command_id, record, made_at) "
            "VALUES (%s, %s, %s, %s, %s, %s)",
            *(table, entry.seq, entry.seat, command_id, text, now),
        )
        for change in entry.changes:
            if change.before is None and isinstance(change.after, Seat):
                models.SeatKey.objects.create(table_id=table, seat=change.after.id)
            elif change.after is None and isinstance(change.before, Seat):
                models.SeatKey.objects.filter(table_id=table, seat=change.before.id).delete()
            elif isinstance(change.after, Seat) and isinstance(change.before, Seat):
                _check_key_is_own(table, change.before, change.after)
        if entry.seq % SNAPSHOT_EVERY == 0 and not owes_snapshot(after):
            _snapshot(table, after)
        yield


def _check_key_is_own(table: str, before: Seat, seat: Seat) -> None:
    """A GM who once gave this seat to themselves must not become a GM again by its promotion."""
    if before.is_gm or not seat.is_gm:
        return
    lent = models.Claim.objects.filter(key__table_id=table, key__seat=seat.id, by_founder=False)
    if lent.exists():
        raise Refusal(
            "conflict",
            f"Another GM has let someone into {seat.name}’s seat. "
            f"Replace its link and send that to {seat.name} first.",
        )


def owes_snapshot(state: State) -> bool:
    """One is due, but would hold up the command."""
    due = state.seq % SNAPSHOT_EVERY == 0
    return due and sum(len(getattr(state, name)) for name in KINDS) > _SMALL


def _snapshot(table: str, state: State) -> None:
    models.Snapshot(table_id=table, record=codec.write_snapshot(state)).save()


def keep_snapshot(table: str, text: str) -> None:
    with holding(table):
        if models.Table.objects.filter(id=table).exists():
            models.Snapshot(table_id=table, record=text).save()


def _charge(table: str, entry: Entry, size: int, after: State, now: datetime) -> None:
    """Count an entry against the table's disk, in a statement that locks its row."""
    if size > codec.MAX_ENTRY_BYTES:
        raise too_many_bytes("What one command changes", codec.MAX_ENTRY_BYTES)
    sql = (
        "UPDATE vtt_table SET disk_bytes = disk_bytes + %s, name = %s, played_at = %s "
        "WHERE id = %s AND stage = %s"
    )
    values = size, after.table.name, now, table, models.Stage.IN_PLAY.value
    # While all of it is within the least share, nobody's part need be known.
    if _write(f"{sql} AND disk_bytes <= %s", *values, quota.for_one_player() - size):
        return
    if not _write(sql, *values):
        raise no_table()
    if not _always_fits(entry):
        # Other GMs keep a player's share, which so stays the same when their role changes.
        gm = founder_of(after).id
        written = _written_before(table, entry.seq) + Counter({entry.seat: size})
        quota.check_history(written, entry.seat, gm)


def _written_before(table: str, seq: int) -> Counter[str]:
    since, written = _tallies.get(table, (0, Counter()))
    entries = models.Entry.objects.filter(table_id=table, seq__gte=since, seq__lt=seq)
    sizes = entries.values_list("seat").annotate(size=Sum(Length("record")))
    written = written + Counter(dict(sizes))
    _tallies[table] = max(since, seq), written
    return written


def _write(sql: str, *values: Any) -> int:
    """Returns the number of rows."""
    database = connections[DEFAULT_DB_ALIAS]
    adapt = database.ops.adapt_datetimefield_value
    with database.wrap_database_errors, closing(_cursor(database)) as cursor:
        cursor.execute(sql, [adapt(v) if isinstance(v, datetime) else v for v in values])
        return int(cursor.rowcount)


def _read(sql: str, *values: Any) -> list[Any]:
    """The one column of each row."""
    database = connections[DEFAULT_DB_ALIAS]
    with database.wrap_database_errors, closing(_cursor(database)) as cursor:
        cursor.execute(sql, values)
        return [value for (value,) in cursor.fetchall()]


def _cursor(database: BaseDatabaseWrapper) -> Any:
    """The driver's own, since Django's wrapper takes as long as the statement does."""
    database.ensure_connection()
    return database.create_cursor()


def _always_fits(entry: Entry) -> bool:
    """The GM of a full table can still export it, and put someone out."""
    gone = (change.before for change in entry.changes if change.after is None)
    return entry.label == NoteExport.label or any(isinstance(each, Seat) for each in gone)


@contextmanager
def holding(table: str) -> Iterator[None]:
    """No other process can append to the table meanwhile."""
    with transaction.atomic():
        # On SQLite the transaction itself is the lock.
        list(models.Table.objects.select_for_update().filter(id=table).values_list("id"))
        yield


def load(table: str) -> State:
    snapshot = models.Snapshot.objects.filter(table_id=table).first()
    start = codec.read_snapshot(current(table, snapshot.record)) if snapshot else State()
    state = caught_up(table, start)
    if not state.seq:
        raise no_table()
    return state


def caught_up(table: str, state: State) -> State:
    for entry in entries_after(table, state):
        state = state.after(entry)
    return state


def entries_after(table: str, state: State) -> Iterator[Entry]:
    sql = "SELECT record FROM vtt_entry WHERE table_id = %s AND seq > %s ORDER BY seq"
    stored = (current(table, json.loads(text)) for text in _read(sql, table, state.seq))
    return codec.read_entries(stored, state)


def latest_seq(table: str) -> int | None:
    """None for a table that has been deleted."""
    found = _read(
        "SELECT (SELECT MAX(seq) FROM vtt_entry WHERE table_id = %s) "
        "FROM vtt_table WHERE id = %s AND stage = %s",
        *(table, table, models.Stage.IN_PLAY.value),
    )
    return found[0] if found else None


def earlier_answer(table: str, seat: str, command_id: str) -> Json | None:
    sql = "SELECT record FROM vtt_entry WHERE table_id = %s AND seat = %s AND command_id = %s"
    for text in _read(sql, table, seat, command_id):
        stored = json.loads(text)
        return {"seq": stored["seq"], "result": stored["result"]}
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
