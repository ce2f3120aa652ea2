"""When a lasting area acts, under each rule set."""

import pytest

from combat.sdk import play, push
from combat.table.engine.actions import play_out
from combat.table.state.entry import Change
from tests.support.game import draft_of
from tests.table.areas.lane import FIRE, MIDDLE, MIRA, RULES, Lane

ALWAYS = {"damage": "5", "on": ["enter", "turn_start", "turn_end"]}


def test_an_area_of_cost_one_makes_three_cells_cost_six(lane):
    lane.corridor()
    lane.area({"cost": 1}, (4, 5), 5)
    assert lane.ana.ask("route", token=lane.mira, to=(5, 5))["cost"] == 6
    assert lane.walk(lane.mira, (5, 5))["cost"] == 6


@pytest.mark.parametrize("fight", [False, True])
def test_walking_in_out_and_in_again_on_one_turn_hurts_once(lane, fight):
    lane.area(FIRE, (3, 5))
    if fight:
        lane.gm.do("start_combat")
    lane.walk(lane.mira, (3, 5), (2, 5), (3, 5))
    assert (lane.at(lane.mira), lane.lost(lane.mira)) == ((3, 5), 5)


def test_so_it_does_in_three_moves_and_again_on_the_next_turn(lane):
    lane.area(FIRE, (3, 5))
    lane.gm.do("start_combat")
    for cell in (3, 5), (2, 5), (3, 5):
        lane.gm.do("move", token=lane.mira, to=cell, anyway=True)
    assert lane.lost(lane.mira) == 5
    lane.pass_turns(lane.mira, lane.ogre)
    lane.walk(lane.mira, (2, 5), (3, 5))
    assert lane.lost(lane.mira) == 10


def test_outside_a_fight_each_move_is_a_turn(lane):
    lane.area(FIRE, (3, 5))
    for cell in (3, 5), (2, 5), (3, 5):
        lane.walk(lane.mira, cell)
    assert lane.lost(lane.mira) == 10
    assert lane.state.tokens[lane.mira].struck_by == ()


def test_moving_within_it_is_not_entering(lane):
    lane.area(FIRE, MIRA, 10)
    lane.walk(lane.mira, (3, 5))
    assert lane.lost(lane.mira) == 0


@pytest.mark.parametrize(("moment", "first", "then"), [("turn_start", 0, 5), ("turn_end", 5, 5)])
def test_it_acts_as_a_turn_starts_or_ends(lane, moment, first, then):
    lane.gm.do("start_combat")
    lane.area({"damage": "5", "on": [moment]}, (3, 5), 0)
    lane.walk(lane.mira, (3, 5))
    assert lane.lost(lane.mira) == 0
    lane.pass_turns(lane.mira)
    assert lane.lost(lane.mira) == first
    lane.pass_turns(lane.ogre)
    lane.walk(lane.mira, (4, 5))
    assert lane.lost(lane.mira) == then


def test_entering_and_ending_a_turn_there_is_once(lane):
    lane.gm.do("start_combat")
    lane.area(ALWAYS, (3, 5))
    lane.walk(lane.mira, (3, 5))
    lane.pass_turns(lane.mira)
    assert lane.lost(lane.mira) == 5


def test_a_group_s_turn_is_one_turn(standard):
    lane = standard
    twin = lane.add("Ogre 2", (17, 9), hp=100, initiative=10)
    lane.state = lane.state.apply(
        [
            Change(("tokens", it), None, lane.state.tokens[it].but(turn_group="g"))
            for it in (lane.ogre, twin)
        ]
    )
    lane.area(ALWAYS, (17, 9))
    lane.gm.do("start_combat")
    lane.pass_turns(lane.mira)
    assert lane.lost(twin) == 5
    lane.pass_turns(lane.ogre)
    assert lane.lost(twin) == 5


def test_two_areas_each_act(lane):
    lane.area(FIRE, (3, 5))
    lane.area(FIRE, (3, 5))
    lane.walk(lane.mira, (3, 5))
    assert lane.lost(lane.mira) == 10


def test_pushing_someone_in_is_entering(lane):
    lane.area(FIRE)
    draft = draft_of(lane)
    play(draft, [push(draft, draft[lane.mira], (1, 0), 3)])
    play_out(draft)
    lane.commit(draft.entry("a push", {}))
    assert (lane.at(lane.mira), lane.lost(lane.mira)) == (MIDDLE, 5)


def test_the_gm_s_placing_is_not(lane):
    lane.area(FIRE)
    lane.gm.do("place", token=lane.mira, to=MIDDLE)
    assert lane.lost(lane.mira) == 0


@pytest.mark.parametrize("grid", ["square", "hex_pointy"])
@pytest.mark.parametrize("rules", RULES)
def test_an_aura_acts_on_those_it_passes_and_never_on_its_bearer(rules, grid):
    lane = Lane(rules, grid=grid)
    passed, already = lane.add("Rat", (6, 4), hp=50), lane.add("Bat", (1, 5), hp=50)
    lane.aura(ALWAYS, lane.mira)
    assert lane.walk(lane.mira, (6, 5), (10, 5))["at"] == [10, 5]
    assert lane.lost(passed, already, lane.mira) == [5, 0, 0]


def test_a_moved_or_widened_area_acts_on_those_it_comes_onto(lane):
    area = lane.area(FIRE)
    lane.gm.do("edit_area", area=area, centre=MIRA)
    lane.gm.do("edit_area", area=area, centre=(3, 5), radius_ft=5, name="Beam")
    assert lane.lost(lane.mira) == 5
    lane.gm.do("edit_area", area=area, radius_ft=100)
    assert lane.lost(lane.mira, lane.ogre) == [5, 5]


