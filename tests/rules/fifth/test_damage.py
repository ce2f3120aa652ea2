import pytest

from tests.support.fifth import (
    aimed,
    damage,
    give,
    hero,
    kinds_asked,
    monster,
    save,
    table,
    tally,
    turn_of,
    weapon,
)


def trait(name, **modifier):
    return {"name": name, "cost": "passive", "modifiers": [{"to": "damage_taken"} | modifier]}


def test_a_bonus_comes_first_then_resistance_then_vulnerability():
    game = table()
    sheet = {"resistances": ["fire"], "vulnerabilities": ["Fire"]}
    ogre = monster(game, "Ogre", (3, 3), trait("Aura", amount=-5), hp=50, **sheet)
    assert game.gm.do("damage", token=ogre, amount=28, kind="Fire") == {"damage": 22}
    assert game.hp(ogre) == 28


def test_two_resistances_halve_once():
    game = table()
    ogre = monster(game, "Ogre", (3, 3), trait("Ward", change="resistance"), resistances=["fire"])
    game.gm.do("damage", token=ogre, amount=20, kind="fire")
    assert game.hp(ogre) == 20


def test_each_part_meets_its_own_resistance_and_half_is_rounded_once():
    game = table()
    storm = aimed("Storm", save("dex", 1, damage("5", "cold"), damage("7", "fire"), half=True))
    mira = hero(game, "Mira", (1, 1), storm)
    ogre = monster(game, "Ogre", (3, 3))
    imp = monster(game, "Imp", (3, 1), immunities=["fire"])
    game.ana.do("use", token=mira, name="Storm", target=ogre)
    game.ana.do("use", token=mira, name="Storm", target=imp)
    assert (game.hp(ogre), game.hp(imp)) == (24, 28)


def test_a_player_is_told_what_was_rolled_and_not_what_the_monster_resisted():
    game = table()
    mira = hero(game, "Mira", (1, 1), weapon())
    ghost = monster(game, "Ghost", (2, 1), ac=13, resistances=["slashing"])
    answer = game.ana.do("attack", token=mira, target=ghost, name="Sword", rolled=[12, 7])
    assert answer == {"hit": True, "critical": False, "total": 17, "damage": 10}
    assert game.hp(ghost) == 25
    assert game.ana.log[-1].endswith("7 + 3 = 10 slashing damage · real dice")
    assert "AC" not in game.ana.log[-1]
    assert "against AC 13" in game.gm.log[-1]
    assert "resists slashing: takes 5" in game.gm.log[-1]
    changes = [[c["change"] for c in it.cues if c["kind"] == "hp"] for it in (game.ana, game.gm)]
    assert changes == [[-10], [-5]]


def test_an_unknown_kind_of_damage_is_refused_and_a_player_deals_none():
    game = table()
    mira = hero(game, "Mira", (1, 1))
    assert "fire" in game.gm.refused("invalid", "damage", token=mira, amount=3, kind="fier")
    game.ana.refused("forbidden", "damage", token=mira, amount=3)


def test_temporary_hp_go_first():
    game = table()
    mira = hero(game, "Mira", (1, 1))
    game.gm.do("edit_token", token=mira, temp_hp=5)
    game.gm.do("damage", token=mira, amount=7)
    assert (game.hp(mira), game.state.tokens[mira].temp_hp) == (18, 0)


@pytest.mark.parametrize(("choice", "held"), [("decline", 5), ("take", 4)])
def test_more_temporary_hp_leave_a_choice_and_never_add_up(choice, held):
    game = table()
    ward = {"name": "Ward", "effects": [{"do": "heal", "dice": 4, "temporary": True}]}
    mira = hero(game, "Mira", (1, 1), ward)
    game.gm.do("edit_token", token=mira, temp_hp=5)
    assert "pending" in game.ana.do("use", token=mira, name="Ward")
    game.ana.answer(mira, choice)
    assert game.state.tokens[mira].temp_hp == held


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize(("amount", "left"), [(18, ["Dead"]), (17, ["Unconscious", "Prone"])])
def test_what_is_left_over_kills_if_it_is_the_whole_maximum(amount, left, by_hand):
    game = table()
    mira = hero(game, "Mira", (1, 1), hp=12)
    game.gm.do("edit_token", token=mira, hp=6)
    if by_hand:
        game.gm.do("edit_token", token=mira, hp_change=-amount)
    else:
        game.gm.do("damage", token=mira, amount=amount)
    assert game.conditions(mira) == left


@pytest.fixture
def dying():
    game = table()
    game.wolf = monster(game, "Wolf", (2, 1), weapon("Bite", 20, damage("1")), initiative=25)
    game.mira = hero(game, "Mira", (1, 1))
    game.gm.do("start_combat")
    game.gm.do("damage", token=game.mira, amount=20)
    return game


def death_save(game, face):
    turn_of(game, game.mira)
    assert kinds_asked(game) == ["death_save"]
    game.ana.answer(game.mira, "roll", rolled=[face])


