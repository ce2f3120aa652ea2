"""What every request passes before it reaches a route, and which answers are gzipped."""

from collections.abc import AsyncIterable, AsyncIterator
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import cache_control

from vtt.access.origins import bearer_key, by_tunnel, foreign_page, forwarded, is_own
from vtt.web.responses import refused


class SchemeMiddleware(MiddlewareMixin):
    """Tells Django when the browser's side of a proxy or a tunnel is HTTPS."""

    def process_request(self, request: HttpRequest) -> None:
        if forwarded(request, "X-Forwarded-Proto") == "https" or _on_secure_page(request):
            request.META[settings.SCHEME_KEY] = "https"


def _on_secure_page(request: HttpRequest) -> bool:
    """Nobody vouches for a hand-made tunnel, but the browser says which page of ours it is on."""
    page = request.headers.get("Origin") or request.headers.get("Referer", "")
    own = f"https://{request.headers.get('Host')}/"
    return not settings.PUBLIC_URL and f"{page}/".startswith(own)


class OriginMiddleware(MiddlewareMixin):
    """The API has no CSRF token, and some of it needs no key. Scripts send no `Origin`."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        origin = request.headers.get("Origin")
        if origin is None or request.method in ("GET", "HEAD"):
            return None
        keyless = not bearer_key(request.headers.get("Authorization", ""))
        if not (keyless and request.path.startswith("/api/")):
            return None
        own = is_own(origin, request.get_host(), by_tunnel(request))
        return None if own else refused(request, foreign_page())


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
