import pytest

from combat.refusal import Refusal
from combat.table.checks.integrity import check_state
from combat.table.state.entry import Change
from tests.table.floors.house import FOOT, RULES, TOP, House, scene_of, split


@pytest.fixture
def house():
    return House()


@pytest.mark.parametrize("grid", ["square", "hex_pointy", "hex_flat"])
def test_a_player_takes_a_passage_both_ways_and_their_screen_follows(grid):
    house = House(grid=grid)
    went = house.ana.do("take_passage", token=house.mira)
    assert went == {"cost": 1, "scene": house.cellar, "at": list(FOOT)}
    assert (scene_of(house.ana), scene_of(house.ben)) == (house.cellar, house.hall)
    assert house.ben.log[-1] == "Mira takes the stairs"
    assert house.gm.log[-1] == "Mira takes the stairs · to Cellar"
    house.ana.do("take_passage", token=house.mira)
    assert (house.place(house.mira), scene_of(house.ana)) == ((house.hall, TOP), house.hall)


@pytest.mark.parametrize("rules", ["standard", "ffd6", "duel"])
def test_it_costs_one_point_and_is_refused_with_none(rules):
    house = House(rules)
    house.gm.do("edit_token", token=house.mira, move_points=2)
    house.gm.do("start_combat")
    for left in 1, 0:
        house.ana.do("take_passage", token=house.mira)
        assert house.ana.view["tokens"][house.mira]["move_points_left"] == left
    house.ana.refused("too_far", "take_passage", token=house.mira)
    house.gm.do("take_passage", token=house.mira, anyway=True)
    assert house.place(house.mira) == (house.cellar, FOOT)


def test_only_its_player_takes_it_on_its_turn_and_from_its_cell(house):
    house.ben.refused("forbidden", "take_passage", token=house.mira)
    assert "not standing on" in house.ben.refused("invalid", "take_passage", token=house.bran)
    house.gm.do("start_combat")
    house.pass_turns(1)
    house.ana.refused("not_your_turn", "take_passage", token=house.mira)


def test_it_can_join_two_cells_of_one_scene(house):
    house.gm.do("add_passage", at=(6, 5), scene=house.hall, to=(15, 9), kind="portal")
    house.gm.do("start_combat")
    house.pass_turns(1)
    house.ben.do("take_passage", token=house.bran)
    assert house.place(house.bran) == (house.hall, (15, 9))
    assert (house.turn, house.state.tokens[house.bran].spent) == ((1, "Bran"), 1)


def test_a_lock_holds_both_ends_against_all_but_the_gm(house):
    house.gm.do("configure", referee="advise")
    house.gm.do("edit_passage", passage=house.stairs, locked=True)
    assert "locked" in house.ana.refused("forbidden", "take_passage", token=house.mira, anyway=True)
    house.gm.do("take_passage", token=house.mira, anyway=True)
    assert "locked" in house.ana.refused("forbidden", "take_passage", token=house.mira)


def test_one_that_goes_one_way_has_no_far_end_for_players(house):
    house.gm.do("edit_passage", passage=house.stairs, one_way=True)
    house.ana.do("take_passage", token=house.mira)
    assert house.ana.view["passages"] == {}
    house.ana.refused("invalid", "take_passage", token=house.mira)


def test_a_secret_one_is_found_when_the_gm_takes_a_hero_through_it(house):
    house.gm.do("edit_passage", passage=house.stairs, secret=True)
    assert house.ana.view["passages"] == {}
    house.ana.refused("invalid", "take_passage", token=house.mira, passage=house.stairs)
    house.gm.do("take_passage", token=house.mira)
    assert [end["at"] for end in house.ana.view["passages"].values()] == [list(FOOT)]


def test_a_monster_leaves_by_a_secret_one_without_showing_it(house):
    house.gm.do("add_passage", at=(12, 5), scene=house.cellar, to=(8, 6), secret=True)
    log = house.ana.log
    house.gm.do("take_passage", token=house.goblin)
    assert (house.ana.log, list(house.ana.view["passages"])) == (log, [house.stairs])


def test_on_two_passages_it_must_be_said_which(house):
    other = house.gm.do("add_passage", at=TOP, scene=house.hall, to=(1, 1), kind="portal")["id"]
    assert "Say which" in house.ana.refused("invalid", "take_passage", token=house.mira)
    assert house.ana.do("take_passage", token=house.mira, passage=other)["at"] == [1, 1]


@pytest.mark.parametrize(
    "blocking",
    [
        {"type": "add_token", "name": "Rat", "at": FOOT},
        {"type": "paint", "cells": [FOOT], "features": ["obstacle"]},
    ],
)
def test_a_far_cell_that_is_taken_or_blocked_gives_the_next(house, blocking):
    house.below(**blocking)
    x, y = house.ana.do("take_passage", token=house.mira)["at"]
    assert abs(x - FOOT[0]) + abs(y - FOOT[1]) == 1


