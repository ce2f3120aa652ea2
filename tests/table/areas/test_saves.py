"""What a save against an area is in each rule set, and what a fall does."""

import pytest

from combat.sdk import RuleSet, play, push, testing
from combat.sdk.areas import Effect, Perils, Save, areas_of, end_area, lay_area, move_area
from combat.sdk.events import Fell
from combat.sdk.mat import Aim
from combat.table.engine.actions import play_out
from combat.table.engine.blows import deal_damage
from tests.support.game import draft_of
from tests.table.areas.lane import FIRE, MIDDLE, MIRA, Lane

SAVED = {"damage": "10", "on": ["enter"], "save": {"difficulty": 11}}
WEB = {"condition": "Restrained", "holds": True, "save": {"difficulty": 11, "success": "negates"}}


def faces(lane, good):
    return ([6, 6] if good else [1, 1]) if lane.rules.name == "ffd6" else [20 if good else 1]


def walk_saving(lane, good, *cells):
    lane.rolls(*faces(lane, good))
    lane.walk(lane.mira, *cells)
    if lane.rules.name != "duel":
        lane.ana.answer(lane.mira, "roll")


@pytest.mark.parametrize(
    ("success", "good", "lost"), [("halves", True, 5), ("halves", False, 10), ("negates", True, 0)]
)
def test_a_save_halves_or_negates_and_the_walk_goes_on(lane, success, good, lost):
    lane.corridor()
    lane.area(SAVED | {"save": {"difficulty": 11, "success": success}})
    walk_saving(lane, good, (8, 5))
    assert (lane.lost(lane.mira), lane.at(lane.mira), lane.waiting) == (lost, (8, 5), [])


@pytest.mark.parametrize("rules", ["standard", "ffd6", "plain"])
def test_a_player_rolls_real_dice_and_the_turn_outlasts_the_prompt(rules):
    lane = Lane(rules)
    lane.area(SAVED, (3, 5))
    lane.walk(lane.mira, (3, 5), MIRA, (3, 5))
    assert (lane.waiting, lane.lost(lane.mira)) == (["Mira"], 0)
    prompt = lane.ana.prompt(lane.mira)["id"]
    lane.ana.refused("invalid", "answer", prompt=prompt, choice="roll", rolled=[21])
    lane.ben.refused("forbidden", "answer", prompt=prompt, choice="roll")
    lane.ana.answer(lane.mira, "roll", rolled=faces(lane, True))
    assert (lane.waiting, lane.lost(lane.mira)) == ([], 5)
    assert any("real dice" in line for line in lane.ana.log)


def test_a_monster_rolls_at_once(lane):
    lane.area(SAVED, (16, 11))
    lane.rolls(*faces(lane, True))
    lane.walk(lane.ogre, (16, 11))
    assert (lane.waiting, lane.lost(lane.ogre)) == ([], 5)


def test_the_helpless_fail_without_being_asked(lane):
    lane.gm.do("add_condition", token=lane.mira, name="Unconscious")
    lane.area(SAVED | {"on": ["appear"]}, MIRA)
    assert (lane.waiting, lane.lost(lane.mira)) == ([], 10)


def test_all_who_are_caught_are_asked_at_once(standard):
    lane = standard
    rook = lane.add("Rook", (3, 5), lane.ben, hp=50)
    area = lane.area(SAVED | {"on": ["appear"]}, MIRA, 10)
    assert lane.waiting == ["Mira", "Rook"]
    lane.gm.do("remove_area", area=area)
    lane.ana.answer(lane.mira, "decline")
    lane.ben.answer(rook, "roll", rolled=[11])
    assert lane.lost(lane.mira, rook) == [10, 5]


def test_a_save_at_the_end_of_a_turn_holds_the_turn(standard):
    lane = standard
    lane.area(SAVED | {"on": ["turn_end"]}, MIRA)
    lane.gm.do("start_combat")
    lane.ana.do("end_turn")
    assert lane.turn == (1, "Mira")
    lane.ana.answer(lane.mira, "decline")
    assert (lane.turn, lane.lost(lane.mira)) == ((1, "Ogre"), 10)


def test_a_web_holds_whoever_fails(lane):
    lane.corridor()
    lane.area(WEB, radius_ft=5)
    walk_saving(lane, False, (8, 5))
    assert (lane.at(lane.mira), lane.conditions(lane.mira)) == ((4, 5), ["Restrained"])
    assert "held" in lane.ana.refused("forbidden", "move", token=lane.mira, to=(3, 5))


