import pytest
from playwright.sync_api import expect

from tests.browser.mapping import new_scene
from tests.browser.screen import PHONE


@pytest.mark.journey
def test_the_gm_prepares_a_scene_in_private_and_brings_the_party(demo):
    gm, ana = demo
    gm.expect("#private").to_be_hidden()
    gm.click("Tokens", role="tab")
    gm.click("Save Goblin 1 to the library")
    new_scene(gm, "<b>Crypt</b>")
    gm.expect("#private").to_be_visible()
    gm.click("Set the entrance")
    gm.tap((20, 4))
    gm.until("state.view.scene.entrance")
    gm.click("Tokens", role="tab")
    gm.click("Place Goblin")
    gm.page.get_by_label("How many").fill("2")
    gm.tap((24, 12))
    gm.token_is("Goblin 2", max_hp=12, icon="goblin")
    assert "Crypt" not in "".join(ana.traffic)

    ana.drag(tuple(ana.token("Mira")["at"]), (6, 8), drop=False)
    gm.click("No players here")
    gm.click("Bring everyone here")
    ana.expect("#scene-name").to_have_text("<b>Crypt</b>")
    ana.page.mouse.up()
    ana.token_is("Mira", at=[20, 4], hp=24)
    assert ana.read("[state.selected, state.motions.size, state.dropped.size]") == [None, 0, 0]
    gm.expect("#private").to_be_hidden()
    assert gm.read("state.gestures.size") == 0

    gm.click("Undo")
    ana.expect("#scene-name").to_have_text("Courtyard")
    gm.expect("#private").to_be_visible()


def test_one_player_and_one_monster_are_sent_and_the_scene_is_renamed(demo):
    gm, ana = demo
    new_scene(gm, "Cellar")
    gm.page.get_by_label("Name of this scene").fill("Vault")
    gm.page.keyboard.press("Enter")
    gm.expect("#scene-name").to_have_text("Vault")
    gm.click("Look at Courtyard")
    gm.expect("#scene-name").to_have_text("Courtyard")
    gm.tap(tuple(gm.token("Goblin 2")["at"]))
    gm.expect("[data-panel=scenes]").to_contain_text("Goblin 2 to")
    gm.click("Send")
    gm.click("Look at Vault")
    gm.expect("#scene-name").to_have_text("Vault")
    gm.page.get_by_label("Players bring their tokens").uncheck()
    gm.click("Bring Ana here")
    ana.expect("#scene-name").to_have_text("Vault")
    assert [token["name"] for token in ana.view["tokens"].values()] == ["Goblin 2"]
    expect(gm.page.get_by_label("Players bring their tokens")).to_be_checked()


def test_a_scene_is_deleted_once_the_gm_agrees(server, new_screen):
    gm = new_screen(PHONE).start_table(server.url)
    gm.expect("#private").to_be_hidden()
    new_scene(gm, "Cellar")
    gm.page.on("dialog", lambda dialog: dialog.accept())
    gm.click("Delete Cellar")
    gm.expect("#scene-name").to_have_text("Scene 1")
    gm.click("Import a map or picture")
    gm.until("state.tool === 'map'")


def test_under_fog_a_player_first_looks_at_their_own_token(demo):
    gm, ana = demo
    new_scene(gm, "Caves")
    gm.page.evaluate(
        """import('/static/js/ui/act.js').then(async ({act}) => {
            await act({type: 'configure', fog: 'sight'});
            await act({type: 'set_entrance', at: [27, 2]});
        })"""
    )
    gm.click("Bring everyone here")
    ana.token_is("Mira", at=[27, 2])
    mat = ana.page.locator("#mat").bounding_box()
    x, y = ana.pixel((27, 2))
    # Close up, and as near the middle as leaves the screen filled with map.
    assert ana.read("state.camera.scale") == 40
    assert (round((mat["x"] + mat["width"] - x) / 40), round((y - mat["y"]) / 40)) == (4, 6)


def test_a_new_token_can_see_in_the_dark_and_carry_a_light(server, new_screen):
    gm = new_screen().start_table(server.url)
    gm.tool("token")
    gm.page.get_by_text("In the dark", exact=True).click()
    gm.page.get_by_label("Darkvision (ft)").fill("60")
    gm.page.get_by_label("Carries a light (ft)").fill("20")
    gm.tap((20, 5))
    gm.token_is("Goblin", darkvision_ft=60, light_ft=20)
