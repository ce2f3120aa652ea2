"""What a live table does beside its commands: snapshots, and leaving memory."""

import asyncio
import json
import threading
import weakref
from types import SimpleNamespace

import pytest
from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper

from combat.refusal import Refusal
from combat.sdk.testing.game import over_the_wire
from combat.table.commands.table.chat import Say
from combat.table.session import NewTable
from combat.table.storage import codec
from combat.table.views.patch import patched
from tests.support.clients import Ear
from tests.support.plain import snapshot_in_full, snapshot_record
from vtt import models
from vtt.access.seating import make_table
from vtt.archive.deleting import condemn, purge_deleted
from vtt.live import tables, workers
from vtt.storage import store

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def key(monkeypatch):
    monkeypatch.setattr(tables, "_live_tables", {})
    return asyncio.run(make_table(NewTable(name="Crypt", demo=True)))


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(store, "_SMALL", 0)
    monkeypatch.setattr(store, "SNAPSHOT_EVERY", 3)


async def say(live, key, times=1):
    for _ in range(times):
        await live.execute(key.seat, Say(id=f"after {live.state.seq}", text="Hello"))


async def background():
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})


def test_an_idle_table_leaves_memory_though_nothing_else_happens(key, monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(tables, "time", SimpleNamespace(monotonic=lambda: clock.now))

    async def still_open_after(share):
        clock.now += share * tables.IDLE_SECONDS
        for _ in range(5):
            await asyncio.sleep(0)
        return key.table_id in tables.live_tables()

    async def play():
        asyncio.get_running_loop().time = lambda: clock.now
        live, ear = await tables.live_table(key.table_id), Ear(key.seat)
        await live.listen(ear)
        await say(live, key)
        assert await still_open_after(3.5)
        await live.leave(ear)
        assert await still_open_after(0.75)
        assert await tables.live_table(key.table_id) is live
        state, live = weakref.ref(live.state), None
        assert await still_open_after(0.75)
        assert not await still_open_after(0.5)
        assert state() is None
        assert (await tables.live_table(key.table_id)).state.seq == 2

    asyncio.run(play())


@pytest.mark.usefixtures("large")
def test_a_large_tables_snapshot_holds_up_no_command(key, monkeypatch):
    async def play():
        async def when_let(pieces):
            await let.wait()
            return await in_spare_time(pieces)

        let, live = asyncio.Event(), await tables.live_table(key.table_id)
        in_spare_time = workers.in_spare_time
        monkeypatch.setattr(workers, "in_spare_time", when_let)
        await say(live, key, 3)
        assert not await workers.in_worker(models.Snapshot.objects.exists)
        let.set()
        await background()
        return live.state

    state = asyncio.run(play())
    assert models.Snapshot.objects.get().record["seq"] == 3
    models.Entry.objects.filter(seq__lte=3).delete()
    assert store.load(key.table_id) == state


@pytest.mark.usefixtures("large")
def test_a_snapshot_that_fails_is_made_up_for_by_the_next(key, monkeypatch):
    def full(*args, **kwargs):
        raise OperationalError("database or disk is full")

    async def play():
        live = await tables.live_table(key.table_id)
        with monkeypatch.context() as patch:
            patch.setattr(models.Snapshot, "save", full)
            await say(live, key, 2)
            await background()
        await say(live, key, 3)
        await background()

    asyncio.run(play())
    assert models.Snapshot.objects.get().record["seq"] == 6


def test_a_snapshot_that_comes_after_its_tables_deletion_is_dropped(key):
    text = "".join(codec.snapshot_in_pieces(store.load(key.table_id)))
    condemn(key.table_id)
    purge_deleted()
    store.keep_snapshot(key.table_id, text)
    assert not models.Snapshot.objects.exists()


def test_a_snapshot_in_pieces_is_the_whole_one(game):
    hero = game.add("Ünal 🐉", [1, 1], game.ana)
    game.gm.do("add_wall", points=[[0.1, 1 / 3], [5, 2]])
    game.gm.do("configure", fog="sight")
    game.gm.do("start_combat")
    game.ana.do("move", token=hero, to=[2, 3])
    stored = json.loads("".join(codec.snapshot_in_pieces(game.state)))
    assert codec.as_text(snapshot_in_full(stored)) == codec.as_text(snapshot_record(game.state))


def test_patches_built_for_a_commit_that_fails_are_never_sent(key, monkeypatch):
    built, told = threading.Event(), tables.told

    def telling(*arguments):
        news = told(*arguments)
        built.set()
        return news

    def failing(connection):
        assert built.wait(60)
        raise OperationalError("disk I/O error")

    async def play():
        live, ear = await tables.live_table(key.table_id), Ear(key.seat)
        await live.listen(ear)
        seen = over_the_wire(await live.view(key.seat))
        ear.heard.clear()
        with monkeypatch.context() as patch:
            patch.setattr(tables, "told", telling)
            patch.setattr(BaseDatabaseWrapper, "_commit", failing)
            with pytest.raises(Refusal, match="disk full"):
                await live.execute(key.seat, Say(id="lost", text="Lost"))
        assert ear.heard == []
        await say(live, key)
        [heard] = ear.heard
        assert patched(seen, heard) == over_the_wire(await live.view(key.seat))

    asyncio.run(play())
