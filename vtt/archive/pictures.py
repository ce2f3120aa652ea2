"""An export's pictures, each held to what its history says that it is."""

from collections.abc import Iterator
from math import prod
from typing import Literal

from combat.refusal import Refusal
from combat.table.state.entities import Entity
from combat.table.state.entry import Entry
from combat.table.state.pictures import Picture
from combat.table.state.props import Prop
from vtt.archive.layout import PICTURES, damaged
from vtt.archive.unzipping import Export
from vtt.pictures.cutting import (
    PORTRAIT_FILE,
    PORTRAIT_SIDE,
    PROP_SIDE,
    WHOLE_FILE,
    WHOLE_PIXELS,
    WHOLE_SIDE,
)
from vtt.pictures.decoding import vips
from vtt.pictures.pyramid import count_levels, tiles_at
from vtt.storage.limits import LONGEST_SIDE, MAP_PIXELS
from vtt.storage.picture_files import pictured_in

Extent = tuple[int, int]
Claim = Extent | Literal["portrait", "prop", "whole"]  # for a map, its pixels
Claims = dict[str, Claim]


def note_claims(claims: Claims, entry: Entry) -> None:
    for _, _, after in entry.changes:
        for picture, pixels in pictured_in(after) if after else ():
            _claim(claims, picture, pixels or _kind_in(after))


def _kind_in(entity: Entity | None) -> Claim:
    if isinstance(entity, Picture) and not entity.portrait:
        return "whole"
    return "prop" if isinstance(entity, Prop) else "portrait"


def _claim(claims: Claims, picture: str, claim: Claim) -> None:
    if claims.setdefault(picture, claim) != claim:
        raise Refusal("invalid", f"The picture {picture} has two sizes.")
    if isinstance(claim, tuple) and (max(claim) > LONGEST_SIDE or prod(claim) > MAP_PIXELS):
        raise Refusal("too_large", f"The picture {picture} is larger than a map can be.")


def files_of(export: Export, picture: str, claim: Claim) -> Iterator[tuple[str, bytes]]:
    """Names and contents. Each has been decoded, since the server will do that unguarded."""
    for name, kind in _files(claim, f"{PICTURES}/{picture}/{WHOLE_FILE}" in export):
        path = f"{PICTURES}/{picture}/{name}"
        content = export.read(path)
        if not _decodes(content, kind):
            raise damaged(f"Its {path} is not the picture that it should be.")
        yield name, content


def _files(claim: Claim, has_whole: bool) -> Iterator[tuple[str, Claim]]:
    """A thumbnail is held to what a prop's picture is, and a portrait may have its whole."""
    if isinstance(claim, tuple):
        yield from _tiles(claim)
        return
    yield PORTRAIT_FILE, "prop" if claim == "whole" else claim
    if claim == "whole" or (claim == "portrait" and has_whole):
        yield WHOLE_FILE, "whole"


def _tiles(pixels: Extent) -> Iterator[tuple[str, Claim]]:
    for level in range(count_levels(pixels)):
        yield from ((tile.file_name, tile.extent(pixels)) for tile in tiles_at(level, pixels))


def _fits(pixels: Extent, claim: Claim) -> bool:
    if claim == "whole":
        return max(pixels) <= WHOLE_SIDE and prod(pixels) <= WHOLE_PIXELS
    if claim == "prop":
        return max(pixels) <= PROP_SIDE
    return pixels == ((PORTRAIT_SIDE, PORTRAIT_SIDE) if claim == "portrait" else claim)


def _decodes(content: bytes, claim: Claim) -> bool:
    is_tile = isinstance(claim, tuple)
    load = vips().Image.pngload_buffer if is_tile else vips().Image.webpload_buffer
    try:
        image = load(content, fail_on="error")
        if image.format != "uchar" or not _fits((image.width, image.height), claim):
            return False
        image.avg()
    except vips().Error:
        return False
    return bool(image.bands == 3 or not is_tile)
