"""Spells that are cast on creatures. The caster has +7 to hit, DC 15 and a modifier of +4."""

import pytest

from combat.rules.fifth.content.package import entries
from combat.rules.fifth.content.spells import spell
from tests.support.fifth import hero, kinds_asked, monster, table, tally, turn_of, weapon
from tests.support.fifth_spells import (
    answer_all,
    cast,
    drop_concentration,
    duel,
    mage,
    token_of,
    wits,
)


def threatened(*spells, **sheet):
    """The ogre has a sword of +5 and 1d8+3, and the caster AC 10 and 20 HP."""
    game = table()
    mira = mage(game, *spells, **sheet)
    return game, mira, monster(game, "Ogre", (6, 5), weapon(), **wits("Magic Missile", "Bless"))


def swing(game, ogre, target, *faces):
    game.rolls(*faces)
    return game.gm.do("attack", token=ogre, target=target, name="Sword")


def test_the_header_is_read_from_the_package():
    web, alarm = spell("WEB"), spell("Alarm")
    assert (web.level, web.range_ft, web.rounds, web.concentration) == (2, 60, 600, True)
    assert (alarm.cost, "ritual" in alarm.tags, "abjuration" in alarm.tags) == ("long", True, True)
    assert [spell(it).cost for it in ("Shield", "hunter's mark")] == ["reaction", "bonus"]
    assert spell("Sword") is None


def test_text_that_went_astray_is_shown_with_its_own_spell():
    assert "Steed" not in spell("Fireball").text
    assert "Otherworldly Slam" in spell("Find Steed").text
    assert spell("Find the Path").text.endswith("most direct.")


def test_the_list_is_searched_by_name_class_and_level():
    game = table()

    def names(**fields):
        return [each["name"] for each in game.ana.ask("spells", **fields)["spells"]]

    assert len(names()) == 339
    assert names(search="fire", level=3) == ["Fireball"]
    assert names(search="shield")[:2] == ["Shield", "Shield of Faith"]
    assert names(**{"class": "Paladin", "search": "smite", "level": 1}) == [
        "Divine Smite",
        "Searing Smite",
    ]
    listed = {it["name"]: it["automated"] for it in game.ana.ask("spells", level=0)["spells"]}
    assert (listed["Fire Bolt"], listed["Mending"]) == (True, False)


@pytest.mark.parametrize(("level", "dealt"), [(1, 3), (5, 6), (11, 9), (17, 12)])
def test_a_cantrip_grows_with_its_caster(level, dealt):
    game = table()
    mira, ogre = mage(game, "Fire Bolt", level=level), monster(game, "Ogre", (9, 5))
    assert cast(game, mira, "Fire Bolt", 15, 3, 3, 3, 3, target=ogre)["damage"] == dealt


def test_darts_go_to_one_target_or_to_several():
    game, mira, ogre = duel("Magic Missile")
    wolf = monster(game, "Wolf", (8, 8))
    cast(game, mira, "Magic Missile", 2, target=ogre, level=2)
    cast(game, mira, "Magic Missile", 4, targets=[ogre, wolf, wolf])
    assert (game.hp(ogre), game.hp(wolf)) == (200 - 4 * 3 - 5, 20)


def test_each_ray_is_an_attack_of_its_own():
    game, mira, ogre = duel("Scorching Ray", at=(9, 5))
    cast(game, mira, "Scorching Ray", 15, 1, 2, 1, 15, 3, 4, target=ogre)
    assert game.hp(ogre) == 190


def test_healing_grows_with_the_slot():
    game, mira, _ = duel("Cure Wounds")
    game.gm.do("damage", token=mira, amount=19)
    cast(game, mira, "Cure Wounds", 1, 2, 3, 4, target=mira, level=2)
    assert game.hp(mira) == 15


