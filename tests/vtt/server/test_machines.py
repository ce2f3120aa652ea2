"""What differs on other people's machines."""

import socket
import sys
from contextlib import ExitStack
from importlib.metadata import version
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from playwright.sync_api import Error

from tests.browser import screen
from tests.support.clients import Seat
from tests.support.server import ROOT, Server


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
@pytest.mark.slow
def test_a_server_that_starts_with_256_open_files_takes_more_connections(tmp_path):
    limited = "sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", sys.executable, ROOT / "manage.py"
    with Server(tmp_path, limited) as server, ExitStack() as connections:
        for _ in range(300):
            connections.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert Seat.at_new_table(server).view()["seq"] == 1


@pytest.mark.parametrize("name", ["daphne", "Twisted", "autobahn"])
def test_a_library_whose_private_parts_are_used_is_bounded_by_its_minor_version(name):
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    allowed = next(Requirement(line) for line in lines if line.startswith(name)).specifier
    assert version(name) in allowed
    assert [each.version.count(".") for each in allowed if each.operator == "<"] == [1]


def test_the_tests_fetch_a_browser_where_there_is_none(monkeypatch):
    fetched = []

    def start(**options):
        if not fetched:
            raise Error("Executable doesn't exist")
        return "a browser"

    monkeypatch.delenv("VTT_TEST_BROWSER", raising=False)
    monkeypatch.setattr(screen.shutil, "which", lambda name: None)
    monkeypatch.setattr(screen.subprocess, "run", lambda command, **_: fetched.append(command))
    assert screen.launch(SimpleNamespace(chromium=SimpleNamespace(launch=start))) == "a browser"
    assert fetched[0][2:4] == ["playwright", "install"]
