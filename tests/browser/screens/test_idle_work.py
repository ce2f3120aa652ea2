"""Work that the browser does not do, and that nobody misses."""

from random import Random

import pytest
from playwright.sync_api import expect

from combat.rules import installed
from tests.bench import scenes
from tests.bench.browser import MOST_KB, first_visit, set_table
from tests.browser.screen import PHONE
from tests.support.clients import Seat, done
from tests.support.sweeps import sweep

# How many samples differ plainly from the map as it is drawn in one piece.
MISDRAWN = """async () => {
    const use = (name) => import(`/static/js/${name}.js`);
    const [{state}, {canvas, screenBox}, {drawMap}, {paintMap}, fog, {setUp}] =
        await Promise.all(['core/state', 'core/camera', 'draw/map/layer', 'draw/map/paint',
            'draw/map/fog', 'draw/pen'].map(use));
    const {x, y, scale} = state.camera;
    const [kept, ground, veiled] = [0, 1, 2].map(() => {
        const pen = canvas.cloneNode().getContext('2d');
        setUp(pen, scale, [Math.round(x * scale), Math.round(y * scale)]);
        return pen;
    });
    const box = screenBox().map((point, end) => point.map((at) => at + 2 * end - 1));
    drawMap(kept);
    paintMap(ground, box);
    fog.drawVeiled(veiled, ground.canvas, box);
    const {width, height} = canvas;
    const [a, b] = [kept, veiled].map((pen) => pen.getImageData(0, 0, width, height).data);
    return a.filter((value, index) => Math.abs(value - b[index]) > 70).length;
}"""


def requests_of(screen):
    paths = []
    screen.page.on("request", lambda request: paths.append(request.url.split("?")[0]))
    return paths


@pytest.fixture
def gm(server):
    return Seat.at_new_table(server)


@pytest.mark.parametrize("rules", sweep(installed()))
@pytest.mark.quick
def test_a_first_visit_is_light(browser, server, rules):
    received, _ = first_visit(browser, server, rules)
    assert received <= MOST_KB * 1000


def test_an_idle_table_draws_nothing(demo):
    gm, _ = demo
    gm.rest()
    beats = str(gm.traffic).count("heartbeat")
    while str(gm.traffic).count("heartbeat") == beats:
        assert gm.draws_in(1000) == 0
    gm.read("setTimeout(() => document.querySelector('#zoom-in').click(), 500)")
    assert gm.draws_in(2000) > 0


def test_the_map_mended_in_squares_is_the_map_drawn_whole(server, new_screen):
    gm, players = set_table(server, 4)
    screens = [new_screen().sit(seat) for seat in (gm, players[0])]
    random = Random(2)
    view = gm.view()
    hero = next(name for name, token in view["tokens"].items() if token["name"] == "Hero 1")
    for screen in screens:
        screen.rest()
    for _ in range(3):
        reach = done(players[0].ask("reach", token=hero))
        players[0].do("move", token=hero, to=scenes.destination(random, reach))
    for name, wall in view["walls"].items():
        if wall["kind"] == "door":
            gm.do("set_door", wall=name, open=True)
        elif random.random() < 0.1:
            gm.do("remove_wall", wall=name)
    gm.do("paint", features=["water_waist"], cells=[[x, 19] for x in range(10, 30)])
    seq = gm.view()["seq"]
    for screen in screens:
        screen.until(f"state.view.seq === {seq}")
        screen.page.mouse.move(700, 400)
        screen.page.mouse.down(button="middle")
        screen.page.mouse.move(543, 331, steps=3)
        screen.page.mouse.up(button="middle")
        screen.rest()
        assert screen.page.evaluate(MISDRAWN) < 100


def test_a_plain_move_fetches_no_panel(server, new_screen):
    gm = Seat.at_new_table(server, rules="duel")
    goblin = gm.add_token()
    screen = new_screen().sit(gm)
    screen.tap((2, 2))
    paths = requests_of(screen)
    tabs = screen.page.get_by_role("tab").all()[1:]
    assert len(tabs) == 6
    for row, tab in enumerate(tabs, start=3):
        with screen.page.expect_request_finished(lambda request: "/t/" in request.url):
            tab.click()
        paths.clear()
        gm.do("move", token=goblin, to=(2, row))
        screen.token_is("Goblin", at=[2, row])
        screen.rest()
        assert [path for path in paths if "/t/" in path] == []
    screen.click("Tokens", "tab")
    gm.do("edit_token", token=goblin, name="Hobgoblin")
    screen.expect("[data-panel=tokens]").to_contain_text("Hobgoblin")


def test_a_shut_panel_is_fetched_only_once_it_shows(gm, new_screen):
    phone = new_screen(PHONE).sit(gm)
    phone.click("Tokens", "tab")
    phone.expect("[data-panel=tokens]").to_contain_text("No tokens yet")
    phone.click("Tokens", "tab")
    phone.rest()
    paths = requests_of(phone)
    gm.add_token()
    phone.token_is("Goblin", at=[2, 2])
    phone.rest()
    assert [path for path in paths if "/t/" in path] == []
    phone.page.set_viewport_size({"width": 1000, "height": 700})
    phone.expect("[data-panel=tokens]").to_contain_text("Goblin")


def test_a_player_fetches_neither_the_gms_tools_nor_the_cards(server, new_screen):
    gm = Seat.at_new_table(server, rules="duel")
    ana = new_screen()
    paths = requests_of(ana)
    ana.sit(gm.invite_player()).tool("measure")
    ana.drag((1, 1), (4, 4))
    ana.rest()
    assert any(path.endswith("/measure.js") for path in paths)
    assert [path for path in paths if "/building/" in path] == []
    assert [path.split("/duel/")[1] for path in paths if "/rules/duel/" in path] == ["kit.js"]


def pick_on_its_way(screen, gm, tool):
    """Returns the requests for it, which wait to be let through."""
    held = []
    screen.page.route("**/building/index.js", lambda route: held.append(route))
    screen.sit(gm).tool(tool, wait=False)
    return held


def test_a_stroke_made_before_its_tool_has_come_is_not_lost(gm, new_screen):
    screen = new_screen()
    held = pick_on_its_way(screen, gm, "room")
    screen.drag((2.0, 2.0), (6.0, 5.0))
    screen.expect("[data-options=room]").to_be_hidden()
    held[0].continue_()
    screen.until("Object.keys(state.view.walls).length")
    screen.expect("[data-options=room]").to_be_visible()


def test_words_typed_before_their_tool_has_come_are_not_taken_for_shortcuts(gm, new_screen):
    screen = new_screen()
    held = pick_on_its_way(screen, gm, "place")
    screen.tap((15, 10))
    screen.page.keyboard.type("A draught")
    held[0].continue_()
    screen.click("Done")
    screen.until("Object.values(state.view.notes)[0]?.text === 'A draught'")


def test_a_note_that_is_typed_and_left_before_its_tool_has_come_is_kept(gm, new_screen):
    screen = new_screen()
    held = pick_on_its_way(screen, gm, "place")
    screen.tap((15, 10))
    screen.page.keyboard.type("Pantry")
    screen.tool("select", wait=False)
    held[0].continue_()
    screen.until("Object.values(state.view.notes)[0]?.text === 'Pantry'")


def test_a_tool_that_cannot_be_fetched_says_so(gm, new_screen):
    screen = new_screen()
    screen.page.route("**/building/index.js", lambda route: route.abort())
    screen.sit(gm).tool("room", wait=False)
    screen.expect("#toast").to_contain_text("Reload")
    expect(screen.page.locator("[data-tool=select]")).to_have_attribute("aria-pressed", "true")
