import json

import pytest

from tests.support.clients import Browser, Seat, done, elements, files_of

PARTS = ["", "/view", "/invite", "/tokens", "/sheet", "/settings"]


@pytest.fixture
def browser(server):
    return Browser(server)


def role(browser, table):
    return done(browser.get(f"/t/{table}/view"))["you"]["role"]


def every_page(browser, table, token):
    pages = [browser.get(f"/t/{table}{part}", params={"token": token}) for part in PARTS]
    assert [page.status_code for page in pages] == [200] * len(PARTS)
    return pages


def test_home_makes_tables_and_lists_only_mine(browser, gm):
    screen = browser.post("/tables", name="Mine", grid="hex_flat", width="9")
    scene = done(browser.get(f"{screen.url.path}/view"))["scene"]
    assert (scene["grid"], scene["width"]) == ("hex_flat", 9)
    links = [a["href"] for tag, a in elements(browser.get("/").text) if tag == "a"]
    assert [link for link in links if link.startswith("/t/")] == [screen.url.path]


@pytest.mark.parametrize("width", ["wide", "nan", "1e999", "2.5", "0", "9" * 5000], ids=len)
def test_a_bad_size_is_refused(browser, width):
    assert browser.post("/tables", name="Mine", width=width).status_code == 400


def test_the_invite_seats_a_player_once(browser, gm):
    invite = f"/join/{gm.invite}"
    assert "Crypt" in browser.get(invite).text
    assert browser.post(invite, name=" ").status_code == 400
    pages = browser.post(invite, name="Ann"), browser.post(invite, name="Bo"), browser.get(invite)
    assert {page.url.path for page in pages} == {f"/t/{gm.table}"}
    assert [seat["name"] for seat in gm.view()["seats"].values()] == ["GM", "Ann"]
    assert role(browser, gm.table) == "player"


def test_dead_ends_explain_themselves(browser, gm):
    for page, status in [
        (browser.get("/join/wrong"), 404),
        (browser.get("/nowhere"), 404),
        (browser.get("/tables"), 405),
        (browser.post("/seat", key=gm.key[:-1]), 404),
        (browser.post("/tables", name="x" * 2**20), 413),
        (browser.client.post("/tables", data={"name": "From another site"}), 403),
    ]:
        assert (page.status_code, "That did not work" in page.text) == (status, True)


def test_a_stranger_gets_nothing(server, browser, gm):
    browser.sit(Seat.at_new_table(server, name="Elsewhere"))
    for part in PARTS:
        for page in (browser.get(f"/t/{gm.table}{part}"), browser.post(f"/t/{gm.table}{part}")):
            assert (page.status_code, "Crypt" in page.text) == (403, False)


def test_names_stay_text(server, browser):
    name = "\"'></title></script><mischief>"
    gm = Seat.at_new_table(server, name=name)
    token = gm.add_token(name, owner=gm.invite_player(name).seat, side=name)
    gm.do("add_area", name=name, centre=[1, 1], radius_ft=5)
    pages = [browser.get(f"/join/{gm.invite}"), browser.post("/tables", rules=name)]
    pages += [browser.sit(gm).get("/"), *every_page(browser, gm.table, token)]
    html = "".join(page.text for page in pages if "html" in page.headers["content-type"])
    assert "&lt;mischief&gt;" in html
    assert "<mischief>" not in html


def test_no_page_gives_a_player_the_gms_secrets(server, gm, player):
    lurker = gm.add_token("Lurker", hidden=True)
    gm.add_token("Hero", (0, 0), owner=player.seat)
    gm.do("add_area", name="Miasma", token=lurker, radius_ft=5)
    gm.do("start_combat")
    for seat in (gm, player):
        text = "".join(p.text for p in every_page(Browser(server).sit(seat), gm.table, lurker))
        for secret in (gm.invite, gm.key, lurker, "Lurker", "Miasma"):
            assert (secret in text) == (seat is gm), secret


def test_a_panel_edits_by_the_same_rules_as_a_command(browser, gm, player):
    hero, foe = gm.add_token("Hero", (0, 0), owner=player.seat, hp=10), gm.add_token()
    sheet, htmx = f"/t/{gm.table}/sheet", {"HX-Request": "true"}
    browser.sit(player)
    assert browser.post(sheet, htmx, token=hero, field="damage", value="3").status_code == 204
    for token, field, value, code in [
        (foe, "damage", "3", "forbidden"),
        (hero, "hidden", "on", "forbidden"),
        (hero, "damage", "nan", "invalid"),
        (hero, "no.such", "1", "invalid"),
    ]:
        refused = browser.post(sheet, htmx, token=token, field=field, value=value)
        assert json.loads(refused.headers["HX-Trigger"])["refused"]["code"] == code
    assert [token["hp"] for token in gm.view()["tokens"].values()] == [7, 10]


@pytest.mark.parametrize(
    ("field", "typed", "result"),
    [
        ("max_hp", "+5", {"hp": 42, "max_hp": 49}),
        ("sheet.essence", "−1", {"essence": 2}),
        ("sheet.reach_ft", "30 ft", {"reach_ft": 30}),
        ("sheet.defence", "+2", "could mean 2 or 12"),
        ("damage", "+4", "damage or healing"),
        ("move_points", "30 ft", "not a number"),
    ],
)
def test_a_sign_or_a_unit_is_read_as_meant_or_refused(browser, gm, field, typed, result):
    orc = gm.add_token(hp=42, max_hp=44, sheet={"essence": 3})
    edit = {"token": orc, "field": field, "value": typed}
    answer = browser.sit(gm).post(f"/t/{gm.table}/sheet", **edit)
    token = gm.view()["tokens"][orc]
    if isinstance(result, str):
        assert result in answer.text
    else:
        assert {name: (token | token["sheet"])[name] for name in result} == result


@pytest.mark.parametrize("rules", ["standard", "ffd6"])
def test_a_penalty_is_read_with_or_without_its_sign(server, browser, rules):
    gm = Seat.at_new_table(server, rules=rules)
    for typed, penalty in (("2", 2), ("−4", 4)):
        browser.sit(gm).post(
            f"/t/{gm.table}/settings", field="settings.footing_penalty", value=typed
        )
        assert gm.view()["table"]["settings"]["footing_penalty"] == penalty


def test_an_edit_meant_for_an_entry_that_has_just_gone_changes_no_other(browser, gm):
    attacks = [{"name": name} for name in ("Axe", "Bow")]
    orc = gm.add_token(sheet={"attacks": attacks})
    browser.sit(gm)
    gm.do("edit_token", token=orc, sheet={"attacks": attacks[1:]})
    edit = {"token": orc, "field": "sheet.attacks.0.name", "value": "Big axe", "among": "2"}
    assert browser.post(f"/t/{gm.table}/sheet", **edit).status_code == 409
    assert [each["name"] for each in gm.view()["tokens"][orc]["sheet"]["attacks"]] == ["Bow"]


def test_pages_load_only_local_files_that_exist(browser, gm):
    pages = [browser.get(path) for path in ("/", "/seat", f"/join/{gm.invite}")]
    pages.append(browser.sit(gm).get(f"/t/{gm.table}"))
    files = {address for page in pages for address in files_of(page.text)}
    assert any(address.endswith(".js") for address in files)
    for address in files:
        assert address.startswith("/static/")
        assert browser.get(address).status_code == 200, address
