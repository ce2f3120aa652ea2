"""An import's limits and a table's disk, at their real values where a test can afford them."""

import struct
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.support.clients import Seat, done, message, refusal
from tests.vtt.archive.campaigns import VERSION_1, send_import, unzipped, upload, zipped
from tests.vtt.limits.capped import MIB, CappedServer
from tests.vtt.limits.refusals import assert_too_large, unchanged
from tests.vtt.pictures.samples import noise

FILES = unzipped(VERSION_1.read_bytes())


@pytest.fixture
def refused(gm):
    """Sends an import that must leave no file, in the data folder or beside it."""

    def pictures():
        return set(gm.server.folder.glob("data/pictures/*"))

    def send(content):
        before = pictures()
        with gm.server.growing_at_most(40):
            response = send_import(gm.server, content)
        assert pictures() == before
        assert not list(gm.server.folder.parent.rglob("escaped"))
        return response

    return send


def declaring(size):
    """An export with five more files, which say that they unpack to this much each."""
    content = bytearray(zipped(FILES | dict.fromkeys("abcde", b"")))
    end = len(content)
    for _ in "abcde":
        end = content.rindex(b"PK\1\2", 0, end)
        struct.pack_into("<I", content, end + 24, size)
    return bytes(content)


@pytest.mark.slow
def test_unpacked_size(gm, refused):
    assert_too_large(refused(declaring(3277 * MIB)), "16384 MiB")
    done(send_import(gm.server, declaring(3276 * MIB)))


@pytest.mark.parametrize(("name", "limit"), [("history.jsonl", "257"), ("manifest.json", "32")])
@pytest.mark.slow
def test_a_file_that_unpacks_to_more_than_the_cap(refused, name, limit):
    content = BytesIO(zipped({other: each for other, each in FILES.items() if other != name}))
    with (
        ZipFile(content, "a", ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(name, "w") as file,
    ):
        for _ in range(600):
            file.write(bytes(MIB))
    assert_too_large(refused(content.getvalue()), f"at most {limit} MiB")


@pytest.mark.parametrize("path", ["../../escaped", "pictures\\..\\..\\escaped", "{}/escaped"])
def test_paths_in_a_zip(gm, refused, path):
    response = refused(zipped(FILES | {path.format(gm.server.folder): b"!"}))
    assert refusal(response) == (400, "invalid")
    assert "leads out of it" in response.text


@pytest.mark.slow
def test_disk_of_a_table(tmp_path):
    server = CappedServer(tmp_path)
    server.env["VTT_TABLE_DISK_MIB"] = "1"
    with server:
        gm = Seat.at_new_table(server)
        done(upload(gm, "maps", noise(512, 512)))
        with unchanged(gm):
            assert_too_large(upload(gm, "maps", noise(512, 512)), "at most 1 MiB")
        for _ in range(100):
            if (answer := gm.send(message("say", text="\N{DRAGON}" * 2000))).is_error:
                break
        assert_too_large(answer, "at most 0.5 MiB")
        Seat.at_new_table(server).do("say", text="Other tables go on.")
        server.check_memory()
