"""Slopes, cliffs and flight."""

from dataclasses import replace

import pytest

from combat.mat.board.ruler import feet_along
from combat.mat.board.volumes import Band, Hindrance
from combat.mat.movement.throws import Throw
from combat.refusal import Refusal
from tests.mat.drawing import DIAGONALS, GRIDS, draw, field, ground, wall

FLYER, LARGE = {"gait": "fly"}, {"size": "large"}


def ridge(grid="square", painted=(), **given):
    """Ground of 20 ft from x = 10."""
    high = {(x, y): ground(height_ft=20) for x in range(10, 16) for y in range(12)}
    return field(16, 12, grid, terrain=high | dict(painted), **given)


def altitudes(route):
    return [stop.altitude_ft for stop in route.stops]


def test_a_step_up_costs_one_more_and_a_step_down_does_not():
    assert draw("A 1 2 2 1 .").cost((5, 0)) == 7


@pytest.mark.parametrize(
    ("feature", "cost"),
    [("stairs", 1), ("road", 1), ("steep_slope", 2), ("ladder", 2), ("light_brush", 3)],
)
def test_what_is_painted_on_a_step_up(feature, cost):
    assert draw("A .", under={(1, 0): ground(feature, height_ft=5)}).cost((1, 0)) == cost


def test_a_slope_does_not_add_to_hindered_ground_that_always_costs_two():
    brush = {(2, 0): ground("light_brush", height_ft=10)}
    assert draw("A 1 .", under=brush, hindrance="flat").cost((2, 0)) == 4


@pytest.mark.parametrize("grid", GRIDS)
def test_a_walker_has_no_route_up_until_stairs_are_painted(grid):
    for goal in (10, 5), (13, 5):
        with pytest.raises(Refusal, match=r"A cliff is in the way.*stairs.*climb it"):
            ridge(grid, A=(4, 5)).route(goal)
    for stairs in {(10, 5): ground("stairs", height_ft=20)}, {(9, 5): ground("stairs")}:
        route = ridge(grid, stairs, A=(4, 5)).route((13, 5))
        assert (route.cost, route.is_over) == (9, False)


def test_a_refusal_blames_no_cliff_where_a_wall_is_in_the_way_too():
    with pytest.raises(Refusal, match="no way to get there"):
        draw("A .|4 4").route((3, 0))


@pytest.mark.parametrize(("feet", "extra"), [(10, 1), (20, 2), (40, 4), (200, 4)])
def test_a_ladder_or_a_climber_pays_for_the_height_both_ways(feet, extra):
    top = {(1, 0): ground(height_ft=feet)}
    assert draw("A . .", under=top, A={"gait": "climb"}).cost((2, 0)) == 2 + 2 * extra
    ladder = {(1, 0): ground("ladder", height_ft=feet)}
    assert draw("A . .", under=ladder).cost((2, 0)) == 3 + 2 * extra


def test_a_cliff_is_climbed_or_jumped_from_beside_it_and_ends_the_move():
    up = ridge(A=(4, 5)).route((13, 5), via=[(9, 5), (10, 5)])
    assert (up.cells[-1], up.cost, up.end.climb) == ((10, 5), 8, True)
    down = ridge(A=(10, 5)).route((9, 5))
    assert (down.cost, down.fall_ft, down.end.climb) == (1, 20, False)
    with pytest.raises(Refusal, match="jump down"):
        ridge(A=(10, 5)).route((8, 5))


def test_a_way_round_is_taken_in_place_of_a_jump_if_it_can_be_paid_for():
    mat = ridge(painted={(10, 9): ground("stairs", height_ft=20)}, A=(10, 5))
    assert [mat.route((9, 5), budget=points).fall_ft for points in (99, 8, 7)] == [0, 0, 20]


def test_a_diagonal_cuts_the_corner_of_a_pit_but_not_of_a_cliff():
    assert draw("A 2\n. .").cost((1, 1)) == 2
    assert draw("A 1\n. .").cost((1, 1)) == 1
    assert draw("A .\n. .", under={(1, 0): ground(height_ft=-30)}).cost((1, 1)) == 1


@pytest.mark.parametrize(("rock_ft", "cost"), [(20, 1), (25, 2), (None, 2)])
def test_a_walker_passes_the_corner_of_an_obstacle_that_is_wholly_below_it(rock_ft, cost):
    under = {(0, 0): ground(height_ft=20), (1, 0): ground("obstacle", obstacle_ft=rock_ft)}
    assert draw("A .\n4 4", under=under).cost((1, 1)) == cost


def test_a_large_creature_stands_on_its_highest_cell():
    chasm = {(3, y): ground(height_ft=-50) for y in range(2)}
    assert draw("A . . . . .\n. . . . . .", under=chasm, A=LARGE).cost((4, 0)) == 4
    on_top = ridge(A={"at": (10, 5), **LARGE})
    assert on_top.route((9, 5)).fall_ft == 0
    assert on_top.route((8, 5), via=[(9, 5)]).fall_ft == 20


def test_a_walker_goes_under_an_enemy_that_is_aloft_and_can_stop_there():
    assert draw("A b .", b={"altitude_ft": 5, **FLYER}).cost((1, 0)) == 1
    assert draw("A b .", b=FLYER).cost((2, 0)) is None
    tall = draw("A . b\n. . .", A=LARGE, b={"altitude_ft": 5, **FLYER})
    assert tall.cost((1, 0)) is None


def test_unseen_ground_makes_no_cliff_and_a_walk_stops_before_it():
    truth = ridge(A=(11, 5))
    chart = ridge(A=(11, 5))
    chart.mat = replace(chart.mat, explored=lambda cell: cell[0] >= 10)
    planned = chart.route((7, 5))
    assert (planned.cost, planned.fall_ft) == (4, 0)
    assert truth.finder().follow(planned).cells == [(11, 5), (10, 5)]


