"""Request bodies that are too long, badly framed, too slow, or a stranger's."""

import json
import socket
import sys
import time
from contextlib import ExitStack, contextmanager
from http.client import HTTPResponse

import pytest

from tests.support.clients import PATIENCE, Browser, done, message, refusal
from tests.support.server import ROOT
from tests.vtt.limits.capped import MIB, CappedServer
from tests.vtt.pictures.samples import encoded, noise


@contextmanager
def posting(server, path, headers, body=b""):
    """A request of which only this much has been sent."""
    lines = [f"POST {path} HTTP/1.1", "Host: localhost", *(f"{k}: {v}" for k, v in headers.items())]
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as line:
        line.sendall("\r\n".join(lines).encode() + b"\r\n\r\n" + body)
        yield line


def answer_on(line):
    with HTTPResponse(line) as response:
        response.begin()
        return response.status, json.load(response)["error"]


@pytest.mark.parametrize(
    ("part", "size", "limit"),
    [("commands", 5, "1 MiB"), ("tokens/a/picture", 21, "20 MiB"), ("maps", 10**30, "400 MiB")],
)
def test_a_body_past_its_routes_limit_is_refused_before_it_is_sent(gm, part, size, limit):
    headers = gm.headers | {"Content-Length": size * MIB}
    with posting(gm.server, f"/api/tables/{gm.table}/{part}", headers) as line:
        status, error = answer_on(line)
    assert (status, error["code"]) == (413, "too_large")
    assert limit in error["message"]


@pytest.mark.parametrize("mebibytes", [2, 100])
def test_a_body_in_chunks_has_the_same_limit(gm, mebibytes):
    with gm.server.growing_at_most(20):
        chunks = (bytes(MIB) for _ in range(mebibytes))
        assert refusal(gm.call("POST", "commands", content=chunks)) == (413, "too_large")
    fitting = json.dumps(message("say", text="Just fits")).ljust(MIB).encode()
    assert done(gm.call("POST", "commands", content=iter([fitting])))["seq"] == 2


@pytest.mark.parametrize(
    "length", ["-1", "1e3", "0x10", "\u0661", "2, 2", "", "2\r\nContent-Length: 3"]
)
def test_an_odd_length_is_a_bad_request(gm, length):
    with posting(gm.server, "/api/tables", {"Content-Length": length}, b"{}") as line:
        assert line.recv(12) == b"HTTP/1.1 400"


@pytest.mark.parametrize("route", ["/api/tables", "/t"])
def test_a_strangers_upload_is_refused_long_before_its_end(gm, route):
    headers = {"Content-Length": 400 * MIB, "Cookie": "battlemat=guess"}
    with posting(gm.server, f"{route}/{gm.table}/maps", headers, bytes(5 * MIB)) as line:
        assert answer_on(line)[0] == 401


def test_a_seat_has_only_so_many_large_uploads_under_way(gm):
    headers, path = gm.headers | {"Content-Length": 400 * MIB}, f"/api/tables/{gm.table}/maps"
    with ExitStack() as uploads, gm.server.growing_at_most(20):
        # More than the network holds, so each is admitted before the next begins.
        lines = [
            uploads.enter_context(posting(gm.server, path, headers, bytes(24 * MIB)))
            for _ in range(7)
        ]
        assert answer_on(lines[-1])[1]["code"] == "too_fast"


@pytest.mark.slow
def test_a_large_upload_from_a_browser_passes_in_little_memory(gm):
    browser = Browser(gm.server).sit(gm)
    padded = encoded(noise(64, 64)) + bytes(100 * MIB)
    token = {"X-CSRFToken": browser.client.cookies["battlemat_csrf"]}
    with gm.server.growing_at_most(40):
        sent = browser.client.post(f"/t/{gm.table}/maps", files={"file": padded}, headers=token)
    assert done(sent)["scene"] == gm.view()["scene"]["id"]


@pytest.mark.slow
def test_a_request_that_drags_on_is_cut_off(tmp_path):
    impatient = (
        "import vtt.cli, django, os; os.environ['DJANGO_SETTINGS_MODULE'] = 'vtt.settings';"
        "django.setup(); from vtt.server import request_bodies;"
        "request_bodies.PACE_SECONDS = 1; vtt.cli.main()"
    )
    server = CappedServer(tmp_path, (sys.executable, "-c", impatient))
    server.env["PYTHONPATH"] = str(ROOT)
    slow = posting(server, "/api/tables", {"Content-Length": MIB})
    with server, slow as line, pytest.raises(ConnectionError):
        drip(line)


def drip(line):
    """Never idle, which is all that Twisted asks."""
    for _ in range(10 * PATIENCE):
        line.sendall(b" ")
        time.sleep(0.1)
