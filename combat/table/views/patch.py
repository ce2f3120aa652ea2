"""The difference between two views of one seat."""

from collections.abc import Iterator
from itertools import compress, islice
from operator import is_not
from typing import Any

from combat.model import Json
from combat.table.state.log import LOG_LINES
from combat.table.state.tracked_dict import differing

# Sections that are sent entity by entity. The rest are sent whole.
_BY_ID = {"seats", "terrain", "walls", "tokens", "areas", "prompts", "pending", "scenes", "library"}
_BY_ID |= {"marks", "notes", "traps", "lights", "light", "sight", "explored", "fixtures"}
_BY_ID |= {"passages", "elsewhere", "props", "pages", "pictures", "saved_rolls"}
_SHORT_ORDER = 8


def diff(old: Json, new: Json) -> Json:
    return {
        "type": "patch",
        "from": old["seq"],
        "to": new["seq"],
        "changes": [
            c for name in touched(old, new) for c in changes_to(name, old[name], new[name])
        ],
        "log": _new_lines(old["log"], new["log"]),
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


def touched(old: Json, new: Json) -> Iterator[str]:
    """The sections that may have changes."""
    replaced = compress(new, map(is_not, new.values(), map(old.__getitem__, new)))
    return (name for name in replaced if name not in ("seq", "log") and (old[name] or new[name]))


def changes_to(section: str, before: Any, after: Any) -> list[list[object]]:
    if section in _BY_ID:
        return _by_id(section, before, after)
    if before == after:
        return []
    by_field = section == "turn" and _same_order(before, after)
    return _by_id(section, before, after) if by_field else [[section, None, after]]


def _by_id(section: str, before: Json, after: Json) -> list[list[object]]:
    """What is new comes last, in the order of its view, which a client's copy then has too."""
    changed = [key for key in differing(before, after) if before.get(key) != after.get(key)]
    keys = sorted(filter(before.__contains__, changed))
    if len(keys) < len(changed):
        new = set(changed).difference(keys)
        # From the end, where they mostly are.
        keys += reversed([*islice(filter(new.__contains__, reversed(after)), len(new))])
    return [[section, key, after.get(key)] for key in keys]


def _same_order(before: Json | None, after: Json | None) -> bool:
    """Whether a long turn order need not be sent again. A null would take its field out."""
    if not before or not after or len(after["order"]) <= _SHORT_ORDER:
        return False
    cleared = any(value is None and before[field] is not None for field, value in after.items())
    return not cleared and before["order"] == after["order"]


def _new_lines(old: list[Json], new: list[Json]) -> list[Json]:
    if old is new:
        return []
    # A log only grows at its end, so what is new follows the last line that the seat had.
    for index in reversed(range(len(new) if old else 0)):
        if new[index] is old[-1]:
            return new[index + 1 :]
    had = {line["id"] for line in old}
    return [line for line in new if line["id"] not in had]
