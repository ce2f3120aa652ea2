"""What a feature costs: a part of the turn, a slot, a use. Checking it, and paying it."""

from collections.abc import Sequence
from typing import NamedTuple

from combat.rules.fifth.blocks.features import (
    Cost,
    Feature,
    Gain,
    Heal,
    Limit,
    Routine,
    Save,
    every,
)
from combat.rules.fifth.blocks.terms import key_of, ordinal
from combat.rules.fifth.content.weapons import LIGHT, OFF_HAND
from combat.rules.fifth.creatures.combatant import Combatant, Held
from combat.rules.fifth.creatures.stored import DID, change_tally
from combat.sdk import Draft, Token, count_of, objection
from combat.sdk.turns import turn_of

LEGENDARY = "Legendary actions"
SLOT_THIS_TURN = "slot"
_OF_A_FIGHT = ("turn", "round", "recharge")  # limits that mean nothing outside one
_MADE = "made:"  # in `used`: the features of the attack action under way
_SLOTS_TO = "slots to "  # as a pool to regain: so many levels of slots, from this level down
_SPELL_ACTION, _QUICKENED = "spell_action", "quickened"  # in `used`


class Plan(NamedTuple):
    """A feature, and how it is to be used."""

    held: Held
    cost: Cost
    level: int | None = None
    price: int = 1
    option: str | None = None
    slot: bool = False


def slot_name(level: int) -> str:
    return f"slot {level}"


def slots_left(me: Combatant) -> dict[int, int]:
    slots = enumerate(me.sheet.casting.slots, 1)
    spent = me.tally.spent
    return {level: max(0, most - spent.get(slot_name(level), 0)) for level, most in slots if most}


def levels_for(me: Combatant, held: Held) -> list[int]:
    """Those of the slots that it has left for this."""
    least = held.feature.level or 0
    return [level for level, left in slots_left(me).items() if left and level >= least]


def plan_of(me: Combatant, held: Held, level: int | None = None, option: str | None = None) -> Plan:
    """By default with the lowest slot that is left, and the first option."""
    feature = held.feature
    if level is None:
        usual = levels_for(me, held) if held.takes_a_slot else []
        lowest = 1 if feature.spends_slot else feature.level
        level = (held.prepared and held.prepared.level) or next(iter(usual), lowest)
    option = option or next(iter(feature.options), None)
    cost = "bonus" if _is_quickened(me, feature) else feature.cost
    return Plan(held, cost, level, feature.price, option, held.takes_a_slot)


def _is_quickened(me: Combatant, feature: Feature) -> bool:
    return feature.cost == "action" and feature.level is not None and "quickened" in me.rules


def left_of(me: Combatant, name: str, limit: Limit) -> int:
    spent = me.tally.spent.get(name, 0)
    if (limit.back in _OF_A_FIGHT and not me.world.fights(me.token)) or (
        limit.back == "turn" and me.tally.used_in.get(name) != turn_of(me.world, me.token)
    ):
        spent = 0
    return max(0, me.most(limit) - spent)


def pools_paid(me: Combatant, plan: Plan) -> list[tuple[str, Limit, int]]:
    """A legendary action's price is in those, and it is one use of anything else."""
    legendary, paid = plan.cost == "legendary", []
    if pool := me.pool_of(plan.held):
        paid.append((*pool, 1 if legendary else plan.price))
    if plan.held.feature.spends and (own := plan.held.feature.limit):
        paid.append((plan.held.name, own, 1))
    if legendary:
        paid.append((LEGENDARY, legendary_limit(me), plan.price))
    return paid


def legendary_limit(me: Combatant) -> Limit:
    return Limit(most=str(me.sheet.legendary), back="round")


def _made(token: Token) -> list[str]:
    used = token.used.items()
    return [key.removeprefix(_MADE) for key, n in used if key.startswith(_MADE) for _ in range(n)]


def _routines(me: Combatant) -> list[Routine]:
    return [routine for feature in me.sheet.features for routine in feature.routines]


def _fits(routine: Routine, names: Sequence[str]) -> bool:
    """Whether each of these has a place of its own in it."""
    places = [set(map(key_of, pick.names)) for pick in routine for _ in range(pick.count)]
    taken: dict[int, int] = {}

    def seat(index: int, tried: set[int]) -> bool:
        for place in (n for n, allowed in enumerate(places) if names[index] in allowed):
            if place not in tried:
                tried.add(place)
                if place not in taken or seat(taken[place], tried):
                    taken[place] = index
                    return True
        return False

    return all(seat(index, set()) for index in range(len(names)))


