"""A token's action bar: what is left of its turn, and why it cannot do the rest."""

from collections.abc import Iterator
from typing import Any

from combat.rules.ffd6.actions.action import TurnAction
from combat.rules.ffd6.actions.checks import MakeCheck
from combat.rules.ffd6.actions.description import DULL, told
from combat.rules.ffd6.actions.destiny import SpendDestiny
from combat.rules.ffd6.actions.escape import RunAway
from combat.rules.ffd6.actions.simple import Defend, Describe, MoveFurther, Stand
from combat.rules.ffd6.attacks import teamwork
from combat.rules.ffd6.attacks.commands import Use, WeaponAttack
from combat.rules.ffd6.basics import turn
from combat.rules.ffd6.basics.hindrances import of_kind
from combat.rules.ffd6.basics.ranges import band_to, bands_round, cells_in
from combat.rules.ffd6.basics.turn import slow_is_due
from combat.rules.ffd6.character.battle import battle_of
from combat.rules.ffd6.character.fighter import Fighter
from combat.rules.ffd6.character.gear import Consumable, Power
from combat.rules.ffd6.maneuvers.contest import RULES, Maneuver
from combat.rules.ffd6.maneuvers.handling import PickUp, Swap, ThrowItem
from combat.rules.ffd6.maneuvers.sunder import Sunder
from combat.rules.ffd6.rounds import may_act
from combat.rules.ffd6.terrain.objects import Dropped
from combat.sdk import Allowance, Bar, Button, count_of, raised_by
from combat.sdk.mat import pace_setter

MANEUVERS = "Maneuvers"
RULINGS = "Rulings"

# Any more would crowd the bar. The rest come within reach as it moves.
_OBJECTS_OFFERED = 6


def bar_of(fighter: Fighter) -> Bar:
    sheet = fighter.sheet
    notes = [
        f"{sheet.mp} MP" if sheet.mp or sheet.spells else "",
        f"{sheet.destiny} Destiny" if sheet.destiny else "",
        f"next roll: {told(fighter.details.boon)}" if fighter.details.boon else "",
    ]
    groups = _due, _strikes, _maneuvers, _others, _rulings
    return Bar(
        buttons=tuple(button for group in groups for button in group(fighter)),
        detail=" · ".join(filter(None, notes)),
        allowances=_allowances(fighter) if fighter.world.fights(fighter.token) else (),
        bands=bands_round(fighter),
    )


def _allowances(fighter: Fighter) -> tuple[Allowance, ...]:
    move, *rest = turn.allowances(fighter)
    world = fighter.world
    left = world.rules.move_points_left(world.table, pace_setter(world.known(), fighter.token))
    note = count_of(left, "point") if fighter.settings.measured else ""
    return move.but(note=note, spent=not left), *rest


def _offer(fighter: Fighter, action: TurnAction, label: str | None = None, **looks: Any) -> Button:
    command = action.model_dump(mode="json", exclude_unset=True, exclude={"token", "text"})
    label = label or action.title(fighter)
    button = Button(label=label, command=command | {"type": action.type}, **looks)
    return button.barred_by(raised_by(action.check_ready, fighter))


def _due(fighter: Fighter) -> Iterator[Button]:
    fight, me, reach = fighter.world.fight, fighter.id, fighter.weapon.range.title()
    if fight and may_act(fight, fighter.token) and slow_is_due(fighter) and fighter.details.slow:
        label = f"Begin the turn: {fighter.details.slow.name} lands"
        hint = "The whole turn is still to come"
        yield Button(label=label, command={"type": "begin_turn"}, hint=hint, urgent=True)
    led = (t for t in battle_of(fight).teams if any(each.token == me for each in t.members))
    if fight and fight.token == me and any(team.awaited for team in led):
        label = "End the turn, so that your partners can join in"
        yield Button(label=label, command={"type": "end_turn"}, urgent=True)
    for team in teamwork.awaiting(fighter.world, me):
        label = f"Join the attack on {fighter.world[team.target].name}"
        hint = "A Teamwork Attack waits for you. A spell on that foe joins it too."
        join = WeaponAttack(token=me, target=team.target)
        yield _offer(fighter, join, label, needs="target", hint=hint, urgent=True, reach=reach)
    if fighter.has("Prone"):
        yield _offer(fighter, Stand(token=me), hint="It takes this turn’s movement")
    lying = (f for f, _ in of_kind(fighter.world, Dropped) if band_to(fighter, f.cells) == "short")
    for fixture in list(lying)[:_OBJECTS_OFFERED]:
        label = f"Pick up {fixture.details['name']}"
        yield _offer(fighter, PickUp(token=me, target=fixture.id), label, hint="A standard action")


