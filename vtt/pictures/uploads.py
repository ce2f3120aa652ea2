"""What an upload does to a table. Its files are on disk before any command names them."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from django.core.files.uploadedfile import TemporaryUploadedFile
from django.http import HttpRequest
from pydantic import Field, FiniteFloat

from combat.mat.board.furnishings import MAX_PROP_SIDE, MIN_PROP_SIDE
from combat.model import Json, Model
from combat.refusal import Refusal
from combat.table.commands.map.pictures import SetTokenPicture
from combat.table.commands.map.props import AddPictureProp
from combat.table.commands.map.scenes import ImportMap
from combat.table.commands.table.gallery import AddPicture, Title
from combat.table.engine.requests import Command, check_not_watching
from combat.table.engine.vantage import Vantage
from combat.table.state.entities import Backdrop
from vtt.live.tables import LiveTable, chance
from vtt.live.workers import in_worker
from vtt.pictures.cutting import cut_picture, cut_portrait, cut_prop
from vtt.pictures.finishing import finish_in_turn, finish_soon
from vtt.pictures.grids.planning import AlignedPlan
from vtt.pictures.jobs import MAP_JOBS, PORTRAIT_JOBS, holding, in_subprocess, uninterrupted
from vtt.pictures.reading import read_upload
from vtt.storage import store
from vtt.storage.data_dir import lock_named
from vtt.storage.picture_files import (
    check_share,
    discard,
    folder_of,
    keep_picture,
    make_space,
    surely_fits,
    unfinished,
)
from vtt.storage.records import no_table


async def import_map(live: LiveTable, seat: str, request: HttpRequest) -> Json:
    live.check_gm(seat, "add a map")
    source, file_name = await asyncio.to_thread(file_in, request)
    picture = chance.new_id()

    async def progress(share: float) -> None:
        await live.tell_seat(seat, {"type": "progress", "share": round(share, 3)})

    async with MAP_JOBS.turn() as work:
        plan, pixels = await in_subprocess(read_upload, source, file_name, work, progress=progress)
        if pixels and not await asyncio.to_thread(surely_fits, live.table, work):
            # Near the quota, only finished tiles tell how much room there is.
            for folder in await asyncio.to_thread(unfinished, live.table):
                await finish_in_turn(folder, work)
            await finish_in_turn(work, work, progress)
        await progress(1)
        if not pixels:
            return await _result(live, seat, ImportMap(id=picture, plan=plan, backdrop=None))
        laid = Backdrop(picture=picture, pixels=pixels, at=plan.picture_at, size=plan.picture_size)
        command = ImportMap(id=picture, plan=plan, backdrop=laid)
        try:
            made = await uninterrupted(_use(live, seat, command, work, picture))
        finally:
            finish_soon(folder_of(live.table, picture))
    return made | {"grid_found": True} if isinstance(plan, AlignedPlan) else made


async def set_portrait(live: LiveTable, seat: str, token: str, request: HttpRequest) -> Json:
    live.vantage(seat).own_token(token)
    source, _ = await asyncio.to_thread(file_in, request)
    picture = chance.new_id()
    async with PORTRAIT_JOBS.turn() as work:
        await in_subprocess(cut_portrait, source, work)
        command = SetTokenPicture(id=picture, token=token, picture=picture)
        return await uninterrupted(_use(live, seat, command, work, picture))


class PropPlace(Model):
    """Where an uploaded prop goes, in cells."""

    x: FiniteFloat = Field(description="Of its middle.")
    y: FiniteFloat
    length: float = Field(2, ge=MIN_PROP_SIDE, le=MAX_PROP_SIDE, description="Its longer side.")


async def add_picture_prop(live: LiveTable, seat: str, request: HttpRequest) -> Json:
    live.check_gm(seat, "add a prop")
    source, _ = await asyncio.to_thread(file_in, request)
    place, picture = PropPlace.read(request.POST.dict()), chance.new_id()
    async with PORTRAIT_JOBS.turn() as work:
        pixels = await in_subprocess(cut_prop, source, work)
        size = [max(MIN_PROP_SIDE, round(place.length * n / max(pixels), 3)) for n in pixels]
        fields = {"id": picture, "picture": picture, "at": (place.x, place.y), "size": size}
        return await uninterrupted(_use(live, seat, AddPictureProp.read(fields), work, picture))


class Titled(Model):
    title: Title = Field("", description="Told to whoever has the picture. A file's name is not.")


async def add_picture(live: LiveTable, seat: str, request: HttpRequest) -> Json:
    check_not_watching(live.session.seat(seat))
    source, file_name = await asyncio.to_thread(file_in, request)
    title, picture = Titled.read(request.POST.dict()).title, chance.new_id()
    name = "".join(filter(str.isprintable, " ".join(Path(file_name).stem.split())))[:80]
    command = AddPicture(id=picture, picture=picture, title=title, source=name)
    async with PORTRAIT_JOBS.turn() as work:
        await in_subprocess(cut_picture, source, work)
        return await uninterrupted(_use(live, seat, command, work, picture))


def file_in(request: HttpRequest) -> tuple[Path, str]:
    file = request.FILES.get("file")
    if not isinstance(file, TemporaryUploadedFile):
        raise Refusal("invalid", "file: send one, as multipart/form-data.")
    if not file.size:
        raise Refusal("invalid", "That file is empty.")
    return Path(file.temporary_file_path()), file.name or ""


async def _use(live: LiveTable, seat: str, command: Command, work: Path, picture: str) -> Json:
    return await use_pictures(live, seat, command, work, {picture: work})


async def use_pictures(
    live: LiveTable, seat: str, command: Command, work: Path, pictures: Mapping[str, Path]
) -> Json:
    """`pictures` has the folder of each, by its id, and they are all that `work` holds."""
    # Until its command names it, another upload would take the picture for one to reclaim.
    async with holding(lock_named("pictures")):
        await in_worker(_keep, live.table, live.vantage(seat), command, work, pictures)
        try:
            return await _result(live, seat, command)
        except Refusal as refusal:
            # A commit can fail only in reporting, and the table then needs the picture after all.
            if refusal.code != "unavailable":
                for picture in pictures:
                    await asyncio.to_thread(discard, folder_of(live.table, picture))
            raise


def _keep(
    table: str, sender: Vantage, command: Command, work: Path, pictures: Mapping[str, Path]
) -> None:
    seat = sender.seat
    in_share = isinstance(command, AddPicture) and not seat.is_gm
    # A table that is deleted meanwhile loses its folder.
    with suppress(FileNotFoundError):
        state = store.caught_up(table, sender.state)
        if in_share:
            check_share(table, state, work, seat.id)
        make_space(table, state, work, seat.is_gm, in_share)
    # With the table's row locked, so that no picture arrives after its deletion.
    with store.holding(table):
        if store.latest_seq(table) is None:
            raise no_table()
        for picture, finished in pictures.items():
            keep_picture(finished, folder_of(table, picture))


async def _result(live: LiveTable, seat: str, command: Command) -> Json:
    result: Json = (await live.execute(seat, command))["result"]
    return result
