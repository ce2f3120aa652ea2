"""Entries and snapshots as JSON, in today's format. `upgrades` brings older ones up to it."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import PydanticSerializationError, from_json, to_json

from combat.model import Json, Model
from combat.refusal import Refusal
from combat.table.state.collection import Collection
from combat.table.state.entities import KINDS, Entity
from combat.table.state.entry import Change, Entry, Key
from combat.table.state.log import Log, LogLine
from combat.table.state.state import State
from combat.table.state.undo_stack import UndoItem, UndoStack
from combat.table.storage.edits import EDITED, Edit, edit_between, edited

FORMAT = 2

MAX_ENTRY_BYTES = 256 * 1024 * 1024  # held when one is stored, so that an import can rely on it

# Edits are deflated if they are this long. The upper bound is all that a reader will inflate.
_PACKED_BYTES = range(2500, 256 * 1024)

# The stored records of the entries after a `seq`, newest first.
Past = Callable[[int], Iterable[Json]]

_ENTRY, _UNDO_ITEM = TypeAdapter(Entry), TypeAdapter(UndoItem)


def as_text(record: object) -> str:
    """One line of ASCII, so its length is its size."""
    try:
        return to_json(record, ensure_ascii=True).decode()
    except PydanticSerializationError:  # half a surrogate pair, or nested very deep
        return json.dumps(record, separators=(",", ":"), default=Model.as_json)


def entry_text(entry: Entry) -> str:
    changes = _stored_changes(entry)
    text = as_text(changes)
    if len(text) in _PACKED_BYTES and any(len(change) == 3 for change in changes):
        # The collections stay readable, so that a database can pick entries by them.
        names = list(dict.fromkeys(name for name, *_ in changes))
        deflated = b64encode(zlib.compress(text.encode())).decode()
        text = as_text({"of": names, "deflated": deflated})
    rest = vars(entry) | {"format": FORMAT}
    del rest["changes"]
    return f'{as_text(rest)[:-1]},"changes":{text}}}'


def _stored_changes(entry: Entry) -> list[tuple[Any, ...]]:
    # A replay needs to know how hidden things were left, without the table as it then was.
    hidden = set(entry.retraction.hidden) if entry.retraction else ()
    return [
        (*key, edit)
        if key not in hidden and (edit := edit_between(before, after))
        else (*key, before, after)
        for key, before, after in entry.changes
    ]


def inflated(record: Json) -> Json:
    """With its changes as a list, which is how every reader here takes a record."""
    if not isinstance(packed := record.get("changes"), dict):
        return record
    with suppress(KeyError, TypeError, ValueError, zlib.error):
        inflater = zlib.decompressobj()
        text = inflater.decompress(b64decode(packed["deflated"]), _PACKED_BYTES.stop)
        if inflater.eof and isinstance(changes := _parsed(text), list):
            return record | {"changes": changes}
    raise Refusal("invalid", "Its deflated changes are damaged, or too long.")


def _parsed(text: bytes) -> object:
    try:
        return from_json(text, allow_inf_nan=False)
    except ValueError:  # as in `as_text`
        return json.loads(text, parse_constant=int)


def write_entry(entry: Entry) -> Json:
    return inflated(json.loads(entry_text(entry)))


def read_entry(record: Json, state: State) -> Entry:
    """Given the state just before it."""
    return next(read_entries([record], state))


def read_entries(records: Iterable[Json], state: State) -> Iterator[Entry]:
    """Those that follow a state, oldest first."""
    latest: dict[Key, Entity | None] = {}
    for record in records:
        changes = []
        for name, entity_id, *sides in record["changes"]:
            key = name, entity_id
            if len(sides) == 1:
                before = latest[key] if key in latest else state.find(key)
                changes.append(Change(key, before, edited(name, before, sides)))
            else:
                changes.append(_whole_change(key, sides))
            latest[key] = changes[-1].after
        yield _entry_with(record, changes)


def check_edits(record: Json, entry: Entry) -> None:
    """Reading forward takes an edit's word for what it replaces."""
    for (name, _, *sides), (_, before, after) in zip(record["changes"], entry.changes, strict=True):
        if len(sides) == 1 and edited(name, after, sides, backward=True) != before:
            raise Refusal("invalid", f"A change to {name} does not follow the last one.")


def read_retracting(record: Json) -> Entry:
    """With only its changes to what it hid, which need no state."""
    hidden = {(name, key) for name, key in (record.get("retraction") or {}).get("hidden", ())}
    stored = (((name, entity_id), sides) for name, entity_id, *sides in record["changes"])
    return _entry_with(record, (_whole_change(key, it) for key, it in stored if key in hidden))


def _entry_with(record: Json, changes: Iterable[Change]) -> Entry:
    fields: Json = record | {"changes": ()}
    fields.pop("format", None)
    # By way of an `Entry`, so that a field which it lacks is an error.
    return replace(_ENTRY.validate_python(vars(Entry(**fields))), changes=tuple(changes))


def _whole_change(key: Key, sides: list[Any]) -> Change:
    return Change(key, *(_entity(key[0], side) for side in sides))


def _entity(collection: str, stored: Entity | Json | None) -> Entity | None:
    return None if stored is None else KINDS[collection].model_validate(stored)


def story_of(record: Json) -> list[LogLine]:
    """Of an entry, with no time spent on its changes."""
    return list(map(LogLine.model_validate, record["story"]))


