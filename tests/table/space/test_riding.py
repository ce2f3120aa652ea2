"""Mounts and their riders."""

import json

import pytest

from combat.refusal import Refusal
from combat.sdk.testing.properties import check_export, check_replay
from combat.table.checks.integrity import check_state
from combat.table.state.entry import Change
from tests.rules.ffd6.bout import Bout
from tests.support.game import gesture
from tests.table.space.yard import GRIDS, Yard, corridor, pushed_east, refusal, wall


@pytest.fixture
def yard():
    return Yard()


@pytest.mark.parametrize("grid", GRIDS)
def test_a_knights_horse_moves_eight_cells_with_him_on_it(grid):
    yard = Yard(grid=grid)
    yard.gm.do("start_combat")
    assert yard.ana.ask("reach", token=yard.knight)["budget"] == 8
    assert "Horse has 8" in yard.ana.refused("too_far", "move", token=yard.knight, to=[11, 4])
    assert yard.ana.do("move", token=yard.knight, to=[10, 4]) == {
        "cost": 8,
        "at": [10, 4],
        "stopped": None,
    }
    knight, horse = yard.token(yard.knight), yard.token(yard.horse)
    assert (knight["at"], knight["cells"], knight["riding"]) == (
        [10, 4],
        horse["cells"],
        yard.horse,
    )
    assert (knight["move_points_left"], horse["move_points_left"]) == (6, 0)
    walks = yard.ben.cues_of(yard.entries[-1])
    assert [cue["token"] for cue in walks] == [yard.horse, yard.knight]
    assert walks[0]["cells"] == walks[1]["cells"]
    yard.ana.do("undo")
    assert yard.at(yard.knight) == yard.at(yard.horse) == (2, 4)
    check_replay(yard)
    check_export(yard)


def test_they_move_on_the_turn_of_either_and_on_nobody_elses(yard):
    yard.add("Ogre", [15, 10], initiative=1)
    yard.gm.do("start_combat")
    yard.gm.do("move", token=yard.horse, to=[3, 4])
    yard.gm.do("end_turn")
    yard.ana.do("move", token=yard.knight, to=[4, 4])
    yard.gm.do("end_turn")
    yard.ana.refused("not_your_turn", "move", token=yard.knight, to=[5, 4])
    yard.ana.refused("forbidden", "move", token=yard.horse, to=[5, 4])


def test_a_mount_outside_the_fight_is_paid_for_by_a_rider_in_it(yard):
    yard.gm.do("start_combat", tokens=[yard.knight])
    yard.ana.do("move", token=yard.knight, to=[8, 4])
    yard.ana.refused("too_far", "move", token=yard.knight, to=[11, 4])
    yard.ana.do("end_turn")
    yard.ana.do("move", token=yard.knight, to=[16, 4])


def test_a_rider_reaches_and_is_reached_from_the_mounts_cells(yard):
    imp = yard.add("Imp", [4, 5])
    known = yard.gm.vantage
    assert known.feet_between(known[yard.knight], known[imp]) == 5
    assert yard.gm.ask("area", centre=[3, 5], radius_ft=0)["tokens"].keys() == {
        yard.horse,
        yard.knight,
    }


def test_a_rider_has_its_mounts_gait_and_springs_a_trap_once(yard):
    yard.gm.do("add_trap", cells=[[5, y] for y in range(14)], text="Pit")
    yard.gm.do("edit_token", token=yard.horse, gait="fly")
    assert yard.ana.do("move", token=yard.knight, to=[8, 4])["stopped"] is None
    yard.gm.do("edit_token", token=yard.horse, gait="walk")
    assert yard.ana.do("move", token=yard.knight, to=[1, 4])["stopped"] == "trap"
    assert sum("springs a trap" in line for line in yard.gm.log) == 1
    assert yard.at(yard.knight) == yard.at(yard.horse)


