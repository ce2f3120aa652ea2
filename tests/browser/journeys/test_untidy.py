"""Double clicks, dropped connections, and other seats acting at the wrong moment."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.forms import edit_sheet
from tests.browser.screen import PHONE, called
from tests.support.clients import Seat


def double_click(screen, name):
    control = screen.page.get_by_role("button", name=called(name)).first
    screen.twice(partial(screen.press, control))


def settled(screen):
    screen.until("!state.unsent.length")


@pytest.fixture
def table(server):
    """The demo's GM and Ana, by script, for tests that need only one screen."""
    gm = Seat.at_new_table(server, demo=True)
    return gm, gm.invite_player("Ana")


def token(seat, name):
    return next(
        each | {"id": id} for id, each in seat.view()["tokens"].items() if each["name"] == name
    )


@pytest.mark.journey
@pytest.mark.quick
def test_a_double_click_acts_once(server, new_screen):
    gm, ana = new_screen(), new_screen(PHONE)
    gm.page.goto(server.url)
    double_click(gm, "Try the demo fight")
    ana.page.goto(gm.seated().invite())
    ana.page.get_by_label("Your name").fill("Ana")
    double_click(ana, "Join")
    assert [seat["name"] for seat in ana.seated().view["seats"].values()] == ["GM", "Ana"]
    ana.click("End turn")
    gm.expect("#banner").to_have_text("Your turn: Ogre")
    gm.expect("#actions").to_contain_text("Ogre’s turn")
    double_click(gm, "End turn")
    gm.seated().expect("#banner").to_have_text("Your turn: Brann")
    gm.as_script().do("blast", centre=[15, 7], radius_ft=20, difficulty=30, damage="1")
    asked = len(gm.until("Object.keys(state.view.prompts)"))
    gm.twice(gm.page.locator("#prompts .choice").last.click)
    settled(gm)
    assert len(gm.view["prompts"]) == asked - 1
    gm.page.goto(server.url)
    gm.expect(".tables li").to_have_count(1)


@pytest.mark.quick
def test_another_seats_move_neither_takes_away_nor_saves_a_field_in_use(table, new_screen):
    gm, ana = table
    screen = new_screen().sit(gm)
    screen.tap(screen.token("Goblin 1")["at"])
    edit_sheet(screen)
    screen.expect(".sheet-head h2").to_have_text("Goblin 1")
    field, before = screen.page.get_by_label("Max HP"), token(gm, "Goblin 1")
    field.fill("1")
    ana.do("end_turn")
    gm.do("add_condition", token=before["id"], name="Prone")
    screen.expect("#log").to_contain_text("is prone")
    screen.until("!document.querySelector('.htmx-request')")
    assert token(gm, "Goblin 1")["max_hp"] == before["max_hp"]
    screen.page.keyboard.type("50\n")
    screen.token_is("Goblin 1", hp=150, max_hp=150)
    screen.expect(".conditions").to_contain_text("Prone")
    hp = screen.page.get_by_role("textbox", name="HP", exact=True)
    hp.fill("-20")
    hp.press("Enter")
    expect(hp).to_have_value("130")
    hp.fill("2d6")
    hp.press("Enter")
    screen.expect("#toast").to_have_text("HP: “2d6” is not a number.")


def test_what_is_done_offline_is_marked_and_sent_even_after_a_reload(own_server, new_screen):
    gm = Seat.at_new_table(own_server, demo=True)
    ana = new_screen().sit(gm.invite_player("Ana"))
    edit_sheet(ana)
    ana.page.get_by_label("Max HP").wait_for()
    own_server.kill()
    ana.expect("#banner").to_contain_text("Connection lost")
    ana.page.get_by_label("Max HP").fill("31")
    ana.page.keyboard.press("Enter")
    ana.expect("form[data-unsent]").to_have_count(1)
    ana.page.get_by_label("Chat").fill("Back in a moment")
    ana.page.keyboard.press("Enter")
    ana.drag((4, 7), (6, 7))
    ana.expect("#unsent").to_have_text("Back in a moment · not sent yet")
    ana.expect("#banner").to_contain_text("3 changes not sent yet")
    warnings = []
    ana.page.once("dialog", lambda warning: (warnings.append(warning.type), warning.accept()))
    address = ana.page.url
    ana.page.goto("about:blank")
    assert warnings == ["beforeunload"]
    own_server.start()
    ana.page.goto(address)
    ana.seated().token_is("Mira", at=[6, 7], max_hp=31, move_points_left=4)
    ana.expect("#log .chat").to_have_text("Ana Back in a moment")


