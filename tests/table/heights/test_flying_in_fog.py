"""A flight into the unknown yields to the ground only as it comes to it."""

import pytest

from tests.support.game import Game


def owl_in_the_fog(ridge_ft, altitude_ft):
    """It sees 10 ft, and the ground changes from x = 9."""
    game = Game(width=20, height=3)
    cells = [[x, y] for x in range(9, 20) for y in range(3)]
    game.gm.do("set_height", cells=cells, feet=ridge_ft)
    game.gm.do("configure", fog="sight")
    owl = game.add("Owl", (1, 1), game.ana, gait="fly", altitude_ft=altitude_ft, sight_ft=10)
    return game, owl


@pytest.mark.parametrize("ridge_ft", [0, 10, 40])
def test_a_flight_that_waits_halfway_has_not_risen_for_unseen_ground(ridge_ft):
    game, owl = owl_in_the_fog(ridge_ft, 5)
    smoke = {"damage": "1", "save": {}, "on": ["enter"]}
    game.gm.do("add_area", shape="cube", centre=[5, 1], radius_ft=15, effect=smoke, hidden=True)
    assert game.ana.do("move", token=owl, to=[12, 1])["stopped"] == "waiting"
    assert (game.at(owl), game.token(owl)["altitude_ft"]) == ((4, 1), 5)


@pytest.mark.parametrize(
    ("ridge_ft", "altitude_ft", "wish", "end"),
    [
        (5, 0, None, ([12, 1], 0, None)),
        (-20, 0, None, ([12, 1], 20, None)),
        (10, 20, None, ([12, 1], 10, None)),
        (10, 20, 0, ([12, 1], 0, None)),
        (10, 20, 20, ([12, 1], 20, None)),
        (40, 20, None, ([8, 1], 20, "unseen")),
    ],
)
def test_it_follows_a_slope_and_stops_at_a_cliff(ridge_ft, altitude_ft, wish, end):
    game, owl = owl_in_the_fog(ridge_ft, altitude_ft)
    went = game.ana.do("move", token=owl, to=[12, 1], altitude_ft=wish)
    assert (went["at"], game.token(owl)["altitude_ft"], went["stopped"]) == end
