"""One fight on several floors."""

import pytest

from combat.table.storage import codec
from combat.table.views.awaited import awaited
from combat.table.views.replay import fights_known
from tests.support.replays import replay
from tests.table.floors.house import FOOT, RULES, TOP, House, scene_of, split

every_game = pytest.mark.parametrize("rules", RULES)


@every_game
def test_nobody_loses_their_place(rules):
    whole, house = House(rules), split(rules)
    whole.gm.do("start_combat")
    assert house.pass_turns(7) == whole.pass_turns(7)
    assert house.gm.view["turn"]["round"] == whole.gm.view["turn"]["round"] > 1
    for seat in house.ana, house.ben:
        assert [line for line in seat.log if line.startswith("Round")] == [
            line for line in whole.ben.log if line.startswith("Round")
        ]


@every_game
def test_the_gm_runs_it_and_ends_it_from_any_floor(rules):
    house = split(rules)
    house.gm.do("end_turn")
    assert house.gm.view["turn"]["up"] == [house.bran]
    house.look(house.cellar)
    house.gm.do("end_turn")
    assert house.gm.view["turn"]["up"] == [house.goblin]
    house.pass_turns(1)
    house.ana.do("move", token=house.mira, to=(3, 3))
    house.look(house.hall)
    house.gm.do("end_combat")
    mira = house.state.tokens[house.mira]
    assert (mira.spent, mira.used, house.ana.view["turn"]) == (0, {}, None)
    assert "The fight is over" in house.ana.log
    assert "The fight is over" in house.ben.log


def test_a_player_knows_their_friends_places_and_no_monster_of_another_floor():
    house = split()
    assert house.order(house.ana) == ["Mira", "Bran"]
    assert house.order(house.ben) == house.order() == ["Mira", "Bran", "Goblin"]
    assert house.ben.view["turn"]["token"] == house.mira
    assert house.ben.view["elsewhere"][house.mira].keys().isdisjoint({"scene", "down", "at"})
    assert "Mira’s turn" in house.ben.refused("not_your_turn", "end_turn")
    house.pass_turns(2)
    assert (house.ana.view["turn"]["token"], house.ana.view["turn"]["up"]) == (None, [])
    assert "GM’s turn" in house.ana.refused("not_your_turn", "end_turn")


@every_game
def test_a_player_takes_back_a_move_on_a_floor_where_the_fight_did_not_begin(rules):
    house = split(rules)
    house.pass_turns(len(house.gm.view["turn"]["order"]))
    house.ana.do("move", token=house.mira, to=(3, 3))
    house.ana.do("undo")
    assert house.place(house.mira) == (house.cellar, FOOT)


def test_monsters_on_a_floor_that_it_reaches_join_and_wake_when_they_are_seen():
    house = House()
    house.below("configure", fog="sight")
    house.below("add_wall", points=[(6, 0), (6, 6)])
    house.below("add_token", name="Rat", at=(3, 5), initiative=12)
    house.below("add_token", name="Ogre", at=(8, 1), initiative=11)
    house.below("add_token", name="Cook", at=(1, 1), bystander=True)
    house.gm.do("start_combat")
    house.ana.do("take_passage", token=house.mira)
    assert house.pass_turns(4) == ["Mira", "Bran", "Rat", "Goblin"]
    house.ana.do("move", token=house.mira, to=(7, 7))
    assert house.pass_turns(5) == ["Mira", "Bran", "Rat", "Ogre", "Goblin"]


def test_a_monster_that_flees_keeps_its_turns_and_wakes_nobody():
    house = House()
    house.below("add_token", name="Ogre", at=(8, 1), initiative=11)
    house.gm.do("add_passage", at=(12, 5), scene=house.cellar, to=(5, 5))
    house.gm.do("start_combat")
    house.pass_turns(2)
    house.gm.do("take_passage", token=house.goblin)
    assert house.pass_turns(4) == ["Goblin", "Mira", "Bran", "Goblin"]


@every_game
def test_a_fight_begins_on_every_floor_that_the_party_is_on(rules):
    house = House(rules)
    house.below("add_token", name="Rat", at=(8, 1), initiative=1)
    house.gm.do("start_combat")
    assert house.order() == ["Mira", "Bran", "Goblin"]
    house.gm.do("end_combat")
    house.ana.do("take_passage", token=house.mira)
    house.gm.do("start_combat")
    assert sorted(house.order()) == ["Bran", "Goblin", "Mira", "Rat"]
    assert any(line.startswith("Round 1") for line in house.ana.log)
    house.gm.do("end_combat")
    house.gm.do("start_combat", tokens=[house.mira, house.goblin])
    assert house.order() == ["Mira", "Goblin"]