def goes_on(me: Combatant, held: Held) -> bool:
    """Whether it is part of the Attack action or Multiattack that is under way."""
    made = _made(me.token)
    if not made or "one_attack" in me.rules:
        return False
    if "loading" in held.feature.tags and key_of(held.name) in made:
        return False
    names = [*made, key_of(held.name)]
    attacks = {key_of(each.name) for each in me.features if each.feature.cost == "attack"}
    if len(names) <= me.sheet.attacks and attacks.issuperset(names):
        return True
    return any(_fits(routine, names) for routine in _routines(me))


def attacks_left(me: Combatant) -> int:
    """Of the action under way."""
    made = _made(me.token)
    if not (made and any(goes_on(me, each) for each in me.features)):
        return 0
    open_to_it = (routine for routine in _routines(me) if _fits(routine, made))
    counts = (sum(pick.count for pick in routine) for routine in open_to_it)
    return max([me.sheet.attacks, *counts]) - len(made)


def actions_left(me: Combatant) -> int:
    used = me.token.used
    if "loses_action" in me.rules or ("action_or_bonus" in me.rules and used.get("bonus")):
        return 0
    return max(0, 1 + used.get("extra_action", 0) - used.get("action", 0))


def has_bonus_action(me: Combatant) -> bool:
    used = me.token.used
    return not (
        "loses_bonus" in me.rules
        or used.get("bonus")
        or ("action_or_bonus" in me.rules and used.get("action"))
    )


def has_reaction(me: Combatant) -> bool:
    spent = me.tally.reacted and me.world.fights(me.token)
    return me.able and not (spent or "no_reactions" in me.rules)


def check_costs(me: Combatant, plan: Plan) -> None:
    """Each is a rule that can be bent."""
    world, token, feature = me.world, me.token, plan.held.feature
    if token.waived:
        return
    if plan.cost != "passive" and not me.able and not _needs_no_wits(plan):
        world.breach("forbidden", f"{token.name} is {'down' if token.down else 'incapacitated'}.")
    mute = "silenced" in me.rules and "verbal" in feature.tags
    if feature.level is not None and (mute or "no_spells" in me.rules):
        world.breach("forbidden", f"{token.name} cannot cast spells now.")
    if world.fights(token) and (lacking := _lacking(me, plan)):
        world.breach("spent", lacking)
    for name, limit, price in pools_paid(me, plan):
        if (left := left_of(me, name, limit)) < price:
            world.breach("spent", _spent(token, name, limit, left))
    if plan.slot and plan.level:
        if not slots_left(me).get(plan.level):
            world.breach("spent", f"{token.name} has no {ordinal(plan.level)}-level slot left.")
        turn = feature.level and turn_of(world, token)
        if turn and me.tally.used_in.get(SLOT_THIS_TURN) == turn:
            world.breach("spent", f"{token.name} has already spent a slot this turn.")
    if _regains_nothing(me, feature):
        world.breach("forbidden", f"{token.name} has nothing for {plan.held.name} to restore.")


def _regains_nothing(me: Combatant, feature: Feature) -> bool:
    """If all that it does is to refill what is full."""
    pools = [it.pool for it in feature.effects if isinstance(it, Gain) and it.pool]
    heals = [it for it in feature.effects if isinstance(it, Heal) and not it.temporary]
    if not pools or len(pools) + len(heals) < len(feature.effects) or feature.aim != "self":
        return False
    hurt = heals and me.token.hp < me.token.max_hp
    return not (hurt or any(_refills(me.tally.spent, name, 9) for name in pools))


def _needs_no_wits(plan: Plan) -> bool:
    """Such as Legendary Resistance, which a stunned creature still has."""
    return plan.cost == "free" and not {"fails", "falls"}.isdisjoint(plan.held.feature.triggers)


def _lacking(me: Combatant, plan: Plan) -> str | None:
    name, feature, used = me.token.name, plan.held.feature, me.token.used
    if OFF_HAND in feature.tags and plan.cost != "reaction":
        if DID + OFF_HAND in used:
            return f"{name} has made its off-hand attack this turn."
        if not _has_led_with_another(me, feature):
            return f"{name} must first attack with another light weapon."
    if feature.level and _QUICKENED in used and plan.cost != "reaction":
        return f"After a quickened spell, {name} can cast only a cantrip this turn."
    if feature.level is not None and plan.cost == "action" and actions_left(me):
        again = _SPELL_ACTION in used and not goes_on(me, plan.held)
        return f"{name}’s extra action cannot be a spell." if again else None
    match plan.cost:
        case "action" | "attack" if not (actions_left(me) or goes_on(me, plan.held)):
            if attacks_left(me):
                return f"{plan.held.name} is not part of what is left of {name}’s action."
            return f"{name} has no action left this turn."
        case "bonus" if not has_bonus_action(me):
            return f"{name} has no bonus action left this turn."
        case "reaction" if not has_reaction(me):
            return f"{name} has no reaction until its next turn."
        case "legendary" if me.world.fight and me.token.id in me.world.fight.acting:
            return "A legendary action is taken after someone else’s turn."
        case "long":
            return f"{plan.held.name} takes longer than a turn."
    return None


