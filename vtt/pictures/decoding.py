"""From a picture file to upright 8-bit sRGB. Its size is checked before a pixel is decoded."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from math import sqrt
from os import SEEK_CUR
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from combat.refusal import Refusal
from vtt.storage.limits import DECODER_BYTES, LONGEST_SIDE

if TYPE_CHECKING:
    from pyvips import Image

FORMATS = "PNG, JPEG, WebP, GIF, AVIF or TIFF"
_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "WebP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "AVIF": rb"....ftyp(....)*avi[fs]",  # under any of its brands
    "TIFF": rb"II[*+]\0|MM\0[*+]",
}
_OTHER_SIGNATURES = {"BMP": rb"BM....\0\0", "HEIC": rb"....ftyp(hei|mif)", "Photoshop": rb"8BPS"}
# Bytes for each pixel, in the decoders that hold a whole picture.
_HELD = {"GIF": 4, "AVIF": 15}
_LEAST_SCALE = 0.25


class Decoded(NamedTuple):
    image: "Image"  # to be read once, from the top down
    scale: float  # below 1 if it was too large to decode whole


def format_of(path: Path) -> str | None:
    return _signed(path, _SIGNATURES)


def check_not_another_format(path: Path) -> None:
    if other := _signed(path, _OTHER_SIGNATURES):
        raise Refusal("invalid", f"That is a {other} picture. Save it as a PNG, JPEG or WebP.")


def _signed(path: Path, signatures: dict[str, bytes]) -> str | None:
    with path.open("rb") as file:
        head = file.read(48)
    return next((kind for kind, sign in signatures.items() if re.match(sign, head, re.S)), None)


@contextmanager
def decoding(path: Path, most_pixels: int) -> Iterator[Decoded]:
    """Pixels are decoded as they are used, so damage can come to light anywhere in the block."""
    kind = format_of(path)
    if kind is None:
        check_not_another_format(path)
        raise Refusal("invalid", f"That is not a {FORMATS} picture.")
    load = getattr(vips().Image, "heifload" if kind == "AVIF" else f"{kind.lower()}load")
    try:
        header = load(str(path))
        _check_size(header, most_pixels)
        scale = _webp_scale(path, header) if kind == "WebP" else 1
        upright = _field(header, "orientation") in (None, 1)
        _check_interlacing(kind, header, upright)
        _check_held(kind, path, header)
        options = {"scale": scale} if scale < 1 else {}
        access = "sequential" if upright else "random"
        image = load(str(path), access=access, fail_on="error", **options)
        yield Decoded(_in_srgb(image if upright else image.autorot()), scale)
    except vips().Error:
        cause = "damaged or cut short" + (", or has unusual compression" if kind == "TIFF" else "")
        raise Refusal("invalid", f"That {kind} picture is {cause}.") from None


def _field(image: "Image", name: str) -> object:
    return image.get(name) if image.get_typeof(name) else None


def _check_size(header: "Image", most_pixels: int) -> None:
    width, height = header.width, header.height
    if width * height > most_pixels or max(width, height) > LONGEST_SIDE:
        raise Refusal(
            "too_large",
            f"That picture is {width:,} × {height:,} pixels. It can have at most "
            f"{most_pixels // 10**6} million, and {LONGEST_SIDE:,} on a side.",
        )


def _check_interlacing(kind: str, header: "Image", upright: bool) -> None:
    """Such a picture is held whole, and once more if it must be turned."""
    if not _field(header, "interlaced"):
        return
    depth = 2 if kind == "JPEG" or header.format == "ushort" else 1
    copies = 1 if upright else 2
    if header.width * header.height * header.bands * depth * copies > DECODER_BYTES:
        setting = "progressive" if kind == "JPEG" else "interlaced"
        raise Refusal(
            "too_large", f"That {kind} is too large to read. Save it without “{setting}”."
        )


def _check_held(kind: str, path: Path, header: "Image") -> None:
    depth = 2 if header.format == "ushort" else 1
    held = header.width * header.height * _HELD.get(kind, 0) * depth
    if held and held + path.stat().st_size > DECODER_BYTES:
        raise Refusal("too_large", f"That {kind} is too large to read. Save it as a PNG or a JPEG.")


def _webp_scale(path: Path, header: "Image") -> float:
    """The decoder holds the file, two copies of its output, and all of a lossless source."""
    copy = 4 * header.width * header.height
    spare = DECODER_BYTES - path.stat().st_size - (0 if _is_plain_lossy(path) else copy)
    scale = min(1, sqrt(max(0, spare) / (2 * copy)))
    if scale < _LEAST_SCALE:
        raise Refusal("too_large", "That WebP is too large to read. Save it as a PNG or a JPEG.")
    return scale


def _is_plain_lossy(webp: Path) -> bool:
    with webp.open("rb") as file:
        file.seek(12)
        # Only these two chunks may come before the pixels.
        for optional in (b"VP8X", b"ICCP"):
            name, size = file.read(4), int.from_bytes(file.read(4), "little")
            file.seek(size + size % 2 if name == optional else -8, SEEK_CUR)
        return file.read(4) == b"VP8 "


def _in_srgb(image: "Image") -> "Image":
    if image.get_typeof("icc-profile-data"):
        image = image.icc_transform("srgb")
    # A TIFF can have further channels, such as an editor's saved selections.
    image = image.colourspace("srgb").cast("uchar")
    return image[:4] if image.bands > 4 else image


@cache
def vips() -> Any:
    """libvips, loaded on first use, since many a server never shows a picture."""
    import pyvips

    pyvips.cache_set_max(0)
    return pyvips
