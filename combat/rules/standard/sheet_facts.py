"""A sheet for other rules to read, and what these take from theirs."""

import re
from collections.abc import Iterator, Mapping

from combat.rules.standard.settings import settings_of
from combat.rules.standard.sheet import BASIC_ATTACK, Attack, Sheet, sheet_of
from combat.sdk import Json, Token, World
from combat.sdk.facts import Fact, Meaning, attack_fact, facts_of_sheet

MEANINGS: Mapping[str, Meaning] = {
    "defence": "defence",
    "initiative": "initiative",
    "shield": "shield",
}
_D20 = re.compile(r"1?d20([-+][0-9]{1,4})?")
_BASIC = "attack", "damage", "reach_ft"


def counts_successes(world: World) -> bool:
    """Then neither a Defence nor a roll to hit is what other games mean by it."""
    return settings_of(world).attack_roll == "pool"


def _as_fact(world: World, attack: Attack) -> Fact | None:
    """If it hits by a d20 and a number."""
    d20 = _D20.fullmatch(attack.attack.replace(" ", ""))
    if not d20 or attack.heals or counts_successes(world):
        return None
    plain = Attack(**attack.model_dump(include={"name", "attribute", "skill", *_BASIC}))
    bonus = int(d20[1] or 0)
    return attack_fact(attack.name, bonus, attack.damage, attack.reach_ft, attack != plain)


def facts_of(world: World, token: Token) -> Iterator[Fact]:
    sheet = sheet_of(token)
    own = not sheet.basic_is_named and sheet.basic_attack != Sheet().basic_attack
    attacks = *[sheet.basic_attack] * own, *sheet.attacks
    yield from filter(None, (_as_fact(world, attack) for attack in attacks))
    for fact in facts_of_sheet(sheet, MEANINGS):
        yield fact.but(means=None) if fact.means == "defence" and counts_successes(world) else fact


def attack_from(token: Token, fact: Fact) -> Json:
    """The fields of the sheet that change. The first attack is also the basic one."""
    sheet = sheet_of(token)
    numbers = {"attack": f"1d20{fact.value:+}", "damage": fact.damage, "reach_ft": fact.reach_ft}
    basic = numbers if sheet.basic_attack == Sheet().basic_attack else {}
    if basic and fact.title == BASIC_ATTACK:
        return basic
    return basic | {"attacks": [*sheet.attacks, {"name": fact.title} | numbers]}
