"""What is let through against the rules is not stopped again as it lands."""

import pytest

from tests.support.game import Game

ZAP = {"name": "Zap", "speed": "standard", "range": "short", "mp": 9, "dice": False}


@pytest.fixture
def game():
    game = Game(rules="ffd6", width=30)
    sheet = {"mp": 2, "spells": [ZAP, ZAP | {"name": "Doom", "speed": "slow"}]}
    game.mira = game.add("Mira", (1, 1), game.ana, sheet=sheet)
    game.ogre = game.add("Ogre", (28, 1), hp=100)
    game.gm.do("configure", referee="advise")
    game.gm.do("start_combat")
    return game


def test_a_spell_out_of_range_and_of_mp_lands(game):
    game.ana.refused("spent", "use", token=game.mira, name="Zap", target=game.ogre)
    game.ana.do("use", token=game.mira, name="Zap", target=game.ogre, anyway=True)
    assert (game.lost(game.ogre), game.sheet(game.mira)["mp"]) == (5, 0)
    said = "Ana bends a rule for Mira: nothing left to spend, too far · Ogre is at Long range"
    assert game.ben.log[-1].startswith(said)


def test_so_does_a_slow_one_a_round_later(game):
    game.ana.do("use", token=game.mira, name="Doom", target=game.ogre, anyway=True)
    game.ana.do("end_turn")
    game.gm.do("end_turn")
    game.ana.do("begin_turn", token=game.mira)
    assert game.lost(game.ogre) == 5


def test_a_wall_that_comes_between_still_stops_a_players(game):
    game.ana.do("use", token=game.mira, name="Doom", target=game.ogre, anyway=True)
    game.gm.do("add_wall", points=[[9, 0], [9, 14]])
    game.ana.do("end_turn")
    game.gm.do("end_turn")
    game.ana.do("begin_turn", token=game.mira)
    assert game.lost(game.ogre) == 0


def test_only_the_gm_lets_someone_out_of_a_fight_with_no_way_out(game):
    game.set(no_escape=True)
    game.add("Sel", (1, 4), game.ben)
    game.ana.refused("forbidden", "run_away", token=game.mira, anyway=True)
    game.gm.do("run_away", token=game.mira, rolled=[6, 6], anyway=True)
    assert game.conditions(game.mira) == ["Fled"]
