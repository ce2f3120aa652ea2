"""Hints to the server's other processes, through the channel layer.

The database holds the truth, so a hint can be late or lost, and no command ever waits for one.
"""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import cache

from channels.layers import get_channel_layer
from django.conf import settings

from combat.model import Json
from vtt.live.workers import in_background

_GROUP = "tables"
_ORIGIN = secrets.token_hex(8)
_BACKLOG = 1000
_PATIENCE = 2  # seconds

logger = logging.getLogger(__name__)
# It logs a traceback for each second without Redis. `_post` says so once.
logging.getLogger("channels_redis.pubsub").setLevel(logging.CRITICAL)


def send(table: str, kind: str, **fields: object) -> None:
    if settings.REDIS_URL:
        with suppress(asyncio.QueueFull):
            _outbox().put_nowait({"type": kind, "table": table, "origin": _ORIGIN, **fields})


async def hints() -> AsyncIterator[Json]:
    """Those of the other processes. Once it has joined, the layer rejoins a restarted Redis."""
    layer = get_channel_layer()
    while True:
        try:
            channel = await layer.new_channel()
            await layer.group_add(_GROUP, channel)
            break
        except Exception:
            await asyncio.sleep(_PATIENCE)
    while True:
        hint = await layer.receive(channel)
        if hint["origin"] != _ORIGIN:
            yield hint


@cache
def _outbox() -> asyncio.Queue[Json]:
    outbox = asyncio.Queue[Json](_BACKLOG)
    in_background(_post(outbox))
    return outbox


async def _post(outbox: asyncio.Queue[Json]) -> None:
    layer, working = get_channel_layer(), True
    while True:
        hint = await outbox.get()
        try:
            async with asyncio.timeout(_PATIENCE):
                await layer.group_send(_GROUP, hint)
            working = True
        except Exception as error:
            if working:
                logger.error("Redis does not answer, so other processes hear late: %r", error)
            working = False
            # By the time that it is back, these would be stale.
            while not outbox.empty():
                outbox.get_nowait()
