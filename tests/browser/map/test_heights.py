"""Painting height, and flying by mouse, touch and keys."""

import pytest

from tests.browser.forms import choose, type_in
from tests.browser.screen import PHONE
from tests.browser.steps import send

HEIGHTS = (
    "Object.values(state.view.terrain).flat().flatMap((it) => it.cells.map(() => it.height_ft))"
)


def with_an_owl(server, new_screen, *device):
    gm = new_screen().start_table(server.url)
    send(gm, "add_token", name="Owl", at=[14, 10], gait="fly", unclaimed=True, initiative=9)
    send(gm, "start_combat")
    return gm, new_screen(*device).join(gm.invite(), "Ana")


@pytest.mark.quick
def test_the_gm_paints_a_ridge_and_a_pit_and_reads_their_heights(server, new_screen):
    gm = new_screen().start_table(server.url)
    gm.tool("terrain")
    form = gm.page.locator("[data-options=terrain]")
    form.get_by_role("radio", name="Height").check()
    form.get_by_label("Rectangle").check()
    gm.click("Higher")
    gm.drag((20, 4), (23, 6))
    gm.sees("+25 ft")
    field = form.get_by_role("textbox", name="Height (ft)")
    field.fill("7")
    gm.drag((14, 12), (15, 13))
    gm.expect("#toast").to_contain_text("in steps of 5")
    field.fill("−10 ft")
    gm.drag((14, 12), (15, 13))
    gm.sees("−10 ft")
    assert sorted(gm.read(HEIGHTS)) == [-10] * 4 + [25] * 12
    gm.rest()
    assert gm.draws_in(200) == 0
    gm.page.keyboard.press("Control+z")
    gm.until(f"{HEIGHTS}.length === 12")


def test_a_wall_gets_a_top_as_it_is_drawn_or_afterwards(server, new_screen):
    gm = new_screen().start_table(server.url)
    gm.tool("wall")
    type_in(gm.page.locator("[data-options=wall]"), "Height (ft)", "10")
    gm.drag((14.0, 8.0), (20.0, 8.0))
    gm.sees("10 ft high")
    gm.tool("select")
    gm.tap((15.5, 8.0))
    type_in(gm.page.locator("#actions"), "Height (ft)", "")
    gm.until("Object.values(state.view.walls).every((wall) => !wall.height_ft)")


def test_the_token_tool_adds_a_flyer(server, new_screen):
    gm = new_screen().start_table(server.url)
    gm.tool("token")
    choose(gm.page.locator("[data-options=token]"), "Moves by", "flying")
    gm.tap((18, 8))
    gm.token_is("Goblin", gait="fly")


@pytest.mark.quick
def test_the_wheel_changes_altitude_in_a_drag_and_all_see_the_cost(server, new_screen):
    gm, ana = with_an_owl(server, new_screen)
    ana.expect("#altitude").to_be_visible()
    scale = ana.read("state.camera.scale")
    ana.drag((14, 10), (16, 10), drop=False)
    for feet in (5, 10, 15, 20):
        ana.page.mouse.wheel(0, -100)
        ana.expect("#altitude output").to_have_text(f"{feet} ft")
    ana.sees("4 of 6 · 20 ft up")
    gm.sees("Ana · 4 points · 20 ft up")
    ana.page.mouse.up()
    gm.token_is("Owl", at=[16, 10], altitude_ft=20, move_points_left=2)
    gm.sees("▲ 20 ft")
    assert ana.read("state.camera.scale") == scale


def test_a_finger_takes_off_on_the_spot_or_ahead_of_a_drag(server, new_screen):
    gm, ana = with_an_owl(server, new_screen, PHONE)
    ana.click("Higher")
    ana.click("Fly")
    gm.token_is("Owl", at=[14, 10], altitude_ft=5)
    ana.token_is("Owl", altitude_ft=5)
    ana.click("Higher")
    ana.drag((14, 10), (15, 10))
    gm.token_is("Owl", at=[15, 10], altitude_ft=10, move_points_left=4)


def test_the_keys_fly_and_land(server, new_screen):
    gm, ana = with_an_owl(server, new_screen)
    ana.expect("#altitude").to_be_visible()
    for key in ("PageUp", "]", "ArrowRight"):
        ana.page.keyboard.press(key)
    ana.expect("#said").to_contain_text("10 ft up")
    ana.page.keyboard.press("Enter")
    ana.token_is("Owl", at=[15, 10], altitude_ft=10)
    for key in ("PageDown", "[", "PageDown"):
        ana.page.keyboard.press(key)
    ana.expect("#said").to_contain_text("lands")
    ana.page.keyboard.press("Enter")
    gm.token_is("Owl", at=[15, 10], altitude_ft=0, move_points_left=2)


def test_a_route_warns_of_a_fall_and_of_a_fire(server, new_screen):
    gm = new_screen().start_table(server.url)
    send(gm, "set_height", cells=[[14, 10], [15, 10]], feet=20)
    send(gm, "add_token", name="Hero", at=[15, 10])
    fire = {"damage": "1", "on": ["enter"]}
    send(gm, "add_area", name="Fire", centre=[16, 10], radius_ft=0, effect=fire)
    gm.drag((15, 10), (16, 10), drop=False)
    gm.sees("1 point · ⚠ falls 20 ft · enters ⚠ Fire")
