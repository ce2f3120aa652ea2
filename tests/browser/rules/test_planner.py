"""The plan editor, in the Duel demo. Ana plays Isaura, and the GM the knight."""

import pytest
from playwright.sync_api import expect

from tests.browser.planning import (
    control,
    editor,
    holds,
    lay,
    lay_if,
    lay_move,
    lock,
    press,
    settled,
)
from tests.browser.screen import DESKTOP, PHONE

ISAURA, KNIGHT, BESIDE_KNIGHT = (11, 7), (15, 7), (14, 7)


@pytest.fixture
def duel(server, new_screen):
    def seat(anas_device=DESKTOP):
        gm = new_screen()
        gm.page.goto(server.url)
        gm.click("Try the demo with Duel rules")
        return gm, new_screen(anas_device).join(gm.seated().invite(), "Ana")

    return seat


def target(screen, place):
    screen.click("Target")
    screen.tap(place)
    screen.page.locator("#target .primary").click()


def meter(screen, label):
    return editor(screen).locator(".meters li", has_text=label)


def test_limits_show_before_they_are_hit_and_a_draft_is_kept_and_secret(duel):
    gm, ana = duel()
    target(ana, KNIGHT)
    lay(ana, "Attack", "Attack")
    expect(meter(ana, "Attacks")).to_have_text("Attacks 2/2")
    ana.expect("#planner .remarks").to_contain_text("Drowned Knight is out of reach")
    expect(control(ana, "Cleave")).to_contain_text("at most 2 attacks")
    press(ana, "Cleave")
    expect(editor(ana).get_by_role("alert")).to_contain_text("at most 2 attacks")
    holds(ana, "Attack", "Attack")

    ana.drag(ISAURA, (13, 7), BESIDE_KNIGHT)
    ana.sees("3 · Move")
    lay(ana, "Card 3: Move", "Earlier", "Earlier")
    holds(ana, "Move", "Attack", "Attack")
    ana.expect("#planner .doubtful").to_have_count(0)
    ana.expect("#planner .deck .pick[aria-disabled=false]").to_contain_text("Talk")
    editor(ana).get_by_label("Describe it, if you like").fill("<b>at a run</b>")
    press(ana, "Done")

    press(ana, "Talk")
    ana.page.keyboard.type("Yield or be sunk")
    expect(meter(ana, "Free words")).to_have_text("Free words 4/4")
    ana.page.keyboard.type(" again\n")
    press(ana, "Lock in")
    expect(editor(ana).get_by_role("alert")).to_contain_text("Only four words a turn are free.")

    ana.page.reload()
    holds(ana, "Move", "Attack", "Attack", "Talk")
    expect(control(ana, "Card 1: Move")).to_contain_text("<b>at a run</b>")
    expect(control(ana, "Card 4: Talk")).to_contain_text("Not allowed")
    press(ana, "Card 4: Talk")
    editor(ana).get_by_label("What is said").fill("Yield")
    lock(ana)
    ana.expect("#prompts .locked-in .playing-card").to_have_count(4)
    gm.until("Object.keys(state.view.prompts).length === 1")
    assert not [each for each in gm.traffic if '"gesture"' in each or "Yield" in each]

    ana.click("Change")
    holds(ana, "Move", "Attack", "Attack", "Talk")


def test_the_gm_writes_both_sides_by_keyboard_and_can_leave_one_to_its_player(duel):
    gm, ana = duel()
    target(ana, KNIGHT)
    heading = editor(gm).get_by_role("heading")
    expect(heading).to_have_text("Drowned Knight’s counter against Isaura")
    expect(control(gm, "If")).to_contain_text("A counter cannot use an if.")
    settled(gm)
    control(gm, "Dodge").focus()
    gm.page.keyboard.press("Enter")
    holds(gm, "Dodge")
    expect(control(gm, "Dodge")).to_be_focused()

    gm.click("For Isaura…")
    expect(heading).to_have_text("Isaura’s plan against Drowned Knight")
    press(gm, "Close")
    holds(gm, "Dodge")
    press(gm, "Card 1: Dodge")
    gm.page.keyboard.press("Delete")
    holds(gm)
    press(gm, "Only defend")
    gm.expect("#prompts .locked-in .playing-card").to_have_count(2)

    gm.click("For Isaura…")
    settled(gm)
    control(gm, "Move").focus()
    for key in ("Enter", "ArrowRight", "ArrowRight", "Enter"):
        gm.page.keyboard.press(key)
    holds(gm, "Move")
    lock(gm)
    expect(editor(ana)).to_be_hidden()
    ana.token_is("Isaura", at=[13, 7])


def test_a_standing_counter_is_saved_locked_in_changed_and_cleared(duel):
    gm, ana = duel()
    ana.click("Standing counter")
    lay(ana, "Block", "Attack", "Save")
    ana.click("End turn")
    gm.expect("#banner").to_have_text("Your turn: Drowned Knight")
    target(gm, ISAURA)
    ana.expect("#prompts .locked-in .card-label").to_have_text(["Block", "Attack"])
    gm.expect("#prompts .locked-in").to_have_count(0)
    ana.click("Change")
    holds(ana, "Block", "Attack")

    gm.click("Cancel")
    ana.click("Standing counter ✓")
    holds(ana, "Block", "Attack")
    press(ana, "Clear it")
    expect(ana.page.get_by_role("button", name="Standing counter", exact=True)).to_be_visible()


def test_a_plan_is_written_by_touch_on_a_phone(duel):
    gm, ana = duel(PHONE)
    target(ana, KNIGHT)
    lay(ana, "Tonic")
    ana.tap(ISAURA)
    expect(control(ana, "Card 1: Tonic")).to_contain_text("on Isaura")
    lay(ana, "Card 1: Tonic", "Remove")
    lay_move(ana, KNIGHT)
    lay(ana, "Attack")
    lay_if(ana, "Attack", "Dodge")
    holds(ana, "Move", "Attack", "If Attack; then Dodge")
    boxes = [each.bounding_box() for each in editor(ana).get_by_role("button").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    assert ana.page.locator("#mat").bounding_box()["height"] >= 300
    lock(ana)
    press(gm, "Only defend")
    ana.expect("#log").to_contain_text("if attack then dodge")
    ana.token_is("Isaura", at=list(BESIDE_KNIGHT))
