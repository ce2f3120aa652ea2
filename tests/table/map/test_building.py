import pytest

from combat.mat.board.terrain import FEATURES
from tests.support.game import Game


def painted(sitter):
    blocks = sitter.view["terrain"].values()
    return {tuple(cell): each for block in blocks for each in block for cell in each["cells"]}


@pytest.mark.parametrize("feature", FEATURES)
def test_every_feature_can_be_painted_and_erased(game, feature):
    game.gm.do("paint", cells=[[7, 7], [8, 8]], features=[feature])
    assert [each["features"] for each in painted(game.ana).values()] == [[feature]] * 2
    game.gm.do("paint", cells=[[7, 7], [8, 8]], features=[])
    assert game.ana.view["terrain"] == {}


def test_paint_replaces_and_a_layer_displaces_only_its_own_kind(game):
    game.gm.do("paint", cells=[[1, 1], [2, 1]], features=["steep_slope", "light_brush"], grade=70)
    game.gm.do("paint", cells=[[1, 1]], features=["heavy_brush"])
    game.gm.do("paint", cells=[[2, 1]], features=["heavy_brush"], layer=True)
    cells = painted(game.gm)
    assert cells[1, 1]["features"] == ["heavy_brush"]
    assert (cells[2, 1]["features"], cells[2, 1]["grade"]) == (["heavy_brush", "steep_slope"], 70)


def test_a_door_cut_into_a_wall_leaves_the_rest_standing(game):
    game.gm.do("add_wall", points=[[2, 5], [2, 2], [8, 2]])
    game.gm.do("add_wall", points=[[5, 2], [4, 2]], kind="door", replace=True)
    assert sorted((wall["kind"], wall["points"]) for wall in game.gm.view["walls"].values()) == [
        ("door", [[5, 2], [4, 2]]),
        ("wall", [[2, 5], [2, 2], [4, 2]]),
        ("wall", [[5, 2], [8, 2]]),
    ]


def test_six_numbered_goblins_arrive_in_one_step_on_their_side_of_the_wall(game):
    game.gm.do("add_wall", points=[[6, 0], [6, 14]])
    game.add("Goblin", [5, 5], count=6)
    tokens = game.gm.view["tokens"].values()
    assert [token["name"] for token in tokens] == [f"Goblin {n}" for n in range(1, 7)]
    assert len({tuple(token["at"]) for token in tokens}) == 6
    assert max(token["at"][0] for token in tokens) == 5


@pytest.mark.parametrize("grid", ["hex_pointy", "hex_flat"])
def test_a_large_token_fills_three_hexes(grid):
    game = Game(grid=grid)
    assert len(game.token(game.add("Ogre", [4, 5], size="large"))["cells"]) == 3


def test_an_unclaimed_token_goes_to_the_next_player_in_turn_order():
    game = Game(demo=True)
    owners = {token["name"]: token["owner"] for token in game.gm.view["tokens"].values()}
    assert (owners["Mira"], owners["Brann"], owners["Sel"]) == (game.ana.id, game.ben.id, None)


def test_two_players_of_one_name_can_be_told_apart(game):
    second = game.join("Ana")
    assert second.view["seats"][second.id]["name"] == "Ana 2"


def test_hp_stays_between_nothing_and_its_maximum(game):
    ogre = game.add("Ogre", [1, 1], hp=30)
    steps = [
        {"hp_change": -12},
        {"hp_change": 99},
        {"max_hp": 40},
        {"max_hp": 5},
        {"hp_change": -99},
    ]
    seen = []
    for step in steps:
        game.gm.do("edit_token", token=ogre, **step)
        seen.append((game.token(ogre)["hp"], game.token(ogre)["max_hp"]))
    assert seen == [(18, 30), (30, 30), (40, 40), (5, 5), (0, 5)]


def test_an_owner_edits_their_token_but_not_how_it_moves(game):
    mira = game.add("Mira", [1, 1], game.ana)
    game.ana.do("edit_token", token=mira, name="Mira the Red")
    assert game.token(mira)["name"] == "Mira the Red"
    game.ana.refused("forbidden", "edit_token", token=mira, move_points=99)
    game.ben.refused("forbidden", "edit_token", token=mira, hp=0)


def test_an_aura_follows_its_token_and_goes_with_it(game):
    mira = game.add("Mira", [1, 1], game.ana)
    aura = game.ana.do("add_area", token=mira, radius_ft=5, follows=True)["id"]
    game.ana.do("move", token=mira, to=[5, 5])
    assert game.ben.view["areas"][aura]["cells"] == [[4, 5], [5, 4], [5, 5], [5, 6], [6, 5]]
    game.ben.refused("forbidden", "remove_area", area=aura)
    game.gm.do("remove_token", token=mira)
    assert game.ben.view["areas"] == {}


def test_an_area_left_on_the_mat_is_sheltered_by_a_later_wall(game):
    area = game.gm.do("add_area", centre=[5, 5], radius_ft=10)["id"]
    game.gm.do("add_wall", points=[[7, 0], [7, 14]])
    assert game.ana.view["areas"][area]["sheltered"] == [[7, 5]]


@pytest.mark.parametrize(
    ("code", "command", "fields", "cause"),
    [
        ("invalid", "fly", {}, "“fly” is not known"),
        ("invalid", "add_token", {"at": [1, 1]}, "name: this is missing"),
        ("invalid", "add_token", {"name": " ", "at": [1, 1]}, "name: this cannot be empty"),
        ("invalid", "add_token", {"name": "A", "at": [1, True]}, "at.1"),
        ("invalid", "add_token", {"name": "A", "at": [1, 1, 1]}, "at:"),
        ("invalid", "add_token", {"name": "A", "at": [20, 1]}, "off the map"),
        ("invalid", "add_token", {"name": "A", "at": [19, 1], "size": "large"}, "over the edge"),
        ("invalid", "add_token", {"name": "A", "at": [1, 1], "hitpoints": 3}, "no such field"),
        ("not_found", "add_token", {"name": "A", "at": [1, 1], "owner": "x"}, "no such seat"),
        ("too_large", "add_token", {"name": "A" * 81, "at": [1, 1]}, "at most 80"),
        ("invalid", "paint", {"cells": [[1, 1]], "features": ["lava"]}, "“lava”"),
        ("invalid", "paint", {"cells": [[1, 1]], "features": ["buried", "snow_knee"]}, "one depth"),
        ("invalid", "paint", {"cells": [[1, 1], [-1, 0]], "features": ["road"]}, "off the map"),
        ("invalid", "add_wall", {"points": [[1, 1], [1, 1]]}, "two different points"),
        ("invalid", "add_wall", {"points": [[1, 1], [1e300, 1]]}, "off the map"),
        ("invalid", "configure", {"options": {"towering": 0}}, "towering"),
        ("invalid", "end_turn", {}, "no fight"),
    ],
)
def test_bad_input_names_its_cause(game, code, command, fields, cause):
    assert cause in game.gm.refused(code, command, **fields)
