"""Adding, editing and saving tokens."""

import pytest

from tests.support.game import Game
from tests.support.replays import skirmish
from tests.support.two_rooms import Rooms, names


def health(game, token):
    return game.token(token)["hp"], game.token(token)["max_hp"]


def test_max_hp_changes_only_when_asked(game):
    mira = game.add("Mira", [1, 1], game.ana, hp=44)
    assert "at most 44" in game.ana.refused("invalid", "edit_token", token=mira, hp=52)
    game.gm.refused("invalid", "add_token", name="Imp", at=[2, 2], hp=52, max_hp=44)
    game.ana.do("edit_token", token=mira, hp_change=8)
    assert health(game, mira) == (44, 44)
    assert health(game, game.add("Imp", [2, 2], max_hp=30)) == (30, 30)


@pytest.mark.parametrize(("hp", "max_hp", "after"), [(44, 52, 52), (40, 52, 40), (40, 30, 30)])
def test_a_new_max_hp_leaves_the_unhurt_unhurt(game, hp, max_hp, after):
    mira = game.add("Mira", [1, 1], hp=hp, max_hp=44)
    game.gm.do("edit_token", token=mira, max_hp=max_hp)
    assert health(game, mira) == (after, max_hp)


def test_a_monster_that_is_handed_to_a_player_joins_the_heroes(game):
    wolf, spy = game.add("Wolf", [1, 1]), game.add("Spy", [2, 1])
    saved = game.gm.do("save_token", token=wolf)["id"]
    game.gm.do("edit_token", token=wolf, owner=game.ana.id)
    game.gm.do("edit_token", token=spy, owner=game.ben.id, side="monsters")
    pup = game.gm.do("place_saved", saved=saved, at=[3, 1], owner=game.ben.id)["id"]
    assert [game.token(each)["side"] for each in (wolf, spy, pup)] == [
        "heroes",
        "monsters",
        "heroes",
    ]
    game.gm.do("edit_token", token=wolf, owner=None)
    assert game.token(wolf)["side"] == "heroes"


def test_a_second_of_a_kind_numbers_both(game):
    for column in range(3):
        game.add("Wolf", [column, 1])
    assert names(game.ana) == ["Wolf 1", "Wolf 2", "Wolf 3"]
    for _ in range(2):
        game.gm.do("undo")
    assert names(game.ana) == ["Wolf"]


def test_no_number_tells_of_a_token_that_is_hidden_or_out_of_sight():
    game = Rooms()
    game.add("Wolf", [2, 5])
    game.add("Wolf", [3, 5], hidden=True)
    game.add("Wolf", [12, 6])
    assert names(game.ana) == ["Mira", "Wolf"]
    assert {"Wolf", "Wolf 2"} < set(names(game.gm))


@pytest.mark.parametrize(
    ("replace", "library"),
    [
        (None, {"Skeleton": 13, "Skeleton 3": 60}),
        (False, {"Skeleton": 13, "Skeleton 3": 60}),
        (True, {"Skeleton": 60}),
    ],
)
def test_saving_one_of_a_group_replaces_its_kind_only_if_asked(game, replace, library):
    first, _, third = game.gm.do("add_token", name="Skeleton", at=[5, 5], count=3, hp=13)["ids"]
    game.gm.do("save_token", token=first)
    game.gm.do("edit_token", token=third, max_hp=60)
    game.gm.do("save_token", token=third, replace=replace)
    assert {each["name"]: each["max_hp"] for each in game.gm.view["library"].values()} == library


def test_in_a_fight_the_gm_is_told_each_change_to_a_sheet():
    game = skirmish()
    game.ana.do("edit_token", token=game.mira, sheet={"defence": 25}, max_hp=40)
    told = "Ana changes the sheet of Mira\nDefence: 10 → 25\nMax HP: 30 → 40"
    assert game.gm.log[-1] == game.ana.log[-1] == told
    assert "changes the sheet" not in str(game.ben.log)


def test_the_gm_can_lock_sheets(game):
    mira = game.add("Mira", [1, 1], game.ana)
    game.gm.do("configure", sheets_locked=True)
    for change in ({"hp": 1}, {"max_hp": 99}, {"sheet": {"defence": 25}}, {"name": "Zed"}):
        assert "locked" in game.ana.refused("forbidden", "edit_token", token=mira, **change)
        game.gm.do("edit_token", token=mira, **change)


@pytest.mark.parametrize("rules", ["standard", "ffd6"])
def test_the_gm_alone_is_offered_to_end_a_fight_that_is_won(rules):
    game = Game(rules=rules)
    game.add("Mira", [1, 1], game.ana)
    game.add("Chest", [5, 5], side="neutrals")
    imp = game.add("Imp", [2, 1])
    game.gm.do("start_combat")
    assert not game.gm.view["turn"]["decided"]
    game.gm.do("edit_token", token=imp, hp=0)
    assert game.gm.view["turn"]["decided"]
    assert "decided" not in game.ana.view["turn"]


def test_undo_and_redo_are_no_way_round_the_lock_or_the_log(game):
    mira = game.add("Mira", [1, 1], game.ana)
    game.gm.do("start_combat")
    game.ana.do("edit_token", token=mira, sheet={"defence": 30})
    game.ana.do("undo")
    assert "Defence: 30 → 10" in game.gm.log[-1]
    game.gm.do("configure", sheets_locked=True)
    assert "locked" in game.ana.refused("forbidden", "redo")