@pytest.mark.parametrize(
    ("d20", "offered"), [(4, False), (5, True), (9, True), (10, False), (20, False)]
)
def test_shield_is_offered_only_when_it_would_turn_the_hit(d20, offered):
    game, mira, ogre = threatened("Shield")
    swing(game, ogre, mira, d20, 1, 1)
    assert game.waiting == ["Mira"] * offered
    if offered:
        game.ana.answer(mira, "Shield")
        assert (game.hp(mira), tally(game, mira)["spent"]) == (20, {"slot 1": 1})


def test_shield_is_not_offered_with_no_slot_and_ends_as_the_next_turn_starts():
    game, mira, ogre = threatened("Shield", casting={"slots": [1]})
    game.gm.do("start_combat")
    turn_of(game, ogre)
    swing(game, ogre, mira, 6)
    game.ana.answer(mira, "Shield")
    turn_of(game, mira)
    assert game.conditions(mira) == []
    turn_of(game, ogre)
    swing(game, ogre, mira, 6, 1)
    assert (game.waiting, game.hp(mira)) == ([], 16)


def test_shield_stops_magic_missile_and_answers_no_other_spell():
    game, mira, ogre = threatened("Shield")
    cast(game, ogre, "Bless", target=mira)
    assert game.waiting == []
    cast(game, ogre, "Magic Missile", target=mira)
    game.ana.answer(mira, "Shield")
    assert game.hp(mira) == 20


@pytest.mark.parametrize(("d20", "hp", "spent"), [(14, 20, {}), (15, 14, {"slot 1": 1})])
def test_counterspell_calls_for_a_constitution_save_and_leaves_the_slot(d20, hp, spent):
    game, mira, ogre = threatened("Counterspell")
    cast(game, ogre, "Magic Missile", d20, 1, target=mira)
    game.ana.answer(mira, "Counterspell")
    assert (game.hp(mira), tally(game, ogre).get("spent", {})) == (hp, spent)
    assert tally(game, mira)["spent"] == {"slot 3": 1}


@pytest.mark.parametrize("why", ["far", "hidden", "invisible", "ally", "no slot", "no spell"])
def test_counterspell_is_offered_only_when_it_applies(why):
    game = table()
    slots = {"casting": {"slots": [4, 4]}} if why == "no slot" else {}
    mira, at = mage(game, "Counterspell", **slots), (18, 5) if why == "far" else (6, 5)
    make = hero if why == "ally" else monster
    other = make(game, "Other", at, weapon(), **wits("Bless"))
    if why == "hidden":
        game.gm.do("edit_token", token=other, hidden=True)
    if why == "invisible":
        game.gm.do("add_condition", token=other, name="Invisible")
    if why == "no spell":
        swing(game, other, mira, 15, 1)
    else:
        cast(game, other, "Bless", target=other)
    assert game.waiting == []


def test_hold_person_holds_until_a_save_and_the_spell_then_ends():
    game, mira, ogre = duel("Hold Person")
    game.gm.do("start_combat")
    cast(game, mira, "Hold Person", 1, target=ogre)
    game.rolls(14)
    turn_of(game, mira)
    assert game.conditions(ogre) == ["Paralyzed"]
    game.rolls(15)
    turn_of(game, mira)
    assert (game.conditions(ogre), game.conditions(mira)) == ([], [])


def test_hold_person_does_nothing_to_a_beast_and_still_costs_the_slot():
    game, mira, wolf = duel("Hold Person", type="beast")
    game.ana.do("cast", token=mira, name="Hold Person", target=wolf)
    assert (game.conditions(wolf), tally(game, mira)["spent"]) == ([], {"slot 2": 1})


def test_two_blessings_count_once_and_each_lasts_as_long_as_its_caster_holds_it():
    game, mira, ogre = duel("Bless")
    cleric = mage(game, "Bless", at=(4, 4), name="Odo")
    for caster in (mira, cleric):
        cast(game, caster, "Bless", target=mira)
    game.rolls(10, 3, 1)
    assert game.ana.do("attack", token=mira, target=ogre, name="Staff")["total"] == 10 + 3 + 3
    drop_concentration(game, cleric)
    assert "Bless" in game.conditions(mira)


