"""Sharing a cell and squeezing at a table, and moves that go ahead against the rules."""

import json

import pytest

from tests.support.game import Game
from tests.table.space.yard import GRIDS, corridor, pushed_east, refusal, wall


@pytest.fixture
def mira(game):
    return game.add("Mira", [1, 4], game.ana, initiative=20)


@pytest.mark.parametrize("grid", GRIDS)
def test_a_hero_ends_a_move_on_a_dead_wolf_which_can_be_healed_and_walk_off(grid):
    game = Game(grid=grid)
    mira, wolf = game.add("Mira", [1, 4], game.ana), game.add("Wolf", [3, 4], hp=0, max_hp=9)
    nodes = game.ana.ask("reach", token=mira)["nodes"]
    assert next(node["free"] for node in nodes if node["at"] == [3, 4])
    game.ana.do("move", token=mira, to=[3, 4])
    game.gm.do("edit_token", token=wolf, hp=5)
    assert game.at(wolf) == game.at(mira)
    assert game.gm.do("move", token=wolf, to=[5, 4])["cost"] == 2
    game.gm.do("undo")
    assert game.at(wolf) == game.at(mira)


def test_a_thing_goes_under_anyone_and_a_fifth_tiny_creature_does_not_fit(game, mira):
    game.add("Torch", [1, 4], thing=True)
    for _ in range(4):
        game.add("Rat", [5, 5], size="tiny")
    assert refusal(game.gm, "add_token", name="Rat", at=[5, 5], size="tiny") == ("occupied", True)


@pytest.mark.parametrize(
    "how", ["place", "add_token", "move_selection", "copy_selection", "edit_token"]
)
def test_the_gm_can_stack_anything_and_undo_and_redo_bring_it_back(game, mira, how):
    ogre = game.add("Ogre", [0, 3])
    fields = {
        "place": {"token": ogre, "to": [1, 4]},
        "add_token": {"name": "Imp", "at": [1, 4]},
        "edit_token": {"token": ogre, "size": "large"},
    }.get(how, {"tokens": [ogre], "anchor": [0, 3], "to": [1, 4]})
    assert refusal(game.gm, how, **fields) == ("occupied", True)
    game.gm.do(how, anyway=True, **fields)
    game.gm.do("place", token=mira, to=[9, 9])
    for command, count in ("undo", 2), ("undo", 1), ("redo", 2), ("redo", 1):
        game.gm.do(command)
        assert len(game.gm.vantage.mat().on((1, 4))) == count


def test_an_undo_makes_no_new_stack_unless_it_is_told_to(game, mira):
    game.ana.do("move", token=mira, to=[3, 4])
    game.add("Ogre", [1, 4])
    assert refusal(game.ana, "undo") == ("occupied", False)


@pytest.mark.parametrize("fog", ["off", "sight"])
def test_a_hidden_token_in_a_stack_is_on_no_players_mat(game, mira, fog):
    game.gm.do("configure", fog=fog)
    game.add("Wolf", [3, 4], hp=0, max_hp=9)
    alone = game.ana.ask("reach", token=mira), game.ana.ask("cell", at=[3, 4])
    game.add("Lurker", [3, 4], hidden=True)
    assert (game.ana.ask("reach", token=mira), game.ana.ask("cell", at=[3, 4])) == alone
    assert "Lurker" not in json.dumps(game.ana.ask("area", centre=[3, 4], radius_ft=5))
    assert game.ana.do("move", token=mira, to=[3, 4])["stopped"] == "unseen"


def test_a_table_sets_who_passes(game, mira):
    corridor(game, start=1)
    game.add("Ogre", [3, 4])
    game.ana.refused("no_route", "move", token=mira, to=[5, 4])
    game.gm.do("configure", options={"passing": "anyone"})
    assert game.ana.do("move", token=mira, to=[5, 4])["cost"] == 4


