"""A longer log costs no more work. The work is counted in steps of SQLite's virtual machine."""

import asyncio
from contextlib import contextmanager
from functools import partial

import pytest
from django.db import connection
from django.db.backends.utils import CursorWrapper

from combat.table.session import NewTable
from combat.table.state.state import State
from tests.faults.campaign import Campaign, command_id, extend
from tests.faults.database import Database
from tests.support.clients import message
from vtt.access.seating import Arrival, join_table, make_table
from vtt.live import tables
from vtt.storage import store

pytestmark = [pytest.mark.sqlite, pytest.mark.django_db(transaction=True)]


@contextmanager
def counting_steps():
    """On the connection of every thread."""
    steps, watched, execute = [], set(), CursorWrapper._execute

    def counted(cursor, *query):
        watched.add(cursor.db)
        cursor.db.connection.set_progress_handler(lambda: steps.append(1), 1)
        return execute(cursor, *query)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(CursorWrapper, "_execute", counted)
        yield steps
    for each in watched:
        if each.connection:
            each.connection.set_progress_handler(None, 1)


def work_at(seq, client):
    key = asyncio.run(make_table(NewTable(name="Crypt")))
    table, headers = key.table_id, {"Authorization": f"Bearer {key.key}"}
    asyncio.run(join_table(Arrival(invite=key.table.invite, name="Ann")))
    client.cookies.clear()
    client.post("/seat", {"key": key.key})
    campaign = Campaign(store.entries_after(table, State()))
    extend(Database(connection.connection, "?"), table, campaign, seq)
    del tables._live_tables[table]

    def say(**fields):
        command = message("say", text="Hello") | fields
        path = f"/api/tables/{table}/commands"
        return client.post(path, command, "application/json", headers=headers)

    work = {}
    for name, request, shown in [
        ("opening", partial(client.get, f"/api/tables/{table}/view", headers=headers), seq),
        ("command", say, seq + 1),
        ("resend", partial(say, id=command_id(3)), 3),
        ("home", partial(client.get, "/"), None),
    ]:
        with counting_steps() as steps:
            response = request()
        assert response.json()["seq"] == shown if shown else table in response.text
        work[name] = len(steps)
    return work


def test_opening_playing_resending_and_the_home_page_take_no_more_work(client):
    short, long = work_at(210, client), work_at(810, client)
    # To pass over a row takes a step at the very least, and there are 600 more.
    assert all(0 < long[name] < short[name] + 60 for name in short), (short, long)