class Earlier:
    """A state with entries taken back, newest first. Only what is asked for is parsed."""

    def __init__(self, state: State, collections: Container[str] = KINDS) -> None:
        self._state, self._collections = state, collections
        # Each entity as it was last met whole, and the edits that lead back from there.
        self._touched: dict[Key, tuple[Entity | Json | str | None, list[Edit]]] = {}

    def take_back(self, record: Json) -> None:
        touched = self._touched
        for name, entity_id, *sides in record["changes"]:
            if name in self._collections:
                key = name, entity_id
                if len(sides) == 2:
                    touched[key] = sides[0], []
                elif key in touched:
                    touched[key][1].append(sides[0])
                else:
                    touched[key] = self._state.find(key), sides

    def read_back(self, record: Json) -> Entry:
        """Takes it back, and gives it in full."""
        keys = [(name, entity_id) for name, entity_id, *_ in record["changes"]]
        afters = list(map(self.find, keys))
        self.take_back(record)
        return _entry_with(record, map(Change, keys, map(self.find, keys), afters))

    def find(self, key: Key) -> Entity | None:
        if key not in self._touched:
            return self._state.find(key)
        stored, edits = self._touched[key]
        whole = json.loads(stored) if isinstance(stored, str) else stored
        if edits:
            entity: Entity | None = edited(key[0], whole, edits, backward=True)
        else:
            entity = _entity(key[0], whole) if isinstance(whole, dict) else whole
        self._touched[key] = entity, []
        return entity

    def state(self) -> State:
        """So far. It keeps the later state's `seq`, log and undo history."""
        keys = list(self._touched)
        self._state = self._state.apply(Change(key, None, self.find(key)) for key in keys)
        self._touched = {}
        return self._state


def summary_text(earlier: Earlier, keys: Iterable[Key], rules_version: int) -> str:
    """One record that, taken back, puts these entities as they are in `earlier`.

    The large ones are text within it, since an earlier summary replaces most of them unread.
    """
    found = ((key, earlier.find(key)) for key in keys)
    changes = [(*key, as_text(it) if it and key[0] in EDITED else it, None) for key, it in found]
    return as_text({"format": FORMAT, "rules_version": rules_version, "changes": changes})


def write_snapshot(state: State) -> Json:
    return dict(json.loads("".join(snapshot_in_pieces(state))))


def snapshot_in_pieces(state: State) -> Iterator[str]:
    """In pieces, so that a writer can pause along the way."""
    yield f'{{"format":{FORMAT},"seq":{state.seq},"rules_version":{state.rules_version},'
    yield '"entities":{'
    for number, name in enumerate(KINDS):
        yield f'{"," if number else ""}"{name}":'
        yield from _listed(getattr(state, name).values())
    yield '},"log":'
    yield from _listed(state.log)
    yield ',"history":'
    yield from _listed(_undo_records(state.history))
    yield "}"


def _listed(records: Iterable[object]) -> Iterator[str]:
    yield "["
    for number, each in enumerate(records):
        yield ("," if number else "") + as_text(each)
    yield "]"


def _undo_records(history: Iterable[UndoItem]) -> Iterator[Json]:
    """Where it can be, each side is an edit of the last that was written of that entity."""
    latest: dict[Key, Entity | None] = {}

    def side(key: Key, entity: Entity | None) -> Edit | Entity | None:
        edit, latest[key] = edit_between(latest.get(key), entity), entity
        return entity if edit is None else edit

    for item in history:
        changes = [(*key, side(key, old), side(key, new)) for key, old, new in item.changes]
        yield vars(item) | {"changes": changes}


def _undo_items(records: Iterable[Json]) -> Iterator[UndoItem]:
    latest: dict[Key, Entity | None] = {}

    def side(key: Key, stored: Edit | Json | None) -> Entity | None:
        if not isinstance(stored, list):
            latest[key] = _entity(key[0], stored)
        elif stored:
            latest[key] = edited(key[0], latest[key], [stored])
        return latest[key]

    for record in records:
        stored = (((name, entity_id), sides) for name, entity_id, *sides in record["changes"])
        changes = tuple(Change(key, side(key, old), side(key, new)) for key, (old, new) in stored)
        yield replace(_UNDO_ITEM.validate_python(record | {"changes": ()}), changes=changes)


def read_snapshot(fields: Json) -> State:
    collections: dict[str, Any] = {
        name: Collection({entity["id"]: KINDS[name].model_validate(entity) for entity in entities})
        for name, entities in fields["entities"].items()
    }
    return State(
        seq=fields["seq"],
        rules_version=fields["rules_version"],
        log=Log.of(map(LogLine.model_validate, fields["log"])),
        history=UndoStack(_undo_items(fields["history"])),
        **collections,
    )


def as_at(state: State, seq: int, past: Past) -> State:
    """Just after that entry, with no log and nothing to undo. It costs what has happened since.

    Changes keep what they replaced, so the way back runs no rule.
    """
    check_in_history(state, seq)
    earlier = Earlier(state)
    for record in past(seq):
        earlier.take_back(record)
    return replace(earlier.state(), seq=seq, log=(), history=())


def check_in_history(state: State, seq: int) -> None:
    if not 1 <= seq <= state.seq:
        raise Refusal("not_found", f"This table’s history runs from 1 to {state.seq}.")


def out_of_reach(seq: int) -> Iterable[Json]:
    """For a table that is played with no record kept."""
    raise Refusal("unavailable", "This table’s history is not at hand.")
