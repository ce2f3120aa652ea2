"""Stop, Seal, Speed Break, `large`, and the GM's own statuses."""

import pytest

from tests.rules.ffd6.skirmish import HIT, Skirmish


@pytest.fixture
def game():
    return Skirmish().start()


def test_stop_forbids_moving_and_acting_until_it_wears_off(game):
    game.give(game.mira, "Stop", rounds=1)
    assert "Stop" in game.cannot("forbidden", game.mira, "move", to=[1, 1])
    game.cannot("forbidden", game.mira, "attack", target=game.wolf)
    game.cannot("forbidden", game.mira, "use", name="Taunt", target=game.wolf)
    game.cannot("forbidden", game.mira, "defend")
    game.ana.do("end_turn")
    assert game.conditions(game.mira) == []


def test_stop_keeps_a_door_shut(game):
    x, y = game.token(game.mira)["at"]
    door = game.gm.do("add_wall", points=[[x, y], [x + 1, y]], kind="door")["id"]
    game.give(game.mira, "Stop")
    assert "Stop" in game.ana.refused("forbidden", "set_door", wall=door, open=True)


def test_stop_forbids_a_counterattack(game):
    game.write(game.wolf, combat_abilities=["counterattack"], statuses=["stop"])
    game.act(game.mira, "attack", target=game.wolf, rolled=HIT)
    assert game.waiting == []


def test_seal_forbids_only_spells(game):
    game.give(game.mira, "Seal")
    assert "Seal" in game.cannot("forbidden", game.mira, "use", name="Spark", target=game.wolf)
    game.act(game.mira, "use", name="Taunt", target=game.wolf)
    assert game.act(game.mira, "attack", target=game.wolf, rolled=HIT)["hit"]


@pytest.mark.parametrize(("faces", "hit"), [([1, 2], False), ([1, 3], True)])
def test_speed_break_halves_avd(game, faces, hit):
    game.give(game.wolf, "Speed Break")
    assert game.act(game.mira, "attack", target=game.wolf, rolled=faces)["hit"] is hit


def test_speed_break_halves_movement(game):
    game.give(game.mira, "Speed Break")
    assert game.points(game.mira) == 1
    game.act(game.mira, "move_further")
    assert game.points(game.mira) == 6


def test_standing_up_takes_the_whole_move_and_no_action(game):
    game.cannot("invalid", game.mira, "stand")
    game.give(game.mira, "Prone")
    game.act(game.mira, "move", to=[3, 2])
    game.cannot("spent", game.mira, "stand")
    game.next_round()
    game.act(game.mira, "stand")
    assert (game.conditions(game.mira), game.points(game.mira)) == ([], 0)
    game.cannot("spent", game.mira, "move_further")
    assert game.act(game.mira, "attack", target=game.wolf, rolled=HIT)["hit"]


@pytest.mark.parametrize(
    ("size", "properties", "stays"),
    [
        ("medium", [], False),
        ("medium", ["large"], True),
        ("large", [], True),
        ("huge", [], True),
        ("large", ["not_large"], False),
    ],
)
def test_large_is_on_by_default_from_that_size_up(game, size, properties, stays):
    ogre = game.enter("Ogre", [2, 6], size=size, sheet={"properties": properties})
    game.write(game.sel, weapon={"knockback": "short"})
    game.act(game.sel, "attack", target=ogre, rolled=HIT)
    assert (game.token(ogre)["at"] == [2, 6]) is stays


def test_a_status_of_the_gms_own_changes_what_its_bearer_does(game):
    game.configure(statuses=[{"name": "Fury", "pwr": 2, "acc": 5, "checks": -1, "percent": 200}])
    game.give(game.mira, "fury")
    assert game.act(game.mira, "attack", target=game.wolf, rolled=[1, 2])["damage"] == 30
    assert game.gm.do("check", token=game.mira, rolled=[3, 4])["total"] == 6


def test_and_what_is_done_to_it(game):
    game.configure(statuses=[{"name": "Stone", "avd": -5, "arm": 4, "marm": 6}])
    game.give(game.wolf, "Stone")
    assert game.act(game.mira, "attack", target=game.wolf, rolled=[1, 2])["damage"] == 9
    game.turn_to(game.sel)
    assert game.act(game.sel, "use", name="Spark", target=game.wolf, rolled=[1, 2])["damage"] == 7


@pytest.mark.parametrize(("how", "rounds"), [("spell", 2), ("by hand", 2), ("timed", 3)])
def test_it_lasts_its_own_time_unless_given_another(game, how, rounds):
    game.configure(statuses=[{"name": "Hexed", "rounds": 2}])
    if how == "spell":
        game.write(game.mira, spells=[{"name": "Hex", "speed": "standard", "status": "Hexed"}])
        game.act(game.mira, "use", name="Hex", target=game.wolf, rolled=HIT)
    else:
        game.give(game.wolf, "Hexed", rounds=3 if how == "timed" else None)
    for _ in range(rounds):
        assert game.conditions(game.wolf) == ["Hexed"]
        game.next_round()
    assert game.conditions(game.wolf) == []


def test_the_end_of_a_fight_clears_only_what_belonged_to_it(game):
    game.give(game.sel, "Poisoned")
    game.act(game.sel, "defend")
    game.turn_to(game.mira)
    game.act(game.mira, "maneuver", kind="grapple", target=game.wolf, rolled=[6, 5, 1, 1])
    assert game.conditions(game.wolf) == ["Stop"]
    game.gm.do("end_combat")
    assert [game.conditions(each) for each in (game.mira, game.sel, game.wolf)] == [
        [],
        ["Poisoned"],
        [],
    ]
