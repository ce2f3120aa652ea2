"""What an upload does to a table. Its files are on disk before any command names them."""

import asyncio
from contextlib import suppress
from pathlib import Path

from django.core.files.uploadedfile import TemporaryUploadedFile
from django.http import HttpRequest

from combat.model import Json
from combat.refusal import Refusal
from combat.table.commands.map.imports import ImportMap
from combat.table.commands.map.pictures import SetTokenPicture
from combat.table.engine.requests import Command
from combat.table.engine.vantage import Vantage
from combat.table.state.entities import Backdrop
from vtt import relay, store, wire
from vtt.pictures.bench import MAP_BENCH, PORTRAIT_BENCH, apart, holding, unbroken
from vtt.pictures.cutting import cut_portrait
from vtt.pictures.reading import read_upload
from vtt.pictures.reclaiming import make_room
from vtt.pictures.shelf import discard, folder_of, lock_named, shelve
from vtt.rooms import Room, chance
from vtt.workers import in_worker


async def import_map(room: Room, seat: str, request: HttpRequest) -> Json:
    if not room.state.seats[seat].is_gm:
        raise Refusal("forbidden", "Only the GM can add a map.")
    source, file_name = await asyncio.to_thread(file_in, request)
    picture = chance.new_id()

    async def progress(share: float) -> None:
        texts = {seat: wire.encode({"type": "progress", "share": round(share, 3)})}
        relay.send(room.table, "tell", texts=texts)
        await room.tell(texts)

    async with MAP_BENCH.turn() as work:
        plan, pixels = await apart(read_upload, source, file_name, work, progress=progress)
        await progress(1)
        if not pixels:
            return await _result(room, seat, ImportMap(id=picture, plan=plan, backdrop=None))
        backdrop = Backdrop(picture=picture, pixels=pixels, size=plan.picture_size)
        command = ImportMap(id=picture, plan=plan, backdrop=backdrop)
        return await unbroken(_use(room, seat, command, work, picture))


async def set_portrait(room: Room, seat: str, token: str, request: HttpRequest) -> Json:
    room.vantage(seat).own_token(token)
    source, _ = await asyncio.to_thread(file_in, request)
    picture = chance.new_id()
    async with PORTRAIT_BENCH.turn() as work:
        await apart(cut_portrait, source, work)
        command = SetTokenPicture(id=picture, token=token, picture=picture)
        return await unbroken(_use(room, seat, command, work, picture))


def file_in(request: HttpRequest) -> tuple[Path, str]:
    file = request.FILES.get("file")
    if not isinstance(file, TemporaryUploadedFile):
        raise Refusal("invalid", "file: send one, as multipart/form-data.")
    if not file.size:
        raise Refusal("invalid", "That file is empty.")
    return Path(file.temporary_file_path()), file.name or ""


async def _use(room: Room, seat: str, command: Command, work: Path, picture: str) -> Json:
    folder = folder_of(room.table, picture)
    # Until its command names it, another upload would take the picture for one to reclaim.
    async with holding(lock_named("shelf")):
        await in_worker(_keep, room.table, room.vantage(seat), work, folder)
        try:
            return await _result(room, seat, command)
        except Refusal as refusal:
            # A commit can fail only in reporting, and the table then needs the picture after all.
            if refusal.code != "unavailable":
                await asyncio.to_thread(discard, folder)
            raise


def _keep(table: str, sender: Vantage, work: Path, folder: Path) -> None:
    # A table that is deleted meanwhile loses its folder.
    with suppress(FileNotFoundError):
        make_room(table, store.caught_up(table, sender.state), work, sender.seat.is_gm)
    # With the table's row locked, so that no picture arrives after its deletion.
    with store.holding(table):
        if store.latest_seq(table) is None:
            raise store.no_table()
        shelve(work, folder)


async def _result(room: Room, seat: str, command: Command) -> Json:
    result: Json = (await room.execute(seat, command))["result"]
    return result
