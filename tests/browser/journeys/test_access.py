"""Who gets in, who is put out, and what a screen makes of being refused."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from combat.rules import installed
from tests.browser.screen import PHONE
from tests.support.clients import Seat, http
from tests.support.server import Server
from tests.vtt.access.markup import INJECTED, MARKUP, Vandals
from vtt.live.rates import COMMAND_BURST
from vtt.live.tables import MAX_SOCKETS
from vtt.live.wire import MAX_FIELDS

PASSWORD = "three odd words"


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("strict"))
    server.env |= {"VTT_CREATE_PASSWORD": PASSWORD, "VTT_COMMANDS_PER_SECOND": "1"}
    with server:
        yield server


def sit(screen, seat):
    screen.page.goto(f"{seat.server.url}/seat#{seat.key}")
    return screen


def unfold(screen, title):
    screen.page.locator("#dialog summary", has_text=title).click()


def act(screen, command):
    """As the page's own buttons do. The refusal's code, if any."""
    sending = f"import('/static/js/ui/act.js').then(({{act}}) => act({command}))"
    silence = "new Promise((settle) => setTimeout(settle, 30000, {error: {code: 'no reply'}}))"
    return screen.page.evaluate(f"Promise.race([{sending}, {silence}]).then((r) => r.error?.code)")


@pytest.mark.journey
def test_the_gm_locks_the_table_removes_a_player_and_replaces_the_invite(demo, new_screen):
    gm, ana = demo
    old, late = gm.invite(), new_screen(PHONE)
    gm.page.on("dialog", lambda question: question.accept())
    gm.click("Invite")
    gm.page.get_by_label("Lock the table").check()
    gm.expect("#dialog").to_contain_text("this link lets nobody in")
    late.page.goto(old)
    late.expect("h1").to_have_text("This table is locked")
    late.expect("#join").to_be_hidden()
    gm.page.get_by_label("Lock the table").uncheck()
    gm.expect("#dialog").to_contain_text("One link for everyone")
    late.click("Try again")
    late.expect("#table-name").to_have_text("The Drowned Chapel")

    unfold(gm, "Players (1)")
    gm.click("Remove Ana")
    expect(ana.page.get_by_role("alertdialog")).to_contain_text("no longer at the table")
    ana.page.keyboard.press("Escape")
    gm.expect("#presence summary").to_have_text("1 at the table")
    gm.expect("#dialog").to_contain_text("Players (0)")
    gm.token_is("Mira", owner=None)
    ana.click("Back to the home page", "link")
    ana.expect("h1").to_contain_text("Draw a map")
    ana.expect(".tables").to_have_count(0)

    gm.click("Replace the invite")
    gm.expect("#dialog").to_contain_text("The old one leads nowhere")
    new = gm.page.get_by_label("Invite link", exact=True).input_value()
    ana.page.goto(old)
    ana.expect("#table-name").to_have_text("You cannot join")
    late.page.goto(new)
    late.page.get_by_label("Your name").fill("Cy")
    late.click("Join")
    assert late.seated().view["you"]["role"] == "player"


def test_a_spectator_watches_until_the_link_is_revoked(server, new_screen):
    gm, watcher = new_screen(PHONE).start_demo(server.url), new_screen()
    gm.page.on("dialog", lambda question: question.accept())
    gm.click("Invite")
    unfold(gm, "Spectators: a TV or a stream")
    gm.click("Make a spectator link")
    watcher.page.goto(gm.page.get_by_label("Spectator link").input_value())
    assert watcher.seated().view["you"]["role"] == "spectator"
    for control in (".rail", "#chat", "#actions", "#invite"):
        watcher.expect(control).to_be_hidden()
    assert act(gm, "{type: 'say', text: 'Welcome'}") is None
    watcher.expect("#log").to_contain_text("Welcome")
    gm.click("Revoke Spectators")
    watcher.expect("#gone").to_be_visible()


def test_the_home_page_asks_once_for_the_password_and_a_player_never(strict, new_screen):
    gm = new_screen(PHONE)
    gm.page.goto(strict.url)
    gm.page.get_by_label("Password").fill("two odd words")
    gm.click("Continue")
    gm.expect("[role=alert]").to_have_text("That is not this server's password.")
    gm.page.get_by_label("Password").fill(PASSWORD)
    gm.click("Continue")
    gm.expect(".games").to_be_visible()
    assert new_screen().join(gm.start_demo(strict.url).invite(), "Ana").token("Mira")["yours"]


def test_a_screen_is_told_what_is_too_large_or_too_fast_and_plays_on(strict, new_screen):
    gm = sit(new_screen(), Seat.at_new_table(strict, password=PASSWORD)).seated()
    for text in ("'x'.repeat(2 ** 20)", f"':'.repeat({MAX_FIELDS})"):
        assert act(gm, f"{{type: 'say', text: {text}}}") == "too_large"
    gm.expect("#toast").to_contain_text("at most 20,000 fields")

    flood = f"""import('/static/js/core/link.js').then(({{send}}) => Promise.all(
        Array.from({{length: {COMMAND_BURST + 200}}}, () => send({{type: 'end_combat'}}))))"""
    assert "too_fast" in {reply["error"]["code"] for reply in gm.page.evaluate(flood)}
    assert any(act(gm, "{type: 'end_combat'}") == "too_fast" for _ in range(50))
    gm.expect("#toast").to_contain_text("Try again in 1 second")
    gm.page.wait_for_timeout(1000)
    assert act(gm, "{type: 'say', text: 'Still here'}") is None
    gm.expect("#log .chat").to_have_text("GM Still here")


def test_one_screen_too_many_says_so_and_comes_in_when_another_closes(server, new_screen):
    seat = Seat.at_new_table(server)
    with ExitStack() as others:
        for _ in range(MAX_SOCKETS):
            others.enter_context(seat.socket())
        screen = sit(new_screen(), seat)
        screen.expect("#banner").to_have_text("This seat is open on too many screens. Close one.")
    screen.until("state.link === 'up'")
    assert act(screen, "{type: 'say', text: 'In'}") is None


@pytest.mark.parametrize("rules", installed())
def test_markup_never_becomes_part_of_a_screen(server, new_screen, rules):
    watch = f"""window.injected = [];
        new MutationObserver(() => {{
            for (const q of document.querySelectorAll('{INJECTED}')) injected.push(q.outerHTML);
        }}).observe(document, {{childList: true, subtree: true, attributes: true}});"""
    with http(server) as client:
        cast = Vandals(server, client, rules)
        screens = new_screen(), new_screen()
        for screen, seat in zip(screens, (cast.gm, cast.ana), strict=True):
            screen.page.add_init_script(watch)
            sit(screen, seat).seated()
        cast.write_everywhere()
        seq = cast.view()["seq"]
    gm, ana = screens
    for screen in screens:
        screen.until(f"state.view.seq === {seq}")
        screen.expect("#log").to_contain_text(MARKUP)
        screen.expect("#table-name").to_have_text(MARKUP)
        assert MARKUP in screen.page.title()
        screen.read(f"state.selected = '{cast.hero}'")
        for tab in screen.page.get_by_role("tab").all():
            tab.click()
            panel = screen.expect(f"[data-panel={tab.get_attribute('data-tab')}]")
            panel.not_to_be_empty()
    gm.click("Invite")
    gm.expect("#dialog").to_contain_text(f"{MARKUP} Ana")
    assert [screen.page.evaluate("injected") for screen in (gm, ana)] == [[], []]
