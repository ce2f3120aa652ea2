"""The server's database, read from outside and with none of the server's own code."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path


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
        connection, placeholder = sqlite3.connect(sqlite_file(server)), "?"
    else:
        import psycopg

        connection, placeholder = psycopg.connect(server.env["DATABASE_URL"]), "%s"
    with closing(connection):
        yield Database(connection, placeholder)
