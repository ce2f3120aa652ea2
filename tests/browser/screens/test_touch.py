"""Whole turns by touch alone, at an address that is no secure context, as on a LAN."""

import pytest

from tests.browser import planning
from tests.browser.arena import BRUTE, Arena, counter_with, target, watch
from tests.browser.fighting import TROLL, attack, choose, end_turn, fireball, use
from tests.browser.screen import PHONE, TABLET, on_the_lan
from tests.browser.steps import send


@pytest.fixture
def by_touch(worked_by):
    screens = []

    def make(device=PHONE):
        screens.append(worked_by("touch", device))
        return screens[-1]

    yield make
    for screen in screens:
        assert not screen.page.evaluate("isSecureContext")
        assert screen.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture
def party(server, by_touch):
    """The GM on a tablet, and two players on phones."""

    def seat(demo="Try the demo fight"):
        gm = by_touch(TABLET)
        gm.page.goto(on_the_lan(server.url))
        gm.click(demo)
        link = gm.seated().invite()
        return gm, by_touch().join(link, "Ana"), by_touch().join(link, "Ben")

    return seat


def is_under_a_finger(screen, place):
    found = "([x, y]) => document.elementFromPoint(x, y)?.id"
    return screen.page.evaluate(found, screen.pixel(place)) == "mat"


@pytest.mark.journey
def test_a_standard_turn_by_touch_alone(party):
    gm, ana, ben = party()
    ana.drag((4, 7), (6, 7), (8, 7))
    gm.token_is("Mira", at=[8, 7])
    ana.click("Undo")
    gm.token_is("Mira", at=[4, 7])

    # A second finger sets a waypoint.
    ana.drag((4, 7), (4, 8), (4, 9), drop=False)
    ana.touch("Start", ana.pixel((4, 9)), (40, 300))
    ana.touch("Move", ana.pixel((7, 7)), (40, 300))
    ana.touch("End")
    gm.expect("#log").to_contain_text("Mira moves 25 ft")

    assert not is_under_a_finger(ana, (15, 9))
    attack(ana, "Frost ray", (15, 9), "19 18 4 6", "64%")
    gm.token_is("Ogre", hp=35)
    end_turn(ana, "Mira")

    gm.expect("#actions").to_contain_text("Ogre’s turn")
    attack(gm, "Attack", (13, 7), "10 8 8", "65%")
    choose(ben, "Axes")
    ben.expect("#log").to_contain_text("10 + 6 = 16 against 17 · miss")
    end_turn(gm, "Ogre")
    ben.expect("#banner").to_have_text("Your turn: Brann")


def test_the_card_never_covers_the_target_that_is_to_be_tapped_again(party):
    gm, ana, _ = party()
    ana.click("Frost ray")
    ana.tap((15, 9))
    ana.expect("#target").to_contain_text("to hit")
    assert is_under_a_finger(ana, (15, 9))
    ana.tap((15, 9))
    gm.expect("#log").to_contain_text("Mira attacks Ogre")


def test_an_area_is_aimed_and_dodged_by_touch_alone(party):
    gm, ana, ben = party()
    ana.drag((4, 7), (8, 7))
    gm.token_is("Mira", at=[8, 7])
    ana.swipe((350, 250), (200, 250), (60, 250))
    fireball(ana, (13, 6))
    ben.expect("#prompts").to_contain_text("Get clear")
    choose(ben, "Raise the shield", "11")
    gm.click("Answer for all monsters")
    for screen in (gm, ana, ben):
        screen.expect("#log").to_contain_text("Brann’s shield loses")


def test_a_phone_folds_the_options_of_an_area_once_it_is_aimed(party):
    _, ana, _ = party()
    ana.tool("area")
    ana.expect("[data-options=area]").to_be_visible()
    ana.tap((4, 9))
    ana.expect("[data-options=area]").to_be_hidden()
    ana.click("The tool’s options")
    ana.click("Cube", "radio")
    ana.click("Leave on the mat")
    ana.until("Object.values(state.view.areas).some(({shape}) => shape === 'cube')")


