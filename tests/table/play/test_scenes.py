import pytest

from combat.table.commands.table.seats import Join
from tests.mat.drawing import GRIDS
from tests.support.game import Game
from tests.support.limits import lower_limit
from tests.support.two_rooms import names
from tests.table.play.crypt import prepare, room


def scene_of(sitter):
    return sitter.view["scene"]["name"]


@pytest.fixture
def table(game):
    return prepare(game)


def test_preparing_a_scene_tells_players_nothing(game):
    before = game.ana.view
    crypt = game.gm.do("add_scene", name="Crypt", width=12, height=9)["id"]
    assert game.gm.view["scene"]["id"] == crypt
    game.add("Ghoul", [3, 3], count=2)
    game.gm.do("set_entrance", at=[1, 1])
    game.gm.do("rename_scene", scene=crypt, name="Tomb")
    game.gm.do("remove_scene", scene=crypt)
    for command in ("undo", "undo", "redo"):
        game.gm.do(command)
    assert game.ana.view == before | {"seq": game.state.seq}


def test_only_the_gm_deals_in_scenes(table):
    table.ana.refused("forbidden", "add_scene")
    for command in ("view_scene", "remove_scene", "send_players"):
        table.ana.refused("forbidden", command, scene=table.crypt)
        table.gm.refused("not_found", command, scene="none")
    table.gm.refused("not_found", "send_players", scene=table.crypt, seats=[table.gm.id])
    table.gm.refused("invalid", "send_players", scene=table.crypt, at=[16, 0])
    table.gm.refused("invalid", "set_entrance", at=[16, 0])


def test_scenes_are_numbered_and_limited(game, monkeypatch):
    lower_limit(monkeypatch, "scenes", 2)
    game.gm.do("add_scene")
    assert scene_of(game.gm) == "Scene 2"
    game.gm.refused("too_large", "add_scene")


def test_tokens_arrive_with_their_sheets_wounds_and_conditions(table):
    table.ana.do("edit_token", token=table.mira, sheet={"defence": 17})
    table.ana.do("add_condition", token=table.mira, name="Prone")
    before = table.ana.view["tokens"][table.mira]
    table.gm.do("send_players", scene=table.crypt, at=[5, 5])
    assert table.ana.view["tokens"][table.mira] == before | {"at": [5, 5], "cells": [[5, 5]]}
    assert table.ben.log[-1] == "Ana, Ben go to Crypt"


def test_those_who_stay_behind_do_not_learn_where_the_others_went(table):
    table.gm.do("send_players", scene=table.crypt, seats=[table.ana.id])
    assert (scene_of(table.ana), names(table.ana)) == ("Crypt", ["Mira"])
    assert names(table.ben) == ["Sel"]
    assert "Crypt" not in str(table.ben.view)
    assert scene_of(table.join("Cy")) == "Scene 1"


def test_a_latecomer_arrives_beside_the_party(table):
    table.gm.do("send_players", scene=table.crypt, seats=[table.ana.id], at=[1, 10])
    table.gm.do("send_players", scene=table.crypt, seats=[table.ben.id])
    assert table.token(table.sel)["at"] == [2, 10]
    assert scene_of(table.join("Cy")) == "Crypt"


def test_tokens_that_waited_while_players_saw_a_picture_come_along_later(table):
    table.gm.do("send_players", scene=table.crypt, tokens=False)
    assert (scene_of(table.ana), names(table.ana)) == ("Crypt", [])
    table.gm.do("send_players", scene=table.gm.do("add_scene")["id"])
    assert names(table.ana) == ["Mira", "Sel"]


def test_unclaimed_heroes_follow_the_stage_and_are_claimed_only_there(table):
    table.add("Understudy", [9, 9], unclaimed=True)
    table.gm.do("view_scene", scene=table.yard)
    assert not any(token["yours"] for token in table.join("Cy").view["tokens"].values())
    brann = table.add("Brann", [4, 4], unclaimed=True)
    late = table.session.newcomer("Di")
    table.gm.do("send_players", scene=table.gm.do("add_scene")["id"])
    table.commit(table.session.decide(late, Join()))
    assert table.token(brann)["owner"] == late.id
    assert table.state.seats[late.id].scene == table.state.stage


