"""A dict that can say how it differs from its relatives without being read through."""

from collections.abc import Iterable, Mapping
from itertools import compress
from operator import is_not
from typing import Any, TypeVar

K = TypeVar("K")
T = TypeVar("T")

_STEPS_KEPT = 32


# How many changes came before, and the keys that this one touched.
_Step = tuple[int, list[str]]


class TrackedDict(dict[str, T]):
    """Never changed in place. It remembers which keys the last few changes touched."""

    __slots__ = ("_steps",)

    def __init__(self, entries: Mapping[str, T] | Iterable[tuple[str, T]] = ()) -> None:
        self.update(entries)
        self._steps: tuple[_Step, ...] = ((0, []),)

    def changed(self, updates: Mapping[str, T | None]) -> "TrackedDict[T]":
        """None takes a key out. With nothing to change, it is the same dict."""
        keys = [key for key, value in updates.items() if value is not self.get(key)]
        if not keys:
            return self
        successor = TrackedDict(self)
        for key in keys:
            if (value := updates[key]) is None:
                del successor[key]
            else:
                successor[key] = value
        successor._steps = (*self._steps[-_STEPS_KEPT:], (self._steps[-1][0] + 1, keys))
        return successor


def updated(last: TrackedDict[T] | None, updates: Mapping[str, T | None]) -> TrackedDict[T]:
    """For a fold. What is new goes in by its key, so that its place tells nothing."""
    return (TrackedDict() if last is None else last).changed(dict(sorted(updates.items())))


def differing(old: Mapping[K, T], new: Mapping[K, T]) -> list[K]:
    """The keys under which the two do not hold the very same value."""
    if isinstance(old, TrackedDict) and isinstance(new, TrackedDict):
        touched = _touched(list(old._steps), list(new._steps))
        if touched is not None:
            return [key for key in touched if old.get(key) is not new.get(key)]
    gone = [] if old.keys() <= new.keys() else [key for key in old if key not in new]
    return [*gone, *compress(new, map(is_not, new.values(), map(old.get, new)))]


def _touched(ours: list[_Step], theirs: list[_Step]) -> dict[Any, None] | None:
    """The keys changed on either side since they parted, or None if that is too long ago."""
    since: list[_Step] = []
    while ours and theirs:
        if ours[-1] is theirs[-1]:
            return {key: None for _, keys in reversed(since) for key in keys}
        since.append((ours if ours[-1][0] > theirs[-1][0] else theirs).pop())
    return None
