"""Several GMs on the real server, and what one who is a player again can still reach."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.clients import Browser, Seat, assert_refused, done, get, message, refusal
from tests.vtt.access.cast import PICTURE
from tests.vtt.archive.campaigns import exported, send_import

FORBIDDEN = 403, "forbidden"


def make(cast, seat, role):
    cast.do("set_role", seat=seat.seat, role=role)


@pytest.fixture
def cast(new_cast):
    """Ana is a GM."""
    cast = new_cast("standard")
    assert cast.hero
    assert cast.ben
    make(cast, cast.ana, "gm")
    cast.gm.seat = cast.view()["you"]["seat"]
    return cast


def test_an_open_socket_is_told_to_start_afresh_and_then_hears_as_its_new_role(cast):
    with cast.socket(cast.ana) as line:
        make(cast, cast.ana, "player")
        assert line.until(type="heartbeat", seq=cast.view()["seq"])
        cast.do("add_token", name="Assassin", at=[8, 8], hidden=True)
        assert line.send(message("add_scene"))["error"]["code"] == "forbidden"
        assert "Assassin" not in json.dumps(line.heard)
        make(cast, cast.ana, "gm")
        cast.do("add_token", name="Spy", at=[9, 9], hidden=True)
        assert "Spy" in json.dumps(line.news("patch"))


@pytest.mark.parametrize(("whose", "role"), [("ana", "player"), ("ben", "gm")])
def test_looking_as_a_player_ends_when_either_role_changes(cast, whose, role):
    with cast.socket(cast.ana, looking_as=cast.ben) as line:
        make(cast, getattr(cast, whose), role)
        with pytest.raises(ConnectionClosed, match="4401"):
            line.until(type="patch")
    assert_refused(lambda: cast.socket(cast.ana, looking_as=cast.ben))


def test_no_gm_can_look_as_the_founder_or_take_the_table_from_them(server, cast):
    ana = Browser(server).sit(cast.ana)
    assert ana.get(f"/t/{cast.table}/invite?as={cast.gm.seat}").status_code == 403
    assert "Delete the table" not in ana.get(f"/t/{cast.table}/settings").text
    assert ana.post(f"/t/{cast.table}/delete", confirm="delete").status_code == 403
    assert (
        refusal(cast.client.delete(f"/api/tables/{cast.table}", headers=cast.ana.headers))
        == FORBIDDEN
    )
    assert cast.view()["you"]["role"] == "gm"


def test_only_the_founder_reads_or_replaces_anothers_key(server, cast):
    seats = cast.gm, cast.ana, cast.ben, cast.spectator

    def shown(to):
        dialog = Browser(server).sit(to).get(f"/t/{cast.table}/invite").text
        return [seat.key in dialog for seat in seats]

    assert shown(cast.gm) == [True, True, True, True]
    assert shown(cast.ana) == [False, True, False, True]
    for other in (cast.gm, cast.ben):
        assert refusal(cast.ana.call("POST", f"seats/{other.seat}/key")) == FORBIDDEN
    assert done(cast.ana.call("POST", f"seats/{cast.ana.seat}/key"))["key"] != cast.ana.key


def ask_for(server, cast, name):
    browser, arrival = Browser(server), {"invite": cast.gm.invite, "name": name}
    browser.post("/join", claim="", **arrival)
    return lambda: browser.post("/invite", **arrival).json()


def test_a_seat_that_another_gm_gave_out_needs_a_new_link_before_it_is_promoted(server, cast):
    with cast.socket(cast.gm) as founder, cast.socket(cast.ana) as ana:
        outcome = ask_for(server, cast, "Ben")
        [claim] = ana.until(type="claims")["claims"]
        assert founder.until(type="claims")["claims"] == [claim]
    Browser(server).sit(cast.ana).post(f"/t/{cast.table}/claims", claim=claim["id"], granted="true")
    assert "seated" in outcome()
    promotion = {"seat": cast.ben.seat, "role": "gm"}
    assert refusal(cast.gm.send(message("set_role", **promotion))) == (409, "conflict")
    assert cast.ben.view()["you"]["role"] == "player"
    done(cast.gm.call("POST", f"seats/{cast.ben.seat}/key"))
    cast.do("set_role", **promotion)
    assert "seated" not in outcome()


def test_only_the_founder_gives_a_gms_seat_back(server, cast):
    outcome = ask_for(server, cast, "Ben")
    make(cast, cast.ben, "gm")
    with cast.socket(cast.gm) as founder, cast.socket(cast.ana) as ana:
        [claim] = founder.until(type="claims")["claims"]
        assert ana.news("claims") == []
    for gm, expected in ((cast.ana, "waiting"), (cast.gm, "seated")):
        Browser(server).sit(gm).post(f"/t/{cast.table}/claims", claim=claim["id"], granted="true")
        assert expected in outcome()


def test_the_past_and_its_pictures_are_a_players_after_a_demotion(server, cast):
    ana, page = Browser(server).sit(cast.ana), f"/t/{cast.table}"
    first = cast.view()["seq"]
    spy = cast.made("add_token", name="Assassin", at=[8, 8], hidden=True)
    picture = done(cast.call(cast.gm, "POST", f"tokens/{spy}/picture", files=PICTURE))["picture"]
    cast.do("roll", dice="1d6", token=spy)
    cast.do("say", text="Ready?")
    then = f"{page}/pictures/{picture}?at={cast.view()['seq']}"

    def reached():
        past = [get(cast.ana, part) for part in ("view", "log", "log.md")]
        past += [get(cast.ana, "replay", first=first), ana.get(f"{page}/absence?seen={first}")]
        assert {each.status_code for each in past} == {200}
        files = [ana.get(then), get(cast.ana, f"pictures/{picture}")]
        return ["Assassin" in each.text for each in past] + [it.is_success for it in files]

    assert reached() == [True] * 7
    make(cast, cast.ana, "player")
    assert reached() == [False] * 7
    assert refusal(get(cast.ana, "export")) == FORBIDDEN
    assert cast.gm.invite not in ana.get(f"{page}/invite").text


def test_an_import_keeps_the_founder_and_gives_every_other_gm_a_key(server, cast):
    make(cast, cast.ben, "gm")
    make(cast, cast.ben, "player")
    made = done(send_import(server, exported(cast.ana)))
    assert Seat(server, made["table"], made["key"]).view()["you"]["seat"] == cast.gm.seat
    roles = [Seat(server, made["table"], it["key"]).view()["you"]["role"] for it in made["players"]]
    assert roles == ["gm", "player"]


def test_the_home_page_tells_each_gm_that_the_table_waits(server, cast):
    cast.do("add_token", name="Wyrm", at=[8, 8], initiative=99)
    cast.do("start_combat")
    waits = [
        "Your turn: Wyrm" in Browser(server).sit(it).get("/").text
        for it in (cast.gm, cast.ana, cast.ben)
    ]
    assert waits == [True, True, False]
