from brawl import Brawl

from combat.sdk.testing import Game, check_rule_set


def test_a_hard_punch_dazes():
    game = Game(Brawl())
    mira, thug = game.add("Mira", (1, 1), game.ana), game.add("Thug", (2, 1), hp=20)
    game.rolls(15, 6)
    assert game.ana.do("punch", token=mira, target=thug) == {"hit": True, "damage": 6}
    assert (game.hp(thug), game.conditions(thug)) == (14, ["Dazed"])


def test_it_replays_undoes_exports_and_keeps_secrets():
    check_rule_set(Brawl(), monster={"guard": 87}, secrets=["against 87"])
