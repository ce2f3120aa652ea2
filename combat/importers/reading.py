"""From a file's bytes to a plan. The format is told by content, never by the file's name."""

import json
from collections.abc import Callable
from dataclasses import replace

from combat.importers import donjon, uvtt, watabou
from combat.importers.foreign_json import one_line
from combat.importers.limits import MAX_NAME_LENGTH, MAX_VALUES
from combat.importers.plan import Plan
from combat.model import Json
from combat.refusal import Refusal

_WHAT_WORKS = "Maps come from Universal VTT, One Page Dungeon or donjon JSON files."

# Each format is known by any one of its sets of keys.
_UVTT_KEYS = [{"line_of_sight"}, {"resolution", "image"}, {"resolution", "format"}]
_FORMATS: tuple[tuple[str, list[set[str]], Callable[[Json], Plan]], ...] = (
    ("Universal VTT", _UVTT_KEYS, uvtt.read),
    ("One Page Dungeon", [{"rects"}], watabou.read),
    ("donjon", [{"cell_bit"}, {"cells", "rooms", "settings"}], donjon.read),
)

# What people are likely to try, and what to try in its place.
_OTHER_JSON = (
    ({"header", "world"}, "Dungeondraft’s own save file. Export it as Universal VTT."),
    ({"walls", "grid"}, f"a Foundry VTT scene. {_WHAT_WORKS}"),
    ({"type", "features"}, f"GeoJSON, as city, village and world generators write. {_WHAT_WORKS}"),
    ({"floors", "exit"}, f"a house from Watabou’s Dwellings. {_WHAT_WORKS}"),
)
_OTHER_FILES = {
    b"PK\x03\x04": "a zip archive. Unpack it, and use the map inside.",
    b"%PDF": "a PDF. Save its map as a PNG, JPEG or WebP picture.",
    b"<": f"a web page, SVG or XML. {_WHAT_WORKS}",
    b"version https://git-lfs": "a Git LFS pointer. Download the map that it stands for.",
}


def read_map(content: bytes, file_name: str) -> Plan:
    fields = _parsed(content)
    keys = fields.keys() if isinstance(fields, dict) else set()
    for title, signs, read in _FORMATS:
        if any(sign <= keys for sign in signs):
            try:
                plan = read(fields)
            except Refusal as refusal:
                message = f"This {title} file cannot be used. {refusal.message}"
                raise Refusal(refusal.code, message) from None
            stem = one_line(file_name.rsplit(".", 1)[0], MAX_NAME_LENGTH)
            return replace(plan, name=one_line(plan.name, MAX_NAME_LENGTH) or stem or title)
    what = next((what for sign, what in _OTHER_JSON if sign <= keys), None)
    raise Refusal("invalid", f"This file is {what or f'JSON, but not a map. {_WHAT_WORKS}'}")


def _parsed(content: bytes) -> Json:
    for start, what in _OTHER_FILES.items():
        if content.startswith(start):
            raise Refusal("invalid", f"This file is {what}")
    if sum(map(content.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise Refusal("too_large", f"A map file holds at most {MAX_VALUES:,} values.")
    try:
        fields: Json = json.loads(content)
    except json.JSONDecodeError as error:
        raise Refusal("invalid", f"This file is {_fault(error)}") from None
    except UnicodeDecodeError:
        raise Refusal("invalid", f"This file is not Unicode text. {_WHAT_WORKS}") from None
    except RecursionError:
        raise Refusal("invalid", "This file is nested too deeply to be a map.") from None
    except ValueError:
        raise Refusal("invalid", "This file has a number too long to read.") from None
    return fields


def _fault(error: json.JSONDecodeError) -> str:
    start = error.doc.lstrip()[:1]
    if not start:
        return "empty."
    if start not in "{[":
        return f"not JSON. {_WHAT_WORKS}"
    if error.msg != "Extra data" and not error.doc.rstrip().endswith(("}", "]")):
        return "cut short: its JSON stops before the end. Download or export it again."
    return f"damaged or cut short: its JSON breaks at line {error.lineno}, column {error.colno}."
