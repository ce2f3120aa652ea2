"""Rolling to hit, criticals, Limit Breaks and counterattacks."""

from itertools import product

import pytest

from tests.rules.ffd6.bout import BOW, FIRE, Bout

SKEWER = {"limit_break": {"name": "Skewer", "multiplier": 3}}
COUNTERS = {"combat_abilities": ["counterattack"]}
SLOW_FIRE = FIRE | {"speed": "slow"}


@pytest.mark.parametrize(("faces", "hit"), [((3, 4), False), ((4, 4), True)])
def test_it_must_beat_avd_and_a_tie_misses(faces, hit):
    bout = Bout({"acc": 2}, {"avd": 9})
    assert bout.attack(*faces)["hit"] == bool(bout.lost(bout.ogre)) == hit


def test_speed_break_halves_avd():
    bout = Bout(ogre={"avd": 9})
    bout.give(bout.ogre, "Speed Break")
    assert (bout.attack(2, 2)["hit"], bout.attack(2, 3)["hit"]) == (False, True)


def test_two_sixes_always_hit_and_are_critical():
    result = Bout(ogre={"avd": 99}).attack(6, 6)
    assert (result["hit"], result["critical"], result["damage"]) == (True, True, 54)


@pytest.mark.parametrize(("avd", "critical"), [(9, True), (10, False)])
def test_a_widened_critical_must_still_beat_avd(avd, critical):
    result = Bout({"crit_from": 10}, {"avd": avd}).attack(4, 6)
    assert (result["hit"], result["critical"]) == (critical, critical)


def test_any_two_dice_of_an_enhanced_roll_make_the_critical_and_all_three_add():
    result = Bout({"crit_from": 10}).attack(4, 2, 6, enhanced=True)
    assert (result["critical"], result["total"], result["damage"]) == (True, 12, 54)
    assert not Bout({"crit_from": 10}).attack(4, 4, 5, enhanced=True)["critical"]
    enhanced = {"weapon": {"properties": ["enhanced"]}}
    assert Bout(enhanced, {"avd": 99}).attack(6, 1, 6)["critical"]


@pytest.mark.parametrize("avd", [3, 9, 20])
def test_the_odds_on_the_card_are_the_share_of_rolls_that_hit(avd):
    bout = Bout({"acc": 1}, {"avd": avd}, shown=True, hp=9999)
    foretold = bout.card()["headline"]
    hits = sum(bout.attack(*faces)["hit"] for faces in product(range(1, 7), repeat=2))
    assert foretold == f"{round(100 * hits / 36)}% to hit"


def test_an_impossible_face_is_refused_and_costs_nothing():
    bout = Bout().fight()
    bout.ana.refused("invalid", "attack", token=bout.hero, target=bout.ogre, rolled=[7, 1])
    assert bout.attack(rolled=[4, 5])["damage"] == 24
    assert "standard action" in bout.refused("spent")


def test_a_broken_weapon_or_none_is_a_bare_hand():
    broken = {"multiplier": 3, "properties": ["broken"]}
    assert [Bout({"weapon": w}).attack(4, 5)["damage"] for w in (broken, None)] == [24, 24]


def test_a_critical_offers_a_limit_break_which_the_gm_confirms():
    bout = Bout(SKEWER)
    bout.attack(5, 6)
    assert bout.waiting == []
    bout.attack(6, 6)
    bout.ana.answer(bout.hero, "unleash", rolled=[1, 2])
    prompt = bout.ana.prompt(bout.hero)["id"]
    bout.ana.refused("forbidden", "answer", prompt=prompt, choice="confirm")
    assert bout.gm.answer(bout.hero, "confirm")["damage"] == 48
    assert bout.waiting == []


@pytest.mark.parametrize("asks_the_gm", [False, True])
def test_either_can_turn_a_limit_break_down(asks_the_gm):
    bout = Bout(SKEWER)
    bout.attack(6, 6)
    if asks_the_gm:
        bout.ana.answer(bout.hero, "unleash")
    (bout.gm if asks_the_gm else bout.ana).answer(bout.hero, "decline")
    assert (bout.lost(bout.ogre), bout.waiting) == (54, [])


