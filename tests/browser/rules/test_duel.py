"""Plans are written in secret, and then play on every screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import planning
from tests.browser.arena import (
    ATTACK,
    BRUTE,
    DODGE,
    MIRA,
    Arena,
    counter_with,
    run_until,
    target,
    watch,
    with_clock_stopped,
)
from tests.browser.recorder import Recorder
from tests.browser.screen import DESKTOP, PHONE

# A list of the places that Mira could walk to has both cells. Only her plan tells them apart.
HIDEOUT, DECOY, WORDS = (3, 9), (3, 3), "marmalade zeppelin"


@pytest.fixture
def arena(server, new_screen):
    return Arena(server, new_screen)


def move_up_attack_and_dodge(screen, place):
    planning.lay_move(screen, place)
    planning.lay(screen, "Attack")
    planning.lay_if(screen, "Attack", "Dodge")
    planning.lock(screen)


def health(screen):
    return {token["name"]: token["hp"] for token in screen.view["tokens"].values()}


@pytest.mark.journey
def test_two_browsers_play_the_first_two_worked_exchanges_while_a_third_watches(arena):
    ana, ben, cy = screens = (
        arena.screen(arena.ana),
        arena.screen(arena.ben, PHONE),
        arena.screen(arena.cy),
    )
    cy.record_text()
    target(ana, BRUTE)
    cy.expect("#rows .holder").to_contain_text(["Mira choosing…", "Brute choosing…"])
    move_up_attack_and_dodge(ana, (11, 6))
    for screen in screens:
        screen.expect("#rows .holder").to_contain_text(["Mira plan locked", "Brute choosing…"])
        screen.expect("#rows .face-down").to_have_count(5)
    counter_with(ben, "Dodge", "Attack")
    watch(screens, "Mira moves", "Mira attacks Brute, who dodges", "Brute attacks Mira, who dodges")
    cy.expect("#reveal .stamp").to_have_text(["✓", "stopped", "✓", "✓", "stopped"])
    cy.saw("dodged")

    arena.gm.do("place", token=arena.mira, to=MIRA)
    ben.token_is("Mira", at=list(MIRA))
    target(ben, MIRA)
    counter_with(ana, "Attack", "Dodge")
    move_up_attack_and_dodge(ben, (9, 6))
    watch(
        screens, "Brute moves", "Mira attacks Brute, who dodges", "Brute attacks Mira, who dodges"
    )
    for screen in screens:
        assert health(screen) == {"Mira": 20, "Brute": 20}
        screen.expect("#turns .round").to_have_text("Round 2")


def traces(recorder):
    recorder.settle()
    text = recorder.text
    hideout, decoy = (len(re.findall(rf"\[{x}, ?{y}\]", text)) for x, y in (HIDEOUT, DECOY))
    found = {"words": WORDS in text, "cell": hideout != decoy}
    return {trace for trace, present in found.items() if present}


def look_round(screen, recorder):
    screen.expect("#rows .locked").to_contain_text("Mira")
    for tab in ("Sheet", "Tokens", "Settings", "Log"):
        screen.click(tab, "tab")
        recorder.settle()


def test_a_locked_plan_reaches_nobody_until_both_are_locked(own_server, new_screen):
    arena = Arena(own_server, new_screen)
    arena.ana.do("declare", token=arena.mira, target=arena.brute)
    ana, ben, cy, gm, as_ana = map(
        arena.screen, (arena.ana, arena.ben, arena.cy, arena.gm, arena.gm)
    )
    as_ana.page.goto(f"{as_ana.page.url}?as={ana.view['you']['seat']}")
    as_ana.seated().expect("#looking").to_contain_text("Viewing as Ana")
    others = {screen: Recorder(screen) for screen in (ben, cy, gm, as_ana)}

    planning.lay_move(ana, HIDEOUT)
    planning.lay(ana, "Talk")
    planning.editor(ana).get_by_label("What is said").fill(WORDS)
    planning.lock(ana)
    for screen, recorder in others.items():
        screen.expect("#rows .locked").to_contain_text("Mira")
        recorder.settle()
    ben.page.reload()
    look_round(ben.seated(), others[ben])
    own_server.kill()
    for screen in (ana, *others):
        screen.until("state.link === 'down'")
    own_server.start()
    for screen, recorder in others.items():
        screen.seated()
        recorder.settle()
        screen.page.reload()
        look_round(screen.seated(), recorder)
        assert traces(recorder) == set()
    ana.page.reload()
    ana.seated().expect(".locked-in").to_contain_text(WORDS)

    counter_with(ben, "Block")
    for screen, recorder in others.items():
        screen.expect("#reveal").to_contain_text(WORDS)
        assert traces(recorder) == {"words", "cell"}


def test_the_gm_rearranges_the_beats(server, new_screen):
    arena = Arena(server, new_screen, rearrange=True)
    gm, cy = arena.screen(arena.gm), arena.screen(arena.cy)
    arena.exchange([ATTACK, DODGE])
    cy.expect("#banner").to_have_text("Waiting for the GM")
    cy.expect("#line-up").to_be_hidden()
    cards = gm.page.locator("#line-up .order .card-label")
    proposed = ["Move", "Attack", "Attack", "Dodge", "Attack"]
    expect(cards).to_have_text(proposed)

    gm.click("2. Attack Brute")
    gm.click("5. Attack Mira")
    gm.expect("#line-up li >> nth=-1").to_contain_text("Brute")
    gm.click("Reset")
    expect(cards).to_have_text(proposed)
    gm.page.get_by_role("button", name="2. Attack Brute").focus()
    gm.page.keyboard.press("ArrowLeft")
    gm.expect("#line-up li >> nth=0").to_contain_text("out of reach")
    gm.click("Play")
    for screen in (gm, cy):
        screen.expect("#beats li >> nth=0").to_contain_text("Brute attacks Mira, who is out of")
        screen.expect("#line-up").to_be_hidden()
    cy.click("Skip")
    assert health(cy) == {"Mira": 20, "Brute": 13}


def test_nothing_shows_before_its_beat_and_nothing_that_comes_meanwhile_is_lost(arena):
    ben = with_clock_stopped(arena.screen(arena.ben))
    arena.exchange([DODGE])
    ben.until("state.revealing")
    assert ben.token("Mira")["at"] == list(MIRA)
    ben.expect("#log").to_contain_text("Mira’s plan")
    ben.expect("#log").not_to_contain_text("Mira moves")

    arena.gm.add_token("Latecomer", (2, 2))
    arena.cy.do("say", text="Duck!")
    ben.expect("#log").to_contain_text("Duck!")
    run_until(ben, "#log", "dodges")
    assert ben.token("Mira")["at"] == [11, 6]
    assert health(ben) == {"Mira": 20, "Brute": 20}
    ben.expect("#reveal .acting").to_contain_text("Attack")
    ben.expect("#reveal .meeting").to_contain_text("Dodge")
    ben.expect("#log").not_to_contain_text("damage")

    run_until(ben, "#log", "7 damage")
    assert health(ben) == {"Mira": 20, "Brute": 13}
    ben.expect("#turns [aria-current=true]").to_contain_text("Mira")
    ben.expect("#actions").to_be_hidden()
    assert "Your move" not in ben.page.title()

    run_until(ben, "#banner", "Your turn: Brute")
    assert ben.view == arena.ben.view()
    ben.click("Play again")
    assert health(ben) == {"Mira": 20, "Brute": 20}
    ben.click("Skip")
    assert ben.view == arena.ben.view()


def test_a_prompt_waits_for_the_cards_and_a_new_reveal_or_scene_does_not(arena):
    ana = with_clock_stopped(arena.screen(arena.ana))
    arena.exchange([DODGE])
    arena.ben.do("declare", token=arena.brute, target=arena.mira)
    arena.ben.do("say", text="Again.")
    ana.expect("#log").to_contain_text("Again.")
    expect(planning.editor(ana)).to_be_hidden()
    ana.click("Skip")
    expect(planning.editor(ana)).to_be_visible()
    ana.expect("#reveal").to_be_hidden()

    arena.lock(arena.ben, ATTACK)
    arena.lock(arena.ana)
    ana.expect("#reveal .holder >> nth=0").to_contain_text("Brute plan")
    arena.ana.do("declare", token=arena.mira, target=arena.brute)
    arena.lock(arena.ana, ATTACK)
    arena.lock(arena.ben)
    ana.expect("#reveal .holder >> nth=0").to_contain_text("Mira plan")
    assert health(ana) == {"Mira": 13, "Brute": 13}

    cellar = arena.gm.do("add_scene", name="Cellar")["id"]
    arena.gm.do("send_players", scene=cellar)
    ana.expect("#scene-name").to_have_text("Cellar")
    ana.expect("#reveal").to_be_hidden()
    assert ana.view == arena.ana.view()


def test_a_tab_with_no_frames_that_loses_its_line_ends_on_the_true_view(arena):
    cy = with_clock_stopped(arena.screen(arena.cy))
    cy.page.evaluate("() => { window.requestAnimationFrame = () => 0; }")
    arena.exchange([DODGE])
    cy.until("state.revealing")
    cy.page.evaluate("dispatchEvent(new Event('offline'))")
    arena.gm.do("place", token=arena.brute, to=(2, 2))
    with cy.page.expect_response("**/view?*"):
        cy.page.evaluate("dispatchEvent(new Event('online'))")
    cy.seated()
    assert cy.token("Brute")["at"] == list(BRUTE)
    run_until(cy, "#banner", "Waiting for Brute")
    assert cy.view == arena.cy.view()


def test_a_foe_walks_out_of_the_dark_on_hexes_with_no_motion(server, new_screen):
    arena = Arena(server, new_screen, grid="hex_flat")
    arena.gm.do("edit_token", token=arena.mira, darkvision_ft=10)
    arena.gm.do("edit_token", token=arena.brute, darkvision_ft=60, shown=False)
    arena.gm.do("configure", fog="sight", dark=True, own_sight=True)
    arena.ana.do("end_turn", token=arena.mira)
    ana = with_clock_stopped(arena.screen(arena.ana, DESKTOP | {"reduced_motion": "reduce"}))
    arena.ben.do("declare", token=arena.brute, target=arena.mira)
    ana.expect("#rows .holder").to_contain_text(["Mira choosing…"])
    arena.lock(arena.ben, {"do": "move", "to": [9, 6]}, ATTACK)
    arena.lock(arena.ana, ATTACK)
    ana.until("state.revealing")
    assert list(ana.view["tokens"]) == [arena.mira]
    run_until(ana, "#reveal", "Brute moves")
    assert (ana.token("Brute")["at"], ana.token("Brute")["health"]) == ([9, 6], "unhurt")
    assert ana.read("state.motions.size") == 0
    run_until(ana, "#reveal", "Mira attacks")
    assert (ana.token("Brute")["health"], ana.token("Mira")["hp"]) == ("hurt", 20)
    run_until(ana, "#banner", "Your turn")
    assert ana.view == arena.ana.view()
