"""The GM imports a map, draws a lair onto it and hides an ogre there."""

import re

import numpy as np
import pytest

from tests.browser.journeys.hall import DEN, DOOR, add_token, hall_file
from tests.browser.mapping import shows, stroke
from tests.browser.recorder import Recorder
from tests.vtt.pictures.samples import BLUE, RED, decoded

EVERY_TRACE = {"name", "id", "icon", "icon request", "position", "picture"}


def lay_ambush(server, new_screen, fog):
    """Ana watches from the hall throughout, then walks to the door and looks everywhere."""
    gm = new_screen().start_table(server.url)
    gm.tool("map")
    with gm.page.expect_file_chooser() as chooser:
        gm.click("Choose a picture or map file")
    chooser.value.set_files(hall_file())
    gm.until("state.view.scene.backdrop")
    if fog != "By sight":  # which is how a map with walls arrives
        gm.tool("fog")
        gm.click(fog, "radio")
    ana = new_screen().join(gm.invite(), "Ana")
    recorder = Recorder(ana)
    add_token(gm, "Mira", (7, 6), ana.view["you"]["seat"])
    shows(ana, (4, 4), RED)
    ana.click("Tokens", "tab")

    gm.tool("room")
    stroke(gm, (10, 4), (15, 8))
    gm.tool("door")
    stroke(gm, DOOR)
    add_token(gm, "Ogre", DEN)
    assert gm.token("Ogre")["icon"] == "ogre"

    ana.drag((7, 6), (9, 6))
    gm.token_is("Mira", at=[9, 6])
    look_everywhere(ana, recorder)
    ana.page.reload()
    ana.seated()
    shows(ana, (4, 4), RED)
    look_everywhere(ana, recorder)
    for part in ("", "/tokens", "/sheet", "/settings", "/invite"):
        page = f"/t/{ana.page.url.rsplit('/', 1)[1]}{part}"
        assert any(url.partition("?")[0].endswith(page) for url in recorder.addresses), page
    assert recorder.tiles
    return gm, ana, recorder


def look_everywhere(ana, recorder):
    for tab in ("Sheet", "Settings", "Log", "Tokens"):
        ana.click(tab, "tab")
        recorder.settle()
    ana.click("My seat")
    ana.expect("#dialog").to_be_visible()
    ana.page.keyboard.press("Escape")
    recorder.settle()


def traces(gm, recorder):
    ogre = gm.id_of("Ogre")
    text, tiles = recorder.text, map(decoded, recorder.tiles)
    found = {
        "name": "Ogre" in text,
        "id": ogre in text,
        # Every sheet lists all the icons, so the bare word tells nothing.
        "icon": re.search(r'"icon": ?"ogre"', text),
        "icon request": any(url.endswith("/ogre.svg") for url in recorder.addresses),
        "position": re.search(rf"\[{DEN[0]}, ?{DEN[1]}\]", text),
        "picture": any((np.abs(tile - np.array(BLUE)).max(axis=2) < 40).any() for tile in tiles),
    }
    return {trace for trace, present in found.items() if present}


@pytest.mark.journey
def test_a_players_traffic_has_no_trace_of_the_ogre_until_they_open_the_door(server, new_screen):
    gm, ana, recorder = lay_ambush(server, new_screen, "By sight")
    assert traces(gm, recorder) == set()

    with ana.page.expect_response("**/icons/ogre.svg"), ana.page.expect_response("**/pictures/**"):
        ana.tap(DOOR)
    ana.token_is("Ogre", at=list(DEN))
    ana.sees("Ogre")
    ana.expect(".roster").to_contain_text("Ogre")
    recorder.settle()
    assert traces(gm, recorder) == EVERY_TRACE


def test_with_the_fog_off_the_same_recording_has_every_trace(server, new_screen):
    gm, _, recorder = lay_ambush(server, new_screen, "Off")
    assert traces(gm, recorder) == EVERY_TRACE
