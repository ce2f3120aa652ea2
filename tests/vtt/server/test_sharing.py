"""Sharing through a tunnel, with stand-ins for the programs."""

import asyncio
import io
import json
import re
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
import pyvips
from django.core.management import CommandError, call_command
from django.core.management.base import OutputWrapper
from websockets.exceptions import ConnectionClosed

from tests.support.clients import (
    PATIENCE,
    Browser,
    Seat,
    assert_refused,
    done,
    elements,
    message,
    refusal,
)
from tests.support.server import Server
from tests.support.tunnels import StandIns, eventually
from vtt.access.host import is_hosts_own
from vtt.access.tunnel import programs, sharing
from vtt.management.terminal import Terminal

BOTH = ("cloudflared", "tailscale")


class Host:
    """The GM's browser, on the server's own computer."""

    def __init__(self, tunnels):
        self.tunnels, self.server = tunnels, tunnels.server
        self.gm = Seat.at_new_table(self.server)
        self.browser = Browser(self.server).sit(self.gm)
        self.path = f"/t/{self.gm.table}/invite"

    def press(self, do, **form):
        return self.browser.post(self.path, do=do, **form)

    def share(self, program=""):
        before = len(self.tunnels.runs)
        assert self.press("share", program=program).status_code == 200
        eventually(lambda: len(self.tunnels.runs) > before)
        return self.tunnels.shared()

    def dialog(self):
        return self.browser.get(self.path).text

    def is_told(self, words):
        eventually(lambda: words in self.dialog() and words in self.server.output)

    def links(self):
        return [a["value"] for _, a in elements(self.dialog()) if "readonly" in a]


@pytest.fixture(scope="module")
def one_host(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("sharing"))
    server.env |= {"VTT_TABLES_PER_HOUR": "1", "TUNNEL_TOKEN": "another tunnel's"}
    tunnels = StandIns(server, *BOTH)
    with server:
        host = Host(tunnels)
        assert tunnels.runs == []
        yield host
    assert "Traceback" not in server.output, server.output


@pytest.fixture
def host(one_host):
    yield one_host
    one_host.press("unshare")
    one_host.tunnels.behave("works")


def post(client, path, **form):
    client.get("/seat")
    return client.post(path, data=form | {"csrfmiddlewaretoken": client.cookies["battlemat_csrf"]})


@pytest.mark.parametrize("program", BOTH)
def test_a_player_joins_and_plays_through_the_tunnel_until_it_is_stopped(host, program):
    done(host.gm.call("POST", "spectators"))
    address, table = host.share(program), host.gm.table
    with host.tunnels.client() as visitor:
        joined = post(visitor, "/join", invite=host.gm.invite, name=program)
        assert joined.headers["location"] == f"/t/{table}"
        assert [cookie.secure for cookie in visitor.cookies.jar] == [True, True]
        cookie = {"Cookie": "; ".join(map("=".join, visitor.cookies.items()))}
    links = host.links()
    assert links[0] == f"{address}/join#{host.gm.invite}"
    assert len(links) >= 4
    assert all(link.startswith(f"{address}/") for link in links)
    for origin in (address.replace("https", "http"), "https://other.trycloudflare.com"):
        assert_refused(lambda at=origin: host.tunnels.socket(table, cookie | {"Origin": at}))
    with host.tunnels.socket(table, cookie | {"Origin": address}) as line:
        line.send(json.dumps(message("say", text=f"Hello by {program}")))
        eventually(lambda: f"Hello by {program}" in str(host.gm.view()["log"]))
        host.press("unshare")
        with pytest.raises(ConnectionClosed):
            list(iter(lambda: line.recv(PATIENCE), None))
    eventually(lambda: not host.tunnels.is_running())
    assert host.links()[0].startswith(host.server.url)
    leftover = httpx.get(f"http://127.0.0.1:{host.tunnels.runs[-1].target}/", trust_env=False)
    assert leftover.status_code == 503