def test_a_one_is_two_failures_and_the_third_kills(dying):
    death_save(dying, 1)
    assert tally(dying, dying.mira)["failures"] == 2
    death_save(dying, 9)
    assert "Dead" in dying.conditions(dying.mira)
    dying.gm.do("end_turn")
    dying.gm.do("end_turn")
    assert dying.gm.view["turn"]["token"] == dying.wolf


def test_a_twenty_gives_one_hp(dying):
    death_save(dying, 4)
    death_save(dying, 20)
    assert (dying.hp(dying.mira), dying.conditions(dying.mira)) == (1, ["Prone"])
    assert "failures" not in tally(dying, dying.mira)


def test_three_successes_leave_it_stable_until_it_is_hurt_again(dying):
    for _ in range(3):
        death_save(dying, 10)
    assert "Stable" in dying.conditions(dying.mira)
    dying.gm.do("damage", token=dying.mira, amount=1)
    assert "Stable" not in dying.conditions(dying.mira)
    assert tally(dying, dying.mira)["failures"] == 1


def test_a_hit_is_one_failure_and_a_critical_two_which_the_gm_can_take_back(dying):
    game, mira = dying, dying.mira
    game.gm.do("edit_token", token=game.wolf, sheet={"features": [weapon("Bite", 20, damage("1"))]})
    game.gm.do("damage", token=mira, amount=3)
    assert tally(game, mira)["failures"] == 1
    assert game.gm.do("attack", token=game.wolf, target=mira, rolled=[5, 5])["critical"]
    assert "Dead" in game.conditions(mira)
    blow = next(line["blow"] for line in reversed(game.gm.view["log"]) if "blow" in line)
    game.gm.do("overrule", blow=blow, damage="none")
    assert (tally(game, mira)["failures"], "Dead" in game.conditions(mira)) == (1, False)


def test_healing_by_any_means_wakes_it(dying):
    death_save(dying, 4)
    dying.ana.do("edit_token", token=dying.mira, hp_change=3)
    assert dying.conditions(dying.mira) == ["Prone"]
    assert not tally(dying, dying.mira)


HOLD = aimed("Hold", save("wis", 30, give("Paralyzed", repeat=["turn_end"])), concentration=True)
CLOUD = {
    "name": "Cloud",
    "aim": "area",
    "range_ft": 60,
    "area": {"shape": "sphere", "feet": 10},
    "concentration": True,
    "effects": [{"do": "lay", "cost": 1}, save("con", 30, give("Poisoned"))],
}


@pytest.mark.parametrize(("amount", "dc"), [(21, 10), (22, 11), (100, 30)])
@pytest.mark.parametrize("short_by", [0, 1])
def test_concentration_is_against_half_the_damage_from_10_to_30(amount, dc, short_by):
    game = table()
    mira = hero(game, "Mira", (1, 1), HOLD, hp=200, saves={"con": dc - 10})
    ogre = monster(game, "Ogre", (3, 3))
    game.ana.do("use", token=mira, name="Hold", target=ogre)
    assert "pending" in game.gm.do("damage", token=mira, amount=amount)
    assert game.ana.prompt(mira)["kind"] == "concentration"
    game.ana.answer(mira, "roll", rolled=[10 - short_by])
    assert f"against {dc}" in "".join(game.ana.log)
    assert game.conditions(ogre) == ([] if short_by else ["Paralyzed"])


def test_losing_concentration_ends_its_areas_and_conditions_on_every_scene():
    game = table()
    mira = hero(game, "Mira", (1, 1), CLOUD)
    ogre = monster(game, "Ogre", (8, 8))
    game.ana.do("use", token=mira, name="Cloud", centre=(8, 8))
    assert (game.conditions(ogre), len(game.state.zones)) == (["Poisoned"], 1)
    game.ana.do("remove_condition", token=mira, name="Concentrating")
    assert (game.conditions(ogre), len(game.state.zones)) == ([], 0)


def test_a_second_spell_or_being_stunned_ends_the_first():
    game = table()
    mira = hero(game, "Mira", (1, 1), CLOUD, HOLD)
    ogre = monster(game, "Ogre", (8, 8))
    game.ana.do("use", token=mira, name="Cloud", centre=(8, 8))
    game.ana.do("use", token=mira, name="Hold", target=ogre)
    assert (game.conditions(ogre), len(game.state.zones)) == (["Paralyzed"], 0)
    game.gm.do("add_condition", token=mira, name="stunned")
    assert (game.conditions(ogre), game.conditions(mira)) == ([], ["stunned"])


def test_an_action_undoes_in_one_step_with_all_that_it_asked():
    game = table()
    mira = hero(game, "Mira", (1, 1), HOLD)
    ogre = monster(game, "Ogre", (8, 8))
    wolf = monster(game, "Wolf", (2, 1), weapon("Bite", 20))
    game.ana.do("use", token=mira, name="Hold", target=ogre)
    before = dict(game.state.tokens)
    game.gm.do("attack", token=wolf, target=mira, rolled=[10, 4])
    game.ana.answer(mira, "roll", rolled=[1])
    assert (game.hp(mira), game.conditions(ogre)) == (13, [])
    game.gm.do("undo")
    assert dict(game.state.tokens) == before
