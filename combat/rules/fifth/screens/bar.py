"""The action bar: what a creature can do, and what is left of its turn."""

from collections.abc import Iterator
from itertools import islice

from combat import sdk
from combat.rules.fifth.blocks.features import Check, Cost, End, Feature, every
from combat.rules.fifth.blocks.formulas import least
from combat.rules.fifth.blocks.terms import ordinal
from combat.rules.fifth.content.common_actions import COMMON_ACTIONS
from combat.rules.fifth.creatures.combatant import Combatant, Held, near
from combat.rules.fifth.creatures.tokens import GAITS, speed_by
from combat.rules.fifth.play import costs
from combat.rules.fifth.play.amending import open_to
from combat.rules.fifth.play.costs import Plan
from combat.rules.fifth.play.dying import is_dying
from combat.rules.fifth.play.effects import ROLLS_DICE, takes_real_dice
from combat.rules.fifth.play.movement import check_can_stand, crawls, points_left, speed_of
from combat.rules.fifth.play.preparing import prepared
from combat.rules.fifth.play.summaries import by_hand, joined, numbers_known, pips, range_of
from combat.rules.fifth.screens.card_inputs import is_only_a_ritual
from combat.sdk import Allowance, Button, Known, Refusal, Token
from combat.sdk.mat import CELL_FT, pace_setter
from combat.sdk.turns import check_turn

SPELLS, FEATURES, LEGENDARY = "Spells", "Features", "Legendary"
_MARKS = {"action": "circle", "attack": "circle", "bonus": "triangle", "reaction": "diamond"}
_SECTIONS: dict[Cost, str] = {
    "attack": "Attacks",
    "action": "Actions",
    "bonus": "Bonus actions",
    "reaction": "Reactions",
    "free": "No action",
    "long": "Longer than a turn",
}
_AMENDS = "on the check that it has just rolled"
_COMMON = {each.name: each for each in COMMON_ACTIONS}
_AT_HAND_FT = 60
_MOST_REMINDERS = 4
_READY = Feature(name="Ready")  # for what it costs
_TOP_OF_A_HERO, _TOP_OF_A_MONSTER = 2, 3


def _refusal(me: Combatant, plan: Plan) -> Refusal | None:
    feature = plan.held.feature
    try:
        if plan.cost not in ("reaction", "legendary", "passive") and not feature.triggers:
            check_turn(me.world, me.token)
        me.world.check_free(me.token)
        costs.check_costs(me, plan)
    except Refusal as refusal:
        return refusal
    return None


def _needs(feature: Feature) -> str | None:
    area = feature.area
    if feature.aim == "creature":
        return "target" if feature.automated else "card"
    if feature.aim == "place":
        return "cell"
    if area is None:
        chooses = (
            feature.options or feature.any_price or feature.spends_slot or feature.level is not None
        )
        rolls = takes_real_dice(feature) or any(
            isinstance(it, ROLLS_DICE) for it in feature.effects
        )
        return "card" if chooses or rolls or not feature.automated else None
    is_round = area.shape in ("sphere", "cylinder")
    if area.shape == "emanation" or (is_round and not feature.range_ft):
        return "card"
    if not feature.range_ft:
        return "cell"
    if area.shape in ("line", "cone"):
        return "line"
    # A cube with an odd side has a square at its middle.
    return "corner" if is_round or least(area.feet) // CELL_FT % 2 == 0 else "cell"


def _uses_left(me: Combatant, plan: Plan) -> Iterator[str]:
    for name, limit, price in costs.pools_paid(me, plan):
        left, most = costs.left_of(me, name, limit), me.most(limit)
        if name == costs.LEGENDARY:
            yield f"costs {price}" * (price > 1)
        elif limit.back == "recharge":
            yield f"recharge {limit.recharge}{'–6' * (limit.recharge < 6)}"
        elif limit.back in ("turn", "round"):
            yield f"once a {limit.back}" * (most == 1)
        else:
            yield pips(left, most)


def button_for(me: Combatant, held: Held) -> Button:
    """With its hint, and why it is barred. It is in no menu."""
    plan = costs.plan_of(me, held)
    use, feature = prepared(me, plan)
    refusal, spell = _refusal(me, plan), feature.level is not None
    kind = "cast" if spell else "attack" if feature.attack else "use"
    command: sdk.Json = {"type": kind, "name": held.name}
    if is_only_a_ritual(me, plan):
        command, refusal = command | {"ritual": True}, None
    common = _COMMON.get(held.name) is held.feature
    rolls = any(isinstance(each, ROLLS_DICE) for each in feature.effects)
    hint = joined(
        common and len(feature.options) > 1 and " or ".join(feature.options),
        held.feature.text
        if common and not rolls
        else "choose how much"
        if feature.any_price
        else numbers_known(me.world.known(), use, feature),
        not common and range_of(me.world, feature),
        feature.concentration and "concentration",
        feature.triggers and "offered when it applies",
        *_uses_left(me, plan),
        by_hand(feature),
    )
    made = {
        "label": held.name,
        "needs": _needs(feature),
        "command": command,
        "hint": hint,
        "mark": _MARKS.get(plan.cost),
        "dice": takes_real_dice(feature),
    }
    return Button.read(made).barred_by(refusal)


