"""Tokens that share a cell: stacks, bodies, things, riders and squeezing."""

from itertools import combinations
from math import dist, floor

import pytest
from playwright.sync_api import expect

from tests.browser.any_game.field import MIRA, drawn_at, keys, offer, selected
from tests.browser.screen import PHONE
from tests.browser.steps import open_replay


def each_is_picked(screen, *names):
    for name in names:
        screen.tap(drawn_at(screen, name))
        selected(screen, name)


def radius(screen, name):
    token = f"state.view.tokens[{screen.id_of(name)!r}]"
    return screen.read(f"import('/static/js/core/stacks.js').then((it) => it.radiusOf({token}))")


@pytest.mark.parametrize("grid", ["square", "hex_flat"])
def test_every_member_of_a_stack_can_be_picked(new_field, grid):
    field = new_field(grid=grid)
    field.gm.add_token("Chest", MIRA, thing=True, anyway=True)
    field.gm.add_token("Wolf", MIRA, hp=0, max_hp=5, anyway=True)
    field.goblins(MIRA, MIRA, anyway=True)
    each_is_picked(field.screen(field.gm), "Chest", "Goblin 1", "Wolf", "Goblin 2", "Mira")


@pytest.mark.quick
def test_four_tiny_ones_sit_in_the_corners(field):
    names = [f"Rat {letter}" for letter in "ABCD"]
    for name in names:
        field.gm.add_token(name, (12, 6), size="tiny")
    gm = field.screen(field.gm)
    points = [drawn_at(gm, name) for name in names]
    assert {(floor(x * 2), floor(y * 2)) for x, y in points} == {
        (24, 12),
        (25, 12),
        (24, 13),
        (25, 13),
    }
    assert min(dist(*pair) for pair in combinations(points, 2)) >= 2 * radius(gm, "Rat A") - 0.01
    each_is_picked(gm, *names)


def test_a_hero_stands_on_a_body_that_was_added_after_her(field):
    field.gm.add_token("Wolf", (10, 6), hp=0, max_hp=5)
    ana = field.screen(field.ana)
    ana.drag(MIRA, (10, 6))
    ana.token_is("Mira", at=[10, 6])
    assert radius(ana, "Wolf") < radius(ana, "Mira")
    each_is_picked(ana, "Wolf")
    ana.tap((10, 6))
    selected(ana, "Mira")


def test_any_of_a_stack_is_a_target_by_finger_and_by_keys(field):
    field.goblins((9, 6), (9, 6), anyway=True)
    phone, desk = field.screen(field.ana, PHONE), field.screen(field.ana)
    phone.click("Attack")
    phone.tap(drawn_at(phone, "Goblin 1"))
    phone.expect("#target strong >> nth=1").to_have_text("Goblin 1")
    phone.page.locator("#target .also").get_by_role("button", name="Goblin 2").tap()
    phone.expect("#target strong >> nth=1").to_have_text("Goblin 2")

    desk.expect("#actions").to_contain_text("Attack")
    keys(desk, "1")
    desk.expect("#said").to_contain_text("Enter confirms")
    for name in ("Goblin 1", "Goblin 2"):
        keys(desk, ".")
        desk.expect("#target strong >> nth=1").to_have_text(name)
        desk.expect("#said").to_contain_text(f"At {name}")


