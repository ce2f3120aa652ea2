"""An immutable collection of entities that remembers what was worked out from it."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, ValuesView
from functools import cached_property
from itertools import count
from typing import Any, Generic, NamedTuple, TypeVar

from combat.refusal import Refusal
from combat.table.state.tracked_dict import TrackedDict, differing

E = TypeVar("E")
T = TypeVar("T")

# By id, each entity as it was and as it is. None is for one that was not there, or is no longer.
Changes = Mapping[str, tuple[E | None, E | None]]

# Arguments come and go, so a collection would otherwise keep them all.
_MAX_KEPT = 64


class _Folded(NamedTuple):
    entities: Mapping[str, Any]
    given: tuple[object, ...]
    result: Any


class _Order:
    """Shared by collections for as long as no entity comes or goes."""

    def __init__(self, ids: Iterable[str]) -> None:
        self._ids = ids

    @cached_property
    def places(self) -> dict[str, int]:
        return dict(zip(self._ids, count()))


class Collection(Mapping[str, E], Generic[E]):
    """The game's cache. It cannot go stale, since a change makes a new collection."""

    def __init__(self, entities: dict[str, E] | None = None) -> None:
        tracked = entities if isinstance(entities, TrackedDict) else TrackedDict(entities or {})
        self._entities: TrackedDict[E] = tracked
        self._order = _Order(self._entities)
        self._derived: dict[Hashable, Any] = {}
        self._folded: dict[Hashable, _Folded] = {}
        # The latest of each fold, shared by every collection that comes of this one.
        self._latest: dict[Hashable, _Folded] = {}

    def __getitem__(self, key: str) -> E:
        return self._entities[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entities)

    def __len__(self) -> int:
        return len(self._entities)

    def __contains__(self, key: object) -> bool:
        return key in self._entities

    def get(self, key: str, default: E | None = None) -> E | None:  # type: ignore[override]
        return self._entities.get(key, default)

    def require(self, key: str, noun: str) -> E:
        """For an id that a seat sent."""
        if key not in self._entities:
            raise Refusal("not_found", f"There is no such {noun}.")
        return self._entities[key]

    def values(self) -> ValuesView[E]:
        return self._entities.values()

    def in_order(self, ids: Iterable[str]) -> list[E]:
        """Some of the entities, as `values` has them."""
        ordered = sorted(ids, key=self._order.places.__getitem__)
        return list(map(self._entities.__getitem__, ordered))

    def changed(self, updates: Mapping[str, E | None]) -> "Collection[E]":
        successor = Collection(self._entities.changed(updates))
        successor._latest = self._latest
        if len(successor) == len(self) and all(map(self._entities.__contains__, updates)):
            successor._order = self._order
        return successor

    def since(self, earlier: "Collection[E]") -> Changes[E]:
        return _changes(earlier._entities, self._entities)

    def derive(self, build: Callable[..., T], *arguments: Hashable) -> T:
        """`build(entities, *arguments)`, worked out once."""
        key = (build, arguments)
        derived = self._derived
        if key not in derived:
            if len(derived) >= _MAX_KEPT:
                derived = self._derived = {}
            derived[key] = build(self.values(), *arguments)
        result: T = derived[key]
        return result

    def fold(
        self, step: Callable[..., T], *arguments: Hashable, given: tuple[object, ...] = ()
    ) -> T:
        """Like `derive`, but brought up to date from the last result, at the cost of what changed.

        `step(last, changes, *arguments, *given)` must leave `last` as it is. At first `last` is
        None, and every entity is new. `given` is for arguments whose old values are of no further
        use: when they change, it starts afresh.
        """
        key = (step, arguments)
        folded = self._folded.get(key)
        if folded is None or folded.given != given:
            last = self._latest.get(key)
            if last is None or last.given != given:
                made = step(None, _changes({}, self._entities), *arguments, *given)
            elif changes := _changes(last.entities, self._entities):
                made = step(last.result, changes, *arguments, *given)
            else:
                made = last.result
            folded = _Folded(self._entities, given, made)
            _keep(self._folded, key, folded)
            _keep(self._latest, key, folded)
        result: T = folded.result
        return result

    def project(
        self, show: Callable[..., T | None], *arguments: Hashable, given: tuple[object, ...] = ()
    ) -> TrackedDict[T]:
        """`show(entity, *arguments, *given)` by id, less the Nones, in no set order.

        Unchanged entities are skipped, and if none that shows has changed it is the same dict.
        """
        return self.fold(_projected, show, *arguments, given=given)

    def total(self, measure: Callable[[E], float]) -> float:
        return self.fold(_total, measure)


def _changes(old: Mapping[str, E], new: Mapping[str, E]) -> Changes[E]:
    return {key: (old.get(key), new.get(key)) for key in differing(old, new)}


def _keep(kept: dict[Hashable, _Folded], key: Hashable, folded: _Folded) -> None:
    """The longest unused make way. Each step is safe while other threads do the same."""
    kept.pop(key, None)
    kept[key] = folded
    if len(kept) > _MAX_KEPT:
        for old in list(kept)[:-_MAX_KEPT]:
            kept.pop(old, None)


def _projected(
    shown: TrackedDict[T] | None, changes: Changes[E], show: Callable[..., T | None], *extra: object
) -> TrackedDict[T]:
    fresh = {key: show(new, *extra) if new else None for key, (_, new) in changes.items()}
    if shown is None:
        return TrackedDict((key, value) for key, value in fresh.items() if value is not None)
    return shown.changed(fresh)


def _total(total: float | None, changes: Changes[E], measure: Callable[[E], float]) -> float:
    gained = sum(measure(new) for _, new in changes.values() if new)
    return (total or 0) + gained - sum(measure(old) for old, _ in changes.values() if old)
