"""A server behind a TLS proxy or a tunnel. The tests send the headers that those would."""

import subprocess
import sys

import pytest
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from tests.support.clients import Browser, done, http, refusal
from tests.support.server import ROOT, Server
from vtt.access.admission import WRONG_GUESSES
from vtt.access.origins import address_of
from vtt.live import rates
from vtt.server.addresses import public_origin

PUBLIC = "https://mat.test:8443"
PASSWORD = "$ésame ouvre-toi"
PROXIED = {"Host": "mat.test", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}
CSRF = "a" * 32


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("public"))
    server.env |= {"VTT_PUBLIC_URL": PUBLIC, "VTT_CREATE_PASSWORD": PASSWORD}
    with server:
        yield server
    assert "Traceback" not in server.output


@pytest.mark.slow
def test_the_deployment_check_is_clean(public):
    command = [sys.executable, ROOT / "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    checked = subprocess.run(command, env=public.env, capture_output=True, text=True, check=True)
    assert "no issues (2 silenced)" in checked.stdout


@pytest.mark.parametrize(
    ("variable", "flags"),
    [
        ("VTT_HSTS_SUBDOMAINS", "includeSubDomains"),
        ("VTT_HSTS_PRELOAD", "includeSubDomains; preload"),
    ],
)
@pytest.mark.slow
def test_hsts_reaches_other_names_only_if_asked(tmp_path, variable, flags):
    server = Server(tmp_path)
    server.env |= {"VTT_PUBLIC_URL": PUBLIC, variable: "1"}
    with server, http(server, headers=PROXIED) as client:
        assert client.get("/").headers["Strict-Transport-Security"] == f"max-age=31536000; {flags}"


def test_plain_http_is_sent_to_https_but_for_the_health_check(public):
    with http(public) as client:
        assert client.get("/seat").headers["Location"] == f"{PUBLIC}/seat"
        assert client.get("/healthz").status_code == 200
        assert client.get("/", headers=PROXIED | {"Host": "elsewhere.test"}).status_code == 400


def test_behind_the_proxy_cookies_are_secure_and_links_are_public(public):
    headers = PROXIED | {"Origin": PUBLIC, "Cookie": f"battlemat_csrf={CSRF}", "X-CSRFToken": CSRF}
    with http(public, headers=headers) as client:
        made = client.post("/tables", data={"password": PASSWORD})
        _, seated = sorted(made.headers.get_list("Set-Cookie"))  # the other is the password's
        session, *flags = seated.split("; ")
        assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(flags)
        dialog = client.get(f"{made.headers['Location']}/invite", headers={"Cookie": session})
        assert f'value="{PUBLIC}/join#' in dialog.text
        assert "Secure" in client.get("/").headers["Set-Cookie"]
        assert dialog.headers["Strict-Transport-Security"] == "max-age=31536000"
        assert dialog.headers["Cross-Origin-Opener-Policy"] == "same-origin"
        downgraded = client.post("/api/join", json={}, headers={"Origin": "http://mat.test"})
        assert refusal(downgraded) == (403, "forbidden")


def test_making_and_importing_take_the_password_and_joining_does_not(public):
    with http(public, headers=PROXIED) as client:
        for wrong in ({}, {"password": ""}, {"password": PASSWORD[:-1]}):
            made = client.post("/api/tables", json={"name": "Crypt"} | wrong)
            assert refusal(made) == (403, "forbidden")
        gm = done(client.post("/api/tables", json={"name": "Crypt", "password": PASSWORD}))
        done(client.post("/api/join", json={"invite": gm["invite"], "name": "Ana"}))
        key = {"Authorization": f"Bearer {gm['key']}"}
        files = {"file": client.get(f"/api/tables/{gm['table']}/export", headers=key).content}
        assert refusal(client.post("/api/imports", files=files)) == (403, "forbidden")
        done(client.post("/api/imports", files=files, data={"password": PASSWORD}))


def test_an_address_that_keeps_guessing_must_wait_and_others_need_not(public):
    def making(password, addresses):
        plan = {"name": "Crypt", "password": password}
        with http(public, headers=PROXIED | {"X-Forwarded-For": addresses}) as client:
            return client.post("/api/tables", json=plan).status_code

    guesses = [making("guess", f"198.51.100.{n}, 192.0.2.2") for n in range(WRONG_GUESSES)]
    assert guesses == [403] * WRONG_GUESSES
    assert (making(PASSWORD, "192.0.2.2"), making(PASSWORD, "192.0.2.3")) == (429, 200)


@pytest.mark.django_db(transaction=True)
def test_a_browser_is_asked_once_until_the_password_changes(settings):
    cache.clear()
    settings.CREATE_PASSWORD, browser = PASSWORD, Client()
    assert browser.get("/").context["password_needed"]
    assert browser.post("/tables").status_code == 403
    assert browser.post("/", {"password": "guess"}).status_code == 403
    assert not browser.post("/", {"password": PASSWORD}, follow=True).context["password_needed"]
    assert browser.post("/tables").status_code == 302
    assert browser.post("/api/tables", {"name": "Crypt"}, "application/json").status_code == 403
    settings.CREATE_PASSWORD = "another"
    assert browser.post("/tables").status_code == 403


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_tunnel_needs_only_its_name_allowed(server, scheme):
    origin = f"{scheme}://table.test"
    browser = Browser(server)
    browser.client.headers.update({"Host": "table.test", "Referer": f"{origin}/"})
    screen = browser.post("/tables", headers={"Origin": origin})
    assert f'value="{origin}/join#' in browser.get(f"{screen.url.path}/invite").text
    assert "Strict-Transport-Security" not in screen.headers
    assert browser.post("/tables", headers={"Origin": f"{origin}.elsewhere"}).status_code == 403


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "", "127.0.0.1"),
        (1, "nonsense", "127.0.0.1"),
        (1, "198.51.100.1, 192.0.2.1", "192.0.2.1"),
        (2, "198.51.100.1, 192.0.2.1, 10.0.0.1", "192.0.2.1"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
        (1, "2001:db8:0:1:2:3:4:5", "2001:db8:0:1::/64"),
    ],
)
def test_only_our_own_proxies_are_believed(rf, settings, proxies, forwarded, address):
    settings.PROXIES = proxies
    assert address_of(rf.get("/", headers={"X-Forwarded-For": forwarded})) == address


