"""Showing a picture, on a desktop, a phone and a shared screen."""

from tests.browser.mapping import drop
from tests.browser.screen import PHONE, TV
from tests.browser.shared_screen import spectator_link, switch_on
from tests.support.clients import Seat, done
from tests.support.uploads import CAVE, upload

VIEWER, IMAGE = "#viewer[open]", "#viewer[open] img"


def added(seat, name="vampire-lord.png"):
    return done(upload(seat, CAVE, name, "pictures"))["picture"]


def box(screen):
    return screen.page.locator(IMAGE).bounding_box()


def test_a_letter_is_shown_to_one_player_who_finds_it_again(demo, new_screen, check):
    gm, ana = demo
    tv = switch_on(new_screen(TV), spectator_link(gm))
    gm.click("Journal", "tab")
    with gm.page.expect_file_chooser() as chooser:
        gm.click("Add a picture")
    files = {"torn.png": b"no picture", "vampire-lord.png": CAVE}
    chooser.value.set_files(
        [{"name": name, "mimeType": "image/png", "buffer": it} for name, it in files.items()]
    )
    gm.expect("#upload").to_contain_text("torn.png was not added")
    gm.click("Dismiss")
    gm.click("Show vampire-lord")
    gm.page.get_by_label("Title, for whoever").fill("A letter")
    gm.click("Chosen seats", "radio")
    gm.click("Show it")
    gm.expect("#picture-form").to_contain_text("Tick at least one seat.")
    gm.click("Ana", "checkbox")
    check(gm)
    ana.page.get_by_label("Chat", exact=True).fill("I open ")
    gm.click("Show it")

    gm.expect("#gallery li > :last-child").to_be_focused()
    ana.expect(IMAGE).to_be_visible()
    ana.page.keyboard.type("it - 0")
    ana.expect("#chat [name=text]").to_have_value("I open it - 0")
    check(ana)
    ana.page.keyboard.press("Enter")
    ana.page.keyboard.press("Escape")
    ana.expect(VIEWER).to_have_count(0)
    ana.reload().click("Journal", "tab")
    ana.expect("#gallery li").to_have_count(1)
    ana.expect(VIEWER).to_have_count(0)
    ana.click("A letter")
    ana.expect(IMAGE).to_be_visible()
    fitted = box(ana)
    ana.page.keyboard.press("+")
    assert box(ana)["width"] > fitted["width"] * 1.3

    gm.expect("#on-show").to_contain_text("On show to Ana")
    check(gm)
    gm.click("Show A letter")
    gm.click("Take it back from Ana")
    ana.expect(VIEWER).to_have_count(0)
    ana.expect("#gallery li").to_have_count(0)
    assert "vampire" not in str(ana.traffic)
    assert "A letter" not in str(tv.traffic)


def test_a_portrait_stays_on_the_shared_screen_until_the_gm_puts_it_away(demo, new_screen):
    gm, ana = demo
    tv = switch_on(new_screen(TV), spectator_link(gm))
    at = tuple(gm.token("Mira")["at"])
    drop(gm, at, "mira.png", CAVE)
    ana.expect("#turns .portrait").to_have_count(1)
    gm.menu(at, "Show its portrait…")
    gm.click("Show it")
    for screen in ana, tv:
        screen.expect(IMAGE).to_have_js_property("naturalWidth", 1200)
        screen.expect(VIEWER).to_contain_text("Mira")
    tv.reload().expect(IMAGE).to_be_visible()
    gm.click("Put away")
    gm.expect("#mat").to_be_focused()
    for screen in ana, tv:
        screen.expect(VIEWER).to_have_count(0)


def test_on_a_phone_it_is_pinched_and_gives_way_to_a_turn(server, new_screen, check):
    gm = Seat.at_new_table(server, demo=True)
    seat = gm.invite_player("Ana")
    gm.do("end_turn")
    gm.do("show_picture", picture=added(gm), title="The mill")
    ana = new_screen(PHONE).sit(seat)
    ana.expect(IMAGE).to_be_visible()
    check(ana)
    fitted = box(ana)
    x, y = fitted["x"] + fitted["width"] / 2, fitted["y"] + fitted["height"] / 2
    ana.touch("Start", (x - 30, y), (x + 30, y))
    ana.touch("Move", (x - 90, y), (x + 90, y))
    ana.touch("End")
    ana.until(f"document.querySelector('{IMAGE}').getBoundingClientRect().width > 2.9 * 390")

    while not seat.view()["tokens"].get(gm.view()["turn"]["token"], {}).get("yours"):
        gm.do("end_turn")
    ana.expect(VIEWER).to_have_count(0)
    ana.expect("#on-show").to_contain_text("The mill")
    ana.tool("measure")
    gm.do("show_picture", picture=added(gm), title="The inn")
    ana.expect("#on-show").to_contain_text("The inn")
    ana.expect(VIEWER).to_have_count(0)
    ana.press(ana.page.locator("#on-show .look"))
    ana.expect(IMAGE).to_be_visible()
    ana.click("Close the picture")
    ana.expect("#on-show").to_be_hidden()

    # With a panel open there is too little of the mat to show it on.
    ana.tool("select")
    ana.page.set_viewport_size({"width": 320, "height": 640})
    ana.click("Journal", "tab")
    ana.expect("#gallery li").to_have_count(2)
    gm.do("show_picture", picture=added(gm))
    ana.expect("#viewer:modal img").to_be_visible()
    gm.do("put_away_picture")
    ana.expect(VIEWER).to_have_count(0)
