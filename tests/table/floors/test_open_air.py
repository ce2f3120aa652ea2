"""What is put in the air round an upper floor, what rises into it, and what is seen through it."""

import pytest

from combat.table.play.open_air import ground_beneath
from tests.support.game import Game
from tests.table.floors.house import RULES, House
from tests.table.floors.tower import SQUARE, Tower

FIRE = {"damage": "3", "on": ["enter"], "look": "fire"}


def on_the_ground(tower, type, **fields):
    tower.look(tower.ground)
    result = tower.gm.do(type, **fields)
    tower.look(tower.roof)
    return result


def ground_of(seat):
    patches = (patch for chunk in seat.view["terrain"].values() for patch in chunk)
    return {tuple(cell): patch.get("height_ft", 0) for patch in patches for cell in patch["cells"]}


def test_flyers_added_in_the_air_are_level_with_the_floor_unless_told_otherwise():
    tower = Tower()
    bats = tower.gm.do("add_token", name="Bat", at=(8, 6), gait="fly", count=6)["ids"]
    assert {tower.token(bat)["height_ft"] for bat in bats} == {20}
    assert tower.token(tower.add("Owl", (12, 5), gait="fly", altitude_ft=35))["height_ft"] == 35
    tower.gm.refused("invalid", "add_token", name="Owl", at=(14, 5), gait="fly", altitude_ft=0)


def test_walkers_are_added_only_where_there_is_ground():
    tower = Tower()
    assert "open air" in tower.gm.refused("invalid", "add_token", name="Rat", at=(9, 5))
    rats = tower.gm.do("add_token", name="Rat", at=(7, 7), count=8)["ids"]
    assert {tower.at(rat) for rat in rats} <= set(SQUARE)


def test_a_repaint_leaves_a_flyer_at_its_height_and_drops_a_walker():
    tower = Tower()
    bat = tower.add("Bat", (7, 6), gait="fly", altitude_ft=5)
    before = tower.state.tokens
    tower.rolls(4, 4)
    tower.gm.do("paint", cells=[(7, 5), (7, 6)], features=[])
    assert (tower.token(bat)["altitude_ft"], tower.token(bat)["height_ft"]) == (25, 25)
    assert (tower.place(tower.goblin), tower.lost(tower.goblin)) == ((tower.upper, (7, 5)), 4)
    tower.gm.do("undo")
    assert tower.state.tokens == before
    owl = tower.add("Owl", (12, 6), gait="fly")
    tower.gm.do("paint", cells=[(12, 6)], features=["planks"])
    assert (tower.token(owl)["altitude_ft"], tower.token(owl)["height_ft"]) == (0, 20)


def test_nobody_is_sent_to_a_floor_that_is_all_air():
    game = Game()
    mira = game.add("Mira", (1, 1), game.ana)
    floor = game.gm.do("add_floor", where="above")["id"]
    assert "open air" in game.gm.refused("invalid", "send_token", token=mira, scene=floor)
    assert "open air" in game.gm.refused("invalid", "send_players", scene=floor)


def test_a_cliff_as_high_as_the_roof_can_be_walked_onto_for_as_long_as_it_is():
    tower = Tower()
    tower.gm.do("remove_token", token=tower.goblin)
    on_the_ground(tower, "set_height", cells=[(8, 5), (9, 5)], feet=20)
    assert tower.ana.do("move", token=tower.mira, to=(8, 5))["cost"] == 2
    assert (tower.place(tower.mira), tower.lost(tower.mira)) == ((tower.roof, (8, 5)), 0)
    tower.gm.do("paint", cells=[(9, 5)], features=[])
    assert ground_of(tower.gm)[9, 5] == 20
    on_the_ground(tower, "set_height", cells=[(9, 5)], feet=35)
    assert ground_of(tower.gm)[9, 5] == 35
    on_the_ground(tower, "set_height", cells=[(9, 5)], feet=15)
    assert (9, 5) not in ground_of(tower.gm)


def test_a_new_floor_has_the_ground_that_reaches_its_level():
    game = Game()
    for x, feet in enumerate((5, 10, 20)):
        game.gm.do("set_height", cells=[(x, 0)], feet=feet)
    game.gm.do("add_floor", where="above")
    assert ground_of(game.gm) == {(1, 0): 10, (2, 0): 20}
    game.gm.do("edit_floor", height_ft=15)
    assert ground_of(game.gm) == {(2, 0): 20}
    game.gm.do("undo")
    assert ground_of(game.gm) == {(1, 0): 10, (2, 0): 20}


@pytest.mark.parametrize(("fog", "known"), [("off", [10, 5]), ("sight", [0, 0])])
def test_the_ground_beneath_is_what_the_seat_knows_of_it(fog, known):
    tower = Tower().having_been_below()
    on_the_ground(tower, "set_height", cells=[(8, 5)], feet=5)
    on_the_ground(tower, "configure", fog=fog)
    assert [ground_beneath(tower.ana.vantage, [cell]) for cell in [(3, 5), (8, 5)]] == known


@pytest.mark.parametrize("rules", RULES)
def test_whoever_saw_it_go_over_is_told_how_the_fall_ended(rules):
    tower = Tower(rules)
    tower.gm.do("edit_token", token=tower.goblin, max_hp=90, hp=90)
    on_the_ground(tower, "add_area", name="Blaze", centre=(8, 5), radius_ft=5, effect=FIRE)
    tower.gm.do("push", token=tower.goblin, by=tower.mira)
    told = "\n".join(tower.ana.log)
    assert "Goblin is caught by Blaze" in told
    assert ("Medium height" if rules == "ffd6" else "20 ft") in told
    assert "HP left" not in told
    heard = tower.ana.log
    on_the_ground(tower, "edit_token", token=tower.goblin, hp=0)
    assert tower.ana.log == heard


