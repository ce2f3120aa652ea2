"""Invite's tunnel, with a stand-in for the program."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screen import PHONE
from tests.support.clients import Seat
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

    gm.reload().expect("#invite small").to_have_text("Shared")

    tunnels.kill()
    gm.expect("#toast").to_contain_text("not shared on the internet")
    gm.reload().expect("#invite small").to_have_text("Link lost")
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
    gm.expect("#invite").to_have_text("Invite")
    players["Ben"].expect("#banner").to_contain_text("Connection lost")
    eventually(lambda: not tunnels.is_running())
    for screen in players.values():  # the server's answer in the moment before the tunnel ends
        screen.page.close()
        screen.errors[:] = [error for error in screen.errors if "status of 503" not in error]


def test_the_gm_sees_that_a_restart_has_ended_the_sharing(tunnels, new_screen, check):
    tunnels.install("cloudflared")
    gm = new_screen(PHONE).start_demo(tunnels.server.url)
    gm.click("Invite")
    share(gm)
    gm.click("Close")
    gm.expect("#invite small").to_have_text("Shared")
    tunnels.server.restart()
    gm.expect("#invite small").to_have_text("Link lost")
    gm.reload().expect("#invite small").to_have_text("Link lost")
    check(gm)
    gm.click("Invite")
    gm.expect("#restarted").to_be_visible()


def test_a_locked_table_shows_only_the_way_back_to_a_seat(server, new_screen, check):
    gm = Seat.at_new_table(server, name="The Drowned Chapel")
    gm.invite_player("Ana")
    gm.do("configure", locked=True)
    ana = new_screen(PHONE)
    ana.page.goto(f"{server.url}/join#{gm.invite}")
    for name in ("Nobody", "ana"):
        ana.expect("h1").to_have_text("This table is locked")
        ana.expect("#join").to_be_hidden()
        assert "Chapel" not in ana.page.content()
        check(ana)
        ana.page.get_by_label("The name you play under").fill(name)
        ana.click("Ask for my seat back")
        if name == "Nobody":
            ana.expect("#problem").to_contain_text("No seat has that name")
    ana.expect("#waiting").to_contain_text("the seat of Ana")
    assert "Chapel" not in ana.page.content()
    ana.errors[:] = [error for error in ana.errors if "status of 403" not in error]
