"""A player who is made a GM, and a player again."""

import json

import pytest

from combat.table.storage import codec
from combat.table.views.awaited import awaited
from combat.table.views.replay import fights_known
from tests.support.game import Game
from tests.support.replays import replay
from tests.support.two_rooms import Rooms, names, painted


def make(game, player, role):
    game.gm.do("set_role", seat=player.id, role=role)


@pytest.fixture
def game():
    """Ana is a GM."""
    game = Rooms()
    make(game, game.ana, "gm")
    return game


def test_a_promoted_player_sees_and_does_all_and_everyone_is_told(game):
    assert names(game.ana) == ["Mira", "Ogre"]
    game.ana.do("remove_token", token=game.ogre)
    assert game.ben.log[-1] == "Ana is now a GM"
    make(game, game.ana, "player")
    assert game.ben.log[-1] == "Ana is a player again"
    game.ana.refused("forbidden", "add_token", name="Rat", at=[2, 3])
    game.ana.do("move", token=game.mira, to=[5, 4])


def test_only_the_founder_changes_roles_and_stays_a_gm(game):
    assert "founder" in game.ana.refused("forbidden", "set_role", seat=game.gm.id, role="player")
    game.ana.refused("forbidden", "set_role", seat=game.ben.id, role="gm")
    game.ana.refused("invalid", "remove_seat", seat=game.gm.id)
    game.gm.refused("invalid", "set_role", seat=game.gm.id, role="player")
    game.gm.refused("invalid", "set_role", seat=game.watch().id, role="gm")
    game.gm.refused("invalid", "set_role", seat=game.ben.id, role="spectator")
    game.gm.refused("invalid", "remove_seat", seat=game.ana.id)
    game.ana.do("set_role", seat=game.ana.id, role="player")
    game.ana.refused("forbidden", "set_role", seat=game.ana.id, role="gm")


def test_nobody_but_the_founder_is_called_gm(game):
    game.gm.do("rename", name="Sam")
    game.ana.do("rename", name="GM")
    assert game.state.seats[game.ana.id].name == "GM 2"


def test_the_party_still_sees_and_explores_through_their_hero(game):
    assert names(game.ben) == ["Mira"]
    game.open()
    assert names(game.ben) == ["Mira", "Ogre"]


def test_with_their_own_sight_they_keep_what_their_hero_saw_and_no_more(game):
    game.gm.do("configure", own_sight=True)
    make(game, game.ana, "player")
    assert painted(game.ana) == [[2, 2]]
    make(game, game.ana, "gm")
    game.open()
    game.open(False)
    make(game, game.ana, "player")
    assert (painted(game.ana), painted(game.ben)) == ([[2, 2], [10, 4]], [[2, 2]])


def test_each_gm_looks_at_a_scene_of_their_own_until_it_is_gone(game):
    stage, lair = game.state.stage, game.gm.do("add_scene")["id"]
    assert game.ana.view["scene"]["id"] == stage
    for taking_away in ({"type": "undo"}, {"type": "remove_scene", "scene": lair}):
        trial = game.branch()
        trial.ana.do("view_scene", scene=lair)
        trial.gm.do(**taking_away)
        assert trial.ana.view["scene"]["id"] == stage


def test_their_hero_travels_with_the_party_and_they_come_back_to_it(game):
    cave = game.gm.do("add_scene")["id"]
    game.gm.do("send_players", scene=cave, at=[3, 3])
    game.ana.do("add_scene", name="Lair")
    make(game, game.ana, "player")
    assert (game.ana.view["scene"]["id"], names(game.ana)) == (cave, ["Mira"])


def test_undoing_a_journey_does_not_undo_a_promotion():
    game = Game()
    game.gm.do("send_players", scene=game.gm.do("add_scene")["id"])
    make(game, game.ana, "gm")
    game.gm.do("undo")
    assert game.ana.view["you"]["role"] == "gm"
    assert game.ben.view["scene"]["id"] == game.state.stage


