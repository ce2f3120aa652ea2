"""Narration, and the GM's rulings on it."""

import pytest

from tests.rules.ffd6.bout import FIRE, Bout

LEAP = "I leap <b>from</b> the altar"


def test_a_narrated_action_is_told_and_waits_for_the_gm_alone():
    bout = Bout()
    bout.attack(narration=LEAP)
    assert bout.ben.log[-1] == f"Hero: “{LEAP}”"
    assert LEAP in bout.gm.prompt(bout.hero)["text"]
    prompt = bout.ana.prompt(bout.hero)["id"]
    bout.ana.refused("forbidden", "answer", prompt=prompt, choice="no_avd")


@pytest.mark.parametrize(
    ("ruling", "fields", "total", "damage"),
    [
        ("decline", {}, 9, 0),
        ("dull", {}, 7, 0),
        ("well_told", {}, 11, 24),
        ("modifier", {"modifier": "+5"}, 14, 24),
        ("no_avd", {}, 9, 24),
    ],
)
def test_one_click_changes_this_roll_and_no_other(ruling, fields, total, damage):
    bout = Bout(ogre={"avd": 10})
    bout.attack(4, 5, narration=LEAP)
    result = bout.gm.answer(bout.hero, ruling, **fields)
    assert (result["total"], result["damage"]) == (total, damage)
    assert bout.attack(4, 5) == {"hit": False, "critical": False, "total": 9, "damage": 0}


def test_an_element_on_the_weapon():
    bout = Bout(ogre={"affinities": {"fire": "weakness"}})
    bout.attack(4, 5, narration=LEAP)
    prompt = bout.gm.prompt(bout.hero)["id"]
    assert "which element" in bout.gm.refused("invalid", "answer", prompt=prompt, choice="element")
    assert bout.gm.answer(bout.hero, "element", element="Fire")["damage"] == 48


def test_a_modifier_goes_on_a_maneuvers_check():
    bout = Bout()
    bout.maneuver("trip", 3, 3, 3, 4, narration=LEAP)
    assert bout.gm.answer(bout.hero, "well_told")["success"]


def test_with_no_roll_to_hit_a_modifier_goes_on_the_damage():
    bout = Bout({"spells": [FIRE]})
    bout.cast("Fire", 4, 5, narration=LEAP)
    assert bout.gm.answer(bout.hero, "dull")["damage"] == 22


@pytest.mark.parametrize(
    ("judged", "narration", "waiting"),
    [("narrated", None, []), ("all", None, ["Hero"]), ("none", LEAP, [])],
)
def test_a_setting_says_what_is_judged(judged, narration, waiting):
    bout = Bout()
    bout.set(judged=judged)
    bout.ogre_acts("attack", 1, 2, narration=narration)
    bout.attack(1, 2, narration=narration)
    assert bout.waiting == waiting


def test_a_reward_given_beforehand_shows_in_the_bar_and_the_preview():
    bout = Bout(ogre={"avd": 30})
    bout.ana.refused("forbidden", "reward", token=bout.hero, no_avd=True)
    bout.gm.do("reward", token=bout.hero, no_avd=True, modifier=-2)
    assert "−2, the target’s AVD is 0" in bout.ana.ask("actions", token=bout.hero)["detail"]
    assert bout.card()["headline"] == "97% to hit"
    assert bout.attack(1, 2)["hit"]
