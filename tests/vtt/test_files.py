"""What is compressed, and what a browser may keep."""

import re

import pytest

from tests.server import ROOT
from tests.vtt.clients import Browser, elements, files_of, request
from vtt.pages import files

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


def test_a_kept_file_is_good_until_its_content_changes(client, monkeypatch, tmp_path):
    script = tmp_path / "new.js"
    monkeypatch.setitem(files._paths(), "new.js", script)

    def after_restart(content, **headers):
        script.write_text(content)
        files._file.cache_clear()
        return client.get("/static/new.js", headers=headers, SERVER_NAME="localhost")

    first = after_restart("1")
    assert first["Cache-Control"] == "no-cache"
    assert after_restart("1", if_none_match=first["ETag"]).status_code == 304
    assert after_restart("2", if_none_match=first["ETag"]).content == b"2"


def test_the_screens_sheets_come_as_one(server):
    whole = request(server, "GET", "/static/css/screen.css").text
    assert "@import" not in whole
    places = [whole.index((STATIC / f"css/{n}.css").read_text()) for n in ("table", "bar", "phone")]
    assert places == sorted(places)


def test_the_screen_names_every_module_that_it_starts_with(server, gm):
    browser = Browser(server)
    page = browser.sit(gm).get(f"/t/{gm.table}")
    assert page.headers["Content-Encoding"] == "gzip"
    ahead = [a["href"] for _, a in elements(page.text) if a.get("rel") == "modulepreload"]
    assert "/static/js/draw/pen.js" in ahead
    for address in ahead:
        module = browser.get(address)
        for relative in re.findall(r'from "(\.[^"]+)";', module.text):
            assert module.url.join(relative).path in files_of(page.text)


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
    assert len(telling) >= 4
    assert [page.url.path for page in telling if "Content-Encoding" in page.headers] == []
