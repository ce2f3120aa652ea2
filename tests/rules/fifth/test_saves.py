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
)

BLAST = {
    "name": "Blast",
    "level": 3,
    "aim": "area",
    "range_ft": 150,
    "area": {"shape": "sphere", "feet": 20},
    "effects": [save("dex", 15, damage("(2+up)d6", "fire"), half=True)],
}
SLOTS = {"slots": [0, 0, 2, 1]}
RESISTANCE = {
    "name": "Legendary Resistance",
    "cost": "free",
    "triggers": ["fails"],
    "when": {"tags": ["save"]},
    "limit": {"most": 1},
    "effects": [{"do": "amend", "way": "succeed"}],
}
COUNTER = aimed(
    "Counter", save("con", 15, {"do": "counter"}), cost="reaction", triggers=["spell"], level=0
)


def test_players_are_asked_at_once_monsters_just_roll_and_damage_is_rolled_once():
    game = table()
    mira = hero(game, "Mira", (0, 0), BLAST, casting=SLOTS)
    bran, cole = hero(game, "Bran", (9, 9), owner=game.ben), hero(game, "Cole", (10, 9))
    ogre = monster(game, "Ogre", (10, 10))
    game.ana.do("cast", token=mira, name="blast", level=4, centre=(10, 10), rolled=[6, 5, 4])
    assert (game.waiting, kinds_asked(game)) == (["Bran", "Cole"], ["save", "save"])
    game.ben.answer(bran, "roll", rolled=[20])
    game.rolls(1)
    game.ana.answer(cole, "roll", rolled=[2, 3], edge="advantage")
    assert [game.hp(it) for it in (bran, cole, ogre)] == [13, 5, 15]
    assert tally(game, mira)["spent"] == {"slot 4": 1}
    assert "".join(game.ana.log).count("6 + 5 + 4") == 1


def test_one_slot_a_turn_and_none_that_it_lacks():
    game = table()
    quick = BLAST | {"name": "Quick", "cost": "bonus"}
    mira = hero(game, "Mira", (0, 0), BLAST, quick, casting=SLOTS)
    monster(game, "Ogre", (19, 0))
    game.gm.do("start_combat")
    aim = {"token": mira, "centre": (10, 10)}
    game.ana.do("cast", name="Blast", **aim)
    assert "already spent a slot" in game.ana.refused("spent", "cast", name="Quick", **aim)
    for _ in range(2):
        turn_of(game, mira)
        game.ana.do("cast", name="Blast", **aim)
    assert tally(game, mira)["spent"] == {"slot 3": 2, "slot 4": 1}
    turn_of(game, mira)
    assert "no 3rd-level slot" in game.ana.refused("spent", "cast", name="Blast", **aim)


def test_a_wall_shelters_and_evasion_leaves_nothing_of_a_success():
    game = table()
    mira = hero(game, "Mira", (0, 0), BLAST, casting=SLOTS)
    evasion = {"name": "Evasion", "cost": "passive", "rules": ["evasion"]}
    spies = [monster(game, f"Spy {n}", (9, 9 + n), evasion) for n in range(2)]
    ogre = monster(game, "Ogre", (12, 10))
    game.gm.do("add_wall", points=[(12, 0), (12, 14)])
    game.rolls(20, 1, 4, 4)
    game.ana.do("cast", token=mira, name="Blast", centre=(10, 10))
    assert [game.hp(it) for it in (*spies, ogre)] == [30, 26, 30]


HOLD = aimed(
    "Hold",
    save("wis", 15, give("Paralyzed", repeat=["turn_end"])),
    concentration=True,
    rounds=10,
    when={"types": ["humanoid"]},
)


def test_a_save_is_repeated_as_its_turn_ends_and_the_spell_ends_with_it():
    game = table()
    mira, thug = hero(game, "Mira", (0, 0), HOLD), monster(game, "Thug", (5, 5))
    game.gm.do("start_combat")
    game.rolls(3)
    game.ana.do("use", token=mira, name="Hold", target=thug)
    for face, left in ((14, ["Paralyzed"]), (15, [])):
        game.rolls(face)
        turn_of(game, mira)
        assert game.conditions(thug) == left
    assert game.conditions(mira) == []


def test_a_player_finds_out_only_by_trying_that_a_monster_is_of_the_wrong_type():
    game = table()
    mira, imp = hero(game, "Mira", (0, 0), HOLD), monster(game, "Imp", (5, 5), type="fiend")
    game.gm.refused("forbidden", "use", token=mira, name="Hold", target=imp)
    game.ana.do("use", token=mira, name="Hold", target=imp)
    assert "Imp is unaffected" in game.ana.log


def test_the_gm_can_overrule_a_save_either_way():
    game = table()
    mira, thug = hero(game, "Mira", (0, 0), HOLD), monster(game, "Thug", (5, 5))
    game.rolls(20)
    game.ana.do("use", token=mira, name="Hold", target=thug)
    [blow] = [line["blow"] for line in game.gm.view["log"] if "blow" in line]
    game.gm.do("overrule", blow=blow, damage="full")
    assert (game.conditions(thug), game.conditions(mira)) == (["Paralyzed"], ["Concentrating"])
    game.gm.do("overrule", blow=blow, damage="none")
    assert game.conditions(thug) == []


