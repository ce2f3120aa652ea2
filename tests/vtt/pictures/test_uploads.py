"""Uploads, and who may fetch what of them."""

import json
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.support.clients import PATIENCE, Browser, Seat, done, message, refusal, request
from tests.support.uploads import CAVE, picture_of, send_along, tile, upload, uvtt
from tests.vtt.pictures.samples import (
    BLUE,
    GREEN,
    RED,
    WHITE,
    decoded,
    encoded,
    near,
    noise,
)

MIB = 1024 * 1024


def stored(server):
    data = server.folder / "data"
    # Django removes a request's own files only after it has answered.
    kept = (path for path in data.rglob("*") if path.parent != data / "uploads")
    lasting = ("sqlite3", ".lock")
    return {p for p in kept if p != data / "pictures" and not any(s in p.name for s in lasting)}


def test_a_picture_becomes_a_scene_that_only_the_gm_sees(gm, player):
    before = player.view()
    with gm.socket() as own, player.socket() as other:
        made = done(upload(gm, CAVE))
        shares = [news["share"] for news in own.news("progress")]
        assert not other.news("progress")
    assert shares == [0, 0.64, 1]
    scene = gm.view()["scene"]
    assert (scene["id"], scene["width"], scene["height"]) == (made["scene"], 30, 20)
    assert "30 × 20" in made["warnings"][0]
    assert player.view() | {"seq": 0} == before | {"seq": 0}

    picture = picture_of(gm)
    whole = decoded(tile(gm, picture).content)
    assert whole.shape == (200, 300, 3)
    corners = whole[0, 0], whole[0, -1], whole[-1, 0], whole[-1, -1]
    assert all(map(near, corners, (RED, GREEN, BLUE, WHITE)))
    assert decoded(tile(gm, picture, "0/2/1").content).shape == (288, 176, 3)
    for place in ("3/0/0", "0/3/0", "0/0/2", f"{'9' * 30}/0/0"):
        assert refusal(tile(gm, picture, place)) == (404, "not_found")
    assert tile(player, picture).text == tile(player, "nothing").text
    assert refusal(tile(player, picture)) == (404, "not_found")
    assert refusal(upload(player, CAVE)) == (403, "forbidden")
    send_along(gm, player)
    assert tile(player, picture).content == tile(gm, picture).content


@pytest.mark.slow
def test_a_large_upload_survives_a_killed_server(own_server):
    gm = Seat.at_new_table(own_server)
    content = encoded(noise(1000, 900))
    assert len(content) > 2 * MIB
    done(upload(gm, content))
    before = tile(gm, picture_of(gm), "0/1/1").content
    own_server.restart()
    assert tile(gm, picture_of(gm), "0/1/1").content == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (encoded(noise(600, 1200))[:-900_000], "PNG picture is damaged"),
        (b"8BPS" + bytes(20), "Photoshop"),
        (b'{"name": "shopping"}', "not a map"),
        (b"", "empty"),
    ],
    ids=["cut short", "another format", "foreign", "empty"],
)
def test_a_bad_file_leaves_the_table_and_the_disk_as_they_were(server, gm, content, cause):
    before = gm.view(), stored(server)
    answer = upload(gm, content)
    assert refusal(answer) == (400, "invalid")
    assert cause in answer.json()["error"]["message"]
    assert (gm.view(), stored(server)) == before


def test_a_picture_that_its_command_refuses_is_not_kept(server, gm, player):
    token = gm.add_token(owner=player.view()["you"]["seat"])
    gm.do("configure", paused=True)
    before = stored(server)
    assert refusal(upload(player, CAVE, route=f"tokens/{token}/picture")) == (409, "paused")
    assert stored(server) == before


def test_an_upload_needs_one_file_within_its_limit(gm):
    assert refusal(gm.call("POST", "maps", json={})) == (400, "invalid")
    assert refusal(gm.call("POST", "maps", files=[("file", CAVE)] * 2)) == (400, "invalid")
    large = upload(gm, bytes(21 * MIB), route=f"tokens/{gm.add_token()}/picture")
    assert refusal(large) == (413, "too_large")
    assert "20 MiB" in large.text
    assert request(gm.server, "POST", "/tables", files={"file": bytes(MIB)}).status_code == 413


