"""An edit to a sheet or a condition alters no declared action, and none of this round's turns."""

import pytest

from tests.rules.ffd6.skirmish import HIT, Skirmish


@pytest.fixture
def game():
    return Skirmish().start()


def attack(game, token=None, **fields):
    return game.act(token or game.mira, "attack", target=game.wolf, rolled=HIT, **fields)


@pytest.mark.parametrize(
    ("command", "fields"),
    [("add_condition", {"name": "haste"}), ("edit_token", {"sheet": {"statuses": ["Haste"]}})],
)
def test_haste_that_a_player_adds_counts_from_the_next_round(game, command, fields):
    game.act(game.mira, command, **fields)
    assert game.told("Mira’s Haste counts from the next round")
    attack(game)
    game.cannot("spent", game.mira, "attack", target=game.wolf)
    game.next_round()
    attack(game)
    assert attack(game)["hit"]


def test_taking_it_off_and_on_again_gains_nothing(game):
    for command in ("add_condition", "remove_condition", "add_condition"):
        game.act(game.mira, command, name="Haste")
    attack(game)
    game.cannot("spent", game.mira, "attack", target=game.wolf)


def test_so_does_a_mount(game):
    game.act(game.mira, "edit_token", sheet={"properties": ["rider"]})
    assert game.points(game.mira) == 3
    game.next_round()
    assert game.points(game.mira) == 12


def test_haste_from_a_spell_counts_at_once(game):
    quicken = {"name": "Quicken", "speed": "standard", "effect": "none", "status": "Haste"}
    game.write(game.sel, spells=[quicken])
    game.act(game.sel, "use", name="Quicken", target=game.mira)
    game.ben.do("end_turn")
    attack(game)
    assert attack(game)["hit"]


def test_an_attack_that_waits_meets_the_numbers_of_its_declaration(game):
    attack(game, narration="A lunge")
    game.act(game.mira, "edit_token", sheet={"pwr": 90})
    game.write(game.wolf, avd=30, arm=50)
    game.give(game.wolf, "Protect")
    game.gm.answer(game.mira, "decline")
    assert game.lost(game.wolf) == 19
    assert (game.sheet(game.wolf)["avd"], game.conditions(game.wolf)) == (30, ["Protect"])


def test_what_it_costs_comes_off_the_edited_sheet(game):
    game.act(game.mira, "use", name="Spark", target=game.wolf, narration="Zap", rolled=HIT)
    game.write(game.mira, mp=50)
    game.gm.answer(game.mira, "decline")
    assert game.mp(game.mira) == 48


def test_a_slow_spell_keeps_both_sides_numbers(game):
    game.turn_to(game.wolf)
    game.act(game.wolf, "use", name="Fire", target=game.mira, rolled=HIT)
    game.act(game.mira, "edit_token", sheet={"marm": 99, "affinities": {"fire": "absorb"}})
    game.write(game.wolf, pwr=90)
    game.turn_to(game.wolf)
    game.act(game.wolf, "begin_turn")
    assert (game.lost(game.mira), game.sheet(game.mira)["marm"]) == (19, 99)


def test_a_slow_spell_whose_target_dies_costs_nothing(game):
    game.act(game.mira, "use", name="Fire", target=game.wolf)
    game.edit(game.wolf, hp=0)
    game.next_round()
    game.act(game.mira, "begin_turn")
    assert game.mp(game.mira) == 20
    assert game.told("Mira’s Fire has lost its target")


@pytest.mark.parametrize(("fallen", "mp"), [(["wolf"], 14), (["wolf", "imp"], 20)])
def test_nor_does_a_group_spell_with_nobody_left(game, fallen, mp):
    game.write(game.mira, spells=[{"name": "Storm", "target": "group", "mp": 6}])
    game.act(game.mira, "use", name="Storm", target=game.wolf, rolled=HIT)
    for name in fallen:
        game.edit(getattr(game, name), hp=0)
    game.next_round()
    game.act(game.mira, "begin_turn")
    assert game.mp(game.mira) == mp