@every_game
def test_two_fights_that_meet_become_one(rules):
    house = House(rules)
    house.below("add_token", name="Rat", at=(8, 1), initiative=12)
    house.below("add_token", name="Cat", at=(8, 2), side="heroes", initiative=13)
    house.below("start_combat")
    house.gm.do("start_combat")
    house.ana.do("take_passage", token=house.mira)
    assert len(house.state.fights) == 1
    turns = house.pass_turns(len(house.gm.view["turn"]["order"]))
    assert (turns[0], set(turns)) == ("Mira", {"Mira", "Bran", "Cat", "Rat", "Goblin"})
    assert house.gm.view["turn"]["round"] == 2


def test_one_who_walks_in_on_a_fight_joins_it_and_one_left_out_stays_out():
    house = House()
    house.below("add_token", name="Rat", at=(8, 1), initiative=12)
    house.below("start_combat")
    house.ana.do("take_passage", token=house.mira)
    assert (house.order(house.ana), house.ben.view["turn"]) == (["Mira", "Rat"], None)
    house = split()
    house.gm.do("leave_fight", token=house.mira)
    house.ana.do("take_passage", token=house.mira)
    assert house.order() == ["Bran", "Goblin"]


def test_a_token_that_is_sent_keeps_its_place_on_a_floor_and_loses_it_elsewhere():
    house = split()
    house.gm.do("send_token", token=house.goblin, scene=house.cellar)
    assert house.order() == ["Mira", "Bran", "Goblin"]
    town = house.gm.do("add_scene")["id"]
    house.gm.do("send_token", token=house.goblin, scene=town)
    assert house.order(house.ana) == ["Mira", "Bran"]
    assert house.gm.view["turn"] is None


def test_conditions_wear_off_on_every_floor_and_only_those_there_are_told():
    house = House()
    house.gm.do("start_combat")
    house.gm.do("add_condition", token=house.goblin, name="Poisoned", rounds=1)
    house.gm.do("add_condition", token=house.mira, name="Frightened", rounds=2)
    house.ana.do("take_passage", token=house.mira)
    assert house.conditions(house.mira) == ["Frightened"]
    house.pass_turns(7)
    assert house.conditions(house.mira) == house.conditions(house.goblin) == []
    over = {"Goblin is no longer poisoned", "Mira is no longer frightened"}
    assert over & {*house.ana.log} == {"Mira is no longer frightened"}
    assert over & {*house.ben.log} == {"Goblin is no longer poisoned"}


def test_a_player_is_taken_to_the_floor_where_it_is_their_turn_and_hears_of_both():
    house = House()
    owl = house.add("Owl", (1, 1), house.ana, initiative=12)
    house.gm.do("start_combat")
    house.ana.do("take_passage", token=house.mira)
    house.pass_turns(1)
    cues = len(house.ana.cues)
    house.ben.do("move", token=house.bran, to=(7, 5))
    assert (scene_of(house.ana), house.ana.log[-1][:10]) == (house.cellar, "Bran moves")
    assert house.ana.cues[cues:] == []
    house.pass_turns(1)
    assert scene_of(house.ana) == house.hall
    house.ana.do("view_scene", scene=house.cellar)
    house.ben.do("say", text="Well?")
    assert scene_of(house.ana) == house.cellar
    assert awaited(house.state, house.rules) == {house.ana.id: "Your turn: Owl"}
    house.ana.do("end_turn", token=owl)
    assert house.turn == (1, "Goblin")


def test_a_prompt_reaches_a_player_on_another_floor_and_holds_the_whole_fight():
    house = House()
    owl = house.add("Owl", (1, 1), house.ana, initiative=12)
    house.gm.do("start_combat")
    house.ana.do("take_passage", token=house.mira)
    house.gm.do("blast", centre=(1, 1), radius_ft=5, damage="1", difficulty=10)
    prompt = house.ana.prompt(owl)
    house.ana.do("view_scene", scene=house.cellar)
    assert house.ana.view["elsewhere"][owl]["asked"]
    house.ana.refused("waiting", "end_turn")
    house.ana.do("answer", prompt=prompt["id"], **prompt["choices"][-1]["reply"])
    house.ana.do("end_turn")
    assert house.turn == (1, "Bran")