def test_an_upload_past_every_limit_is_refused_before_it_is_sent(server, gm):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
        headers = gm.headers | {"Content-Length": str(401 * MIB)}
        connection.request("POST", f"/api/tables/{gm.table}/maps", headers=headers)
        answer = connection.getresponse()
        assert (answer.status, json.load(answer)["error"]["code"]) == (413, "too_large")


def test_a_map_with_an_unreadable_picture_brings_its_walls(server, gm):
    before = stored(server)
    made = done(upload(gm, uvtt(CAVE[:200]), "halls.dd2vtt"))
    assert any("without its picture" in warning for warning in made["warnings"])
    assert gm.view()["scene"]["backdrop"] is None
    assert len(gm.view()["walls"]) == 1
    assert stored(server) == before


def test_two_pictures_that_differ_behind_a_wall_give_a_player_the_same_tiles(server):
    places = ("0/0/0", "0/1/0", "1/0/0")
    seen, whole = [], []
    for seed in (1, 2):
        pixels = noise(640, 512)
        pixels[:, 330:] = noise(310, 512, seed)  # from 0.16 of a cell past the wall
        gm = Seat.at_new_table(server)
        player = gm.invite_player()
        done(upload(gm, uvtt(encoded(pixels)), "halls.dd2vtt"))
        send_along(gm, player)
        gm.add_token("Mira", owner=player.view()["you"]["seat"])
        seen.append([tile(player, picture_of(gm), place).content for place in places])
        whole.append([tile(gm, picture_of(gm), place).content for place in places])
    assert seen[0] == seen[1]
    assert all(first != second for first, second in zip(*whole, strict=True))
    assert (decoded(seen[0][0])[:, :320] == decoded(whole[0][0])[:, :320])[8:-8, 8:].all()


def test_a_browser_checks_a_kept_tile_and_the_gm_can_look_as_a_player(server, gm, player):
    done(upload(gm, uvtt(CAVE), "halls.dd2vtt"))
    send_along(gm, player)
    seat = player.view()["you"]["seat"]
    path = f"/t/{gm.table}/pictures/{picture_of(gm)}/2/0/0"
    hers, his = Browser(server).sit(player), Browser(server).sit(gm)
    dark = hers.get(path)
    assert dark.headers["cache-control"] == "private, no-cache"
    assert his.get(path, params={"as": seat}).content == dark.content != his.get(path).content
    kept = {"If-None-Match": dark.headers["etag"]}
    assert hers.get(path, headers=kept).status_code == 304
    gm.add_token("Mira", owner=seat)
    assert near(decoded(hers.get(path, headers=kept).content)[20, 20], RED)
    assert hers.get(path, params={"as": gm.view()["you"]["seat"]}).status_code == 403
    assert Browser(server).get(path).status_code == 403
    assert his.client.post(f"/t/{gm.table}/maps", files={"file": CAVE}).status_code == 403


def test_a_tokens_picture_is_known_only_with_the_token(gm, player):
    ogre = gm.add_token("Ogre", hidden=True)
    route = f"tokens/{ogre}/picture"
    picture = done(upload(gm, CAVE, route=route))["picture"]
    assert gm.view()["tokens"][ogre]["picture"] == picture
    assert refusal(player.call("GET", f"pictures/{picture}")) == (404, "not_found")
    assert refusal(upload(player, CAVE, route=route)) == (404, "not_found")
    gm.do("edit_token", token=ogre, hidden=False)
    assert decoded(player.call("GET", f"pictures/{picture}").content).shape == (384, 384, 3)
    assert refusal(upload(player, CAVE, route=route)) == (403, "forbidden")
    for kind in ("set_token_picture", "edit_token"):
        assert refusal(gm.send(message(kind, token=ogre, picture=picture))) == (400, "invalid")
    gm.do("save_token", token=ogre)
    gm.do("remove_token_picture", token=ogre)
    assert refusal(player.call("GET", f"pictures/{picture}")) == (404, "not_found")
    assert gm.call("GET", f"pictures/{picture}").status_code == 200
