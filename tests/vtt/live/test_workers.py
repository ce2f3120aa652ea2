"""Jobs take turns at the interpreter, and no job can keep the others waiting."""

import asyncio
import threading
import time

import pytest

from vtt.live import workers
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

    async def together():
        jobs = [(time.sleep, 0.01), (int, "1"), (int, "x"), (int, "2")]
        tasks = [asyncio.create_task(in_worker(*job)) for job in jobs]
        await asyncio.sleep(0)
        for task in tasks[:2]:
            task.cancel()
        async with asyncio.timeout(30):
            return await asyncio.gather(*tasks, return_exceptions=True)

    *failures, last = asyncio.run(together())
    assert [type(each) for each in failures] == [*[asyncio.CancelledError] * 2, ValueError]
    assert last == 2
