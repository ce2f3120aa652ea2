"""Invites, keys and cookies, on the real server."""

import logging
import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.clients import Browser, done, refusal
from vtt.storage import store


def joining(cast, invite):
    return cast.client.post("/api/join", json={"invite": invite, "name": "Cy"})


def test_keys_and_invites_are_128_bits_and_in_no_view(cast):
    seats = [cast.gm, cast.ana, cast.spectator]
    secrets = {cast.gm.invite, *(seat.key for seat in seats)}
    assert [bool(re.fullmatch("[0-9a-f]{32}", each)) for each in secrets] == [True] * 4
    assert not [each for each in secrets for seat in seats if each in str(seat.view())]


def test_only_the_gms_dialog_holds_anyone_elses_link(server, cast):
    secrets = [cast.gm.invite, cast.gm.key, cast.ana.key, cast.spectator.key]

    def shown(seat):
        dialog = Browser(server).sit(seat).get(f"/t/{cast.table}/invite").text
        return [each for each in secrets if each in dialog]

    assert shown(cast.gm) == secrets
    assert shown(cast.ana) == [cast.ana.key]
    assert shown(cast.spectator) == [cast.spectator.key]


@pytest.mark.parametrize("link", ["{}", "https://mat.test/join/{}", "https://mat.test/join#{}"])
def test_an_invite_is_its_code_or_either_whole_link(cast, link):
    assert done(joining(cast, link.format(cast.gm.invite)))["table"] == cast.table


def test_replacing_the_invite_shuts_the_old_one_and_unseats_nobody(cast):
    ana, old = cast.ana, cast.gm.invite
    new = done(cast.call(cast.gm, "POST", "invite"))["invite"]
    assert refusal(joining(cast, old)) == (404, "not_found")
    assert cast.client.get(f"/join/{old}").status_code == 404
    assert done(joining(cast, new))["seat"] in ana.view()["seats"]


def test_a_locked_table_takes_nobody_new_by_any_road(server, cast):
    ana, invite = cast.ana, cast.gm.invite
    cast.do("configure", locked=True)
    before = cast.view()
    assert refusal(joining(cast, invite)) == (403, "forbidden")
    for path in ("/join", f"/join/{invite}", "/invite"):
        response = Browser(server).post(path, invite=invite, name="Cy")
        assert (response.status_code, "locked" in response.text) == (403, True)
    assert cast.view() == before
    assert Browser(server).sit(ana).get(f"/join/{invite}").url.path == f"/t/{cast.table}"


@pytest.mark.parametrize("who", ["ana", "spectator"])
def test_a_removed_seats_sockets_close_and_nothing_of_it_opens_again(server, cast, who):
    seat = getattr(cast, who)
    browser = Browser(server).sit(seat)
    with cast.socket(seat) as by_key, browser.socket(cast.table, server.url) as by_cookie:
        cast.do("remove_seat", seat=seat.seat)
        for socket in (by_key, by_cookie):
            with pytest.raises(ConnectionClosed) as closed:
                socket.until(type="patch")
            assert closed.value.rcvd.code == 4401
    assert refusal(seat.call("GET", "view")) == (401, "unauthorized")
    assert refusal(browser.get(f"/t/{cast.table}/view")) == (401, "unauthorized")
    assert "removed your seat" in browser.get(f"/t/{cast.table}").text
    assert cast.table not in browser.get("/").text
    assert browser.post("/seat", key=seat.key).status_code == 404
    with pytest.raises(InvalidStatus), browser.socket(cast.table, server.url):
        pass
    # The dead key in its cookie does not stand in the way of a new seat.
    assert browser.post("/join", invite=cast.gm.invite, name="Cy").status_code == 200


def test_a_spectators_gestures_reach_nobody(cast):
    with cast.socket(cast.gm) as gm, cast.socket(cast.spectator) as spectator:
        assert "error" in spectator.send({"id": "1", "type": "ping", "point": [1, 1]})
        spectator.do("rest")
        assert gm.news("gesture") == []
        gm.do("ping", point=[1, 1])
        assert len(spectator.news("gesture")) == 1


def test_a_planted_cookie_gains_nothing_from_a_seat_taken_under_it(server, cast, other_gm):
    planter, victim = Browser(server).sit(other_gm), Browser(server)
    victim.client.cookies.update(planter.client.cookies)
    assert victim.sit(cast.gm).get(f"/t/{cast.table}/view").status_code == 200
    assert planter.get(f"/t/{cast.table}/view").status_code == 403


def test_refusals_leave_no_secret_in_the_servers_output(server, cast):
    secrets = cast.gm.key, cast.gm.invite
    for secret in secrets:
        for path in (f"/join/{secret}", f"/join/{secret}/x", f"/t/{secret}?key={secret}"):
            cast.client.post(path, content=b"\xff", headers=cast.gm.headers)
            cast.client.get(path, headers={"Host": "elsewhere.test"})
    assert not [secret for secret in secrets if secret in server.output]


def test_an_error_is_logged_without_the_invite_that_it_names(client, monkeypatch, caplog):
    def broken(invite):
        raise RuntimeError(f"No row for {invite}")

    monkeypatch.setattr(store, "invited_to", broken)
    client.raise_request_exception = False
    invite = "5e" * 16
    assert client.get(f"/join/{invite}").status_code == 503
    [console] = [each for each in logging.getLogger().handlers if each.name == "console"]
    printed = "".join(map(console.format, caplog.records))
    assert "/join/[secret]" in printed
    assert "RuntimeError: No row for [secret]" in printed
    assert invite not in printed
