"""Finding the grid that is drawn on a picture, and laying the picture by it."""

import numpy as np
import pytest

from combat.mat.geometry.grid import make_grid
from tests.support.clients import done
from tests.support.uploads import upload
from tests.vtt.pictures.drawn_maps import GRIDLESS, HEXES, SQUARES, drawn_map, errors_of
from tests.vtt.pictures.samples import decoded, noise
from vtt.pictures.grids.finding import DrawnGrid, find_grid
from vtt.pictures.grids.planning import plan_for


def found_on(drawn):
    return find_grid(decoded(drawn.content).astype(np.float32))


@pytest.mark.parametrize("style", [*SQUARES, *HEXES])
def test_a_grid_is_found_with_its_offset(style):
    drawn = drawn_map(style, 1, longest=900)
    grid = found_on(drawn)
    pitch, offset = errors_of(grid, drawn)
    assert (grid.kind, pitch < 0.3, offset < 1.5) == (drawn.kind, True, True)


@pytest.mark.parametrize("style", GRIDLESS)
def test_floors_and_jpeg_blocks_are_no_grid(style):
    assert found_on(drawn_map(style, 1, longest=900)) is None


@pytest.mark.parametrize("size", [(1, 1), (72, 72), (73, 3000), (3000, 75), (95, 101)])
def test_a_blank_or_noisy_picture_of_any_shape_has_none(size):
    assert find_grid(np.zeros(size, np.float32)) is None
    assert find_grid(noise(*size)[..., 0].astype(np.float32), shrunk=4) is None


@pytest.mark.parametrize("style", ["jpeg", *HEXES])
def test_an_upload_lies_with_its_cells_on_the_scenes(gm, style):
    drawn = drawn_map(style, 2, longest=900)
    assert "Found its grid" in done(upload(gm, drawn.content, "cave.png"))["warnings"][0]
    scene = gm.view()["scene"]
    laid, grid = scene["backdrop"], make_grid(drawn.kind, scene["width"], scene["height"])
    assert scene["grid"] == drawn.kind
    scale = np.divide(laid["size"], laid["pixels"])
    assert np.allclose(1 / scale, drawn.pitch, atol=0.3)
    known = laid["at"] + scale * drawn.centre
    nearest = min(np.hypot(*(known - grid.centre(cell))) for cell in np.ndindex(4, 4))
    assert nearest * drawn.pitch < 1.5


@pytest.mark.parametrize(
    ("name", "cell", "centre", "cells", "at", "said"),
    [
        (
            "cave 30x20.png",
            70.01,
            35.2,
            (30, 20),
            0,
            "Found its grid: 30 × 20 squares, 70 px each. If",
        ),
        ("cave.png", 70, 0, (31, 21), 0.5, "Found its grid: 31 × 21 squares"),
        ("with a border 30x20.png", 62.5, 31.25, (34, 23), 0, "name says 30 × 20"),
        ("four tiles a cell 30x20.png", 35, 17.5, (30, 20), 0, "as the file’s name says"),
        ("ten-foot squares 30x20.png", 140, 70, (30, 20), 0, "as the file’s name says"),
        ("too many.png", 4, 2, (30, 20), 0, "only a guess"),
    ],
)
def test_the_picture_is_believed_unless_its_name_regroups_its_cells(
    name, cell, centre, cells, at, said
):
    plan = plan_for(name, (2100, 1400), DrawnGrid("square", (cell, cell), (centre, centre), 9))
    assert ((plan.width, plan.height), plan.picture_at) == (cells, (at, at))
    assert said in plan.warnings[0]
