"""Gaps that fit the next size down."""

from itertools import product

import pytest

from combat.mat.geometry.grid import make_grid
from tests.mat.drawing import GRIDS, draw, field, ground, wall

LARGE, HUGE = {"size": "large"}, {"size": "huge"}

DOORWAY = """
    A . .|. . .
    . . . . . .
    . . .|. . .
    . . .|. . .
"""
CORRIDOR = """
    A . . # # # . .
    . . . . . . . .
    . . . # # # . .
"""


def squeezes(mat, to):
    finder = mat.finder()
    return [cell for cell in finder.route(to).cells if finder.mover.space_at(cell)]


def test_a_large_creature_passes_a_doorway_of_one_cell_for_a_point_more_a_step():
    mat = draw(DOORWAY, A=LARGE)
    assert (mat.cost((3, 1)), squeezes(mat, (3, 1))) == (3 + 2, [(2, 1)])
    assert draw(DOORWAY, A=LARGE | {"at": (4, 0)}).cost((1, 1)) == 3 + 2


def test_a_huge_creature_does_not():
    assert draw(DOORWAY, A=HUGE).cost((3, 1)) is None


@pytest.mark.parametrize("shut", "+|!$")
def test_nothing_squeezes_through_what_is_shut(shut):
    assert draw(f"A . .|. .\n. . .{shut}. .", A=LARGE).cost((3, 0)) is None


@pytest.mark.parametrize("filling", "#X")
def test_it_can_end_its_move_in_a_corridor(filling):
    mat = draw(CORRIDOR.replace("#", filling), A=LARGE)
    assert (mat.cost((4, 1)), mat.finder().mover.space_at((4, 1))) == (1 + 3 * 2, "medium")
    inside = draw(CORRIDOR.replace("#", filling), A=LARGE | {"at": (4, 1), "space": "medium"})
    assert (inside.cost((6, 1)), inside.finder().mover.space_at((6, 1))) == (4, None)


def test_it_does_not_shrink_against_the_wall_of_a_room_or_the_edge_of_the_map():
    mat = draw(DOORWAY, A=LARGE)
    assert [mat.cost(at) for at in ((2, 0), (2, 1), (0, 3))] == [None] * 3


def test_it_takes_a_wide_way_unless_the_narrow_one_is_cheaper():
    def between_two_doorways(wide_at):
        walls = [wall((4, 0), (4, 1)), wall((4, 2), (4, wide_at)), wall((4, wide_at + 2), (4, 12))]
        return field(walls=walls, A=LARGE | {"at": (0, 1)})

    # Eight steps and two points for squeezing, or ten steps by the wide way.
    even, far = between_two_doorways(5), between_two_doorways(7)
    assert (even.cost((8, 1)), squeezes(even, (8, 1))) == (10, [])
    assert (far.cost((8, 1)), squeezes(far, (8, 1))) == (10, [(3, 1)])


@pytest.mark.parametrize("rows", [("A . . b . .", ". . . . . ."), ("A . . . . .", ". . . b . .")])
def test_a_creature_in_a_corridor_makes_no_gap(rows):
    assert draw("\n".join(rows), A=LARGE).cost((4, 0)) is None


def test_two_creatures_make_no_gap():
    assert draw("A . . b . .\n. . . . . .\n. . . c . .", A=LARGE).cost((4, 0)) is None


@pytest.mark.parametrize(("guard", "to"), [((3, 2), (4, 0)), ((3, 0), (4, 2))])
def test_a_guard_on_either_side_of_a_doorway_leaves_the_other_free(guard, to):
    walls = [wall((3, 0), (3, 1)), wall((3, 2), (3, 4))]
    assert field(6, 4, walls=walls, A=LARGE | {"at": (0, 0)}, b=guard).cost(to) == 6


@pytest.mark.parametrize("kind", GRIDS)
@pytest.mark.parametrize("across", [0, 1])
@pytest.mark.parametrize(("size", "passes"), [("large", True), ("huge", False)])
def test_on_any_grid_a_lane_of_one_cell_takes_a_large_creature_only(kind, across, size, passes):
    cells = product(range(16), repeat=2)
    rock = {c: ground("obstacle") for c in cells if 6 <= c[across] <= 9 and c[1 - across] != 7}
    start, end, lane = (cell[:: 1 - 2 * across] for cell in ((2, 6), (12, 6), (8, 7)))
    mat = field(16, 16, kind, terrain=rock, A={"at": start, "size": size})
    assert (mat.cost(end) is not None, mat.cost(lane) is not None) == (passes, passes)
    if passes:
        assert mat.cost(end) > make_grid(kind, 16, 16).steps(start, end) + 4


def test_a_dive_does_not_squeeze_unless_the_diver_already_is():
    mat = draw(CORRIDOR, A=LARGE)
    assert mat.area("burst", (0, 1), 20, ignores_cover=True).escape(mat["A"]) is None
    mat = draw(CORRIDOR, A=LARGE | {"at": (4, 1), "space": "medium"})
    way = mat.area("burst", (0, 1), 20, ignores_cover=True).escape(mat["A"])
    assert way.cells == ((4, 1), (5, 1))
