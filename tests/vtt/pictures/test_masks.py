from random import Random

import numpy as np
import pytest
import shapely

from combat.mat.geometry.polygons import block_region, blocks_under, region_of, rings_of
from combat.table.state.entities import Backdrop
from vtt.pictures.masks import MARGIN, mask_of
from vtt.pictures.pyramid import TILE, Tile


def explored_of(region):
    parts = {block: rings_of(region & block_region(block)) for block in blocks_under(region)}
    return {f"{x}:{y}": rings for (x, y), rings in parts.items() if rings}


@pytest.mark.parametrize("seed", range(10))
def test_a_mask_has_explored_ground_and_no_pixel_that_reaches_past_the_margin(seed):
    random = Random(seed)
    at, size = (random.uniform(-1, 1), random.uniform(-1, 1)), (40, random.uniform(30, 50))
    backdrop = Backdrop(picture="p", pixels=(2048, 2048), at=at, size=size)
    level = seed % 3
    tile = Tile(level, *(random.randrange(2) if level < 2 else 0 for _ in "xy"))
    rings = [[(random.uniform(0, 38), random.uniform(0, 29)) for _ in range(6)] for _ in range(3)]
    explored = explored_of(region_of(rings))
    ground = shapely.union_all([region_of(rings) for rings in explored.values()])

    mask = mask_of(backdrop, tile, explored)
    pixel = np.divide(size, 2048) * 2**level
    rows, columns = np.indices(mask.shape)

    def points(across, down):
        x = at[0] + (tile.column * TILE + columns + across) * pixel[0]
        return x, at[1] + (tile.row * TILE + rows + down) * pixel[1]

    allowed = ground.buffer(MARGIN + 0.001)
    for corner in ((0, 0), (0, 1), (1, 0), (1, 1)):
        assert shapely.contains_xy(allowed, *(axis[mask] for axis in points(*corner))).all()
    assert not shapely.contains_xy(ground, *(axis[~mask] for axis in points(0.5, 0.5))).any()


def test_the_margin_reaches_in_from_a_block_that_the_tile_does_not_meet():
    backdrop = Backdrop(picture="p", pixels=(1024, 512), size=(32, 16))
    mask = mask_of(backdrop, Tile(0, 1, 0), explored_of(shapely.box(10, 2, 16, 4)))
    assert mask[96].nonzero()[0].tolist() == [0, 1, 2, 3]


def test_a_pixel_larger_than_the_margin_must_lie_wholly_on_explored_ground():
    backdrop = Backdrop(picture="p", pixels=(100, 100), size=(100, 100))
    mask = mask_of(backdrop, Tile(0, 0, 0), explored_of(shapely.box(10.3, 10.3, 20.7, 20.7)))
    assert mask[15].nonzero()[0].tolist() == list(range(11, 20))
    assert not mask_of(backdrop, Tile(0, 0, 0), {}).any()
