"""Runs jobs on uploads one at a time, each in a low-priority process that ends with it.

So decoding takes neither the tables' interpreter nor, afterwards, their memory, and a decoder
that crashes takes nothing with it.
"""

import asyncio
import logging
import os
import pickle
import secrets
import shutil
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

from django.conf import settings
from filelock import BaseFileLock, Timeout

from combat.refusal import Refusal
from vtt.live.workers import broken, cannot_save
from vtt.storage.data_dir import lock_named

T = TypeVar("T")
Progress = Callable[[float], Awaitable[None]]

logger = logging.getLogger(__name__)
_ROOT = Path(__file__).resolve().parents[2]
_FRUGAL = {
    "OPENBLAS_NUM_THREADS": "1",  # each of numpy's threads would set memory aside, for nothing
    "RUST_BACKTRACE": "0",  # out of memory, pydantic's core deadlocks while it prints one
}


class JobQueue:
    """One for all the processes on a data folder, since they share the machine's memory too."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._busy = asyncio.Lock()
        self.length = 0  # in this process, with the job under way

    @property
    def _top(self) -> Path:
        return Path(settings.DATA_DIR, f"unfinished-{self._name}")

    def lock(self) -> BaseFileLock:
        return lock_named(self._name)

    def clear(self) -> None:
        shutil.rmtree(self._top, ignore_errors=True)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[Path]:
        """Wait for the jobs ahead, and have an empty folder to work in."""
        # A new name, since a killed server's job can outlive it for a moment.
        folder = self._top / secrets.token_hex(4)
        self.length += 1
        try:
            async with self._busy, holding(self.lock()):
                try:
                    await uninterrupted(asyncio.to_thread(self.clear))  # what a killed server left
                    await uninterrupted(asyncio.to_thread(folder.mkdir, parents=True))
                    yield folder
                finally:
                    await uninterrupted(asyncio.to_thread(self.clear))
        except OSError:
            logger.exception("Storing an upload failed")
            raise cannot_save() from None
        finally:
            self.length -= 1


# Three, so that a portrait never waits for a large map, nor a map for a whole table.
MAP_JOBS, PORTRAIT_JOBS, IMPORT_JOBS = JobQueue("map"), JobQueue("portrait"), JobQueue("import")


@asynccontextmanager
async def holding(lock: BaseFileLock) -> AsyncIterator[None]:
    while not lock.is_locked:
        try:
            lock.acquire(blocking=False)
        except Timeout:
            await asyncio.sleep(0.1)
    try:
        yield
    finally:
        lock.release()


async def uninterrupted(work: Awaitable[T]) -> T:
    """Seen through even if the sender hangs up, so that no thread outlasts its turn."""
    task = asyncio.ensure_future(work)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        await asyncio.gather(task, return_exceptions=True)
        raise


async def in_subprocess(
    job: Callable[..., T],
    *arguments: object,
    progress: Progress | None = None,
    died: Callable[[], Refusal] = broken,
) -> T:
    """Call `job(*arguments, report)` in a process of its own."""
    # Not asyncio's subprocesses, which Daphne's event loop lacks on Windows.
    process = await asyncio.to_thread(_start, job, arguments)
    try:
        while True:
            kind, value = await asyncio.to_thread(_next_report, process, died)
            if kind == "done":
                outcome: T = value
                return outcome
            if kind != "progress":
                raise Refusal(*value) if kind == "refused" else value
            if progress:
                await progress(value)
    finally:
        process.kill()
        await asyncio.to_thread(process.wait)


def _start(job: object, arguments: object) -> "subprocess.Popen[bytes]":
    paths = filter(None, [str(_ROOT), os.environ.get("PYTHONPATH")])
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "vtt.pictures.job_process"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | _FRUGAL | {"PYTHONPATH": os.pathsep.join(paths)},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
    assert process.stdin
    with process.stdin as orders:
        pickle.dump((job, arguments), orders)
    return process


def _next_report(process: "subprocess.Popen[bytes]", died: Callable[[], Refusal]) -> Any:
    assert process.stdout
    try:
        return pickle.load(process.stdout)
    except (EOFError, pickle.UnpicklingError):
        raise died() from None
