"""What is compressed, and what a browser may keep."""

import re
import zlib
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders

from tests.support.clients import Browser, elements, files_of, http, request
from tests.support.server import ROOT
from vtt.server.static_files import versioned_url

STATIC = ROOT / "static"


@pytest.mark.parametrize("name", ["js/main.js", "css/base.css", "icons/wolf.svg"])
def test_a_file_is_gzipped_for_those_who_ask(server, name):
    packed, plain = (
        request(server, "GET", f"/static/{name}", headers={"Accept-Encoding": accepted})
        for accepted in ("gzip, br", "identity")
    )
    assert packed.content == plain.content == (STATIC / name).read_bytes()
    assert packed.num_bytes_downloaded < 0.7 * plain.num_bytes_downloaded
    assert packed.headers["Vary"] == plain.headers["Vary"] == "Accept-Encoding"


def test_a_file_can_only_be_read(server):
    assert request(server, "HEAD", "/static/js/main.js").status_code == 200
    assert request(server, "POST", "/static/js/main.js").status_code == 405
    for path in ("/static/%2e%2e/manage.py", "/static/js", "/js/main.js"):
        assert request(server, "GET", path).status_code == 404


def test_a_long_file_is_one_gzip_stream(server):
    """Browsers stop at the end of the first."""
    name = "django_htmx/htmx-2.min.js"
    with http(server) as web, web.stream("GET", f"/static/{name}") as answer:
        packed = b"".join(answer.iter_raw())
    whole = Path(finders.find(name)).read_bytes()
    assert len(whole) > 40_000
    assert zlib.decompressobj(wbits=31).decompress(packed) == whole


def test_a_kept_file_is_asked_after_but_not_sent_again(server):
    first = request(server, "GET", "/static/js/main.js")
    assert "max-age=0" in first.headers["Cache-Control"]
    kept = {"If-None-Match": first.headers["ETag"]}
    assert request(server, "GET", "/static/js/main.js", headers=kept).status_code == 304
    assert request(server, "GET", "/static/js/core/state.js", headers=kept).status_code == 200


@pytest.mark.slow
def test_every_file_of_a_page_can_be_kept_for_good(server, gm):
    browser = Browser(server).sit(gm)
    for address in files_of(browser.get(f"/t/{gm.table}").text):
        for accepted in ("gzip", "identity", "gzip"):
            file = browser.get(address, headers={"Accept-Encoding": accepted})
            assert file.headers["Cache-Control"] == "public, max-age=31536000, immutable", address
            name = address.removeprefix(settings.VERSIONED_URL)
            assert file.content == Path(finders.find(name)).read_bytes()
    assert browser.get(f"{settings.VERSIONED_URL}none.js").status_code == 404
    assert browser.get("/static/v0123456789/js/main.js").status_code == 404


def test_any_change_to_a_file_changes_the_address_of_all(tmp_path):
    (tmp_path / "a.js").write_text("one")
    folders = [("", STATIC / "css"), ("rules/mine", tmp_path)]
    first = versioned_url(folders)
    assert versioned_url(folders) == first
    (tmp_path / "a.js").write_text("two")
    assert versioned_url(folders) != first


def test_the_screen_names_every_module_that_it_starts_with(server, gm):
    browser = Browser(server)
    page = browser.sit(gm).get(f"/t/{gm.table}")
    assert page.headers["Content-Encoding"] == "gzip"
    ahead = [a["href"] for _, a in elements(page.text) if a.get("rel") == "modulepreload"]
    assert f"{settings.VERSIONED_URL}js/draw/pen.js" in ahead
    named = files_of(page.text)
    for address in ahead:
        module = browser.get(address)
        for relative in re.findall(r'from "(\.[^"]+)";', module.text):
            assert module.url.join(relative).path in named


def test_no_page_that_shows_a_key_or_an_invite_is_compressed(server, gm):
    browser, player = Browser(server), gm.invite_player()
    pages = [browser.get(f"/join/{gm.invite}"), browser.post("/join", invite=gm.invite, name="")]
    browser.sit(gm)
    pages += [browser.post("/seat", key=player.key), browser.get("/")]
    pages.append(browser.post(f"/t/{gm.table}/invite", do="spectator"))
    parts = ("", "/view", "/invite", "/tokens", "/sheet", "/settings", "/scenes")
    pages += [browser.get(f"/t/{gm.table}{part}") for part in parts]
    secrets = (gm.key, gm.invite, player.key)
    telling = [page for page in pages if any(secret in page.text for secret in secrets)]
    assert len(telling) >= 3
    assert [page.url.path for page in telling if "Content-Encoding" in page.headers] == []
