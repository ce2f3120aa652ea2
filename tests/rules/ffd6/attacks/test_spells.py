"""Spells and their MP, abilities and items."""

import pytest

from tests.rules.ffd6.bout import FIRE, Bout

SLOW_FIRE = FIRE | {"speed": "slow"}
CURE = {"name": "Cure", "effect": "healing", "speed": "standard"}
POTIONS = {"items": [{"name": "Potion", "bonus": 30, "count": 1}]}


def mp(bout):
    return bout.sheet(bout.hero)["mp"]


def test_a_spell_never_misses_and_rolls_2d6_for_damage():
    bout = Bout({"spells": [FIRE]}, {"avd": 99, "arm": 9, "marm": 2})
    assert bout.card("use", name="Fire")["headline"] == "never misses"
    bout.cast("fire", rolled=[1, 1])
    assert bout.gm.log[-1].splitlines() == [
        "Hero casts Fire on Ogre · 6 MP",
        "Rolled PWR 15 × 1 + 1 + 1 = 17 · real dice",
        "− M.ARM 2 = 15",
        "15 damage · 185 of 200 HP left",
    ]


def test_one_that_says_so_can_miss_and_has_still_gone_off():
    bout = Bout({"spells": [FIRE | {"to_hit": True, "status": "Seal"}]})
    assert not bout.cast("Fire", 3, 4)["hit"]
    assert (mp(bout), bout.conditions(bout.ogre)) == (14, [])


@pytest.mark.parametrize("to_hit", [False, True])
def test_a_spell_is_never_critical_but_a_high_roll_offers_a_limit_break(to_hit):
    bout = Bout({"spells": [FIRE | {"to_hit": to_hit}], "crit_from": 11})
    bout.cast("Fire", 5, 5)
    assert bout.waiting == []
    result = bout.cast("Fire", 6, 6)
    assert (result["critical"], result["damage"]) == (False, 27)
    assert bout.ana.prompt(bout.hero)["kind"] == "limit_break"


def test_the_limit_break_of_a_healing_spell_does_not_fall_on_the_patient():
    bout = Bout({"spells": [CURE], "limit_break": {}})
    friend = bout.add("Friend", [1, 7], bout.ben, hp=1, max_hp=50)
    bout.cast("Cure", 6, 6, target=friend)
    bout.gm.answer(bout.hero, "unleash")
    assert bout.hp(friend) == 28


def test_a_spell_that_only_gives_a_status_rolls_nothing():
    bout = Bout({"spells": [FIRE | {"effect": "none", "status": "Seal", "rounds": 2}]})
    bout.cast("Fire", 6, 6)
    assert [(c["name"], c["rounds"]) for c in bout.token(bout.ogre)["conditions"]] == [("Seal", 2)]
    assert (bout.waiting, bout.chance.faces) == ([], [6, 6])


def test_mp_is_spent_only_when_the_spell_goes_off():
    bout = Bout({"spells": [SLOW_FIRE]}).fight()
    bout.cast("Fire", rolled=[1, 2])
    bout.next_round()
    assert (mp(bout), bout.lost(bout.ogre)) == (20, 0)
    bout.ana.do("begin_turn", token=bout.hero)
    assert (mp(bout), bout.lost(bout.ogre)) == (14, 18)


@pytest.mark.parametrize(
    ("mishap", "told"),
    [
        (lambda b: b.ogre_acts("attack", 6, 6), "interrupted by a critical hit"),
        (lambda b: b.gm.do("remove_token", token=b.ogre), "has lost its target"),
        (lambda b: b.gm.do("place", token=b.ogre, to=[18, 5]), "cannot reach its target"),
        (lambda b: b.wall([2, 0], [2, 14]), "cannot reach its target"),
        (lambda b: b.edit(b.hero, mp=5), "fizzles for want of MP"),
    ],
)
def test_one_that_does_not_go_off_costs_no_mp(mishap, told):
    bout = Bout({"spells": [SLOW_FIRE]})
    bout.add("Imp", [9, 9])
    bout.fight().cast("Fire")
    bout.gm.do("end_turn")
    mishap(bout)
    before = mp(bout)
    bout.next_round()
    bout.ana.do("begin_turn", token=bout.hero)
    assert mp(bout) == before
    assert any(told in line for line in bout.ana.log)


def test_too_little_mp_and_seal_are_refused_by_name_and_cost_nothing():
    bout = Bout({"spells": [FIRE], "abilities": [{"name": "Cleave"}], "mp": 5}).fight()
    assert bout.refused("spent", "use", name="Fire") == "Fire costs 6 MP and Hero has 5."
    bout.edit(bout.hero, mp=6)
    bout.give(bout.hero, "Seal")
    assert "under Seal" in bout.refused("forbidden", "use", name="Fire")
    assert "no spell" in bout.ana.refused("invalid", "use", token=bout.hero, name="Ice")
    assert bout.cast("Cleave", 4, 5)["hit"]
    assert mp(bout) == 6


def test_an_ability_rolls_to_hit_and_can_be_critical():
    bout = Bout({"abilities": [{"name": "Cleave", "multiplier": 2, "bonus": 1}]}, {"arm": 6})
    assert not bout.cast("Cleave", 3, 4)["hit"]
    assert bout.cast("Cleave", 6, 6)["damage"] == 43 * 2 - 6


def test_an_item_on_an_ally_is_a_standard_action_and_is_used_up():
    bout = Bout(POTIONS)
    friend = bout.add("Friend", [1, 7], bout.ben, hp=5, max_hp=50)
    bout.fight().cast("Potion", target=friend)
    assert bout.ben.log[-1] == "Hero uses Potion on Friend\n30 healed · 35 of 50 HP left"
    bout.refused("spent")
    bout.next_round()
    assert "no Potion left" in bout.refused("spent", "use", name="Potion", target=bout.hero)


def test_an_item_is_kept_if_the_action_is_called_off():
    bout = Bout(POTIONS)
    bout.cast("Potion", target=bout.hero, narration="Bottoms up")
    bout.gm.do("cancel")
    assert bout.sheet(bout.hero)["items"][0]["count"] == 1
