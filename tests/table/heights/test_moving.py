"""Moves over cliffs and through the air."""

import pytest

from tests.support.game import gesture
from tests.support.twins import Twin
from tests.table.heights.ridge import HIGH, Ridge


@pytest.fixture
def ridge():
    return Ridge()


def node_at(reach, cell):
    return min(
        (n for n in reach["nodes"] if n["at"] == cell and n["free"]), key=lambda n: n["cost"]
    )


def test_a_walker_has_no_route_up_until_stairs_are_painted(ridge):
    assert "cliff" in ridge.ana.refused("no_route", "move", token=ridge.mira, to=[13, 5])
    ridge.gm.do("paint", cells=[[10, 5]], features=["stairs"])
    assert ridge.ana.do("move", token=ridge.mira, to=[13, 5])["cost"] == 9
    assert ridge.token(ridge.mira)["height_ft"] == 20


@pytest.mark.parametrize(("success", "at"), [(True, [10, 5]), (False, [9, 5])])
def test_a_climb_waits_for_the_gm_and_a_failed_one_goes_back_down(ridge, success, at):
    went = ridge.ana.do("move", token=ridge.mira, to=[10, 5], via=[[9, 5]])
    assert went == {"cost": 8, "at": [10, 5], "stopped": "climb"}
    ridge.gm.do("rule_climb", token=ridge.mira, success=success)
    assert (ridge.where(ridge.mira), ridge.lost(ridge.mira)) == ((at, 0), 0)


def test_a_jump_is_shown_by_the_reach_the_route_and_the_drag_before_it_is_made(ridge):
    ridge.put(ridge.mira, [10, 5])
    ridge.gm.do("start_combat")
    jump = {"token": ridge.mira, "to": [9, 5]}
    assert node_at(ridge.ana.ask("reach", token=ridge.mira), [9, 5])["fall_ft"] == 20
    assert ridge.ana.ask("route", **jump)["fall_ft"] == 20
    assert gesture(ridge.ana, "drag", **jump)[ridge.ben.id]["fall_ft"] == 20
    assert ridge.ana.do("move", **jump) == {"cost": 1, "at": [9, 5], "stopped": None, "fall_ft": 20}
    assert (ridge.where(ridge.mira), ridge.falls()) == (([9, 5], 0), ["Mira falls 20 ft"])
    assert 2 <= ridge.lost(ridge.mira) <= 12


def test_a_group_neither_jumps_nor_is_parted_by_a_cliff(ridge):
    sel = ridge.add("Sel", [12, 5], ridge.ana)
    ridge.put(ridge.mira, [10, 5])
    group = {"tokens": [ridge.mira, sel], "token": ridge.mira}
    ridge.ana.refused("no_route", "move_together", to=[9, 5], **group)
    ridge.gm.do("move_together", to=[9, 5], free=True, **group)
    assert ridge.token(sel)["height_ft"] == 0


def test_a_flyer_pays_for_altitude_as_a_third_axis(ridge):
    bat = ridge.flyer([1, 1], 0, ridge.ana)
    ridge.gm.do("start_combat")
    flight = {"token": bat, "to": [3, 1], "altitude_ft": 20}
    node = node_at(ridge.ana.ask("reach", token=bat, altitude_ft=20), [3, 1])
    route = ridge.ana.ask("route", **flight)
    assert (node["cost"], node["altitude_ft"]) == (route["cost"], route["altitude_ft"]) == (4, 20)
    assert (route["cells"], route["feet"]) == ([[1, 1], [2, 1], [3, 1]], 20)
    assert gesture(ridge.ana, "drag", **flight)[ridge.ben.id]["altitude_ft"] == 20
    assert ridge.ana.do("move", **flight)["cost"] == 4
    assert ridge.gm.log[-1] == "Bat moves 20 ft, to 20 ft up · 4 points"
    ridge.ana.refused("too_far", "move", token=bat, to=[3, 1], altitude_ft=35)
    assert ridge.ana.do("move", token=bat, to=[3, 1], altitude_ft=30)["cost"] == 2
    ridge.ana.do("undo")
    assert (ridge.where(bat), ridge.token(bat)["move_points_left"]) == (([3, 1], 20), 2)


def test_a_flight_up_a_cliff_can_be_undone(ridge):
    bat = ridge.flyer([8, 1], 0, ridge.ana)
    ridge.ana.do("move", token=bat, to=[12, 1])
    assert ridge.token(bat)["height_ft"] == 20
    ridge.ana.do("undo")
    assert ridge.where(bat) == ([8, 1], 0)


def test_only_a_flyer_takes_an_altitude_unless_the_gm_says_so(ridge):
    rise = {"token": ridge.mira, "to": [5, 5], "altitude_ft": 10}
    assert ridge.ana.refused("forbidden", "move", **rise) == "Mira cannot fly."
    ridge.gm.do("move", anyway=True, **rise)
    ridge.ana.do("move", token=ridge.mira, to=[7, 5])
    assert ridge.where(ridge.mira) == ([7, 5], 10)


@pytest.mark.parametrize("feet", [-5, 7, 1005, "high", 2.5, True])
@pytest.mark.parametrize("command", ["move", "place"])
def test_a_bad_altitude_is_refused(ridge, command, feet):
    bat = ridge.flyer([1, 1], 0)
    assert "altitude_ft" in ridge.gm.refused(
        "invalid", command, token=bat, to=[2, 1], altitude_ft=feet
    )


