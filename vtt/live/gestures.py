"""Passing one socket's gestures on to the rest of its live table."""

from functools import partial

from combat.model import Json
from combat.table.engine.requests import Gesture
from combat.table.views.gestures import Rest, seen_by
from vtt.live import rates, relay, wire
from vtt.live.tables import Listener, LiveTable
from vtt.live.workers import in_turn


class Gesturer:
    def __init__(self, live: LiveTable, socket: Listener) -> None:
        self.live = live
        self.socket = socket
        self._watching: set[str] = set()

    async def make(self, gesture: Gesture) -> Json:
        """Show a gesture to all who may see it, and return its maker's own picture."""
        if not (isinstance(gesture, Rest) and self._watching):  # what has begun can always end
            rates.count_look(self.live.table, self.socket.seat)
        picture = await self.show(gesture)
        relay.send(self.live.table, "gesture", seat=self.socket.seat, gesture=gesture.as_json())
        return picture

    async def show(self, gesture: Gesture) -> Json:
        """To the sockets of this process alone."""
        live, maker = self.live, self.socket.seat
        pictures: dict[str, Json] = {}
        # A rest needs no vantage, so it also ends the gesture of a seat that has been removed.
        if not isinstance(gesture, Rest):
            job = partial(seen_by, gesture, live.vantage(maker), live.online())
            pictures = await in_turn(live.table, maker, job)
        messages = {seat: self._message(gesture, picture) for seat, picture in pictures.items()}
        rest = self._message(Rest(), {})
        if gesture.lasts:
            # Only those who saw it begin hear that it ended.
            messages |= dict.fromkeys(self._watching - pictures.keys(), rest)
            self._watching = set(pictures)
        texts = {seat: wire.for_socket(message, rest) for seat, message in messages.items()}
        await live.tell(texts, but=self.socket)
        return pictures.get(maker, {})

    def _message(self, gesture: Gesture, picture: Json) -> Json:
        return {"type": "gesture", "seat": self.socket.seat, "kind": gesture.type, **picture}
