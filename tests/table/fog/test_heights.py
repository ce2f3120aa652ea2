"""Sight, light and charts over ridges, walls with tops and clouds."""

from itertools import product

import pytest
import shapely

from combat.mat.board.heights import ground_ft
from combat.mat.vision import ground
from combat.table.indexes.mats import mat_of
from tests.support.game import Game
from tests.support.two_rooms import names, region

GRIDS = "square", "hex_pointy", "hex_flat"
FOG = {"blocks_sight": True}


class Field(Game):
    def __init__(self, grid="square", **settings):
        super().__init__(width=30, height=12, grid=grid)
        self.gm.do("configure", fog="sight", **settings)

    def lift(self, columns, feet):
        self.gm.do("set_height", cells=list(product(columns, range(12))), feet=feet)

    def put(self, name, at, altitude_ft=0, **fields):
        flight = {"gait": "fly", "altitude_ft": altitude_ft} if altitude_ft else {}
        owner = {"owner": self.ana.id} if name == "Mira" else {}
        return self.gm.do("add_token", name=name, at=at, **flight, **owner, **fields)["id"]

    def wall(self, x, **fields):
        return self.gm.do("add_wall", points=[[x, -1], [x, 13]], **fields)["id"]

    def charted(self, *cells):
        return [ground_ft(self.ana.vantage.bare_mat(), cell) for cell in cells]

    def sight(self, token, target):
        return self.gm.ask("sight", token=token, target=target)["sight"]

    @property
    def seen(self):
        return [name for name in names(self.ana) if name != "Mira"]


def cliff(grid="square", feet=20, **settings):
    field = Field(grid, **settings)
    field.lift(range(10, 30), feet)
    return field


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize(("hero", "archer", "seen"), [(4, 10, True), (8, 13, False)])
def test_an_archer_is_seen_at_the_rim_and_not_behind_it(grid, hero, archer, seen):
    field = cliff(grid)
    mira, other = field.put("Mira", [hero, 5]), field.put("Archer", [archer, 5])
    assert field.seen == ["Archer"] * seen
    assert field.sight(mira, other) == field.sight(other, mira) == ("clear" if seen else "unseen")
    assert (other in field.gm.ask("eyes", token=mira)["tokens"]) == seen


def test_those_at_the_top_and_the_foot_of_a_cliff_see_each_other():
    field = cliff(feet=50)
    mira, wolf = field.put("Mira", [10, 5]), field.put("Wolf", [9, 5])
    assert field.sight(mira, wolf) == field.sight(wolf, mira) == "clear"
    field.gm.do("place", token=mira, to=[12, 5])
    assert field.seen == []


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("feet", [20, 1000])
def test_a_cliff_seen_from_below_is_charted_to_its_rim(grid, feet):
    field = cliff(grid, feet)
    mira = field.put("Mira", [8, 5])
    assert field.charted((9, 5), (10, 2), (10, 5), (10, 8), (13, 5)) == [0, feet, feet, feet, None]
    assert all(
        node["at"][0] < 10 or node.get("climb")
        for node in field.ana.ask("reach", token=mira)["nodes"]
    )


def test_a_flyer_sees_and_is_seen_over_a_ridge():
    field = Field()
    field.lift([10], 20)
    mira = field.put("Mira", [5, 5], gait="fly")
    field.put("Wolf", [15, 5])
    field.put("Bat", [15, 6], 35)
    field.put("Moth", [15, 7], 20)
    assert field.seen == ["Bat"]
    field.ana.do("move", token=mira, to=[5, 5], altitude_ft=40)
    assert field.seen == ["Bat", "Moth", "Wolf"]


def test_a_creature_is_as_tall_as_it_is_wide_and_shows_the_ground_under_it():
    field = Field()
    field.lift([10], 10)
    field.lift(range(11, 30), -5)
    field.gm.do("paint", cells=[[13, 5]], features=["rough"])
    field.put("Mira", [2, 5])
    field.put("Ogre", [12, 1], size="large")
    assert (field.seen, field.charted((13, 5))) == ([], [None])
    giant = field.put("Giant", [12, 4], size="gigantic")
    assert (field.seen, field.charted((13, 5))) == (["Giant"], [-5])
    assert field.ana.view["tokens"][giant]["height_ft"] == -5
    assert field.ana.vantage.bare_mat().terrain[13, 5].features == ()


@pytest.mark.parametrize(
    ("height_ft", "seen"), [(None, []), (30, []), (10, ["Bat"]), (5, ["Bat", "Wolf"])]
)
@pytest.mark.parametrize("thing", ["wall", "obstacle"])
def test_what_has_a_top_hides_only_what_is_under_it(thing, height_ft, seen):
    field = Field()
    if thing == "wall":
        field.wall(10, height_ft=height_ft)
    else:
        row = [[10, y] for y in range(12)]
        field.gm.do("paint", cells=row, features=["obstacle"], obstacle_ft=height_ft)
    field.put("Mira", [5, 5])
    field.put("Wolf", [14, 5])
    field.put("Bat", [14, 6], 15)
    assert field.seen == seen


