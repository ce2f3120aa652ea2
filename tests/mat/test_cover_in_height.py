"""Distance, cover and areas over uneven ground and in the air."""

import os
from itertools import product
from math import inf, sqrt
from random import Random

import pytest
import shapely

from combat.mat.board.ruler import feet_along, feet_apart
from combat.mat.board.walls import Segment, build_of
from combat.mat.geometry.size import SPAN
from combat.mat.targeting.areas import Spread
from combat.mat.targeting.shapes import Template
from tests.mat.drawing import GRIDS, field, ground, wall

SEEDS = int(os.environ.get("MAT_SEEDS", "3")) * 20
COVERS = ["none", "half", "full"]


def ridge(feet=20, **given):
    """The ground is raised from x = 10."""
    high = {cell: ground(height_ft=feet) for cell in product(range(10, 20), range(12))}
    return field(20, 12, terrain=high | given.pop("terrain", {}), **given)


def aloft(at, feet, **traits):
    return {"at": at, "gait": "fly", "altitude_ft": feet, **traits}


def topped(a, b, feet, kind="wall"):
    return [Segment(kind, build_of(kind, height_ft=feet), a, b)]


def apart(mat):
    return feet_apart(mat.mat, mat["A"], mat["B"])


def test_an_archer_at_the_edge_of_a_ridge_is_in_the_open_30_ft_away():
    mat = ridge(A=(4, 5), B=(10, 5))
    assert (apart(mat), mat.cover(), mat.cover("B", "A")) == (30, "none", "none")


def test_one_who_stands_back_from_the_edge_has_cover_from_the_ground():
    mat = ridge(A=(8, 5), B=(13, 5))
    assert (mat.cover(), mat.shelter().reason, mat.cover("B", "A")) == (
        "full",
        "high ground",
        "full",
    )
    assert ridge(A=(0, 5), B=(12, 5)).cover() == "half"


def test_those_at_the_top_and_the_foot_of_a_cliff_can_shoot_each_other():
    mat = ridge(A=(9, 5), B=(10, 5))
    assert (apart(mat), mat.cover(), mat.cover("B", "A")) == (20, "none", "none")


def test_a_pit_hides_whoever_is_deep_in_it():
    def pit(feet):
        return field(terrain={(x, 5): ground(height_ft=feet) for x in (7, 8)}, A=(0, 5), B=(8, 5))

    assert [pit(feet).cover() for feet in (0, -5, -10)] == ["none", "half", "full"]


def test_a_parapet_hides_from_below_but_can_be_shot_over():
    mat = ridge(A=(8, 5), B=(10, 5), walls=[wall((10, 0), (10, 12), kind="low_wall")])
    assert (mat.cover(), mat.cover("B", "A")) == ("half", "none")
    steep = ridge(40, A=(9, 5), B=(10, 5), walls=[wall((10, 0), (10, 12), kind="low_wall")])
    assert steep.cover("B", "A") != "full"


@pytest.mark.parametrize(("feet", "cover"), [(0, "full"), (10, "half"), (40, "none")])
def test_a_flyer_shoots_over_a_wall_that_has_a_top(feet, cover):
    walls = [topped((3, 0), (3, 12), 10)]
    assert field(walls=walls, A=aloft((0, 5), feet), B=(8, 5)).cover() == cover
    assert field(walls=[wall((3, 0), (3, 12))], A=aloft((0, 5), feet), B=(8, 5)).cover() == "full"


def test_an_obstacle_with_a_top_is_like_a_wall_with_one():
    def rock(feet, flying=0):
        rocks = {(4, 5): ground("obstacle", obstacle_ft=feet)}
        return field(terrain=rocks, A=aloft((0, 5), flying), B=(8, 5)).cover()

    assert [rock(5), rock(10), rock(10, 40)] == ["half", "full", "none"]


def test_a_crate_or_a_creature_gives_no_cover_from_high_above_it():
    for between in ({"terrain": {(4, 5): ground("low_obstacle")}}, {"c": (4, 5)}):
        assert field(A=(0, 5), B=(8, 5), **between).cover() == "half"
        assert field(A=aloft((0, 5), 30), B=(8, 5), **between).cover() == "none"


def test_a_dragon_overhead_gives_no_cover_to_those_beneath():
    def dragon(feet):
        return field(A=(0, 5), B=(9, 5), c=aloft((4, 4), feet, size="huge")).cover()

    assert [dragon(0), dragon(20)] == ["full", "none"]


