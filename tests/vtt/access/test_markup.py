"""Names, chat, notes and file names stay text in every page, panel and header."""

from email import message_from_string
from html import unescape

import pytest

from combat.rules import installed
from tests.support.clients import Browser, elements, http
from tests.support.sweeps import sweep
from tests.vtt.access.markup import FILE, MARKUP, Vandals
from tests.vtt.access.routes import PAGES, request_of


def shows_markup(response):
    """Whether the markup is there as text, once it is known to be there as nothing else."""
    kind = response.headers.get("Content-Type", "")
    html = (response.json() or {}).get("html") if kind.startswith("application/json") else None
    html = response.text if kind.startswith("text/html") else html
    if html is not None:
        found = [(tag, a) for tag, a in elements(html) if tag == "q" or "data-q" in a]
        assert found == [], response.url
        assert "<q>" not in html, response.url
        return MARKUP in unescape(html)
    plain = ("text/plain", "text/markdown")
    files = ("application/zip", "application/octet-stream", "image/")
    assert kind.startswith(("application/json", *files, *plain))
    assert response.headers["X-Content-Type-Options"] == "nosniff"
    return False


@pytest.fixture
def vandals(server):
    with http(server) as client:
        yield lambda rules: Vandals(server, client, rules)


@pytest.mark.parametrize("rules", sweep(installed()))
def test_every_page_and_panel_shows_markup_as_text(server, vandals, rules):
    cast = vandals(rules)
    assert {"say", "add_note", "add_token", "rename"} < cast.write_everywhere()
    seats = {"gm": cast.gm, "ana": cast.ana, "spectator": cast.spectator}
    browsers = {name: Browser(server).sit(seat) for name, seat in seats.items()}
    showing = set()
    for route in PAGES:
        if route.method == "GET" and "<picture>" not in route.pattern:
            for name, browser in (browsers | {"stranger": Browser(server)}).items():
                if shows_markup(browser.client.request(**request_of(route, cast))):
                    showing.add((name, route.pattern))
    panels = ("", "/invite", "/tokens", "/sheet", "/settings", "/scenes", "/pages/<page>")
    assert {("gm", f"t/<table>{panel}") for panel in panels} <= showing
    assert {("ana", ""), ("ana", "t/<table>/sheet"), ("stranger", "join/<invite>")} <= showing
    assert shows_markup(browsers["gm"].post("/seat", key=cast.ana.key))


@pytest.mark.slow
def test_headers_refusals_and_an_import_keep_markup_as_text(server, vandals):
    cast = vandals("standard")
    cast.do("configure", name=MARKUP)
    gm, page = Browser(server).sit(cast.gm), f"/t/{cast.table}"
    assert cast.hero

    export = gm.post(f"{page}/export")
    header = message_from_string(f"Content-Disposition: {export.headers['Content-Disposition']}")
    assert header.get_content_disposition() == "attachment"
    assert header.get_filename().rpartition(" ")[0] == MARKUP.replace("/", "-")

    token = {"csrfmiddlewaretoken": gm.client.cookies["battlemat_csrf"]}
    zipped = {"file": (FILE["file"][0], export.content)}
    assert shows_markup(gm.client.post("/imports", data=token, files=zipped))
    for path in ("/imports", f"{page}/maps", f"{page}/tokens/{cast.hero}/picture"):
        refused = gm.client.post(path, data=token, files={"file": (FILE["file"][0], MARKUP)})
        assert (refused.status_code, refused.headers["Content-Type"]) == (400, "application/json")

    # A refusal repeats the field that it does not know: in a page, or in a header for htmx.
    form = {"token": cast.hero, "field": "sheet.<q>\r\nX-Q: 1", "value": MARKUP}
    for headers in ({}, {"HX-Request": "true"}):
        refused = gm.post(f"{page}/sheet", headers, **form)
        assert (refused.status_code, shows_markup(refused)) == (400, False)
        assert "X-Q" not in refused.headers
