"""A table for any game, set up from the home page and its panels."""

import pytest
from playwright.sync_api import expect

from tests.browser.forms import choose, edit_sheet, type_in
from tests.browser.steps import send


@pytest.fixture
def gm(server, new_screen):
    gm = new_screen()
    gm.page.goto(server.url)
    gm.press(gm.page.get_by_role("group", name="What do you play?").get_by_text("Something else"))
    gm.click("New table")
    return gm.seated()


def panel(screen, name):
    screen.click(name.capitalize(), "tab")
    return screen.page.locator(f"[data-panel={name}]")


def sheet_of(screen, name):
    screen.tap(screen.token(name)["at"])
    sheet = edit_sheet(screen)
    expect(sheet.get_by_role("heading", name=name)).to_be_visible()
    return sheet


@pytest.mark.quick
def test_the_gm_names_a_bar_and_a_player_keeps_it_with_notes_and_temporary_hp(gm, new_screen):
    send(gm, "add_token", name="Mira", at=[5, 5], unclaimed=True)
    ana = new_screen().join(gm.invite(), "Ana")
    settings = panel(gm, "settings")
    gm.click("Add to bars and counters")
    type_in(settings.locator(".list details"), "Name", "Stress")
    gm.until("state.view.table.settings.gauges[0].name === 'Stress'")

    sheet = sheet_of(ana, "Mira")
    sheet.get_by_role("textbox", name="Stress", exact=True).fill("-3")
    ana.page.keyboard.press("Enter")
    gm.expect("#log").to_contain_text("Mira: Stress 10 of 10 → 7 of 10")
    type_in(sheet, "Temp HP", "4")
    gm.token_is("Mira", temp_hp=4)

    ana.press(sheet.get_by_text("Write notes"))
    sheet.get_by_label("Notes").fill("<b>Bite</b>: 2d6+1\nOwes 3 gold")
    ana.page.keyboard.press("Tab")
    ana.click("Roll 2d6+1")
    gm.expect("#log").to_contain_text("Mira rolls 2d6+1 · <b>Bite</b>")
    expect(sheet.locator(".notes")).to_have_text("<b>Bite</b>: 2d6+1\nOwes 3 gold")


def test_sheets_are_read_and_typed_in_the_scenes_units(gm):
    send(gm, "add_token", name="Ogre", at=[5, 5], darkvision_ft=60)
    settings = panel(gm, "settings")
    choose(settings, "This scene is measured in", "metres")
    expect(settings.get_by_label("One cell is (m)")).to_have_value("1.5")
    sheet = sheet_of(gm, "Ogre")
    expect(sheet.get_by_label("Darkvision (m)")).to_have_value("18")
    type_in(sheet, "Darkvision (m)", "4,5 m")
    gm.token_is("Ogre", darkvision_ft=15)
    type_in(sheet, "Darkvision (m)", "200")
    expect(gm.page.get_by_text("should be at most 180 m")).to_be_visible()


def test_initiative_is_typed_and_a_bystander_is_brought_in(gm, new_screen):
    send(gm, "configure", settings={"initiative": None})
    send(gm, "add_token", name="Ogre", at=[9, 5])
    send(gm, "add_token", name="Mira", at=[5, 5], unclaimed=True)
    send(gm, "add_token", name="Cook", at=[2, 2], bystander=True)
    ana = new_screen().join(gm.invite(), "Ana")
    gm.click("Start the fight")
    ana.click("Enter initiative")
    ana.page.get_by_placeholder("Your initiative").fill("14")
    ana.click("Do it")
    ana.expect("#banner").to_have_text("Your turn: Mira")
    tokens = panel(gm, "tokens")
    gm.click("Bring Cook into the fight")
    expect(tokens.get_by_label("Initiative of Cook")).to_have_value("")


def test_a_pet_is_played_by_two_and_then_by_everyone(gm, new_screen):
    send(gm, "add_token", name="Wolf", at=[5, 5], unclaimed=True)
    link = gm.invite()
    ana, ben = new_screen().join(link, "Ana"), new_screen().join(link, "Ben")
    sheet = sheet_of(gm, "Wolf")
    gm.click("Ben plays it too", "checkbox")
    ben.token_is("Wolf", yours=True)
    ben.drag((5, 5), (7, 5))
    ana.token_is("Wolf", at=[7, 5], yours=True)
    choose(sheet, "Played by", "everyone")
    gm.token_is("Wolf", everyone=True)


def test_numbers_are_read_as_people_type_them(gm):
    send(gm, "configure", unit="m", settings={"gauges": [{"name": "Debt", "kind": "counter"}]})
    send(gm, "add_token", name="Ogre", at=[15, 5], notes="Vampire's bite: 2d8")
    sheet = sheet_of(gm, "Ogre")
    for typed, value in ("-20", -20), ("-19", -19), ("+4", -15):
        sheet.get_by_role("textbox", name="Debt").fill(typed)
        gm.page.keyboard.press("Enter")
        expect(sheet.get_by_role("textbox", name="Debt")).to_have_value(str(value))
    gm.click("Roll 2d8")
    assert (
        "Vampire" not in gm.until("state.view.log.find(({text}) => text.includes('2d8'))")["text"]
    )

    gm.tool("area")
    type_in(gm.page, "Metres", "4,5")
    gm.tap((20, 10))
    gm.click("Leave on the mat")
    gm.until("Object.values(state.view.areas)[0]?.radius_ft === 15")
