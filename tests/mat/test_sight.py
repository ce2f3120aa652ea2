"""The sweep against the plain way: one straight line to each point, tried against every wall."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from math import dist
from random import Random

import pytest
import shapely

from combat.mat.geometry.grid import make_grid
from combat.mat.geometry.segments import joined
from combat.mat.vision.sight import Eye
from tests.mat.horizons import daylight_gaze, horizon_among, in_line_of
from tests.mat.random_walls import random_walls


@pytest.mark.parametrize("seed", range(24))
def test_a_point_is_seen_if_no_wall_crosses_the_line_to_it(seed):
    random = Random(seed)
    walls = random_walls(random, random.choice([0, 5, 40, 400]), on_grid=seed % 2)
    horizon = horizon_among(make_grid("square", 30, 30), walls, [])
    eye, radius = (random.randint(0, 29) + 0.5, random.randint(0, 29) + 0.5), 20
    region = in_line_of(horizon, eye, radius)
    assert region.is_valid
    lines = (shapely.LineString(wall) for wall in walls)
    blocking = shapely.MultiLineString([w for w in lines if w.distance(shapely.Point(eye)) > 1e-3])
    tried = 0
    for _ in range(400):
        spread = random.choice([2, 8, 25])
        point = tuple(min(29.9, max(0.1, at + random.uniform(-spread, spread))) for at in eye)
        # The range is a polygon, and a chink between two walls is closed.
        if region.boundary.distance(shapely.Point(point)) > 0.06:
            line = shapely.LineString([eye, point])
            seen = dist(eye, point) < radius and not blocking.intersects(line.buffer(0.005))
            grazing = blocking.intersects(line.buffer(0.005)) != blocking.intersects(line)
            assert grazing or region.contains(shapely.Point(point)) == seen
            tried += 1
    assert tried > 300


@pytest.mark.parametrize("gap", [0, 1e-4])
def test_nothing_is_seen_through_a_joint(gap):
    walls = [((5, 0), (5, 3.5)), ((5, 3.5 + gap), (5, 30))]
    region = in_line_of(horizon_among(make_grid("square", 30, 30), walls), (2.5, 3.5), 24)
    assert region.bounds[2] == pytest.approx(5)


def test_nothing_is_seen_between_two_obstacles_that_meet_at_a_corner():
    horizon = horizon_among(make_grid("square", 9, 9), [], [(3, 2), (2, 3)])
    gaze = daylight_gaze(horizon, [Eye((1, 1), 120)])
    assert [gaze.sees((n, n)) for n in (2, 3, 4, 5)] == [True, False, False, False]


def test_threads_can_share_what_was_seen():
    horizon = horizon_among(make_grid("square", 30, 30), random_walls(Random(1), 40, False))
    gaze = daylight_gaze(horizon, [Eye((15, 15), 120)])
    cells = [(x, y) for x in range(30) for y in range(30)]
    with ThreadPoolExecutor(4) as pool:
        counts = set(pool.map(lambda _: sum(map(gaze.sees, cells)), range(4)))
    assert len(counts) == 1


def test_walls_in_line_are_joined_and_a_gentle_curve_is_not():
    pieces = [((0, 0), (2, 1)), ((6, 3), (4, 2)), ((1, 0.5), (5, 2.5)), ((6, 3), (6, 9))]
    assert [run[:2] for run in joined(pieces)] == [((0, 0), (6, 3)), ((6, 3), (6, 9))]
    curve = [(x / 10, (x / 10) ** 2 / 200) for x in range(100)]
    assert len(joined(list(pairwise(curve)))) > 50
