"""Checks, and the GM's ruling on how long a skill takes."""

import pytest

from tests.rules.ffd6.skirmish import HIT, Skirmish


@pytest.fixture
def game():
    game = Skirmish()
    game.write(game.mira, force=3, finesse=1, skills={"Healing": 2})
    return game


def ask_to_heal(game):
    game.act(game.mira, "check", skill="Healing", rolled=[3, 4])


@pytest.mark.parametrize(
    ("skill", "total"), [("Force", 10), ("finesse", 8), ("healing", 9), ("Cooking", 7)]
)
def test_a_check_is_2d6_and_the_stat_or_skill_meeting_the_difficulty(game, skill, total):
    for difficulty, success in ((total, True), (total + 1, False)):
        made = game.gm.do(
            "check", token=game.mira, skill=skill, difficulty=difficulty, rolled=[3, 4]
        )
        assert made == {"total": total, "success": success}


def test_out_of_a_fight_a_player_just_rolls(game):
    assert game.act(game.mira, "check", skill="Force", rolled=[3, 4])["total"] == 10
    game.cannot("forbidden", game.mira, "check", difficulty=2)


def test_in_a_fight_only_the_gm_rules(game):
    ask_to_heal(game.start())
    assert "choices" not in game.ana.prompt(game.mira)
    game.ana.refused(
        "forbidden", "answer", prompt=game.ana.prompt(game.mira)["id"], choice="instant"
    )
    assert game.gm.answer(game.mira, "instant", difficulty=9) == {"total": 9, "success": True}
    assert game.act(game.mira, "attack", target=game.wolf, rolled=HIT)["hit"]


def test_ruled_a_standard_action(game):
    ask_to_heal(game.start())
    game.gm.answer(game.mira, "standard")
    game.cannot("spent", game.mira, "attack", target=game.wolf)
    ask_to_heal(game)
    assert list(game.gm.choices(game.mira)) == ["decline", "instant"]


def test_ruled_a_slow_action(game):
    ask_to_heal(game.start())
    game.gm.answer(game.mira, "slow")
    game.cannot("spent", game.mira, "move", to=[1, 1])
    game.next_round()
    assert not game.told("makes a check")
    game.act(game.mira, "begin_turn")
    assert game.told("Mira makes a check of Healing")


def test_haste_finishes_a_slow_skill_at_once(game):
    game.give(game.mira, "Haste")
    ask_to_heal(game.start())
    assert game.gm.answer(game.mira, "slow")["total"] == 9
    game.cannot("spent", game.mira, "attack", target=game.wolf)


def test_a_check_that_is_turned_down_costs_nothing(game):
    ask_to_heal(game.start())
    game.gm.answer(game.mira, "decline")
    game.act(game.mira, "defend")
    assert not game.told("makes a check")


def test_the_gm_says_at_once_what_a_monsters_check_takes(game):
    game.start().turn_to(game.wolf)
    game.act(game.wolf, "check", takes="standard")
    game.cannot("spent", game.wolf, "attack", target=game.mira)
