"""A large picture is played on from its coarse tiles, while the rest are cut."""

import shutil
from functools import cache
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pytest
from filelock import FileLock

from combat.refusal import Refusal
from tests.faults.client import until
from tests.support.clients import Seat, done, request
from tests.support.server import Server
from tests.support.uploads import picture_of, send_along, tile, upload, uvtt
from tests.vtt.archive.campaigns import manage
from tests.vtt.pictures.samples import decoded, encoded, noise
from vtt.pictures import pyramid
from vtt.pictures.cutting import cut_rest, cut_tiles
from vtt.pictures.pyramid import Tile
from vtt.pictures.tiles import tile_image
from vtt.storage.originals import drop_original, original_in, size_on_disk


def ignore(share):
    pass


@pytest.fixture
def cut(tmp_path, monkeypatch):
    monkeypatch.setattr(pyramid, "COARSE_PIXELS", 100_000)

    def coarsely(content):
        (tmp_path / "upload").write_bytes(content)
        (tmp_path / "tiles").mkdir()
        cut_tiles(tmp_path / "upload", tmp_path / "tiles", ignore)
        return tmp_path / "tiles"

    return coarsely


def test_coarse_tiles_stand_in_until_the_rest_are_cut_even_after_a_stop(cut, tmp_path):
    pixels, size = noise(1025, 1101), (1025, 1101)
    folder = cut(encoded(pixels))
    assert [each.name for each in folder.glob("*.png")] == ["2-0-0.png"]
    means = pixels[:1100, :1024].reshape(275, 4, 256, 4, 3).mean(axis=(1, 3))
    assert np.abs(tile_image(folder, size, Tile(2, 0, 0)).numpy()[:275, :256] - means).max() <= 1
    stand_in = tile_image(folder, size, Tile(0, 1, 2)).numpy()
    assert stand_in.shape == (77, 512, 3)
    assert np.corrcoef(stand_in[2:76:4, 2::4].ravel(), means[256:, 128:].ravel())[0, 1] > 0.8

    def stop(share):
        raise InterruptedError

    original, reserved = original_in(folder), size_on_disk(folder)
    for count in (1 + 3, 1 + 6 + 2):
        with pytest.raises(InterruptedError):
            cut_rest(original, tmp_path / "draft", stop)
        assert len(list(folder.glob("*.png"))) == count
    cut_rest(original, tmp_path / "draft", ignore)
    assert sum(each.stat().st_size for each in folder.iterdir()) <= reserved
    drop_original(original)
    assert len(list(folder.iterdir())) == 9 + 4 + 1
    rows = [[tile_image(folder, size, Tile(0, x, y)).numpy() for x in range(3)] for y in range(3)]
    assert np.array_equal(np.vstack([np.hstack(row) for row in rows]), pixels)


@pytest.mark.parametrize("suffix", [".png", ".jpg"])
def test_damage_at_the_very_end_is_found_with_the_coarse_tiles(cut, suffix):
    with pytest.raises(Refusal, match="damaged or cut short"):
        cut(encoded(noise(1025, 1101), suffix)[:-3000])


@cache
def large(secret=0):
    """Just too large to cut at once. Its right half starts 0.16 of a cell past `uvtt`'s wall."""
    pixels = np.tile(noise(100, 80), (40, 40, 1))
    pixels[:, 2064:] = secret
    return encoded(pixels, ".png[compression=1]")


def originals(server):
    return list(server.folder.glob("data/pictures/*/*/original-*"))


@pytest.mark.slow
def test_a_killed_server_and_its_backup_both_finish_the_picture(own_server, tmp_path):
    server, seen = own_server, []
    for secret in (0, 255):
        gm = Seat.at_new_table(server)
        player = gm.invite_player()
        done(upload(gm, uvtt(large(secret)), "halls.dd2vtt"))
        server.kill()
        assert len(originals(server)) >= 1
        # As another process would, which is cutting a map of its own.
        with FileLock(server.folder / "data" / "map.lock"):
            server.start()
            send_along(gm, player)
            gm.add_token("Mira", owner=player.view()["you"]["seat"])
            seen.append(tile(player, picture_of(gm), "0/4/5"))
            coarse = tile(gm, picture_of(gm), "0/1/5")
            assert manage(server, "backup", str(tmp_path / f"backup-{secret}")).returncode == 0
        until(lambda: not originals(server), "the cutting")
    assert seen[0].content == seen[1].content
    assert all("coarse" in each.headers["etag"] for each in (*seen, coarse))
    kept = gm.headers | {"If-None-Match": coarse.headers["etag"]}
    fine = request(server, "GET", coarse.url.path, headers=kept)
    assert (fine.status_code, fine.headers["etag"]) == (200, '"whole"')
    assert decoded(fine.content).std() > 1.5 * decoded(coarse.content).std()

    if server.env.get("DATABASE_URL"):
        return  # whose backup is a dump
    server.kill()
    shutil.rmtree(server.folder / "data")
    shutil.copytree(tmp_path / "backup-255", server.folder / "data")
    assert originals(server)
    server.start()
    until(lambda: not originals(server), "the cutting")
    assert tile(gm, picture_of(gm), "0/1/5").content == fine.content


@pytest.mark.slow
def test_an_export_waits_for_every_tile_and_a_deletion_leaves_none(own_server):
    gm = Seat.at_new_table(own_server)
    done(upload(gm, large()))
    names = ZipFile(BytesIO(gm.call("GET", "export").content)).namelist()
    assert sum(name.startswith("pictures/") for name in names) == 56 + 16 + 4 + 1
    done(upload(gm, large()))
    data = own_server.folder / "data"
    until(lambda: (originals(own_server)[0].with_name("0-0-0.png")).exists(), "the cutting")
    done(request(own_server, "DELETE", f"/api/tables/{gm.table}", headers=gm.headers))
    until(lambda: not (data / "unfinished-map").exists(), "the cutting")
    assert not list(data.glob("pictures/*"))
    assert "Traceback" not in own_server.output


@pytest.mark.slow
def test_near_the_quota_a_picture_is_cut_whole_and_counts_as_what_it_takes(tmp_path):
    server = Server(tmp_path)
    server.env["VTT_TABLE_DISK_MIB"] = "30"
    with server:
        done(upload(Seat.at_new_table(server), large()))
        assert not originals(server)
        assert len(list(tmp_path.glob("data/pictures/*/*/*"))) == 56 + 16 + 4 + 1
