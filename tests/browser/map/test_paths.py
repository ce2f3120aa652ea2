from math import sin

import pytest
from playwright.sync_api import expect

from tests.browser.screen import PHONE
from tests.browser.steps import send


def cells_with(screen, feature):
    patches = (patch for chunk in screen.view["terrain"].values() for patch in chunk)
    return {tuple(cell) for it in patches if feature in it["features"] for cell in it["cells"]}


def choose(gm, kind):
    gm.press(gm.page.locator("[data-options=path] label").filter(has_text=kind).first)


@pytest.mark.quick
def test_a_shaky_hand_draws_a_straight_road_a_river_under_it_and_a_fence(server, new_screen):
    gm = new_screen().start_table(server.url)
    gm.tool("path")
    gm.drag(*((x + 0.5, 12.6 + 0.25 * sin((x - 10) * 2.4)) for x in range(10, 30)))
    gm.until("Object.keys(state.view.terrain).length")
    assert cells_with(gm, "road") >= {(x, y) for x in range(11, 30) for y in (12, 13)}
    assert {y for _, y in cells_with(gm, "road")} == {12, 13}

    choose(gm, "River")
    gm.drag((20, 0), (20, 6), (21, 12), (21, 19))
    gm.until("Object.values(state.view.props)[0]?.kind === 'bridge'")
    assert 19 in {y for _, y in cells_with(gm, "water_waist")}

    choose(gm, "Fence")
    for corner in (12.1, 4.1), (16.1, 4.1), (16.1, 8.1), (12.1, 4.1):
        gm.tap(corner)
    gm.until("Object.values(state.view.walls)[0]?.fence")
    [fence] = gm.view["walls"].values()
    assert fence["points"] == [[12, 4], [16, 4], [16, 8], [12, 4]]


def test_a_road_is_drawn_by_finger_and_by_keys(server, new_screen):
    phone = new_screen(PHONE).start_table(server.url, "hex_pointy")
    phone.click("Make a map")
    expect(phone.page.get_by_role("button", name="Ruin")).to_be_in_viewport(ratio=1)
    phone.tool("path")
    phone.expect("#generating").to_be_hidden()
    phone.press(phone.page.locator("#fold"))
    phone.drag((12, 8), (15, 9), (18, 8))
    phone.until("Object.keys(state.view.terrain).length")
    assert {(12, 8), (18, 8)} <= cells_with(phone, "road")

    gm = new_screen().start_table(server.url)
    gm.tool("path")
    gm.page.locator("#mat").focus()
    gm.page.keyboard.press("ArrowRight")
    gm.until("import('/static/js/kits/keyboard/cursor.js').then(({cursor}) => cursor)")
    for key in (*["Shift+ArrowRight"] * 5, "Enter"):
        gm.page.keyboard.press(key)
    gm.until("Object.keys(state.view.terrain).length")
    assert len(cells_with(gm, "road")) >= 12


@pytest.mark.quick
def test_a_new_table_gets_a_map_in_two_clicks_and_rolls_it_again(server, new_screen):
    gm = new_screen().start_table(server.url)
    gm.click("Make a map")
    gm.page.get_by_label("Seed").fill("12")
    gm.click("Tavern")
    gm.expect("#generated").to_contain_text("seed 12")
    assert gm.view["scene"]["theme"] == "town"
    send(gm, "add_note", at=[1, 1], text="Gold")
    gm.press(gm.page.locator("#generated button"))
    gm.click("Do it anyway")
    gm.until("state.view.scenes[state.view.scene.id].generated.seed !== 12")
    assert len(gm.view["scenes"]) == 2
