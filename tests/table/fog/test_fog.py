"""Sight, light, memory and manual fog."""

import json

import pytest
import shapely

from tests.support.game import Game, gesture
from tests.support.two_rooms import Rooms, names, painted, region, walls


@pytest.fixture
def rooms():
    return Rooms()


def test_a_player_is_sent_only_the_room_that_they_are_in(rooms):
    room = shapely.box(1, 1, 7, 8)
    assert names(rooms.ana) == ["Mira"]
    assert painted(rooms.ana) == [[2, 2]]
    assert region(rooms.ana, "sight").equals(room)
    assert region(rooms.ana, "explored").equals(room)
    assert (walls(rooms.ana) | walls(rooms.ana, "door")).equals(room.boundary)


def test_opening_a_door_shows_the_monsters_at_once(rooms):
    rooms.open()
    assert names(rooms.ana) == names(rooms.ben) == ["Mira", "Ogre"]
    assert painted(rooms.ana) == [[2, 2], [10, 4]]


def test_explored_ground_stays_without_its_creatures(rooms):
    rooms.open()
    explored = region(rooms.ana, "explored")
    rooms.open(False)
    assert names(rooms.ana) == ["Mira"]
    assert painted(rooms.ana) == [[2, 2], [10, 4]]
    assert region(rooms.ana, "explored").equals(explored)
    assert region(rooms.ana, "sight").bounds == (1, 1, 7, 8)


def test_what_changes_out_of_sight_is_remembered_as_it_was(rooms):
    far = rooms.gm.do("add_wall", points=[[15, 4], [15, 5]], kind="door", replace=True)["id"]
    rooms.open()
    rooms.open(False)
    before = rooms.ana.view
    rooms.gm.do("set_door", wall=far, open=True)
    rooms.gm.do("paint", cells=[[10, 4]], features=[])
    rooms.gm.do("add_wall", points=[[13, 2], [13, 3]])
    assert rooms.ana.view == before | {"seq": rooms.state.seq}
    rooms.open()
    assert rooms.ana.view["walls"][far]["open"]
    assert painted(rooms.ana) == [[2, 2]]


def test_a_door_in_unexplored_fog_is_like_no_door(rooms):
    far = rooms.gm.do("add_wall", points=[[15, 4], [15, 5]], kind="door", replace=True)["id"]
    assert far not in json.dumps(rooms.ana.view)
    refusals = {rooms.ana.refused("not_found", "set_door", wall=w, open=True) for w in (far, "x")}
    assert len(refusals) == 1


def test_a_wall_that_is_taken_down_in_sight_is_forgotten(rooms):
    screen = rooms.gm.do("add_wall", points=[[3, 2], [4.3, 6.1]])["id"]
    assert walls(rooms.ana).length > 28
    rooms.gm.do("remove_wall", wall=screen)
    assert walls(rooms.ana).length == 25


def test_the_edge_of_sight_follows_a_slanted_wall(game):
    game.gm.do("add_wall", points=[[0, 10.3], [10.3, 0]])
    game.add("Mira", [1, 1], game.ana)
    game.gm.do("configure", fog="sight")
    corner = shapely.Polygon([[0, 0], [10.3, 0], [0, 10.3]])
    assert region(game.ana, "sight").equals(corner)
    assert corner.covers(explored := region(game.ana, "explored"))
    assert explored.hausdorff_distance(corner) < 0.2
    # A slope, and no stairs.
    assert shapely.get_num_coordinates(explored) < 25


def test_a_wall_through_a_cell_hides_whoever_stands_behind_it(game):
    game.gm.do("add_wall", points=[[5.2, 0], [5.2, 14]])
    game.add("Mira", [1, 1], game.ana)
    game.add("Ogre", [5, 1])
    game.gm.do("configure", fog="sight")
    assert names(game.ana) == ["Mira"]


@pytest.mark.parametrize(
    ("fields", "seen"),
    [
        ({"kind": "window"}, True),
        ({"kind": "low_wall"}, True),
        ({"kind": "door", "grate": True}, True),
        ({"kind": "door"}, False),
        ({"kind": "secret_door"}, False),
    ],
)
def test_what_can_be_seen_through(rooms, fields, seen):
    rooms.gm.do("edit_wall", wall=rooms.door, **fields)
    assert ("Ogre" in names(rooms.ana)) == seen


@pytest.mark.parametrize(("feature", "seen"), [("obstacle", False), ("low_obstacle", True)])
def test_an_obstacle_is_seen_and_hides_what_is_behind_it(rooms, feature, seen):
    rooms.gm.do("paint", cells=[[8, 4]], features=[feature])
    rooms.open()
    assert [8, 4] in painted(rooms.ana)
    assert ("Ogre" in names(rooms.ana)) == seen


