"""Newly typed text that these rules would misread is refused. What is stored plays on."""

from collections.abc import Iterable, Iterator

from combat.rules.duel.character.powers import DAMAGE_TYPES, TIER_NAMES, Power, as_type
from combat.rules.duel.character.settings import Settings
from combat.rules.duel.character.sheet import QUICK_CLASSES, Sheet, is_quick
from combat.sdk import HELPLESS, Known, Refusal
from combat.sdk.dice import Noted, parse, terms_in
from combat.sdk.spelling import check_spelling, slip_for

_NO_TYPES = {"all", "any", "every", "damage", "defence", "defense", "resistance", "bonus"}


def check_sheet(known: Known, before: Sheet, after: Sheet) -> None:
    _check_powers(_powers(before), _powers(after))
    for kind in sorted(_types(after) - _types(before)):
        check_type(kind)
    if after.class_ and after.class_ != before.class_ and not is_quick(after.class_):
        check_spelling("class", after.class_, QUICK_CLASSES)
    if learnt := [name for name in after.seen if name not in before.seen]:
        _check_seen(known, learnt)


def check_settings(before: Settings, after: Settings) -> None:
    _check_powers(before.specials, after.specials)


def check_condition(name: str) -> None:
    """Any other is only a label, so it cannot be misread."""
    check_spelling("condition", name, HELPLESS)


def check_type(name: str) -> None:
    check_spelling("type", name, DAMAGE_TYPES)
    if not _NO_TYPES.isdisjoint(name.split()):
        known = ", ".join(DAMAGE_TYPES)
        raise Refusal("invalid", f"“{name}” would be a new type. Name one alone, such as {known}.")


def _powers(sheet: Sheet) -> list[Power]:
    weapon = Power(name="Base damage", damage=sheet.damage, damage_type=sheet.damage_type)
    return [weapon, *sheet.attack_skills, *sheet.items]


def _types(sheet: Sheet) -> set[str]:
    worn = (effect.type for piece in sheet.equipment for effect in piece.effects)
    return {*sheet.bonuses, *sheet.defences, *worn}


def _check_powers(before: Iterable[Power], after: Iterable[Power]) -> None:
    before = list(before)
    for power in after:
        if all(power.damage_type != old.damage_type for old in before):
            check_type(power.damage_type)
        if power.inflicts and all(power.inflicts != old.inflicts for old in before):
            check_condition(power.inflicts)
        if power.damage and all(power.damage != old.damage for old in before):
            _check_one_type(power, power.damage)


def _check_one_type(power: Power, dice: str) -> None:
    """The type is a field of its own, so one that is written beside the dice would be lost."""
    for word in _words_in(dice):
        if as_type(word.removesuffix("damage")) != power.damage_type:
            instead = "Put its type under Type, and any other type under bonuses"
            dealt = f"{power.name} deals {power.damage_type} damage"
            raise Refusal("invalid", f"{dealt}, so “{word}” would count for nothing. {instead}.")


def _words_in(dice: str) -> Iterator[str]:
    expression = parse(dice.partition("#")[0])
    yield from (term.note for term in terms_in(expression.term) if isinstance(term, Noted))
    yield from filter(None, [expression.label])


def _check_seen(known: Known, names: Iterable[str]) -> None:
    """Only the GM edits that list, so every sheet at the table can be gone through."""
    skills = {skill["name"] for sheet in known.sheets() for skill in sheet["skills"]}
    in_play = sorted(skills.union(*TIER_NAMES.values()))
    for name in names:
        if meant := slip_for(name, in_play):
            raise Refusal("invalid", f"Nobody has a skill “{name}”. Did you mean “{meant}”?")
