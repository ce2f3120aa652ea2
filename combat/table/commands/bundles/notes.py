"""Writing facts in a creature's notes, as fully as there is room for."""

from collections.abc import Sequence
from typing import NamedTuple

from combat.limits import MAX_TOKEN_NOTES
from combat.table.engine.facts import Fact

_LONGEST_OPENING = 220
_FULL_FIGURES = 40  # characters, which is about an area, a save and its damage


class Noted(NamedTuple):
    notes: str
    shortened: bool
    left_out: list[Fact]


def noted(notes: str, source: str, facts: Sequence[Fact]) -> Noted:
    """Every fact's figures come first, then the opening line of each rule, then whole rules."""
    start = f"{notes}\n\nFrom its {source} sheet:".lstrip()
    room, heading = MAX_TOKEN_NOTES - len(start), None
    lines: dict[int, str] = {}
    headings: dict[int, str] = {}
    for number, fact in enumerate(facts):
        over = f"\n\n{fact.heading}" if fact.heading and fact.heading != heading else ""
        if (size := len(over) + len(line := _line(fact, ""))) <= room:
            lines[number], headings[number] = line, over
            room, heading = room - size, fact.heading
    order = sorted(lines, key=lambda number: _need(facts[number]))
    for part_of in (_opening, str):
        for number in order:
            line = _line(facts[number], part_of(facts[number].rule))
            if (more := len(line) - len(lines[number])) <= room:
                lines[number], room = line, room - more
    return Noted(
        start + "".join(headings[it] + lines[it] for it in lines) if lines else notes,
        any(line != _line(facts[it], facts[it].rule) for it, line in lines.items()),
        [fact for number, fact in enumerate(facts) if number not in lines],
    )


def _need(fact: Fact) -> tuple[bool, int]:
    """An attack or a save can be run from its figures, and what has none is seldom acted by."""
    can_wait = fact.means == "attack" or not 0 < len(fact.text) < _FULL_FIGURES
    return can_wait, len(fact.rule)


def _opening(rule: str) -> str:
    """Such as a spell's range and duration."""
    first, _, rest = rule.partition("\n")
    return first if rest and len(first) <= _LONGEST_OPENING else ""


def _line(fact: Fact, rule: str) -> str:
    words = ". ".join(filter(None, (fact.text, rule.replace("\n", " · "))))
    words = f"{words} {'…' * (rule != fact.rule)}".strip()
    return f"\n{fact.title}: {words}" if words else f"\n{fact.title}"
