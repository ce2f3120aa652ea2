"""What an upload does to a table. Its files are on disk before any command names them."""

import asyncio
from pathlib import Path

from django.core.files.uploadedfile import TemporaryUploadedFile
from django.db import transaction
from django.http import HttpRequest

from combat.model import Json
from combat.refusal import Refusal
from combat.table.commands.imports import ImportMap
from combat.table.commands.pictures import SetTokenPicture
from combat.table.entities import Backdrop
from combat.table.requests import Command
from vtt import relay, store, wire
from vtt.pictures.bench import MAP_BENCH, PORTRAIT_BENCH, apart, unbroken
from vtt.pictures.cutting import cut_portrait
from vtt.pictures.reading import read_upload
from vtt.pictures.shelf import bytes_in, discard, folder_of, shelve
from vtt.rooms import Room, chance
from vtt.workers import in_worker


async def import_map(room: Room, seat: str, request: HttpRequest) -> Json:
    if not room.state.seats[seat].is_gm:
        raise Refusal("forbidden", "Only the GM can add a map.")
    source, file_name = await asyncio.to_thread(file_in, request)
    picture = chance.new_id()
    folder = folder_of(room.table, picture)

    async def progress(share: float) -> None:
        texts = {seat: wire.encode({"type": "progress", "share": round(share, 3)})}
        relay.send(room.table, "tell", texts=texts)
        await room.tell(texts)

    async with MAP_BENCH.turn() as work:
        plan, pixels = await apart(read_upload, source, file_name, work, progress=progress)
        if pixels:
            await unbroken(in_worker(_keep, room.table, work, folder))
    await progress(1)
    backdrop = Backdrop(picture=picture, pixels=pixels, size=plan.picture_size) if pixels else None
    return await _use(room, seat, ImportMap(id=picture, plan=plan, backdrop=backdrop), folder)


async def set_portrait(room: Room, seat: str, token: str, request: HttpRequest) -> Json:
    room.vantage(seat).own_token(token)
    source, _ = await asyncio.to_thread(file_in, request)
    picture = chance.new_id()
    folder = folder_of(room.table, picture)
    async with PORTRAIT_BENCH.turn() as work:
        await apart(cut_portrait, source, work)
        await unbroken(in_worker(_keep, room.table, work, folder))
    return await _use(room, seat, SetTokenPicture(id=picture, token=token, picture=picture), folder)


def file_in(request: HttpRequest) -> tuple[Path, str]:
    file = request.FILES.get("file")
    if not isinstance(file, TemporaryUploadedFile):
        raise Refusal("invalid", "file: send one, as multipart/form-data.")
    if not file.size:
        raise Refusal("invalid", "That file is empty.")
    return Path(file.temporary_file_path()), file.name or ""


def _keep(table: str, work: Path, folder: Path) -> None:
    size = bytes_in(work)
    # With the table's row locked, so that no picture arrives after its deletion.
    with transaction.atomic():
        store.charge(table, size)
        shelve(work, folder)


def _give_up(table: str, folder: Path) -> None:
    with store.holding(table):
        store.charge(table, -bytes_in(folder), even_if_full=True)
        discard(folder)


async def _use(room: Room, seat: str, command: Command, folder: Path) -> Json:
    try:
        result: Json = (await room.execute(seat, command))["result"]
    except Refusal as refusal:
        # A commit can fail only in reporting, and the table then needs the picture after all.
        if refusal.code != "unavailable":
            await in_worker(_give_up, room.table, folder)
        raise
    return result
