"""Several tokens at once, and a number typed for damage."""

import pytest

from tests.browser.any_game.field import MIRA, drawn_at, keys, offer, selected, with_shift
from tests.browser.screen import TABLET

PACK = (12, 4), (13, 4), (13, 5)
NAMES = "Goblin 1", "Goblin 2", "Goblin 3"


def all_are(screen, **fields):
    for name in NAMES:
        screen.token_is(name, **fields)


def box_the_pack(screen):
    with_shift(screen, lambda: screen.drag((11, 3), (15, 7)))
    selected(screen, *NAMES)


@pytest.fixture
def gm(field):
    field.goblins(*PACK)
    return field.screen(field.gm)


@pytest.mark.quick
def test_a_box_is_moved_in_formation_and_undone_as_one(gm):
    box_the_pack(gm)
    gm.expect("#actions").to_contain_text("Goblin × 3")
    gm.drag((13, 4), (16, 9))
    for name, (x, y) in zip(NAMES, PACK, strict=True):
        gm.token_is(name, at=[x + 3, y + 5])
    selected(gm, *NAMES)
    gm.click("Undo")
    for name, at in zip(NAMES, PACK, strict=True):
        gm.token_is(name, at=list(at))


def test_a_formation_keeps_its_shape_on_hexes(new_field):
    field = new_field(grid="hex_pointy")
    field.goblins(*PACK)
    gm = field.screen(field.gm)
    before = [drawn_at(gm, name) for name in NAMES]
    box_the_pack(gm)
    gm.drag((12, 4), (15, 7))
    gm.token_is("Goblin 1", at=[15, 7])
    after = [drawn_at(gm, name) for name in NAMES]
    shifts = {
        (round(x - a, 3), round(y - b, 3)) for (a, b), (x, y) in zip(before, after, strict=True)
    }
    assert len(shifts) == 1


def test_shift_adds_and_takes_away_and_a_plain_drag_still_pans(gm):
    gm.tap(PACK[0])
    for cell in (PACK[1], PACK[2], (20, 12), PACK[0]):
        with_shift(gm, lambda cell=cell: gm.tap(cell))
    selected(gm, "Goblin 2", "Goblin 3")
    left = gm.read("state.camera.x")
    gm.drag((20, 12), (17, 12))
    assert gm.read("state.camera.x") > left
    selected(gm, "Goblin 2", "Goblin 3")
    gm.tap(PACK[1])
    selected(gm, "Goblin 2")


def test_the_bar_hurts_marks_hides_and_removes_them_together(gm):
    gm.tap(PACK[0])
    gm.click("All 3")
    gm.click("Damage or heal")
    gm.page.keyboard.type("4\n")
    all_are(gm, hp=6)
    gm.click("Mark")
    gm.page.get_by_label("Condition").fill("Prone")
    gm.click("Mark them")
    gm.until("state.group.every((id) => state.view.tokens[id].conditions[0]?.name === 'Prone')")
    gm.click("Mark")
    gm.click("End Prone")
    all_are(gm, conditions=[])
    gm.click("Hide")
    all_are(gm, hidden=True)
    gm.click("More")
    gm.click("Remove them")
    gm.until("Object.keys(state.view.tokens).length === 1 && !state.group.length")
    gm.click("Undo")
    all_are(gm, hidden=True, hp=6)


def test_a_finger_boxes_with_the_shift_on_the_screen(field):
    field.goblins(*PACK)
    gm = field.screen(field.gm, TABLET)
    gm.page.locator("#shift").tap()
    gm.drag((11, 3), (13, 5), (15, 7))
    selected(gm, *NAMES)
    gm.drag((12, 4), (12, 6), (12, 8))
    gm.token_is("Goblin 3", at=[13, 9])
    gm.click("Damage or heal")
    gm.page.keyboard.insert_text("3")
    gm.click("Damage")
    all_are(gm, hp=7)


def test_the_keys_select_move_and_hurt_several(field):
    field.goblins(*PACK)
    gm = field.screen(field.gm)
    keys(gm, ".")
    gm.expect("#said").to_contain_text("Goblin")
    keys(gm, "Shift+S")
    gm.expect("#said").to_contain_text("3 selected: Goblin 1, Goblin 2 and Goblin 3")
    keys(gm, "ArrowUp", "ArrowUp", "Enter")
    gm.token_is("Goblin 3", at=[13, 3])
    keys(gm, "x", "2", "Enter")
    all_are(gm, hp=8)
    keys(gm, "Delete")
    gm.until("Object.keys(state.view.tokens).length === 1")


