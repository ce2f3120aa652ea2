"""What an upload does to a table. Its files are on disk before any command names them."""

import asyncio
from pathlib import Path

from django.core.files.uploadedfile import TemporaryUploadedFile
from django.http import HttpRequest

from combat.model import Json
from combat.refusal import Refusal
from combat.table.commands.imports import ImportMap
from combat.table.commands.pictures import SetTokenPicture
from combat.table.entities import Backdrop
from combat.table.requests import Command
from vtt import relay, wire
from vtt.pictures.bench import Bench, apart
from vtt.pictures.cutting import cut_portrait
from vtt.pictures.reading import read_upload
from vtt.pictures.shelf import discard, folder_of, shelve
from vtt.rooms import Room, chance

# Two, so that a portrait never waits for a large map.
_maps, _portraits = Bench("map"), Bench("portrait")


async def import_map(room: Room, seat: str, request: HttpRequest) -> Json:
    if not room.state.seats[seat].is_gm:
        raise Refusal("forbidden", "Only the GM can add a map.")
    source, file_name = await asyncio.to_thread(_file_in, request)
    picture = chance.new_id()
    folder = folder_of(room.table, picture)

    async def progress(share: float) -> None:
        texts = {seat: wire.encode({"type": "progress", "share": round(share, 3)})}
        relay.send(room.table, "tell", texts=texts)
        await room.tell(texts)

    async with _maps.turn() as work:
        plan, pixels = await apart(read_upload, source, file_name, work, progress=progress)
        if pixels:
            await asyncio.to_thread(shelve, work, folder)
    await progress(1)
    backdrop = Backdrop(picture=picture, pixels=pixels, size=plan.picture_size) if pixels else None
    return await _use(room, seat, ImportMap(id=picture, plan=plan, backdrop=backdrop), folder)


async def set_portrait(room: Room, seat: str, token: str, request: HttpRequest) -> Json:
    room.vantage(seat).own_token(token)
    source, _ = await asyncio.to_thread(_file_in, request)
    picture = chance.new_id()
    folder = folder_of(room.table, picture)
    async with _portraits.turn() as work:
        await apart(cut_portrait, source, work)
        await asyncio.to_thread(shelve, work, folder)
    return await _use(room, seat, SetTokenPicture(id=picture, token=token, picture=picture), folder)


def _file_in(request: HttpRequest) -> tuple[Path, str]:
    file = request.FILES.get("file")
    if not isinstance(file, TemporaryUploadedFile):
        raise Refusal("invalid", "file: send one, as multipart/form-data.")
    if not file.size:
        raise Refusal("invalid", "That file is empty.")
    return Path(file.temporary_file_path()), file.name or ""


async def _use(room: Room, seat: str, command: Command, folder: Path) -> Json:
    try:
        result: Json = (await room.execute(seat, command))["result"]
    except Refusal as refusal:
        # A commit can fail only in reporting, and the table then needs the picture after all.
        if refusal.code != "unavailable":
            await asyncio.to_thread(discard, folder)
        raise
    return result