def test_a_shared_screen_hears_how_a_heros_fall_ended():
    tower = Tower()
    tower.gm.do("send_players", scene=tower.roof)
    screen = tower.watch()
    tower.gm.do("push", token=tower.mira, toward=(6, 0), feet=15)
    assert any("falls 20 ft" in line for line in screen.log)


def test_nobody_is_told_of_a_fall_that_they_did_not_see():
    tower = Tower()
    tower.gm.do("edit_token", token=tower.goblin, hidden=True)
    heard = tower.ana.log
    tower.gm.do("push", token=tower.goblin, toward=(9, 5))
    assert (tower.place(tower.goblin)[0], tower.ana.log) == (tower.ground, heard)


def test_the_gm_looks_down_on_every_floor_and_a_player_on_no_token():
    tower = Tower().having_been_below()
    on_the_ground(tower, "add_area", centre=(9, 5), radius_ft=5, effect=FIRE)
    on_the_ground(tower, "add_token", name="Rat", at=(1, 1))
    ground, upper = tower.gm.ask("underlay")["floors"]
    assert ([it["name"] for it in ground["tokens"]], bool(upper["terrain"])) == (["Rat"], True)
    [ground] = tower.ana.ask("underlay", map=False)["floors"]
    assert ([it["look"] for it in ground["areas"]], ground["tokens"]) == (["fire"], [])


def test_a_player_looks_down_on_no_floor_where_the_party_has_not_been():
    tower = Tower()
    on_the_ground(tower, "add_room", points=[(5, 3), (9, 8)])
    assert tower.ana.ask("underlay") == {"floors": []}
    assert tower.having_been_below().ana.ask("underlay")["floors"]


def test_a_player_looks_down_on_nothing_that_fog_hides():
    tower = Tower().having_been_below()
    on_the_ground(tower, "configure", fog="sight")
    on_the_ground(tower, "add_area", centre=(9, 5), radius_ft=5, effect=FIRE)
    on_the_ground(tower, "add_room", points=[(10, 1), (14, 4)])
    assert tower.ana.ask("underlay") == {"floors": []}


@pytest.mark.parametrize("grid", ["square", "hex_pointy"])
@pytest.mark.parametrize("where", ["above", "below"])
def test_stairs_to_a_new_floor_come_out_on_a_landing(grid, where):
    game = Game(grid=grid)
    ground, mira = game.state.stage, game.add("Mira", (5, 5), game.ana)
    floor = game.gm.do("add_floor", where=where)["id"]
    game.gm.do("add_passage", at=(5, 5), scene=ground)
    assert len(ground_of(game.gm)) == (9 if grid == "square" else 7)
    game.ana.do("take_passage", token=mira)
    game.ana.do("move", token=mira, to=(6, 5))
    game.ana.refused("no_route", "move", token=mira, to=(12, 5))
    assert game.state.tokens[mira].scene == floor


def test_stairs_up_from_a_room_come_out_on_its_roof():
    game = Game()
    ground = game.state.stage
    game.gm.do("add_room", points=[(4, 4), (8, 8)])
    game.gm.do("add_floor", where="above")
    game.gm.do("add_passage", at=(5, 5), scene=ground)
    assert ground_of(game.gm) == dict.fromkeys(SQUARE, 10)
    game.gm.do("add_passage", at=(12, 5), scene=ground)
    assert ground_of(game.gm) == dict.fromkeys([*SQUARE, (12, 5)], 10)


def test_a_room_drawn_round_a_cellars_landing_takes_its_walls_away():
    game = Game()
    game.gm.do("add_floor", where="below")
    game.gm.do("add_passage", at=(5, 5))
    game.gm.do("add_room", points=[(2, 2), (12, 9)])
    rat = game.add("Rat", (5, 5))
    assert game.gm.do("move", token=rat, to=(10, 5))["cost"] == 5


def test_fog_comes_to_joined_floors_but_not_to_where_the_party_is():
    house = House()
    house.below("configure", fog="sight")
    assert house.state.scenes[house.hall].fog == "off"
    house.gm.do("undo")
    house.look(house.hall)
    house.gm.do("configure", fog="sight")
    assert house.state.scenes[house.cellar].fog == "sight"
    assert "Cellar" in house.gm.log[-1]
    assert "Cellar" not in str(house.ana.view)
    house.gm.do("configure", fog="off")
    assert house.state.scenes[house.cellar].fog == "sight"


def test_a_flyer_that_is_placed_in_the_air_and_back_stays_level_with_the_floor():
    tower = Tower()
    bat = tower.add("Bat", (4, 4), gait="fly")
    for cell in (12, 5), (14, 5), (4, 4):
        tower.gm.do("place", token=bat, to=cell)
        assert (tower.place(bat), tower.token(bat)["height_ft"]) == ((tower.roof, cell), 20)


def test_the_warned_fall_ends_on_the_floor_that_the_player_knows():
    tower = Tower().having_been_below()
    tower.gm.do("place", token=tower.mira, to=(4, 5))
    assert tower.ana.ask("route", token=tower.mira, to=(3, 5))["fall_ft"] == 10
