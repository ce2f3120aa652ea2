"""An export's pictures, each held to what its history says that it is."""

from collections.abc import Iterator
from itertools import product
from math import ceil

from combat.refusal import Refusal
from combat.table.state.entry import Entry
from vtt.archive.layout import PICTURES, damaged
from vtt.archive.unzipping import Export
from vtt.pictures.cutting import PORTRAIT_FILE, PORTRAIT_SIDE
from vtt.pictures.decoding import vips
from vtt.pictures.pyramid import TILE, Tile, count_levels
from vtt.storage.limits import LONGEST_SIDE, MAP_PIXELS
from vtt.storage.picture_files import pictured_in

Extent = tuple[int, int]
Claims = dict[str, Extent | None]  # a map's pixels, or None for a portrait


def note_claims(claims: Claims, entry: Entry) -> None:
    for _, _, after in entry.changes:
        for picture, pixels in pictured_in(after) if after else ():
            _claim(claims, picture, pixels)


def _claim(claims: Claims, picture: str, pixels: Extent | None) -> None:
    if claims.setdefault(picture, pixels) != pixels:
        raise Refusal("invalid", f"The picture {picture} has two sizes.")
    if pixels and (max(pixels) > LONGEST_SIDE or pixels[0] * pixels[1] > MAP_PIXELS):
        raise Refusal("too_large", f"The picture {picture} is larger than a map can be.")


def files_of(export: Export, picture: str, pixels: Extent | None) -> Iterator[tuple[str, bytes]]:
    """Names and contents. Each has been decoded, since the server will do that unguarded."""
    wanted = _tiles(pixels) if pixels else [(PORTRAIT_FILE, (PORTRAIT_SIDE, PORTRAIT_SIDE))]
    for name, extent in wanted:
        path = f"{PICTURES}/{picture}/{name}"
        content = export.read(path)
        if not _decodes(content, extent, is_tile=bool(pixels)):
            raise damaged(f"Its {path} is not the picture that it should be.")
        yield name, content


def _tiles(pixels: Extent) -> Iterator[tuple[str, Extent]]:
    for level in range(count_levels(pixels)):
        width, height = (ceil(side / 2**level) for side in pixels)
        for x, y in product(range(0, width, TILE), range(0, height, TILE)):
            name = Tile(level, x // TILE, y // TILE).file_name
            yield name, (min(TILE, width - x), min(TILE, height - y))


def _decodes(content: bytes, extent: Extent, is_tile: bool) -> bool:
    load = vips().Image.pngload_buffer if is_tile else vips().Image.webpload_buffer
    try:
        image = load(content, fail_on="error")
        if (image.width, image.height, image.format) != (*extent, "uchar"):
            return False
        image.avg()
    except vips().Error:
        return False
    return bool(image.bands == 3 or not is_tile)
