"""Terrain hazards."""

import json

import pytest

from tests.rules.ffd6.skirmish import HIT, Skirmish
from tests.support.limits import lower_limit

MIRA, SEL, WOLF = [2, 2], [2, 4], [4, 2]


@pytest.fixture
def game():
    """The party's level is 3."""
    game = Skirmish()
    game.write(game.mira, level=2)
    game.write(game.sel, level=4)
    game.write(game.wolf, level=50)
    return game


def paint(game, kind, *cells, hidden=False, **details):
    return game.gm.do("add_fixture", kind=kind, cells=cells, hidden=hidden, details=details)["id"]


def set_off(game, *cells, **details):
    hazard = paint(game, "one_time", *cells, **{"trigger": "gm", "avoid": "none"} | details)
    game.gm.do("set_off", hazard=hazard, rolled=[3, 5])


@pytest.mark.parametrize("penalty", [2, 4])
@pytest.mark.parametrize(
    ("rolls", "hindered"),
    [
        ("attack", ["attack"]),
        ("Accuracy and stealth", ["attack", "Stealth"]),
        ("Force, Stealth", ["Force", "Stealth"]),
        ("skills", ["Stealth"]),
        ("checks", ["Force", "Stealth"]),
        ("all", ["attack", "Force", "Stealth"]),
    ],
)
def test_a_hindrance_lowers_the_named_rolls(game, penalty, rolls, hindered):
    paint(game, "hindrance", MIRA, penalty=penalty, rolls=rolls)
    made = {
        name: game.act(game.mira, "check", skill=name, rolled=HIT) for name in ("Force", "Stealth")
    }
    made["attack"] = game.act(game.mira, "attack", target=game.wolf, rolled=HIT)
    for name, roll in made.items():
        assert roll["total"] == (9 - penalty if name in hindered else 9)


@pytest.mark.parametrize(("cells", "total"), [([WOLF], 9), ([], 7)])
def test_it_is_where_it_is_painted_or_on_the_whole_scene(game, cells, total):
    paint(game, "hindrance", *cells)
    assert game.act(game.mira, "attack", target=game.wolf, rolled=HIT)["total"] == total


def test_a_one_time_hazard_deals_ten_a_level_and_2d6_to_a_group_and_is_gone(game):
    set_off(game, MIRA, WOLF)
    assert [game.lost(each) for each in (game.mira, game.wolf, game.sel)] == [38, 38, 0]
    assert game.gm.view["fixtures"] == {}


@pytest.mark.parametrize(("levels", "party"), [((1, 1, 2), 1), ((1, 2, 2), 2), ((2, 3), 3)])
def test_party_level_is_the_heroes_mean_rounded(game, levels, party):
    heroes = [game.mira, game.sel, *(game.enter("Tam", [0, 0], game.ana) for _ in levels[2:])]
    for hero, level in zip(heroes, levels, strict=True):
        game.write(hero, level=level)
    set_off(game)
    assert game.lost(game.imp) == party * 10 + 8


def test_it_can_hit_just_one_chosen_or_by_lot(game):
    hazard = paint(game, "one_time", MIRA, SEL, victims="one", avoid="none")
    game.gm.do("set_off", hazard=hazard, token=game.mira, rolled=[3, 5])
    assert (game.lost(game.mira), game.lost(game.sel)) == (38, 0)
    game.rolls(2)
    set_off(game, MIRA, SEL, victims="one")
    assert (game.lost(game.mira), game.lost(game.sel)) == (38, 38)


@pytest.mark.parametrize(
    ("details", "once", "each_turn"),
    [
        ({"against": "arm"}, 35, 15),
        ({"against": "marm"}, 33, 13),
        ({"against": "nothing"}, 38, 18),
        ({"against": "nothing", "element": "fire"}, 76, 36),
    ],
)
def test_damage_may_have_an_element_and_meets_either_armour_or_none(game, details, once, each_turn):
    game.write(game.mira, arm=3, marm=5, affinities={"fire": "weakness"})
    set_off(game, MIRA, **details)
    assert game.lost(game.mira) == once
    paint(game, "recurring", MIRA, **details)
    game.start().ana.do("end_turn")
    assert game.lost(game.mira) == once + each_turn


