"""A plan's moves, on a mount."""

from tests.rules.duel.bout import APART, Bout, move


def test_a_rider_plans_with_its_mounts_points():
    bout = Bout(APART, fight=False)
    horse = bout.add("Horse", (0, 2), size="large", side="heroes", move_points=9, bystander=True)
    bout.gm.do("mount", token=bout.mira, on=horse)
    bout.gm.do("start_combat")
    bout.alone(move(9, 3))
    assert bout.at(horse) == bout.at(bout.mira) == (9, 3)


def test_a_familiar_cannot_plan_a_move_for_another_players_hero():
    bout = Bout(APART, fight=False)
    owl = bout.add("Owl", (0, 2), bout.ben, size="tiny")
    bout.ben.do("mount", token=owl, on=bout.mira)
    bout.gm.do("configure", referee="advise")
    bout.ben.do("declare", token=owl)
    assert "cannot steer Mira" in bout.refused(owl, move(2, 2), code="forbidden")
    plan = {"prompt": bout.ben.prompt(owl)["id"], "choice": "lock", "actions": [move(2, 2)]}
    bout.ben.refused("forbidden", "answer", **plan, anyway=True)
