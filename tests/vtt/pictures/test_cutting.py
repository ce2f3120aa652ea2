import struct
import zlib

import numpy as np
import pytest
import pyvips

from combat.refusal import Refusal
from tests.vtt.pictures.samples import (
    BLUE,
    GREEN,
    RED,
    WHITE,
    decoded,
    encoded,
    image_of,
    near,
    noise,
    quartered,
)
from vtt.pictures import decoding
from vtt.pictures.cutting import PORTRAIT_FILE, cut_portrait, cut_tiles
from vtt.pictures.grids.planning import plan_for
from vtt.pictures.reading import read_upload

QUARTERED = image_of(quartered(120, 80))
GREY = QUARTERED.colourspace("b-w")


@pytest.fixture
def run(tmp_path):
    def cut(job, content, *arguments):
        (tmp_path / "upload").write_bytes(content)
        return job(tmp_path / "upload", *arguments, tmp_path, lambda share: None)

    return cut


@pytest.fixture
def tile(tmp_path):
    return lambda name="0-0-0": decoded((tmp_path / f"{name}.png").read_bytes())


def corners(pixels):
    return pixels[5, 5], pixels[5, -5], pixels[-5, 5], pixels[-5, -5]


def turned(image):
    image = image.copy()
    image.set_type(pyvips.GValue.gint_type, "orientation", 6)
    return image


def test_tiles_keep_every_pixel_and_each_level_halves_the_last(run, tile, tmp_path):
    pixels = noise(1025, 1101)
    assert run(cut_tiles, encoded(pixels)).pixels == (1025, 1101)
    rows = [np.hstack([tile(f"0-{column}-{row}") for column in range(3)]) for row in range(3)]
    assert np.array_equal(np.vstack(rows), pixels)
    assert tile("2-0-0").shape == (276, 257, 3)
    assert near(tile("2-0-0")[270, 9], pixels[1080:1084, 36:40].mean(axis=(0, 1)).astype(int), 2)
    assert len(list(tmp_path.glob("*.png"))) == 9 + 4 + 1


@pytest.mark.parametrize(
    "save",
    [
        lambda: QUARTERED.jpegsave_buffer(Q=95, interlace=True),
        lambda: QUARTERED.webpsave_buffer(Q=95),
        lambda: QUARTERED.webpsave_buffer(lossless=True),
        lambda: QUARTERED.pngsave_buffer(palette=True, bitdepth=2),
        lambda: QUARTERED.pngsave_buffer(interlace=True),
        lambda: QUARTERED.colourspace("rgb16").pngsave_buffer(bitdepth=16),
        lambda: QUARTERED.colourspace("rgb16").addalpha().pngsave_buffer(bitdepth=16),
        lambda: QUARTERED.icc_transform("p3").pngsave_buffer(),
    ],
    ids=["progressive", "lossy", "lossless", "palette", "interlaced", "16", "16 alpha", "P3"],
)
def test_every_kind_of_picture_keeps_its_colours(run, tile, save):
    run(cut_tiles, save())
    assert all(map(near, corners(tile()), (RED, GREEN, BLUE, WHITE)))


def avif(image=QUARTERED, **options):
    return image.heifsave_buffer(compression="av1", effort=0, Q=90, **options)


def with_a_second_page():
    return QUARTERED.join(QUARTERED.invert(), "vertical")


LESS_COMMON = {
    "GIF": lambda: QUARTERED.gifsave_buffer(),
    "animated GIF": lambda: with_a_second_page().gifsave_buffer(page_height=80),
    "interlaced GIF": lambda: QUARTERED.gifsave_buffer(interlace=True),
    "AVIF": avif,
    "AVIF under the general brand": lambda: avif().replace(b"ftypavif", b"ftypmif1"),
    "AVIF of 10 bits, with alpha": lambda: avif(QUARTERED.addalpha(), bitdepth=10),
    "TIFF": lambda: QUARTERED.tiffsave_buffer(),
    "TIFF of two pages": lambda: with_a_second_page().tiffsave_buffer(page_height=80),
    "tiled BigTIFF": lambda: QUARTERED.tiffsave_buffer(tile=True, bigtiff=True, compression="lzw"),
    "TIFF of JPEG": lambda: QUARTERED.tiffsave_buffer(compression="jpeg", Q=95),
    "TIFF of 16 bits": lambda: QUARTERED.colourspace("rgb16").tiffsave_buffer(),
    "TIFF of floats": lambda: QUARTERED.colourspace("scrgb").tiffsave_buffer(),
    "TIFF in Lab": lambda: QUARTERED.colourspace("labs").tiffsave_buffer(),
    "TIFF with more channels": lambda: QUARTERED.bandjoin([255, 0, 9]).tiffsave_buffer(),
}


@pytest.mark.parametrize("kind", LESS_COMMON)
def test_a_gif_avif_or_tiff_opens_as_a_map_and_as_a_portrait(run, tile, tmp_path, kind):
    content = LESS_COMMON[kind]()
    assert run(read_upload, content, "cave")[1] == (120, 80)
    run(cut_portrait, content)
    for pixels in (tile(), decoded((tmp_path / PORTRAIT_FILE).read_bytes())):
        assert all(map(near, corners(pixels), (RED, GREEN, BLUE, WHITE)))


