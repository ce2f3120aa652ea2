import os
import re
import subprocess
import sys

import pytest

from tests.server import ROOT, free_port
from tests.vtt.clients import PATIENCE, Browser, Seat, done
from vtt.data_dir import secret_key


def manage(folder, *arguments, **env):
    return subprocess.run(
        [sys.executable, ROOT / "manage.py", *arguments],
        env=os.environ | {"VTT_DATA_DIR": str(folder), **env},
        capture_output=True,
        text=True,
        errors="replace",
        timeout=PATIENCE,
    )


def failure_to_play(folder, port=None):
    ended = manage(folder, "play", "--no-browser", "--port", str(port or free_port()))
    assert ended.returncode == 1
    assert "Traceback" not in ended.stderr
    return ended.stderr


def test_the_server_says_where_it_is_and_who_can_reach_it(server):
    assert f"http://localhost:{server.port}/" in server.output
    assert "Add --lan" in server.output


def test_a_busy_port_is_named(server, tmp_path):
    assert f"Port {server.port} is already in use" in failure_to_play(tmp_path, server.port)


def test_a_folder_serves_one_server(server, gm):
    assert "Another Battlemat is already using" in failure_to_play(server.folder / "data")
    assert gm.view()["seq"] == 1


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    # Permissions would not stop root, but a file in the way stops anyone.
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Set VTT_DATA_DIR"):
        secret_key(tmp_path / "file" / "data")


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "server.lock").mkdir()
    assert f"cannot keep its data in {tmp_path.resolve()}" in failure_to_play(tmp_path)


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
