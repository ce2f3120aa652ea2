"""Cutting the finer tiles of large pictures, while their tables play on the coarse ones.

What is left to do is told by the folders alone, so any process can take it up after a crash.
"""

import asyncio
import logging
from contextlib import suppress
from functools import cache
from pathlib import Path

from combat.refusal import Refusal
from vtt.live.workers import in_background
from vtt.pictures.cutting import cut_rest
from vtt.pictures.jobs import MAP_JOBS, Progress, in_subprocess, uninterrupted
from vtt.storage.originals import drop_original, original_in
from vtt.storage.picture_files import discard, unfinished

_RETRY_SECONDS = 60

logger = logging.getLogger(__name__)
_in_hand: set[Path] = set()
_one_at_a_time = asyncio.Lock()  # so that they give way to uploads, and not to each other


class _GiveWay(Exception):
    pass


@cache
def resume() -> None:
    """Once, for what a stopped server left."""

    async def look() -> None:
        for folder in await asyncio.to_thread(unfinished):
            finish_soon(folder)

    in_background(look())


def finish_soon(folder: Path) -> None:
    async def attempt() -> None:
        try:
            await _finish(folder)
        except Refusal as refusal:
            logger.warning("The picture in %s stays coarse for now. %s", folder, refusal.message)
            await asyncio.sleep(_RETRY_SECONDS)  # after which a request for a tile tries again
        finally:
            _in_hand.remove(folder)

    if folder not in _in_hand and original_in(folder):
        _in_hand.add(folder)
        in_background(attempt())


async def finish_table(table: str) -> None:
    for folder in await asyncio.to_thread(unfinished, table):
        await _finish(folder)


async def _finish(folder: Path) -> None:
    async def give_way(share: float) -> None:
        if MAP_JOBS.length > 1:
            raise _GiveWay

    async with _one_at_a_time:
        while original_in(folder):
            with suppress(_GiveWay):
                async with MAP_JOBS.turn() as work:
                    await finish_in_turn(folder, work, give_way)


async def finish_in_turn(folder: Path, work: Path, progress: Progress | None = None) -> None:
    """For whoever has the turn of `MAP_JOBS`, which gave them `work`."""
    original = original_in(folder)
    if original is None:
        return
    try:
        await in_subprocess(cut_rest, original, work.with_suffix(".tile"), progress=progress)
        await uninterrupted(asyncio.to_thread(drop_original, original))
    except (OSError, Refusal):
        if original_in(folder):
            raise
        # It was reclaimed, or its table deleted, which a tile may have outlived.
        if await asyncio.to_thread(folder.exists):
            await asyncio.to_thread(discard, folder)
