"""The table for any game."""

import pytest

from tests.support.game import Game

STRESS = {"name": "Stress", "most": 6, "starts": "empty"}
MANA, AMMO = {"name": "Mana"}, {"name": "Ammo", "kind": "counter"}


@pytest.fixture
def game():
    game = Game(rules="plain")
    game.mira, game.ogre = game.add("Mira", (1, 1), game.ana), game.add("Ogre", (5, 1))
    return game


def gauges(game, token):
    return {each["name"]: (each["value"], each["most"]) for each in game.token(token)["gauges"]}


def test_no_move_is_too_far_or_out_of_turn(game):
    game.rolls(2, 19)
    game.gm.do("start_combat")
    assert game.turn == (1, "Ogre")
    assert game.ana.do("move", token=game.mira, to=[19, 1])["cost"] == 18
    assert game.ana.log[-1] == "Mira moves 90 ft"


def test_every_token_has_the_bars_and_counters_that_the_gm_names(game):
    game.set(gauges=[STRESS, MANA, AMMO])
    assert gauges(game, game.mira) == {"Stress": (0, 6), "Mana": (10, 10), "Ammo": (0, None)}
    for fields in {"name": "stress", "change": 9}, {"name": "Mana", "most": 14}, AMMO:
        fields = {"name": "Ammo", "value": -2} if fields is AMMO else fields
        game.ana.do("set_gauge", token=game.mira, **fields)
    assert gauges(game, game.mira) == {"Stress": (6, 6), "Mana": (14, 14), "Ammo": (-2, None)}
    assert game.gm.log[-3] == "Mira: Stress 0 of 6 → 6 of 6"
    assert not any("Stress" in line for line in game.ben.log)
    assert "gauges" not in game.ana.view["tokens"][game.ogre]


def test_a_renamed_bar_keeps_its_numbers_and_a_new_one_has_none(game):
    game.set(gauges=[MANA])
    game.ana.do("set_gauge", token=game.mira, name="Mana", value=3)
    [mana] = game.gm.view["table"]["settings"]["gauges"]
    game.set(gauges=[AMMO, mana | {"name": "Focus"}])
    assert gauges(game, game.mira) == {"Ammo": (0, None), "Focus": (3, 10)}
    game.set(gauges=[])
    game.set(gauges=[MANA])
    assert gauges(game, game.mira) == {"Mana": (10, 10)}


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"name": "Luck", "value": 1}, "no bar or counter called “Luck”"),
        ({"name": "Mana", "value": 11}, "goes from 0 to 10"),
        ({"name": "Mana", "value": 1, "change": 1}, "either"),
        ({"name": "Mana"}, "Give"),
        ({"name": "Mana", "change": 2}, "already at 10 of 10"),
        ({"name": "Ammo", "most": 5}, "has no maximum"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(game, fields, said):
    game.set(gauges=[MANA, AMMO])
    assert said in game.ana.refused("invalid", "set_gauge", token=game.mira, **fields)


def test_locked_sheets_lock_the_bars(game):
    game.gm.do("configure", sheets_locked=True, settings={"gauges": [MANA]})
    game.ana.refused("forbidden", "set_gauge", token=game.mira, name="Mana", change=-1)


def test_a_shared_sheet_shares_a_maximum_but_not_what_is_left(game):
    game.set(gauges=[MANA])
    one, other = game.gm.do("add_token", name="Imp", at=[9, 9], count=2, linked=True)["ids"]
    game.gm.do("set_gauge", token=one, name="Mana", most=4, value=1)
    assert (gauges(game, one), gauges(game, other)) == ({"Mana": (1, 4)}, {"Mana": (4, 4)})
    drain = {"type": "set_gauge", "name": "Mana", "change": -2}
    game.gm.do("for_each", tokens=[one, other], command=drain)
    assert (gauges(game, one), gauges(game, other)) == ({"Mana": (0, 4)}, {"Mana": (2, 4)})


def test_saved_rolls_are_buttons_and_a_tokens_own_come_first(game):
    game.set(rolls=[{"name": "Test", "dice": "2d6"}, {"name": "Luck", "private": True}])
    own = [{"name": "Sneak (adv)", "dice": "1d6+1"}, {"name": "test", "dice": "3d6"}]
    game.ana.do("edit_token", token=game.mira, sheet={"rolls": own})
    sneak, test, luck, _ = game.ana.ask("actions", token=game.mira)["buttons"]
    assert [each["hint"] for each in (sneak, test, luck)] == ["1d6+1", "3d6", "1d20, in private"]
    game.rolls(4)
    for button in sneak, luck:
        game.ana.do(**button["command"], token=game.mira)
    assert game.ben.log[-1] == "Mira rolls 1d6+1 · Sneak (adv)\n4 + 1 = 5"


def test_initiative_is_rolled_once_for_a_group_and_a_monsters_in_secret(game):
    game.set(initiative="2d6")
    game.ana.do("edit_token", token=game.mira, sheet={"initiative": "1d10+3"})
    game.gm.do("add_token", name="Imp", at=[9, 9], count=3, linked=True)
    game.rolls(5, 1, 2, 6, 6)
    game.gm.do("start_combat")
    assert [row["initiative"] for row in game.gm.view["turn"]["order"]] == [12, 12, 12, 8, 3]
    assert [line for line in game.ben.log if "rolls" in line] == [
        "Mira rolls initiative: 5 + 3 = 8"
    ]
    game.rolls(10)
    game.ana.do("roll_initiative", token=game.mira)
    assert game.turn == (1, "Mira")


def test_typed_initiative_gives_the_first_turn_to_the_highest_until_play_begins(game):
    game.set(initiative=None)
    game.gm.do("start_combat")
    game.ana.do("set_initiative", token=game.mira, initiative=7)
    game.gm.do("set_initiative", token=game.ogre, initiative=12.5)
    assert game.turn == (1, "Ogre")
    game.gm.do("end_turn")
    game.gm.do("set_initiative", token=game.ogre, initiative=30)
    assert game.turn == (1, "Mira")
    game.ana.refused("forbidden", "set_initiative", token=game.ogre, initiative=0)
    assert game.token(game.mira)["initiative"] is None


def test_range_and_cover_are_advice(game):
    game.gm.do("configure", unit="m")
    game.gm.do("add_wall", points=[[3, 0], [3, 5]])
    aim = {"token": game.mira, "target": game.ogre}
    card = game.ana.ask("preview", command=aim | {"type": "target"})
    assert (card["headline"], card["note"], card["refusal"]) == ("6 m", "full cover · wall", None)
    assert game.ana.do("target", **aim) == {"feet": 20, "cover": "full"}
    assert game.ben.log[-1] == "Mira targets Ogre · 6 m · full cover"


def test_the_demo_is_ready_for_its_first_player():
    game = Game(rules="plain", demo=True)
    tokens = {token["name"]: token | {"id": id} for id, token in game.ana.view["tokens"].items()}
    assert game.turn == (1, "Mira")
    game.ana.do("move", token=tokens["Mira"]["id"], to=[8, 7])
    assert game.at(tokens["Owl"]["id"]) == (8, 7)
    game.ben.do("move", token=tokens["Brann"]["id"], to=[6, 9])
    assert game.at(tokens["Horse"]["id"]) == (6, 9)
