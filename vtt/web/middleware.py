"""What every request passes before it reaches a route."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from vtt.access.origins import bearer_key, foreign_page, forwarded, is_own
from vtt.web.responses import refused


class SchemeMiddleware(MiddlewareMixin):
    """Tells Django when the browser's side of a proxy or a tunnel is HTTPS."""

    def process_request(self, request: HttpRequest) -> None:
        if forwarded(request, "X-Forwarded-Proto") == "https" or _through_tunnel(request):
            request.META[settings.SCHEME_KEY] = "https"


def _through_tunnel(request: HttpRequest) -> bool:
    """Nobody vouches for a tunnel, but the browser says which page of ours it is on."""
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
        if keyless and request.path.startswith("/api/") and not is_own(origin, request.get_host()):
            return refused(request, foreign_page())
        return None
