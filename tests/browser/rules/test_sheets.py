"""Sheets as they are read in play, and the cards that their numbers open."""

import pytest
from playwright.sync_api import expect

from tests.browser.forms import type_in
from tests.browser.screen import PHONE
from tests.support.clients import Seat

# What is too small for a finger or an eye.
TOO_SMALL = """(all) => all.flatMap((part) => [...part.querySelectorAll('*')]).filter((each) => {
    const {width, height} = each.getBoundingClientRect();
    const written = [...each.childNodes].some((node) => node.nodeValue?.trim());
    return width > 1 && (
        (each.matches('button, input, select') && Math.min(width, height) < 43.9) ||
        (written && parseFloat(getComputedStyle(each).fontSize) < 12));
}).map((each) => each.outerHTML.slice(0, 120))"""


def at_the_sheet(screen):
    screen.click("Sheet", "tab")
    screen.expect("#stat-block .parchment").to_be_visible()
    return screen.page.locator("[data-panel=sheet]")


@pytest.mark.quick
def test_a_sheet_is_played_from_and_edited_in_a_mode(server, new_screen):
    gm = Seat.at_new_table(server)
    seat = gm.invite_player("Ana")
    numbers = {"attack": "+30", "damage": "3", "essence": 4}
    gm.do("add_token", name="Mira", at=[5, 5], owner=seat.view()["you"]["seat"], sheet=numbers)
    gm.do("add_token", name="Ogre", at=[6, 5])
    ana = new_screen().sit(seat)
    sheet = at_the_sheet(ana)
    expect(sheet.get_by_label("Max HP")).to_be_hidden()

    ana.press(sheet.get_by_role("button", name="HP 10/10"))
    ana.page.keyboard.type("4\n")
    ana.click("Essence 4")
    ana.click("Spend")
    expect(sheet.locator(".face.opens")).to_have_text(["HP 6/10", "Essence 3"])

    ana.click("Attack; 1d20+30")
    ana.tap((6, 5))
    ana.click("Attack: odds unknown")
    ana.token_is("Ogre", health="hurt")

    ana.click("Edit")
    ana.expect("#done-editing").to_be_focused()
    expect(sheet.get_by_text("Pool dice")).to_have_count(0)
    type_in(sheet, "Defence", "17")
    ana.click("Done")
    expect(sheet.locator(".parchment")).to_contain_text("Defence 17")
    expect(sheet.get_by_role("button", name="Edit")).to_be_focused()


@pytest.mark.parametrize("rules", ["fifth", "standard", "ffd6", "duel", "plain"])
def test_a_phone_has_room_for_the_tabs_and_nothing_is_too_small(server, new_screen, rules):
    gm = new_screen(PHONE).sit(Seat.at_new_table(server, rules=rules, demo=True))
    at_the_sheet(gm)
    parts = gm.page.locator("#turns, [role=tablist], #stat-block")
    assert parts.evaluate_all(TOO_SMALL) == []
    for box in ("[role=tablist]", "[data-panel=sheet]"):
        assert gm.page.locator(box).evaluate("(box) => box.scrollWidth <= box.clientWidth"), box


def test_like_monsters_in_a_blast_share_a_row(server, new_screen):
    seat = Seat.at_new_table(server)
    seat.do("configure", settings={"blast": "save"})
    for number, bonus in enumerate(("+0", "+0", "+5"), 1):
        seat.do("add_token", name=f"Wolf {number}", at=[7 + number, 6], sheet={"reaction": bonus})
    gm = new_screen().sit(seat)
    gm.tool("area")
    gm.tap((9.5, 7.5))
    gm.expect("#aim p > span:first-child").to_have_text(["Wolves 1, 2", "Wolf 3"])