@pytest.mark.parametrize("grid", GRIDS)
def test_a_flyer_30_ft_above_the_next_cell_is_out_of_reach(grid):
    reaches = [apart(field(grid=grid, A=(4, 5), B=aloft((5, 5), feet))) for feet in (0, 5, 30)]
    assert reaches == [5, 5, 30]


def test_a_tall_creature_reaches_from_its_top():
    giant = {"at": (2, 4), "size": "huge"}
    assert [apart(field(A=giant, B=aloft((5, 5), feet))) for feet in (15, 20)] == [5, 10]


@pytest.mark.parametrize(
    ("rule", "feet"),
    [("equal", 30), ("alternating", 40), ("exact", 10 + 10 * sqrt(2) + 10 * sqrt(3)), ("none", 60)],
)
def test_height_is_a_third_axis_under_the_rule_for_diagonals(rule, feet):
    mat = field(diagonals=rule).mat
    assert feet_along(mat, [(0, 0), (6, 2)], [0, 20]) == pytest.approx(feet)
    assert feet_along(mat, [(0, 0), (4, 2)], [30, 0]) == pytest.approx(feet)


def caught(mat, *template, caster=None, **heights):
    spread = Spread(mat.mat, Template(*template, **heights), mat[caster] if caster else None)
    return {creature.id for creature in spread.caught}


@pytest.mark.parametrize("grid", GRIDS)
def test_a_burst_is_a_sphere(grid):
    mat = field(grid=grid, a=aloft((5, 5), 15), b=aloft((5, 5), 30), c=aloft((9, 5), 15), d=(9, 5))
    assert caught(mat, "burst", (5, 5), 20) == {"a", "d"}
    assert caught(mat, "burst", (5, 5), 20, height_ft=30) == {"a", "b"}


def test_a_burst_at_the_foot_of_a_cliff_does_not_reach_its_top():
    mat = ridge(40, a=(10, 5), b=(9, 6))
    assert caught(mat, "burst", (9, 5), 20) == {"b"}
    assert max(x for x, _ in mat.area("burst", (9, 5), 20).cells) == 9


def test_a_cone_and_a_line_go_where_they_point():
    mat = field(A=(0, 5), b=(5, 5), c=aloft((5, 5), 25), d=aloft((0, 5), 20))
    for shape in ("cone", "line"):
        assert caught(mat, shape, (0, 5), 40, (5, 5), caster="A") == {"b"}
        assert caught(mat, shape, (0, 5), 40, (5, 5), caster="A", toward_ft=25) == {"c"}
        assert caught(mat, shape, (0, 5), 40, (0, 5), caster="A", toward_ft=20) == {"d"}


def test_a_cube_is_as_high_as_it_is_wide():
    mat = field(a=aloft((5, 5), 10), b=aloft((5, 5), 15))
    assert caught(mat, "cube", (5, 5), 15) == {"a"}


def test_a_flyer_at_the_top_of_a_burst_has_a_short_way_out():
    mat = field(a=aloft((5, 5), 20), b=(5, 5))
    spread = mat.area("burst", (5, 5), 20)
    assert [spread.escape(mat[name]).feet for name in "ab"] == [5, 25]


def hills(random, kind):
    grid = field(9, 9, kind).mat.grid
    cells = list(product(range(9), range(9)))
    heights = dict.fromkeys(cells, 0)
    for _ in range(random.randrange(5)):
        middle, wide, feet = random.choice(cells), random.randrange(3), random.randrange(-2, 5) * 5
        heights |= {cell: feet for cell in cells if grid.steps(cell, middle) <= wide}
    things = [{}, {"obstacle_ft": 5}, {"obstacle_ft": 15}]
    terrain = {cell: ground(height_ft=feet) for cell, feet in heights.items() if feet}
    for cell in random.sample(cells, 6):
        tall, high = random.random() < 0.5, {"height_ft": heights[cell]}
        details = random.choice(things) if tall else {}
        terrain[cell] = ground("obstacle" if tall else "low_obstacle", **details, **high)
    walls = []
    for _ in range(random.randrange(4)):
        ends = [(random.uniform(0, 9), random.uniform(0, 9)) for _ in "ab"]
        sort = random.choice(["wall", "low_wall", "window"])
        feet = None if sort == "low_wall" else random.choice([None, 5, 10, 20])
        walls.append(topped(*ends, feet, sort))
    creatures = {}
    for name in "ABcd":
        size = random.choice(["small", "medium", "medium", "large"] if name in "cd" else ["medium"])
        at = random.randrange(1, 7), random.randrange(1, 7)
        creatures[name] = aloft(at, random.choice([0, 0, 0, 5, 15, 30]), size=size)
    return field(9, 9, kind, walls, terrain, **creatures), [each for [each] in walls]


