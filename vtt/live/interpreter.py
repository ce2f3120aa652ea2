"""Settings of the interpreter and its limits, for a process that does nothing but serve tables."""

import gc
import sys
from types import ModuleType
from typing import Any

_LARGEST_ARRAY = 2 * 1024 * 1024
_OPEN_FILES = 10_240  # the most that macOS grants
_SWITCH_SECONDS = 0.0005
_FULL_COLLECTION_EVERY = 30  # of the middle generation's, where Python has 10
_MOST_TABLES = 20  # or one busy table among many idle ones would pile up too much


class _Unused(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return None


def leave_out_unused() -> None:
    """Before Daphne is imported. TLS is a proxy's job and nothing speaks WAMP: together 12 MiB."""
    modules: dict[str, Any] = sys.modules
    modules.setdefault("OpenSSL", None)  # as if not installed, which Twisted allows for
    modules.setdefault("autobahn.twisted.wamp", _Unused("autobahn.twisted.wamp"))


def allow_many_files() -> None:
    """Each connection is one, and macOS starts a program with a limit of 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def collect_for(tables: int) -> None:
    """Each open table makes a full collection slower and sooner due, so they are spaced out."""
    every = _FULL_COLLECTION_EVERY * min(max(1, tables), _MOST_TABLES)
    gc.set_threshold(*gc.get_threshold()[:2], every)


def settle() -> None:
    """Once all the code is loaded."""
    # A full collection stops every table, so it skips the code's own objects and comes seldom.
    gc.collect()
    gc.freeze()
    # glibc hands freed memory back, and so faults it in again for each of a move's arrays, unless
    # it has once seen a larger block freed.
    bytes(_LARGEST_ARRAY)
    collect_for(tables=0)
    # A move lets go of the interpreter at many calls to numpy, SQLite or a socket. Beside a long
    # job in another thread, it waits this long each time to get it back.
    sys.setswitchinterval(_SWITCH_SECONDS)
