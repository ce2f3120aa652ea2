"""An entity's change as only what differs, which can be applied in either direction.

An edit is a list of steps, each of one field:

    [field, old, new]                          a value is replaced
    [field, flips]                             a block of bits is XORed with another
    [field, *path, index, removed, inserted]   a tuple, or one nested in it, is spliced
"""

import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from combat.mat.geometry.polygons import BLOCK_SIDE
from combat.refusal import Refusal
from combat.table.state.entities import KINDS, Entity
from combat.table.state.memories import unpacked

Edit = list[Sequence[Any]]

# Any other change to a token is stored whole, since its rule set upgrades it as a whole.
TURN_FIELDS = frozenset(
    ("at", "altitude_ft", "spent", "odd_diagonal", "climb_from", "used", "waived")
)
# What is large and often changes a little. None of these names a picture, which may be deleted.
EDITED = frozenset(("fights", "terrain", "explored", "known_walls", "known_terrain", "pages"))
_NEAR = 16  # items, among which a search is quicker than hashing them all


def edit_between(old: Entity | None, new: Entity | None) -> Edit | None:
    """None for a change that is to be stored whole."""
    if old is None or new is None or not (new.collection in EDITED or new.collection == "tokens"):
        return None
    edit: Edit = []
    olds, news = vars(old), vars(new)
    for name in new.__pydantic_fields__:
        was, now = olds[name], news[name]
        if was is now or was == now:
            continue
        if new.collection == "tokens" and name not in TURN_FIELDS:
            return None
        if isinstance(was, bytes):
            edit.append((name, _flips(was, now)))
        elif _is_list(was) and _is_list(now):
            edit += _splices((name,), was, now)
        else:
            edit.append((name, was, now))
    return edit


def _is_list(value: object) -> bool:
    """A tuple, other than a cell or a point."""
    return type(value) is tuple and not (value and isinstance(value[0], int | float))


def _flips(old: bytes, new: bytes) -> str:
    """What comes into sight is thin wedges, which as runs down each column take half the room."""
    flips = np.frombuffer(old, np.uint8) ^ np.frombuffer(new, np.uint8)
    packer = zlib.compressobj(1, wbits=-9, memLevel=5, strategy=zlib.Z_RLE)
    by_column = flips.reshape(-1, BLOCK_SIDE).T.tobytes()
    return b64encode(packer.compress(by_column) + packer.flush()).decode()


def _flipped(bits: bytes, flips: str) -> bytes:
    by_row = np.frombuffer(unpacked(flips), np.uint8).reshape(BLOCK_SIDE, -1).T.ravel()
    return (np.frombuffer(bits, np.uint8) ^ by_row).tobytes()


class _Keys:
    """What tells a tuple's items apart: each itself, or the first of a key and its list."""

    def __init__(self, items: tuple[Any, ...], paired: bool) -> None:
        self.all = [key for key, _ in items] if paired else items

    @cached_property
    def _places(self) -> dict[object, int]:
        return {key: place for place, key in enumerate(self.all)}

    def near(self, key: object, start: int) -> int | None:
        """How many items after `start` it comes, if it is among the next few."""
        try:
            return self.all.index(key, start, start + _NEAR) - start
        except ValueError:
            return None

    def far(self, key: object, start: int) -> int | None:
        place = self._places.get(key, -1)
        return place - start if place >= start else None


def _splices(
    path: tuple[Any, ...], old: tuple[Any, ...], new: tuple[Any, ...]
) -> Iterator[tuple[Any, ...]]:
    """In one pass. Each index counts the splices before it as made."""
    size = len(old)
    if not new or new[:size] == old:
        yield *path, size if new else 0, () if new else old, new[size:]
        return
    paired = type(old[0]) is tuple and len(old[0]) == 2 and _is_list(old[0][1])
    olds, news = _Keys(old, paired), _Keys(new, paired)
    old_keys, new_keys, new_size = olds.all, news.all, len(new)
    i = j = kept_i = kept_j = 0  # the next items, and those after the last that both have
    while i < size and j < new_size:
        if old_keys[i] is new_keys[j] or (added := news.near(old_keys[i], j)) == 0:
            if i != kept_i or j != kept_j:
                yield *path, kept_j, old[kept_i:i], new[kept_j:j]
            if paired and old[i][1] != new[j][1]:
                yield from _splices((*path, j, 1), old[i][1], new[j][1])
            i = kept_i = i + 1
            j = kept_j = j + 1
        elif added:
            j += added
        else:
            added, dropped = news.far(old_keys[i], j), olds.far(new_keys[j], i)
            if added and not (dropped and dropped < added):
                j += added
            else:
                i += 1
    if kept_i < size or kept_j < new_size:
        yield *path, kept_j, old[kept_i:], new[kept_j:]


def edited(
    collection: str,
    entity: Entity | Mapping[str, Any] | None,
    edits: Iterable[Edit],
    backward: bool = False,
) -> Entity:
    """Takes an entity or its record. What the edits leave alone is shared with it."""
    if entity is None:
        raise _misfit(collection)
    kind = KINDS[collection]
    known = vars(entity) if isinstance(entity, Entity) else entity
    fields = {name: known[name] for name in kind.__pydantic_fields__ if name in known}
    try:
        for edit in edits:
            for name, *step in reversed(edit) if backward else edit:
                if name not in fields:  # a record from before there was such a field
                    fields[name] = kind.__pydantic_fields__[name].get_default(
                        call_default_factory=True
                    )
                fields[name] = _stepped(fields[name], step, backward)
    except (LookupError, TypeError, ValueError):
        raise _misfit(collection) from None
    return kind.model_validate(fields)


def _stepped(value: Any, step: list[Any], backward: bool) -> Any:
    if len(step) == 1:
        return _flipped(unpacked(value), step[0])
    *path, old, new = step
    if backward:
        old, new = new, old
    return _spliced(value, path, old, new) if path else new


def _spliced(items: Any, path: list[Any], old: Any, new: Any) -> list[Any]:
    index, *deeper = path
    if not all(isinstance(each, list | tuple) for each in (items, old, new)):
        raise TypeError
    if type(index) is not int or not 0 <= index <= len(items) - (1 if deeper else len(old)):
        raise IndexError
    spliced = list(items)
    if deeper:
        spliced[index] = _spliced(items[index], deeper, old, new)
    else:
        spliced[index : index + len(old)] = new
    return spliced


def _misfit(collection: str) -> Refusal:
    return Refusal("invalid", f"An edit to {collection} does not fit what it changes.")
