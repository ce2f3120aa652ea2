"""A group brings a game that the table has no rules for, and uses only the screens."""

import pytest

from tests.browser.any_game.field import drawn_at, offer, with_shift
from tests.browser.forms import choose, type_in
from tests.browser.screen import TABLET


def add(gm, name, at, count=1, size="medium", player="the GM", part="Fights"):
    form, before = gm.page.locator("[data-options=token]"), len(gm.view["tokens"])
    form.get_by_label("Name").fill(name)
    form.get_by_label("How many").fill(str(count))
    choose(form, "Size", size)
    choose(form, "Played by", player)
    form.get_by_label(part, exact=True).check()
    if count > 1:
        form.get_by_label("One initiative and one sheet").check()
    gm.tap(at)
    gm.until(f"Object.keys(state.view.tokens).length === {before + count}")


def goblins(screen):
    return {t["name"]: t["at"] for t in screen.view["tokens"].values() if "Goblin" in t["name"]}


@pytest.mark.journey
@pytest.mark.quick
def test_a_fight_in_metres_with_a_mount_a_familiar_goblins_a_latecomer_and_a_house_rule(
    server, new_screen
):
    gm = new_screen()
    gm.page.goto(server.url)
    gm.press(gm.page.get_by_text("Something else"))
    gm.click("New table")
    gm.seated().click("Settings", "tab")
    settings = gm.page.locator("[data-panel=settings]")
    choose(settings, "This scene is measured in", "metres")
    type_in(settings, "One cell is (m)", "2")
    gm.until("state.view.scene.cell_size === 2")
    type_in(settings, "Initiative roll (blank: it is typed)", "")
    gm.until("state.view.table.settings.initiative === null")

    gm.tool("token")
    add(gm, "Knight", (13, 12), player="the next to join")
    add(gm, "Witch", (14, 15), player="the next to join")
    add(gm, "Horse", (14, 11), size="large", player="everyone", part="Bystander")
    add(gm, "Owl", (15, 15), size="tiny", player="everyone", part="Bystander")
    add(gm, "Goblin", (25, 6), count=8)
    gm.tool("select")
    link = gm.invite()
    ana, ben = new_screen().join(link, "Ana"), new_screen(TABLET).join(link, "Ben")

    ana.drag((13, 12), (14, 12))
    ana.click("Mount")
    gm.token_is("Knight", riding=gm.id_of("Horse"))
    ben.drag((15, 15), (14, 15))
    ben.click("Mount")
    gm.token_is("Owl", riding=gm.id_of("Witch"))

    gm.click("Start the fight")
    ana.click("Tokens", "tab")
    type_in(ana.page, "Initiative of Knight", "15")
    ana.expect("#banner").to_have_text("Your turn: Knight")
    gm.click("Tokens", "tab")
    type_in(gm.page, "Initiative of Goblin 1", "9")
    gm.until("state.view.turn.order[1].initiative === 9")
    x, y = drawn_at(ana, "Knight")
    ana.drag((x, y), (x + 8, y))
    gm.token_is("Horse", at=[22, 11])
    ben.expect("#log").to_contain_text("16 m")
    ana.click("End turn")

    gm.expect("#banner").to_have_text("Your turn: Goblin × 8")
    before = goblins(gm)
    with_shift(gm, lambda: gm.drag((22, 3), (28, 9)))
    gm.until("state.group.length === 8")
    gm.drag((25, 6), (19, 7))
    for name, (x, y) in before.items():
        ben.token_is(name, at=[x - 6, y + 1])
    gm.page.keyboard.type("x4\n")
    gm.token_is("Goblin 8", hp=6)
    gm.click("End turn for all 8")

    cy = new_screen()
    cy.page.goto(link)
    cy.page.get_by_label("Your name").fill("Cy")
    cy.page.get_by_label("hero’s name").fill("Pip")
    cy.click("Join")
    cy.seated().token_is("Pip", yours=True)
    gm.expect("#turns").to_contain_text("Pip")

    # The house rule: a witch may stand in a goblin's cell.
    ben.expect("#banner").to_have_text("Your turn: Witch")
    ben.drag((14.6, 15.6), (19.6, 7.6))
    ben.press(offer(ben))
    gm.token_is("Owl", at=[19, 7])
    ana.expect("#log").to_contain_text("Ben bends a rule for Witch")
