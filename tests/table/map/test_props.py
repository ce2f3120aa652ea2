from itertools import combinations
from math import dist

import pytest

from combat.mat.board.prop_kinds import PICTURE, PROP_KINDS
from tests.random_play.runs import GRIDS
from tests.support.dungeons import mat, walk
from tests.support.game import Game


def place(game, kind, at, **fields):
    return game.gm.do("add_prop", kind=kind, at=at, **fields)["id"]


def furnished(game):
    return sorted(cell for cell, ground in mat(game).terrain.items() if ground.props)


def cost(game, start, end):
    walker = game.add("Walker", start)
    route = game.gm.ask("route", token=walker, to=end)
    game.gm.do("remove_token", token=walker)
    return route["cost"]


@pytest.fixture
def pair(game):
    return {"token": game.add("Archer", (1, 5)), "target": game.add("Ogre", (8, 5))}


def test_there_are_forty_kinds_and_each_can_be_placed_as_it_is(game):
    kinds = PROP_KINDS.keys() - {PICTURE}
    assert len(kinds) >= 40
    for name in kinds:
        shown, kind = game.gm.view["props"], PROP_KINDS[name]
        prop = place(game, name, (5.5, 5.5))
        assert prop not in shown
        for rule in "cover", "cost", "height_ft", "light_ft", "bridge":
            assert game.gm.view["props"][prop][rule] == getattr(kind, rule), name
        game.gm.do("undo")
    assert not game.state.terrain


@pytest.mark.parametrize(
    ("kind", "fields", "cells"),
    [
        ("tree", {"at": (5.5, 5.5)}, [(5, 5)]),
        ("tree", {"at": (5, 5)}, [(5, 5)]),
        ("tree", {"at": (5, 5), "size": (5, 5)}, [(4, 4), (4, 5), (5, 4), (5, 5)]),
        ("table", {"at": (5, 5.5)}, [(4, 5), (5, 5)]),
        ("table", {"at": (5.5, 5), "turn": 90}, [(5, 4), (5, 5)]),
        ("table", {"at": (5.5, 5.5)}, [(5, 5), (6, 5)]),
        ("bookshelf", {"at": (5, 5.2)}, [(4, 5), (5, 5)]),
        ("log", {"at": (5.5, 5.5), "size": (4, 0.6), "turn": 45}, [(4, 4), (5, 5), (6, 6)]),
        ("tent", {"at": (0, 0)}, [(0, 0)]),
    ],
)
def test_the_cells_that_a_prop_takes(game, kind, fields, cells):
    prop = place(game, kind, **fields)
    assert furnished(game) == cells == list(map(tuple, game.gm.view["props"][prop]["cells"]))


def test_a_prop_gives_the_cover_that_it_is_set_to(game, pair):
    prop = place(game, "tree", (7.5, 5.5))
    assert game.gm.ask("cover", **pair)["cover"] == "full"
    assert (7, 5) not in walk(game, (1, 5))
    game.gm.do("edit_prop", prop=prop, cover="half")
    shelter = game.gm.ask("cover", **pair)
    assert shelter["cover"] == "half"
    assert "tree" in str(shelter)
    assert game.gm.view["props"][prop]["height_ft"] is None
    game.gm.do("edit_prop", prop=prop, at=(7.5, 9.5))
    assert game.gm.ask("cover", **pair)["cover"] == "none"
    assert furnished(game) == [(7, 9)]


def test_props_on_one_cell_cost_what_the_dearest_does_beside_the_ground(game):
    game.gm.do("paint", cells=[(3, 3)], features=["light_brush"])
    place(game, "stones", (3.5, 3.5), cost=2)
    place(game, "crate", (3.5, 3.5))
    game.gm.do("add_wall", points=[(2, 3), (4, 3), (4, 4), (2, 4)])
    assert cost(game, (2, 3), (3, 3)) == 4


def test_a_bridge_carries_a_walker_over_deep_water(game):
    game.gm.do("paint_box", corners=[(4, 0), (5, 13)], features=["submerged"])
    assert (7, 5) not in walk(game, (2, 5))
    place(game, "bridge", (5, 6))
    assert cost(game, (2, 5), (7, 5)) == 5


def test_a_flyer_sees_over_a_tent_but_not_over_a_pillar(game):
    bird, ogre = game.add("Bird", (1, 5), gait="fly", altitude_ft=30), game.add("Ogre", (9, 5))
    prop = place(game, "tent", (5, 6))
    assert game.gm.ask("sight", token=bird, target=ogre)["sight"] == "clear"
    game.gm.do("edit_prop", prop=prop, height_ft=None)
    assert game.gm.ask("sight", token=bird, target=ogre)["sight"] == "unseen"