@pytest.mark.parametrize("grid", GRIDS)
def test_a_party_gathers_inside_the_entrances_room_on_free_ground(grid):
    table = prepare(Game(grid=grid))
    room(table, 2, 2, 7, 7)
    table.gm.do("paint", cells=[[3, 3], [4, 3]], features=["obstacle"])
    table.gm.do("add_trap", cells=[[3, 4]])
    table.add("Ghoul", [2, 3], hidden=True)
    table.gm.do("set_entrance", at=[3, 3])
    table.gm.do("view_scene", scene=table.yard)
    table.add("Bear", [8, 8], table.ana, size="large")
    table.gm.do("send_players", scene=table.crypt)
    cells = [tuple(cell) for each in table.ana.view["tokens"].values() for cell in each["cells"]]
    assert len(set(cells)) == len(cells) >= 5
    assert set(cells).isdisjoint({(3, 3), (4, 3), (3, 4), (2, 3)})
    assert all(2 <= axis <= 7 for cell in cells for axis in table.ana.vantage.grid.centre(cell))


def test_with_no_entrance_they_arrive_in_an_empty_room_that_holds_them(table):
    room(table, 8, 6, 9, 7)
    room(table, 10, 4, 14, 8)
    table.add("Ogre", [12, 6])
    empty = room(table, 0, 0, 3, 2)
    table.gm.do("send_players", scene=table.crypt)
    assert table.token(table.mira)["at"] in empty
    assert table.token(table.sel)["at"] in empty


def test_nobody_is_squeezed_through_a_wall(table):
    room(table, 8, 6, 9, 7)
    assert "no room" in table.gm.refused("occupied", "send_players", scene=table.crypt, at=[8, 6])


def test_leaving_a_fight_passes_the_turn_once_and_arriving_joins_one(table):
    table.add("Ghoul", [9, 9], initiative=17)
    table.gm.do("start_combat")
    table.gm.do("view_scene", scene=table.yard)
    table.add("Ogre", [9, 9], initiative=10)
    table.add("Rat", [12, 9], initiative=5)
    table.gm.do("start_combat")
    table.gm.do("send_players", scene=table.crypt)
    assert table.turn == (1, "Ogre")
    table.gm.do("view_scene", scene=table.crypt)
    turns = []
    for _ in range(3):
        turns.append(table.turn)
        table.gm.do("end_turn")
    assert turns == [(1, "Ghoul"), (1, "Sel"), (2, "Mira")]


def test_an_aura_follows_and_other_areas_stay_unless_they_were_secret(table):
    table.ana.do("add_area", token=table.mira, name="Ward", radius_ft=5, follows=True)
    table.ana.do("add_area", token=table.mira, name="Web", radius_ft=5, centre=[5, 5])
    table.gm.do("view_scene", scene=table.yard)
    lurker = table.add("Lurker", [9, 9], hidden=True)
    table.gm.do("add_area", token=lurker, name="Snare", radius_ft=5, centre=[9, 5])
    table.gm.do("send_token", token=lurker, scene=table.crypt)
    table.gm.do("send_players", scene=table.crypt, seats=[table.ana.id])
    seen = [[area["name"] for area in s.view["areas"].values()] for s in (table.ana, table.ben)]
    assert seen == [["Ward"], ["Web"]]


def test_nobody_leaves_a_waiting_action(table):
    table.gm.do("view_scene", scene=table.yard)
    table.gm.do("blast", centre=[1, 1], radius_ft=10, difficulty=10, damage="4")
    table.gm.refused("waiting", "send_players", scene=table.crypt)
    table.gm.refused("waiting", "send_players", scene=table.crypt, tokens=False)
    table.gm.refused("waiting", "send_token", token=table.mira, scene=table.crypt)


def test_a_deleted_scene_takes_everything_with_it_and_comes_back_whole(table):
    room(table, 2, 2, 9, 9)
    ghoul = table.add("Ghoul", [4, 4])
    table.gm.do("add_note", at=[3, 3], text="Gold")
    table.gm.do("add_area", token=ghoul, radius_ft=5, follows=True)
    table.gm.do("start_combat")
    table.gm.do("blast", centre=[4, 4], radius_ft=5, difficulty=10, damage="4")
    before = table.gm.view
    assert before["prompts"]
    table.gm.do("remove_scene", scene=table.crypt)
    state = table.state
    assert not any([state.walls, state.terrain, state.notes, state.zones, state.fights])
    assert (len(state.tokens), len(state.pending), len(state.prompts)) == (2, 0, 0)
    assert scene_of(table.gm) == "Scene 1"
    table.gm.do("undo")
    passing = {"seq": 0, "log": [], "you": {}}
    assert table.gm.view | passing == before | passing


