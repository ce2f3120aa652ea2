"""Playing a list of effects on targets. Each kind of effect registers with `start`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import singledispatch
from itertools import takewhile
from typing import NamedTuple

from combat import sdk
from combat.rules.fifth.blocks.features import (
    Attack,
    BaseEffect,
    BaseTest,
    Damage,
    Drain,
    Effect,
    Feature,
    Give,
    Heal,
    Save,
    Ward,
    Wield,
)
from combat.rules.fifth.creatures.combatant import Combatant, Tags
from combat.rules.fifth.creatures.stored import Use
from combat.rules.fifth.play.damage import NO_WARD, Blow, Roller, hurt, lower_max_hp
from combat.rules.fifth.play.marks import conditions_for
from combat.sdk import Cell, Draft, Part, Replies, Result, Span, Step, Token, dice, quiet
from combat.sdk.mat import Aim

Steps = Sequence[Step | Result]
ROLLS_DICE = Wield, Attack, BaseTest, Damage, Heal


class Aimed(sdk.Model):
    """An area as it was laid out, and whom its user chose to spare."""

    aim: Aim
    follows: bool = False
    who: str = "all"
    spares: tuple[str, ...] | None = None
    cells: tuple[Cell, ...] = ()


class Doing(NamedTuple):
    draft: Draft
    use: Use
    targets: Sequence[Token]
    blow: str | None = None  # that it follows from
    aimed: Aimed | None = None

    @property
    def user(self) -> Combatant | None:
        return Combatant.find(self.draft, self.use.token)


@singledispatch
def start(effect: BaseEffect, doing: Doing) -> Steps:
    """Do what can be done at once, and give the steps for the rest. It must not refuse."""
    # A ward or an amendment is read by the roll that it answers, and alone does nothing.
    return ()


def applies(
    world: sdk.World, use: Use, effect: BaseEffect, target: Token | None, tags: Tags
) -> bool:
    other = Combatant.of(world, target) if target else None
    me = Combatant.find(world, use.token) or other
    return me is not None and me.meets(effect.when, other, {*use.tags, *tags}, use.source)


def _subjects(draft: Draft, use: Use, effect: BaseEffect, targets: Sequence[Token]) -> list[Token]:
    if effect.on == "target":
        return list(targets)
    return list(filter(None, [draft.find(use.token if effect.on == "self" else use.source)]))


def is_damage(effect: Effect) -> bool:
    return isinstance(effect, Damage) and effect.on == "target"


def first_dice(effects: Sequence[Effect]) -> str | None:
    """The damage or healing that real dice go to, if the user rolls no d20 before it."""
    first = next((each for each in effects if isinstance(each, ROLLS_DICE)), None)
    parts = first.fail if isinstance(first, Save) else (first,)
    dice = next((each.dice for each in parts if isinstance(each, Damage | Heal)), "")
    return dice if re.search(r"d\d", dice) else None


def takes_real_dice(feature: Feature) -> bool:
    first = next((each for each in feature.effects if isinstance(each, ROLLS_DICE)), None)
    rolls_a_d20 = first is not None and not isinstance(first, Save | Damage | Heal)
    return rolls_a_d20 or first_dice(feature.effects) is not None


class Apply(Step):
    tag = "fifth.apply"
    use: Use
    effects: tuple[Effect, ...]
    targets: tuple[str, ...]
    aimed: Aimed | None = None

    def run(self, draft: Draft, replies: Replies) -> Iterator[Step | Result]:
        use, targets = self.use, list(filter(None, map(draft.find, self.targets)))
        # Parts of damage that stand together are one blow.
        now = tuple(takewhile(is_damage, self.effects)) or self.effects[:1]
        if now and is_damage(now[0]):
            roller = Roller(draft, use)
            for target in targets:
                yield from land(draft, use, target, now, roller, heading(use, target)).steps
        elif now:
            [effect] = now
            met = [it for it in targets if applies(draft, use, effect, it, set())]
            if met or (not targets and applies(draft, use, effect, None, set())):
                subjects = _subjects(draft, use, effect, met)
                yield from start(effect, Doing(draft, use, subjects, aimed=self.aimed))
        if rest := self.effects[len(now) :]:
            spent = isinstance(now[0], ROLLS_DICE)
            yield self.but(effects=rest, use=use.but(rolled=()) if spent else use)


def named(use: Use) -> Span:
    return quiet(f" · {use.name}", use.named_to)


def heading(use: Use, target: Token) -> list[Part]:
    return [target, " is hurt", named(use)]


@start.register
def _damage(effect: Damage, doing: Doing) -> Steps:
    """To another than the feature's target."""
    block, ids = effect.but(on="target", when=None), [it.id for it in doing.targets]
    return [Apply(use=doing.use, effects=(block,), targets=ids)]


@start.register
def _drain(effect: Drain, doing: Doing) -> Steps:
    for target in doing.targets:
        lower_max_hp(doing.draft, target, doing.use.dealt)
    return ()


class Landed(NamedTuple):
    blow: Blow | None
    steps: Steps


def land(
    draft: Draft,
    use: Use,
    token: Token,
    effects: Sequence[Effect],
    roller: Roller,
    told: Sequence[Part],
    tags: Tags = frozenset(),
    share: float = 1,
    ward: Ward = NO_WARD,
    escaped: Sequence[Effect] | None = None,
    rulings: Mapping[str, str] | None = None,
) -> Landed:
    """On one target, as one blow: the damage, and then the rest in order.

    `escaped` is what a miss or a save kept off, which the GM can still rule to have landed.
    """
    target = Combatant.of(draft, token)
    live = [each for each in effects if applies(draft, use, each, token, tags)]
    damage = [each for each in live if isinstance(each, Damage) and is_damage(each)]
    if not (damage or tags):
        return Landed(None, ())
    kept_off = [
        each
        for each in escaped or ()
        if each.on == "target" and applies(draft, use, each, token, tags)
    ]
    gifts = (each for each in kept_off if isinstance(each, Give))
    would_deal = "+".join(each.dice for each in kept_off if isinstance(each, Damage)) or "0"
    parts = roller.roll(target, damage, {*use.tags, *tags})
    blow = hurt(
        draft,
        use,
        token,
        parts,
        *told,
        tags=tags,
        share=share,
        ward=ward,
        missed=None if escaped is None else would_deal,
        would_give=[held for give in gifts for held in conditions_for(target, use, give)],
        notes=dice.only_for(use.sums_to, roller.real),
        rulings=rulings,
    )
    steps: list[Step | Result] = []
    later = use.but(
        rolled=(),
        edge=None,
        ruled=None,
        blow=blow.id,
        dealt=blow.dealt or use.dealt,
        tags=sorted({*use.tags, *tags} - _OF_ONE_ROLL),
    )
    with sdk.effects_of(draft, blow.id):
        for effect in (each for each in live if not is_damage(each)):
            subjects = _subjects(draft, use, effect, [draft[token]])
            steps += start(effect, Doing(draft, later, subjects, blow.id))
    return Landed(blow, steps)


_OF_ONE_ROLL = {"attack", "save", "check", "critical", "advantage", "disadvantage", "half", "badly"}
