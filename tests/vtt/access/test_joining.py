"""Choosing a hero as one joins, by the page and by the API."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clients import Browser, Seat, done, elements, refusal, request
from tests.vtt.access.cast import PICTURE
from tests.vtt.access.markup import MARKUP


@pytest.fixture
def gm(server):
    gm = Seat.at_new_table(server)
    gm.io, gm.kes = (
        gm.add_token(name, (x, 2), unclaimed=True) for x, name in enumerate(["Io", "Kes"])
    )
    return gm


def join(gm, name="Cy", **choice):
    return request(
        gm.server, "POST", "/api/join", json={"invite": gm.invite, "name": name} | choice
    )


def own(view):
    return [token["name"] for token in view["tokens"].values() if token["yours"]]


def offered(gm):
    return Browser(gm.server).post("/invite", invite=gm.invite).json()["heroes"]


def radios(html):
    return {a["value"]: "checked" in a for _, a in elements(html) if a.get("type") == "radio"}


@pytest.mark.parametrize(
    ("choice", "tokens"), [({}, ["Io"]), ({"token": None}, []), ({"hero": "Pip"}, ["Pip"])]
)
def test_the_api_takes_a_choice(gm, choice, tokens):
    assert own(Seat(gm.server, **done(join(gm, **choice))).view()) == tokens


def test_of_those_who_pick_one_hero_at_once_one_is_seated(gm):
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda name: join(gm, name, token=gm.kes), "ABCD"))
    assert [refusal(each) for each in answers if not each.is_success] == [(409, "conflict")] * 3
    assert len(gm.view()["seats"]) == 2


def test_the_page_offers_names_and_faces_and_nothing_else(gm):
    done(gm.call("POST", f"tokens/{gm.kes}/picture", files=PICTURE))
    gm.do("edit_token", token=gm.io, name=MARKUP)
    gm.add_token("Spy", (5, 5), unclaimed=True, hidden=True)
    gm.add_token("Ogre", (6, 6))
    for html in (offered(gm), Browser(gm.server).get(f"/join/{gm.invite}").text):
        assert radios(html) == {gm.io: True, gm.kes: False, "new": False, "none": False}
        assert "data:image/webp" in html
        assert [text for text in ("Spy", "Ogre", MARKUP) if text in html] == []


def test_locked_sheets_offer_no_making_and_a_locked_table_nothing(gm):
    gm.do("configure", sheets_locked=True)
    assert list(radios(offered(gm))) == [gm.io, gm.kes, "none"]
    gm.do("configure", locked=True)
    assert "Kes" not in Browser(gm.server).get(f"/join/{gm.invite}").text
    assert "Kes" not in Browser(gm.server).post("/join", invite=gm.invite, name="Cy").text


def test_the_form_comes_back_with_those_who_are_left(gm):
    done(join(gm, token=gm.io))
    page = Browser(gm.server).post("/join", invite=gm.invite, name="Dee", hero=gm.io)
    assert (page.status_code, "just taken it" in page.text) == (409, True)
    assert radios(page.text) == {gm.kes: True, "new": False, "none": False}


def test_a_new_hero_needs_a_name_and_keeps_it_through_the_question_of_a_namesake(gm):
    done(join(gm, token=None))
    browser, form = Browser(gm.server), {"invite": gm.invite, "name": "Cy", "hero": "new"}
    assert "Give your hero a name" in browser.post("/join", **form).text
    asked = browser.post("/join", hero_name="Pip", **form).text
    kept = {a["name"]: a["value"] for _, a in elements(asked) if a.get("type") == "hidden"}
    browser.post("/join", new="", **kept)
    assert own(browser.get(f"/t/{gm.table}/view").json()) == ["Pip"]


def test_at_the_table_only_a_player_without_a_hero_is_offered_any(gm):
    idle, playing = (Seat(gm.server, **done(join(gm, **it))) for it in ({"token": None}, {}))
    watching = Seat(gm.server, **done(gm.call("POST", "spectators")))
    pages = [
        Browser(gm.server).sit(it).get(f"/t/{gm.table}/heroes") for it in (idle, playing, watching)
    ]
    assert [list(radios(page.text)) for page in pages] == [[gm.kes, "new"], [], []]


def test_a_shared_tokens_players_each_give_it_a_picture_and_hear_how_it_fared(gm):
    ana, ben, cy = (Seat(gm.server, **done(join(gm, name, token=None))) for name in "ABC")
    wolf = gm.add_token("Wolf", (5, 5), owner=ana.seat, shared_with=[ben.seat])
    assert refusal(cy.call("POST", f"tokens/{wolf}/picture", files=PICTURE)) == (403, "forbidden")
    done(ben.call("POST", f"tokens/{wolf}/picture", files=PICTURE))
    gm.do("edit_token", token=wolf, hp_change=-3)
    gm.do("say", text="Ouch")
    missed = Browser(gm.server).sit(ben).get(f"/t/{gm.table}/absence").json()
    assert missed["health"] == [{"name": "Wolf", "from": 10, "to": 7}]
