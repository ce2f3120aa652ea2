from dataclasses import replace
from itertools import product
from typing import get_args

import pytest

from combat.generators.generating import MapKind, MapSize, generate
from combat.mat.editing.floors import holds_centre
from tests.mat.drawing import GRIDS
from tests.support.dungeons import mat, walk
from tests.support.game import Game

KINDS, SIZES = get_args(MapKind), get_args(MapSize)
SEEDS = [*range(3), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 18))]


def made(game, kind="ruin", **fields):
    return game.gm.do("generate_map", **{"kind": kind, "size": "small"} | fields)


def open_doors(game, kind):
    shut = (wall for wall in game.state.walls.values() if wall.kind == kind)
    opened = {wall.id: wall.but(open=True) for wall in shut}
    game.state = replace(game.state, walls=game.state.walls.changed(opened))


def open_ground(game):
    scene, terrain = game.gm.vantage.scene, mat(game).terrain
    cells = product(range(scene.width), range(scene.height))
    if scene.base == "rock":
        cells = (cell for cell in cells if terrain[cell].floor and holds_centre(terrain[cell].part))
    return {cell for cell in cells if not terrain[cell].tall}


def layout(game):
    return sorted((prop["kind"], prop["at"]) for prop in game.gm.view["props"].values())


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", KINDS)
def test_all_open_ground_is_reached_from_the_entrance(kind, seed):
    game = Game(players=False)
    grid = GRIDS[(seed + seed // 3) % 3] if seed < 9 else "square"
    made(game, kind, seed=seed, size=SIZES[seed % 3], grid=grid)
    entrance = game.gm.vantage.scene.entrance
    open_doors(game, "door")
    if kind == "dungeon":
        hidden = open_ground(game) - walk(game, entrance)
        assert 0 < len(hidden) < 45, "only the treasury is behind the secret door"
        open_doors(game, "secret_door")
    assert walk(game, entrance) == open_ground(game)
    assert any(prop.light for prop in game.state.props.values())


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_gives_one_map(kind):
    assert generate(kind, 7, "small") == generate(kind, 7, "small") != generate(kind, 8, "small")


@pytest.mark.parametrize(("kind", "grid"), [("dungeon", "hex_flat"), ("tavern", "hex_pointy")])
def test_on_hexes_no_wall_has_two_floors_to_part(kind, grid):
    plan = generate(kind, 7, "small", grid)
    floors = {ground.floor for ground in plan.ground.values() if ground.part}
    assert len(floors) == 1
    assert not any(ground.floor == "tiles" for ground in plan.ground.values())


def test_a_dungeons_key_lies_on_its_floors():
    plan = generate("dungeon", 7)
    under = [plan.ground[int(x), int(y)] for x, y in (note.at for note in plan.notes)]
    assert len(under) == 11
    assert all(ground.floor and not ground.part for ground in under)


def test_a_map_is_private_and_one_undo_and_players_never_learn_its_seed(game):
    game.add("Mira", (1, 1), game.ana)
    before, seen = game.state, game.ana.view
    answer = made(game, "tavern", seed=987654321)
    assert answer == {"id": game.gm.view["scene"]["id"], "seed": 987654321}
    assert game.ana.view | {"seq": 0} == seen | {"seq": 0}
    game.gm.do("undo")
    assert (game.state.scenes, game.state.props) == (before.scenes, before.props)
    game.gm.do("redo")
    game.gm.do("send_players", scene=answer["id"])
    assert game.ana.view["scene"]["theme"] == "town"
    assert "987654321" not in str(game.ana.view)


def test_rolling_again_replaces_the_map_in_place_and_can_be_undone(game):
    first = made(game)
    was = layout(game)
    game.gm.do("rename_scene", scene=first["id"], name="Mine")
    second = game.gm.do("reroll_map")
    now = layout(game)
    assert second["id"] == first["id"]
    assert now != was
    assert game.gm.view["scene"]["name"] == "Mine"
    game.gm.do("undo")
    assert layout(game) == was
    made(game, seed=second["seed"])
    assert layout(game) == now


def test_rolling_again_asks_before_it_discards_an_edit(game):
    made(game)
    game.gm.do("add_note", at=(1, 1), text="Gold")
    assert "discard" in game.gm.refused("conflict", "reroll_map")
    game.gm.do("undo")
    game.gm.do("reroll_map")
    game.gm.do("add_note", at=(1, 1), text="Gold")
    game.gm.do("reroll_map", anyway=True)
    assert "Gold" not in str(game.gm.view["notes"])


def test_a_map_in_use_is_never_rolled_again(game):
    game.gm.refused("invalid", "reroll_map")
    scene = made(game)["id"]
    for command, fields, words in (
        ("add_token", {"name": "Orc", "at": game.gm.vantage.scene.entrance}, "Orc is on"),
        ("send_players", {"scene": scene}, "Ana is on"),
        ("add_floor", {"where": "below"}, "another floor"),
    ):
        game.gm.do(command, **fields)
        game.gm.do("view_scene", scene=scene)
        assert words in game.gm.refused("conflict", "reroll_map", anyway=True)
        game.gm.do("undo")


def test_players_remember_nothing_of_a_map_that_has_been_rolled_again(game):
    home = game.gm.view["scene"]["id"]
    game.add("Mira", (1, 1), game.ana)
    scene = made(game, "tavern")["id"]
    game.gm.do("send_players", scene=scene)
    assert game.ana.view["walls"]
    game.gm.do("send_players", scene=home)
    game.gm.do("reroll_map", size="medium")
    game.gm.do("send_players", scene=scene, tokens=False)
    assert (game.ana.view["walls"], game.ana.view["terrain"]) == ({}, {})