def test_with_no_room_at_all_it_is_stacked(house):
    house.below("add_wall", points=[(2, 3), (3, 3), (3, 4), (2, 4), (2, 3)])
    house.below("add_token", name="Rat", at=FOOT)
    assert house.ana.do("take_passage", token=house.mira)["at"] == list(FOOT)


def test_a_large_creature_needs_one_cell_on_it_and_a_huge_one_needs_a_portal(house):
    house.gm.do("remove_token", token=house.mira)
    ogre = house.add("Ogre", (4, 4), size="large")
    house.gm.do("edit_passage", passage=house.stairs, to=(9, 7))
    assert house.gm.do("take_passage", token=ogre)["at"] == [8, 6]
    giant = house.add("Giant", (3, 3), size="huge")
    assert "too large" in house.gm.refused("no_route", "take_passage", token=giant)
    house.gm.do("edit_passage", passage=house.stairs, kind="portal")
    assert house.gm.do("take_passage", token=giant)["scene"] == house.cellar


def test_a_rider_takes_its_mount_and_spends_its_points(house):
    house.gm.do("place", token=house.mira, to=(3, 5))
    horse = house.add("Horse", (4, 4), size="large", side="heroes", initiative=1)
    house.ana.do("mount", token=house.mira, on=horse)
    house.gm.do("start_combat")
    house.ana.do("take_passage", token=house.mira)
    assert house.place(house.mira) == house.place(horse) != (house.hall, (4, 4))
    assert (house.state.tokens[house.mira].riding, house.state.tokens[horse].spent) == (horse, 1)


def test_a_flyer_must_come_down_to_it(house):
    house.gm.do("edit_token", token=house.mira, gait="fly")
    house.ana.do("move", token=house.mira, to=TOP, altitude_ft=20)
    assert "Come down" in house.ana.refused("too_far", "take_passage", token=house.mira)
    house.ana.do("move", token=house.mira, to=TOP, altitude_ft=5)
    house.ana.do("take_passage", token=house.mira)
    assert house.state.tokens[house.mira].altitude_ft == 0


def test_arriving_springs_a_trap(house):
    trap = house.below("add_trap", cells=[FOOT], text="Darts")["id"]
    house.ana.do("take_passage", token=house.mira)
    assert not house.state.zones[trap].details["armed"]
    assert house.ana.log[-1].startswith("Mira stops short")
    assert "stops short" not in house.ben.log[-1]


def test_a_player_switches_between_the_floors_of_their_tokens(house):
    owl = house.add("Owl", (1, 1), house.ana)
    house.ana.refused("forbidden", "view_scene", scene=house.cellar)
    house.ana.do("take_passage", token=house.mira)
    assert [floor["name"] for floor in house.ana.view["floors"]] == ["Scene 1", "Cellar"]
    assert house.ana.view["elsewhere"][owl]["scene"] == house.hall
    house.ana.do("view_scene", scene=house.hall)
    house.ana.do("move", token=owl, to=(2, 2))
    assert (house.ben.view["floors"], house.ben.view["elsewhere"]) == ([], {})
    house.ben.refused("forbidden", "view_scene", scene=house.cellar)


def test_a_token_on_a_scene_that_is_no_floor_of_this_place_opens_nothing(house):
    private = house.gm.do("add_scene", name="Next week")["id"]
    house.add("Owl", (1, 1), house.ana)
    assert (house.ana.view["floors"], house.ana.view["elsewhere"]) == ([], {})
    house.ana.refused("forbidden", "view_scene", scene=private)


def test_a_pet_that_all_play_draws_only_the_screen_that_moved_it(house):
    house.gm.do("place", token=house.mira, to=(1, 1))
    dog = house.add("Dog", TOP)
    house.gm.do("edit_token", token=dog, everyone=True)
    house.ben.do("take_passage", token=dog)
    assert (scene_of(house.ana), scene_of(house.ben)) == (house.hall, house.cellar)


def test_spectators_and_newcomers_follow_the_last_of_the_party(house):
    screen = house.watch()
    house.ana.do("take_passage", token=house.mira)
    assert scene_of(screen) == house.hall
    house.ben.do("move", token=house.bran, to=TOP)
    house.ben.do("take_passage", token=house.bran)
    assert scene_of(screen) == scene_of(house.join("Cy")) == house.cellar


@pytest.mark.parametrize("rules", RULES)
def test_only_the_gm_takes_it_back_even_if_the_player_has_switched_floors(rules):
    house = House(rules)
    house.add("Owl", (1, 1), house.ana, side="heroes", initiative=1)
    house.below("add_token", name="Rat", at=(8, 6))
    house.gm.do("start_combat")
    before = house.state
    house.ana.do("take_passage", token=house.mira)
    after = house.state
    house.ana.refused("forbidden", "undo")
    house.ana.do("view_scene", scene=house.hall)
    house.gm.do("undo", anyone=True)
    assert (house.state.tokens, house.state.fights) == (before.tokens, before.fights)
    house.gm.do("redo")
    assert (house.state.tokens, house.state.fights) == (after.tokens, after.fights)
    assert scene_of(house.ana) == house.cellar


