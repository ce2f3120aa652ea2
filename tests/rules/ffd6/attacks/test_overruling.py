"""Overruling a hit takes back what came with it."""

import pytest

from tests.rules.ffd6.bout import Bout

BASH = {"name": "Bash", "status": "Seal", "knockback": "short"}


@pytest.mark.parametrize("effect", ["damage", "none"])
def test_its_status_and_knockback_go_and_can_come_back(effect):
    bout = Bout({"abilities": [BASH | {"effect": effect}]})
    bout.cast("Bash", 5, 5)
    bout.overrule("none")
    assert (bout.lost(bout.ogre), bout.conditions(bout.ogre), bout.at(bout.ogre)) == (0, [], (2, 5))
    bout.overrule("full")
    assert (bout.conditions(bout.ogre), bout.at(bout.ogre)) == (["Seal"], (5, 5))


def test_a_miss_that_is_ruled_a_hit_gives_its_status():
    bout = Bout({"abilities": [BASH]})
    bout.cast("Bash", 1, 2)
    bout.overrule("full")
    assert (bout.lost(bout.ogre), bout.conditions(bout.ogre)) == (18, ["Seal"])


def test_a_slow_action_that_it_interrupted_goes_on():
    bout = Bout({"weapon": {"knockback": "short"}}, {"spells": [{"name": "Fire"}]}).fight()
    bout.ana.do("end_turn")
    bout.ogre_acts("use", name="Fire")
    bout.gm.do("end_turn")
    bout.attack(5, 5)
    assert bout.token(bout.ogre)["tags"] == []
    bout.overrule("none")
    assert bout.token(bout.ogre)["tags"] == ["Fire…"]


def test_an_overruled_knockout_gives_back_the_slow_action_that_it_broke():
    bout = Bout({"spells": [{"name": "Quake", "speed": "slow"}]}, {"pwr": 900}).fight()
    bout.cast("Quake")
    bout.ana.do("end_turn")
    bout.ogre_acts("attack", 4, 5)
    assert (bout.hp(bout.hero), bout.token(bout.hero)["tags"]) == (0, [])
    bout.overrule("none")
    assert bout.token(bout.hero)["tags"] == ["Quake…"]
