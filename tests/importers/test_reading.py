import copy
import json
import pickle
from random import Random

import pytest

from combat.importers import limits
from combat.refusal import Refusal
from tests.fuzz.damage import places_in
from tests.importers.files import donjon, portal, read, refused, spots, uvtt, watabou

SAMPLES = [
    uvtt(
        [(1, 1), (5, 1), (5, 2.5)],
        [(5, 3.5), (5, 5), (1, 5), (1, 1.02)],
        portals=[portal((5, 2.5), (5, 3.5))],
        lights=[{"position": {"x": 2, "y": 2}, "range": 3, "color": "ffffffff"}],
        image="",
    ),
    watabou(
        (1, -2, 5, 5, True),
        (7, -1, 3, 3),
        doors=[(0, 0, 3), (6, 0, 6)],
        notes=[{"text": "A well.", "ref": "1", "pos": {"x": 3.5, "y": 0.5}}],
        columns=spots((8, 0)),
        water=spots((3, 0)),
        story="Long shut.",
    ),
    donjon(
        "###...# u,T...# ###...#",
        rooms=[
            None,
            {"id": 1, "north": 0, "south": 2, "west": 3, "east": 5, "shape": "circle"}
            | {"contents": {"detail": {"monster": ["Rat"]}}}
            | {"doors": {"west": [{"row": 1, "col": 2, "desc": "Door", "trap": "Darts"}]}},
        ],
        egress=[{"row": 1, "col": 1, "dir": "west"}],
        corridor_features={"a": {"detail": "Moss", "marks": [{"row": 1, "col": 1}]}},
    ),
]
ODD = [None, "", "x", "3", "\ud800", True, 0, -1, 0.5, 7, 1e-9, 1e9, 1e308, 10**30, float("nan")]
ODD += [[], {}, [None], [[]], {"x": 1}, {"\ud800": "\x00"}]


@pytest.mark.parametrize("file", SAMPLES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_is_known_by_content_in_any_unicode_form(file, encoding):
    plan = read(json.dumps(file, indent=1).encode(encoding), "map.png")
    assert plan == read(file) == pickle.loads(pickle.dumps(plan))
    assert plan.walls


@pytest.mark.parametrize(
    ("file_name", "name"),
    [
        ("The Inn v1.2.dd2vtt", "The Inn v1.2"),
        ("Zoë 👩\u200d🎨.uvtt", "Zoë 👩\u200d🎨"),
        (".uvtt", "Universal VTT"),
        ("a\n" * 99, "a " * 39 + "a"),
    ],
)
def test_a_map_with_no_title_is_named_for_its_file(file_name, name):
    assert read(uvtt(), file_name).name == name


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "empty"),
        (b"Dear diary", "not JSON"),
        (b"\x89PNG\r\n\x1a\n", "not Unicode text"),
        (b"PK\x03\x04\x14\x00", "zip archive"),
        (b"%PDF-1.7", "PDF"),
        (b"<!doctype html>", "web page"),
        (json.dumps(uvtt()).encode()[:-9], "cut short"),
        (b'{"rects":\n [1 2]}', "line 2, column 5"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5000, "number too long"),
        ([1, 2], "JSON, but not a map"),
        ({"header": {}, "world": {}}, "Export it as Universal VTT"),
        ({"name": "Inn", "walls": [], "grid": 100, "lights": []}, "Foundry"),
        ({"type": "FeatureCollection", "features": []}, "GeoJSON"),
        (uvtt(resolution=None), "resolution: this is missing"),
        (uvtt(size=(0, 5)), "map_size"),
        (uvtt(image=""), "neither a picture nor walls"),
        (uvtt([(1, 1), (float("nan"), 2)]), "line_of_sight.0.1.x"),
        (uvtt(portals=7), "portals: should be"),
        (watabou((0, 0, "wide", 1)), "One Page Dungeon file cannot be used. rects.0.w"),
        (donjon("..", cells=[[2, "?"]]), "donjon file cannot be used. cells.0.1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_or_foreign_file_is_refused_with_its_cause(file, cause):
    assert cause in refused(file)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: uvtt(size=(501, 9)), "501 by 9 cells"),
        (lambda: watabou((0, 0, 1, 1), (900_000, 0, 1, 1)), "at most 500"),
        (lambda: donjon("." * 501), "at most 500"),
        (lambda: uvtt(lights=[{"position": {"x": 1, "y": 1}}] * 2001), "2,001 lights"),
        (lambda: uvtt(*([(1, 1 + n / 1e3), (2, 2 + n / 1e3)] for n in range(1500))), "on top of"),
        (lambda: donjon((".#" * 125 + " " + "#." * 125 + " ") * 61), "wall segments"),
        (lambda: b"[" + b"0," * limits.MAX_VALUES + b"0]", "1,000,000 values"),
    ],
)
def test_a_file_past_a_limit_is_refused(make, cause):
    assert cause in refused(make(), "too_large")


def mutated(file, random):
    file = json.loads(json.dumps(file))
    for _ in range(random.randint(1, 3)):
        holder, key = random.choice(list(places_in(file)))
        if random.random() < 0.2:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(random.choice(ODD))
    return file


def check_fit_for_a_table(plan):
    points = [point for wall in plan.walls for point in wall.points]
    points += [each.at for each in (*plan.lights, *plan.notes)]
    assert all(-1 <= x <= plan.width + 1 and -1 <= y <= plan.height + 1 for x, y in points)
    assert all(len(set(wall.points)) > 1 for wall in plan.walls)
    assert all(0 <= x < plan.width and 0 <= y < plan.height for x, y in plan.ground)
    assert plan.entrance is None or plan.entrance in plan.ground
    words = [plan.name, *(each.text for each in (*plan.notes, *plan.traps))]
    assert all(text and text.replace("\n", "").isprintable() for text in words)


@pytest.mark.parametrize("file", SAMPLES)
def test_a_mangled_file_gives_a_sound_plan_or_a_refusal(file):
    random, messages = Random(0), []
    for _ in range(200):
        try:
            check_fit_for_a_table(read(mutated(file, random)))
        except Refusal as refusal:
            messages.append(refusal.message)
    assert 0 < len(messages) < 200
    assert all(message.isprintable() for message in messages)
