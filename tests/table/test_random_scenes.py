from contextlib import suppress
from random import Random

import pytest

from combat.refusal import Refusal
from tests.random_play import scenes
from tests.random_play.commands import random_command
from tests.random_play.scenes import assert_everything_has_its_place
from tests.support.game import Game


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
