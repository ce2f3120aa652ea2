"""Surprise, sides and Destiny."""

import json

import pytest

from tests.rules.ffd6.skirmish import HIT, MISS, Skirmish


@pytest.fixture
def game():
    return Skirmish()


def test_all_heroes_act_in_any_order_and_then_all_monsters(game):
    game.start()
    assert (game.round, game.up) == (1, ["Mira", "Sel"])
    game.cannot("not_your_turn", game.wolf, "attack", target=game.mira)
    game.ben.do("end_turn")
    assert game.up == ["Mira"]
    assert "has had this round’s turn" in game.cannot("not_your_turn", game.sel, "defend")
    game.ana.do("end_turn")
    assert game.up == ["Wolf", "Imp"]
    assert "the monsters’ turn" in game.cannot("not_your_turn", game.mira, "move", to=[1, 1])
    game.act(game.imp, "end_turn")
    game.gm.do("end_turn")
    assert (game.round, game.up) == (2, ["Mira", "Sel"])


def test_a_fixed_initiative_changes_nothing(game):
    game.edit(game.wolf, initiative=30)
    assert game.start().up == ["Mira", "Sel"]


@pytest.mark.parametrize("command", ["move", "attack", "begin_turn"])
def test_a_turn_begins_when_the_hero_first_acts(game, command):
    fields = {"move": {"to": [1, 4]}, "attack": {"target": game.imp, "rolled": HIT}}
    assert game.start().gm.view["turn"]["token"] is None
    game.act(game.sel, command, **fields.get(command, {}))
    assert game.turn == (1, "Sel")
    assert "Sel’s turn" in game.cannot("not_your_turn", game.mira, "move", to=[1, 1])
    game.ana.refused("not_your_turn", "end_turn")
    game.gm.do("end_turn")
    assert game.up == ["Mira"]


def test_a_refused_action_begins_no_turn(game):
    game.start().cannot("too_far", game.mira, "move", to=[12, 2])
    assert game.up == ["Mira", "Sel"]


def test_undoing_the_first_move_lets_another_hero_go_first(game):
    game.start().act(game.mira, "move", to=[1, 1])
    game.ana.do("undo")
    assert (game.up, game.points(game.mira)) == (["Mira", "Sel"], 3)
    game.ana.do("redo")
    assert game.turn == (1, "Mira")


def test_the_gm_can_undo_an_attack_and_the_end_of_a_round(game):
    game.start().gm.do("attack", token=game.mira, target=game.wolf, rolled=HIT)
    game.gm.do("undo")
    assert (game.lost(game.wolf), game.up) == (0, ["Mira", "Sel"])
    game.next_round()
    game.gm.do("undo")
    assert (game.round, game.up) == (1, ["Imp"])


def test_a_player_cannot_end_the_turn_of_another(game):
    game.start().ana.refused("forbidden", "end_turn", token=game.sel)
    game.turn_to(game.wolf)
    game.ana.refused("not_your_turn", "end_turn")


def test_out_of_a_fight_there_are_no_turns_or_budgets(game):
    game.act(game.mira, "attack", target=game.wolf, rolled=HIT)
    game.act(game.mira, "use", name="Fire", target=game.wolf, rolled=HIT)
    game.act(game.mira, "move", to=[19, 13])
    assert game.lost(game.wolf) == 38


@pytest.mark.parametrize(
    ("side", "names"), [("heroes", ["Mira", "Sel"]), ("monsters", ["Wolf", "Imp"])]
)
def test_only_the_side_with_surprise_has_the_pre_emptive_round(game, side, names):
    game.start(opening=side)
    assert (game.gm.view["turn"]["title"], game.up) == (f"Pre-emptive round · {side}", names)
    game.gm.do("end_turn")
    game.gm.do("end_turn")
    assert (game.round, game.up) == (1, ["Mira", "Sel"])


def test_the_surprised_keep_their_avd_but_do_nothing_off_their_turn(game):
    game.write(game.wolf, combat_abilities=["counterattack"], destiny=1)
    game.start(opening="heroes")
    assert not game.act(game.mira, "attack", target=game.wolf, rolled=MISS)["hit"]
    assert game.waiting == []
    assert "pre-emptive" in game.cannot("not_your_turn", game.wolf, "destiny")
    assert "surprised" in game.cannot("not_your_turn", game.wolf, "defend")


def test_an_opening_must_be_one_of_the_rules_and_have_someone_to_use_it(game):
    game.gm.refused("invalid", "start_combat", opening="ambush")
    game.edit(game.wolf, hp=0)
    game.edit(game.imp, hp=0)
    game.gm.refused("invalid", "start_combat", opening="monsters")


def test_monsters_out_of_sight_can_have_surprise(game):
    game.gm.do("add_wall", points=[[3, 0], [3, 14]])
    game.gm.do("configure", fog="sight")
    assert game.start(opening="monsters", in_sight=True).up == ["Wolf", "Imp"]


@pytest.mark.parametrize(
    ("faces", "first"),
    [
        ([3, 3, 1, 2], ["Wolf", "Imp"]),
        ([4, 4, 1, 2], ["Mira", "Sel"]),
        ([3, 4, 1, 2, 1, 1, 6, 6], ["Wolf", "Imp"]),
        ([3, 4, 1, 2, 6, 6, 1, 1], ["Mira", "Sel"]),
    ],
)
def test_with_no_clear_heroes_the_best_finesse_of_each_side_rolls(game, faces, first):
    game.write(game.sel, finesse=1)
    game.write(game.imp, finesse=5)
    game.rolls(*faces)
    assert game.start(opening="contest").up == first
    game.next_round()
    assert game.up == first


