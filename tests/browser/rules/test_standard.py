"""The Area tool, and rolling in private."""

from tests.browser.fighting import enter_dice
from tests.browser.forms import edit_sheet


def aim(screen, cell):
    screen.tool("area")
    screen.page.get_by_label("Feet").fill("5")
    screen.tap(cell)


def test_the_gms_area_tool_casts_as_the_gm_unless_a_caster_is_chosen(demo):
    gm, ana = demo
    gm.tap((4, 7))
    aim(gm, (8, 9))
    gm.click("Cast here")
    ana.expect("#log").to_contain_text("Fireball goes off")
    ana.expect("#actions button:text-is('Attack')").to_be_enabled()

    aim(gm, (8, 9))
    gm.page.get_by_label("Cast by").select_option(label="Mira")
    gm.expect("#aim").to_contain_text("by Mira · 8d6: 8 to 48 · difficulty 14 · improvised")
    gm.click("Cast here")
    ana.expect("#log").to_contain_text("Mira casts Fireball · improvised")
    gm.tool("area")
    gm.expect("[name=caster]").to_have_value("")


def test_the_area_tool_asks_for_a_difficulty_and_names_what_it_cannot_read(demo):
    _, ana = demo
    aim(ana, (8, 9))
    ana.page.get_by_label("Difficulty").fill("")
    ana.expect("#aim").to_contain_text("Type a difficulty.")
    ana.click("Cast here")
    ana.expect("[name=difficulty]").to_be_focused()
    ana.page.keyboard.type("12")
    damage = ana.page.locator("[data-options=area]").get_by_label("Damage")
    damage.fill("2d6 or 3d6")
    ana.expect("#aim").to_contain_text("“3d6” would not count")
    damage.fill("5-8")
    ana.expect("#aim").to_contain_text("1d4+4: 5 to 8 · difficulty 12")
    enter_dice(ana, "#aim", "abc")
    ana.click("Cast here")
    ana.expect("#toast").to_contain_text("no die shows “abc”")
    ana.expect("#log").not_to_contain_text("casts")


def test_the_action_bar_rolls_in_private(demo):
    gm, ana = demo
    gm.click("End turn")
    gm.expect("#actions").to_contain_text("Ogre’s turn")
    gm.click("Attack")
    gm.tap((13, 7))
    gm.page.locator("#target [name=private]").select_option(label="in private")
    enter_dice(gm, "#target", "2")
    gm.click("Attack: 65% to hit")
    gm.click("Answer for all with no player")
    gm.expect("#log").to_contain_text("2 + 6 = 8")
    ana.expect("#log").to_contain_text("dice in private")
    ana.expect("#log").not_to_contain_text("2 + 6")


def test_a_sheet_shows_how_it_read_a_field_and_rolls_it_in_private(demo):
    gm, ana = demo
    gm.tap((15, 9))
    edit_sheet(gm)
    gm.page.get_by_role("textbox", name="Reaction").fill("+5")
    gm.page.keyboard.press("Enter")
    gm.expect("body").to_contain_text("1d20+5: 6 to 25")
    gm.page.get_by_role("button", name="Roll 1d20+5 in private").click()
    gm.expect("#log").to_contain_text("Ogre rolls 1d20+5")
    ana.click("End turn")
    ana.expect("#banner").not_to_contain_text("Your turn")
    ana.expect("#log").not_to_contain_text("Ogre rolls")
