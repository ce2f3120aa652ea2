import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.frames import Frame, Opcode

from combat.table.views.patch import patched
from tests.support.clients import Browser, Seat, Socket, assert_refused, message, request
from vtt.live.wire import text_frame


def test_a_socket_needs_a_key_of_its_table(server, gm):
    assert_refused(lambda: Socket(server, gm.table, {}))
    assert_refused(Seat(server, gm.table, "wrong").socket)
    assert_refused(Seat(server, gm.table, Seat.at_new_table(server).key).socket)
    assert_refused(Seat(server, "no/such/place", gm.key).socket)


def test_a_cookie_counts_only_from_our_own_pages(server, gm):
    browser = Browser(server).sit(gm)
    with browser.socket(gm.table, server.url) as socket:
        assert socket.greeting == {"type": "heartbeat", "seq": 1}
    for origin in (None, "null", "http://other.test", "http://127.0.0.1:1", "http://["):
        assert_refused(lambda origin=origin: browser.socket(gm.table, origin))
    assert_refused(lambda: browser.socket(Seat.at_new_table(server).table, server.url))


def test_commands_and_queries_get_replies(gm):
    with gm.socket() as socket:
        token = socket.do("add_token", name="Goblin", at=[0, 0])["id"]
        assert socket.do("route", token=token, to=[2, 0])["cost"] == 2
        reply = socket.send(message("move", token="gone", to=[2, 0]))
    assert reply.keys() == {"type", "id", "error"}
    assert reply["error"]["code"] == "not_found"


def test_a_bad_message_is_refused_and_the_socket_stays_open(gm):
    longest_id = json.dumps({"id": "x" * (1024 * 1024 - 20)})
    with gm.socket() as socket:
        for bad in ("", "{", b"\xff", "[]", "NaN", "[" * 50_000, '{"id": {}}', longest_id):
            socket.line.send(bad)
            assert socket.until(type="reply", id=None)["error"]["code"] == "invalid"
        socket.do("say", text="Still here")


ODD = [None, True, -1, 0.5, 10**30, 1e308, "", "\0", [], [[]], [10**400, -1], {"a": {"b": None}}]


@pytest.mark.slow
def test_no_value_in_any_field_breaks_the_server(server, gm):
    token = gm.add_token()
    wall = gm.do("add_wall", points=[[5, 5], [5, 6]], kind="door")["id"]
    sound = {"token": token, "target": token, "wall": wall, "name": "A", "text": "A", "open": True}
    sound |= {"at": [1, 1], "to": [3, 3], "centre": [4, 4], "radius_ft": 5, "cells": [[8, 8]]}
    sound |= {"features": [], "points": [[7, 7], [7, 8]]}
    schemas = request(server, "GET", "/api/openapi.json").json()["components"]["schemas"]
    requests = [
        each["properties"] for each in schemas.values() if "type" in each.get("required", ())
    ]
    assert len(requests) > 20
    with gm.socket() as socket:
        for fields in requests:
            needed = {name: sound[name] for name in fields if name in sound}
            for name in fields.keys() - {"id", "type"}:
                for value in ODD:
                    sent = message(fields["type"]["const"]) | needed | {name: value}
                    assert socket.send(sent).get("error", {}).get("code") != "unavailable", sent


def test_patches_chain_from_the_old_view_to_the_fresh_one(gm, player):
    with gm.socket() as gm_socket, player.socket() as player_socket:
        seats = [(gm, gm_socket, gm.view()), (player, player_socket, player.view())]
        hero = gm.add_token("Hero", (0, 0), owner=player.seat, initiative=20)
        gm.add_token("Lurker", hidden=True, initiative=1)
        gm_socket.do("paint", cells=[[1, 0]], features=["light_brush"])
        gm_socket.do("add_wall", points=[[4, 0], [4, 3]], kind="secret_door")
        gm.invite_player("Bo")
        gm.do("start_combat")
        player_socket.do("move", token=hero, to=[1, 0])
        player.do("undo")
        player.do("end_turn")
        gm.do("remove_token", token=hero)
        for seat, socket, view in seats:
            for patch in socket.news("patch"):
                assert patch["from"] == view["seq"]
                view = patched(view, patch)
            assert view == seat.view()
    assert "Lurker" in str(gm_socket.heard)
    assert "Lurker" not in str(player_socket.heard)
    assert "secret_door" not in str(player_socket.heard)


@pytest.mark.slow
def test_heartbeats_carry_the_latest_seq(gm):
    with gm.socket() as socket:
        seq = socket.send(message("say", text="Hello"))["seq"]
        assert socket.until(type="heartbeat") == {"type": "heartbeat", "seq": seq}


def test_a_seat_is_online_until_its_last_socket_closes(gm, player):
    alone = [gm.view()["you"]["seat"]]
    with gm.socket() as socket:
        assert socket.until(type="presence")["online"] == alone
        with player.socket(), player.socket():
            pass
        seen = [socket.until(type="presence")["online"] for _ in range(4)]
    assert seen == [[*alone, player.seat]] * 3 + [alone]


def test_sockets_that_come_and_go_cost_the_others_nothing(gm, player):
    def come_and_go(_):
        with player.socket():
            pass

    with gm.socket() as socket, ThreadPoolExecutor(6) as pool:
        visits = pool.map(come_and_go, range(90))
        seqs = [socket.send(message("say", text="Hello")).get("seq") for _ in range(60)]
        assert len(list(visits)) == 90
        assert [patch["to"] for patch in socket.news("patch")] == seqs
        socket.heard.clear()
        with player.socket():
            pass
        assert socket.until(type="presence", online=[gm.view()["you"]["seat"]])


def test_a_patch_too_large_for_the_socket_gives_way_to_a_heartbeat(server):
    gm = Seat.at_new_table(server, width=500, height=500)
    # Each of these long walls starts along one edge, so a door there changes them all at once.
    scribble = [[400.123456 + n % 2, 400.123456 + n % 3] for n in range(4_900)]
    for _ in range(10):
        gm.do("add_wall", points=[[400, 399], [400, 400], *scribble])
    with gm.socket() as socket:
        socket.do("add_wall", points=[[400, 399], [400, 400]], kind="door", replace=True)
        assert {"type": "heartbeat", "seq": 12} in socket.heard
        socket.do("say", text="Still here")
        assert [(patch["from"], patch["to"]) for patch in socket.news("patch")] == [(12, 13)]


@pytest.mark.parametrize("size", [0, 125, 126, 2**16 - 1, 2**16])
def test_our_frames_are_those_of_the_websockets_library(size):
    text = "é" * (size // 2) + "x" * (size % 2)
    assert text_frame(text) == Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
