import pytest

from tests.browser.forms import edit_sheet
from tests.browser.mapping import stroke
from tests.browser.screen import PHONE


def walls(screen):
    return sorted((wall["kind"], wall["points"]) for wall in screen.view["walls"].values())


@pytest.mark.quick
def test_the_gm_builds_a_room_with_a_door_and_takes_a_wall_back(server, new_screen):
    gm = new_screen().start_table(server.url)
    gm.page.keyboard.press("w")
    for corner in [(12.0, 8.0), (16.0, 8.0), (16.0, 12.0), (16.0, 12.0)]:
        gm.tap(corner)
    gm.until("Object.keys(state.view.walls).length === 2")
    gm.tool("door")
    gm.tap((13.5, 8.05))
    gm.until("Object.keys(state.view.walls).length === 4")
    built = walls(gm)
    assert [kind for kind, _ in built] == ["door", "wall", "wall", "wall"]
    assert sorted(built[0][1]) == [[13, 8], [14, 8]]
    gm.tool("select")
    gm.tap((13.5, 8.0))
    gm.until("Object.values(state.view.walls).some((wall) => wall.open)")
    gm.tool("erase")
    gm.tap((16.0, 10.5))
    gm.until("Object.keys(state.view.walls).length === 3")
    gm.page.keyboard.press("Control+z")
    gm.until("Object.keys(state.view.walls).length === 4")
    assert walls(gm) == built


