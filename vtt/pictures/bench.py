"""Runs jobs on uploads one at a time, each in a low-priority process that ends with it.

So decoding takes neither the tables' interpreter nor, afterwards, their memory, and a decoder
that crashes takes nothing with it.
"""

import asyncio
import logging
import os
import pickle
import shutil
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

from django.conf import settings

from combat.refusal import Refusal
from vtt.workers import broken, cannot_save

T = TypeVar("T")
Progress = Callable[[float], Awaitable[None]]

logger = logging.getLogger(__name__)
_ROOT = Path(__file__).resolve().parents[2]


class Bench:
    def __init__(self, name: str) -> None:
        self._name = name
        self._busy = asyncio.Lock()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[Path]:
        """Wait for the bench, and have an empty folder to work in."""
        folder = Path(settings.DATA_DIR, f"unfinished-{self._name}")
        async with self._busy:
            try:
                await _clear(folder)  # a killed server leaves its work behind
                await asyncio.to_thread(folder.mkdir)
                yield folder
            except OSError:
                logger.exception("Storing a picture failed")
                raise cannot_save() from None
            finally:
                await _clear(folder)


async def _clear(folder: Path) -> None:
    await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)


async def apart(job: Callable[..., T], *arguments: object, progress: Progress | None = None) -> T:
    """Call `job(*arguments, report)` in a process of its own."""
    # Not asyncio's subprocesses, which Daphne's event loop lacks on Windows.
    cutter = await asyncio.to_thread(_start, job, arguments)
    try:
        while True:
            kind, value = await asyncio.to_thread(_news, cutter)
            if kind == "done":
                outcome: T = value
                return outcome
            if kind != "progress":
                raise Refusal(*value) if kind == "refused" else value
            if progress:
                await progress(value)
    finally:
        cutter.kill()
        await asyncio.to_thread(cutter.wait)


def _start(job: object, arguments: object) -> "subprocess.Popen[bytes]":
    paths = filter(None, [str(_ROOT), os.environ.get("PYTHONPATH")])
    cutter = subprocess.Popen(
        [sys.executable, "-P", "-m", "vtt.pictures.cutter"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
    assert cutter.stdin
    with cutter.stdin as orders:
        pickle.dump((job, arguments), orders)
    return cutter


def _news(cutter: "subprocess.Popen[bytes]") -> Any:
    assert cutter.stdout
    try:
        return pickle.load(cutter.stdout)
    except (EOFError, pickle.UnpicklingError):
        raise broken() from None
