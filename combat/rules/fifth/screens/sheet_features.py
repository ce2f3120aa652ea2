"""A feature as a paragraph of the sheet: its numbers as buttons, its uses, and its text."""

from collections.abc import Iterable, Iterator

from combat import sdk
from combat.rules.fifth.blocks.features import (
    Attack,
    Check,
    Damage,
    Effect,
    Feature,
    Give,
    Heal,
    Lay,
    Limit,
    Routine,
    Save,
)
from combat.rules.fifth.blocks.formulas import least
from combat.rules.fifth.blocks.terms import ordinal, title_of
from combat.rules.fifth.creatures.combatant import Combatant, Held
from combat.rules.fifth.creatures.compendium import text_of
from combat.rules.fifth.creatures.stored import Use
from combat.rules.fifth.play import costs
from combat.rules.fifth.play.preparing import prepared
from combat.rules.fifth.play.saves import dc_of
from combat.rules.fifth.play.summaries import range_of
from combat.rules.fifth.screens.bar import button_for
from combat.sdk.stat_block import Counter, Entry, Piece, Setting, rolling, signed, with_rolls

_BACK = {
    "short": "short rest",
    "one_short": "one at a short rest",
    "long": "long rest",
    "round": "each round",
    "turn": "each turn",
    "never": "",
}
_SPELL_COSTS = {"bonus": "bonus action", "reaction": "reaction"}
MANNERS = ("ask", "ask"), ("always", "always"), ("never", "never")


def said(text: str) -> Piece:
    return Piece(text=text)


def spaced(pieces: Iterable[Piece], between: str = " ") -> list[Piece]:
    return [each for piece in pieces for each in (said(between), piece)][1:]


def back_of(limit: Limit) -> str:
    if limit.back == "recharge":
        return f"recharge {limit.recharge}{'–6' * (limit.recharge < 6)}"
    return _BACK[limit.back]


def counter(name: str, left: int, most: int, note: str = "", pool: str | None = None) -> Counter:
    command = {"type": "set_pool", "name": pool or name}
    return Counter(name=name, left=left, most=most, note=note, command=command)


def counter_of(me: Combatant, name: str, limit: Limit) -> Counter:
    return counter(name, costs.left_of(me, name, limit), me.most(limit), back_of(limit))


def manner_of(me: Combatant, name: str, options: tuple[tuple[str, str], ...] = MANNERS) -> Setting:
    now = me.sheet.manners.get(name, "ask")
    chosen = sdk.Input(name="manner", label=f"{name}: when it applies", options=options, value=now)
    return Setting(input=chosen, command={"type": "set_manner", "name": name})


def _dice(dice: str, what: str, label: str) -> Piece:
    text = f"{dice.replace(' ', '').replace('-', '−')} {what}".strip()
    return rolling(text, dice, label) if "d" in dice else Piece(text=text, boxed=True)


def _outcomes(use: Use, effects: Iterable[Effect], label: str) -> list[list[Piece]]:
    """What follows in the usual case, each as a run of pieces. The rest is in its text."""
    runs = (run for effect in effects for run in _outcome(use, effect, label))
    return list({"".join(it.text for it in run): run for run in runs}.values())


def _outcome(use: Use, effect: Effect, label: str) -> Iterator[list[Piece]]:
    match effect:
        case Damage(when=None, instead=False) if effect.dice != "0":
            yield [_dice(effect.dice, effect.type or "", label)]
        case Heal(when=None):
            yield [_dice(effect.dice, "temporary HP" if effect.temporary else "healing", label)]
        case Give() if not (effect.when and effect.when.tags):
            yield from ([Piece(text=name, boxed=True)] for name in effect.conditions)
        case Lay():
            yield from _outcomes(use, effect.effects, label)
        case Attack():
            yield from _outcomes(use, effect.hit, label)
        case Save() if not (effect.when and effect.when.tags):
            yield [Piece(text=_named(use, effect), boxed=True), *_if_it_fails(use, effect, label)]


def _listed(runs: Iterable[list[Piece]]) -> list[Piece]:
    return [piece for run in runs for piece in (said(" and "), *run)][1:]


def _if_it_fails(use: Use, save: Save, label: str) -> list[Piece]:
    fails = _listed(_outcomes(use, save.fail, label))
    return [said(" or "), *fails, said(" (half on a success)" * save.half)] if fails else []


def _named(use: Use, save: Save) -> str:
    return f"{save.ability.title()} {dc_of(use, save)}"


def _first_roll(effects: Iterable[Effect]) -> Attack | Save | Check | None:
    nested = (it for each in effects for it in (each.effects if isinstance(each, Lay) else [each]))
    return next((each for each in nested if isinstance(each, Attack | Save | Check)), None)


