"""Where a request comes from, as far as the proxies in front can be believed."""

from ipaddress import IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest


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
