"""Request bodies, kept out of memory, and off the disk unless a route will take them.

Left to itself, Twisted spools any body for anybody, parses every form on the event loop, and Daphne
then queues the whole body at once. For a large map that would stop every table and take gigabytes.
"""

import asyncio
from collections import Counter
from contextlib import suppress
from http import HTTPStatus
from io import SEEK_END, BytesIO
from typing import IO, Any
from urllib.parse import parse_qs, unquote

from daphne import http_protocol
from django.http import parse_cookie
from django.urls import Resolver404, resolve
from pydantic_core import to_json

from combat.refusal import Refusal
from vtt.access.admission import check_open_to
from vtt.access.cookies import seat_at
from vtt.access.origins import bearer_key
from vtt.live import rates, wire
from vtt.live.workers import cannot_save, in_background, in_worker
from vtt.server.tunnel_listener import is_entrance
from vtt.storage import store
from vtt.storage.limits import ENVELOPE_BYTES, MIB, too_many_bytes
from vtt.storage.quota import upload_limit
from vtt.web.responses import status_of

# Taken from anyone, so that Django can refuse a form that is a little too large on its own page.
ON_TRUST_BYTES = 4 * MIB
UPLOADS_AT_ONCE = 6  # larger ones: for each seat, and for all who upload without one
PACE_SECONDS, PACE_BYTES = 60, 64 * 1024  # what an unfinished request must keep up

_uploading: Counter[str | None] = Counter()


class SpooledRequest(http_protocol.WebRequest):  # type: ignore[misc]
    content: IO[bytes]
    _table: str | None = None
    _most = ON_TRUST_BYTES
    _too_large = staticmethod(wire.too_long)
    _received = 0
    _refused = False
    _arriving = True

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options, parsePOSTFormSubmission=False)
        self._expect_more()

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if length is None or length > ON_TRUST_BYTES:
            self._find_route()
        if (length or 0) > self._most:
            self._refuse(self._too_large())

    def handleContentChunk(self, chunk: bytes) -> None:
        if self._refused:
            return
        before, self._received = self._received, self._received + len(chunk)
        if self._received > self._most:
            self._refuse(self._too_large())
            return
        try:
            super().handleContentChunk(chunk)
        except OSError:
            self._refuse(cannot_save())
        if before <= ON_TRUST_BYTES < self._received:
            self.transport.pauseProducing()
            in_background(self._admit())

    def process(self) -> None:
        self._arrived()
        if self._refused:
            self.channel.loseConnection()
            return
        length = self.content.seek(0, SEEK_END)
        if length:
            # Django goes by this header, which a body in chunks lacks.
            self.requestHeaders.setRawHeaders(b"Content-Length", [b"%d" % length])
        if length <= MIB:
            self.content.seek(0)
            super().process()
        else:
            body, self.content = self.content, BytesIO()
            super().process()
            if self.application_queue:
                self.application_queue.get_nowait()  # the empty body
                self._feeding = asyncio.ensure_future(_feed(self.application_queue, body))

    def connectionLost(self, reason: object) -> None:
        self._arrived()
        super().connectionLost(reason)

    def _arrived(self) -> None:
        self._arriving = False
        self._pace.cancel()

    def _expect_more(self) -> None:
        due = self._received + PACE_BYTES

        def check() -> None:
            if self._received < due:
                self.transport.abortConnection()
            else:
                self._expect_more()

        self._pace = asyncio.get_running_loop().call_later(PACE_SECONDS, check)

    def _find_route(self) -> None:
        try:
            route = resolve(unquote(self.channel._path.partition(b"?")[0]))
        except Resolver404:
            return
        if upload := upload_limit(route.url_name):
            what, limit = upload
            self._table, self._most = route.kwargs.get("table"), limit + ENVELOPE_BYTES
            self._too_large = lambda: too_many_bytes(what, limit)

    async def _admit(self) -> None:
        """Only so many large bodies at once, and at a table only from one of its seats."""
        try:
            if not self._table:
                entrance = self.transport.getHost()
                check_open_to(tunnelled=is_entrance((entrance.host, entrance.port)))
            sender = self._table and await in_worker(self._key_to, self._table)
            if _uploading[sender] >= UPLOADS_AT_ONCE:
                raise rates.TooFast(f"{UPLOADS_AT_ONCE} uploads are under way already.", 10)
            if self._arriving:
                _uploading[sender] += 1
                self.notifyFinish().addBoth(lambda _: _uploaded(sender))
        except Refusal as refusal:
            self._refuse(refusal)
        finally:
            self.transport.resumeProducing()

    def _key_to(self, table: str) -> str:
        key = bearer_key((self.getHeader(b"Authorization") or b"").decode("latin-1"))
        if key is None:
            cookies = parse_cookie((self.getHeader(b"Cookie") or b"").decode("latin-1"))
            query = parse_qs(self.channel._path.partition(b"?")[2].decode("latin-1"))
            with suppress(Refusal):  # answered below, as for anyone with no key
                key = seat_at(cookies, table, query.get("seat", [None])[-1]).key
        return store.seat_with(key, table).key

    def _refuse(self, refusal: Refusal) -> None:
        """At once. The rest of the body is thrown away, until it ends or its time is up."""
        if self._refused or not self._arriving:
            return
        self._refused = True
        status, body = HTTPStatus(status_of(refusal)), to_json({"error": refusal.as_json()})
        headers = {"Connection": "close", "Content-Type": "application/json"}
        headers |= {"Content-Length": str(len(body))} | rates.retry_header(refusal)
        lines = [f"HTTP/1.1 {status.value} {status.phrase}", *map(": ".join, headers.items())]
        self.channel.write("\r\n".join(lines).encode() + b"\r\n\r\n" + body)


def _uploaded(sender: str | None) -> None:
    _uploading[sender] -= 1
    if not _uploading[sender]:
        del _uploading[sender]


async def _feed(queue: asyncio.Queue[dict[str, object]], body: IO[bytes]) -> None:
    with body:
        body.seek(0)
        while chunk := body.read(MIB):
            queue.put_nowait({"type": "http.request", "body": chunk, "more_body": True})
            await asyncio.sleep(0)
    queue.put_nowait({"type": "http.request"})


def spool_requests() -> None:
    """Daphne has no setting for its request class."""
    http_protocol.WebRequest = SpooledRequest
