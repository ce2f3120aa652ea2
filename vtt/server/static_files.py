"""Our static files and the rule sets', under an address that changes with them."""

import gzip
import json
from collections.abc import Awaitable, Callable, Iterable
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

PLAIN_URL = "/static/"
_PACKAGES = ("django-htmx", "django-ninja")  # which bring files of their own
_FOR_GOOD = (b"Cache-Control", b"public, max-age=31536000, immutable")
_OF_THE_ENCODING = (b"content-length", b"vary")

Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Any, Send], Awaitable[None]]


def versioned_url(folders: Iterable[tuple[str, Path]]) -> str:
    """One for all the files, so that the addresses that they give each other carry it too."""
    digest = sha256(repr([version(name) for name in _PACKAGES]).encode())
    for prefix, folder in sorted(folders):
        for path in sorted(each for each in folder.rglob("*") if each.is_file()):
            name = f"{prefix}/{path.relative_to(folder).as_posix()}"
            digest.update(name.encode() + path.read_bytes())
    return f"{PLAIN_URL}v{digest.hexdigest()[:10]}/"


def import_map(url: str) -> str:
    # So that a module imported by its plain address is not a second copy, with its own state.
    plain = {f"{PLAIN_URL}js/": f"{url}js/"}
    return json.dumps({"imports": plain | {"battlemat/sdk.js": f"{url}js/sdk.js"}})


def with_versions(django: App, url: str) -> App:
    """Each answer is kept, since Django takes over a second for the hundred files of a page."""
    kept: dict[tuple[str, bool], list[Message]] = {}

    async def serve(scope: Message, receive: Any, send: Send) -> None:
        if scope["method"] != "GET" or not scope["path"].startswith(url):
            return await django(scope, receive, send)
        path, headers = PLAIN_URL + scope["path"].removeprefix(url), dict(scope["headers"])
        name = path, b"gzip" in headers.get(b"accept-encoding", b"")
        if (answer := kept.get(name)) is None:
            parts: list[Message] = []

            async def keep(message: Message) -> None:
                parts.append(message)

            await django(scope | {"path": path, "headers": _whole(headers)}, receive, keep)
            answer = parts
            if len(parts) > 1 and parts[0]["status"] == 200 and not parts[-1].get("more_body"):
                parts[0]["headers"] = _for_good(parts[0]["headers"], path)
                kept[name] = answer = _in_one_piece(parts, compress=name[1])
        for message in answer:
            await send(message)

    return serve


def _for_good(headers: list[tuple[bytes, bytes]], path: str) -> list[tuple[bytes, bytes]]:
    """Without those that do nothing here, which would be a tenth of a first visit's bytes."""
    idle = {b"cache-control", b"etag", b"last-modified"}
    if path.endswith((".js", ".css")):  # the page's own policies govern these
        idle |= {b"content-security-policy", b"referrer-policy"}
    return [*(each for each in headers if each[0].lower() not in idle), _FOR_GOOD]


def _in_one_piece(answer: list[Message], compress: bool) -> list[Message]:
    """Django's compression pads each answer at random, to guard secrets that no file here has."""
    start, *parts = answer
    body = b"".join(part.get("body", b"") for part in parts)
    headers = [each for each in start["headers"] if each[0].lower() not in _OF_THE_ENCODING]
    if compress and len(packed := gzip.compress(body, mtime=0)) < len(body):
        body, headers = packed, [*headers, (b"Content-Encoding", b"gzip")]
    headers += [(b"Vary", b"Accept-Encoding"), (b"Content-Length", b"%d" % len(body))]
    return [start | {"headers": headers}, {"type": "http.response.body", "body": body}]


def _whole(headers: dict[bytes, bytes]) -> list[tuple[bytes, bytes]]:
    """Those of a request for the whole file, whose answer will do for anyone."""
    plain = {
        name: text for name, text in headers.items() if not name.startswith((b"if-", b"range"))
    }
    return list((plain | {b"accept-encoding": b"identity"}).items())
