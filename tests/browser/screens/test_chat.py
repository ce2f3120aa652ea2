"""The chat box, and the notification of a move."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import PHONE, on_the_lan
from tests.support.clients import Seat

# A headless tab is never out of sight, and its notifications cannot be seen or clicked.
_STAND_INS = """
    window.shown = [];
    window.asked = 0;
    window.Notification = class {
        static permission = 'default';
        static async requestPermission() { asked++; return this.permission = 'granted'; }
        constructor(title) {
            if (window.android) throw new TypeError('Illegal constructor');
            shown.push(Object.assign(this, {title, up: true}));
        }
        close() { this.up = false; }
    };
    Object.assign(globalThis.ServiceWorkerRegistration?.prototype ?? {}, {
        async showNotification(title) {
            shown.push({title, up: Boolean(this.active), close() { this.up = false; }});
        },
        async getNotifications() { return shown; },
    });
    const frame = requestAnimationFrame, held = [];
    window.requestAnimationFrame = (paint) => document.hidden ? held.push(paint) : frame(paint);
    window.hide = (hidden) => {
        Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
        document.dispatchEvent(new Event('visibilitychange'));
        if (!hidden) for (const paint of held.splice(0)) frame(paint);
    };"""


@pytest.fixture
def seats(server):
    """The GM and Ana, who plays Mira, whose turn it is."""
    gm = Seat.at_new_table(server, name="The Drowned Chapel", demo=True)
    return gm, gm.invite_player("Ana")


def say(screen, text):
    screen.page.get_by_label("Chat").fill(text)
    screen.page.keyboard.press("Enter")


@pytest.mark.quick
def test_a_player_speaks_as_their_hero_and_recalls_lines_after_a_reload(seats, new_screen):
    gm, ana = seats[0], new_screen().sit(seats[1])
    say(ana, "Ready")
    ana.page.get_by_label("Speak as").select_option(label="As Mira")
    say(ana, "/me swings [[1d20+5 = 12]] for [[2d6]]")
    ana.expect("#log li:last-child").to_contain_text("Mira (Ana) swings 17 for")
    ana.expect("#log li:last-child .total").to_have_count(2)

    ana.reload()
    ana.expect("#speaker option:checked").to_have_text("As Mira")
    box = ana.page.get_by_label("Chat")
    box.fill("half a thou")
    for keys, text in (("Up Up Up", "Ready"), ("Down Down", "half a thou"), ("Up Up", "Ready")):
        for key in keys.split():
            box.press(f"Arrow{key}")
        expect(box).to_have_value(text)
    box.press("Enter")
    ana.expect("#log li:last-child").to_have_text("Mira (Ana) Ready")
    expect(box).to_have_value("half a thou")

    gm.do("remove_token", token=ana.id_of("Mira"))
    ana.expect("#speaker option:checked").to_have_text("As Ana")


def test_hints_are_chosen_by_key_and_a_refusal_covers_nothing(seats, new_screen, check):
    ana = new_screen().sit(seats[1])
    box = ana.page.get_by_label("Chat")
    for typed, keys, text in (
        ("/", "ArrowDown ArrowDown Enter", "/gr "),
        ("/", "ArrowUp Tab", "/ooc "),
        ("/wh", "Tab ArrowDown Enter", "/w GM "),
    ):
        box.fill(typed)
        for key in keys.split():
            box.press(key)
        expect(box).to_have_value(text)
    say(ana, "/gr 1d20")
    ana.expect("#log .private").to_have_count(1)
    mark = ana.page.locator("#log .private").evaluate(
        "it => getComputedStyle(it, '::after').content"
    )
    assert "private" in mark
    say(ana, "/w")
    ana.expect("#chat-problem").to_contain_text("Say to whom")
    ana.expect("#toast").to_be_hidden()
    check(ana)
    say(ana, "Never mind")
    ana.expect("#chat-problem").to_be_hidden()
    for text in ("Never mind", "/w", "/gr 1d20"):  # the second has hints
        box.press("ArrowUp")
        expect(box).to_have_value(text)


def test_rolls_are_saved_rolled_renamed_and_removed_on_a_phone(seats, new_screen, check):
    ana = new_screen(PHONE).sit(seats[1])
    ana.click("Log", role="tab")
    say(ana, "/r 1d20+4")
    ana.click("My dice")
    dialog = ana.page.get_by_role("dialog", name="Saved rolls")
    expect(dialog.get_by_label("Dice")).to_have_value("1d20+4")
    dialog.get_by_label("Name").fill("d20")
    ana.click("Save")
    expect(dialog.get_by_role("alert")).to_contain_text("is itself a roll")
    dialog.get_by_label("Name").fill("Hide")
    ana.click("Save")
    ana.click("Edit Hide")
    dialog.get_by_label("Name").fill("Stealth")
    ana.click("Save")
    expect(dialog.get_by_role("listitem")).to_contain_text(["Stealth"])
    check(ana)
    ana.click("Close")
    ana.click("Stealth")
    ana.expect("#log li:last-child").to_contain_text("Ana rolls 1d20+4 · Stealth")
    check(ana)
    ana.click("My dice")
    ana.click("Remove Stealth")
    ana.expect("#saved-rolls").to_be_hidden()


def test_a_move_notifies_a_tab_that_is_out_of_sight_once_that_is_allowed(seats, new_screen):
    gm, ana = seats[0], new_screen()
    ana.context.add_init_script(_STAND_INS)
    run = ana.sit(seats[1]).page.evaluate
    mira = ana.id_of("Mira")

    def come_round():
        gm.do("end_turn")
        while (view := gm.view())["turn"]["token"] != mira:
            gm.do("end_turn")
        ana.until(f"state.view.seq === {view['seq']}")

    def expect_up(*each):
        ana.until(f"`${{shown.map((it) => +it.up)}}` === '{','.join(map(str, each))}'")

    run("hide(true)")
    come_round()
    run("hide(false)")
    assert run("[asked, shown.length]") == [0, 0]
    ana.click("Yes, notify me")
    come_round()
    run("hide(true)")
    come_round()
    gm.do("say", text="Well?")
    ana.expect("#log").to_contain_text("Well?")
    assert run("shown.map((it) => [it.title, it.up])") == [["Your turn: Mira", True]]
    come_round()
    expect_up(0, 1)
    run("hide(false)")
    expect_up(0, 0)

    other = ana.context.new_page()
    other.goto(ana.page.url)
    other.wait_for_selector("#log li")
    run("hide(true)")
    come_round()
    other.close()
    ana.until(
        "navigator.locks.query().then(({held}) => (window.held = held.length)) && window.held === 0"
    )
    expect_up(0, 0)

    run("window.android = true; hide(true)")
    come_round()
    expect_up(0, 0, 1)
    gm.do("end_turn")
    expect_up(0, 0, 0)

    run("hide(false)")
    ana.click("Settings", role="tab")
    expect(ana.page.get_by_label("Notify me")).to_be_checked()
    ana.page.get_by_label("Notify me").uncheck()
    run("hide(true)")
    come_round()
    run("hide(false)")
    assert run("[asked, shown.length]") == [1, 3]
    ana.expect("#offer-to-notify").to_be_hidden()


def test_settings_say_that_a_plain_address_has_no_notifications(seats, new_screen):
    ana = new_screen().sit(seats[1], on_the_lan)
    ana.click("Settings", role="tab")
    expect(ana.page.get_by_label("Notify me")).to_be_disabled()
    ana.expect("#no-notifications").to_contain_text("plain http://")
