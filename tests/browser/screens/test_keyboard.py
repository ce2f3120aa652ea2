"""Whole turns by keyboard alone, and what a screen reader is given to say."""

import pytest
from playwright.sync_api import expect

from tests.browser import planning
from tests.browser.arena import Arena
from tests.browser.fighting import attack, choose
from tests.browser.screen import DESKTOP
from tests.browser.steps import send


@pytest.fixture
def by_keys(worked_by):
    return lambda device=DESKTOP: worked_by("keys", device)


def join(screen, link, name):
    screen.page.goto(link)
    expect(screen.page.get_by_label("Your name")).to_be_focused()
    screen.page.keyboard.type(name)
    press(screen, "Enter")
    screen.seated().expect("#actions .offered button").not_to_have_count(0)
    return screen


def press(screen, *keys, says=None):
    for key in keys:
        screen.page.keyboard.press(key)
    if says:
        screen.expect("#said").to_contain_text(says)


def tab_to(screen, control):
    for _ in range(60):
        if control.evaluate("(control) => control === document.activeElement"):
            return
        press(screen, "Tab")
    raise AssertionError("Tab never came to it")


def enter_dice(screen, card, faces):
    tab_to(screen, screen.page.locator(card).get_by_label("Real dice"))
    screen.page.keyboard.type(faces)


def roll(screen, faces):
    enter_dice(screen, "#target", faces)
    tab_to(screen, screen.page.locator("#target .primary"))
    press(screen, "Enter")


def heard(screen, text):
    screen.expect("#announced").to_contain_text(text)


@pytest.fixture
def gm(server, new_screen):
    return new_screen().start_demo(server.url)


def test_a_standard_turn_by_keyboard_alone(gm, by_keys):
    link = gm.invite()
    ana, ben = join(by_keys(), link, "Ana"), join(by_keys(), link, "Ben")
    heard(ana, "Your turn: Mira")
    press(ana, *["ArrowRight"] * 3, says="15 ft east, road. 3 of 6")
    press(ana, "Enter")
    heard(ben, "Mira moves 15 ft")

    press(ana, "2", says="Enter confirms")
    press(ana, ".", ".", says="Goblin 1, 40 ft north-east")
    press(ana, ",", says="Ogre, 40 ft east, half cover, unhurt")
    ana.expect("#said").to_contain_text("Frost ray: 64% to hit")
    roll(ana, "19 18 4 6")
    gm.token_is("Ogre", hp=35)
    heard(ana, "10 damage")
    ana.expect("#mat").to_be_focused()
    press(ana, "Control+Enter")
    heard(ben, "Waiting for Ogre")

    attack(gm, "Attack", (13, 7), "10 8 8", "65%")
    heard(ben, "1: Axes. 2: Unskilled")
    press(ben, "1")
    heard(ben, "10 + 6 = 16 against 17")
    gm.click("End turn")
    heard(ben, "Your turn: Brann")
    assert "Lurker" not in ben.page.content()


def test_an_area_is_aimed_and_a_place_to_dodge_to_is_picked_by_keys(gm, by_keys):
    link = gm.invite()
    ana, ben = join(by_keys(), link, "Ana"), join(by_keys(), link, "Ben")
    press(ana, "4", says="Enter confirms")
    press(ana, *["ArrowRight"] * 7, says="Cast here")
    ana.expect("#said").to_contain_text("Brann")
    press(ana, "Enter")
    heard(ben, "Get clear")
    press(ben, "ArrowRight", says="Get clear")
    enter_dice(ben, "#prompts", "20")
    press(ben, "Escape", "Enter")
    gm.expect("#prompts").not_to_contain_text("Brann")


def test_an_ffd6_turn_by_keyboard_alone(server, new_screen, by_keys):
    gm = new_screen()
    gm.page.goto(server.url)
    gm.click("Try the demo with FFd6 rules")
    ana = join(by_keys(), gm.seated().invite(), "Ana")
    press(ana, "ArrowRight", "ArrowRight", says="10 ft east")
    press(ana, "Enter")
    heard(ana, "Torvald moves")
    ana.expect("#actions").to_contain_text("Torvald’s turn")
    press(ana, "1", says="Enter confirms")
    press(ana, ".", says="Bell Troll")
    roll(ana, "4 6")
    heard(ana, "26 damage")
    choose(gm, "Save it")
    ana.expect("#banner").to_have_text("Your turn: Torvald")
    press(ana, "Control+Enter")
    gm.expect("#turns .done").to_have_text("Torvald")


def lay(screen, *cards):
    """By the number that each card shows."""
    for card in cards:
        planning.settled(screen)
        deck = screen.page.locator("#planner .deck button")
        expect(planning.control(screen, card)).to_be_visible()
        names = deck.evaluate_all("(cards) => cards.map((card) => card.ariaLabel.split(';')[0])")
        press(screen, str(names.index(card) + 1))


def test_a_duel_turn_by_keyboard_alone(server, by_keys):
    arena = Arena(server, by_keys)
    ana, ben = arena.screen(arena.ana), arena.screen(arena.ben)
    ana.expect("#actions").to_contain_text("Target")
    press(ana, "1", says="Enter confirms")
    press(ana, ".", says="Brute, 20 ft east")
    ana.expect("#target .primary").to_be_visible()
    press(ana, "Enter")
    lay(ana, "Move")
    press(ana, *["ArrowRight"] * 3, says="15 ft east")
    press(ana, "Enter")
    lay(ana, "Attack")
    planning.settled(ana)
    press(ana, "Control+Enter")
    lay(ben, "Dodge")
    planning.settled(ben)
    press(ben, "Control+Enter")
    heard(ana, "Brute dodges")
    ana.token_is("Mira", at=[11, 6])
    heard(ben, "Your turn: Brute")


def test_the_mat_in_words_keeps_up_and_keeps_secrets(gm, by_keys):
    ana = join(by_keys(), gm.invite(), "Ana")
    press(ana, "o")
    ana.expect("#words").to_be_focused()
    ana.expect("#words").to_contain_text("Sel, 15 ft north-east, unhurt, ally")
    sel = gm.id_of("Sel")
    send(gm, "place", token=sel, to=[4, 9])
    send(gm, "edit_token", token=sel, hp=9)
    ana.expect("#words").to_contain_text("Sel, 10 ft south, wounded, ally")
    ana.expect("#words").not_to_contain_text("Lurker")
    press(ana, "o")
    ana.expect("#words").to_be_hidden()


@pytest.mark.quick
def test_question_mark_lists_the_keys_and_typing_in_the_chat_presses_none(gm, by_keys):
    ana = join(by_keys(), gm.invite(), "Ana")
    press(ana, "?")
    expect(ana.page.get_by_role("dialog", name="Keys")).to_contain_text("End your turn")
    press(ana, "Escape", "c")
    ana.expect("#chat input").to_be_focused()
    ana.page.keyboard.type("1 or 2?\n")
    gm.expect("#log").to_contain_text("1 or 2?")
    assert ana.read("state.tool") == "select"
    ana.expect("#dialog").to_be_hidden()


def test_ending_the_turn_puts_down_the_action_in_hand(gm, by_keys):
    ana = join(by_keys(), gm.invite(), "Ana")
    press(ana, "2", says="Enter confirms")
    press(ana, ".", says="Goblin 1")
    press(ana, "Control+Enter")
    ana.expect("#target").to_be_hidden()
