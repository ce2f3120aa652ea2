"""The real server, held to a cap on its memory."""

import re
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.server import Server

MIB = 1024 * 1024
CAP = 512 * MIB  # of what the server has ever had resident
HARD_CAP = 1024 * MIB  # of what it can allocate, and so can each process that reads an upload


class CappedServer(Server):
    def start(self):
        if not Path("/proc/self/clear_refs").exists():
            pytest.skip("Only Linux tells a process's peak of memory.")
        from resource import RLIMIT_DATA, prlimit

        super().start()
        prlimit(self.process.pid, RLIMIT_DATA, (HARD_CAP, HARD_CAP))
        return self

    @property
    def peak(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) * 1024

    def check_memory(self):
        assert self.peak < CAP

    @contextmanager
    def growing_at_most(self, mebibytes):
        self.check_memory()
        Path(f"/proc/{self.process.pid}/clear_refs").write_text("5")  # forgets the peak
        before = self.peak
        yield
        assert self.peak - before < mebibytes * MIB