def plain_cover(mat, walls, attacker, target, slack):
    """Each line against each solid. `slack` widens them all, since a graze can go either way."""
    grid = mat.grid
    cells = list(product(range(grid.width), range(grid.height)))
    tiles = {cell: shapely.Polygon(grid.corners(cell)) for cell in cells}

    def feet_of(creature):
        under = grid.footprint(creature.at, creature.size)
        return max(mat.terrain[cell].height_ft for cell in under) + creature.altitude_ft

    start, low, high = grid.centre(attacker.at), feet_of(attacker), feet_of(target)
    own = {attacker.at, target.at}

    def blocking(end):
        line, found = shapely.LineString([start, end]), [0]

        def shares(shape):
            points = shapely.get_coordinates(line & shape)
            return [line.project(shapely.Point(it), normalized=True) for it in points]

        def heights(shape, first, last):
            return [first + (last - first) * share for share in shares(shape)]

        def under(shape, top, first, last):
            return min(heights(shape, first, last), default=inf) < top - 0.01 + slack

        def partly(shape):
            beside = [shape.distance(tiles[each.at]) < 1e-6 for each in (attacker, target)]
            return int(beside != [True, False])

        def solid(shape, grown, top, is_low, opaque=True):
            leans = is_low and shape.distance(tiles[attacker.at]) < 1e-6
            if opaque and not leans and under(grown, top, low + 5, high + 5):
                found.append(2)
            elif under(grown, top, low, high):
                found.append(partly(shape))

        for cell, tile in tiles.items():
            if cell in own or tile.distance(line) > 0.01:
                continue
            here, grown = mat.terrain[cell], tile.buffer(slack, join_style="mitre")
            if under(grown, here.height_ft, low + 5, high + 5):
                found.append(2)
            elif under(grown, here.height_ft, low + 5, high + 2.5):
                found.append(1)
            if here.thing:
                solid(tile, grown, here.height_ft + here.thing_ft, not here.tall)
        for each in walls:
            shape = shapely.LineString([each.a, each.b])
            if line.intersects(shape):
                foot = min(cells, key=lambda cell: tiles[cell].distance(line & shape))
                top = mat.terrain[foot].height_ft + each.build.height_ft
                solid(shape, shape, top, each.wall == "low_wall", each.wall != "window")
        for other in mat.creatures:
            body = grid.footprint(other.at, other.size)
            if own.isdisjoint(body):
                shape = shapely.union_all(
                    [shapely.Polygon(grid.corners(c)).buffer(1e-9) for c in body]
                )
                feet = heights(shape.buffer(slack, join_style="mitre"), low, high)
                bottom, top = feet_of(other), feet_of(other) + 5 * SPAN[other.size]
                if (
                    feet
                    and top - 0.01 + slack > min(feet)
                    and bottom + 0.01 - slack < max(feet) + 5
                ):
                    found.append(partly(shape))
        return max(found)

    (x, y), spread = grid.centre(target.at), 0.4 if len(grid.corners((0, 0))) == 4 else 0.32
    lines = [blocking((x + dx, y + dy)) for dx, dy in product((-spread, spread), repeat=2)]
    return 2 if min(lines) == 2 else int(sum(map(bool, lines)) >= 2)


@pytest.mark.parametrize("kind", GRIDS)
def test_cover_is_what_trying_every_line_against_every_solid_gives(kind):
    sure = []
    for seed in range(SEEDS):
        mat, walls = hills(Random(seed), kind)
        pair = mat["A"], mat["B"]
        least, most = (plain_cover(mat.mat, walls, *pair, slack) for slack in (-0.001, 0.001))
        assert least <= COVERS.index(mat.cover()) <= most, seed
        sure += [least] * (least == most)
    assert len(sure) > 0.85 * SEEDS
    assert set(sure) == {0, 1, 2}
