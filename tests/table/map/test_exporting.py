import json

import pytest

from tests.importers.files import read, refused
from tests.support.game import Game
from tests.support.imports import bring_in
from tests.support.two_rooms import Rooms, walls


def walled(grid="square"):
    game = Game(grid=grid)
    do = game.gm.do
    do("add_room", points=[(2, 2), (9, 8)])
    do("add_room", shape="round", points=[(11, 3), (16, 8)])
    do("add_wall", points=[(2.33, 10.1), (5, 10.127), (5.04, 11)], height_ft=10, durability=7)
    do("add_wall", points=[(5.1, 11), (7, 11)], kind="low_wall")
    do("add_fence", points=[(9, 10), (13, 10)])
    for x, fields in enumerate(
        [{"locked": True}, {"grate": True}, {"kind": "secret_door"}, {"kind": "window"}, {}]
    ):
        door = do("add_wall", points=[(3 + x, 5), (3.6 + x, 5)], **{"kind": "door"} | fields)["id"]
    do("set_door", wall=door, open=True)
    do("add_light", at=(4, 4), range_ft=30, colour="#aabbcc")
    return game


def lines(game):
    return sorted(json.dumps(wall) for wall in game.gm.view["walls"].values())


@pytest.mark.parametrize("grid", ["square", "hex_pointy", "hex_flat"])
def test_an_export_comes_back_with_the_same_walls_doors_and_lights(grid):
    game = walled(grid)
    game.gm.do("add_prop", kind="tree", at=(12.5, 1.5))
    before, shape = lines(game), [game.gm.view["scene"][it] for it in ("grid", "width", "height")]
    bring_in(game, read(game.gm.ask("uvtt")))
    assert lines(game) == before
    assert [game.gm.view["scene"][it] for it in ("grid", "width", "height")] == shape
    (light,) = game.gm.view["lights"].values()
    assert (light["at"], light["range_ft"], light["colour"]) == ([4, 4], 30, "#aabbcc")


def test_another_program_finds_the_walls_doors_obstacles_and_lights_in_the_usual_fields():
    game = walled()
    game.gm.do("add_prop", kind="tent", at=(13, 12))
    game.gm.do("add_prop", kind="campfire", at=(15.5, 11.5))
    file = game.gm.ask("uvtt")
    assert [portal["closed"] for portal in file["portals"]] == [True, False, True, False, True]
    assert file["portals"][0]["position"] == {"x": 3.3, "y": 5}
    (tent,) = file["objects_line_of_sight"]
    assert {(it["x"], it["y"]) for it in tent} == {(12, 11), (14, 11), (14, 13), (12, 13)}
    assert [(it["range"], it["color"]) for it in file["lights"]] == [
        (6, "ffaabbcc"),
        (8, "ffffb86b"),
    ]
    del file["battlemat"]
    solid = {wall.points for wall in game.state.walls.values() if wall.kind == "wall"}
    assert {(it[0], len(it)) for it in solid} <= {
        (w.points[0], len(w.points)) for w in read(file).walls
    }


def test_walls_that_another_program_has_changed_are_read_as_it_left_them():
    file = walled().gm.ask("uvtt")
    file["line_of_sight"], file["portals"] = [[{"x": 1, "y": 1}, {"x": 1, "y": 3}]], []
    assert [wall.points for wall in read(file).walls] == [((1, 1), (1, 3))]


def test_a_wall_far_off_the_map_is_refused():
    file = walled().gm.ask("uvtt")
    file["battlemat"]["walls"].append({"points": [[0, 0], [1e8, 0]], "kind": "low_wall"})
    assert "off the map" in refused(file)


def test_the_players_versions_hold_no_secrets():
    rooms = Rooms(kind="secret_door")
    rooms.gm.do("add_note", at=(3, 3), text="Gold")
    rooms.gm.do("add_trap", cells=[(4, 4)])
    rooms.gm.do("add_prop", kind="altar", at=(12, 2.5))
    whole, players, explored = (
        rooms.gm.ask("printout", version=version) for version in ("gm", "players", "explored")
    )
    assert [len(whole[name]) for name in ("notes", "traps", "props")] == [1, 1, 1]
    assert [len(players[name]) for name in ("notes", "traps", "props")] == [0, 0, 1]
    assert {wall["kind"] for wall in players["walls"].values()} == {"wall"}
    assert explored == {name: rooms.ana.view[name] for name in explored}
    assert walls(rooms.ana).bounds[2] < 8
