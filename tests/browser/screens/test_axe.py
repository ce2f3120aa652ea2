"""axe finds nothing serious on any page, or in any panel, card or dialog of the table."""

import pytest

from tests.browser import planning
from tests.browser.arena import BRUTE, Arena, counter_with, target
from tests.browser.fighting import attack
from tests.browser.screen import DESKTOP, PHONE, TV
from tests.browser.shared_screen import set_up, spectator_link, switch_on
from tests.browser.steps import open_replay, send
from tests.support.clients import Seat

DEMOS = ["Try the demo fight", "Try the demo with FFd6 rules", "Try the demo with Duel rules"]


def unfold_all(screen):
    screen.expect(".htmx-request").to_have_count(0)
    folds = screen.page.locator("details:not(#presence)")
    folds.evaluate_all("(folds) => folds.forEach((fold) => fold.open = true)")


def test_axe_can_find_a_fault(server, new_screen, check):
    screen = new_screen()
    screen.page.goto(server.url)
    screen.page.evaluate("document.body.append(document.createElement('button'))")
    with pytest.raises(AssertionError, match="button-name"):
        check(screen)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_choice_of_a_hero_and_of_a_role(server, new_screen, check, device):
    gm, ana = Seat.at_new_table(server, demo=True), new_screen(device)
    gm.do("set_role", seat=gm.invite_player("Ben").seat, role="gm")
    ana.page.goto(f"{server.url}/join#{gm.invite}")
    ana.click("Make my own", role="radio")
    check(ana)
    ana.click("No token yet", role="radio")
    ana.page.get_by_label("Your name").fill("Ana")
    ana.click("Join")
    ana.seated().click("Choose a hero")
    ana.expect("#hero-dialog").to_be_visible()
    check(ana)
    founder = new_screen(device).sit(gm)
    founder.click("Invite")
    founder.press(founder.page.get_by_text("Players (2)"))
    check(founder)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_pages_around_a_table(server, new_screen, check, device):
    gm = new_screen(device).start_demo(server.url)
    link, stranger = gm.invite(), new_screen(device)
    for address in (link, *(server.url + path for path in ("/seat#none", "/t/none", "/api/docs"))):
        stranger.page.goto(address, wait_until="networkidle")
        check(stranger)
    gm.page.goto(server.url)
    gm.expect("#waiting").to_contain_text("Your turn")
    unfold_all(gm)
    check(gm)


@pytest.mark.parametrize("demo", DEMOS)
def test_every_panel_and_menu_of_a_rule_set(server, new_screen, check, demo):
    gm = new_screen()
    gm.page.goto(server.url)
    gm.click(demo)
    for screen in (gm.seated(), new_screen(PHONE).join(gm.invite(), "Ana")):
        screen.expect("#actions").to_contain_text("More")
        for menu in screen.page.locator("#actions [aria-expanded]").all():
            screen.press(menu)
            check(screen)
            screen.press(menu)
        for tab in screen.page.get_by_role("tab").all():
            screen.press(tab)
            unfold_all(screen)
            check(screen)


def test_every_tool_and_dialog(demo, check):
    gm, ana = demo
    for name in gm.page.locator("[data-tool]").evaluate_all("(a) => a.map((b) => b.dataset.tool)"):
        gm.tool(name)
        check(gm)
    for screen, opener in ((gm, "Invite"), (ana, "My seat"), (ana, "Keys")):
        screen.click(opener)
        screen.expect("#dialog").to_be_visible()
        unfold_all(screen)
        check(screen)
        screen.page.keyboard.press("Escape")
    ana.click("The mat in words")
    ana.expect("#words").to_contain_text("Ogre")
    check(ana)


def test_a_context_menu(demo, check):
    gm, _ = demo
    for choices in ((), ("Conditions",), ("Conditions", "Another")):
        gm.menu(gm.token("Ogre")["at"], *choices)
        check(gm)
        gm.page.keyboard.press("Escape")


def test_a_fight_and_looking_back_on_it(server, demo, new_screen, check):
    gm, ana = demo
    tv = switch_on(new_screen(TV), spectator_link(gm))
    attack(ana, "Frost ray", (15, 9), "19 18 4 6", "64%")
    send(gm, "edit_token", token=gm.id_of("Mira"), waived=True)
    ana.click("Frost ray")
    ana.tap((15, 9))
    ana.expect("#target .primary").to_be_visible()
    check(ana)
    ana.click("Fireball · 20 ft")
    ana.tap((14, 7))
    ana.expect("#aim").to_contain_text("Cast here")
    check(ana)
    ana.click("Cast here")
    gm.expect("#prompts .yours").to_be_visible()
    for screen in (gm, ana, tv):
        check(screen)
    set_up(tv, "Life size, for miniatures")
    check(tv)

    table = ana.page.url
    ana.page.goto(server.url)
    gm.click("Answer for all with no player")
    send(gm, "say", text="While you were out")
    ana.page.goto(table)
    ana.expect("#missed").to_be_visible()
    ana.page.get_by_label("Search the log").fill("Ogre")
    ana.expect("#tally").to_contain_text("found")
    check(ana)
    open_replay(gm)
    check(gm)


def test_a_duels_cards(server, new_screen, check):
    arena = Arena(server, new_screen, rearrange=True)
    gm = arena.screen(arena.gm)
    ana, ben = arena.screen(arena.ana), arena.screen(arena.ben, PHONE)
    target(ana, BRUTE)
    planning.lay_move(ana, (11, 6))
    planning.lay(ana, "Attack")
    for screen in (ana, ben):
        planning.settled(screen)
        check(screen)
    planning.lock(ana)
    check(ana)
    counter_with(ben, "Dodge")
    gm.expect("#line-up").to_be_visible()
    check(gm)
    gm.click("Play")
    ana.expect("#beats").to_contain_text("dodges")
    check(ana)
