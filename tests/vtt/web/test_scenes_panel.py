import pytest

from tests.support.clients import Browser, elements


def test_the_panel_is_the_gms_alone(server, gm, player):
    scene = gm.do("add_scene", name="Lair")["id"]
    browser, panel = Browser(server).sit(player), f"/t/{gm.table}/scenes"
    for page in (browser.get(panel), browser.post(panel, type="send_players", scene=scene)):
        assert (page.status_code, "Lair" in page.text) == (403, False)


@pytest.mark.parametrize(
    "form",
    [{}, {"type": "undo"}, {"type": "send_token"}, {"type": "add_scene", "width": "wide"}],
    ids=str,
)
def test_a_bad_form_changes_nothing(server, gm, form):
    before = gm.view()
    assert Browser(server).sit(gm).post(f"/t/{gm.table}/scenes", **form).status_code == 400
    assert gm.view() == before


@pytest.mark.parametrize("who", [{}, {"seat": ""}], ids=str)
def test_a_form_that_has_lost_its_player_sends_nobody(server, gm, player, who):
    scene, panel = gm.do("add_scene", name="Lair")["id"], f"/t/{gm.table}/scenes"
    browser = Browser(server).sit(gm)
    assert browser.post(panel, type="send_players", scene=scene, **who).status_code == 400
    assert player.view()["scene"]["id"] != scene
    browser.post(panel, type="send_players", scene=scene, seat="everyone")
    assert player.view()["scene"]["id"] == scene


def test_names_stay_text_in_the_scenes_and_the_library(server, gm):
    name = '"><i>x'
    gm.invite_player(name)
    gm.do("add_scene", name=name)
    token = gm.do("add_token", name=name, at=[1, 1])["id"]
    gm.do("save_token", token=token)
    browser = Browser(server).sit(gm)
    for panel in ("scenes", "tokens"):
        html = browser.get(f"/t/{gm.table}/{panel}", params={"token": token}).text
        assert "&lt;i&gt;x" in html
        assert "i" not in [tag for tag, _ in elements(html)]


def test_the_tokens_panel_can_alert_a_monster_that_sits_the_fight_out(server, gm):
    gm.do("configure", fog="sight")
    gm.add_token("Ogre")
    gm.do("start_combat", in_sight=True)
    assert "Alert Ogre" in Browser(server).sit(gm).get(f"/t/{gm.table}/tokens").text
