import pytest

from tests.browser.screen import PHONE
from tests.browser.steps import count_is, only, send


@pytest.fixture
def gm(server, new_screen):
    return new_screen().start_table(server.url)


def floor(screen):
    blocks = screen.view["terrain"].values()
    return sorted(cell for block in blocks for each in block for cell in each["cells"])


def furnish(gm):
    """A room of 3 by 3 at (12, 8), whose wall runs on down a corridor."""
    points = [[19, 9], [15, 9], [15, 8], [12, 8], [12, 11], [15, 11], [15, 10], [19, 10]]
    cells = [[x, y] for x in (12, 13, 14) for y in (8, 9, 10)]
    send(gm, "add_wall", points=points)
    send(gm, "add_wall", points=[[15, 9], [15, 10]], kind="door")
    send(gm, "paint", cells=cells, features=["planks"])
    send(gm, "add_note", at=[14.5, 8.5], text="Pantry")
    send(gm, "add_token", name="Ogre", at=[12, 10])
    return cells


def test_the_gm_draws_and_writes_and_a_player_sees_it(gm, new_screen):
    player = new_screen().join(gm.invite(), "Ana")
    gm.tool("draw")
    gm.click("Red", role="radio")
    gm.drag((12.0, 8.0), (14.0, 8.0), (16.0, 8.0), (16.0, 12.0))
    stroke = only(player, "marks")
    assert (len(stroke["points"]), stroke["colour"]) == (3, "#c0322a")
    gm.page.keyboard.press("Control+z")
    gm.click("Text", role="radio")
    gm.tap((15, 10))
    gm.page.keyboard.type("<b>Well")
    gm.click("Large", role="radio")
    gm.page.keyboard.press("Enter")
    player.sees("<b>Well")
    gm.tap((15, 10))
    gm.page.keyboard.type(" of woe")
    gm.tap((20, 15))
    assert only(player, "marks", "it.text === '<b>Well of woe'")["size"] == 1.2
    gm.expect("#writing").to_be_hidden()


def test_a_note_is_pinned_changed_and_read_with_the_select_tool(gm):
    gm.tool("place")
    gm.tap((15, 10))
    gm.page.keyboard.type("<i>A loose stone</i>")
    gm.page.get_by_label("On its pin").fill("7")
    gm.click("Done")
    only(gm, "notes", "it.label === '7'")
    gm.drag((15, 10), (17, 12))
    only(gm, "notes", "it.at[0] > 17")
    gm.tool("select")
    gm.hover((17, 12))
    gm.expect("#reading p").to_have_text("<i>A loose stone</i>")
    gm.hover((20, 5))
    gm.expect("#reading").to_be_hidden()
    gm.tool("place")
    gm.tap((17, 12))
    gm.click("Delete")
    count_is(gm, "notes", 0)


def test_traps_and_lights_are_placed_and_changed(gm):
    gm.tool("place")
    gm.click("Trap", role="radio")
    gm.page.get_by_label("What the trap does").fill("Pit, 2d6")
    gm.drag((12, 8), (14, 8))
    assert only(gm, "traps", "it.text === 'Pit, 2d6'")["cells"] == [[12, 8], [13, 8], [14, 8]]
    gm.click("Light", role="radio")
    gm.tap((18, 12))
    gm.page.get_by_label("Range (ft)").fill("35")
    gm.page.get_by_label("Lit", exact=True).uncheck()
    assert only(gm, "lights", "!it.on && it.range_ft === 35")["at"] == [18.5, 12.5]
    gm.tap((13, 8))
    gm.page.get_by_label("Players see where it is").check()
    only(gm, "traps", "it.shown")
    gm.tap((13, 14))
    count_is(gm, "traps", 2)
    assert [trap["shown"] for trap in gm.view["traps"].values()] == [True, False]


def test_the_eraser_takes_notes_and_traps(gm):
    send(gm, "add_note", at=[4.5, 14.5], text="Cellar")
    send(gm, "add_trap", cells=[[12, 14]])
    count_is(gm, "traps", 1)
    gm.tool("erase")
    for section, cell in (("notes", (4, 14)), ("traps", (12, 14))):
        gm.tap(cell)
        count_is(gm, section, 0)


@pytest.mark.quick
def test_a_boxed_room_is_moved_nudged_copied_and_deleted(gm):
    cells = furnish(gm)
    gm.tool("arrange")
    gm.drag((12.0, 8.0), (15.2, 11.2))
    gm.expect("#arranged").to_have_text("Selected: 2 walls, 1 token, 1 note, 9 cells")
    gm.drag((13, 9), (13, 14))
    gm.token_is("Ogre", at=[12, 15])
    gm.expect("#arranged").to_have_text("Selected: 2 walls, 1 token, 1 note, 9 cells")
    count_is(gm, "walls", 4)
    for key in ("ArrowLeft", "ArrowLeft", "Control+c", "Control+v"):
        gm.page.keyboard.press(key)
    gm.expect("#hint").to_contain_text("where the copy goes")
    assert floor(gm) == [[x - 2, y + 5] for x, y in cells]
    gm.tap((23, 4))
    gm.token_is("Ogre 2", at=[22, 5])
    gm.page.keyboard.press("Delete")
    count_is(gm, "tokens", 1)
    assert len(floor(gm)) == 9
    gm.page.keyboard.press("Control+z")
    count_is(gm, "walls", 6)


def test_shift_adds_alt_copies_and_a_refusal_keeps_the_selection(server, new_screen):
    gm = new_screen().start_table(server.url, grid="hex_pointy")
    send(gm, "add_token", name="Imp", at=[12, 8])
    send(gm, "paint", cells=[[12, 9]], features=["rough"])
    gm.tool("arrange")
    gm.tap((12, 8))
    gm.page.keyboard.down("Shift")
    gm.tap((12, 9))
    gm.page.keyboard.up("Shift")
    gm.page.keyboard.down("Alt")
    gm.drag((12, 8), (16, 11))
    gm.page.keyboard.up("Alt")
    gm.token_is("Imp 2", at=[16, 11])
    assert floor(gm) == [[12, 9], [17, 12]]
    gm.drag((16, 11), (12, 8))
    gm.expect("#toast").to_contain_text("Imp 2 would land on Imp 1.")
    gm.click("Delete")
    count_is(gm, "tokens", 1)
    assert floor(gm) == [[12, 9]]


def test_the_map_is_resized_from_the_options(gm):
    furnish(gm)
    gm.tool("arrange")
    gm.page.get_by_text("Resize the map: 30 × 20").click()
    gm.page.get_by_label("Left", exact=True).fill("5")
    gm.page.get_by_label("Bottom").fill("-4")
    gm.click("Resize to 35 × 16")
    gm.token_is("Ogre", at=[17, 10])
    gm.expect("#map-size").to_have_text("35 × 16")


def test_a_finger_pins_reads_and_pastes_a_note(server, new_screen):
    gm = new_screen(PHONE).start_table(server.url)
    gm.tool("place")
    gm.tap((14, 15))
    gm.page.keyboard.type("Pantry")
    gm.tool("select")
    count_is(gm, "notes", 1)
    gm.tap((14, 15))
    gm.expect("#reading p").to_have_text("Pantry")
    gm.tool("arrange")
    gm.tap((14, 15))
    gm.click("Copy")
    gm.click("Paste")
    gm.tap((22, 17))
    count_is(gm, "notes", 2)
    assert [int(note["at"][0]) for note in gm.view["notes"].values()] == [14, 22]
