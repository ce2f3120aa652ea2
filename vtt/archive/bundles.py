"""Saving a hero, a library or a scene as a file, and adding one to a table."""

import asyncio
import re
from collections.abc import Callable
from functools import partial
from zipfile import ZipFile

from django.http import HttpRequest

from combat.model import Json
from combat.table.commands.bundles.adding import check_may_add
from combat.table.commands.bundles.bundle import Bundle
from combat.table.commands.bundles.saving import hero_bundle, library_bundle, scene_bundle
from combat.table.engine.vantage import Vantage
from combat.table.state.names import visible
from combat.table.storage import codec
from vtt.archive import layout
from vtt.archive.bundle_reading import of_a_bundle, read_bundle_apart
from vtt.archive.exporting import Download, download, pack_picture, spooled, turn_to_pack
from vtt.archive.guarded import too_heavy
from vtt.archive.layout import CONTENTS, MANIFEST, PICTURES, BundleManifest
from vtt.live.tables import LiveTable
from vtt.pictures.finishing import finish_table
from vtt.pictures.jobs import IMPORT_JOBS, in_subprocess, uninterrupted
from vtt.pictures.uploads import file_in, use_pictures
from vtt.storage import quota
from vtt.storage.limits import too_many_bytes
from vtt.storage.picture_files import folder_of, pictured_in

_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f]|^\.')
_NAME_BYTES = 200  # with its endings, a file's name can have 255


async def save_hero(live: LiveTable, seat: str, token: str, request: HttpRequest) -> Download:
    return await _save(live, seat, partial(hero_bundle, token_id=token), request)


async def save_library(live: LiveTable, seat: str, request: HttpRequest) -> Download:
    live.check_gm(seat, "save the library")
    return await _save(live, seat, library_bundle, request)


async def save_scene(live: LiveTable, seat: str, scene: str, request: HttpRequest) -> Download:
    live.check_gm(seat, "save a scene")
    await finish_table(live.table)
    return await _save(live, seat, partial(scene_bundle, scene_id=scene), request)


async def _save(
    live: LiveTable, seat: str, make: Callable[[Vantage], Bundle], request: HttpRequest
) -> Download:
    known, name = live.vantage(seat), ""

    def pack(archive: ZipFile) -> None:
        nonlocal name
        name = pack_bundle(archive, live.table, known, make(known))

    # Counted by seat, so that no player can use up the GM's downloads.
    async with turn_to_pack(downloader := f"{live.table} {seat}"):
        spool = await spooled(downloader, pack)
    return download(request, spool, name, "application/octet-stream")


def pack_bundle(archive: ZipFile, table: str, known: Vantage, bundle: Bundle) -> str:
    """Gives the name of the file."""
    versions = {"format": codec.FORMAT, "rules_version": known.rules.version}
    contents = codec.as_text(versions | bundle.as_json())
    if len(contents) > layout.CONTENTS_BYTES:
        raise too_many_bytes(f"Without its pictures, a saved {bundle.kind}", layout.CONTENTS_BYTES)
    archive.writestr(CONTENTS, contents)
    held = bundle.entities
    named = {picture for each in held.entities for picture, _ in pictured_in(each)}
    manifest = BundleManifest(
        format=layout.BUNDLE,
        version=layout.BUNDLE_VERSION,
        kind=bundle.kind,
        name=(held.scenes or held.tokens or (known.table,))[0].name,
        pictures=frozenset(
            it for it in sorted(named) if pack_picture(archive, folder_of(table, it))
        ),
    )
    archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
    return file_name(manifest.name, bundle.kind)


def file_name(name: str, kind: str) -> str:
    """One that every system takes. The kind keeps it from being a name that Windows reserves."""
    safe = _NOT_IN_A_FILE_NAME.sub("-", visible(name)).encode(errors="ignore")[:_NAME_BYTES]
    return f"{safe.decode(errors='ignore')} ({kind}){layout.BUNDLE_SUFFIX}".lstrip()


async def add_bundle(live: LiveTable, seat: str, request: HttpRequest) -> Json:
    sender = live.session.seat(seat)
    check_may_add(live.state, sender)
    source, _ = await asyncio.to_thread(file_in, request)
    most = quota.for_an_export() if sender.is_gm else layout.HERO_BYTES
    async with IMPORT_JOBS.turn() as work:
        await asyncio.to_thread((work / PICTURES).mkdir)
        arguments = source, work, live.state.table, sender, most
        command = await in_subprocess(
            read_bundle_apart, *arguments, died=lambda: of_a_bundle(too_heavy())
        )
        pictures = {each: work / PICTURES / each for each in command.pictures.values()}
        return await uninterrupted(use_pictures(live, seat, command, work / PICTURES, pictures))