def _is_offered(held: Held) -> bool:
    """What only answers a trigger is offered by a prompt, but all spells are listed."""
    feature = held.feature
    if feature.cost == "passive" or (feature.routines and not feature.effects):
        return False
    return feature.level is not None or not (feature.triggers and feature.automated)


def _is_idle(me: Combatant, held: Held) -> bool:
    """Of what anyone can do, whether there is nobody at hand to do it to."""
    world, token = me.world, me.token
    if _COMMON.get(held.name) is not held.feature:
        return False
    if held.name == "Let Go":
        others = (Combatant(world, it) for it in near(world, token, _AT_HAND_FT) if it.conditions)
        return not any(it.has_from(token.id, "Grappled") for it in others)
    return held.name == "Stabilise" and not any(map(is_dying, near(world, token, _AT_HAND_FT)))


def _is_escape(held: Held) -> bool:
    checks = (each for each in held.feature.effects if isinstance(each, Check))
    ends = (each for check in checks for each in every(check.success))
    return bool(held.granted) and any(isinstance(each, End) for each in ends)


def _main(me: Combatant, offered: list[Held]) -> list[Held]:
    """What it does most turns: for a hero a weapon and a bow, or a cantrip and a weapon."""
    own = [it for it in offered if not it.granted and _COMMON.get(it.name) is not it.feature]
    weapons = [it for it in own if it.feature.cost == "attack" and it.feature.level is None]
    if not me.is_hero:
        limited = [it for it in own if it.feature.cost == "action" and it.feature.level is None]
        special = [it for it in limited if it.feature.automated][:1]
        return [*weapons[: _TOP_OF_A_MONSTER - len(special)], *special]
    cantrips = [it for it in own if it.feature.level == 0 and _deals_damage(it.feature)][:1]
    if cantrips and me.sheet.attacks == 1:
        return [*cantrips, *weapons][:_TOP_OF_A_HERO]
    bows = [it for it in weapons[1:] if not it.feature.reach_ft]
    return [*weapons[:1], *bows, *weapons[1:]][:_TOP_OF_A_HERO]


def _deals_damage(feature: Feature) -> bool:
    return feature.aim == "creature" and any(it.do == "damage" for it in every(feature.effects))


def _spell_section(me: Combatant, held: Held) -> tuple[int, str]:
    level, slots = held.feature.level or 0, me.sheet.casting.slots
    if not level:
        return 0, "Cantrips"
    if not held.takes_a_slot:
        return 10, "With no slot"
    # One with slots of only a higher level, as a warlock has, casts it with those.
    level = next((n for n, most in enumerate(slots, 1) if most and n >= level), level)
    left = costs.slots_left(me).get(level)
    stock = "" if left is None else f" {pips(left, slots[level - 1])}"
    return level, f"{ordinal(level)} level{stock}"


def _buttons(me: Combatant) -> Iterator[Button]:
    offered = [it for it in me.features if _is_offered(it) and not _is_idle(me, it)]
    main = {held.name: button_for(me, held) for held in _main(me, offered)}
    spells, features, legendary, common = [], [], [], []
    top = [*(button_for(me, held).but(hint=_AMENDS) for held in open_to(me)), *main.values()]
    for held in offered:
        feature = held.feature
        if held.name in main and feature.level is None:
            continue
        button = button_for(me, held)
        if held.granted:
            top.append(button.but(urgent=_is_escape(held) and not button.why_not))
        elif feature.cost == "legendary":
            legendary.append(button.but(group=LEGENDARY))
        elif feature.level is not None:
            rank, section = _spell_section(me, held)
            spells.append((rank, button.but(group=SPELLS, section=section)))
        elif held.name in _COMMON:
            common.append(button.but(minor=True))
        else:
            menu = FEATURES if me.is_hero else "Actions"
            placed = button.but(group=menu, section=_SECTIONS[feature.cost])
            features.append((list(_SECTIONS).index(feature.cost), placed))
    fight = me.world.fight
    if not (fight and me.token.id in fight.acting):
        yield from legendary
    yield from top
    yield from (it for _, it in sorted(spells, key=lambda it: (it[0], it[1].label)))
    if {it.section for _, it in features} == {_SECTIONS["attack"]} and spells:
        # A caster's spare weapons are not worth a menu.
        common += [it.but(group=None, section="", minor=True) for _, it in features]
    elif len(features) == 1 and len(top) < _TOP_OF_A_MONSTER:
        yield features[0][1].but(group=None, section="")
    else:
        yield from (it for _, it in sorted(features, key=lambda it: it[0]))
    common += _of_the_moment(me)
    yield from sorted(common, key=lambda it: it.needs == "target")