def test_a_wall_too_high_to_see_over_bounds_sight_as_exactly_as_any():
    views = []
    for height_ft in None, 20:
        field = Field()
        field.gm.do("add_wall", points=[[9.3, -1], [12.1, 4.4], [8.2, 13]], height_ft=height_ft)
        field.put("Mira", [5, 5])
        views.append(field.ana.view)
        assert {it.get("height_ft") for it in views[-1]["walls"].values()} == {height_ft}
    assert [(it["sight"], it["explored"]) for it in views[1:]] == [
        (views[0]["sight"], views[0]["explored"])
    ]


def test_nothing_is_seen_through_the_joint_of_two_walls_of_which_one_has_a_top():
    field = Field()
    field.gm.do("add_wall", points=[[6, 0], [6, 6]], height_ft=10)
    field.gm.do("add_wall", points=[[6, 6], [0, 6]])
    field.put("Mira", [3, 3])
    field.put("Wolf", [8, 8])
    assert field.seen == []


@pytest.mark.parametrize(("x", "seen"), [(10, True), (11, False)])
def test_a_parapet_hides_the_ground_below_from_all_but_those_who_lean_on_it(x, seen):
    field = cliff()
    field.put("Mira", [x, 5])
    field.put("Wolf", [4, 5])
    assert field.seen == ["Wolf"]
    field.wall(10, kind="low_wall")
    assert field.seen == ["Wolf"] * seen


@pytest.mark.parametrize("sense", ["sight_ft", "darkvision_ft", "blindsight_ft", "light_ft"])
def test_ranges_count_height(sense):
    field = Field(lighting="bright" if sense == "sight_ft" else "dark")
    field.put("Mira", [5, 5], **{sense: 50})
    field.put("Near", [11, 5], 40)
    field.put("Far", [11, 6], 45)
    field.put("Overhead", [6, 5], 50)
    field.put("Too high", [4, 5], 55)
    assert field.seen == ["Near", "Overhead"]


def test_a_lamp_is_shadowed_by_a_ridge_and_a_carried_one_is_at_its_bearers_height():
    field = Field(lighting="dark")
    field.lift([10, 11], 15)
    mira = field.put("Mira", [5, 5], 60)
    field.put("Wolf", [7, 5])
    field.gm.do("add_light", at=[14.5, 5.5], range_ft=60)
    assert field.seen == []
    assert not region(field.ana, "sight").contains(shapely.Point(7.5, 5.5))
    field.put("Bat", [12, 5], 35, light_ft=60)
    assert field.seen == ["Bat", "Wolf"]
    assert region(field.ana, "sight").contains(shapely.Point(7.5, 5.5))
    assert field.sight(mira, field.put("Rat", [8, 5])) == "dim"


def test_a_walk_charts_what_was_seen_from_a_hill_on_the_way():
    field = Field()
    field.lift([4, 6], 5)
    field.lift([5], 10)
    field.lift([10], 10)
    field.lift(range(20, 30), 5)
    mira = field.put("Mira", [2, 5])
    assert field.charted((22, 5)) == [None]
    field.ana.do("move", token=mira, to=[8, 5])
    assert field.charted((22, 5)) == [5]
    assert not field.ana.vantage.sees((22, 5))
    field.lift(range(20, 30), 0)
    assert field.charted((22, 5)) == [5]


def test_on_a_chart_unseen_ground_blocks_no_line():
    field = Field(lighting="dark")
    field.lift(range(30), -30)
    mira, wolf = field.put("Mira", [2, 5]), field.put("Wolf", [20, 5], light_ft=10)
    assert field.charted((10, 5)) == [None]
    assert field.ana.ask("sight", token=mira, target=wolf)["sight"] == "clear"


@pytest.mark.parametrize("fog", ["sight", "off"])
@pytest.mark.parametrize("how", ["laid over", "cut in", "in a gap"])
@pytest.mark.parametrize("height_ft", [None, 30])
def test_a_secret_door_is_as_high_as_its_wall(fog, how, height_ft):
    field = Field()
    field.gm.do("configure", fog=fog)
    ends = [[(-1, 5), (6, 13)], [(-1, 13)]][how != "in a gap"]
    door = {"points": [[10, 5], [10, 6]], "kind": "secret_door", "height_ft": height_ft}
    for start, end in ends:
        field.gm.do("add_wall", points=[[10, start], [10, end]], height_ft=10)
    made = field.gm.do("add_wall", **door, replace=how == "cut in")["id"]
    field.put("Mira", [5, 5])
    [shown] = field.ana.view["walls"].values()
    assert shown["height_ft"] == 10
    near = mat_of(field.state, field.state.walls[made].scene).walls.near((10, 5.5), 1)
    assert {segment.build.height_ft for segment in near} == {10}