def test_a_picture_is_uploaded_through_the_tunnel(host):
    host.share()
    token = host.gm.do("add_token", name="Mira", at=[1, 1])["id"]
    picture = pyvips.Image.gaussnoise(600, 600).cast("uchar").pngsave_buffer()
    with host.tunnels.client() as visitor:
        sent = visitor.post(
            f"/api/tables/{host.gm.table}/tokens/{token}/picture",
            files={"file": ("mira.png", picture)},
            headers={"Authorization": f"Bearer {host.gm.key}"},
        )
        done(sent)
    assert host.gm.view()["tokens"][token]["picture"]


def test_nothing_that_comes_by_the_tunnel_makes_a_table_or_is_the_host(host):
    address, export = host.share(), host.gm.call("GET", "export").content
    with host.tunnels.client() as visitor:
        assert "Tables are made and imported only there" in visitor.get("/").text
        assert refusal(visitor.post("/api/tables", json={"name": "Mine"})) == (403, "forbidden")
        for content in (export, bytes(5 * 2**20)):
            sent = visitor.post("/api/imports", files={"file": ("table.zip", content)})
            assert refusal(sent) == (403, "forbidden")
        for path in ("/tables", "/imports"):
            assert "own computer" in post(visitor, path, demo="").text
        post(visitor, "/seat", key=host.gm.key)
        assert "Stop sharing" not in visitor.get(host.path).text
        for do in ("share", "unshare"):
            assert "Only the host" in post(visitor, host.path, do=do).text
    # Even with no header of a tunnel's, and a local name.
    bare = SimpleNamespace(url=f"http://127.0.0.1:{host.tunnels.runs[-1].target}")
    local = Browser(bare).client
    assert refusal(local.post("/api/tables", json={"name": "Mine"})) == (403, "forbidden")
    plain = local.get("/join?a=1", headers={"X-Forwarded-Proto": "http"}, follow_redirects=False)
    assert plain.headers["location"] == f"{address}/join?a=1"


def test_another_page_or_proxy_or_a_player_starts_no_tunnel(host):
    before = len(host.tunnels.runs)
    for headers in (
        {"X-Forwarded-For": "203.0.113.9"},
        {"Host": f"table.test:{host.server.port}"},
        {"Origin": "https://other.example"},
    ):
        assert host.press("share", headers=headers).status_code == 403
    player = Browser(host.server).sit(host.gm.invite_player())
    assert player.post(host.path, do="share").status_code == 403
    assert host.press("share", program="sh").status_code == 400
    assert "Share on the internet" in host.dialog()
    assert len(host.tunnels.runs) == before


@pytest.mark.parametrize(
    ("peer", "own", "headers", "expected"),
    [
        ("127.0.0.1", "127.0.0.1", {}, True),
        ("::1", "::1", {"Host": "[::1]:8000"}, True),
        ("192.168.1.5", "192.168.1.5", {"Host": "192.168.1.5:8000"}, True),
        ("192.168.1.6", "192.168.1.5", {"Host": "192.168.1.5:8000"}, False),
        ("192.168.1.6", "192.168.1.5", {}, False),
        ("127.0.0.1", "127.0.0.1", {"Host": "localhost:9000"}, False),
        ("127.0.0.1", "127.0.0.1", {"Host": "rebound.example:8000"}, False),
        ("127.0.0.1", "127.0.0.1", {"Referer": "https://proxy.example/t/1"}, False),
        ("127.0.0.1", "127.0.0.1", {"Via": "1.1 proxy"}, False),
    ],
)
def test_who_is_the_host(rf, peer, own, headers, expected):
    request = rf.get("/", headers={"Host": "localhost:8000"} | headers)
    request.scope = {"client": [peer, 50000], "server": [own, 8000], "http_version": "1.1"}
    assert is_hosts_own(request) is expected


