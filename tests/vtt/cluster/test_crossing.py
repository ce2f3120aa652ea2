"""What is done at one process reaches the seats at another."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from combat.table.views.patch import patched
from tests.support.clients import Browser, done, message, refusal
from tests.support.uploads import CAVE, picture_of, tile, upload
from tests.vtt.cluster.processes import through, until_hints_flow


@pytest.fixture(autouse=True)
def no_faults(pair):
    before = [server.output for server in pair]
    yield
    assert [server.output for server in pair] == before


@pytest.fixture
def sockets(gm, player):
    with gm.socket() as here, player.socket() as there:
        until_hints_flow(here, there)
        until_hints_flow(there, here)
        yield here, there


def at_once(*sendings):
    with ThreadPoolExecutor(len(sendings)) as pool:
        return list(pool.map(lambda each: each[0].send(each[1]), sendings))


def test_a_read_at_one_follows_a_write_at_the_other(pair, gm):
    for turn in range(10):
        writer, reader = (through(pair[(turn + n) % 2], gm) for n in range(2))
        token = writer.add_token(at=(turn, 0))
        assert done(reader.ask("route", token=token, to=[turn, 2]))["cost"] == 2
        writer.do("place", token=token, to=[turn, 5])
        assert reader.view()["tokens"][token]["at"] == [turn, 5]


def test_a_sockets_query_follows_a_write_at_the_other(gm, player):
    with player.socket() as socket:
        for column in range(10):
            token = gm.add_token(at=(column, 0), owner=player.seat)
            assert socket.do("route", token=token, to=[column, 2])["cost"] == 2


def test_a_browser_is_known_at_both(pair, gm):
    browser = Browser(pair[0]).sit(gm)
    assert done(browser.get(f"{pair[1].url}/t/{gm.table}/view")) == gm.view()


def test_of_two_who_race_for_a_cell_one_gets_it(gm, player):
    orc, hero = gm.add_token("Orc", (0, 0)), gm.add_token("Hero", (0, 2), owner=player.seat)
    for column in range(1, 16):
        cell = [column, 1]
        answers = at_once(
            (gm, message("move", token=orc, to=cell)),
            (player, message("move", token=hero, to=cell)),
        )
        assert sorted(answer.is_success for answer in answers) == [False, True]
        assert not any(answer.is_server_error for answer in answers)
        assert [token["at"] for token in gm.view()["tokens"].values()].count(cell) == 1


def test_one_id_sent_to_both_acts_once(pair, gm):
    for seq in range(2, 17):
        roll = message("roll", dice="10d100")
        first, *others = map(done, at_once(*[(through(each, gm), roll) for each in pair * 2]))
        assert (first["seq"], others) == (seq, [first] * 3)
    assert gm.view()["seq"] == 16


def test_patches_and_cues_cross_but_secrets_do_not(gm, player, sockets):
    here, there = sockets
    view = player.view()
    gm.add_token("Lurker", (9, 9), hidden=True)
    seq = here.send(message("move", token=gm.add_token(), to=[5, 2]))["seq"]
    moved = there.until(type="patch", to=seq)
    assert moved["cues"] == here.news("patch")[-1]["cues"] != []
    for patch in there.news("patch"):
        assert patch["from"] == view["seq"]
        view = patched(view, patch)
    assert view == player.view()
    assert "Lurker" not in str(there.heard)


def test_a_gesture_crosses_unless_its_token_is_hidden(gm, sockets):
    here, there = sockets
    lurker, goblin = gm.add_token("Lurker", (9, 9), hidden=True), gm.add_token()
    here.do("drag", token=lurker, to=[9, 5])
    picture = here.do("drag", token=goblin, to=[5, 2])
    assert there.until(kind="drag")["cells"] == picture["cells"]
    here.do("rest")
    there.until(kind="rest")
    assert lurker not in str(there.heard)


def test_a_token_hidden_a_moment_ago_is_dragged_unseen(gm, sockets):
    here, there = sockets
    for row in range(10):
        token = gm.add_token(at=(0, row))
        here.line.send(json.dumps(message("edit_token", token=token, hidden=True)))
        here.do("drag", token=token, to=[5, row])
    here.do("ruler", cells=[[9, 9], [9, 5]])
    there.until(kind="ruler")
    assert "drag" not in [gesture["kind"] for gesture in there.news("gesture")]


def test_presence_crosses(gm, player):
    own = gm.view()["you"]["seat"]
    with gm.socket() as here:
        with player.socket() as there:
            here.until(type="presence", online=[own, player.seat])
            there.until(type="presence", online=[player.seat, own])
        here.until(type="presence", online=[own])


def test_an_upload_at_one_is_followed_and_served_at_the_other(pair, gm, sockets):
    elsewhere = through(pair[1], gm)
    with elsewhere.socket() as socket:
        done(upload(gm, CAVE))
        socket.until(type="progress", share=1)
    assert not sockets[1].news("progress")
    served = tile(elsewhere, picture_of(elsewhere))
    assert (served.status_code, served.content) == (200, tile(gm, picture_of(gm)).content)


@pytest.mark.slow
def test_more_pages_at_once_than_the_database_has_connections(pair, gm):
    browser = Browser(pair[0]).sit(gm)
    with ThreadPoolExecutor(60) as pool:
        answers = pool.map(browser.get, [f"/t/{gm.table}/view"] * 120)
    assert {answer.status_code for answer in answers} == {200}


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until(type="never")
    return closed.value.rcvd.code


def test_a_removed_player_is_put_out_of_both(pair, gm, player, sockets):
    with through(pair[0], player).socket() as beside:
        gm.do("remove_seat", seat=player.seat)
        assert [closing_code(each) for each in (beside, sockets[1])] == [4401, 4401]
    for server in pair:
        assert refusal(through(server, player).call("GET", "view")) == (401, "unauthorized")
    sockets[0].do("say", text="Still here")
