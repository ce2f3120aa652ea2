"""What the package says of a spell, as the fields of a feature."""

import re

from combat.rules.fifth.blocks.terms import ordinal
from combat.rules.fifth.content.spells.texts import text_of
from combat.sdk import Json

ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_COSTS = {"Action": "action", "Bonus": "bonus", "Reaction": "reaction"}
_DURATION = re.compile(rf"(\d+) ({'|'.join(ROUNDS_IN)})")
_RANGE = re.compile(r"(\d+) (feet|mile)")
_ON_A_CREATURE = re.compile(r"[^.]*\b(?:creatures?|corpses?|Beast)\b")


def header_of(entry: Json) -> Json:
    time, duration = entry["casting_time"], _DURATION.search(entry["duration"])
    tags = {
        entry["school"]: True,
        "ritual": "Ritual" in time,
        "verbal": _components(entry).startswith("V"),
    }
    return _aim(entry) | {
        "name": entry["name"],
        "text": f"{_summary(entry)}\n{text_of(entry)}",
        "level": entry["level"],
        "cost": _COSTS.get(re.split(r"\W", time)[0], "long"),
        "tags": [tag for tag, holds in tags.items() if holds],
        "concentration": entry["duration"].startswith("Concentration"),
        "rounds": duration and int(duration[1]) * ROUNDS_IN[duration[2]],
    }


def _components(entry: Json) -> str:
    """The package has two spellings of this key."""
    return str(entry.get("components") or entry.get("component") or "")


def _aim(entry: Json) -> Json:
    if entry["range"] == "Self":
        return {"aim": "self"}
    if entry["range"] == "Touch":
        return {"aim": "creature", "reach_ft": 5}
    far = _RANGE.fullmatch(entry["range"])
    return {
        "aim": "creature" if _ON_A_CREATURE.match(entry["description"]) else "place",
        "range_ft": far and int(far[1]) * (5280 if far[2] == "mile" else 1),
    }


def _summary(entry: Json) -> str:
    school, level = entry["school"], entry["level"]
    kind = f"{ordinal(level)}-level {school.lower()}" if level else f"{school} cantrip"
    parts = kind, entry["casting_time"], entry["range"], _components(entry), entry["duration"]
    return " · ".join(filter(None, parts))