@pytest.mark.parametrize(
    ("edit", "code"),
    [({"size": "medium"}, "invalid"), ({"side": "monsters"}, "forbidden")],
)
def test_a_mount_is_larger_and_willing_unless_that_rule_is_bent(edit, code):
    yard = Yard(mounted=False)
    yard.gm.do("edit_token", token=yard.horse, **edit)
    order = {"token": yard.knight, "on": yard.horse}
    assert refusal(yard.ana, "mount", anyway=True, **order) == (code, False)
    yard.gm.do("configure", referee="advise")
    assert refusal(yard.ana, "mount", **order) == (code, True)
    yard.ana.do("mount", anyway=True, **order)
    yard.gm.do("edit_token", token=yard.horse, hp=5)
    assert yard.riding(yard.knight) == yard.horse


def test_climbing_on_an_enemy_gives_no_say_in_where_it_goes():
    yard = Yard(mounted=False)
    yard.gm.do("edit_token", token=yard.horse, side="monsters")
    yard.gm.do("configure", referee="advise")
    yard.gm.do("mount", token=yard.knight, on=yard.horse)
    assert refusal(yard.ana, "move", token=yard.knight, to=[5, 4], anyway=True) == (
        "forbidden",
        False,
    )
    yard.gm.do("move", token=yard.horse, to=[5, 4])
    assert yard.at(yard.knight) == (5, 4)


def test_a_mount_is_within_a_step_and_a_player_never_mounts_through_a_wall():
    yard = Yard(mounted=False)
    yard.gm.do("configure", referee="advise")
    order = {"token": yard.knight, "on": yard.horse}
    yard.gm.do("place", token=yard.knight, to=[0, 4])
    assert refusal(yard.ana, "mount", **order) == ("too_far", False)
    yard.branch().gm.do("mount", anyway=True, **order)
    yard.gm.do("place", token=yard.knight, to=[1, 4])
    wall(yard, [2, 0], [2, 14], kind="window")
    assert refusal(yard.ana, "mount", anyway=True, **order) == ("too_far", False)
    yard.gm.do("mount", anyway=True, **order)


def test_what_cannot_be_ridden_at_all(yard):
    for rider, mount in (yard.knight,) * 2, (yard.knight, yard.horse), (yard.horse, yard.knight):
        assert refusal(yard.gm, "mount", token=rider, on=mount, anyway=True) == ("invalid", False)
    yard.ben.refused("forbidden", "dismount", token=yard.knight)
    yard.gm.refused("invalid", "dismount", token=yard.horse)


def test_a_mount_carries_twenty_at_most(yard):
    *imps, last = yard.gm.do("add_token", name="Imp", at=[9, 9], size="tiny", count=20)["ids"]
    for imp in imps:
        yard.gm.do("mount", token=imp, on=yard.horse, anyway=True)
    yard.gm.refused("too_large", "mount", token=last, on=yard.knight, anyway=True)


def test_a_cart_is_driven_by_its_rider_and_takes_up_room_for_him():
    yard = Yard(mounted=False)
    cart = yard.add("Cart", [0, 2], size="large", thing=True)
    yard.ana.do("mount", token=yard.knight, on=cart)
    yard.ana.refused("no_route", "move", token=yard.knight, to=[2, 4])
    yard.gm.refused("occupied", "place", token=cart, to=[2, 4])
    yard.ana.do("move", token=yard.knight, to=[6, 2])
    assert yard.at(cart) == (6, 2)


def test_a_familiar_rides_a_knight_on_a_horse_and_steers_neither(yard):
    yard.with_owl()
    assert refusal(yard.ben, "move", token=yard.owl, to=[5, 4]) == ("forbidden", False)
    with pytest.raises(Refusal, match="cannot steer Knight"):
        yard.ben.ask("reach", token=yard.owl)
    yard.ana.do("move", token=yard.knight, to=[8, 4])
    assert yard.token(yard.owl)["cells"] == yard.token(yard.horse)["cells"]
    yard.ana.do("dismount", token=yard.knight, to=[10, 5])
    assert (yard.token(yard.owl)["cells"], yard.riding(yard.owl)) == ([[10, 5]], yard.knight)


@pytest.mark.parametrize("grid", GRIDS)
def test_dismounting_takes_the_nearest_free_place_or_one_within_a_step(grid):
    yard = Yard(grid=grid)
    assert refusal(yard.ana, "dismount", token=yard.knight, to=[8, 8]) == ("too_far", False)
    assert refusal(yard.ana, "dismount", token=yard.knight, to=[2, 4]) == ("occupied", False)
    at = yard.ana.do("dismount", token=yard.knight)["at"]
    known = yard.gm.vantage
    assert (yard.riding(yard.knight), yard.token(yard.knight)["cells"]) == (None, [at])
    assert known.feet_between(known[yard.knight], known[yard.horse]) == 5
    yard.ana.do("undo")
    assert yard.riding(yard.knight) == yard.horse


