"""The card that shows what a feature would do, before it is used."""

from collections.abc import Sequence
from typing import NamedTuple

from combat import sdk
from combat.rules.fifth.blocks.features import Feature
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.creatures.stored import Use
from combat.rules.fifth.play.attacks import shot_of
from combat.rules.fifth.play.costs import Plan
from combat.rules.fifth.play.d20 import EDGE_INPUT
from combat.rules.fifth.play.effects import Aimed
from combat.sdk import Known, Token, dice


class Declared(NamedTuple):
    """A use as its sender knows it."""

    me: Combatant
    plan: Plan
    use: Use
    feature: Feature
    targets: Sequence[Token] = ()
    aimed: Aimed | None = None


def card_of(known: Known, made: Declared) -> sdk.Preview:
    attack = made.feature.attack
    if not (attack and made.targets):
        return sdk.Preview()
    target = Combatant(known, made.targets[0])
    shot = shot_of(made.me, target, made.use, attack)
    chance = shot.d20.chance(target.ac + shot.cover.bonus, attack=True)
    headline = f"{dice.percent(chance)} to hit" if known.reads(target.token) else shot.d20.sum
    return sdk.Preview(headline=headline, inputs=(EDGE_INPUT, sdk.PRIVATE))