def _strikes(fighter: Fighter) -> Iterator[Button]:
    me, sheet, weapon = fighter.id, fighter.sheet, fighter.weapon
    teaming = "Attack one foe together. It works if your dice share a number and none misses."
    reach = weapon.range.title()
    hint = f"{weapon.name} · {reach} range"
    yield _offer(fighter, WeaponAttack(token=me), "Attack", needs="target", hint=hint, reach=reach)
    with_all = WeaponAttack(token=me, teamwork="all")
    together = _offer(fighter, with_all, "Teamwork", needs="target", hint=teaming, reach=reach)
    if not (together.why_not or teamwork.partners_for(fighter)):
        together = together.but(why_not="No ally has a turn still to come this round.")
    yield together
    for group, among in (("Magic", "spells"), ("Abilities", "abilities"), ("Items", "items")):
        for power in getattr(sheet, among):
            needs = "target" if power.target in ("single", "group") else "card"
            label = power.name + (f" ({power.count} left)" if isinstance(power, Consumable) else "")
            use = Use.read({"token": me, "name": power.name, "among": among})
            yield _offer(
                fighter,
                use,
                label,
                needs=needs,
                group=group,
                hint=_about(power),
                reach=None if power.target == "self" else power.range.title(),
                dice=power.dice or power.to_hit,
            )


def _about(power: Power) -> str:
    reach = f"{power.target.title()}, {power.range.title()} range"
    does = [power.element, power.effect if power.effect != "none" else None, power.status]
    parts = [power.speed.title(), "Self" if power.target == "self" else reach]
    parts += [f"{power.mp} MP" if power.mp else "", " ".join(filter(None, does))]
    return " · ".join(filter(None, parts))


def _maneuvers(fighter: Fighter) -> Iterator[Button]:
    me = fighter.id
    close = {"needs": "target", "reach": "Short"}
    swapping = "A worn item or a weapon for a carried one"
    throwing = "At a foe, to an ally or to a place, up to Medium range"
    offers: list[tuple[TurnAction, str, dict[str, Any]]] = [
        *((Maneuver(token=me, kind=kind), rule.effect, close) for kind, rule in RULES.items()),
        (Sunder(token=me), "An item of the target’s loses a tier", close),
        (Swap(token=me), swapping, {"needs": "card", "dice": False}),
        (ThrowItem(token=me), throwing, {"needs": "place", "reach": "Medium"}),
    ]
    for action, hint, looks in sorted(offers, key=lambda offer: offer[0].title(fighter)):
        yield _offer(fighter, action, group=MANEUVERS, hint=hint, **looks)


def _others(fighter: Fighter) -> Iterator[Button]:
    me, settings = fighter.id, fighter.settings
    further = f"{settings.medium} cells, for the standard action"
    if turn.ranges_of(fighter.token):
        further = f"{cells_in(settings, 'long')} cells, by Haste"
    yield _offer(fighter, Defend(token=me), hint="The whole turn: half damage until the next")
    yield _offer(fighter, MoveFurther(token=me), hint=further, minor=True)
    escape = "Leave the fight, by the Escape skill"
    yield _offer(fighter, RunAway(token=me), needs="card", hint=escape, minor=True)
    check = "Force, Finesse or a skill"
    yield _offer(fighter, MakeCheck(token=me), "Skill check", needs="card", hint=check, minor=True)
    costs = {
        "instant": "it is free",
        "standard": "in place of an attack",
        "slow": "it takes the whole turn",
    }
    for takes, cost in costs.items():
        described = Describe.read({"token": me, "text": "…", "takes": takes})
        label, hint = f"{takes.title()} action", f"In your own words: {cost}"
        yield _offer(fighter, described, label, needs="text", hint=hint, minor=True)


def _rulings(fighter: Fighter) -> Iterator[Button]:
    if not fighter.world.seat.is_gm:
        return
    if fighter.sheet.destiny and fighter.token.side != "heroes":
        yield Button(
            label="Act now",
            command={"type": "destiny"},
            hint="Spend Destiny to act out of turn",
        ).barred_by(raised_by(SpendDestiny(token=fighter.id).check, fighter))
    next_roll = "On its next roll"
    rulings: list[tuple[str, dict[str, object], str]] = [
        (f"Dull: −{-DULL}", {"type": "reward", "modifier": DULL}, next_roll),
        ("Target’s AVD 0", {"type": "reward", "no_avd": True}, next_roll),
        ("Falls from Medium height", {"type": "fall", "height": "medium"}, "Half its maximum HP"),
        ("Falls from Long height", {"type": "fall", "height": "long"}, "Unconscious"),
    ]
    other = "Any modifier, or an element on its weapon"
    reward = Button(label="Reward", command={"type": "reward"}, group=RULINGS, hint=other)
    yield reward.but(needs="card", dice=False)
    for label, command, hint in rulings:
        yield Button(label=label, command=command, group=RULINGS, hint=hint)
