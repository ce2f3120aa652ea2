"""A command acts once, and what was acknowledged stays."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.database import full_disk
from tests.support.clients import Browser, Seat, done, message, refusal


def new_goblin():
    return message("add_token", name="Goblin", at=[2, 2])


def test_a_command_resent_by_any_road_at_once_acts_once(gm):
    command = new_goblin()

    def resend(attempt):
        if attempt % 2:
            return done(gm.send(command))
        with gm.socket() as socket:
            reply = socket.send(command)
        return {"seq": reply["seq"], "result": reply["result"]}

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(resend, range(16)))
    assert answers == [answers[0]] * 16
    assert (gm.view()["seq"], list(gm.view()["tokens"])) == (2, [answers[0]["result"]["id"]])


def test_two_seats_may_use_one_id(gm, player):
    command = message("say", text="Hello")
    assert [done(seat.send(command))["seq"] for seat in (gm, player, gm)] == [3, 4, 3]


def test_commands_at_once_each_get_their_own_seq(gm):
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(gm.send, [message("say", text="Hello") for _ in range(24)])
    assert sorted(done(answer)["seq"] for answer in answers) == list(range(2, 26))


def test_a_killed_server_comes_back_with_everything(own_server):
    gm = Seat.at_new_table(own_server, demo=True)
    browser = Browser(own_server)
    browser.post(f"/join/{gm.invite}", name="Ann")
    key_file = own_server.folder / "data" / "secret_key"
    secret = key_file.read_bytes()
    command = message("add_wall", points=[[0, 0], [1, 0]])
    answer = done(gm.send(command))
    views = gm.view(), done(browser.get(f"/t/{gm.table}/view"))

    own_server.restart()

    assert done(gm.send(command)) == answer
    assert (gm.view(), done(browser.get(f"/t/{gm.table}/view"))) == views
    assert key_file.read_bytes() == secret
    with browser.socket(gm.table, own_server.url) as socket:
        assert socket.greeting["seq"] == answer["seq"]
        gm.do("undo")
        assert socket.until(type="patch")["from"] == answer["seq"]


@pytest.mark.sqlite
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process")
@pytest.mark.slow
def test_a_full_disk_refuses_clearly_and_changes_nothing(own_server):
    gm = Seat.at_new_table(own_server)
    browser = Browser(own_server).sit(gm)
    before, command = gm.view(), new_goblin()
    with gm.socket() as socket:
        with full_disk(own_server):
            assert refusal(gm.send(command)) == (503, "unavailable")
            assert "disk" in socket.send(command)["error"]["message"]
            for page in (
                Browser(own_server).post("/tables", name="Another"),
                Browser(own_server).post(f"/join/{gm.invite}", name="Ann"),
            ):
                assert (page.status_code, "disk" in page.text) == (503, True)
            assert browser.get(f"/t/{gm.table}").status_code == 200
            assert Browser(own_server).post("/seat", key=gm.key).status_code == 200
            assert (gm.view(), socket.news("patch")) == (before, [])
        assert socket.send(command)["seq"] == before["seq"] + 1
    after = gm.view()

    # Not SIGINT, which a server inherits as ignored from tests that run in the background.
    own_server.process.terminate()
    assert own_server.process.wait(60) == 0
    own_server.start()
    assert gm.view() == after
