"""Floors above and below, and the open air round them."""

import pytest

from tests.support.game import Game
from tests.table.floors.house import RULES, scene_of
from tests.table.floors.tower import SQUARE, Tower


@pytest.mark.parametrize(("where", "base"), [("above", "air"), ("below", "rock")])
def test_a_new_floor_is_aligned_private_and_shows_the_gm_this_one(where, base):
    game = Game(grid="hex_flat")
    ground = game.state.stage
    game.gm.do("configure", fog="sight", lighting="dim", unit="m")
    wall = game.gm.do("add_wall", points=[(1, 1), (5, 1)])["id"]
    before, told = game.gm.view["scene"], game.ana.view
    floor = game.gm.do("add_floor", where=where)["id"]
    scene, alike = (
        game.gm.view["scene"],
        ("width", "height", "grid", "unit", "cell_size", "fog", "lighting"),
    )
    assert (scene["id"], scene["base"]) == (floor, base)
    assert [scene[name] for name in alike] == [before[name] for name in alike]
    assert [it["id"] for it in game.gm.view["floors"]] == [floor, ground][
        :: 1 if base == "air" else -1
    ]
    assert list(game.gm.ask("underlay")["floors"][0]["walls"]) == [wall]
    assert game.ana.view | {"seq": 0} == told | {"seq": 0}
    game.gm.do("view_scene", scene=ground)
    assert "already" in game.gm.refused("conflict", "add_floor", where=where)
    game.gm.do("undo")
    assert (list(game.state.scenes), game.gm.view["scene"]) == ([ground], before)


def test_stairs_join_the_same_cell_of_the_next_floor_by_default():
    tower = Tower()
    tower.look(tower.upper)
    ends = [
        tower.gm.do("add_passage", at=(5, 5), kind=kind)["id"] for kind in ("stairs", "trapdoor")
    ]
    shown = [tower.gm.view["passages"][end] for end in ends]
    assert [(it["scene"], it["to"], it["way"]) for it in shown] == [
        (tower.roof, [5, 5], "up"),
        (tower.ground, [5, 5], "down"),
    ]
    assert [it["way"] for it in tower.ana.view["passages"].values()] == ["down"]


def test_what_is_painted_lies_at_the_floors_level_and_moves_with_it():
    tower = Tower()
    assert (tower.heights(), tower.token(tower.mira)["height_ft"]) == ({20}, 20)
    tower.look(tower.upper)
    tower.gm.do("edit_floor", height_ft=25)
    assert tower.heights() == {25}
    assert tower.ana.view["tokens"][tower.mira]["height_ft"] == 35
    tower.gm.do("copy_selection", source=tower.roof, cells=[(4, 4)], anchor=(4, 4), to=(1, 1))
    assert tower.heights() == {25}
    for feet, code in (5, "invalid"), (12, "invalid"), (1000, "too_large"):
        tower.gm.refused(code, "edit_floor", height_ft=feet)
    tower.look(tower.ground)
    tower.gm.refused("invalid", "edit_floor", height_ft=10)


def test_floors_are_resized_together_and_close_up_when_one_is_deleted():
    tower = Tower()
    tower.look(tower.ground)
    tower.gm.do("resize_scene", left=2)
    assert ({it.width for it in tower.state.scenes.values()}, tower.at(tower.mira)) == (
        {22},
        (8, 5),
    )
    tower.gm.do("remove_scene", scene=tower.upper)
    assert tower.state.scenes[tower.roof].below == tower.ground


@pytest.mark.parametrize("rules", RULES)
def test_one_pushed_off_the_roof_falls_past_every_floor_into_a_fire(rules):
    tower = Tower(rules)
    tower.look(tower.ground)
    fire = {"damage": "3", "on": ["enter"]}
    tower.gm.do("add_area", centre=(8, 5), radius_ft=5, effect=fire)
    tower.look(tower.roof)
    tower.gm.do("start_combat")
    before = tower.state
    tower.gm.do("push", token=tower.goblin, by=tower.mira)
    assert tower.place(tower.goblin) == (tower.ground, (8, 5))
    far = "Medium height" if rules == "ffd6" else "20 ft"
    assert any(far in line for line in tower.gm.log)
    assert tower.lost(tower.goblin) >= 3
    assert tower.goblin in {row["token"] for row in tower.gm.view["turn"]["order"]}
    assert tower.goblin not in str(tower.ana.view)
    tower.gm.do("undo")
    assert (tower.state.tokens, tower.state.fights) == (before.tokens, before.fights)


