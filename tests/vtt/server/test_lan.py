"""The network is pretended here: nothing listens or connects."""

from types import SimpleNamespace

import pytest
from django.core.management import call_command

from tests.support.clients import elements
from vtt import models
from vtt.access.tunnel.programs import CLOUDFLARED
from vtt.access.tunnel.sharing import Status, tunnel
from vtt.management.commands import play
from vtt.server import addresses

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def dialog(client, settings):
    settings.ALLOWED_HOSTS = ["localhost", "192.168.1.5", "table.test"]

    def open_at(host):
        screen = client.post("/tables", headers={"Host": host}).url
        html = client.get(f"{screen}/invite", headers={"Host": host}).content.decode()
        paths = {
            f"/join#{models.Table.objects.get().invite}": " invite",
            f"/seat#{models.SeatKey.objects.get().key}": " seat",
        }
        for path, name in paths.items():
            html = html.replace(path, name)
        links = [a["value"] for tag, a in elements(html) if tag == "input" and "readonly" in a]
        codes = [a for tag, a in elements(html) if tag == "img" and a["src"].startswith("data:")]
        return SimpleNamespace(html=html, links=links, codes=len(codes))

    return open_at


def test_on_loopback_the_dialog_says_how_to_let_others_in(dialog):
    shown = dialog("localhost:8000")
    assert shown.links == ["http://localhost:8000 invite", "http://localhost:8000 seat"]
    assert ("--lan" in shown.html, shown.codes) == (True, 0)


def test_on_a_lan_the_links_work_from_other_devices(dialog, settings):
    settings.LAN_ADDRESSES = ["192.168.1.5", "10.0.0.5"]
    shown = dialog("localhost:8000")
    assert shown.links == [
        "http://192.168.1.5:8000 invite",
        "http://10.0.0.5:8000 invite",
        "http://192.168.1.5:8000 seat",
    ]
    assert ("local network" in shown.html, shown.codes) == (True, 3)


def test_a_tunnel_beside_the_lan_gives_its_own_links(dialog, settings, monkeypatch):
    settings.LAN_ADDRESSES = ["192.168.1.5"]
    address = "https://a.trycloudflare.com"
    monkeypatch.setattr(tunnel, "status", Status("up", CLOUDFLARED, address))
    links = dialog("localhost:8000").links
    assert (links[0], links[-1]) == (f"{address} invite", f"{address} seat")


def test_under_a_host_name_the_links_keep_it(dialog):
    assert dialog("table.test").links == ["http://table.test invite", "http://table.test seat"]


@pytest.fixture
def adapters(monkeypatch):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])
        for name, ips in {
            "lo": ["127.0.0.1", ("::1", 0, 0)],
            "docker0": ["172.17.0.1"],
            "eth0": ["10.0.0.5", "169.254.3.3"],
            "wlan0": ["192.168.1.5"],
        }.items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)


def test_the_likeliest_address_comes_first(adapters):
    assert addresses.lan_addresses() == ["192.168.1.5", "10.0.0.5", "172.17.0.1"]


@pytest.mark.parametrize("lan", [False, True])
def test_only_the_lan_flag_opens_the_server(adapters, settings, monkeypatch, lan):
    settings.LAN_ADDRESSES, settings.ALLOWED_HOSTS = [], ["localhost"]
    served = []
    monkeypatch.setattr(play, "_check_free", lambda interface, port: None)
    monkeypatch.setattr(play.Command, "_serve", lambda _, at, *args, **kwargs: served.append(at))
    call_command("play", lan=lan)
    assert served == ["0.0.0.0" if lan else "127.0.0.1"]
    assert ("192.168.1.5" in settings.ALLOWED_HOSTS) == lan