@pytest.mark.parametrize("rule", DIAGONALS)
@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize(
    ("to", "start", "end"), [((7, 1), 0, 15), ((3, 1), 0, 30), ((6, 4), 40, 20), ((1, 1), 10, 25)]
)
def test_a_flight_in_the_open_costs_its_length_on_three_axes(grid, rule, to, start, end):
    mat = field(grid=grid, diagonals=rule, A={"at": (1, 1), "altitude_ft": start, **FLYER})
    route = mat.route(to, altitude_ft=end)
    assert route.cost * 5 == pytest.approx(feet_along(mat.mat, [(1, 1), to], [start, end]), abs=0.1)
    assert route.altitude_ft == end


def test_a_flyer_holds_its_height_and_rises_only_as_the_ground_makes_it():
    assert ridge(A={"at": (8, 5), "altitude_ft": 30, **FLYER}).route((12, 5)).altitude_ft == 10
    low = ridge(A={"at": (8, 5), "altitude_ft": 5, **FLYER}).route((12, 5))
    assert (low.altitude_ft, low.cost) == (0, 5)
    off = ridge(A={"at": (11, 5), **FLYER}).route((7, 5))
    assert (off.altitude_ft, off.fall_ft, off.cost) == (20, 0, 4)


def test_a_flyer_on_the_ground_follows_gentle_ground_for_nothing():
    route = draw("A 1 2 1 .", A=FLYER).route((4, 0))
    assert (route.cost, altitudes(route)) == (4, [0] * 5)


@pytest.mark.parametrize("size", ["medium", "large"])
def test_a_flyer_crosses_a_wall_that_has_a_top(size):
    def yard(height_ft, altitude_ft):
        flyer = {"at": (1, 5), "altitude_ft": altitude_ft, "size": size, **FLYER}
        return field(walls=[wall((5, 0), (5, 12), height_ft=height_ft)], A=flyer)

    assert yard(None, 500).cost((8, 5)) is None
    assert altitudes(yard(10, 10).route((8, 5))) == [10] * 8
    hop = yard(10, 0).route((8, 5), altitude_ft=0)
    assert (hop.cost, altitudes(hop)) == (7, [0, 5, 10, 10, 10, 10, 5, 0])


def test_a_flyer_goes_round_what_is_dearer_to_go_over():
    pillar = {(1, 0): ground("obstacle", obstacle_ft=20)}
    route = draw("A . .\n. . .", under=pillar, A=FLYER).route((2, 0))
    assert (route.cost, route.altitude_ft) == (4, 0)


def test_a_flyer_hovers_over_an_obstacle_but_not_inside_it():
    mat = draw("A . .", under={(2, 0): ground("obstacle", obstacle_ft=10)}, A=FLYER)
    assert mat.route((2, 0)).altitude_ft == 10
    with pytest.raises(Refusal, match="Fly higher"):
        mat.route((2, 0), altitude_ft=5)


def test_a_flyer_ends_over_a_creature_only_if_it_is_clear_of_its_head():
    mat = draw("A . b .\n. . . .", A=FLYER, b=LARGE)
    assert [mat.cost((2, 0), altitude_ft=feet) for feet in (0, 5, 10)] == [None, None, 2]


@pytest.mark.parametrize(
    ("picture", "end"),
    [
        ("A 2 1 . .", ((4, 0), 0)),
        ("A 2 . . .", ((2, 0), 10)),
        ("A 3 5 5 5", ((1, 0), 0)),
        ("A 2:. . .", ((2, 0), 10)),
        ("A 2|. . .", ((1, 0), 0)),
        ("A 2 b . .", ((2, 0), 10)),
    ],
)
def test_a_push_follows_slopes_and_ends_over_an_edge_or_against_a_cliff(picture, end):
    mat = draw(picture, under={(0, 0): ground(height_ft=10)})
    assert Throw(mat.mat, mat["A"], flies=False).toward((1, 0), 4)[-1] == end


def with_area(mat, cells, cost=0, harms=False, name="area"):
    area = Hindrance(name, dict.fromkeys(cells, Band(0, 10)), cost, harms)
    mat.mat = replace(mat.mat, hindrances=(*mat.mat.hindrances, area))
    return mat


def test_an_area_of_cost_one_makes_three_cells_cost_six():
    cells = [(1, 0), (2, 0), (3, 0)]
    assert with_area(draw("A . . ."), cells, cost=1).cost((3, 0)) == 6
    for altitude, cost in (5, 6), (10, 3):
        flyer = draw("A . . .", A={"altitude_ft": altitude, **FLYER})
        assert with_area(flyer, cells, cost=1).cost((3, 0)) == cost


def test_a_route_goes_round_harm_within_its_budget_unless_a_waypoint_says_otherwise():
    mat = with_area(field(A=(2, 0)), [(4, y) for y in range(4)], harms=True)

    def taken(**plan):
        route = mat.route((6, 0), **plan)
        return route.cost, len(mat.navigator().areas(route))

    assert taken() == taken(budget=8) == (8, 0)
    assert taken(budget=7) == taken(via=[(4, 0)]) == (4, 1)


def test_a_route_into_one_harm_still_goes_round_another():
    mat = with_area(field(A=(2, 0)), [(4, 0), (4, 1)], harms=True, name="fire")
    mat = with_area(mat, [(6, 0)], harms=True, name="web")
    assert [each.id for each in mat.navigator().areas(mat.route((6, 0)))] == ["web"]
