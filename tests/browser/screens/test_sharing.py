"""Invite's tunnel, with a stand-in for the program."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screen import PHONE
from tests.support.server import Server
from tests.support.tunnels import StandIns, eventually


@pytest.fixture
def tunnels(tmp_path):
    server = Server(tmp_path)
    stand_ins = StandIns(server)
    with server:
        yield stand_ins
    assert "Traceback" not in server.output, server.output


def share(gm):
    gm.click("Share on the internet")
    link = gm.page.get_by_label("Invite link", exact=True)
    expect(link).to_have_value(re.compile("^https://"))
    expect(gm.page.get_by_alt_text("A QR code of this link").first).to_be_visible()
    return link.input_value()


def test_a_group_loses_its_tunnel_and_is_seated_again_by_the_next(tunnels, new_screen, check):
    gm = new_screen().start_demo(tunnels.server.url)
    gm.click("Invite")
    gm.click("Share on the internet")
    gm.expect("#tunnel").to_contain_text("Neither cloudflared nor Tailscale is installed")
    check(gm)
    tunnels.install("cloudflared")
    first = share(gm)
    check(gm)
    gm.click("Close")
    players = {"Ana": new_screen(PHONE), "Ben": new_screen()}
    seats = [each.join(first, name).view["you"]["seat"] for name, each in players.items()]

    tunnels.kill()
    gm.expect("#toast").to_contain_text("not shared on the internet")
    players["Ana"].expect("#banner").to_contain_text("ask the GM for a new invite")
    gm.click("Invite")
    second = share(gm)
    assert second != first
    gm.click("Close")
    for name, screen in players.items():
        screen.page.goto(second)
        screen.expect("#return").to_be_visible()
        check(screen)
        screen.click(f"I am {name}")
        screen.expect("#waiting").to_be_visible()
    gm.click("Give them all back")
    assert [each.seated().view["you"]["seat"] for each in players.values()] == seats

    gm.click("Invite")
    gm.page.once("dialog", lambda question: question.accept())
    gm.click("Stop sharing")
    gm.expect("#tunnel").to_contain_text("Playing from different homes?")
    players["Ben"].expect("#banner").to_contain_text("Connection lost")
    eventually(lambda: not tunnels.is_running())
    for screen in players.values():  # the server's answer in the moment before the tunnel ends
        screen.page.close()
        screen.errors[:] = [error for error in screen.errors if "status of 503" not in error]
