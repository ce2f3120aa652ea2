"""Sheets and settings in their generated forms, and the Hazard tool."""

import pytest
from playwright.sync_api import expect

from tests.browser.forms import choose, edit_sheet, type_in, unfold
from tests.browser.steps import count_is, only, send

SHEET = "Object.values(state.view.tokens)[0].sheet"


def start(server, screen, grid="square"):
    screen.page.goto(server.url)
    screen.page.get_by_text("Grid and size").click()
    screen.page.get_by_label("Grid").select_option(grid)
    screen.page.get_by_role("radio", name="FFd6").check()
    screen.click("New table")
    return screen.seated()


@pytest.fixture
def gm(server, new_screen):
    return start(server, new_screen())


def test_a_sheet_is_built_in_forms(gm):
    page = gm.page
    send(gm, "add_token", name="Mage", at=[12, 8])
    gm.tap((12, 8))
    edit_sheet(gm)

    unfold(page, "Weapon and gear")
    weapon = unfold(page, "Weapon")
    type_in(weapon, "Name", "Frost bow")
    type_in(weapon, "PWR ×", "200")
    gm.expect("#toast").to_contain_text("PWR ×: should be 100 or less")
    expect(weapon.get_by_label("PWR ×")).to_have_value("1")
    type_in(weapon, "PWR ×", "2")
    choose(weapon, "Range", "long: ranged")
    weapon.get_by_label("indestructible").check()
    made = gm.until(f"{SHEET}.weapon.properties.length && {SHEET}.weapon")
    assert (made["name"], made["multiplier"], made["range"]) == ("Frost bow", 2, "long")

    unfold(page, "Spells, abilities and skills")
    gm.click("Add to spells")
    spell = unfold(page, "New spell")
    expect(spell.get_by_label("It lasts")).to_have_count(0)
    type_in(spell, "Name", "Hush")
    choose(spell, "Effect", "status, knockback")
    expect(spell.get_by_label("PWR ×")).to_have_count(0)
    type_in(spell, "Status", "Seal")
    type_in(spell, "It lasts (turns)", "3")
    made = gm.until(f"{SHEET}.spells.find((spell) => spell.rounds === 3)")
    assert (made["name"], made["effect"], made["status"]) == ("Hush", "none", "Seal")

    nature = unfold(page, "Affinities and nature")
    nature.get_by_label("Element").fill("Fire")
    choose(nature, "Affinities", "absorb")
    gm.click("Add to affinities")
    gm.until(f"{SHEET}.affinities.fire === 'absorb'")
    choose(nature, "fire", "resistance")
    gm.until(f"{SHEET}.affinities.fire === 'resistance'")
    gm.click("Remove fire")
    gm.until(f"!{SHEET}.affinities.fire")

    gm.click("Settings", "tab")
    gm.click("Add to your own statuses")
    status = unfold(page, "New status")
    type_in(status, "Name", "Blind")
    type_in(status, "Adds to ACC", "-4")
    expect(status.locator("summary")).to_have_text("Blind · -4 ACC")
    edit_sheet(gm)
    gm.expect("#conditions").to_contain_text("Blind")
    nature.get_by_label("Status", exact=True).fill("Blind")
    page.keyboard.press("Enter")
    gm.until(f"{SHEET}.statuses[0] === 'Blind'")


def test_each_kind_of_hazard_is_painted(gm, new_screen):
    ana = new_screen().join(gm.invite(), "Ana")
    options = gm.page.locator("[data-options=hazard]")
    gm.page.keyboard.press("h")
    gm.click("Whole scene")
    ana.expect("#everywhere").to_have_text("High winds · −2 to attacks · whole scene")
    gm.click("Done")

    gm.click("Recurring", "radio")
    type_in(options, "Name", "Lava")
    gm.click("Rectangle", "radio")
    gm.drag((14, 5), (16, 6))
    ana.sees("Lava")
    type_in(options, "Element", "Fire")
    ana.until("Object.values(state.view.fixtures).some(({note}) => note.includes('fire'))")

    gm.click("One-time", "radio")
    gm.click("Hidden from players", "checkbox")
    gm.drag((14, 9), (15, 9))
    gm.sees("Falling rocks (hidden)")
    made = [(each["kind"], len(each["cells"])) for each in gm.view["fixtures"].values()]
    assert made == [("hindrance", 0), ("recurring", 6), ("one_time", 2)]
    assert "Falling rocks" not in str(ana.traffic)

    send(gm, "add_token", name="Goblin", at=[14, 9], hp=200, sheet={"force": -20, "finesse": -20})
    gm.click("Tokens", "tab")
    gm.click("Show Falling rocks")
    ana.sees("Falling rocks")
    gm.page.locator("[data-panel=tokens]").get_by_role("button", name="Set it off").click()
    gm.until("state.view.log.some(({text}) => text.includes('Falling rocks'))")
    gm.click("Remove High winds")
    ana.expect("#everywhere").to_be_empty()


@pytest.mark.parametrize("grid", ["square", "hex_flat"])
def test_a_hazard_is_changed_and_rubbed_out(server, new_screen, grid):
    gm = start(server, new_screen(), grid)
    options = gm.page.locator("[data-options=hazard]")
    gm.tool("hazard")
    gm.drag((15, 5), (15, 7))
    gm.tap((16, 7))
    only(gm, "fixtures", "it.cells.length === 4")
    gm.tool("select")

    gm.click("Tokens", "tab")
    gm.page.locator("[data-hazard]", has_text="High winds").click()
    penalty = options.get_by_label("Penalty")
    penalty.fill("99")
    penalty.press("Tab")
    gm.expect("#toast").to_contain_text("Penalty")
    expect(penalty).to_have_value("2")
    gm.click("Done")

    gm.tap((15, 6))
    gm.click("Rub out", "radio")
    gm.drag((15, 5), (15, 7))
    assert only(gm, "fixtures", "it.cells.length === 1")["cells"] == [[16, 7]]
    gm.tap((16, 7))
    count_is(gm, "fixtures", 0)
    expect(options.get_by_role("radio", name="Brush")).to_be_checked()


def test_a_thrown_object_lies_on_the_mat(gm):
    token = send(gm, "add_token", name="Ox", at=[12, 8], sheet={"weapon": {"name": "Axe"}})["id"]
    send(gm, "throw", token=token, to=[16, 8])
    gm.sees("Axe")
    gm.click("Tokens", "tab")
    gm.click("Remove Axe")
    count_is(gm, "fixtures", 0)


def test_the_rail_fits(gm):
    for height in (900, 880, 720):
        gm.page.set_viewport_size({"width": 1440, "height": height})
        assert gm.page.locator(".rail").evaluate("(rail) => rail.scrollHeight <= rail.clientHeight")
