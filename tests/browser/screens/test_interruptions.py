"""The screen while things change under the user's hands."""

from tests.browser.forms import edit_sheet


def test_the_sheet_changes_token_with_a_section_open(demo):
    gm, _ = demo
    edit_sheet(gm)
    gm.page.get_by_text("Traits and shield").click()
    for name in ("Ogre", "Brann", "Mira"):
        gm.click(name)
        gm.expect(".sheet-head h2").to_have_text(name)


def test_a_field_catches_up_once_it_loses_the_focus(demo):
    gm, ana = demo
    for screen in demo:
        edit_sheet(screen)
    ana.page.get_by_label("HP", exact=True).click()
    gm.page.get_by_label("Amount").fill("15")
    gm.click("Damage")
    ana.expect(".sheet-head").to_contain_text("wounded")
    ana.page.keyboard.press("Escape")
    ana.expect("[id$='-hp'] [name=value]").to_have_value("9")


def test_a_token_removed_in_mid_drag_ends_the_drag(demo):
    gm, ana = demo
    ana.drag((4, 7), (6, 7), drop=False)
    gm.tap((4, 7))
    gm.page.keyboard.press("Delete")
    ana.expect("#actions").to_contain_text("You have no token yet")
    ana.page.keyboard.press("Space")
    ana.page.mouse.up()
    gm.until("state.gestures.size === 0")


def test_backspace_while_drawing_removes_no_token(demo):
    gm, ana = demo
    gm.tool("wall")
    gm.page.keyboard.press("Backspace")
    gm.drag((6.0, 9.0), (8.0, 9.0))
    ana.until("Object.keys(state.view.walls).length === 8")
    assert ana.token("Mira")["at"] == [4, 7]


def test_a_climb_asks_the_gm_whatever_they_have_selected(demo):
    gm, ana = demo
    gm.tool("terrain")
    gm.page.get_by_label("Slope").check()
    gm.page.get_by_label("Grade (%)").fill("200")
    gm.tap((7, 9))
    gm.click("Ogre")
    ana.until("JSON.stringify(state.view.terrain).includes('steep_slope')")
    ana.drag((4, 7), (7, 9))
    ana.expect("#banner").to_have_text("Waiting for the GM to rule on Mira’s climb")
    gm.click("Made the climb")
    ana.token_is("Mira", at=[7, 9], climbing=False)
