"""What lies on what, when terrain is painted, erased and moved."""

import pytest

from tests.support.dungeons import mat


def paint(game, cells, *features, **details):
    for feature in features:
        game.gm.do("paint", cells=cells, features=[feature], layer=True, **details)


def erase(game, *cells):
    game.gm.do("paint", cells=cells, features=[], layer=True)


def on(game, cell):
    return set(mat(game).terrain[cell].features)


def cost_of(game, cell):
    token = game.add("Mira", [cell[0] - 1, cell[1]])
    cost = game.gm.do("move", token=token, to=cell)["cost"]
    game.gm.do("remove_token", token=token)
    return cost


@pytest.fixture
def inn(game):
    game.gm.do("add_room", points=[(2, 2), (9, 9)], floor="planks")
    paint(game, [(4, 4), (5, 4)], "low_obstacle", look="table", durability=5)
    return game


def test_the_eraser_takes_the_table_and_only_then_the_planks(inn):
    erase(inn, (3, 4), (4, 4))
    assert mat(inn).terrain[4, 4] == mat(inn).terrain[3, 4] == mat(inn).terrain[3, 3]
    erase(inn, (4, 4))
    assert not on(inn, (4, 4))


@pytest.mark.parametrize("command", ["move_selection", "copy_selection"])
def test_a_table_leaves_its_floor_behind_and_stands_on_the_next(inn, command):
    paint(inn, [(4, 6)], "carpet")
    inn.gm.do(command, cells=[(4, 4), (5, 4)], anchor=(4, 4), to=(4, 6))
    assert on(inn, (4, 6)) == {"carpet", "low_obstacle"}
    assert (mat(inn).terrain[5, 6].look, mat(inn).terrain[5, 6].durability) == ("table", 5)
    assert on(inn, (4, 4)) - {"low_obstacle"} == {"planks"}
    assert bool(mat(inn).terrain[4, 4].thing) == (command == "copy_selection")


def test_deleting_a_table_or_a_puddle_leaves_the_floor(inn):
    paint(inn, [(7, 7)], "water_knee")
    for cell in (4, 4), (7, 7):
        inn.gm.do("remove_selection", cells=[cell])
        assert on(inn, cell) == {"planks"}


def test_a_table_moves_with_the_floor_that_is_selected_round_it(inn):
    inn.gm.do("move_selection", cells=[(3, 4), (4, 4)], anchor=(4, 4), to=(14, 4))
    assert (on(inn, (4, 4)), on(inn, (14, 4))) == (set(), {"planks", "low_obstacle"})


def test_brush_that_is_moved_indoors_makes_no_hole(inn):
    paint(inn, [(14, 4)], "light_brush")
    inn.gm.do("move_selection", cells=[(14, 4)], anchor=(14, 4), to=(7, 7))
    assert on(inn, (7, 7)) == {"planks", "light_brush"}


def test_new_floor_clears_brush_and_old_floor_keeps_what_grows_on_it(game):
    paint(game, [(x, 4) for x in range(1, 14)], "heavy_brush")
    game.gm.do("add_room", points=[(2, 2), (9, 9)])
    paint(game, [(4, 4)], "light_brush")
    game.gm.do("add_room", points=[(3, 3), (6, 6)])
    game.gm.do("add_corridor", points=[(8, 4), (12, 4)])
    overgrown = [x for x in range(1, 14) if on(game, (x, 4)) - {"flagstones"}]
    assert overgrown == [1, 4, 13]


@pytest.mark.parametrize("liquid", ["water_waist", "heavy_liquid_knee", "submerged"])
def test_planks_over_a_liquid_are_a_bridge_until_they_are_erased(game, liquid):
    paint(game, [(4, 4)], liquid, "planks")
    assert cost_of(game, (4, 4)) == 1
    [[shown]] = game.ana.view["terrain"].values()
    assert shown["bridge"]
    erase(game, (4, 4))
    assert on(game, (4, 4)) == {liquid}


def test_water_over_planks_floods_them(inn):
    paint(inn, [(7, 7)], "water_waist")
    assert cost_of(inn, (7, 7)) == 3
    for floor in "tiles", "planks":
        inn.gm.do("fill", at=(3, 3), features=[floor], layer=True)
    assert cost_of(inn, (7, 7)) == 3
    erase(inn, (7, 7))
    assert mat(inn).terrain[7, 7] == mat(inn).terrain[3, 3]


def test_a_river_that_is_painted_deeper_leaves_its_bridge_standing(game):
    paint(game, [(4, 4)], "water_knee", "planks", "water_shoulder")
    assert cost_of(game, (4, 4)) == 1
