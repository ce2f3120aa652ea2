import pytest

from combat.mat.targeting.cover import Cover, durability_lost
from tests.mat.drawing import HEXES, draw, field, ground, wall


def duel(**things):
    return field(A=(1, 5), B=(7, 5), **things)


@pytest.mark.parametrize(
    ("things", "cover", "reason"),
    [
        ({}, "none", None),
        ({"walls": [wall((6, 3), (6, 8))]}, "full", "wall"),
        ({"walls": [wall((6, 0), (6, 5.5))]}, "half", "wall"),
        ({"walls": [wall((7, 3), (7, 8), kind="low_wall")]}, "half", "low wall"),
        ({"walls": [wall((2, 3), (2, 8), kind="low_wall")]}, "none", None),
        ({"c": (5, 5)}, "half", "c"),
        ({"terrain": {(6, 5): ground("obstacle", look="tree")}}, "full", "tree"),
    ],
)
def test_the_rulebooks_cases_give_their_cover_and_name_its_source(things, cover, reason):
    shelter = duel(**things).shelter()
    assert (shelter.cover, shelter.reason) == (cover, reason)


def test_a_low_wall_shelters_whoever_crouches_behind_it_and_not_their_target():
    mat = duel(walls=[wall((2, 3), (2, 8), kind="low_wall")])
    assert (mat.cover("A", "B"), mat.cover("B", "A")) == (Cover.NONE, Cover.HALF)


@pytest.mark.parametrize(
    ("picture", "cover"),
    [
        ("A . .|. B", "full"),
        ("A . .+. B", "full"),
        ("A . .$. B", "full"),
        ("A . # . B", "full"),
        ("A . .!. B", "half"),
        ("A . .:. B", "half"),
        ("A . o . B", "half"),
        ("A . C . B", "half"),
        ("A , X ^ B", "none"),
    ],
)
def test_tall_things_give_full_cover_and_low_things_half(picture, cover):
    assert draw(picture).cover() == cover


@pytest.mark.parametrize(
    ("picture", "cover"),
    [
        ("A o . B", "none"),
        ("A C . B", "none"),
        ("A!. . B", "none"),
        ("A o B", "half"),
        ("A:B", "half"),
        ("A # . B", "full"),
    ],
)
def test_a_low_thing_beside_the_attacker_counts_only_if_it_touches_the_target(picture, cover):
    assert draw(picture).cover() == cover


def test_a_secret_door_is_named_as_a_wall():
    assert draw("A .$B").shelter().reason == "wall"


@pytest.mark.parametrize(
    ("size", "cover"), [("medium", "half"), ("small", "half"), ("tiny", "full")]
)
def test_a_creature_two_sizes_larger_than_the_target_is_tall(size, cover):
    assert draw("A . c . B", B={"size": size}).cover() == cover


def test_a_down_creature_gives_no_cover():
    assert draw("A . c . B", c={"standing": False}).cover() is Cover.NONE


def test_neither_attacker_nor_target_gives_cover():
    mat = field(20, 8, A={"size": "colossal"}, B={"at": (12, 1), "size": "huge"})
    assert (mat.cover("A", "B"), mat.cover("B", "A")) == (Cover.NONE, Cover.NONE)


def test_a_large_attacker_uses_its_best_cell():
    picture = """
        A .|. . . .
        . . . . . B
    """
    assert draw(picture).cover() is Cover.FULL
    assert draw(picture, A={"size": "large"}).cover() is Cover.NONE


@pytest.mark.parametrize(("end", "cover"), [(4.8, "none"), (5.05, "half"), (8, "full")])
def test_every_cell_of_a_large_target_counts(end, cover):
    mat = field(
        40, 9, walls=[wall((30, 0), (30, end))], A=(0, 4), B={"at": (30, 4), "size": "large"}
    )
    assert mat.cover() == cover


def test_a_line_that_grazes_one_corner_is_not_blocked():
    assert draw("A|.\n. B").cover() is Cover.NONE
    assert draw("A #\n. B").cover() is Cover.NONE


def test_no_line_passes_a_joint():
    assert draw("A|.\n-\n. B").cover() is Cover.FULL
    assert draw("A #\n# B").cover() is Cover.FULL
    assert draw("A #\n-\n. B").cover() is Cover.FULL


def test_a_wall_and_a_window_together_give_only_half():
    walls = [wall((6, 0), (6, 5.5)), wall((6, 5.5), (6, 9), kind="window")]
    assert duel(walls=walls).cover() is Cover.HALF


@pytest.mark.parametrize("kind", HEXES)
def test_the_walls_behind_a_target_on_hexes_give_it_no_cover(kind):
    grid = field(grid=kind).mat.grid
    corners = sorted(grid.corners((6, 6)), key=lambda corner: corner[1])
    behind = wall(*sorted(corner for corner in corners if corner[1] > grid.centre((6, 6))[1] - 0.1))
    assert field(grid=kind, walls=[behind], A=(6, 0), B=(6, 6)).cover() is Cover.NONE


@pytest.mark.parametrize(("damage", "lost"), [(42, 4), (7, 1), (19, 1), (20, 2)])
def test_cover_loses_a_tenth_of_a_blast_and_at_least_one(damage, lost):
    assert durability_lost(damage) == lost


def test_of_several_low_things_the_one_nearest_the_target_is_named():
    assert draw("A . c . o .:B").shelter().reason == "low wall"
