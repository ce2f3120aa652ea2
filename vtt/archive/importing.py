"""Storing an import. It arrives in short transactions, out of sight until the last of them."""

import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from django.db import transaction
from django.http import HttpRequest

from combat.table.state.entities import Seat
from vtt import models
from vtt.access.admission import check_may_found
from vtt.archive.deleting import BATCH, PAUSE_SECONDS, purge_arrivals
from vtt.archive.guarded import too_heavy
from vtt.archive.layout import PICTURES
from vtt.archive.reading import ROWS, SNAPSHOT, Read, read_apart
from vtt.live.workers import in_worker
from vtt.pictures.jobs import IMPORT_JOBS, in_subprocess, uninterrupted
from vtt.pictures.uploads import file_in
from vtt.storage import quota
from vtt.storage.limits import MIB
from vtt.storage.picture_files import folder_of, keep_picture
from vtt.storage.syncing import sync_tree


class Arrived(NamedTuple):
    gm: models.SeatKey
    players: list[tuple[Seat, models.SeatKey]]


def admit(request: HttpRequest) -> Path:
    """The zip, if its sender may make a table."""
    check_may_found(request, request.POST.get("password"))
    return file_in(request)[0]


async def import_table(source: Path) -> Arrived:
    max_bytes = quota.for_an_export()
    async with IMPORT_JOBS.turn() as work:
        read = await in_subprocess(read_apart, source, work, max_bytes, died=too_heavy)
        try:
            table = await uninterrupted(in_worker(_store, read, work))
            # Apart from the rest, so that a sender who has hung up meanwhile gets no table.
            return await uninterrupted(in_worker(_open, table, read))
        finally:
            await uninterrupted(in_worker(purge_arrivals))


def _store(read: Read, work: Path) -> models.Table:
    table = models.Table.stored.create(
        name=read.name, stage=models.Stage.ARRIVING, disk_bytes=read.size
    )
    for picture in list((work / PICTURES).glob("*")):
        sync_tree(picture)
        keep_picture(picture, folder_of(table.id, picture.name))
    for batch in _batches(table, work / ROWS):
        models.Entry.objects.bulk_create(batch)
        time.sleep(PAUSE_SECONDS)
    models.Snapshot.objects.create(table=table, record=(work / SNAPSHOT).read_text("ascii"))
    return table


def _batches(table: models.Table, path: Path) -> Iterator[list[models.Entry]]:
    # The ids of the old commands stay behind, and no client can guess these.
    batch: list[models.Entry] = []
    prefix, size = models.new_table_id(), 0
    with path.open(encoding="ascii") as rows:
        for seq, row in enumerate(rows, 1):
            made_at, seat, text = row.rstrip().split("\t")
            batch.append(
                models.Entry(
                    table=table,
                    seq=seq,
                    seat=seat,
                    command_id=f"{prefix} {seq}",
                    record=text,
                    made_at=datetime.fromisoformat(made_at),
                )
            )
            size += len(text)
            if len(batch) == BATCH or size > 4 * MIB:
                yield batch
                batch, size = [], 0
    yield batch


@transaction.atomic
def _open(table: models.Table, read: Read) -> Arrived:
    table.stage = models.Stage.IN_PLAY
    table.save(update_fields=["stage"])
    keys = [(seat, models.SeatKey.objects.create(table=table, seat=seat.id)) for seat in read.seats]
    founder = next(key for seat, key in keys if seat.is_gm)
    return Arrived(founder, [(seat, key) for seat, key in keys if key is not founder])
