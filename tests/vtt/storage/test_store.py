import asyncio
from dataclasses import replace

import pytest
from django.db import OperationalError

from combat.refusal import Refusal
from combat.table.engine.requests import read_request
from combat.table.session import NewTable
from combat.table.storage import codec
from tests.support.clients import message
from vtt import models
from vtt.access.seating import make_table
from vtt.live.tables import LiveTable
from vtt.storage import store

# The workers' threads have their own connections, so they see only what is committed.
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def key():
    return asyncio.run(make_table(NewTable(name="Crypt", demo=True)))


@pytest.fixture
def live(key):
    return LiveTable(key.table_id, store.load(key.table_id))


@pytest.fixture
def send(live, key):
    return lambda sent: asyncio.run(
        live.execute(key.seat, read_request(sent, live.session.commands))
    )


def test_a_snapshot_and_the_later_entries_equal_the_live_state(live, send, monkeypatch):
    monkeypatch.setattr(store, "SNAPSHOT_EVERY", 4)
    for command in [
        message("add_token", name="Ünal 🐉", at=[0, 0], hidden=True),
        message("add_wall", points=[[0.1, 1 / 3], [2, 2]], kind="door"),
        message("paint", cells=[[1, 1], [2, 1]], features=["light_brush"]),
        message("add_area", name="Fog", centre=[3, 3], radius_ft=10),
        message("undo"),
        message("end_turn"),
        message("say", text="Hello"),
        message("configure", diagonals="exact"),
        message("undo"),
    ]:
        send(command)
        assert store.load(live.table) == live.state, command
    models.Entry.objects.filter(seq__lte=8).delete()
    assert store.load(live.table) == live.state


def test_a_write_that_fails_halfway_leaves_nothing(live, send, monkeypatch):
    def full(*args, **kwargs):
        raise OperationalError("database or disk is full")

    before, command = live.state, message("configure", name="Renamed")
    with monkeypatch.context() as patch:
        patch.setattr(store, "SNAPSHOT_EVERY", 1)
        patch.setattr(models.Snapshot, "save", full)
        with pytest.raises(Refusal, match="disk full"):
            send(command)
    assert live.state == store.load(live.table) == before
    assert models.Table.objects.get().name == "Crypt"
    assert send(command)["seq"] == before.seq + 1


@pytest.mark.parametrize("resent", [True, False])
def test_a_live_table_behind_the_log_catches_up(live, send, resent):
    stale, command = live.state, message("say", text="Stored, but not reported")
    send(command)
    live.session = replace(live.session, state=stale)
    answer = send(command if resent else message("say", text="The next one"))
    assert answer["seq"] == stale.seq + (1 if resent else 2)
    assert live.state == store.load(live.table)


def test_a_table_from_a_newer_version_is_refused(key):
    models.Entry.objects.update(record={"format": codec.FORMAT + 1})
    with pytest.raises(Refusal, match="newer Battlemat"):
        store.load(key.table_id)
