"""Pictures to show, on the real server: what is kept, who may fetch it, and exporting it."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.support.clients import Seat, done, refusal, request
from tests.support.server import Server
from tests.support.uploads import CAVE, upload
from tests.vtt.pictures.samples import decoded, encoded, noise, quartered
from vtt.pictures.cutting import WHOLE_BYTES, WHOLE_FILE, cut_picture


def add(seat, content=CAVE):
    return upload(seat, content, "vampire-lord.png", "pictures")


def shape(seat, picture, **params):
    return decoded(seat.call("GET", f"pictures/{picture}", params=params).content).shape[:2]


def test_it_is_served_to_those_who_were_shown_it_or_read_a_page_with_it(gm, player):
    picture = done(add(gm))["picture"]

    def is_as_none():
        real, none = (player.call("GET", f"pictures/{id}") for id in (picture, "none"))
        return (real.status_code, real.content) == (404, none.content)

    assert is_as_none()
    gm.do("show_picture", picture=picture)
    assert (shape(player, picture), shape(player, picture, size="small")) == (
        (800, 1200),
        (256, 384),
    )
    assert gm.view()["pictures"][picture]["source"] == "vampire-lord"
    assert "vampire" not in player.call("GET", "view").text
    gm.do("take_back_picture", picture=picture)
    assert is_as_none()
    gm.do("add_page", title="Notes", text=f"![](picture:{picture})", party=True)
    assert shape(player, picture) == (800, 1200)


def test_it_and_a_whole_portrait_move_with_their_table_and_are_checked(server, gm):
    ogre = gm.add_token("Ogre", hidden=True)
    done(upload(gm, CAVE, route=f"tokens/{ogre}/picture"))
    gm.do("show_picture", token=ogre)
    picture = done(add(gm))["picture"]
    export = gm.call("GET", "export").content

    def imported(content):
        return request(server, "POST", "/api/imports", files={"file": ("table.zip", content)})

    arrived = done(imported(export))
    copy = Seat(server, arrived["table"], arrived["key"])
    assert copy.view()["pictures"] == gm.view()["pictures"]
    assert [shape(copy, id) for id in copy.view()["pictures"]] == [(800, 1200)] * 2
    with ZipFile(BytesIO(export)) as good, ZipFile(spoilt := BytesIO(), "w") as bad:
        for name in good.namelist():
            bad.writestr(name, good.read(name)[: 99 if f"{picture}/whole" in name else None])
    assert "whole.webp is not the picture" in imported(spoilt.getvalue()).text


@pytest.mark.parametrize(
    ("make", "least_width"),
    [(lambda: encoded(quartered(700, 8000)), 700), (lambda: encoded(noise(2000, 1600)), 1400)],
    ids=["a scroll", "grain"],
)
def test_it_keeps_what_width_it_can_within_the_size_that_an_import_takes(
    tmp_path, make, least_width
):
    (source := tmp_path / "source").write_bytes(make())
    cut_picture(source, tmp_path, print)
    kept = (tmp_path / WHOLE_FILE).read_bytes()
    assert len(kept) <= WHOLE_BYTES
    assert decoded(kept).shape[1] >= least_width


def test_a_bad_one_changes_nothing(server, gm):
    before = gm.view()
    for content, fields in (CAVE[:150], {}), (b"<svg/>", {}), (CAVE, {"seats": "all"}):
        answer = gm.call("POST", "pictures", files={"file": ("a.png", content)}, data=fields)
        assert refusal(answer) == (400, "invalid")
    assert gm.view() == before
    assert not (server.folder / "data" / "pictures" / gm.table).exists()


@pytest.mark.slow
def test_a_player_has_a_share_of_the_disk_that_owes_nothing_to_the_gms(tmp_path):
    server, small = Server(tmp_path), encoded(quartered(40, 40))
    server.env["VTT_TABLE_DISK_MIB"] = "1"  # a player's share is one picture of two small files
    with server:
        gm = Seat.at_new_table(server)
        ana = gm.invite_player("Ana")
        done(add(gm, encoded(noise(900, 900))))
        assert "A table’s pictures" in add(gm, encoded(noise(900, 900))).json()["error"]["message"]
        first = done(add(ana, small))["picture"]
        assert "One player’s pictures" in add(ana, small).json()["error"]["message"]
        ana.do("delete_picture", picture=first)
        done(add(ana, small))
