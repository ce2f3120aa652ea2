"""Threads for rules and storage.

Channels' own helpers share one thread among all sockets, so one slow call would stall every table.
"""

import asyncio
import gc
import logging
import time
from collections.abc import Callable, Coroutine, Hashable, Iterable
from contextlib import ExitStack, suppress
from contextvars import Context
from functools import cache, partial
from typing import Any, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from django.db import Error, connection

from combat.refusal import Refusal
from vtt.live.threads import Job, Pool

P = ParamSpec("P")
T = TypeVar("T")

THREADS, THREADS_PER_TABLE, THREADS_PER_SEAT = 8, 4, 2
_SLICE_SECONDS, _GIVE_WAY_SECONDS = 0.0005, 0.01
_STAND_STILL_SECONDS, _HEAD_START_SECONDS = 0.025, 0.025  # the second follows the first

logger = logging.getLogger(__name__)
_pool, _helpers = Pool(THREADS, "table"), Pool(2, "helper")
_running: set[asyncio.Task[None]] = set()  # the event loop holds its tasks only weakly
_queues: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()


async def in_worker(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await _work(partial(job, *args, **kwargs), [])


async def in_turn(table: str, seat: str, job: Callable[[], T]) -> T:
    """In a worker, but never so many at once that other seats or tables are left without."""
    queues = queue_of((table, seat), THREADS_PER_SEAT), queue_of(table, THREADS_PER_TABLE)
    return await _work(job, queues)


async def _work(work: Callable[[], T], queues: Iterable[asyncio.Semaphore]) -> T:
    """A job waits for the one before it, unless that turns out to be a long one.

    Threads that run together spend a third of their time handing over the interpreter. So the
    event loop too stands still for a short job, which also spares it being woken.
    """
    loop, places = asyncio.get_running_loop(), []
    # One can work while another waits for PostgreSQL.
    remote = _is_remote()
    turn = queue_of(loop, at_once=2 if remote else 1)
    try:
        for queue in *queues, turn:
            await queue.acquire()
            places.append(queue)
        # Garbage waits until the outcome has been sent, by when most of what was made is freed.
        gc.disable()
        job = _pool.start(partial(_with_storage, work))
    except BaseException:
        gc.enable()
        _release(places)
        raise
    if job.wait(0 if remote else _STAND_STILL_SECONDS):
        # Not at once, or a run of short jobs would keep the loop from its sockets.
        loop.call_soon(_release, places)
        loop.call_soon(gc.enable)
        return job.result()
    with ExitStack() as head_start:
        head_start.callback(places.pop().release)
        head_start.callback(loop.call_soon, gc.enable)
        head_start.callback(loop.call_later(_HEAD_START_SECONDS, head_start.close).cancel)
        # A thread runs on when its asker hangs up, so it keeps its places until it is done.
        done = _when_done(job, loop)
        done.add_done_callback(lambda _: _release(places))
        await asyncio.shield(done)
    return job.result()


def _release(places: Iterable[asyncio.Semaphore]) -> None:
    for queue in places:
        queue.release()


def _when_done(job: Job[Any], loop: asyncio.AbstractEventLoop) -> asyncio.Future[None]:
    done = loop.create_future()

    def settle() -> None:
        if not done.done():
            done.set_result(None)

    def wake() -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(settle)

    job.on_done = wake
    if job.done:
        settle()
    return done


@cache
def _is_remote() -> bool:
    return connection.vendor == "postgresql"


def _with_storage(work: Callable[[], T]) -> T:
    try:
        return work()
    except Error:
        logger.exception("Storage failed")
        connection.close()
        raise cannot_save() from None
    finally:
        if _is_remote():
            connection.close()  # which hands it back to the pool


def meanwhile(work: Callable[[], T]) -> Callable[[], T]:
    """For a worker that is about to wait for the disk. Gives the function that gets the result."""
    job = _helpers.start(work)

    def result() -> T:
        job.run()
        job.wait()
        return job.result()

    return result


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
            if _pool.unfinished:
                await asyncio.sleep(_GIVE_WAY_SECONDS)
            since = time.perf_counter()
    return made


def queue_of(key: Hashable, at_once: int) -> asyncio.Semaphore:
    """It lasts only while someone is in it."""
    return _queues.get(key) or _queues.setdefault(key, asyncio.Semaphore(at_once))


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
    if _is_remote():  # it may have committed before the connection broke
        message = (
            "The database did not confirm that, so look before you try again. "
            "Is it down, or its disk full?"
        )
    return Refusal("unavailable", message)


def broken() -> Refusal:
    return Refusal("unavailable", "The server hit a fault. Its log has the details.")