def _has_led_with_another(me: Combatant, off_hand: Feature) -> bool:
    """A second of the same kind will do, unless its inventory says that it has only one."""
    own, made = key_of(off_hand.name.partition(" (")[0]), _made(me.token)
    single = any(key_of(it.name) == own and it.count < 2 for it in me.sheet.inventory)
    light = (key_of(it.name) for it in me.sheet.features if LIGHT in it.tags)
    return any(name in made and not (single and name == own) for name in light)


def _spent(token: Token, name: str, limit: Limit, left: int) -> str:
    if limit.back == "recharge":
        return f"{name} has not recharged."
    has = f"only {count_of(left, 'use')}" if left else "no use"
    return f"{token.name} has {has} of {name} left{' this turn' * (limit.back == 'turn')}."


def can_pay(me: Combatant, plan: Plan) -> bool:
    return objection(check_costs, me, plan) is None


def pay(draft: Draft, token: Token, plan: Plan) -> None:
    """What is not there stays at 0."""
    me = Combatant.of(draft, token)
    fights, turn = draft.fights(token), turn_of(draft, me.token)
    spent, used_in = dict(me.tally.spent), dict(me.tally.used_in)
    for name, limit, price in pools_paid(me, plan):
        if fights or limit.back not in _OF_A_FIGHT:
            spent[name] = me.most(limit) - max(0, left_of(me, name, limit) - price)
            used_in |= {name: turn} if limit.back == "turn" else {}
    if plan.slot and plan.level and slots_left(me).get(plan.level):
        spent[slot_name(plan.level)] = spent.get(slot_name(plan.level), 0) + 1
        used_in |= {SLOT_THIS_TURN: turn} if plan.held.feature.level else {}
    if fights and plan.cost != "passive":
        token = _with_turn_spent(me, plan)
        draft.put(token.but(used=token.used | dict.fromkeys(_deeds(plan), 1)))
    reacted = me.tally.reacted or (fights and plan.cost == "reaction")
    change_tally(draft, token, spent=spent, used_in=used_in, reacted=reacted)


def _deeds(plan: Plan) -> list[str]:
    """What the rest of the turn goes by."""
    feature = plan.held.feature
    words = [key_of(plan.held.name), *feature.tags, *["attack"] * bool(feature.attack)]
    words += ["save"] * any(isinstance(each, Save) for each in every(feature.effects))
    spell = feature.level is not None and feature.cost == "action"
    how = {"action": [_SPELL_ACTION], "bonus": [_QUICKENED]}.get(plan.cost, [])
    return [*(DID + word for word in words), *how * spell]


def _with_turn_spent(me: Combatant, plan: Plan) -> Token:
    token, made = me.token, _MADE + key_of(plan.held.name)
    if plan.cost == "bonus":
        return token.having_used("bonus")
    if plan.cost not in ("action", "attack"):
        return token
    if goes_on(me, plan.held):
        return token.having_used(made)
    begins = plan.cost == "attack" or any(
        _fits(it, [key_of(plan.held.name)]) for it in _routines(me)
    )
    if not begins:
        return token.having_used("action")
    fresh = {key: count for key, count in token.used.items() if not key.startswith(_MADE)}
    return token.but(used=fresh).having_used("action").having_used(made)


def _refills(spent: dict[str, int], name: str, amount: int) -> dict[str, int]:
    """How much of what is spent comes back, by pool."""
    if not (name.startswith(_SLOTS_TO) and (top := name.removeprefix(_SLOTS_TO)) in {*"123456789"}):
        return {name: min(amount, spent.get(name, 0))} if amount < 0 or name in spent else {}
    back = {}
    for level in range(int(top), 0, -1):
        if count := min(spent.get(slot_name(level), 0), amount // level):
            back[slot_name(level)], amount = count, amount - count * level
    return back


def give_back(draft: Draft, token: Token, name: str, amount: int) -> None:
    spent = Combatant.of(draft, token).tally.spent
    back = _refills(spent, name, amount)
    rest = {key: spent.get(key, 0) - back.get(key, 0) for key in spent | back}
    change_tally(draft, token, spent={key: count for key, count in rest.items() if count > 0})


def give_back_slot(draft: Draft, token: Token, level: int) -> None:
    """It no longer counts as this turn's."""
    give_back(draft, token, slot_name(level), 1)
    used_in = Combatant.of(draft, token).tally.used_in
    change_tally(draft, token, used_in={it: used_in[it] for it in used_in if it != SLOT_THIS_TURN})
