from math import dist

import pytest

from tests.browser.mapping import stroke
from tests.browser.screen import DESKTOP, PHONE


def choose(screen, tool, label):
    form = screen.page.locator(f"[data-options={tool}]")
    form.get_by_label(label, exact=True).check()


def portals(screen):
    return {key: wall for key, wall in screen.view["walls"].items() if wall["kind"] != "wall"}


def portal_at(screen, point):
    def middle(wall):
        return [(a + b) / 2 for a, b in zip(wall["points"][0], wall["points"][-1], strict=True)]

    return min(portals(screen).values(), key=lambda wall: dist(middle(wall), point))


def add_walker(screen, cell):
    screen.tool("token")
    screen.tap(cell)
    screen.token_is("Goblin", at=list(cell))
    screen.tool("select")


def reachable(screen, cells):
    """Those that the one token has a route to."""
    found = screen.page.evaluate(
        """async ([token, cells]) => {
            const {ask} = await import('/static/js/core/link.js');
            const replies = await Promise.all(cells.map((to) => ask({type: 'route', token, to})));
            return replies.map(({error}) => !error);
        }""",
        [*screen.view["tokens"], [list(cell) for cell in cells]],
    )
    return [cell for cell, reached in zip(cells, found, strict=True) if reached]


def open_doors(screen):
    screen.page.evaluate(
        """async (doors) => {
            const {act} = await import('/static/js/ui/act.js');
            for (const wall of doors) await act({type: 'set_door', wall, open: true});
        }""",
        list(portals(screen)),
    )


def draw_dungeon(gm):
    """Returns a cell of each room."""
    gm.tool("room")
    choose(gm, "room", "Rock")
    gm.until("state.view.scene.base === 'rock'")
    gm.drag((10, 2), (15, 6), drop=False)
    gm.sees("6 × 5 · 30 × 25 ft")
    gm.page.mouse.up()
    gm.until("Object.keys(state.view.walls).length === 4")
    choose(gm, "room", "Planks")
    stroke(gm, (2, 10), (7, 14))
    choose(gm, "room", "Carpet")
    stroke(gm, (23.0, 13.0), (28.0, 17.0))
    choose(gm, "room", "Round")
    choose(gm, "room", "Tiles")
    stroke(gm, (21, 1), (27, 7))
    choose(gm, "room", "Bare earth")
    stroke(gm, (11, 11), (18, 16))
    choose(gm, "room", "Flagstones")
    choose(gm, "room", "Corridor")
    stroke(gm, (15, 4), (21, 4))
    stroke(gm, (12, 6), (7, 12))
    stroke(gm, (23, 6), (16, 13))
    choose(gm, "room", "10 ft")
    stroke(gm, (17.0, 15.0), (24.0, 15.0))
    gm.tool("door")
    stroke(gm, (16.1, 4.5))
    stroke(gm, (12.5, 7.1))
    stroke(gm, (8.1, 12.5))
    gm.page.get_by_label("Locked").check()
    stroke(gm, (22.9, 14.6))
    gm.page.get_by_label("Locked").uncheck()
    choose(gm, "door", "Portcullis")
    stroke(gm, (20.0, 9.5))
    return [(13, 4), (4, 12), (25, 15), (24, 4), (14, 14)]


def test_a_five_room_dungeon_with_doors_takes_at_most_fifteen_strokes(server, new_screen):
    gm = new_screen().start_table(server.url)
    gm.clicks = 0
    rooms = draw_dungeon(gm)
    assert gm.clicks <= 15
    assert len(portals(gm)) == 5
    assert sorted(portal_at(gm, (23, 15))["points"]) == [[23, 14], [23, 16]]
    add_walker(gm, (12, 4))
    assert reachable(gm, rooms) == [(13, 4)]
    open_doors(gm)
    assert reachable(gm, [*rooms, (0, 0)]) == rooms


