"""From a file's bytes to a plan. The format is told by content, never by the file's name."""

import json

from combat.maps import uvtt
from combat.maps.plan import Plan
from combat.refusal import Refusal


def read_map(content: bytes, file_name: str) -> Plan:
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError):
        raise Refusal("invalid", "This file is not JSON.") from None
    if not isinstance(fields, dict) or "resolution" not in fields:
        raise Refusal("invalid", "This file is not a Universal VTT map.")
    return uvtt.read(fields, file_name.rsplit(".", 1)[0][:80] or "Imported map")
