"""The rough table: a GM and three players, as a real group plays.

Every connection lags. A click is sometimes doubled. A screen is reloaded while its command is on
its way. And whenever someone types, another seat acts halfway through.
"""

import asyncio
import threading
from contextlib import ExitStack, suppress
from functools import partial
from itertools import count
from random import Random

from playwright.sync_api import Locator

from tests.browser.screen import PLAIN_HOST, Screen
from tests.support.tunnels import DOMAINS

LAG_SECONDS = 0.02, 0.06  # each way
PLAYERS = 3
DOUBLED = 1 / 3


class LaggingProxy:
    """SOCKS, so that pages keep their addresses. It leads only to loopback."""

    def __enter__(self):
        self._loop, self._random = asyncio.new_event_loop(), Random(0)
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        listening = asyncio.start_server(self._serve, "127.0.0.1", 0)
        self._server = asyncio.run_coroutine_threadsafe(listening, self._loop).result()
        self.url = f"socks5://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *error):
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _close(self):
        self._server.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _serve(self, reader, writer):
        with ExitStack() as open_ends, suppress(OSError, EOFError, asyncio.CancelledError):
            open_ends.callback(writer.close)
            await reader.readexactly((await reader.readexactly(2))[1])
            writer.write(b"\x05\x00")
            by_name = (await reader.readexactly(4))[3] == 3
            host = await reader.readexactly((await reader.readexactly(1))[0] if by_name else 4)
            port = int.from_bytes(await reader.readexactly(2))
            local = host in (b"127.0.0.1", bytes([127, 0, 0, 1]), PLAIN_HOST.encode())
            if not (local or host.decode("latin-1").endswith(DOMAINS)):
                return
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            open_ends.callback(far_writer.close)
            writer.write(b"\x05\x00\x00\x01" + bytes(6))
            await asyncio.gather(self._pass(reader, far_writer), self._pass(far_reader, writer))

    async def _pass(self, reader, writer):
        due = 0
        while True:
            try:
                chunk = await reader.read(2**16)
            except OSError:
                chunk = b""
            due = max(due + 1e-6, self._loop.time() + self._random.uniform(*LAG_SECONDS))
            self._loop.call_at(due, partial(_deliver, writer, chunk))
            if not chunk:
                return await asyncio.sleep(due - self._loop.time())


def _deliver(writer, chunk):
    if not chunk:
        writer.close()
    elif not writer.is_closing():
        writer.write(chunk)


class RoughTable:
    """Makes screens, and roughens what tests do to them through Playwright's own calls."""

    def __init__(self, browser, proxy, monkeypatch, seed):
        self._browser, self._proxy, self._random = browser, proxy, Random(seed)
        self._screens, self._reloaded, self._others, self._turns = {}, set(), {}, count()
        for name in ("click", "tap"):
            monkeypatch.setattr(Locator, name, self._pressing(getattr(Locator, name)))
        monkeypatch.setattr(Locator, "fill", self._typing(Locator.fill))

    def new_screen(self, device):
        screen = Screen(self._browser, device | {"proxy": {"server": self._proxy.url}})
        self._screens[screen.page] = screen
        return screen

    def _pressing(self, press):
        def roughly(control, **options):
            screen, once = self._screens.get(control.page), partial(press, control, **options)
            if screen is None:
                return once()
            # A second click in a field or a list is no slip, and some buttons are meant to repeat.
            about = "(it) => [it.textContent, it.matches('input, select, canvas, [data-repeats]')]"
            text, spared = control.evaluate(about)
            # Not while an action waits, when the refusal is what a journey wants to read.
            ends_turn = text == "End turn" and not screen.view["pending"]
            if not spared and self._random.random() < DOUBLED:
                screen.twice(once, self._random.randrange(30, 250))
            else:
                once()
            if ends_turn and screen not in self._reloaded:
                self._reloaded.add(screen)
                screen.reload()

        return roughly

    def _typing(self, fill):
        def roughly(field, text, **options):
            screen = self._screens.get(field.page)
            plain = "(it) => ['text', 'search', 'textarea'].includes(it.type)"
            if len(text) < 2 or not (screen and "/t/" in screen.page.url and field.evaluate(plain)):
                return fill(field, text, **options)
            fill(field, text[:1], **options)
            self._interrupt(screen)
            screen.page.keyboard.insert_text(text[1:])

        return roughly

    def _interrupt(self, typist):
        """A new name makes every panel refresh, and changes nothing that a journey is about."""
        if not typist.read("state.link === 'up'"):
            return
        table = typist.page.evaluate("document.body.dataset.table")
        if other := self._others.get(table) or self._fill_seats(table):
            self._others[table], name = other, f"Latecomer {next(self._turns)}"
            other.do("rename", name=name)
            typist.until(f"Object.values(state.view.seats).some(({{name}}) => name === {name!r})")
            typist.until("!document.querySelector('.htmx-request')")

    def _fill_seats(self, table):
        """Those whom the journey lacks play by script, with no tokens. Returns one of them."""
        here = (screen for screen in self._screens.values() if table in screen.page.url)
        gm = next((s.as_script() for s in here if s.read("state.view?.you.role") == "gm"), None)
        if gm is None:
            return None
        lacking = PLAYERS - sum(seat["role"] == "player" for seat in gm.view()["seats"].values())
        others = [gm.invite_player(f"Extra {number}") for number in range(max(1, lacking))]
        for name, token in gm.view()["tokens"].items():
            if token["owner"] in {other.seat for other in others}:
                gm.do("edit_token", token=name, unclaimed=True)
                gm.do("undo", skip=True)
        return others[-1]
