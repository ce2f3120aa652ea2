"""Pictures for a seat. What it may have is decided from its view alone."""

import asyncio
from base64 import b64encode
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from itertools import chain
from pathlib import Path

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from combat.model import Json
from combat.refusal import Refusal
from combat.table.state.entities import Backdrop
from combat.table.views.floor_view import Underlay
from vtt.live.tables import LiveTable
from vtt.pictures.cutting import PORTRAIT_FILE
from vtt.pictures.decoding import vips
from vtt.pictures.masks import Mask, mask_of
from vtt.pictures.pyramid import Tile
from vtt.storage.picture_files import folder_of

# So that what a browser has kept is never stale, or another seat's.
_ASK_EACH_TIME = "private, no-cache"
_UNEXPLORED = (13, 15, 19)

# Few, and apart from the tables' workers, so that a screenful of tiles holds up no move.
_pool = ThreadPoolExecutor(max_workers=2, thread_name_prefix="tiles")


async def tile_for(
    request: HttpRequest, table: str, view: Json, picture: str, tile: Tile
) -> HttpResponse:
    shown = view["scene"]["backdrop"]
    if not (shown and shown["picture"] == picture and tile.is_in(shown["pixels"])):
        raise _no_such_picture()
    fogged = view["you"]["role"] != "gm" and view["scene"]["fog"] != "off"

    def respond() -> HttpResponse:
        mask = mask_of(Backdrop.read(shown), tile, view["explored"]) if fogged else None
        tag = "whole" if mask is None else sha256(np.packbits(mask).tobytes()).hexdigest()[:32]
        path = folder_of(table, picture) / tile.file_name
        return _unless_kept(request, tag, "image/jpeg", lambda: _jpeg(_read(path), mask))

    return await _in_pool(respond)


async def portrait_for(
    request: HttpRequest, live: LiveTable, seat: str, picture: str, past: Json | None = None
) -> HttpResponse:
    """A token's or a prop's. `past` is the seat's view at a moment of a replay."""
    known = _holds(past or await live.view(seat), picture)
    if not known and not past:
        known = any(
            _holds(floor, picture) for floor in (await live.ask(seat, Underlay()))["floors"]
        )
    if not known:
        raise _no_such_picture()
    path = folder_of(live.table, picture) / PORTRAIT_FILE
    return await _in_pool(lambda: _unless_kept(request, "whole", "image/webp", lambda: _read(path)))


def _holds(shown: Json, picture: str) -> bool:
    """Of a view, or of a floor that shows through."""
    sections = (shown.get(name, ()) for name in ("tokens", "library", "props"))
    things = chain.from_iterable(it.values() if isinstance(it, Mapping) else it for it in sections)
    return any(each.get("picture") == picture for each in things)


def inline_portrait(table: str, picture: str) -> str | None:
    """As a `data:` address, for a page whose reader has no view that holds it."""
    try:
        webp = _read(folder_of(table, picture) / PORTRAIT_FILE)
    except Refusal:
        return None
    return f"data:image/webp;base64,{b64encode(webp).decode()}"


async def _in_pool(respond: Callable[[], HttpResponse]) -> HttpResponse:
    return await asyncio.get_running_loop().run_in_executor(_pool, respond)


def _unless_kept(
    request: HttpRequest, tag: str, content_type: str, content: Callable[[], bytes]
) -> HttpResponse:
    headers = {"ETag": f'"{tag}"', "Cache-Control": _ASK_EACH_TIME}
    fresh = HttpResponse(content_type=content_type, headers=headers)
    response = get_conditional_response(request, fresh["ETag"], response=fresh) or fresh
    if response is fresh:
        response.content = content()
    return response


def _jpeg(png: bytes, mask: Mask | None) -> bytes:
    """Masked before it is compressed, so that no artefact carries what was hidden."""
    image = vips().Image.pngload_buffer(png)
    if mask is not None:
        kept = mask[: image.height, : image.width, np.newaxis]
        pixels = np.where(kept, image.numpy(), np.array(_UNEXPLORED, np.uint8))
        image = vips().Image.new_from_array(pixels, interpretation="srgb")
    jpeg: bytes = image.jpegsave_buffer(Q=88, subsample_mode="off", keep="none")
    return jpeg


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise Refusal("not_found", "That picture is missing from the server’s folder.") from None


def _no_such_picture() -> Refusal:
    return Refusal("not_found", "There is no such picture.")
