import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import re_path

from vtt.server.backpressure import pace_clients
from vtt.server.static_files import with_versions

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vtt.settings")
_http: Any = get_asgi_application()

from vtt.pictures import finishing  # noqa: E402  (models need Django set up)
from vtt.server.request_bodies import spool_requests  # noqa: E402
from vtt.server.tunnel_listener import with_tunnel  # noqa: E402
from vtt.web.sockets import SeatSocket  # noqa: E402

spool_requests()
pace_clients()

_sockets = URLRouter(
    [
        re_path(r"^ws/tables/(?P<table>\w+)$", SeatSocket.as_asgi()),
        re_path("", WebsocketDenier.as_asgi()),
    ]
)


_router = with_tunnel(
    ProtocolTypeRouter(
        {"http": with_versions(_http, settings.VERSIONED_URL), "websocket": _sockets}
    )
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    finishing.resume()  # here, since Daphne tells an application nothing of its start
    await _router(scope, receive, send)
