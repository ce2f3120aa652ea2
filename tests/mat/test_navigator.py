"""The route that a client traces from a reach is the one that is planned, and then walked."""

from dataclasses import replace
from itertools import pairwise
from math import inf
from random import Random

import pytest

from combat.mat.board.walls import Crossing, crossing_of
from combat.mat.geometry.points import distance_to_segment, offset
from combat.mat.movement.navigator import Navigator
from tests.mat.drawing import DIAGONALS, GRIDS, field, ground, wall
from tests.mat.hills import hilly, with_areas
from tests.support.sweeps import slow_if

SIDE = 14
SEEDS = [pytest.param(seed, marks=slow_if(seed >= 12)) for seed in range(60)]


def random_mat(random, gait):
    def cell():
        return random.randrange(SIDE), random.randrange(SIDE)

    walls = [wall(cell(), cell(), height_ft=random.choice([5, 10, 20, None])) for _ in range(2)]
    walls = walls[: random.randint(0, 2)]
    me = {"at": (6, 6), "gait": gait, "size": random.choice(["medium", "medium", "large"])}
    me["altitude_ft"] = random.choice([0, 0, 5, 25]) * (gait == "fly")
    other = {"at": (3, 8), "altitude_ft": random.choice([0, 10])}
    brush = {cell(): ground("light_brush") for _ in range(10)}
    rule = random.choice(DIAGONALS)
    mat = field(SIDE, SIDE, random.choice(GRIDS), walls, brush, A=me, b=other, diagonals=rule).mat
    mat = hilly(random, mat) if random.random() < 0.7 else mat
    return with_areas(random, mat, random.choice([0, 6]))


def traced(grid, nodes, end, start):
    """As the browser does it."""
    line, cells = (grid.centre(start), grid.centre(nodes[end][0])), []
    while before := nodes[end][3]:
        cells.insert(0, nodes[end][0])
        end = min(before, key=lambda n: round(abs(offset(*line, grid.centre(nodes[n][0]))), 4))
    return cells


@pytest.mark.parametrize("gait", ["walk", "fly"])
@pytest.mark.parametrize("seed", SEEDS)
def test_reach_route_and_walk_agree(gait, seed):
    random = Random(f"{gait}{seed}")
    mat = random_mat(random, gait)
    plan = {"budget": random.choice([3, 6, inf]), "leaps": True}
    plan["altitude_ft"] = random.choice([None, None, 0, 10]) if gait == "fly" else None

    def navigator():
        return Navigator(mat, mat.creatures[0], **plan)

    via = random.choice([[], [random.choice([*navigator().places(3), (6, 6)])]])
    finder = navigator()
    start = finder.through(via)
    nodes, routes = finder.reach(start, start.cost + 7)
    nodes, ends = list(nodes), {}
    for index, (cell, _, cost, _) in enumerate(nodes):
        route = routes.get(index)
        free = route and finder.can_end(route) if routes else finder.mover.can_stop(cell)
        if free and (cell not in ends or cost < nodes[ends[cell]][2] - 1e-6):
            ends[cell] = index
    for cell, index in random.sample(sorted(ends.items()), min(len(ends), 25)):
        route = navigator().route(cell, via)
        assert route.cells == start.cells + traced(mat.grid, nodes, index, start.end.cell)
        assert route.cost == pytest.approx(nodes[index][2])
        if shown := routes.get(index):
            assert (shown.altitude_ft, shown.fall_ft) == (route.altitude_ft, route.fall_ft)
            assert finder.areas(shown) == finder.areas(route)
        walker = navigator()
        walked = walker.follow(walker.spots(route.cells))
        assert (walked.cells, walked.cost) == (route.cells, pytest.approx(route.cost))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_flight_passes_through_nothing_and_rises_five_feet_a_step(seed):
    random = Random(seed)
    mat = random_mat(random, "fly")
    me = replace(mat.creatures[0], size="medium")
    finder = Navigator(mat, me, altitude_ft=random.choice([None, 0, 15]))
    places = sorted(finder.places(12).keys() - {me.at})
    for cell in random.sample(places, min(len(places), 20)):
        stops = finder.route(cell).stops
        heights = [mat.terrain[it.node.cell].height_ft + it.altitude_ft for it in stops]
        for (a, here), (b, there) in pairwise(zip(stops, heights, strict=True)):
            at, to = a.node.cell, b.node.cell
            assert abs(here - there) <= 5
            assert to == me.at or b.altitude_ft >= (mat.terrain[to].obstacle_ft or 0)
            start, end = map(mat.grid.centre, (at, to))
            for each in mat.walls.within_a_step(start) if me.at != at != to else ():
                if crossing_of([each], start, end, False) is Crossing.BLOCKED:
                    # It can rise as it steps onto a wall that runs through a centre.
                    onto = any(distance_to_segment(p, each.a, each.b) < 1e-3 for p in (start, end))
                    crosses_at = (max if onto else min)(here, there)
                    assert crosses_at >= mat.terrain.highest([at, to]) + each.build.height_ft