def test_hex_adds_to_hits_on_its_bearer_alone_and_can_be_moved():
    game, mira, ogre = duel("Hex")
    wolf = monster(game, "Wolf", (5, 6))

    def dealt(target):
        return game.ana.do("attack", token=mira, target=target, name="Staff", rolled=[15, 1])[
            "damage"
        ]

    cast(game, mira, "Hex", 5, 6, target=ogre)
    assert (dealt(ogre), dealt(wolf)) == (6, 1)
    game.ana.do("use", token=mira, name="Move Hex", target=wolf)
    assert (dealt(ogre), dealt(wolf), game.conditions(ogre)) == (1, 7, [])


def test_a_smite_is_offered_on_a_hit_and_doubles_with_a_critical():
    game, mira, ogre = duel("Divine Smite", type="undead")
    game.rolls(*[2] * 12)
    game.ana.do("attack", token=mira, target=ogre, name="Staff", rolled=[20])
    assert kinds_asked(game) == ["rider"]
    game.ana.answer(mira, "Divine Smite", level=2)
    assert (game.hp(ogre), tally(game, mira)["spent"]) == (200 - 2 * 2 * 5, {"slot 2": 1})


def test_a_smite_can_be_cast_by_hand_after_a_hit():
    game, mira, ogre = duel("Divine Smite")
    cast(game, mira, "Divine Smite", 3, 4, target=ogre)
    assert game.hp(ogre) == 193


def test_searing_smite_burns_until_a_save():
    game, mira, ogre = duel("Searing Smite")
    game.gm.do("start_combat")
    game.ana.do("attack", token=mira, target=ogre, name="Staff", rolled=[15, 1, 1])
    game.ana.answer(mira, "Searing Smite")
    game.rolls(4, 20)
    game.gm.do("end_turn")
    assert (game.hp(ogre), game.conditions(ogre)) == (194, [])


def test_true_strike_swings_a_weapon_by_the_casting_ability():
    game, mira, ogre = duel("True Strike", vulnerabilities=["radiant"])
    result = cast(game, mira, "True Strike", 10, 2, 3, target=ogre)
    assert (result["total"], game.hp(ogre)) == (17, 200 - 2 * (2 + 4 + 3))


def test_shillelagh_and_magic_weapon_change_attacks():
    game, mira, ogre = duel("Shillelagh", "Magic Weapon")
    cast(game, mira, "Shillelagh")
    cast(game, mira, "Magic Weapon", target=mira, level=3)
    result = game.ana.do(
        "attack", token=mira, target=ogre, name="Shillelagh Strike", rolled=[10, 10]
    )
    assert (result["total"], result["damage"]) == (19, 16)


def test_mirror_image_takes_three_hits():
    game, mira, ogre = threatened("Mirror Image")
    cast(game, mira, "Mirror Image")
    assert not swing(game, ogre, mira, 20, 1, 1, 3)["hit"]
    assert swing(game, ogre, mira, 15, 2, 2, 1)["damage"] == 4
    assert [swing(game, ogre, mira, 15, *d6s)["hit"] for d6s in ((6, 6), (3,))] == [False, False]
    assert (game.conditions(mira), game.hp(mira)) == ([], 16)


@pytest.mark.parametrize(("senses", "total"), [({}, 7), ({"blindsight": 10}, 20)])
def test_blur_does_not_fool_blindsight(senses, total):
    game, mira, _ = duel("Blur")
    bat = monster(game, "Bat", (5, 6), weapon(), senses=senses)
    cast(game, mira, "Blur")
    assert swing(game, bat, mira, 15, 2)["total"] == total


