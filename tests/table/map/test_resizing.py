import pytest

from tests.mat.drawing import GRIDS
from tests.support.game import Game
from tests.table.map.furnished import furnish, lines, plant, terrain, the_map


@pytest.mark.parametrize("grid", GRIDS)
def test_growing_then_cropping_the_map_leaves_it_as_it_was(grid):
    game = Game(grid=grid)
    ogre = furnish(game)["tokens"][0]
    game.gm.do("add_area", token=ogre, shape="cone", centre=[2, 2], toward=[4, 4], radius_ft=10)
    before, floor = the_map(game), sorted(terrain(game))
    game.gm.do("resize_scene", left=10, top=4, right=1, bottom=3)
    grown = the_map(game)
    assert (grown["scene"]["width"], grown["scene"]["height"]) == (31, 21)
    assert grown["tokens"][ogre]["at"] == [12, 6]
    assert sorted(terrain(game)) == [(x + 10, y + 4) for x, y in floor]
    [area], [was] = grown["areas"].values(), before["areas"].values()
    assert area["cells"] == [[x + 10, y + 4] for x, y in was["cells"]]
    game.gm.do("resize_scene", left=-10, top=-4, right=-1, bottom=-3)
    assert the_map(game) == before


def test_the_picture_the_entrance_and_a_climb_shift_with_the_map(game):
    scene = game.gm.vantage.scene
    token = game.add("Imp", [2, 2])
    backdrop = {"picture": "map", "pixels": [200, 140], "size": [20, 14]}
    plant(game, scene.but(backdrop=backdrop, entrance=[1, 1]))
    plant(game, game.state.tokens[token].but(climb_from=[2, 3]))
    game.gm.do("resize_scene", left=3, top=-1)
    scene = game.gm.vantage.scene
    assert (scene.backdrop.at, scene.entrance) == ((3, -1), (4, 0))
    assert game.state.tokens[token].climb_from == (5, 2)


def test_cropping_clips_and_drops_but_never_loses_a_token(game):
    room = furnish(game)
    assert "Ogre" in game.gm.refused("occupied", "resize_scene", left=-3)
    before = the_map(game)
    game.gm.do("resize_scene", right=-16, bottom=-10)
    view = game.gm.view
    assert lines(game) == [[[4, 2], [2, 2], [2, 4]]]
    assert sorted(terrain(game)) == [(2, 2), (2, 3), (3, 2), (3, 3)]
    assert view["traps"][room["traps"][0]]["cells"] == [[3, 3]]
    assert (view["notes"], view["lights"], view["marks"]) == ({}, {}, before["marks"])
    game.gm.do("undo")
    assert the_map(game) == before


@pytest.mark.parametrize(
    ("grid", "code", "margins"),
    [
        ("square", "too_large", {"left": 400, "right": 81}),
        ("square", "invalid", {"top": -7, "bottom": -7}),
        ("hex_pointy", "invalid", {"top": 1}),
        ("hex_flat", "invalid", {"left": -3}),
    ],
)
def test_impossible_sizes_are_refused(grid, code, margins):
    Game(grid=grid).gm.refused(code, "resize_scene", **margins)


def test_players_remember_the_same_places_after_the_map_has_grown(game):
    game.gm.do("add_wall", points=[[2, 2], [5, 2], [5, 5], [2, 5], [2, 2]])
    plant(game, game.gm.vantage.scene.but(fog="sight"))
    scout = game.add("Mira", [3, 3], game.ana)
    game.gm.do("remove_token", token=scout)
    game.gm.do("resize_scene", left=4, top=2)
    [[outline]] = game.ana.view["explored"].values()
    assert sorted(outline) == [[6, 4], [6, 7], [9, 4], [9, 7]]
    game.gm.do("undo")
    [[outline]] = game.ana.view["explored"].values()
    assert sorted(outline) == [[2, 2], [2, 5], [5, 2], [5, 5]]
