from math import cos, dist, radians, sin, sqrt

import pytest

from combat.mat.board.ruler import feet_along
from combat.mat.geometry.grid import make_grid
from combat.mat.geometry.points import distance_to_segment, edges
from combat.mat.movement import routes
from combat.refusal import Refusal
from tests.mat.drawing import DIAGONALS, GRIDS, HEXES, draw, field, ground, wall

LARGE, HUGE = {"size": "large"}, {"size": "huge"}


@pytest.mark.parametrize("kind", GRIDS)
@pytest.mark.parametrize(
    ("size", "side", "hexes"),
    [
        ("tiny", 1, 1),
        ("small", 1, 1),
        ("medium", 1, 1),
        ("large", 2, 3),
        ("huge", 3, 7),
        ("gigantic", 4, 12),
        ("colossal", 6, 27),
    ],
)
def test_a_token_fills_the_cells_of_its_size(kind, size, side, hexes):
    grid = make_grid(kind, 30, 30)
    for at in (10, 10), (11, 11):
        cells = set(grid.footprint(at, size))
        assert len(cells) == (side * side if kind == "square" else hexes)
        assert max(grid.steps(a, b) for a in cells for b in cells) == side - 1


@pytest.mark.parametrize("kind", HEXES)
@pytest.mark.parametrize("at", [(4, 4), (4, 5), (5, 4), (5, 5)])
def test_a_large_token_fills_three_hexes_that_all_touch(kind, at):
    grid = make_grid(kind, 12, 12)
    a, b, c = map(grid.centre, grid.footprint(at, "large"))
    assert [dist(a, b), dist(b, c), dist(c, a)] == pytest.approx([1, 1, 1])


@pytest.mark.parametrize(
    ("rule", "costs"),
    [
        ("equal", [1, 2, 3, 4]),
        ("alternating", [1, 3, 4, 6]),
        ("exact", [n * sqrt(2) for n in (1, 2, 3, 4)]),
        ("none", [2, 4, 6, 8]),
    ],
)
def test_routes_and_the_ruler_count_diagonals_by_the_tables_rule(rule, costs):
    mat = field(A=(0, 0), diagonals=rule)
    for n, cost in enumerate(costs, 1):
        assert mat.cost((n, n)) == pytest.approx(cost)
        assert feet_along(mat.mat, [(0, 0), (n, n)]) == pytest.approx(5 * cost)


def test_alternating_diagonals_are_counted_across_waypoints_and_moves():
    mat = field(A=(0, 0), diagonals="alternating")
    assert mat.cost((2, 2), via=[(1, 1)]) == 3
    assert feet_along(mat.mat, [(0, 0), (1, 1), (2, 2)]) == 15
    assert mat.route((1, 1)).end.odd
    assert mat.finder(odd=True).route((1, 1)).cost == 2


def test_an_exact_diagonal_multiplies_the_cells_whole_cost():
    mat = field(terrain={(1, 1): ground("light_brush")}, A=(0, 0), diagonals="exact")
    assert mat.cost((1, 1)) == pytest.approx(2 * sqrt(2))


@pytest.mark.parametrize("kind", HEXES)
@pytest.mark.parametrize("rule", DIAGONALS)
def test_hexes_have_no_diagonals_to_count(kind, rule):
    mat = field(grid=kind, A=(0, 0), diagonals=rule)
    assert mat.cost((4, 4)) == 6
    assert feet_along(mat.mat, [(0, 0), (4, 4)]) == 30


@pytest.mark.parametrize(
    ("picture", "cost"),
    [
        ("A|. .", None),
        ("A+. .", None),
        ("A$. .", None),
        ("A!. .", None),
        ("A # .", None),
        ("A X .", None),
        ("A:. .", 3),
        ("A o .", 3),
        ("A B .", 2),
        ("A b .", None),
        ("A . B", None),
    ],
)
def test_what_stands_in_a_corridor_decides_the_way_down_it(picture, cost):
    assert draw(picture).cost((2, 0)) == cost


def test_a_down_creature_blocks_nobody_and_anyone_stops_on_it():
    mat = draw("A b .", b={"standing": False})
    assert (mat.cost((2, 0)), mat.cost((1, 0))) == (2, 1)


@pytest.mark.parametrize("top", ["A|.", "A!.", "A+.", "A #"])
def test_going_round_a_corner_takes_two_steps(top):
    assert draw(f"{top}\n. .").route((1, 1)).cells == [(0, 0), (0, 1), (1, 1)]