def test_with_no_limit_break_on_the_sheet_the_gm_says_what_it_does():
    bout = Bout()
    bout.attack(6, 6)
    bout.gm.answer(bout.hero, "unleash")
    assert bout.ana.log[-1] == "Hero makes a Limit Break · the GM says what it does"
    bout.ogre_acts("attack", 6, 6)
    assert bout.waiting == []


def test_a_limit_break_follows_an_attack_at_any_range():
    bout = Bout(SKEWER | {"weapon": BOW}, at=(18, 5))
    bout.attack(6, 6)
    assert bout.gm.answer(bout.hero, "unleash", rolled=[1, 2])["damage"] == 48


def test_a_counterattack_is_rolled_as_usual_once_between_turns():
    bout = Bout(ogre=COUNTERS)
    bout.give(bout.hero, "Haste")
    bout.fight().attack(4, 5)
    assert not bout.gm.answer(bout.ogre, "counter", rolled=[3, 4])["hit"]
    bout.attack(4, 5)
    assert bout.waiting == []
    bout.next_round()
    bout.attack(1, 2)
    bout.gm.answer(bout.ogre, "counter", rolled=[4, 4])
    assert bout.lost(bout.hero) == 13
    assert bout.ana.log[-1].startswith("Ogre counterattacks Hero")


def test_a_counterattack_can_be_saved_and_is_never_countered():
    bout = Bout(COUNTERS, COUNTERS)
    bout.give(bout.hero, "Haste")
    bout.fight().attack(4, 5)
    bout.gm.answer(bout.ogre, "decline")
    bout.attack(4, 5)
    bout.gm.answer(bout.ogre, "counter", rolled=[4, 4])
    assert (bout.lost(bout.hero), bout.waiting) == (13, [])


def test_no_counterattack_during_a_slow_action():
    bout = Bout(COUNTERS | {"spells": [SLOW_FIRE]}).fight()
    bout.cast("Fire")
    bout.gm.do("end_turn")
    bout.ogre_acts("attack", 4, 5)
    assert bout.waiting == []


@pytest.mark.parametrize("reason", ["Stop", "Staggered", "down", "out of reach", "surprise"])
def test_nor_from_one_that_cannot(reason):
    at = (9, 5) if reason == "out of reach" else (2, 5)
    bout = Bout({"weapon": BOW}, COUNTERS, at, hp=1 if reason == "down" else 99)
    bout.gm.do("start_combat", opening="heroes" if reason == "surprise" else None)
    if reason in ("Stop", "Staggered"):
        bout.give(bout.ogre, reason)
    assert bout.attack(4, 5)["hit"]
    assert bout.waiting == []


@pytest.mark.parametrize("spell", [FIRE, FIRE | {"effect": "none", "status": "Speed Break"}])
def test_only_a_magical_counterattack_answers_a_spell(spell):
    bout = Bout({"spells": [spell]}, COUNTERS | {"spells": [SLOW_FIRE], "mp": 6}).fight()
    bout.cast("Fire", 1, 2)
    assert bout.waiting == []
    bout.next_round()
    bout.edit(bout.ogre, combat_abilities=["magical_counterattack"])
    bout.cast("Fire", 1, 2)
    bout.gm.answer(bout.ogre, "Fire", rolled=[1, 2])
    assert (bout.lost(bout.hero), bout.sheet(bout.ogre)["mp"]) == (8, 0)


def test_one_that_is_stopped_while_it_is_asked_does_not_counter():
    bout = Bout(ogre=COUNTERS).fight()
    bout.attack(4, 5)
    bout.give(bout.ogre, "Stop")
    bout.gm.answer(bout.ogre, "counter", rolled=[4, 5])
    assert (bout.lost(bout.hero), bout.waiting) == (0, [])