def _of_the_moment(me: Combatant) -> Iterator[Button]:
    """Ready in a fight, and death saves and the rests outside one."""
    if me.is_hero and is_dying(me.token) and not me.world.fights(me.token):
        save = Button(label="Death save", command={"type": "death_save"}, urgent=True)
        yield save.barred_by(sdk.raised_by(me.world.check_free, me.token))
    if me.world.fights(me.token):
        ready = Held(_READY)
        yield Button(
            label="Ready",
            needs="card",
            command={"type": "ready"},
            hint="Hold an action back, to take as your reaction.",
            mark="circle",
            minor=True,
            dice=False,
        ).barred_by(_refusal(me, costs.plan_of(me, ready)))
    elif me.is_hero and not me.world.fight:
        who = "the whole party" if me.world.seat.is_gm else "your heroes"
        for kind in ("short", "long"):
            command = {"type": "take_rest", "kind": kind}
            label = f"{kind.title()} rest"
            yield Button(
                label=label, command=command, hint=f"For {who}.", minor=True, tokenless=True
            )


def _ways_of_moving(me: Combatant) -> Iterator[Button]:
    world, token = me.world, me.token
    if crawls(token) and not token.helpless:
        hint = f"{world.distance(speed_of(token) // 2 * CELL_FT)} of its move"
        button = Button(label="Stand up", command={"type": "stand_up"}, hint=hint)
        try:
            check_can_stand(world, token)
            yield button.but(urgent=True)
        except Refusal as refusal:
            yield button.barred_by(refusal)
    for gait in GAITS:
        if gait != token.gait and me.sheet.speeds.get(gait):
            yield Button(
                label=f"{gait.title()} instead",
                command={"type": "change_gait", "gait": gait},
                hint=world.distance(speed_by(me, gait) * CELL_FT),
                why_not=f"{token.name} is in the air. Land first." if token.altitude_ft else None,
                minor=True,
            )


def _attacks_in_an_action(me: Combatant) -> int:
    routines = (routine for feature in me.sheet.features for routine in feature.routines)
    return max([me.sheet.attacks, *(sum(pick.count for pick in it) for it in routines)])


def _allowances(me: Combatant) -> Iterator[Allowance]:
    world, token, fight = me.world, me.token, me.world.fight
    if not (fight and world.fights(token) and me.able):
        return
    reaction = Allowance(label="Reaction", mark="diamond", spent=not costs.has_reaction(me))
    if token.id not in fight.acting:
        yield reaction
        if most := me.sheet.legendary:
            left = costs.left_of(me, costs.LEGENDARY, costs.legendary_limit(me))
            yield Allowance(label=f"Legendary {pips(left, most)}")
        return
    actions, attacks = costs.actions_left(me), costs.attacks_left(me)
    yield Allowance(
        label="Action", mark="circle", spent=not actions, note=f"×{actions}" * (actions > 1)
    )
    yield Allowance(label="Bonus", mark="triangle", spent=not costs.has_bonus_action(me))
    yield reaction
    if attacks:
        yield Allowance(label=f"{sdk.count_of(attacks, 'attack')} left")
    elif actions and (each := _attacks_in_an_action(me)) > 1:
        yield Allowance(label=f"{each} attacks")
    mover = pace_setter(world.known(), token)
    yield Allowance(label=f"{world.distance(points_left(mover) * CELL_FT)} left")


def _shortcuts(me: Combatant) -> Iterator[sdk.Shortcut]:
    """The next of its group that has yet to act, and whoever could take a legendary action."""
    world, fight = me.world, me.world.fight
    if not fight:
        return
    own = (it for it in world.tokens() if it.obeys(world.seat) and it.id != me.token.id)
    others = {it.id: Combatant(world, it) for it in own if world.fights(it) and not it.thing}
    if me.token.id in fight.acting:
        place = fight.acting.index(me.token.id)
        group = filter(None, map(others.get, (*fight.acting[place:], *fight.acting[:place])))
        if waiting := next((it for it in group if it.able and costs.actions_left(it)), None):
            yield sdk.Shortcut(label=f"Next: {waiting.token.name}", token=waiting.token.id)
    ready = (it for it in others.values() if it.sheet.legendary and it.token.id not in fight.acting)
    yield from islice(filter(None, map(_to_legendary, ready)), _MOST_REMINDERS)


def _to_legendary(me: Combatant) -> sdk.Shortcut | None:
    left = costs.left_of(me, costs.LEGENDARY, costs.legendary_limit(me))
    usable = left and me.able and any(it.feature.cost == "legendary" for it in me.features)
    label = f"{me.token.name}: {left} legendary"
    return sdk.Shortcut(label=label, token=me.token.id, menu=LEGENDARY) if usable else None


def bar_of(known: Known, token: Token) -> sdk.Bar:
    if token.thing:
        return sdk.Bar(buttons=())
    me = Combatant(known, token)
    return sdk.Bar(
        buttons=(*_buttons(me), *_ways_of_moving(me)),
        allowances=tuple(_allowances(me)),
        shortcuts=tuple(_shortcuts(me)),
        marked=True,
        volatile=True,
    )
