"""Reading a map's tiles back. One that is not cut yet is enlarged from a coarse one."""

from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

from combat.refusal import Refusal
from vtt.pictures.decoding import vips
from vtt.pictures.pyramid import TILE, Tile, coarse_level

if TYPE_CHECKING:
    from pyvips import Image


def best_for(folder: Path, pixels: tuple[int, int], tile: Tile) -> Tile:
    """Itself, or the coarse tile that stands in for it."""
    coarse = coarse_level(pixels)
    return (
        tile if tile.level >= coarse or (folder / tile.file_name).exists() else tile.within(coarse)
    )


def tile_image(folder: Path, pixels: tuple[int, int], tile: Tile) -> "Image":
    """With no mask, and as fine as it can be had."""
    stored = best_for(folder, pixels, tile)
    return part_for(tile, pixels, stored, stored_image(folder, stored))


def stored_image(folder: Path, tile: Tile) -> "Image":
    return vips().Image.pngload_buffer(read(folder / tile.file_name))


def part_for(tile: Tile, pixels: tuple[int, int], stored: Tile, image: "Image") -> "Image":
    """From the image of `stored`."""
    if stored == tile:
        return image
    times, (width, height) = 2 ** (stored.level - tile.level), tile.extent(pixels)
    left, top = (index % times * TILE // times for index in (tile.column, tile.row))
    part = image.crop(left, top, ceil(width / times), ceil(height / times))
    return part.resize(times, kernel="linear").crop(0, 0, width, height)


def read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise Refusal("not_found", "That picture is missing from the server’s folder.") from None
