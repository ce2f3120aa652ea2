"""Several tokens moved as one."""

import json
from random import Random

import pytest

from combat.mat.geometry.grid import Shift
from combat.sdk.testing.properties import check_replay
from tests.support.game import Game
from tests.table.space.yard import GRIDS, Yard, corridor, refusal, wall


def band(game, cells, **fields):
    return [game.add(f"Goblin {n}", cell, **fields) for n, cell in enumerate(cells, 1)]


def block(game, **fields):
    return band(game, [(x, y) for x in (3, 2, 1, 0) for y in (4, 5)], **fields)


def places(game, tokens):
    return [game.at(token) for token in tokens]


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("to", [(4, 4), (2, 4), (4, 5), (10, 7)])
@pytest.mark.parametrize("free", [False, True])
def test_eight_goblins_keep_formation_in_any_order_as_one_step_of_undo(grid, to, free):
    game = Game(grid=grid)
    game.gm.do("configure", options={"passing": "nobody"})
    goblins = block(game)
    game.gm.do("resize_scene", left=2)
    before, to = places(game, goblins), (to[0] + 2, to[1])
    shuffled = Random(str(to)).sample(goblins, 8)
    answer = game.gm.do("move_together", tokens=shuffled, token=goblins[0], to=to, free=free)
    after = list(map(Shift(game.gm.vantage.grid, before[0], to).cell, before))
    assert places(game, goblins) == after == [tuple(answer["at"][each]) for each in goblins]
    game.gm.do("undo")
    assert places(game, goblins) == before
    check_replay(game)


@pytest.mark.parametrize("free", [False, True])
def test_in_a_corridor_they_fall_into_file(game, free):
    corridor(game, start=6, end=18)
    goblins = block(game)
    game.gm.do("move_together", tokens=goblins, token=goblins[0], to=[15, 4], free=free)
    assert game.at(goblins[0]) == (15, 4)
    assert {y for _, y in places(game, goblins)} == {4}
    assert len(set(places(game, goblins))) == 8
    assert min(places(game, goblins))[0] >= 9


def test_one_does_not_go_the_long_way_round_into_the_next_room(game):
    wall(game, [2, 5], [20, 5])
    pair = band(game, [(0, 4), (0, 5)])
    game.gm.do("move_together", tokens=pair, token=pair[0], to=[12, 4])
    assert places(game, pair) in ([(12, 4), (x, 4)] for x in (11, 13))


def test_one_that_is_shut_away_stays_and_one_whose_place_is_held_stands_beside_it(game):
    wall(game, [0, 9], [1, 9], [1, 10], [0, 10])
    goblins = band(game, [(0, 4), (0, 6), (0, 9)])
    game.add("Mira", [5, 6], game.ana)
    game.gm.do("move_together", tokens=goblins, token=goblins[0], to=[5, 4])
    assert game.at(goblins[2]) == (0, 9)
    assert game.gm.vantage.grid.steps(game.at(goblins[1]), (5, 6)) == 1


def test_in_a_fight_each_pays_and_the_log_has_one_line(game):
    goblins = game.gm.do("add_token", name="Goblin", at=[3, 4], count=8, linked=True)["ids"]
    order = {"tokens": goblins, "token": goblins[0]}
    game.gm.do("start_combat")
    lines = len(game.ana.log)
    game.gm.do("move_together", to=[7, 4], **order)
    assert game.ana.log[lines:] == ["Goblin 1, Goblin 2 and 6 others move together"]
    assert {game.token(each)["move_points_left"] for each in goblins} == {2}
    assert {cue["token"] for cue in game.ana.cues_of(game.entries[-1])} == set(goblins)
    assert refusal(game.gm, "move_together", to=[10, 4], **order) == ("too_far", True)
    game.gm.do("move_together", to=[10, 4], anyway=True, **order)
    assert {game.state.tokens[each].spent for each in goblins} == {7}


def test_each_needs_the_turn(game):
    pair = band(game, [(0, 4), (0, 5)])
    game.gm.do("start_combat")
    order = {"tokens": pair, "token": pair[0], "to": [2, 4]}
    assert refusal(game.gm, "move_together", **order) == ("not_your_turn", True)
    game.gm.do("move_together", anyway=True, **order)
    assert places(game, pair) == [(2, 4), (2, 5)]


def test_a_hidden_member_is_not_counted_in_what_players_read(game):
    pair = band(game, [(0, 4), (0, 5)])
    lurker = game.add("Lurker", [0, 6], hidden=True)
    game.gm.do("start_combat", tokens=[game.add("Mira", [9, 9], game.ana)])
    game.gm.do("move_together", tokens=[*pair, lurker], token=pair[0], to=[2, 4])
    assert game.ana.log[-1] == "Goblin 1 and Goblin 2 move together"
    assert lurker not in json.dumps([game.ana.view, game.ana.cues])


def test_a_player_moves_only_their_own_and_never_through_a_wall(game):
    game.gm.do("configure", referee="advise")
    own, other = band(game, [(0, 4), (0, 5)], owner=game.ana), game.add("Sel", [0, 6], game.ben)
    order = {"token": own[0], "to": [4, 4]}
    game.ana.refused("forbidden", "move_together", tokens=[*own, other], **order)
    game.ana.refused("forbidden", "move_together", tokens=own, free=True, **order)
    game.ana.refused("invalid", "move_together", tokens=own[1:], **order)
    game.ana.refused("too_large", "move_together", tokens=own * 101, **order)
    game.ana.do("move_together", tokens=own, **order)
    game.ana.do("undo")
    wall(game, [2, 0], [2, 14])
    assert refusal(game.ana, "move_together", tokens=own, anyway=True, **order) == (
        "no_route",
        False,
    )
    game.gm.do("move_together", tokens=own, anyway=True, **order)
    assert places(game, own) == [(4, 4), (4, 5)]


def test_those_behind_stop_short_of_one_that_a_trap_halts(game):
    corridor(game, start=0)
    file = band(game, [(1, 4), (2, 4), (3, 4)], owner=game.ana)
    game.gm.do("add_trap", cells=[[6, 4]])
    game.ana.do("move_together", tokens=file, token=file[2], to=[7, 4])
    assert places(game, file) == [(4, 4), (5, 4), (6, 4)]
    game.ana.refused("forbidden", "undo")


def test_they_keep_abreast_through_waypoints(game):
    pair = band(game, [(0, 4), (0, 5)])
    game.gm.do("move_together", tokens=pair, token=pair[0], to=[4, 4], via=[[2, 8]])
    first, second = (cue["cells"] for cue in game.gm.cues_of(game.entries[-1]))
    assert ([2, 8] in first, [2, 9] in second) == (True, True)


def test_a_rider_counts_as_its_mount_and_the_large_squeeze():
    yard = Yard()
    corridor(yard)
    squire = yard.add("Squire", [1, 4], yard.ana)
    yard.gm.do(
        "move_together", tokens=[yard.knight, yard.horse, squire], token=yard.knight, to=[9, 4]
    )
    assert places(yard, [yard.horse, yard.knight, squire]) == [(9, 4), (9, 4), (8, 4)]
