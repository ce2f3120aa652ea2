from random import Random

import pytest
import shapely

from combat.mat.editing.floors import centres_in
from combat.refusal import Refusal
from combat.table.engine.requests import Command
from combat.table.state.entities import Wall
from tests.mat.drawing import GRIDS
from tests.support.dungeons import astray, doubled, floor, leaks, mat, walk, wall_lines
from tests.support.game import Game


def room(game, *points, **fields):
    game.gm.do("add_room", points=points, **fields)


def cells(left, top, right, bottom):
    return {(x, y) for x in range(left, right) for y in range(top, bottom)}


def open_doors(game):
    for wall in list(game.state.walls.values()):
        if wall.kind.endswith("door"):
            game.gm.do("set_door", wall=wall.id, open=True)


def picture(game, *walls):
    """Walls as an imported picture has them, each a kind and its points."""

    class Trace(Command):
        label = "a picture"
        type: str = "trace"

        def perform(self, draft):
            for kind, points in walls:
                where = {"id": draft.new_id(), "scene": draft.scene.id, "points": points}
                draft.put(Wall(kind=kind, pictured=True, **where))

    game.commit(game.session.decide(game.gm.vantage.seat, Trace()))


def test_a_room_is_floor_and_four_walls_and_one_undo(game):
    room(game, (6, 5), (2, 2), floor="planks")
    assert {cell: ground.floor for cell, ground in mat(game).terrain.items()} == dict.fromkeys(
        cells(2, 2, 6, 5), "planks"
    )
    assert len(game.state.walls) == 4
    assert walk(game, (3, 3)) == cells(2, 2, 6, 5)
    game.gm.do("undo")
    assert not game.state.walls
    assert not game.state.terrain


@pytest.mark.parametrize("second", [(4, 3, 9, 7), (6, 2, 9, 5), (6, 3, 8, 9), (1, 1, 8, 8)])
def test_rooms_that_overlap_or_touch_become_one(game, second):
    room(game, (2, 2), (6, 5))
    room(game, second[:2], second[2:])
    assert wall_lines(game).equals(shapely.box(2, 2, 6, 5).union(shapely.box(*second)).boundary)
    assert doubled(game) < 0.05


def test_rooms_that_share_only_a_corner_stay_apart(game):
    room(game, (2, 2), (5, 5))
    room(game, (5, 5), (8, 8))
    assert walk(game, (3, 3)) == cells(2, 2, 5, 5)


def test_without_merging_neighbours_share_one_wall(game):
    room(game, (2, 2), (6, 5))
    room(game, (6, 2), (9, 5), merge=False)
    assert walk(game, (3, 3)) == cells(2, 2, 6, 5)
    assert wall_lines(game).length == 14 + 9


def test_a_room_inside_another_gets_walls_and_a_corridor_cuts_through_them(game):
    room(game, (2, 2), (10, 8))
    room(game, (2, 2), (5, 5), floor="carpet")
    assert walk(game, (3, 3)) == cells(2, 2, 5, 5)
    assert wall_lines(game).length == 28 + 6
    game.gm.do("add_corridor", points=[(4, 4), (6, 4)])
    assert walk(game, (3, 3)) == cells(2, 2, 10, 8)
    assert wall_lines(game).length == 28 + 5
    assert mat(game).terrain[4, 4].floor == "carpet"


@pytest.mark.parametrize("kind", ["door", "window", "secret_door"])
def test_a_portal_is_neither_removed_nor_walled_over(game, kind):
    room(game, (2, 2), (6, 5))
    portal = game.gm.do("add_opening", points=[(6, 3), (6, 4)], kind=kind)["id"]
    room(game, (2, 2), (6, 5), merge=False)
    game.gm.do("add_corridor", points=[(6, 3), (9, 3)])
    assert game.state.walls[portal].kind == kind
    assert (7, 3) not in walk(game, (3, 3))
    game.gm.do("remove_wall", wall=portal)
    assert (9, 3) in walk(game, (3, 3))


