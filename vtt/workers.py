"""Threads for rules and storage.

Channels' own helpers share one thread among all sockets, so one slow call would stall every table.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import DatabaseError, connection

from combat.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")

logger = logging.getLogger(__name__)
_pool = ThreadPoolExecutor(max_workers=8, thread_name_prefix="table")


async def in_worker(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def run() -> T:
        try:
            return job(*args, **kwargs)
        except DatabaseError:
            logger.exception("Storage failed")
            connection.close()
            raise cannot_save() from None

    return await asyncio.get_running_loop().run_in_executor(_pool, run)


def cannot_save() -> Refusal:
    message = "The server could not save that, so nothing changed. Is its disk full?"
    return Refusal("unavailable", message)


def broken() -> Refusal:
    return Refusal("unavailable", "The server hit a fault. Its log has the details.")
