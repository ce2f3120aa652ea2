"""The tunnel's own port. Whatever arrives there is from outside, whatever its headers say."""

from collections.abc import Awaitable, Callable
from http import HTTPStatus
from ipaddress import ip_address
from typing import Any
from urllib.parse import quote, urlsplit

from daphne.server import Server
from twisted.internet import reactor
from twisted.internet.error import CannotListenError

from vtt.access.origins import BY_TUNNEL
from vtt.access.tunnel.sharing import tunnel

Application = Callable[[Any, Any, Any], Awaitable[None]]
_LOOPBACK = "127.0.0.1"
_REWRITTEN = (b"host", b"x-forwarded-for", b"x-forwarded-proto", b"daphne-root-path")


class TunnelListener:
    """Once open it stays so, lest another program get a port that a tunnel may still lead to."""

    def __init__(self, server: Server) -> None:
        self._server = server

    def open(self) -> tuple[str, int]:
        loop: Any = reactor
        try:
            port = loop.listenTCP(0, self._server.http_factory, interface=_LOOPBACK)
        except CannotListenError as error:
            raise OSError(str(error)) from None
        return _LOOPBACK, port.getHost().port

    def disconnect_all(self) -> None:
        for connection in list(self._server.connections):
            transport = getattr(connection, "transport", None)
            if transport and is_entrance(connection.server_addr):
                transport.abortConnection()


def is_entrance(address: Any) -> bool:
    return bool(address) and tuple(address) == tunnel.entrance


def with_tunnel(application: Application) -> Application:
    async def serve(scope: Any, receive: Any, send: Any) -> None:
        if not is_entrance(scope.get("server")):
            await application(scope, receive, send)
        elif not (address := tunnel.status.address):
            await _turn_away(scope, send, HTTPStatus.SERVICE_UNAVAILABLE)
        elif _last(scope, b"x-forwarded-proto") == "http":
            query = b"?" + scope["query_string"] if scope["query_string"] else b""
            secure = f"{address}{quote('/' + scope['path'].lstrip('/'))}".encode() + query
            await _turn_away(scope, send, HTTPStatus.PERMANENT_REDIRECT, (b"location", secure))
        else:
            await application(_as_sent(scope, address), receive, send)

    return serve


def _as_sent(scope: dict[str, Any], address: str) -> dict[str, Any]:
    """The request as the visitor's browser made it."""
    headers = [header for header in scope["headers"] if header[0] not in _REWRITTEN]
    try:
        # Cloudflare adds the visitor to the end of this header, and Tailscale replaces it.
        visitor = str(ip_address(_last(scope, b"x-forwarded-for")))
    except ValueError:
        visitor = "unknown"
    return scope | {
        BY_TUNNEL: True,
        "scheme": "https" if scope["type"] == "http" else "wss",
        "client": [visitor, 0],
        "root_path": "",
        "headers": [*headers, (b"host", urlsplit(address).netloc.encode())],
    }


def _last(scope: dict[str, Any], header: bytes) -> str:
    values = b",".join(value for name, value in scope["headers"] if name == header)
    return values.decode("latin-1").rpartition(",")[2].strip()


async def _turn_away(
    scope: dict[str, Any], send: Any, status: HTTPStatus, *headers: tuple[bytes, bytes]
) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
        return
    plain = (b"content-type", b"text/plain")
    await send(
        {"type": "http.response.start", "status": status.value, "headers": [plain, *headers]}
    )
    await send({"type": "http.response.body", "body": status.phrase.encode()})
