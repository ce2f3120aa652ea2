"""A feature's numbers in a few words, for a button's hint and the head of a card."""

from collections.abc import Iterable, Iterator

from combat.rules.fifth.blocks.features import (
    Attack,
    Check,
    Damage,
    Effect,
    Feature,
    Give,
    Heal,
    Lay,
    Push,
    Save,
)
from combat.rules.fifth.blocks.formulas import least
from combat.rules.fifth.blocks.terms import title_of
from combat.rules.fifth.creatures.stored import Use
from combat.rules.fifth.play.saves import dc_of
from combat.sdk import World

MOST_PIPS = 6


def pips(left: int, most: int) -> str:
    return "●" * left + "○" * (most - left) if most <= MOST_PIPS else f"{left} of {most}"


def joined(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def _numbers(world: World, use: Use, effects: Iterable[Effect]) -> Iterator[str]:
    """Of those that always apply."""
    plain = [each for each in effects if each.when is None]
    damage = (each for each in plain if isinstance(each, Damage) and not each.instead)
    yield " + ".join(f"{each.dice} {each.type or ''}".strip() for each in damage)
    for effect in plain:
        match effect:
            case Attack():
                yield f"{least(effect.bonus) if effect.bonus else use.bonus:+} to hit"
                yield from _numbers(world, use, effect.hit)
            case Save():
                abilities = filter(None, (effect.ability, effect.alternative))
                yield from _numbers(world, use, effect.fail)
                yield f"{' or '.join(map(str.title, abilities))} {dc_of(use, effect)}"
            case Check():
                yield f"{' or '.join(map(title_of, effect.of))} {dc_of(use, effect)}"
            case Heal():
                yield f"{effect.dice} temporary HP" if effect.temporary else f"heals {effect.dice}"
            case Give():
                yield ", ".join(effect.conditions)
            case Push():
                yield f"{'pulls' if effect.pull else 'pushes'} {world.distance(least(effect.feet))}"
            case Lay():
                yield from _numbers(world, use, effect.effects)


def numbers_of(world: World, use: Use, feature: Feature) -> str:
    """Such as "8d6 fire · Dex 15". The feature has its formulas filled in."""
    parts = dict.fromkeys(_numbers(world, use, feature.effects))
    return joined(*parts).replace("-", "−")


def range_of(world: World, feature: Feature) -> str:
    if area := feature.area:
        return f"{world.distance(least(area.feet))} {area.shape}"
    if feature.aim == "self":
        return ""
    reach, near, far = feature.reach_ft, feature.range_ft, feature.long_ft
    ranges = " / ".join(world.distance(feet) for feet in (near, far) if feet)
    return " or ".join(filter(None, (reach and world.distance(reach), ranges)))


def by_hand(feature: Feature) -> str:
    return "text only" if not feature.automated else "partly by hand" if feature.by_hand else ""
