"""A token that several play, or everyone."""

import pytest

from combat.table.views.awaited import awaited
from tests.support.game import Game
from tests.support.two_rooms import Rooms, names


@pytest.fixture
def game():
    game = Game()
    game.wolf = game.add("Wolf", [5, 5], everyone=True, initiative=20)
    game.mira = game.add("Mira", [2, 2], game.ana, shared_with=[game.ben.id], initiative=10)
    return game


def players(game, token):
    return [game.state.seats[seat].name for seat in game.state.tokens[token].players]


def test_a_newcomer_plays_what_everyone_does_and_a_spectator_does_not(game):
    cy, _ = game.join("Cy"), game.watch()
    assert players(game, game.wolf) == ["Ana", "Ben", "Cy"]
    cy.do("move", token=game.wolf, to=[6, 5])
    cy.refused("forbidden", "move", token=game.mira, to=[2, 3])


def test_a_pet_waits_for_the_first_player_and_outlasts_the_last():
    game = Game(players=False)
    wolf = game.add("Wolf", [5, 5], everyone=True)
    game.gm.do("remove_seat", seat=game.join("Ana").id)
    assert players(game, wolf) == []
    game.join("Ben")
    assert players(game, wolf) == ["Ben"]


def test_a_removed_players_token_stays_with_those_who_share_it(game):
    game.gm.do("remove_seat", seat=game.ana.id)
    assert players(game, game.mira) == players(game, game.wolf) == ["Ben"]


def test_a_move_can_be_undone_and_redone_whoever_has_come_and_gone(game):
    game.ben.do("move", token=game.wolf, to=[6, 5])
    game.join("Cy")
    game.gm.do("remove_seat", seat=game.ana.id)
    game.ben.do("undo")
    assert (game.at(game.wolf), players(game, game.wolf)) == ((5, 5), ["Ben", "Cy"])
    game.join("Dee")
    game.ben.do("redo")
    assert (game.at(game.wolf), players(game, game.wolf)) == ((6, 5), ["Ben", "Cy", "Dee"])


@pytest.mark.parametrize("way", ["undo", "rewind"])
def test_a_token_that_is_brought_back_has_todays_players(game, way):
    game.add("Ogre", [9, 9])
    game.gm.do("start_combat")
    back = {"to": game.state.seq} if way == "rewind" else {}
    game.gm.do("remove_token", token=game.mira)
    game.gm.do("remove_token", token=game.wolf)
    game.join("Cy")
    game.gm.do("remove_seat", seat=game.ana.id)
    for _ in range(1 if back else 2):
        game.gm.do(way, **back)
    assert (players(game, game.wolf), players(game, game.mira)) == (["Ben", "Cy"], ["Ben"])


def test_a_rewind_leaves_who_plays_what(game):
    game.gm.do("start_combat")
    then = game.state.seq
    game.gm.do("edit_token", token=game.mira, shared_with=[])
    game.join("Cy")
    game.gm.do("rewind", to=then)
    assert players(game, game.mira) == ["Ana"]
    assert players(game, game.wolf) == ["Ana", "Ben", "Cy"]


def test_the_table_waits_for_each_of_its_players_who_is_there(game):
    game.gm.do("start_combat")
    both = dict.fromkeys([game.ana.id, game.ben.id], "Your turn: Wolf")
    assert awaited(game.state, game.rules) == both
    game.gm.do("send_players", scene=game.gm.do("add_scene")["id"], seats=[game.ben.id])
    assert awaited(game.state, game.rules) == {game.ana.id: "Your turn: Wolf"}


def test_any_of_its_players_answers_for_it(game):
    game.gm.do("blast", shape="burst", centre=[2, 2], radius_ft=5, difficulty=10, damage="1")
    assert game.ana.choices(game.mira) == game.ben.choices(game.mira)
    game.ben.answer(game.mira, "stay")
    assert game.waiting == []


def test_a_whisper_to_a_shared_hero_reaches_all_its_players(game):
    cy, dee = game.join("Cy"), game.join("Dee")
    cy.do("say", text="/w Mira run")
    assert game.ana.log[-1] == game.ben.log[-1] == "Cy whispers to Ana and Ben: run"
    assert not any("run" in line for line in dee.log + game.gm.log)


def test_a_hidden_token_is_known_to_its_players_alone(game):
    cy = game.join("Cy")
    game.gm.do("edit_token", token=game.mira, hidden=True)
    game.ben.do("roll", dice="1d6 # sneak", token=game.mira)
    assert [names(each) for each in (game.ben, cy)] == [["Mira", "Wolf"], ["Wolf"]]
    assert ["sneak" in each.log[-1] for each in (game.ana, game.ben, cy)] == [True, True, False]


def test_with_their_own_sight_each_of_its_players_sees_through_it():
    game = Rooms()
    game.gm.do("configure", own_sight=True)
    cy = game.join("Cy")
    owl = game.add("Owl", [10, 6], game.ana, shared_with=[game.ben.id])
    assert (names(game.ben), names(cy)) == (["Ogre", "Owl"], [])
    game.gm.do("edit_token", token=owl, everyone=True)
    assert names(cy) == names(game.join("Dee")) == ["Ogre", "Owl"]
    game.gm.do("edit_token", token=owl, everyone=False, owner=game.ana.id, shared_with=[])
    assert names(game.ben) == []


def test_a_hero_travels_with_its_own_player_and_a_pet_with_the_last_to_leave(game):
    cave = game.gm.do("add_scene")["id"]

    def send(player):
        game.gm.do("send_players", scene=cave, seats=[player.id], at=[3, 3])
        return sorted(token.name for token in game.state.tokens.values() if token.scene == cave)

    assert send(game.ben) == []
    game.gm.do("undo")
    assert send(game.ana) == ["Mira"]
    assert send(game.ben) == ["Mira", "Wolf"]


def test_any_of_its_players_takes_its_picture_off(game):
    game.state = game.state.apply(
        [(("tokens", game.mira), None, game.state.tokens[game.mira].but(picture="face"))]
    )
    game.join("Cy").refused("forbidden", "remove_token_picture", token=game.mira)
    game.ben.do("remove_token_picture", token=game.mira)
    assert game.token(game.mira)["picture"] is None
