import pytest

from combat.refusal import Refusal


@pytest.fixture
def mira(game):
    return game.add("Mira", [1, 1], game.ana, initiative=20)


@pytest.fixture
def fight(game, mira):
    game.add("Ogre", [15, 10], initiative=10)
    game.gm.do("start_combat")


def corridor(game):
    for y in (1, 2):
        game.gm.do("add_wall", points=[[0, y], [20, y]])


def test_a_move_pays_for_the_terrain_and_says_so(game, mira, fight):
    game.gm.do("paint", cells=[[2, y] for y in range(14)], features=["heavy_brush"])
    assert game.ana.do("move", token=mira, to=[3, 1])["cost"] == 4
    assert game.token(mira)["move_points_left"] == 2
    assert game.ben.log[-1] == "Mira moves 10 ft · 4 points"


def test_a_move_past_the_budget_is_refused_with_its_cost(game, mira, fight):
    message = game.ana.refused("too_far", "move", token=mira, to=[9, 1])
    assert message == "That costs 8 points and Mira has 6."
    assert game.ana.ask("route", token=mira, to=[9, 1])["cost"] == 8


def test_out_of_combat_there_is_no_budget_but_walls_hold(game, mira):
    assert game.ana.do("move", token=mira, to=[15, 1])["cost"] == 14
    assert game.token(mira)["move_points_left"] == 6
    game.gm.do("add_wall", points=[[10, 0], [10, 14]])
    game.ana.refused("no_route", "move", token=mira, to=[1, 1])


def test_a_player_moves_only_their_own_token_on_its_turn(game, mira, fight):
    game.ben.refused("forbidden", "move", token=mira, to=[2, 1])
    game.ana.do("end_turn")
    message = game.ana.refused("not_your_turn", "move", token=mira, to=[2, 1])
    assert message == "It is Ogre’s turn, not Mira’s."


def test_the_gm_moves_under_the_same_rules_and_places_past_them(game, mira, fight):
    game.gm.refused("too_far", "move", token=mira, to=[12, 1])
    game.gm.do("add_wall", points=[[10, 0], [10, 14]])
    game.gm.do("place", token=mira, to=[12, 1])
    assert game.token(mira)["at"] == [12, 1]
    assert game.token(mira)["move_points_left"] == 6
    game.gm.refused("occupied", "place", token=mira, to=[15, 10])
    game.ana.refused("forbidden", "place", token=mira, to=[1, 1])


def test_waypoints_are_paid_for(game, mira, fight):
    assert game.ana.do("move", token=mira, to=[2, 1], via=[[1, 3]])["cost"] == 4


def test_alternating_diagonals_count_across_moves_until_the_turn_ends(game, mira, fight):
    game.gm.do("configure", diagonals="alternating")
    costs = [game.ana.do("move", token=mira, to=[n, n])["cost"] for n in (2, 3, 4)]
    game.ana.do("end_turn")
    game.gm.do("end_turn")
    assert [*costs, game.ana.do("move", token=mira, to=[5, 5])["cost"]] == [1, 2, 1, 1]


def test_a_move_stops_before_something_hidden_and_pays_that_far(game, mira):
    corridor(game)
    game.add("Lurker", [4, 1], hidden=True, initiative=1)
    game.gm.do("start_combat")
    assert game.ana.ask("route", token=mira, to=[6, 1])["cost"] == 5
    result = game.ana.do("move", token=mira, to=[6, 1])
    assert result == {"cost": 2, "at": [3, 1], "stopped": "unseen"}
    game.ana.refused("forbidden", "undo")


@pytest.mark.parametrize(("success", "lands"), [(True, [3, 1]), (False, [2, 1])])
def test_a_climb_stops_the_move_until_the_gm_rules(game, mira, success, lands):
    corridor(game)
    game.gm.do("paint", cells=[[3, 1]], features=["steep_slope"], grade=200)
    assert game.ana.do("move", token=mira, to=[6, 1])["stopped"] == "climb"
    game.ana.refused("forbidden", "move", token=mira, to=[6, 1])
    game.gm.do("rule_climb", token=mira, success=success)
    assert (game.token(mira)["at"], game.token(mira)["climbing"]) == (lands, False)


def test_poor_footing_shows_on_the_cell_and_the_route(game, mira):
    game.gm.do("paint", cells=[[2, 1]], features=["steep_slope"], grade=70)
    [[ground]] = game.ana.view["terrain"].values()
    assert ground["footing"] == game.ana.ask("route", token=mira, to=[2, 1])["footing"] == 2


def test_reach_gives_each_cell_its_cost_and_says_why_a_token_cannot_move(game, mira, fight):
    reach = game.ana.ask("reach", token=mira, via=[[3, 1]])
    costs = {tuple(node["at"]): node["cost"] for node in reach["nodes"]}
    assert (reach["budget"], costs[3, 1], costs[6, 4], reach["refusal"]) == (6, 2, 5, None)
    game.ana.do("end_turn")
    assert game.ana.ask("reach", token=mira)["refusal"]["code"] == "not_your_turn"
    with pytest.raises(Refusal, match="not your token"):
        game.ben.ask("reach", token=mira)


def test_a_player_opens_a_door_only_from_beside_it(game, mira):
    corridor(game)
    door = game.gm.do("add_wall", points=[[4, 1], [4, 2]], kind="door")["id"]
    game.ana.refused("too_far", "set_door", wall=door, open=True)
    game.ana.do("move", token=mira, to=[3, 1])
    game.ana.refused("no_route", "move", token=mira, to=[5, 1])
    game.ana.do("set_door", wall=door, open=True)
    assert game.ana.do("move", token=mira, to=[5, 1])["cost"] == 2


def test_a_door_does_not_close_through_a_large_token(game):
    door = game.gm.do("add_wall", points=[[4, 1], [4, 3]], kind="door")["id"]
    game.gm.do("set_door", wall=door, open=True)
    game.add("Ogre", [3, 1], size="large")
    game.gm.refused("occupied", "set_door", wall=door, open=False)
