"""Request bodies, kept out of memory.

Left to itself, Twisted parses every form on the event loop, for nobody, and Daphne then queues the
whole body at once. For a large map that would stop every table and take gigabytes.
"""

import asyncio
from io import SEEK_END, BytesIO
from typing import IO, Any

from daphne import http_protocol
from pydantic_core import to_json

from vtt.pictures.limits import ENVELOPE_BYTES, MAP_BYTES, MIB, too_many_bytes

_TOO_LARGE = (
    b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
    b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%b"
)


class SpooledRequest(http_protocol.WebRequest):  # type: ignore[misc]
    content: IO[bytes]
    _refused = False

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._count(length or 0)

    def handleContentChunk(self, chunk: bytes) -> None:
        self._count(self.content.tell() + len(chunk))
        if not self._refused:
            super().handleContentChunk(chunk)

    def _count(self, length: int) -> None:
        """Answer at once what no route would take. The rest of it is read, and thrown away."""
        if length > MAP_BYTES + ENVELOPE_BYTES and not self._refused:
            self._refused = True
            body = to_json({"error": too_many_bytes("An upload", MAP_BYTES).as_json()})
            self.channel.write(_TOO_LARGE % (len(body), body))

    def process(self) -> None:
        if self._refused:
            self.channel.loseConnection()
        elif self.content.seek(0, SEEK_END) <= MIB:
            self.content.seek(0)
            super().process()
        else:
            body, self.content = self.content, BytesIO()
            super().process()
            if self.application_queue:
                self.application_queue.get_nowait()  # the empty body
                self._feeding = asyncio.ensure_future(_feed(self.application_queue, body))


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