def test_sanctuary_turns_an_attack_aside_until_its_bearer_attacks():
    game, mira, ogre = threatened("Sanctuary")
    cast(game, mira, "Sanctuary", target=mira)
    swing(game, ogre, mira, 14)
    assert game.hp(mira) == 20
    swing(game, ogre, mira, 15, 15, 1)
    assert game.hp(mira) == 16
    game.ana.do("attack", token=mira, target=ogre, name="Staff")
    assert game.conditions(mira) == []


def test_invisibility_ends_with_an_attack():
    game, mira, ogre = duel("Invisibility")
    cast(game, mira, "Invisibility", target=mira)
    assert token_of(game, mira).invisible
    assert (
        game.ana.do("attack", token=mira, target=ogre, name="Staff", rolled=[2, 12])["total"] == 15
    )
    assert game.conditions(mira) == []


def test_haste_gives_an_action_and_leaves_lethargy():
    game, mira, ogre = duel("Haste")
    game.gm.do("start_combat")
    cast(game, mira, "Haste", target=mira)
    turn_of(game, mira)
    for _ in range(2):
        game.ana.do("attack", token=mira, target=ogre, name="Staff")
    game.ana.refused("spent", "attack", token=mira, target=ogre, name="Staff")
    drop_concentration(game, mira)
    assert game.conditions(mira) == ["Lethargy", "Incapacitated"]


def test_mage_armor_goes_by_its_wearers_dexterity():
    game, mira, ogre = threatened("Mage Armor")
    bran = hero(game, "Bran", (6, 6), abilities={"dex": 16})
    cast(game, mira, "Mage Armor", target=bran)
    assert [swing(game, ogre, bran, d20)["hit"] for d20 in (10, 11)] == [False, True]


def test_aid_raises_hp_and_their_maximum():
    game, mira, _ = duel("Aid")
    cast(game, mira, "Aid", target=mira, level=3)
    assert (game.hp(mira), token_of(game, mira).max_hp) == (30, 30)


def test_fly_gives_flight_and_its_end_a_fall():
    game, mira, _ = duel("Fly")
    cast(game, mira, "Fly", target=mira)
    assert (token_of(game, mira).gait, token_of(game, mira).move_points) == ("fly", 12)
    game.ana.do("move", token=mira, to=(2, 2), altitude_ft=20)
    game.rolls(3, 4)
    drop_concentration(game, mira)
    now = token_of(game, mira)
    assert (now.gait, now.move_points, now.altitude_ft, now.hp) == ("walk", 6, 0, 13)


def test_feather_fall_is_offered_to_an_ally_of_one_who_falls():
    game, mira, _ = duel("Feather Fall")
    bran = mage(game, "Fly", at=(2, 2), name="Bran")
    cast(game, bran, "Fly", target=bran)
    game.gm.do("move", token=bran, to=(2, 3), altitude_ft=30)
    drop_concentration(game, bran)
    game.ana.answer(mira, "Feather Fall")
    assert (game.hp(bran), game.conditions(bran)) == (20, [])


def test_levitate_lifts_and_lets_down_gently():
    game, mira, ogre = duel("Levitate")
    cast(game, mira, "Levitate", 1, target=ogre)
    assert token_of(game, ogre).altitude_ft == 20
    drop_concentration(game, mira)
    assert (token_of(game, ogre).altitude_ft, game.hp(ogre)) == (0, 200)


def test_light_and_darkvision_change_the_token_while_they_last():
    game, mira, ogre = duel("Light", "Darkvision")
    cast(game, mira, "Light", target=mira)
    cast(game, mira, "Darkvision", target=mira)
    assert (token_of(game, mira).light_ft, token_of(game, mira).darkvision_ft) == (40, 150)
    cast(game, mira, "Light", target=ogre)
    game.gm.do("remove_condition", token=mira, name="Darkvision")
    assert (token_of(game, mira).light_ft, token_of(game, mira).darkvision_ft) == (0, 0)
    assert token_of(game, ogre).light_ft == 40


