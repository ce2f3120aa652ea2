"""Effects that choose or put off other effects: a roll on a table, a count, a weapon in hand."""

from collections import defaultdict

from combat import sdk
from combat.rules.fifth.blocks.features import Attack, Damage, Effect, Roll, Tick, Wield
from combat.rules.fifth.blocks.formulas import filled
from combat.rules.fifth.creatures.combatant import Combatant, Held
from combat.rules.fifth.creatures.stored import mark_of
from combat.rules.fifth.play.costs import Plan
from combat.rules.fifth.play.effects import Apply, Doing, Steps, named, start
from combat.rules.fifth.play.preparing import prepared
from combat.sdk import Step, dice, quiet
from combat.sdk.mat import CELL_FT


@start.register
def _roll(effect: Roll, doing: Doing) -> Steps:
    """Those with the same outcome have it together, so that its damage is rolled once."""
    draft, use, groups = doing.draft, doing.use, defaultdict[int, list[str]](list)
    for target in doing.targets:
        expression = dice.parse(filled(effect.dice, Combatant.of(draft, target).own_values))
        total, (low, high) = dice.roll(expression, draft.die).total, dice.bounds(expression.term)
        fitting = (n for n, each in enumerate(effect.outcomes) if total <= each.up_to)
        index = next(fitting, len(effect.outcomes) - 1)
        groups[index].append(target.id)
        if low != high:
            said = effect.outcomes[index].text or str(total)
            rolled = quiet(f" · {total} on {expression.text}", use.sums_to)
            draft.tell(target, f": {said}", named(use), rolled)
    outcomes = ((effect.outcomes[index].effects, ids) for index, ids in groups.items())
    return [Apply(use=use, effects=effects, targets=ids) for effects, ids in outcomes]


@start.register
def _tick(effect: Tick, doing: Doing) -> Steps:
    draft, use, bearer = doing.draft, doing.use, doing.draft.find(doing.use.token)
    held = sdk.find_condition(bearer.conditions, use.mark) if bearer and use.mark else None
    if bearer is None or held is None or (mark := mark_of(held)) is None:
        return ()
    count = mark.ticks.get(effect.of, 0) + 1
    counted = held.but(details=mark.but(ticks=mark.ticks | {effect.of: count}).as_json())
    draft.put(bearer.but(conditions=[counted if it is held else it for it in bearer.conditions]))
    said = f"’s {held.name}: {count} of {effect.reaches} {effect.of}"
    draft.tell(bearer, said, to=dice.sums_known_to(bearer))
    targets = [each.id for each in doing.targets]
    return [Apply(use=use, effects=effect.effects, targets=targets)] * (count >= effect.reaches)


def _worth(me: Combatant, held: Held, feet: float) -> tuple[bool, bool, float]:
    """Whether it reaches, whether with no disadvantage, and then the most that it deals."""
    weapon = held.feature
    in_reach = feet <= (weapon.reach_ft or 0)
    thrown = feet <= (weapon.long_ft or weapon.range_ft or 0)
    parts = (it for it in (weapon.attack.hit if weapon.attack else ()) if isinstance(it, Damage))
    most = sum(dice.bounds(dice.parse(filled(it.dice, me.own_values)).term)[1] for it in parts)
    return in_reach or thrown, in_reach or CELL_FT < feet <= (weapon.range_ft or 0), float(most)


def _changed(attack: Attack, effect: Wield) -> Attack:
    hit = list(attack.hit)
    first = next((n for n, each in enumerate(hit) if isinstance(each, Damage)), None)
    if effect.type and first is not None:
        hit[first] = hit[first].but(type=effect.type)
    extra = (it for it in effect.hit if not (isinstance(it, Damage) and it.dice == "0"))
    return attack.but(hit=(*hit, *extra))


@start.register
def _wield(effect: Wield, doing: Doing) -> Steps:
    draft, me, steps = doing.draft, doing.user, list[Step]()
    for target in doing.targets if me else ():
        assert me
        feet = draft.feet_between(me.token, target)
        weapons = [it for it in me.features if it.feature.attack and "weapon" in it.feature.tags]
        held = max(weapons, key=lambda it: _worth(me, it, feet), default=None)
        if held is None or not _worth(me, held, feet)[0]:
            draft.tell(me.token, " has no weapon that reaches ", target)
            continue
        ability = {"ability": me.sheet.casting.ability} if "spell" in doing.use.tags else {}
        held = held._replace(feature=held.feature.model_copy(update=ability))
        use, weapon = prepared(me, Plan(held, "free"))
        kept = {name: getattr(doing.use, name) for name in ("rolled", "named_to", "sums_to")}
        effects: list[Effect] = [
            _changed(each, effect) if isinstance(each, Attack) else each for each in weapon.effects
        ]
        steps.append(Apply(use=use.but(**kept), effects=effects, targets=(target.id,)))
    return steps
