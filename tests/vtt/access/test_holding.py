"""The seats that a browser holds, and how it gets one back."""

import re

import pytest
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client
from websockets.exceptions import ConnectionClosed

from tests.support.clients import Browser, done, refusal
from vtt.access.cookies import MAX_SEAT_COOKIES
from vtt.models import SeatKey, Table


def tables_of(browser):
    return set(re.findall(r'href="/t/(\w+)', browser.get("/").text))


def role(browser, table, **query):
    return done(browser.get(f"/t/{table}/view", params=query))["you"]["role"]


def twin(browser):
    """Another tab, or the same one before an answer came: it has the cookies as they are now."""
    other = Browser(browser.server)
    other.client.cookies.update(browser.client.cookies)
    return other


@pytest.mark.slow
def test_seats_survive_an_answer_that_is_lost_or_that_crosses_another(server, cast):
    browser = Browser(server).sit(cast.gm)
    tabs = twin(browser), twin(browser)
    made = {tab.post("/tables").url.path.removeprefix("/t/") for tab in tabs}
    assert tables_of(browser) == {cast.table}
    for tab in tabs:
        browser.client.cookies.update(tab.client.cookies)
    assert tables_of(browser) == {cast.table, *made}


@pytest.mark.django_db(transaction=True)
def test_seats_survive_a_backup_from_before_the_latest_was_taken():
    browser = Client()
    first, second = (browser.post("/tables")["Location"] for _ in range(2))
    Table.objects.filter(id=second.removeprefix("/t/")).delete()
    SessionStore.get_model_class().objects.all().delete()
    assert browser.get(first).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_a_seat_that_an_earlier_version_kept_in_a_session_opens():
    table = Client().post("/tables")["Location"].removeprefix("/t/")
    session, browser = SessionStore(), Client()
    session["seats"] = {table: SeatKey.objects.get(table_id=table).key}
    session.create()
    browser.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    assert table in browser.get("/").text
    assert browser.get(f"/t/{table}").status_code == 200


@pytest.mark.slow
def test_a_browser_keeps_more_seats_than_it_has_cookies(server):
    browser = Browser(server)
    browser.client.follow_redirects = False
    made = [browser.post("/tables").headers["Location"] for _ in range(MAX_SEAT_COOKIES + 15)]
    assert len(browser.client.cookies) <= MAX_SEAT_COOKIES + 2
    assert tables_of(browser) == {path.removeprefix("/t/") for path in made}
    assert browser.get(made[0]).status_code == 200


def test_a_form_that_is_sent_twice_makes_one_table_or_one_seat(server, cast):
    one, other = Browser(server), Browser(server)
    assert one.post("/tables", once="a").url == other.post("/tables", once="a").url
    assert one.post("/tables", once="b").url != other.post("/tables", once="a").url
    for browser in (one, other):
        assert (
            browser.post("/join", invite=cast.gm.invite, name="Cy", once="c").url.path
            == f"/t/{cast.table}"
        )
    assert [seat["name"] for seat in cast.view()["seats"].values()] == ["GM", "Cy"]


def test_a_panels_form_that_is_sent_again_acts_once(server, cast):
    browser, form = Browser(server).sit(cast.gm), {"token": cast.foe, "field": "damage", "value": 3}
    for _ in range(2):
        assert (
            browser.post(f"/t/{cast.table}/sheet", {"X-Command-Id": "a"}, **form).status_code == 204
        )
    assert cast.view()["tokens"][cast.foe]["hp"] == 47


def test_a_browser_holds_several_seats_at_a_table_and_none_stands_in_for_another(server, cast):
    browser = Browser(server).sit(cast.gm)
    for seat in (cast.spectator, cast.ana):
        assert browser.post("/seat", key=seat.key).url.params["seat"] == seat.seat
    assert role(browser, cast.table) == "gm"
    assert role(browser, cast.table, seat=cast.spectator.seat) == "spectator"
    assert browser.get("/").text.count("Crypt · ") == 3
    assert browser.get(f"/t/{cast.table}/view", params={"seat": cast.ben.seat}).status_code == 403
    cast.do("remove_seat", seat=cast.spectator.seat)
    assert browser.get(f"/t/{cast.table}", params={"seat": cast.spectator.seat}).status_code == 401


@pytest.mark.parametrize("granted", ["true", "false"])
@pytest.mark.parametrize("locked", [False, True])
def test_an_old_name_gets_its_seat_back_only_by_the_gms_word(server, cast, granted, locked):
    assert cast.hero
    assert cast.ben
    cast.do("configure", locked=locked)
    browser, arrival = Browser(server), {"invite": cast.gm.invite, "name": " ana"}
    assert "Are you Ana?" in browser.post("/join", **arrival).text
    with cast.socket(cast.gm) as gm, cast.socket(cast.ben) as ben:
        browser.post("/join", claim="", **arrival)
        [claim] = gm.until(type="claims")["claims"]
        assert ben.news("claims") == []
    assert browser.post("/invite", **arrival).json()["waiting"]["code"] == claim["code"]
    assert browser.get(f"/t/{cast.table}/view").status_code == 403
    with cast.socket(cast.gm) as later:
        assert later.until(type="claims")["claims"] == [claim]
    Browser(server).sit(cast.gm).post(f"/t/{cast.table}/claims", claim=claim["id"], granted=granted)
    assert ("seated" if granted == "true" else "declined") in browser.post(
        "/invite", **arrival
    ).json()
    view = browser.get(f"/t/{cast.table}/view").json()
    assert view.get("you", {}).get("seat") == (cast.ana.seat if granted == "true" else None)
    assert len(cast.view()["seats"]) == 3


def test_a_first_name_asks_about_the_seat_too(server, cast):
    cast.gm.invite_player("Ben Smith")
    asked = Browser(server).post("/join", invite=cast.gm.invite, name="ben")
    assert "Are you Ben Smith?" in asked.text


def test_someone_else_of_that_name_gets_a_seat_of_their_own(server, cast):
    assert cast.ana
    Browser(server).post("/join", invite=cast.gm.invite, name="Ana", new="")
    assert [seat["name"] for seat in cast.view()["seats"].values()] == ["GM", "Ana", "Ana 2"]


@pytest.mark.parametrize("who", ["gm", "ana"])
def test_the_gm_replaces_any_seats_key(cast, who):
    seat = getattr(cast, who)
    name = seat.view()["you"]["seat"]
    with cast.socket(cast.ben) as ben, cast.socket(seat) as old:
        key = done(cast.call(cast.gm, "POST", f"seats/{name}/key"))["key"]
        with pytest.raises(ConnectionClosed) as closed:
            old.until(type="patch")
        assert closed.value.rcvd.code == 4401
        ben.do("say", text="Still here")
    assert refusal(seat.call("GET", "view")) == (401, "unauthorized")
    seat.key = key
    assert seat.view()["you"]["seat"] == name