def test_a_diagonal_step_passes_between_creatures():
    assert draw("A b\nc .").cost((1, 1)) == 1


def test_no_step_passes_between_obstacles_that_meet_at_a_corner():
    assert draw("A #\n# .").cost((1, 1)) is None


def test_no_step_passes_the_joint_of_two_walls():
    mat = draw("""
        A|.
        -
        . .
    """)
    assert mat.cost((1, 1)) is None


@pytest.mark.parametrize("kind", GRIDS)
@pytest.mark.parametrize("degrees", range(0, 180, 15))
def test_a_jointed_wall_at_any_angle_stops_steps_and_sight(kind, degrees):
    ux, uy = cos(radians(degrees)), sin(radians(degrees))
    line = wall(*((5 + n / 2 * ux, 5 + n / 2 * uy) for n in range(-18, 19)))
    a, b = ((int(5 + n * uy), int(5 - n * ux)) for n in (3.2, -3.2))
    assert field(10, 10, kind, [line], A=a).cost(b) is None
    assert field(10, 10, kind, [line], A=a, B=b).cover() == "full"


@pytest.mark.parametrize("kind", HEXES)
def test_walls_round_a_hex_seal_it_though_their_corners_are_rounded(kind):
    corners = [(round(x, 4), round(y, 4)) for x, y in make_grid(kind, 9, 9).corners((4, 4))]
    mat = field(9, 9, kind, [wall(*edge) for edge in edges(corners)], A=(4, 4))
    assert len(mat.finder().reach(mat.finder().start, 6).costs) == 1
    burst = mat.area("burst", (4, 4), 20)
    assert set(burst.cells) - set(burst.sheltered) == {(4, 4)}


def test_a_low_wall_through_a_cells_centre_is_paid_for_once():
    assert draw("A . .", [wall((1.5, 0), (1.5, 1), kind="low_wall")]).cost((2, 0)) == 3


def test_a_large_token_pays_for_its_dearest_new_cell():
    terrain = {(2, 0): ground("light_brush"), (2, 1): ground("heavy_brush")}
    mat = field(4, 2, terrain=terrain, A=LARGE)
    assert (mat.cost((1, 0)), mat.cost((2, 0))) == (3, 4)


def test_a_large_token_pays_once_for_a_low_wall():
    assert draw("A .:. .\n. .:. .", A=LARGE).cost((2, 0)) == 3


def test_a_huge_token_slides_along_a_wall_but_never_straddles_it():
    mat = field(8, 8, walls=[wall((3, 0), (3, 8))], A=HUGE)
    assert mat.route((0, 5)).cells == [(0, y) for y in range(6)]
    finder = mat.finder()
    places = (node.cell for node in finder.reach(finder.start, 20).costs)
    assert {x for x, _ in filter(finder.mover.can_stop, places)} == {0}


@pytest.mark.parametrize(("gap", "cost"), [(1, None), (2, 7), (3, 4)])
def test_a_huge_token_walks_a_doorway_three_cells_wide_and_squeezes_through_two(gap, cost):
    mat = field(
        7, 5, walls=[wall((3, 0), (3, 1)), wall((3, 1 + gap), (3, 5))], A=HUGE | {"at": (0, 1)}
    )
    assert mat.cost((4, 1)) == cost
    assert (mat.cost((1, 1)) is None) == (gap < 3)


def test_a_large_token_does_not_hang_off_the_mat():
    assert field(4, 4, A=LARGE).cost((3, 0)) is None


def strays(mat, start, end):
    centre = mat.mat.grid.centre
    cells = mat.route(end).cells
    return max(distance_to_segment(centre(cell), centre(start), centre(end)) for cell in cells)


@pytest.mark.parametrize("kind", HEXES)
@pytest.mark.parametrize("start", [(14, 6), (15, 7)])
def test_a_hex_drag_its_mirror_and_the_way_back_cost_the_same_and_keep_to_the_line(kind, start):
    grid = make_grid(kind, 30, 14)
    x, end = grid.centre(start)[0], (start[0] + 12, start[1] - 3)
    reflected = 2 * x - grid.centre(end)[0], grid.centre(end)[1]
    mirror = min(grid.around(start, 14), key=lambda cell: dist(grid.centre(cell), reflected))
    costs = set()
    for a, b in (start, end), (start, mirror), (end, start), (mirror, start):
        mat = field(30, 14, kind, A=a)
        costs.add(mat.cost(b))
        assert strays(mat, a, b) < 0.6
    assert costs == {grid.steps(start, end)}


