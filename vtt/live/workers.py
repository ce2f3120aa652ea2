"""Threads for rules and storage.

Channels' own helpers share one thread among all sockets, so one slow call would stall every table.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Hashable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from contextvars import Context
from typing import Any, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from django.db import Error, connection

from combat.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")

THREADS, THREADS_PER_TABLE, THREADS_PER_SEAT = 8, 4, 2
_SLICE_SECONDS, _GIVE_WAY_SECONDS = 0.0005, 0.01
_HEAD_START_SECONDS = 0.05

logger = logging.getLogger(__name__)
_pool = ThreadPoolExecutor(max_workers=THREADS, thread_name_prefix="table")
_helpers = ThreadPoolExecutor(max_workers=2, thread_name_prefix="helper")
_at_work: set[asyncio.Future[Any]] = set()
_running: set[asyncio.Task[None]] = set()  # the event loop holds its tasks only weakly
_queues: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()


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

    async with _head_start():
        _at_work.add(work := asyncio.get_running_loop().run_in_executor(_pool, run))
        try:
            return await work
        finally:
            _at_work.discard(work)


@asynccontextmanager
async def _head_start() -> AsyncIterator[None]:
    """A job waits for the one before it, unless that turns out to be a long one.

    Threads that run together spend a third of their time handing over the interpreter.
    """
    loop = asyncio.get_running_loop()
    # One can work while another waits for PostgreSQL.
    queue = queue_of(loop, at_once=2 if connection.vendor == "postgresql" else 1)
    await queue.acquire()
    with ExitStack() as turn:
        turn.callback(queue.release)
        turn.callback(loop.call_later(_HEAD_START_SECONDS, turn.close).cancel)
        yield


def meanwhile(job: Callable[[], T]) -> Callable[[], T]:
    """For a worker that is about to wait for the disk. Gives the function that gets the result."""
    started = _helpers.submit(job)
    return lambda: job() if started.cancel() else started.result()


async def in_spare_time(pieces: Iterable[T]) -> list[T]:
    """A little at a time, and seldom while a worker is busy.

    In a thread of its own, it would take the interpreter each time that a worker let go of it.
    """
    made, since = [], time.perf_counter()
    for piece in pieces:
        made.append(piece)
        if time.perf_counter() - since > _SLICE_SECONDS:
            # Never 0: with that, a worker that has just been given a job would not get to start.
            await asyncio.sleep(_SLICE_SECONDS)
            if _at_work:
                await asyncio.sleep(_GIVE_WAY_SECONDS)
            since = time.perf_counter()
    return made


async def in_turn(table: str, seat: str, job: Callable[[], T]) -> T:
    """In a worker, but never so many at once that other seats or tables are left without."""
    with ExitStack() as places:
        for queue in queue_of((table, seat), THREADS_PER_SEAT), queue_of(table, THREADS_PER_TABLE):
            await queue.acquire()
            places.callback(queue.release)
        work, held = _start(in_worker(job)), places.pop_all()
    # A thread runs on when its asker hangs up, so it keeps its place until it is done.
    work.add_done_callback(lambda _: held.close())
    return await asyncio.shield(work)


def queue_of(key: Hashable, at_once: int) -> asyncio.Semaphore:
    """It lasts only while someone is in it."""
    return _queues.setdefault(key, asyncio.Semaphore(at_once))


async def to_the_end(job: Coroutine[Any, Any, T]) -> T:
    """It goes on even if whoever waits for it hangs up."""
    return await asyncio.shield(_start(job))


def _start(job: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    task = asyncio.create_task(job)
    # A refusal that nobody is left to hear is no fault for the log.
    task.add_done_callback(lambda _: task.cancelled() or task.exception())
    return task


def in_background(job: Coroutine[Any, Any, None]) -> None:
    # In a context of its own, since it outlives the request that happened to start it.
    task = asyncio.create_task(job, context=Context())
    _running.add(task)
    task.add_done_callback(_running.discard)


def cannot_save() -> Refusal:
    message = "The server could not save that, so nothing changed. Is its disk full?"
    if connection.vendor == "postgresql":  # it may have committed before the connection broke
        message = (
            "The database did not confirm that, so look before you try again. "
            "Is it down, or its disk full?"
        )
    return Refusal("unavailable", message)


def broken() -> Refusal:
    return Refusal("unavailable", "The server hit a fault. Its log has the details.")
