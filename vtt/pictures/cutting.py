"""Cutting a picture into tiles, or down to a portrait, a prop's picture or one to show."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import zip_longest
from math import ceil, prod, sqrt
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from combat.refusal import Refusal
from vtt.pictures.decoding import decoding, vips
from vtt.pictures.pyramid import TILE, Tile, coarse_level, count_levels, tiles_at
from vtt.storage.limits import FILE_BYTES, MAP_PIXELS, MIB, PICTURE_PIXELS, PORTRAIT_PIXELS
from vtt.storage.originals import keep_original

if TYPE_CHECKING:
    from pyvips import Image

Report = Callable[[float], None]
Pixels = NDArray[np.uint8]
_Keep = Callable[[str, Callable[[], bytes]], None]  # given a tile's name, and what encodes it

PORTRAIT_FILE = "portrait.webp"
PORTRAIT_SIDE = 384
PROP_SIDE = 768  # at most
# Beside it, for a picture that can be shown: all of it, for a full screen.
WHOLE_FILE = "whole.webp"
WHOLE_PIXELS, WHOLE_SIDE, WHOLE_BYTES = 6_000_000, 8192, 2 * MIB  # at most
_WHOLE_PORTRAIT_PIXELS = 2_000_000
_PAPER = [219, 212, 175]
_ROWS_AT_ONCE = 16
_MOST_BITS = 27  # for a pixel of noise, as deflate can take 9 for a byte


class Tiled(NamedTuple):
    pixels: tuple[int, int]
    scale: float


def cut_tiles(source: Path, folder: Path, report: Report) -> Tiled:
    """Tiles are kept lossless, since a lossy one would smear secrets into explored ground.

    Of a large picture only the coarse levels are cut, and its file is kept for `cut_rest`.
    All of it is decoded, so that any damage comes to light now.
    """
    with decoding(source, MAP_PIXELS) as (image, scale):
        pixels = image.width, image.height
        first = coarse_level(pixels)
        strips = _strips(_shrunk(_opaque(image), 2**first), report)
        for level in range(first, count_levels(pixels)):
            strips = _halved(
                _written(strips, level, lambda name, png: _write(folder / name, png()))
            )
        deque(strips, maxlen=0)
    if first:
        finer = (tile.extent(pixels) for level in range(first) for tile in tiles_at(level, pixels))
        keep_original(source, folder, sum(prod(it) * _MOST_BITS // 8 + FILE_BYTES for it in finer))
    return Tiled(pixels, scale)


def cut_rest(original: Path, draft: Path, report: Report) -> None:
    """The tiles that its folder lacks. Each is written to `draft`, and appears only when whole."""
    cut_any = False

    def keep(name: str, png: Callable[[], bytes]) -> None:
        nonlocal cut_any
        if not original.with_name(name).exists():
            _write(draft, png())
            draft.replace(original.with_name(name))
            cut_any = True

    # It can be stopped at any report, so it makes none until it has got further than before.
    with decoding(original, MAP_PIXELS) as (image, _):
        strips = _strips(_opaque(image), lambda share: report(share) if cut_any else None)
        for level in range(coarse_level((image.width, image.height))):
            strips = _written(_halved(strips) if level else strips, level, keep)
        deque(strips, maxlen=0)


def cut_portrait(source: Path, folder: Path, report: Report) -> None:
    with decoding(source, PORTRAIT_PIXELS) as (image, _):
        whole = _within(image, _WHOLE_PORTRAIT_PIXELS)
        side = min(whole.width, whole.height)
        square = whole.crop((whole.width - side) // 2, (whole.height - side) // 2, side, side)
        _write(folder / PORTRAIT_FILE, _webp(square.thumbnail_image(PORTRAIT_SIDE)))
        if max(whole.width, whole.height) > PORTRAIT_SIDE:
            _write(folder / WHOLE_FILE, _light_webp(whole))


def cut_prop(source: Path, folder: Path, report: Report) -> tuple[int, int]:
    """Kept as a portrait is, but in its own shape. Returns its pixels."""
    with decoding(source, PORTRAIT_PIXELS) as (image, _):
        small = image.thumbnail_image(PROP_SIDE, size="down").copy_memory()
        _check_visible(small)
        _write(folder / PORTRAIT_FILE, _webp(small))
        return small.width, small.height


def cut_picture(source: Path, folder: Path, report: Report) -> None:
    """One to show, or for a page. Its thumbnail is kept as a portrait is, but in its own shape."""
    with decoding(source, PICTURE_PIXELS) as (image, _):
        whole = _within(image, WHOLE_PIXELS)
        _check_visible(whole)
        _write(folder / WHOLE_FILE, _light_webp(whole))
        _write(folder / PORTRAIT_FILE, _webp(whole.thumbnail_image(PORTRAIT_SIDE, size="down")))


def _within(image: "Image", pixels: int) -> "Image":
    """By area, so that a long scroll keeps its width."""
    scale = sqrt(pixels / (image.width * image.height))
    longest = max(image.width, image.height)
    # Less a little, since the shorter side may be rounded up.
    side = longest if scale >= 1 else int(longest * scale * 0.998)
    return image.thumbnail_image(min(side, WHOLE_SIDE), size="down").copy_memory()


def _check_visible(image: "Image") -> None:
    if image.hasalpha() and image[3].max() == 0:
        raise Refusal("invalid", "That picture is wholly transparent.")


def _light_webp(image: "Image") -> bytes:
    """Every seat fetches it at once, over the host's own line, so a grainy one is made smaller."""
    content, scale = _webp(image), 1.0
    while len(content) > WHOLE_BYTES:
        scale *= 0.95 * sqrt(WHOLE_BYTES / len(content))
        content = _webp(image.thumbnail_image(int(max(image.width, image.height) * scale)))
    return content


