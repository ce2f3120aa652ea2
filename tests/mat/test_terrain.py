import pytest
from pydantic import ValidationError

from tests.mat.drawing import draw, field, ground


def step_onto(cell, traits=None, **options):
    return field(2, 1, terrain={(1, 0): cell}, A=traits or {}, **options)


def price(*features, **traits):
    return step_onto(ground(*features), traits).cost((1, 0))


@pytest.mark.parametrize(
    ("feature", "modifier"),
    {
        "light_brush": 1,
        "heavy_brush": 2,
        "impenetrable_brush": 4,
        "rough": 1,
        "steep_slope": 1,
        "ladder": 1,
        "stairs": 0,
        **{
            f"{stuff}_{depth}": modifier
            for stuff in ("water", "sand", "snow")
            for depth, modifier in (("knee", 1), ("waist", 2), ("shoulder", 3))
        },
        "buried_half": 5,
        "heavy_liquid_knee": 2,
        "heavy_liquid_waist": 3,
        "heavy_liquid_shoulder": 5,
        "road": 0,
        "low_obstacle": 1,
    }.items(),
)
def test_a_cell_costs_one_plus_its_modifier(feature, modifier):
    assert price(feature) == 1 + modifier


@pytest.mark.parametrize(
    ("features", "cost"),
    [
        ("", 1),
        ("steep_slope light_brush", 3),
        ("steep_slope light_brush road", 1),
        ("steep_slope", 2),
        ("water_waist rough", 4),
        ("rough impenetrable_brush road", 1),
        ("snow_knee road", 2),
    ],
)
def test_features_add_up_and_a_road_cancels_vegetation_slope_and_rough(features, cost):
    assert price(*features.split()) == cost


def test_only_the_cell_entered_is_paid_for():
    assert field(2, 1, terrain={(0, 0): ground("heavy_brush")}, A=(0, 0)).cost((1, 0)) == 1


@pytest.mark.parametrize("pair", [("light_brush", "heavy_brush"), ("water_knee", "snow_waist")])
def test_a_cell_has_at_most_one_vegetation_and_one_depth(pair):
    with pytest.raises(ValidationError, match="at most one"):
        ground(*pair)
    assert ground(pair[0], "rough").with_layer(ground(pair[1])) == ground(pair[1], "rough")


def test_an_unknown_feature_is_refused_by_name():
    with pytest.raises(ValidationError, match="lava"):
        ground("lava")


@pytest.mark.parametrize(
    ("feature", "built_for", "size", "cost", "climb"),
    [
        ("stairs", "large", "medium", 1, False),
        ("stairs", "large", "small", 2, False),
        ("stairs", "large", "tiny", 2, True),
        ("stairs", None, "tiny", 2, False),
        ("stairs", "tiny", "medium", 1, False),
        ("ladder", None, "tiny", 2, False),
        ("ladder", "huge", "medium", 2, False),
        ("ladder", "gigantic", "medium", 2, True),
    ],
)
def test_stairs_and_ladders_suit_some_sizes(feature, built_for, size, cost, climb):
    route = step_onto(ground(feature, built_for=built_for), {"size": size}).route((1, 0))
    assert (route.cost, route.end.climb) == (cost, climb)


def test_a_ladder_three_sizes_too_small_is_a_climb():
    terrain = {(2, 0): ground("ladder", built_for="tiny")}
    assert field(3, 2, terrain=terrain, A={"size": "large"}).route((1, 0)).end.climb


@pytest.mark.parametrize(
    ("grade", "cost", "climb"), [(19, 1, False), (20, 2, False), (172, 2, False), (173, 2, True)]
)
def test_a_slope_is_steep_from_20_percent_and_a_climb_from_173(grade, cost, climb):
    route = step_onto(ground("steep_slope", grade=grade)).route((1, 0))
    assert (route.cost, route.end.climb) == (cost, climb)


def test_a_table_can_change_what_is_steep_and_what_a_crate_costs():
    assert step_onto(ground("steep_slope", grade=18), steep_grade=18).cost((1, 0)) == 2
    assert step_onto(ground("low_obstacle"), low_crossing=3).cost((1, 0)) == 4


@pytest.mark.parametrize(("grade", "steps"), [(20, 0), (50, 0), (59, 0), (60, 1), (70, 2)])
def test_each_full_ten_percent_above_fifty_is_a_step_of_poor_footing(grade, steps):
    assert ground("steep_slope", grade=grade).poor_footing == steps
    assert ground("steep_slope", "road", grade=grade).poor_footing == 0


@pytest.mark.parametrize("feature", ["buried", "submerged"])
def test_a_walker_neither_enters_nor_leaves_immobile_ground(feature):
    assert price(feature) is None
    stuck = field(2, 1, terrain={(0, 0): ground(feature)}, A=(0, 0))
    assert stuck.cost((1, 0)) is None
    assert len(stuck.finder().reach(stuck.finder().start, 6).costs) == 1


@pytest.mark.parametrize("liquid", ["water_shoulder", "heavy_liquid_waist", "submerged"])
def test_a_swimmer_crosses_liquid_at_one(liquid):
    assert price(liquid, gait="swim") == 1


def test_a_swimmer_is_no_better_in_sand_or_earth():
    assert price("sand_waist", gait="swim") == 3
    assert price("buried", gait="swim") is None


def test_a_flyer_ignores_ground_low_things_and_creatures():
    assert draw("A , X ^ o:b .", A={"gait": "fly"}).cost((6, 0)) == 6


@pytest.mark.parametrize("picture", ["A .|.", "A .!.", "A # .", "A . b"])
def test_a_flyer_still_minds_walls_obstacles_and_where_it_lands(picture):
    assert draw(picture, A={"gait": "fly"}).cost((2, 0)) is None
