"""Choosing who fights, joining and leaving, and tokens that share a turn."""

import pytest

from tests.support.game import Game

RULES = ["standard", "ffd6", "duel", "plain"]


def order(game, player=None):
    view = (player or game.gm).view
    return [view["tokens"][row["token"]]["name"] for row in view["turn"]["order"]]


def up(game, player=None):
    view = (player or game.gm).view
    return [view["tokens"][token]["name"] for token in view["turn"]["up"]]


def inn(rules="standard"):
    game = Game(rules=rules)
    game.mira = game.add("Mira", (1, 1), game.ana, initiative=20)
    game.ogre = game.add("Ogre", (5, 1), initiative=10)
    game.sel = game.add("Sel", (1, 3), game.ben, initiative=5)
    game.cook = game.add("Cook", (9, 9), bystander=True, initiative=15)
    game.chest = game.add("Chest", (8, 2), thing=True)
    return game


@pytest.mark.parametrize("rules", RULES)
def test_things_and_bystanders_take_no_turn(rules):
    game = inn(rules)
    game.gm.do("start_combat")
    game.add("Cart", (12, 2), thing=True)
    game.add("Drunk", (12, 4), bystander=True)
    assert sorted(order(game)) == ["Mira", "Ogre", "Sel"]
    assert game.token(game.chest)["side"] == "neutrals"


@pytest.mark.parametrize("rules", RULES)
def test_one_who_is_left_out_moves_freely_and_can_join_later(rules):
    game = inn(rules)
    game.gm.do("start_combat", tokens=[game.mira, game.ogre, game.chest])
    assert order(game) == ["Mira", "Ogre"]
    for to in [15, 12], [1, 12], [15, 12], [1, 3]:
        assert game.ben.do("move", token=game.sel, to=to)["at"] == to
    game.ben.refused("forbidden", "join_fight", token=game.sel)
    game.gm.do("join_fight", token=game.sel)
    assert (sorted(order(game)), game.ben.log[-1]) == (
        ["Mira", "Ogre", "Sel"],
        "Sel joins the fight",
    )
    assert game.state.tokens[game.sel].spent == 0
    game.gm.do("undo")
    assert order(game) == ["Mira", "Ogre"]


@pytest.mark.parametrize("rules", RULES)
def test_leaving_on_ones_own_turn_passes_it_on(rules):
    game = inn(rules)
    game.gm.do("start_combat")
    game.gm.do("leave_fight", token=game.mira)
    assert up(game) == ["Sel" if rules == "ffd6" else "Ogre"]
    assert game.mira in game.ana.view["tokens"]
    game.gm.refused("invalid", "leave_fight", token=game.mira)


def test_the_last_to_leave_ends_the_fight():
    game = inn()
    game.gm.do("start_combat", tokens=[game.ogre])
    game.gm.do("leave_fight", token=game.ogre)
    assert (game.gm.view["turn"], game.ana.log[-1]) == (None, "The fight is over")


def test_a_bystander_that_is_brought_in_takes_its_place_and_a_thing_cannot_be():
    game = inn()
    game.gm.do("start_combat")
    game.gm.do("join_fight", token=game.cook)
    assert order(game) == ["Mira", "Cook", "Ogre", "Sel"]
    assert "is a thing" in game.gm.refused("invalid", "join_fight", token=game.chest)
    game.gm.do("edit_token", token=game.cook, thing=True)
    assert order(game) == ["Mira", "Ogre", "Sel"]


def test_nobody_hears_a_hidden_token_join_or_leave():
    game = inn()
    game.gm.do("edit_token", token=game.cook, hidden=True)
    game.gm.do("start_combat")
    before = game.ana.view
    game.gm.do("join_fight", token=game.cook)
    game.gm.do("leave_fight", token=game.cook)
    assert game.ana.view | {"seq": 0} == before | {"seq": 0}


@pytest.fixture
def pack():
    game = inn()
    game.wolves = game.gm.do("add_token", name="Wolf", at=[12, 8], count=3, linked=True)["ids"]
    game.rolls(15, 2, 19)
    game.gm.do("start_combat")
    return game


def test_those_who_share_an_initiative_take_one_turn(pack):
    assert order(pack) == ["Mira", "Wolf 1", "Wolf 2", "Wolf 3", "Ogre", "Sel"]
    pack.gm.do("add_condition", token=pack.wolves[2], name="Dazed", rounds=1)
    pack.ana.do("end_turn")
    assert up(pack) == up(pack, pack.ana) == ["Wolf 1", "Wolf 2", "Wolf 3"]
    pack.gm.do("move", token=pack.wolves[2], to=[15, 10])
    pack.gm.do("end_turn", token=pack.wolves[1])
    assert (up(pack), pack.conditions(pack.wolves[2])) == (["Ogre"], [])


def test_their_turn_goes_on_without_the_first(pack):
    pack.ana.do("end_turn")
    pack.gm.do("remove_token", token=pack.wolves[0])
    assert up(pack) == ["Wolf 2", "Wolf 3"]
    pack.gm.do("end_turn")
    assert up(pack) == ["Ogre"]


def test_they_keep_together_in_the_order(pack):
    pack.gm.do("set_initiative", token=pack.wolves[1], initiative=7)
    assert order(pack) == ["Mira", "Ogre", "Wolf 1", "Wolf 2", "Wolf 3", "Sel"]
    slots = [row["slot"] for row in pack.gm.view["turn"]["order"]]
    pack.gm.do("reorder", slot=slots[5], before=slots[4])
    assert order(pack) == ["Mira", "Ogre", "Sel", "Wolf 1", "Wolf 2", "Wolf 3"]
    pack.gm.do("reorder", slot=slots[3], before=slots[1])
    assert order(pack) == ["Mira", "Wolf 1", "Wolf 2", "Wolf 3", "Ogre", "Sel"]


def test_one_wolf_in_sight_tells_nothing_of_the_pack(pack):
    pack.gm.do("for_each", tokens=pack.wolves[:2], command={"type": "edit_token", "hidden": True})
    pack.ana.do("end_turn")
    turn = pack.ana.view["turn"]
    [row] = (row for row in turn["order"] if row["token"] == pack.wolves[2])
    assert (turn["token"], turn["slot"], turn["up"]) == (row["token"], row["slot"], [row["token"]])
    assert "group" not in row


def test_tokens_are_linked_and_parted_in_mid_fight(pack):
    pack.gm.do("link_tokens", tokens=[pack.sel, pack.mira], initiative=True)
    assert order(pack)[:2] == ["Mira", "Sel"]
    pack.gm.do("link_tokens", tokens=pack.wolves[:1], initiative=False)
    pack.gm.do("end_turn")
    pack.gm.do("end_turn")
    assert up(pack) == ["Wolf 1"]


def test_where_there_is_no_initiative_none_is_shared():
    game = inn("ffd6")
    pair = [game.mira, game.sel]
    assert "no initiative" in game.gm.refused(
        "invalid", "link_tokens", tokens=pair, initiative=True
    )


def test_a_player_ends_a_shared_turn_only_for_their_own():
    game = inn()
    game.gm.do("link_tokens", tokens=[game.mira, game.sel], initiative=True)
    game.gm.do("start_combat")
    game.ana.do("end_turn")
    assert up(game) == ["Sel"]
    game.ana.refused("not_your_turn", "end_turn")
    game.ben.do("end_turn")
    assert up(game) == ["Ogre"]
