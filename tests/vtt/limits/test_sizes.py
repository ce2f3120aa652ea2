"""Up to each limit passes. One more is refused in words that name it, and changes nothing."""

import json
import zlib

import pytest

from tests.importers import files
from tests.support.clients import Seat, done, http, message, refusal, request
from tests.vtt.limits.capped import MIB
from tests.vtt.limits.refusals import assert_too_large, unchanged
from tests.vtt.pictures.samples import encoded, quartered


def assert_refused(gm, limit, kind, /, **fields):
    with unchanged(gm):
        assert_too_large(gm.send(message(kind, **fields)), limit)


@pytest.fixture
def wide(gm):
    gm.do("add_scene", width=500, height=500)
    return gm


def test_map_cells(wide):
    for width in (501, 10**30):
        with unchanged(wide), wide.server.growing_at_most(20):
            plan = {"name": "Vast", "width": width, "height": width}
            for response in (
                wide.send(message("add_scene", **plan)),
                request(wide.server, "POST", "/api/tables", json=plan),
            ):
                assert refusal(response) == (400, "invalid")
                assert "500" in response.text
    cells = [[n % 500, n // 500] for n in range(50_001)]
    assert_refused(wide, "50000", "paint", cells=cells, features=["light_brush"])
    wide.do("paint", cells=cells[1:], features=["light_brush"])


@pytest.mark.slow
def test_painted_ground_on_all_scenes(gm):
    one_in_each_block = [[x, y] for x in range(0, 400, 8) for y in range(0, 400, 8)]
    for _ in range(16):
        gm.do("add_scene", width=500, height=500)
        gm.do("paint", cells=one_in_each_block, features=["light_brush"])
    assert_refused(gm, "40,000", "paint", cells=[[450, 450]], features=["light_brush"])
    gm.do("paint", cells=[[1, 1]], features=["light_brush"])


def test_walls(wide):
    def zigzag(row, points):
        return [[n / 11, row * 5 + n % 2] for n in range(points)]

    assert_refused(wide, "5000", "add_wall", points=zigzag(0, 5001))
    for row in range(12):
        wide.do("add_wall", points=zigzag(row, 5000))
    wide.do("add_wall", points=zigzag(12, 13))
    assert_refused(wide, "60,000", "add_wall", points=zigzag(13, 2))


@pytest.mark.slow
def test_tokens(wide):
    with wide.socket() as socket:
        for n in range(100):
            if n % 5 == 0:
                socket.do("add_scene", width=100, height=20)
            socket.do("add_token", name=f"Rat {chr(97 + n % 5)}", at=[n % 5 * 20, 5], count=50)
    assert_refused(wide, "5,000", "add_token", name="Rat", at=[99, 19])


@pytest.mark.slow
def test_sheets_on_all_tokens(wide):
    skills = [{"name": f"{n:\N{DRAGON}>80}"} for n in range(20)]
    sheet = {"attacks": skills, "skills": skills, "abilities": skills, "attributes": skills}
    first = wide.add_token(sheet=sheet)
    size = len(json.dumps(wide.view()["tokens"][first]["sheet"], ensure_ascii=False).encode())
    for n in range(100):
        group = message(
            "add_token",
            name="Drake",
            at=[n % 20 * 20 + 20, n // 20 * 20 + 20],
            count=50,
            sheet=sheet,
        )
        if (response := wide.send(group)).is_error:
            break
    assert_too_large(response, "20,000,000")
    assert n * 50 * size > 18_000_000
    wide.do("edit_token", token=first, hp=1)


@pytest.mark.slow
def test_cells_of_hazard(capped):
    gm = Seat.at_new_table(capped, rules="ffd6", width=50, height=50)
    cells = [[x, y] for x in range(50) for y in range(50)]
    for _ in range(100):
        gm.do("add_fixture", kind="hindrance", cells=cells)
    assert_refused(gm, "250,000", "add_fixture", kind="hindrance", cells=[[0, 0]])
    capped.check_memory()


@pytest.mark.slow
def test_seats(gm):
    arrival = {"invite": gm.invite, "name": "Ann"}
    with http(gm.server) as client:
        for _ in range(199):
            done(client.post("/api/join", json=arrival))
        with unchanged(gm):
            assert_too_large(client.post("/api/join", json=arrival), "200")


def upload(gm, content, part="maps"):
    return gm.call("POST", part, files={"file": ("map", content)})


def claiming(width, height):
    """A small PNG whose header gives this size."""
    png = bytearray(encoded(quartered(8, 8)))
    png[16:24] = width.to_bytes(4) + height.to_bytes(4)
    png[29:33] = zlib.crc32(png[12:29]).to_bytes(4)
    return bytes(png)


@pytest.mark.slow
def test_picture_pixels(gm):
    portrait = f"tokens/{gm.add_token()}/picture"
    with unchanged(gm):
        assert_too_large(upload(gm, claiming(13_000, 13_000)), "160 million")
        assert_too_large(upload(gm, claiming(30_001, 1)), "30,000")
        assert_too_large(upload(gm, claiming(5_001, 5_000), portrait), "25 million")
    done(upload(gm, encoded(quartered(4200, 2800), ".jpg")))


@pytest.mark.slow
def test_upload_bytes(gm):
    portrait, picture = f"tokens/{gm.add_token()}/picture", encoded(quartered(8, 8))
    with unchanged(gm), gm.server.growing_at_most(40):
        assert_too_large(upload(gm, picture.ljust(21 * MIB), portrait), "20 MiB")
        assert_too_large(upload(gm, b"{}".ljust(151 * MIB)), "150 MiB")
    done(upload(gm, picture.ljust(20 * MIB), portrait))


def test_map_files(gm):
    with unchanged(gm):
        vast = json.dumps(files.watabou((0, 0, 10**6, 10**6)))
        assert_too_large(upload(gm, vast.encode()), "500")
        assert_too_large(upload(gm, b"[" + b"[]," * 10**7 + b"[]]"), "1,000,000")
