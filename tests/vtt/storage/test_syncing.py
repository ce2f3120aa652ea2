"""What is asked of the disk. No test here cuts the power."""

import errno
import os
import sqlite3
import sys
from contextlib import closing

import pytest

from vtt.storage.backends import sqlite
from vtt.storage.data_dir import secret_key
from vtt.storage.picture_files import keep_picture

FULL = 51


@pytest.fixture
def on_a_mac(monkeypatch):
    """Gives the inodes for which the drive was told to empty its cache."""
    fcntl, flushed = pytest.importorskip("fcntl"), []

    def flush(descriptor, request):
        assert request == FULL
        flushed.append(os.fstat(descriptor).st_ino)

    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", FULL, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", flush)
    return flushed


def test_sqlite_syncs_in_full_and_erases_what_it_deletes(tmp_path):
    with closing(sqlite3.connect(tmp_path / "tables")) as database:
        database.execute("PRAGMA secure_delete=OFF")
        database.executescript(sqlite(tmp_path)["OPTIONS"]["init_command"])
        pragmas = ("fullfsync", "synchronous", "secure_delete")
        assert [database.execute(f"PRAGMA {each}").fetchone()[0] for each in pragmas] == [1, 2, 1]


def test_a_mac_flushes_its_drive_for_a_picture_and_for_the_secret_key(tmp_path, on_a_mac):
    secret_key(tmp_path)
    assert tmp_path.stat().st_ino in on_a_mac
    (tmp_path / "work").mkdir()
    keep_picture(tmp_path / "work", folder := tmp_path / "pictures" / "table" / "map")
    assert {folder.stat().st_ino, folder.parent.stat().st_ino} <= set(on_a_mac)


@pytest.mark.parametrize("code", [errno.ENOTSUP, errno.EIO])
def test_a_share_that_cannot_flush_will_do_but_a_failing_drive_will_not(
    tmp_path, on_a_mac, monkeypatch, code
):
    def fail(descriptor, request):
        raise OSError(code, "No")

    monkeypatch.setattr("fcntl.fcntl", fail)
    if code == errno.ENOTSUP:
        assert secret_key(tmp_path)
    else:
        with pytest.raises(SystemExit, match="cannot keep its data"):
            secret_key(tmp_path)
