import pytest

from combat.mat.board.prop_kinds import PICTURE, PROP_KINDS
from tests.browser.mapping import shows
from tests.browser.screen import PHONE
from tests.browser.steps import count_is, only, send
from tests.vtt.pictures.samples import BLUE, GREEN, encoded, quartered

# For each prop: a hash of its pixels, and whether all of them lie within its reach.
_DRAWN = """async ([props, theme]) => {
    const {drawProps, reachOf} = await import('/static/js/draw/props/index.js');
    const pen = new OffscreenCanvas(160, 160).getContext('2d', {willReadFrequently: true});
    return props.map((prop) => {
        pen.reset();
        pen.scale(20, 20);
        drawProps(pen, [prop], theme);
        const [low, high] = reachOf(prop).map((corner) => corner.map((at) => at * 20));
        let [hash, within] = [0, true];
        new Uint32Array(pen.getImageData(0, 0, 160, 160).data.buffer).forEach((pixel, index) => {
            hash = (Math.imul(hash, 31) + pixel) | 0;
            const place = [index % 160, Math.floor(index / 160)];
            if (pixel >>> 28) within &&= place.every((at, n) => at > low[n] && at < high[n] - 1);
        });
        return [hash, within];
    });
}"""


@pytest.fixture
def gm(server, new_screen):
    return new_screen().start_table(server.url)


def pick(screen, name):
    screen.tool("props")
    screen.page.get_by_label("Search the props").fill(name)
    screen.press(screen.page.get_by_role("radio", name=name, exact=True))


def colour_at(point):
    return f"""(() => {{
        const {{x, y, scale}} = state.camera, [across, down] = {list(point)};
        const pen = document.querySelector('#mat').getContext('2d');
        return pen.getImageData((across - x) * scale, (down - y) * scale, 1, 1).data;
    }})()"""


@pytest.mark.parametrize("theme", ["forest", "ink"])
def test_every_kind_has_a_drawing_of_its_own_that_stays_within_its_reach(gm, theme):
    kinds = {name: kind.size for name, kind in PROP_KINDS.items() if name != PICTURE}
    shapes = [
        {"kind": name, "size": size, "at": [4, 4], "turn": 30} for name, size in kinds.items()
    ]
    unknown = [shape | {"kind": "constructor"} for shape in shapes]
    drawn, plain = (gm.page.evaluate(_DRAWN, [each, theme]) for each in (shapes, unknown))
    assert [name for name, (_, within) in zip(kinds, drawn, strict=True) if not within] == []
    hashes = {hash for hash, _ in drawn}
    assert len(hashes - {0, *(hash for hash, _ in plain)}) == len(kinds)


def test_the_next_prop_is_not_left_on_the_mat_when_the_mouse_goes(gm):
    pick(gm, "Tree")
    gm.rest()
    bare = gm.read(f"`${{{colour_at((9.5, 9.5))}}}`")
    gm.page.mouse.move(*gm.pixel((9, 9)))
    gm.until(f"`${{{colour_at((9.5, 9.5))}}}` !== '{bare}'")
    gm.page.locator("#table-name").hover()
    gm.until(f"`${{{colour_at((9.5, 9.5))}}}` === '{bare}'")


def test_a_placed_tree_gives_cover_and_a_player_sees_it(gm, new_screen):
    player = new_screen().join(gm.invite(), "Ana")
    archer = send(gm, "add_token", name="Archer", at=[14, 8])["id"]
    ogre = send(gm, "add_token", name="Ogre", at=[20, 8])["id"]
    pick(gm, "Tree")
    gm.expect("#prop-name").to_have_text("Tree · blocks; full cover; 30 ft high")
    before = player.read(f"[...{colour_at((18.5, 9.2))}]")
    gm.tap((18.3, 8.7))
    assert only(player, "props")["at"] == [18.5, 8.5]
    player.until(f"{colour_at((18.5, 9.2))}[0] < {before[0] - 20}")
    assert send(gm, "cover", token=archer, target=ogre)["cover"] == "full"
    gm.tap((18, 8))
    gm.page.get_by_role("combobox", name="Cover").select_option("half")
    only(gm, "props", "it.cover === 'half'")
    assert send(gm, "cover", token=archer, target=ogre)["cover"] == "half"
    gm.click("Done")
    gm.expect("#prop-name").to_contain_text("full cover")


