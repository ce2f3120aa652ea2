"""Keeping this process's live tables in step with the same tables in other processes."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

from django.conf import settings

from combat.model import Json
from combat.refusal import Refusal
from combat.table.engine.requests import read_request
from combat.table.views.gestures import GESTURES, Rest
from vtt.live import relay
from vtt.live.gestures import Gesturer
from vtt.live.tables import LiveTable, live_tables
from vtt.live.workers import in_background

ROUND_SECONDS = 2
_SILENCE_SECONDS = 4 * ROUND_SECONDS


@dataclass
class _RemoteSocket:
    """Stands for a socket of another process."""

    seat: str
    key: str = ""
    present: bool = True
    holder: str = ""

    async def deliver(self, text: str) -> None:
        return

    async def dismiss(self) -> None:
        return


@dataclass
class _Peer:
    """One table in one other process."""

    live: LiveTable
    heard_at: float = 0
    gesturers: dict[str, Gesturer] = field(default_factory=dict)
    in_order: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def gesture(self, seat: str, message: Json) -> None:
        gesturer = self.gesturers.setdefault(seat, Gesturer(self.live, _RemoteSocket(seat)))
        gesture = read_request(message, GESTURES)
        async with self.in_order:
            if not isinstance(gesture, Rest):
                await self.live.catch_up()  # its token may have been hidden a moment ago
            await gesturer.show(gesture)


_peers: dict[tuple[LiveTable, str], _Peer] = {}


@cache
def keep_in_touch() -> None:
    """From the first socket on. A live table with none catches up when it is next asked."""
    if settings.SHARED:
        in_background(_make_rounds())
    if settings.REDIS_URL:
        in_background(_listen())


async def _listen() -> None:
    async for hint in relay.hints():
        live = live_tables().get(hint["table"])
        if live and live.listeners:
            in_background(_hear(live, hint))


async def _hear(live: LiveTable, hint: Json) -> None:
    origin = hint["origin"]
    peer = _peers.setdefault((live, origin), _Peer(live))
    peer.heard_at = time.monotonic()
    with suppress(Refusal):
        match hint["type"]:
            case "written":
                await live.catch_up()
            case "keys":
                await live.check_keys()
            case "gesture":
                await peer.gesture(hint["seat"], hint["gesture"])
            case "tell":
                await live.tell(hint["texts"])
            case "present" if live.elsewhere.get(origin) != hint["seats"]:
                live.elsewhere[origin] = hint["seats"]
                relay.send(live.table, "present", seats=live.present())
                await live.catch_up()
                await live.tell_presence()


async def _make_rounds() -> None:
    """This is what heals a lost hint, and notices a process that has died."""
    while True:
        await asyncio.sleep(ROUND_SECONDS)
        watched = [live for live in live_tables().values() if live.listeners]
        for live in watched:
            relay.send(live.table, "present", seats=live.present())
        # A live table that cannot be read now is tried again in the next round.
        checks = (check() for live in watched for check in (live.catch_up, live.check_keys))
        await asyncio.gather(*checks, return_exceptions=True)
        for (live, origin), peer in list(_peers.items()):
            if time.monotonic() - peer.heard_at > _SILENCE_SECONDS:
                del _peers[live, origin]
                for gesturer in list(peer.gesturers.values()):
                    await gesturer.show(Rest())
                if live.elsewhere.pop(origin, None):
                    await live.tell_presence()
