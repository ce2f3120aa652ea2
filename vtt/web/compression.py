"""Which answers are gzipped."""

from collections.abc import AsyncIterable, AsyncIterator
from http import HTTPStatus

from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.middleware.gzip import GZipMiddleware
from django.views.decorators.cache import cache_control

# For a view that shows the same key or invite again and again. Compressed beside a name that
# someone else chose, it could be guessed from the length (BREACH). The header tells proxies too.
holds_keys = cache_control(no_transform=True)

_WORTH_IT = ("text/", "application/json", "image/svg+xml")


class CompressionMiddleware(GZipMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        """Gzipping marks a tag as weak, and ServeStatic then fails to know it as its own."""
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        secret = "no-transform" in response.get("Cache-Control", "")
        if secret or not response.get("Content-Type", "").startswith(_WORTH_IT):
            return response
        if isinstance(response, StreamingHttpResponse):
            if response.status_code != HTTPStatus.OK or request.method != "GET":
                return response
            if isinstance(pieces := response.streaming_content, AsyncIterable):
                response.streaming_content = _in_one_piece(pieces)
        return super().process_response(request, response)


async def _in_one_piece(pieces: AsyncIterable[bytes]) -> AsyncIterator[bytes]:
    """Django gzips a static file piece by piece, and browsers read only the first."""
    yield b"".join([piece async for piece in pieces])
