"""The quick ways of using a field of view, against plain geometry on its region."""

from random import Random

import numpy as np
import pytest
import shapely

from combat.mat.geometry.grid import make_grid
from combat.mat.geometry.polygons import (
    block_region,
    blocks_under,
    by_block,
    padded,
    paths_of,
    polygons_of,
    reaches_beyond,
    region_of,
    rings_in,
)
from combat.mat.geometry.segments import joined
from combat.mat.vision.fields import Field
from combat.mat.vision.seen_walls import Fragments, Run, known_runs, with_range, without_range
from combat.mat.vision.sight import Eye, Gaze, Horizon
from tests.mat.random_walls import random_walls

SEEDS = range(12)


class Scene:
    def __init__(self, seed):
        self.random = random = Random(seed)
        self.grid = make_grid(("square", "hex_pointy", "hex_flat")[seed % 3], 34, 34)
        self.walls = random_walls(random, random.choice([3, 40, 120]), on_grid=seed % 2)
        self.cells = [(x, y) for x in range(34) for y in range(34)]
        self.horizon = Horizon(self.grid, self.walls, random.sample(self.cells, 12))
        eyes = (Eye(cell, random.choice([0, 30, 120]), 0) for cell in random.sample(self.cells, 4))
        self.fans = [self.horizon.seen_by(eye, None) for eye in eyes]
        self.seen = shapely.union_all([fan.region for fan in self.fans])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_fan_meets_the_cells_that_its_region_does(seed):
    scene = Scene(seed)
    x, y = np.array([scene.grid.centre(cell) for cell in scene.cells]).T
    shape = (np.array(scene.grid.corners((0, 0))) - scene.grid.centre((0, 0))) * 0.94
    for fan in scene.fans:
        least, most = (Field(fan.region).meets(x, y, shape * by) for by in (0.999, 1.001))
        met = fan.meets(x, y, shape)
        assert least.any()
        assert (least <= met).all()
        assert (met <= most).all()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_creature_is_seen_if_one_of_its_places_is_in_the_region(seed):
    scene = Scene(seed)
    gaze, doubtful = Gaze(scene.horizon, scene.fans), scene.seen.boundary.buffer(0.02)
    shapely.prepare(doubtful)
    clear = [cell for cell in scene.cells if not doubtful.intersects(scene.horizon.probes(cell))]
    assert len(clear) > 700
    for cell in clear:
        assert gaze.sees(cell) == scene.seen.intersects(scene.horizon.probes(cell)), cell


@pytest.mark.parametrize("seed", SEEDS)
def test_the_bricks_that_fans_see_are_those_in_their_region(seed):
    scene = Scene(seed)
    runs = [Run(tuple(sorted(wall)), "wall") for wall in scene.walls]
    doors = [Run(wall, "door", door=f"d{n}") for n, wall in enumerate(scene.walls[:3])]
    fragments = Fragments.together(Fragments(runs), Fragments(doors))

    def each(ranges):
        return {(place, run, n) for place, run, *span in ranges for n in range(*span)}

    plain = Fragments(runs + doors)
    least, most = (each(plain.inside(scene.seen, reach)) for reach in (0.002, 0.007))
    assert least <= each(fragments.seen(scene.fans, 0.003)) <= most


@pytest.mark.parametrize("seed", SEEDS)
def test_outlines_joined_block_by_block_cover_what_was_seen(seed):
    scene, blocks = Scene(seed), {}
    for fan in scene.fans:
        for block, seen in by_block(fan.outlines).items():
            blocks[block] = rings_in(block, paths_of(blocks.get(block, ())) + seen)
    for block in blocks_under(scene.seen):
        made = region_of(blocks.get(block, ()))
        plain = shapely.MultiPolygon(list(polygons_of(scene.seen & block_region(block))))
        assert (made - plain).buffer(-0.01).is_empty
        assert (plain - made).buffer(-0.01).is_empty


def test_only_what_lies_past_the_padding_and_in_the_block_is_new():
    def box(right):
        return paths_of((((1, 1), (right, 1), (right, 5), (1, 5)),))

    known = padded(box(5), (0, 0), 0.02)
    assert [reaches_beyond(box(right), known) for right in (4, 5.02, 5.03)] == [False, False, True]
    assert not reaches_beyond(box(40), padded(box(16), (0, 0), 0.02))


@pytest.mark.parametrize("seed", SEEDS)
def test_ranges_behave_as_sets(seed):
    random, ranges, numbers = Random(seed), (), set()
    for _ in range(40):
        start = random.randint(0, 30)
        span = start, start + random.randint(1, 6)
        if random.random() < 0.6:
            ranges, numbers = with_range(ranges, *span), numbers | set(range(*span))
        else:
            ranges, numbers = without_range(ranges, *span), numbers - set(range(*span))
        assert [n for pair in ranges for n in range(*pair)] == sorted(numbers)
        assert not any(stop in numbers for _, stop in ranges)


@pytest.mark.parametrize("seed", SEEDS)
def test_known_runs_are_joined_within_each_kind(seed):
    random = Random(seed)
    lines = {kind: [] for kind in ("wall", "window")}
    for _ in range(60):
        x, y, length = random.randint(0, 8), random.randint(0, 3), random.randint(1, 2)
        lines[random.choice(list(lines))].append(((x, y), (x + length, y + random.randint(0, 1))))
    known = [
        (Run(line, kind), ((4 * line[0][0], 4 * line[1][0]),))
        for kind in lines
        for line in lines[kind]
    ]
    plain = {Run((a, b), kind) for kind in lines for a, b, _ in joined(lines[kind])}
    assert set(known_runs(known)) == plain
    assert len(plain) < len(set(known))


@pytest.mark.slow
def test_a_thicket_of_long_walls_is_swept_a_part_at_a_time():
    random = Random(1)
    walls = [[(random.uniform(0, 30), random.uniform(0, 30)) for _ in "ab"] for _ in range(900)]
    eye = 15.5, 15.5
    region = Horizon(make_grid("square", 30, 30), walls, []).in_line_of(eye, 24)
    cells = shapely.get_parts(shapely.polygonize([shapely.union_all(shapely.linestrings(walls))]))
    [plain] = cells[shapely.contains_xy(cells, *eye)]
    assert region.hausdorff_distance(plain) < 0.01
