"""What anyone can see on a token: an icon for each condition, and the death saves of the dying."""

from combat.rules.fifth.blocks.terms import CONDITION_NAMES
from combat.rules.fifth.creatures.conditions import condition_named
from combat.rules.fifth.creatures.stored import (
    CONCENTRATING,
    DEAD,
    INSPIRATION,
    STABLE,
    SURPRISED,
    mark_of,
    tally_of,
)
from combat.sdk import Condition, Token

# Each has a file of its name in `static/icons`. Exhaustion shows its level instead.
PICTURED = (
    *(name for name in CONDITION_NAMES if name != "Exhaustion"),
    *(CONCENTRATING, DEAD, STABLE, INSPIRATION, SURPRISED, "Dodging", "Disengaged"),
)


def marked(held: Condition) -> Condition:
    """A spell is shown as the first condition that it gives, and otherwise by its initials."""
    mark = mark_of(held)
    names = (condition_named(held.name), held.name, *(mark.conditions if mark else ()))
    if pictured := next((name for name in names if name in PICTURED), None):
        return held.but(icon=f"is-{pictured.lower()}")
    first, *rest = held.name.split()
    return held.but(badge=(first[0] + rest[-1][0]).upper()[:2]) if rest else held


def death_saves(token: Token) -> tuple[str, ...]:
    """Of a dying hero, which the whole table follows."""
    if token.sheet.get("creature") or token.sheet.get("challenge"):
        return ()
    tally = tally_of(token)
    return (f"✓{tally.successes} ✗{tally.failures}",)
