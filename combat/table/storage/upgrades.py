"""Dice text of format 1, where anything after a roll's first word was a label.

What today's reader would refuse is rewritten so that it goes on rolling, with no word lost.
"""

import re
from functools import lru_cache
from typing import Any

from combat.dice.fields import Reads, meant
from combat.dice.limits import MAX_LENGTH
from combat.dice.notation import parse
from combat.dice.terms import Term
from combat.model import Json
from combat.refusal import Refusal

_FIELDS: dict[str, Reads] = {
    "attack": "check",
    "reaction": "check",
    "initiative": "check",
    "damage": "amount",
    "heals": "amount",
    "power": "amount",
    "dice": None,
}
_HOLDERS = ("tables", "tokens", "library", "pending", "fights", "blows")
_EXPLODES = re.compile(r"(?<=[0-9%])\s*x\s*(?=[0-9])", re.IGNORECASE)


def upgrade_dice(record: Json) -> Json:
    """An entry or a snapshot."""
    if "changes" in record:
        changes = record["changes"]
        return record | {"changes": [_within(c) if c[0] in _HOLDERS else c for c in changes]}
    entities = record["entities"]
    return record | {
        "entities": entities | {n: _within(entities[n]) for n in _HOLDERS if n in entities},
        "history": list(map(upgrade_dice, record["history"])),
    }


def _within(value: Any, name: str = "") -> Any:
    if isinstance(value, dict):
        return {key: _within(each, key) for key, each in value.items()}
    if isinstance(value, list):
        return [_within(each) for each in value]
    return _kept(value, _FIELDS[name]) if name in _FIELDS and isinstance(value, str) else value


@lru_cache(256)
def _kept(text: str, reads: Reads) -> str:
    if len(text) > MAX_LENGTH or _term(text, reads):
        return text
    cuts = [gap.start() for gap in re.finditer(r"[\s#]+", text)] + [len(text)]
    for form in ("{}", "({})"):
        rewritten = (
            f"{form.format(_EXPLODES.sub('!', text[:cut]))} # {text[cut + 1 :]}"[
                :MAX_LENGTH
            ].rstrip("# ")
            for cut in cuts
        )
        if terms := {each: term for each in rewritten if (term := _term(each, reads))}:
            # As much of it as can be rolled, with the # as early as that allows.
            most = [*terms.values()][-1]
            return next(each for each, term in terms.items() if term == most)
    return text


def _term(text: str, reads: Reads) -> Term | None:
    try:
        return parse(meant(text, reads)).term
    except Refusal:
        return None
