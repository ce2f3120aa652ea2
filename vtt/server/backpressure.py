"""Back-pressure, which Daphne lacks.

Left to itself, it keeps in memory all that a client has not read, and all that one has sent.
And its way to the wire is long, for a patch that goes to fifty sockets.
"""

import asyncio
import time
from functools import lru_cache
from typing import Any

from daphne.server import Server
from daphne.ws_protocol import WebSocketFactory, WebSocketProtocol
from django.conf import settings
from twisted.internet.tcp import Connection

from vtt.live.wire import text_frame
from vtt.storage.limits import MIB

UNREAD_BYTES = 4 * MIB  # a socket that is further behind is cut off
DISCARDED_BYTES = 64 * MIB  # a longer message is not even read to its end
DOWNLOAD_AHEAD_BYTES = 2 * MIB
STALLED_SECONDS = 60

_hand_over = Server.handle_reply
_framed = lru_cache(2)(text_frame)  # many sockets in a row are sent the same


class PacedSocket(WebSocketProtocol):  # type: ignore[misc]
    maxMessagePayloadSize = maxFramePayloadSize = DISCARDED_BYTES
    failByDrop = False  # so that a close has a code and a reason
    _paused = False

    def dataReceived(self, data: bytes) -> None:
        self._dataReceived(data)  # Autobahn's own first colours a debug line, logged or not

    def onMessageBegin(self, isBinary: bool) -> None:
        super().onMessageBegin(isBinary)
        self._kept = bytearray()

    def onMessageFrameData(self, payload: bytes) -> None:
        # One byte past the limit shows that a message is too large, and its start has its id.
        self._kept += payload[: settings.MAX_MESSAGE_BYTES + 1 - len(self._kept)]

    def onMessageEnd(self) -> None:
        message, self._kept = bytes(self._kept), bytearray()
        if self.failedByMe:
            return
        self.onMessage(message, isBinary=True)
        if self.application_queue.qsize() > 1:
            self._paused = True
            self.transport.pauseProducing()

    def handle_reply(self, message: dict[str, Any]) -> None:
        # Every message gets a reply, so the last one in the queue always comes by here.
        if self._paused and self.application_queue.empty():
            self._paused = False
            self.transport.resumeProducing()
        super().handle_reply(message)

    def serverSend(self, content: Any, binary: bool = False) -> None:
        """Twisted would wait for the loop to say that the socket has space, which it mostly has."""
        transport = self.transport
        plain = isinstance(transport, Connection) and not binary  # so not TLS
        if not plain or self.state != self.STATE_OPEN or self.send_queue or _unread(transport):
            super().serverSend(content, binary)
            return
        frame = _framed(content)
        sent = transport.writeSomeData(frame) if transport.connected else 0
        # After an error too, since Twisted then meets it for itself.
        if rest := frame[sent if isinstance(sent, int) else 0 :]:
            self.sendData(rest)

    def sendData(self, *data: Any, **options: Any) -> None:
        super().sendData(*data, **options)
        if _unread(self.transport) > UNREAD_BYTES:
            self.dropConnection(abort=True)


async def _hand_over_in_step(server: Server, protocol: Any, message: dict[str, Any]) -> None:
    """A download is made no faster than it is read."""
    await _hand_over(server, protocol, message)
    if message.get("more_body"):
        transport, since = protocol.transport, time.monotonic()
        while transport.connected and _unread(transport) > DOWNLOAD_AHEAD_BYTES:
            if time.monotonic() - since > STALLED_SECONDS:
                transport.abortConnection()
            await asyncio.sleep(0.01)


def _unread(transport: Any) -> int:
    """Twisted has no public word for this."""
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


def pace_clients() -> None:
    """Daphne has no setting for either."""
    WebSocketFactory.protocol = PacedSocket
    Server.handle_reply = _hand_over_in_step
