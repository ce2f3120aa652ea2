import pytest


@pytest.fixture
def mira(game):
    token = game.add("Mira", [1, 1], game.ana, hp=24, initiative=9)
    game.add("Ogre", [9, 9], initiative=1)
    game.gm.do("start_combat")
    game.ana.do("move", token=token, to=[4, 1])
    return token


def place_and_points(game, token):
    return game.token(token)["at"], game.token(token)["move_points_left"]


def test_undo_gives_back_move_points_step_by_step_and_redo_takes_them_again(game, mira):
    game.ana.do("move", token=mira, to=[6, 1])
    seen = []
    for command in ("undo", "undo", "redo", "redo"):
        game.ana.do(command)
        seen.append(place_and_points(game, mira))
    assert seen == [([4, 1], 3), ([1, 1], 6), ([4, 1], 3), ([6, 1], 1)]


def test_doing_something_new_gives_up_the_redo(game, mira):
    game.ana.do("undo")
    game.ana.do("move", token=mira, to=[2, 2])
    game.ana.refused("invalid", "redo")


def test_a_removed_token_returns_whole_and_in_its_turn(game, mira):
    before = game.gm.view
    game.gm.do("remove_token", token=mira)
    game.gm.do("undo")
    assert (game.gm.view["tokens"], game.gm.view["turn"]) == (before["tokens"], before["turn"])


def test_undo_is_refused_while_the_table_is_paused(game, mira):
    game.gm.do("configure", paused=True)
    game.ana.refused("paused", "undo")
    game.ana.refused("paused", "move", token=mira, to=[5, 1])
    game.ana.do("say", text="Still here")


def test_undo_is_refused_once_the_thing_has_changed(game, mira):
    game.gm.do("edit_token", token=mira, hp=3)
    game.ana.refused("conflict", "undo")


def test_undo_does_not_put_a_token_on_another(game, mira):
    game.add("Goblin", [1, 1], initiative=0)
    game.ana.refused("occupied", "undo")


def test_undo_is_no_way_through_a_new_wall(game, mira):
    game.gm.do("add_wall", points=[[3, 0], [3, 14]])
    game.ana.refused("no_route", "undo")


def test_a_player_cannot_reach_back_into_a_turn_that_is_over(game, mira):
    game.gm.do("end_turn")
    game.ana.refused("not_your_turn", "undo")


def test_only_the_gm_undoes_what_someone_else_did(game, mira):
    game.ben.refused("forbidden", "undo", anyone=True)
    game.gm.do("undo", anyone=True)
    assert place_and_points(game, mira) == ([1, 1], 6)


def test_an_erased_wall_cannot_be_edited_and_comes_back_whole(game):
    wall = game.gm.do("add_wall", points=[[1, 1], [5, 1], [5, 4]], durability=8)["id"]
    before = game.gm.view["walls"]
    game.gm.do("remove_wall", wall=wall)
    game.gm.refused("not_found", "edit_wall", wall=wall, kind="window")
    game.gm.do("undo")
    assert game.gm.view["walls"] == before