@pytest.mark.parametrize(("edge", "to", "lands", "dice"), [(4, 3, "upper", 1), (7, 8, "ground", 2)])
def test_a_step_off_the_edge_falls_as_far_as_the_first_ground(edge, to, lands, dice):
    tower = Tower()
    tower.gm.do("remove_token", token=tower.goblin)
    tower.gm.do("place", token=tower.mira, to=(edge, 5))
    tower.rolls(4, 4, 4)
    tower.ana.do("move", token=tower.mira, to=(to, 5))
    assert tower.place(tower.mira) == (getattr(tower, lands), (to, 5))
    assert (tower.lost(tower.mira), scene_of(tower.ana)) == (4 * dice, getattr(tower, lands))


def test_a_bank_beside_the_tower_breaks_the_fall():
    tower = Tower()
    tower.look(tower.ground)
    tower.gm.do("set_height", cells=[(8, 5)], feet=5)
    tower.look(tower.roof)
    tower.rolls(4, 4)
    tower.gm.do("move", token=tower.goblin, to=(8, 5))
    assert (tower.place(tower.goblin), tower.lost(tower.goblin)) == ((tower.ground, (8, 5)), 4)


def test_a_flyer_stays_up_over_open_air_until_it_lands_or_is_downed():
    tower = Tower()
    bats = [tower.add("Bat", (7, y), gait="fly", hp=30) for y in (4, 7)]
    for bat in bats:
        tower.gm.do("move", token=bat, to=(10, tower.at(bat)[1]))
        assert (tower.token(bat)["altitude_ft"], tower.token(bat)["height_ft"]) == (20, 20)
    tower.gm.do("move", token=bats[0], to=(10, 4), altitude_ft=0)
    tower.gm.do("edit_token", token=bats[1], hp=0)
    assert [tower.place(bat) for bat in bats] == [(tower.ground, (10, 4)), (tower.ground, (10, 7))]
    assert tower.lost(bats[0]) == 0
    tower.gm.do("send_token", token=bats[0], scene=tower.roof)
    assert (tower.at(bats[0]), tower.token(bats[0])["altitude_ft"]) == ((10, 4), 20)


def test_an_area_stays_its_makers_and_counts_its_rounds_from_another_floor():
    tower = Tower()
    tower.gm.do("add_passage", at=(6, 5))
    tower.gm.do("start_combat")
    web = {"centre": (4, 4), "radius_ft": 5, "effect": {"cost": 1, "rounds": 2}}
    area = tower.ana.do("add_area", token=tower.mira, **web)["id"]
    tower.ana.do("take_passage", token=tower.mira)
    for _ in range(4):
        tower.gm.do("end_turn")
        assert area in tower.state.zones
    tower.gm.do("end_turn")
    assert area not in tower.state.zones


def test_a_roof_can_also_be_raised_ground_with_a_ladder_up_to_it():
    game = Game()
    game.gm.do("set_height", cells=SQUARE, feet=20)
    game.gm.do("add_passage", at=(3, 5), scene=game.state.stage, to=(6, 5), kind="ladder")
    game.gm.do("add_area", centre=(9, 5), radius_ft=5, effect={"damage": "3", "on": ["enter"]})
    mira, goblin = game.add("Mira", (3, 5), game.ana), game.add("Goblin", (7, 5), hp=30)
    game.ana.do("take_passage", token=mira)
    assert game.token(mira)["height_ft"] == 20
    game.rolls(4, 4)
    game.gm.do("push", token=goblin, by=mira)
    assert (game.at(goblin), game.lost(goblin)) == ((8, 5), 4 + 4 + 3)


def test_a_flyer_that_is_downed_while_it_is_asked_falls_out_of_the_action():
    tower = Tower()
    bat = tower.add("Bat", (7, 7), gait="fly")
    tower.gm.do("move", token=bat, to=(8, 7))
    tower.gm.do("blast", centre=(7, 6), radius_ft=10, damage="1", difficulty=10)
    assert "Bat" in tower.waiting
    tower.gm.do("edit_token", token=bat, hp=0)
    assert (tower.place(bat), tower.waiting) == ((tower.ground, (8, 7)), ["Goblin", "Mira"])


def test_whoever_pushes_it_off_learns_nothing_of_where_it_lands():
    told = []
    for crowded in False, True:
        tower = Tower()
        tower.look(tower.ground)
        tower.add("Rat", (8, 5) if crowded else (1, 1))
        tower.gm.do("add_trap", cells=[(8, 4), (7, 5)] if crowded else [(1, 2)])
        tower.gm.do("configure", referee="advise")
        went = tower.ana.do("push", token=tower.goblin, by=tower.mira, anyway=True)
        told.append((went, tower.ana.log, [cue["kind"] for cue in tower.ana.cues]))
        assert tower.place(tower.goblin)[0] == tower.ground
    assert told[0] == told[1]
