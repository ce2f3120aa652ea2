"""Seeded games of random commands, under the Standard rules."""

from dataclasses import replace
from random import Random

from combat.importers.plan import Plan
from combat.refusal import Refusal
from combat.table.storage import codec
from tests.random_play.commands import (
    PRESETS,
    random_command,
    random_crowding,
    random_heights,
    random_map_command,
    random_sheet,
)
from tests.support.game import Game
from tests.support.imports import BACKDROP, bring_in

GRIDS = ["square", "square", "hex_pointy", "hex_flat"]


def play(seed, steps=120):
    game = Game(seed, width=10, height=8, grid=GRIDS[seed % 4])
    return _played(game, Random(seed), random_command, steps)


def make_maps(seed, steps=120, next_command=random_map_command):
    game = Game(seed, width=10, height=8)
    scene = bring_in(game, Plan("Halls", 10, 8), BACKDROP)["scene"]
    game.gm.do("fit_picture", columns=10, rows=8, grid=GRIDS[seed % 4])
    game.gm.do("add_room", points=[[6, 1], [9, 6]])
    game.gm.do("add_opening", points=[[6, 3], [6, 4]], locked=seed % 2 == 0)
    game.gm.do("configure", fog=["sight", "sight", "manual"][seed % 3])
    game.gm.do("send_players", scene=scene)
    return _played(game, Random(seed), next_command, steps)


def crowd(seed, steps=120):
    return make_maps(seed, steps, _at_a_table_that_advises)


def climb(seed, steps=150):
    game = Game(seed, width=10, height=8, grid=GRIDS[seed % 4])
    game.gm.do("configure", fog=["off", "sight"][seed // 4 % 2])
    game.gm.do("set_height", cells=[[x, y] for x in range(6, 10) for y in range(8)], feet=20)
    game.add("Griffon", [0, 2], game.ana, size="large", gait="fly", altitude_ft=5, hp=30)
    return _played(game, Random(seed), random_heights, steps)


def _at_a_table_that_advises(game, random):
    if game.state.table.referee == "strict" and random.random() < 0.05:
        return game.gm, "configure", {"referee": "advise"}
    return random_crowding(game, random)


def _played(game, random, next_command, steps):
    """Yields the game after each command that it accepts."""
    game.add("Mira", [1, 1], game.ana, hp=30, sheet=random_sheet(random))
    game.add("Sel", [2, 5], game.ben, hp=30, sheet=random_sheet(random))
    game.add("Ogre", [3, 2], size="large", hp=30, sheet=random_sheet(random))
    game.gm.do("configure", preset=random.choice(PRESETS))
    accepted = 0
    yield game
    for _ in range(steps):
        sitter, command, fields = next_command(game, random)
        before = codec.write_snapshot(replace(game.state, history=()))
        # Any exception but a refusal fails the test.
        try:
            sitter.do(command, **fields)
        except Refusal:
            assert codec.write_snapshot(replace(game.state, history=())) == before
        else:
            accepted += 1
            yield game
    assert accepted > steps / 6
