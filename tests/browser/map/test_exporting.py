import json
from base64 import b64decode

import numpy as np

from tests.browser.mapping import CAVE, drop
from tests.support.clients import Seat, done
from tests.support.uploads import upload
from tests.vtt.pictures.samples import BLUE, GREEN, RED, WHITE, decoded, near


def saved(gm, label):
    with gm.page.expect_download() as download:
        gm.page.locator("#exporting").get_by_role("button", name=label).click()
    return download.value.path().read_bytes()


def open_dialog(gm):
    gm.click("Scenes", role="tab")
    gm.page.locator(".export-scene").click()
    gm.page.get_by_label("Pixels to a cell").select_option("50")


def cell(pixels, x, y):
    return pixels[y * 50 : (y + 1) * 50, x * 50 : (x + 1) * 50, :3].astype(int)


def test_a_scene_is_saved_for_the_gm_for_players_and_for_another_tabletop(server, new_screen):
    seat = Seat.at_new_table(server, width=16, height=10)
    ana = seat.invite_player()
    seat.do("add_wall", points=[[8, 0], [8, 10]])
    seat.do("add_token", name="Mira", at=[2, 2], owner=ana.seat)
    seat.do("add_prop", kind="tree", at=[12.5, 5.5])
    seat.do("configure", fog="sight")
    gm = new_screen().sit(seat)
    open_dialog(gm)
    plain = decoded(saved(gm, "all of it"))
    assert plain.shape[:2] == (500, 800)

    seat.do("add_opening", points=[[8, 4], [8, 5]], kind="secret_door")
    seat.do("add_trap", cells=[[4, 6]])
    own, players, explored = (decoded(saved(gm, it)) for it in ("GM’s", "all of it", "explored"))
    assert np.array_equal(players, plain)
    for secret in (8, 4), (4, 6):
        assert np.abs(cell(own, *secret) - cell(players, *secret)).max() > 40
    assert not explored[:, 450:, :3].any()
    assert cell(explored, 4, 4).mean() > 60

    file = saved(gm, "Universal VTT")
    assert decoded(b64decode(json.loads(file)["image"])).shape[:2] == (500, 800)
    walls = sorted((it["points"], it["kind"]) for it in gm.view["walls"].values())
    done(upload(seat, file, "Back.dd2vtt"))
    assert sorted((it["points"], it["kind"]) for it in seat.view()["walls"].values()) == walls


def test_a_bought_picture_is_saved_whole_whatever_is_on_the_screen(server, new_screen):
    gm = new_screen().start_table(server.url)
    drop(gm, (5, 5), "Cave 24x16.png", CAVE)
    gm.until("state.view.scene.backdrop")
    open_dialog(gm)
    pixels = decoded(saved(gm, "all of it"))
    corners = [cell(pixels, *at)[25, 25] for at in ((0, 0), (23, 0), (0, 15), (23, 15))]
    assert all(map(near, corners, [RED, GREEN, BLUE, WHITE]))
