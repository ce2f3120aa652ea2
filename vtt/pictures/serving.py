"""Pictures for a seat: those that its view holds, and those in the pages that it reads."""

import asyncio
from base64 import b64encode
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from pydantic import Field

from combat.model import Json, Model
from combat.refusal import Refusal
from combat.table.indexes.journal import has_picture
from combat.table.state.entities import Backdrop
from combat.table.views.floor_view import Underlay
from vtt.live.tables import LiveTable
from vtt.pictures.cutting import PORTRAIT_FILE, WHOLE_FILE
from vtt.pictures.decoding import vips
from vtt.pictures.finishing import finish_soon
from vtt.pictures.masks import Mask, mask_of
from vtt.pictures.pyramid import Tile
from vtt.pictures.tiles import best_for, part_for, read, stored_image
from vtt.storage.picture_files import folder_of

if TYPE_CHECKING:
    from pyvips import Image

# So that what a browser has kept is never stale, or another seat's.
_ASK_EACH_TIME = "private, no-cache"
_COARSE = "coarse-"  # starts the ETag of a stand-in, which tells a client to ask again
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

    backdrop, folder = Backdrop.read(shown), folder_of(table, picture)

    def respond() -> HttpResponse:
        stored = best_for(folder, backdrop.pixels, tile)
        # A stand-in has the mask of its own larger pixels, which reach further.
        mask = mask_of(backdrop, stored, view["explored"]) if fogged else None
        tag = "whole" if mask is None else sha256(np.packbits(mask).tobytes()).hexdigest()[:32]

        def jpeg() -> bytes:
            # Masked first, so that no blur or artefact carries what was hidden.
            image = part_for(
                tile, backdrop.pixels, stored, _masked(stored_image(folder, stored), mask)
            )
            return bytes(image.jpegsave_buffer(Q=88, subsample_mode="off", keep="none"))

        return _unless_kept(request, tag if stored == tile else _COARSE + tag, "image/jpeg", jpeg)

    response = await _in_pool(respond)
    if _COARSE in response["ETag"]:
        finish_soon(folder)  # in case the process that was at it has stopped
    return response


class Sized(Model):
    size: Literal["whole", "small"] = Field("whole", description="Small is at most 384 a side.")


async def picture_for(
    request: HttpRequest, live: LiveTable, seat: str, picture: str, past: Json | None = None
) -> HttpResponse:
    """Any but a map's. `past` is the seat's view at a moment of a replay."""
    size = Sized.read({"size": request.GET.get("size", "whole")}).size
    known = live.vantage(seat)
    if past or not has_picture(known.state, known.seat, picture):
        return await _portrait_for(request, live, seat, picture, past)
    folder = folder_of(live.table, known.state.pictures[picture].folder)
    return await _in_pool(
        lambda: _unless_kept(request, size, "image/webp", lambda: read(_file_in(folder, size)))
    )


def _file_in(folder: Path, size: str) -> Path:
    """A token's portrait that was small, or is from an earlier release, has only the one."""
    whole = folder / WHOLE_FILE
    return whole if size == "whole" and whole.exists() else folder / PORTRAIT_FILE


async def _portrait_for(
    request: HttpRequest, live: LiveTable, seat: str, picture: str, past: Json | None
) -> HttpResponse:
    """A token's or a prop's."""
    known = _holds(past or await live.view(seat), picture)
    if not known and not past:
        known = any(
            _holds(floor, picture) for floor in (await live.ask(seat, Underlay()))["floors"]
        )
    if not known:
        raise _no_such_picture()
    path = folder_of(live.table, picture) / PORTRAIT_FILE
    return await _in_pool(lambda: _unless_kept(request, "whole", "image/webp", lambda: read(path)))


def _holds(shown: Json, picture: str) -> bool:
    """Of a view, or of a floor that shows through."""
    sections = (shown.get(name, ()) for name in ("tokens", "library", "props"))
    things = chain.from_iterable(it.values() if isinstance(it, Mapping) else it for it in sections)
    return any(each.get("picture") == picture for each in things)


def inline_portrait(table: str, picture: str) -> str | None:
    """As a `data:` address, for a page whose reader has no view that holds it."""
    try:
        webp = read(folder_of(table, picture) / PORTRAIT_FILE)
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


def _masked(image: "Image", mask: Mask | None) -> "Image":
    if mask is None:
        return image
    kept = mask[: image.height, : image.width, np.newaxis]
    pixels = np.where(kept, image.numpy(), np.array(_UNEXPLORED, np.uint8))
    return vips().Image.new_from_array(pixels, interpretation="srgb")


def _no_such_picture() -> Refusal:
    return Refusal("not_found", "There is no such picture.")