@pytest.mark.quick
def test_the_log_follows_until_the_reader_scrolls(table, new_screen):
    gm, ana = table
    screen = new_screen().sit(ana)
    last = screen.page.locator("#log li").last
    for number in range(40):
        gm.do("say", text=f"Line {number}")
    gm.do("blast", centre=[4, 7], radius_ft=5, difficulty=10, damage="1")
    screen.expect("#prompts .yours").to_be_visible()
    gm.do("say", text="Under the card")
    expect(last).to_contain_text("Under the card")
    expect(last).to_be_in_viewport()
    screen.page.locator("[data-panel=log]").hover()
    screen.page.mouse.wheel(0, -400)
    expect(last).not_to_be_in_viewport()
    gm.do("say", text="Unread")
    screen.click("More below")
    expect(last).to_be_in_viewport()
    gm.do("answer", prompt=next(iter(gm.view()["prompts"])), choice="stay")
    gm.do("undo")
    screen.expect("#log .struck").not_to_have_count(0)


@pytest.mark.quick
def test_a_slash_lists_the_commands_and_a_wrong_one_stays_in_the_box(table, new_screen):
    gm, ana = table
    screen = new_screen().sit(ana)
    box = screen.page.get_by_label("Chat")
    box.fill("/")
    screen.expect("#slashes button:visible").to_have_count(9)
    screen.page.get_by_role("button", name="/w name").click()
    screen.page.locator("#hearers").get_by_role("button", name="GM").click()
    screen.page.keyboard.type("I lied\n")
    screen.expect("#log .private").to_have_text("Ana whispers to GM: I lied")
    box.fill("/wsper GM again")
    box.press("Enter")
    screen.expect("#chat-problem").to_contain_text("“/wsper” is not a command")
    expect(box).to_have_value("/wsper GM again")
    assert "again" not in str(gm.view()["log"])


@pytest.mark.journey
def test_a_player_who_has_lost_their_cookies_is_let_back_in_with_one_click(demo, new_screen):
    gm, ana = demo
    seat, again = ana.view["you"]["seat"], new_screen(PHONE)
    ana.page.goto("about:blank")
    again.page.goto(gm.invite())
    again.page.get_by_label("Your name").fill("Ana")
    again.click("Join")
    again.click("Yes, that is me")
    again.expect("#code").not_to_be_empty()
    gm.expect("#claims").to_contain_text(again.page.locator("#code").inner_text())
    gm.click("Give it back")
    assert again.seated().view["you"]["seat"] == seat
    gm.expect("#claims").to_be_hidden()


def test_each_window_keeps_its_own_seat(table, new_screen):
    gm, ana = table
    screen = new_screen().sit(ana)
    first, screen.page = screen.page, screen.context.new_page()
    assert screen.sit(gm).view["you"]["role"] == "gm"
    screen.click("Settings", "tab")
    screen.expect("#archive").to_be_visible()
    screen.page = first
    assert screen.reload().view["you"]["role"] == "player"
    screen.click("Settings", "tab")
    screen.page.get_by_label("Your name").wait_for()
    screen.expect("#archive").to_have_count(0)


# The old socket's closing and the page with the new link race each other to the browser.
_CLOSINGS_HELD = """
    const {set} = Object.getOwnPropertyDescriptor(WebSocket.prototype, 'onclose');
    const released = new Promise((release) => (window.release = release));
    Object.defineProperty(WebSocket.prototype, 'onclose', {set(heard) {
        set.call(this, heard && ((closing) => released.then(() => heard(closing))));
    }});"""


@pytest.mark.parametrize("closes_late", [False, True])
def test_the_gm_replaces_their_own_link_and_plays_on(table, new_screen, closes_late):
    gm, _ = table
    screen = new_screen()
    screen.page.add_init_script(_CLOSINGS_HELD + ("" if closes_late else "release();"))
    screen.sit(gm)
    screen.page.on("dialog", lambda question: question.accept())
    screen.click("Invite")
    screen.page.get_by_text("Your own seat, on another device").click()
    screen.click("Replace the link of the GM")
    screen.expect("#dialog").to_contain_text("This link is new")
    screen.page.evaluate("release()")
    assert gm.call("GET", "view").status_code == 401
    screen.as_script().do("say", text="Still the GM")
    screen.expect("#log").to_contain_text("Still the GM")
    screen.expect("#gone").to_be_hidden()


