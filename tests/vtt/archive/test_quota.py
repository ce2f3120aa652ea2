"""A table's share of the disk, which here is 1 MiB."""

import pytest

from tests.support.clients import Seat, done, message, refusal
from tests.support.server import Server
from tests.vtt.archive.campaigns import delete, exported, imported, pictures, upload
from tests.vtt.pictures.samples import noise

MAP = noise(512, 512)  # three quarters of the room


@pytest.fixture(scope="module")
def cramped(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("cramped"))
    server.env["VTT_TABLE_DISK_MIB"] = "1"
    with server:
        yield server


@pytest.fixture
def gm(cramped):
    gm = Seat.at_new_table(cramped)
    gm.add_token("Innkeeper", (0, 0))  # or the first map would replace the empty scene
    return gm


def lines_until_full(seat):
    said = 0
    while (answer := seat.send(message("say", text="🐉" * 2000))).is_success:
        said += 1
    assert refusal(answer) == (413, "too_large")
    return said, answer.text


def outlast_undo(gm):
    for number in range(101):
        gm.do("configure", dark=number % 2 == 0)


@pytest.mark.slow
def test_deleting_a_scene_makes_room_and_its_picture_goes_once_undo_cannot_reach_it(gm):
    home, first = gm.view()["scene"]["id"], done(upload(gm, "maps", MAP))["scene"]
    picture = gm.view()["scene"]["backdrop"]["picture"]
    ogre = gm.add_token("Ogre", (2, 2))
    gm.do("start_combat")
    began = gm.view()["seq"]
    gm.do("end_combat")
    assert "Delete a scene" in upload(gm, "maps", MAP).text
    gm.do("remove_scene", scene=first)
    second = done(upload(gm, "maps", MAP))["scene"]
    assert (pictures(gm) / picture).exists()
    gm.do("remove_scene", scene=second)
    assert "Undo can bring back" in upload(gm, "maps", MAP).text
    assert (gm.view()["scene"]["id"], len(list(pictures(gm).iterdir()))) == (home, 2)

    outlast_undo(gm)
    done(upload(gm, "maps", MAP))
    assert len(list(pictures(gm).iterdir())) == 1
    # The past is still there, without the picture.
    gm.do("rewind", to=began, scene=first)
    assert (gm.view()["scene"]["backdrop"], list(gm.view()["tokens"])) == (None, [ogre])
    again, *_ = imported(gm.server, exported(gm))
    assert again.view()["scenes"] == gm.view()["scenes"]


@pytest.mark.slow
def test_a_picture_stays_for_replays_while_there_is_room(gm):
    gm.do("remove_scene", scene=done(upload(gm, "maps", noise(64, 64)))["scene"])
    outlast_undo(gm)
    done(upload(gm, "maps", MAP))
    assert len(list(pictures(gm).iterdir())) == 2


@pytest.mark.slow
def test_a_player_has_as_much_room_at_a_full_table_which_still_exports_and_imports(gm):
    plain = Seat.at_new_table(gm.server).invite_player()
    ana, bo = gm.invite_player(), gm.invite_player("Bo")
    mira = gm.add_token("Mira", (2, 2), owner=ana.seat)
    for pixels in (MAP, noise(260, 260)):
        done(upload(gm, "maps", pixels))
    said, why = lines_until_full(gm)
    assert (said > 10, "at most 0.5 MiB" in why) == (True, True)

    done(upload(ana, f"tokens/{mira}/picture", MAP))
    assert lines_until_full(ana) == lines_until_full(plain)
    bo.do("say", text="One player fills nobody else’s part.")
    gm.do("remove_seat", seat=bo.seat)
    again, _ = imported(gm.server, exported(gm))
    assert again.view()["log"] == gm.view()["log"]
    done(delete(gm))