def test_an_ffd6_turn_by_touch_alone(party):
    gm, ana, ben = party("Try the demo with FFd6 rules")
    ana.drag((11, 7), (13, 7))
    gm.token_is("Torvald", at=[13, 7])
    use(ana, "Attack", on=TROLL, faces="4 6")
    gm.token_is("Bell Troll", hp=220 - 26)
    choose(gm, "Save it")
    ana.expect("#banner").to_have_text("Your turn: Torvald")
    ana.click("End turn")
    ben.expect("#turns .done").to_have_text("Torvald")
    ben.click("End turn")
    gm.expect("#turns .round").to_have_text("Round 1 · monsters")


@pytest.mark.parametrize(("width", "height"), [(844, 390), (667, 375)])
def test_a_phone_on_its_side_casts_a_spell_from_a_menu(server, new_screen, by_touch, width, height):
    gm = new_screen()
    gm.page.goto(on_the_lan(server.url))
    gm.click("Try the demo with FFd6 rules")
    link = gm.seated().invite()
    new_screen().join(link, "Ana")
    ben = by_touch(PHONE | {"viewport": {"width": width, "height": height}}).join(link, "Ben")
    ben.expect("#actions").to_contain_text("Magic")
    assert is_under_a_finger(ben, ben.token("Ysolde")["at"])
    use(ben, "Magic", "Fire", on=TROLL)
    gm.expect("#log").to_contain_text("Ysolde begins Fire")


def test_a_phone_on_its_side_keeps_its_controls_clear_of_the_notch(server, new_screen):
    phone = new_screen(PHONE | {"viewport": {"width": 844, "height": 390}})
    phone.devtools.send(
        "Emulation.setSafeAreaInsetsOverride", {"insets": {"left": 47, "right": 47}}
    )
    phone.start_demo(server.url)
    rail, side = (phone.page.locator(part).bounding_box() for part in (".rail", "#side"))
    assert (rail["x"], side["x"] + side["width"]) == (47, 844 - 47)


def test_a_duel_turn_by_touch_alone(server, by_touch):
    arena = Arena(server, by_touch)
    ana, ben = (by_touch().sit(seat, on_the_lan) for seat in (arena.ana, arena.ben))
    target(ana, BRUTE)
    planning.lay_move(ana, (11, 6))
    planning.lay(ana, "Attack")
    planning.lay_if(ana, "Attack", "Dodge")
    planning.lock(ana)
    counter_with(ben, "Attack")
    watch(
        [ana, ben],
        "Mira moves",
        "Brute attacks Mira, who dodges",
        "Mira attacks Brute, who takes 7",
    )
    ben.expect("#banner").to_have_text("Your turn: Brute")


def test_a_gm_prepares_a_fight_on_a_tablet(server, by_touch):
    gm = by_touch(TABLET).start_table(on_the_lan(server.url))
    gm.tool("room")
    assert not is_under_a_finger(gm, (12, 6))
    gm.click("The tool’s options")
    gm.drag((12.0, 6.0), (15.0, 9.0), (22.0, 14.0))
    gm.until("Object.keys(state.view.walls).length")
    gm.tool("door")
    gm.tap((12.0, 9.5))
    gm.until("Object.values(state.view.walls).some(({kind}) => kind === 'door')")
    gm.tool("terrain")
    painted = gm.view["terrain"]
    gm.drag((14, 16), (16, 16), (18, 16))
    gm.until(f"Object.keys(state.view.terrain).length > {len(painted)}")
    gm.tool("token")
    gm.click("The tool’s options")
    for count, cell in enumerate([(15, 8), (18, 8)], 1):
        gm.tap(cell)
        gm.until(f"Object.keys(state.view.tokens).length === {count}")
    gm.tool("select")
    gm.drag((18, 8), (19, 11))
    gm.until("Object.values(state.view.tokens).some(({at}) => `${at}` === '19,11')")
    gm.click("Start the fight")
    gm.expect("#turns").to_contain_text("Round 1")


def test_a_finger_is_told_how_to_finish_a_corridor(server, by_touch):
    gm = by_touch(TABLET).start_table(on_the_lan(server.url))
    gm.tool("room")
    gm.click("Corridor", "radio")
    gm.expect("#hint").to_have_text("Drag from room to room, or tap bend to bend")
    gm.tap((20, 12))
    gm.expect("#hint").to_have_text("Tap the next bend · Tap it again to finish")


def set_hidden(screen, hidden):
    screen.page.evaluate(
        """(hidden) => {
            Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
            document.dispatchEvent(new Event('visibilitychange'));
        }""",
        hidden,
    )


