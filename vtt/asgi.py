import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import SessionMiddlewareStack
from django.core.asgi import get_asgi_application
from django.urls import re_path

from vtt.outflow import pace_clients

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vtt.settings")
_http = get_asgi_application()

from vtt.consumer import SeatSocket  # noqa: E402  (models load only once Django is set up)
from vtt.intake import spool_requests  # noqa: E402

spool_requests()
pace_clients()

_sockets = URLRouter(
    [
        re_path(r"^ws/tables/(?P<table>\w+)$", SeatSocket.as_asgi()),
        re_path("", WebsocketDenier.as_asgi()),
    ]
)


async def _with_session(scope: Any, receive: Any, send: Any) -> None:
    """A socket only reads its session, so what it sends need not pass the check for changes."""
    stack = SessionMiddlewareStack(lambda scope, receive, _: _sockets(scope, receive, send))
    await stack(scope, receive, send)


application = ProtocolTypeRouter({"http": _http, "websocket": _with_session})
