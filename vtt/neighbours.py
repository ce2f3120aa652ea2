"""Keeping this process's rooms in step with the same tables in other processes."""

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
from vtt import relay
from vtt.gesturing import Gesturer
from vtt.rooms import Room, open_rooms
from vtt.workers import in_background

ROUND_SECONDS = 2
_SILENCE_SECONDS = 4 * ROUND_SECONDS


@dataclass
class _Faraway:
    """Stands for a socket of another process."""

    seat: str
    key: str = ""
    present: bool = True

    async def deliver(self, text: str) -> None:
        return

    async def dismiss(self) -> None:
        return


@dataclass
class _Neighbour:
    """One table in one other process."""

    room: Room
    heard_at: float = 0
    gesturers: dict[str, Gesturer] = field(default_factory=dict)
    in_order: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def gesture(self, seat: str, message: Json) -> None:
        gesturer = self.gesturers.setdefault(seat, Gesturer(self.room, _Faraway(seat)))
        gesture = read_request(message, GESTURES)
        async with self.in_order:
            if not isinstance(gesture, Rest):
                await self.room.catch_up()  # its token may have been hidden a moment ago
            await gesturer.show(gesture)


_neighbours: dict[tuple[Room, str], _Neighbour] = {}


@cache
def keep_in_touch() -> None:
    """From the first socket on. A room with none catches up when it is next asked."""
    if settings.SHARED:
        in_background(_make_rounds())
    if settings.REDIS_URL:
        in_background(_listen())


async def _listen() -> None:
    async for hint in relay.hints():
        room = open_rooms().get(hint["table"])
        if room and room.listeners:
            in_background(_hear(room, hint))


async def _hear(room: Room, hint: Json) -> None:
    origin = hint["origin"]
    neighbour = _neighbours.setdefault((room, origin), _Neighbour(room))
    neighbour.heard_at = time.monotonic()
    with suppress(Refusal):
        match hint["type"]:
            case "written":
                await room.catch_up()
            case "keys":
                await room.check_keys()
            case "gesture":
                await neighbour.gesture(hint["seat"], hint["gesture"])
            case "tell":
                await room.tell(hint["texts"])
            case "present" if room.elsewhere.get(origin) != hint["seats"]:
                room.elsewhere[origin] = hint["seats"]
                relay.send(room.table, "present", seats=room.present())
                await room.catch_up()
                await room.tell_presence()


async def _make_rounds() -> None:
    """This is what heals a lost hint, and notices a process that has died."""
    while True:
        await asyncio.sleep(ROUND_SECONDS)
        rooms = [room for room in open_rooms().values() if room.listeners]
        for room in rooms:
            relay.send(room.table, "present", seats=room.present())
        # A room that cannot be read now is tried again in the next round.
        checks = (check() for room in rooms for check in (room.catch_up, room.check_keys))
        await asyncio.gather(*checks, return_exceptions=True)
        for (room, origin), neighbour in list(_neighbours.items()):
            if time.monotonic() - neighbour.heard_at > _SILENCE_SECONDS:
                del _neighbours[room, origin]
                for gesturer in list(neighbour.gesturers.values()):
                    await gesturer.show(Rest())
                if room.elsewhere.pop(origin, None):
                    await room.tell_presence()