def test_a_save_as_its_turn_starts_frees_it(standard):
    lane = standard
    lane.area(WEB, (3, 5))
    lane.gm.do("start_combat")
    walk_saving(lane, False, (3, 5))
    lane.pass_turns(lane.mira, lane.ogre)
    lane.ana.answer(lane.mira, "roll", rolled=[11])
    assert lane.conditions(lane.mira) == []
    assert lane.walk(lane.mira, (5, 5))["at"] == [5, 5]


@pytest.mark.parametrize(
    ("rules", "sheet", "check", "roll"),
    [
        ("standard", {"reaction": "1d20+4"}, None, [7]),
        ("duel", {"level": 4}, None, [7]),
        ("ffd6", {"force": 1, "finesse": 4}, None, [3, 4]),
        ("ffd6", {"force": 4, "finesse": 9}, "force", [3, 4]),
        ("plain", {"rolls": [{"name": "Save", "dice": "1d8+4"}]}, None, [7]),
    ],
)
def test_each_rule_set_saves_by_its_own_numbers(rules, sheet, check, roll):
    lost = []
    for difficulty in (11, 12):
        lane = Lane(rules)
        lane.gm.do("edit_token", token=lane.ogre, sheet=sheet)
        lane.area(SAVED | {"save": {"difficulty": difficulty, "check": check}}, (16, 11))
        lane.rolls(*roll)
        lane.walk(lane.ogre, (16, 11))
        lost.append(lane.lost(lane.ogre))
    assert lost == [5, 10]


@pytest.mark.parametrize(
    ("rules", "sheet", "lost"),
    [
        ("ffd6", {"affinities": {"fire": "weakness"}}, 10),
        ("ffd6", {"affinities": {"fire": "immunity"}}, 0),
        ("duel", {"defences": {"fire": 2}}, 3),
        ("duel", {"defences": {"fire": "immune"}}, 0),
    ],
)
def test_its_damage_meets_the_rule_set_s_defences(rules, sheet, lost):
    lane = Lane(rules)
    lane.gm.do("edit_token", token=lane.mira, sheet=sheet)
    lane.area(FIRE | {"damage_type": "Fire"})
    lane.walk(lane.mira, MIDDLE)
    assert lane.lost(lane.mira) == lost


def fall(lane, feet):
    draft = draft_of(lane)
    draft.announce(Fell(draft[lane.mira], feet, None))
    lane.rolls(*[2] * 30)
    play_out(draft)
    lane.commit(draft.entry("a fall", {}))
    return lane.lost(lane.mira)


@pytest.mark.parametrize("rules", ["standard", "duel", "plain"])
@pytest.mark.parametrize(("feet", "lost"), [(5, 0), (10, 2), (35, 6), (200, 40), (500, 40)])
def test_a_fall_is_a_d6_for_each_ten_feet_and_at_most_twenty(rules, feet, lost):
    lane = Lane(rules)
    assert fall(lane, feet) == lost
    assert lane.ben.log[-1].startswith(f"Mira falls {feet} ft")


@pytest.mark.parametrize(("feet", "lost"), [(15, 0), (20, 50), (60, 50), (65, 100)])
def test_in_ffd6_a_fall_goes_by_the_ranges(feet, lost):
    assert fall(Lane("ffd6"), feet) == lost


@pytest.mark.parametrize(("dice", "lost"), [("1d4+1", 9), (None, 0)])
def test_a_plain_table_sets_what_a_fall_deals(dice, lost):
    lane = Lane("plain")
    lane.set(fall=dice)
    assert fall(lane, 30) == lost


def test_one_pushed_off_a_roof_into_a_fire_suffers_both_and_the_blow_takes_back_the_fall(standard):
    lane = standard
    lane.gm.do("set_height", cells=[MIRA], feet=20)
    lane.area(FIRE | {"depth_ft": 5}, (3, 5))
    draft = draft_of(lane)
    blow = deal_damage(draft, draft[lane.mira], 1, draft[lane.mira], " is hit")
    lane.rolls(3, 4)
    play(draft, [push(draft, draft[lane.mira], (1, 0), 1, blow)])
    play_out(draft)
    lane.commit(draft.entry("a push", {}))
    assert lane.lost(lane.mira) == 1 + 7 + 5
    lane.gm.do("overrule", blow=blow, damage="none")
    assert (lane.at(lane.mira), lane.lost(lane.mira)) == (MIRA, 5)