def test_the_public_url_is_an_https_origin():
    assert public_origin("https://Mat.test:443/") == "https://mat.test"
    for typed in ("mat.test", "http://mat.test", "https://mat.test/vtt", "https://a@mat.test"):
        with pytest.raises(ImproperlyConfigured, match="VTT_PUBLIC_URL"):
            public_origin(typed)


@pytest.mark.django_db(transaction=True)
def test_the_join_page_counts_an_addresss_seats_as_the_api_does(settings):
    plan = {"data": {"name": "Crypt"}, "content_type": "application/json"}
    invite = Client().post("/api/tables", **plan).json()["invite"]
    settings.TABLES_PER_HOUR = 1
    arrival = {"invite": invite, "name": "Cy", "new": "on"}
    tries = [Client(REMOTE_ADDR="192.0.2.77").post("/join", arrival) for _ in range(11)]
    assert [response.status_code for response in tries] == [302] * 10 + [429]
    assert "Too many seats" in tries[-1].content.decode()


@pytest.mark.django_db(transaction=True)
def test_a_seat_that_asks_for_pages_too_fast_is_told_how_long_to_wait(monkeypatch):
    monkeypatch.setattr(rates, "LOOK_BURST", 2)
    monkeypatch.setattr(rates, "LOOKS_PER_SECOND", 0.001)
    browser = Client()
    panel = browser.post("/tables")["Location"] + "/tokens"
    tries = [browser.get(panel) for _ in range(3)]
    assert [response.status_code for response in tries] == [200, 200, 429]
    assert int(tries[-1]["Retry-After"]) > 0
