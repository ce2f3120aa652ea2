import pytest

from tests.support.dungeons import floor, mat, walk
from tests.support.game import Game


def having(game, feature):
    return {cell for cell, ground in mat(game).terrain.items() if feature in ground.features}


def test_a_box_is_painted_from_any_corner(game):
    game.gm.do("paint_box", corners=[(4, 2), (3, 4)], features=["road"])
    assert having(game, "road") == {(x, y) for x in (3, 4) for y in (2, 3, 4)}


@pytest.mark.parametrize("grid", ["square", "hex_pointy", "hex_flat"])
def test_a_fill_stops_at_walls_and_even_at_an_open_door(grid):
    game = Game(grid=grid)
    game.gm.do("add_room", points=[(2, 2), (8, 7)], floor=None)
    inside = walk(game, (4, 4))
    wall = next(iter(game.state.walls.values()))
    door = game.gm.do("add_opening", points=wall.points[:2])["id"]
    game.gm.do("set_door", wall=door, open=True)
    game.gm.do("fill", at=(4, 4), features=["water_knee"])
    assert having(game, "water_knee") == inside < walk(game, (4, 4))


def test_a_fill_stops_at_different_ground(game):
    game.gm.do("paint_box", corners=[(2, 0), (2, 13)], features=["road"])
    game.gm.do("fill", at=(0, 5), features=["light_brush"])
    assert having(game, "light_brush") == {(x, y) for x in (0, 1) for y in range(14)}


def test_a_new_floor_reaches_a_round_wall_and_goes_under_the_crates(game):
    game.gm.do("add_room", shape="round", points=[(2, 2), (9, 9)])
    game.gm.do("paint", cells=[(4, 4)], features=["low_obstacle"], layer=True)
    shape = floor(game)
    game.gm.do("fill", at=(5, 5), features=["carpet"], layer=True)
    assert having(game, "carpet") == set(mat(game).terrain)
    assert having(game, "low_obstacle") == {(4, 4)}
    assert floor(game).equals(shape)


@pytest.mark.parametrize(
    ("feature", "layer", "kept"),
    [("planks", True, True), ("planks", False, True), ("road", True, True), ("road", False, False)],
)
def test_an_edge_cell_keeps_its_shape_as_long_as_it_has_a_floor(game, feature, layer, kept):
    game.gm.do("add_room", shape="round", points=[(2, 2), (9, 9)])
    part = mat(game).terrain[3, 2].part
    game.gm.do("paint", cells=[(3, 2)], features=[feature], layer=layer)
    assert part
    assert mat(game).terrain[3, 2].part == (part if kept else None)
