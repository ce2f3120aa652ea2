"""Looking back in the browser: the replay, the rewind, the log, and coming back."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.arena import ATTACK, DODGE, Arena
from tests.browser.fighting import attack, end_turn
from tests.browser.recorder import Recorder
from tests.browser.screen import PHONE
from tests.browser.steps import names, open_replay, send


@pytest.fixture
def fought(demo):
    """Mira has hurt the ogre, which has stepped away."""
    gm, ana = demo
    ana.drag((4, 7), (7, 7))
    attack(ana, "Frost ray", (15, 9), "19 18 4 6", "64%")
    gm.token_is("Ogre", hp=35)
    end_turn(ana, "Mira")
    gm.expect("#actions").to_contain_text("Ogre’s turn")
    send(gm, "move", token=gm.id_of("Ogre"), to=[16, 9])
    ana.token_is("Ogre", at=[16, 9])
    return gm, ana


def test_a_player_scrubs_and_plays_a_fight_and_sees_what_they_knew_then(fought):
    gm, ana = fought
    send(gm, "say", text="/gmroll 1d6 marmalade")
    send(gm, "edit_token", token=gm.id_of("Lurker"), hidden=False)
    open_replay(ana)
    recorder = Recorder(ana)
    ana.page.reload()
    ana.expect("#moment").to_contain_text("step")
    assert "Lurker" in names(ana)

    ana.click("Previous turn")
    ana.expect("#moment").to_contain_text("Round 1 · Ogre")
    ana.token_is("Ogre", at=[15, 9])
    assert "Lurker" not in names(ana)
    ana.page.get_by_label("Moment").fill("0")
    ana.token_is("Mira", at=[4, 7])
    ana.expect("#log").not_to_contain_text("Frost ray")

    ana.drag((4, 7), (5, 8))
    ana.page.get_by_label("Speed").select_option("4")
    ana.record_text()
    ana.click("Play")
    ana.saw("−10")
    ana.sees("Lurker")
    expect(ana.page.get_by_role("button", name="Play")).to_be_visible()
    ana.expect("#rewind").to_have_count(0)
    recorder.settle()
    assert "Frost ray" in recorder.text
    assert "marmalade" not in recorder.text
    assert gm.token("Mira")["at"] == [7, 7]


@pytest.mark.journey
def test_the_gm_rewinds_to_the_start_of_a_turn_and_can_undo_that(fought):
    gm, ana = fought
    asked = []
    gm.page.on("dialog", lambda question: (asked.append(question.message), question.accept()))
    send(gm, "add_trap", cells=[[2, 2]])
    open_replay(gm)
    gm.page.keyboard.press(",")
    gm.page.keyboard.press("ArrowLeft")
    gm.expect("#moment").to_contain_text("Round 1 · Mira")
    gm.click("Rewind to this turn")
    for screen in (ana, gm.seated()):
        screen.token_is("Mira", at=[4, 7])
        screen.token_is("Ogre", at=[15, 9], hp=45)
        screen.expect("#log").to_contain_text("rewinds the fight to Round 1 · Mira")
    assert "Removed: 1 trap" in asked[0]
    ana.expect("#banner").to_have_text("Your turn: Mira")
    ana.expect("#actions").to_contain_text("6 move points left")
    gm.click("Undo")
    ana.token_is("Ogre", at=[16, 9], hp=35)


def test_a_player_in_a_replay_is_told_when_it_is_their_move(fought):
    gm, ana = fought
    open_replay(ana)
    ana.expect("#back").to_have_text("Back to the table")
    for _ in range(6):
        send(gm, "end_turn")
    ana.click("Back: your move", "link")
    ana.expect("#banner").to_have_text("Your turn: Mira")


@pytest.mark.quick
def test_a_duels_cards_turn_over_again_on_a_phone(server, new_screen):
    arena = Arena(server, new_screen)
    arena.exchange([DODGE, ATTACK])
    cy = arena.screen(arena.cy, PHONE)
    cy.click("Watch it", "link")
    cy.page.get_by_label("Speed").select_option("4")
    cy.expect("#beats").to_contain_text("Mira attacks Brute, who dodges")
    cy.expect("#moment").to_contain_text("Round 1")
    cy.token_is("Brute", hp=13)


def test_a_table_with_no_fight_says_so(server, new_screen):
    gm = new_screen().start_table(server.url)
    gm.click("Replay", "link")
    gm.expect("#no-recording").to_have_text("There is no fight to replay yet.")
    gm.click("Back to the table", "link")
    gm.seated()


def test_the_log_is_searched_and_saved(fought):
    _, ana = fought
    search = ana.page.get_by_label("Search the log")
    search.fill("ogre FROST")
    ana.expect("#tally").to_have_text("1 line found")
    ana.expect("#found .action").to_contain_text(["Mira attacks Ogre"])
    ana.expect("#log").to_be_hidden()
    search.fill("")
    ana.expect("#log").to_be_visible()
    with ana.page.expect_download() as saving:
        ana.click("Save the log as Markdown", "link")
    assert saving.value.suggested_filename == "The Drowned Chapel log.md"
    assert "**Mira** attacks **Ogre**" in Path(saving.value.path()).read_text()


def test_a_player_leaves_is_called_back_by_the_home_page_and_hears_the_news(server, fought):
    gm, ana = fought
    ana.page.goto(server.url)
    ana.expect("#waiting").to_be_hidden()
    send(gm, "say", text="The bell tolls")
    send(gm, "edit_token", token=gm.id_of("Mira"), hp=20)
    for _ in range(6):
        send(gm, "end_turn")

    ana.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(ana.page).to_have_title("(1) Your move · Battlemat")
    ana.page.get_by_role("link", name="Your turn: Mira").click()
    ana.expect("#missed").to_contain_text("Mira went from 24 to 20 HP.")
    ana.expect("#missed").to_contain_text("The bell tolls")
    ana.expect("#missed").not_to_contain_text("Frost ray")
    ana.click("Carry on")
    ana.expect("#missed").to_be_hidden()
