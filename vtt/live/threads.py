"""A pool of threads that always uses the one that worked last.

The standard pool takes them in rotation. Each has its own connection to SQLite, which drops its
cached pages whenever another has written.
"""

import atexit
from collections import deque
from collections.abc import Callable
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Job(Generic[T]):
    _value: T
    _error: BaseException | None = None
    # Called in its thread. Whoever sets this must then look whether the job is `done` already.
    on_done: Callable[[], object] | None = None
    done = False

    def __init__(self, work: Callable[[], T]) -> None:
        self._work = work
        self._unfinished = Lock()
        self._unfinished.acquire()
        self._claimed = Lock()

    def run(self) -> None:
        """In this thread, unless another has begun it."""
        if self._claimed.acquire(blocking=False):
            self._do()
            self._announce()

    def wait(self, seconds: float = -1) -> bool:
        if finished := self._unfinished.acquire(timeout=seconds):
            self._unfinished.release()
        return finished

    def result(self) -> T:
        """Once it is done, and only once."""
        # Its traceback holds the job, so keeping it would leave both to the garbage collector.
        error, self._error = self._error, None
        try:
            if error is not None:
                raise error
        finally:
            del error
        return self._value

    def _do(self) -> None:
        try:
            self._value = self._work()
        except BaseException as error:
            self._error = error

    def _announce(self) -> None:
        self.done = True
        if self.on_done:
            self.on_done()
        self._unfinished.release()


class Pool:
    def __init__(self, threads: int, name: str) -> None:
        self._unstarted, self._name = threads, name
        self._idle: list[SimpleQueue[Job[Any]]] = []  # each thread's inbox
        self._backlog: deque[Job[Any]] = deque()
        self._lock = Lock()
        self.unfinished: set[Job[Any]] = set()
        atexit.register(self._finish)

    def start(self, work: Callable[[], T]) -> Job[T]:
        job = Job(work)
        with self._lock:
            if not self._idle and self._unstarted:
                inbox = SimpleQueue[Job[Any]]()
                Thread(target=self._serve, args=[inbox], name=self._name, daemon=True).start()
                self._idle.append(inbox)
                self._unstarted -= 1
            self.unfinished.add(job)
            if self._idle:
                self._idle.pop().put(job)
            else:
                self._backlog.append(job)
        return job

    def _serve(self, inbox: SimpleQueue[Job[Any]]) -> None:
        while True:
            job = inbox.get()
            if ours := job._claimed.acquire(blocking=False):
                job._do()
            # Before anyone hears, so that their next job comes to this thread.
            with self._lock:
                self.unfinished.remove(job)
                if self._backlog:
                    inbox.put(self._backlog.popleft())
                else:
                    self._idle.append(inbox)
            if ours:
                job._announce()
            del job  # or an idle thread would keep a table in memory

    def _finish(self) -> None:
        for job in list(self.unfinished):
            job.wait()
