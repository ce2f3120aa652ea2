"""The real rules give just what the plain ones give, ties and all."""

import os
from dataclasses import replace
from itertools import islice, product
from math import dist
from random import Random

import pytest

from combat.mat.board.mat import Creature, Mat
from combat.mat.board.options import MatOptions
from combat.mat.board.terrain import Terrain
from combat.mat.board.wall_sections import Section, SectionedWalls, Sections
from combat.mat.board.walls import WALL_KINDS, Segment, Walls
from combat.mat.geometry.cell_numbers import place_of
from combat.mat.geometry.grid import make_grid
from combat.mat.geometry.size import squeezed
from combat.mat.movement import cut_off, routes
from combat.mat.movement.steps import Mover
from combat.mat.targeting.areas import Spread
from combat.mat.targeting.cover import cover_from
from combat.mat.targeting.shapes import Template
from combat.refusal import Refusal
from tests.mat.drawing import DIAGONALS, GRIDS, HEXES, field, ground, wall
from tests.mat.hills import hilly, with_areas
from tests.mat.plain import areas, cover, steps, walls
from tests.mat.plain import routes as plain_routes

SEEDS = range(int(os.environ.get("MAT_SEEDS", "3")))
WIDTH, HEIGHT = 27, 19
CELLS = list(product(range(WIDTH), range(HEIGHT)))
SIZES = ["medium", "large", "medium", "tiny", "huge", "medium", "medium", "gigantic"]
GROUNDS = [
    *map(ground, ["light_brush", "heavy_brush", "water_waist", "obstacle", "low_obstacle"]),
    *map(ground, ["buried", "planks"]),
]
CLIMBS = [ground("stairs"), ground("ladder"), ground("steep_slope", grade=200)]
RULES = [*(("square", rule) for rule in DIAGONALS), *((kind, "alternating") for kind in HEXES)]
HILLS = pytest.mark.parametrize("hills", [False, True], ids=["flat", "hills"])


def segments(random, grid, count):
    """Many are close calls: on a centre or a corner, or a hair's breadth from one."""

    def point(near):
        cell = random.choice(list(grid.around(near, 0)))
        x, y = random.choice([grid.centre(cell), *grid.corners(cell)])
        slip = random.choice([0, 0, 0, 0, 1e-4, 2e-4, 3e-4, 0.01, 0.25, random.random()])
        return tuple(round(n + slip * random.randint(-1, 1), 4) for n in (x, y))

    made = []
    while len(made) < count:
        cell = random.choice(CELLS)
        a = made[-1].b if made and random.random() < 0.3 else point(cell)
        cell = min(int(a[0]), WIDTH - 1), min(int(a[1]), HEIGHT - 1)
        b = point(random.choice(CELLS) if random.random() < 0.06 else cell)
        kind = random.choice(["wall", "wall", "low_wall", "low_wall", "window", "door"])
        seams = tuple(end for end in (a, b) if random.random() < 0.2)
        made.append(Segment(f"w{len(made)}", WALL_KINDS[kind], a, b, seams))
    return made


def mats(random, kind, hills=False, **options):
    """A cluttered mat, and the same with the plain index of walls."""
    grid = make_grid(kind, WIDTH, HEIGHT)
    lines = segments(random, grid, random.choice([10, 30, 60]))
    creatures, taken = [], set()
    on_walls = [cell for cell in CELLS if any(dist(grid.centre(cell), s.a) < 1e-3 for s in lines)]
    for number, at in enumerate(on_walls[: random.randint(0, 2)] + random.sample(CELLS, 24)):
        size = SIZES[len(creatures) % len(SIZES)]
        space = squeezed(size) if random.random() < 0.2 else None
        free = set(CELLS) - (taken if random.random() < 0.7 else set())
        if (body := set(grid.footprint(at, space or size))) <= free:
            taken |= body
            side, gait = random.choice("ab"), random.choice(["walk"] * 4 + ["fly", "swim"])
            standing, thing = random.random() < 0.9, random.random() < 0.05
            creatures.append(
                Creature(
                    f"c{number}", f"C{number % 3}", at, size, side, gait, standing, thing, space
                )
            )
    if random.random() < 0.5:
        at, count = random.choice(CELLS), random.randint(1, 4)
        creatures += [Creature(f"t{n}", "T", at, "tiny", random.choice("ab")) for n in range(count)]
    options |= {"passing": random.choice(["allies"] * 4 + ["anyone", "nobody"])}
    # A climb anywhere near leaves the work to the search, so most mats have none.
    grounds = GROUNDS + CLIMBS * (random.random() < 0.4)
    painted = {
        cell: random.choice(grounds) for cell in random.sample(CELLS, random.choice([20, 90]))
    }
    options |= {"low_crossing": random.randint(0, 2), "towering": random.randint(1, 2)}
    names = [f"{n:03}" for n in range(0, len(lines), 4)]
    parts = {name: Section.of(Walls(lines[int(name) : int(name) + 4])) for name in names}
    index = random.choice([Walls(lines), SectionedWalls(Sections().changed(parts), sorted)])
    mat = Mat(grid, index, Terrain(painted), MatOptions(**options), tuple(creatures))
    if hills:
        mat = _in_height(random, mat)
    return mat, replace(mat, walls=walls.Walls(lines))