def _webp(image: "Image") -> bytes:
    return bytes(image.webpsave_buffer(Q=88, keep="none"))


def _opaque(image: "Image") -> "Image":
    return image.flatten(background=_PAPER) if image.hasalpha() else image


def _shrunk(image: "Image", times: int) -> "Image":
    """As by `_half`, each pixel is the mean of its own square."""
    width, height = (ceil(side / times) * times for side in (image.width, image.height))
    return image.embed(0, 0, width, height, extend="copy").shrink(times, times)


def _strips(image: "Image", report: Report) -> Iterator[Pixels]:
    """One row of tiles at a time."""
    region = vips().Region.new(image)
    for top in range(0, image.height, TILE):
        report(top / image.height)
        strip = np.empty((min(TILE, image.height - top), image.width, 3), np.uint8)
        for y in range(0, len(strip), _ROWS_AT_ONCE):
            rows = strip[y : y + _ROWS_AT_ONCE]
            fetched = region.fetch(0, top + y, image.width, len(rows))
            rows[:] = np.frombuffer(fetched, np.uint8).reshape(rows.shape)
        yield strip


def _tiles(strip: Pixels) -> list[Pixels]:
    return np.hsplit(strip, range(TILE, strip.shape[1], TILE))


def _written(strips: Iterator[Pixels], level: int, keep: _Keep) -> Iterator[Pixels]:
    for row, strip in enumerate(strips):
        for column, pixels in enumerate(_tiles(strip)):
            keep(Tile(level, column, row).file_name, partial(_png, pixels))
        yield strip


def _png(pixels: Pixels) -> bytes:
    tile = vips().Image.new_from_array(pixels, interpretation="srgb")
    content: bytes = tile.pngsave_buffer(compression=1, filter="up", keep="none")
    return content


def _halved(strips: Iterator[Pixels]) -> Iterator[Pixels]:
    halves = (np.hstack([_half(tile) for tile in _tiles(strip)]) for strip in strips)
    for upper, lower in zip_longest(halves, halves):
        yield upper if lower is None else np.vstack([upper, lower])


def _half(tile: Pixels) -> Pixels:
    """Each pixel is the mean of four, so that it tells of nothing outside its own square."""
    height, width, _ = tile.shape
    even = np.pad(tile, ((0, height % 2), (0, width % 2), (0, 0)), "edge")
    pairs = even[::2].astype(np.uint16) + even[1::2]
    return np.asarray((pairs[:, ::2] + pairs[:, 1::2] + 2) >> 2, np.uint8)


def _write(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