def test_one_who_grows_makes_room_and_shrinks_again():
    game, mira, ogre = duel("Enlarge/Reduce")
    cast(game, mira, "Enlarge/Reduce", target=mira)
    (x, y), size = game.at(mira), token_of(game, mira).size
    assert size == "large"
    assert game.at(ogre) not in [(x + dx, y + dy) for dx in (0, 1) for dy in (0, 1)]
    drop_concentration(game, mira)
    assert token_of(game, mira).size == "medium"


def test_the_banished_come_back_beside_whoever_has_taken_their_place():
    game, mira, ogre = duel("Banishment")
    cast(game, mira, "Banishment", 1, target=ogre)
    game.ana.do("move", token=mira, to=(6, 5))
    drop_concentration(game, mira)
    assert (token_of(game, ogre).away, game.conditions(ogre)) == (False, [])
    assert game.at(ogre) != game.at(mira) == (6, 5)


def test_one_who_blinks_is_gone_between_turns():
    game, mira, _ = duel("Blink")
    game.gm.do("start_combat")
    cast(game, mira, "Blink", 4)
    game.gm.do("end_turn")
    assert token_of(game, mira).away
    game.gm.do("end_turn")
    assert (token_of(game, mira).away, game.gm.view["turn"]["token"]) == (False, mira)


def test_polymorph_has_the_bestiarys_hit_points():

    for option in spell("True Polymorph").options:
        game, mira, ogre = duel("True Polymorph")
        cast(game, mira, "True Polymorph", 1, target=ogre, option=option)
        assert token_of(game, ogre).temp_hp == entries("creatures")[option.lower()]["hp"]


def test_polymorph_changes_size_until_its_temporary_hp_are_gone():
    game, mira, ogre = duel("Polymorph", at=(9, 5))
    cast(game, mira, "Polymorph", 1, target=ogre, option="Brown Bear")
    game.gm.do("damage", token=ogre, amount=21)
    assert token_of(game, ogre).size == "large"
    game.gm.do("damage", token=ogre, amount=3)
    assert (token_of(game, ogre).size, game.hp(ogre), game.conditions(mira)) == ("medium", 198, [])


def test_misty_step_goes_30_ft_to_a_place_in_sight():
    game, mira, ogre = duel("Misty Step")
    game.gm.do("add_wall", points=[(0, 7), (20, 7)])
    game.ana.refused("too_far", "cast", token=mira, name="Misty Step", centre=(12, 5))
    game.ana.refused("in_cover", "cast", token=mira, name="Misty Step", centre=(5, 9))
    game.ana.do("cast", token=mira, name="Misty Step", centre=(11, 5))
    game.ana.do("cast", token=mira, name="Misty Step", target=ogre)
    assert game.at(mira) == (7, 5)


def test_a_place_stands_for_whoever_is_in_it():
    game, mira, ogre = duel("Magic Missile", "Blur")
    assert "nobody is there" in game.ana.refused(
        "invalid", "cast", token=mira, name="Magic Missile", centre=(9, 9)
    )
    cast(game, mira, "Magic Missile", 1, centre=(6, 5))
    cast(game, mira, "Blur", target=ogre)
    assert (game.hp(ogre), game.conditions(ogre)) == (194, [])
    assert any("only on its caster" in line for line in game.ana.log)


@pytest.mark.parametrize(("level", "d20", "ends"), [(3, 9, False), (3, 10, True), (4, 1, True)])
def test_dispel_magic_takes_a_check_against_a_higher_spell(level, d20, ends):
    game, mira, ogre = duel("Dispel Magic", **wits("Stoneskin"))
    cast(game, ogre, "Stoneskin", target=ogre)
    cast(game, mira, "Dispel Magic", d20, target=ogre, level=level)
    assert game.conditions(ogre) == ([] if ends else ["Concentrating", "Stoneskin"])


