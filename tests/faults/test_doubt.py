"""Faults that strike after the commit: nobody may be told that nothing changed."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from combat.table.commands.table.chat import Say
from combat.table.session import NewTable
from tests.faults.client import until
from tests.support.clients import Ear, Seat, done, message, refusal
from tests.support.server import Server
from vtt.access.seating import Arrival, join_table, make_table
from vtt.live import tables


@pytest.mark.django_db(transaction=True)
def test_a_view_that_cannot_be_built_fails_neither_the_command_nor_the_others(monkeypatch):
    def faulty(vantage, view=tables.view):
        assert vantage.seat.is_gm, "A fault in building a player's view"
        return view(vantage)

    async def play():
        gm = await make_table(NewTable(name="Crypt"))
        player = await join_table(Arrival(invite=gm.table.invite, name="Ann"))
        live, ears = await tables.live_table(gm.table_id), [Ear(player.seat), Ear(gm.seat)]
        for ear in ears:
            await live.listen(ear)
        monkeypatch.setattr(tables, "view", faulty)
        return await live.execute(gm.seat, Say(id="hello", text="Hello")), ears

    answer, (player, gm) = asyncio.run(play())
    assert answer["seq"] == gm.heard[-1]["to"] == 3
    assert player.heard[-1] == {"type": "heartbeat", "seq": 3}


@pytest.mark.slow
def test_a_commit_that_postgres_never_confirms_is_not_denied(postgres, tmp_path):
    def replicate_to(standby):
        admin.execute(f"ALTER SYSTEM SET synchronous_standby_names = '{standby}'")
        admin.execute("SELECT pg_reload_conf()")

    def cut_off_committed():
        waiting = "FROM pg_stat_activity WHERE wait_event = 'SyncRep'"
        return admin.execute(f"SELECT pg_terminate_backend(pid) {waiting}").fetchall()

    def talk_until_refused():
        for _ in range(1000):
            if (response := gm.send(command := message("say", text="Hello"))).is_error:
                return command, response

    server = Server(tmp_path)
    server.env["DATABASE_URL"] = postgres.new_database()
    with server, psycopg.connect(postgres.url(), autocommit=True) as admin:
        gm = Seat.at_new_table(server)
        with ThreadPoolExecutor(1) as pool:
            # With a standby that never comes, a commit is made but its confirmation waits.
            replicate_to("absent")
            try:
                talking = pool.submit(talk_until_refused)
                until(cut_off_committed, "a commit")
                command, response = talking.result()
            finally:
                replicate_to("")
        stored = gm.view()["seq"]
        assert done(gm.send(command))["seq"] == stored
    assert refusal(response) == (503, "unavailable")
    assert "nothing changed" not in response.text
