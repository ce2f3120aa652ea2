"""Today's server opens what fc0c797 stored in mid-fight. `make.py` says how that was made.

The tests of one table share it, and each leaves it as those below it need it.
"""

import gzip
import json
import re
import shutil
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

import pytest
import shapely

from combat.mat.geometry.polygons import region_of
from tests.released.steps import fights_of, outcome, play, replay_of
from tests.support.clients import Seat, done, request
from tests.support.server import Server

FOLDER = Path(__file__).parent / "format_1"
RULES = "standard", "ffd6", "duel"
BY_ID = {
    *("seats", "terrain", "walls", "tokens", "areas", "pending", "prompts", "scenes", "library"),
    *("notes", "lights", "traps", "fixtures", "marks"),
}


@dataclass
class Opened:
    old: dict
    seats: dict

    @property
    def gm(self):
        return self.seats["GM"]

    def look_at(self, scene):
        self.gm.do("view_scene", scene=scene)
        return self.gm.view()


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(f"{rules}_{source}", marks=marks)
        for rules in RULES
        for source, marks in (("data", pytest.mark.sqlite), ("export", pytest.mark.slow))
    ],
)
def stored(request):
    return request.param


@pytest.fixture(scope="module")
def table(stored, server, tmp_path_factory):
    """For tests that send no command, not even `view_scene`."""
    yield from opened(stored, server, tmp_path_factory.mktemp(stored))


@pytest.fixture
def own_table(stored, server, tmp_path):
    yield from opened(stored, server, tmp_path)


def opened(stored, server, folder):
    rules, source = stored.split("_")
    old = json.loads(gzip.decompress((FOLDER / f"{rules}.json.gz").read_bytes()))
    archive = FOLDER / f"{stored}.zip"
    if source == "export":
        yield Opened(old, imported(server, archive.read_bytes()))
        return
    shutil.unpack_archive(archive, folder / "data")
    with Server(folder) as own:
        keys = old["seats"].items()
        yield Opened(old, {name: Seat(own, old["table"], **key) for name, key in keys})
    assert "Traceback" not in own.output, own.output


def imported(server, export):
    made = done(request(server, "POST", "/api/imports", files={"file": ("table.zip", export)}))
    keys = {"GM": made["key"]} | {each["name"]: each["key"] for each in made["players"]}
    return {name: Seat(server, made["table"], key) for name, key in keys.items()}


def differences(old, new, path=()):
    """Where `new` lacks or alters what `old` has. It may have more fields, but no more entities."""
    if isinstance(old, dict) and isinstance(new, dict):
        if len(path) == 1 and path[0] in BY_ID and old.keys() != new.keys():
            return [(path, sorted(old), sorted(new))]
        pairs = [(key, old[key], new.get(key, "(missing)")) for key in old]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = zip(range(len(old)), old, new, strict=True)
    else:
        return [] if old == new else [(path, old, new)]
    return [each for key, a, b in pairs for each in differences(a, b, (*path, key))]


def assert_shows(view, old, but=()):
    found = differences({name: old[name] for name in old if name not in (*but, "sight")}, view)
    # Its keys and corners were never documented, but only the ground that it covers.
    now, then = (shapely.union_all([*map(region_of, it["sight"].values())]) for it in (view, old))
    assert now.is_empty == then.is_empty
    assert now.is_empty or (now ^ then).buffer(-0.01).is_empty
    assert [each for each in found if not is_intended(*each)] == []


