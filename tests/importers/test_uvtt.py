from math import cos, pi, sin
from random import Random

import pytest
import shapely

from tests.importers.files import PICTURE, lines, portal, read, refused, spots, uvtt, walk

ROOM = [(1, 1), (5, 1), (5, 4), (1, 4), (1, 1)]


def lamp(x, y, **fields):
    return {"position": {"x": x, "y": y}, "range": 3, "intensity": 2.1} | fields


def test_the_origin_is_taken_from_walls_portals_and_lights():
    door, light = portal((14, 6), (14, 7)), lamp(11, 6.5, color="80FFeb0a")
    plan = read(uvtt([(12, 5), (12, 9)], origin=(10, 5), portals=[door], lights=[light]))
    assert lines(plan) == [((2, 0), (2, 4))]
    assert lines(plan, "door") == [((4, 1), (4, 2))]
    assert plan.lights == (((1, 1.5), 15, "#ffeb0a"),)
    assert (plan.picture, plan.warnings) == (PICTURE, ())


def test_what_lies_off_the_picture_is_cut_away():
    walls = [(-1e6, 2), (4, 2), (4, 20), (6, 20), (6, 7)], [(20, 1), (30, 1)], [(10, 0), (10, 8)]
    plan = read(uvtt(*walls, portals=[portal((-3, 1), (-2, 1))], lights=[lamp(11, 1)]))
    assert [wall.points for wall in plan.walls] == [
        ((0, 2), (4, 2), (4, 8)),
        ((6, 8), (6, 7)),
        ((10, 0), (10, 8)),
    ]
    assert plan.lights == ()


def test_a_fractional_size_keeps_the_pictures_own():
    plan = read(uvtt([(0, 1), (20, 1)], size=(10.5, 8.000001)))
    assert (plan.width, plan.height, plan.picture_size) == (11, 8, (10.5, 8))
    assert lines(plan) == [((0, 1), (10.5, 1))]


def test_lines_of_no_length_and_repeated_doors_are_dropped():
    doors = [portal((7, 1), (7, 1)), portal((7, 2), (7, 3)), portal((7, 3), (7, 2))]
    plan = read(uvtt([(1, 1), (1, 1), (2, 1)], [(3, 3), (3, 3)], [(4, 4)], [], portals=doors))
    assert lines(plan) == [((1, 1), (2, 1))]
    assert len(lines(plan, "door")) == 1


def test_an_open_portal_is_a_window_with_a_warning():
    plan = read(uvtt(portals=[portal((2, 2), (3, 2), closed=False)]))
    assert lines(plan, "window") == [((2, 2), (3, 2))]
    assert "open door" in plan.warnings[0]


def test_an_objects_outline_is_a_wall_that_meets_itself():
    plan = read(uvtt(objects_line_of_sight=[spots((2, 2), (3, 2), (3, 3), (2, 2.004))]))
    assert lines(plan) == [((2, 2), (3, 2), (3, 3), (2, 2))]


def test_outlines_of_objects_give_way_when_they_are_too_many(monkeypatch):
    monkeypatch.setattr("combat.importers.uvtt.MAX_SEGMENTS", 5)
    plan = read(uvtt(ROOM, objects_line_of_sight=[spots((7, 2), (8, 2), (8, 3))]))
    assert lines(plan) == [tuple(ROOM)]
    assert "objects were left out" in plan.warnings[0]


@pytest.mark.parametrize("image", ["", None, "C:\\maps\\inn.png", "/srv/maps/inn.webp"])
def test_without_a_picture_rooms_get_a_floor(image):
    plan = read(uvtt(ROOM, image=image))
    assert plan.picture is None
    assert "picture" in plan.warnings[0]
    assert set(plan.ground) == {(x, y) for x in range(1, 5) for y in range(1, 4)}


