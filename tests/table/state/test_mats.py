"""A mat that is kept up to date is the one that would be built afresh."""

from itertools import pairwise, product
from random import Random

import pytest

from combat.mat.board.walls import Segment, Walls, build_of
from combat.mat.geometry.cell_numbers import lattice_of
from combat.table.indexes.apparent_walls import ApparentWalls
from combat.table.indexes.mats import mat_of
from combat.table.state.state import on_scene
from tests.support.game import Game
from tests.support.plain import terrain_of

SIDE = 36


def fresh_true(state, scene):
    blocks = ApparentWalls().changed({w.id: w for w in on_scene(state.walls, scene)}).blocks
    corners = {point for block in blocks.values() for run in block.runs for point in run.points}
    return Walls(
        Segment(wall.id, build_of(wall.seems, wall.grate), a, b, tuple({a, b} - corners))
        for wall in state.walls.values()
        if wall.scene == scene and not wall.open
        for a, b in pairwise(wall.points)
    )


def likeness(walls, grid):
    listed = [(s.wall, s.build, s.a, s.b, set(s.seams)) for s in walls.near((18, 18), SIDE)]
    tiles = product(range(SIDE // 8 + 1), repeat=2)
    return listed, [walls.hindrances(lattice_of(grid), tile).bits for tile in tiles]


def change(random, game, hero):
    x, y = random.randint(4, SIDE - 5), random.randint(4, SIDE - 5)
    walls = list(game.state.walls.values())
    doors = [wall for wall in walls if "door" in wall.kind]
    deed = random.choice(["wall", "wall", "wall", "door", "paint", "place", "remove"])
    if deed == "door" and doors:
        door = random.choice(doors)
        game.gm.do("set_door", wall=door.id, open=not door.open)
    elif deed == "remove" and walls:
        game.gm.do("remove_wall", wall=random.choice(walls).id)
    elif deed == "paint":
        features = random.choice([["rough"], ["low_obstacle"], []])
        game.gm.do("paint_box", features=features, corners=[(x - 4, y - 4), (x + 4, y)])
    elif deed == "place":
        game.gm.do("place", token=hero, to=(x, y))
    else:
        end = x + random.choice([-3, 1, 4]), y + random.choice([0, 0, 2])
        kind = random.choice(["wall", "low_wall", "door", "door", "secret_door"])
        game.gm.do("add_wall", kind=kind, points=[(x, y), end])


@pytest.mark.parametrize("grid", ["square", "hex_flat"])
def test_the_true_mat_and_the_charted_one_follow_every_change(grid):
    random, game = Random(grid), Game(players=False, width=SIDE, height=SIDE, grid=grid)
    player = game.join("Ana")
    game.gm.do("add_token", name="Hero", at=(16, 16), owner=player.id)
    [hero] = game.state.tokens
    game.gm.do("configure", fog="sight")
    for _ in range(40):
        change(random, game, hero)
        state, scene, chart = game.state, player.vantage.scene.id, player.vantage.chart
        true, charted = mat_of(state, scene), player.vantage.bare_mat()
        parts = [k.index for k in state.known_walls.values() if k.chart == chart]
        known = Walls(segment for part in parts for segment in part.filed_in(part.squares))
        assert likeness(true.walls, true.grid) == likeness(fresh_true(state, scene), true.grid)
        assert likeness(charted.walls, true.grid) == likeness(known, true.grid)
        assert true.terrain == terrain_of(state.terrain.values(), scene)
        assert charted.terrain == terrain_of(state.known_terrain.values(), chart)
    assert charted.terrain
    assert charted.walls.near((18, 18), SIDE)


def test_opening_a_door_or_painting_leaves_the_rest_of_the_mat_as_it_was():
    game = Game(players=False, width=SIDE, height=SIDE)
    game.gm.do("add_wall", points=[(1, 1), (9, 1)])
    game.gm.do("add_wall", kind="door", points=[(20, 1), (21, 1)])
    game.gm.do("paint", features=["rough"], cells=[(1, 1), (20, 1)])
    door = next(wall for wall in game.state.walls.values() if wall.kind == "door")
    before = game.gm.vantage.bare_mat()
    game.gm.do("set_door", wall=door.id, open=True)
    game.gm.do("paint", features=["road"], cells=[(21, 1)])
    after = game.gm.vantage.bare_mat()
    assert after.walls.near((0, 0), SIDE) == before.walls.near((0, 0), 5)  # the very segments
    assert after.terrain.tiles[0, 0] is before.terrain.tiles[0, 0]
    assert after.terrain[21, 1].features == ("road",)