@pytest.mark.parametrize(("choice", "lost"), [("force", 0), ("finesse", 38), ("decline", 38)])
def test_force_or_finesse_avoids_it(game, choice, lost):
    game.write(game.mira, force=2)
    set_off(game, MIRA, avoid="either")
    game.ana.answer(game.mira, choice, rolled=[3, 4])
    assert game.lost(game.mira) == lost


def test_the_gm_can_name_the_check_and_its_difficulty(game):
    set_off(game, MIRA, avoid="finesse", difficulty=4)
    assert set(game.ana.choices(game.mira)) == {"finesse", "decline"}
    game.ana.answer(game.mira, "finesse", rolled=[1, 3])
    assert game.lost(game.mira) == 0


def test_monsters_roll_their_better_check_unasked_and_the_stopped_have_none(game):
    game.write(game.wolf, finesse=7)
    game.give(game.mira, "Stop")
    set_off(game, MIRA, WOLF, avoid="either")
    assert (game.waiting, game.lost(game.wolf), game.lost(game.mira)) == ([], 0, 38)


def test_only_the_gm_sets_off_and_only_a_one_time_hazard(game):
    game.ana.refused("forbidden", "set_off", hazard=paint(game, "one_time"))
    game.gm.refused("invalid", "set_off", hazard=paint(game, "recurring"))
    game.gm.refused("not_found", "set_off", hazard="none")


@pytest.mark.parametrize("grid", ["square", "hex_pointy", "hex_flat"])
def test_entering_sets_it_off_and_stops_the_move(grid):
    game = Skirmish(grid=grid).start()
    paint(game, "one_time", *([x, 1] for x in range(6)), avoid="none", hidden=True)
    assert game.ana.view["fixtures"] == {}
    game.rolls(3, 5)
    moved = game.act(game.mira, "move", to=[2, 0])
    assert (moved["at"][1], moved["stopped"], game.lost(game.mira)) == (1, "hazard", 18)
    game.ana.refused("forbidden", "undo")


def test_entering_does_not_set_off_the_other_kinds(game):
    for trigger in ("gm", "element"):
        paint(game, "one_time", [2, 1], trigger=trigger)
    assert game.act(game.mira, "move", to=[2, 1])["stopped"] is None
    assert len(game.gm.view["fixtures"]) == 2


def test_walking_through_an_ally_who_stands_on_it_sets_it_off(game):
    for x in (2, 3):
        game.gm.do("add_wall", points=[[x, 0], [x, 14]])
    paint(game, "one_time", SEL, avoid="none")
    game.rolls(3, 5)
    assert game.act(game.mira, "move", to=[2, 8])["at"] == [2, 5]
    assert game.lost(game.mira) == game.lost(game.sel) == 38


def test_being_knocked_through_it_sets_it_off(game):
    paint(game, "one_time", [5, 2], avoid="none")
    game.rolls(3, 5)
    game.act(game.mira, "maneuver", kind="shove", target=game.wolf, rolled=[6, 5, 1, 1])
    assert game.lost(game.wolf) == 38


@pytest.mark.parametrize(("element", "lost"), [("fire", 38), ("ice", 0), (None, 0)])
@pytest.mark.parametrize("aim", ["hazard", "one in it"])
def test_the_named_element_sets_it_off(game, element, lost, aim):
    oil = paint(game, "one_time", WOLF, [4, 4], trigger="element", avoid="none")
    game.write(game.mira, weapon={"element": element})
    game.rolls(3, 5)
    game.act(game.mira, "attack", target=oil if aim == "hazard" else game.wolf, rolled=HIT)
    assert game.lost(game.imp) == lost


