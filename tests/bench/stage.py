"""The servers and tables of one run, each made when it is first needed."""

import re
import sys
from contextlib import ExitStack, asynccontextmanager
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple

from tests.bench import scenes
from tests.bench.client import Group, lines_to
from tests.bench.tables import Table
from tests.support.clients import message
from tests.support.server import ROOT, Server


class Scale(NamedTuple):
    usual: int = scenes.USUAL
    large: int = scenes.LARGE
    largest: int = scenes.LARGEST
    cave: int = scenes.CAVE
    lights: int = 200
    other_scenes: int = 195
    areas: int = 100
    warm_up: int = 10
    rounds: int = 10
    each_round: int = 30
    watchers: tuple[int, ...] = (10, 10, 10, *[1] * 14)  # screens on each spectator's seat
    tables: int = 100
    every: float = 2  # seconds between the commands at each of those
    picture: tuple[int, int] = (9046, 12050)


class Stage(ExitStack):
    def __init__(self, folder, scale):
        super().__init__()
        self.folder, self.scale = Path(folder), scale
        self._numbers = count()

    def new_server(self, module=None):
        folder = self.folder / f"server{next(self._numbers)}"
        folder.mkdir()
        server = Server(folder, (sys.executable, "-m", module)) if module else Server(folder)
        # Commands are still counted, but a scene is built faster than a seat may send them.
        server.env |= {"PYTHONPATH": str(ROOT), "VTT_COMMANDS_PER_SECOND": "100000"}
        return server

    @cached_property
    def server(self):
        return self.enter_context(self.new_server())

    @cached_property
    def _baseline(self):
        return self.enter_context(self.new_server("tests.bench.baseline"))

    def usual(self):
        """A new one, so that there is ground left to explore."""
        return Table(self.server, self.scale.usual)

    @cached_property
    def both_sizes(self):
        """The same moves are made at both."""
        return self.usual(), Table(self.server, self.scale.large)

    @asynccontextmanager
    async def baseline(self, sockets):
        """Gives the function that times one message through a stock group."""
        async with lines_to(self._baseline, f"t{next(self._numbers)}", [""] * sockets) as lines:
            yield lambda: Group(lines).tell(1, message("move", token="0" * 12, to=(50, 50)))

    async def in_rounds(self, *samplers, share=1):
        """Each one's samples. They take turns, so that the machine's noise falls on all alike."""
        found = [[] for _ in samplers]
        each_round = max(1, round(self.scale.each_round * share))
        for size in self.scale.warm_up, *[each_round] * self.scale.rounds:
            for samples, sample in zip(found, samplers, strict=True):
                samples += [await sample() for _ in range(size)]
        return [samples[self.scale.warm_up :] for samples in found]


def resident_mib(server, which="VmHWM"):
    """The most that it has ever had, or with `VmRSS` what it has now. Linux only."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(rf"{which}:\s*(\d+) kB", status)[1]) / 1024
