import pytest

from tests.support.limits import lower_limit


@pytest.fixture
def saved(game):
    fields = {"size": "large", "icon": "ogre", "darkvision_ft": 60, "sheet": {"defence": 17}}
    ogre = game.add("Ogre 2", [1, 1], game.ana, hp=5, max_hp=40, hidden=True, side="clan", **fields)
    game.gm.do("add_condition", token=ogre, name="Prone")
    return game.gm.do("save_token", token=ogre)["id"]


def test_a_saved_creature_comes_back_fresh_on_any_scene(game, saved):
    game.gm.do("add_scene", grid="hex_flat")
    token = game.token(game.gm.do("place_saved", saved=saved, at=[4, 4])["id"])
    kept = {"name": "Ogre", "size": "large", "icon": "ogre", "side": "clan", "darkvision_ft": 60}
    fresh = {"hp": 40, "conditions": [], "owner": None, "hidden": False, "at": [4, 4]}
    assert token.items() >= (kept | fresh).items()
    assert token["sheet"]["defence"] == 17


def test_a_group_is_numbered_and_joins_the_fight(game, saved):
    game.gm.do("start_combat")
    ids = game.gm.do("place_saved", saved=saved, at=[8, 8], count=2, hidden=True)["ids"]
    assert [game.token(each)["name"] for each in ids] == ["Ogre 1", "Ogre 3"]
    assert len(game.gm.view["turn"]["order"]) == 3
    assert game.ben.view["tokens"] == {}


def test_saving_under_the_same_name_replaces_even_in_a_full_library(game, saved, monkeypatch):
    lower_limit(monkeypatch, "saved creatures", 1)
    ogre = game.add("Ogre", [8, 8], hp=70)
    game.gm.do("save_token", token=ogre)
    assert [each["max_hp"] for each in game.gm.view["library"].values()] == [70]
    game.gm.refused("too_large", "save_token", token=ogre, name="Chief")
    game.gm.do("undo")
    assert game.gm.view["library"][saved]["max_hp"] == 40


def test_the_library_is_the_gms_alone(game, saved):
    assert game.ana.view["library"] == {}
    game.ana.refused("forbidden", "place_saved", saved=saved, at=[8, 8])


def test_a_saved_creature_needs_room_and_cannot_be_placed_once_removed(game, saved):
    game.gm.refused("occupied", "place_saved", saved=saved, at=[2, 2])
    game.gm.refused("invalid", "place_saved", saved=saved, at=[19, 13])
    game.gm.do("remove_saved", saved=saved)
    game.gm.refused("not_found", "place_saved", saved=saved, at=[8, 8])