def test_a_player_does_not_dismount_through_a_wall_or_learn_who_is_hidden(yard):
    yard.gm.do("configure", referee="advise")
    wall(yard, [2, 0], [2, 14])
    assert refusal(yard.ana, "dismount", token=yard.knight, to=[1, 4], anyway=True) == (
        "too_far",
        False,
    )
    yard.add("Lurker", [4, 4], hidden=True)
    assert yard.ana.do("dismount", token=yard.knight, to=[4, 4]) == {"at": [2, 4]}
    assert yard.ana.log[-1] == "Knight is stopped by something unseen"


def test_an_undo_does_not_put_a_rider_on_a_mount_that_has_left(yard):
    yard.ana.do("dismount", token=yard.knight)
    yard.gm.do("place", token=yard.horse, to=[12, 9])
    yard.ana.refused("conflict", "undo")


@pytest.mark.parametrize(
    ("type", "fields"),
    [("edit_token", {"hp": 0}), ("remove_token", {}), ("edit_token", {"size": "medium"})],
)
def test_a_rider_comes_off_a_mount_that_falls_goes_or_shrinks(yard, type, fields):
    yard.with_owl().gm.do(type, token=yard.horse, **fields)
    [cell] = yard.token(yard.knight)["cells"]
    assert cell in [[2, 4], [3, 4], [2, 5], [3, 5]]
    assert (yard.riding(yard.knight), yard.token(yard.owl)["cells"]) == (None, [cell])
    assert not yard.gm.vantage.mat().in_the_way(
        yard.state.tokens[yard.knight].creature, tuple(cell)
    )
    yard.gm.do("undo")
    assert yard.riding(yard.knight) == yard.horse


def test_a_rider_stays_on_as_its_mount_grows_or_it_falls_and_comes_off_as_it_grows(yard):
    yard.gm.do("edit_token", token=yard.horse, size="huge")
    yard.gm.do("edit_token", token=yard.knight, hp=0)
    assert len(yard.token(yard.knight)["cells"]) == 9
    yard.ana.refused("forbidden", "move", token=yard.knight, to=[5, 4])
    yard.gm.do("edit_token", token=yard.knight, size="huge", hp=5)
    cells = [
        tuple(cell) for token in (yard.knight, yard.horse) for cell in yard.token(token)["cells"]
    ]
    assert (yard.riding(yard.knight), len(set(cells))) == (None, 18)


def test_a_mount_squeezes_with_its_rider(yard):
    corridor(yard)
    yard.ana.do("move", token=yard.knight, to=[8, 4])
    assert yard.token(yard.knight)["cells"] == yard.token(yard.horse)["cells"] == [[8, 4]]


@pytest.mark.parametrize("named", ["knight", "horse"])
def test_whatever_moves_one_moves_both(yard, named):
    token = getattr(yard.with_owl(), named)
    crypt = yard.gm.do("add_scene", name="Crypt")["id"]
    yard.gm.do("view_scene", scene=yard.state.stage)
    for type, fields, at in [
        ("place", {"token": token, "to": [9, 9]}, (9, 9)),
        ("move_selection", {"tokens": [token], "anchor": [0, 0], "to": [1, 0]}, (10, 9)),
        ("resize_scene", {"left": 2}, (12, 9)),
        ("send_token", {"token": token, "scene": crypt, "at": [3, 3]}, (3, 3)),
        ("undo", {}, (12, 9)),
    ]:
        yard.gm.do(type, **fields)
        owl, knight, horse = (
            yard.state.tokens[each] for each in (yard.owl, yard.knight, yard.horse)
        )
        assert {(each.scene, each.at) for each in (owl, knight, horse)} == {(horse.scene, at)}
        assert (owl.riding, knight.riding) == (knight.id, horse.id)


