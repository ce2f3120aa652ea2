"""Which address and which site's page a request comes from."""

from ipaddress import IPv6Network, ip_address
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from combat.refusal import Refusal

BY_TUNNEL = "vtt.by_tunnel"  # in the scope of what came to the tunnel's own port


def by_tunnel(request: HttpRequest | dict[str, Any]) -> bool:
    """Of a request, or of a socket's scope."""
    return BY_TUNNEL in (request if isinstance(request, dict) else getattr(request, "scope", ()))


def is_own(origin: str, host: str, tunnelled: bool) -> bool:
    if tunnelled:
        return origin == f"https://{host}"
    if settings.PUBLIC_URL:
        return origin in (settings.PUBLIC_URL, f"https://{host}")
    return origin in (f"http://{host}", f"https://{host}")


def bearer_key(authorization: str) -> str | None:
    """Another site's page can make a browser send its cookies, but never this header."""
    scheme, _, key = authorization.partition(" ")
    return key if scheme.lower() == "bearer" else None


def foreign_page() -> Refusal:
    return Refusal("forbidden", "That came from a page that is not this server's.")


def address_of(request: HttpRequest) -> str:
    """On IPv6 it is the sender's whole /64, since one household can use any address in that."""
    peer = str(request.META.get("REMOTE_ADDR", ""))
    try:
        address = ip_address(forwarded(request, "X-Forwarded-For") or peer)
    except ValueError:
        return peer
    if address.version == 4:
        return str(address)
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


def forwarded(request: HttpRequest, header: str) -> str:
    """What our outermost proxy wrote. Each adds to the end, so the rest is the sender's word."""
    if not settings.PROXIES:
        return ""
    return request.headers.get(header, "").split(",")[-settings.PROXIES :][0].strip()
