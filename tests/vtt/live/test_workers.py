"""Jobs take turns at the interpreter, and no job can keep the others waiting."""

import asyncio
import gc
import threading
import time
from functools import partial

import pytest

from vtt.live import workers
from vtt.live.threads import Pool
from vtt.live.workers import in_worker


@pytest.mark.sqlite
def test_short_jobs_run_one_after_another_in_order(monkeypatch):
    monkeypatch.setattr(workers, "_HEAD_START_SECONDS", 60)
    seen = []

    def job(number):
        seen.append(number)
        time.sleep(0.002)
        seen.append(number)

    async def together():
        await asyncio.gather(*(in_worker(job, number) for number in range(5)))

    asyncio.run(together())
    assert seen == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]


def test_a_long_job_lets_the_next_one_start():
    started = threading.Event()

    async def together():
        return await asyncio.gather(in_worker(started.wait, 30), in_worker(started.set))

    assert asyncio.run(together()) == [True, None]


def test_a_job_that_fails_or_is_given_up_passes_its_turn_on(monkeypatch):
    monkeypatch.setattr(workers, "_HEAD_START_SECONDS", 60)
    given_up = threading.Event()

    async def together():
        jobs = [(given_up.wait, 30), (int, "1"), (int, "x"), (int, "2")]
        tasks = [asyncio.create_task(in_worker(*job)) for job in jobs]
        await asyncio.sleep(0)
        for task in tasks[:2]:
            task.cancel()
        given_up.set()
        async with asyncio.timeout(30):
            return await asyncio.gather(*tasks, return_exceptions=True)

    *failures, last = asyncio.run(together())
    assert [type(each) for each in failures] == [*[asyncio.CancelledError] * 2, ValueError]
    assert last == 2


def test_a_run_of_short_jobs_leaves_the_loop_its_other_work():
    async def together():
        ticks, seen = [], []

        async def tick():
            while True:
                ticks.append(None)
                await asyncio.sleep(0)

        ticking = asyncio.create_task(tick())
        for _ in range(20):
            seen.append(await in_worker(len, ticks))
        ticking.cancel()
        return seen

    assert len(set(asyncio.run(together()))) == 20


def test_a_pool_uses_the_thread_that_worked_last_and_no_more_than_it_has():
    pool, let = Pool(2, "test"), threading.Event()

    def thread():
        assert let.wait(30)
        return threading.get_ident()

    def outcome(job):
        assert job.wait(30)
        return job.result()

    crowd = [pool.start(thread) for _ in range(5)]
    let.set()
    assert len(set(map(outcome, crowd))) == 2
    assert len({outcome(pool.start(thread)) for _ in range(5)}) == 1


def test_work_that_no_helper_is_free_for_is_done_once_by_whoever_needs_it():
    let, done_in = threading.Event(), []
    busy = [workers.meanwhile(partial(let.wait, 30)) for _ in range(2)]
    workers.meanwhile(lambda: done_in.append(threading.current_thread()))()
    let.set()
    assert [result() for result in busy] == [True, True]
    assert done_in == [threading.current_thread()]


def test_garbage_is_collected_after_a_short_job_and_during_a_long_one(monkeypatch):
    def until_collecting():
        deadline = time.monotonic() + 30
        while not gc.isenabled() and time.monotonic() < deadline:
            time.sleep(0.005)
        return gc.isenabled()

    async def watch():
        during = await in_worker(gc.isenabled)
        await asyncio.sleep(0)
        return during, gc.isenabled(), await in_worker(until_collecting)

    monkeypatch.setattr(workers, "_STAND_STILL_SECONDS", 0.2)
    assert asyncio.run(watch()) == (False, True, True)
