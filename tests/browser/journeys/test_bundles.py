"""Saving a hero, a library and a scene as files, and adding them to another table."""

from base64 import b64encode

import pytest

from tests.browser.axe import serious_faults
from tests.browser.screen import PHONE
from tests.support.clients import Seat
from tests.vtt.archive.bundle_files import HERO, LIBRARY, SCENE


def save(screen, name, folder):
    with screen.page.expect_download() as download:
        screen.click(name, "link")
    download.value.save_as(file := folder / download.value.suggested_filename)
    return file


def choose(screen, name, file):
    with screen.page.expect_file_chooser() as chooser:
        screen.click(name)
    chooser.value.set_files(file)


def drop(screen, file):
    screen.page.evaluate(
        """([name, content]) => {
            const dataTransfer = new DataTransfer();
            const bytes = Uint8Array.from(atob(content), (each) => each.charCodeAt(0));
            dataTransfer.items.add(new File([bytes], name));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        [file.name, b64encode(file.read_bytes()).decode()],
    )


@pytest.mark.quick
def test_a_gm_adds_a_scene_and_a_library_from_other_rules_and_saves_them(
    server, new_screen, tmp_path
):
    gm = new_screen().sit(Seat.at_new_table(server))
    gm.click("Scenes", "tab")
    choose(gm, "Add a scene from a file", SCENE)
    gm.expect("#upload").to_contain_text("Kept only as text in the notes")
    gm.expect("#upload").to_contain_text("stayed behind: Mira")
    gm.token_is("Goblin Warrior", max_hp=10)
    assert save(gm, "Save as a file: this scene", tmp_path).name == "Vault (scene).battlemat"

    gm.click("Tokens", "tab")
    drop(gm, LIBRARY)
    gm.expect("[data-command=remove_saved]").to_have_count(1)
    choose(gm, "Add from a file", save(gm, "Save as a file: the library", tmp_path))
    gm.expect("[data-command=remove_saved]").to_have_count(2)
    gm.page.keyboard.press("Control+z")
    gm.expect("[data-command=remove_saved]").to_have_count(1)
    assert not serious_faults(gm)


def test_a_player_on_a_phone_brings_a_hero_and_saves_it(server, new_screen, tmp_path):
    ana = new_screen(PHONE).sit(Seat.at_new_table(server, rules="fifth").invite_player("Ana"))
    ana.press(ana.page.locator(".choose-hero:visible").first)
    ana.expect("#hero-dialog").to_be_visible()
    choose(ana, "Bring a hero from a file", HERO)
    ana.token_is("Mira", yours=True)
    ana.click("Sheet", "tab")
    assert save(ana, "Save as a file", tmp_path).name == "Mira (hero).battlemat"