def test_legendary_resistance_is_offered_for_a_failed_save_while_it_lasts():
    game = table()
    mira, lord = hero(game, "Mira", (0, 0), HOLD), monster(game, "Lord", (5, 5), RESISTANCE)
    game.rolls(3)
    game.ana.do("use", token=mira, name="Hold", target=lord)
    assert "Legendary" not in str(game.ana.view)
    game.gm.answer(lord, "Legendary Resistance")
    assert game.conditions(lord) == []
    game.rolls(3)
    game.ana.do("use", token=mira, name="Hold", target=lord)
    assert game.conditions(lord) == ["Paralyzed"]


def test_a_hidden_monster_keeps_nobody_waiting():
    game = table()
    mira = hero(game, "Mira", (0, 0), BLAST, casting=SLOTS)
    lord = monster(game, "Lord", (9, 9), RESISTANCE, COUNTER, hidden=True)
    game.rolls(1, 4, 4)
    assert game.ana.do("cast", token=mira, name="Blast", centre=(9, 9)) == {}
    assert (game.hp(lord), game.ana.log[-1]) == (26, "Mira casts Blast")


@pytest.mark.parametrize(("face", "hp", "spent"), [(14, 30, None), (15, 22, {"slot 3": 1})])
def test_a_countered_spell_fails_and_keeps_its_slot(face, hp, spent):
    game = table()
    mira = hero(game, "Mira", (0, 0), BLAST, casting=SLOTS)
    mage = monster(game, "Mage", (9, 9), COUNTER)
    game.ana.do("cast", token=mira, name="Blast", centre=(9, 9))
    game.gm.answer(mage, "Counter")
    game.rolls(1, 4, 4)
    game.ana.answer(mira, "roll", rolled=[face])
    assert (game.hp(mage), tally(game, mira).get("spent")) == (hp, spent)


def test_a_breath_recharges_on_a_d6_that_only_the_gm_sees():
    game = table()
    breath = BLAST | {"level": None, "limit": {"back": "recharge", "recharge": 5}}
    drake = monster(game, "Drake", (0, 0), breath, initiative=30)
    hero(game, "Mira", (19, 0))
    game.gm.do("start_combat")
    aim = {"token": drake, "name": "Blast", "centre": (9, 9)}
    game.gm.do("use", **aim)
    game.rolls(4)
    turn_of(game, drake)
    assert game.gm.refused("spent", "use", **aim) == "Blast has not recharged."
    game.rolls(5)
    turn_of(game, drake)
    game.gm.do("use", **aim)
    assert "recharge" not in "".join(game.ana.log)


def test_legendary_actions_are_taken_on_others_turns_and_come_back_on_its_own():
    game = table()
    mira = hero(game, "Mira", (0, 0))
    glare = aimed("Glare", damage("1"), cost="legendary", price=2)
    lord = monster(game, "Lord", (5, 5), glare, legendary=3)
    game.gm.do("start_combat")
    aim = {"token": lord, "name": "Glare", "target": mira}
    for _ in range(2):
        game.gm.do("use", **aim)
        game.gm.refused("spent", "use", **aim)
        turn_of(game, mira)
    assert game.hp(mira) == 18


def test_the_gms_own_area_is_saved_against_by_these_rules():
    game = table()
    mira = hero(game, "Mira", (0, 0), resistances=["fire"], saves={"dex": 5})
    effect = {"damage": "12", "damage_type": "Fire", "condition": "Restrained", "save": {}}
    game.gm.do("add_area", centre=(3, 0), radius_ft=5, effect=effect)
    game.ana.do("move", token=mira, to=(3, 0))
    game.ana.answer(mira, "roll", rolled=[6])
    assert (game.hp(mira), game.conditions(mira), game.at(mira)) == (14, ["Restrained"], (2, 0))
    game.gm.do("place", token=mira, to=(9, 9))
    assert game.conditions(mira) == []


def test_a_flyer_that_is_knocked_prone_falls():
    game = table()
    mira = hero(game, "Mira", (0, 0), aimed("Trip", give("Prone")))
    bat = game.add("Bat", (3, 3), gait="fly", altitude_ft=20, hp=30)
    game.rolls(3, 4)
    game.ana.do("use", token=mira, name="Trip", target=bat)
    assert (game.state.tokens[bat].altitude_ft, game.hp(bat)) == (0, 23)


def test_two_causes_of_one_condition_each_have_their_own_end():
    game = table()
    web = aimed("Web", give("Restrained"), concentration=True)
    mira, thug = hero(game, "Mira", (0, 0), web), monster(game, "Thug", (5, 5))
    game.gm.do("add_condition", token=thug, name="Restrained")
    game.ana.do("use", token=mira, name="Web", target=thug)
    game.ana.do("remove_condition", token=mira, name="Concentrating")
    assert game.conditions(thug) == ["Restrained"]


def test_those_who_touch_the_corner_of_a_sphere_have_no_cover_from_each_other():
    game = table()
    mira = hero(game, "Mira", (0, 0), BLAST, casting=SLOTS)
    for at in ((9, 9), (10, 9), (9, 10), (10, 10), (11, 9), (12, 9), (11, 10)):
        monster(game, f"Rat at {at[0]} {at[1]}", at)
    game.ana.do("cast", token=mira, name="Blast", centre=(10, 10))
    covered = [line.partition("’")[0] for line in game.gm.log if "half cover" in line]
    assert covered == ["Rat at 12 9"]
