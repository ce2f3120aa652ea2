"""Pictures of every kind that can be saved, most of them then damaged."""

import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

import pyvips

from tests.fuzz.damage import spoil_bytes
from tests.vtt.pictures.samples import image_of, noise
from vtt.pictures.cutting import PORTRAIT_FILE, cut_portrait
from vtt.pictures.reading import read_upload

pyvips.cache_set_max(0)  # as in the process that cuts uploads

SAVED_AS = [".png", ".png[interlace]", ".jpg", ".jpg[interlace]", ".webp", ".webp[lossless]"]
ONLY_FOR_SRGB = [".png[palette]", ".png[bitdepth=1]", ".png[profile=p3]", ".jpg[profile=cmyk]"]


def case(random):
    image = image_of(noise(random.choice([1, 2, 17, 40, 520]), random.choice([1, 3, 16])))
    image = image.colourspace(random.choice(["srgb", "srgb", "b-w", "rgb16", "grey16"]))
    image = (image.addalpha() if random.random() < 0.3 else image).copy()
    image.set_type(pyvips.GValue.gint_type, "orientation", random.choice([1, 1, 1, 3, 6, 7]))
    plain = image.interpretation == "srgb"
    content = image.write_to_buffer(random.choice(SAVED_AS + (ONLY_FOR_SRGB if plain else [])))
    return content if random.random() < 0.1 else _resealed(spoil_bytes(random, content))


def _resealed(content):
    """A PNG's checksums would otherwise keep most damage from its decoder."""
    if not content.startswith(b"\x89PNG"):
        return content
    sealed, at = bytearray(content), 8
    while (end := at + 8 + int.from_bytes(sealed[at : at + 4])) + 4 <= len(sealed):
        sealed[end : end + 4] = zlib.crc32(sealed[at + 4 : end]).to_bytes(4)
        at = end + 4
    return bytes(sealed)


def check(content):
    with TemporaryDirectory() as name:
        folder, source = Path(name), Path(name, "upload")
        source.write_bytes(content)
        plan, pixels = read_upload(source, "map.png", folder, lambda share: None)
        assert min(plan.width, plan.height, *pixels) > 0
        cut_portrait(source, folder, lambda share: None)
        assert (folder / PORTRAIT_FILE).stat().st_size
