"""A seat, a socket and a browser, as the server sees them."""

import json
from dataclasses import dataclass
from html.parser import HTMLParser
from uuid import uuid4

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

PATIENCE = 60  # seconds; only a failing test waits this long


def http(server, **options):
    return httpx.Client(
        base_url=server.url, trust_env=False, verify=False, timeout=PATIENCE, **options
    )


def request(server, method, path, **options):
    with http(server) as client:
        return client.request(method, path, **options)


def done(response):
    assert response.status_code == 200, response.text
    return response.json()


def refusal(response):
    """The status and code, once the body is known to have the promised shape."""
    assert response.headers["content-type"] == "application/json", response.text
    body = response.json()
    assert body.keys() == {"error"}
    assert body["error"].keys() == {"code", "message"}
    assert body["error"]["message"].endswith((".", "?"))
    return response.status_code, body["error"]["code"]


def message(kind, /, **fields):
    return {"id": uuid4().hex, "type": kind, **fields}


@dataclass
class Seat:
    server: object
    table: str
    key: str
    invite: str | None = None
    seat: str | None = None

    @classmethod
    def at_new_table(cls, server, **plan):
        made = request(server, "POST", "/api/tables", json={"name": "Crypt", **plan})
        return cls(server, **done(made))

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.key}"}

    def invite_player(self, name="Ann"):
        arrival = {"invite": self.invite, "name": name}
        return Seat(self.server, **done(request(self.server, "POST", "/api/join", json=arrival)))

    def call(self, method, part, **options):
        path = f"/api/tables/{self.table}/{part}"
        return request(self.server, method, path, headers=self.headers, **options)

    def view(self):
        return done(self.call("GET", "view"))

    def send(self, command):
        return self.call("POST", "commands", json=command)

    def do(self, kind, /, **fields):
        return done(self.send(message(kind, **fields)))["result"]

    def ask(self, kind, **fields):
        return self.call("POST", "queries", json={"type": kind, **fields})

    def add_token(self, name="Goblin", at=(2, 2), **fields):
        return self.do("add_token", name=name, at=at, **fields)["id"]

    def socket(self):
        return Socket(self.server, self.table, self.headers)


class Socket:
    """Open once the server's first heartbeat is in. `heard` keeps all that was read."""

    def __init__(self, server, table, headers):
        address = f"ws://127.0.0.1:{server.port}/ws/tables/{table}"
        self._opening = connect(
            address, additional_headers=headers, proxy=None, open_timeout=PATIENCE, max_queue=None
        )
        self.heard = []

    def __enter__(self):
        self.line = self._opening.__enter__()
        self.greeting = self.until(type="heartbeat")
        return self

    def __exit__(self, *error):
        self.line.close()

    def until(self, **wanted):
        # Heartbeats never stop, so a timeout alone would wait for ever.
        beats = 0
        while beats < 6:
            self.heard.append(latest := json.loads(self.line.recv(PATIENCE)))
            if wanted.items() <= latest.items():
                return latest
            beats += latest["type"] == "heartbeat"
        raise AssertionError(f"Never heard {wanted}, only {self.heard}")

    def send(self, sent):
        self.line.send(json.dumps(sent))
        return self.until(type="reply", id=sent["id"])

    def do(self, kind, /, **fields):
        reply = self.send(message(kind, **fields))
        assert "result" in reply, reply
        return reply["result"]

    def news(self, kind):
        """All of one type sent so far: the reply to a bad message comes after them."""
        self.send(message("nothing"))
        return [each for each in self.heard if each["type"] == kind]


class Browser:
    def __init__(self, server):
        self.server = server
        # No connection is kept, so the server can restart between requests.
        limits = httpx.Limits(max_keepalive_connections=0)
        self.client = http(server, follow_redirects=True, limits=limits)
        self.get = self.client.get

    def post(self, path, headers=None, **form):
        if "battlemat_csrf" not in self.client.cookies:
            self.get("/")
        form["csrfmiddlewaretoken"] = self.client.cookies["battlemat_csrf"]
        return self.client.post(path, data=form, headers=headers)

    def sit(self, seat):
        assert self.post("/seat", key=seat.key).url.path == f"/t/{seat.table}"
        return self

    def socket(self, table, origin):
        cookie = "; ".join(f"{name}={value}" for name, value in self.client.cookies.items())
        headers = {"Cookie": cookie} | ({"Origin": origin} if origin else {})
        return Socket(self.server, table, headers)


def elements(html):
    """Each tag's name and attributes."""
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def files_of(html):
    """The addresses that a page loads."""
    loaded = (a.get("href" if tag == "link" else "src") for tag, a in elements(html))
    return [address for address in loaded if address]


class Ear:
    present = True
    key = ""

    def __init__(self, seat):
        self.seat, self.heard = seat, []

    async def deliver(self, text):
        self.heard.append(json.loads(text))


def assert_refused(open_socket):
    with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"), open_socket():
        pass


def get(seat, part, **asked):
    return seat.call("GET", part, params={name: v for name, v in asked.items() if v is not None})
