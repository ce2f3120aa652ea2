"""Deleting a table, and what a crash leaves."""

import os
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from filelock import FileLock
from websockets.exceptions import ConnectionClosed

from tests.support.clients import Browser, Seat, done, refusal, request
from tests.vtt.archive.campaigns import (
    VERSION_1,
    delete,
    furnished,
    imported,
    manage,
    pictures,
    records_in,
    send_import,
    unzipped,
    upload,
    with_records,
    zipped,
)
from tests.vtt.pictures.samples import quartered

COUNT = "print(Table.stored.count(), Entry.objects.count(), Snapshot.objects.count())"


def rows(server):
    return manage(server, "shell", "-v0", "-c", COUNT).stdout.split()


def wait_for(condition):
    for _ in range(12_000):
        if condition():
            return
        time.sleep(0.005)
    raise AssertionError("It never came about.")


def test_the_gm_deletes_a_table_with_its_files_and_sockets(server):
    (gm, ana), other = furnished(server), Seat.at_new_table(server)
    assert refusal(delete(ana)) == (403, "forbidden")
    assert Browser(server).sit(gm).post(f"/t/{gm.table}/delete", confirm="yes").status_code == 400
    assert pictures(gm).exists()
    with ana.socket() as socket:
        done(delete(gm))
        with pytest.raises(ConnectionClosed) as closed:
            socket.until(type="never")
    assert closed.value.rcvd.code == 4401
    assert not pictures(gm).exists()
    assert refusal(gm.call("GET", "view")) == refusal(delete(gm)) == (401, "unauthorized")
    joining = request(server, "POST", "/api/join", json={"invite": gm.invite, "name": "Bo"})
    assert refusal(joining) == (404, "not_found")
    assert other.view()["seq"] == 1


def holding(folder, text):
    """SQLite folds its log into the database and deletes it at any time. Then all is read again."""
    for _ in range(5):
        with suppress(FileNotFoundError):
            return [
                each for each in folder.rglob("*") if each.is_file() and text in each.read_bytes()
            ]
    raise AssertionError(f"The files in {folder} keep changing.")


def with_a_secret(server, secret):
    gm = Seat.at_new_table(server, name=secret)
    gm.do("add_note", at=[1, 1], text=f"{secret} " * 600)
    return gm


@pytest.mark.sqlite
def test_a_deleted_table_is_in_no_file_and_no_later_backup(own_server):
    data, kept = own_server.folder / "data", Seat.at_new_table(own_server)
    first, second = with_a_secret(own_server, "Traitor"), with_a_secret(own_server, "Mimic")
    assert holding(data, b"Traitor")
    done(delete(first))
    assert holding(data, b"Traitor") == []
    # While one backup runs the table stays on disk, and the next must not take it.
    with FileLock(data / "backup.lock"):
        done(delete(second))
    assert manage(own_server, "backup").returncode == 0
    assert holding(data, b"Mimic") == []
    assert holding(data / "backups", kept.table.encode())


@pytest.mark.sqlite
@pytest.mark.slow
def test_what_an_earlier_battlemat_deleted_is_in_no_backup_and_goes_at_the_next_start(own_server):
    data = own_server.folder / "data"
    gm = with_a_secret(own_server, "Traitor")
    own_server.kill()
    with closing(sqlite3.connect(data / "battlemat.sqlite3")) as database:
        database.executescript(
            f"""PRAGMA secure_delete=OFF; PRAGMA user_version=0;
            DELETE FROM vtt_entry; DELETE FROM vtt_seatkey;
            DELETE FROM vtt_table WHERE id='{gm.table}'"""
        )
    assert manage(own_server, "backup").returncode == 0
    assert holding(data, b"Traitor") == [data / "battlemat.sqlite3"]
    own_server.start()
    assert holding(data, b"Traitor") == []


def test_an_upload_in_flight_leaves_nothing(server):
    gm, work = Seat.at_new_table(server), server.folder / "data" / "unfinished-map"
    with ThreadPoolExecutor() as pool:
        sent = pool.submit(upload, gm, "maps", quartered(1500, 1500))
        wait_for(work.exists)
        done(delete(gm))
    assert refusal(sent.result()) == (404, "not_found")
    assert not pictures(gm).exists()
    assert not work.exists()


@pytest.mark.slow
def test_the_next_start_finishes_a_deletion_and_takes_back_half_an_import(own_server, shared):
    data = own_server.folder / "data"
    gm, _ = imported(own_server, VERSION_1.read_bytes())
    # As while a backup runs: the table goes at once, and its files wait.
    with FileLock(data / "backup.lock"):
        done(delete(gm))
        assert pictures(gm).exists()

    files = unzipped(VERSION_1.read_bytes())
    records = records_in(files)
    records += [records[-1] | {"seq": n, "story": []} for n in range(len(records) + 1, 8000)]
    with ThreadPoolExecutor() as pool:
        sent = pool.submit(send_import, own_server, zipped(with_records(files, records)))
        wait_for(lambda: len(list(data.glob("pictures/*/*"))) == 4)
        time.sleep(0.1)
        own_server.kill()
    assert sent.exception()
    assert list(data.glob("uploads/*"))
    assert "no tables" in manage(own_server, "links").stdout
    # One of several processes leaves a recent upload, which another may be reading.
    for left in data.glob("uploads/*") if shared else ():
        os.utime(left, (0, 0))
    own_server.start()
    assert rows(own_server) == ["0", "0", "0"]
    assert [*data.glob("pictures/*"), *data.glob("unfinished-*"), *data.glob("uploads/*")] == []
