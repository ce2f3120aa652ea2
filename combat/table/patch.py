"""The difference between two views of one seat."""

from collections.abc import Iterator

from combat.model import Json
from combat.table.story import LOG_LINES

# Sections that are sent entity by entity. The rest are sent whole.
_BY_ID = {"seats", "terrain", "walls", "tokens", "areas", "prompts", "pending", "scenes", "library"}
_BY_ID |= {"marks", "notes", "traps", "lights", "sight", "explored", "fixtures"}


def diff(old: Json, new: Json) -> Json:
    had = {line["id"] for line in old["log"]}
    return {
        "type": "patch",
        "from": old["seq"],
        "to": new["seq"],
        "changes": list(_changes(old, new)),
        "log": [line for line in new["log"] if line["id"] not in had],
    }


def patched(view: Json, patch: Json) -> Json:
    """What a client does with a patch."""
    view = view | {"seq": patch["to"], "log": (view["log"] + patch["log"])[-LOG_LINES:]}
    for section, entity_id, value in patch["changes"]:
        if entity_id is None:
            view[section] = value
        elif value is None:
            view[section] = {key: each for key, each in view[section].items() if key != entity_id}
        else:
            view[section] = view[section] | {entity_id: value}
    return view


def _changes(old: Json, new: Json) -> Iterator[list[object]]:
    for section, after in new.items():
        before = old[section]
        if section in ("seq", "log") or before is after:
            continue
        if section in _BY_ID:
            yield from ([section, gone, None] for gone in before if gone not in after)
            for key, value in after.items():
                if value is not before.get(key) and value != before.get(key):
                    yield [section, key, value]
        elif before != after:
            yield [section, None, after]
