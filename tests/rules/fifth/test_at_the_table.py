"""Heroes and spells as they meet each other, real dice, and the GM's rulings."""

import pytest

from tests.support.fifth import (
    aimed,
    damage,
    give,
    hero,
    kinds_asked,
    monster,
    table,
    turn_of,
    weapon,
)


def add(game, hero_class, at=(1, 1), owner="ana", **fields):
    owner = owner and getattr(game, owner).id
    fields = {
        "name": hero_class.title(),
        "class": hero_class,
        "level": 5,
        "initiative": 20,
    } | fields
    return game.gm.do("add_hero", at=at, owner=owner, **fields)["id"]


def last_blow(game):
    return next(line for line in reversed(game.gm.view["log"]) if "blow" in line)


def test_two_effects_of_one_feature_both_count():
    game = table()
    monk, ogre = add(game, "monk"), monster(game, "Ogre", (2, 1), hp=99)
    game.gm.do("start_combat")
    strike = {"token": monk, "target": ogre, "name": "Unarmed Strike"}
    game.ana.do("attack", rolled=[15], **strike)
    game.rolls(1, 20)
    game.ana.answer(monk, "Stunning Strike")
    assert game.gm.view["tokens"][ogre]["move_points_left"] == 3
    game.ana.do("attack", rolled=[2, 15], **strike)
    assert "advantage: Exposed target" in last_blow(game)["text"]


def test_each_ray_takes_its_own_real_dice_whether_the_last_hit_or_not():
    game = table()
    rays = weapon("Rays", 0, damage("1d10"), targets=3, repeats=True)
    mira, ogre = hero(game, "Mira", (1, 1), rays), monster(game, "Ogre", (2, 1), hp=99)
    game.ana.do("attack", token=mira, target=ogre, name="Rays", rolled=[2, 9, 20, 3, 4, 15, 5])
    assert game.hp(ogre) == 99 - 7 - 5


@pytest.mark.parametrize("first", [[15], [15, 1]])
def test_a_rider_takes_real_dice_at_its_prompt(first):
    game = table()
    rogue, ogre = add(game, "rogue"), monster(game, "Ogre", (2, 1), hp=99)
    hero(game, "Bran", (3, 1))
    game.ana.do("attack", token=rogue, target=ogre, name="Shortsword", rolled=first)
    prompt = game.ana.prompt(rogue)["id"]
    assert "d6" in game.ana.refused(
        "invalid", "answer", prompt=prompt, choice="Sneak Attack", rolled=[7]
    )
    game.rolls(1)
    assert game.ana.answer(rogue, "Sneak Attack", rolled=[6, 5, 4])["damage"] == 1 + 4 + 15


def test_real_dice_are_refused_where_the_user_rolls_none():
    game = table()
    cleric, thug = add(game, "cleric"), monster(game, "Thug", (2, 1))
    game.ana.refused("invalid", "cast", token=cleric, name="Hold Person", target=thug, rolled=[20])


def test_a_player_sees_that_shield_has_stopped_the_darts():
    game = table()
    wizard, mage = add(game, "wizard"), game.gm.do("place_creature", name="Mage", at=(18, 1))["id"]
    game.ana.do("cast", token=wizard, name="Magic Missile", target=mage)
    assert [each["title"] for each in game.ana.view["pending"].values()] == ["The GM is deciding"]
    game.gm.answer(mage, "Shield")
    assert "stopped by Shield: takes 0" in game.ana.log[-1]


def test_a_countered_spell_is_not_the_turns_slot():
    game = table()
    wizard = add(game, "wizard")
    mage = game.gm.do("place_creature", name="Mage", at=(8, 1), initiative=1)["id"]
    game.gm.do("start_combat")
    game.ana.do("cast", token=wizard, name="Fireball", centre=(12, 1))
    game.gm.answer(mage, "Counterspell")
    game.ana.answer(wizard, "roll", rolled=[1])
    game.ana.do("cast", token=wizard, name="Misty Step", to=(1, 4))
    assert game.at(wizard) == (1, 4)


def test_the_gm_is_told_of_a_reaction_that_a_hidden_monster_was_not_offered():
    game = table()
    wizard = add(game, "wizard")
    game.gm.do("place_creature", name="Mage", at=(8, 1), hidden=True)
    assert game.ana.do("cast", token=wizard, name="Misty Step", to=(1, 4)) == {}
    assert "Mage is unseen, so it was not offered Counterspell" in game.gm.log
    assert "Mage" not in "".join(game.ana.log)


def test_a_miss_that_is_ruled_a_hit_tests_concentration():
    game = table()
    wizard, wolf = add(game, "wizard"), monster(game, "Wolf", (2, 1), weapon("Bite"))
    game.ana.do("cast", token=wizard, name="Web", centre=(10, 10))
    game.gm.do("attack", token=wolf, target=wizard, rolled=[2])
    assert last_blow(game)["rulings"] == {"none": "It misses", "full": "It hits"}
    assert "rulings" not in str(game.ana.view)
    game.gm.do("overrule", blow=last_blow(game)["blow"], damage="full")
    assert kinds_asked(game) == ["concentration"]


def test_a_ruling_on_a_harmless_save_speaks_of_no_damage():
    game = table()
    cleric, thug = add(game, "cleric"), monster(game, "Thug", (2, 1))
    game.rolls(1)
    game.ana.do("cast", token=cleric, name="Hold Person", target=thug)
    assert last_blow(game)["harmless"]
    game.gm.do("overrule", blow=last_blow(game)["blow"], damage="none")
    assert "The GM rules that Thug is spared" in game.ana.log


