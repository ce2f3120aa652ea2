"""A spectator's screen, as a TV or a stream shows it."""

import pytest

from tests.browser.screen import TV
from tests.browser.shared_screen import set_up, spectator_link, switch_on
from tests.browser.steps import names, send


@pytest.fixture
def room(server, new_screen):
    gm = new_screen().start_demo(server.url)
    send(gm, "resize_scene", right=80)
    return gm, switch_on(new_screen(TV), spectator_link(gm))


def shows(point):
    """An expression for `until`."""
    return f"""Promise.all([import('/static/js/core/camera.js'),
        import('/static/js/core/boxes.js')])
        .then(([{{screenBox}}, {{holds}}]) => holds(screenBox(), {list(point)}))"""


@pytest.mark.quick
def test_it_has_the_partys_view_no_controls_and_follows_the_action(room):
    gm, tv = room
    assert "Lurker" not in names(tv)
    tv.expect(".zoom").to_have_css("opacity", "0")
    for control in (".rail", "#actions", "#side", "#invite"):
        tv.expect(control).to_be_hidden()
    tv.until("state.camera.scale > 50")

    send(gm, "place", token=gm.id_of("Lurker"), to=[60, 5])
    send(gm, "say", text="Something stirs")
    tv.expect("#ticker").to_contain_text("Something stirs")
    tv.rest()
    assert tv.read(shows((4, 7)))
    assert not tv.read(shows((60, 5)))
    send(gm, "place", token=gm.id_of("Mira"), to=[90, 5])
    tv.until(shows((90, 5)))


def test_it_shows_every_line_of_a_blast(room):
    gm, tv = room
    blast = {"centre": [12, 7], "radius_ft": 60, "ignores_cover": True, "name": "Meteor"}
    send(gm, "blast", difficulty=30, damage="1", **blast)
    send(gm, "answer_all")
    tv.expect("#ticker li >> nth=5").to_be_visible()
    tv.expect("#ticker li >> nth=0").to_contain_text("Meteor")


def test_it_follows_the_gms_camera_until_the_gm_stops_that(room):
    gm, tv = room
    set_up(tv, "The GM’s camera")
    tv.page.keyboard.press("Escape")

    def look_at(point):
        gm.read(
            f"""import('/static/js/core/camera.js')
                .then(({{hold, screenCentre}}) => hold({list(point)}, screenCentre(), 60))"""
        )

    look_at((80, 8))
    tv.until(shows((80, 8)))
    tv.rest()
    assert not tv.read(shows((4, 7)))
    gm.click("Let shared screens follow your camera")
    look_at((4, 7))
    gm.rest()
    assert not tv.read(shows((4, 7)))
    gm.click("Let shared screens follow your camera")
    tv.until(shows((4, 7)))


def test_at_life_size_a_cell_is_an_inch_and_stays_under_its_miniature(room):
    gm, tv = room
    set_up(tv, "Life size, for miniatures")
    tv.page.get_by_label("Screen’s diagonal, in inches").fill("40")
    tv.page.keyboard.press("Escape")
    inch = 55.1  # 1920 by 1080 pixels are 2203 across the diagonal
    tv.until(f"state.camera.scale === {inch}")
    tv.page.keyboard.press("+")
    tv.rest()
    before = tv.read("state.camera")

    send(gm, "place", token=gm.id_of("Mira"), to=[90, 5])
    tv.until(shows((90, 5)))
    tv.rest()
    after = tv.read("state.camera")
    assert after["scale"] == before["scale"] == inch
    cells = after["x"] - before["x"]
    assert cells == pytest.approx(round(cells))

    set_up(tv, "Nothing")
    tv.page.reload()
    tv.seated().until(f"state.camera.scale === {inch}")
    assert tv.read("state.camera") == pytest.approx(after)