def test_a_new_area_acts_at_once_only_if_it_says_so(lane):
    lane.area(FIRE, MIRA)
    assert lane.lost(lane.mira) == 0
    lane.area({"damage": 7, "on": ["appear"]}, MIRA)
    assert lane.lost(lane.mira) == 7


def test_it_spares_allies_the_chosen_things_and_the_fallen(lane):
    friend = lane.add("Rook", (4, 4), lane.ben, hp=50)
    foe, chosen, dead = (lane.add("Rat", (5, y), hp=50) for y in (4, 5, 6))
    chest = lane.add("Chest", (6, 5), hp=50, thing=True)
    lane.gm.do("edit_token", token=dead, hp=0)
    effect = {"damage": "5", "on": ["appear"], "spares_allies": True, "spares": [chosen]}
    lane.area(effect, radius_ft=10, token=lane.mira)
    assert lane.lost(friend, foe, chosen, chest) == [0, 5, 0, 0]
    assert sum("is caught" in line for line in lane.gm.log) == 1


def test_one_that_is_spared_pays_nothing(lane):
    lane.corridor()
    lane.area({"cost": 2, "spares_allies": True}, (4, 5), 5, token=lane.mira)
    assert lane.walk(lane.mira, (6, 5))["cost"] == 4


def test_a_flyer_above_the_fire_is_not_in_it_until_it_comes_down(lane):
    bat = lane.add("Bat", (8, 5), hp=50, gait="fly", altitude_ft=10, move_points=20)
    lane.area(FIRE | {"depth_ft": 10}, radius_ft=10)
    lane.walk(bat, MIDDLE)
    assert lane.lost(bat) == 0
    lane.walk(bat, MIDDLE, altitude_ft=5)
    assert lane.lost(bat) == 5


def test_an_area_in_the_air_spares_those_below(lane):
    lane.area(FIRE, radius_ft=5, altitude_ft=20)
    lane.walk(lane.mira, MIDDLE)
    assert lane.lost(lane.mira) == 0


def test_a_fire_stays_on_ground_that_is_raised_under_it(standard):
    standard.area(FIRE, (3, 5))
    standard.gm.do("set_height", cells=[MIRA, (3, 5)], feet=30)
    standard.walk(standard.mira, (3, 5))
    assert standard.lost(standard.mira) == 5


def test_a_wall_shelters_from_it(standard):
    standard.gm.do("add_wall", points=[[4, 0], [4, 14]])
    standard.area(FIRE, radius_ft=10)
    standard.walk(standard.mira, (3, 5))
    assert standard.lost(standard.mira) == 0


def test_routes_go_round_harm_and_name_what_they_enter(lane):
    area = lane.area(FIRE)
    around = lane.ana.ask("route", token=lane.mira, to=(8, 5))
    assert list(MIDDLE) not in around["cells"]
    assert lane.ana.ask("route", token=lane.mira, to=MIDDLE)["areas"] == [area]


def test_a_rider_and_its_mount_are_each_hurt(standard):
    lane = standard
    horse = lane.add("Horse", (2, 6), lane.ana, hp=50, size="large")
    lane.ana.do("mount", token=lane.mira, on=horse)
    lane.area(FIRE, (6, 6))
    lane.walk(lane.mira, (5, 6))
    assert lane.lost(lane.mira, horse) == [5, 5]


def test_one_that_it_fells_goes_no_further(lane):
    lane.corridor()
    lane.area(FIRE | {"damage": "500"})
    lane.walk(lane.mira, (8, 5))
    assert (lane.at(lane.mira), lane.hp(lane.mira)) == (MIDDLE, 0)


def test_the_gm_overrules_its_damage_and_condition(lane):
    lane.area(FIRE | {"condition": "Burning", "condition_rounds": 2}, (3, 5))
    lane.walk(lane.mira, (3, 5))
    assert lane.conditions(lane.mira) == ["Burning"]
    lane.gm.do("overrule", blow=lane.blow(), damage="none")
    assert (lane.lost(lane.mira), lane.conditions(lane.mira)) == (0, [])


def test_undo_takes_back_the_harm_and_lets_it_act_again(lane):
    lane.area(FIRE, (3, 5))
    lane.gm.do("start_combat")
    lane.walk(lane.mira, (3, 5))
    lane.gm.do("undo", anyone=True)
    assert (lane.at(lane.mira), lane.lost(lane.mira)) == (MIRA, 0)
    lane.walk(lane.mira, (3, 5))
    assert lane.lost(lane.mira) == 5


def test_a_condition_lasts_while_its_bearer_is_inside(lane):
    area = lane.area({"condition": "Blinded"}, (3, 5))
    lane.walk(lane.mira, (3, 5))
    assert lane.conditions(lane.mira) == ["Blinded"]
    lane.walk(lane.mira, (4, 5))
    assert lane.conditions(lane.mira) == []
    lane.walk(lane.mira, (3, 5))
    lane.gm.do("remove_area", area=area)
    assert lane.conditions(lane.mira) == []


def test_leaving_it_does_not_cure_what_something_else_gave(lane):
    lane.area({"condition": "Blinded"}, (3, 5))
    lane.gm.do("add_condition", token=lane.mira, name="Blinded")
    lane.walk(lane.mira, (3, 5), (4, 5))
    assert lane.conditions(lane.mira) == ["Blinded"]


def test_one_with_no_effect_is_a_drawing(lane):
    lane.corridor()
    area = lane.area(None, radius_ft=5)
    assert lane.walk(lane.mira, (8, 5))["cost"] == 6
    assert "harms" not in lane.gm.view["areas"][area]
