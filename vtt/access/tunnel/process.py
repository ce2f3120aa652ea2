"""A program that ends with the server, and whose output is heard on the event loop."""

import asyncio
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_WATCHDOG = Path(__file__).with_name("watchdog.py")
_LONGEST_LINE = 2000


class Process:
    """By a thread, since the event loop that Daphne uses on Windows can start no process."""

    def __init__(
        self,
        command: list[str],
        environment: dict[str, str],
        on_line: Callable[[str], None],
        on_exit: Callable[[], None],
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self._wanted = True
        # Apart from the terminal, so that Ctrl+C stops the server first and is no tunnel's failure.
        self._watchdog = subprocess.Popen(
            [sys.executable, "-I", "-S", str(_WATCHDOG), *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        threading.Thread(target=self._read, args=(on_line, on_exit), daemon=True).start()

    def end(self) -> None:
        """Nothing more is heard of it."""
        self._wanted = False
        assert self._watchdog.stdin
        self._watchdog.stdin.close()

    async def ended(self) -> None:
        await asyncio.to_thread(self._watchdog.wait)

    def _read(self, on_line: Callable[[str], None], on_exit: Callable[[], None]) -> None:
        assert self._watchdog.stdout
        with self._watchdog.stdout as output:
            while line := output.readline(_LONGEST_LINE):
                # A terminal would obey some characters rather than show them.
                if text := "".join(filter(str.isprintable, line.decode(errors="replace"))).strip():
                    self._tell(on_line, text)
        self._watchdog.wait()
        self._tell(on_exit)

    def _tell(self, listener: Callable[..., None], *news: str) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(lambda: listener(*news) if self._wanted else None)
