"""Entries and snapshots as JSON, in today's format. `upgrades` brings older ones up to it."""

import json
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import PydanticSerializationError, to_json

from combat.model import Json, Model
from combat.table.state.collection import Collection
from combat.table.state.entities import KINDS
from combat.table.state.entry import Change, Entry, Key
from combat.table.state.log import Line, Log
from combat.table.state.state import State
from combat.table.state.undo_stack import Deed, Deeds

FORMAT = 2

MAX_ENTRY_BYTES = 256 * 1024 * 1024  # held when one is stored, so that an import can rely on it

_ENTRY, _DEED = TypeAdapter(Entry), TypeAdapter(Deed)


def as_text(record: Json) -> str:
    """One line of ASCII, so its length is its size."""
    try:
        return to_json(record, ensure_ascii=True).decode()
    except PydanticSerializationError:  # half a surrogate pair, or nested very deep
        return json.dumps(record, separators=(",", ":"), default=Model.as_json)


def entry_text(entry: Entry) -> str:
    """`as_text(write_entry(entry))`, with no dicts made on the way."""
    changes = [[*key, before, after] for key, before, after in entry.changes]
    return as_text(vars(entry) | {"format": FORMAT, "changes": changes})


def write_entry(entry: Entry) -> Json:
    fields: Json = _ENTRY.dump_python(replace(entry, changes=()), mode="json")
    return fields | {"format": FORMAT, "changes": _write_changes(entry.changes)}


def read_entry(record: Json) -> Entry:
    fields = {name: value for name, value in record.items() if name != "format"}
    changes, fields["changes"] = _read_changes(fields["changes"]), ()
    # By way of an `Entry`, so that a field which it lacks is an error.
    return replace(_ENTRY.validate_python(vars(Entry(**fields))), changes=changes)


def story_of(record: Json) -> list[Line]:
    """Of an entry, with no time spent on its changes."""
    return list(map(Line.model_validate, record["story"]))


def taking_back(records: Iterable[Json], collections: Container[str] = KINDS) -> list[Change]:
    """What undoes these entries, which come newest first. Only what is put back is parsed."""
    earliest: dict[Key, Json | None] = {}
    for record in records:
        for name, entity_id, before, _ in record["changes"]:
            if name in collections:
                earliest[name, entity_id] = before
    return list(_read_changes([[*key, None, before] for key, before in earliest.items()]))


def write_snapshot(state: State) -> Json:
    return {
        "format": FORMAT,
        "seq": state.seq,
        "rules_version": state.rules_version,
        "entities": {
            name: [entity.as_json() for entity in getattr(state, name).values()] for name in KINDS
        },
        "log": [line.as_json() for line in state.log],
        "history": list(map(_write_deed, state.history)),
    }


def snapshot_in_pieces(state: State) -> Iterator[str]:
    """The text of `write_snapshot`, for a writer that must pause along the way."""
    yield f'{{"format":{FORMAT},"seq":{state.seq},"rules_version":{state.rules_version},'
    yield '"entities":{'
    for number, name in enumerate(KINDS):
        yield f'{"," if number else ""}"{name}":'
        yield from _listed(entity.as_json() for entity in getattr(state, name).values())
    yield '},"log":'
    yield from _listed(line.as_json() for line in state.log)
    yield ',"history":'
    yield from _listed(map(_write_deed, state.history))
    yield "}"


def _listed(records: Iterable[Json]) -> Iterator[str]:
    yield "["
    for number, each in enumerate(records):
        yield ("," if number else "") + as_text(each)
    yield "]"


def _write_deed(deed: Deed) -> Json:
    fields: Json = _DEED.dump_python(replace(deed, changes=()), mode="json")
    return fields | {"changes": _write_changes(deed.changes)}


def _read_deed(fields: Json) -> Deed:
    plain = _DEED.validate_python(fields | {"changes": ()})
    return replace(plain, changes=_read_changes(fields["changes"]))


def read_snapshot(fields: Json) -> State:
    collections: dict[str, Any] = {
        name: Collection({entity["id"]: KINDS[name].model_validate(entity) for entity in entities})
        for name, entities in fields["entities"].items()
    }
    return State(
        seq=fields["seq"],
        rules_version=fields["rules_version"],
        log=Log.of(map(Line.model_validate, fields["log"])),
        history=Deeds(map(_read_deed, fields["history"])),
        **collections,
    )


def _write_changes(changes: tuple[Change, ...]) -> list[list[Any]]:
    return [
        [*key, *(entity.as_json() if entity else None for entity in (before, after))]
        for key, before, after in changes
    ]


def _read_changes(changes: list[list[Any]]) -> tuple[Change, ...]:
    return tuple(
        Change((name, entity_id), *(side and KINDS[name].model_validate(side) for side in sides))
        for name, entity_id, *sides in changes
    )
