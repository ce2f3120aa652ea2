"""Lasting areas, made and changed from the Area tool."""

import pytest
from playwright.sync_api import expect

from tests.browser.any_game.field import MIRA, keys
from tests.browser.screen import PHONE
from tests.browser.steps import only

FIRE = {"damage": "5", "on": ["enter"], "look": "fire", "rounds": 3}


def take(screen, kind):
    screen.tool("area")
    screen.click(kind, role="radio")


def form(screen):
    return screen.page.locator("[data-options=area]")


@pytest.mark.quick
def test_a_web_is_placed_in_three_clicks_counts_down_and_then_rests(field):
    gm, ana = field.screen(field.gm), field.screen(field.ana)
    take(gm, "Web")
    gm.tap((16, 8))
    gm.click("Place Web")
    area = only(ana, "areas")
    assert (len(area["cells"]), area["cost"], area["harms"], "effect" in area) == (
        16,
        1,
        True,
        False,
    )
    ana.sees("Web · 10 rounds")
    field.gm.do("start_combat")
    field.gm.do("end_turn")
    ana.sees("Web · 9 rounds")
    ana.rest()
    gm.tool("area")
    expect(form(gm).get_by_label("Name")).to_have_value("Fireball")


def test_the_details_are_changed_and_a_slip_is_refused_in_words(field):
    gm = field.screen(field.gm)
    take(gm, "Fire")
    form(gm).get_by_text("Details").click()
    damage = form(gm).get_by_role("textbox", name="Damage")
    damage.fill("lots")
    form(gm).get_by_label("A save").select_option("halves")
    form(gm).get_by_label("Against").fill("15")
    form(gm).get_by_label("Turn start").uncheck()
    gm.tap((16, 8))
    gm.click("Place Fire")
    gm.expect("#toast").to_contain_text("Damage: ")
    damage.fill("-5")
    gm.click("Place Fire")
    gm.expect("#toast").to_contain_text("Damage: this never comes to 1 or more.")
    expect(damage).to_be_focused()
    damage.fill("3d6")
    expect(form(gm)).to_contain_text("3d6 fire · a save halves it · sheds light · until ended")
    gm.click("Place Fire")
    effect = only(gm, "areas")["effect"]
    assert (effect["damage"], effect["on"], effect["save"]["difficulty"]) == ("3d6", ["enter"], 15)


def test_an_area_is_picked_by_its_label_to_be_moved_changed_and_ended(field):
    [goblin] = field.goblins((20, 5), hp=20)
    field.gm.do("add_area", centre=(16, 8), radius_ft=5, name="Fire", effect=FIRE)
    gm = field.screen(field.gm)
    gm.sees("Fire · 3 rounds")
    gm.tap((16.5, 10.0))
    expect(gm.page.get_by_role("button", name="End it")).to_be_visible()
    form(gm).get_by_label("Rounds", exact=True).fill("6")
    gm.tap((20, 5))
    gm.click("Move it here")
    gm.token_is("Goblin 1", hp=15)
    gm.sees("Fire · 6 rounds")
    gm.tap((20.5, 7.0))
    gm.click("End it")
    gm.until("!Object.keys(state.view.areas).length")
    assert goblin in gm.view["tokens"]


def test_a_player_takes_an_aura_by_touch_and_rolls_a_save_at_a_prompt(field):
    field.gm.do("add_area", centre=(10, 6), radius_ft=0, effect=FIRE | {"save": {"difficulty": 1}})
    ana = field.screen(field.ana, PHONE)
    take(ana, "Aura")
    ana.click("Place Aura")
    ana.until("Object.values(state.view.areas).some(({follows}) => follows)")
    field.ana.do("move", token=field.mira, to=(10, 6))
    ana.click("Roll: Reaction")
    ana.token_is("Mira", hp=18)


def test_an_area_is_made_and_moved_by_keys(field):
    ana = field.screen(field.ana)
    keys(ana, "a")
    ana.page.get_by_role("radio", name="Blast").focus()
    keys(ana, "ArrowRight")
    ana.page.locator("#mat").focus()
    keys(ana, *["ArrowRight"] * 3)
    expect(ana.page.get_by_role("button", name="Place Fire")).to_be_visible()
    keys(ana, "Enter")
    assert only(ana, "areas")["centre"] == [MIRA[0] + 3, MIRA[1]]
    ana.until("state.tool === 'select'")
    keys(ana, "a")
    form(ana).get_by_label("Work on").press("ArrowDown")
    expect(ana.page.get_by_role("button", name="End it")).to_be_visible()
    ana.page.locator("#mat").focus()
    keys(ana, *["ArrowDown"] * 4)
    expect(ana.page.get_by_role("button", name="Move it here")).to_be_visible()
    keys(ana, "Enter")
    ana.until(f"Object.values(state.view.areas)[0].centre[1] === {MIRA[1] + 4}")


