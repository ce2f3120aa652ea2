"""Finding an action's numbers by playing it against a dummy, with loaded dice."""

import re
from dataclasses import replace
from typing import NamedTuple

from combat.refusal import Refusal
from combat.rules.fifth.blocks.terms import ABILITIES, DAMAGE_TYPES
from combat.rules.fifth.creatures.combatant import Combatant
from combat.sdk.testing.game import LoadedDice
from tests.support.fifth import table

HP = 5000
MIDDLE, BESIDE = (6, 6), (5, 6)
D20 = 11


class Numbers(NamedTuple):
    """`damage` is a list of (dice, type), and `save` is (ability, DC)."""

    to_hit: int | None = None
    save: tuple[str, int] | None = None
    damage: tuple = ()
    half: bool = False
    kills: bool = False  # on a failure


class _Extremes(LoadedDice):
    """Every d20 shows 11, and every other die its least or its most."""

    def __init__(self, most):
        super().__init__(0)
        self.most = most

    def die(self, sides):
        return D20 if sides == 20 else sides if self.most else 1


def arena(command, **fields):
    """A table with the creature that this command places, as `game.monster`."""
    game = table(players=False)
    if command == "read_creature":
        command, fields = "place_saved", {"saved": game.gm.do(command, **fields)["saved"]}
    game.monster = game.gm.do(command, at=MIDDLE, **fields)["id"]
    return game


def dummy_for(game, **sheet):
    sheet = {"challenge": "1", "ac": 0} | sheet
    return game.add("Dummy", BESIDE, hp=HP, side="dummies", initiative=0, sheet=sheet)


def held_by(game, name):
    me = Combatant(game.gm.vantage.known(), game.state.tokens[game.monster])
    return next((each for each in me.features if each.name == name), None)


def use(game, held, dummy, **more):
    """As its button would. `anyway` waives what it asks of a target, such as being grappled."""
    feature, fields = held.feature, {}
    if feature.aim == "creature":
        fields = {"target": dummy}
    elif feature.aim == "place":
        fields = {"to": (12, 6)}
    elif feature.area and (feature.range_ft or feature.area.shape in ("cone", "line", "cube")):
        fields = {"centre": (5, 6) if feature.range_ft else (2, 6)}
    return game.gm.do("use", token=game.monster, name=held.name, anyway=True, **fields, **more)


def _play(game, held, most, **sheet):
    game = game.branch()
    dummy = dummy_for(game, **sheet)
    game.session = replace(game.session, chance=_Extremes(most))
    start = len(game.gm.log)
    result = use(game, held, dummy)
    # One that is caught in its own area is offered its Legendary Resistance.
    while game.state.prompts:
        game.gm.answer(game.monster, "decline")
    return result, HP - game.hp(dummy), "\n".join(game.gm.log[start:])


def _total(damage, most):
    total = 0
    for dice, _ in damage:
        terms = re.findall(r"([-+]?)(\d+)(?:d(\d+))?", dice)
        total += max(0, sum(int(s + n) * (int(d) if d and most else 1) for s, n, d in terms))
    return total


def fault_in(game, name, expected, save_damage=()):
    """None if it plays with just these numbers. `save_damage` is of a save that follows a hit.

    It is played with the least dice against a save that just fails, and with the most against one
    that just fails and one that just succeeds.
    """
    held = held_by(game, name)
    if held is None or not held.feature.effects:
        return "it has no button that does anything"
    ability, dc = expected.save or (None, 0)
    attacks = expected.to_hit is not None
    sure, saved = (expected.damage, save_damage) if attacks else ((), expected.damage)
    for most, passes in [(False, False), (True, False), *[(True, True)] * bool(ability)]:
        saves = dict.fromkeys(ABILITIES, -30) | ({ability: dc - D20 - (not passes)} if dc else {})
        try:
            result, dealt, log = _play(game, held, most, saves=saves)
        except Refusal as refusal:
            return refusal.message
        if attacks and result.get("total") != D20 + expected.to_hit:
            return f"its attack came to {result.get('total')} on an {D20}"
        verdict = f"Dummy’s {ABILITIES.get(ability)} save {'succeeds' if passes else 'fails'}"
        if ability and verdict not in log:
            return f"no {ability} save against {dc}"
        rest = _total(saved, most)
        due = _total(sure, most) + (rest // 2 * expected.half if passes else rest)
        due = HP if expected.kills and not passes else due
        if dealt != due:
            return f"it dealt {dealt}, not {due}"
        kinds = {kind for _, kind in (*sure, *saved)}
        if not passes and not all(kind in log for kind in kinds & {*DAMAGE_TYPES}):
            return f"its damage was not {' and '.join(kinds)}"
    return None
