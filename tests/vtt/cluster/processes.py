"""Several processes of one server."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

from tests.faults.client import until
from tests.support.clients import message
from tests.support.server import Server


@contextmanager
def processes(folder, env, count=2):
    """Started at the same moment, on one new data folder."""
    servers = [Server(folder / str(number)) for number in range(count)]
    for server in servers:
        server.folder.mkdir()
        server.env |= {"VTT_DATA_DIR": str(folder / "data"), **env}
    try:
        with ThreadPoolExecutor(count) as pool:
            list(pool.map(Server.start, servers))
        yield servers
    finally:
        for server in servers:
            if server.process:
                server.kill()


def through(server, seat):
    return replace(seat, server=server)


def until_hints_flow(maker, watcher):
    """Between two sockets. Nothing stores a ping, so only Redis can have carried it."""

    def ping_arrives():
        maker.send(message("ping", point=[1, 1]))
        return watcher.news("gesture")

    watcher.news("gesture")
    watcher.heard.clear()
    until(ping_arrives, "a ping from the other process")
