"""What a use is checked for once it is understood: its targets, its place and its real dice."""

from combat import sdk
from combat.rules.fifth.blocks.features import (
    Attack,
    Attempt,
    Check,
    Damage,
    Heal,
    Lay,
    Save,
    Summon,
    Teleport,
    Walk,
    every,
)
from combat.rules.fifth.blocks.formulas import filled, least
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.play.attacks import critical_from, shot_of
from combat.rules.fifth.play.effects import ROLLS_DICE
from combat.rules.fifth.play.saves import trial_of
from combat.rules.fifth.play.targets import are_kept_apart, enclosed_by, shelter_of
from combat.rules.fifth.screens.cards import Declared
from combat.sdk import Known, Refusal, dice
from combat.sdk.mat import (
    Template,
    check_cover,
    feet_apart,
    line_blocked,
    origin_of,
)


def check_targets(known: Known, made: Declared) -> None:
    me, feature, name, targets = made.me, made.feature, made.use.name, made.targets
    if not (targets or made.use.to) and feature.automated:
        raise Refusal("invalid", f"target: say whom {name} is aimed at.")
    if not feature.repeats and len({each.id for each in targets}) < len(targets):
        raise Refusal("invalid", f"targets: {name} takes each creature once.")
    if feature.attack and any(each.id == me.token.id for each in targets):
        raise Refusal("invalid", "Choose another token to attack.")
    if me.token.waived:
        return
    if len(targets) > (most := least(feature.targets)):
        known.breach("forbidden", f"{name} takes at most {sdk.count_of(most, 'target')}.")
    reach = max(filter(None, (feature.reach_ft, feature.range_ft, feature.long_ft)), default=None)
    harms = any(isinstance(each, Attack | Damage) for each in every(feature.effects))
    for token in targets:
        target = Combatant(known, token)
        if reach is not None and (feet := me.feet_to(target)) > reach:
            away, most_ft = map(known.distance, (feet, reach))
            known.breach("too_far", f"{token.name} is {away} away, and {name} reaches {most_ft}.")
        if not (made.use.cover or "remote" in feature.tags):
            shelter = shelter_of(known, me.token, token)
            check_cover(known, shelter, f"{token.name} has total cover ({shelter.reason}).")
        if are_kept_apart(me.token, token):
            inside = token if enclosed_by(token) else me.token
            known.breach("in_cover", f"{inside.name} is inside another creature.")
        if harms and me.has_from(token.id, "Charmed"):
            known.breach("forbidden", f"{me.token.name} is charmed by {token.name}.")
        if (
            known.reads(token)
            and not feature.triggers
            and not me.meets(feature.when, target, {*made.use.tags})
        ):
            known.breach("forbidden", f"{name} cannot be used on {token.name}.")


def check_place(known: Known, made: Declared) -> None:
    user, feature, name, mat = made.me.token, made.feature, made.use.name, known.bare_mat()
    if made.aimed:
        template = made.aimed.aim.template(known)
        there, blocked = origin_of(mat, template), line_blocked(mat, user.creature, template)
    elif made.use.to:
        there, blocked = user.but(at=made.use.to).creature, None
        kinds = {type(each) for each in feature.effects}
        arrives = not kinds.isdisjoint((Teleport, Walk))
        if arrives and (other := known.mat().holder_of(mat.cells_of(there), there)):
            raise Refusal("occupied", f"{other.name} is already there.")
        if not (kinds.isdisjoint((Teleport, Summon, Lay)) or "remote" in feature.tags):
            blocked = line_blocked(mat, user.creature, Template("burst", made.use.to, 0))
    elif feature.automated:
        raise Refusal("invalid", f"to: say where {name} is aimed.")
    else:
        return
    feet = feet_apart(mat, user.creature, there)
    if feature.range_ft and feet > feature.range_ft and not user.waived:
        away, reach = map(known.distance, (feet, feature.range_ft))
        known.breach("too_far", f"That is {away} away, and {name} reaches {reach}.")
    if blocked and not user.waived:
        known.breach("in_cover", f"{user.name} has no clear line there ({blocked}).", gm_only=True)


def check_real_dice(known: Known, made: Declared) -> None:
    """Real dice that cannot be right are refused now, while nothing waits on them."""
    me, use = made.me, made.use
    effect = next((each for each in made.feature.effects if isinstance(each, ROLLS_DICE)), None)
    if not use.rolled:
        return
    die, twice = dice.Rehearsal(known, use.rolled).die, False
    first = Combatant(known, made.targets[0]) if made.targets else me
    parts = (effect,) if isinstance(effect, Damage | Heal) else ()
    if isinstance(effect, Attack):
        d20 = shot_of(me, first, use, effect).d20
        natural = dice.roll(dice.parse(d20.dice), die).total
        twice = natural >= critical_from(me, use.tags) or bool(d20.having("critical"))
    elif isinstance(effect, Check | Attempt):
        test = effect if isinstance(effect, Check) else Check(of=(effect.of,))
        dice.roll(dice.parse(trial_of(me, use, test).d20._replace(chosen=use.edge).dice), die)
    following = (
        effect.hit
        if isinstance(effect, Attack)
        else effect.fail
        if isinstance(effect, Save)
        else parts
    )
    for part in following[:1]:
        if isinstance(part, Damage | Heal):
            expression = dice.parse(filled(part.dice, first.own_values))
            dice.roll(dice.doubled(expression) if twice else expression, die)
