"""Pictures from the clipboard, and a large one that sharpens as it is cut."""

from base64 import b64encode

from tests.browser.mapping import CAVE, drop, shows
from tests.vtt.pictures.drawn_maps import drawn_map
from tests.vtt.pictures.samples import BLUE, GREEN, decoded, encoded, quartered

MAP, FACE = drawn_map("plain", 3, longest=1200), encoded(quartered(200, 200))


def paste(screen, content):
    screen.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    screen.page.evaluate(
        """(content) => {
            const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
            const png = new Blob([bytes], {type: 'image/png'});
            return navigator.clipboard.write([new ClipboardItem({'image/png': png})]);
        }""",
        b64encode(content).decode(),
    )
    screen.page.keyboard.press("ControlOrMeta+v")


def test_a_pasted_picture_is_a_portrait_or_a_map_and_the_gm_is_asked_in_doubt(demo):
    gm, ana = demo
    picture, at = encoded(decoded(MAP.content)), tuple(ana.token("Mira")["at"])
    has_picture = "Object.values(state.view.tokens).find(({name}) => name === 'Mira').picture"
    ana.tap(at)
    paste(ana, FACE)
    gm.until(has_picture)
    portrait = gm.read(has_picture)

    gm.tap(at)
    paste(gm, picture)
    gm.expect("#upload").to_contain_text("Mira’s portrait")
    gm.click("A new map")
    gm.expect("#scene-name").to_contain_text("Pasted map, ")
    gm.expect("#upload").to_contain_text("Found its grid")
    assert ana.read(has_picture) == portrait
    gm.expect("#aligning").to_be_hidden()
    gm.click("Align the grid again")
    gm.expect("#aligning").to_be_visible()
    paste(gm, FACE)
    gm.expect("#upload").to_contain_text("No grid was found")


def test_a_pasted_picture_is_shown_by_keyboard_and_a_dropped_one_from_the_corner(demo):
    gm, ana = demo
    paste(gm, FACE)
    gm.expect("#upload").to_contain_text("One to show")
    gm.page.keyboard.press("Tab")
    gm.page.keyboard.press("Enter")
    gm.expect("#picture-form").to_be_visible()
    gm.page.keyboard.press("Enter")
    ana.expect("#viewer img").to_have_js_property("naturalWidth", 200)

    files = gm.page.evaluate_handle(
        """(bytes) => {
            const files = new DataTransfer();
            files.items.add(new File([new Uint8Array(bytes)], 'mill.png', {type: 'image/png'}));
            return files;
        }""",
        list(FACE),
    )
    gm.page.dispatch_event("#mat", "dragover", {"dataTransfer": files})
    gm.expect("#drop-to-show").to_be_visible()
    gm.page.dispatch_event("#drop-to-show", "drop", {"dataTransfer": files})
    gm.click("Call it “mill”")
    gm.click("Show it")
    ana.expect("#viewer").to_contain_text("mill")


def test_finer_tiles_replace_coarse_ones_with_no_help(server, new_screen):
    gm = new_screen().start_table(server.url)
    coarse = {"ETag": '"coarse-whole"'}
    stand_in = encoded(quartered(8, 8)[4:, :4])
    gm.page.route("**/pictures/**", lambda route: route.fulfill(body=stand_in, headers=coarse))
    drop(gm, (5, 5), "cave 30x20.png", CAVE)
    gm.expect("#upload").to_contain_text("30 × 20")
    shows(gm, (20.5, 4.5), BLUE)
    gm.page.unroute("**/pictures/**")
    shows(gm, (20.5, 4.5), GREEN)
