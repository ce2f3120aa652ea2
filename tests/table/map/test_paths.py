from itertools import product
from random import Random

import pytest

from combat.mat.editing.paths import patches
from tests.mat.drawing import GRIDS
from tests.support.dungeons import mat, walk
from tests.support.game import Game

SIZE = {"width": 30, "height": 20}
EAST, SOUTH = [(-3, 8), (33, 8)], [(10, -3), (10, 23)]


@pytest.fixture
def game():
    return Game(**SIZE)


def having(game, feature):
    return {cell for cell, ground in mat(game).terrain.items() if feature in ground.features}


def kinds(game):
    return sorted(prop.kind for prop in game.state.props.values())


def wandering(random, across):
    """From beyond one edge of the map to beyond the other."""
    points = [(along, random.uniform(7, 11)) for along in range(-6, 40, random.randint(5, 9))]
    return points if across else [(b + 3, a) for a, b in points]


def dry_patches(game, cells):
    grid, terrain = mat(game).grid, mat(game).terrain
    dry = (cell for cell in cells if not terrain[cell].wet)
    return list(patches(dry, lambda cell: grid.beside(cell) + grid.diagonal_to(cell)))


@pytest.mark.parametrize("y", [8, 8.5])
@pytest.mark.parametrize("width", [1, 2, 3, 6])
def test_a_road_is_as_wide_as_asked_and_one_undo(game, width, y):
    game.gm.do("add_road", points=[(-3, y), (33, y)], width=width)
    assert len(having(game, "road")) == 30 * width
    game.gm.do("undo")
    assert not mat(game).terrain


def test_a_river_has_shallow_banks_but_not_at_the_edge_of_the_map(game):
    game.gm.do("add_river", points=SOUTH, depth="water_shoulder")
    assert having(game, "water_shoulder") == set(product((9, 10), range(20)))
    assert having(game, "water_knee") == set(product((8, 11), range(20)))
    game.gm.do("add_river", points=EAST, width=1)
    assert len(having(game, "water_shoulder")) == 40


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("seed", range(6))
def test_a_river_parts_the_map_and_a_road_crosses_it_dry_in_either_order(grid, seed):
    game, random = Game(players=False, grid=grid, **SIZE), Random(seed)
    everywhere = set(product(range(30), range(20)))
    river = {"points": wandering(random, False), "width": (1, 2, 3, 4, 5, 8)[seed]}
    road = {"points": wandering(random, True), "width": 1 + seed % 3}
    game.gm.do("add_river", **river)
    assert len(dry_patches(game, everywhere)) == 2
    game.gm.do("undo")
    game.gm.do("add_road", **road)
    way = having(game, "road")
    assert len(list(patches(way, mat(game).grid.beside))) == 1
    game.gm.do("undo")
    for order in (
        [("add_river", river), ("add_road", road)],
        [("add_road", road), ("add_river", river)],
    ):
        for name, fields in order:
            game.gm.do(name, **fields)
        assert kinds(game) == ["bridge"]
        assert not any(mat(game).terrain[cell].wet for cell in way)
        game.gm.do("undo")
        game.gm.do("undo")


def test_a_ford_is_knee_deep(game):
    game.gm.do("add_river", points=SOUTH, depth="submerged")
    assert (20, 8) not in walk(game, (0, 8))
    game.gm.do("add_road", points=EAST, crossing="ford")
    assert set(product(range(8, 12), (7, 8))) <= having(game, "water_knee") & having(game, "road")
    assert (20, 8) in walk(game, (0, 8))
    assert kinds(game) == []


def test_a_slanting_road_meets_all_of_each_end_of_its_bridge(game):
    game.gm.do("add_river", points=SOUTH)
    game.gm.do("add_road", points=[(2, 14), (10, 9), (16, 6), (30, 6)])
    [bridge] = game.state.props.values()
    longer = bridge.furnishing.but(size=(bridge.size[0] + 2, bridge.size[1]))
    water = having(game, "water_knee") | having(game, "water_waist")
    landings = set(longer.cells(mat(game).grid)) - water
    assert bridge.turn % 90
    assert len(landings) >= 4
    assert landings <= having(game, "road")


def test_a_bridge_grows_with_its_river(game):
    game.gm.do("add_road", points=EAST)
    for width in 4, 8:
        game.gm.do("add_river", points=SOUTH, width=width)
        [bridge] = game.state.props.values()
        assert (bridge.at, bridge.size, bridge.turn) == ((10, 8), (width + 0.8, 2), 0)


def test_a_road_clears_trees_and_drifts_but_not_what_people_left(game):
    for kind, x in ("tree", 3.5), ("cart", 8.5):
        game.gm.do("add_prop", kind=kind, at=(x, 7.5))
    game.gm.do("add_prop", kind="pine", at=(3.5, 12.5))
    game.gm.do("paint", cells=[(15, 7)], features=["obstacle", "snow_waist"])
    game.gm.do("add_road", points=EAST)
    assert kinds(game) == ["cart", "pine"]
    assert mat(game).terrain[3, 7] == mat(game).terrain[15, 7] == mat(game).terrain[0, 7]


@pytest.mark.parametrize("fog", ["off", "sight"])
def test_players_see_a_fence_as_one_and_only_where_they_have_looked(game, fog):
    hero, foe = game.add("Mira", (4, 4), game.ana), game.add("Orc", (6, 4))
    game.gm.do("add_wall", points=[(0, 10), (30, 10)])
    game.gm.do("add_wall", points=[(6, 0), (6, 2)], kind="low_wall")
    game.gm.do("configure", fog=fog)
    game.gm.do("add_fence", points=[(6, 2), (6, 40)])
    fences = [wall for wall in game.ana.view["walls"].values() if wall.get("fence")]
    ys = [y for fence in fences for _, y in fence["points"]]
    assert {fence["kind"] for fence in fences} == {"low_wall"}
    assert (min(ys), max(ys)) == (2, 20 if fog == "off" else 10)
    assert "fence" in str(game.ana.ask("cover", token=hero, target=foe))


def test_a_fence_made_into_a_wall_is_no_fence(game):
    [fence] = game.gm.do("add_fence", points=EAST)["ids"]
    game.gm.do("edit_wall", wall=fence, kind="wall")
    assert not game.state.walls[fence].fence
    game.gm.refused("invalid", "edit_wall", wall=fence, fence=True)


@pytest.mark.parametrize("command", ["add_road", "add_river", "add_fence"])
def test_a_stroke_that_draws_nothing_or_too_much_is_refused(game, command):
    assert "two different" in game.gm.refused("invalid", command, points=[(1, 1), (1, 1)])
    assert "off the map" in game.gm.refused("invalid", command, points=[(50, 1), (60, 1)])
    game.gm.refused("too_large", command, points=[(-2000, 1), (2000, 1)])
