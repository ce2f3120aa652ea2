"""Other people's exports, which lie beside the project and not in it."""

import json
from collections import Counter
from functools import cache
from itertools import product
from pathlib import Path

import pytest
import shapely

from combat.importers.wall_repair import CRACK, count_segments
from combat.mat.geometry.grid import Squares
from combat.mat.geometry.points import meet
from tests.importers.files import BITS, lines, read, walk, walls_of
from tests.support.game import Game
from tests.support.imports import bring_in

FOLDER = Path(__file__).parents[3] / "shared" / "maps"
if not FOLDER.is_dir():
    pytest.skip("there is no folder of real maps", allow_module_level=True)
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())


def each(*formats):
    paths = (path for name in formats for path in sorted((FOLDER / name).iterdir()))
    return pytest.mark.parametrize("name", [f"{p.parent.name}/{p.name}" for p in paths])


@cache
def plan_of(name):
    return read((FOLDER / name).read_bytes(), name)


@each("uvtt", "watabou", "donjon")
def test_every_file_becomes_a_scene(name):
    game, plan = Game(), plan_of(name)
    bring_in(game, plan)
    view = game.gm.view
    for section in "walls", "lights", "notes", "traps":
        assert len(view[section]) == len(getattr(plan, section))


@each("uvtt")
def test_universal_vtt_agrees_with_its_counts(name):
    plan, expected = plan_of(name), EXPECTED[name]
    assert [plan.width, plan.height] == expected["map_size"]
    assert (plan.picture is None) == (expected["image"]["type"] is None)
    # Less the short walls that fill cracks.
    walls = [line for line in lines(plan) if shapely.LineString(line).length > CRACK]
    drawn = expected["wall_segments_touching_map"] + expected["object_wall_segments"]
    assert drawn - expected["wall_segments_zero_length"] <= count_segments(walls) <= drawn
    assert len(lines(plan, "window")) == expected["portals_open"]
    assert len(lines(plan, "door") + lines(plan, "window")) == expected["portals_touching_map"]
    assert len(plan.lights) == expected["lights"]
    if light := expected["first_light_after_origin"]:
        assert plan.lights[0].at == pytest.approx(light["position"], abs=1e-3)
        assert plan.lights[0].range_ft == pytest.approx(light["range"] * 5)
        assert plan.lights[0].colour == "#" + light["color"][2:].lower()
    if expected["wall_segments_touching_map"] == expected["wall_segments"] > 0:
        for point, wanted in zip(walls[0], expected["first_wall_after_origin"], strict=False):
            assert point == pytest.approx(wanted, abs=0.05)


@each("uvtt")
def test_every_door_of_a_picture_can_be_walked_through(name):
    plan = plan_of(name)
    grid, opened = Squares(plan.width, plan.height), walls_of(plan, opened=("door",))
    cells = product(range(plan.width), range(plan.height))
    steps = [
        (grid.centre(a), grid.centre(b)) for a in cells for b in grid.beside(a) if grid.holds(b)
    ]
    free = [step for step in steps if not opened.crossing(*step)]
    assert all(any(meet(*step, *door) for step in free) for door in lines(plan, "door"))


@each("watabou")
def test_one_page_dungeons_agree_with_their_counts(name):
    plan, expected = plan_of(name), EXPECTED[name]
    types = Counter({int(kind): count for kind, count in expected["doors_by_type"].items()})
    spans = zip(expected["min_cell"], expected["max_cell"], strict=True)
    assert [plan.width, plan.height] == [high - low + 3 for low, high in spans]
    assert len(plan.ground) == expected["rect_cells"]
    assert len(lines(plan, "door")) == types[1] + types[4] + types[5] + types[7]
    assert len(lines(plan, "secret_door")) == types[6]
    assert sum(wall.grate for wall in plan.walls) == types[4]
    features = Counter(name for ground in plan.ground.values() for name in ground.features)
    assert features["stairs"] == types[3] + types[8] + types[9]
    assert sum(note.label.isdigit() for note in plan.notes) == expected["notes"]
    assert sum(shapely.LineString(line).length < 1 for line in lines(plan)) == expected["columns"]
    assert any(ground.part for ground in plan.ground.values()) == bool(expected["rotundas"])
    # The generator floods rock as well as floor.
    left, top = (low - 1 for low in expected["min_cell"])
    water = {
        (w["x"] - left, w["y"] - top) for w in json.loads((FOLDER / name).read_bytes())["water"]
    }
    assert len(water) == expected["water"]
    assert features["water_knee"] == len(water & plan.ground.keys())


@each("donjon")
def test_donjons_agree_with_their_counts(name):
    plan, expected = plan_of(name), EXPECTED[name]
    doors, cells = expected["door_cells"], json.loads((FOLDER / name).read_bytes())["cells"]
    assert (plan.width, plan.height) == (expected["cols"], expected["rows"])
    assert len(plan.ground) == expected["open_cells"]
    assert len(lines(plan, "door")) == sum(doors.values()) - doors["arch"] - doors["secret"]
    assert len(lines(plan, "secret_door")) == doors["secret"]
    assert sum(wall.grate for wall in plan.walls) == doors["portcullis"]
    assert sum(wall.locked for wall in plan.walls) >= doors["locked"]
    trapped = (cells[y][x] & BITS["trapped"] for trap in plan.traps for x, y in trap.cells)
    assert sum(map(bool, trapped)) == doors["trapped"]
    assert sum("stairs" in ground.features for ground in plan.ground.values()) == expected["stairs"]
    keys = [note for note in plan.notes if note.label.isdigit()]
    assert len(keys) == expected["rooms"]
    assert all((int(note.at[0]), int(note.at[1])) in plan.ground for note in keys)


@each("watabou", "donjon")
def test_every_room_can_be_walked_to_and_no_rock(name):
    plan = plan_of(name)
    whole = {cell for cell, ground in plan.ground.items() if not ground.part}
    # donjon can leave a lone cell of corridor in the rock.
    grid = Squares(plan.width, plan.height)
    whole -= {cell for cell in whole if plan.ground.keys().isdisjoint(grid.beside(cell))}
    assert whole <= walk(plan, plan.entrance) <= plan.ground.keys()
