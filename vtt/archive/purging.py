"""Removing tables. One is first marked in the database, so a crash only delays the rest."""

import shutil
import time
from contextlib import suppress

from django.db import transaction
from filelock import BaseFileLock, Timeout

from vtt import models, store
from vtt.pictures.bench import IMPORT_BENCH, MAP_BENCH, PORTRAIT_BENCH
from vtt.pictures.shelf import lock_named, pictures_folder

# Long work on the log goes in short transactions, with a pause in which other tables can write.
BATCH = 500
PAUSE_SECONDS = 0.03


def backup_lock() -> BaseFileLock:
    return lock_named("backup")


@transaction.atomic
def condemn(table: str) -> None:
    """From here on, no key, invite or command reaches it."""
    if not models.Table.objects.filter(id=table).update(stage=models.Stage.DELETED):
        raise store.no_table()
    models.SeatKey.objects.filter(table_id=table).delete()


def sweep() -> None:
    """Finish what a killed process has left."""
    for bench in (MAP_BENCH, PORTRAIT_BENCH, IMPORT_BENCH):
        with suppress(Timeout), bench.lock().acquire(timeout=0):
            bench.clear()
            if bench is IMPORT_BENCH:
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


def purge_arrivals() -> None:
    """For whoever has the import bench, since no other import can then be under way."""
    for table in _tables_at(models.Stage.ARRIVING):
        _purge(table)


def _tables_at(stage: models.Stage) -> list[str]:
    return list(models.Table.stored.filter(stage=stage).values_list("id", flat=True))


def _purge(table: str) -> None:
    pictures = pictures_folder() / table
    shutil.rmtree(pictures, ignore_errors=True)
    entries = models.Entry.objects.filter(table_id=table)
    latest = entries.order_by("-seq").values_list("seq", flat=True).first() or 0
    for seq in range(latest - BATCH, 0, -BATCH):
        entries.filter(seq__gt=seq).delete()
        time.sleep(PAUSE_SECONDS)
    if not pictures.exists():  # or the row stays, for the next sweep
        models.Table.stored.filter(id=table).delete()
