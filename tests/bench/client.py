"""The one client that times both servers. It reads the clock first, and parses afterwards."""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager
from time import perf_counter
from typing import NamedTuple

from websockets.asyncio.client import connect

from tests.support.clients import PATIENCE, message

PAUSE = 0.005  # before each timed message, so that it finds the server at rest
_PATCH = '{"type":"patch"'


class Timed(NamedTuple):
    ms: float
    heard: object


class Refused(Exception):
    """A command that was to be timed."""


class Line:
    def __init__(self, socket):
        self.socket = socket
        self.refusal = _PATCH  # how it would begin, for the command whose patch is awaited
        self.patches, self.replies = asyncio.Queue(), asyncio.Queue()

    async def listen(self):
        async for text in self.socket:
            now = perf_counter()
            if text.startswith((_PATCH, self.refusal)):
                self.patches.put_nowait((now, text))
            elif text.startswith('{"type":"reply"'):
                self.replies.put_nowait((now, text))

    async def send(self, sent):
        text = json.dumps(sent)
        start = perf_counter()
        await self.socket.send(text)
        return start

    async def ask(self, kind, /, **fields):
        """The time until the reply, and the whole reply."""
        await asyncio.sleep(PAUSE)
        async with asyncio.timeout(PATIENCE):
            start = await self.send(message(kind, **fields))
            end, text = await self.replies.get()
        return Timed((end - start) * 1000, json.loads(text))


class Group:
    """The sockets of one table, with one message under way at a time."""

    def __init__(self, lines):
        self.lines = lines

    async def tell(self, sender, sent):
        """The time until the last socket has its patch, and each socket's patch as it came."""
        await asyncio.sleep(PAUSE)
        own = self.lines[sender]
        own.refusal = f'{{"type":"reply","id":"{sent["id"]}","error"'
        async with asyncio.timeout(PATIENCE):
            start = await own.send(sent)
            first = await own.patches.get()
            if first[1].startswith(own.refusal):
                raise Refused(sent, first[1])
            heard = [first if line is own else await line.patches.get() for line in self.lines]
        return Timed((max(at for at, _ in heard) - start) * 1000, [text for _, text in heard])


@asynccontextmanager
async def lines_to(server, table, keys):
    address = f"ws://127.0.0.1:{server.port}/ws/tables/{table}"
    async with AsyncExitStack() as stack:
        lines = []
        for key in keys:
            opening = connect(
                address,
                additional_headers={"Authorization": f"Bearer {key}"},
                proxy=None,
                open_timeout=PATIENCE,
                ping_interval=None,
            )
            lines.append(line := Line(await stack.enter_async_context(opening)))
            stack.callback(asyncio.create_task(line.listen()).cancel)
        yield lines
