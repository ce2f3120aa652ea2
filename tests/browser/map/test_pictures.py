import pytest

from tests.browser.forms import edit_sheet
from tests.browser.mapping import CAVE, drop, shows
from tests.support.uploads import uvtt
from tests.vtt.pictures.samples import BLUE, GREEN, RED, WHITE


@pytest.mark.quick
def test_a_dropped_picture_is_aligned_by_dragging_and_by_typing(server, new_screen):
    gm = new_screen().start_table(server.url)
    drop(gm, (5, 5), "<b>.json", b"{}", "application/json")
    gm.expect("#upload").to_contain_text("<b>.json was not added")
    gm.tool("measure")
    gm.expect("#upload").to_be_empty()
    drop(gm, (5, 5), "Cave 24x16.png", CAVE)
    gm.expect("#upload").to_contain_text("24 × 16")
    gm.click("Dismiss")
    for cell, colour in (((11, 7), RED), ((12, 7), GREEN), ((11, 8), BLUE), ((12, 8), WHITE)):
        shows(gm, cell, colour)

    gm.drag((12.0, 8.0), (14.4, 10.4))
    gm.until("state.view.scene.width === 30 && state.view.scene.height === 20")
    shows(gm, (14, 9), RED)
    gm.page.get_by_label("Columns").fill("15")
    gm.page.keyboard.press("Enter")
    gm.until("state.view.scene.width === 15 && state.view.scene.height === 10")
    gm.click("Pointy", "radio")
    gm.until("state.view.scene.grid === 'hex_pointy'")
    gm.click("Remove the picture")
    gm.until("state.view.scene.backdrop === null")


def test_a_player_gets_more_of_the_picture_as_they_explore(server, new_screen):
    gm = new_screen().start_table(server.url)
    ana = new_screen().join(gm.invite(), "Ana")
    gm.tool("map")
    with gm.page.expect_file_chooser() as chooser:
        gm.click("Choose a picture or map file")
    chooser.value.set_files({"name": "halls.dd2vtt", "mimeType": "", "buffer": uvtt(CAVE)})
    scene = gm.until("state.view.scene.backdrop && state.view.scene.id")

    def do(**command):
        send = "(command) => import('/static/js/core/link.js').then(({send}) => send(command))"
        return gm.page.evaluate(send, command)["result"]

    do(type="send_players", scene=scene)
    mira = do(type="add_token", name="Mira", at=[1, 1], owner=ana.view["you"]["seat"])["id"]
    shows(ana, (3, 2), RED)
    do(type="place", token=mira, to=[8, 1])
    shows(ana, (6, 2), GREEN)


def test_a_player_gives_their_token_a_picture_and_takes_it_off(demo):
    gm, ana = demo
    at = tuple(ana.token("Mira")["at"])
    drop(ana, at, "mira.png", CAVE)
    shows(gm, (at[0] + 0.65, at[1] + 0.35), GREEN)
    gm.expect("#turns .portrait").to_have_js_property("naturalWidth", 384)
    first = ana.until("Object.values(state.view.tokens).find((token) => token.picture)?.picture")
    edit_sheet(ana)
    with ana.page.expect_file_chooser() as chooser:
        ana.click("Change picture")
    chooser.value.set_files({"name": "mira.png", "mimeType": "image/png", "buffer": CAVE})
    ana.expect(f".sheet-head .portrait:not([src*='{first}'])").to_have_js_property(
        "naturalWidth", 384
    )
    ana.click("Remove picture")
    gm.token_is("Mira", picture=None)