def test_every_swatch_paints_and_the_eraser_clears(server, new_screen):
    gm = new_screen().start_table(server.url)
    gm.tool("terrain")
    swatches = gm.page.locator("[name=brush]").all()
    for index, swatch in enumerate(swatches):
        swatch.check()
        gm.tap((12 + index % 15, 10 + index // 15))
    gm.until(f"Object.values(state.view.terrain).flat().length === {len(swatches)}")
    gm.tool("erase")
    for _ in ("what lies on top", "floors"):
        stroke(gm, (12, 10), (26, 10), (26, 11), (12, 11), (12, 12), (26, 12))
    gm.until("Object.keys(state.view.terrain).length === 0")


def test_the_gm_adds_six_wolves_then_gives_hurts_and_hides_them(server, new_screen):
    gm = new_screen().start_table(server.url)
    player = new_screen().join(gm.invite(), "Ana")
    player.expect("#actions").to_contain_text("You have no token yet")
    gm.tool("token")
    gm.page.locator("[data-options=token] [name=name]").fill("Wolf")
    gm.page.get_by_label("How many").fill("6")
    gm.tap((15, 10))
    player.token_is("Wolf 6", icon="wolf")

    sheet = edit_sheet(gm)
    sheet.get_by_label("Played by").select_option(label="Ana")
    player.expect("#actions").to_contain_text("10 / 10 HP")
    sheet.get_by_label("Amount").fill("4")
    gm.click("Damage")
    player.expect("#actions").to_contain_text("6 / 10 HP")
    sheet.get_by_label("Move points").fill("-1")
    gm.page.keyboard.press("Enter")
    gm.expect("#toast").to_contain_text("Move points: “-1” could mean -1 or 5")

    gm.tool("select")
    gm.tap(gm.token("Wolf 2")["at"])
    gm.click("More")
    gm.click("Hide")
    player.until("Object.keys(state.view.tokens).length === 5")


def test_chat_pings_and_the_ruler_reach_the_other_screen_as_text(demo):
    gm, player = demo
    player.page.get_by_label("Chat").fill("<img src=x onerror=alert(1)> hello")
    player.page.keyboard.press("Enter")
    gm.expect("#log .chat").to_have_text("Ana <img src=x onerror=alert(1)> hello")
    gm.record_text()
    player.tool("ping")
    player.tap((8, 8))
    gm.saw("Ana")
    player.tool("measure")
    player.drag((2, 8), (8, 10), drop=False)
    gm.sees("Ana · 30 ft")
    player.page.mouse.up()
    gm.until("state.gestures.size === 0")


def test_a_waypoint_bends_the_route_and_is_paid_for(demo):
    gm, player = demo
    player.drag((4, 7), (4, 5), drop=False)
    player.page.keyboard.press("Space")
    player.hover((6, 7))
    player.sees("4 of 6")
    player.page.mouse.up()
    gm.token_is("Mira", at=[6, 7], move_points_left=2)


def test_the_gm_drags_a_hidden_token_unseen_and_a_player_cannot_drag_the_ogre(demo):
    gm, player = demo
    gm.drag((3, 14), (5, 13))
    gm.token_is("Lurker", at=[5, 13])
    player.until(f"state.view.seq === {gm.view['seq']}")
    assert not [frame for frame in player.traffic if '"gesture"' in frame]
    player.drag((15, 9), (13, 9))
    assert player.read("state.dropped.size") == 0
    gm.token_is("Ogre", at=[15, 9])


def test_a_cone_starts_at_its_caster_and_can_stay_on_the_mat(demo):
    gm, player = demo
    player.tool("area")
    player.page.get_by_label("Cone").check()
    player.page.get_by_label("Feet").fill("15")
    player.tap((8, 7))
    player.click("Leave on the mat")
    [area] = gm.until("Object.values(state.view.areas)[0] && Object.values(state.view.areas)")
    assert area["cells"] == [[5, 7], [6, 6], [6, 7], [6, 8], [7, 6], [7, 7], [7, 8]]
    gm.click("Tokens", "tab")
    gm.click("Remove Fireball")
    player.until("Object.keys(state.view.areas).length === 0")


def test_a_setting_changes_the_rule_at_once(demo):
    gm, player = demo
    gm.click("Settings", "tab")
    gm.page.get_by_label("A diagonal step").select_option("none")
    player.until("state.view.table.options.diagonals === 'none'")
    player.drag((4, 7), (5, 8))
    gm.token_is("Mira", at=[5, 8], move_points_left=4)


@pytest.mark.parametrize("grid", ["square", "hex_pointy", "hex_flat"])
def test_the_route_shown_while_dragging_is_the_one_that_the_server_walks(server, new_screen, grid):
    gm = new_screen().start_table(server.url, grid)
    gm.tool("token")
    gm.tap((15, 10))
    gm.token_is("Goblin", at=[15, 10])
    differing = gm.page.evaluate(
        """async () => {
            const {ask} = await import('/static/js/core/link.js');
            const {routeIn} = await import('/static/js/tools/drag.js');
            const {state} = await import('/static/js/core/state.js');
            const [token] = Object.keys(state.view.tokens);
            const reach = (await ask({type: 'reach', token})).result;
            const differing = [];
            for (const {at: to} of reach.nodes.filter((_, index) => index % 7 === 0)) {
                const {cells} = (await ask({type: 'route', token, to})).result;
                if (`${cells}` !== `${routeIn(reach, to).cells}`) differing.push(to);
            }
            return [reach.nodes.length > 200, differing];
        }"""
    )
    assert differing == [True, []]
    gm.tool("select")
    gm.drag((15, 10), (20, 13))
    gm.token_is("Goblin", at=[20, 13])


def test_a_finger_moves_its_token_when_zoomed_far_out_and_two_fingers_zoom(server, new_screen):
    gm = new_screen().start_demo(server.url)
    phone = new_screen(PHONE).join(gm.invite(), "Ana")
    phone.touch("Start", (40, 250), (340, 250))
    phone.touch("Move", (160, 250), (220, 250))
    phone.touch("End")
    phone.until("state.camera.scale < 10")
    camera = phone.read("state.camera")
    (x, y), (to_x, to_y) = phone.pixel((4, 7)), phone.pixel((8, 7))
    phone.swipe((x, y + 12), (to_x, to_y + 12))
    gm.token_is("Mira", at=[8, 7])
    assert phone.read("state.camera") == camera
