"""A refusal by a rule offers to do it anyway, whichever tool met it."""

import pytest
from playwright.sync_api import expect

from tests.browser import planning
from tests.browser.any_game.field import MIRA, keys, offer
from tests.browser.arena import Arena
from tests.browser.fighting import enter_dice
from tests.browser.forms import edit_sheet
from tests.browser.screen import PHONE
from tests.browser.steps import send


@pytest.fixture
def fight(field):
    """It is Mira's turn, at a table that advises."""
    field.ogre = field.gm.add_token("Ogre", (14, 6), initiative=1, hp=50)
    field.gm.do("configure", referee="advise")
    field.gm.do("start_combat")
    return field


@pytest.mark.quick
def test_a_player_goes_too_far_by_one_click_and_undoes_it(fight):
    ana = fight.screen(fight.ana)
    ana.drag(MIRA, (8, 14))
    ana.expect("#toast").to_contain_text("That costs 8 points")
    ana.token_is("Mira", at=list(MIRA))
    offer(ana).click()
    ana.token_is("Mira", at=[8, 14])
    ana.expect("#toast").to_be_hidden()
    ana.expect("#log").to_contain_text("That costs 8 points")
    ana.click("Undo")
    ana.token_is("Mira", at=list(MIRA))


def test_at_a_strict_table_only_the_gm_has_the_offer(fight):
    fight.gm.do("configure", referee="strict")
    ana, gm = fight.screen(fight.ana), fight.screen(fight.gm)
    ana.drag(MIRA, (8, 14))
    ana.expect("#toast").to_have_text("That costs 8 points and Mira has 6.")
    gm.drag(MIRA, (8, 14))
    offer(gm).click()
    ana.token_is("Mira", at=[8, 14])


def test_a_finger_moves_out_of_turn(fight):
    fight.ana.do("end_turn")
    ana = fight.screen(fight.ana, PHONE)
    ana.drag(MIRA, (8, 8))
    ana.expect("#toast").to_contain_text("Ogre’s turn")
    offer(ana).tap()
    ana.token_is("Mira", at=[8, 8])


def test_the_keys_get_the_offer_and_a_second_enter_does_not_take_it(fight):
    ana = fight.screen(fight.ana)
    keys(ana, *["ArrowDown"] * 8)
    ana.expect("#said").to_contain_text("too far")
    keys(ana, "Enter")
    expect(offer(ana)).to_have_attribute("aria-keyshortcuts", "Y")
    ana.expect("#mat").to_be_focused()
    keys(ana, "y")
    ana.token_is("Mira", at=[8, 14])


def test_an_offer_outlasts_talk_but_not_the_turn_or_the_token_s_place(fight):
    ana = fight.screen(fight.ana)
    ana.drag(MIRA, (8, 14))
    expect(offer(ana)).to_be_visible()
    fight.gm.do("say", text="Go on, then")
    ana.expect("#log").to_contain_text("Go on, then")
    expect(offer(ana)).to_be_visible()
    fight.gm.do("place", token=fight.mira, to=[8, 5])
    ana.expect("#toast").to_be_hidden()

    ana.until("!state.motions.size")
    ana.drag((8, 5), (8, 14))
    expect(offer(ana)).to_be_visible()
    fight.gm.do("end_turn")
    ana.expect("#toast").to_be_hidden()
    before = fight.gm.view()["seq"]
    keys(ana, "y")
    send(ana, "say", text="Too late")
    assert fight.gm.view()["seq"] == before + 1


def test_a_wall_stops_a_player_with_no_offer_and_not_the_gm(fight):
    fight.gm.do("add_wall", points=[(7, 5), (10, 5), (10, 8), (7, 8), (7, 5)])
    ana, gm = fight.screen(fight.ana), fight.screen(fight.gm)
    ana.drag(MIRA, (8, 10))
    ana.expect("#toast").to_be_visible()
    expect(offer(ana)).to_have_count(0)
    gm.drag(MIRA, (8, 10))
    offer(gm).click()
    ana.token_is("Mira", at=[8, 10])


def test_the_gm_still_just_places_a_token_whose_turn_it_is_not(fight):
    gm = fight.screen(fight.gm)
    gm.drag((14, 6), (14, 15))
    gm.token_is("Ogre", at=[14, 15])
    gm.expect("#toast").to_be_hidden()


def test_a_card_strikes_what_is_out_of_reach(fight):
    ana = fight.screen(fight.ana)
    ana.click("Attack")
    ana.tap((14, 6))
    ana.expect("#target .problem").to_be_visible()
    enter_dice(ana, "#target", "20")
    keys(ana, "Alt+y")
    ana.expect("#target").to_be_hidden()
    ana.expect("#log").to_contain_text("Mira attacks Ogre")


def test_a_barred_button_goes_on_to_its_target(fight):
    fight.gm.do("place", token=fight.ogre, to=[9, 6])
    fight.ana.do("run", token=fight.mira)
    ana = fight.screen(fight.ana)
    ana.page.get_by_role("button", name="Attack").click(force=True)
    offer(ana).click()
    ana.tap((9, 6))
    ana.page.locator("#target .primary").click()
    ana.expect("#log").to_contain_text("Mira attacks Ogre")


def test_a_barred_area_goes_on_to_its_aim(demo):
    gm, ana = demo
    gm.as_script().do("configure", referee="advise")
    send(ana, "run", token=ana.id_of("Mira"))
    fireball = ana.page.get_by_role("button", name="Fireball")
    expect(fireball).to_have_attribute("aria-disabled", "true")
    fireball.click(force=True)
    offer(ana).click()
    ana.tap((12, 7))
    ana.click("Cast here")
    gm.expect("#prompts").to_contain_text("Fireball")


def test_the_token_tool_stacks_one_on_another(field):
    field.gm.add_token("Ogre", (18, 6))
    gm = field.screen(field.gm)
    gm.tool("token")
    gm.tap((18, 6))
    offer(gm).click()
    gm.token_is("Goblin", at=[18, 6])
    assert gm.read("state.selected") == gm.id_of("Goblin")


def test_a_panel_s_form_is_posted_again(field):
    field.gm.add_token("Ogre", (9, 6))
    gm = field.screen(field.gm)
    gm.tap(MIRA)
    edit_sheet(gm)
    gm.page.locator("[data-panel=sheet]").get_by_label("Size").select_option("large")
    offer(gm).click()
    gm.token_is("Mira", size="large")


def test_a_duel_plan_is_laid_and_locked_past_a_limit(server, new_screen):
    arena = Arena(server, new_screen)
    arena.gm.do("configure", referee="advise")
    arena.gm.do("place", token=arena.brute, to=[9, 6])
    arena.ana.do("declare", token=arena.mira, target=arena.brute)
    ana = arena.screen(arena.ana)
    planning.lay(ana, *["Attack"] * 3)
    offer(ana).click()
    planning.holds(ana, *["Attack"] * 3)
    planning.press(ana, "Lock in")
    offer(ana).click()
    ana.expect("#prompts").to_contain_text("is locked in")
