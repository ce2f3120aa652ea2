from copy import copy
from random import Random

import pytest

from combat.sdk.testing.game import Player
from combat.sdk.testing.properties import Patches, check_replay
from combat.table.checks.integrity import check_state
from combat.table.storage.codec import as_at
from tests.random_play.scenes import assert_everything_has_its_place
from tests.support.replays import RUNS, skirmish
from tests.support.sweeps import sweep
from tests.support.two_rooms import Rooms, names


def mat_of(sitter):
    return sitter.view | {"seq": None, "you": None, "log": None, "struck": None, "scenes": None}


@pytest.mark.parametrize("rules", ["standard", "ffd6", "duel"])
def test_every_screen_is_back_at_the_start_of_the_turn(rules):
    game = skirmish(rules=rules)
    game.ana.do("end_turn")
    start, before = game.state.seq, [mat_of(each) for each in (game.gm, game.ana)]
    game.ben.do("move", token=game.sel, to=[3, 4])
    game.gm.do("edit_token", token=game.mira, hp=3)
    game.gm.do("add_condition", token=game.sel, name="Wet")
    game.gm.do("remove_token", token=game.ogre)
    game.add("Imp", [8, 8])
    game.gm.do("add_wall", points=[[0, 0], [0, 5]])
    game.gm.do("rewind", to=start)
    assert [mat_of(each) for each in (game.gm, game.ana)] == before
    assert game.ana.log[-1].startswith("GM rewinds the fight to Round 1")
    game.ben.do("move", token=game.sel, to=[2, 5])


def test_a_rewind_can_be_undone_but_not_by_a_player():
    game = skirmish()
    start = game.state.seq
    game.ana.do("move", token=game.mira, to=[2, 1])
    game.gm.do("end_combat")
    before = mat_of(game.gm)
    game.ana.refused("forbidden", "rewind", to=start)
    game.gm.do("rewind", to=start)
    game.ana.refused("conflict", "undo")
    game.gm.do("undo")
    assert mat_of(game.gm) == before


def test_what_was_prepared_since_is_kept():
    game = skirmish()
    start, first = game.state.seq, game.state.stage
    game.gm.do("save_token", token=game.ogre)
    game.gm.do("configure", name="Renamed", locked=True)
    tavern = game.gm.do("add_scene", name="Tavern")["id"]
    barkeep = game.add("Barkeep", [9, 9])
    game.gm.do("send_players", scene=tavern)
    game.gm.do("start_combat")
    game.gm.do("rewind", to=start, scene=first)
    assert names(game.ana) == names(game.gm) == ["Mira", "Ogre", "Sel"]
    assert game.state.stage == first
    assert [slot.token for slot in game.state.fights[tavern].slots] == [barkeep]
    assert (game.state.table.name, game.state.table.locked) == ("Renamed", True)
    assert len(game.state.library) == 1


def test_whoever_came_from_another_scene_goes_back_to_it():
    game = skirmish()
    first = game.state.stage
    lair = game.gm.do("add_scene")["id"]
    dragon = game.add("Dragon", [7, 7], hp=99)
    start = game.state.seq
    game.gm.do("send_token", token=dragon, scene=first)
    game.gm.do("rewind", to=start, scene=first)
    assert (game.state.tokens[dragon].scene, game.state.tokens[dragon].at) == (lair, (7, 7))


def test_a_deleted_scene_comes_back_with_its_fight():
    game = skirmish()
    start, first = game.state.seq, game.state.stage
    game.gm.do("send_players", scene=game.gm.do("add_scene")["id"])
    game.gm.do("remove_scene", scene=first)
    game.gm.do("rewind", to=start, scene=first)
    assert game.turn == (1, "Mira")
    assert names(game.ana) == ["Mira", "Ogre", "Sel"]


def test_seats_and_who_plays_whom_stay_as_they_are_today():
    game = skirmish()
    spare = game.add("Tam", [5, 5], unclaimed=True)
    start = game.state.seq
    cy = game.join("Cy")
    game.gm.do("remove_seat", seat=game.ben.id)
    game.gm.do("rewind", to=start)
    assert game.ben.id not in game.state.seats
    assert (game.token(spare)["owner"], game.token(game.sel)["owner"]) == (cy.id, None)


def test_the_fog_closes_again():
    game = Rooms()
    game.gm.do("edit_token", token=game.mira, initiative=30)
    game.gm.do("start_combat")
    start, before = game.state.seq, mat_of(game.ana)
    game.open()
    game.gm.do("rewind", to=start)
    assert mat_of(game.ana) == before
    game.open()
    assert names(game.ana) == ["Mira", "Ogre"]


def test_players_on_another_scene_hear_nothing():
    game = skirmish()
    game.gm.do("add_scene")
    game.add("Dragon", [1, 1])
    game.gm.do("start_combat")
    start, before = game.state.seq, game.ana.view
    game.gm.do("end_turn")
    game.gm.do("rewind", to=start)
    assert game.ana.view | {"seq": None} == before | {"seq": None}


def test_only_to_a_moment_of_a_fight():
    game = skirmish()
    assert "no fight" in game.gm.refused("not_found", "rewind", to=1)
    assert "runs from 1 to" in game.gm.refused("not_found", "rewind", to=game.state.seq + 1)
    game.gm.refused("invalid", "rewind", to=0)


@pytest.mark.parametrize("seed", sweep(range(6, 10)))
@pytest.mark.parametrize("run", RUNS)
def test_any_rewind_leaves_a_sound_table(run, seed):
    moments = []
    for game in RUNS[run](seed):
        if run == "maps" and not moments:
            game.gm.do("start_combat")
        moments += [(game.state.seq, scene) for scene in game.state.fights]
    for seq, scene in Random(seed).sample(moments, min(4, len(moments))):
        trial = copy(game)
        trial.entries = list(game.entries)
        patches = Patches()
        patches.check(trial)
        Player(trial, game.gm.id).do("rewind", to=seq, scene=scene)
        check_state(trial.state, game.rules)
        assert_everything_has_its_place(trial.state)
        patches.check(trial)
        check_replay(trial)
        then = as_at(game.state, seq, game.past)
        assert trial.state.fights[scene].round == then.fights[scene].round
        for token in then.tokens.values():
            back = trial.state.tokens.get(token.id)
            assert token.scene != scene or (back.at, back.hp) == (token.at, token.hp)