@pytest.mark.parametrize(("size", "passes"), [("large", True), ("huge", False)])
def test_an_ogre_passes_an_open_door_and_a_giant_does_not(game, size, passes):
    wall(game, [6, 0], [6, 14])
    door = wall(game, [6, 4], [6, 5], kind="door", replace=True)
    brute = game.add("Brute", [2, 4], size=size)
    game.gm.refused("no_route", "move", token=brute, to=[8, 4])
    game.gm.do("set_door", wall=door, open=True)
    if passes:
        assert game.gm.ask("route", token=brute, to=[8, 4])["narrow"] == [[5, 4]]
        assert game.gm.do("move", token=brute, to=[8, 4])["cost"] == 6 + 2
        assert len(game.token(brute)["cells"]) == 4
    else:
        game.gm.refused("no_route", "move", token=brute, to=[8, 4])


def test_an_ogre_rests_squeezed_in_a_corridor_and_stands_up_as_it_leaves(game):
    corridor(game)
    ogre = game.add("Ogre", [4, 4], size="large")
    nodes = {tuple(node["at"]): node for node in game.gm.ask("reach", token=ogre)["nodes"]}
    shown = [(nodes[x, 4].get("squeezed"), nodes[x, 4]["free"]) for x in (4, 5, 6)]
    assert shown == [(None, True), (True, False), (True, True)]
    assert game.gm.ask("route", token=ogre, to=[8, 4])["squeezed"] is True
    game.gm.do("move", token=ogre, to=[8, 4])
    assert (game.token(ogre)["cells"], game.token(ogre)["squeezed"]) == ([[8, 4]], True)
    game.gm.do("move", token=ogre, to=[12, 4])
    assert (len(game.token(ogre)["cells"]), game.token(ogre)["squeezed"]) == (4, False)
    game.gm.do("undo")
    assert game.token(ogre)["cells"] == [[8, 4]]


def test_a_squeezed_walk_springs_only_the_traps_that_it_treads_on(game):
    corridor(game)
    ogre = game.add("Ogre", [4, 4], game.ana, size="large")
    game.gm.do("add_trap", cells=[[8, 5]])
    game.gm.do("add_trap", cells=[[10, 4]])
    assert game.ana.do("move", token=ogre, to=[14, 4])["at"] == [10, 4]


def test_placing_adding_and_growing_squeeze_where_that_is_the_only_fit(game):
    corridor(game)
    placed, grown = game.add("Troll", [0, 0], size="large"), game.add("Imp", [11, 4])
    added = game.gm.do("add_token", name="Ogre", at=[7, 4], size="large", count=2)["ids"]
    game.gm.do("place", token=placed, to=[10, 4])
    game.gm.do("edit_token", token=grown, size="large")
    assert [len(game.token(each)["cells"]) for each in (*added, placed, grown)] == [1] * 4
    game.gm.do("place", token=placed, to=[0, 0])
    game.gm.do("edit_token", token=grown, size="small")
    assert [game.token(each)["squeezed"] for each in (placed, grown)] == [False, False]


@pytest.mark.parametrize(("start", "end", "cells"), [(1, 4, 4), (7, 12, 4), (6, 11, 1)])
def test_a_push_squeezes_nobody_but_throws_one_who_is_squeezed(game, start, end, cells):
    corridor(game)
    ogre = game.add("Ogre", [start, 4], size="large")
    pushed_east(game, ogre, 5)
    assert (game.at(ogre), len(game.token(ogre)["cells"])) == ((end, 4), cells)


@pytest.fixture
def advised(game, mira):
    game.add("Ogre", [8, 4], initiative=10)
    corridor(game)
    game.gm.do("configure", referee="advise")
    game.gm.do("start_combat")


