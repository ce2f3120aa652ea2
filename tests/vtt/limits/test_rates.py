"""Rates, on a server whose clock moves only when a test moves it."""

import asyncio
import json
import sys
from collections import Counter
from pathlib import Path
from threading import Event

import pytest

from tests.support.clients import PATIENCE, Browser, Seat, message, refusal, request
from tests.vtt.limits.capped import CappedServer
from tests.vtt.pictures.samples import encoded, quartered
from vtt.live import rates, workers

TOO_FAST = (429, "too_fast")


class ClockedServer(CappedServer):
    def __init__(self, folder):
        super().__init__(folder, (sys.executable, str(Path(__file__).with_name("clocked.py"))))
        self.env |= {"VTT_TABLES_PER_HOUR": "4", "VTT_PROXIES": "1"}
        self.now = 0
        self.pass_time(0)

    def pass_time(self, seconds):
        self.now += seconds
        (self.folder / "next").write_text(str(self.now))
        (self.folder / "next").replace(self.folder / "clock")


@pytest.fixture(scope="module")
def clocked(tmp_path_factory):
    with ClockedServer(tmp_path_factory.mktemp("clocked")) as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture
def gm(clocked):
    clocked.pass_time(3600)
    yield Seat.at_new_table(clocked)
    clocked.check_memory()


def outcomes(socket, messages):
    for each in messages:
        socket.line.send(json.dumps(each))
    socket.heard.clear()
    replies = [socket.until(type="reply") for _ in messages]
    return Counter(reply.get("error", {}).get("code", "done") for reply in replies)


def stroke(length):
    return [message("paint", cells=[[n % 30, n // 30 % 20]], features=[]) for n in range(length)]


@pytest.mark.slow
def test_a_seat_has_a_burst_of_commands_then_a_steady_rate_on_every_road(gm):
    player, browser = gm.invite_player(), Browser(gm.server).sit(gm)
    with gm.socket() as socket:
        first = message("add_token", name="Goblin", at=[1, 1])
        answer = gm.send(first).json()
        assert outcomes(socket, stroke(1004)) == {"done": 999, "too_fast": 5}

        before = gm.view()
        over = gm.send(message("say", text="One more"))
        assert (refusal(over), over.headers["Retry-After"]) == (TOO_FAST, "1")
        portrait = {"file": encoded(quartered(8, 8))}
        upload = gm.call("POST", f"tokens/{answer['result']['id']}/picture", files=portrait)
        assert refusal(upload) == TOO_FAST
        form = browser.post(f"/t/{gm.table}/settings", field="name", value="Renamed")
        assert form.status_code == 429
        assert gm.send(first).json() == answer
        assert gm.view() == before

        player.do("say", text="I have my own")
        gm.server.pass_time(1)
        assert outcomes(socket, stroke(70)) == {"done": 60, "too_fast": 10}


@pytest.mark.slow
def test_a_drag_never_runs_out_but_a_flood_of_questions_does(gm):
    token = gm.add_token()
    with gm.socket() as socket:
        for _ in range(8):
            drag = [message("drag", token=token, to=[3, 2]) for _ in range(240)]
            assert outcomes(socket, drag) == {"done": 240}
            gm.server.pass_time(1)
        flood = [message("odds", dice="1d6") for _ in range(1510)]
        assert outcomes(socket, flood) == {"done": 1500, "too_fast": 10}
        assert socket.send(message("ping", point=[1, 1]))["error"]["code"] == "too_fast"
        assert refusal(gm.call("GET", "view")) == TOO_FAST
        socket.do("rest")
        socket.do("move", token=token, to=[3, 2])


def post_from(server, address, path, **body):
    return request(server, "POST", path, json=body, headers={"X-Forwarded-For": address})


@pytest.mark.parametrize(
    ("one", "alike", "other"),
    [
        ("192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2"),
        ("2001:db8::1", "2001:db8::2", "2001:db8:1::"),
    ],
)
def test_an_address_makes_only_so_many_tables(clocked, one, alike, other):
    def make(address):
        return post_from(clocked, address, "/api/tables", name="Crypt")

    assert [make(one).status_code for _ in range(4)] == [200] * 4
    over = make(alike)
    assert (refusal(over), over.headers["Retry-After"]) == (TOO_FAST, "900")
    assert Browser(clocked).post("/tables", {"X-Forwarded-For": one}).status_code == 429
    assert make(other).status_code == 200
    clocked.pass_time(901)
    assert [make(one).status_code for _ in range(2)] == [200, 429]


def test_an_address_takes_only_so_many_seats(gm):
    def join(address):
        return post_from(gm.server, address, "/api/join", invite=gm.invite, name="Ann")

    assert [join("192.0.2.9").status_code for _ in range(40)] == [200] * 40
    before = gm.view()
    assert refusal(join("192.0.2.9")) == TOO_FAST
    assert gm.view() == before
    assert join("192.0.2.10").status_code == 200


def test_the_counters_forget_the_quietest_and_never_a_flooder(monkeypatch):
    monkeypatch.setattr(rates, "monotonic", lambda: 0)
    allowance = rates.Allowance("Too fast.")
    allowance.spend("flooder", 1, 1)
    for spender in range(3 * rates.MAX_COUNTED):
        allowance.spend(spender, 1, 1)
        if spender % 1000 == 0:
            with pytest.raises(rates.TooFast):
                allowance.spend("flooder", 1, 1)
    assert len(allowance) == rates.MAX_COUNTED


def test_slow_questions_leave_threads_for_other_seats_and_tables_even_if_abandoned():
    started, finish = [], Event()

    def slow():
        started.append(1)
        finish.wait(PATIENCE)

    async def ask_and_hang_up(seat):
        for _ in range(2 * workers.THREADS):
            asking = asyncio.create_task(workers.in_turn("busy", seat, slow))
            await asyncio.sleep(0)
            asking.cancel()

    async def play():
        await ask_and_hang_up("greedy")
        assert await workers.in_turn("busy", "neighbour", lambda: "served") == "served"
        for seat in "abcd":
            await ask_and_hang_up(seat)
        assert await workers.in_turn("quiet", "gm", lambda: "served") == "served"
        assert len(started) <= workers.THREADS_PER_TABLE
        finish.set()
        assert await workers.in_turn("busy", "greedy", lambda: "served") == "served"

    try:
        asyncio.run(play())
    finally:
        finish.set()


@pytest.mark.slow
def test_looking_back_has_an_allowance_of_its_own(gm):
    for _ in range(rates.HISTORY_READ_BURST):
        assert gm.call("GET", "log").status_code == 200
    assert refusal(gm.call("GET", "fights")) == TOO_FAST
    gm.do("say", text="Play goes on")
    gm.server.pass_time(1)
    assert gm.call("GET", "log.md").status_code == 200
