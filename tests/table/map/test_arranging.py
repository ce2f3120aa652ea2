from math import dist
from random import Random

import pytest

from combat.mat.board.terrain import Ground
from combat.mat.geometry.grid import Shift, make_grid
from combat.mat.geometry.segments import Box
from combat.table.commands.map import arranging
from combat.table.state.entities import Chunk
from tests.mat.drawing import GRIDS
from tests.support.game import Game
from tests.support.limits import lower_limit
from tests.table.map.furnished import FLOOR, furnish, lines, plant, terrain, the_map


def by(x, y):
    return {"anchor": [0, 0], "to": [x, y]}


def names(game):
    return sorted(token["name"] for token in game.gm.view["tokens"].values())


def start_blast(game, caster):
    game.add("Mira", [12, 12], game.ana)
    game.gm.do("blast", token=caster, centre=[12, 12], radius_ft=5, difficulty=10, damage="4")
    assert game.waiting == ["Mira"]


def test_a_boxed_room_moves_with_its_contents_and_leaves_the_corridor(game):
    room = furnish(game)
    before, log = the_map(game), game.ana.log
    moved = game.gm.do("move_selection", **room, **by(1, 6))
    view = game.gm.view
    assert lines(game) == [
        [[5, 4], [9, 4]],
        [[6, 9], [6, 8], [3, 8], [3, 11], [6, 11], [6, 10]],
        [[6, 9], [6, 10]],
        [[9, 3], [5, 3]],
    ]
    assert [view["walls"][wall]["locked"] for wall in moved["walls"]] == [False, True]
    assert sorted(terrain(game)) == [(x + 1, y + 6) for x, y in FLOOR]
    assert view["marks"][room["marks"][0]]["points"] == [[3.5, 8.5], [4, 9.25]]
    assert view["notes"][room["notes"][0]]["at"] == [5.5, 8.5]
    assert view["traps"][room["traps"][0]]["cells"] == [[4, 9], [4, 10]]
    assert view["lights"][room["lights"][0]]["at"] == [3.5, 10.5]
    assert view["tokens"][room["tokens"][0]]["at"] == [3, 8]
    assert game.ana.log == log
    game.gm.do("undo")
    assert the_map(game) == before


def test_a_copy_has_new_ids_and_leaves_the_original_uncut(game):
    room = furnish(game)
    game.gm.do("edit_token", token=room["tokens"][0], name="Ogre 1")
    before = the_map(game)
    copies = game.gm.do("copy_selection", **room, **by(10, 0))
    after = the_map(game)
    for kind, ids in copies.items():
        assert ids
        assert {id: each for id, each in after[kind].items() if id not in ids} == before[kind]
    assert len(terrain(game)) == 18
    assert names(game) == ["Ogre 1", "Ogre 2"]


def test_deleting_takes_only_the_selection_and_one_undo_brings_it_back(game):
    room = furnish(game)
    before = the_map(game)
    game.gm.do("remove_selection", **room)
    assert lines(game) == [[[5, 4], [9, 4]], [[9, 3], [5, 3]]]
    assert [kind for kind, things in the_map(game).items() if things] == ["walls", "scene"]
    game.gm.do("undo")
    assert the_map(game) == before


def test_pieces_keep_their_fields_but_a_picture_does_not_follow_them(game):
    wall = game.gm.do("add_wall", points=[[1, 1], [9, 1]], kind="low_wall", durability=7)["id"]
    plant(game, game.state.walls[wall].but(pictured=True, part_of="whole"))
    [moved] = game.gm.do("move_selection", boxes=[[[3, 1], [5, 1]]], **by(0, 2))["walls"]
    [copy] = game.gm.do("copy_selection", walls=[moved], **by(0, 2))["walls"]
    pieces = game.state.walls
    assert {(each.kind, each.durability) for each in pieces.values()} == {("low_wall", 7)}
    assert {each.points: each.pictured for each in pieces.values()} == {
        ((1, 1), (3, 1)): True,
        ((5, 1), (9, 1)): True,
        ((3, 3), (5, 3)): False,
        ((3, 5), (5, 5)): False,
    }
    assert pieces[copy].part_of is None


