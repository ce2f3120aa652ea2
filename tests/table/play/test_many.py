"""One command for many tokens, shared sheets, and temporary HP."""

import pytest

from tests.support.game import Game


@pytest.fixture
def goblins(game):
    sheet = {"essence": 2, "active_defence": "never"}
    return game.gm.do("add_token", name="Goblin", at=[9, 6], count=8, hp=7, sheet=sheet)["ids"]


def each(player, tokens, type, **fields):
    return player.do("for_each", tokens=tokens, command={"type": type, **fields})


@pytest.mark.parametrize(
    ("type", "fields", "shows"),
    [
        ("edit_token", {"hp_change": -3}, lambda token: token["hp"] == 4),
        ("edit_token", {"hidden": True}, lambda token: token["hidden"]),
        ("add_condition", {"name": "Prone"}, lambda token: token["conditions"]),
        ("remove_token", {}, lambda token: token is None),
    ],
)
def test_eight_goblins_are_changed_as_one_step_of_undo(game, goblins, type, fields, shows):
    game.gm.do("start_combat")
    before = game.gm.view
    each(game.gm, goblins, type, **fields)
    assert all(shows(game.gm.view["tokens"].get(goblin)) for goblin in goblins)
    game.gm.do("undo")
    assert [game.gm.view[part] for part in ("tokens", "turn")] == [before["tokens"], before["turn"]]


def test_they_share_a_card_of_the_log_with_those_that_the_same_seats_know(game, goblins):
    game.gm.do("edit_token", token=goblins[1], hidden=True)
    each(game.gm, goblins[:3], "add_condition", name="Prone")
    assert game.gm.log[-2:] == ["Goblin 1 is prone\nGoblin 3 is prone", "Goblin 2 is prone"]
    assert game.ana.log[-1] == "Goblin 1 is prone\nGoblin 3 is prone"


def test_a_token_named_twice_is_hurt_once(game, goblins):
    each(game.gm, goblins[:1] * 2, "edit_token", hp_change=-3)
    assert game.hp(goblins[0]) == 4


def test_those_for_whom_there_is_nothing_to_do_are_passed_over(game, goblins):
    game.gm.do("add_condition", token=goblins[3], name="Prone")
    each(game.gm, goblins, "remove_condition", name="Prone")
    assert game.conditions(goblins[3]) == []
    ending = {"type": "remove_condition", "name": "Prone"}
    game.gm.refused("not_found", "for_each", tokens=goblins, command=ending)


def test_a_player_can_do_for_many_only_what_they_can_for_one(game, goblins):
    own = [game.add(name, (1, row), game.ana) for row, name in enumerate(["Mira", "Cat"])]
    hurt = {"type": "edit_token", "hp_change": -1}
    game.ana.refused("forbidden", "for_each", tokens=[*own, goblins[0]], command=hurt)
    game.ana.refused("forbidden", "for_each", tokens=own, command={"type": "remove_token"})
    game.ana.refused("forbidden", "for_each", tokens=own, command=hurt | {"hidden": True})
    game.ana.refused("invalid", "for_each", tokens=own, command={"type": "for_each"})
    game.ana.refused("invalid", "for_each", tokens=own, command=hurt | {"token": goblins[0]})
    game.ana.do("for_each", tokens=own, command=hurt)
    assert game.lost(*own) == [1, 1]


def test_a_shared_sheet_is_edited_once_and_spent_apart(game, goblins):
    first, second, *_, last = goblins
    game.gm.do("edit_token", token=first, sheet={"defence": 13})
    game.gm.do("edit_token", token=second, hp=2)
    game.gm.do("link_tokens", tokens=goblins[:-1], sheet=True)
    game.gm.do("edit_token", token=goblins[4], max_hp=9, sheet={"damage": "1d8", "essence": 0})
    numbers = [[game.sheet(g)[n] for n in ("defence", "damage", "essence")] for g in (second, last)]
    assert numbers == [[13, "1d8", 2], [10, "1d6", 2]]
    assert [game.hp(goblin) for goblin in (first, second, last)] == [9, 2, 7]
    game.gm.do("undo")
    assert game.sheet(second)["damage"] == "1d6"


def test_a_players_edit_does_not_reach_a_token_that_is_not_theirs(game, goblins):
    game.gm.do("link_tokens", tokens=goblins, sheet=True)
    game.gm.do("edit_token", token=goblins[0], owner=game.ana.id)
    game.ana.do("edit_token", token=goblins[0], sheet={"defence": 30})
    assert game.sheet(goblins[1])["defence"] == 10


@pytest.mark.parametrize("rules", ["standard", "ffd6", "duel", "plain"])
def test_temporary_hp_go_first_and_are_not_healed(rules):
    game = Game(rules=rules)
    mira = game.add("Mira", (1, 1), game.ana, hp=10)
    game.ana.do("edit_token", token=mira, temp_hp=5, notes="Owes Sel 3d6 gold")
    left = []
    for change in -3, -4, +9:
        game.ana.do("edit_token", token=mira, hp_change=change)
        left.append((game.hp(mira), game.token(mira)["temp_hp"]))
    assert left == [(10, 2), (8, 0), (10, 0)]
    assert game.ana.log[-4:-2] == [
        "Mira has 5 temporary HP",
        "Mira loses 3 HP, 3 of them temporary · 10 of 10 HP left, and 2 temporary",
    ]
    assert not game.ben.view["tokens"][mira].keys() & {"temp_hp", "notes", "gauges"}


def test_an_overruled_blow_gives_temporary_hp_back(game):
    mira, ogre = game.add("Mira", (1, 1), game.ana, temp_hp=4), game.add("Ogre", (2, 1))
    game.gm.do("attack", token=ogre, target=mira, rolled=[15, 6])
    assert (game.hp(mira), game.token(mira)["temp_hp"]) == (8, 0)
    game.gm.do("overrule", blow=game.gm.view["log"][-1]["blow"], damage="half")
    assert (game.hp(mira), game.token(mira)["temp_hp"]) == (10, 1)


def test_notes_stay_the_gms_when_a_monsters_numbers_are_shown(game):
    ogre = game.add("Ogre", (2, 1), shown=True, notes="A prince, under a curse")
    assert "notes" not in game.ana.view["tokens"][ogre]
