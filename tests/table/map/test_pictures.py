from math import dist
from random import Random

import pytest

from combat.importers.plan import Plan, PlannedWall
from combat.mat.geometry.grid import make_grid
from combat.table.state.entities import Backdrop
from tests.support.imports import bring_in

PIXELS = (3000, 2000)


@pytest.fixture
def gm(game):
    """Looking at a picture that was guessed to be 24 by 16."""
    bring_in(game, Plan("Cave", 24, 16), Backdrop(picture="cave", pixels=PIXELS, size=(24, 16)))
    return game.gm


def on_mat(gm, *pixel):
    backdrop = gm.view["scene"]["backdrop"]
    axes = zip(backdrop["at"], backdrop["size"], pixel, PIXELS, strict=True)
    return [at + size * part / whole for at, size, part, whole in axes]


def size_of(gm):
    return gm.view["scene"]["width"], gm.view["scene"]["height"]


def test_the_scene_takes_the_typed_count_and_undo_takes_it_back(gm):
    before = gm.view["scene"]
    gm.do("fit_picture", columns=30, rows=21)
    assert (size_of(gm), on_mat(gm, *PIXELS)) == ((30, 21), [30, 21])
    gm.do("undo")
    assert gm.view["scene"] == before


@pytest.mark.parametrize(("grid", "rows"), [("square", 20), ("hex_pointy", 23), ("hex_flat", 17)])
def test_the_rows_follow_from_the_pictures_shape(gm, grid, rows):
    gm.do("fit_picture", columns=30, grid=grid)
    assert (gm.view["scene"]["grid"], size_of(gm)) == (grid, (30, rows))


def test_a_shaky_drag_still_finds_a_whole_number_of_cells(gm):
    gm.do("align_picture", points=[on_mat(gm, 1302, 797), on_mat(gm, 999, 501)])
    assert (size_of(gm), on_mat(gm, 0, 0), on_mat(gm, *PIXELS)) == ((30, 20), [0, 0], [30, 20])


def test_a_picture_with_a_border_is_shifted_onto_the_grid(gm):
    gm.do("align_picture", points=[on_mat(gm, 240, 210), on_mat(gm, 640, 410)], cells=4)
    assert on_mat(gm, 240, 210) == pytest.approx([3, 2])
    assert size_of(gm) == (31, 20)


@pytest.mark.parametrize("kind", ["hex_pointy", "hex_flat"])
@pytest.mark.parametrize("seed", range(5))
def test_the_dragged_hexes_land_on_the_mats(gm, kind, seed):
    random = Random(seed)
    step, x, y = random.uniform(60, 140), random.uniform(500, 1000), random.uniform(500, 1000)
    end = (x + 3 * step, y) if kind == "hex_pointy" else (x, y + 3 * step)
    gm.do("fit_picture", columns=24, grid=kind)
    gm.do("align_picture", points=[on_mat(gm, x, y), on_mat(gm, *end)])
    grid = make_grid(kind, *size_of(gm))
    centres = [grid.centre(cell) for cell in grid.around((0, 0), 100)]
    for pixel, within in (((x, y), 1e-4), (end, 1e-4), ((0, 0), 1.2), (PIXELS, 1.2)):
        assert min(dist(on_mat(gm, *pixel), centre) for centre in centres) < within


@pytest.mark.parametrize(
    ("command", "fields", "thing"),
    [
        ("add_token", {"name": "Ogre", "at": [11, 2], "size": "large"}, "Ogre"),
        ("add_wall", {"points": [[2, 2], [13, 2]], "kind": "wall"}, "a wall"),
        ("paint", {"cells": [[2, 8]], "features": ["obstacle"]}, "terrain"),
    ],
)
def test_nothing_is_left_off_the_map_or_on_another_grid(gm, command, fields, thing):
    gm.do(command, **fields)
    assert f"leaves {thing} off" in gm.refused("conflict", "fit_picture", columns=12, rows=8)
    assert "empty" in gm.refused("conflict", "fit_picture", columns=24, grid="hex_flat")
    gm.do("fit_picture", columns=13, rows=9)


def test_a_drag_that_makes_no_map_is_refused(game, gm):
    gm.refused("invalid", "align_picture", points=[[2, 2], [2, 5]])
    gm.refused("too_large", "align_picture", points=[[2, 2], [2.1, 2.1]])
    game.ana.refused("forbidden", "fit_picture", columns=10)


def test_walls_are_drawn_again_once_their_picture_is_gone(game):
    plan = Plan("Cave", 24, 16, walls=(PlannedWall(((1, 1), (5, 1))),))
    bring_in(game, plan, Backdrop(picture="cave", pixels=PIXELS, size=(24, 16)))
    game.gm.do("remove_picture")
    [wall] = game.gm.view["walls"].values()
    assert (game.gm.view["scene"]["backdrop"], wall.get("pictured")) == (None, None)
    game.gm.refused("invalid", "remove_picture")
    game.gm.refused("invalid", "fit_picture", columns=10)
