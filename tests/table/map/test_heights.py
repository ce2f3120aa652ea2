"""Giving the ground, walls and obstacles a height."""

import pytest

from combat.sdk.testing.properties import check_export, check_replay
from combat.table.indexes.mats import mat_of
from tests.support.game import Game

RIDGE = [[x, y] for x in range(10, 16) for y in range(12)]


@pytest.fixture
def game():
    return Game()


def ground(game, *cell):
    return mat_of(game.state, game.gm.view["scene"]["id"]).terrain[cell]


def test_a_token_is_at_the_height_of_its_ground_plus_its_altitude(game):
    archer, bat = game.add("Archer", (10, 5)), game.add("Bat", (11, 5), gait="fly", altitude_ft=15)
    ogre = game.add("Ogre", (9, 8), size="large")
    game.gm.do("set_height", cells=RIDGE, feet=20)
    tokens = game.ana.view["tokens"]
    assert [tokens[each]["height_ft"] for each in (archer, bat, ogre)] == [20, 35, 20]
    game.gm.do("undo")
    assert [game.token(each)["height_ft"] for each in (archer, bat, ogre)] == [0, 15, 0]
    check_replay(game)
    check_export(game)


@pytest.mark.parametrize("feet", [7, 2.5, 1005, -1005, "20", True, None])
def test_a_bad_height_is_refused(game, feet):
    assert game.gm.refused("invalid", "set_height", cells=RIDGE, feet=feet).startswith("feet: ")


def test_the_refusal_names_the_step_or_the_edge(game):
    assert "steps of 5" in game.gm.refused("invalid", "set_height", cells=RIDGE, feet=7)
    assert "off the map" in game.gm.refused("invalid", "set_height", cells=[[-1, 0]], feet=5)


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("paint", {"cells": [[11, 5]], "features": ["rough"]}),
        ("paint", {"cells": [[11, 5]], "features": ["planks"], "layer": True}),
        ("paint", {"cells": [[11, 5]], "features": []}),
        ("paint", {"cells": [[11, 5]], "features": [], "layer": True}),
        ("fill", {"at": [11, 5], "features": ["earth"]}),
        ("add_room", {"points": [[10, 3], [14, 8]]}),
        ("add_corridor", {"points": [[10, 5], [14, 5]]}),
        ("cut_floor", {"points": [[10, 3], [14, 8]]}),
    ],
)
def test_other_building_leaves_the_height_alone(game, command, fields):
    game.gm.do("set_height", cells=RIDGE, feet=20)
    game.gm.do("add_room", points=[[11, 4], [13, 7]])
    game.gm.do(command, **fields)
    assert {ground(game, *cell).height_ft for cell in RIDGE} == {20}


def test_height_leaves_what_is_painted_alone_and_zero_leaves_nothing_behind(game):
    game.gm.do("paint", cells=[[10, 5]], features=["road"])
    flat = game.gm.view["terrain"]
    game.gm.do("set_height", cells=RIDGE, feet=-10)
    assert (ground(game, 10, 5).features, ground(game, 10, 5).height_ft) == (("road",), -10)
    game.gm.do("set_height", cells=RIDGE, feet=0)
    assert game.gm.view["terrain"] == flat


def test_a_fill_stops_at_walls_and_at_other_heights(game):
    game.gm.do("add_room", points=[[2, 2], [6, 5]])
    game.gm.do("set_height", cells=[[4, y] for y in range(2, 5)], feet=5)
    game.gm.do("fill_height", at=[2, 2], feet=30)
    assert [ground(game, x, 3).height_ft for x in range(1, 7)] == [0, 30, 30, 5, 0, 0]


def test_a_door_is_as_high_as_the_wall_that_it_is_cut_into(game):
    game.gm.do("add_wall", points=[[2, 0], [2, 9]], height_ft=10)
    game.gm.do("add_opening", points=[[2, 2], [2, 3]], kind="secret_door")
    game.gm.do("add_wall", points=[[2, 5], [2, 6]], kind="window", replace=True)
    assert {wall["height_ft"] for wall in game.gm.view["walls"].values()} == {10}


def test_a_height_that_would_be_ignored_is_refused(game):
    low = {"points": [[2, 0], [2, 9]], "kind": "low_wall"}
    assert "3 ft" in game.gm.refused("invalid", "add_wall", **low, height_ft=10)
    wall = game.gm.do("add_wall", **low)["id"]
    game.gm.refused("invalid", "edit_wall", wall=wall, height_ft=10)
    game.gm.refused("invalid", "paint", cells=[[1, 1]], features=["rough"], obstacle_ft=10)
    assert "cannot fly" in game.gm.refused(
        "invalid", "add_token", name="Rat", at=[5, 5], altitude_ft=5
    )


def test_a_door_is_out_of_reach_from_high_above_it(game):
    door = game.gm.do("add_wall", points=[[3, 2], [3, 3]], kind="door")["id"]
    game.add("Owl", (2, 2), game.ana, gait="fly", altitude_ft=30)
    game.ana.refused("too_far", "set_door", wall=door, open=True)


def test_the_mat_in_words_has_cliffs_heights_and_flyers(game):
    game.gm.do("set_height", cells=RIDGE, feet=20)
    game.gm.do("add_wall", points=[[0, 3], [12, 3]], height_ft=10)
    hero = game.add("Hero", (8, 5), game.ana)
    game.add("Archer", (10, 5))
    game.add("Bat", (8, 5), gait="fly", altitude_ft=30, anyway=True)
    around = game.ana.ask("around", token=hero)
    assert "East: 5 ft clear, then a cliff 20 ft up" in around["ways"]
    assert "North: 10 ft clear, then wall 10 ft high" in around["ways"]
    assert [each["text"] for each in around["creatures"]] == [
        "Archer, 20 ft east and above, unhurt",
        "Bat, 30 ft above, unhurt, 30 ft in the air",
    ]
    cell = game.ana.ask("cell", at=[10, 7], token=hero)["text"]
    assert cell == "20 ft south-east, open ground, raised 20 ft, a cliff 20 ft down to the west"


def test_a_way_on_ends_at_a_lasting_area(game):
    hero = game.add("Hero", (2, 5), game.ana)
    game.gm.do("add_area", name="Fog", centre=[6, 5], radius_ft=5, effect={"blocks_sight": True})
    assert "East: 10 ft clear, then Fog" in game.ana.ask("around", token=hero)["ways"]
