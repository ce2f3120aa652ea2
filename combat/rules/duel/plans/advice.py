"""What the editor points out about a lawful plan, and the plans that it offers ready-made."""

from collections.abc import Iterator, Sequence
from itertools import product

from combat.rules.duel.plans import limits, movement
from combat.rules.duel.plans.cards import COUNTER, DEFENCES, FOE, PLAN, SLOTS, Action, Card, Hand
from combat.rules.duel.plans.line_up import Situation, line_up
from combat.sdk import Choice

_ATTACK, _DODGE, _BLOCK = Action(do="attack"), Action(do="dodge"), Action(do="block")
_CLOSE_IN = Action(do="move", after=FOE)
_IF_ATTACKED = Action(do="if", when="attack", then=_DODGE)


def warning(hand: Hand, cards: Sequence[Card], card: Card, steps: movement.Steps) -> str | None:
    if not hand.opposed and (card.when or card.do in ("block", "dodge")):
        return "With no target there is no counter, so this does nothing."
    if card.do in ("block", "dodge") or (card.defends and card.when):
        return _too_late(hand, cards, card)
    if hand.standing or not (card.hurts or card.power):
        return None
    other = hand.known_foe if card.hurts else hand.token_named(card.action.on)
    if other is None:
        return None
    at = steps.starts[card.index]
    there, mat = hand.token.but(at=at), movement.mat_with(hand, at)
    far = movement.out_of_reach(mat, there, other, hand.reach(card), card.ignores_cover)
    return far and f"{other.name} is {far} from there, unless they move."


def _too_late(hand: Hand, cards: Sequence[Card], defence: Card) -> str | None:
    """Found by lining it up against all that the other side could write."""
    if defence.when and defence.when.casefold() in DEFENCES:
        return None if defence.do == "move" else f"A {defence.when} is no attack to guard against."
    if defence.when and defence.when.casefold() != "attack":
        return None
    lined_up = (
        beat for foes in _rows_against(hand.row) for beat in line_up([*cards, *foes], Situation())
    )
    if all(beat.met_by != defence for beat in lined_up):
        return "Too late to help: no attack is left by the time that it is ready."
    if hand.row == PLAN:
        against_one = line_up([*cards, Card(COUNTER, 0, _ATTACK)], Situation())
        if not any(beat.met_by for beat in against_one):
            return "Too late for a counter that opens with an attack. An If card would be in time."
    return None


def _rows_against(row: int) -> Iterator[list[Card]]:
    for length in range(1, SLOTS[1 - row] + 1):
        for actions in product((_ATTACK, _DODGE), repeat=length):
            if actions.count(_ATTACK) <= limits.MAX_ATTACKS:
                yield [Card(1 - row, index, action) for index, action in enumerate(actions)]


def ready_made(hand: Hand) -> list[Choice]:
    """The first is the best guess."""
    foe, guard = hand.known_foe, _BLOCK if hand.sheet.shield else _DODGE
    gap = movement.cells_between(hand.known.bare_mat(), hand.token, foe) if foe else 0
    far = gap > hand.sheet.reach and not hand.token.climb_from
    plans: dict[str, list[Action]] = {}
    if hand.row == COUNTER:
        plans = {
            f"{guard.do.capitalize()}, then attack": [guard, _ATTACK],
            "Attack twice": [_ATTACK, _ATTACK],
            "Only defend": [guard, guard],
        }
    elif hand.opposed:
        moves = min(2, -(-(gap - hand.sheet.reach) // max(1, hand.pace))) if far else 0
        opening, lead = [_CLOSE_IN] * moves, "Close in, attack" if moves else "Attack"
        plans = {
            f"{lead} twice": [*opening, _ATTACK, _ATTACK, _IF_ATTACKED],
            f"{lead}, dodge if attacked": [*opening, _ATTACK, _IF_ATTACKED],
        }
        if len(opening) + 2 > hand.slots:
            plans = {lead if moves < hand.slots else "Close in": [*opening, _ATTACK]}
    plans["Do nothing"] = []
    return [
        Choice(
            label=label,
            reply={"choice": "lock", "actions": [each.brief() for each in actions[: hand.slots]]},
            best=index == 0,
        )
        for index, (label, actions) in enumerate(plans.items())
    ]