@pytest.mark.skipif(sys.platform != "linux", reason="needs several loopback addresses")
@pytest.mark.parametrize(("program", "first"), [("cloudflared", 2), ("tailscale", 4)])
def test_each_visitor_has_an_allowance_of_their_own(host, program, first):
    host.share(program)

    def knock(visitor, claimed):
        headers = {"X-Forwarded-For": f"203.0.113.{claimed}"}
        return visitor.post("/api/join", json={"invite": "x", "name": "A"}, headers=headers)

    with ExitStack() as stack:
        one, other = (
            stack.enter_context(host.tunnels.client(f"127.0.0.{first + n}")) for n in (0, 1)
        )
        assert [knock(one, n).status_code for n in range(11)] == [404] * 10 + [429]
        assert knock(other, 0).status_code == 404


@pytest.mark.parametrize(
    ("program", "mode", "words"),
    [
        ("cloudflared", "rate_limited", "Wait a few minutes"),
        ("cloudflared", "offline", "Cloudflare could not be reached"),
        ("cloudflared", "unheard_of", "stopped before it had a working address"),
        ("tailscale", "logged_out", "not logged in"),
        ("tailscale", "denied", "--operator"),
        ("tailscale", "port_taken", "port 443"),
    ],
)
def test_a_refusal_is_explained(host, program, mode, words):
    host.tunnels.behave(mode)
    before = len(host.server.output)
    host.press("share", program=program)
    eventually(lambda: "Local play goes on" in host.server.output[before:])
    host.is_told("Not shared")
    host.is_told(words)
    printed = host.server.output[before:].splitlines()
    assert sum(words in line for line in printed if not line.startswith("The last that")) == 1
    assert "<b>" not in host.dialog()
    assert "\x1b" not in host.server.output
    assert host.links()[0].startswith(host.server.url)


@pytest.mark.parametrize(
    ("program", "mode", "words"),
    [
        ("cloudflared", "blocked", "port 7844"),
        ("tailscale", "not_enabled", "https://login.tailscale.com/f/funnel?node=n1"),
    ],
)
def test_one_that_is_held_up_says_why_and_then_goes_on(host, program, mode, words):
    host.tunnels.behave(mode)
    host.press("share", program=program)
    host.is_told(words)
    assert host.links()[0].startswith(host.server.url)
    host.tunnels.behave("works")
    assert host.tunnels.shared() in host.links()[0]


def test_the_gm_hears_of_a_tunnel_that_falters_or_dies_and_can_start_another(host):
    first = host.share()
    with host.gm.socket() as line:
        host.tunnels.behave("blocked")
        line.until(type="tunnel", phase="up", troubled=True)
        host.tunnels.behave("works")
        line.until(type="tunnel", phase="up", troubled=False)
        host.tunnels.kill()
        line.until(type="tunnel", phase="failed")
        line.do("say", text="Still here")
    host.is_told("the shared link no longer works")
    assert host.share() != first


def test_a_silent_one_is_called_slow_and_then_ended(tmp_path, monkeypatch, settings):
    tunnels = StandIns(SimpleNamespace(folder=tmp_path, env={}), "cloudflared")
    tunnels.behave("silent")
    settings.TUNNEL_PATH = str(tunnels.folder)
    monkeypatch.setattr(sharing, "SLOW_SECONDS", 0)
    monkeypatch.setattr(sharing, "GIVE_UP_SECONDS", 0.01)

    async def follow():
        tunnel, heard = sharing.Tunnel(), asyncio.Queue()
        tunnel.listener = SimpleNamespace(open=lambda: ("127.0.0.1", 1), disconnect_all=list)
        tunnel.watchers = [heard.put]
        await tunnel.start()
        return [await heard.get() for _ in range(3)]

    assert [(each.phase, each.problem) for each in asyncio.run(follow())] == [
        ("starting", ""),
        ("starting", "Cloudflare is slow to answer. Still trying."),
        ("failed", "Cloudflare gave no working address in time."),
    ]


