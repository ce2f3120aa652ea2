"""Entries and snapshots as JSON, in today's format. `upgrades` brings older ones up to it."""

import json
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import PydanticSerializationError, to_json

from combat.model import Json, Model
from combat.refusal import Refusal
from combat.table.state.collection import Collection
from combat.table.state.entities import KINDS
from combat.table.state.entry import Change, Entry, Key
from combat.table.state.log import Log, LogLine
from combat.table.state.state import State
from combat.table.state.undo_stack import UndoItem, UndoStack

FORMAT = 2

MAX_ENTRY_BYTES = 256 * 1024 * 1024  # held when one is stored, so that an import can rely on it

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
    return as_text(_fields(entry) | {"format": FORMAT})


def _fields(record: Entry | UndoItem) -> Json:
    changes = [[*key, before, after] for key, before, after in record.changes]
    return vars(record) | {"changes": changes}


def write_entry(entry: Entry) -> Json:
    return dict(json.loads(entry_text(entry)))


def read_entry(record: Json) -> Entry:
    fields = {name: value for name, value in record.items() if name != "format"}
    changes, fields["changes"] = _read_changes(fields["changes"]), ()
    # By way of an `Entry`, so that a field which it lacks is an error.
    return replace(_ENTRY.validate_python(vars(Entry(**fields))), changes=changes)


def story_of(record: Json) -> list[LogLine]:
    """Of an entry, with no time spent on its changes."""
    return list(map(LogLine.model_validate, record["story"]))


def taking_back(records: Iterable[Json], collections: Container[str] = KINDS) -> list[Change]:
    """What undoes these entries, which come newest first. Only what is put back is parsed."""
    earliest: dict[Key, Json | None] = {}
    for record in records:
        for name, entity_id, before, _ in record["changes"]:
            if name in collections:
                earliest[name, entity_id] = before
    return list(_read_changes([[*key, None, before] for key, before in earliest.items()]))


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
    yield from _listed(map(_fields, state.history))
    yield "}"


def _listed(records: Iterable[object]) -> Iterator[str]:
    yield "["
    for number, each in enumerate(records):
        yield ("," if number else "") + as_text(each)
    yield "]"


def _read_undo_item(fields: Json) -> UndoItem:
    plain = _UNDO_ITEM.validate_python(fields | {"changes": ()})
    return replace(plain, changes=_read_changes(fields["changes"]))


def read_snapshot(fields: Json) -> State:
    collections: dict[str, Any] = {
        name: Collection({entity["id"]: KINDS[name].model_validate(entity) for entity in entities})
        for name, entities in fields["entities"].items()
    }
    return State(
        seq=fields["seq"],
        rules_version=fields["rules_version"],
        log=Log.of(map(LogLine.model_validate, fields["log"])),
        history=UndoStack(map(_read_undo_item, fields["history"])),
        **collections,
    )


def _read_changes(changes: list[list[Any]]) -> tuple[Change, ...]:
    return tuple(
        Change((name, entity_id), *(side and KINDS[name].model_validate(side) for side in sides))
        for name, entity_id, *sides in changes
    )


def as_at(state: State, seq: int, past: Past) -> State:
    """Just after that entry, with no log and nothing to undo. It costs what has happened since.

    Changes keep what they replaced, so the way back runs no rule.
    """
    if not 1 <= seq <= state.seq:
        raise Refusal("not_found", f"This table’s history runs from 1 to {state.seq}.")
    return replace(state.apply(taking_back(past(seq))), seq=seq, log=(), history=())


def out_of_reach(seq: int) -> Iterable[Json]:
    """For a table that is played with no record kept."""
    raise Refusal("unavailable", "This table’s history is not at hand.")
