import pytest

from tests.browser.screen import DESKTOP, PHONE
from tests.support.clients import Seat


@pytest.fixture
def house(server):
    """A fight in a hall, in which Ana's Mira stands on the stairs to a cellar with a rat."""
    gm = Seat.at_new_table(server, name="Inn", width=16, height=10)
    ana, hall = gm.invite_player("Ana"), gm.view()["scene"]["id"]
    hero = {"owner": ana.view()["you"]["seat"], "side": "heroes"}
    gm.do("add_floor", where="below")
    gm.do("add_room", points=[[3, 3], [10, 8]])
    gm.do("add_token", name="Rat", at=[8, 6], initiative=15)
    gm.do("add_passage", at=[5, 5])
    gm.do("view_scene", scene=hall)
    gm.do("add_token", name="Mira", at=[5, 5], initiative=20, **hero)
    gm.do("add_token", name="Goblin", at=[9, 5], initiative=10)
    gm.do("add_token", name="Owl", at=[3, 3], initiative=5, **hero)
    gm.do("start_combat")
    return gm, ana


def test_the_gm_builds_a_tower_and_joins_its_floors_with_a_click(server, new_screen):
    gm = new_screen().start_table(server.url)
    gm.tool("room")
    gm.drag((12.0, 6.0), (18.0, 12.0))
    gm.until("Object.keys(state.view.walls).length")
    gm.tool("stairs")
    gm.tap((13, 7))
    gm.expect("#scene-name").to_have_text("Upper floor")
    [end] = gm.until("Object.values(state.view.passages)")
    assert (end["at"], end["to"], end["way"]) == ([13, 7], [13, 7], "down")
    gm.tool("room")
    gm.drag((12.0, 6.0), (16.0, 12.0))
    gm.click("Scenes", role="tab")
    gm.page.get_by_label("Feet above the floor below").fill("15")
    gm.page.keyboard.press("Enter")
    gm.until("state.view.scene.level_ft === 15")
    gm.tool("stairs")
    gm.tap((13, 7))
    gm.page.get_by_label("Locked", exact=True).check()
    gm.until("Object.values(state.view.passages)[0].locked")
    gm.click("Far end")
    gm.expect("#scene-name").to_have_text("Scene 1")
    gm.tap((13, 7))
    gm.click("Delete")
    gm.until("!Object.keys(state.view.passages).length")
    gm.click("Add a floor below")
    gm.expect("#floors button").to_have_text(["Upper floor", "Scene 1", "Cellar"])


def test_a_one_way_portal_is_given_its_far_cell_by_keyboard(house, new_screen):
    gm = new_screen().sit(house[0])
    gm.page.keyboard.press("z")
    gm.page.get_by_text("Portal", exact=True).click()
    gm.page.get_by_label("Leads to").select_option(label="This scene")
    gm.page.get_by_label("One way").check()
    gm.page.locator("#mat").focus()
    for key in "ArrowUp", "ArrowUp", "Enter", "ArrowRight", "ArrowRight", "Enter":
        gm.page.keyboard.press(key)
        gm.until("import('/static/js/kits/index.js').then(({keyboard}) => keyboard.now)")
    ends = gm.until("Object.values(state.view.passages).filter(({kind}) => kind === 'portal')")
    (x, y), to = ends[0]["at"], ends[0]["to"]
    assert (to, [end["exit_only"] for end in ends]) == ([x + 2, y], [False, True])


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["keys", "touch"])
def test_the_party_splits_and_every_screen_follows_the_fight(house, new_screen, device):
    gm, ana = new_screen().sit(house[0]), new_screen(device).sit(house[1])
    ana.expect("#actions").to_contain_text("Take the stairs down")
    assert "Cellar" not in "".join(ana.traffic) + str(ana.view)
    if ana.by_touch:
        ana.click("Take the stairs down")
    else:
        ana.page.keyboard.press("q")
    for screen in ana, gm:
        screen.expect("#scene-name").to_have_text("Cellar")
    ana.token_is("Mira", at=[5, 5], move_points_left=5)
    ana.expect("#turns .chip").to_have_text(["MMira", "RRat", "OOwl"])
    gm.expect("#turns .afar").to_have_text(["GGoblin", "OOwl"])

    if ana.by_touch:
        ana.click("Scene 1")
    else:
        ana.page.keyboard.press("<")
    ana.expect("#banner").to_have_text("Your turn: Mira, on another floor")
    ana.press(ana.page.locator("#turns .afar"))
    ana.expect("#scene-name").to_have_text("Cellar")
    ana.click("End turn")
    gm.expect("#banner").to_have_text("Your turn: Rat")
    gm.click("End turn")
    gm.expect("#scene-name").to_have_text("Scene 1")
    gm.expect("#banner").to_have_text("Your turn: Goblin")
    gm.click("End turn")
    ana.expect("#scene-name").to_have_text("Scene 1")
    gm.click("Follow the turn")
    ana.click("End turn")
    ana.expect("#scene-name").to_have_text("Cellar")
    gm.expect("#banner").to_have_text("Waiting for Mira (Ana)")
    gm.click("Tokens", role="tab")
    gm.expect("[data-panel=tokens]").to_contain_text("Goblin")
    gm.expect("#scene-name").to_have_text("Scene 1")


def test_a_replay_goes_from_floor_to_floor(house, new_screen):
    gm, ana = house
    ana.do("take_passage", token=ana.view()["turn"]["token"])
    ana.do("end_turn")
    screen = new_screen().sit(gm)
    screen.click("Replay", role="link")
    screen.expect("#moment").to_contain_text("Round 1")
    screen.page.locator("#scrub").press("End")
    screen.expect("#moment").to_contain_text("Rat")
    screen.expect("#scene-name").to_have_text("Cellar")


def test_a_floor_that_a_player_can_turn_to_is_not_private(house, new_screen):
    gm, ana = house
    hall = ana.view()["scene"]["id"]
    ana.do("take_passage", token=ana.view()["turn"]["token"])
    ana.do("view_scene", scene=hall)
    screen = new_screen().sit(gm)
    screen.expect("#scene-name").to_have_text("Cellar")
    screen.click("Scenes", role="tab")
    screen.expect(".scenes .current").to_contain_text("Ana can look here")
    screen.expect(".scenes").not_to_contain_text("Private")
    screen.expect("#private").to_be_hidden()
    screen.expect("[aria-label='Delete Cellar']").to_have_count(0)


def test_the_stairs_tool_keeps_its_goal_after_a_refusal_and_a_success(house, new_screen):
    gm = new_screen().sit(house[0])
    gm.tool("stairs")
    gm.page.get_by_text("Portal", exact=True).click()
    gm.page.get_by_label("Leads to").select_option(label="This scene")
    gm.tap((11, 2))
    gm.page.wait_for_timeout(600)  # or it is a double click
    gm.tap((11, 2))
    gm.expect("body").to_contain_text("would lead to its own cell")
    gm.tap((13, 4))
    gm.until("Object.keys(state.view.passages).length === 3")
    gm.expect("[name=goal] option:checked").to_have_text("This scene")
