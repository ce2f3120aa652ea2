"""The tool rail's two modes, and the menus of a right click, a long press and the menu key."""

import pytest
from playwright.sync_api import expect

from tests.browser.any_game.field import MIRA, Field, keys, selected
from tests.browser.screen import PHONE


@pytest.fixture
def field(server, new_screen):
    return Field(server, new_screen)


def tools_in_sight(screen):
    listed = "(all) => all.map((each) => each.dataset.tool)"
    return screen.page.locator("[data-tool]:visible").evaluate_all(listed)


def choices(menu):
    return menu.locator("button").evaluate_all("(all) => all.map((it) => it.firstChild.data)")


def test_building_tools_wait_behind_one_button_and_answer_their_keys(field):
    gm = field.screen(field.gm)
    for_play = ["select", "measure", "ping", "area", "draw", "token", "fog"]
    assert tools_in_sight(gm) == for_play
    mat = gm.page.locator("#mat").bounding_box()
    keys(gm, "w")
    gm.until("state.tool === 'wall'")
    assert {"select", "room", "door", "erase"} <= set(tools_in_sight(gm))
    assert gm.page.locator("#mat").bounding_box() == mat
    gm.click("Play")
    assert (tools_in_sight(gm), gm.read("state.tool")) == (for_play, "select")
    gm.click("Build")
    field.gm.do("start_combat")
    gm.expect("[data-tool=wall]").to_be_hidden()


def test_the_gm_changes_each_thing_from_its_menu(field):
    do = field.gm.do
    do("add_wall", points=[[14, 3], [15, 3]], kind="door")
    do("add_light", at=[14.5, 6.5])
    do("add_note", at=[16.5, 6.5], text="A well")
    do("add_prop", kind="barrel", at=[24.5, 9.5])
    do("paint", cells=[[22, 9]], features=["obstacle"], look="pillar")
    do("add_trap", cells=[[18, 6]])
    do("add_mark", points=[[14, 9], [18, 9]])
    do("add_passage", at=[20, 6], scene=field.gm.view()["scene"]["id"], to=[22, 6])
    do("add_area", shape="cube", centre=(20, 12), radius_ft=10, name="Web", effect={"cost": 1})
    gm = field.screen(field.gm)
    for place, chosen, section, test in (
        ((14.5, 3.0), ["Lock"], "walls", "it.locked"),
        ((14.5, 3.0), ["Turn into", "Window"], "walls", "it.kind === 'window'"),
        ((14, 6), ["Put it out"], "lights", "!it.on"),
        ((18, 6), ["Disarm"], "traps", "!it.armed"),
        ((20, 6), ["Lock"], "passages", "it.locked"),
        ((20, 12), ["Hide"], "areas", "it.hidden"),
        (MIRA, ["Conditions", "Prone"], "tokens", "it.conditions.length"),
    ):
        gm.menu(place, *chosen)
        gm.until(f"Object.values(state.view.{section}).some((it) => {test})")
    gm.menu((16.0, 9.0), "Delete")
    gm.until("!Object.keys(state.view.marks).length")
    gm.menu((24, 9), "Delete")
    gm.until("!Object.keys(state.view.props).length")
    gm.menu((22, 9), "Delete")
    gm.until("!Object.values(state.view.terrain).flat().some((it) => it.look)")
    gm.menu((12, 12), "Set the entrance here")
    gm.until("`${state.view.scene.entrance}` === '12,12'")
    gm.menu((12, 14), "Add a token here")
    gm.page.keyboard.type("  \n")
    gm.expect("#context input:invalid").to_be_focused()
    gm.page.keyboard.type("Grey wolf\n")
    gm.token_is("Grey wolf", at=[12, 14], icon="wolf")
    gm.menu((16, 6), "Change")
    gm.expect("[data-kind=note] textarea").to_have_value("A well")


def test_several_tokens_share_a_menu_and_a_right_drag_still_pans(field):
    field.goblins((14, 6), (15, 6))
    gm = field.screen(field.gm)
    gm.menu((14, 6), "Select every Goblin")
    selected(gm, "Goblin 1", "Goblin 2")
    gm.menu((15, 6), "Hide")
    for name in ("Goblin 1", "Goblin 2"):
        gm.token_is(name, hidden=True)
    x, y = gm.pixel((14, 6))
    gm.page.mouse.move(x, y)
    gm.page.mouse.down(button="right")
    gm.page.mouse.move(x - 80, y, steps=3)
    gm.page.mouse.up(button="right")
    assert gm.pixel((14, 6)) == pytest.approx([x - 80, y])
    gm.expect("#context").to_be_hidden()


def test_a_player_is_offered_only_what_a_player_can_do_and_needs_no_pointer(field):
    field.goblins((9, 6), hp=7)
    ana = field.screen(field.ana)
    assert choices(ana.menu((9, 6))) == ["Attack", "Open its sheet", "Ping", "Measure from here"]
    ana.expect("#context p").to_have_text("Goblin 1unhurt")
    keys(ana, "Enter")
    ana.expect("#target").to_contain_text("Goblin 1")
    keys(ana, "Escape", "Escape", "Escape")
    assert choices(ana.menu((8, 9))) == ["Move Mira here", "Ping", "Measure from here"]
    keys(ana, "End", "Enter")
    ana.hover((12, 9))
    ana.sees("20 ft")
    keys(ana, "Escape", "Escape", "Shift+F10")
    expect(ana.page.get_by_role("menu", name="Mira")).to_be_visible()
    keys(ana, "c", "ArrowRight", "ArrowDown", "Enter")
    ana.until("Object.values(state.view.tokens).some((it) => it.conditions[0]?.name === 'Burning')")
    ana.expect("#mat").to_be_focused()


def test_a_long_press_opens_a_menu_that_fits_and_gives_way_to_a_drag(field):
    ana = field.screen(field.ana, PHONE)
    menu = ana.menu(MIRA)
    box = ana.page.locator("#context").bounding_box()
    assert 0 <= box["x"] <= 390 - box["width"]
    assert 0 <= box["y"] <= 844 - box["height"]
    assert min(row.bounding_box()["height"] for row in menu.locator("button").all()) >= 44
    ana.page.touchscreen.tap(5, 200)
    expect(menu).to_be_hidden()
    ana.touch("Start", ana.pixel(MIRA))
    expect(menu).to_be_visible()
    for cell in ((8, 5), (8, 4)):
        ana.touch("Move", ana.pixel(cell))
    expect(menu).to_be_hidden()
    ana.touch("End")
    ana.token_is("Mira", at=[8, 4])


def test_an_open_menu_keeps_up_with_the_table(field):
    field.goblins((14, 6), initiative=1)
    field.gm.do("start_combat")
    ana = field.screen(field.ana)
    menu = ana.menu(MIRA)
    field.gm.do("edit_token", token=field.mira, hp_change=-6)
    ana.expect("#context p").to_contain_text("14 / 20 HP")
    assert "End turn" in choices(menu)
    field.gm.do("end_turn")
    expect(menu).to_be_hidden()
