"""Pictures in the less common formats, by picker and by drop."""

from tests.browser.forms import edit_sheet
from tests.browser.mapping import drop, shows
from tests.vtt.pictures.samples import GREEN, RED, encoded, quartered

PIXELS = quartered(700, 700)


def test_a_gif_avif_or_tiff_is_a_portrait_or_a_map(demo):
    gm, ana = demo
    x, y = ana.token("Mira")["at"]
    drop(ana, (x, y), "mira.gif", encoded(PIXELS, ".gif"), "image/gif")
    shows(gm, (x + 0.65, y + 0.35), GREEN)
    first = ana.token("Mira")["picture"]

    edit_sheet(ana)
    with ana.page.expect_file_chooser() as chooser:
        ana.click("Change picture")
    offered = chooser.value.element.get_attribute("accept").split(",")
    assert {"image/gif", "image/avif", "image/tiff"} <= set(offered)
    avif = encoded(PIXELS, ".avif[effort=0]")
    chooser.value.set_files({"name": "mira.avif", "mimeType": "image/avif", "buffer": avif})
    ana.expect(f".sheet-head .portrait:not([src*='{first}'])").to_have_js_property(
        "naturalWidth", 384
    )

    drop(gm, (0, 0), "Cave 10x10.tif", encoded(PIXELS, ".tif"), "image/tiff")
    gm.until("state.view.scene.backdrop")
    shows(gm, (4, 4), RED)
