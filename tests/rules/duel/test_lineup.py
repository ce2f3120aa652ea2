"""Lining up, over every legal pair of basic plan and counter."""

from collections import Counter
from itertools import permutations, product

import pytest

from combat.rules.duel.plans import limits
from combat.rules.duel.plans.cards import COUNTER, FOE, PLAN, Action, Hand
from combat.rules.duel.plans.line_up import Situation, has_a_place, line_up
from tests.support.game import Game

BASIC = {
    "attack": Action(do="attack"),
    "block": Action(do="block"),
    "dodge": Action(do="dodge"),
    "move": Action(do="move", after=FOE),
}
ACTIONS = BASIC | {
    f"if {when} {name}": Action(do="if", when=when, then=then)
    for when in BASIC
    for name, then in BASIC.items()
}
ACTIONS["talk"] = Action(do="talk", words="Far too many words to be free")


@pytest.fixture(scope="module")
def hands():
    game = Game(rules="duel")
    ids = game.add("Mira", [1, 1]), game.add("Ogre", [2, 1])
    mira, ogre = (game.state.tokens[each] for each in ids)
    return Hand(game.gm.vantage, mira, PLAN, ogre), Hand(game.gm.vantage, ogre, COUNTER, mira)


def legal_rows(hand):
    written = (row for size in range(4) for row in product(ACTIONS.values(), repeat=size))
    return [cards for cards in map(hand.cards, written) if not any(limits.problems(hand, cards))]


@pytest.fixture(scope="module")
def pairs(hands):
    return [plan + counter for plan, counter in product(*map(legal_rows, hands))]


class Brawl(Situation):
    """A side falls at its first wound, and nothing is in reach until somebody has moved."""

    def __init__(self):
        self.fallen, self.closed = set(), False

    def able(self, row):
        return row not in self.fallen

    def lands(self, attack):
        return self.closed and self.able(1 - attack.row)

    def play(self, card, guard):
        assert self.able(card.row)
        assert guard is None or self.lands(card)
        if card.hurts and self.lands(card) and not guard:
            self.fallen.add(1 - card.row)
        self.closed |= card.do == "move"


def spent_in(beats):
    return [card for beat in beats for card in beat if card]


def test_there_are_as_many_legal_rows_as_the_limits_allow(hands):
    # Of the 21 actions, 5 deal damage, and a plan cannot be three of those.
    assert [len(legal_rows(hand)) for hand in hands] == [1 + 21 + 21**2 + 21**3 - 5**3, 1 + 4 + 16]


@pytest.mark.slow
def test_every_pair_ends_with_each_action_spent_once_and_in_its_own_order(pairs):
    for cards in pairs:
        beats = list(line_up(cards, Situation()))
        spent = spent_in(beats)
        assert len({card.id for card in spent}) == len(spent)
        in_order = sorted(filter(has_a_place, spent), key=lambda card: card.row)
        assert in_order == list(filter(has_a_place, cards))
        for attack, guard in beats:
            assert not guard or (attack.hurts and guard.defends and guard.row != attack.row)


def test_pairs_end_too_when_attacks_fall_short_and_fighters_fall(pairs):
    for cards in pairs[::11]:
        ring, spent = Brawl(), []
        for card, guard in line_up(cards, ring):
            ring.play(card, guard)
            spent += [each.id for each in (card, guard) if each]
        assert len(set(spent)) == len(spent)
        assert all(card.id in spent for card in cards if has_a_place(card) and ring.able(card.row))


def test_any_order_of_the_gms_spends_each_action_once(pairs):
    for cards in pairs[::401]:
        placed = [card.id for card in cards if has_a_place(card)]
        for order in permutations(placed):
            times = Counter(card.id for card in spent_in(line_up(cards, Situation(), order)))
            assert times.keys() >= set(placed)
            assert set(times.values()) <= {1}


@pytest.mark.parametrize(
    ("plan", "counter", "beats"),
    [
        # A plain defence guards only from its place in the order.
        ("attack, dodge", "attack, attack", "ATTACK, attack, ATTACK/dodge"),
        ("dodge, attack", "attack, attack", "ATTACK/dodge, attack, ATTACK"),
        # Both wait, so the counter's defence is played, guarding nothing.
        ("dodge, attack", "dodge, attack", "DODGE, ATTACK/dodge, attack"),
        # Opening moves are made first, and evade nothing. A later one waits for an attack.
        ("move, move, attack", "attack", "move, move, ATTACK, attack"),
        ("attack, move", "dodge, attack", "attack/DODGE, ATTACK/move"),
        # An `if` that attacks strikes first and stops nothing.
        ("if attack attack", "attack, dodge", "attack, ATTACK, DODGE"),
        ("if attack attack, if attack dodge", "attack", "attack, ATTACK/dodge"),
        # An `if` fires once, and one defence is enough for one attack.
        ("if attack dodge", "attack, attack", "ATTACK/dodge, ATTACK"),
        ("if attack dodge, if attack block", "attack, attack", "ATTACK/dodge, ATTACK/block"),
        ("dodge, if attack block", "attack, attack", "ATTACK/block, ATTACK/dodge"),
        # A dodge that is foreseen is spent on the `if`, and the attack behind it lands.
        ("attack, if dodge attack", "dodge", "attack/DODGE, attack"),
        ("attack, if block attack", "dodge", "attack/DODGE"),
    ],
)
def test_beats_come_in_the_order_of_the_rules(hands, plan, counter, beats):
    """The counter's actions are in capitals, and what meets an attack follows a slash."""
    rows = zip(hands, (plan, counter), strict=True)
    cards = [c for hand, row in rows for c in hand.cards([ACTIONS[n] for n in row.split(", ")])]
    lined_up = (
        "/".join(card.do.upper() if card.row == COUNTER else card.do for card in beat if card)
        for beat in line_up(cards, Situation())
    )
    assert ", ".join(lined_up) == beats