def test_a_phone_that_slept_catches_up_and_says_what_it_missed(server, new_screen):
    gm, phone = new_screen().start_demo(on_the_lan(server.url)), new_screen(PHONE)
    lines = []

    def relay(page_end):
        """Only the newest socket is live. Any other looks open, and carries nothing."""
        lines.append(page_end)
        server_end = page_end.connect_to_server()
        server_end.on_message(lambda text: page_end is lines[-1] and page_end.send(text))

    phone.page.route_web_socket("**/ws/**", relay)
    phone.page.clock.install()
    phone.join(gm.invite(), "Ana")
    # From here no timer of the page fires, so that nothing but the waking can help it.
    phone.page.clock.pause_at(phone.page.evaluate("Date.now() / 1000 + 1"))
    set_hidden(phone, True)
    lines.append(None)
    send(gm, "place", token=gm.id_of("Mira"), to=[6, 9])
    send(gm, "say", text="Wake up, Ana")
    phone.page.clock.set_system_time(phone.page.evaluate("Date.now() / 1000 + 3600"))
    assert phone.token("Mira")["at"] == [4, 7]

    set_hidden(phone, False)
    phone.token_is("Mira", at=[6, 9])
    phone.expect("#missed").to_contain_text("Wake up, Ana")
    phone.page.clock.resume()
    phone.click("Carry on")
    phone.click("End turn")
    gm.expect("#actions").to_contain_text("Ogre’s turn")


@pytest.mark.quick
def test_a_phone_marks_the_log_when_someone_speaks_behind_it(party):
    gm, ana, _ = party()
    send(gm, "say", text="Roll for it")
    ana.expect("[data-tab=log]").to_have_accessible_description("New messages")
    ana.click("Log", "tab")
    ana.expect("[data-tab=log]").to_have_accessible_description("")
    ana.expect("#log").to_contain_text("Roll for it")


def test_a_finger_hangs_a_door_across_a_corridor_and_opens_it_from_beside_it(server, by_touch):
    gm = by_touch(TABLET).start_table(on_the_lan(server.url))
    send(gm, "set_base", base="rock")
    send(gm, "add_corridor", points=[[14, 12], [24, 12]])
    send(gm, "add_token", name="Mira", at=[18, 12], unclaimed=True)
    gm.tool("door")
    gm.tap((19.1, 12.6))
    the_door = "Object.values(state.view.walls).find(({kind}) => kind === 'door')"
    assert sorted(gm.until(the_door)["points"]) == [[19, 12], [19, 13]]

    ana = by_touch().join(gm.invite(), "Ana")
    ana.tap((18, 12))
    ana.tap((19.0, 12.5))
    gm.until(f"{the_door}.open")
    ana.drag((18.9, 12.5), (20.0, 12.5), (20.9, 12.5))
    gm.token_is("Mira", at=[20, 12])


def test_a_phone_follows_the_fight_on_others_turns_unless_told_not_to(party):
    gm, ana, _ = party()
    assert not is_under_a_finger(ana, (15, 9))
    end_turn(ana, "Mira")
    ana.expect("#banner").to_contain_text("Waiting for Ogre")
    assert is_under_a_finger(ana, (15, 9))

    ana.click("Settings", "tab")
    ana.click("Follow the fight on others’ turns", "checkbox")
    ana.click("Settings", "tab")
    for _ in range(3):
        send(gm, "end_turn")
    ana.expect("#banner").to_contain_text("Waiting for Goblin 2")
    assert not is_under_a_finger(ana, (19, 7))


def test_a_tap_on_the_mat_does_not_press_what_it_brings_up(server, new_screen):
    gm = new_screen(PHONE).start_table(server.url)
    gm.page.evaluate(
        """() => document.querySelector('#mat').addEventListener('pointerup', () => {
            const cover = Object.assign(document.createElement('button'), {id: 'cover'});
            Object.assign(cover.style, {position: 'fixed', inset: 0, width: '100%', zIndex: 99});
            cover.onclick = () => cover.append('pressed');
            document.body.append(cover);
        })"""
    )
    gm.tap((15, 10))
    gm.rest()
    gm.expect("#cover").to_be_empty()
    gm.press(gm.page.locator("#cover"))
    gm.expect("#cover").to_have_text("pressed")
