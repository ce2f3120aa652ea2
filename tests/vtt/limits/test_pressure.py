"""Clients that read too slowly, or send too much."""

import json
import socket
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from tests.support.clients import PATIENCE, message
from tests.vtt.limits.capped import MIB


def deaf_socket(seat):
    """An open websocket that reads nothing more."""
    line = socket.socket()
    line.settimeout(PATIENCE)
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    line.connect(("127.0.0.1", seat.server.port))
    line.sendall(
        f"GET /ws/tables/{seat.table} HTTP/1.1\r\nHost: 127.0.0.1:{seat.server.port}\r\n"
        f"Authorization: Bearer {seat.key}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    assert line.recv(12) == b"HTTP/1.1 101"
    return line


def frame(sent):
    return Frame(Opcode.TEXT, json.dumps(sent).encode()).serialize(mask=True)


@pytest.mark.slow
def test_a_client_that_stops_reading_is_cut_off_and_the_others_play_on(gm):
    player = gm.invite_player()
    points = [[1 + n / 1111, 1 + n % 7 / 1.11] for n in range(2000)]
    mark = gm.do("add_mark", points=points)["id"]
    with gm.socket() as own, deaf_socket(player), gm.server.growing_at_most(80):
        own.until(type="presence", online=[gm.view()["you"]["seat"], player.seat])
        for sent in range(1, 1000):
            own.heard.clear()
            own.do("edit_mark", mark=mark, points=[[x + sent / 1000, y] for x, y in points])
            if any(each["type"] == "presence" for each in own.heard):
                break
        else:
            pytest.fail("It was never cut off.")
        assert sent > 40  # a client that lags a little is not
    with player.socket() as again:
        assert again.greeting["seq"] == gm.view()["seq"]


def test_a_flood_is_read_no_faster_than_it_is_served(gm):
    # Far quicker to send than to check.
    heavy = frame({"id": "heavy", "type": "paint", "cells": [[1, 1]] * 40_000, "features": 1})
    with deaf_socket(gm) as line, gm.server.growing_at_most(80):
        line.settimeout(0.01)
        sent = 0
        with suppress(TimeoutError):
            while sent < 200 * MIB:
                line.sendall(heavy)
                sent += len(heavy)
        assert sent < 200 * MIB
        gm.do("say", text="Still here")


def test_a_burst_on_a_socket_is_answered_in_order(gm):
    burst = [message("say", text=f"Line {n}") for n in range(300)]
    with gm.socket() as own:
        for each in burst:
            own.line.send(json.dumps(each))
        own.until(type="reply", id=burst[-1]["id"])
    assert [each["seq"] for each in own.heard if each["type"] == "reply"] == list(range(2, 302))


@pytest.mark.parametrize("size", [MIB, 40 * MIB])
def test_a_message_past_the_limit_is_refused_and_the_socket_stays_open(gm, size):
    before = gm.view()
    with gm.socket() as own, gm.server.growing_at_most(20):
        error = own.send(message("say", text="x" * size))["error"]
        assert error["code"] == "too_large"
        assert "1 MiB" in error["message"]
        assert gm.view() == before
        own.line.send(json.dumps(message("say", text="Just fits")).ljust(MIB))
        assert "result" in own.until(type="reply")


def test_an_endless_message_closes_its_socket_with_a_reason(gm):
    with gm.socket() as own, gm.server.growing_at_most(20):
        with suppress(ConnectionClosed):
            own.line.send("x" * MIB for _ in range(65))
        with pytest.raises(ConnectionClosed, match=r"1009 .* exceeds"):
            own.until(type="reply")


def test_a_seat_is_open_on_at_most_a_hundred_screens(gm):
    player = gm.invite_player()
    with ExitStack() as screens:
        for _ in range(100):
            screens.enter_context(player.socket())
        with pytest.raises(ConnectionClosed) as closed, player.socket():
            pass
        assert closed.value.rcvd.code == 4429
        with gm.socket() as own:
            own.do("say", text="Room for me")
