"""Every route, with a valid example of it and who may use it, written by hand."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tests.support.clients import message
from tests.vtt.access.cast import PICTURE
from tests.vtt.access.examples import May
from tests.vtt.archive.bundle_files import HERO

ANYONE = None


class Route(NamedTuple):
    method: str
    pattern: str
    may: May | None
    # Of a `Cast`: the rest of the request, and under "path" what the pattern needs.
    example: Callable = lambda t: {}
    rules: tuple[str, ...] = ("standard", "ffd6", "duel")


def _form(**data):
    return lambda t: {"data": data}


def _zip(t):
    return {"files": {"file": ("table.zip", t.call(t.gm, "GET", "export").content)}}


def _from_now(t):
    return {"params": {"first": t.view()["seq"]}}


def _handout(t):
    return {"path": {"page": t.handout}}  # a page that is shared with everyone


def _pictures(table):
    """These take a process each, and no rule set has a say in them."""
    tile = {"level": 0, "column": 0, "row": 0}
    routes = [
        ("POST", "maps", May.GM, lambda t: {"files": PICTURE}),
        (
            "POST",
            "tokens/<token>/picture",
            May.OWNER,
            lambda t: {"files": PICTURE, "path": {"token": t.hero}},
        ),
        ("POST", "props/picture", May.GM, lambda t: {"files": PICTURE, "data": {"x": 1, "y": 1}}),
        ("POST", "pictures", May.PLAYERS, lambda t: {"files": PICTURE}),
        ("GET", "pictures/<picture>", May.SEATS, lambda t: {"path": {"picture": t.portrait}}),
        (
            "GET",
            "pictures/<picture>/<level>/<column>/<row>",
            May.SEATS,
            lambda t: {"path": tile | {"picture": t.backdrop}},
        ),
    ]
    return [
        Route(method, f"{table}/{part}", *rest, ("standard",)) for method, part, *rest in routes
    ]


def _bundles(table):
    routes = [
        ("GET", "tokens/<token>/bundle", May.OWNER, lambda t: {"path": {"token": t.hero}}),
        ("GET", "library/bundle", May.GM, lambda t: t.made("save_token", token=t.foe) and {}),
        ("GET", "scenes/<scene>/bundle", May.GM, lambda t: {"path": {"scene": t.scene}}),
        ("POST", "bundles", May.PLAYERS, lambda t: {"files": {"file": ("a", HERO.read_bytes())}}),
    ]
    return [
        Route(method, f"{table}/{part}", *rest, ("standard",)) for method, part, *rest in routes
    ]


_API, _PAGE = "api/tables/<table>", "t/<table>"

API = [
    Route("GET", "api/openapi.json", ANYONE),
    Route("GET", "api/docs", ANYONE),
    Route("POST", "api/tables", ANYONE, lambda t: {"json": {"name": "Vault", "rules": t.rules}}),
    Route("POST", "api/join", ANYONE, lambda t: {"json": {"invite": t.gm.invite, "name": "Cy"}}),
    Route("POST", "api/imports", ANYONE, _zip, ("standard",)),
    Route("DELETE", _API, May.GM),
    Route("GET", f"{_API}/view", May.SEATS),
    Route("POST", f"{_API}/commands", May.PLAYERS, lambda t: {"json": message("say", text="Hi")}),
    Route("POST", f"{_API}/queries", May.SEATS, lambda t: {"json": message("odds", dice="1d6")}),
    Route("POST", f"{_API}/invite", May.GM),
    Route("POST", f"{_API}/spectators", May.GM),
    Route("POST", f"{_API}/seats/<seat>/key", May.GM, lambda t: {"path": {"seat": t.ben.seat}}),
    Route("GET", f"{_API}/export", May.GM),
    Route("GET", f"{_API}/scenes/<scene>/uvtt", May.GM, lambda t: {"path": {"scene": t.scene}}),
    *(Route("GET", f"{_API}/{part}", May.SEATS) for part in ("fights", "log", "log.md")),
    Route("GET", f"{_API}/replay", May.SEATS, _from_now),
    *_pictures(_API),
    *_bundles(_API),
]

PAGES = [
    Route("GET", "", ANYONE),
    Route("POST", "", ANYONE),
    Route("GET", "healthz", ANYONE),
    Route("POST", "tables", ANYONE, lambda t: {"data": {"rules": t.rules}}),
    Route("POST", "imports", ANYONE, _zip, ("standard",)),
    Route("GET", "join", ANYONE),
    Route("POST", "join", ANYONE, lambda t: {"data": {"invite": t.gm.invite, "name": "Cy"}}),
    Route("GET", "join/<invite>", ANYONE, lambda t: {"path": {"invite": t.gm.invite}}),
    Route(
        "POST",
        "join/<invite>",
        ANYONE,
        lambda t: {"path": {"invite": t.gm.invite}, "data": {"name": "Cy"}},
    ),
    Route("POST", "invite", ANYONE, lambda t: {"data": {"invite": t.gm.invite}}),
    Route("GET", "seat", ANYONE),
    Route("POST", "seat", ANYONE, lambda t: {"data": {"key": t.ben.key}}),
    Route("GET", _PAGE, May.SEATS),
    *(
        Route("GET", f"{_PAGE}/{part}", May.SEATS)
        for part in ("view", "invite", "heroes", "tokens", "settings")
    ),
    Route("GET", f"{_PAGE}/sheet", May.SEATS, lambda t: {"params": {"token": t.hero}}),
    Route(
        "POST",
        f"{_PAGE}/sheet",
        May.OWNER,
        lambda t: {"data": {"token": t.hero, "field": "hp", "value": 3}},
    ),
    Route(
        "POST",
        f"{_PAGE}/sheet",
        May.GM,
        lambda t: {"data": {"token": t.hero, "field": "owner", "value": t.ben.seat}},
    ),
    Route("POST", f"{_PAGE}/settings", May.PLAYERS, _form(field="seat.name", value="Zed")),
    Route("POST", f"{_PAGE}/settings", May.GM, _form(field="paused", value="on")),
    Route("POST", f"{_PAGE}/invite", May.GM, _form(do="replace")),
    Route("POST", f"{_PAGE}/invite", May.GM, _form(do="spectator")),
    Route("POST", f"{_PAGE}/invite", May.GM, _form(do="lock", locked="on")),
    Route(
        "POST", f"{_PAGE}/invite", May.GM, lambda t: {"data": {"do": "remove", "seat": t.ben.seat}}
    ),
    Route(
        "POST", f"{_PAGE}/invite", May.GM, lambda t: {"data": {"do": "rekey", "seat": t.ben.seat}}
    ),
    Route(
        "POST", f"{_PAGE}/invite", May.GM, lambda t: {"data": {"do": "promote", "seat": t.ben.seat}}
    ),
    Route("POST", f"{_PAGE}/claims", May.GM, _form(claim=1, granted="true"), ("standard",)),
    Route(
        "GET", f"{_PAGE}/losses", May.GM, lambda t: t.fight and {"params": {"at": t.view()["seq"]}}
    ),
    Route("GET", f"{_PAGE}/scenes", May.GM),
    Route("GET", f"{_PAGE}/journal", May.SEATS, rules=("standard",)),
    Route("GET", f"{_PAGE}/pages", May.SEATS, lambda t: {"params": {"at": 1}}, ("standard",)),
    Route("GET", f"{_PAGE}/pages/<page>", May.SEATS, _handout, ("standard",)),
    Route(
        "POST",
        f"{_PAGE}/scenes",
        May.GM,
        lambda t: {"data": {"type": "remove_scene", "scene": t.scene}},
    ),
    Route("GET", f"{_PAGE}/rules", May.GM, rules=("duel",)),
    Route(
        "POST",
        f"{_PAGE}/rules",
        May.GM,
        lambda t: t.pair and {"data": {"press": "share"}},
        ("duel",),
    ),
    Route("POST", f"{_PAGE}/export", May.GM),
    Route("POST", f"{_PAGE}/delete", May.GM, _form(confirm="delete")),
    *(
        Route("GET", f"{_PAGE}/{part}", May.SEATS, rules=("standard",))
        for part in ("replay", "fights", "log", "log.md", "keys", "absence", "waiting")
    ),
    Route("GET", f"{_PAGE}/steps", May.SEATS, _from_now),
    Route("POST", f"{_PAGE}/absence", May.SEATS, _form(seen=1), ("standard",)),
    Route(
        "POST", f"{_PAGE}/rewind", May.GM, lambda t: t.fight and {"data": {"at": t.view()["seq"]}}
    ),
    *_pictures(_PAGE),
    *_bundles(_PAGE),
]

# Ninja's name for the root of the API, which answers 404 to all.
UNUSED = {"api/"}


def request_of(route, cast):
    options = dict(route.example(cast))
    parts = options.pop("path", {}) | {"table": cast.table}
    url = "/" + re.sub(r"<(\w+)>", lambda part: str(parts[part[1]]), route.pattern)
    return {"method": route.method, "url": url, **options}
