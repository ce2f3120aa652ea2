from math import dist

import pytest

from combat.importers.plan import PlannedWall
from tests.importers.files import donjon, lines, read, refused, spots, walk, watabou

# The floor's corner (0, -1) lands at (1, 1), inside a margin of rock.
HALL, VAULT, WAY_IN = (1, -1, 3, 3), (5, -1, 3, 3), (0, 0, 3)


def two_rooms(door_type, **fields):
    return read(watabou(HALL, VAULT, doors=[WAY_IN, (4, 0, door_type)], **fields))


def test_rooms_merge_into_one_outline_around_their_floor():
    plan = two_rooms(0)
    assert (plan.name, plan.width, plan.height, plan.base) == ("Salt Cellar", 10, 5, "rock")
    assert len(plan.walls) == 1
    assert plan.entrance == (1, 2)
    assert plan.ground[1, 2].features == ("flagstones", "stairs")
    assert walk(plan, plan.entrance, opened=()) == set(plan.ground)
    assert len(plan.ground) == 20


@pytest.mark.parametrize(
    ("door_type", "expected"),
    [
        (1, ("door", False, False)),
        (4, ("door", False, True)),
        (5, ("door", False, False)),
        (6, ("secret_door", False, False)),
        (7, ("door", True, False)),
    ],
)
def test_a_door_is_flush_with_the_room_that_the_party_comes_from(door_type, expected):
    plan = two_rooms(door_type)
    assert plan.walls[-1] == PlannedWall(((5, 2), (5, 3)), *expected, -1)
    assert len(walk(plan, plan.entrance, opened=())) == 10
    assert walk(plan, plan.entrance) == set(plan.ground)


def test_a_door_of_a_newer_kind_is_a_plain_door_with_a_warning():
    plan = two_rooms(12)
    assert len(lines(plan, "door")) == 1
    assert "unknown kind" in plan.warnings[0]


def test_the_gate_is_locked_when_the_key_says_so():
    note = {"text": "A gate with a keyhole.", "ref": 1, "pos": {"x": 2.5, "y": 0.5}}
    plan = two_rooms(5, notes=[note], story="Salt\x00 was kept here.")
    assert plan.walls[-1].locked
    assert plan.notes == (
        ((1, 1), "Salt was kept here.", "i"),
        ((3.5, 2.5), "A gate with a keyhole.", "1"),
    )


def test_water_lies_only_on_floor():
    plan = two_rooms(0, water=spots((1, -1), (4, -1), (90, 90)))
    assert [c for c, ground in plan.ground.items() if "water_knee" in ground.features] == [(2, 1)]


def test_columns_stand_between_cells_and_bar_no_way():
    plan = two_rooms(0, columns=spots((2, 0), (3, 0), (2, 1), (3, 1)))
    assert len(plan.walls) == 5
    assert walk(plan, plan.entrance) == set(plan.ground)


@pytest.mark.parametrize("side", [3, 5, 7, 9])
def test_a_rotunda_is_round_and_opens_to_its_door(side):
    plan = read(watabou((1, -(side // 2), side, side, True), doors=[WAY_IN]))
    middle = 2 + side / 2, 1 + side / 2
    [wall] = lines(plan)
    curve = [dist(point, middle) for point in wall if point[0] >= 2]
    assert len(curve) >= 16
    assert max(curve) - min(curve) < 0.03
    assert any(ground.part for ground in plan.ground.values())
    reached = walk(plan, plan.entrance)
    assert {cell for cell, ground in plan.ground.items() if not ground.part} <= reached
    assert reached <= set(plan.ground)


def test_a_door_at_the_corner_of_a_round_room_gets_a_passage():
    plan = read(watabou((1, 0, 6, 6, True), doors=[WAY_IN]))
    assert (5, 4) in walk(plan, plan.entrance)


def test_floors_that_touch_at_a_corner_stay_apart():
    plan = read(donjon("u# #."))
    assert walk(plan, plan.entrance) == {(0, 0)}


def test_each_flag_of_donjon_makes_its_door():
    plan = read(donjon("uA.D.L.T.S.P.v"))
    assert [(wall.points[0][0], *wall[1:4]) for wall in plan.walls[1:]] == [
        (3, "door", False, False),
        (5, "door", True, False),
        (7, "door", False, False),
        (9, "secret_door", False, False),
        (11, "door", False, True),
    ]
    assert plan.traps == ((((7, 0),), "Trapped door"),)
    assert [note.text for note in plan.notes] == ["Stairs up", "Stairs down"]
    assert (plan.name, plan.entrance) == ("Old Mint", (0, 0))


def test_a_secret_door_hides_in_a_rooms_wall_sooner_than_at_a_dead_end():
    around = donjon("###.. u,S.. ,##.. ,,,,#")
    assert lines(read(around), "secret_door") == [((3, 1), (3, 2))]
    only_way = donjon("###.. u,S.. ###..")
    assert lines(read(only_way), "secret_door") == [((2, 1), (2, 2))]


def test_bleed_shifts_the_key_onto_the_cells():
    door = {"row": 0, "col": 2, "desc": "Secret Locked Door", "secret": "A shelf", "trap": "Darts"}
    contents = {"detail": {"monster": ["2 x Rat", "--", "3 cp"], "room_features": "Damp"}}
    room = {"id": 1, "north": 0, "south": 1, "west": 0, "east": 1, "contents": contents}
    plan = read(
        donjon(
            "####### ,..S,,, #..####",
            settings={"bleed": "1"},
            rooms=[None, room | {"doors": {"east": [door]}}],
            egress=[{"row": 0, "col": 0, "dir": "west"}],
            corridor_features={
                "a": {"detail": "Net Trap", "marks": [{"row": 0, "col": 4}]},
                "c": {"detail": "Moss grows here", "marks": [{"row": 0, "col": 5}]},
            },
            details={"floor": "Slate", "special": None},
        )
    )
    key = "Monster: 2 x Rat\n3 cp\nRoom features: Damp\n\nEast: Secret Locked Door. A shelf. Darts"
    assert plan.notes == (
        ((1, 1), "Floor: Slate", "i"),
        ((2, 2), key, "1"),
        ((6.5, 1.5), "Moss grows here", "c"),
    )
    assert plan.traps == ((((3, 1),), "Darts"), (((5, 1),), "Net Trap"))
    assert plan.walls[-1].locked
    assert plan.entrance == (0, 1)


def test_a_cave_has_an_earth_floor_and_an_entrance_without_stairs():
    plan = read(donjon("#### #..# #,.#", settings={"dungeon_layout": "Cavernous"}))
    assert plan.ground[plan.entrance].features == ("earth",)


def test_a_dungeon_with_no_way_in_is_not_entered_by_its_secret_room():
    assert read(donjon(".S... ##...")).entrance == (2, 0)


def test_a_dungeon_with_no_floor_is_refused():
    for file in watabou(), donjon("## ##"), donjon(""):
        assert "no rooms or corridors" in refused(file)
