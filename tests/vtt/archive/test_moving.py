"""Export and import on the real server."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count
from urllib.parse import unquote

import pytest

from tests.rules.duel.bout import DODGE
from tests.support.clients import Browser, Seat, done, refusal
from tests.support.locked_duel import PLAN, Duel, leaked
from tests.vtt.archive.campaigns import (
    VERSION_1,
    exported,
    furnished,
    imported,
    records_in,
    send_import,
    unzipped,
    upload,
    zipped,
)
from tests.vtt.pictures.samples import RED, decoded, near, quartered


def test_the_version_1_export_imports_and_its_waiting_blast_goes_off(server):
    """That file is never made again."""
    gm, ana = imported(server, VERSION_1.read_bytes())
    view = ana.view()
    tokens = {token["name"]: token for token in view["tokens"].values()}
    assert (view["table"]["name"], sorted(tokens)) == ("The Vault", ["Mage", "Mira"])
    tile = f"pictures/{view['scene']['backdrop']['picture']}/0/%d/0"
    assert near(decoded(ana.call("GET", tile % 0).content)[50, 50], RED)
    assert decoded(ana.call("GET", tile % 1).content).max() < 30  # in the fog
    assert decoded(gm.call("GET", tile % 1).content).max() > 200
    assert near(
        decoded(ana.call("GET", f"pictures/{tokens['Mira']['picture']}").content)[9, 9], RED
    )
    [prompt] = view["prompts"]
    ana.do("answer", prompt=prompt, choice="stay")
    assert [each["hp"] for each in ana.view()["tokens"].values() if each["yours"]] == [30]


def test_an_import_is_the_same_table_under_new_keys(server):
    gm, ana = furnished(server)
    gm.do("cancel")
    picture = gm.view()["scene"]["backdrop"]["picture"]
    tile = gm.call("GET", f"pictures/{picture}/0/0/0").content
    gm.do("remove_picture")
    content = exported(gm)
    everything = b"".join(unzipped(content).values())
    assert not any(secret.encode() in everything for secret in (gm.key, ana.key, gm.invite))
    assert ana.view()["log"][-1]["text"] == "GM makes an export of the table"

    new_gm, new_ana = imported(server, content)
    assert (new_gm.view(), new_ana.view()) == (gm.view(), ana.view())
    assert not {new_gm.table, new_gm.key, new_gm.invite, new_ana.key} & {
        *(gm.table, gm.key, gm.invite, ana.key)
    }
    assert unzipped(exported(new_gm))["history.jsonl"].startswith(
        unzipped(content)["history.jsonl"]
    )
    new_gm.do("undo")
    assert new_gm.call("GET", f"pictures/{picture}/0/0/0").content == tile
    assert gm.view()["scene"]["backdrop"] is None
    assert new_gm.invite_player("Bo").view()["table"]["name"] == "The Vault"


def test_a_locked_plan_travels_and_stays_secret(server):
    duel = Duel(server)
    duel.write()
    gm, ann, bo = imported(server, exported(duel.gm))
    assert leaked([gm.view(), bo.view()]) == []
    assert done(ann.ask("written", token=duel.mira))["locked"]["actions"] == PLAN
    duel.lock(gm, duel.ogre, [DODGE])
    assert "Marzipan" in leaked(bo.view())


def test_an_export_made_during_play_ends_on_its_own_notice(server):
    gm = Seat.at_new_table(server)
    ana, token = gm.invite_player(), gm.add_token()
    with ThreadPoolExecutor() as pool:
        pictured = pool.submit(upload, gm, f"tokens/{token}/picture", quartered(9, 9))
        exports = pool.submit(lambda: [exported(gm) for _ in range(4)])
        for number in count():
            ana.do("say", text=f"Line {number}")
            if exports.done():
                break
    done(pictured.result())
    assert {records_in(unzipped(each))[-1]["label"] for each in exports.result()} == {"an export"}
    assert imported(server, exports.result()[-1])[0].view()["log"][-1]["kind"] == "notice"


@pytest.mark.parametrize("name", ['Ünal’s "Keep"; <b>', "../a\\b"])
def test_the_download_is_a_plain_zip_named_after_the_table(server, name):
    response = Seat.at_new_table(server, name=name).call("GET", "export")
    assert "content-encoding" not in response.headers
    assert int(response.headers["content-length"]) == len(response.content)
    wanted = name.replace("/", "-").replace("\\", "-")
    assert wanted in unquote(response.headers["content-disposition"])


def test_only_the_gm_exports_and_a_refusal_leaves_no_line(server):
    gm = Seat.at_new_table(server)
    ana = gm.invite_player()
    before = gm.view()
    assert refusal(ana.call("GET", "export")) == (403, "forbidden")
    assert Browser(server).sit(ana).post(f"/t/{gm.table}/export").status_code == 403
    assert gm.view() == before


def test_a_refused_import_leaves_nothing(server):
    data = server.folder / "data"
    files = unzipped(VERSION_1.read_bytes())
    before = set(data.glob("pictures/*"))
    last_tile = next(name for name in files if name.endswith("1-0-0.png"))
    assert refusal(send_import(server, zipped(files | {last_tile: b"no"}))) == (400, "invalid")
    assert refusal(send_import(server, b"")) == (400, "invalid")
    assert set(data.glob("pictures/*")) == before
    assert not (data / "unfinished-import").exists()
