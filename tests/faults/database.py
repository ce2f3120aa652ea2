"""The server's database from outside, with none of the server's own code."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from tests.support.clients import PATIENCE


def on_sqlite(server):
    return not server.env.get("DATABASE_URL")


def sqlite_file(server):
    return Path(server.env["VTT_DATA_DIR"]) / "battlemat.sqlite3"


class Database:
    def __init__(self, connection, placeholder):
        self._connection, self._placeholder = connection, placeholder

    def rows(self, sql, *values):
        return self._connection.execute(sql.replace("?", self._placeholder), values).fetchall()

    def write(self, sql, rows):
        self._connection.cursor().executemany(sql.replace("?", self._placeholder), rows)
        self._connection.commit()


@contextmanager
def database(server):
    if on_sqlite(server):
        connection, placeholder = sqlite3.connect(sqlite_file(server), PATIENCE), "?"
    else:
        import psycopg

        connection, placeholder = psycopg.connect(server.env["DATABASE_URL"]), "%s"
    with closing(connection):
        yield Database(connection, placeholder)


@contextmanager
def full_disk(server, room=0):
    """SQLite's write-ahead log can grow by `room` bytes, and a write past that fails halfway."""
    import resource

    pid = server.process.pid
    # Held open, since the last connection to close would empty that log and so make room.
    with database(server) as held:
        held.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        held.rows("PRAGMA user_version = 0")  # a write, so that there is a log
        size = sqlite_file(server).with_suffix(".sqlite3-wal").stat().st_size
        limits = resource.prlimit(pid, resource.RLIMIT_FSIZE)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (size + room, limits[1]))
        try:
            yield
        finally:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)
