"""Several creatures on one cell."""

from dataclasses import replace
from random import Random

import pytest

from combat.mat.board.mat import NOBODY, Creature
from combat.mat.geometry.grid import make_grid
from tests.mat.drawing import GRIDS, draw, field

DOWN, THING, TINY = {"standing": False}, {"thing": True}, {"size": "tiny"}
HORSE = {"at": (4, 4), "size": "large"}
KNIGHT = {"at": (4, 4), "space": "large", "riding": "H"}


@pytest.mark.parametrize("lying", [DOWN, THING])
def test_a_body_or_a_thing_holds_no_cell_and_gives_no_cover(lying):
    mat = draw("A . c . B", c=lying, passing="nobody")
    assert (mat.cost((2, 0)), mat.cost((3, 0)), mat.cover()) == (2, 3, "none")
    assert draw("A . c . B").cover() == "half"


def test_an_area_catches_a_whole_stack_but_for_its_things():
    at = {"at": (4, 4)}
    mat = field(H=HORSE, K=KNIGHT, b=at | DOWN, c=at | THING, d={"at": (6, 5)} | DOWN)
    assert {each.id for each in mat.area("burst", (4, 4), 5).caught} == {"H", "K", "b"}
    assert {each.id for each in mat.area("burst", (6, 5), 5).caught} == {"H", "K", "d"}


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize(("there", "cost"), [("B", 2), ("BcD", 2), ("BcDe", None)])
def test_four_tiny_creatures_of_any_side_fit_in_a_cell(grid, there, cost):
    others = {name: TINY | {"at": (2, 0)} for name in there}
    assert field(grid=grid, A=TINY | {"at": (0, 0)}, **others).cost((2, 0)) == cost


@pytest.mark.parametrize(("mover", "other"), [(TINY, {"size": "small"}), ({"size": "small"}, TINY)])
def test_only_the_tiny_share(mover, other):
    assert draw("A B", A=mover, B=other).cost((1, 0)) is None


@pytest.mark.parametrize(
    ("passing", "ally", "enemy"), [("allies", 2, None), ("anyone", 2, 2), ("nobody", None, None)]
)
def test_a_setting_says_who_passes_through_whom(passing, ally, enemy):
    assert [draw(row, passing=passing).cost((2, 0)) for row in ("A B .", "A b .")] == [ally, enemy]
    assert draw("A B .", passing=passing).cost((1, 0)) is None


def test_an_enemy_bars_the_way_from_anywhere_in_a_stack():
    assert field(3, 1, A=(0, 0), B=(1, 0), c=(1, 0)).cost((2, 0)) is None


@pytest.mark.parametrize("grid", GRIDS)
def test_one_under_an_enemy_walks_off_and_so_does_the_enemy(grid):
    under = make_grid(grid, 12, 12).footprint((4, 4), "huge")[3 if grid != "square" else 4]
    mat = field(grid=grid, A=under, g={"at": (4, 4), "size": "huge"})
    assert mat.cost((9, 5)) == mat.mat.grid.steps(under, (9, 5))
    assert mat.finder("g").route((8, 4)).cost == 4


def test_the_tallest_of_a_stack_gives_its_cover():
    small, giant = {"at": (3, 3), "size": "small"}, {"at": (3, 2), "size": "huge"}
    assert field(A=(0, 3), B=(8, 3), c=small).cover() == "half"
    assert field(A=(0, 3), B=(8, 3), c=small, d=giant).shelter().reason == "d"


@pytest.mark.parametrize("grid", GRIDS)
def test_a_rider_and_its_mount_give_each_other_no_cover(grid):
    mat = field(grid=grid, H=HORSE | {"size": "huge"}, K=KNIGHT | {"space": "huge"}, b=(10, 5))
    for pair in "Kb", "Hb", "bK", "bH", "KH", "HK":
        assert mat.cover(*pair) == "none"


def test_a_rider_goes_as_its_mount_does():
    mat = draw("H . . . .\n. . , . .", H={"size": "large", "gait": "fly"})
    mat.mat = mat.mat.changed(come=[Creature("k", "k", (0, 0), space="large", riding="H")])
    assert mat.finder("k").route((3, 0)) == mat.finder("H").route((3, 0))
    assert mat.finder("k").route((3, 0)).cost == 3


def test_a_rider_dives_from_the_nearest_edge_of_its_mount():
    mat = field(H=HORSE, K=KNIGHT)
    way = mat.area("cube", (4, 5), 15).escape(mat["K"])
    assert (way.feet, way.safety) == (5, "clear")
    assert way.cells[0] in mat.mat.cells_of(mat["H"])
    assert way.cells[-1] not in mat.mat.cells_of(mat["H"])


@pytest.mark.parametrize("kind", GRIDS)
def test_an_index_kept_up_to_date_is_the_one_made_afresh(kind):
    random, grid, present, index = Random(kind), make_grid(kind, 6, 6), {}, NOBODY
    for _ in range(200):
        name, at = random.choice("abcdefg"), (random.randrange(3), random.randrange(3))
        new = Creature(name, "X", at, random.choice(["tiny", "medium", "large"]))
        new = replace(new, **random.choice([{}, {}, DOWN, THING]))
        gone = [present.pop(name)] if name in present else []
        come = [present.setdefault(name, new)] if random.random() < 0.8 else []
        index = index.changed(grid, gone, come)
        assert index == NOBODY.changed(grid, come=sorted(present.values(), key=lambda c: c.at))
        there = {c for c in present.values() if at in grid.footprint(c.at, c.size)}
        assert set(index.on(at)) == there
        assert (at in index.occupants) == any(each.holds for each in there)