def test_a_rewind_leaves_roles_alone_and_takes_no_player_where_they_looked_as_a_gm(game):
    stage, lair = game.state.stage, game.ana.do("add_scene")["id"]
    game.gm.do("start_combat")
    then = game.state.seq
    make(game, game.ana, "player")
    game.gm.do("rewind", to=then)
    assert (game.ana.view["you"]["role"], game.ana.view["scene"]["id"]) == ("player", stage)
    assert lair in game.state.scenes


def test_what_is_for_the_gm_reaches_each_and_what_is_for_one_does_not(game):
    game.gm.do("rename", name="Sam")
    for text in ("/w gm one", "/gm two", "/gr 1d6 # three", "/br 1d6 # four", "/w Sam five"):
        game.ben.do("say", text=text)
    game.ben.do("whisper", to="gm", text="six")
    game.gm.do("say", text="/sr 1d6 # seven")

    def heard(seat):
        words = "one", "two", "three", "four", "five", "six", "seven"
        return [word for word in words if any(word in line for line in seat.log)]

    assert heard(game.ana) == ["one", "two", "three", "four", "six"]
    assert len(heard(game.gm)) == 7
    make(game, game.ana, "player")
    assert heard(game.ana) == []


def test_the_table_waits_for_every_gm(game):
    game.open()
    game.gm.do("edit_token", token=game.ogre, initiative=30)
    game.gm.do("start_combat")
    assert awaited(game.state, game.rules).keys() == {game.gm.id, game.ana.id}
    game.gm.do("end_turn")
    assert awaited(game.state, game.rules) == {game.ana.id: "Your turn: Mira"}


@pytest.mark.parametrize("reopened", [False, True])
def test_a_gms_work_is_not_theirs_to_undo_as_a_player_but_is_the_founders(game, reopened):
    game.ana.do("remove_token", token=game.ogre)
    game.ana.do("add_token", name="Dragon", at=[3, 3])
    game.ana.do("undo")
    make(game, game.ana, "player")
    if reopened:
        game.state = codec.read_snapshot(json.loads(json.dumps(codec.write_snapshot(game.state))))
    assert (game.ana.view["you"]["undo"], game.ana.view["you"]["redo"]) == (None, None)
    game.ana.refused("invalid", "undo")
    game.ana.refused("invalid", "redo")
    game.gm.do("undo", anyone=True)
    assert names(game.gm) == ["Mira", "Ogre"]


@pytest.mark.parametrize("own_sight", [False, True])
def test_a_demoted_seat_is_sent_what_it_would_have_been_had_it_stayed_a_player(own_sight):
    def evening(promoted):
        game = Rooms()
        game.gm.do("configure", own_sight=own_sight)
        first, builder = game.state.seq, game.ana if promoted else game.gm
        make(game, game.ana, "gm" if promoted else "player")
        builder.do("add_token", name="Assassin", at=[3, 3], hidden=True)
        builder.do("say", text="/gr 1d6 # ambush")
        builder.do("say", text="/w gm plot")
        builder.do("add_note", at=[2, 2], text="treasure")
        builder.do("undo")
        game.gm.do("start_combat")
        builder.do("add_scene", name="Lair")
        builder.do("add_token", name="Dragon", at=[3, 3])
        builder.do("start_combat")
        make(game, game.ana, "player")
        fights = [each.name for each in fights_known(game.state, game.ana.id, game.past(0))]
        log = [line for line in game.ana.log if not line.startswith("Ana is")]
        return game, (fights, log, names(game.ana), painted(game.ana)), replay(game.ana, first)

    (game, told, replayed), (_, expected, _) = evening(True), evening(False)
    assert told == expected
    sent = json.dumps([game.ana.view, replayed])
    secrets = "Assassin", "Ogre", "ambush", "plot", "treasure", "Lair", "Dragon"
    assert [secret for secret in secrets if secret in sent] == []
    assert "Round 1" in sent


def test_a_promoted_seat_replays_the_past_as_a_gm():
    game = Rooms()
    first = game.state.seq
    make(game, game.ana, "gm")
    assert game.ogre in replay(game.ana, first)["view"]["tokens"]
