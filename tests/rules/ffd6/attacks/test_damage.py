"""From the damage rolled to the damage taken, and how the log tells it."""

import pytest

from tests.rules.ffd6.bout import FIRE, Bout

FLAME = {"weapon": {"name": "Flame", "element": "fire"}}
WEAK = {"affinities": {"fire": "weakness"}}
UNUSUAL = {"properties": ["unusual_defense"]}


@pytest.mark.parametrize(("multiplier", "damage"), [(1, 15 + 9), (2, 30 + 9)])
def test_a_hit_deals_pwr_times_the_multiplier_plus_the_same_dice(multiplier, damage):
    bout = Bout({"weapon": {"multiplier": multiplier}})
    assert bout.attack(4, 5)["damage"] == bout.lost(bout.ogre) == damage


@pytest.mark.parametrize(
    ("affinity", "plain", "critical"),
    [("weakness", 48, 108), ("vulnerable", 36, 94), ("resistance", 12, 27), ("immunity", 0, 0)],
)
def test_affinities_with_and_without_a_critical(affinity, plain, critical):
    bout = Bout(FLAME, {"affinities": {"fire": affinity}})
    assert (bout.attack(4, 5)["damage"], bout.attack(6, 6)["damage"]) == (plain, critical)


def test_an_affinity_is_for_its_own_element_only():
    assert Bout(FLAME, {"affinities": {"ice": "weakness"}}).attack(4, 5)["damage"] == 24


def test_critical_and_weakness_is_200_percent_against_unusual_defense():
    assert Bout(FLAME, WEAK | UNUSUAL).attack(6, 6)["damage"] == 54


def test_the_cap_is_500_percent():
    bout = Bout(FLAME, WEAK)
    bout.set(statuses=[{"name": "Berserk", "percent": 200}])
    bout.give(bout.hero, "Berserk")
    assert bout.attack(6, 6)["damage"] == 135
    assert "× 500% (critical, fire weakness, Berserk; the cap on 600%)" in bout.gm.log[-1]


def test_each_halving_applies_and_all_come_before_armour():
    ogre = {"affinities": {"fire": "resistance"}, "properties": ["unusual_defense", "swarm"]}
    assert Bout(FLAME, ogre | {"arm": 1}).attack(4, 5)["damage"] == 24 // 8 - 1


@pytest.mark.parametrize(("target", "damage"), [("single", 12), ("group", 24), ("local", 24)])
def test_a_swarm_halves_only_a_single_target_attack(target, damage):
    bout = Bout({"spells": [FIRE | {"target": target}]}, {"properties": ["swarm"]})
    bout.cast("Fire", 4, 5)
    assert bout.lost(bout.ogre) == damage


@pytest.mark.parametrize(
    ("against", "statuses", "damage"),
    [
        ("arm", [], 20),
        ("marm", [], 16),
        ("nothing", [], 24),
        ("arm", ["Armor Break"], 22),
        ("arm", ["Protect"], 10),
        ("arm", ["Shell"], 20),
        ("marm", ["Shell"], 8),
        ("marm", ["Protect"], 16),
        ("marm", ["Shell", "Defending"], 4),
        ("marm", ["Protect", "Defending"], 8),
        ("nothing", ["Protect", "Shell", "Defending"], 12),
    ],
)
def test_armour_then_protect_shell_and_defend(against, statuses, damage):
    bout = Bout({"spells": [FIRE | {"against": against}]}, {"arm": 4, "marm": 8})
    bout.give(bout.ogre, *statuses)
    assert bout.cast("Fire", 4, 5)["damage"] == damage


@pytest.mark.parametrize(
    ("statuses", "damage"), [([], 100), (["Defending"], 50), (["Defending", "Protect"], 25)]
)
def test_the_worked_case(statuses, damage):
    bout = Bout(FLAME, WEAK | {"arm": 8})
    bout.give(bout.ogre, *statuses)
    assert bout.attack(6, 6)["damage"] == damage