def test_a_familiar_that_is_sent_away_leaves_the_knight_where_he_is(yard):
    crypt = yard.with_owl().gm.do("add_scene", name="Crypt")["id"]
    yard.gm.do("send_token", token=yard.owl, scene=crypt, at=[3, 3])
    owl, knight = yard.state.tokens[yard.owl], yard.state.tokens[yard.knight]
    assert (owl.scene, owl.riding, owl.space, knight.scene) == (crypt, None, None, yard.state.stage)


def test_a_copy_rides_the_copy_of_its_mount_or_nothing(yard):
    both = [yard.knight, yard.horse]
    knight, horse = yard.gm.do("copy_selection", tokens=both, anchor=[0, 0], to=[6, 0])["tokens"]
    assert (yard.riding(knight), yard.at(horse)) == (horse, (8, 4))
    [alone] = yard.gm.do("copy_selection", tokens=both[:1], anchor=[0, 0], to=[0, 4])["tokens"]
    saved = yard.gm.do("save_token", token=yard.knight)["id"]
    placed = yard.gm.do("place_saved", saved=saved, at=[0, 0])["id"]
    assert [yard.token(each)["cells"] for each in (alone, placed)] == [[[2, 8]], [[0, 0]]]


def test_a_blow_knocks_a_rider_off_if_there_is_room():
    bout = Bout({"weapon": {"knockback": "short"}, "acc": 4}, at=(2, 4))
    wolf = bout.add("Wolf", [2, 5], size="large")
    bout.gm.do("mount", token=bout.ogre, on=wolf)
    walled = bout.branch()
    bout.attack(4, 5)
    assert (bout.token(bout.ogre)["riding"], bout.at(bout.ogre)[0], bout.at(wolf)) == (
        None,
        6,
        (2, 5),
    )
    walled.wall([4, 0], [4, 14])
    walled.attack(4, 5)
    assert walled.token(bout.ogre)["riding"] == wolf


def test_a_pushed_mount_takes_its_rider_along(yard):
    pushed_east(yard, yard.horse, 3)
    assert yard.at(yard.horse) == yard.at(yard.knight) == (5, 4)


@pytest.mark.parametrize("horse", ["stay", "clear"])
def test_a_rider_dives_off_whatever_its_mount_does(yard, horse):
    yard.gm.do("blast", centre=[2, 4], radius_ft=10, difficulty=2, damage="4")
    yard.gm.answer(yard.horse, horse, **({"rolled": [20]} if horse == "clear" else {}))
    yard.ana.answer(yard.knight, "clear", rolled=[20])
    assert (yard.riding(yard.knight), yard.lost(yard.knight)) == (None, 0)
    assert yard.lost(yard.horse) == (4 if horse == "stay" else 0)
    assert yard.token(yard.knight)["cells"][0] not in yard.token(yard.horse)["cells"]


def test_a_mount_stays_while_its_rider_is_in_an_action_that_waits(yard):
    yard.gm.do("edit_token", token=yard.horse, hp=1, max_hp=1)
    yard.gm.do("blast", centre=[2, 4], radius_ft=10, difficulty=2, damage="4")
    yard.gm.refused("waiting", "place", token=yard.horse, to=[9, 9])


def test_a_rider_looks_about_by_its_own_light_all_the_way(yard):
    yard.gm.do("configure", fog="sight", lighting="dark")
    yard.ana.do("carry_light", token=yard.knight, on=True)
    assert not yard.ana.vantage.has_explored((11, 11))
    yard.ana.do("move", token=yard.knight, to=[18, 4])
    assert yard.ana.vantage.has_explored((11, 11))
    assert not yard.ana.vantage.sees((11, 11))


def test_a_rider_knows_its_mount_in_the_dark_or_when_it_is_invisible(yard):
    yard.gm.do("add_condition", token=yard.horse, name="Invisible")
    assert yard.horse in yard.ben.view["tokens"]
    yard.gm.do("configure", fog="sight")
    yard.gm.do("add_condition", token=yard.knight, name="Blind")
    assert yard.ana.do("move", token=yard.knight, to=[3, 4])["at"] == [3, 4]


def test_so_does_a_hidden_rider_where_nothing_is_revealed(yard):
    yard.gm.do("edit_token", token=yard.knight, hidden=True)
    yard.gm.do("configure", fog="manual")
    assert yard.ana.view["tokens"].keys() == {yard.knight, yard.horse}


