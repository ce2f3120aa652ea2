"""One table played through two processes, while the parts of the server stop and start."""

import signal

import pytest

from tests.faults.audit import audit, gather
from tests.faults.client import until
from tests.faults.party import Party
from tests.support.clients import PATIENCE, message
from tests.vtt.cluster.processes import through, until_hints_flow


def assert_sound(party):
    counts = audit(gather(party))
    assert counts == dict.fromkeys(counts, 0)


@pytest.mark.slow
def test_play_goes_on_while_a_process_is_killed_and_redis_restarts(pair, redis, gm, player):
    with Party(pair) as party:
        with party.playing():
            party.progress(30)
            pair[0].kill()
            party.progress(30)
            redis.restart()
            party.progress(30)
            pair[0].start()
            # So the new process meets its first socket with Redis down.
            redis.stop()
            try:
                party.gm.cut()
                until(lambda: party.gm.server is pair[0], "the GM to go back")
                party.progress(60)
            finally:
                redis.start()
            party.progress(30)
        assert_sound(party)
    with gm.socket() as here, player.socket() as there:
        until_hints_flow(here, there)
        until_hints_flow(there, here)


@pytest.mark.slow
def test_without_redis_moves_still_arrive_and_with_it_gestures_return(pair, redis, gm, player):
    logged = [len(server.output) for server in pair]
    with gm.socket() as here, player.socket() as there:
        until_hints_flow(here, there)
        redis.stop()
        try:
            for sender, hearer in (here, there), (there, here):
                seq = sender.send(message("say", text="Hello"))["seq"]
                hearer.until(type="patch", to=seq)
        finally:
            redis.start()
        until_hints_flow(here, there)
        until_hints_flow(there, here)
    for server, start in zip(pair, logged, strict=True):
        assert "Redis does not answer" in server.output[start:]
        assert "Traceback" not in server.output[start:]


@pytest.mark.slow
def test_a_dead_process_leaves_no_seat_online_and_no_ruler_drawn(pair, gm, player):
    with gm.socket() as here, player.socket() as there:
        until_hints_flow(there, here)
        there.do("ruler", cells=[[2, 2], [5, 2]])
        here.until(kind="ruler")
        pair[1].kill()
        try:
            assert here.until(kind="rest")["seat"] == player.seat
            here.until(type="presence", online=[gm.view()["you"]["seat"]])
        finally:
            pair[1].start()


@pytest.mark.slow
def test_sigterm_under_load_is_quiet_and_loses_nothing(pair):
    with Party(pair) as party:
        with party.playing():
            party.progress(30)
            before = pair[1].output
            pair[1].process.send_signal(signal.SIGTERM)
            ended = pair[1].process.wait(PATIENCE), pair[1].output
            party.progress(30)
        pair[1].start()
        assert ended == (0, before)
        assert_sound(party)


@pytest.mark.slow
def test_play_resumes_by_itself_after_postgresql_restarts(pair, postgres, gm):
    with Party(pair) as party:
        with party.playing():
            party.progress(30)
            postgres.restart()
            party.progress(30)
        assert_sound(party)
    # With nothing under way, nobody even notices.
    postgres.restart()
    for server in pair:
        through(server, gm).do("say", text="Still here")