def test_the_dying_are_spared_and_the_dead_revived():
    game, mira, _ = duel("Spare the Dying", "Revivify", "Cure Wounds")
    bran = hero(game, "Bran", (5, 11))
    game.gm.do("damage", token=bran, amount=20)
    cast(game, mira, "Spare the Dying", target=bran)
    game.gm.do("place", token=mira, to=(5, 10))
    assert "Stable" in game.conditions(bran)
    game.gm.do("damage", token=bran, amount=20)
    cast(game, mira, "Cure Wounds", target=bran)
    assert game.hp(bran) == 0
    cast(game, mira, "Revivify", target=bran)
    assert (game.hp(bran), game.conditions(bran)) == (1, ["Prone"])


def test_death_ward_saves_once_from_damage_or_from_a_word():
    game, mira, ogre = duel("Death Ward", **wits("Power Word Kill"))
    cast(game, mira, "Death Ward", target=mira)
    game.gm.do("damage", token=mira, amount=100)
    assert (game.hp(mira), game.conditions(mira)) == (1, [])
    cast(game, mira, "Death Ward", target=mira)
    cast(game, ogre, "Power Word Kill", target=mira)
    assert (game.hp(mira), game.conditions(mira)) == (1, [])
    cast(game, ogre, "Power Word Kill", target=mira)
    assert "Dead" in game.conditions(mira)


def test_a_warding_bond_shares_the_damage():
    game, mira, ogre = threatened("Warding Bond")
    bran = hero(game, "Bran", (5, 6))
    cast(game, mira, "Warding Bond", target=bran)
    swing(game, ogre, bran, 15, 7)
    assert (game.hp(bran), game.hp(mira)) == (15, 15)


def test_protection_from_evil_keeps_off_only_the_charms_of_such_creatures():
    game, mira, fiend = duel("Protection from Evil and Good", type="fiend", **wits("Charm Person"))
    bard = monster(game, "Bard", (5, 6), **wits("Charm Person"))
    cast(game, mira, "Protection from Evil and Good", target=mira)
    for charmer, charmed in ((fiend, False), (bard, True)):
        cast(game, charmer, "Charm Person", target=mira)
        answer_all(game, prefer=["decline"])
        assert ("Charmed" in game.conditions(mira)) == charmed


def test_three_failures_turn_flesh_to_stone():
    game, mira, ogre = duel("Flesh to Stone")
    game.gm.do("start_combat")
    cast(game, mira, "Flesh to Stone", 1, 1, 20, 1, 20, 1, target=ogre)
    for _ in range(4):
        turn_of(game, mira)
    assert game.conditions(ogre) == ["Restrained"]
    turn_of(game, mira)
    assert game.conditions(ogre) == ["Petrified"]


def test_a_summoned_creature_is_its_casters_and_goes_with_the_spell():
    game, mira, ogre = duel("Summon Dragon")
    game.gm.do("start_combat")
    cast(game, mira, "Summon Dragon", centre=(7, 5), level=6)
    [dragon] = (it for it in game.state.tokens.values() if it.name == "Draconic Spirit")
    assert (dragon.owner, dragon.hp, dragon.size) == (game.ana.id, 60, "large")
    game.gm.do("end_turn")
    result = game.ana.do("attack", token=dragon.id, target=ogre, name="Rend", rolled=[10, 1])
    assert (result["total"], result["damage"]) == (17, 11)
    drop_concentration(game, mira)
    assert dragon.id not in game.state.tokens


def test_a_hidden_casters_spells_are_not_named_on_their_victim():
    game, mira, _ = duel()
    spells = "Ray of Frost", "Ray of Sickness"
    hag = monster(game, "Hag", (9, 5), hidden=True, **wits(*spells))
    game.gm.do("add_condition", token=mira, name="Poisoned")
    for name in spells:
        cast(game, hag, name, 15, 15, 1, 1, target=mira)
    assert game.conditions(mira) == ["Poisoned", "Unknown effect", "Poisoned (2)"]
    assert "Ray of" not in str(game.ana.view)
