"""Heroes, libraries and scenes as files, on the real server and through its reader."""

import json
from codecs import BOM_UTF8
from functools import partial

import pytest

from combat.refusal import Refusal
from combat.rules import listed
from tests.support.clients import Seat, done, refusal
from tests.support.game import Game
from tests.support.uploads import CAVE
from tests.vtt.archive.bundle_files import HERO, LIBRARY, SCENE, saved, send_bundle
from tests.vtt.archive.campaigns import ROOM, VERSION_1, pictures, send_import, unzipped, zipped
from tests.vtt.pictures.samples import RED, decoded, near
from vtt.archive.bundle_reading import read_bundle
from vtt.archive.bundles import file_name
from vtt.archive.guarded import Budget
from vtt.archive.layout import HERO_BYTES


def test_the_files_of_version_1_are_added_with_their_pictures_and_saved_again(server):
    gm = Seat.at_new_table(server, rules="fifth")
    ana, ben = gm.invite_player("Ana"), gm.invite_player("Ben")
    hero = done(send_bundle(ana, HERO.read_bytes()))["id"]
    mira = ben.view()["tokens"][hero]
    assert (mira["name"], mira["players"]) == ("Mira", [ana.seat])
    assert near(decoded(ben.call("GET", f"pictures/{mira['picture']}").content)[9, 9], RED)
    assert refusal(ben.call("GET", f"tokens/{hero}/bundle")) == (403, "forbidden")
    again = ana.call("GET", f"tokens/{hero}/bundle")
    assert again.headers["content-disposition"] == 'attachment; filename="Mira (hero).battlemat"'
    twin = done(send_bundle(ben, again.content))["id"]
    tokens = gm.view()["tokens"]
    assert tokens[twin]["sheet"] == tokens[hero]["sheet"] == {"hero_class": "wizard", "level": 3}
    assert tokens[twin]["picture"] != tokens[hero]["picture"]

    assert len(done(send_bundle(gm, LIBRARY.read_bytes()))["ids"]) == 1
    seen = ana.view()
    scene = done(send_bundle(gm, SCENE.read_bytes()))["scene"]
    view = gm.view()
    tile = f"pictures/{view['scene']['backdrop']['picture']}/0/0/0"
    assert near(decoded(gm.call("GET", tile).content)[9, 9], RED)
    [prop] = view["props"].values()
    assert gm.call("GET", f"pictures/{prop['picture']}").status_code == 200
    assert ana.view() | {"seq": 0} == seen | {"seq": 0}
    assert refusal(ana.call("GET", tile)) == (404, "not_found")

    other = Seat.at_new_table(server, rules="duel")
    made = done(send_bundle(other, saved(gm, f"scenes/{scene}")))
    assert made["lost"][0]["name"] == "Goblin Warrior"
    other.do("undo")
    assert other.view()["scene"]["name"] == "Scene 1"


def test_a_refused_file_leaves_nothing(server):
    gm = Seat.at_new_table(server)
    ana, before = gm.invite_player(), gm.view()
    assert refusal(send_bundle(ana, SCENE.read_bytes())) == (403, "forbidden")
    assert refusal(gm.call("GET", "library/bundle")) == (404, "not_found")
    assert "drop it on the mat" in send_import(server, HERO.read_bytes()).text
    assert gm.view() == before
    gm.do("configure", paused=True)
    assert refusal(send_bundle(ana, HERO.read_bytes())) == (409, "paused")
    assert not list(pictures(gm).glob("*"))


def read_in(folder, content, room=ROOM):
    game = Game(rules="fifth")
    (source := folder / "sent").write_bytes(content)
    budget = Budget(room, lambda share: None, timed=False)
    return read_bundle(source, folder, game.state.table, game.gm.vantage.seat, budget)


FILES = unzipped(SCENE.read_bytes())
TILE = next(name for name in FILES if name.endswith(".png"))


def changed(name, **fields):
    return zipped(FILES | {name: json.dumps(json.loads(FILES[name]) | fields)})


contents, manifest = partial(changed, "contents.json"), partial(changed, "manifest.json")


def with_first(collection, times=1, **fields):
    held = json.loads(FILES["contents.json"])["entities"]
    return contents(entities=held | {collection: [held[collection][0] | fields] * times})


REFUSED = {
    "a whole table": VERSION_1.read_bytes(),
    "To add a map": CAVE,
    "such as a Foundry actor": b'{"name": "Mira", "type": "character"}',
    "That saved hero, library or scene is damaged. The file is cut short": SCENE.read_bytes()[:-40],
    "no manifest.json of a Battlemat hero": zipped({"map.png": CAVE}),
    "another zip inside": zipped({"Vault (scene).battlemat": SCENE.read_bytes()}),
    "leads out of it": zipped(FILES | {"../evil": b""}),
    "A newer Battlemat made": manifest(version=2),
    "A newer Battlemat made that saved scene": contents(format=99),
    "A newer version of its rule set": contents(rules_version=99),
    "no such field": with_first("walls", colour="red"),
    "should hold a hero": manifest(kind="hero"),
    "does not hold one scene": with_first("scenes", 0),
    "two things with one id": with_first("walls", 2),
    "no contents.json": zipped({"manifest.json": FILES["manifest.json"]}),
    "not JSON": zipped(FILES | {"contents.json": b"{"}),
    "manifest.json cannot be read. It is not JSON": zipped(FILES | {"manifest.json": b"{"}),
    "nested at most": contents(facts=json.loads("[" * 40 + "]" * 40)),
    "seats: there is no": contents(entities={"seats": [{"id": "a"}]}),
    "scenes.width": with_first("scenes", width=10**6),
    "off the map": with_first("tokens", at=[400, 400]),
    "ac: should be": with_first("tokens", sheet={"ac": "high"}),
    "tokens.picture": with_first("tokens", picture="../../secret_key"),
    "not the picture": zipped(FILES | {TILE: b"<svg/>"}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, cause):
    with pytest.raises(Refusal, match=cause):
        read_in(tmp_path, REFUSED[cause])


def test_a_file_that_unpacks_to_too_much_is_refused(tmp_path):
    with pytest.raises(Refusal, match="at most 8 MiB"):
        read_in(tmp_path, zipped(FILES | {"padding": bytes(HERO_BYTES)}), HERO_BYTES)


def test_one_that_a_mac_zipped_again_reads_the_same(tmp_path):
    text = BOM_UTF8 + json.dumps(json.loads(FILES["contents.json"]), indent=2).encode()
    files = FILES | {"contents.json": text.replace(b"\n", b"\r\n"), ".DS_Store": b"\0"}
    remade = {f"Vault/{name}": each for name, each in files.items()}
    remade |= {f"__MACOSX/Vault/._{name}": b"\0" for name in files}
    one, other = (read_in(tmp_path, each) for each in (zipped(remade), SCENE.read_bytes()))
    assert (one.bundle, one.pictures.keys()) == (other.bundle, other.pictures.keys())


def test_a_name_makes_a_safe_file_name():
    assert file_name('../a\\b:"c"\u202e?', "hero") == "-.-a-b--c-- (hero).battlemat"
    assert len(file_name("🐉" * 80, "library").encode()) <= 255


@pytest.mark.parametrize("rules", list(listed()))
def test_a_library_of_any_rules_is_added_to_its_own_table(server, rules):
    gm = Seat.at_new_table(server, rules=rules, demo=True)
    gm.do("save_token", token=next(iter(gm.view()["tokens"])))
    assert done(send_bundle(gm, saved(gm, "library")))["ids"]
