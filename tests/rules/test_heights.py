"""Ranges and blasts count height."""

import pytest

from tests.support.game import Game


@pytest.mark.parametrize("rules", ["standard", "ffd6"])
def test_a_flyer_30_ft_above_the_next_cell_cannot_be_hit_by_hand(rules):
    game = Game(rules=rules)
    hero, bat = (
        game.add("Hero", (4, 5), game.ana),
        game.add("Bat", (5, 5), gait="fly", altitude_ft=30),
    )
    game.ana.refused("too_far", "attack", token=hero, target=bat)
    game.gm.do("place", token=bat, to=[5, 5], altitude_ft=5)
    assert (
        game.ana.ask("preview", command={"type": "attack", "token": hero, "target": bat})["refusal"]
        is None
    )


def test_a_blast_catches_flyers_by_their_altitude():
    game = Game()
    game.add("Low", (5, 5), gait="fly", altitude_ft=15)
    high = game.add("High", (6, 5), gait="fly", altitude_ft=30)
    game.add("Walker", (5, 6))
    blast = {"centre": [5, 5], "radius_ft": 20, "difficulty": 10, "damage": "1"}

    def caught(**aim):
        table = game.branch()
        table.gm.do("blast", **blast, **aim)
        return sorted(table.waiting)

    assert caught() == ["Low", "Walker"]
    assert caught(altitude_ft=30) == ["High", "Low"]
    assert list(game.gm.ask("area", centre=[6, 5], radius_ft=5, altitude_ft=30)["tokens"]) == [high]


def test_a_cone_points_at_the_flyer_on_the_cell_that_it_is_aimed_at():
    game = Game()
    mage, bat = game.add("Mage", (0, 5)), game.add("Bat", (4, 5), gait="fly", altitude_ft=20)
    walker = game.add("Walker", (3, 5))
    cone = {"shape": "cone", "token": mage, "toward": [4, 5], "radius_ft": 30}
    assert list(game.gm.ask("area", **cone)["tokens"]) == [bat]
    assert list(game.gm.ask("area", **cone, altitude_ft=0)["tokens"]) == [walker]


def test_a_blow_behind_a_ridge_wears_nothing_that_stands_on_it():
    game = Game()
    game.gm.do("set_height", cells=[[5, y] for y in range(12)], feet=5)
    game.gm.do("paint", cells=[[5, 0]], features=["low_obstacle"], durability=5)
    behind = game.add("Behind", (6, 5))
    before = game.gm.view["terrain"]
    game.gm.do("blast", centre=[3, 5], radius_ft=20, difficulty=10, damage="40")
    game.gm.answer(behind, "stay")
    assert any("Half cover (high ground)" in line for line in game.gm.log)
    assert game.gm.view["terrain"] == before


def test_a_dragon_breathes_straight_down():
    game = Game()
    dragon = game.add("Dragon", (4, 4), gait="fly", size="large", altitude_ft=30)
    knight = game.add("Knight", (5, 5))
    cone = {"shape": "cone", "token": dragon, "toward": [5, 5], "radius_ft": 40}
    assert list(game.gm.ask("area", **cone)["tokens"]) == [knight]
