import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.clients import PATIENCE, Browser, Seat, done
from tests.support.server import Server
from tests.support.starting import failure_to_play, manage
from vtt.storage.data_dir import claim, secret_key


def test_the_server_says_where_it_is_and_who_can_reach_it(server):
    assert f"http://localhost:{server.port}/" in server.output
    assert "Add --lan" in server.output


def test_a_busy_port_is_named(server, tmp_path):
    assert f"Port {server.port} is already in use" in failure_to_play(tmp_path, server.port)


def test_a_folder_serves_one_server(server, gm):
    assert "Another Battlemat is already using" in failure_to_play(server.folder / "data")
    assert gm.view()["seq"] == 1


@pytest.mark.slow
def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    # Permissions would not stop root, but a file in the way stops anyone.
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Set VTT_DATA_DIR"):
        secret_key(tmp_path / "file" / "data")


@pytest.mark.slow
def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "server.lock").mkdir()
    assert f"cannot keep its data in {tmp_path.resolve()}" in failure_to_play(tmp_path)


@pytest.mark.slow
def test_a_damaged_database_is_reported_and_left_alone(tmp_path):
    database, damage = tmp_path / "battlemat.sqlite3", b"not a database" * 100
    database.write_bytes(damage)
    assert "Cannot open the tables" in failure_to_play(tmp_path)
    assert database.read_bytes() == damage


def test_the_secret_key_is_made_once(tmp_path):
    (tmp_path / "secret_key").touch()  # as a power cut can leave it
    first = secret_key(tmp_path)
    assert len(first) >= 50
    assert secret_key(tmp_path) == first != secret_key(tmp_path / "other")


def test_those_who_make_the_secret_key_at_once_agree(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        for folder in (tmp_path / str(number) for number in range(10)):
            assert len(set(pool.map(secret_key, [folder] * 8))) == 1


def test_a_lone_server_and_several_do_not_mix(tmp_path):
    def refused(several):
        with pytest.raises(SystemExit, match="already using"):
            claim(tmp_path, several)

    with claim(tmp_path, False):
        refused(False)
        refused(True)
    with ExitStack() as first:
        first.enter_context(claim(tmp_path, True))
        with claim(tmp_path, True):
            first.close()
            refused(False)
    with claim(tmp_path, False):
        refused(True)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere loopback has one address")
@pytest.mark.slow
def test_it_listens_where_it_is_told_and_ends_quietly_on_sigterm(tmp_path):
    server = Server(tmp_path, flags=["--host", "127.0.0.2"])
    server.url = f"http://127.0.0.2:{server.port}"
    # Held by another program, so the server cannot be listening there too.
    with socket.create_server(("127.0.0.1", server.port)), server:
        with socket.create_connection(("127.0.0.2", server.port)) as uploading:
            uploading.sendall(b"POST /api/tables HTTP/1.1\r\nContent-Length: 9\r\n\r\n{")
            assert Seat.at_new_table(server).view()["seq"] == 1
            server.process.terminate()
            assert server.process.wait(PATIENCE) == 0
        assert server.output.startswith(f"Battlemat is at {server.url}/\nTables are kept")
        assert server.output.count("\n") == 2


@pytest.mark.sqlite
@pytest.mark.slow
def test_links_recovers_the_gms_seat_in_any_code_page(server):
    gm = Seat.at_new_table(server, name="Lost 龍")
    player = gm.invite_player()
    printed = manage(server.folder / "data", "links", "--port", "81", PYTHONIOENCODING="cp1252")
    found = re.search(r"Lost \? .*\n  GM: http://localhost:81/seat#(\w+)", printed.stdout)
    assert found, printed.stderr
    assert player.key not in printed.stdout
    browser = Browser(server)
    browser.post("/seat", key=found[1])
    assert done(browser.get(f"/t/{gm.table}/view"))["you"]["role"] == "gm"
