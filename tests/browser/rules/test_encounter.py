"""The GM's encounter panel, and the Duel sheet and settings in their forms."""

import pytest
from playwright.sync_api import expect

from tests.browser.forms import choose, edit_sheet, type_in, unfold
from tests.browser.screen import DESKTOP, PHONE
from tests.browser.steps import send

SHEET = "Object.values(state.view.tokens).find(({name}) => name === 'Isaura').sheet"


def start(server, screen):
    screen.page.goto(server.url)
    screen.click("Try the demo with Duel rules")
    return screen.seated()


@pytest.fixture
def gm(server, new_screen):
    return start(server, new_screen())


def newest(page, path):
    return page.locator(f"details[id*='-sheet.{path}-']").last


@pytest.mark.journey
@pytest.mark.quick
def test_an_encounter_is_built_in_its_panel(gm):
    page = gm.page
    gm.click("Encounter", "tab")
    pool = page.locator("#rules-health-pool")
    expect(pool).to_contain_text("HP 120 + 80 + 24 + mana 90")
    page.get_by_label("Share of Bog Imp").fill("14")
    expect(page.get_by_label("Share of Marsh Hag")).to_have_attribute("placeholder", "150")
    page.get_by_label("Share of Marsh Hag").fill("100")
    page.get_by_label("Share of Drowned Knight").fill("150")
    expect(pool.locator("li").last).to_have_text("Left over 50")

    send(gm, "edit_token", token=gm.id_of("Pip"), max_hp=30)
    expect(pool.locator("li").last).to_have_text("Left over 56")
    gm.click("Apply as their HP")
    gm.token_is("Marsh Hag", hp=100, max_hp=100)
    gm.click("Even out")
    gm.click("Apply evenly")
    gm.token_is("Bog Imp", hp=106, max_hp=106)

    top = page.locator("#rules-top-damage")
    expect(top.locator("summary")).to_contain_text("1649")
    for label, number in {"Base": "5", "Bonus": "3", "Effects": "1"}.items():
        type_in(top, label, number)
    expect(top.locator("summary strong")).to_have_text("56")

    send(gm, "edit_token", token=gm.id_of("Drowned Knight"), sheet={"defences": {"physical": 9}})
    pip = page.get_by_role("group", name="Drowned Knight").get_by_role("button", name="Pip")
    pip.click()
    expect(pip).to_have_attribute("aria-pressed", "true")
    gm.expect(".sums .warning").to_contain_text("cancels all of Pip’s base damage")

    send(gm, "edit_token", token=gm.id_of("Isaura"), sheet={"stones": [{"spent": True}]})
    gm.expect("#rules-shirra-stones").to_contain_text("1 spent")
    gm.click("Refresh stones")
    gm.until(f"!{SHEET}.stones[0].spent")


def test_only_the_gm_of_a_duel_table_has_the_panel(server, gm, new_screen):
    ana = new_screen().join(gm.invite(), "Ana")
    other = new_screen().start_table(server.url)
    for screen, status in ((ana, 403), (other, 404)):
        screen.expect("[data-tab=rules]").to_have_count(0)
        assert screen.page.request.get(f"{screen.page.url}/rules").status == status


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_tabs_and_the_panel_fit(server, new_screen, device):
    gm = start(server, new_screen(device))
    gm.click("Encounter", "tab")
    gm.expect("#rules-health-pool").to_be_visible()
    for box in gm.page.locator("[role=tablist], [data-panel=rules], .comparison").all():
        assert box.evaluate("(box) => box.scrollWidth <= box.clientWidth")


def test_a_player_fills_in_a_sheet(gm, new_screen):
    ana = new_screen().join(gm.invite(), "Ana")
    page = ana.page
    edit_sheet(ana)
    type_in(page, "Class", "javelineer")
    ana.until(f"{SHEET}.class === 'javelineer'")

    gear = unfold(page, "Equipment and defences")
    defences = gear.get_by_role("group", name="Its own defences")
    defences.get_by_label("Type").fill("Poison")
    defences.get_by_label("Value").fill("Immune")
    page.keyboard.press("Enter")
    ana.until(f"{SHEET}.defences.poison === 'immune'")
    type_in(defences, "poison", "lots")
    ana.expect("#toast").to_contain_text("or “immune”")
    type_in(defences, "poison", "7")
    ana.until(f"{SHEET}.defences.poison === 7")

    send(gm, "edit_token", token=gm.id_of("Isaura"), sheet={"equipment": ["Charm"] * 16})
    ana.click("Add another")
    expect(gear).to_contain_text("17 of 17")
    expect(gear.get_by_role("button", name="Add to equipment")).to_have_count(0)
    piece = newest(page, "equipment")
    type_in(piece, "Name", "Ring")
    piece.get_by_role("button", name="Add to effects").click()
    choose(piece, "Adds to", "defence")
    type_in(piece, "Amount", "4")
    expect(piece.locator("summary").first).to_have_text("Ring · +4 physical defence")

    unfold(page, "Attack skills and spells")
    ana.click("Add to base spells")
    spell = newest(page, "spells")
    type_in(spell, "Tier", "2")
    expect(spell.locator("summary")).to_contain_text("Fira")
    type_in(spell, "Tier", "4")
    type_in(spell, "Its name past tier 3", "Firaja")
    expect(spell.locator("summary")).to_contain_text("Firaja")

    kit = unfold(page, "Items and stones")
    expect(kit).to_contain_text("Only the GM changes these.")
    expect(unfold(page, "Rez stone").get_by_label("Enchantment")).to_be_disabled()


def test_the_gm_enchants_a_stone_and_defines_a_special_action(gm):
    page = gm.page
    edit_sheet(gm)
    unfold(page, "Items and stones")
    choose(unfold(page, "Rez stone"), "Enchantment", "mana")
    gm.until(f"{SHEET}.stones[2].kind === 'mana'")

    gm.click("Settings", "tab")
    gm.click("Add to special actions of this fight")
    special = page.locator("[id='entry--settings.specials-1']")
    type_in(special, "Name", "Kick the crate")
    type_in(special, "Damage", "1d6")
    special.get_by_label("1trn").check()
    expect(special.locator("summary").first).to_have_text("Kick the crate · 1d6 · 1trn")
