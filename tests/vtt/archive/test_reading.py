"""What an import accepts and refuses, without a server."""

import json
import struct
import zlib
from base64 import b64encode
from codecs import BOM_UTF8
from collections import Counter
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest

from combat.refusal import Refusal
from combat.table.storage import codec
from tests.fuzz import archive as fuzz
from tests.support.game import Game
from tests.support.replays import skirmish
from tests.vtt.archive.campaigns import (
    VERSION_1,
    files_of_game,
    random_game,
    read_in,
    records_in,
    snapshot,
    unzipped,
    with_records,
    zipped,
)
from tests.vtt.pictures.samples import encoded, quartered
from vtt.archive import layout, unzipping

FILES = unzipped(VERSION_1.read_bytes())
TILE = next(name for name in FILES if name.endswith("0-0-0.png"))
PORTRAIT = next(name for name in FILES if name.endswith(".webp"))
HISTORY = FILES["history.jsonl"]


@pytest.fixture
def refused(tmp_path):
    def read(content):
        with pytest.raises(Refusal) as caught:
            read_in(tmp_path, zipped(content) if isinstance(content, dict) else content)
        return caught.value.message

    return read


def with_manifest(**fields):
    return FILES | {"manifest.json": json.dumps(json.loads(FILES["manifest.json"]) | fields)}


def forged(collection, fields):
    """With the last form of the latest entity of a collection changed, or dropped."""
    records = records_in(FILES)
    changes = [change for each in records for change in each["changes"] if change[0] == collection]
    *key, _, last = changes[-1]
    after = fields and last | fields
    entry = records[-1] | {"seq": len(records) + 1, "changes": [[*key, last, after]]}
    return with_records(FILES, [*records, entry])


