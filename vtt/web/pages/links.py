"""Links that work on another device."""

from dataclasses import dataclass
from typing import Literal

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from vtt.access.host import LOOPBACK_NAMES
from vtt.access.tunnel.sharing import tunnel
from vtt.models import SeatKey, Table


@dataclass(frozen=True)
class Link:
    url: str

    @property
    def qr(self) -> str:
        return segno.make_qr(self.url).svg_data_uri(scale=4, light="#fff", border=3)


def seat_path(key: SeatKey) -> str:
    """The key follows a #, which browsers keep out of requests, and so out of every log."""
    return f"{reverse('seat')}#{key.key}"


def invite_path(table: Table) -> str:
    return f"{reverse('join')}#{table.invite}"


def reach(request: HttpRequest) -> Literal["lan", "loopback", "hosted"]:
    if settings.PUBLIC_URL or tunnel.status.address:
        return "hosted"
    if settings.LAN_ADDRESSES:
        return "lan"
    return "loopback" if split_domain_port(request.get_host())[0] in LOOPBACK_NAMES else "hosted"


def links(request: HttpRequest, path: str) -> list[Link]:
    """One for each address that others might reach, the likeliest first."""
    if settings.PUBLIC_URL:
        return [Link(settings.PUBLIC_URL + path)]
    host, port = split_domain_port(request.get_host())
    lan = settings.LAN_ADDRESSES if host in LOOPBACK_NAMES else []
    addresses = [tunnel.status.address, *(f"http://{each}:{port or 80}" for each in lan)]
    found = [Link(address + path) for address in addresses if address]
    return found or [Link(request.build_absolute_uri(path))]