def test_a_second_concentration_save_lapses_with_the_spell():
    game = table()
    wizard = add(game, "wizard")
    game.ana.do("cast", token=wizard, name="Web", centre=(10, 10))
    for _ in range(2):
        game.gm.do("damage", token=wizard, amount=1)
    game.ana.answer(wizard, "roll", rolled=[1])
    assert list(game.ana.choices(wizard)) == ["decline"]


def test_a_death_save_can_be_made_with_no_fight():
    game = table()
    rogue = add(game, "rogue")
    game.ana.refused("invalid", "death_save", token=rogue)
    game.gm.do("damage", token=rogue, amount=game.hp(rogue))
    game.ana.do("death_save", token=rogue)
    game.ana.answer(rogue, "roll", rolled=[20])
    assert game.hp(rogue) == 1


def test_a_flyer_that_is_told_to_halt_stays_in_the_air():
    game = table()
    cleric = add(game, "cleric")
    bat = game.add("Bat", (3, 3), gait="fly", altitude_ft=20, initiative=1)
    game.gm.do("start_combat")
    game.rolls(1)
    game.ana.do("cast", token=cleric, name="Command", target=bat, option="Halt")
    turn_of(game, bat)
    shown = game.gm.view["tokens"][bat]
    assert (shown["altitude_ft"], shown["move_points_left"]) == (20, 0)


def test_a_grappler_is_warned_before_it_walks_further_than_it_can_drag():
    game = table()
    mira, thug = hero(game, "Mira", (5, 5)), monster(game, "Thug", (6, 5))
    game.gm.do("start_combat")
    game.rolls(1)
    game.ana.do("use", token=mira, name="Grapple", target=thug)
    assert "drag Thug 15 ft" in game.ana.refused("too_far", "move", token=mira, to=(1, 5))
    game.ana.do("move", token=mira, to=(2, 5))
    assert game.at(thug) == (3, 5)


def test_whoever_is_swallowed_goes_along_and_comes_out_when_its_captor_dies():
    game = table()
    mira = hero(game, "Mira", (5, 5))
    swallow = aimed("Swallow", give("Blinded", name="Swallowed", carried=True))
    worm = monster(game, "Worm", (6, 5), swallow)
    game.gm.do("use", token=worm, name="Swallow", target=mira)
    game.gm.do("move", token=worm, to=(12, 5))
    assert game.at(mira) == (12, 5)
    game.gm.do("remove_condition", token=mira, name="Swallowed")
    assert (game.conditions(mira), game.at(mira) != game.at(worm)) == ([], True)
    game.gm.do("use", token=worm, name="Swallow", target=mira)
    game.gm.do("damage", token=worm, amount=99)
    assert game.conditions(mira) == []


def test_a_private_roll_that_may_be_amended_stays_private():
    game = table()
    rogue = add(game, "rogue")
    game.gm.do("add_condition", token=rogue, name="Inspiration")
    game.gm.do("ask_roll", tokens=[rogue], of="perception", dc=25, private=True)
    game.ana.answer(rogue, "roll", rolled=[3])
    assert (kinds_asked(game), game.ben.view["pending"]) == (["amend"], {})


@pytest.mark.parametrize(("level", "outlasts"), [(1, False), (3, True)])
def test_hex_from_a_higher_slot_outlasts_a_short_rest(level, outlasts):
    game = table()
    mira = hero(game, "Mira", (1, 1), casting={"slots": [1, 0, 1]}, spells=[{"name": "Hex"}])
    game.ana.do("cast", token=mira, name="Hex", level=level, target=monster(game, "Thug", (2, 1)))
    game.gm.do("take_rest", kind="short")
    assert ("Concentrating" in game.conditions(mira)) == outlasts


def test_the_gm_is_asked_for_the_hit_dice_of_a_hero_with_no_player():
    game = table()
    cleric = add(game, "cleric", owner=None)
    game.gm.do("damage", token=cleric, amount=20)
    game.gm.do("take_rest", kind="short")
    assert kinds_asked(game) == ["hit_dice"]


def test_the_demos_second_fight_rolls_initiative_and_leaves_out_the_dead():
    game = table(demo=True)
    wolves = [it.id for it in game.state.tokens.values() if it.name.startswith("Wolf")]
    game.gm.do("for_each", tokens=wolves, command={"type": "damage", "amount": 99})
    game.gm.do("end_combat")
    game.gm.do("start_combat")
    assert "Mira’s initiative" in "".join(game.ana.log)
    assert {row["token"] for row in game.gm.view["turn"]["order"]}.isdisjoint(wolves)


def test_a_typed_in_heros_proficiency_follows_its_level():
    game = table()
    mira = hero(game, "Mira", (1, 1), level=9, proficient=["stealth"])
    assert game.ana.do("check", token=mira, of="stealth", rolled=[10])["total"] == 14


def test_one_who_is_enclosed_reaches_only_its_captor_and_no_area_reaches_it():
    game = table()
    mira, wizard = hero(game, "Mira", (5, 5), weapon()), add(game, "wizard", (0, 0))
    swallow = aimed("Swallow", give(name="Swallowed", rules=["enclosed"], carried=True))
    worm = monster(game, "Worm", (6, 5), swallow, hp=99)
    thug = monster(game, "Thug", (7, 5), weapon(), hp=99)
    game.gm.do("use", token=worm, name="Swallow", target=mira)
    game.ana.refused("in_cover", "attack", token=mira, target=thug)
    game.gm.refused("in_cover", "attack", token=thug, target=mira)
    assert game.ana.do("attack", token=mira, target=worm, rolled=[15, 1])["hit"]
    assert game.ana.do("cast", token=wizard, name="Fireball", centre=(7, 5)) == {}
    assert game.hp(mira) == 20