def _in_height(random, mat):
    """Perhaps a chart. The first five creatures, which are the ones to move, are on the ground."""
    mat = hilly(random, mat)
    creatures = [
        replace(each, altitude_ft=random.choice([0, 0, 5, 10]))
        if number >= 5
        else replace(each, gait=random.choice([each.gait, each.gait, "climb"]))
        for number, each in enumerate(mat.creatures)
    ]
    seen = {*random.sample(CELLS, len(CELLS) * 3 // 4)}
    return replace(
        with_areas(random, mat, random.choice([0, 0, 4])),
        creatures=tuple(creatures),
        explored=random.choice([None, seen.__contains__]),
        options=mat.options.but(hindrance=random.choice(["adds_up", "flat"])),
    )


def outcome(ask, *arguments):
    try:
        return ask(*arguments)
    except Refusal as refusal:
        return refusal.as_json()


@pytest.mark.parametrize("kind", GRIDS)
@pytest.mark.parametrize("seed", SEEDS)
@HILLS
def test_every_step_is_the_plain_one(kind, seed, hills, monkeypatch):
    monkeypatch.setattr("combat.mat.board.walls._SHORT", [9, 0][seed % 2])
    random = Random(f"{kind}{seed}")
    mat, plain = mats(random, kind, hills, diagonals=random.choice(DIAGONALS))
    for creature in *mat.creatures[:2], random.choice(mat.creatures[2 : 5 if hills else None]):
        mover, expected = Mover(mat, creature), steps.Mover(plain, creature)
        for at in CELLS:
            assert list(mover.steps_from(at)) == list(expected.steps_from(at))
            assert mover.fits(at) == expected.fits(at)
            assert mover.can_stop(at) == expected.can_stop(at)
            assert mover.entering(at) == expected.entering(at)
            to, diagonal = random.choice(mover.neighbours(at))
            assert mover.step(at, to, diagonal) == expected.step(at, to, diagonal)


@pytest.mark.parametrize("kind", GRIDS)
@pytest.mark.parametrize("seed", SEEDS)
def test_walls_are_listed_as_the_plain_index_lists_them(kind, seed):
    random = Random(f"{kind}{seed}")
    mat, plain = mats(random, kind)
    for _ in range(40):
        point, radius = (
            (random.uniform(-2, WIDTH), random.uniform(-2, HEIGHT)),
            random.uniform(0, 9),
        )
        assert mat.walls.near(point, radius) == plain.walls.near(point, radius)
        assert list(mat.walls.within_a_step(point)) == list(plain.walls.within_a_step(point))


@pytest.mark.parametrize(("kind", "rule"), RULES)
@pytest.mark.parametrize("seed", SEEDS)
@HILLS
def test_reach_and_routes_are_the_plain_ones(kind, rule, seed, hills, monkeypatch):
    random = Random(f"{kind}{rule}{seed}")
    (mat, plain), (other, plain_other) = (
        mats(random, kind, hills, diagonals=rule) for _ in range(2)
    )
    for creature in mat.creatures[:3]:
        odd, all_ties = random.random() < 0.3, random.choice([0, 32])
        for module in routes, plain_routes:
            monkeypatch.setattr(module, "_ALL_TIES", all_ties)
        # Waves for every leg, or only where they would be used.
        monkeypatch.setattr(routes, "_FAR", random.choice([0, 0, 16]))
        finder = routes.Pathfinder(mat, creature, odd)
        expected = plain_routes.Pathfinder(plain, creature, odd)
        reach = expected.reach(expected.start, 7)
        assert finder.reach(finder.start, 7) == reach
        order = sorted(reach.costs)
        assert list(finder.list_reach(finder.start, 7)) == [
            (n.cell, n.climb, reach.costs[n], sorted(map(order.index, reach.previous.get(n, ()))))
            for n in order
        ]
        # With what the waves have told it.
        for cell in {node.cell for node in order}:
            assert finder.mover.can_stop(cell) == expected.mover.can_stop(cell)
            assert bool(finder.mover.space_at(cell)) == expected.mover.tight(cell)
        for _ in range(3):
            to, *via = random.sample(CELLS, random.choice([1, 1, 2]))
            route = outcome(finder.route, to, via)
            assert route == outcome(expected.route, to, via)
            if isinstance(route, routes.Route):
                walked = plain_routes.Pathfinder(plain_other, creature, odd).follow(route, 9)
                assert routes.Pathfinder(other, creature, odd).follow(route, 9) == walked


@pytest.mark.parametrize(("kind", "rule"), RULES)
@pytest.mark.parametrize(
    "line",
    [
        [(20, 0), (20, 52)],  # round the end of it, which the first window does not hold
        [(20, 0), (20, 60)],
        [(28, 8), (34, 8), (34, 14), (28, 14), (28, 8)],
        [(2, 2), (12, 2), (12, 14), (2, 14), (2, 2)],
    ],
)
def test_a_long_way_round_or_none_is_found_as_the_plain_search_finds_it(kind, rule, line):
    mat = field(36, 56, kind, [wall(*line)], A=(8, 9), diagonals=rule).mat
    plain, [me] = replace(mat, walls=walls.Walls(wall(*line))), mat.creatures
    expected = outcome(plain_routes.Pathfinder(plain, me).route, (32, 11))
    assert outcome(routes.Pathfinder(mat, me).route, (32, 11)) == expected


def test_a_route_across_a_cluttered_mat_is_not_searched_for_place_by_place():
    rough = {(x, y): ground("rough") for x in range(0, 80, 5) for y in range(80)}
    finder = field(80, 80, terrain=rough, A=(11, 40)).finder()
    assert finder.route((66, 45)).cost == 55 + 11
    assert finder.mover.effort < 10


@pytest.mark.parametrize("kind", GRIDS)
@pytest.mark.parametrize("seed", SEEDS)
def test_cover_and_ways_out_are_the_plain_ones(kind, seed):
    random = Random(f"{kind}{seed}")
    mat, plain = mats(random, kind, area_shape=["circle", "diamond", "square"][seed % 3])
    for _ in range(20):
        pair = random.sample(mat.creatures, 2)
        assert cover_from(mat, *pair) == cover.cover_from(plain, *pair)
    for shape in "burst", "burst", "cone":
        centre, toward = random.sample(CELLS, 2)
        template = Template(shape, centre, random.choice([12, 20, 30]), toward)
        spread, expected = Spread(mat, template), areas.Spread(plain, template)
        assert spread.caught == expected.caught
        assert (spread.cells, spread.sheltered) == (expected.cells, expected.sheltered)
        for creature in mat.creatures:
            assert spread.shelter_of(creature) == expected.shelter_of(creature)
        for creature in expected.caught:
            assert spread.escape(creature) == expected.escape(creature)
            ways = (list(islice(each.ways_out(creature), 6)) for each in (spread, expected))
            assert next(ways) == next(ways)


@pytest.mark.parametrize(("kind", "rule"), RULES)
@pytest.mark.parametrize("seed", SEEDS)
@HILLS
def test_a_place_is_cut_off_just_where_plain_steps_do_not_lead(
    kind, rule, seed, hills, monkeypatch
):
    random = Random(f"{kind}{rule}{seed}")
    monkeypatch.setattr(cut_off, "_DETOUR", random.choice([4, 96]))
    mat, plain = mats(random, kind, hills, diagonals=rule)
    # A row of obstacles, which a large creature that is set down on it can still leave.
    row = dict.fromkeys(product([random.randrange(8, 18)], range(HEIGHT)), ground("obstacle"))
    mat, plain = (replace(m, terrain=Terrain({**m.terrain, **row})) for m in (mat, plain))
    answers = set()
    for creature in mat.creatures[:5]:
        mover, reached = steps.Mover(plain, creature), [creature.at]
        for at in reached:
            reached += [step.to for step in mover.steps_from(at) if step.to not in reached]
        for goal in *random.sample(CELLS, 6), reached[-1]:
            shut = cut_off.is_cut_off(Mover(mat, creature), place_of(creature.at), goal)
            assert shut == (goal not in reached)
            answers.add(shut)
    assert answers == {True, False}