def test_a_campfire_lights_the_dark_and_takes_its_light_along(game, pair):
    game.gm.do("configure", lighting="dark")
    assert game.gm.ask("sight", **pair)["sight"] == "unseen"
    fire = place(game, "campfire", (8.5, 6.5), light_ft=15)
    assert game.gm.ask("sight", **pair)["sight"] == "clear"
    game.gm.do("move_selection", props=[fire], anchor=(8, 6), to=(8, 12))
    assert game.gm.ask("sight", **pair)["sight"] == "unseen"


def test_painting_and_erasing_leave_a_prop_standing(game):
    place(game, "barrel", (3.5, 3.5))
    for features in ["road"], []:
        game.gm.do("paint_box", corners=[(2, 2), (4, 4)], features=features)
        assert furnished(game) == [(3, 3)]
    assert game.gm.view["terrain"] == {}


def test_props_are_copied_moved_cropped_and_removed_with_the_map(game):
    bed = place(game, "bed", (3, 3.5))
    (copy,) = game.gm.do("copy_selection", props=[bed], anchor=(0, 0), to=(6, 1))["props"]
    assert furnished(game) == [(2, 3), (3, 3), (8, 4), (9, 4)]
    game.gm.do("resize_scene", left=-5, top=2)
    assert furnished(game) == [(3, 6), (4, 6)]
    assert {name: it["at"] for name, it in game.gm.view["props"].items()} == {copy: [4, 6.5]}
    game.gm.do("remove_selection", props=[copy])
    assert not game.state.terrain
    assert not game.state.props


def test_a_prop_over_the_open_air_is_no_floor(game):
    game.gm.do("add_floor", where="above")
    game.gm.do("paint", cells=[(2, 3)], features=["planks"])
    place(game, "bed", (3, 3.5))
    assert furnished(game) == [(2, 3)]
    game.gm.do("paint", cells=[(3, 3)], features=["planks"])
    assert furnished(game) == [(2, 3), (3, 3)]


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"kind": "spaceship"}, "no prop called"),
        ({"at": (-3, 2)}, "off the map"),
        ({"size": (0, 1)}, "0.2 or more"),
        ({"cost": 2}, "nobody can step"),
        ({"light_ft": 20}, "its own light"),
        ({"kind": "crate", "height_ft": 10}, "only a prop with full cover"),
        ({"kind": "picture"}, "needs one"),
    ],
)
def test_what_a_prop_cannot_be_is_refused(game, fields, why):
    assert why in game.gm.refused("invalid", "add_prop", **{"kind": "tree", "at": (2, 2)} | fields)


def test_only_the_picture_of_another_prop_can_be_used(game):
    game.gm.refused("not_found", "add_prop", kind="picture", at=(2, 2), picture="abc123")


@pytest.mark.parametrize("grid", sorted(set(GRIDS)))
def test_a_scatter_is_one_step_and_keeps_off_what_is_there(grid):
    game = Game(grid=grid)
    game.gm.do("paint_box", corners=[(0, 5), (19, 6)], features=["road"])
    game.gm.do("paint_box", corners=[(9, 0), (10, 13)], features=["water_knee"])
    game.add("Mira", (3, 3))
    stroke = {"kind": "tree", "points": [(1, 3), (16, 3), (16, 9), (1, 9)], "width": 6, "seed": 4}
    ids = game.gm.do("scatter_props", **stroke)["ids"]
    spots = [game.state.props[each].at for each in ids]
    assert len(ids) == len(furnished(game)) > 10
    assert all(dist(a, b) >= 2.4 for a, b in combinations(spots, 2))
    assert not any(mat(game).terrain[it].features or it == (3, 3) for it in furnished(game))
    game.gm.do("undo")
    assert not furnished(game)
    ids = game.gm.do("scatter_props", **stroke)["ids"]
    assert [game.state.props[each].at for each in ids] == spots


def test_a_scatter_with_no_room_or_too_much_says_so():
    game = Game(width=120, height=120)
    game.gm.do("paint_box", corners=[(0, 0), (9, 9)], features=["road"])
    game.gm.refused("occupied", "scatter_props", kind="bush", points=[(4, 4)])
    across = [(20, 20), (110, 20), (110, 60), (20, 60)]
    game.gm.refused("too_large", "scatter_props", kind="bush", points=across, width=20)
    game.gm.do("set_base", base="rock")
    to_and_fro = [(x, y) for y in range(5, 120, 10) for x in (0, 120)]
    dense = {"width": 20, "spacing": 0.5}
    game.gm.refused("too_large", "scatter_props", kind="bush", points=to_and_fro, **dense)