def test_one_can_hover_over_another_but_not_come_down_on_them(ridge):
    bat = ridge.flyer([1, 5], 5)
    ridge.gm.do("move", token=bat, to=[4, 5])
    ridge.gm.refused("no_route", "move", token=bat, to=[4, 5], altitude_ft=0)
    ridge.gm.refused("occupied", "place", token=bat, to=[4, 5], altitude_ft=0)


def test_a_rider_has_its_mounts_altitude_and_cannot_mount_what_is_out_of_reach(ridge):
    griffon = ridge.flyer([5, 5], 10, size="large", side="heroes")
    ridge.ana.refused("too_far", "mount", token=ridge.mira, on=griffon)
    ridge.put(griffon, [5, 5], altitude_ft=0)
    ridge.ana.do("mount", token=ridge.mira, on=griffon)
    ridge.ana.do("move", token=ridge.mira, to=[8, 2], altitude_ft=20)
    assert ridge.where(ridge.mira) == ridge.where(griffon) == ([8, 2], 20)
    ridge.ana.do("dismount", token=ridge.mira, to=[10, 2])
    assert (ridge.where(ridge.mira), ridge.falls()) == (([10, 2], 0), [])
    ridge.ana.do("mount", token=ridge.mira, on=griffon)
    assert ridge.where(ridge.mira) == ([8, 2], 20)


def test_nobody_mounts_or_dismounts_across_a_cliff(ridge):
    horse = ridge.add("Horse", [10, 4], size="large", side="heroes")
    ridge.put(ridge.mira, [9, 5])
    ridge.ana.refused("too_far", "mount", token=ridge.mira, on=horse)
    ridge.put(ridge.mira, [12, 5])
    ridge.ana.do("mount", token=ridge.mira, on=horse)
    assert "edge" in ridge.ana.refused("no_route", "dismount", token=ridge.mira, to=[9, 5])
    ridge.ana.do("dismount", token=ridge.mira)
    assert ridge.token(ridge.mira)["height_ft"] == 20


def test_a_walk_in_the_dark_stops_before_an_unseen_edge(ridge):
    ridge.put(ridge.mira, [14, 5])
    ridge.gm.do("configure", fog="manual")
    went = ridge.ana.do("move", token=ridge.mira, to=[7, 5])
    assert (went["at"], went["stopped"], ridge.falls()) == ([10, 5], "unseen", [])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("gait", ["walk", "fly"])
def test_unseen_heights_change_nothing_in_a_players_routes_or_refusals(seed, gait):
    sent = []
    for secret in False, True:
        game = Twin(seed)
        setup = [
            ("add_wall", {"points": [[9, -1], [9, 13]]}),
            ("set_height", {"cells": [[x, y] for x in (4, 5) for y in range(3)], "feet": 10}),
            ("add_token", {"name": "Mira", "at": [2, 5], "owner": game.ana.id, "gait": gait}),
            ("configure", {"fog": "sight"}),
        ]
        seen = [game.step(n, "gm", "do", *each) for n, each in enumerate(setup)]
        if secret:
            game.gm.do("set_height", cells=[[x + 2, y] for x, y in HIGH], feet=30)
        [mira] = game.state.tokens
        asked = [
            (how, type, {"token": mira, **fields, "altitude_ft": altitude})
            for altitude in (None, 10)
            for how, type, fields in [
                ("ask", "reach", {}),
                *(("ask", "route", {"to": to}) for to in ([4, 1], [13, 5], [20, 5])),
                ("gesture", "drag", {"to": [13, 5]}),
                ("do", "move", {"to": [13, 5]}),
                ("do", "move", {"to": [7, 5]}),
            ]
        ]
        sent.append(seen + [game.step(n, "ana", *each) for n, each in enumerate(asked, 10)])
    assert sent[0] == sent[1]


@pytest.mark.parametrize("altitude_ft", [25, 1000])
def test_a_reach_offers_a_flyer_only_what_it_can_pay_for(ridge, altitude_ft):
    bat = ridge.flyer([7, 5], 0, ridge.ana)
    ridge.gm.do("start_combat")
    reach = ridge.ana.ask("reach", token=bat, altitude_ft=altitude_ft)
    offered = {tuple(node["at"]) for node in reach["nodes"] if node["cost"] <= reach["budget"]}
    low_ground = {(x, y) for x in range(1, 10) for y in range(12)}
    assert offered == (low_ground if altitude_ft == 25 else set())


def test_a_flight_that_is_asked_about_on_the_way_goes_on_as_it_was_planned(ridge):
    bat = ridge.flyer([1, 1], 0, ridge.ana)
    effect = {"damage": "2", "save": {"difficulty": 10}, "on": ["enter"]}
    area = ridge.gm.do("add_area", centre=[3, 1], radius_ft=0, altitude_ft=10, effect=effect)["id"]
    flight = {"token": bat, "to": [5, 1], "via": [[3, 1]], "altitude_ft": 20}
    assert ridge.ana.ask("route", token=bat, to=[3, 1], altitude_ft=10)["areas"] == [area]
    ridge.gm.do("start_combat")
    ridge.ana.do("move", **flight)
    assert ridge.where(bat) == ([3, 1], 10)
    ridge.ana.answer(bat, "roll")
    assert (ridge.where(bat), ridge.token(bat)["move_points_left"]) == (([5, 1], 20), 2)