@pytest.mark.parametrize("kind", ["fight", "maps", "ffd6", "duel"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_whatever_play_makes_comes_through_unchanged(tmp_path, kind, seed):
    game = random_game(kind, seed, steps=50)
    assert snapshot(read_in(tmp_path, zipped(files_of_game(game)))) == snapshot(game.state)


@pytest.mark.parametrize("rules", ["standard", "ffd6", "duel"])
def test_a_demo_comes_through_unchanged(tmp_path, rules):
    game = Game(rules=rules, demo=True)
    assert snapshot(read_in(tmp_path, zipped(files_of_game(game)))) == snapshot(game.state)


def deflated(text):
    return {"of": [], "deflated": b64encode(zlib.compress(text)).decode()}


BAD_EDITS = [
    ("does not fit", [["nonsense", 1, 2]]),
    ("does not fit", [["slots", 4, [], []]]),
    ("does not fit", [["slots", -1, [], []]]),
    ("does not fit", [["slots", 10**30, [], []]]),
    ("does not fit", [["slots", 0, 1, 0, [], []]]),
    ("does not fit", [["done", 0, [], "abc"]]),
    ("does not fit", [["done", 0, ["a"] * 9, []]]),
    ("does not fit", [["round", 0, [], [1]]]),
    ("does not fit", [["round", "AAAA"]]),
    ("does not fit", [["round"]]),
    ("does not fit", 7),
    ("does not follow", [["round", 5, 6]]),
    ("does not follow", [["slots", 0, [{"id": "a", "token": "b", "initiative": 1}], []]]),
    ("Fight.round", [["round", 1, "two"]]),
]
BAD_CHANGES = [
    ("does not fit", [["fights", "nowhere", [["round", 1, 2]]]]),
    ("damaged, or too long", deflated(b"[" + b" " * 10**7 + b"]")),
    ("damaged, or too long", deflated(b"[NaN]")),
    ("damaged, or too long", deflated(b"{}")),
    ("damaged, or too long", {"deflated": deflated(b"[]")["deflated"][:-4]}),
    ("damaged, or too long", {"deflated": 7}),
    ("damaged, or too long", {}),
    ("nested at most", deflated(b"[" * 40 + b"]" * 40)),
]


def test_a_damaged_edit_is_refused(tmp_path):
    game = skirmish()
    files, scene = files_of_game(game), game.state.stage
    records = records_in(files)

    def read(changes):
        entry = records[-1] | {"seq": len(records) + 1, "changes": changes}
        return read_in(tmp_path, zipped(with_records(files, [*records, entry])))

    sound = json.dumps([["fights", scene, [["round", 1, 2]]]])
    assert read(deflated(sound.encode())).fights[scene].round == 2
    for why, changes in BAD_CHANGES + [(why, [["fights", scene, it]]) for why, it in BAD_EDITS]:
        with pytest.raises(Refusal, match=why):
            read(changes)


def in_notepad(text):
    return BOM_UTF8 + text.replace(b"\n", b"\r\n") + b"\r\n"


RESAVED = {
    "in a folder, on a Mac": {"The Vault/": b"", "The Vault/pictures/.DS_Store": b"\0"}
    | {f"The Vault/{name}": content for name, content in FILES.items()}
    | {"__MACOSX/The Vault/._manifest.json": b"\0\5", "__MACOSX/._The Vault": b"\0\5"},
    "by PowerShell": {f"a/b/{name}".replace("/", "\\"): each for name, each in FILES.items()},
    "after Notepad": FILES | {n: in_notepad(FILES[n]) for n in ("manifest.json", "history.jsonl")},
    "with no last newline, and notes": FILES | {"history.jsonl": HISTORY[:-1], "notes.txt": b"!"},
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_zip_made_again_gives_the_same_table(tmp_path_factory, how):
    first, again = tmp_path_factory.mktemp("first"), tmp_path_factory.mktemp("again")
    assert read_in(again, zipped(RESAVED[how])) == read_in(first, VERSION_1.read_bytes())
    assert (again / TILE).read_bytes() == FILES[TILE]


def without(name):
    return {other: content for other, content in FILES.items() if other != name}


LINES = HISTORY.splitlines(keepends=True)
BAD_FILES = {
    "is not a zip.*drop the file on the mat": encoded(quartered(8, 8)),
    "backup of a whole server": {"b/battlemat.sqlite3": b"", "b/secret_key": b""},
    "backup of a whole": b"SQLite format 3\0" + bytes(99),
    "no manifest.json of a Battlemat": {"manifest.json": b'{"name": "A module"}'},
    "another zip inside": {"table.zip": VERSION_1.read_bytes()},
    "cut short": VERSION_1.read_bytes()[:-100],
    "more than one manifest": FILES | {"old/manifest.json": b"{}"},
    "leads out of it": FILES | {"pictures/../../secret_key": b""},
    "leads out": FILES | {"C:\\secret_key": b""},
    "twice": FILES | {TILE.replace("/", "\\"): b""},
    "unusual compression": zipped(FILES, ZIP_BZIP2),
    "newer Battlemat made that": with_manifest(version=2, entries="are kept another way"),
    "A newer Battlemat": with_records(FILES, [{"format": codec.FORMAT + 1}]),
    "should have 10,000,000,000,000,000,000 entries": with_manifest(entries=10**19),
    "has no history.jsonl": without("history.jsonl"),
    "should have .* entries": FILES | {"history.jsonl": b"".join(LINES[:-1])},
    "Entry 2 is missing": FILES | {"history.jsonl": b"".join(LINES[:1] + LINES[2:])},
    "Line 1 of history.jsonl: It is not JSON": FILES | {"history.jsonl": b"[" * 100_000},
    "nested at most": with_records(FILES, [json.loads("[" * 40 + "]" * 40)]),
    "has no pictures/.*png": without(TILE),
    "png is not the picture": FILES | {TILE: encoded(quartered(512, 421))},
    "png is not the": FILES | {TILE: FILES[TILE][:-200]},
    "png is not": FILES | {TILE: encoded(quartered(512, 420), ".jpg")},
    "webp is not the picture": FILES | {PORTRAIT: b"<script>alert(1)</script>"},
    "at most 2 MiB": FILES | {TILE: FILES[TILE] + bytes(layout.SMALL_FILE_BYTES)},
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_wrong_file_is_refused_with_its_cause(tmp_path, cause):
    content = BAD_FILES[cause]
    with pytest.raises(Refusal, match=cause):
        read_in(tmp_path, zipped(content) if isinstance(content, dict) else content)


HUGE = {"picture": "a", "pixels": [30_000, 30_000], "size": [9, 9]}


@pytest.mark.parametrize(
    ("collection", "fields", "cause"),
    [
        ("scenes", {"width": 1000, "height": 1000}, "scenes.width"),
        ("scenes", {"backdrop": HUGE}, "larger than a map can be"),
        ("scenes", {"backdrop": HUGE | {"picture": "../a"}}, "backdrop.picture"),
        ("scenes", None, "cannot be"),
        ("tokens", {"picture": "a/b"}, "tokens.picture"),
        ("tokens", {"icon": "../../api/docs"}, "tokens.icon"),
        ("tokens", {"scene": "nowhere"}, "belongs to nothing"),
        ("tokens", {"at": [400, 0]}, "off the map"),
        ("tokens", {"max_hp": 0}, "tokens.max_hp"),
        ("tokens", {"sight_ft": 10**9}, "tokens.sight_ft"),
        ("tokens", {"id": "another"}, "another’s id"),
        ("tokens", {"wings": 2}, "newer Battlemat"),
        ("walls", {"points": [[0, 0], [1e300, 0]]}, "walls.points"),
        ("walls", {"points": [[0, 0], [19_000, 0]] * 50}, "at most 400,000 cells of wall"),
        ("known_walls", {"stretches": [[[[[0, 0], [1e30, 0]], "door"], []]]}, "stretches"),
        ("known_walls", {"stretches": [[[[[0, 0], [6, 0]], "wall"], [[0, 10**9]]]]}, "stretches"),
        ("pending", {"replies": [["a", {"choice": "stay"}]], "claims": {"a": [10**9, 0]}}, "claim"),
        ("pending", None, "prompts belongs to nothing"),
        ("pending", {"kind": "ritual"}, "pending belongs to nothing"),
        ("pending", {"details": {}}, "Its table"),
        ("seats", {"role": "spectator"}, "changes its role"),
        ("tables", {"name": "a\0b"}, "tables.name"),
        ("tables", None, "The rules change"),
    ],
)
def test_a_state_that_no_command_makes_is_refused(refused, collection, fields, cause):
    assert cause in refused(forged(collection, fields))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"role":"gm"', b'"role":"player"', "needs a GM"),
        (b'"rules":"standard"', b'"rules":"chess"', "not “chess”"),
        (b'["walls",', b'["log",', "cannot be read"),
        (b'"format":1}', b'"format":"1"}', "format must be a whole number"),
        (b'"format":1}', b'"format":1,}', "not JSON: trailing comma at column"),
        (b'"lasting":0', b'"lasting":"none"', "lasting"),
    ],
)
def test_a_history_that_no_server_wrote_is_refused(refused, old, new, cause):
    assert cause in refused(FILES | {"history.jsonl": HISTORY.replace(old, new)})


@pytest.mark.parametrize(("room", "cause"), [(2**16, "at most 4 files"), (2**20, "Unpacked")])
def test_the_room_of_a_table_bounds_a_zip(tmp_path, room, cause):
    with pytest.raises(Refusal, match=cause):
        read_in(tmp_path, zipped(FILES | {"notes.txt": bytes(2**20)}), room)


def test_a_line_is_bounded(refused, monkeypatch):
    monkeypatch.setattr(unzipping, "LINE_BYTES", 100)
    assert "A line of" in refused(FILES)


def test_a_file_is_not_unpacked_past_the_size_that_it_declares(refused):
    content = bytearray(zipped(without("history.jsonl") | {"history.jsonl": HISTORY * 50}))
    struct.pack_into("<I", content, content.rindex(b"PK\1\2") + 24, len(HISTORY))
    assert "history.jsonl cannot be unpacked" in refused(bytes(content))


def test_a_picture_that_its_server_had_lost_does_not_keep_the_table_out(tmp_path):
    files = with_manifest(pictures=[])
    assert read_in(tmp_path, zipped(files, ZIP_STORED)).table.name == "The Vault"
    assert not (tmp_path / "pictures").exists()


@pytest.mark.slow
def test_a_short_fuzz():
    outcomes = Counter(fuzz.outcome(fuzz.case(seed)) for seed in range(150))
    assert min(outcomes["refused"], outcomes["accepted"]) > 10