def test_a_player_in_fog_boxes_only_her_own_and_they_go_too_far_together(field):
    field.hero("Wolf", (9, 7), initiative=1)
    field.gm.add_token("Orc", (9, 6), initiative=2)
    field.gm.do("configure", fog="sight", referee="advise")
    field.gm.do("start_combat")
    ana = field.screen(field.ana)
    with_shift(ana, lambda: ana.drag((7, 5), (10, 8)))
    selected(ana, "Mira", "Wolf")
    ana.expect("#actions").not_to_contain_text("Hide")
    ana.drag(MIRA, (6, 6))
    offer(ana).click()
    ana.token_is("Wolf", at=[7, 7])


@pytest.mark.quick
def test_damage_is_a_click_and_a_number(gm):
    gm.tap(MIRA)
    gm.page.keyboard.type("12\n")
    gm.token_is("Mira", hp=8)
    gm.page.keyboard.type("+5\n")
    gm.token_is("Mira", hp=13)
    for hp in 4, 13:
        gm.page.keyboard.type(f"={hp}\n")
        gm.token_is("Mira", hp=hp)
    gm.page.get_by_role("button", name="13 / 20 HP").click()
    gm.page.keyboard.type("4")
    gm.click("Temporary")
    gm.expect("#actions").to_contain_text("13 / 20 HP + 4 temp")
    gm.tap(MIRA)
    gm.page.keyboard.type("2d6\n")
    gm.expect("#toast").to_contain_text("Type a whole number")
    keys(gm, "Escape")
    gm.expect("#amount").to_have_count(0)
    selected(gm, "Mira")
    gm.token_is("Mira", hp=13, temp_hp=4)


def test_a_number_after_a_click_on_a_foe_hurts_nobody(field):
    field.goblins(*PACK)
    ana = field.screen(field.ana)
    ana.expect("#actions").to_contain_text("Attack")
    ana.tap(PACK[0])
    keys(ana, "1")
    ana.until("state.tool === 'target'")
    ana.expect("#amount").to_have_count(0)


def test_the_gm_chooses_who_fights(gm):
    box_the_pack(gm)
    gm.click("More")
    gm.click("Share an initiative")
    all_are(gm, linked={"initiative": True, "sheet": False})
    gm.click("Start a fight with these")
    gm.expect("#turns .chip").to_have_text(["Goblin × 3"])
    gm.expect("#banner").to_have_text("Your turn: Goblin × 3")
    gm.tap(MIRA)
    gm.expect("#actions").to_contain_text("not in the fight")
    gm.click("More")
    gm.click("Join the fight")
    gm.expect("#turns .chip").to_have_count(2)
    gm.click("Leave the fight")
    gm.expect("#turns .chip").to_have_count(1)
    gm.page.locator("#turns .chip").click()
    selected(gm, *NAMES)
    gm.click(f"End turn for all {len(NAMES)}")
    gm.expect("#turns .round").to_have_text("Round 2")


def test_the_token_tool_makes_linked_groups_bystanders_and_things(field):
    gm, ana = field.screen(field.gm), field.screen(field.ana)
    form = gm.page.locator("[data-options=token]")
    gm.tool("token")
    form.get_by_label("How many").fill("3")
    form.get_by_label("One initiative and one sheet").check()
    gm.tap((14, 5))
    all_are(gm, linked={"initiative": True, "sheet": True})
    form.get_by_label("How many").fill("1")
    for name, part, at in (("Farmer", "Bystander", (18, 5)), ("Chest", "Thing", (18, 8))):
        form.get_by_label("Name").fill(name)
        form.get_by_label(part, exact=True).check()
        gm.tap(at)
        gm.token_is(name, icon=name.lower(), **{part.lower(): True})
    gm.click("Start the fight")
    ana.expect("#turns .chip").to_have_text(["Mira", "Goblin × 3"])


def test_a_token_needs_a_click_a_name_and_a_click(new_field):
    field = new_field(rules="plain")
    gm = field.screen(field.gm)
    gm.tool("token")
    gm.expect("[data-options=token] [name=name]").to_be_focused()
    gm.page.keyboard.type("Old wolf")
    gm.tap((14, 5))
    gm.token_is("Old wolf", at=[14, 5], icon="wolf")


def test_gauges_are_changed_like_hp_and_shown_only_to_those_who_may_know(new_field):
    field = new_field(rules="plain")
    gauges = [{"name": "Mana", "most": 8}, {"name": "Luck", "kind": "counter"}]
    field.gm.do("configure", settings={"gauges": gauges})
    field.goblins(*PACK)
    gm, ana = field.screen(field.gm), field.screen(field.ana, TABLET)
    ana.page.get_by_role("button", name="Mana 8 / 8").tap()
    ana.page.keyboard.insert_text("3")
    ana.click("Subtract")
    ana.expect("#actions").to_contain_text("Mana 5 / 8")

    ana.record_text()
    box_the_pack(gm)
    gm.click("Luck")
    gm.page.keyboard.type("47\n")
    gm.until("state.group.every((id) => state.view.tokens[id].gauges[1].value === 47)")
    gm.sees("47")
    ana.rest()
    assert not ana.read("window.everDrawn.has('47')")