def test_creatures_hide_nothing(rooms):
    rooms.add("Giant", [8, 3], size="huge")
    rooms.open()
    assert names(rooms.ana) == ["Giant", "Mira", "Ogre"]


@pytest.mark.parametrize("grid", ["square", "hex_pointy"])
def test_sight_reaches_120_feet(grid):
    game = Game(width=40, grid=grid)
    game.gm.do("configure", fog="sight")
    game.add("Mira", [1, 1], game.ana)
    game.add("Near", [25, 1])
    game.add("Far", [26, 1])
    assert names(game.ana) == ["Mira", "Near"]


class TestDarkness:
    @pytest.fixture
    def cave(self):
        cave = Rooms()
        cave.gm.do("configure", dark=True)
        cave.open()
        return cave

    def test_with_no_light_a_token_knows_only_its_own_cell(self, cave):
        cave.add("Bat", [5, 4])
        assert names(cave.ana) == ["Mira"]
        assert region(cave.ana, "sight").bounds == (6, 4, 7, 5)

    @pytest.mark.parametrize("sense", ["darkvision_ft", "light_ft"])
    def test_darkvision_or_a_torch_sees_so_far(self, cave, sense):
        cave.gm.do("edit_token", token=cave.mira, **{sense: 25})
        assert names(cave.ana) == ["Mira"]
        cave.gm.do("edit_token", token=cave.mira, **{sense: 30})
        assert names(cave.ana) == ["Mira", "Ogre"]

    def test_a_light_shows_what_it_falls_on_and_is_itself_not_sent(self, cave):
        light = cave.gm.do("add_light", at=[13.5, 2.5], range_ft=15)["id"]
        assert names(cave.ana) == ["Mira", "Ogre"]
        assert light not in json.dumps(cave.ana.view)
        cave.gm.do("edit_light", light=light, on=False)
        assert names(cave.ana) == ["Mira"]

    def test_light_behind_a_wall_leaves_no_trace(self, cave):
        before = cave.ana.view
        cave.gm.do("add_light", at=[17, 4.5], range_ft=60)
        cave.gm.do("add_light", at=[4, 10], range_ft=60)
        assert cave.ana.view == before | {"seq": cave.state.seq}

    @pytest.mark.parametrize("hidden", [False, True])
    def test_a_monsters_torch_shows_it_unless_it_is_hidden(self, cave, hidden):
        cave.add("Rat", [11, 4])
        cave.gm.do("edit_token", token=cave.ogre, light_ft=10, hidden=hidden)
        assert names(cave.ana) == (["Mira"] if hidden else ["Mira", "Ogre", "Rat"])


def test_each_seat_can_have_its_own_sight_and_keeps_what_the_party_knew(rooms):
    rooms.gm.do("configure", own_sight=True)
    rooms.add("Sel", [13, 6], rooms.ben)
    assert (names(rooms.ana), names(rooms.ben)) == (["Mira"], ["Ogre", "Sel"])
    assert (painted(rooms.ana), painted(rooms.ben)) == ([[2, 2]], [[2, 2], [10, 4]])
    rooms.gm.do("place", token=rooms.mira, to=[17, 10])
    outside = region(rooms.ana, "explored")
    rooms.gm.do("place", token=rooms.mira, to=[2, 4])
    rooms.gm.do("configure", own_sight=False)
    assert region(rooms.ben, "explored").covers(outside.buffer(-0.02))
    assert walls(rooms.ben).equals(walls(rooms.ana))
    assert painted(rooms.ana) == [[2, 2], [10, 4]]


def test_a_walker_looks_around_on_the_way(game):
    game.gm.do("add_wall", points=[[0, 2], [5, 2], [5, 9], [6, 9], [6, 2], [20, 2]])
    game.gm.do("paint", cells=[[5, 8]], features=["rough"])
    game.gm.do("configure", fog="sight")
    mira = game.add("Mira", [0, 0], game.ana)
    game.ana.do("move", token=mira, to=[12, 0])
    assert painted(game.ana) == [[5, 8]]


def test_a_route_uses_only_what_the_player_knows_and_stops_at_the_rest(rooms):
    rooms.gm.do("add_wall", points=[[9, 1], [9, 8]], kind="window")
    rooms.gm.do("configure", dark=True)
    rooms.open()
    assert rooms.ana.ask("route", token=rooms.mira, to=[12, 4])["cost"] == 6
    moved = rooms.ana.do("move", token=rooms.mira, to=[12, 4])
    assert moved == {"cost": 2, "at": [8, 4], "stopped": "unseen"}


