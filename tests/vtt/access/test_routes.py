"""Every route, from every kind of visitor."""

import re

import pytest
from django.urls import get_resolver
from websockets.exceptions import InvalidStatus

from tests.support.clients import Browser, Socket, refusal
from tests.support.sweeps import slow_if
from tests.vtt.access.examples import SENDERS
from tests.vtt.access.routes import ANYONE, API, PAGES, UNUSED, request_of

FOREIGN = "https://elsewhere.test"


def _patterns(entries, prefix=""):
    for entry in entries:
        pattern = prefix + re.sub(r"<\w+:", "<", str(entry.pattern))
        if hasattr(entry, "url_patterns"):
            yield from _patterns(entry.url_patterns, pattern)
        else:
            yield pattern


def test_every_route_is_listed(cast):
    listed = {route.pattern for route in API + PAGES}
    assert set(_patterns(get_resolver().url_patterns)) == listed | UNUSED
    operations = {
        (method.upper(), re.sub(r"{(?:\w+:)?(\w+)}", r"<\1>", path[1:]))
        for path, methods in cast.client.get("/api/openapi.json").json()["paths"].items()
        for method in methods
    }
    assert operations <= {route[:2] for route in API}


def cases(routes, public):
    chosen = [route for route in routes if (route.may is ANYONE) == public]
    return [
        pytest.param(
            route, rules, id=f"{rules}-{route.method}-{route.pattern}", marks=slow_if(place)
        )
        for route in chosen
        for place, rules in enumerate(route.rules[: 1 if public else None])
    ]


def guarded(response):
    """Its status, once its headers are known to be what every answer needs."""
    headers = response.headers
    policy = dict(part.split(" ", 1) for part in headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == "'self'"
    assert policy["object-src"] == policy["base-uri"] == policy["frame-ancestors"] == "'none'"
    if response.url.path in ("/api/docs", "/api/openapi.json"):
        del policy["style-src"]  # Swagger UI's, on a page with nothing of any table
    assert "unsafe" not in str(policy)
    assert headers["Referrer-Policy"] == "same-origin"
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert "Access-Control-Allow-Origin" not in headers
    if (
        response.url.path.startswith(("/t/", "/api/tables", "/join", "/seat"))
        and response.is_success
    ):
        assert re.search("no-store|private, no-cache", headers["Cache-Control"])
    return response.status_code


def standing(cast):
    """All that a refused request must leave alone."""
    return cast.view(), cast.client.get(f"/join/{cast.gm.invite}").status_code


def browser_of(server, seat=None):
    browser = Browser(server)
    browser.client.follow_redirects = False
    browser.client.cookies["battlemat_csrf"] = "a" * 32
    if seat:
        assert visit(browser, {"method": "POST", "url": "/seat", "data": {"key": seat.key}}) == 302
    return browser


def visit(browser, request, looking_as=None, token="a" * 32, **headers):
    params = request.get("params", {}) | ({"as": looking_as} if looking_as else {})
    headers |= {"X-CSRFToken": token}
    return guarded(browser.client.request(**request | {"params": params}, headers=headers))


@pytest.fixture(scope="module")
def outsiders(server, other_gm):
    return [browser_of(server, other_gm), browser_of(server)]


@pytest.mark.parametrize(("route", "rules"), cases(API, public=False))
def test_the_api_of_a_table(new_cast, other_gm, route, rules):
    cast = new_cast(rules)
    allowed, refused = ([getattr(cast, seat) for seat in seats] for seats in SENDERS[route.may])
    request = request_of(route, cast)
    before = standing(cast)
    for seat in (*refused, other_gm):
        assert refusal(cast.client.request(**request, headers=seat.headers)) == (403, "forbidden")
    for headers in ({}, {"Authorization": f"Bearer {cast.gm.invite}"}):
        assert refusal(cast.client.request(**request, headers=headers)) == (401, "unauthorized")
    assert visit(browser_of(cast.server, cast.gm), request) == 401  # a cookie is no key
    assert standing(cast) == before
    for seat in allowed:
        assert guarded(cast.client.request(**request, headers=seat.headers)) == 200


@pytest.mark.parametrize(("route", "rules"), cases(PAGES, public=False))
def test_the_pages_of_a_table(server, new_cast, outsiders, route, rules):
    cast = new_cast(rules)
    allowed, refused = SENDERS[route.may]
    seated = {seat: browser_of(server, getattr(cast, seat)) for seat in {*allowed, *refused}}
    request = request_of(route, cast)
    before = standing(cast)
    for browser in (*map(seated.get, refused), *outsiders):
        assert visit(browser, request) == 403
    for seat in seated.keys() - {"gm"}:
        assert visit(seated[seat], request, looking_as=before[0]["you"]["seat"]) == 403
    may_look = route.method == "GET" and "ana" in allowed
    assert visit(seated["gm"], request, looking_as=cast.ana.seat) == (200 if may_look else 403)
    if route.method == "POST":
        assert visit(seated["gm"], request, token="") == 403
        assert visit(seated["gm"], request, Origin=FOREIGN) == 403
    assert standing(cast) == before
    for seat in allowed:
        assert visit(seated[seat], request, Origin=server.url) in (200, 204)


@pytest.mark.parametrize(("route", "rules"), cases(API + PAGES, public=True))
@pytest.mark.slow
def test_what_needs_no_seat_still_refuses_another_sites_page(server, cast, route, rules):
    request = request_of(route, cast)
    before = standing(cast)
    stranger = browser_of(server)
    if route.method == "POST":
        for origin in (FOREIGN, "null", "http://127.0.0.1:1"):
            assert visit(stranger, request, Origin=origin) == 403
    if route.method == "POST" and route in PAGES:
        assert visit(stranger, request, token="") == 403
    assert standing(cast) == before
    assert visit(stranger, request, Origin=server.url) in (200, 302)
    assert visit(stranger, request) in (200, 302)


@pytest.mark.parametrize("path", ["/static/js/main.js", "/static/none.js", "/api/", "/none"])
def test_files_and_errors_have_the_same_headers(cast, path):
    assert guarded(cast.client.get(path)) == (200 if "main" in path else 404)


def test_only_a_seat_of_the_table_gets_a_socket(server, cast, other_gm):
    def opens(socket, *arguments):
        try:
            with socket(*arguments):
                return True
        except InvalidStatus:
            return False

    seats = [cast.gm, cast.ana, cast.spectator]
    assert [opens(cast.socket, seat) for seat in (*seats, other_gm, None)] == [1, 1, 1, 0, 0]
    assert [opens(cast.socket, seat, cast.ben) for seat in seats] == [1, 0, 0]
    for seat in (*seats, other_gm, None):
        browser = browser_of(server, seat)
        assert opens(browser.socket, cast.table, server.url) == (seat in seats)
        for origin in (FOREIGN, "null", "http://127.0.0.1:1", None):
            assert not opens(browser.socket, cast.table, origin)
    assert not opens(Socket, server, f"{cast.table}?key={cast.gm.key}", {})