def test_a_bridge_is_one_drag_and_is_then_moved_turned_and_resized(gm):
    pick(gm, "Bridge")
    gm.drag((14.4, 9.1), (19.6, 9.2))
    bridge = only(gm, "props")
    assert (bridge["at"], bridge["size"], bridge["turn"]) == ([17, 9], [6, 2], 0)
    gm.drag((17.0, 9.0), (18.0, 12.0))
    only(gm, "props", "`${it.at}` === '18,12'")
    gm.drag((21.0, 12.0), (23.0, 12.3))
    assert only(gm, "props", "it.size[0] === 8")["at"] == [19, 12]
    gm.drag((19.0, 11 - 26 / gm.read("state.camera.scale")), (24.0, 12.1))
    only(gm, "props", "it.turn === 90")
    gm.page.keyboard.press("]")
    gm.page.keyboard.press("ArrowLeft")
    only(gm, "props", "it.turn === 105 && it.at[0] === 18.5")
    gm.page.get_by_label("Width (cells)").fill("3")
    gm.page.keyboard.press("Tab")
    only(gm, "props", "`${it.size}` === '8,3'")
    gm.click("Duplicate")
    count_is(gm, "props", 2)
    gm.click("Delete")
    assert only(gm, "props")["at"] == [18.5, 12]


def test_a_scatter_is_one_step_and_arrange_and_the_eraser_take_props(gm):
    pick(gm, "Bush")
    gm.page.get_by_label("Move cost").fill("3")
    gm.click("Scatter", role="radio")
    gm.drag((14, 8), (24, 8))
    bushes = gm.until("Object.values(state.view.props)")
    assert len(bushes) > 10
    assert {each["cost"] for each in bushes} == {3}
    assert all(abs(each["at"][1] - 8.5) <= 2.01 for each in bushes)
    gm.page.keyboard.press("Control+z")
    count_is(gm, "props", 0)
    for x in 14.5, 16.5, 18.5:
        send(gm, "add_prop", kind="barrel", at=[x, 8.5])
    gm.tool("arrange")
    gm.drag((13.0, 7.0), (17.2, 10.0))
    gm.expect("#arranged").to_contain_text("2 props")
    gm.drag((14, 8), (14, 12))
    gm.until("Object.values(state.view.props).filter(({at}) => at[1] === 12.5).length === 2")
    send(gm, "paint", cells=[[15, 12]], features=["road"])
    gm.tool("erase")
    gm.drag((13, 12), (18, 12))
    assert only(gm, "props")["at"] == [18.5, 8.5]
    assert gm.view["terrain"]
    gm.tap((18, 8))
    count_is(gm, "props", 0)


def test_an_uploaded_picture_is_drawn_and_joins_the_palette(gm):
    gm.tool("props")
    search, found = gm.page.get_by_label("Search the props"), "#prop-palette label:visible"
    for words, label in ("barrels", "Barrel"), ("benches", "Bench"), ("dead trees", "Dead tree"):
        search.fill(words)
        gm.expect(f"{found} [aria-label='{label}']").to_have_count(1)
    search.fill("door")
    gm.expect(found).to_have_count(0)
    upload = {"name": "rune.png", "mimeType": "image/png", "buffer": encoded(quartered(80, 40))}
    gm.page.locator("#prop-file").set_input_files(upload)
    first = only(gm, "props")
    gm.click("Object", role="radio")
    x, y = first["at"]
    shows(gm, (x + 0.5, y - 0.25), GREEN)
    shows(gm, (x - 0.5, y + 0.25), BLUE)
    gm.tap((22, 4))
    count_is(gm, "props", 2)
    for each in gm.view["props"].values():
        assert (each["picture"], each["size"]) == (first["picture"], [2, 1])


def test_a_finger_places_and_turns_a_cart_in_one_stroke_on_hexes(server, new_screen):
    gm = new_screen(PHONE).start_table(server.url, "hex_pointy")
    pick(gm, "Cart")
    gm.swipe((200, 480), (200, 500), (200, 560))
    cart = only(gm, "props")
    assert cart["turn"] == 90
    gm.tap(tuple(map(float, cart["at"])))
    gm.click("Delete")
    count_is(gm, "props", 0)
