"""Spectators, the lock and removal, as rules."""

from contextlib import suppress
from random import Random

import pytest

from combat.refusal import Refusal
from combat.sdk.testing.properties import Patches, check_replay
from combat.table.fog.handover import charts
from tests.random_play.commands import random_map_command
from tests.random_play.scenes import assert_everything_has_its_place
from tests.support.game import Game
from tests.support.two_rooms import Rooms, names, painted, region


def split_party():
    """Ana has the west room to herself, and Ben the east one, with the ogre."""
    game = Rooms()
    game.gm.do("configure", own_sight=True)
    game.sel = game.add("Sel", [9, 6], game.ben)
    return game


@pytest.mark.parametrize("grid", ["square", "hex_pointy", "hex_flat"])
@pytest.mark.parametrize("fog", ["off", "manual", "sight"])
def test_a_spectator_is_shown_what_a_player_with_no_token_is(fog, grid):
    game = Rooms(fog, grid=grid)
    spectator = game.watch()
    game.add("Lurker", [3, 3], hidden=True)
    game.gm.do("add_note", at=[2, 2], text="Gold")
    game.gm.do("set_door", wall=game.door, open=True)
    game.gm.do("start_combat")
    game.ana.do("roll", dice="1d6", private=True)
    assert spectator.view["you"]["role"] == "spectator"
    assert spectator.view | {"you": None} == game.ben.view | {"you": None}


@pytest.mark.parametrize("early", [True, False])
def test_with_own_sight_a_spectator_knows_what_any_player_does(early):
    game = Rooms()
    spectator = game.watch() if early else None
    game.gm.do("configure", own_sight=True)
    game.add("Sel", [9, 6], game.ben)
    game.gm.do("remove_token", token=game.mira)
    spectator = spectator or game.watch()
    assert names(game.ana) == []
    assert names(spectator) == ["Ogre", "Sel"]
    assert painted(spectator) == [[2, 2], [10, 4]]
    both = region(game.ana, "explored") | region(game.ben, "explored")
    assert region(spectator, "explored").symmetric_difference(both).area < 0.1
    game.gm.do("conceal", everything=True)
    assert painted(spectator) == [[10, 4]]


def test_a_spectator_teaches_the_players_nothing():
    watched, alone = split_party(), split_party()
    watched.watch()
    for game in (watched, alone):
        game.ben.do("move", token=game.sel, to=[13, 2])
    for section in ("explored", "sight", "terrain", "tokens"):
        assert watched.ana.view[section] == alone.ana.view[section]


def test_a_spectator_follows_the_stage_and_knows_what_a_scout_found_there():
    game = split_party()
    spectator, first = game.watch(), game.state.stage
    vault = game.gm.do("add_scene", width=60, height=10)["id"]
    game.gm.do("configure", fog="sight")
    game.gm.do("paint", cells=[[58, 1]], features=["rough"])
    game.gm.do("send_players", scene=vault, seats=[game.ben.id], at=[55, 1])
    game.gm.do("place", token=game.sel, to=[1, 1])
    assert spectator.view["scene"]["id"] == first
    game.gm.do("send_players", scene=vault, at=[2, 2])
    assert (spectator.view["scene"]["id"], painted(spectator)) == (vault, [[58, 1]])
    assert spectator.log[-1] == "Ana goes to Scene 2"
    game.gm.do("undo")
    assert spectator.view["scene"]["id"] == first


def test_a_spectator_is_no_player(game):
    spectator = game.watch()
    game.gm.refused("invalid", "add_token", name="Imp", at=[1, 1], owner=spectator.id)
    game.gm.refused("invalid", "edit_token", token=game.add("Imp", [1, 1]), owner=spectator.id)
    game.gm.refused("not_found", "send_players", scene=game.state.stage, seats=[spectator.id])
    assert game.gm.view["scenes"][game.state.stage]["players"] == [game.ana.id, game.ben.id]


def test_nobody_joins_a_locked_table_and_undo_does_not_unlock_it(game):
    game.gm.do("configure", name="Vault")
    game.gm.do("configure", locked=True)
    game.gm.do("undo")
    assert (game.state.table.name, game.ana.view["table"]["locked"]) == ("Test", True)
    with pytest.raises(Refusal, match="locked"):
        game.join("Cy")
    game.gm.do("configure", locked=False)
    assert game.join("Cy").view["you"]["role"] == "player"


