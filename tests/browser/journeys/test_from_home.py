"""Friends in their own homes, through a stand-in for the tunnel, over two weeks."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screen import PHONE
from tests.support.server import Server
from tests.support.tunnels import StandIns
from tests.support.uploads import CAVE

PORTRAIT = "#viewer[open] img"
LETTER, WHISPER = "Come to the mill alone", "The miller is lying"


@pytest.fixture
def tunnels(tmp_path):
    server = Server(tmp_path)
    stand_ins = StandIns(server, "cloudflared")
    with server:
        yield stand_ins
    assert "Traceback" not in server.output, server.output


def share(gm):
    gm.click("Invite")
    gm.click("Share on the internet")
    link = gm.page.get_by_label("Invite link", exact=True)
    expect(link).to_have_value(re.compile("^https://"))
    address = link.input_value()
    gm.click("Close")
    return address


def write(screen, title, text):
    screen.click("Journal", "tab")
    screen.click("New page")
    expect(screen.page.locator("#draft-title")).to_be_focused()
    screen.page.keyboard.type(f"{title}\n{text}")
    screen.click("Done")
    screen.expect("#page-text").to_have_text(text)


def read(screen, title):
    screen.press(screen.page.locator("#page-list button", has_text=title))
    screen.expect("#page-title").to_have_text(title)


def sees_the_portrait(screen):
    screen.expect(PORTRAIT).to_have_js_property("naturalWidth", 1200)
    screen.click("Close the picture")


@pytest.mark.journey
def test_an_evening_by_the_tunnel_and_the_next_at_a_new_address(tunnels, new_screen):
    gm = new_screen().start_demo(tunnels.server.url)
    first = share(gm)
    ana, ben = new_screen(PHONE).join(first, "Ana"), new_screen().join(first, "Ben")
    players = {"Ana": ana, "Ben": ben}
    seats = [screen.view["you"]["seat"] for screen in players.values()]

    gm.page.get_by_label("Chat", exact=True).fill(f"/w Ana {WHISPER}")
    gm.page.keyboard.press("Enter")
    ana.expect("#log").to_contain_text(WHISPER)
    write(gm, "A letter", LETTER)
    gm.click("Hand to…")
    gm.click("Ana", "checkbox")
    ana.click("New page: A letter")
    ana.expect("#page-text").to_have_text(LETTER)
    ana.click("All pages")

    gm.click("All pages")
    with gm.page.expect_file_chooser() as chooser:
        gm.click("Add a picture")
    chooser.value.set_files({"name": "miller.png", "mimeType": "image/png", "buffer": CAVE})
    gm.click("Show miller")
    gm.page.get_by_label("Title, for whoever").fill("The miller")
    gm.click("Show it")
    for screen in ana, ben:
        sees_the_portrait(screen)
    gm.click("Put away")

    write(ben, "Our notes", "We owe him 9 gold.")
    read(ana, "Our notes")
    ana.click("Edit")
    text = ana.page.get_by_label("Text of the page")
    expect(text).to_be_focused()
    ana.page.keyboard.press("Control+End")
    ana.page.keyboard.type(" I do not trust him.")
    ana.click("Done")
    notes = "We owe him 9 gold. I do not trust him."
    ben.expect("#page-text").to_have_text(notes)

    tunnels.server.restart()
    gm.reload()
    second = share(gm)
    assert second.split("/")[2] != first.split("/")[2]
    for name, screen in players.items():
        screen.page.goto(second)
        screen.click(f"I am {name}")
        screen.expect("#waiting").to_be_visible()
    gm.click("Give them all back")
    assert [screen.seated().view["you"]["seat"] for screen in players.values()] == seats

    ana.expect("#log").to_contain_text(WHISPER)
    for screen, titles in (ana, ["A letter", "Our notes"]), (ben, ["Our notes"]):
        assert sorted(page["title"] for page in screen.view["pages"].values()) == titles
        screen.click("Journal", "tab")
        screen.press(screen.page.locator("#gallery button", has_text="The miller"))
        sees_the_portrait(screen)
        read(screen, "Our notes")
        screen.expect("#page-text").to_have_text(notes)
    sent_to_ben = str([ben.traffic, ben.view])
    assert [secret for secret in (WHISPER, LETTER, "A letter") if secret in sent_to_ben] == []
