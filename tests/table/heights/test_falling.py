"""Pushes, and all the ways to fall."""

import pytest

from tests.table.heights.ridge import RULES, Ridge


@pytest.fixture
def ridge():
    return Ridge()


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("grid", ["square", "hex_pointy", "hex_flat"])
def test_a_push_off_an_edge_is_a_fall_under_every_rule_set(rules, grid):
    ridge = Ridge(rules, grid=grid)
    at = ridge.gm.do("push", token=ridge.goblin, toward=[2, 8], feet=15)["at"]
    assert (at[0], ridge.where(ridge.goblin)) == (9, (at, 0))
    assert [line.startswith("Goblin falls") for line in ridge.falls()] == [True]
    ridge.gm.do("undo")
    assert (ridge.where(ridge.goblin), ridge.lost(ridge.goblin)) == (([10, 8], 0), 0)


def test_a_push_is_stopped_by_a_cliff_even_where_there_is_a_ladder(ridge):
    ridge.gm.do("paint", cells=[[9, 5]], features=["ladder"])
    assert ridge.gm.do("push", token=ridge.mira, toward=[15, 5], feet=60) == {"at": [9, 5]}


def test_a_flyer_that_is_pushed_off_an_edge_stays_up(ridge):
    bat = ridge.flyer([10, 2], 0)
    ridge.gm.do("push", token=bat, toward=[0, 2], feet=15)
    assert (ridge.where(bat), ridge.falls()) == (([7, 2], 20), [])


def test_a_player_pushes_only_what_is_in_reach(ridge):
    shove = {"token": ridge.goblin, "by": ridge.mira}
    ridge.gm.do("configure", referee="advise")
    ridge.put(ridge.mira, [9, 8])
    ridge.ana.refused("too_far", "push", **shove)
    ridge.put(ridge.mira, [11, 8])
    ridge.ana.refused("forbidden", "push", feet=10, **shove)
    ridge.ben.refused("forbidden", "push", **shove)
    assert ridge.ana.ask("push_route", **shove) == {"cells": [[10, 8], [9, 8]], "fall_ft": 20}
    ridge.ana.do("push", **shove)
    assert ridge.falls() == ["Goblin falls 20 ft"]


@pytest.mark.parametrize(("ruling", "falls"), [("accept", ["Goblin falls 20 ft"]), ("decline", [])])
def test_at_a_strict_table_the_gm_rules_on_a_push(ridge, ruling, falls):
    ridge.put(ridge.mira, [11, 8])
    assert ridge.ana.do("push", token=ridge.goblin, by=ridge.mira)["pending"]
    [prompt] = ridge.gm.view["prompts"]
    ridge.ana.refused("forbidden", "answer", prompt=prompt, choice="accept")
    ridge.gm.answer(ridge.goblin, ruling)
    assert ridge.falls() == falls


def test_overruling_the_blow_that_downed_a_flying_mount_seats_its_rider_again(ridge):
    ridge.put(ridge.mira, [6, 5])
    griffin = ridge.add("Griffin", (4, 4), ridge.ana, gait="fly", size="large", hp=1)
    ridge.gm.do("mount", token=ridge.mira, on=griffin)
    ridge.gm.do("place", token=griffin, to=[4, 4], altitude_ft=20)
    ridge.gm.do("attack", token=ridge.goblin, target=griffin, hit=True, anyway=True)
    assert ridge.token(ridge.mira)["riding"] is None
    blow = next(line["blow"] for line in ridge.gm.view["log"] if "blow" in line)
    ridge.gm.do("overrule", blow=blow, damage="none")
    rider = ridge.token(ridge.mira)
    assert (rider["riding"], rider["altitude_ft"], rider["health"]) == (griffin, 20, "unhurt")
    assert "1 of 1 HP left" in next(line for line in ridge.gm.log if "The GM rules" in line)


def test_a_climb_is_not_traded_for_a_way_round_through_the_unknown(ridge):
    ridge.put(ridge.mira, [9, 5])
    ridge.gm.do("edit_token", token=ridge.mira, sight_ft=15)
    ridge.gm.do("configure", fog="sight")
    assert ridge.ana.do("move", token=ridge.mira, to=[10, 5])["stopped"] == "climb"