@pytest.mark.parametrize(
    ("to", "code", "cost"),
    [([1, 12], "too_far", 8), ([8, 4], "no_route", 7), ([10, 4], "no_route", 9)],
)
def test_a_move_too_far_or_onto_or_through_a_creature_is_walked_and_paid_for(
    game, mira, advised, to, code, cost
):
    assert refusal(game.ana, "move", token=mira, to=to) == (code, True)
    assert game.ana.do("move", token=mira, to=to, anyway=True) == {
        "cost": cost,
        "at": to,
        "stopped": None,
    }
    assert (game.state.tokens[mira].spent, game.token(mira)["move_points_left"]) == (cost, 0)
    assert "bends a rule" in game.ben.log[-1]
    game.ana.do("undo")
    assert (game.at(mira), game.state.tokens[mira].spent) == ((1, 4), 0)


def test_so_is_one_out_of_turn_or_out_of_a_bog_and_traps_still_spring(game, mira, advised):
    game.gm.do("paint", cells=[[1, 4]], features=["buried"])
    game.gm.do("add_trap", cells=[[3, 4]])
    game.gm.do("end_turn")
    went = game.ana.do("move", token=mira, to=[5, 4], anyway=True)
    assert went == {"cost": 2, "at": [3, 4], "stopped": "trap"}


@pytest.mark.parametrize("barrier", ["wall", "door", "window", "obstacle", "submerged"])
def test_only_the_gm_gets_a_token_past_walls_and_ground(game, mira, barrier):
    game.gm.do("configure", referee="advise")
    if barrier in ("obstacle", "submerged"):
        game.gm.do("paint", cells=[[3, y] for y in range(14)], features=[barrier])
    else:
        wall(game, [3, 0], [3, 14], kind=barrier)
    assert refusal(game.ana, "move", token=mira, to=[5, 4], anyway=True) == ("no_route", False)
    assert refusal(game.gm, "move", token=mira, to=[5, 4]) == ("no_route", True)
    assert game.gm.do("move", token=mira, to=[5, 4], anyway=True)["cost"] == 0
    assert game.at(mira) == (5, 4)


def test_a_wall_that_a_player_has_not_seen_stops_a_bent_move(game, mira):
    wall(game, [9, 0], [9, 14])
    game.gm.do("edit_token", token=mira, sight_ft=10)
    game.gm.do("configure", referee="advise", fog="sight")
    game.gm.do("paint", cells=[[1, 4]], features=["buried"])
    went = game.ana.do("move", token=mira, to=[12, 4], anyway=True)
    assert (went["at"], went["stopped"]) == ([8, 4], "unseen")


def test_at_a_strict_table_a_player_bends_nothing(game, mira, advised):
    game.gm.do("configure", referee="strict")
    assert refusal(game.ana, "move", token=mira, to=[1, 12], anyway=True) == ("too_far", False)
    assert refusal(game.ana, "move", token=mira, to=[8, 4], anyway=True) == ("no_route", False)


def test_a_door_is_opened_from_afar_only_if_it_could_be_walked_to_and_is_unlocked(game, mira):
    game.gm.do("configure", referee="advise")
    near, locked = (wall(game, [5, y], [5, y + 1], kind="door", locked=y > 4) for y in (4, 8))
    wall(game, [9, 0], [9, 14])
    beyond = wall(game, [12, 4], [12, 5], kind="door")
    assert refusal(game.ana, "set_door", wall=near, open=True) == ("too_far", True)
    assert refusal(game.ana, "set_door", wall=locked, open=True, anyway=True) == (
        "forbidden",
        False,
    )
    assert refusal(game.ana, "set_door", wall=beyond, open=True, anyway=True) == ("too_far", False)
    game.ana.do("set_door", wall=near, open=True, anyway=True)
    assert game.state.walls[near].open


def test_a_token_outside_the_fight_moves_freely_and_the_log_follows_the_scale(game, mira):
    ogre = game.add("Ogre", [8, 8])
    game.gm.do("configure", unit="m", cell_size=1.5)
    game.gm.do("start_combat", tokens=[ogre])
    game.ana.do("move", token=mira, to=[13, 4])
    assert (game.ben.log[-1], game.state.tokens[mira].spent) == ("Mira moves 18 m", 0)
    assert game.ana.ask("cell", at=[15, 4], token=mira)["text"].startswith("3 m east")
