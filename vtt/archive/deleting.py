"""Deleting tables. One is first marked in the database, so a crash only delays the rest."""

import asyncio
import shutil
import sqlite3
import time
from contextlib import closing, suppress

from django.conf import settings
from django.db import connection, transaction
from filelock import BaseFileLock, Timeout

from combat.refusal import Refusal
from vtt import models
from vtt.live.tables import LiveTable, close_table
from vtt.live.workers import in_worker
from vtt.pictures.jobs import IMPORT_JOBS, MAP_JOBS, PORTRAIT_JOBS
from vtt.storage.data_dir import lock_named, uploads_folder
from vtt.storage.picture_files import pictures_folder
from vtt.storage.records import no_table


async def delete(live: LiveTable, seat: str) -> None:
    live.check_founder(seat, "delete the table")
    await asyncio.shield(_delete(live.table))


async def _delete(table: str) -> None:
    await in_worker(condemn, table)
    await close_table(table)
    with suppress(Refusal):  # the table is gone all the same, and a later sweep frees its disk
        await in_worker(purge_deleted)


# Long work on the log goes in short transactions, with a pause in which other tables can write.
BATCH = 500
PAUSE_SECONDS = 0.03
_TRIES = 20
_DAY = 24 * 3600
# SQLite's `user_version`, which an earlier Battlemat left at 0.
_HAS_REMAINS, _ERASED = 0, 1


def backup_lock() -> BaseFileLock:
    return lock_named("backup")


@transaction.atomic
def condemn(table: str) -> None:
    """From here on, no key, invite or command reaches it."""
    if not models.Table.objects.filter(id=table).update(stage=models.Stage.DELETED):
        raise no_table()
    models.SeatKey.objects.filter(table_id=table).delete()


def sweep() -> None:
    """Finish what a killed process has left."""
    for jobs in (MAP_JOBS, PORTRAIT_JOBS, IMPORT_JOBS):
        with suppress(Timeout), jobs.lock().acquire(timeout=0):
            jobs.clear()
            if jobs is IMPORT_JOBS:
                purge_arrivals()
    purge_deleted()


def purge_deleted() -> None:
    deleted = _tables_at(models.Stage.DELETED)
    try:
        backup_lock().acquire(timeout=1 if deleted else 0).lock.release()
    except Timeout:
        return  # a backup under way may have these tables yet, and sweeps when it ends
    for table in deleted:
        _purge(table)


def purge_condemned() -> None:
    """For whoever has the backup lock."""
    for table in _tables_at(models.Stage.DELETED):
        _purge(table)


def clear_uploads() -> None:
    """As a server starts. One of several leaves those that another may be reading."""
    before = time.time() - (_DAY if settings.REDIS_URL else 0)
    for file in uploads_folder(settings.DATA_DIR).iterdir():
        if file.stat().st_mtime <= before:
            file.unlink()


def erase_remains() -> None:
    """SQLite erases a deleted row, but not the copies that it left when it moved between pages.

    Only rewriting the file does, which holds up every table, and so waits for a start.
    """
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            if cursor.execute("PRAGMA user_version").fetchone()[0] == _HAS_REMAINS:
                cursor.execute("VACUUM")
                cursor.execute(f"PRAGMA user_version = {_ERASED}")
        _empty_wal()


def purge_arrivals() -> None:
    """For whoever has the import jobs, since no other import can then be under way."""
    for table in _tables_at(models.Stage.ARRIVING):
        _purge(table)


def _tables_at(stage: models.Stage) -> list[str]:
    return list(models.Table.stored.filter(stage=stage).values_list("id", flat=True))


def _purge(table: str) -> None:
    on_sqlite = connection.vendor == "sqlite"
    pictures = pictures_folder() / table
    shutil.rmtree(pictures, ignore_errors=True)
    entries = models.Entry.objects.filter(table_id=table)
    latest = entries.order_by("-seq").values_list("seq", flat=True).first() or 0
    for seq in range(latest - BATCH, 0, -BATCH):
        entries.filter(seq__gt=seq).delete()
        time.sleep(PAUSE_SECONDS)
    with transaction.atomic(), connection.cursor() as cursor:
        entries.delete()
        models.Snapshot.objects.filter(table_id=table).delete()
        if not pictures.exists():  # or the row stays, for the next sweep
            models.Table.stored.filter(id=table).delete()
        if on_sqlite:
            cursor.execute(f"PRAGMA user_version = {_HAS_REMAINS}")
    if on_sqlite:
        _empty_wal()


def _empty_wal() -> None:
    """It holds pages as they were. Writers wait while this waits for readers, so it is brief."""
    path = connection.settings_dict["NAME"]
    with suppress(sqlite3.Error), closing(sqlite3.connect(path, PAUSE_SECONDS)) as impatient:
        impatient.executescript(connection.settings_dict["OPTIONS"]["init_command"])
        for _ in range(_TRIES):
            busy, *_ = impatient.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if not busy:
                return
            time.sleep(5 * PAUSE_SECONDS)
