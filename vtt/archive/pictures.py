"""An export's pictures, each held to what its history says that it is."""

from collections.abc import Iterator
from math import prod
from typing import Literal

from combat.refusal import Refusal
from combat.table.state.entry import Entry
from combat.table.state.props import Prop
from vtt.archive.layout import PICTURES, damaged
from vtt.archive.unzipping import Export
from vtt.pictures.cutting import PORTRAIT_FILE, PORTRAIT_SIDE, PROP_SIDE
from vtt.pictures.decoding import vips
from vtt.pictures.pyramid import count_levels, tiles_at
from vtt.storage.limits import LONGEST_SIDE, MAP_PIXELS
from vtt.storage.picture_files import pictured_in

Extent = tuple[int, int]
Claim = Extent | Literal["portrait", "prop"]  # for a map, its pixels
Claims = dict[str, Claim]


def note_claims(claims: Claims, entry: Entry) -> None:
    for _, _, after in entry.changes:
        for picture, pixels in pictured_in(after) if after else ():
            _claim(claims, picture, pixels or ("prop" if isinstance(after, Prop) else "portrait"))


def _claim(claims: Claims, picture: str, claim: Claim) -> None:
    if claims.setdefault(picture, claim) != claim:
        raise Refusal("invalid", f"The picture {picture} has two sizes.")
    if isinstance(claim, tuple) and (max(claim) > LONGEST_SIDE or prod(claim) > MAP_PIXELS):
        raise Refusal("too_large", f"The picture {picture} is larger than a map can be.")


def files_of(export: Export, picture: str, claim: Claim) -> Iterator[tuple[str, bytes]]:
    """Names and contents. Each has been decoded, since the server will do that unguarded."""
    wanted = _tiles(claim) if isinstance(claim, tuple) else [(PORTRAIT_FILE, claim)]
    for name, kind in wanted:
        path = f"{PICTURES}/{picture}/{name}"
        content = export.read(path)
        if not _decodes(content, kind):
            raise damaged(f"Its {path} is not the picture that it should be.")
        yield name, content


def _tiles(pixels: Extent) -> Iterator[tuple[str, Claim]]:
    for level in range(count_levels(pixels)):
        yield from ((tile.file_name, tile.extent(pixels)) for tile in tiles_at(level, pixels))


def _fits(pixels: Extent, claim: Claim) -> bool:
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