def test_a_door_in_a_round_wall_still_fills_the_corridor_that_is_drawn_to_it(game):
    room(game, (2, 2), (10, 10), shape="round")
    [wall] = game.state.walls.values()
    game.gm.do("add_opening", points=[p for p in wall.points if p[0] > 9 and 6.1 < p[1] < 7])
    game.gm.do("add_corridor", points=[(10, 6), (14, 6)])
    spaces = shapely.box(0, 0, 20, 14).difference(wall_lines(game).buffer(2e-4))
    assert len(spaces.geoms) == 3


def test_a_room_keeps_the_other_terrain_and_so_does_cutting(game):
    game.gm.do("paint", cells=[(3, 3)], features=["water_knee"])
    room(game, (2, 2), (6, 5))
    assert mat(game).terrain[3, 3].features == ("flagstones", "water_knee")
    game.gm.do("cut_floor", points=[(0, 0), (9, 9)])
    assert {cell: each.features for cell, each in mat(game).terrain.items()} == {
        (3, 3): ("water_knee",)
    }
    assert not game.state.walls


def test_walls_follow_a_cut_and_a_door_on_the_lost_floor_goes(game):
    room(game, (2, 2), (10, 8))
    game.gm.do("add_opening", points=[(10, 2), (10, 3)])
    game.gm.do("cut_floor", points=[(7, 1), (10, 5)])
    game.gm.do("cut_floor", points=[(3, 4), (5, 6)])
    left = shapely.box(2, 2, 10, 8) - shapely.box(7, 1, 10, 5) - shapely.box(3, 4, 5, 6)
    assert floor(game).equals(left)
    assert wall_lines(game).equals(left.boundary)
    assert "no floor" in game.gm.refused("invalid", "cut_floor", points=[(12, 2), (15, 5)])


@pytest.mark.parametrize("off", [0, 0.12, -0.12])
def test_a_room_on_a_picture_uses_the_walls_and_the_door_on_its_outline(game, off):
    x = 6 + off
    picture(
        game,
        ("wall", [(x, 0), (x, 3)]),
        ("door", [(x, 3), (x, 4)]),
        ("wall", [(x, 4), (x, 9)]),
    )
    room(game, (6, 2), (10, 6))
    drawn = [shapely.LineString(w.points) for w in game.state.walls.values() if not w.pictured]
    assert sum(line.length for line in drawn) == pytest.approx(12, abs=0.3)
    assert walk(game, (7, 3)) == cells(6, 2, 10, 6)
    assert len(shapely.box(-1, -1, 20, 14).difference(wall_lines(game).buffer(2e-4)).geoms) == 2
    open_doors(game)
    assert (5, 3) in walk(game, (7, 3))


@pytest.mark.parametrize("off", [0.1, -0.1])
def test_a_room_that_the_picture_already_has_adds_no_ink(game, off):
    picture(game, ("wall", list(shapely.box(2 + off, 2 + off, 6 - off, 6 - off).exterior.coords)))
    before = wall_lines(game)
    room(game, (2, 2), (6, 6))
    assert wall_lines(game).equals(before)


def test_a_secret_door_in_a_pictured_wall_gets_no_ink_either(game):
    picture(game, ("wall", [(6, 0), (6, 9)]))
    game.gm.do("add_opening", points=[(6, 3), (6, 4)], kind="secret_door")
    seen = game.ana.view["walls"].values()
    assert {(wall["kind"], wall["pictured"]) for wall in seen} == {("wall", True)}


def test_a_gap_lets_tokens_through(game):
    room(game, (2, 2), (6, 5))
    game.gm.do("add_opening", points=[(5, 2), (6, 2), (6, 3)], kind="gap")
    assert {(5, 1), (6, 2)} < walk(game, (3, 3))
    assert wall_lines(game).length == 12
    game.gm.refused("invalid", "add_opening", points=[(9, 9), (9, 10)], kind="gap")


