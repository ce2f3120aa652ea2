"""Spells that stay on the mat, and are used again from the bar."""

import pytest

from tests.browser.rules.test_fifth_mat import GOBLINS, Ford, cast, done

pytestmark = pytest.mark.quick


def next_round(ford):
    for _ in range(1 + len(GOBLINS)):
        ford.gm.do("end_turn")


def test_a_spiritual_weapon_strikes_again_from_its_own_button(server, new_screen):
    ford = Ford(server, spells=[{"name": "Spiritual Weapon"}])
    ana = new_screen().sit(ford.ana)
    cast(ana, "Spiritual Weapon")
    ana.tap(GOBLINS[1])
    ana.press(ana.page.locator("#target button.primary"))
    done(ana)
    next_round(ford)
    ana.click("Spiritual Weapon Strike")
    ana.tap(GOBLINS[3])
    ana.press(ana.page.locator("#target button.primary"))
    ana.expect("#log").to_contain_text("Mira attacks Goblin 4")


def test_a_moonbeam_is_moved_to_the_place_that_is_tapped(server, new_screen):
    ford = Ford(server, spells=[{"name": "Moonbeam"}])
    ana = new_screen().sit(ford.ana)
    cast(ana, "Moonbeam")
    ana.tap((9, 9))
    ana.click("Cast here")
    done(ana)
    next_round(ford)
    ana.click("Move Moonbeam")
    ana.tap(GOBLINS[3])
    ana.press(ana.page.locator("#target button.primary"))
    ana.expect("#log").to_contain_text("Goblin 4’s Constitution save")
    assert ford.hurt()[3] > 0