def test_an_altitude_is_offered_once_something_is_aloft(field):
    gm = field.screen(field.gm)
    take(gm, "Fog")
    expect(form(gm).get_by_label("Altitude")).to_be_hidden()
    field.goblins((20, 5), gait="fly", altitude_ft=30)
    form(gm).get_by_label("Altitude").fill("40")
    gm.tap((16, 8))
    gm.click("Place Fog")
    assert only(gm, "areas")["altitude_ft"] == 40


def test_a_hidden_area_is_aimed_and_looked_over_unseen(field):
    gm, ana = field.screen(field.gm), field.screen(field.ana)
    take(gm, "Thorns")
    form(gm).get_by_text("Details").click()
    form(gm).get_by_label("Hidden from players").check()
    gm.tap((16, 8))
    gm.click("Place Thorns")
    gm.sees("Thorns · hidden")
    gm.tap((16.5, 12.0))
    gm.click("End it")
    gm.until("!Object.keys(state.view.areas).length")
    field.gm.do("say", text="All quiet")
    ana.expect("#log").to_contain_text("All quiet")
    assert "Thorns" not in str(ana.traffic)


def test_a_label_moves_along_the_edge_to_keep_off_a_token(field):
    field.gm.do("add_area", shape="cube", centre=(16, 8), radius_ft=15, name="Fire", effect=FIRE)
    gm = field.screen(field.gm)
    gm.sees("Fire · 3 rounds")
    box = "import('/static/js/draw/area_labels.js').then(({labelsNow}) => labelsNow()[0].box)"
    (left, top), (right, bottom) = gm.read(box)
    assert (left + right, top + bottom) == pytest.approx((33, 20))
    field.goblins((15, 9), (16, 9), (17, 9))
    gm.until("Object.keys(state.view.tokens).length === 4")
    gm.rest()
    (left, top), (right, bottom) = gm.read(box)
    assert bottom < 9.1
    gm.tap(((left + right) / 2, (top + bottom) / 2))
    expect(gm.page.get_by_role("button", name="End it")).to_be_visible()


def test_the_card_tells_of_height_and_of_whom_an_area_misses(field):
    field.goblins((16, 8), gait="fly", altitude_ft=30)
    field.hero("Rook", (17, 8))
    gm = field.screen(field.gm)
    gm.tool("area")
    gm.tap((16, 8))
    gm.expect("#aim").to_contain_text("▲ 30 ft")
    gm.expect("#aim .missed").to_have_text("Rookbelow it")
    gm.click("Ice", role="radio")
    gm.expect("#aim .missed").to_have_text("Goblin 1above it")


def test_the_card_of_a_cloud_offers_fog_by_sight(field):
    gm = field.screen(field.gm)
    take(gm, "Fog")
    gm.tap((16, 8))
    gm.click("Turn on fog by sight")
    gm.until("state.view.scene.fog === 'sight'")
    gm.expect("#aim").not_to_contain_text("hides nothing")


def test_on_a_phone_the_options_fold_once_a_kind_is_picked(field):
    ana = field.screen(field.ana, PHONE)
    take(ana, "Web")
    expect(form(ana)).to_be_hidden()


def test_a_cone_is_aimed_straight_down(field):
    field.gm.do("edit_token", token=field.mira, size="large", gait="fly")
    field.gm.do("place", token=field.mira, to=(16, 8), altitude_ft=15)
    field.goblins((16, 8))
    ana = field.screen(field.ana)
    take(ana, "Blast")
    ana.click("Cone", role="radio")
    ana.tap((16, 8))
    ana.expect("#aim p:not(.missed):has-text('Goblin 1')").to_be_visible()


def test_a_cloud_is_drawn_behind_the_face_that_a_player_is_sent(field):
    field.gm.do("configure", fog="sight")
    cloud = {"blocks_sight": True, "look": "fog"}
    field.gm.do("add_area", centre=(16, 6), radius_ft=20, name="Fog", effect=cloud)
    ana = field.screen(field.ana)
    ana.sees("Fog")
    assert [15, 6] not in only(ana, "areas")["cells"]
    pixel = """import('/static/js/core/camera.js').then(({canvas, toScreen}) => {
      const [x, y] = toScreen([15.5, 6.5]).map((at) => at * devicePixelRatio);
      return [...canvas.getContext('2d').getImageData(x, y, 1, 1).data];
    })"""
    assert min(ana.read(pixel)) > 120
