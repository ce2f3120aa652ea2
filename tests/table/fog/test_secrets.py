import json

import pytest

from combat.refusal import Refusal
from tests.support.game import Game, gesture


@pytest.fixture
def lurker(game):
    game.add("Mira", [1, 5], game.ana, initiative=20)
    return game.add("Lurker", [5, 5], hidden=True, initiative=10)


def test_a_hidden_token_is_in_no_part_of_a_players_view(game, lurker):
    game.gm.do("start_combat")
    game.ana.do("end_turn")
    game.gm.do("move", token=lurker, to=[6, 6])
    game.gm.do("edit_token", token=lurker, hp=0)
    game.gm.do("add_area", token=lurker, radius_ft=10, follows=True)
    view = game.ana.view
    assert lurker not in json.dumps(view)
    assert "Lurker" not in json.dumps(view) + game.ana.refused("not_your_turn", "end_turn")
    assert (view["turn"]["token"], len(view["turn"]["order"]), view["areas"]) == (None, 1, {})


def test_secret_work_moves_seq_and_nothing_else(game, lurker):
    before = game.ana.view
    for step in range(120):
        game.gm.do("edit_token", token=lurker, max_hp=step + 1)
    game.gm.do("move", token=lurker, to=[9, 9])
    game.gm.do("undo")
    game.gm.do("remove_token", token=lurker)
    assert game.ana.view | {"seq": 0} == before | {"seq": 0}


def test_a_hidden_token_is_refused_like_one_that_does_not_exist(game, lurker):
    messages = {game.ana.refused("not_found", "move", token=t, to=[2, 2]) for t in (lurker, "none")}
    assert len(messages) == 1
    with pytest.raises(Refusal, match="no such token"):
        game.ana.ask("cover", token=lurker, target=lurker)


def test_queries_answer_as_if_the_hidden_token_were_not_there():
    def answers(hide):
        game = Game()
        mira, ogre = game.add("Mira", [1, 5], game.ana), game.add("Ogre", [7, 5])
        if hide:
            game.add("Lurker", [4, 4], hidden=True, size="huge")
        return [
            game.ana.ask("route", token=mira, to=[5, 5]),
            game.ana.ask("reach", token=mira),
            game.ana.ask("cover", token=mira, target=ogre),
            game.ana.ask("area", centre=[3, 5], radius_ft=20),
            gesture(game.gm, "aim", centre=[3, 5], radius_ft=20)[game.ana.id],
            gesture(game.gm, "drag", token=mira, to=[9, 5])[game.ana.id],
        ]

    assert answers(hide=True) == answers(hide=False)


def test_players_get_nothing_when_the_gm_points_with_a_hidden_token(game, lurker):
    gestures = [
        gesture(game.gm, "drag", token=lurker, to=[8, 8]),
        gesture(game.gm, "ruler", cells=[[5, 5], [1, 5]]),
        gesture(game.gm, "aim", token=lurker, centre=[1, 5], radius_ft=10),
        gesture(game.gm, "aim", shape="cone", centre=[5, 5], toward=[1, 5], radius_ft=15),
    ]
    assert [list(pictures) for pictures in gestures] == [[game.gm.id]] * 4


def test_a_player_still_sees_their_own_hidden_token(game):
    sel = game.add("Sel", [1, 1], game.ana, hidden=True)
    assert (sel in game.ana.view["tokens"], sel in game.ben.view["tokens"]) == (True, False)


def test_players_see_a_band_of_health_until_the_gm_shows_the_numbers(game):
    ogre = game.add("Ogre", [1, 1], hp=20, max_hp=47)
    seen = game.ana.view["tokens"][ogre]
    assert seen["health"] == "wounded"
    assert not seen.keys() & {"hp", "max_hp", "sheet", "move_points", "move_points_left"}
    game.gm.do("edit_token", token=ogre, hp_change=-3)
    assert "47" not in " ".join(game.ana.log)
    game.gm.do("edit_token", token=ogre, shown=True)
    assert game.ana.view["tokens"][ogre]["hp"] == 17


def test_a_secret_door_is_a_wall_to_players(game):
    game.add("Mira", [1, 1], game.ana)
    door = game.gm.do("add_wall", points=[[2, 1], [2, 2]], kind="secret_door")["id"]
    assert game.ana.view["walls"][door]["kind"] == "wall"
    assert game.ana.refused("invalid", "set_door", wall=door, open=True) == "That is not a door."


def test_numbering_leaves_no_gap_for_hidden_tokens(game):
    game.add("Goblin", [5, 5], count=3, hidden=True)
    game.add("Goblin", [9, 9], count=2)
    assert [token["name"] for token in game.ana.view["tokens"].values()] == ["Goblin 1", "Goblin 2"]


@pytest.mark.parametrize("secret", [False, True])
def test_cover_is_named_for_what_the_line_meets_first_however_a_wall_is_cut(secret):
    game = Game()
    game.gm.do("add_wall", points=[(2, 10), (16, 3)])
    game.gm.do("add_wall", points=[(5, 7), (7, 10)], kind="door")
    if secret:
        game.gm.do("add_opening", points=[(6, 8), (7, 7.5)], kind="secret_door")
    pair = {"token": game.add("Mira", (3, 11), game.ana), "target": game.add("Ogre", (13, 2))}
    assert game.ana.ask("cover", **pair) == {"cover": "full", "reason": "door"}