def is_intended(path, old, new):
    match path:
        case ("tokens", _, "buttons", *_) | ("table", "free_area", *_):  # never documented
            return True
        case ("pending", _, "rows") | ("fixtures", _, "buttons", _, "preview"):  # nor these
            return not old
        # A hazard's `rolls` and `check` have become lists, from which its note is worded.
        case ("fixtures", _, "details", "rolls" | "check"):
            return new == old.lower().split(", ")
        case ("fixtures", _, "note"):
            return new == old.replace("attack", "attacks")
        # A choice adds what it costs in Essence, or that its cover may dive away.
        case ("prompts", _, "choices", *_, "detail"):
            added = new.removeprefix(old)
            return new.startswith(old) and added.endswith((" Essence", "the cover may dive away"))
        # So Active Defence's card has the cost nowhere else, and it names the skill to propose.
        case ("prompts", _, "text"):
            return new == re.sub(r"Defending costs 1 of (.*)\.", r"\1 left to defend with.", old)
        case ("prompts", _, "inputs", 0, "options", 1, 1):
            return (old, new) == ("Blur: +2, 2 Essence in all", "Blur: +2")
        case ("prompts", _, "choices", 3, "label"):
            return (old, new) == ("Propose another skill", "Endurance")
        case ("prompts", _, "choices", 3, "inputs"):
            return [each["name"] for each in old] == ["skill", "reason"] and new in ([], old[1:])
    return False


def patched(view, patch):
    """As docs/api.md tells a client to."""
    assert patch["from"] == view["seq"]
    view = view | {"seq": patch["to"]}
    for section, key, value in patch["changes"]:
        if key is None:
            view[section] = value
        elif value is None and section != "turn":
            view[section] = {each: kept for each, kept in view[section].items() if each != key}
        else:
            view[section] = view[section] | {key: value}
    return view


def assert_plays(table, steps):
    for number, step in enumerate(steps):
        recorded = {"result": step["result"], "outcome": step["outcome"]}
        assert differences(recorded, play(table.seats, step)) == [], (number, step["send"])


def test_each_seat_is_shown_what_it_was(table):
    assert table.seats.keys() == table.old["shown"].keys()
    for name, shown in table.old["shown"].items():
        assert_shows(table.seats[name].view(), shown["view"])


def test_a_token_keeps_its_picture(table):
    ann = table.seats["Ann"]
    [picture] = filter(None, (token["picture"] for token in ann.view()["tokens"].values()))
    assert ann.call("GET", f"pictures/{picture}").content[8:12] == b"WEBP"


def test_each_fight_replays_up_to_the_present(own_table):
    table, ends = own_table, []
    for name, shown in table.old["shown"].items():
        seat = table.seats[name]
        assert differences(shown["fights"], fights_of(seat)) == []
        for fight, turns in zip(shown["fights"], shown["turns"], strict=True):
            replay = replay_of(seat, fight)
            assert differences(turns, replay["turns"]) == []
            end = reduce(patched, replay["steps"], replay["view"])
            assert (end["turn"] is None) == fight["over"]
            if not fight["over"]:
                ends.append((seat, end))
    for seat, end in ends:
        now = table.look_at(end["scene"]["id"]) if seat is table.gm else seat.view()
        # A replay's prompts have no choices, and it has no buttons for undo.
        assert_shows(now, end, but=["seq", "you", "log"])


def test_the_old_commands_are_undone_and_redone(own_table):
    table = own_table
    gm, undone = table.gm, table.old["undone"]
    gm.do("redo")
    assert outcome(gm.view()) == table.old["redone"]
    # An action and its answers are now one step, so some of the old steps are passed over.
    old_steps, now, count = iter(undone), None, 0
    while now != undone[-1]:
        gm.do("undo", anyone=True)
        now, count = outcome(gm.view()), count + 1
        assert now in old_steps, count
    for _ in range(count - 1):
        gm.do("redo")
    for scene, view in table.old["scenes"].items():
        assert_shows(table.look_at(scene), view, but=["seq", "you", "log"])


def test_each_scene_is_as_it_was_and_plays_on_rewinds_and_exports_again(own_table, server):
    """Each part starts from what the last left, and workers may take tests in any order."""
    table = own_table
    for scene, view in table.old["scenes"].items():
        assert_shows(table.look_at(scene), view, but=["seq"])
    assert_plays(table, table.old["played"])
    assert_plays(table, table.old["rewound"])
    export = table.gm.call("GET", "export").raise_for_status().content
    for name, seat in imported(server, export).items():
        assert_shows(seat.view(), table.seats[name].view())
