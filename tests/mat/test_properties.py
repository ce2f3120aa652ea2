from itertools import pairwise, product
from math import inf
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.mat.movement import routes
from combat.refusal import Refusal
from tests.mat import reference
from tests.mat.drawing import DIAGONALS, GRIDS, HEXES, field, ground, wall

SIDE = 8
CELLS = list(product(range(SIDE), repeat=2))
FEATURES = [*reference.MODIFIERS, "obstacle", "buried"]
KINDS = ["wall", "low_wall", "low_wall", "window", "door"]
COVERS = ["none", "half", "full"]

# Drawn from a seed, since Hypothesis's own small examples are nearly all empty mats.
seeds = st.integers(0, 2**32).map(Random)


def clutter(random, kind, **options):
    """A small mat with A and B on it, and its walls. These end on cell corners or half cells."""
    grid = field(SIDE, SIDE, kind).mat.grid
    walls = []
    for _ in range(random.randint(0, 5)):
        cell = random.choice(CELLS)
        points = [p for c in grid.around(cell, 1) for p in (*grid.corners(c), grid.centre(c))]
        a, b = random.sample(points, 2)
        if random.random() < 0.4:
            a, b = grid.corners(cell)[:2] if random.random() < 0.5 else grid.corners(cell)[1:3]
        if abs(a[0] - b[0]) + abs(a[1] - b[1]) > 0.01:
            walls += wall(a, b, kind=random.choice(KINDS))
    creatures, taken = {}, set()
    for name in "ABcd":
        while name not in creatures:
            at = random.choice(CELLS)
            size = random.choice(["tiny", "medium", "medium", "medium", "large", "large", "huge"])
            body = set(grid.footprint(at, size))
            if body <= set(CELLS) - taken:
                taken |= body
                creatures[name] = {
                    "at": at,
                    "size": size,
                    "gait": random.choice(["walk"] * 5 + ["fly"]),
                    "standing": name in "AB" or random.random() < 0.7,
                }
    painted = random.sample(sorted(set(CELLS) - taken), random.randint(0, 14))
    terrain = {cell: ground(random.choice(FEATURES)) for cell in painted}
    return field(SIDE, SIDE, kind, [walls], terrain, **creatures, **options), walls


RULES = [*(("square", rule) for rule in DIAGONALS), *((kind, "alternating") for kind in HEXES)]


@pytest.mark.parametrize(("kind", "rule"), RULES)
@settings(max_examples=12)
@given(random=seeds)
def test_reach_and_routes_cost_what_trying_every_step_costs(kind, rule, random):
    mat, walls = clutter(random, kind, diagonals=rule)
    me, alternating = mat["A"], rule == "alternating"
    odd = alternating and random.random() < 0.5
    steps = reference.moves(mat.mat, walls, me)
    everywhere = reference.spread_out(steps, {(me.at, odd): 0}, alternating)

    finder = mat.finder(odd=odd)
    reach = {node[:2]: cost for node, cost in finder.reach(finder.start, 6).costs.items()}
    assert reach == pytest.approx({state: c for state, c in everywhere.items() if c <= 6})

    for _ in range(3):
        places = sorted({at for at, _ in everywhere}) if random.random() < 0.8 else CELLS
        waypoints = random.choices(places, k=random.randint(1, 3))
        costs = {(me.at, odd): 0}
        for waypoint in waypoints:
            costs = reference.spread_out(steps, costs, alternating)
            costs = {state: cost for state, cost in costs.items() if state[0] == waypoint}
        for all_ties in 0, inf:
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(routes, "_ALL_TIES", all_ties)
                check_route(mat.finder(odd=odd), waypoints, steps, costs)


def check_route(finder, waypoints, steps, costs):
    if not costs:
        with pytest.raises(Refusal, match=r"no way|not fit"):
            finder.through(waypoints)
        return
    route = finder.through(waypoints)
    assert route.cost == pytest.approx(min(costs.values()))
    assert route.end.cell == waypoints[-1]
    for a, b in pairwise(route.stops):
        price = next(price for to, price, _ in steps[a.node.cell] if to == b.node.cell)
        assert b.cost - a.cost == pytest.approx(price + (a.node.odd and not b.node.odd))


@pytest.mark.parametrize("kind", GRIDS)
@settings(max_examples=30)
@given(random=seeds)
def test_cover_is_what_checking_every_line_against_every_thing_gives(kind, random):
    mat, walls = clutter(random, kind)
    cells = mat.mat.cells_of(mat["B"])
    covers = {
        origin: reference.cover(mat.mat, walls, origin, cells, mat["B"].size)
        for origin in mat.mat.cells_of(mat["A"])
    }
    own = reference.own_side(mat.mat, mat["A"])
    assert mat.cover() == min(map(covers.get, own), key=COVERS.index)
    assert mat.area("burst", mat["A"].at, 60).shelter_of(mat["B"]).cover == covers[mat["A"].at]


@pytest.mark.parametrize("kind", GRIDS)
@settings(max_examples=5)
@given(random=seeds)
def test_the_sheltered_cells_are_those_that_every_line_fails_to_reach(kind, random):
    mat, walls = clutter(random, kind)
    origin = random.choice(CELLS)
    area = mat.area("burst", origin, 20)
    assert area.sheltered == [
        cell
        for cell in area.cells
        if cell != origin and reference.cover(mat.mat, walls, origin, [cell], "medium") == "full"
    ]


@pytest.mark.parametrize("kind", GRIDS)
@settings(max_examples=10)
@given(random=seeds)
def test_each_creature_in_a_crowd_escapes_as_it_would_if_asked_alone(kind, random):
    mat, _ = clutter(random, kind)
    centre = random.choice(CELLS)
    shared = mat.area("burst", centre, 20)
    for creature in shared.caught:
        ways = mat.area("burst", centre, 20).ways_out(creature)
        nearest = next((way for way in ways if way.safety != "half_cover"), None)
        assert shared.escape(creature) == nearest