def test_a_player_is_shown_only_the_part_of_a_blast_that_is_in_sight(game):
    game.gm.do("add_wall", points=[[8, 0], [8, 14]])
    game.gm.do("configure", fog="sight")
    set_off(game, [6, 6], [12, 6])
    shown = [[c["cells"] for c in s.cues if c["kind"] == "blast"] for s in (game.ana, game.gm)]
    assert shown == [[[[6, 6]]], [[[6, 6], [12, 6]]]]


def test_a_hidden_victim_stays_hidden(game):
    game.edit(game.wolf, hidden=True)
    set_off(game)
    assert game.lost(game.wolf) == 38
    assert "Wolf" not in json.dumps(game.ana.view)


def test_a_recurring_hazard_deals_six_a_level_as_each_turn_in_it_ends(game):
    paint(game, "recurring", MIRA, WOLF)
    game.start().ben.do("end_turn")
    assert game.lost(game.mira) == 0
    game.next_round()
    game.next_round()
    assert [game.lost(each) for each in (game.mira, game.wolf, game.sel)] == [36, 36, 0]


def test_passing_through_it_is_harmless(game):
    paint(game, "recurring", MIRA, [1, 1], [2, 1], [3, 1])
    game.start().act(game.mira, "move", to=[2, 0])
    game.ana.do("end_turn")
    assert game.lost(game.mira) == 0


@pytest.mark.parametrize(("faces", "lost"), [([3, 4], 0), ([3, 3], 18)])
def test_the_gm_may_allow_an_instant_check_to_avoid_it(game, faces, lost):
    game.write(game.mira, skills={"Acrobatics": 2})
    paint(game, "recurring", check="Acrobatics")
    game.start().act(game.mira, "attack", target=game.wolf, rolled=HIT)
    game.ana.do("end_turn")
    assert game.turn == (1, "Mira")
    game.ana.answer(game.mira, "acrobatics", rolled=faces)
    assert (game.lost(game.mira), game.up) == (lost, ["Sel"])


def test_defend_halves_it(game):
    paint(game, "recurring")
    game.start().act(game.mira, "defend")
    game.ana.do("end_turn")
    assert game.lost(game.mira) == 9


def test_a_turn_bought_with_destiny_brings_no_more_of_it(game):
    paint(game, "recurring")
    game.write(game.wolf, destiny=1)
    game.start().act(game.wolf, "destiny")
    game.gm.do("end_turn")
    assert game.lost(game.wolf) == 0


def cells_of_hazards(game):
    return sorted(each["cells"] for each in game.gm.view["fixtures"].values())


def test_a_hazard_is_moved_copied_and_deleted_like_the_rest_of_a_room(game):
    taken = {"fixtures": [paint(game, "recurring", [6, 5], [7, 5], hidden=True)], "anchor": [6, 5]}
    assert game.gm.do("move_selection", **taken, to=[6, 6])["fixtures"] == taken["fixtures"]
    copies = game.gm.do("copy_selection", **taken, to=[6, 3])["fixtures"]
    assert cells_of_hazards(game) == [[[6, 4], [7, 4]], [[6, 6], [7, 6]]]
    assert game.ana.view["fixtures"] == {}
    game.gm.do("remove_selection", fixtures=copies)
    assert cells_of_hazards(game) == [[[6, 6], [7, 6]]]


def test_an_arranged_hazard_stays_on_the_map_and_within_the_limit(game, monkeypatch):
    taken = {"fixtures": [paint(game, "recurring", [0, 5], [1, 5])], "anchor": [1, 5]}
    game.gm.refused("invalid", "move_selection", **taken, to=[0, 5])
    lower_limit(monkeypatch, "hazards and objects", 1)
    game.gm.refused("too_large", "copy_selection", **taken, to=[3, 5])