def test_the_gm_cannot_be_removed(game):
    game.gm.refused("invalid", "remove_seat", seat=game.gm.id)
    game.gm.refused("not_found", "remove_seat", seat="nobody")


def test_a_removed_players_tokens_pass_to_the_gm_and_their_charts_go():
    game = split_party()
    spectator = game.watch()
    game.gm.do("remove_seat", seat=game.ben.id)
    assert (game.token(game.sel)["owner"], game.token(game.sel)["unclaimed"]) == (None, False)
    assert names(spectator) == ["Mira"]
    assert game.ana.log[-1] == "The GM removes Ben from the table"
    game.gm.do("remove_seat", seat=spectator.id)
    assert charts(game.state) == [f"{game.state.stage}/{game.ana.id}"]


@pytest.mark.parametrize("rules", ["standard", "ffd6", "duel"])
def test_the_gm_can_answer_what_a_removed_player_was_asked(rules):
    game = Game(rules=rules)
    mira, sel = game.add("Mira", [1, 1], game.ana), game.add("Sel", [2, 1], game.ben)
    if rules == "standard":
        game.gm.do("blast", centre=[0, 1], radius_ft=5, difficulty=10, damage="1")
    elif rules == "ffd6":
        game.ben.do("maneuver", token=sel, target=mira, kind="trip")
    else:
        game.ana.do("declare", token=mira, target=sel)
        game.ana.answer(mira, "lock", actions=[{"do": "attack"}])
    assert game.waiting
    game.gm.do("remove_seat", seat=game.ana.id)
    for prompt, asked in game.gm.view["prompts"].items():
        reply = {"choice": "decline"} if rules == "duel" else asked["choices"][0]["reply"]
        game.gm.do("answer", prompt=prompt, **reply)
    assert not game.state.pending


def test_every_older_deed_can_be_undone_and_redone_without_the_removed_player():
    game = split_party()
    game.gm.do("reveal", everything=True)
    vault = game.gm.do("add_scene")["id"]
    game.gm.do("send_players", scene=vault)
    game.ben.do("move", token=game.sel, to=[3, 3])
    game.gm.do("remove_token", token=game.sel)
    game.gm.do("remove_seat", seat=game.ben.id)
    for _ in range(5):
        game.gm.do("undo", anyone=True)
    assert (game.token(game.sel)["at"], game.token(game.sel)["owner"]) == ([9, 6], None)
    assert painted(game.ana) == [[2, 2]]
    for _ in range(5):
        game.gm.do("redo")
    assert game.ana.view["scene"]["id"] == vault
    assert game.ben.id not in str([*game.state.seats, *charts(game.state)])


@pytest.mark.parametrize("seed", range(6))
def test_no_run_of_commands_brings_a_removed_seat_back_or_strands_a_spectator(seed):
    random, game = Random(seed), Game(seed, width=10, height=8)
    game.add("Mira", [1, 1], game.ana)
    game.add("Sel", [2, 5], game.ben)
    game.gm.do("configure", fog="sight", own_sight=seed % 3 > 0)
    spectator, patches, removed = game.watch(), Patches(), set()
    for step in range(1, 121):
        if step % 30 == 0:
            for leaving in (game.ben, spectator):
                game.gm.do("remove_seat", seat=leaving.id)
                removed.add(leaving.id)
            game.gm.do("configure", paused=False)
            game.ben, spectator = game.join("Ben"), game.watch()
        sitter, command, fields = random_map_command(game, random)
        if step > 30 and step % 30 < 8:
            sitter, command, fields = game.gm, "undo", {"anyone": True}
        with suppress(Refusal):
            sitter.do(command, **fields)
        state = game.state
        owners = {token.owner for token in state.tokens.values()}
        keepers = {chart.partition("/")[2] for chart in charts(state)}
        assert not removed & {*state.seats, *owners, *keepers}
        assert spectator.id not in owners
        assert spectator.view["scene"]["id"] == state.stage
        assert_everything_has_its_place(state)
        if step % 10 == 0:
            patches.check(game)
    check_replay(game)
