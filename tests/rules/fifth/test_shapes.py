"""Areas from corners, cylinders, wide lines, emanations, and three-quarters cover."""

from itertools import product
from random import Random

import pytest

from combat.sdk.mat import Cover, Creature, cover_from, is_shut_off
from tests.support.fifth import aimed, damage, hero, monster, save, table, weapon


def cells(game, **aim):
    return {tuple(cell) for cell in game.gm.ask("area", **aim)["cells"]}


def box(columns, rows):
    return set(product(columns, rows))


def feature(shape, feet, range_ft=None, **area):
    effect = save("con", 30, damage("5", "fire"))
    area = {"shape": shape, "feet": feet} | area
    return aimed("Blast", effect, aim="area", area=area, range_ft=range_ft)


@pytest.mark.parametrize(("feet", "count"), [(5, 4), (10, 12), (15, 32), (20, 52), (30, 112)])
def test_a_sphere_spreads_evenly_from_a_cells_top_left_corner(feet, count):
    covered = cells(table(), centre=(10, 7), radius_ft=feet)
    assert len(covered) == count
    assert covered == {(19 - x, 13 - y) for x, y in covered}


def test_hexes_and_other_tables_keep_to_cells():
    assert len(cells(table(grid="hex_pointy"), centre=(10, 7), radius_ft=10)) == 19
    game = table()
    game.gm.do("configure", options={"area_origin": "cell"})
    assert len(cells(game, centre=(10, 7), radius_ft=20)) == 49


@pytest.mark.parametrize(("at", "hurt"), [((6, 6), 5), ((13, 8), 5), ((14, 7), 0), ((6, 4), 0)])
def test_a_cast_sphere_catches_those_on_its_squares(at, hurt):
    game = table()
    mira, orc = hero(game, "Mira", (1, 1), feature("sphere", 20, 150)), monster(game, "Orc", at)
    game.ana.do("use", token=mira, name="Blast", centre=(10, 7))
    assert game.hp(orc) == 30 - hurt


@pytest.mark.parametrize(("caster", "side"), [((5, 7), 9), ((15, 7), 10)])
def test_a_corner_on_a_wall_is_on_its_casters_side(caster, side):
    game = table()
    game.gm.do("add_wall", points=[(10, 0), (10, 14)])
    mira = hero(game, "Mira", caster, feature("sphere", 10, 150))
    orcs = {x: monster(game, "Orc", (x, 7)) for x in (9, 10)}
    game.ana.do("use", token=mira, name="Blast", centre=(10, 7))
    assert {x for x, orc in orcs.items() if game.hp(orc) < 30} == {side}


def test_a_lasting_area_lies_and_moves_by_its_corner():
    game = table()
    mira = hero(game, "Mira", (1, 1))
    aim = {"token": mira, "radius_ft": 20, "effect": {"cost": 1}}
    area = game.ana.do("add_area", centre=(10, 7), **aim)["id"]
    for corner in (10, 7), (12, 8), (7, 6):
        game.ana.do("edit_area", area=area, centre=corner)
        shown = game.ana.view["areas"][area]
        assert shown["centre"] == list(corner)
        assert set(map(tuple, shown["cells"])) == cells(game, centre=corner, radius_ft=20)


@pytest.mark.parametrize(("altitude_ft", "hurt"), [(0, 5), (35, 5), (40, 0)])
def test_a_cylinder_is_as_tall_as_it_says(altitude_ft, hurt):
    game = table()
    mira = hero(game, "Mira", (1, 1), feature("cylinder", 5, 150, height_ft=40))
    bat = game.add("Bat", (10, 7), hp=30, gait="fly", altitude_ft=altitude_ft)
    game.ana.do("use", token=mira, name="Blast", centre=(10, 7), altitude_ft=0)
    assert game.hp(bat) == 30 - hurt


@pytest.mark.parametrize(("width_ft", "rows"), [(5, [7]), (10, [7, 8]), (15, [6, 7, 8])])
def test_a_line_is_as_wide_as_it_says(width_ft, rows):
    aim = {"shape": "line", "centre": (2, 7), "toward": (9, 7), "radius_ft": 30}
    assert cells(table(), **aim, width_ft=width_ft) == box(range(3, 9), rows)


def test_a_width_or_a_height_that_would_do_nothing_is_refused():
    game, aim = table(), {"centre": (5, 5), "radius_ft": 10}
    assert "only a line" in game.gm.refused("invalid", "add_area", **aim, width_ft=10)
    assert "cylinder" in game.gm.refused("invalid", "add_area", **aim, shape="cube", tall_ft=10)


