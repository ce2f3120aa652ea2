"""Request bodies, kept out of memory.

Left to itself, Twisted parses every form on the event loop, for nobody, and Daphne then queues the
whole body at once. For a large map that would stop every table and take gigabytes.
"""

import asyncio
from io import BytesIO
from typing import IO, Any

from daphne import http_protocol

from vtt.pictures.limits import ENVELOPE_BYTES, MAP_BYTES, MIB


class SpooledRequest(http_protocol.WebRequest):  # type: ignore[misc]
    content: IO[bytes]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options, parsePOSTFormSubmission=False)

    def handleContentChunk(self, chunk: bytes) -> None:
        # No route takes more, so the request will be refused for its length alone.
        if self.content.tell() <= MAP_BYTES + ENVELOPE_BYTES:
            super().handleContentChunk(chunk)

    def process(self) -> None:
        if self.content.read(MIB + 1)[MIB:]:
            body, self.content = self.content, BytesIO()
            super().process()
            if self.application_queue:
                self.application_queue.get_nowait()  # the empty body
                self._feeding = asyncio.ensure_future(_feed(self.application_queue, body))
        else:
            self.content.seek(0)
            super().process()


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
