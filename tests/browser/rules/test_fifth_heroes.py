"""Making a fifth-edition hero, and resting it, by mouse and touch."""

import pytest

from tests.browser.screen import DESKTOP, PHONE
from tests.support.clients import Seat

pytestmark = [
    pytest.mark.quick,
    pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"]),
]


def at_the_door(screen, gm):
    screen.page.goto(f"{gm.server.url}/join#{gm.invite}")
    screen.expect(".hero-choice").to_be_visible()
    screen.page.get_by_label("Your name").fill("Ana")
    return screen


def describe(screen, hero_class):
    screen.page.get_by_label("Your hero’s name").fill("Pip")
    screen.page.get_by_role("combobox", name="Class").select_option(hero_class)
    screen.page.get_by_role("combobox", name="Level").select_option("5")


def test_a_hero_is_made_by_class_and_level_on_the_join_page(server, new_screen, device):
    gm = Seat.at_new_table(server, rules="fifth")
    gm.invite_player("Ana Lee")
    ana = at_the_door(new_screen(device), gm)
    describe(ana, "rogue")
    ana.click("Join")
    ana.click("No, I am new")
    assert ana.seated().token("Pip")["max_hp"] == 38


def test_a_hero_is_made_at_the_table_and_spends_hit_dice(server, new_screen, device):
    gm = Seat.at_new_table(server, rules="fifth")
    ana = at_the_door(new_screen(device), gm)
    ana.click("Join")
    ana.seated().click("Choose a hero")
    describe(ana, "wizard")
    ana.click("Play")
    ana.expect("#hero-dialog").to_be_hidden()
    [pip] = gm.view()["tokens"]
    gm.do("damage", token=pip, amount=20)
    gm.do("set_pool", token=pip, name="slot 3", value=0)
    gm.do("take_rest", kind="short")
    ana.page.get_by_role("combobox", name="Hit dice").select_option("1")
    ana.click("Rest")
    ana.expect("#log").to_contain_text("spends 1 hit die")
    ana.expect("#log").to_contain_text("uses Arcane Recovery")
