"""Threads for rules and storage.

Channels' own helpers share one thread among all sockets, so one slow call would stall every table.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from typing import Any, ParamSpec, TypeVar

from django.db import Error, connection

from combat.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")

logger = logging.getLogger(__name__)
_pool = ThreadPoolExecutor(max_workers=8, thread_name_prefix="table")
_running: set[asyncio.Task[None]] = set()  # the event loop holds its tasks only weakly


async def in_worker(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def run() -> T:
        try:
            return job(*args, **kwargs)
        except Error:
            logger.exception("Storage failed")
            connection.close()
            raise cannot_save() from None
        finally:
            if connection.vendor == "postgresql":
                connection.close()  # which hands it back to the pool

    return await asyncio.get_running_loop().run_in_executor(_pool, run)


def in_background(job: Coroutine[Any, Any, None]) -> None:
    # In a context of its own, since it outlives the request that happened to start it.
    task = asyncio.create_task(job, context=Context())
    _running.add(task)
    task.add_done_callback(_running.discard)


def cannot_save() -> Refusal:
    message = "The server could not save that, so nothing changed. Is its disk full?"
    return Refusal("unavailable", message)


def broken() -> Refusal:
    return Refusal("unavailable", "The server hit a fault. Its log has the details.")
