"""Defend, and how often one can counterattack."""

import pytest

from tests.rules.ffd6.skirmish import HIT, MISS, Skirmish


@pytest.fixture
def game():
    return Skirmish().start()


@pytest.mark.parametrize(
    ("defends", "ward", "physical", "magical"),
    [
        (False, None, 16, 16),
        (True, None, 8, 8),
        (False, "Protect", 8, 16),
        (False, "Shell", 16, 8),
        (True, "Protect", 4, 8),
        (True, "Shell", 8, 4),
    ],
)
def test_defend_and_the_wards_halve_what_armour_lets_by(game, defends, ward, physical, magical):
    game.write(game.mira, arm=3, marm=3, statuses=[ward] if ward else [])
    if defends:
        game.act(game.mira, "defend")
    game.turn_to(game.wolf)
    assert game.act(game.wolf, "attack", target=game.mira, rolled=HIT)["damage"] == physical
    game.turn_to(game.imp)
    spark = game.act(game.imp, "use", name="Spark", target=game.mira, rolled=HIT)
    assert spark["damage"] == magical


def test_defend_lasts_until_the_next_turn_begins(game):
    game.act(game.mira, "defend")
    game.next_round()
    game.ben.do("end_turn")
    assert game.conditions(game.mira) == ["Defending"]
    game.act(game.mira, "move", to=[1, 1])
    assert game.conditions(game.mira) == []


@pytest.mark.parametrize("other", ["move", "attack", "use"])
def test_defend_replaces_all_actions(game, other):
    fields = {
        "move": {"to": [1, 1]},
        "attack": {"target": game.wolf, "rolled": MISS},
        "use": {"name": "Taunt", "target": game.wolf},
    }[other]
    game.give(game.mira, "Haste")
    game.act(game.mira, "defend")
    assert "Defend" in game.cannot("spent", game.mira, other, **fields)
    game.next_round()
    game.act(game.mira, other, **fields)
    assert "Defend replaces all actions" in game.cannot("spent", game.mira, "defend")


def test_there_is_one_counterattack_between_turns_and_it_is_rolled(game):
    game.write(game.mira, combat_abilities=["counterattack"])
    for faces, lost in ((MISS, 0), (HIT, 19)):
        game.turn_to(game.wolf)
        game.act(game.wolf, "attack", target=game.mira, rolled=HIT)
        game.ana.answer(game.mira, "counter", rolled=faces)
        game.turn_to(game.imp)
        game.act(game.imp, "attack", target=game.mira, rolled=HIT)
        assert (game.waiting, game.lost(game.wolf)) == ([], lost)


def test_a_counterattack_that_is_declined_is_kept(game):
    game.write(game.mira, combat_abilities=["counterattack"])
    for monster in (game.wolf, game.imp):
        game.turn_to(monster)
        game.act(monster, "attack", target=game.mira, rolled=HIT)
        game.gm.refused("waiting", "end_turn")
        game.ana.answer(game.mira, "decline")
    assert game.lost(game.wolf) == game.lost(game.imp) == 0


def test_there_is_no_counterattack_during_a_slow_action(game):
    game.write(game.mira, combat_abilities=["counterattack"])
    game.act(game.mira, "use", name="Fire", target=game.wolf)
    game.turn_to(game.wolf)
    game.act(game.wolf, "attack", target=game.mira, rolled=HIT)
    assert game.waiting == []