@pytest.mark.parametrize("kind", GRIDS)
@pytest.mark.parametrize("rule", DIAGONALS)
@pytest.mark.parametrize("end", [(12, 3), (490, 130), (200, 480)])
def test_a_route_over_open_ground_keeps_to_the_line_however_long(kind, rule, end):
    mat = field(500, 500, kind, A=(0, 0), diagonals=rule)
    assert mat.cost(end) * 5 == pytest.approx(feet_along(mat.mat, [(0, 0), end]))
    assert strays(mat, (0, 0), end) < 1


def test_a_colossal_token_crosses_the_largest_mat():
    assert field(500, 500, A={"at": (0, 250), "size": "colossal"}).cost((490, 250)) == 490


def test_a_shut_room_on_the_largest_mat_has_no_route_rather_than_a_long_one():
    room = wall((480, 240), (490, 240), (490, 250), (480, 250), (480, 240))
    assert field(500, 500, walls=[room], A=(0, 0)).cost((485, 245)) is None


@pytest.mark.parametrize(
    ("kind", "rule", "size"),
    [
        ("square", "exact", "medium"),
        ("square", "alternating", "huge"),
        ("hex_flat", "equal", "large"),
    ],
)
def test_the_far_half_of_the_largest_mat_is_refused_after_a_short_search(kind, rule, size):
    ladders = dict.fromkeys([(210, 190), (190, 210)], ground("ladder"))
    me, across = {"at": (200, 200), "size": size}, wall((-2, 250.2), (502, 250.2))
    finder = field(500, 500, kind, [across], terrain=ladders, A=me, diagonals=rule).finder()
    with pytest.raises(Refusal, match="no way to get there"):
        finder.route((300, 400))
    assert finder.mover.effort < routes.MAX_SEARCH / 10


def test_a_search_that_runs_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(routes, "MAX_SEARCH", 100)
    with pytest.raises(Refusal, match="Move in stages"):
        field(60, 60, walls=[wall((30, 0), (30, 59))], A=(0, 0)).route((59, 0))


def test_a_route_goes_round_dear_ground_unless_a_waypoint_says_otherwise():
    mat = draw("""
        A , , .
        . . . .
    """)
    assert (mat.cost((3, 0)), mat.cost((3, 0), via=[(1, 0), (2, 0)])) == (3, 5)


def test_a_route_prefers_a_way_round_a_climb():
    route = draw("A ^ .\n. # .\n. . .").route((2, 0))
    assert (route.cost, route.end.climb) == (6, False)


def test_a_route_ends_on_its_first_climb():
    route = draw("A . ^ ^ . .").route((5, 0), via=[(4, 0)])
    assert (route.end.cell, route.end.climb, route.cost) == ((2, 0), True, 3)


@pytest.mark.parametrize(
    ("truth", "end", "cost"),
    [
        ("A . . . .", (4, 0), 4),
        ("A . .|. .", (2, 0), 2),
        ("A . . b .", (2, 0), 2),
        ("A . B c .", (1, 0), 1),
        ("A . . . B", (3, 0), 3),
    ],
)
def test_a_move_that_meets_something_hidden_stops_before_it_and_pays_that_far(truth, end, cost):
    walked = draw(truth).finder().follow(draw("A . . . .").route((4, 0)))
    assert (walked.end.cell, walked.cost) == (end, cost)


def test_a_move_stops_on_a_climb_that_nobody_had_seen():
    walked = draw("A . ^ . .").finder().follow(draw("A . . . .").route((4, 0)))
    assert (walked.end.cell, walked.end.climb) == ((2, 0), True)


def test_unseen_dear_ground_does_not_take_a_move_past_its_points():
    walked = draw("A , , , .").finder().follow(draw("A . . . .").route((4, 0)), budget=5)
    assert (walked.end.cell, walked.cost) == ((2, 0), 4)


def test_the_longest_reach_of_the_largest_token_is_within_the_search_limit():
    mat = field(60, 60, A={"at": (27, 27), "size": "colossal"}, diagonals="alternating")
    finder = mat.finder()
    assert max(finder.reach(finder.start, 24).costs.values()) == 24
