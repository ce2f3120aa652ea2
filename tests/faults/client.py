"""A seat that behaves as the browser does, and remembers all that it sent and was told."""

import json
import logging
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from queue import SimpleQueue

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from combat.table.views.patch import patched
from tests.support.clients import PATIENCE, http

ROADS = ("socket", "http")
_SILENCE = 12  # seconds without a heartbeat
_PAUSE = 0.1
_TRY_LATER = ("too_fast", "unavailable")

# The library reports a socket that is cut under it as an error of its own.
_quiet = logging.getLogger(__name__)
_quiet.disabled = True


def until(happened, what):
    deadline = time.monotonic() + PATIENCE
    while not (outcome := happened()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.01)
    return outcome


@dataclass(eq=False)
class Order:
    """A command, and each answer or refusal that its sender took as final."""

    seat: str
    message: dict
    replies: list = field(default_factory=list)
    sent_at: list = field(default_factory=list)  # each time that it went out on a connection

    @property
    def answers(self):
        return [reply for reply in self.replies if "error" not in reply]

    @property
    def result(self):
        assert self.answers, self
        return self.answers[0]["result"]


class Client:
    """It stays with one of `servers` until that fails, and then tries the next."""

    def __init__(self, servers, table, key, seat):
        self.servers, self.table, self.seat = list(servers), table, seat
        self.headers = {"Authorization": f"Bearer {key}"}
        self.view = None
        self.replaced = []  # each view that a fetch replaced, since that would hide its faults
        self.orders = []
        self.line = None
        self.connections = 0
        self.reading = threading.Event()
        self.reading.set()
        self._http = http(self.server)
        self._waiting = {}
        self._closed = False
        self._thread = threading.Thread(target=self._stay_connected, daemon=True)
        self._thread.start()

    @property
    def server(self):
        return self.servers[0]

    def order(self, message):
        self.orders.append(order := Order(self.seat, message))
        return order

    def do(self, message, road="socket", insist=True):
        return self.send(self.order(message), road, insist)

    def send(self, order, road="socket", insist=True):
        """Until it is answered. To `insist` is to wait out `too_fast` and `unavailable` too."""
        deadline = time.monotonic() + 2 * PATIENCE
        while True:
            reply = self._by_socket(order) if road == "socket" else self._by_http(order)
            if reply and not (insist and reply.get("error", {}).get("code") in _TRY_LATER):
                order.replies.append(reply)
                return order
            assert time.monotonic() < deadline, f"{order} was never settled: {reply}"
            assert not self._closed, f"Closed while {order} was waiting."
            time.sleep(_PAUSE)

    def fetch(self):
        """The server's view for this seat, or None if it gives none."""
        with suppress(httpx.TransportError):
            response = self._http.get(self._address("view"), headers=self.headers)
            return response.json() if response.is_success else None

    def has_seen(self, seq):
        return self.view is not None and self.view["seq"] >= seq

    def cut(self):
        """With no closing handshake."""
        if line := self.line:
            with suppress(OSError):
                line.socket.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._closed = True
        self.reading.set()
        self.cut()
        self._thread.join(PATIENCE)
        self._http.close()

    def _address(self, part):
        return f"{self.server.url}/api/tables/{self.table}/{part}"

    def _by_http(self, order):
        began = time.time()
        try:
            response = self._http.post(
                self._address("commands"), json=order.message, headers=self.headers
            )
        except httpx.ConnectError:
            return None
        except httpx.TransportError:
            response = None
        order.sent_at.append(began)
        return response and response.json()

    def _by_socket(self, order):
        # Before the line is taken, so that a drop at any later moment wakes this thread.
        box = self._waiting[order.message["id"]] = SimpleQueue()
        if line := self.line:
            with suppress(WebSocketException, OSError):
                began = time.time()
                line.send(json.dumps(order.message))
                order.sent_at.append(began)
                return box.get(timeout=PATIENCE)
        return None

    def _stay_connected(self):
        while not self._closed:
            address = f"ws://127.0.0.1:{self.server.port}/ws/tables/{self.table}"
            with (
                suppress(WebSocketException, OSError),
                connect(
                    address,
                    additional_headers=self.headers,
                    proxy=None,
                    ping_interval=None,
                    close_timeout=0,
                    logger=_quiet,
                ) as self.line,
            ):
                self.connections += 1
                while self.reading.wait() and not self._closed:
                    self._hear(json.loads(self.line.recv(_SILENCE)))
            self.line = None
            while self._waiting:
                self._waiting.popitem()[1].put(None)
            self.servers = [*self.servers[1:], self.server]
            time.sleep(_PAUSE)

    def _hear(self, news):
        seq = self.view and self.view["seq"]
        match news["type"]:
            case "reply" if box := self._waiting.pop(news["id"], None):
                box.put({name: news[name] for name in news.keys() - {"type", "id"}})
            case "patch" if news["from"] == seq:
                self.view = patched(self.view, news)
            case "patch" if not self.has_seen(news["to"]):
                self._reload()
            case "heartbeat" if news["seq"] != seq:
                self._reload()

    def _reload(self):
        """Patches wait in the socket meanwhile. If it fails, the next heartbeat tries again."""
        if view := self.fetch():
            if self.view:
                self.replaced.append(self.view)
            self.view = view