def test_unknown_terrain_costs_more_but_stops_nobody(rooms):
    rooms.gm.do("configure", dark=True)
    rooms.open()
    moved = rooms.ana.do("move", token=rooms.mira, to=[11, 4])
    assert moved == {"cost": 6, "at": [11, 4], "stopped": None}


def test_a_player_undoes_a_move_that_showed_only_floor_and_it_stays_explored(rooms):
    rooms.gm.do("remove_token", token=rooms.ogre)
    rooms.open()
    before = region(rooms.ana, "explored")
    rooms.ana.do("move", token=rooms.mira, to=[8, 4])
    seen = region(rooms.ana, "explored")
    assert seen.area > before.area + 1
    rooms.ana.do("undo")
    assert rooms.at(rooms.mira) == (6, 4)
    assert region(rooms.ana, "explored").equals(seen)


def test_a_move_that_showed_a_creature_is_not_the_players_to_undo(rooms):
    rooms.gm.do("place", token=rooms.ogre, to=[8, 1])
    rooms.open()
    assert names(rooms.ana) == ["Mira"]
    rooms.ana.do("move", token=rooms.mira, to=[8, 4])
    rooms.ana.refused("forbidden", "undo")


def test_only_the_gm_undoes_a_reveal_and_what_was_seen_stays_explored(rooms):
    rooms.ana.do("move", token=rooms.mira, to=[5, 4])
    rooms.ana.do("undo")
    rooms.open()
    rooms.ana.refused("forbidden", "undo")
    rooms.gm.do("undo", anyone=True)
    assert names(rooms.ana) == ["Mira"]
    assert painted(rooms.ana) == [[2, 2], [10, 4]]


def test_what_happens_out_of_sight_is_in_no_log_even_of_a_later_player(rooms):
    rat = rooms.add("Rat", [13, 4])
    rooms.gm.do("edit_token", token=rooms.ogre, shown=True, hp=0)
    rooms.gm.do("roll", dice="1d6", token=rat)
    rooms.gm.do("blast", centre=[12, 4], radius_ft=5, difficulty=10, damage="1")
    rooms.gm.do("answer_all")
    for sitter in (rooms.ana, rooms.join("Cy")):
        assert [line for line in sitter.log if "joins" not in line] == []
        assert sitter.cues == []


def test_a_walk_is_shown_from_where_it_comes_into_sight(rooms):
    rooms.gm.do("place", token=rooms.mira, to=[2, 4])
    rooms.gm.do("set_door", wall=rooms.door, open=True)
    rooms.gm.do("place", token=rooms.ogre, to=[12, 1])
    rooms.gm.do("start_combat")
    rooms.gm.do("edit_token", token=rooms.ogre, waived=True)
    rooms.gm.do("move", token=rooms.ogre, to=[12, 4])
    assert rooms.ana.cues == [{"kind": "glimpse", "token": rooms.ogre, "cells": [[12, 3], [12, 4]]}]
    assert not any("moves" in line for line in rooms.ana.log)


def test_the_gms_pointing_in_the_fog_is_not_shown(rooms):
    for type, fields in (
        ("ruler", {"cells": [[12, 4], [3, 3]]}),
        ("aim", {"centre": [12, 4], "radius_ft": 10}),
        ("drag", {"token": rooms.ogre, "to": [9, 4]}),
    ):
        assert gesture(rooms.gm, type, **fields).keys() == {rooms.gm.id}
    assert rooms.ana.id in gesture(rooms.gm, "ruler", cells=[[3, 3], [12, 4]])


def test_an_area_is_shown_as_far_as_it_is_in_sight(rooms):
    rooms.gm.do("add_area", centre=[8, 2], radius_ft=10, token=rooms.ogre)
    rooms.gm.do("add_area", centre=[12, 6], radius_ft=5)
    [area] = rooms.ana.view["areas"].values()
    assert (area["cells"], area["token"]) == ([[6, 2]], None)


def test_marks_and_shown_traps_reach_players_on_explored_ground_only(rooms):
    rooms.gm.do("add_mark", points=[[5, 2], [12, 2]])
    rooms.gm.do("add_mark", points=[[12, 6]], text="Lair")
    rooms.gm.do("add_trap", cells=[[6, 7], [7, 7]], text="Darts", shown=True)
    rooms.gm.do("add_trap", cells=[[3, 3]], text="Pit")
    rooms.gm.do("add_note", at=[3, 3], text="Hall")
    view = rooms.ana.view
    assert [mark["points"] for mark in view["marks"].values()] == [[[5, 2], [7, 2]]]
    assert list(view["traps"].values()) == [{"cells": [[6, 7]], "armed": True}]
    assert view["notes"] == {}


