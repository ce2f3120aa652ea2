"""The FFd6 demo in the browser. Real dice are entered, so that each outcome is known."""

import pytest
from playwright.sync_api import expect

from tests.browser.fighting import (
    RATS,
    TORVALD,
    TROLL,
    WITCH,
    choose,
    confirm,
    pass_turns,
    use,
)
from tests.browser.screen import DESKTOP, PHONE
from tests.browser.steps import send

OIL = (18, 10)


@pytest.fixture
def party(server, new_screen):
    """Seats the GM, Ana who plays Torvald, and Ben who plays Ysolde."""

    def seat(bens_device=DESKTOP):
        gm = new_screen()
        gm.page.goto(server.url)
        gm.click("Try the demo with FFd6 rules")
        link = gm.seated().invite()
        return gm, new_screen().join(link, "Ana"), new_screen(bens_device).join(link, "Ben")

    return seat


def card(screen, label):
    return screen.page.locator("#target").get_by_label(label)


@pytest.mark.journey
def test_two_players_team_up_a_shove_breaks_a_spell_and_hazards_go_off(party):
    gm, ana, ben = everyone = party()
    ana.expect("#banner").to_have_text("Your side’s turn: act with Torvald when ready")
    gm.expect("#banner").to_have_text("Waiting for Torvald or Ysolde")
    assert ben.page.title().startswith("▶ Your move")

    use(ana, "Teamwork", on=TROLL, faces="4 6")
    ana.expect("#actions .allowances .spent").to_have_text("Standard action")
    ana.click("End the turn, so that your partners can join in")
    ben.expect("#turns .done").to_have_text("Torvald")
    ben.click("Join the attack on Bell Troll")
    confirm(ben, "2 4")
    for screen in everyone:
        screen.expect("#log").to_contain_text("The dice match")
        # 12 × 2 + 10 and 14 + 6, each less ARM 8.
        screen.token_is("Bell Troll", hp=220 - 26 - 12)
    ben.click("End turn")

    gm.expect("#turns .round").to_have_text("Round 1 · monsters")
    gm.page.locator("#turns").get_by_role("button", name="Reed Witch").click()
    use(gm, "Magic", "Undertow", on=TORVALD)
    ana.sees("Undertow…")
    gm.click("End turn")
    pass_turns(gm, "Bell Troll", "Belfry Harpy")
    gm.expect("#banner").to_have_text("Your turn: Rat Tide")
    gm.drag(RATS, (16, 9))
    gm.expect("#actions .allowances").to_contain_text("Short move · 2 points")
    gm.click("End turn")

    use(ben, "Magic", "Fire", on=(16, 9), faces="3 3")
    ben.click("End turn")
    ana.expect("#banner").to_have_text("Your turn: Torvald")
    use(ana, "Maneuvers", "Shove", on=WITCH, faces="5 5 1 2")
    for screen in everyone:
        screen.token_is("Reed Witch", at=[16, 2], tags=[])
        screen.expect("#log").to_contain_text("interrupted")
        screen.expect("#log").to_contain_text("Rotten rafters goes off")
    assert gm.token("Reed Witch")["sheet"]["mp"] == 24
    ana.click("End turn")

    gm.expect("#turns .round").to_have_text("Round 2 · monsters")
    pass_turns(gm, "Bell Troll", "Reed Witch", "Belfry Harpy", "Rat Tide")
    ben.click("Begin the turn: Fire lands")
    ben.expect("#log").to_contain_text("× 150% (fire vulnerable) = 51")
    ben.expect("#log").to_contain_text("÷ 2 (swarm) = 25.5")
    ben.expect("#log").to_contain_text("Lamp oil goes off")
    ben.expect("#actions").to_contain_text("34 MP")
    ben.click("End turn")

    gm.drag(TORVALD, (16, 6), drop=False)
    gm.page.keyboard.down("Alt")
    gm.page.mouse.up()
    gm.page.keyboard.up("Alt")
    ana.token_is("Torvald", at=[16, 6])
    ana.click("End turn")
    choose(ana, "Finesse", "1 2")
    # Level 2 × 6, less ARM 6.
    ana.token_is("Torvald", hp=64)


def test_a_card_keeps_what_is_typed_and_sends_only_the_choices_it_shows(party):
    gm, ana, ben = party()
    ben.click("Attack")
    ben.tap(TROLL)
    card(ben, "Teamwork").select_option(label="with Torvald")
    card(ben, "Describe it").press_sequentially("A stone the bell")
    for _ in "the bell":
        ben.page.keyboard.press("ArrowLeft")

    # Torvald passes, so he is no longer among the choices.
    ana.click("End turn")
    expect(card(ben, "Teamwork")).to_have_count(0)
    ben.page.keyboard.type("for ")
    expect(card(ben, "Describe it")).to_have_value("A stone for the bell")
    confirm(ben, "3 4")
    choose(gm, "Well told")
    ana.expect("#log .narration").to_contain_text("A stone for the bell")
    ana.token_is("Bell Troll", hp=220 - 13)


def test_the_bar_says_why_not_and_aims_at_hazards_and_places(party):
    gm, ana, ben = party(PHONE)
    ana.click("Attack")
    ana.sees("Short")
    ana.tap(RATS)
    ana.expect("#target .problem").to_contain_text("Rat Tide is at Medium range")
    ana.page.keyboard.press("Escape")
    use(ana, "Maneuvers", "Throw", on=(11, 5))
    ana.until("Object.values(state.view.fixtures).some(({name}) => name === 'Boar spear')")
    ana.click("Items")
    ana.expect("#actions .menu").to_contain_text("has used this turn’s standard action")
    ana.click("End turn")

    ben.click("Magic")
    ben.click("Fire")
    ben.click("Put it away")
    ben.click("Show the whole map")
    use(ben, "Magic", "Fire", on=OIL)
    gm.sees("Fire…")
    assert ben.page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.quick
def test_the_gm_opens_with_a_surprise_and_uses_an_action_that_has_no_target(party):
    gm, ana, _ = party()
    gm.click("End the fight")
    gm.page.locator("#turns").get_by_label("Opening").select_option(
        label="The monsters have surprise"
    )
    gm.click("Start the fight")
    ana.expect("#turns .round").to_have_text("Pre-emptive round · monsters")
    gm.click("Abilities")
    gm.click("Toll")
    gm.expect("#target").to_contain_text("Torvald")
    confirm(gm)
    ana.sees("Toll…")


def test_a_boxed_hazard_is_dragged_and_one_that_is_everywhere_is_left_out(party):
    gm, ana, _ = party()
    send(gm, "add_fixture", kind="hindrance")
    fire = send(gm, "add_fixture", kind="recurring", cells=[[7, 9], [8, 9]])["id"]
    gm.until(f"state.view.fixtures['{fire}']")
    gm.tool("arrange")
    gm.click("The tool’s options")
    gm.drag((7.0, 9.0), (9.0, 10.0))
    gm.expect("#arranged").to_contain_text("1 hazard")
    gm.drag((7, 9), (7, 11))
    gm.until(f"String(state.view.fixtures['{fire}'].cells) === '7,11,8,11'")
    gm.rest()
    ana.until(f"String(state.view.fixtures['{fire}'].cells) === '7,11,8,11'")
    gm.page.keyboard.press("Escape")
    gm.expect("#arranged").to_have_text("Nothing is selected.")
    gm.tap((8, 11))
    gm.expect("#arranged").to_have_text("Selected: 1 hazard")
