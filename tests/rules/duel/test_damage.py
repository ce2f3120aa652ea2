"""Damage plus bonuses, less the defence of that type, to no less than 0."""

import pytest

from tests.rules.duel.bout import ATTACK, Bout, skill


def worn(adds, kind, amount):
    return {"effects": [{"adds": adds, "type": kind, "amount": amount}]}


@pytest.mark.parametrize(
    ("mira", "ogre", "dealt"),
    [
        ({}, {}, 10),
        ({"bonuses": {"physical": 4}}, {"defences": {"physical": 3}}, 11),
        ({}, {"defences": {"physical": 30}}, 0),
        ({}, {"defences": {"magus": 30}}, 10),
        ({"damage_type": "magus"}, {"defences": {"magus": 4, "physical": 30}}, 6),
        ({"damage_type": "Sound"}, {"defences": {"sound": 4}}, 6),
        ({}, {"defences": {"physical": "immune"}}, 0),
        ({"bonuses": {"poison": 5}}, {"defences": {"physical": 30, "poison": 1}}, 4),
        ({"bonuses": {"poison": 5}}, {"defences": {"poison": "immune"}}, 10),
        ({"bonuses": {"physical": -30, "poison": 5}}, {}, 5),
        ({"equipment": [worn("damage", "physical", 2)]}, {}, 12),
        ({}, {"defences": {"physical": 1}, "equipment": [worn("defence", "physical", 2)] * 2}, 5),
    ],
)
def test_each_type_meets_its_own_defence(mira, ogre, dealt):
    bout = Bout(mira=mira, ogre=ogre)
    bout.exchange([ATTACK])
    assert bout.lost(bout.ogre) == dealt


@pytest.mark.parametrize(("base", "bonus", "effects", "dealt"), [(170, 29, 3, 1649), (5, 3, 1, 56)])
def test_seventeen_pieces_of_equipment_deal_the_top_damage(base, bonus, effects, dealt):
    equipment = [{"effects": [{"amount": bonus}] * effects}] * 17
    bout = Bout(mira={"damage": base, "equipment": equipment}, ogre={"hp": 2000})
    bout.exchange([ATTACK])
    assert bout.lost(bout.ogre) == dealt


def test_damage_can_be_dice():
    bout = Bout(mira={"damage": "2d6+1"})
    bout.exchange([ATTACK, ATTACK], dice=[3, 4, 1, 1])
    assert bout.lost(bout.ogre) == 8 + 3


def test_real_dice_are_entered_with_the_plan():
    bout = Bout(mira={"damage": "2d6"})
    bout.gm.do("configure", real_dice=True)
    bout.declare()
    bout.ana.answer(bout.mira, "lock", actions=[ATTACK], rolled=[6, 5])
    bout.lock(bout.ogre)
    assert bout.lost(bout.ogre) == 11
    assert "real dice" in bout.ben.log[-1]


def test_a_skill_takes_only_the_bonus_of_its_own_type():
    spark = {"name": "Spark", "damage": 20, "damage_type": "magus"}
    bout = Bout(mira={"skills": [spark], "bonuses": {"magus": 3, "physical": 50}})
    bout.exchange([skill("Spark")])
    assert bout.lost(bout.ogre) == 23


def test_the_gm_can_overrule_a_hit():
    bout = Bout()
    bout.exchange([ATTACK])
    bout.gm.do("overrule", blow=bout.gm.view["log"][-1]["blow"], damage="half")
    assert bout.lost(bout.ogre) == 5
