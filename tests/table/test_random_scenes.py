from contextlib import suppress
from random import Random

import pytest

from combat.refusal import Refusal
from combat.table.indexes.mats import grid_of
from combat.table.state.entities import KINDS
from combat.table.state.scenes import scene_of
from tests.random_play import scenes
from tests.random_play.commands import random_command
from tests.support.game import Game


def assert_everything_has_its_place(state):
    entities = [entity for name in KINDS for entity in getattr(state, name).values()]
    assert {state.stage, *map(scene_of, entities)} - {None} == state.scenes.keys()
    assert {prompt.pending for prompt in state.prompts.values()} == state.pending.keys()
    assert all(state.tokens[a.token].scene == a.scene for a in state.areas.values() if a.token)
    for scene in state.scenes.values():
        grid = grid_of(scene)
        tokens = [token for token in state.tokens.values() if token.scene == scene.id]
        cells = [cell for token in tokens for cell in grid.footprint(token.at, token.size)]
        assert len(cells) == len(set(cells))
        assert all(map(grid.holds, cells))
        if fight := state.fights.get(scene.id):
            assert {slot.token for slot in fight.slots} == {token.id for token in tokens}


@pytest.mark.parametrize("seed", range(12))
def test_everything_keeps_a_place_however_scenes_come_and_go(seed):
    random, game = Random(seed), Game(seed, width=10, height=8)
    game.add("Mira", [1, 1], game.ana)
    game.add("Sel", [2, 5], game.ben, size="large")
    for _ in range(200):
        back = [("undo", {}), ("undo", {"anyone": True}), ("redo", {})]
        about_scenes = game.gm, *random.choice(scenes.commands(game, random) + back * 2)
        other = random.random() < 0.5
        sitter, command, fields = random_command(game, random) if other else about_scenes
        with suppress(Refusal):
            sitter.do(command, **fields)
        assert_everything_has_its_place(game.state)
    assert any(entry.label == "sending players to a scene" for entry in game.entries)