def _without(effects: Iterable[Effect], roll: Save) -> Iterator[Effect]:
    """What happens besides. A lasting area may call for the same save again."""
    for effect in effects:
        if isinstance(effect, Lay):
            yield from _without(effect.effects, roll)
        elif not (isinstance(effect, Save) and effect.ability == roll.ability):
            yield effect


def _lead(use: Use, feature: Feature) -> str:
    match roll := _first_roll(feature.effects):
        case Attack():
            return signed(least(roll.bonus) if roll.bonus else use.bonus)
        case Save():
            return _named(use, roll)
        case Check():
            return f"{title_of(roll.of[0])} {dc_of(use, roll)}"
    return "Use" if feature.level is None else "Cast"


def _routine(routine: Routine) -> str:
    return ", ".join(f"{pick.count} × {' or '.join(pick.names)}" for pick in routine)


def _numbers(me: Combatant, held: Held, usable: bool) -> list[Piece]:
    """Its first figure takes the feature up, and each other only rolls its own dice."""
    use, feature = prepared(me, costs.plan_of(me, held))
    roll, reach = _first_roll(feature.effects), range_of(me.world, feature)
    reach = f"reach {reach}" if roll and feature.reach_ft and not feature.area else reach
    label = held.name * me.is_hero
    after = _listed(_outcomes(use, feature.effects, label))
    if feature.any_price and held.feature.effects != feature.effects:
        # Its figures are those of the least that can be spent.
        heals = any(isinstance(it, Heal) for it in feature.effects)
        after = [said("heals as much as is chosen" if heals else "by the amount that is chosen")]
    text, button = _lead(use, feature), button_for(me, held) if usable else None
    takes = ("edge", "private") if isinstance(roll, Attack) else ()
    lead = [Piece(text=text, boxed=True, button=button, takes=takes)] if usable or roll else []
    if isinstance(roll, Save):
        others = _listed(_outcomes(use, _without(feature.effects, roll), label))
        rest = [said("; "), *others] if others else []
        return [said(f"{reach}, " if reach else ""), *lead, *_if_it_fails(use, roll, label), *rest]
    joint = f" {reach}{', ' * bool(after)}" if reach and lead else " "
    return [*lead, said(joint), *after] if lead or after else []


def _is_usable(feature: Feature) -> bool:
    """What only answers a trigger is offered by a prompt."""
    if feature.cost == "passive" or (feature.routines and not feature.effects):
        return False
    return feature.level is not None or not (feature.triggers and feature.automated)


def _asides(held: Held) -> Iterator[str]:
    feature, fixed = held.feature, held.prepared and held.prepared.level
    if feature.level is not None:
        yield _SPELL_COSTS.get(feature.cost, "")
        yield "ritual" * ("ritual" in feature.tags)
    yield "concentration" * feature.concentration
    yield f"as {ordinal(fixed)} level" if fixed and fixed != feature.level else ""
    yield back_of(feature.limit) if feature.limit else ""
    yield f"costs {feature.price}" if feature.price > 1 else ""


def text_for(me: Combatant, held: Held) -> str:
    feature = held.feature
    return feature.text or text_of(me.token, feature.name, spell=held.prepared is not None)


def entry_of(me: Combatant, held: Held) -> Entry:
    feature = held.feature
    asides = ", ".join(filter(None, _asides(held)))
    pieces = [said(f"({asides}) ")] if asides else []
    pieces += _numbers(me, held, _is_usable(feature))
    if feature.routines:
        pieces.append(said("; or ".join(map(_routine, feature.routines))))
    # A label would tell the players what a monster can do.
    text = list(with_rolls(text_for(me, held), held.name * me.is_hero))
    if text and me.token.id and me.token.obeys(me.world.seat):
        command = {"type": "show_text", "name": held.name}
        button = sdk.Button(label=f"Put {held.name} in the log", command=command)
        text += [said(" "), Piece(text="To the log", button=button, takes=("private",))]
    if feature.by_hand:
        text.append(said(f"{chr(10) * bool(text)}By hand: {feature.by_hand}"))
    limit = None if feature.spends else feature.limit
    counted = limit and limit.back not in ("turn", "round")
    offered = feature.triggers and feature.cost != "passive" and feature.automated
    return Entry(
        name=held.name,
        pieces=tuple(piece for piece in pieces if piece.text),
        text=tuple(text),
        by_hand="all" if not feature.automated else "part" if feature.by_hand else None,
        counters=(counter_of(me, held.name, limit),) if limit and counted else (),
        settings=(manner_of(me, held.name),) if offered else (),
    )