@pytest.mark.parametrize(
    ("code", "kind", "fields"),
    [
        ("invalid", "add_room", {"points": [(2, 2), (2, 9)]}),
        ("invalid", "add_room", {"points": [(2, 2), (2, 9)], "shape": "round"}),
        ("invalid", "add_room", {"points": [(2, 2), (5, 9)], "shape": "polygon"}),
        ("invalid", "add_room", {"points": [(1, 1), (2, 2), (3, 3)], "shape": "polygon"}),
        ("invalid", "add_room", {"points": [(1, 1), (9, 7), (9, 1), (1, 5)], "shape": "polygon"}),
        ("invalid", "add_room", {"points": [(2, 2), (900, 9)]}),
        ("invalid", "add_room", {"points": [(2, 2), (5, 9)], "floor": "lava"}),
        ("too_large", "add_room", {"points": [(0, 0), (400, 400)]}),
        ("invalid", "add_corridor", {"points": [(2, 2), (2, 500)]}),
        ("invalid", "add_corridor", {"points": [(2, 2), (2, 5)], "width": 4}),
        ("too_large", "add_corridor", {"points": [(0, 0), (499, 499)] * 3}),
        ("invalid", "add_opening", {"points": [(2, 2), (2, 2)]}),
        ("invalid", "fill", {"at": (-1, 2), "features": ["road"]}),
    ],
)
def test_a_bad_stroke_is_refused(code, kind, fields):
    game = Game(width=500, height=500)
    game.gm.refused(code, kind, **fields)
    game.ana.refused("forbidden", "add_room", points=[(2, 2), (5, 5)])


def random_cell(random):
    return random.randint(1, 17), random.randint(1, 11)


def random_outline(random):
    shape = random.choice(["rectangle", "round", "round", "polygon"])
    if shape == "polygon":
        return {"shape": shape, "points": [random_cell(random) for _ in range(3)]}
    x, y = random.randint(0, 13), random.randint(0, 7)
    return {
        "shape": shape,
        "points": [(x, y), (x + random.randint(2, 7), y + random.randint(2, 7))],
    }


def random_corridor(random):
    points = [random_cell(random) for _ in range(random.randint(2, 3))]
    return {"points": points, "width": random.choice([1, 1, 2, 3])}


@pytest.mark.parametrize("seed", range(15))
def test_any_strokes_leave_the_floor_sealed_by_one_wall_along_its_edge(seed):
    random = Random(seed)
    game = Game(grid=(GRIDS + ["square"] * 2)[seed % 5])
    partitioned = False
    for _ in range(6):
        kind = random.choice(["add_room", "add_room", "add_corridor", "add_corridor", "cut_floor"])
        fields = (random_corridor if kind == "add_corridor" else random_outline)(random)
        before = floor(game).area
        try:
            game.gm.do(kind, **fields)
        except Refusal:
            continue
        partitioned |= kind == "add_room" and floor(game).area - before < 0.3
        assert not leaks(game)
    assert doubled(game) < 0.15
    assert partitioned or astray(game) < 0.15


@pytest.mark.parametrize("seed", range(40))
def test_a_token_walks_any_corridor_and_into_the_room_that_it_meets(seed):
    random = Random(seed)
    game = Game(grid=(GRIDS + ["square"] * 5)[seed % 8])
    x, y, width, height = (random.randint(3, 6) for _ in range(4))
    room(
        game, (x, y), (x + width, y + height), shape=random.choice(["rectangle", "round", "round"])
    )
    hall, stroke = floor(game), random_corridor(random)
    alone = Game(grid=game.gm.vantage.scene.grid)
    for each in (game, alone):
        each.gm.do("add_corridor", **stroke)
    start, grid = stroke["points"][0], mat(game).grid
    wanted = set(centres_in(grid, floor(alone).buffer(-0.02)))
    if hall.intersection(floor(alone)).area > 0.01:
        wanted |= set(centres_in(grid, hall))
    assert set(stroke["points"]) <= wanted <= walk(game, start)
    if stroke["width"] == 2:
        assert set(stroke["points"]) <= walk(game, start, "large")


@pytest.mark.parametrize("side", range(2, 9))
def test_a_corridor_that_stops_at_a_round_room_opens_into_it(side):
    game = Game()
    room(game, (2, 2), (2 + side, 2 + side), shape="round")
    game.gm.do("add_corridor", points=[(16, 2 + side // 2), (2 + side, 2 + side // 2)])
    assert set(centres_in(mat(game).grid, floor(game))) == walk(game, (16, 2 + side // 2))
    assert not leaks(game)


def test_the_ground_outside_can_be_rock(game):
    game.gm.do("set_base", base="rock")
    assert game.ana.view["scene"]["base"] == "rock"
