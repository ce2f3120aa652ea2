"""Spells that fill an area, and those that stay on the mat. The caster's DC is 15."""

import pytest

from tests.support.fifth import hero, kinds_asked, monster, table, tally, turn_of
from tests.support.fifth_spells import (
    answer_all,
    areas,
    cast,
    drop_concentration,
    duel,
    mage,
    token_of,
    wits,
)


def saves_in(game, name):
    return sum(f"{name}’s" in line and " save " in line for line in game.gm.log)


@pytest.mark.parametrize(("level", "dealt"), [(3, 8 * 3), (4, 9 * 3)])
def test_fireball_is_8d6_or_9d6_and_is_rolled_once_for_all(level, dealt):
    game, mira, ogre = duel("Fireball", at=(14, 5))
    wolf, imp = monster(game, "Wolf", (15, 7), hp=200), monster(game, "Imp", (13, 3), hp=200)
    cast(
        game, mira, "Fireball", 1, 1, 20, *[3] * (level + 5), *[6] * 20, centre=(14, 5), level=level
    )
    assert [200 - game.hp(it) for it in (ogre, wolf, imp)] == [dealt, dealt, dealt // 2]
    assert tally(game, mira)["spent"] == {f"slot {level}": 1}


def test_an_area_that_is_aimed_at_a_flyer_bursts_at_its_height():
    game, mira, wolf = duel("Fireball", at=(15, 5))
    bat = game.add("Bat", (14, 5), hp=100, gait="fly", altitude_ft=60)
    cast(game, mira, "Fireball", target=bat)
    assert (game.hp(bat) < 100, game.hp(wolf)) == (True, 200)


def guarded(**fields):
    game, mira, ogre = duel("Spirit Guardians", at=(12, 5))
    bran = hero(game, "Bran", (4, 5), initiative=1)
    game.gm.do("start_combat")
    cast(game, mira, "Spirit Guardians", **fields)
    return game, mira, ogre, bran


def test_spirit_guardians_asks_for_its_kind_of_damage():
    game, mira, ogre, _ = guarded(option="Necrotic")
    assert "Radiant, Necrotic" in game.ana.refused(
        "invalid", "cast", token=mira, name="Spirit Guardians", option="Fire"
    )
    turn_of(game, ogre)
    game.rolls(1, 2, 2, 2)
    game.gm.do("move", token=ogre, to=(8, 5))
    assert any("6 necrotic damage" in line for line in game.gm.log)


def test_spirit_guardians_halves_speed_and_asks_for_one_save_a_turn():
    game, mira, ogre, bran = guarded()
    turn_of(game, ogre)
    game.gm.do("move", token=ogre, to=(8, 5))
    game.gm.refused("too_far", "move", token=ogre, to=(7, 5))
    turn_of(game, ogre)
    assert saves_in(game, "Ogre") == 1
    game.gm.refused("too_far", "move", token=ogre, to=(7, 1))
    for cell in ((9, 5), (8, 5)):
        game.gm.do("move", token=ogre, to=cell)
    turn_of(game, mira)
    assert (saves_in(game, "Ogre"), saves_in(game, "Bran"), game.conditions(bran)) == (2, 0, [])


def test_spirit_guardians_spares_the_chosen_and_nobody_else():
    game, mira, ogre = duel("Spirit Guardians")
    bran = hero(game, "Bran", (4, 5))
    cast(game, mira, "Spirit Guardians", spares=[ogre])
    assert (game.waiting, kinds_asked(game)) == (["Bran"], ["save"])
    answer_all(game)
    assert (game.conditions(ogre), game.conditions(bran)) == ([], ["Spirit Guardians"])


def test_losing_concentration_ends_areas_and_conditions_on_every_scene():
    game, mira, ogre = duel("Entangle", at=(12, 5))
    cast(game, mira, "Entangle", 1, target=ogre)
    assert (areas(game), game.conditions(ogre)) == (["Entangle"], ["Restrained"])
    cellar = game.gm.do("add_scene", name="Cellar")["id"]
    game.gm.do("view_scene", scene=token_of(game, mira).scene)
    game.gm.do("send_token", token=mira, scene=cellar)
    game.gm.do("view_scene", scene=cellar)
    game.gm.do("damage", token=mira, amount=5)
    assert (kinds_asked(game), areas(game)) == (["concentration"], ["Entangle"])
    game.gm.answer(mira, "roll", rolled=[1])
    assert (areas(game), game.conditions(ogre), game.conditions(mira)) == ([], [], [])


def test_a_second_concentration_ends_the_first():
    game, mira, _ = duel("Fog Cloud", "Bless")
    cast(game, mira, "Fog Cloud", centre=(12, 5))
    cast(game, mira, "Bless", target=mira)
    assert (areas(game), game.conditions(mira)) == ([], ["Concentrating", "Bless"])


@pytest.mark.parametrize(("second", "left"), [(1, ["Unconscious", "Prone"]), (20, [])])
def test_sleep_has_two_stages_and_damage_wakes(second, left):
    game, mira, ogre = duel("Sleep", at=(9, 5))
    game.gm.do("start_combat")
    cast(game, mira, "Sleep", 1, second, target=ogre)
    assert game.conditions(ogre) == ["Incapacitated"]
    turn_of(game, mira)
    assert game.conditions(ogre) == left
    game.gm.do("damage", token=ogre, amount=1)
    assert game.conditions(ogre) == left[1:]


def test_sleep_passes_over_those_who_never_tire():
    game, mira, zombie = duel("Sleep", at=(9, 5), immune_to=["Exhaustion"])
    cast(game, mira, "Sleep", 1, target=zombie)
    assert game.conditions(zombie) == []


def test_a_web_holds_until_a_check_breaks_it():
    game, mira, ogre = duel("Web", at=(12, 5))
    game.gm.do("start_combat")
    cast(game, mira, "Web", 1, target=ogre)
    game.gm.do("end_turn")
    assert game.conditions(ogre) == ["Restrained"]
    game.gm.do("use", token=ogre, name="Escape Web", rolled=[15])
    assert game.conditions(ogre) == []


def test_spike_growth_hurts_for_each_5_ft_of_a_walk_or_a_push():
    game, mira, ogre = duel("Spike Growth", "Thunderwave", at=(12, 5))
    cast(game, mira, "Spike Growth", *[1] * 6, centre=(12, 5))
    game.gm.do("move", token=ogre, to=(9, 5))
    assert game.hp(ogre) == 200 - 3 * 2
    game.gm.do("place", token=mira, to=(8, 5))
    cast(game, mira, "Thunderwave", 1, 1, 1, 2, 2, 2, 2, target=ogre)
    assert (game.at(ogre), game.hp(ogre), game.hp(mira)) == ((11, 5), 194 - 2 - 8, 20)


def test_moonbeam_is_moved_onto_a_creature_with_an_action():
    game, mira, ogre = duel("Moonbeam", at=(15, 9))
    cast(game, mira, "Moonbeam", 1, 5, 5, 5, centre=(10, 3), level=3)
    game.ana.do("use", token=mira, name="Move Moonbeam", target=ogre)
    assert game.hp(ogre) == 185


def test_a_flaming_sphere_rolls_30_ft_and_scorches_whom_it_rams_or_stays_beside():
    game, mira, ogre = duel("Flaming Sphere", at=(15, 5))
    game.gm.do("start_combat")
    cast(game, mira, "Flaming Sphere", 1, 2, 2, 1, 3, 3, 1, 1, 1, centre=(8, 5))
    game.ana.do("use", token=mira, name="Move Flaming Sphere", target=ogre)
    assert game.hp(ogre) == 200
    turn_of(game, mira)
    assert game.hp(ogre) == 196
    game.ana.do("use", token=mira, name="Move Flaming Sphere", target=ogre)
    assert game.hp(ogre) == 190


def test_a_spiritual_weapon_strikes_and_moves_20_ft_to_strike_again():
    game, mira, ogre = duel("Spiritual Weapon", at=(10, 5))
    wolf = monster(game, "Wolf", (17, 5))
    assert cast(game, mira, "Spiritual Weapon", 10, 3, target=ogre)["damage"] == 7
    again = {"token": mira, "name": "Spiritual Weapon Strike", "target": wolf}
    game.rolls(10, 5)
    game.ana.do("use", **again)
    assert game.hp(wolf) == 30
    game.ana.do("use", **again)
    assert (game.hp(wolf), areas(game)) == (21, ["Spiritual Weapon"])


def test_call_lightning_strikes_again_with_no_slot():
    game, mira, ogre = duel("Call Lightning", at=(12, 5))
    cast(game, mira, "Call Lightning", *[1] * 10, target=ogre, level=4)
    game.ana.do("use", token=mira, name="Call Another Bolt", target=ogre)
    assert (game.hp(ogre), tally(game, mira)["spent"]) == (192, {"slot 4": 1})


def test_a_cloud_drifts_away_from_its_caster():
    game, mira, _ = duel("Cloudkill", at=(1, 1))
    game.gm.do("start_combat")
    cast(game, mira, "Cloudkill", centre=(12, 5))
    turn_of(game, mira)
    assert [it.outline.template.named_cell for it in game.state.zones.values()] == [(14, 5)]


def test_a_wall_that_is_aimed_at_a_place_stands_across_it():
    game, mira, ogre = duel("Wall of Fire", at=(10, 7))
    beside, behind = monster(game, "Wolf", (10, 3)), monster(game, "Imp", (13, 7))
    cast(game, mira, "Wall of Fire", *[1] * 7, centre=(10, 7))
    assert [game.hp(it) for it in (ogre, beside, behind)] == [195, 25, 30]


def test_a_wall_of_stone_stands_while_its_caster_concentrates():
    game, mira, ogre = duel("Wall of Stone", "Fire Bolt", at=(13, 7))
    cast(game, mira, "Wall of Stone", centre=(10, 7))
    game.ana.refused("in_cover", "cast", token=mira, name="Fire Bolt", target=ogre)
    drop_concentration(game, mira)
    assert "hit" in cast(game, mira, "Fire Bolt", target=ogre)


def test_faerie_fire_shows_the_invisible():
    game, mira, ogre = duel("Faerie Fire", at=(12, 5))
    game.gm.do("add_condition", token=ogre, name="Invisible")
    cast(game, mira, "Faerie Fire", 1, centre=(12, 5))
    assert not token_of(game, ogre).invisible
    drop_concentration(game, mira)
    assert token_of(game, ogre).invisible


def test_silence_stops_spells_with_words():
    game, mira, ogre = duel("Silence", at=(14, 5), **wits("Bless", "Minor Illusion"))
    cast(game, mira, "Silence", target=ogre)
    game.gm.refused("forbidden", "cast", token=ogre, name="Bless", target=ogre)
    cast(game, ogre, "Minor Illusion", centre=(15, 6))
    assert areas(game) == ["Silence", "Minor Illusion"]


def test_a_stinking_cloud_takes_a_turns_action_and_leaves_concentration():
    game, mira, ogre = duel("Stinking Cloud", at=(14, 5), **wits("Bless"))
    cast(game, ogre, "Bless", target=ogre)
    game.gm.do("start_combat")
    cast(game, mira, "Stinking Cloud", 1, 1, target=ogre)
    game.gm.do("end_turn")
    game.gm.refused("spent", "use", token=ogre, name="Dash")
    game.gm.do("end_turn")
    assert game.conditions(ogre) == ["Concentrating", "Bless"]


def test_areas_are_dispelled_with_the_spell_that_keeps_them_up():
    game, mira, ogre = duel("Dispel Magic", "Create or Destroy Water", **wits("Fog Cloud", "Web"))
    for laid, ends in (("Web", "Dispel Magic"), ("Fog Cloud", "Create or Destroy Water")):
        cast(game, ogre, laid, centre=(12, 10))
        option = {"option": "Destroy fog"} if laid == "Fog Cloud" else {}
        cast(game, mira, ends, centre=(11, 9), **option)
        assert (areas(game), game.conditions(ogre)) == ([], [])


def test_a_delayed_fireball_grows_until_it_is_set_off():
    game, mira, ogre = duel("Delayed Blast Fireball", at=(14, 5))
    game.gm.do("start_combat")
    cast(game, mira, "Delayed Blast Fireball", *[1] * 20, target=ogre)
    for _ in range(2):
        turn_of(game, mira)
    game.ana.do("use", token=mira, name="Detonate")
    assert (game.hp(ogre), areas(game), game.conditions(mira)) == (186, [], [])


def test_a_glyph_goes_off_once_under_a_foe():
    game, mira, ogre = duel("Glyph of Warding", at=(12, 5))
    cast(game, mira, "Glyph of Warding", *[1] * 6, centre=(7, 5))
    game.gm.do("place", token=mira, to=(0, 0))
    game.gm.do("move", token=ogre, to=(7, 5))
    assert (game.hp(ogre), areas(game)) == (195, [])


def test_a_hidden_caster_lays_an_area_though_a_player_answers_first():
    game = table()
    mira = mage(game)
    hag = monster(game, "Hag", (12, 5), hidden=True, **wits("Wall of Fire"))
    cast(game, hag, "Wall of Fire", target=mira)
    game.ana.answer(mira, "roll")
    assert areas(game) == ["Wall of Fire"]
    assert not any("Hag" in line for line in game.ana.log)


def test_a_blessing_goes_with_its_bearer_to_another_scene_and_ends_there():
    game, mira, ogre = duel("Bless")
    cast(game, mira, "Bless", target=ogre)
    cellar = game.gm.do("add_scene", name="Cellar")["id"]
    game.gm.do("view_scene", scene=token_of(game, mira).scene)
    game.gm.do("send_token", token=ogre, scene=cellar)
    assert game.conditions(ogre) == ["Bless"]
    drop_concentration(game, mira)
    assert game.conditions(ogre) == []


def test_a_spell_ends_when_its_caster_is_taken_off_the_table():
    game, mira, ogre = duel("Entangle", at=(12, 5))
    cast(game, mira, "Entangle", 1, target=ogre)
    game.gm.do("remove_token", token=mira)
    assert (areas(game), game.conditions(ogre)) == ([], [])