def test_the_flag_advises_and_then_shares_and_the_tunnel_ends_with_a_killed_server(tmp_path):
    server = Server(tmp_path, flags=["--share"])
    server.env["VTT_CREATE_PASSWORD"] = "three odd words"
    tunnels = StandIns(server)
    with server:
        eventually(lambda: "Neither cloudflared nor Tailscale" in server.output)
        assert programs.how_to_get("cloudflared").page in server.output
        plan = {"name": "Crypt", "password": "three odd words"}
        gm = Seat.at_new_table(server, **plan)
        tunnels.install("cloudflared")
        # A bare port forward looks like the host, so a server's password guards this too.
        assert Browser(server).sit(gm).post(f"/t/{gm.table}/invite", do="share").status_code == 403
        server.restart()
        tunnels.shared()
        assert gm.invite not in server.output
        assert "█" not in server.output
        assert (
            Browser(server).sit(gm).post(f"/t/{gm.table}/invite", do="unshare").status_code == 403
        )
        with tunnels.client() as visitor:
            assert visitor.post("/api/tables", json={"name": "Mine"}).status_code == 403
            done(visitor.post("/api/tables", json=plan))
    eventually(lambda: not tunnels.is_running())


@pytest.mark.django_db(transaction=True)
def test_a_terminal_is_shown_the_latest_invite_with_its_code(client):
    client.post("/tables", {"name": "Crypt"}, headers={"Host": "localhost"})
    screen = type("Screen", (io.StringIO,), {"isatty": lambda _: True})()
    status = sharing.Status("up", programs.CLOUDFLARED, "https://a.trycloudflare.com")
    asyncio.run(Terminal(OutputWrapper(screen)).report(status))
    assert re.search(r"to Crypt: https://a.trycloudflare.com/join#\w+\n█", screen.getvalue())


def test_a_public_server_is_not_shared(settings):
    settings.PUBLIC_URL = "https://mat.example.org"
    with pytest.raises(CommandError, match="already public"):
        call_command("play", "--share")


@pytest.mark.parametrize(
    ("system", "words"), [("win32", "winget"), ("darwin", "brew"), ("linux", "pkg.cloudflare")]
)
def test_the_advice_suits_the_system(system, words):
    assert words in str(programs.how_to_get("cloudflared", system))


def test_no_test_finds_a_program_on_the_path(tmp_path, monkeypatch, settings):
    tunnels = StandIns(SimpleNamespace(folder=tmp_path, env={}), *BOTH)
    monkeypatch.setenv("PATH", str(tunnels.folder))
    settings.TUNNEL_PATH = ""
    assert [each.name for each in programs.installed()] == list(BOTH)
    settings.TUNNEL_PATH = Server(tmp_path).env["VTT_TUNNEL_PATH"]
    assert programs.installed() == []


def test_the_invite_offers_only_absent_players_and_the_gm_still_decides(host):
    gm, stranger = host.gm, Browser(host.server)
    here, away = gm.invite_player("Here"), gm.invite_player("<b>Away")
    with here.socket():
        offered = stranger.post("/invite", invite=gm.invite).json()["absent"]
    seats = [a["value"] for tag, a in elements(offered) if tag == "button"]
    founder = gm.view()["you"]["seat"]
    assert [seat in seats for seat in (away.seat, here.seat, founder)] == [True, False, False]
    assert "<b>" not in offered
    for seat in (founder, "gone"):
        assert stranger.post("/join", invite=gm.invite, seat=seat).status_code == 404
    stranger.post("/join", invite=gm.invite, seat=away.seat)
    assert stranger.post("/invite", invite=gm.invite).json()["waiting"]["name"] == "<b>Away"
    assert stranger.get(f"/t/{gm.table}/view").status_code == 403
    gm.do("configure", locked=True)
    assert "Away" not in Browser(host.server).get(f"/join/{gm.invite}").text
    gm.do("configure", locked=False)