def test_a_picture_may_be_a_data_address_wrapped_or_unpadded():
    image = uvtt()["image"]
    for form in f"data:image/png;base64,{image}", f"{image[:8]}\r\n{image[8:]}", image.rstrip("="):
        assert read(uvtt(image=form)).picture == PICTURE
    assert "picture is damaged" in refused(uvtt(image="abcde"))


def test_odd_lights_become_ones_that_a_table_can_hold():
    lights = [lamp(1, 1, range=1e4, color="#102030"), lamp(2, 2, color="red"), lamp(3, 3, range=0)]
    assert read(uvtt(lights=lights)).lights == (((1, 1), 600, "#102030"), ((2, 2), 15, "#ffcd8b"))


def test_numbers_may_be_text_and_null_is_missing():
    file = uvtt([("1", "1.5"), (3, 1.5)], size=("10", 8), portals=None, lights=None, format="1.0")
    assert lines(read(file)) == [((1, 1.5), (3, 1.5))]


@pytest.mark.parametrize(
    ("wall", "top", "bottom"),
    [(4, 2, 3), (4, 2.5, 3.5), (4, 2.62, 3.38), (4.5, 2.5, 3.5), (4.3, 2.9, 3.2)],
)
def test_a_door_off_the_grid_bars_the_way_until_it_opens(wall, top, bottom):
    door = portal((wall, top), (wall, bottom))
    plan = read(uvtt([(wall, 0), (wall, top)], [(wall, bottom), (wall, 8)], portals=[door]))
    assert (9, 0) not in walk(plan, (0, 0), opened=())
    assert (9, 0) in walk(plan, (0, 0))
    assert plan.warnings == ()


def test_a_door_that_tokens_can_pass_stays_as_drawn():
    door = portal((4, 2.2), (4, 2.8))
    plan = read(uvtt([(4, 0), (4, 2.2)], [(4, 2.8), (4, 8)], portals=[door]))
    assert lines(plan, "door") == [((4, 2.2), (4, 2.8))]


def test_a_wall_that_runs_under_a_door_makes_way():
    plan = read(uvtt([(4, 0), (4, 8)], portals=[portal((4, 2), (4, 3))]))
    assert lines(plan) == [((4, 0), (4, 2)), ((4, 3), (4, 8))]


def test_a_door_that_no_step_can_pass_is_pointed_out():
    corridor = [(1, 2.5), (8, 2.5)], [(1, 3.5), (8, 3.5)]
    plan = read(uvtt(*corridor, portals=[portal((4, 2.5), (4, 3.5))]))
    assert "1 door. Look near column 5, row 3" in plan.warnings[0]


def encloses(plan, point):
    noded = shapely.union_all([shapely.LineString(w.points) for w in plan.walls], grid_size=0.001)
    rooms = shapely.polygonize(shapely.get_parts(noded))
    return any(room.contains(shapely.Point(point)) for room in rooms.geoms)


def test_cracks_beside_a_door_and_at_a_junction_are_filled():
    walls = [(1, 1), (7, 1)], [(2, 1.03), (2, 4), (3, 4)], [(4.05, 4), (6, 4), (6, 1.01)]
    assert encloses(read(uvtt(*walls, portals=[portal((3.02, 4), (4, 4))])), (4, 2))


@pytest.mark.parametrize("seed", range(30))
def test_a_round_tower_stays_tight_and_its_door_lets_people_out(seed):
    random = Random(seed)
    turn, x, y = random.uniform(0, 2 * pi), random.uniform(7, 8), random.uniform(7, 8)
    angles = (turn + side * 2 * pi / 32 for side in range(32))
    ring = [(x + 5 * cos(angle), y + 5 * sin(angle)) for angle in angles]
    plan = read(uvtt(ring, size=(15, 15), portals=[portal(ring[-1], ring[0])]))
    assert encloses(plan, (7.5, 7.5))
    assert (0, 0) not in walk(plan, (7, 7), opened=())
    assert (0, 0) in walk(plan, (7, 7))