def test_a_door_slides_along_its_wall_and_a_copy_cuts_its_own_way(game):
    game.gm.do("add_wall", points=[[1, 1], [9, 1]])
    door = game.gm.do("add_wall", points=[[2, 1], [4, 1]], kind="door", replace=True)["id"]
    game.gm.do("move_selection", walls=[door], **by(1, 0))
    game.gm.do("copy_selection", walls=[door], **by(3, 0))
    spans = sorted((w.points[0][0], w.points[-1][0], w.kind) for w in game.state.walls.values())
    assert spans == [
        (1, 2, "wall"),
        (2, 3, "wall"),
        (3, 5, "door"),
        (5, 6, "wall"),
        (6, 8, "door"),
        (8, 9, "wall"),
    ]


def test_a_door_that_moves_down_a_corridor_leaves_it_open(game):
    for y in (1, 2):
        game.gm.do("add_wall", points=[[1, y], [9, y]])
    door = game.gm.do("add_wall", points=[[2, 1], [2, 2]], kind="door")["id"]
    game.gm.do("move_selection", walls=[door], **by(3, 0))
    assert lines(game) == [[[1, 1], [9, 1]], [[1, 2], [9, 2]], [[5, 1], [5, 2]]]


def test_a_round_room_is_boxed_whole_and_moves_on_any_grid():
    for grid in GRIDS:
        game = Game(grid=grid)
        game.gm.do("add_room", shape="round", points=[[2, 2], [7, 7]])
        before, cells = the_map(game), list(terrain(game))
        there = game.gm.do("move_selection", boxes=[[[1, 1], [8, 8]]], cells=cells, **by(7, 3))
        assert sorted(there["walls"]) == sorted(before["walls"])
        back = {"anchor": [7, 3], "to": [0, 0]}
        game.gm.do("move_selection", **there, cells=list(terrain(game)), **back)
        assert the_map(game) == before


def test_floor_may_move_onto_cells_that_it_is_leaving(game):
    game.gm.do("paint", cells=[[1, 1]], features=["planks"])
    game.gm.do("paint", cells=[[2, 1]], features=["tiles"])
    game.gm.do("paint", cells=[[4, 1]], features=["rough"])
    game.gm.do("move_selection", cells=[[1, 1], [2, 1], [3, 1]], **by(1, 0))
    assert {cell: ground.features[0] for cell, ground in terrain(game).items()} == {
        (2, 1): "planks",
        (3, 1): "tiles",
        (4, 1): "rough",
    }


def test_part_of_a_floor_leaves_no_hole_in_the_floor_that_it_lands_on(game):
    corner = Ground(features=("tiles",), part=[[[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5]]])
    scene = game.state.stage
    cells = {(1, 1): corner, (3, 1): Ground(features=("tiles",))}
    plant(game, Chunk.of(Chunk.id_at(scene, (1, 1)), scene, cells))
    for step in (1, 2):
        game.gm.do("copy_selection", cells=[[1, 1]], **by(step, 0))
    assert [terrain(game)[x, 1].part for x in (1, 2, 3)] == [corner.part, corner.part, None]


@pytest.mark.parametrize("command", ["move_selection", "copy_selection"])
@pytest.mark.parametrize("kind", ["boxes", "cells", "marks", "notes", "traps", "lights", "tokens"])
def test_nothing_leaves_the_map(game, command, kind):
    room = furnish(game)
    assert "leave the map" in game.gm.refused("invalid", command, **{kind: room[kind]}, **by(-5, 0))


def test_a_wall_that_hangs_over_the_rim_may_slide_along_it(game):
    wall = game.gm.do("add_wall", points=[[-0.5, 1], [3, 1]])["id"]
    game.gm.do("move_selection", walls=[wall], **by(0, 1))
    assert lines(game) == [[[-0.5, 2], [3, 2]]]


def test_tokens_may_follow_each_other_but_not_land_on_anyone(game):
    pair = [game.add("Imp 1", [1, 1]), game.add("Imp 2", [2, 1])]
    game.add("Ogre", [4, 0], size="large", hidden=True)
    game.gm.do("move_selection", tokens=pair, **by(1, 0))
    message = game.gm.refused("occupied", "move_selection", tokens=pair, **by(1, 0))
    assert message == "Imp 2 would land on Ogre."
    game.gm.refused("occupied", "copy_selection", tokens=pair, **by(-1, 0))


