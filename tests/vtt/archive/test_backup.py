"""Backups, restoring them, and the one before a migration."""

import json
import os
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.clients import Browser, Seat
from tests.support.server import Server
from tests.support.services import program
from tests.vtt.archive.campaigns import VERSION_1, imported, manage, records_in, unzipped


def backed_up_in_play(server, folder):
    """What a restored server must show again."""
    gm, ana = imported(server, VERSION_1.read_bytes())
    browser = Browser(server).sit(ana)
    said = 0
    with ThreadPoolExecutor() as pool:
        backup = pool.submit(manage, server, "backup", folder)
        while not backup.done():
            ana.do("say", text=f"Line {(said := said + 1)}")
    assert backup.result().stdout == f"Backed up to {folder}\n", backup.result().stderr
    tile = f"pictures/{gm.view()['scene']['backdrop']['picture']}/0/0/0"

    def check(restored):
        again = Seat(restored, gm.table, gm.key)
        assert again.view()["tokens"] == gm.view()["tokens"]
        assert again.call("GET", tile).content == gm.call("GET", tile).content
        assert browser.get(f"{restored.url}/t/{gm.table}").status_code == 200
        again.do("say", text="Back again")

    return check


@pytest.mark.sqlite
@pytest.mark.slow
def test_a_backup_of_a_server_in_play_is_a_data_folder(server, tmp_path):
    check = backed_up_in_play(server, tmp_path / "data")
    with Server(tmp_path) as restored:
        check(restored)


@pytest.mark.slow
def test_a_backup_of_postgresql_restores_and_keeps_its_password_out_of_sight(postgres, tmp_path):
    spy, told = tmp_path / "pg_dump", tmp_path / "arguments"
    spy.write_text(f'#!/bin/sh\necho "$@" > {told}\nexec {program("pg_dump")} "$@"\n')
    spy.chmod(0o755)
    (tmp_path / "first").mkdir()
    first, restored = Server(tmp_path / "first"), Server(tmp_path)
    first.env["PATH"] = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    for each in (first, restored):
        each.env["DATABASE_URL"] = postgres.new_database()
    with first:
        check = backed_up_in_play(first, tmp_path / "data")
        assert postgres.password not in told.read_text()
        dump, url = tmp_path / "data" / "battlemat.pgdump", restored.env["DATABASE_URL"]
        subprocess.run([program("pg_restore"), "--no-owner", "-d", url, dump], check=True)
        with restored:
            check(restored)

        spy.write_text("#!/bin/sh\necho disk full >&2\nexit 1\n")
        assert "disk full" in manage(first, "backup", tmp_path / "more" / "half").stderr
        assert list((tmp_path / "more").iterdir()) == []


@pytest.mark.sqlite
@pytest.mark.slow
def test_a_backup_overwrites_nothing(server, tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert "already exists" in manage(server, "backup", tmp_path / "notes").stderr
    assert manage(server, "backup", tmp_path).returncode == 0
    [made] = tmp_path.glob("battlemat-*")
    assert {"battlemat.sqlite3", "secret_key"} <= {each.name for each in made.iterdir()}
    assert (tmp_path / "notes").read_text() == "mine"


def asked(database, query):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(query).fetchall()


def migrations_in(folder):
    return asked(folder / "battlemat.sqlite3", "SELECT name FROM django_migrations WHERE app='vtt'")


@pytest.fixture
def released(tmp_path):
    """A server that has yet to start, on a table in the first release's database."""
    server = Server(tmp_path)
    manage(server, "migrate", "vtt", "0001")
    records = records_in(unzipped(VERSION_1.read_bytes()))
    gm, when = records[0]["seat"], "2026-01-01 00:00:00"
    with closing(sqlite3.connect(tmp_path / "data" / "battlemat.sqlite3")) as database, database:
        database.execute("INSERT INTO vtt_table VALUES ('t', 'invite', 'The Vault', ?)", [when])
        database.execute("INSERT INTO vtt_seatkey (table_id, seat, key) VALUES ('t', ?, 'k')", [gm])
        database.executemany(
            "INSERT INTO vtt_entry (table_id, seq, seat, command_id, record, made_at) "
            "VALUES ('t', ?, ?, ?, ?, ?)",
            [(each["seq"], each["seat"], each["seq"], json.dumps(each), when) for each in records],
        )
    return server


@pytest.mark.sqlite
@pytest.mark.slow
def test_processes_that_start_together_back_up_and_migrate_once(released):
    data = Path(released.env["VTT_DATA_DIR"])
    with ThreadPoolExecutor() as pool:
        migrating = pool.submit(manage, released, "migrate")
        with released:
            gm = Seat(released, "t", "k")
            [(size,)] = asked(data / "battlemat.sqlite3", "SELECT disk_bytes FROM vtt_table")
            assert size > 5000
            gm.do("cancel")
            assert (
                len(imported(released, gm.call("GET", "export").content)[0].view()["tokens"]) == 3
            )
    assert migrating.result().returncode == 0
    [backup] = (data / "backups").iterdir()
    assert migrations_in(backup) == [("0001_initial",)]
    assert asked(backup / "battlemat.sqlite3", "SELECT name FROM vtt_table") == [("The Vault",)]


@pytest.mark.sqlite
@pytest.mark.slow
def test_without_a_backup_nothing_is_migrated(released):
    data = Path(released.env["VTT_DATA_DIR"])
    (data / "backups").write_text("in the way")
    for command in (["migrate"], ["play", "--no-browser", "--port", released.port]):
        assert "was not migrated" in manage(released, *command).stderr
    assert migrations_in(data) == [("0001_initial",)]