def test_the_gm_is_asked_what_undo_and_the_library_cannot_decide(server, new_screen):
    gm = Seat.at_new_table(server)
    ana, screen = gm.invite_player("Ana"), new_screen().sit(gm)
    screen.tool("token")
    form = screen.page.locator("[data-options=token]")
    form.get_by_label("Name").fill("Wolf")
    for cell in ((20, 9), (21, 9)):
        screen.tap(cell)
        settled(screen)
    form.get_by_label("Name").fill("Mira")
    form.get_by_label("Played by").select_option(ana.seat)
    screen.tap((22, 9))
    screen.token_is("Mira", side="heroes")
    expect(form.get_by_label("Played by")).to_have_value("")

    ana.do("move", token=screen.id_of("Mira"), to=[22, 10])
    screen.click("Undo")
    screen.click("Skip this step")
    settled(screen)
    screen.click("Tokens", "tab")
    screen.click("Save Wolf 1 to the library")
    screen.expect("[data-saved=Wolf]").to_have_count(2)
    screen.click("Save Wolf 2 to the library")
    screen.click("Keep both")
    screen.until("Object.keys(state.view.library).length === 2")


def test_a_second_visit_fetches_no_static_file(table, new_screen):
    screen = new_screen().sit(table[1])
    screen.rest()
    screen.page.goto(screen.page.url)
    screen.seated()
    sizes = screen.page.evaluate(
        """performance.getEntriesByType('resource')
            .filter(({name}) => name.includes('/static/')).map((each) => each.transferSize)"""
    )
    assert len(sizes) > 50
    assert sum(sizes) == 0


def test_a_move_made_offline_does_not_spend_a_later_turn(table, new_screen):
    gm, seat = table
    ana = new_screen().sit(seat)
    ana.context.set_offline(True)
    ana.expect("#banner").to_contain_text("Connection lost")
    ana.drag((4, 7), (6, 7))
    while gm.view()["turn"]["round"] == 1:
        gm.do("end_turn")
    ana.context.set_offline(False)
    ana.expect("#toast").to_contain_text("Too late for a move")
    ana.token_is("Mira", at=[4, 7], move_points_left=6)


def test_leaving_warns_of_words_that_are_half_typed(table, new_screen):
    ana, warnings = new_screen().sit(table[1]), []
    ana.page.get_by_label("Chat").click()
    ana.page.keyboard.type("I was about to")
    ana.page.once("dialog", lambda warning: (warnings.append(warning.type), warning.accept()))
    ana.page.goto("about:blank")
    assert warnings == ["beforeunload"]


def test_a_sheet_rolls_what_is_in_the_box_and_keeps_up_while_an_amount_is_typed(table, new_screen):
    gm, seat = table
    ana = new_screen().sit(seat)
    edit_sheet(ana)
    ana.page.locator("[id$='sheet.damage'] input:visible").fill("3d6+4")
    ana.click("Roll 1d6")
    ana.expect("#log").to_contain_text("Mira rolls 3d6+4")
    ana.page.get_by_label("Amount").fill("1")
    gm.do("add_condition", token=token(gm, "Mira")["id"], name="Prone")
    ana.expect(".conditions").to_contain_text("Prone")
    ana.page.keyboard.type("2\n")
    ana.token_is("Mira", hp=12)


def test_no_number_box_drops_what_is_typed(table, new_screen):
    gm, ana = table
    mira, ogre = (token(gm, name)["id"] for name in ("Mira", "Ogre"))
    ana.do("attack", token=mira, target=ogre, name="Frost ray", rolled=[19, 18, 4, 6])
    screen = new_screen().sit(gm)
    screen.page.get_by_text("Overrule").click()
    screen.page.locator(".overrule input").press_sequentially("10/2\n")
    screen.expect("#toast").to_contain_text("Damage: type the whole amount")
    screen.tool("token")
    screen.page.locator("[data-options=token] [name=hp]").press_sequentially("d6")
    screen.tap((20, 12))
    screen.expect("#toast").to_have_text("HP: type a whole number.")
    screen.expect("input[type=number]").to_have_count(0)
    assert token(gm, "Ogre")["hp"] == 35
