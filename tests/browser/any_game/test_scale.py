"""Every distance on the screen follows the scene's scale."""

import pytest

from tests.browser.any_game.field import MIRA, keys
from tests.browser.steps import only


@pytest.fixture
def gm(field):
    field.gm.do("configure", cell_size=1.5, unit="m")
    return field.screen(field.gm)


@pytest.mark.quick
def test_a_ruler_follows_the_scale_as_it_changes(field, gm):
    gm.tool("measure")
    gm.drag((2, 2), (5, 2), drop=False)
    gm.sees("4.5 m")
    for cell_size, unit, text in ((1, "squares", "3 squares"), (0.25, "mi", "0.75 mi")):
        field.gm.do("configure", cell_size=cell_size, unit=unit)
        gm.sees(text)


def test_an_area_is_sized_in_any_unit_that_converts(field, gm):
    gm.tool("area")
    size = gm.page.locator("[data-options=area] [name=radius_ft]")
    assert gm.page.get_by_label("Metres").input_value() == "6"
    for typed, feet in (("3", 10), ("4.5 m", 15), ("2 squares", 10), ("0.006km", 20)):
        gm.tool("area")
        size.fill(typed)
        gm.tap((20, 10))
        gm.click("Leave on the mat")
        assert only(gm, "areas")["radius_ft"] == feet
        gm.click("Undo")
        gm.until("!Object.keys(state.view.areas).length")
    gm.tool("area")
    size.fill("6 yards")
    gm.tap((20, 10))
    gm.expect("#hint").to_have_text("Metres: type a distance from 0 to 90 m.")
    gm.expect("#aim").to_be_hidden()


def test_a_field_keeps_its_cells_through_a_scale_that_rounds_it(field, gm):
    gm.tool("area")
    size = gm.page.locator("[data-options=area] [name=radius_ft]")
    size.fill("4")
    for cell_size, unit, shown in ((1, "squares", "2.7"), (30, "m", "80")):
        field.gm.do("configure", cell_size=cell_size, unit=unit)
        gm.expect("[data-options=area] [name=radius_ft]").to_have_value(shown)


def test_a_sheet_s_own_area_keeps_its_size(demo):
    gm, ana = demo
    gm.as_script().do("configure", cell_size=1.5, unit="m")
    ana.until("state.view.scene.unit === 'm'")
    ana.page.get_by_role("button", name="Fireball").click()
    ana.tap((14, 7))
    assert (
        gm.until("[...state.gestures.values()].find((it) => it.kind === 'aim')")["radius_ft"] == 20
    )
    gm.record_text()
    gm.until("window.drawn?.some((text) => / m (out|to cover)/.test(text))")


def test_the_building_tools_speak_and_take_metres(gm):
    gm.tool("room")
    gm.drag((14.0, 4.0), (18.0, 6.0), drop=False)
    gm.sees("4 × 2 · 6 × 3 m")
    keys(gm, "Escape")
    gm.page.mouse.up()
    gm.click("Corridor", "radio")
    gm.expect("[data-for=corridor] label").to_have_text(["1.5 m wide", "3 m", "4.5 m"])

    gm.tool("place")
    gm.click("Light", "radio")
    gm.page.get_by_label("Range (m)").fill("9")
    gm.tap((20, 10))
    assert only(gm, "lights")["range_ft"] == 30
    gm.expect("[data-field=range_ft]").to_have_value("9")

    gm.tool("token")
    gm.page.get_by_text("In the dark").click()
    gm.page.get_by_label("Darkvision (m)").fill("far")
    gm.tap((20, 12))
    gm.expect("#toast").to_have_text("Darkvision (m): type a distance from 0 to 180 m.")
    gm.page.get_by_label("Darkvision (m)").fill("18 m")
    gm.tap((20, 12))
    gm.token_is("Goblin", darkvision_ft=60)


def test_a_plain_table_tells_distance_and_no_move_points(new_field):
    field = new_field(rules="plain")
    field.gm.do("configure", cell_size=2, unit="m")
    field.gm.do("start_combat")
    ana, ben = field.screen(field.ana), field.screen(field.gm.invite_player("Ben"))
    ana.drag(MIRA, (12, 6), drop=False)
    ana.sees("8 m")
    ben.sees("Ana · 8 m")
    ana.page.mouse.up()
    ben.token_is("Mira", at=[12, 6])
    ben.rest()
    assert not [text for text in ben.read("[...window.everDrawn]") if "point" in text]
    ana.expect("#actions").not_to_contain_text("point")
    keys(ana, "ArrowRight")
    ana.expect("#said").to_contain_text("2 m east")