@pytest.mark.parametrize("rules", ["ffd6", "duel", "plain"])
def test_a_rider_takes_a_turn_on_its_mount_under_any_rules(rules):
    yard = Yard(rules=rules)
    yard.add("Ogre", [15, 10], initiative=1)
    yard.gm.do("start_combat")
    assert yard.ana.do("move", token=yard.knight, to=[6, 4])["at"] == [6, 4]
    assert yard.ben.log[-1] == "Horse moves 20 ft" + " · 4 points" * (rules != "plain")
    yard.ana.do("dismount", token=yard.knight)
    assert yard.riding(yard.knight) is None


def test_hiding_a_players_mount_sets_the_rider_down(yard):
    yard.gm.do("edit_token", token=yard.horse, hidden=True)
    assert yard.horse not in json.dumps(yard.ana.view)
    assert len(yard.ana.view["tokens"][yard.knight]["cells"]) == 1
    yard.ana.refused("not_found", "mount", token=yard.knight, on=yard.horse)
    yard.gm.refused("invalid", "mount", token=yard.knight, on=yard.horse)


def test_the_gms_rider_hides_with_its_mount_and_reveals_it(game):
    wolf, goblin = game.add("Wolf", [5, 5], size="large"), game.add("Goblin", [4, 5])
    game.gm.do("mount", token=goblin, on=wolf)
    game.gm.do("edit_token", token=wolf, hidden=True)
    game.gm.do("move", token=goblin, to=[9, 5])
    assert (game.ana.view["tokens"], game.ana.cues_of(game.entries[-1])) == ({}, [])
    game.gm.do("edit_token", token=goblin, hidden=False)
    assert game.ana.view["tokens"].keys() == {wolf, goblin}


def test_a_hidden_rider_is_carried_in_secret(yard):
    imp = yard.add("Imp", [4, 4], size="tiny", hidden=True)
    yard.gm.do("mount", token=imp, on=yard.horse)
    yard.gm.do("start_combat")
    sent = [
        yard.ana.ask("reach", token=yard.knight),
        gesture(yard.ana, "drag", token=yard.knight, to=[6, 4]),
    ]
    sent += yard.ana.do("move", token=yard.knight, to=[6, 4]), yard.ana.view, yard.ana.cues
    sent += [yard.ana.ask("around", token=yard.knight)]
    assert yard.at(imp) == (6, 4)
    assert imp not in json.dumps(sent)
    assert "Imp" not in json.dumps(sent)


@pytest.mark.parametrize(
    ("who", "fault"),
    [
        ("knight", {"at": (9, 9)}),
        ("knight", {"space": None}),
        ("knight", {"riding": "nothing"}),
        ("knight", {"riding": None}),
        ("horse", {"hidden": True}),
        ("horse", {"space": "tiny"}),
    ],
)
def test_an_import_with_a_rider_out_of_place_is_refused(yard, who, fault):
    token = yard.state.tokens[getattr(yard, who)]
    state = yard.state.apply([Change(("tokens", token.id), token, token.but(**fault))])
    with pytest.raises(Refusal, match=r"rider|space"):
        check_state(state, yard.rules)


def test_the_mat_in_words_tells_who_rides_and_what_lies_there(yard):
    yard.with_owl().add("Chest", [2, 4], thing=True)
    around = yard.ana.ask("around", token=yard.knight)
    assert around["here"].endswith("riding Horse, carrying Owl, sharing its place with Chest")
    assert any(each["text"].startswith("Chest, here, a thing") for each in around["creatures"])
    assert "carrying Knight and Owl" in yard.ana.ask("cell", at=[3, 5])["text"]


def test_a_helpless_mount_goes_nowhere(yard):
    yard.gm.do("add_condition", token=yard.horse, name="Asleep", helpless=True)
    assert (
        yard.ana.refused("forbidden", "move", token=yard.knight, to=[5, 4]) == "Horse is helpless."
    )


def test_nor_does_one_that_the_rule_set_holds_still():
    yard = Yard(rules="ffd6")
    yard.gm.do("add_condition", token=yard.horse, name="Stop")
    assert "Horse" in yard.ana.refused("forbidden", "move", token=yard.knight, to=[5, 4])
