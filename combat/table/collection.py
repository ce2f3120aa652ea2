"""An immutable collection of entities that remembers what was worked out from it."""

from collections.abc import Callable, Hashable, Iterator, Mapping, ValuesView
from typing import Any, Generic, TypeVar

from combat.table.entities import Entity

E = TypeVar("E", bound=Entity)
T = TypeVar("T")


class Collection(Mapping[str, E], Generic[E]):
    """The game's only cache. It cannot go stale, since a change makes a new collection."""

    def __init__(self, entities: dict[str, E] | None = None) -> None:
        self._entities = entities or {}
        self._derived: dict[Hashable, Any] = {}
        self._projected: dict[Hashable, dict[str, Any]] = {}
        # The projections of earlier collections, each with the ids that have changed since.
        self._inherited: dict[Hashable, tuple[dict[str, Any], tuple[str, ...]]] = {}

    def __getitem__(self, key: str) -> E:
        return self._entities[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entities)

    def __len__(self) -> int:
        return len(self._entities)

    def values(self) -> ValuesView[E]:
        return self._entities.values()

    def changed(self, updates: Mapping[str, E | None]) -> "Collection[E]":
        entities = dict(self._entities)
        _merge(entities, updates)
        successor = Collection(entities)
        own = {key: (shown, ()) for key, shown in dict(self._projected).items()}
        successor._inherited = {
            key: (shown, (*stale, *updates))
            for key, (shown, stale) in list((self._inherited | own).items())[-_MAX_KEPT:]
            if len(stale) < _MAX_STALE
        }
        return successor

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

    def project(self, show: Callable[..., T | None], *arguments: Hashable) -> dict[str, T]:
        """`show(entity, *arguments)` by id, less the Nones.

        Unchanged entities are skipped, and if none that shows has changed it is the same dict.
        """
        key = (show, arguments)
        shown = self._projected.get(key)
        if shown is None:
            entities = self._entities
            shown, stale = self._inherited.get(key) or ({}, entities)
            fresh = {i: show(entities[i], *arguments) if i in entities else None for i in stale}
            if any(value is not None or i in shown for i, value in fresh.items()):
                shown = dict(shown)
                _merge(shown, fresh)
            if len(self._projected) >= _MAX_KEPT:
                self._projected = {}
            self._projected[key] = shown
        return shown


# Arguments come and go, so a collection that never changes would otherwise keep them all.
_MAX_KEPT = 64
_MAX_STALE = 200


def _merge(into: dict[str, T], updates: Mapping[str, T | None]) -> None:
    for key, value in updates.items():
        if value is None:
            into.pop(key, None)
        else:
            into[key] = value