def test_a_scene_in_use_cannot_be_deleted(game):
    assert "at least one" in game.gm.refused("invalid", "remove_scene", scene=game.state.stage)
    prepare(game)
    assert "Ana" in game.gm.refused("conflict", "remove_scene", scene=game.yard)
    game.gm.do("send_players", scene=game.crypt, tokens=False)
    assert "Mira" in game.gm.refused("conflict", "remove_scene", scene=game.yard)


def test_undo_takes_the_gm_to_where_it_happened(table):
    table.add("Ghoul", [4, 4])
    seen = []
    for command in ("undo", "undo", "redo", "redo"):
        table.gm.do("view_scene", scene=table.yard)
        table.gm.do(command)
        seen.append((scene_of(table.gm), len(table.state.scenes), len(table.state.tokens)))
    assert seen == [("Crypt", 2, 2), ("Scene 1", 1, 2), ("Crypt", 2, 2), ("Crypt", 2, 3)]


def test_undoing_a_new_scene_goes_back_to_the_one_before(table):
    table.gm.do("add_scene")
    table.gm.do("undo")
    assert scene_of(table.gm) == "Crypt"


def test_undo_brings_players_and_the_stage_back_whatever_they_are_called_now(table):
    table.gm.do("send_players", scene=table.crypt)
    table.ana.do("rename", name="Anna")
    table.gm.do("remove_scene", scene=table.yard)
    table.gm.do("undo")
    table.gm.do("undo")
    assert table.ana.view["tokens"][table.mira]["at"] == [1, 1]
    assert table.state.seats[table.ana.id].name == "Anna"
    assert table.state.stage == table.yard


def test_a_scene_is_not_undone_from_under_a_newcomer(table):
    table.gm.do("send_players", scene=table.crypt)
    table.join("Cy")
    table.gm.do("undo")
    table.gm.refused("conflict", "undo")


def test_a_player_cannot_undo_on_a_scene_that_they_have_left(table):
    table.ana.do("move", token=table.mira, to=[3, 3])
    table.gm.do("send_players", scene=table.crypt, tokens=False)
    assert "another scene" in table.ana.refused("forbidden", "undo")


def test_undoing_a_rehearsal_is_not_announced(table):
    table.add("Ghoul", [4, 4])
    table.gm.do("start_combat")
    before = table.ana.log
    table.gm.do("undo")
    assert table.ana.log == before


def test_a_scene_that_players_have_explored_and_left_can_still_be_undone(table):
    table.gm.do("configure", fog="sight")
    table.gm.do("send_players", scene=table.crypt)
    assert table.state.explored
    for _ in range(3):
        table.gm.do("undo")
    assert (list(table.state.scenes), len(table.state.explored)) == ([table.yard], 0)


def test_a_deleted_scene_comes_back_with_what_was_explored(table):
    table.gm.do("configure", fog="sight")
    table.gm.do("send_players", scene=table.crypt)
    table.gm.do("send_players", scene=table.yard)
    explored = dict(table.state.explored)
    table.gm.do("remove_scene", scene=table.crypt)
    assert explored
    assert not table.state.explored
    table.gm.do("undo")
    assert dict(table.state.explored) == explored


def test_undoing_a_resize_leaves_no_token_off_the_map(table):
    table.gm.do("view_scene", scene=table.yard)
    table.gm.do("resize_scene", right=5)
    table.ana.do("move", token=table.mira, to=[22, 1])
    assert "Mira would be off the map" in table.gm.refused("conflict", "undo")


def test_undoing_a_move_leaves_no_token_off_a_map_that_has_shrunk(table):
    table.gm.do("view_scene", scene=table.yard)
    table.gm.do("place", token=table.mira, to=[19, 1])
    table.ana.do("move", token=table.mira, to=[5, 1])
    table.gm.do("resize_scene", right=-5)
    assert "off the map" in table.ana.refused("conflict", "undo")


def test_numbers_give_away_no_group_in_another_room(table):
    table.gm.do("configure", fog="sight")
    for left in (0, 5, 10):
        room(table, left, 0, left + 5, 5)
    table.gm.do("send_players", scene=table.crypt, at=[1, 1])

    def numbers(at):
        added = table.gm.do("add_token", name="Imp", at=at, count=2)["ids"]
        return [table.token(token)["name"] for token in added]

    assert numbers([12, 1]) == numbers([7, 1]) == ["Imp 1", "Imp 2"]
    assert numbers([7, 4]) == ["Imp 3", "Imp 4"]
    assert [numbers([3, 3]), numbers([0, 4])] == [["Imp 1", "Imp 2"], ["Imp 3", "Imp 4"]]
