"""Making a feature ready for one use: its numbers, its cost, and its line in the log."""

from collections.abc import Sequence

from combat import sdk
from combat.rules.fifth.blocks.features import Attack, Feature, Save
from combat.rules.fifth.blocks.formulas import bound
from combat.rules.fifth.blocks.terms import key_of, ordinal
from combat.rules.fifth.creatures.combatant import Combatant
from combat.rules.fifth.creatures.stored import Use, sums_audience
from combat.rules.fifth.play import costs
from combat.rules.fifth.play.costs import Plan
from combat.sdk import Draft, Token, quiet, strong


def prepared(me: Combatant, plan: Plan, damage: int = 0) -> tuple[Use, Feature]:
    """The use, and the feature with its formulas filled in."""
    held, casting = plan.held, me.sheet.casting
    feature, level = held.feature, plan.level or 0
    ability, spell = feature.ability or casting.ability, feature.level is not None
    values = {**me.values, "mod": me.values[ability], "spent": plan.price, "damage": damage}
    values |= {"slot": level, "up": level - (feature.level or 0)}
    tags = {*feature.tags, key_of(held.name), key_of(feature.name), ability}
    tags |= {*("spell", "magic") * spell, *[key_of(plan.option or "")] * bool(plan.option)}
    tags |= {"cantrip"} if feature.level == 0 else set()
    usual = values["mod"] + values["pb"]
    printed = casting if spell and not feature.ability else None
    if printed and held.prepared:
        own = held.prepared.model_dump(include={"dc", "attack"})
        printed = printed.but(**{name: value for name, value in own.items() if value is not None})
    use = Use(
        name=held.name,
        token=me.token.id,
        tags=sorted(tags | ({"area"} if feature.area else set())),
        level=plan.level,
        bonus=usual if printed is None or printed.attack is None else printed.attack,
        dc=me.changed((printed and printed.dc) or 8 + usual, "dc", tags),
        reach_ft=feature.reach_ft,
        range_ft=feature.range_ft,
        rounds=max(
            (it.rounds for it in feature.longer if it.level <= level), default=feature.rounds
        ),
        sums_to=sums_audience(me.world, me.token),
    )
    if held.granted:
        name, mark = held.granted
        given, values = mark.use, {**me.own_values, **values}
        values["ticks"] = sum(mark.ticks.values())
        kept = (
            {*given.tags}
            - {*map(key_of, feature.options)}
            - {"attack", "melee", "ranged", "weapon", "area"}
        )
        use = given.but(
            name=held.name,
            reach_ft=feature.reach_ft,
            range_ft=feature.range_ft,
            token=me.token.id,
            tags=sorted({*use.tags, *kept}),
            rounds=feature.rounds or given.rounds,
            mark=name,
            source=given.token,
        )
    if feature.level == 0 and "potent_cantrips" in me.rules:
        halved = (
            it.but(half=True) if isinstance(it, Attack | Save) else it for it in feature.effects
        )
        feature = feature.model_copy(update={"effects": tuple(halved)})
    return use, bound(feature, values, plan.option).model_copy(update={"text": ""})


def paid_for(draft: Draft, me: Combatant, plan: Plan, use: Use, feature: Feature) -> Use:
    costs.pay(draft, me.token, plan)
    if feature.concentration:
        use = use.but(concentration=draft.new_id())
    # What a creature does is seen. A trait that acts by itself is as secret as its sheet.
    trait = plan.cost == "passive" or (plan.cost == "free" and feature.triggers)
    known = sdk.dice.sums_known_to(me.token) if trait else sdk.EVERYONE
    named_to = sdk.both(known, draft.witnesses([me.token]))
    return use if plan.held.granted else use.but(named_to=named_to)


def tell_use(draft: Draft, use: Use, feature: Feature, targets: Sequence[Token] = ()) -> None:
    assert use.token
    user, spell = draft[use.token], feature.level is not None
    raised = use.level and spell and use.level != feature.level
    told: list[sdk.Part] = [user, " casts " if spell else " uses ", strong(use.name)]
    told += [quiet(f" at {ordinal(use.level or 0)} level")] if raised else []
    for index, target in enumerate(
        {it.id: it for it in targets if it.id != user.id or len(targets) > 1}.values()
    ):
        words = [", " if index else " on ", strong(target.name)]
        told += sdk.dice.only_for(draft.witnesses([target]), words)
    if feature.by_hand or not feature.automated:
        told.append(quiet(f"\nBy hand: {feature.by_hand or 'all of it'}", sdk.readers(user)))
    draft.tell(*told, to=use.named_to)