def test_copies_are_numbered_with_no_gap_for_the_hidden_and_join_the_fight(game):
    imps = game.gm.do("add_token", name="Imp", at=[2, 2], count=2, hp=33)["ids"]
    game.add("Imp 3", [9, 9], hidden=True)
    game.gm.do("start_combat")
    copies = game.gm.do("copy_selection", tokens=imps, **by(5, 0))["tokens"]
    assert [(game.token(t)["name"], game.hp(t)) for t in copies] == [("Imp 3", 33), ("Imp 4", 33)]
    assert len(game.gm.view["turn"]["order"]) == 5


def test_deleting_the_acting_token_and_the_next_passes_the_turn_once(game):
    tokens = [game.add(name, [i, 0], initiative=9 - i) for i, name in enumerate("ABC")]
    game.gm.do("start_combat")
    game.gm.do("remove_selection", tokens=tokens[:2])
    assert game.turn == (1, "C")


def test_a_waiting_action_holds_its_tokens_and_the_map(game):
    caster = game.add("Mage", [9, 9])
    start_blast(game, caster)
    game.gm.refused("waiting", "move_selection", tokens=[caster], **by(1, 0))
    game.gm.refused("waiting", "resize_scene", right=1)


def test_a_copy_goes_to_another_scene_with_the_same_grid(game):
    room, home = furnish(game), game.state.stage
    for grid in ("hex_flat", "square"):
        scene = game.gm.do("add_scene", name="Cellar", grid=grid)["id"]
        game.gm.do("view_scene", scene=scene)
        if grid != "square":
            game.gm.refused("invalid", "copy_selection", source=home, **room, **by(0, 0))
    game.gm.refused("not_found", "copy_selection", **room, **by(0, 0))
    game.gm.do("copy_selection", source=home, **room, **by(0, 0))
    assert (len(lines(game)), len(terrain(game)), names(game)) == (2, 9, ["Ogre"])


@pytest.mark.parametrize(("limit", "room"), [("wall segments", 9), ("lights", 1), ("tokens", 1)])
def test_copies_count_towards_the_limits(game, monkeypatch, limit, room):
    chosen = furnish(game)
    lower_limit(monkeypatch, limit, room)
    game.gm.refused("too_large", "copy_selection", **chosen, **by(10, 0))


def test_bad_selections_are_refused(game):
    room = furnish(game)
    game.ana.refused("forbidden", "remove_selection", **room)
    game.gm.refused("invalid", "remove_selection", boxes=[[[15, 9], [18, 12]]], cells=[[16, 10]])
    game.gm.refused("not_found", "remove_selection", notes=room["traps"])
    game.gm.refused("invalid", "move_selection", **room, **by(0, 0))
    game.gm.refused(
        "too_large", "remove_selection", boxes=room["boxes"] * (arranging.MAX_BOXES + 1)
    )


@pytest.mark.parametrize("kind", GRIDS)
def test_a_shift_takes_each_cell_as_far_as_it_takes_its_centre(kind):
    grid, random = make_grid(kind, 20, 20), Random(1)
    for _ in range(300):
        start, end, cell = ((random.randint(-9, 9), random.randint(-9, 9)) for _ in range(3))
        shift = Shift(grid, start, end)
        assert shift.cell(start) == end
        assert dist(grid.centre(shift.cell(cell)), shift.point(grid.centre(cell))) < 1e-5


def test_a_box_splits_a_line_with_nothing_lost():
    random = Random(2)

    def point():
        return random.randint(0, 16) / 2, random.randint(0, 16) / 2

    def length(runs):
        return sum(dist(run[i - 1], run[i]) for run in runs for i in range(1, len(run)))

    for _ in range(500):
        box, line = Box.between(point(), point()), [point() for _ in range(4)]
        inside, outside = box.split(line)
        assert length(inside) + length(outside) == pytest.approx(length([line]), abs=1e-4)
        assert all(box.holds(each) for run in inside for each in run)
        assert all(box.split(run)[0] == [] for run in outside)