def test_a_group_on_two_floors_shares_its_turn():
    house = House()
    pack = house.gm.do("add_token", name="Wolf", at=(9, 9), count=2, initiative=30)["ids"]
    house.gm.do("link_tokens", tokens=pack, initiative=True)
    house.gm.do("start_combat")
    house.gm.do("send_token", token=pack[1], scene=house.cellar)
    assert house.gm.view["turn"]["up"] == pack
    house.gm.do("end_turn")
    assert house.turn == (1, "Mira")


def test_a_duel_is_not_won_while_a_foe_stands_on_another_floor():
    house = House("duel")
    rat = house.below("add_token", name="Rat", at=(8, 1))["id"]
    house.gm.do("start_combat")
    house.ana.do("take_passage", token=house.mira)
    house.gm.do("edit_token", token=house.goblin, hp=0)
    house.pass_turns(1)
    assert house.gm.view["turn"]
    house.below("edit_token", token=rat, hp=0)
    house.pass_turns(1)
    assert "Victory to the heroes" in {*house.ana.log} & {*house.ben.log}


@every_game
def test_it_goes_on_when_the_floor_where_it_began_is_deleted(rules):
    house = split(rules)
    house.below("add_token", name="Rat", at=(8, 1), initiative=1)
    house.gm.do("send_players", scene=house.cellar)
    before = house.state.fights
    house.gm.do("remove_scene", scene=house.hall)
    assert (house.order(), house.turn) == (["Mira", "Bran", "Rat"], (1, "Mira"))
    house.gm.do("undo")
    assert house.state.fights == before


@every_game
def test_a_rewind_puts_every_floor_back(rules):
    house = House(rules)
    rat = house.below("add_token", name="Rat", at=(8, 1))["id"]
    house.gm.do("start_combat")
    moments = [house.state]
    house.ana.do("take_passage", token=house.mira)
    moments.append(house.state)
    house.below("edit_token", token=rat, hp=1)
    house.gm.do("remove_passage", passage=house.stairs)
    house.pass_turns(2)
    house.gm.do("end_combat")
    for then in reversed(moments):
        house.gm.do("rewind", to=then.seq)
        for name in "tokens", "fights", "passages":
            assert getattr(house.state, name) == getattr(then, name)
        assert scene_of(house.ana) == then.seats[house.ana.id].scene
    assert house.place(house.mira) == (house.hall, TOP)


def test_it_is_one_fight_in_the_replay_whose_turns_are_on_either_floor():
    house = split()
    house.pass_turns(3)
    house.gm.do("end_combat")
    for seat, third in (house.gm, " · Goblin"), (house.ben, " · Goblin"), (house.ana, ""):
        [fight] = fights_known(house.state, seat.id, house.past(0))
        labels = [turn["label"] for turn in replay(seat, fight.first)["turns"]]
        assert labels == ["Round 1 · Mira", "Round 1 · Bran", f"Round 1{third}", "Round 2 · Mira"]


def test_what_is_stored_reads_back_the_same():
    house = split()
    state = type(house.state)()
    for entry in codec.read_entries(reversed([*house.past(0)]), state):
        state = state.after(entry)
    assert (state.fights, state.passages) == (house.state.fights, house.state.passages)


def test_a_shared_screen_follows_the_turns_that_the_party_sees():
    house = split()
    house.below("add_token", name="Spy", at=(8, 1), initiative=5, hidden=True)
    screen, watched = house.watch(), []
    for _ in range(5):
        watched.append(scene_of(screen))
        house.gm.do("end_turn")
    assert watched == [house.cellar, house.hall, house.hall, house.hall, house.cellar]


def test_a_hazard_on_a_floor_that_all_have_left_still_runs_out():
    house = split()
    area = house.below("add_area", centre=(8, 6), radius_ft=5, effect={"cost": 1, "rounds": 1})[
        "id"
    ]
    house.ana.do("take_passage", token=house.mira)
    house.pass_turns(3)
    assert area not in house.state.zones


def test_a_teamwork_attack_is_not_made_from_another_floor():
    house = House("ffd6")
    house.gm.do("place", token=house.goblin, to=(5, 6))
    house.gm.do("start_combat")
    house.ana.do("attack", token=house.mira, target=house.goblin, teamwork=[house.bran])
    house.gm.do("take_passage", token=house.mira, anyway=True)
    while house.gm.view["turn"]["up"] != [house.goblin]:
        house.pass_turns(1)
    assert house.state.fights[house.hall].details["teams"] == []
    assert "Mira drops out of the Teamwork Attack · the foe is on another floor" in house.ana.log
    assert house.lost(house.goblin) == 0
