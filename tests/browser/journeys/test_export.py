import re

import pytest
from playwright.sync_api import expect

from tests.browser.screen import PHONE


def bring(screen, file):
    with screen.page.expect_file_chooser() as chooser:
        screen.click("Import a table")
    chooser.value.set_files(file)


@pytest.mark.journey
@pytest.mark.quick
def test_a_group_exports_its_table_deletes_it_and_plays_on_from_the_zip(
    server, demo, new_screen, tmp_path
):
    gm, ana = demo
    gm.click("Settings", "tab")
    with gm.page.expect_download() as download:
        gm.click("Export the table")
    assert re.fullmatch(r"The Drowned Chapel [\d-]+\.zip", download.value.suggested_filename)
    download.value.save_as(tmp_path / "chapel.zip")
    ana.expect("#log").to_contain_text("GM makes an export of the table")
    before = ana.view

    gm.page.get_by_text("Delete the table").click()
    gm.expect("#delete-table button").to_be_in_viewport()
    gm.page.get_by_label("to confirm").fill("delete")
    gm.click("Delete for good")
    ana.expect("#gone").to_be_visible()
    expect(gm.page).to_have_url(f"{server.url}/")
    gm.expect(".tables").to_have_count(0)

    bring(gm, {"name": "<b>map.png", "mimeType": "image/png", "buffer": b"\x89PNG"})
    gm.expect("#import [role=alert]").to_contain_text(
        "<b>map.png was not imported. That is not a zip"
    )
    bring(gm, tmp_path / "chapel.zip")
    link = gm.page.get_by_label("Ana").input_value()
    gm.click("Copy")
    expect(gm.page.get_by_role("button", name="Copied")).to_be_visible()
    phone = new_screen(PHONE)
    phone.page.goto(link)
    assert phone.seated().view == before
    gm.page.goto(server.url + gm.page.get_by_text("Open the table").get_attribute("href"))
    assert gm.seated().view["you"]["role"] == "gm"