@pytest.mark.parametrize(
    "way", [{}, {"toward": [10, 8]}, {"toward": [99, 8]}, {"toward": [0, 8], "feet": 0}]
)
def test_a_push_needs_a_way_to_go(ridge, way):
    ridge.gm.refused("invalid", "push", token=ridge.goblin, **way)


def test_one_who_falls_on_another_lands_beside_them_below(ridge):
    ridge.put(ridge.mira, [9, 8])
    at = ridge.gm.do("push", token=ridge.goblin, toward=[0, 8])["at"]
    assert at in ([9, 7], [9, 9], [8, 8])
    assert ridge.falls() == ["Goblin falls 20 ft"]


def test_with_no_room_a_fall_stacks(ridge):
    ridge.gm.do("set_height", cells=[[13, 2]], feet=0)
    ridge.put(ridge.mira, [13, 2])
    ridge.put(ridge.goblin, [14, 2])
    ridge.gm.do("push", token=ridge.goblin, toward=[0, 2])
    assert ridge.where(ridge.goblin) == ([13, 2], 0)


def test_landing_in_a_fire_or_on_a_trap_is_entering_it(ridge):
    ridge.gm.do("add_area", centre=[9, 8], radius_ft=0, effect={"damage": "50", "on": ["enter"]})
    ridge.gm.do("add_trap", cells=[[9, 8]], text="Spikes")
    ridge.gm.do("push", token=ridge.goblin, toward=[0, 8])
    assert 52 <= ridge.lost(ridge.goblin) <= 62
    assert any("Spikes" in line for line in ridge.gm.log)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("edit", [{"hp": 0}, {"gait": "walk"}])
def test_a_flyer_falls_when_it_is_downed_or_loses_its_flight(rules, edit):
    ridge = Ridge(rules)
    bat = ridge.flyer([2, 2], 30)
    ridge.gm.do("edit_token", token=bat, **edit)
    assert (ridge.where(bat), len(ridge.falls())) == (([2, 2], 0), 1)
    ridge.gm.do("undo")
    assert ridge.where(bat) == ([2, 2], 30)


def test_a_helpless_flyer_falls_and_comes_off_the_obstacle_below_it(ridge):
    ridge.gm.do("paint", cells=[[2, 2]], features=["obstacle"], obstacle_ft=10)
    bat = ridge.flyer([2, 2], 30)
    ridge.gm.do("add_condition", token=bat, name="Asleep", helpless=True)
    at, altitude = ridge.where(bat)
    assert (abs(at[0] - 2) + abs(at[1] - 2), altitude, ridge.falls()) == (1, 0, ["Bat falls 30 ft"])


@pytest.mark.parametrize(
    ("command", "fallen"),
    [
        (lambda mira, mount: ("edit_token", {"token": mount, "hp": 0}), {"Bat", "Mira"}),
        (lambda mira, mount: ("remove_token", {"token": mount}), {"Mira"}),
        (lambda mira, mount: ("dismount", {"token": mira}), {"Mira"}),
        (lambda mira, mount: ("push", {"token": mira, "toward": [0, 5]}), {"Mira"}),
    ],
)
def test_a_rider_falls_with_its_mount_or_off_it(ridge, command, fallen):
    mount = ridge.flyer([5, 5], 0, size="large", side="heroes")
    ridge.ana.do("mount", token=ridge.mira, on=mount)
    ridge.put(mount, [5, 5], altitude_ft=40)
    type, fields = command(ridge.mira, mount)
    ridge.gm.do(type, **fields)
    assert sorted(ridge.falls()) == [f"{name} falls 40 ft" for name in sorted(fallen)]
    assert (ridge.token(ridge.mira)["altitude_ft"], ridge.token(ridge.mira)["riding"]) == (0, None)


def test_no_dive_goes_off_a_cliff_or_into_one(ridge):
    for token, centre in (ridge.goblin, [11, 8]), (ridge.flyer([9, 2], 5), [8, 2]):
        ridge.gm.do("blast", centre=centre, radius_ft=10, difficulty=1, damage="1")
        side = ridge.token(token)["at"][0] >= 10
        places = [it["at"] for each in ridge.gm.prompt(token)["choices"] for it in each["places"]]
        assert places
        assert all((x >= 10) == side for x, _ in places)
        ridge.gm.do("cancel")
