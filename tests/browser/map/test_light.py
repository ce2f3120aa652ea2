import pytest
from playwright.sync_api import expect

from tests.browser.steps import names, send


def colour(screen, point):
    """Of the mat, once the light that was last sent is painted."""
    screen.rest()
    return screen.page.evaluate(
        """async (point) => {
            const {canvas, toScreen} = await import('/static/js/core/camera.js');
            const [x, y] = toScreen(point).map((part) => part * devicePixelRatio);
            return [...canvas.getContext('2d').getImageData(x, y, 1, 1).data.slice(0, 3)];
        }""",
        point,
    )


@pytest.fixture
def night(server, new_screen):
    """Mira and an ogre, five cells apart on a dark field."""
    gm = new_screen().start_table(server.url)
    send(gm, "add_token", name="Mira", at=[14, 10], unclaimed=True)
    send(gm, "add_token", name="Ogre", at=[19, 10])
    ana = new_screen().join(gm.invite(), "Ana")
    gm.tool("fog")
    gm.click("Dark", "radio")
    gm.click("By sight", "radio")
    ana.until("Object.keys(state.view.tokens).length === 1")
    return gm, ana


@pytest.mark.quick
def test_a_player_lights_a_torch_and_douses_it(night):
    _, ana = night
    assert max(colour(ana, [16.3, 11.3])) < 20
    ana.click("Light torch")
    ana.token_is("Ogre", at=[19, 10])
    bright, dim = colour(ana, [16.3, 11.3]), colour(ana, [20.3, 12.3])
    assert bright[0] > dim[0] + 40
    assert bright[0] > bright[2] + 40
    ana.click("Douse torch")
    ana.until("Object.keys(state.view.tokens).length === 1")
    red, _, blue = colour(ana, [16.3, 11.3])
    assert 20 < red < blue


def test_darkvision_is_grey(night):
    gm, ana = night
    send(gm, "edit_token", token=gm.id_of("Mira"), darkvision_ft=30)
    ana.token_is("Ogre", at=[19, 10])
    grey = colour(ana, [16.3, 11.3])
    assert 80 < min(grey) > max(grey) - 8


def test_the_gm_places_a_kind_of_light_and_aims_a_cone(night):
    gm, ana = night
    gm.tool("place")
    gm.click("Light", "radio")
    gm.click("Bullseye lantern")
    gm.drag((19, 16), (19, 13))
    ana.token_is("Ogre", at=[19, 10])
    gm.click("Magical darkness")
    gm.tap((19, 11))
    ana.until("Object.keys(state.view.tokens).length === 1")
    cone, gloom = sorted(gm.view["lights"].values(), key=lambda light: light["angle"])
    assert (cone["angle"], cone["facing"], cone["magic"]) == (60, 270, None)
    assert (gloom["angle"], gloom["magic"]) == (360, "darkness")


def test_a_player_picks_a_light_on_the_sheet(night):
    _, ana = night
    ana.click("Sheet", "tab")
    ana.page.get_by_role("combobox", name="Light", exact=True).select_option("cone")
    ana.token_is("Ogre", at=[19, 10])
    ana.page.get_by_label("Its beam points").select_option("180")
    ana.until("Object.keys(state.view.tokens).length === 1")


def test_the_gm_sees_as_any_token_does(night):
    gm, ana = night
    send(gm, "add_wall", points=[[17, 0], [17, 20]])
    send(gm, "configure", lighting="bright")
    gm.tool("select")
    gm.tap((19, 10))
    gm.click("More")
    gm.click("See as it sees")
    expect(gm.page.locator("#through-eyes")).to_contain_text("Seeing as Ogre")
    gm.until("state.eyes")
    assert colour(gm, [15.3, 8.3])[1] < 70 < 150 < colour(gm, [20.3, 8.3])[1]
    assert names(ana) == ["Mira"]
    gm.click("Stop")
    assert colour(gm, [15.3, 8.3])[1] > 150
