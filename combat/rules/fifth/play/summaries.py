"""A feature's numbers in a few words, for a button's hint and the head of a card."""

import re
from collections.abc import Iterable, Iterator

from combat.rules.fifth.blocks.features import (
    Amend,
    Around,
    Attack,
    Check,
    Damage,
    Effect,
    End,
    Feature,
    Gain,
    Give,
    Heal,
    Lay,
    Push,
    Save,
    Share,
    Steer,
    Ward,
    Wield,
)
from combat.rules.fifth.blocks.formulas import least
from combat.rules.fifth.blocks.modifiers import When
from combat.rules.fifth.blocks.terms import title_of
from combat.rules.fifth.creatures.stored import Use
from combat.sdk import Known, World, hears

MOST_PIPS = 6
_MOST_NAMED = 3
_OWN = re.compile(r"own_(\w+)")
_MINUS = re.compile(r"-(?=\d)")
_CHANGES = {
    "bonus": "{0} to",
    "at_least": "at least {1}",
    "advantage": "advantage on",
    "disadvantage": "disadvantage on",
    "double": "doubles",
    "halve": "halves",
    "fail": "stops",
    "critical": "criticals on",
    "resistance": "resists",
    "immunity": "immune to",
    "vulnerability": "vulnerable to",
    "absorption": "absorbs",
}
_CHANGED = {
    "attack": "attacks",
    "attacked": "attacks against it",
    "damage": "damage",
    "damage_taken": "damage taken",
    "save": "saves",
    "check": "checks",
    "ac": "AC",
    "dc": "its DCs",
    "speed": "speed",
    "healing": "healing",
    "max_hp": "maximum HP",
}
_GAINS = {
    "action": "one more action",
    "dash": "moves as far again",
    "feet": "{amount} ft more",
    "half_speed": "moves half as far again",
    "pool": "regains {amount} {pool}",
}
_AMENDS = {"add": "adds {}", "reroll": "rolls again", "succeed": "succeeds instead"}
_PLAINLY = {"teleport": "teleports", "walk": "moves", "summon": "summons", "dispel": "ends spells"}


def pips(left: int, most: int) -> str:
    return "●" * left + "○" * (most - left) if most <= MOST_PIPS else f"{left} of {most}"


def joined(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def effects_in_brief(world: World, use: Use, effects: Iterable[Effect]) -> str:
    return _MINUS.sub("−", joined(*dict.fromkeys(_numbers(world, use, effects))))


def _dc(use: Use, test: Save | Check) -> int:
    return least(test.dc) if test.dc else use.dc


def _tight(dice: str) -> str:
    if not any(map(str.isalpha, dice)):
        return str(least(dice))
    return _OWN.sub(lambda it: it[1].title(), dice.replace(" ", ""))


def _lasting(give: Give) -> str:
    """What it changes, with like changes together."""
    changed: dict[str, list[str]] = {}
    for each in give.modifiers:
        amount = _tight(each.amount)
        how = _CHANGES.get(each.change, "changes").format(
            amount if amount[0] == "-" else f"+{amount}", amount
        )
        what = (
            " or ".join(each.of[:_MOST_NAMED]) if each.to in ("damage_taken", "condition") else ""
        )
        changed.setdefault(how, []).append(what or _CHANGED.get(each.to, ""))
    words = [f"{how} {', '.join(dict.fromkeys(what))}" for how, what in changed.items()]
    words += ["provokes nothing"] * ("no_opportunity" in give.rules)
    return "; ".join(words[:2])


def _passed_on(give: Give, use: Use) -> str:
    return give.name if give.name and give.on == "target" and give.name != use.name else ""


def is_sure(when: When | None, use: Use) -> bool:
    """One that goes only by tags, such as the option that was chosen, is settled by now."""
    return when is None or (when.as_json().keys() == {"tags"} and {*when.tags} <= {*use.tags})


def _numbers(world: World, use: Use, effects: Iterable[Effect]) -> Iterator[str]:
    """Of those that apply to any target."""
    plain = [each for each in effects if is_sure(each.when, use)]
    damage = (each for each in plain if isinstance(each, Damage) and not each.instead)
    yield " + ".join(f"{_tight(each.dice)} {each.type or ''}".strip() for each in damage)
    for effect in plain:
        match effect:
            case Attack():
                yield f"{least(effect.bonus) if effect.bonus else use.bonus:+} to hit"
                # In words, what it does to the target would read as the attacker's own.
                named = (
                    it.but(modifiers=()) if isinstance(it, Give) and it.name else it
                    for it in effect.hit
                )
                yield from _numbers(world, use, named)
            case Save():
                abilities = filter(None, (effect.ability, effect.alternative))
                yield from _numbers(world, use, effect.fail)
                yield f"{' or '.join(map(str.title, abilities))} {_dc(use, effect)}"
            case Check():
                yield f"{' or '.join(map(title_of, effect.of))} {_dc(use, effect)}"
            case Heal():
                yield (
                    f"{_tight(effect.dice)} temporary HP"
                    if effect.temporary
                    else f"heals {_tight(effect.dice)}"
                )
            case Give():
                yield ", ".join(effect.conditions) or _lasting(effect) or _passed_on(effect, use)
            case Push():
                yield f"{'pulls' if effect.pull else 'pushes'} {world.distance(least(effect.feet))}"
            case Lay() | Steer() | Around():
                yield from _numbers(world, use, effect.effects)
            case Ward():
                yield f"+{_tight(effect.ac)} to AC" * (effect.ac != "0")
                yield f"{_tight(effect.less)} less damage" * (effect.less != "0")
                yield "halves the damage" * effect.halves
            case Amend():
                yield _AMENDS[effect.way].format(_tight(effect.amount))
            case Wield():
                yield "a weapon attack"
            case Share():
                yield f"shares out {effect.hp} HP"
            case Gain():
                yield _GAINS.get(effect.what, "").format(amount=effect.amount, pool=effect.pool)
            case End() if effect.names:
                more = "…" * (len(effect.names) > _MOST_NAMED)
                yield f"ends {', '.join(effect.names[:_MOST_NAMED])}{more}"
            case _:
                yield _PLAINLY.get(effect.do, "")


def numbers_of(world: World, use: Use, feature: Feature) -> str:
    """Such as "8d6 fire · Dex 15". The feature has its formulas filled in."""
    return effects_in_brief(world, use, feature.effects)


def numbers_known(known: Known, use: Use, feature: Feature) -> str:
    """What a monster's grip grants has that monster's numbers, so it only names the roll."""
    if hears(known.seat, use.sums_to):
        return numbers_of(known, use, feature)
    checks = (each for each in feature.effects if isinstance(each, Check))
    return " or ".join(title_of(name) for check in checks for name in check.of)


def range_of(world: World, feature: Feature) -> str:
    if area := feature.area:
        return f"{world.distance(least(area.feet))} {area.shape}"
    if feature.aim == "self":
        return ""
    reach, near, far = feature.reach_ft, feature.range_ft, feature.long_ft
    ranges = " / ".join(world.distance(feet) for feet in (near, far) if feet)
    return " or ".join(filter(None, (world.distance(reach) if reach else "", ranges)))


def by_hand(feature: Feature) -> str:
    return "text only" if not feature.automated else "partly by hand" if feature.by_hand else ""
