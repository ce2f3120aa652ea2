"""What a rider's own actions do for its mount."""

import pytest

from tests.support.game import Game


def mounted(rules, **horse):
    game = Game(rules=rules, width=30)
    game.mira = game.add("Mira", (4, 5), game.ana, initiative=20)
    game.horse = game.add("Horse", (5, 5), size="large", side="heroes", initiative=1, **horse)
    game.add("Ogre", (1, 12), initiative=5)
    game.ana.do("mount", token=game.mira, on=game.horse)
    return game


@pytest.mark.parametrize("bystander", [True, False])
@pytest.mark.parametrize(
    ("rules", "action", "points", "then"),
    [("standard", "run", 8, 16), ("ffd6", "move_further", 3, 12)],
)
def test_a_riders_longer_move_is_its_mounts(rules, action, points, then, bystander):
    game = mounted(rules, move_points=points, bystander=bystander)
    game.gm.do("start_combat")
    game.ana.do(action, token=game.mira)
    assert game.ana.ask("reach", token=game.mira)["budget"] == then
    assert game.ana.do("move", token=game.mira, to=[5 + then, 5])["cost"] == then


def test_a_rider_who_stays_put_is_carried_clear_of_a_blast():
    game = mounted("standard")
    game.gm.do("blast", shape="burst", centre=[7, 5], radius_ft=5, difficulty=5, damage="6")
    game.ana.answer(game.mira, "stay")
    game.gm.answer(game.horse, "clear", success=True)
    assert game.lost(game.mira, game.horse) == [0, 0]
    assert "Mira is carried clear\nunharmed" in game.ana.log
