"""Telling the host's own browser from everyone else's."""

from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest

from vtt.access.origins import by_tunnel

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
# How the headers begin that proxies and tunnels add.
_RELAYED = (
    "forwarded",
    "x-forwarded-",
    "x-real-ip",
    "x-original-",
    "via",
    "cf-",
    "cdn-loop",
    "true-client-ip",
    "tailscale-",
    "ngrok-",
)


def is_hosts_own(request: HttpRequest) -> bool:
    """Straight from this computer, and from a page that was too.

    A proxy on this computer also connects from loopback, so any sign of one counts against it.
    """
    scope = getattr(request, "scope", {})
    if (
        not scope.get("client")
        or by_tunnel(scope)
        or settings.PUBLIC_URL
        or scope["http_version"] == "1.0"
    ):
        return False
    (peer, _), (own, port) = scope["client"], scope["server"]
    names = (*LOOPBACK_NAMES, f"[{own}]" if ":" in own else own)
    host = request.headers.get("Host", "")
    pages = (request.headers.get(name) for name in ("Origin", "Referer"))
    return (
        (peer == own or ip_address(peer).is_loopback)
        and host in (name if port == 80 else f"{name}:{port}" for name in names)
        and not any(name.lower().startswith(_RELAYED) for name in request.headers)
        and all(f"{page}/".startswith(f"http://{host}/") for page in pages if page)
    )
