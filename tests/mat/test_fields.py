"""The quick ways of using a fan, against plain geometry on its region."""

from itertools import product
from random import Random

import numpy as np
import pytest
import shapely

from combat.mat.geometry.grid import make_grid
from combat.mat.geometry.polygons import region_of
from combat.mat.geometry.segments import joined
from combat.mat.vision.bitmaps import BLOCK_BITS, PER_CELL, Bitmap, Window, filling_of
from combat.mat.vision.fans import Source
from combat.mat.vision.fragments import Fragments, Run
from combat.mat.vision.seen_walls import known_runs, with_range, without_range
from combat.mat.vision.sight import Eye
from combat.mat.vision.sightings import Sighting, cells_under
from combat.mat.vision.tracing import tiles_of, traced
from tests.mat.horizons import daylight_gaze, horizon_among, in_line_of, region_of_fan
from tests.mat.random_walls import random_walls

SEEDS = range(12)


class Scene:
    def __init__(self, seed):
        self.random = random = Random(seed)
        self.grid = make_grid(("square", "hex_pointy", "hex_flat")[seed % 3], 34, 34)
        self.walls = random_walls(random, random.choice([3, 40, 120]), on_grid=seed % 2)
        self.cells = [(x, y) for x in range(34) for y in range(34)]
        self.obstacles = random.sample(self.cells, 12)
        self.horizon = horizon_among(self.grid, self.walls, self.obstacles)
        eyes = [Eye(cell, random.choice([0, 30, 120])) for cell in random.sample(self.cells, 4)]
        self.gaze = daylight_gaze(self.horizon, eyes)
        self.regions = [region_of_fan(look.fan) for look in self.gaze.looks]
        self.seen = shapely.union_all(self.regions)


def squares_of(bitmap, chosen, inset):
    """The bits that are set, or those that are not, each less a margin."""
    left, top, _, _ = bitmap.window.bounds
    rows, columns = np.nonzero(np.unpackbits(bitmap.bits, axis=1) == chosen)
    x, y = left + columns / PER_CELL, top + rows / PER_CELL
    return shapely.box(x + inset, y + inset, x + 1 / PER_CELL - inset, y + 1 / PER_CELL - inset)


@pytest.mark.parametrize("seed", range(6))
def test_the_bits_of_a_region_are_those_wholly_in_it_or_those_that_it_touches(seed):
    region = Scene(seed).seen & shapely.box(3.3, 2.1, 31, 30.7)
    filling = filling_of(region)
    shapely.prepare(region)
    inside, touched = filling.inside(), filling.touched()
    assert inside.bits.any()
    assert shapely.covers(region, squares_of(inside, 1, 0.003)).all()
    assert not shapely.covers(region, squares_of(inside, 0, 0)).any()
    assert shapely.intersects(region, squares_of(touched, 1, 0)).all()
    assert not shapely.intersects(region, squares_of(touched, 0, 0.003)).any()


@pytest.mark.parametrize("seed", SEEDS)
def test_rings_never_reach_past_the_bits_that_they_are_traced_from(seed):
    random = np.random.default_rng(seed)
    side = (1, 2, 8)[seed % 3]
    coarse = random.random((32 // side, 32 // side)) < random.uniform(0.3, 0.9)
    flags = np.zeros((BLOCK_BITS, BLOCK_BITS), bool)
    flags[48:80, 48:80] = coarse.repeat(side, axis=0).repeat(side, axis=1)
    bitmap = Bitmap(Window.of((1, -1)), np.packbits(flags, axis=1))
    made = shapely.union_all([*map(region_of, traced([*tiles_of((1, -1), bitmap.bits)]))])
    plain = shapely.union_all(squares_of(bitmap, 1, 0))
    assert (made - plain).area < 1e-9
    assert (plain.buffer(-1 / PER_CELL) - made).area < 1e-9


@pytest.mark.parametrize("seed", SEEDS)
def test_a_sighting_has_the_cells_that_its_region_reaches_into(seed):
    scene = Scene(seed)
    columns, rows, flags = cells_under(Sighting(scene.gaze.looks).touched, scene.grid, 8)
    found = {(columns[x], rows[y]) for y, x in zip(*np.nonzero(flags), strict=True)}
    shapes = [shapely.Polygon(scene.grid.corners(cell)) for cell in scene.cells]
    shapely.prepare(scene.seen)
    core = 0.01 if seed % 3 == 0 else 0.3
    most, least = (shapely.intersects(scene.seen, shapely.buffer(shapes, -by)) for by in (0, core))
    assert least.any()
    for cell, may, must in zip(scene.cells, most, least, strict=True):
        assert must <= (cell in found) <= may, cell


@pytest.mark.parametrize("seed", SEEDS)
def test_a_creature_is_seen_if_one_of_its_places_is_in_the_region(seed):
    scene = Scene(seed)
    horizon, doubtful = scene.horizon, scene.seen.boundary.buffer(0.02)
    shapely.prepare(doubtful)
    centres = np.array([scene.grid.centre(cell) for cell in scene.cells])
    at_once = {i for look in scene.gaze.looks for i in look.among(scene.cells, *centres.T)}
    clear = 0
    for index, cell in enumerate(scene.cells):
        outer = (centres[index] + horizon.probes.T[1:])[horizon.open_probes(cell)]
        places = shapely.multipoints([horizon.standpoint(cell), *outer])
        assert scene.gaze.sees(cell) == (index in at_once)
        if not doubtful.intersects(places):
            clear += 1
            assert scene.gaze.sees(cell) == scene.seen.intersects(places), cell
    assert clear > 700


@pytest.mark.parametrize("seed", SEEDS)
def test_the_fragments_that_fans_see_are_those_in_their_region(seed):
    scene = Scene(seed)
    runs = [Run(tuple(sorted(wall)), "wall") for wall in scene.walls]
    blocks = product(range(-1, 3), repeat=2)
    x, y = np.concatenate([Fragments(runs, block).middles for block in blocks], axis=1)
    seen = Sighting(scene.gaze.looks).has_walls(x, y)
    least, most = (shapely.intersects_xy(scene.seen.buffer(by), x, y) for by in (1e-6, 0.007))
    assert (seen <= most).all()
    # One that is seen edge on, or at the very tip of a shadow, may be missed.
    assert (least & ~seen).sum() <= 0.03 * least.sum()


@pytest.mark.parametrize("seed", SEEDS)
def test_fans_that_are_swept_together_are_as_each_alone(seed):
    scene = Scene(seed)
    points = [scene.horizon.standpoint(cell) for cell in scene.random.sample(scene.cells, 9)]
    sources = [Source(at, 3 * n + 1, 360 - 40 * n, 50 * n) for n, at in enumerate(points)]
    for source, fan in zip(sources, scene.horizon.sweep(sources), strict=True):
        assert fan.rings == scene.horizon.sweep([source])[0].rings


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
    region = in_line_of(horizon_among(make_grid("square", 30, 30), walls), eye, 24)
    cells = shapely.get_parts(shapely.polygonize([shapely.union_all(shapely.linestrings(walls))]))
    [plain] = cells[shapely.contains_xy(cells, *eye)]
    assert region.hausdorff_distance(plain) < 0.01
