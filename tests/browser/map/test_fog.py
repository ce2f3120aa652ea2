import pytest
from playwright.sync_api import expect

from tests.browser.steps import names, send
from tests.support.clients import Seat


def brightness(screen, point):
    """Of the mat, as it is painted."""
    return screen.page.evaluate(
        """async (point) => {
            const {canvas, toScreen} = await import('/static/js/core/camera.js');
            await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
            const [x, y] = toScreen(point).map((part) => part * devicePixelRatio);
            return canvas.getContext('2d').getImageData(x, y, 1, 1).data[1];
        }""",
        point,
    )


@pytest.fixture
def split(server, new_screen):
    """Mira and an ogre, on the two sides of a slanted wall."""
    gm = new_screen().start_table(server.url)
    send(gm, "add_wall", points=[[10, 0], [20, 20]])
    send(gm, "add_token", name="Mira", at=[10, 10], unclaimed=True)
    send(gm, "add_token", name="Ogre", at=[22, 10])
    ana = new_screen().join(gm.invite(), "Ana")
    gm.tool("fog")
    return gm, ana


def test_the_fogs_edge_follows_a_wall_through_the_cells(split):
    gm, ana = split
    gm.click("By sight", "radio")
    ana.until("Object.keys(state.view.sight).length")
    assert names(ana) == ["Mira"]
    # Two points of one cell.
    assert brightness(ana, [15.1, 10.9]) > 150
    assert brightness(ana, [15.9, 10.1]) < 30


@pytest.mark.quick
def test_the_gm_reveals_by_room_and_covers_by_brush_and_rectangle(split):
    gm, ana = split
    gm.click("By hand", "radio")
    ana.expect("#banner").to_have_text("Nothing is in sight yet")
    gm.tap((25, 5))
    ana.token_is("Ogre", at=[22, 10])
    gm.click("Cover", "radio")
    for by in ("Brush", "Rectangle"):
        gm.click(by, "radio")
        gm.drag((20, 8), (24, 12))
        ana.until("Object.keys(state.view.tokens).length === 1")
        gm.click("Undo")
        ana.token_is("Ogre", at=[22, 10])


def test_the_gm_views_the_table_as_a_player_and_can_do_nothing_there(split):
    gm, ana = split
    gm.click("By sight", "radio")
    ana.until("Object.keys(state.view.sight).length")
    own = gm.page
    with gm.context.expect_page() as opened:
        own.locator("#view-as").get_by_role("link", name="Ana").click()
    gm.page = opened.value
    expect(gm.page.locator("#looking")).to_contain_text("Viewing as Ana")
    assert gm.view == ana.view
    ana.drag((10, 10), (8, 8))
    gm.token_is("Mira", at=[8, 8])
    gm.click("Tokens", "tab")
    gm.expect(".roster").to_contain_text("Mira")
    gm.expect(".roster").not_to_contain_text("Ogre")
    gm.drag((8, 8), (6, 6))
    gm.expect("#toast").to_contain_text("only looking")
    ana.token_is("Mira", at=[8, 8])


def test_two_heroes_see_the_whole_of_a_closed_room(server, new_screen):
    gm = Seat.at_new_table(server)
    ana = gm.invite_player("Ana")
    gm.do("add_room", points=[[10, 4], [18, 14]])
    for name, at in ("Mira", (12, 8)), ("Sel", (12, 11)):
        gm.add_token(name, at, owner=ana.seat)
    gm.do("configure", fog="sight")
    screen = new_screen().sit(ana)
    screen.rest()
    assert brightness(screen, (15.5, 9.5)) > 180
