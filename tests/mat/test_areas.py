import pytest

from combat.mat.targeting.cover import Cover
from combat.refusal import Refusal
from tests.mat.drawing import GRIDS, HEXES, draw, field, ground, picture_of, wall

MIDDLE = (10, 10)


def plain(**things):
    return field(21, 21, **things)


@pytest.mark.parametrize(("shape", "count"), [("circle", 49), ("diamond", 41), ("square", 81)])
def test_a_20_ft_burst_reaches_four_squares_each_way(shape, count):
    cells = plain(area_shape=shape).area("burst", MIDDLE, 20).cells
    assert len(cells) == count
    assert {(6, 10), (14, 10), (10, 6), (10, 14)} <= set(cells)


@pytest.mark.parametrize("kind", HEXES)
def test_a_20_ft_burst_holds_61_hexes(kind):
    assert len(plain(grid=kind).area("burst", MIDDLE, 20).cells) == 61


def test_a_burst_is_a_circle_by_default_and_stops_at_the_mats_edge():
    assert picture_of(plain().area("burst", (0, 0), 15).cells) == [
        "x x x x",
        "x x x .",
        "x x x .",
        "x . . .",
    ]


def test_a_cone_is_as_wide_at_its_end_as_it_is_long():
    assert picture_of(plain().area("cone", MIDDLE, 25, (10, 15)).cells) == [
        ". . x . .",
        ". x x x .",
        ". x x x .",
        "x x x x x",
        "x x x x x",
    ]


def test_a_line_is_one_cell_wide():
    assert plain().area("line", MIDDLE, 15, (20, 10)).cells == [(11, 10), (12, 10), (13, 10)]
    assert plain().area("line", MIDDLE, 15, (20, 20)).cells == [(11, 11), (12, 12)]


@pytest.mark.parametrize("toward", [None, (15, 10), (10, 2), (3, 3)])
@pytest.mark.parametrize("side", [1, 2, 3, 4])
def test_a_cube_is_as_many_cells_across_as_its_side(toward, side):
    cells = plain().area("cube", MIDDLE, side * 5, toward).cells
    assert picture_of(cells) == [" ".join("x" * side)] * side
    assert (MIDDLE in cells) == (toward is None)


@pytest.mark.parametrize("shape", ["cone", "line"])
def test_a_cone_or_line_must_point_somewhere(shape):
    with pytest.raises(Refusal, match="point toward"):
        plain().area(shape, MIDDLE, 15, MIDDLE)


@pytest.mark.parametrize("kind", GRIDS)
@pytest.mark.parametrize("size", ["medium", "huge"])
@pytest.mark.parametrize("shape", ["cone", "line", "cube"])
def test_a_cone_line_or_cube_does_not_catch_its_caster(kind, size, shape):
    mat = plain(grid=kind, A={"at": MIDDLE, "size": size})
    for toward in (20, 10), (10, 20), (20, 20), (0, 13):
        area = mat.area(shape, MIDDLE, 30, toward, caster="A")
        assert area.cells
        assert area.caught == []


def test_a_burst_catches_its_caster():
    mat = plain(A=MIDDLE)
    assert mat.area("burst", MIDDLE, 5, caster="A").caught == [mat["A"]]


def test_a_large_token_with_one_cell_inside_is_caught():
    mat = plain(A={"at": (14, 10), "size": "large"}, B={"at": (4, 10), "size": "large"})
    assert mat.area("burst", MIDDLE, 20).caught == [mat["A"]]


def test_cells_in_full_cover_are_sheltered():
    mat = draw(". .:. .|. A")
    assert mat.area("burst", (0, 0), 25).sheltered == [(4, 0), (5, 0)]
    assert mat.area("burst", (0, 0), 25).shelter_of(mat["A"]).cover is Cover.FULL


def test_an_area_can_ignore_cover():
    mat = draw(". .|. A")
    area = mat.area("burst", (0, 0), 25, ignores_cover=True)
    assert (area.sheltered, area.shelter_of(mat["A"]).cover) == ([], Cover.NONE)


def test_a_creature_on_a_blasts_centre_neither_gives_cover_nor_has_any():
    mat = plain(A={"at": MIDDLE, "size": "huge"}, B=(14, 10))
    area = mat.area("burst", MIDDLE, 20)
    assert [area.shelter_of(mat[name]).cover for name in "AB"] == [Cover.NONE, Cover.NONE]


def way_out(**things):
    mat = plain(**things)
    way = mat.area("burst", MIDDLE, 20).escape(mat["A"])
    return way and (way.feet, way.difficulty_bonus)


@pytest.mark.parametrize(("east", "way"), [(2, (15, 1)), (4, (5, 0)), (0, (25, 2))])
def test_the_way_out_is_counted_in_straight_steps(east, way):
    assert way_out(A=(10 + east, 10)) == way


@pytest.mark.parametrize("kind", HEXES)
def test_the_way_out_on_hexes_is_counted_in_hexes(kind):
    assert way_out(grid=kind, A=MIDDLE) == (25, 2)


def test_dear_ground_does_not_lengthen_the_way_out():
    thicket = {(x, y): ground("heavy_brush") for x in range(21) for y in range(21)}
    assert way_out(A=(12, 10), terrain=thicket) == (15, 1)


@pytest.mark.parametrize(
    ("picture", "feet"),
    [
        (". . . A . .", 5),
        (". . . A|. .", 25),
        (". . . A # .", 25),
        (". . . A b .", 25),
        (". . . A B .", 10),
    ],
)
def test_what_cannot_be_passed_or_stopped_on_lengthens_the_way_out(picture, feet):
    mat = draw(". . " + picture)
    assert mat.area("burst", (3, 0), 10).escape(mat["A"]).feet == feet


def test_there_is_no_way_out_of_a_shut_room_or_for_the_helpless():
    room = wall((9, 9), (13, 9), (13, 12), (9, 12), (9, 9))
    assert way_out(A=(12, 10), walls=[room]) is None
    assert way_out(A={"at": (12, 10), "standing": False}) is None
    assert way_out(A=(12, 10), terrain={(12, 10): ground("buried")}) is None


def test_full_cover_is_complete_safety():
    mat = draw("""
        . . . . A .
        . . . .|. .
    """)
    way = mat.area("burst", (0, 1), 50).escape(mat["A"])
    assert (way.safety, way.cells) == ("full_cover", ((4, 0), (4, 1)))


def test_half_cover_is_a_way_out_but_no_escape():
    mat = draw(". . A:. . .")
    area = mat.area("burst", (0, 0), 20)
    nearest = next(area.ways_out(mat["A"]))
    assert (nearest.safety, nearest.feet) == ("half_cover", 5)
    assert (area.escape(mat["A"]).safety, area.escape(mat["A"]).feet) == ("clear", 15)
