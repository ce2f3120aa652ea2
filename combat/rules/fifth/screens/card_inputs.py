"""What a card lets its user choose. Each is a field of `attack`, `cast` and `use`."""

import json
from collections.abc import Iterator

from combat import sdk
from combat.rules.fifth.blocks.features import Attack, Attempt, Check, Feature, Lay, every
from combat.rules.fifth.blocks.terms import ordinal
from combat.rules.fifth.creatures.combatant import Combatant, near
from combat.rules.fifth.play import costs
from combat.rules.fifth.play.costs import Plan
from combat.rules.fifth.play.d20 import EDGE_INPUT
from combat.rules.fifth.play.effects import ROLLS_DICE, Aimed
from combat.rules.fifth.play.summaries import pips
from combat.rules.fifth.play.targets import caught_by, is_beyond_harm, is_spared
from combat.sdk import Input

_SPARED_WITHIN_FT = 60  # of the user of a lasting area, which others may yet come into
_MOST_SPARED, _FEW = 40, 6

_RULING = Input(
    name="hit",
    label="Rule it",
    options=(("", "as rolled"), ("true", "a hit"), ("false", "a miss")),
    parsed=True,
    folded=True,
)
_COVER = Input(
    name="cover",
    label="Cover",
    options=(
        ("", "as on the mat"),
        ("none", "none"),
        ("half", "half"),
        ("three_quarters", "three-quarters"),
    ),
    folded=True,
)
_REACTION = Input(
    name="reaction",
    label="Spends",
    options=(("", "as usual"), ("true", "its reaction")),
    parsed=True,
    folded=True,
)
_HEIGHT = Input(
    name="altitude_ft", label="Height (ft)", hints=("as pointed",), parsed=True, folded=True
)


def is_only_a_ritual(me: Combatant, plan: Plan) -> bool:
    """It has no slot to cast it with, and time enough."""
    held = plan.held
    lacks = held.takes_a_slot and not costs.levels_for(me, held)
    return lacks and "ritual" in held.feature.tags and not me.world.fights(me.token)


def _paying(me: Combatant, plan: Plan) -> Iterator[Input]:
    held, left, slots = plan.held, costs.slots_left(me), me.sheet.casting.slots
    feature, usual = held.feature, costs.plan_of(me, held)
    levels = [level for level in left if level >= (feature.level or 1)]
    if plan.slot and levels:
        options = [(str(it), f"{ordinal(it)} {pips(left[it], slots[it - 1])}") for it in levels]
        value = str(usual.level)
        yield Input(
            name="level", label="Slot", options=options, value=value, parsed=True, chips="one"
        )
    if "ritual" in feature.tags and held.takes_a_slot and not me.world.fights(me.token):
        ways = ("false", "with a slot"), ("true", "as a ritual")
        value = json.dumps(is_only_a_ritual(me, plan))
        yield Input(
            name="ritual", label="Cast", options=ways, value=value, parsed=True, chips="one"
        )
    if feature.any_price:
        yield Input(name="amount", label="Spend", value=str(feature.price), parsed=True)
    if me.world.fights(me.token) and feature.cost in ("action", "attack", "bonus"):
        yield _REACTION


def _sparing(me: Combatant, feature: Feature, aimed: Aimed) -> Iterator[Input]:
    world, user = me.world, me.token
    if any(isinstance(each, Lay) for each in feature.effects):
        nearby = near(world, user, max(_SPARED_WITHIN_FT, feature.range_ft or 0))
        tokens = [it for it in nearby if not is_beyond_harm(Combatant(world, it))]
    else:
        tokens = caught_by(world, world.known(), user, aimed.but(spares=()))
    unasked = aimed.but(spares=None)
    tokens = [it for it in tokens if it.id != user.id or aimed.who == "allies"]
    tokens.sort(key=lambda it: (it.side != user.side, world.feet_between(user, it)))
    if tokens := tokens[:_MOST_SPARED]:
        spared = [it.id for it in tokens if is_spared(unasked, user, it)]
        yield Input(
            name="spares",
            label="Spares",
            options=[(it.id, it.name) for it in tokens],
            value=json.dumps(spared, separators=(",", ":")),
            parsed=True,
            chips="many",
            folded=len(tokens) > _FEW,
        )


def inputs_for(me: Combatant, plan: Plan, feature: Feature, aimed: Aimed | None) -> Iterator[Input]:
    kinds, gm = {type(each) for each in every(feature.effects)}, me.world.seat.is_gm
    if names := feature.options:
        options, chips = [(it, it) for it in names], "one" if len(names) <= _FEW else None
        yield Input.read(
            {
                "name": "option",
                "label": "With",
                "options": options,
                "value": names[0],
                "chips": chips,
            }
        )
    yield from _paying(me, plan)
    if aimed and feature.area and feature.area.who in ("foes", "allies"):
        yield from _sparing(me, feature, aimed)
    if kinds & {Attack, Check, Attempt}:
        yield EDGE_INPUT
    if aimed and not aimed.follows:
        yield _HEIGHT
    if any(isinstance(each, ROLLS_DICE) for each in feature.effects):
        yield sdk.PRIVATE.but(folded=True)
    if gm and Attack in kinds:
        yield _RULING
    if gm and feature.automated and feature.aim in ("creature", "area"):
        yield _COVER
