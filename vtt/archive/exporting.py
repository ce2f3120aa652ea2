"""A table as one zip. Entries and pictures never change, so play can go on meanwhile."""

import asyncio
import logging
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import IO
from weakref import WeakKeyDictionary
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.conf import settings
from django.db.models import TextField
from django.db.models.functions import Cast
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone

from combat.refusal import Refusal
from combat.table.commands.table.chat import NoteExport
from combat.table.state.entities import Table
from vtt import models
from vtt.archive.layout import HISTORY, KIND, MANIFEST, PICTURES, VERSION, Manifest
from vtt.live.tables import LiveTable, chance
from vtt.live.wire import attachment
from vtt.live.workers import cannot_save, in_worker
from vtt.pictures.finishing import finish_table
from vtt.pictures.jobs import uninterrupted
from vtt.storage import store
from vtt.storage.limits import MIB
from vtt.storage.originals import original_in
from vtt.storage.picture_files import pictures_folder
from vtt.storage.records import no_table

MAX_DOWNLOADS = 8  # of one table at once, since each is a copy of it on disk

logger = logging.getLogger(__name__)
_packing = asyncio.Semaphore(2)  # so that most workers are always free for play
_spools: WeakKeyDictionary[IO[bytes], str] = WeakKeyDictionary()


class Download(StreamingHttpResponse):
    """Django's `FileResponse` reads the whole file into memory under ASGI."""

    def __init__(self, spool: IO[bytes], name: str, content_type: str) -> None:
        self._spool = spool
        headers = attachment(name) | {"Content-Length": str(spool.tell())}
        super().__init__(content_type=content_type, headers=headers)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        with self._spool as spool:
            spool.seek(0)
            while chunk := await asyncio.to_thread(spool.read, MIB):
                yield chunk


async def export(live: LiveTable, seat: str, request: HttpRequest) -> Download:
    live.check_gm(seat, "export the table")
    await finish_table(live.table)
    async with turn_to_pack(live.table):
        seq = (await live.execute(seat, NoteExport(id=chance.new_id())))["seq"]
        about = live.state.table
        await finish_table(live.table)  # for one that has come meanwhile
        spool = await spooled(live.table, partial(_pack, live.table, about, seq))
    return download(
        request, spool, f"{about.name} {timezone.now():%Y-%m-%d}.zip", "application/zip"
    )


@asynccontextmanager
async def turn_to_pack(downloader: str) -> AsyncIterator[None]:
    async with _packing:
        under_way = [whose for spool, whose in _spools.items() if not spool.closed]
        if under_way.count(downloader) >= MAX_DOWNLOADS:
            raise Refusal("too_fast", "Wait for this table’s other downloads to end.")
        yield


async def spooled(downloader: str, pack: Callable[[ZipFile], None]) -> IO[bytes]:
    """For whoever has the turn."""
    spool = await uninterrupted(in_worker(_zipped, pack))
    _spools[spool] = downloader
    return spool


def download(request: HttpRequest, spool: IO[bytes], name: str, content_type: str) -> Download:
    request.META.pop("HTTP_ACCEPT_ENCODING", None)  # or it would be gzipped, piece by piece
    return Download(spool, name, content_type)


def _zipped(pack: Callable[[ZipFile], None]) -> IO[bytes]:
    try:
        with ExitStack() as on_failure:
            # It has no name, so not even a crash leaves it behind. The download closes it.
            spool = on_failure.enter_context(tempfile.TemporaryFile(dir=settings.DATA_DIR))
            with ZipFile(
                spool, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
            ) as archive:
                pack(archive)
            on_failure.pop_all()
    except OSError:
        logger.exception("Writing an export failed")
        raise cannot_save() from None
    return spool


def _pack(table: str, about: Table, seq: int, archive: ZipFile) -> None:
    _pack_history(archive, table, seq)
    folders = sorted((pictures_folder() / table).glob("*"))
    manifest = Manifest(
        format=KIND,
        version=VERSION,
        name=about.name,
        rules=about.rules,
        exported_at=timezone.now(),
        entries=seq,
        pictures=frozenset(each.name for each in folders if pack_picture(archive, each)),
    )
    archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
    if store.latest_seq(table) is None:
        raise no_table()


def _pack_history(archive: ZipFile, table: str, seq: int) -> None:
    entries = models.Entry.objects.filter(table_id=table, seq__lte=seq).order_by("seq")
    # As the text that it is stored as, which is one line.
    rows = entries.values_list("made_at", Cast("record", TextField())).iterator(chunk_size=50)
    with archive.open(HISTORY, "w", force_zip64=True) as history:
        for made_at, text in rows:
            history.write(f'{{"at":"{made_at.isoformat()}","entry":{text}}}\n'.encode())


def pack_picture(archive: ZipFile, folder: Path) -> bool:
    try:
        if original_in(folder):
            return False  # it came after the last entry that is exported
        for file in sorted(folder.iterdir()):
            archive.write(file, f"{PICTURES}/{folder.name}/{file.name}", ZIP_STORED)
    except (FileNotFoundError, NotADirectoryError):
        return False  # a refused upload, or a stray file: no entry names it
    return True