@pytest.mark.parametrize(("feet", "span"), [(5, [7]), (10, [6, 7]), (15, [6, 7, 8])])
def test_a_cube_fills_whole_squares(feet, span):
    assert cells(table(), shape="cube", centre=(7, 7), radius_ft=feet) == box(span, span)


@pytest.mark.parametrize("feet", [5, 10, 15])
@pytest.mark.parametrize("toward", [(12, 7), (7, 2), (2, 12), (12, 2)])
def test_a_cube_from_its_caster_is_whole_and_beside_it(feet, toward):
    game = table()
    covered = cells(
        game, shape="cube", token=hero(game, "M", (7, 7)), toward=toward, radius_ft=feet
    )
    assert len(covered) == (feet // 5) ** 2
    assert min(max(abs(x - 7), abs(y - 7)) for x, y in covered) == 1


def test_a_cone_is_as_wide_as_it_is_far():
    game = table()
    covered = cells(game, shape="cone", token=hero(game, "M", (2, 7)), toward=(9, 7), radius_ft=25)
    assert [sum(x == column for x, _ in covered) for column in range(2, 9)] == [0, 1, 3, 3, 5, 5, 0]


@pytest.mark.parametrize(("size", "span"), [("medium", 1), ("large", 2), ("huge", 3)])
@pytest.mark.parametrize("feet", [5, 15])
def test_an_emanation_reaches_from_all_of_a_creature(size, span, feet):
    game, far = table(), feet // 5
    aim = {"token": game.add("Ogre", (6, 6), size=size), "radius_ft": feet}
    around = range(6 - far, 6 + span + far)
    area = game.gm.do("add_area", **aim, follows=True, effect={"cost": 1})["id"]
    assert cells(game, **aim) == box(around, around)
    assert set(map(tuple, game.gm.view["areas"][area]["cells"])) == box(around, around)


def cover_row(game, token, target):
    command = {"type": "attack", "token": token, "target": target}
    return dict(game.gm.ask("preview", command=command)["rows"])


def test_a_slit_gives_three_quarters_and_a_low_wall_or_any_crowd_half():
    game = table()
    mira, orc = hero(game, "Mira", (2, 5), weapon(range_ft=80)), monster(game, "Orc", (10, 7))
    for x, y in (7, 6), (8, 6), (8, 7), (9, 7), (9, 6):
        game.add("Ogre", (x, y))
    assert cover_row(game, mira, orc)["AC"] == "12"
    low = game.gm.do("add_wall", kind="low_wall", points=[(10, 0), (10, 14)])["id"]
    assert cover_row(game, mira, orc)["AC"] == "12"
    game.gm.do("remove_wall", wall=low)
    game.gm.do("add_wall", points=[(10, 0), (10, 7)])
    game.gm.do("add_wall", points=[(10, 7.5), (10, 14)])
    assert cover_row(game, mira, orc)["AC"] == "15"


def test_three_quarters_cover_adds_five_to_a_dexterity_save():
    game = table()
    bolt = aimed("Bolt", save("dex", 15, damage("5", "fire")))
    mira, orc = hero(game, "Mira", (2, 5), bolt), monster(game, "Orc", (10, 7))
    game.gm.do("add_wall", points=[(10, 0), (10, 7)])
    game.gm.do("add_wall", points=[(10, 7.5), (10, 14)])
    for face, hp in (10, 30), (9, 25):
        game.rolls(face)
        game.ana.do("use", token=mira, name="Bolt", target=orc)
        assert game.hp(orc) == hp


@pytest.mark.parametrize("grid", ["square", "hex_pointy"])
def test_the_quick_test_for_total_cover_agrees_with_the_whole(grid):
    game, random = table(grid=grid), Random(1)
    for _ in range(14):
        x, y = random.uniform(3, 16), random.uniform(3, 9)
        end = x + random.uniform(-2, 2), y + random.uniform(-2, 2)
        game.gm.do("add_wall", kind=random.choice(["wall", "low_wall"]), points=[(x, y), end])
    mat, answers = game.gm.vantage.bare_mat(), set()
    for _ in range(300):
        x, y = random.randint(3, 15), random.randint(3, 9)
        one = Creature("a", "", (x, y), size=random.choice(["medium", "large"]))
        other = Creature("b", "", (x + random.randint(-2, 3), y + random.randint(-2, 3)))
        answers.add(shut := is_shut_off(mat, one, other))
        assert shut == (cover_from(mat, one, other).cover is Cover.FULL)
    assert answers == {True, False}
