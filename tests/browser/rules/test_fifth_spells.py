"""Spells that stay on the mat, and are used again from the bar."""

import pytest

from tests.support.clients import Seat
from tests.support.fifth_spells import wits

pytestmark = pytest.mark.quick
GOBLIN, WOLF = (11, 6), (12, 8)


def second_round(server, new_screen, spell, at):
    """Ana's screen, a round after she has cast the spell there."""
    gm = Seat.at_new_table(server, rules="fifth", width=20, height=14)
    seat = gm.invite_player("Ana")
    owner = seat.view()["you"]["seat"]
    gm.add_token("Mira", (6, 5), owner=owner, initiative=20, sheet=wits(spell, level=5))
    for name, cell in (("Goblin", GOBLIN), ("Wolf", WOLF)):
        gm.add_token(name, cell, hp=99, initiative=5, sheet={"challenge": "1"})
    gm.do("start_combat")
    ana = new_screen().sit(seat)
    ana.click("Spells")
    ana.press(ana.page.locator("#actions .menu").get_by_role("button", name=spell))
    aim(ana, at)
    for _ in range(3):
        gm.do("end_turn")
    return ana


def aim(screen, cell):
    screen.tap(cell)
    screen.press(screen.page.locator("#target button.primary"))
    screen.expect("#target").to_be_hidden()


def test_a_spiritual_weapon_strikes_again_from_its_own_button(server, new_screen):
    ana = second_round(server, new_screen, "Spiritual Weapon", GOBLIN)
    ana.click("Spiritual Weapon Strike")
    aim(ana, WOLF)
    ana.expect("#log").to_contain_text("Mira attacks Wolf")


def test_a_moonbeam_is_moved_to_the_place_that_is_tapped(server, new_screen):
    ana = second_round(server, new_screen, "Moonbeam", (8, 10))
    ana.click("Move Moonbeam")
    aim(ana, WOLF)
    ana.expect("#log").to_contain_text("Wolf’s Constitution save")