def test_a_scan_in_black_and_white_opens(run, tile):
    run(cut_tiles, (GREY > 200).tiffsave_buffer(bitdepth=1, compression="ccittfax4"))
    assert [list(pixel) for pixel in corners(tile())[2:]] == [[0] * 3, [255] * 3]


def test_a_portrait_in_a_format_that_cannot_be_read_is_refused_by_its_name(run):
    with pytest.raises(Refusal, match="That is a HEIC picture"):
        run(cut_portrait, b"\0\0\0\x18ftypheic\0\0\0\0mif1heic")


@pytest.mark.parametrize("keep", ["all", "none"])
def test_a_picture_for_print_is_still_red_green_and_blue(run, tile, keep):
    run(cut_tiles, QUARTERED.colourspace("cmyk").jpegsave_buffer(keep=keep))
    assert [pixel.argmax() for pixel in corners(tile())[:3]] == [0, 1, 2]


@pytest.mark.parametrize("image", [GREY, GREY.addalpha(), GREY.colourspace("grey16")])
def test_a_grey_picture_stays_grey(run, tile, image):
    run(cut_tiles, image.pngsave_buffer())
    assert near(corners(tile())[3], WHITE)


def test_paper_shows_through_a_clear_picture(run, tile):
    run(cut_tiles, QUARTERED.bandjoin(0).pngsave_buffer())
    assert (tile() == (219, 212, 175)).all()


def test_a_broken_colour_profile_is_passed_over(run, tile):
    image = QUARTERED.copy()
    image.set_type(pyvips.GValue.blob_type, "icc-profile-data", b"no profile" * 20)
    run(cut_tiles, image.jpegsave_buffer(Q=95))
    assert near(corners(tile())[0], RED)


@pytest.mark.parametrize("suffix", [".jpg[Q=95]", ".tif", ".avif[Q=90,effort=0]"])
def test_a_photo_is_turned_upright(run, tile, suffix):
    assert run(cut_tiles, turned(QUARTERED).write_to_buffer(suffix)).pixels == (80, 120)
    assert all(map(near, corners(tile()), (BLUE, RED, WHITE, GREEN)))


def test_a_portrait_is_square_upright_and_without_metadata(run, tmp_path):
    photo = turned(image_of(quartered(1500, 1000)))
    photo.set_type(pyvips.GValue.gstr_type, "exif-ifd0-Artist", "Secret")
    assert b"Secret" in photo.jpegsave_buffer()
    run(cut_portrait, photo.jpegsave_buffer())
    content = (tmp_path / PORTRAIT_FILE).read_bytes()
    assert b"Secret" not in content
    assert decoded(content).shape == (384, 384, 3)
    assert all(map(near, corners(decoded(content)), (BLUE, RED, WHITE, GREEN)))


@pytest.mark.parametrize("job", [cut_tiles, cut_portrait])
@pytest.mark.parametrize(
    "suffix", [".png", ".jpg", ".webp", ".gif[effort=1]", ".tif", ".avif[effort=0]"]
)
def test_a_picture_that_is_cut_short_is_refused(run, job, suffix):
    content = encoded(noise(300, 600), suffix)
    with pytest.raises(Refusal, match="damaged or cut short"):
        run(job, content[: len(content) // 2])


@pytest.mark.parametrize("size", [(20_000, 20_000), (30_001, 10)])
def test_too_many_pixels_are_refused_from_the_header_alone(run, size):
    png = QUARTERED.pngsave_buffer()
    header = b"IHDR" + struct.pack(">II", *size) + png[24:29]
    with pytest.raises(Refusal, match=f"{size[0]:,} × {size[1]:,} pixels") as raised:
        run(cut_tiles, png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])
    assert raised.value.code == "too_large"


def test_what_must_be_decoded_whole_is_shrunk_or_refused_to_fit_in_memory(run, monkeypatch):
    monkeypatch.setattr(decoding, "DECODER_BYTES", 50_000)
    plan, lossy = run(read_upload, QUARTERED.webpsave_buffer(), "cave.webp")
    _, lossless = run(read_upload, QUARTERED.webpsave_buffer(lossless=True), "cave.webp")
    assert 120 > lossy[0] > lossless[0]
    assert "kept at 80%" in plan.warnings[-1]
    with pytest.raises(Refusal, match="progressive"):
        run(cut_tiles, QUARTERED.jpegsave_buffer(interlace=True))
    with pytest.raises(Refusal, match="AVIF is too large"):
        run(cut_tiles, avif())


@pytest.mark.parametrize(
    ("name", "pixels", "cells"),
    [
        ("Cave 30x20.png", (1200, 800), (30, 20)),
        ("cave_[30×20]_night.webp", (1200, 800), (30, 20)),
        ("Cave (30 X 20).jpg", (900, 900), (30, 20)),
        ("cave 20x30.png", (1200, 800), (30, 20)),
        ("cave 2x2 part, 1200x800, 24x16.png", (1200, 800), (24, 16)),
        ("cave 1920x1080.png", (1920, 1080), (27, 16)),
        ("cave-480x320.png", (480, 320), (10, 7)),
        ("cave 0x0.png", (2100, 1400), (30, 20)),
        ("cave.png", (9046, 12050), (61, 80)),
        ("", (1, 1), (10, 10)),
    ],
)
def test_the_first_guess_at_a_grid(name, pixels, cells):
    plan = plan_for(name, pixels)
    assert (plan.width, plan.height) == cells
    assert plan.name