def test_overruling_the_blow_that_downed_a_flyer_puts_it_back_in_the_air(standard):
    lane = standard
    bat = lane.add("Bat", (9, 9), hp=5, gait="fly", altitude_ft=30)
    lane.area({"damage": "5", "on": ["appear"]}, (9, 9), altitude_ft=30)
    assert (lane.hp(bat), lane.token(bat)["altitude_ft"]) == (0, 0)
    hit = next(line["blow"] for line in lane.gm.view["log"] if "blow" in line)
    lane.gm.do("overrule", blow=hit, damage="none")
    assert (lane.hp(bat), lane.token(bat)["altitude_ft"]) == (5, 30)


class Bare(RuleSet):
    name, title = "bare", "Bare"


class Abilities(Perils):
    def checks(self, table):
        return {"dex": "Dexterity", "con": "Constitution"}

    def dice(self, world, token, check):
        return "1d20+10" if check == "con" else "1d20"


class WithAbilities(Bare):
    perils = Abilities()


def test_a_rule_set_that_says_nothing_gets_a_d20():
    game = testing.Game(Bare())
    mira = game.add("Mira", MIRA, game.ana, hp=50)
    game.gm.do("add_area", centre=MIRA, radius_ft=0, effect=SAVED | {"on": ["appear"], "save": {}})
    assert game.ana.prompt(mira)["dice"] == "1d20"
    game.ana.answer(mira, "roll", rolled=[12])
    assert game.hp(mira) == 45


def test_a_rule_set_makes_moves_and_ends_an_area_through_the_sdk():
    game = testing.Game(WithAbilities())
    druid, ogre = game.add("Druid", MIRA, game.ana), game.add("Ogre", (9, 9), hp=50)
    beam = Effect(damage="8", damage_type="radiant", save=Save(check="con", difficulty=15))
    draft = draft_of(game)
    area, steps = lay_area(draft, Aim(token=druid, centre=MIDDLE, radius_ft=5), "Moonbeam", beam)
    game.rolls(5)
    play(draft, [*steps, *move_area(draft, area, (9, 9))])
    [made] = areas_of(draft, draft[druid])
    end_area(draft, made)
    game.commit(draft.entry("a spell", {}))
    assert game.gm.view["areas"] == {}
    assert game.hp(ogre) == 46
    assert "Constitution: 5 + 10 = 15 against 15 · succeeds" in game.gm.log[-2]


def test_a_duel_s_plan_walks_through_an_area_without_a_pause():
    lane = Lane("duel")
    lane.corridor()
    lane.area(SAVED, (3, 5))
    lane.gm.do("start_combat")
    lane.ana.do("declare", token=lane.mira)
    lane.rolls(1)
    lane.ana.answer(lane.mira, "lock", actions=[{"do": "move", "to": [5, 5]}])
    assert (lane.at(lane.mira), lane.lost(lane.mira), lane.turn) == (MIDDLE, 10, (1, "Ogre"))


def test_a_dive_into_an_area_saves_without_a_second_prompt(standard):
    lane = standard
    lane.area(SAVED, (3, 5))
    lane.gm.do("blast", centre=MIRA, radius_ft=0, difficulty=5, damage="50")
    lane.rolls(20)
    lane.ana.answer(lane.mira, "clear", to=(3, 5), rolled=[20])
    assert (lane.at(lane.mira), lane.lost(lane.mira), lane.waiting) == ((3, 5), 5, [])


@pytest.mark.parametrize("effect", [{"damage": "500"}, WEB | {"save": None}])
def test_in_ffd6_one_that_is_felled_or_held_as_its_turn_begins_stays_there(effect):
    lane = Lane("ffd6")
    lane.area(effect | {"on": ["turn_start"]}, MIRA)
    lane.gm.do("start_combat")
    lane.walk(lane.mira, MIDDLE)
    assert lane.at(lane.mira) == MIRA


def test_in_ffd6_one_that_is_felled_as_its_turn_begins_does_not_strike():
    lane = Lane("ffd6")
    lane.gm.do("place", token=lane.ogre, to=(3, 5))
    lane.area({"damage": "500", "on": ["turn_start"]}, MIRA)
    lane.gm.do("start_combat")
    lane.rolls(6, 5)
    lane.ana.do("attack", token=lane.mira, target=lane.ogre)
    assert (lane.hp(lane.mira), lane.lost(lane.ogre)) == (0, 0)
