"""This process's one tunnel: starting it, following it, and stopping it. On the event loop."""

import asyncio
import re
import time
from collections.abc import Callable, Coroutine
from contextvars import Context
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Protocol
from urllib.parse import urlsplit

from django.conf import settings

from combat.model import Json
from combat.refusal import Refusal
from vtt.access.tunnel.process import Process
from vtt.access.tunnel.programs import PROGRAMS, Program, environment, installed
from vtt.live.tables import live_tables
from vtt.live.workers import in_background

SLOW_SECONDS = 10
GIVE_UP_SECONDS = 180
APPROVAL_SECONDS = 900
_LONGEST_QUOTE = 300


class Listener(Protocol):
    """A port on loopback that is the tunnel's alone."""

    def open(self) -> tuple[str, int]: ...
    def disconnect_all(self) -> None: ...


@dataclass(frozen=True)
class Status:
    phase: Literal["off", "starting", "up", "failed"] = "off"
    program: Program | None = None
    address: str = ""  # only while it is up
    problem: str = ""
    approval: str = ""
    last_words: str = ""
    # Tells a page whether what it shows is older, even after a restart.
    stamp: int = field(default_factory=lambda: time.time_ns() // 1000, compare=False)

    def news(self) -> Json:
        """For any GM. What the program said is for the host alone."""
        troubled = bool(self.problem)
        return {"type": "tunnel", "phase": self.phase, "troubled": troubled, "stamp": self.stamp}


class Tunnel:
    def __init__(self) -> None:
        self.status = Status()
        self.listener: Listener | None = None  # `play` gives it one
        self.watchers: list[Callable[[Status], Coroutine[Any, Any, None]]] = [_tell_gms]
        self.entrance: tuple[str, int] | None = None
        self._process: Process | None = None
        self._timers: list[asyncio.TimerHandle] = []
        self._starting = asyncio.Lock()
        self._offered = self._last_line = ""

    async def start(self, name: str = "") -> None:
        """With the named program, or else the first that is installed."""
        if self.listener is None:
            raise Refusal("forbidden", "This server cannot be shared through a tunnel.")
        if name and name not in PROGRAMS:
            raise Refusal("invalid", f"A tunnel is by {' or '.join(PROGRAMS)}.")
        async with self._starting:
            if self._process and self.status.phase in ("off", "failed"):
                await self._process.ended()  # Tailscale allows one funnel on a port
            if self.status.phase in ("starting", "up"):
                return
            program = next((each for each in installed() if name in ("", each.name)), None)
            if program is None:
                missing = f"{name} is not" if name else "Neither cloudflared nor Tailscale is"
                self._set(Status("failed", problem=f"{missing} installed."))
                return
            try:
                # Or every connection would inherit the context of the request that asked.
                self.entrance = self.entrance or Context().run(self.listener.open)
                self._run(program, "http://{}:{}".format(*self.entrance))
            except OSError as error:
                problem = f"{program.name} could not be started."
                self._set(Status("failed", program, problem=problem, last_words=str(error)))

    async def stop(self) -> None:
        self._end(Status())

    def _run(self, program: Program, target: str) -> None:
        command = [program.path() or program.name, *program.arguments, target]
        self._process = Process(command, environment(), self._hear, self._exited)
        self._offered = self._last_line = ""
        self._set(Status("starting", program))
        later = asyncio.get_running_loop().call_later
        self._timers = [
            later(SLOW_SECONDS, self._slow),
            later(GIVE_UP_SECONDS, lambda: None if self.status.approval else self._give_up()),
            later(APPROVAL_SECONDS, self._give_up),
        ]

    def _hear(self, line: str) -> None:
        program = self._program
        self._last_line = line[-_LONGEST_QUOTE:]
        if not self._offered and (found := re.search(program.address, line)):
            self._offered = found[0]
        if self._offered and re.search(program.connected, line):
            self._connected()
        elif problem := program.problem_in(line):
            self._change(problem=problem)
        elif program.approval and (found := re.search(program.approval, line)):
            self._change(approval=found[0])

    def _connected(self) -> None:
        self._cancel_timers()
        self._last_line = ""
        self._set(Status("up", self._program, self._offered))

    def _slow(self) -> None:
        if self.status.problem:
            return
        if self._offered:  # and no complaint, so this version may word its success otherwise
            self._connected()
        else:
            self._change(problem=f"{self._program.service} is slow to answer. Still trying.")

    def _give_up(self) -> None:
        self._fail(f"{self._program.service} gave no working address in time.")

    def _exited(self) -> None:
        if self.status.phase == "up":
            self._fail(f"{self._program.name} has stopped, so the shared link no longer works.")
        else:
            self._fail(f"{self._program.name} stopped before it had a working address.")

    def _fail(self, unexplained: str) -> None:
        was = self.status
        explained = was.phase == "starting" and was.problem in self._program.problems.values()
        problem = was.problem if explained else unexplained
        self._end(Status("failed", was.program, "", problem, was.approval, self._last_line))

    def _end(self, status: Status) -> None:
        self._cancel_timers()
        if self._process:
            self._process.end()
        if self.listener:
            # Tailscale's connections belong to its daemon, and so can outlast the command.
            self.listener.disconnect_all()
        self._set(status)

    def _cancel_timers(self) -> None:
        for timer in self._timers:
            timer.cancel()

    @property
    def _program(self) -> Program:
        assert self.status.program
        return self.status.program

    def _change(self, **fields: Any) -> None:
        self._set(replace(self.status, stamp=Status().stamp, **fields))

    def _set(self, status: Status) -> None:
        if status == self.status:
            return
        hosts = list(settings.ALLOWED_HOSTS)
        if self.status.address:
            hosts.remove(urlsplit(self.status.address).hostname or "")
        if status.address:
            hosts.append(urlsplit(status.address).hostname or "")
        settings.ALLOWED_HOSTS, self.status = hosts, status
        for watcher in self.watchers:
            in_background(watcher(status))


async def _tell_gms(status: Status) -> None:
    for live in list(live_tables().values()):
        for gm in [seat.id for seat in live.state.seats.values() if seat.is_gm]:
            await live.tell_seat(gm, status.news())


tunnel = Tunnel()