def test_a_fight_between_other_sides_is_a_contest_by_itself(game):
    for token in (game.mira, game.sel):
        game.edit(token, side="rebels")
    game.rolls(1, 1, 6, 6)
    assert game.start().up == ["Wolf", "Imp"]
    assert game.told("Sel rolls for the rebels")


def test_heroes_who_come_late_to_the_monsters_go_first_in_the_next_round(game):
    for token in (game.mira, game.sel):
        game.gm.do("remove_token", token=token)
    game.start().enter("Tam", [1, 1], game.ana)
    assert game.up == ["Wolf", "Imp"]
    game.next_round()
    assert game.up == ["Tam"]


def test_a_third_side_acts_between_the_two_and_can_stay_secret(game):
    game.edit(game.imp, side="assassins", hidden=True)
    game.start().ana.do("end_turn")
    game.ben.do("end_turn")
    assert game.up == ["Imp"]
    assert "assassins" not in json.dumps(game.ana.view) + game.cannot(
        "not_your_turn", game.mira, "defend"
    )


def test_those_who_are_down_are_passed_over(game):
    game.start().ana.do("end_turn")
    game.edit(game.sel, hp=0)
    assert game.up == ["Wolf", "Imp"]
    assert game.cannot("not_your_turn", game.sel, "defend") == "Sel is down."


def test_the_round_can_end_with_nobody_standing(game):
    game.start()
    for token in list(game.state.tokens):
        game.edit(token, hp=0)
    game.ana.refused("not_your_turn", "end_turn")
    game.gm.do("end_turn")
    game.edit(game.sel, hp=1)
    assert (game.round, game.up) == (2, ["Sel"])


def test_the_turn_passes_on_when_its_token_is_removed(game):
    game.start().ben.do("end_turn")
    game.act(game.mira, "begin_turn")
    game.gm.do("remove_token", token=game.mira)
    assert game.up == ["Wolf", "Imp"]


@pytest.fixture
def fated(game):
    game.write(game.wolf, destiny=2)
    return game.start()


def test_destiny_lets_a_monster_act_in_the_middle_of_a_heros_turn(fated):
    fated.act(fated.mira, "move", to=[3, 2])
    fated.act(fated.wolf, "destiny")
    fated.cannot("not_your_turn", fated.mira, "move", to=[2, 2])
    fated.act(fated.wolf, "attack", target=fated.mira, rolled=HIT)
    fated.cannot("spent", fated.wolf, "attack", target=fated.mira)
    fated.gm.do("end_turn")
    assert (fated.turn, fated.points(fated.mira), fated.lost(fated.mira)) == ((1, "Mira"), 2, 19)
    assert fated.token(fated.wolf)["sheet"]["destiny"] == 1


def test_a_monster_that_went_first_by_destiny_still_has_its_own_turn(fated):
    fated.act(fated.wolf, "destiny")
    fated.act(fated.wolf, "attack", target=fated.mira, rolled=HIT)
    fated.gm.do("end_turn")
    assert fated.up == ["Mira", "Sel"]
    fated.turn_to(fated.wolf)
    fated.act(fated.wolf, "attack", target=fated.mira, rolled=HIT)
    assert (fated.round, fated.lost(fated.mira)) == (1, 38)


def test_who_cannot_spend_destiny(fated):
    fated.write(fated.mira, destiny=5)
    fated.cannot("forbidden", fated.mira, "destiny")
    fated.gm.refused("forbidden", "destiny", token=fated.mira)
    fated.cannot("spent", fated.imp, "destiny")
    fated.configure(destiny_cost=3)
    assert "costs 3 Destiny" in fated.cannot("spent", fated.wolf, "destiny")
    fated.give(fated.wolf, "Stop")
    fated.cannot("forbidden", fated.wolf, "destiny")


def test_destiny_hurries_no_slow_action(fated):
    fated.turn_to(fated.wolf)
    fated.act(fated.wolf, "begin_turn")
    fated.act(fated.wolf, "destiny")
    fated.act(fated.wolf, "use", name="Fire", target=fated.mira, rolled=HIT)
    fated.cannot("forbidden", fated.wolf, "destiny")
    fated.gm.do("end_turn")
    fated.next_round()
    assert fated.lost(fated.mira) == 0
    fated.next_round()
    assert fated.lost(fated.mira) == 19


def test_a_turn_bought_with_destiny_ends_defend(fated):
    fated.turn_to(fated.wolf)
    fated.act(fated.wolf, "defend")
    fated.next_round()
    fated.act(fated.wolf, "destiny")
    assert fated.conditions(fated.wolf) == []


def test_bought_turns_end_in_the_reverse_order_whoever_leaves(fated):
    fated.write(fated.imp, destiny=1)
    fated.act(fated.sel, "begin_turn")
    fated.act(fated.wolf, "destiny")
    fated.act(fated.imp, "destiny")
    fated.gm.do("remove_token", token=fated.wolf)
    fated.enter("Tam", [1, 1], fated.ana)
    fated.gm.do("end_turn")
    assert fated.turn == (1, "Sel")
    fated.ben.do("end_turn")
    assert fated.up == ["Mira", "Tam"]