def test_a_drop_mounts_and_an_owl_on_a_rider_goes_where_the_horse_does(field):
    horse = field.hero("Horse", (9, 6), size="large", icon="horse")
    field.hero("Owl", (8, 7), size="tiny", icon="owl")
    field.gm.do("configure", fog="sight")
    ana = field.screen(field.ana)
    ana.drag(MIRA, (9, 6))
    expect(offer(ana)).to_have_count(0)
    ana.click("Mount")
    ana.token_is("Mira", riding=horse)
    ana.drag((8, 7), (9, 7))
    ana.click("Mount Mira")
    ana.token_is("Owl", riding=field.mira)
    each_is_picked(ana, "Horse", "Owl", "Mira")

    field.gm.do("start_combat")
    ana.expect("#actions").to_contain_text("Mira’s turn")
    names = "Horse", "Mira", "Owl"
    before = [drawn_at(ana, name) for name in names]
    x, y = before[1]
    ana.drag((x, y), (x + 4, y))
    ana.token_is("Horse", at=[13, 6])
    assert [drawn_at(ana, name) for name in names] == [pytest.approx((x + 4, y)) for x, y in before]

    ana.click("Dismount")
    ana.tap((12, 6))
    ana.token_is("Mira", at=[12, 6], riding=None)
    ana.click("Undo")
    ana.token_is("Mira", riding=horse)
    live = drawn_at(ana, "Owl")
    ana.click("Log", "tab")
    open_replay(ana)
    ana.page.locator("#scrub").press("End")
    ana.token_is("Owl", at=[13, 6], riding=field.mira)
    assert drawn_at(ana, "Owl") == live


def test_a_rider_keeps_its_seat_all_through_a_walk(field):
    horse = field.hero("Horse", (9, 6), size="large")
    field.ana.do("mount", token=field.mira, on=horse)
    gm = field.screen(field.gm)
    seat = dist(drawn_at(gm, "Mira"), drawn_at(gm, "Horse"))
    gm.page.clock.install()
    gm.page.clock.pause_at(gm.page.evaluate("Date.now() / 1000 + 1"))
    field.ana.do("move", token=field.mira, to=[17, 6])
    gm.until("state.motions.size")
    gm.page.clock.run_for(400)
    places = f"[{field.mira!r}, {horse!r}].map((id) => it.positionOf(id, state.view.tokens[id]))"
    rider, mount = gm.read(f"import('/static/js/draw/effects.js').then((it) => {places})")
    assert 10 < mount[0] < 18
    assert dist(rider, mount) == pytest.approx(seat)


def test_mounting_and_dismounting_by_keys(field):
    horse = field.hero("Horse", (9, 6), size="large")
    ana = field.screen(field.ana)
    ana.page.get_by_role("button", name="More").press("Enter")
    ana.page.get_by_role("button", name="Mount…").press("Enter")
    ana.expect("#announced").to_contain_text("Enter confirms")
    keys(ana, ".", "Enter")
    ana.token_is("Mira", riding=horse)
    ana.page.get_by_role("button", name="Dismount").press("Enter")
    ana.until("state.tool === 'dismount'")
    keys(ana, "ArrowUp", "Enter")
    ana.token_is("Mira", at=[9, 5], riding=None)


def test_a_squeezing_ogre_is_drawn_in_the_cell_that_it_fills(field):
    for y in (10, 11):
        field.gm.do("add_wall", points=[(14, y), (20, y)])
    field.gm.add_token("Ogre", (11, 10), size="large")
    gm = field.screen(field.gm)
    assert radius(gm, "Ogre") > 0.5
    gm.drag((11, 10), (15, 10))
    gm.token_is("Ogre", squeezed=True)
    assert drawn_at(gm, "Ogre") == (15.5, 10.5)
    assert radius(gm, "Ogre") < 0.5
    gm.expect("#actions").to_contain_text("squeezing")


def test_a_rider_walks_up_to_the_mount_that_it_is_dropped_on(field):
    horse = field.hero("Horse", (12, 6), size="large")
    ana = field.screen(field.ana)
    ana.drag(MIRA, (12, 6), drop=False)
    ana.sees("Horse is already there.")
    ana.page.mouse.up()
    ana.expect("#toast").to_contain_text("Mount")
    keys(ana, "j")
    ana.token_is("Mira", riding=horse)
    ana.click("Undo")
    ana.token_is("Mira", riding=None)
    assert ana.token("Mira")["at"][0] == 11