def test_a_secret_door_follows_its_wall_to_a_new_height():
    field = Field()
    wall = field.wall(10, height_ft=10)
    door = field.gm.do("add_wall", points=[[10, 5], [10, 6]], kind="secret_door")["id"]
    field.put("Mira", [5, 5])
    field.gm.do("edit_wall", wall=wall, height_ft=15)
    assert [it["height_ft"] for it in field.ana.view["walls"].values()] == [15]
    near = mat_of(field.state, field.state.walls[door].scene).walls.near((10, 5.5), 1)
    assert {segment.build.height_ft for segment in near} == {15}


@pytest.mark.parametrize("grid", GRIDS)
def test_a_cloud_hides_what_is_in_it_and_behind_it_but_not_above_it(grid):
    field = Field(grid)
    field.put("Mira", [3, 5])
    field.put("Behind", [17, 5], size="large")
    field.put("Within", [11, 5], size="large")
    field.put("At the edge", [9, 5])
    field.put("Above", [12, 4], 30)
    cloud = field.gm.do("add_area", centre=[12, 5], radius_ft=15, effect=FOG)["id"]
    assert field.seen == ["Above"]
    assert [9, 5] in field.ana.view["areas"][cloud]["cells"]
    field.gm.do("undo")
    assert len(field.seen) == 4


@pytest.mark.parametrize(("blindsight_ft", "seen"), [(0, []), (15, ["Wolf"])])
def test_in_a_cloud_a_creature_has_its_own_cell_and_its_blindsight(blindsight_ft, seen):
    field = Field()
    field.gm.do("add_area", centre=[12, 5], radius_ft=15, effect=FOG)
    field.put("Mira", [12, 5], blindsight_ft=blindsight_ft)
    field.put("Wolf", [13, 5])
    assert field.seen == seen
    assert (region(field.ana, "sight").area == 1) == (not blindsight_ft)


@pytest.mark.parametrize("effect", [FOG, {"light": "darkness"}])
def test_one_who_carries_a_cloud_or_a_darkness_sees_nothing_on_the_way(effect):
    field = Field()
    field.gm.do("configure", fog="off")
    mira = field.put("Mira", [2, 5])
    field.gm.do("add_area", centre=[2, 5], radius_ft=10, token=mira, follows=True, effect=effect)
    field.gm.do("configure", fog="sight")
    field.ana.do("move", token=mira, to=[9, 5])
    assert region(field.ana, "explored").area == 8


def test_with_no_fog_an_attacks_card_tells_of_a_cloud_in_the_way():
    field = Field()
    field.gm.do("configure", fog="off")
    attack = {
        "token": field.put("Mira", [3, 5], sheet={"reach_ft": 90}),
        "target": field.put("Wolf", [17, 5]),
    }
    assert "cannot see" not in str(field.ana.ask("attack_odds", **attack))
    field.gm.do("add_area", centre=[12, 5], radius_ft=15, effect=FOG)
    assert "Mira cannot see Wolf" in str(field.ana.ask("attack_odds", **attack))


def test_a_hidden_cloud_hides_nothing():
    field = Field()
    field.put("Mira", [3, 5])
    field.put("Wolf", [17, 5])
    field.gm.do("add_area", centre=[12, 5], radius_ft=15, effect=FOG, hidden=True)
    assert field.seen == ["Wolf"]


def test_an_area_sheds_light():
    field = Field(lighting="dark")
    field.put("Mira", [3, 5])
    field.put("Wolf", [17, 5])
    field.gm.do("add_area", centre=[15, 5], radius_ft=5, effect={"light": "light"})
    assert field.seen == ["Wolf"]
    assert field.ana.view["light"]


def test_an_area_of_darkness_hides_what_is_in_it_and_behind_it_but_not_high_above_it():
    field = Field()
    field.put("Mira", [3, 5], darkvision_ft=120)
    field.put("Within", [12, 5])
    field.put("Behind", [18, 4], size="huge")
    field.put("Above", [12, 4], 25)
    field.put("Above and behind", [17, 5], 60)
    field.gm.do("add_area", centre=[12, 5], radius_ft=15, effect={"light": "darkness"})
    assert field.seen == ["Above", "Above and behind"]


def test_past_a_bound_on_its_work_sight_of_the_ground_falls_short_and_never_over(monkeypatch):
    def sight():
        game = Game(width=120, height=120)
        bumps = [(x, y) for x, y in product(range(120), repeat=2) if (x + y) % 2]
        game.gm.do("set_height", cells=bumps, feet=10)
        flight = {"gait": "fly", "altitude_ft": 100, "sight_ft": 600}
        game.gm.do("add_token", name="Mira", at=[60, 60], owner=game.ana.id, **flight)
        game.gm.do("configure", fog="sight")
        return {
            cell for cell in product(range(120), repeat=2) if game.ana.vantage.has_explored(cell)
        }

    whole = sight()
    monkeypatch.setattr(ground, "_MOST_PAIRS", 100_000)
    assert set(product(range(55, 66), repeat=2)) < sight() < whole
