"""What a new scene takes from the one that the GM was looking at."""

from combat.importers.plan import Plan
from tests.support.imports import BACKDROP, bring_in


def test_an_added_or_imported_scene_keeps_the_scale(game):
    game.gm.do("configure", unit="m", cell_size=2)
    game.gm.do("add_scene")
    bring_in(game, Plan("Halls", 10, 8), BACKDROP)
    assert [(each.cell_size, each.unit) for each in game.state.scenes.values()] == [(2, "m")] * 3