def test_an_attack_through_an_unknown_wall_is_spent_not_refused():
    rooms = Rooms("manual")
    rooms.gm.do("edit_token", token=rooms.mira, sheet={"reach_ft": 60})
    rooms.gm.do("reveal", cells=[[12, 4]])
    assert rooms.ana.ask("cover", token=rooms.mira, target=rooms.ogre)["cover"] == "none"
    assert not rooms.ana.do("attack", token=rooms.mira, target=rooms.ogre)["hit"]
    assert rooms.ana.log[-1] == "Mira’s attack is stopped by something unseen"


def test_monsters_out_of_sight_can_sit_a_fight_out_until_they_are_seen(rooms):
    for token, initiative in ((rooms.mira, 1), (rooms.ogre, 2)):
        rooms.gm.do("edit_token", token=token, initiative=initiative)
    rooms.gm.do("start_combat", in_sight=True)
    rooms.ana.do("end_turn")
    assert rooms.turn == (2, "Mira")
    assert len(rooms.ana.view["turn"]["order"]) == 1
    rooms.open()
    rooms.ana.do("end_turn")
    assert rooms.turn == (2, "Ogre")


def test_the_gm_can_alert_a_monster_that_is_out_of_sight(rooms):
    rooms.gm.do("start_combat", in_sight=True)
    rooms.gm.do("alert", token=rooms.ogre)
    rooms.ana.do("end_turn")
    assert rooms.turn[1] == "Ogre"


def test_a_scene_is_not_explored_while_no_player_looks_at_it(game):
    game.gm.do("add_scene")
    game.gm.do("configure", fog="sight")
    game.add("Mira", [1, 1], game.ana)
    assert game.gm.view["sight"]
    assert not game.gm.view["explored"]


class TestManualFog:
    @pytest.fixture
    def rooms(self):
        return Rooms("manual")

    def test_all_is_covered_but_the_partys_tokens(self, rooms):
        view = rooms.ben.view
        assert names(rooms.ben) == ["Mira"]
        assert view["walls"] == view["terrain"] == view["explored"] == {}

    def test_a_room_is_revealed_to_its_walls_and_stays_live(self, rooms):
        rooms.gm.do("reveal", room=[10, 2])
        assert region(rooms.ana, "explored").equals(shapely.box(7, 1, 15, 8))
        assert (names(rooms.ana), walls(rooms.ana).length) == (["Mira", "Ogre"], 29)
        rooms.gm.do("paint", cells=[[9, 2], [3, 3]], features=["rough"])
        rooms.gm.do("set_door", wall=rooms.door, open=True)
        assert painted(rooms.ana) == [[9, 2], [10, 4]]
        assert rooms.ana.view["walls"][rooms.door]["open"]

    @pytest.mark.parametrize(
        ("type", "fields"),
        [("undo", {}), ("conceal", {"room": [10, 2]}), ("conceal", {"everything": True})],
    )
    def test_covering_or_undoing_takes_it_all_back(self, rooms, type, fields):
        rooms.gm.do("reveal", room=[2, 2])
        before = rooms.ana.view if "everything" not in fields else Rooms("manual").ana.view
        rooms.gm.do("reveal", polygon=[[7, 1], [15, 1], [15, 8], [7, 8]])
        rooms.gm.do(type, **fields)
        assert rooms.ana.view == before | {"seq": rooms.state.seq}

    def test_it_needs_fog_and_a_place(self, rooms):
        rooms.gm.refused("invalid", "reveal")
        rooms.ana.refused("forbidden", "reveal", everything=True)
        rooms.gm.do("configure", fog="off")
        rooms.gm.refused("invalid", "reveal", everything=True)


def test_under_sight_the_gm_can_hand_out_a_map_and_take_it_back(rooms):
    before = rooms.ana.view
    rooms.gm.do("reveal", everything=True)
    assert (names(rooms.ana), painted(rooms.ana)) == (["Mira"], [[2, 2], [10, 4]])
    rooms.gm.do("conceal", everything=True)
    assert rooms.ana.view == before | {"seq": rooms.state.seq}


def test_a_party_too_large_to_see_for_is_refused(game):
    for at in ([3, 3], [14, 8]):
        game.add("Ant", at, game.ana, count=50)
    queen = game.add("Queen", [19, 0], game.ana)
    assert "100" in game.gm.refused("too_large", "configure", fog="sight")
    game.gm.do("remove_token", token=queen)
    game.gm.do("configure", fog="sight")
