"""One seat's websocket."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import QueryDict, parse_cookie
from django.http.request import split_domain_port, validate_host

from combat.model import Json
from combat.refusal import Refusal
from combat.table.engine.requests import Command, Gesture, Query, Request, read_request
from combat.table.views.gestures import GESTURES, Rest
from vtt.access.claims import waiting_claims
from vtt.access.cookies import seat_at
from vtt.access.origins import bearer_key, by_tunnel, foreign_page, is_own
from vtt.access.tunnel.sharing import tunnel
from vtt.live import rates, wire
from vtt.live.broadcast import heartbeat
from vtt.live.gestures import Gesturer
from vtt.live.peers import keep_in_touch
from vtt.live.tables import Crowded, LiveTable, live_table, only_looking
from vtt.live.workers import broken, in_worker
from vtt.models import SeatKey
from vtt.storage import store

HEARTBEAT_SECONDS = 5
SEAT_GONE = 4401  # the code that its socket closes with
CROWDED = 4429
_LONGEST_ECHO = 1000

logger = logging.getLogger(__name__)

_TOO_LARGE = Refusal("too_large", "That answer is too large for the socket. Ask over HTTP.")


class SeatSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    live: LiveTable
    seat: str
    key: str
    present: bool
    holder: str
    _beating: asyncio.Task[None] | None = None

    async def __call__(
        self, scope: Json, receive: Callable[[], Awaitable[Json]], send: Any
    ) -> None:
        """Channels' own makes a task of each message, and takes it to a shared thread first."""
        self.scope, self.base_send = scope, send
        try:
            with suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
                    await asyncio.sleep(0)  # other sockets go before this one's next
        finally:
            # Not `disconnect`, which is skipped when a consumer fails or is cancelled.
            if self._beating:
                self._beating.cancel()
                await self.live.leave(self)
                with suppress(rates.TooFast):
                    await self._gesturer.make(Rest())

    async def connect(self) -> None:
        table = self.scope["url_route"]["kwargs"]["table"]
        try:
            key = await in_worker(identify, self.scope, table)
            own, self.holder, self.key = key.seat, key.seat, key.key
            rates.count_look(table, own)
            self.live = await live_table(table)
            self.seat = self.live.seen_as(own, QueryDict(self.scope["query_string"]).get("as"))
            self.present = self.seat == own
        except Refusal:
            await self.close()
            return
        await self.accept()
        self._gesturer = Gesturer(self.live, self)
        self._beating = asyncio.create_task(self._beat())
        keep_in_touch()
        try:
            is_gm, told = self.live.vantage(self.seat).seat.is_gm, tunnel.status
            # Before the first heartbeat, by which a page knows that there is no tunnel.
            if is_gm and told.phase != "off":
                await self.deliver(wire.encode(told.news()))
            await self.live.listen(self)
            if is_gm:
                await self._tell_claims()
                if tunnel.status is not told:
                    await self.deliver(wire.encode(tunnel.status.news()))
            if by_tunnel(self.scope):  # now, since nothing can be said once it has gone
                await self.deliver(wire.encode({"type": "tunnelled"}))
        except Crowded as refusal:
            reply = {"type": "reply", "id": None, "error": refusal.as_json()}
            await self.deliver(wire.encode(reply))
            await self.close(CROWDED)
        except Refusal:
            await self.dismiss()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        sent, message = bytes_data or (text_data or "").encode(), None
        try:
            if len(sent) > settings.MAX_MESSAGE_BYTES:
                raise wire.too_long()
            message = wire.decode(sent)
            outcome = await self._serve(message)
        except Refusal as refusal:
            outcome = {"error": refusal.as_json()}
        except Exception:
            # Closing would make the client resend the same message for ever.
            logger.exception("A message failed")
            outcome = {"error": broken().as_json()}
        reply = {"type": "reply", "id": _id_of(message or wire.decode_start(sent))}
        instead = reply | {"error": _TOO_LARGE.as_json()}
        await self.deliver(wire.for_socket(reply | outcome, instead))

    async def deliver(self, text: str) -> None:
        # Daphne raises for a socket that is closing, which must not keep news from the others.
        with suppress(Disconnected):
            await self.base_send({"type": "websocket.send", "text": text})

    async def dismiss(self) -> None:
        await self.close(SEAT_GONE)

    async def _serve(self, message: object) -> Json:
        session = self.live.session
        request: Request = read_request(message, (*session.commands, *session.queries, *GESTURES))
        if isinstance(request, Query) and (self.present or not request.private):
            return {"result": await self.live.ask(self.seat, request)}
        if not self.present:
            raise only_looking()
        if isinstance(request, Command):
            return await self.live.execute(self.seat, request)
        assert isinstance(request, Gesture)
        return {"result": await self._gesturer.make(request)}

    async def _tell_claims(self) -> None:
        news = await in_worker(waiting_claims, self.live, self.seat)
        if news["claims"]:
            await self.deliver(wire.encode(news))

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await self.deliver(wire.encode(heartbeat(self.live.state)))


def _id_of(message: object) -> str | int | None:
    """Even a bad id is echoed, unless it could take the reply past the socket's limit."""
    sent = message.get("id") if isinstance(message, dict) else None
    return sent if isinstance(sent, str | int) and len(str(sent)) <= _LONGEST_ECHO else None


def identify(scope: dict[str, Any], table: str) -> SeatKey:
    """This reads the database, so it belongs in a worker."""
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    host = headers.get("host", "")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        raise Refusal("forbidden", "This server does not answer to that name.")
    if key := bearer_key(headers.get("authorization", "")):
        return store.seat_with(key, table)
    if not is_own(headers.get("origin", ""), host, by_tunnel(scope)):
        raise foreign_page()
    seat = QueryDict(scope["query_string"]).get("seat")
    return seat_at(parse_cookie(headers.get("cookie", "")), table, seat)
