"""Newly typed text that these rules would misread is refused. What is stored plays on."""

from collections.abc import Iterable

from combat.rules.ffd6.character.gear import ELEMENTS, SKILLS, STATUSES, Power
from combat.rules.ffd6.character.settings import settings_of
from combat.rules.ffd6.character.sheet import Sheet
from combat.sdk import HELPLESS, Refusal, Table
from combat.sdk.spelling import check_spelling

STATS = ("Force", "Finesse")
_GIVEN_BY_THE_RULES = ("Fled", "Defending", "Distracted", "Staggered", "Grounded")


def check_sheet(table: Table, before: Sheet, after: Sheet) -> None:
    for element in sorted(_elements(after) - _elements(before)):
        check_element(element)
    for status in sorted(_statuses(after) - _statuses(before)):
        check_status(table, status)
    for skill in sorted(_skills(after) - _skills(before)):
        if skill.title() in STATS:
            raise Refusal("invalid", f"{skill.title()} is no skill. It has a field of its own.")
        check_spelling("skill", skill, SKILLS)


def check_element(name: str | None) -> None:
    if name:
        check_spelling("element", name, ELEMENTS)


def check_status(table: Table, name: str) -> None:
    own = (status.name for status in settings_of(table).statuses)
    check_spelling("status", name, (*STATUSES, *own, *_GIVEN_BY_THE_RULES, *HELPLESS))


def check_roll(sheet: Sheet, name: str) -> None:
    """A skill that is on no list can still be tried, untrained."""
    check_spelling("skill", name, (*STATS, *sorted(_skills(sheet)), *SKILLS))


def _powers(sheet: Sheet) -> Iterable[Power]:
    return (*sheet.spells, *sheet.abilities, *sheet.items, *filter(None, [sheet.limit_break]))


def _elements(sheet: Sheet) -> set[str]:
    of_gear = (item.element for item in (*sheet.worn, *sheet.inventory))
    return {*sheet.affinities, *filter(None, [*of_gear, *(p.element for p in _powers(sheet))])}


def _statuses(sheet: Sheet) -> set[str]:
    return {*sheet.statuses, *filter(None, (power.status for power in _powers(sheet)))}


def _skills(sheet: Sheet) -> set[str]:
    return {skill.name for skill in sheet.skills}