def test_it_is_rounded_down_once_at_the_end_to_no_less_than_nothing():
    assert Bout({"weapon": {"multiplier": 1.5}}).attack(6, 6)["damage"] == 69
    bout = Bout(ogre=UNUSUAL | {"arm": 3})
    bout.give(bout.ogre, "Armor Break")
    assert bout.attack(4, 4)["damage"] == 10  # 11.5 − 1.5
    bout.edit(bout.ogre, arm=99)
    assert (bout.attack(4, 4)["damage"], bout.lost(bout.ogre)) == (0, 10)


def test_worn_armour_counts_until_it_is_broken():
    bout = Bout(ogre={"arm": 1, "equipment": [{"arm": 4}, {"arm": 9, "properties": ["broken"]}]})
    assert bout.attack(4, 5)["damage"] == 19


@pytest.mark.parametrize("effect", ["damage", "none"])
def test_immunity_stops_the_effects_too(effect):
    spell = FIRE | {"effect": effect, "status": "Seal", "knockback": "short"}
    bout = Bout({"spells": [spell]}, {"affinities": {"fire": "immunity"}})
    bout.cast("Fire", 4, 5)
    assert (bout.lost(bout.ogre), bout.conditions(bout.ogre), bout.at(bout.ogre)) == (0, [], (2, 5))
    assert "no effect" in bout.ana.log[-1].lower()


def test_absorb_heals_half_of_what_was_rolled_before_multipliers_and_armour():
    bout = Bout(FLAME, {"affinities": {"fire": "absorb"}, "arm": 8}, hp=100, max_hp=120)
    bout.attack(6, 6)
    assert bout.hp(bout.ogre) == 113
    bout.ana.answer(bout.hero, "decline")
    bout.attack(4, 5)
    assert bout.hp(bout.ogre) == 120


def test_the_log_gives_every_step():
    bout = Bout(FLAME | {"acc": 2}, WEAK | {"arm": 8}, shown=True)
    bout.give(bout.ogre, "Protect")
    bout.attack(rolled=[6, 6])
    assert bout.ben.log[-1].splitlines() == [
        "Hero attacks Ogre · Flame",
        "6 + 6 + 2 ACC = 14 against AVD 7 · critical hit · real dice",
        "Rolled PWR 15 × 1 + 6 + 6 = 27",
        "× 400% (critical, fire weakness) = 108",
        "− ARM 8 = 100",
        "÷ 2 (Protect) = 50",
        "50 damage · 150 of 200 HP left",
    ]


@pytest.mark.parametrize(
    "ogre", [WEAK | {"arm": 5}, {"properties": ["swarm"]}, {"affinities": {"fire": "immunity"}}]
)
def test_the_preview_gives_the_damage_that_a_seven_deals(ogre):
    bout = Bout(FLAME | {"acc": 1}, ogre, shown=True)
    bout.set(statuses=[{"name": "Berserk", "percent": 150, "pwr": 2}])
    bout.give(bout.hero, "Berserk")
    foretold = dict(bout.card()["rows"])["On a 7"]
    assert foretold == f"{bout.attack(3, 4)['damage']} damage"


@pytest.mark.parametrize(("ruling", "lost"), [("none", 0), ("half", 20), ("full", 40), (7, 7)])
def test_the_gm_overrules_a_hit(ruling, lost):
    bout = Bout(FLAME, WEAK | {"arm": 8})
    bout.attack(4, 5)
    bout.overrule(ruling)
    assert bout.lost(bout.ogre) == lost


def test_the_gm_turns_a_miss_into_a_hit_that_goes_through_every_step():
    bout = Bout(FLAME, WEAK | {"arm": 8})
    assert not bout.attack(1, 2)["hit"]
    bout.overrule("full")
    assert bout.lost(bout.ogre) == 18 * 2 - 8


@pytest.mark.parametrize("affinity", ["absorb", "immunity"])
@pytest.mark.parametrize(("ruling", "hp"), [("none", 100), ("full", 76)])
def test_the_gm_overrules_an_affinity(affinity, ruling, hp):
    bout = Bout(FLAME, {"affinities": {"fire": affinity}}, hp=100, max_hp=200)
    bout.attack(4, 5)
    bout.overrule(ruling)
    assert bout.hp(bout.ogre) == hp
