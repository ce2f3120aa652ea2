"""FFd6 and Duel on screens that come and go, and the forms of their own."""

import pytest
from playwright.sync_api import expect

from tests.browser import planning
from tests.browser.arena import DODGE, Arena
from tests.browser.screen import PHONE
from tests.support.clients import Seat

BEATS = ["Mira moves", "Mira attacks Brute, who dodges", "Mira attacks Brute, who takes 7"]


@pytest.fixture
def arena(server, new_screen):
    return Arena(server, new_screen)


def test_a_phone_that_returns_to_a_counter_reads_the_news_first(arena):
    arena.ben.do("say", text="Back soon")
    arena.exchange([DODGE])
    arena.gm.do("end_turn")
    arena.ana.do("declare", token=arena.mira, target=arena.brute)
    ben = arena.screen(arena.ben, PHONE)
    expect(planning.editor(ben)).to_have_attribute("data-step", "folded")
    ben.expect("#missed").to_be_visible()
    ben.click("Carry on")
    planning.lay(ben, "Dodge")
    planning.holds(ben, "Dodge")


@pytest.mark.quick
def test_the_editor_needs_nothing_that_safari_16_lacks(arena):
    ana = arena.screen(arena.ana)
    ana.page.evaluate("delete Element.prototype.checkVisibility")
    arena.ana.do("declare", token=arena.mira, target=arena.brute)
    planning.lay(ana, "Dodge", "Attack")
    planning.holds(ana, "Dodge", "Attack")


def test_a_page_that_was_offline_or_is_reloaded_still_sees_the_reveal(arena):
    cy = arena.screen(arena.cy)
    cy.page.context.set_offline(True)
    cy.until("state.link === 'down'")
    arena.exchange([DODGE])
    cy.page.context.set_offline(False)
    cy.until("state.revealing")
    assert cy.view["turn"]["title"] == "Round 1"
    cy.page.reload()
    cy.seated().expect("#beats li").to_have_text(BEATS)


@pytest.mark.quick
def test_a_hazards_rolls_are_ticked_from_a_list(server, new_screen):
    seat = Seat.at_new_table(server, rules="ffd6")
    seat.add_token("Mira", (2, 2), sheet={"skills": {"Climbing": 2}})
    gm = new_screen().sit(seat)
    gm.tool("hazard")
    rolls = gm.page.locator("[data-hazard-kind=hindrance] .ticks")
    rolls.get_by_label("Stealth").check()
    gm.click("Whole scene")
    gm.expect("#everywhere").to_contain_text("−2 to attacks, Stealth")
    other = rolls.get_by_label("Another skill")
    other.fill("climbng")
    other.press("Tab")
    gm.expect("#toast").to_contain_text("Did you mean “Climbing”?")
    other.fill("Climbing")
    other.press("Tab")
    rolls.get_by_label("attacks", exact=True).uncheck()
    gm.expect("#everywhere").to_contain_text("−2 to Stealth, Climbing")


def test_an_urgent_button_has_its_own_key_and_shifts_no_number(server, new_screen):
    seat = Seat.at_new_table(server, rules="ffd6")
    mira = seat.add_token("Mira", (2, 2), side="heroes")
    seat.do("start_combat")
    fire = {"name": "Fire", "target": "self"}
    seat.do("edit_token", token=mira, sheet={"spells": [fire]})
    seat.do("use", token=mira, name="Fire")
    seat.do("end_turn")
    gm = new_screen().sit(seat)
    gm.expect("#actions .urgent").to_contain_text("Fire lands")
    gm.page.keyboard.press("1")
    gm.expect("#actions .offered button >> nth=0").to_have_attribute("aria-pressed", "true")
    gm.page.keyboard.press("Escape")
    gm.page.keyboard.press("u")
    gm.expect("#log").to_contain_text("Mira casts Fire")
