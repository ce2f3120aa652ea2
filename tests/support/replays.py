"""Games to replay, and a seat's replay of one."""

from combat.sdk.testing.game import over_the_wire
from combat.table.storage.codec import as_at
from combat.table.views.replay import Redactor, retold, vantage_then
from tests.random_play import runs as standard
from tests.rules.duel import random_play as duel
from tests.rules.ffd6 import random_play as ffd6
from tests.support.game import Game

RUNS = {
    "standard": lambda seed: standard.play(seed, 80),
    "maps": lambda seed: standard.make_maps(seed, 80),
    "ffd6": lambda seed: (game for game, _ in ffd6.play(seed, 60)),
    "duel": lambda seed: (game for game, _ in duel.play(seed, 50)),
}


def replay(sitter, first, scene=None):
    game = sitter.game
    start = vantage_then(
        as_at(game.state, first, game.past), sitter.vantage.seat, game.rules, scene
    )
    return over_the_wire(
        retold(start, game.entries[first - 1 :], Redactor(start.seat, game.entries), scene)
    )


def skirmish(**plan):
    game = Game(**plan)
    game.mira = game.add("Mira", [2, 2], game.ana, hp=30, initiative=20)
    game.sel = game.add("Sel", [2, 4], game.ben, hp=30, initiative=15)
    game.ogre = game.add("Ogre", [3, 2], hp=30, initiative=10)
    game.gm.do("start_combat")
    return game