@pytest.mark.parametrize("grid", ["square", "hex_pointy", "hex_flat"])
def test_a_door_anywhere_in_a_round_or_slanted_wall_can_be_walked_through(server, new_screen, grid):
    gm = new_screen().start_table(server.url, grid)
    gm.tool("room")
    choose(gm, "room", "Round")
    stroke(gm, (12, 4), (19, 11))
    choose(gm, "room", "Polygon")
    for corner in [(17.0, 6.0), (24.0, 4.0), (22.0, 11.0), (17.0, 9.0), (17.0, 6.0)]:
        gm.tap(corner)
    gm.until("state.view.seq === 3")
    add_walker(gm, (15, 8))
    lines = [
        w["points"][i : i + 2]
        for w in gm.view["walls"].values()
        for i in range(len(w["points"]) - 1)
    ]
    longest = max(lines, key=lambda line: dist(*line))
    gm.tool("door")
    for a, b in [longest, *lines[:: len(lines) // 3]]:
        stroke(gm, (float(a[0] * 0.6 + b[0] * 0.4), float(a[1] * 0.6 + b[1] * 0.4)))
        assert not reachable(gm, [(10, 2)])
        gm.click("Open")
        gm.until("Object.values(state.view.walls).some((wall) => wall.open)")
        assert reachable(gm, [(10, 2)])
        for _ in range(2):
            gm.page.keyboard.press("Control+z")
        gm.until("Object.values(state.view.walls).every((wall) => wall.kind === 'wall')")


def test_the_gm_locks_changes_and_finds_a_door_without_opening_it(server, new_screen):
    gm = new_screen().start_table(server.url)
    gm.tool("room")
    stroke(gm, (12, 4), (17, 8))
    gm.tool("door")
    stroke(gm, (14.5, 9.0))
    gm.tool("select")
    gm.hover((14.5, 9.0))
    gm.expect("#hint").to_contain_text("to lock or change it")
    gm.hover((14.5, 8.6))
    gm.tap((14.5, 8.6))
    gm.click("Lock")
    gm.until("Object.values(state.view.walls).some((wall) => wall.locked)")

    gm.tool("door")
    choose(gm, "door", "Secret")
    stroke(gm, (14.5, 9.0))
    gm.tool("select")
    gm.tap((14.5, 9.0))
    gm.click("Mark found")
    gm.until("Object.values(state.view.walls).some((wall) => wall.found)")
    [door] = portals(gm).values()
    assert (door["kind"], door["open"]) == ("secret_door", False)
    gm.page.locator("#actions").get_by_label("Kind").select_option("window")
    gm.until("Object.values(state.view.walls).some((wall) => wall.kind === 'window')")
    gm.click("Delete")
    gm.until("Object.values(state.view.walls).every((wall) => wall.kind === 'wall')")


def test_the_gm_cuts_a_room_then_fills_it_and_paints_a_box(server, new_screen):
    def painted(feature):
        patches = (each for chunk in gm.view["terrain"].values() for each in chunk)
        return sum(len(each["cells"]) for each in patches if feature in each["features"])

    gm = new_screen().start_table(server.url)
    gm.tool("room")
    stroke(gm, (12, 4), (17, 8))
    choose(gm, "room", "Cut away")
    stroke(gm, (16, 7), (19, 10))
    gm.tool("terrain")
    choose(gm, "terrain", "Water, knee deep")
    choose(gm, "terrain", "Fill")
    stroke(gm, (13, 5))
    choose(gm, "terrain", "Road")
    choose(gm, "terrain", "Rectangle")
    stroke(gm, (20, 12), (24, 10))
    assert [painted(name) for name in ("flagstones", "water_knee", "road")] == [26, 26, 15]


@pytest.mark.parametrize("device", [DESKTOP, {"viewport": {"width": 1280, "height": 720}}, PHONE])
def test_the_gms_rail_fits_the_screen(server, new_screen, device):
    gm = new_screen(device).start_table(server.url)
    assert gm.page.locator(".rail").evaluate("(rail) => rail.scrollHeight <= rail.clientHeight")
    gm.tool("erase")
    assert gm.read("state.tool") == "erase"