@pytest.mark.parametrize(
    ("code", "words", "fields"),
    [
        ("not_found", "lead nowhere", {"scene": "attic"}),
        ("invalid", "lead nowhere", {"to": (10, 0)}),
        ("invalid", "off the map", {"at": (-1, 0)}),
        ("invalid", "no floor above or below", {"scene": None}),
        ("invalid", "nobody could", {"one_way": True, "exit_only": True}),
        ("conflict", "already joins", {"at": TOP, "to": FOOT}),
    ],
)
def test_a_passage_to_nowhere_is_refused(house, code, words, fields):
    usual = {"at": (1, 1), "scene": house.cellar, "to": (1, 1)}
    assert words in house.gm.refused(code, "add_passage", **usual | fields)


def test_it_cannot_be_made_to_lead_to_its_own_cell_or_be_built_by_a_player(house):
    house.gm.refused("invalid", "edit_passage", passage=house.stairs, scene=house.hall, to=TOP)
    house.ana.refused("forbidden", "add_passage", at=(1, 1), scene=house.cellar, to=(1, 1))


@pytest.mark.parametrize("deed", ["remove_scene", "remove_passage", "remove_selection", "crop"])
def test_both_ends_go_together_and_come_back_together(house, deed):
    before = house.state.passages
    if deed == "crop":
        house.below("resize_scene", left=-3)
    else:
        what = {
            "remove_scene": {"scene": house.cellar},
            "remove_passage": {"passage": house.stairs},
        }
        house.gm.do(deed, **what.get(deed, {"passages": [house.stairs]}))
    assert not house.state.passages
    house.gm.do("undo")
    assert house.state.passages == before


def test_each_end_keeps_to_its_ground_as_maps_are_resized_and_arranged(house):
    house.below("resize_scene", left=2, top=1)
    house.gm.do("move_selection", passages=[house.stairs], anchor=TOP, to=(7, 7))
    copied = house.gm.do("copy_selection", passages=[house.stairs], anchor=(7, 7), to=(9, 9))
    ends = house.gm.view["passages"]
    assert [(ends[it]["at"], ends[it]["to"]) for it in (house.stairs, *copied["passages"])] == [
        ([7, 7], [4, 4]),
        ([9, 9], [4, 4]),
    ]


def test_an_undo_cannot_bring_back_a_passage_to_a_scene_that_is_gone(house):
    house.gm.do("remove_passage", passage=house.stairs)
    house.gm.do("remove_scene", scene=house.cellar)
    house.gm.do("undo", skip=True)
    house.gm.refused("conflict", "undo")


def test_an_import_is_checked_for_what_hangs():
    house = split()
    state = house.state
    end, fight, hall = (
        state.passages[house.stairs],
        state.fights[house.hall],
        state.scenes[house.hall],
    )
    check_state(state, house.rules)
    for broken in (
        end.but(other="gone"),
        end.but(other=end.id),
        end.but(at=(99, 0)),
        fight.but(spread=()),
        fight.but(spread=(house.cellar, "gone")),
        fight.but(id=house.cellar, spread=(house.hall,)),
        hall.but(below="gone"),
        hall.but(below=hall.id),
    ):
        with pytest.raises(Refusal):
            check_state(
                state.apply([Change((broken.collection, broken.id), None, broken)]), house.rules
            )


def test_arriving_enters_a_lasting_area_and_brings_an_aura_onto_others(house):
    burning = {"radius_ft": 5, "effect": {"damage": "3", "on": ["enter"]}}
    house.below("add_area", centre=(2, 4), **burning)
    rat = house.below("add_token", name="Rat", at=(2, 2))["id"]
    house.gm.do("add_area", token=house.mira, centre=TOP, follows=True, **burning)
    house.ana.do("take_passage", token=house.mira)
    assert house.lost(house.mira, rat) == [3, 3]


def test_whoever_is_sent_away_takes_their_tokens_from_every_floor(house):
    owl = house.add("Owl", (1, 1), house.ana)
    house.ana.do("take_passage", token=house.mira)
    town = house.gm.do("add_scene")["id"]
    house.gm.do("send_players", scene=town)
    assert {house.place(token)[0] for token in (owl, house.mira, house.bran)} == {town}


def test_a_second_token_is_called_after_the_first_from_the_far_side(house):
    house.gm.do("add_passage", at=(1, 1), scene=house.cellar, to=(7, 7))
    owl = house.add("Owl", (1, 1), house.ana)
    house.ana.do("take_passage", token=house.mira)
    house.ben.refused("not_found", "take_passage", token=house.mira)
    house.ana.do("take_passage", token=owl)
    assert house.place(owl) == (house.cellar, (7, 7))
