"""Knockback off an edge, and out of the air."""

import pytest

from tests.rules.ffd6.bout import Bout

MAUL = {"weapon": {"name": "Maul", "knockback": "short"}, "acc": 4}


def test_knockback_off_an_edge_is_a_fall_that_is_taken_back_with_the_blow():
    bout = Bout(MAUL)
    start, before = bout.at(bout.ogre), bout.hp(bout.ogre)
    bout.gm.do("set_height", cells=[[x, 5] for x in range(4, 9)], feet=-30)
    bout.attack(4, 5)
    assert bout.at(bout.ogre) == (4, 5)
    assert any(" ft, from Medium height" in line for line in bout.gm.log)
    hit = next(line["blow"] for line in bout.gm.view["log"] if "blow" in line)
    bout.gm.do("overrule", blow=hit, damage="none")
    assert (bout.at(bout.ogre), bout.hp(bout.ogre)) == (start, before)


@pytest.mark.parametrize(("ruling", "falls"), [("land", False), ("fall", True)])
def test_a_flyer_that_is_forced_down_lands_or_falls_from_its_altitude(ruling, falls):
    bout = Bout(MAUL, gait="fly", altitude_ft=5)
    bout.attack(6, 5)
    assert bout.gm.choices(bout.ogre).keys() == {"land", "fall", "decline"}
    bout.gm.answer(bout.ogre, ruling)
    assert bout.token(bout.ogre)["altitude_ft"] == 0
    assert any("falls 5 ft" in line for line in bout.gm.log) == falls


def test_a_sheet_that_says_flying_takes_off_and_falls_when_it_is_grounded():
    bout = Bout(ogre={"properties": ["flying"]})
    rise = {"token": bout.ogre, "to": bout.at(bout.ogre), "altitude_ft": 10}
    bout.gm.do("move", **rise)
    bout.gm.do("add_condition", token=bout.ogre, name="Grounded")
    assert bout.token(bout.ogre)["altitude_ft"] == 0
    assert "cannot fly" in bout.gm.refused("forbidden", "move", **rise)
