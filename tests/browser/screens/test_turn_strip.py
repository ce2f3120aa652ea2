"""The turn order in the top bar."""

import pytest

from tests.browser.screen import PHONE
from tests.support.clients import Seat

LONG = "The Most Regrettable Affair of the Drowned Chapel of Saint Orrin the Lesser"
# Those of these that the strip, the round or the button that ends the fight hides any of.
CUT_OFF = """(chips) => {
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    const [strip, round, end] = ['#turns', '#turns .round', '#turns > :last-child'].map(box);
    if (round.left < strip.left - 1 || end.right > strip.right + 1) return ['the ends'];
    return chips.filter((chip) => {
        const {left, right} = chip.getBoundingClientRect();
        return left < round.right - 1 || right > end.left + 1;
    }).map((chip) => chip.textContent);
}"""


def fight_of(server, names, **plan):
    gm = Seat.at_new_table(server, name=LONG, **plan)
    for place, name in enumerate(names):
        gm.do("add_token", name=name, at=[place % 10, place // 10], initiative=50 - place)
    gm.do("start_combat")
    return gm


def unlike(count):
    return [
        f"{letter}rchduke of the Ninefold Ashen Waste" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    ][:count]


@pytest.mark.parametrize("rules", ["standard", "ffd6"])
def test_twenty_combatants_fit_at_1440_px(server, new_screen, rules):
    names = unlike(20)
    gm = new_screen().sit(fight_of(server, names, rules=rules))
    chips = gm.page.locator("#turns .chip")
    gm.expect("#turns .chip").to_have_count(20)
    assert chips.evaluate_all(CUT_OFF) == []
    for box in ("#turns", "header"):
        assert gm.page.locator(box).evaluate("(box) => box.scrollWidth <= box.clientWidth"), box
    gm.page.get_by_role("button", name=names[7]).hover()
    gm.expect("#turn-caption:visible").to_contain_text(names[7])
    gm.page.mouse.move(600, 400)
    chips.nth(2).focus()
    gm.page.keyboard.press("Tab")
    gm.expect("#turn-caption:visible").to_contain_text(chips.nth(3).locator(".name").text_content())


def test_a_phone_keeps_the_round_and_the_turn_in_sight(server, new_screen):
    names = unlike(12)
    seat = fight_of(server, names)
    gm = new_screen(PHONE).sit(seat)
    for name in names:
        gm.expect("#turns [aria-current=true]").to_contain_text(name)
        assert gm.page.locator("#turns [aria-current=true]").evaluate_all(CUT_OFF) == []
        seat.do("end_turn")


def test_like_monsters_are_one_portrait_until_one_has_the_turn(server, new_screen):
    seat = fight_of(server, ["Ogre", "Goblin 1", "Goblin 2", "Goblin 3"])
    gm = new_screen().sit(seat)
    for name in ("Goblin 1", "Goblin 2"):
        gm.click("Goblin × 3")
        gm.until(f"state.view.tokens[state.selected]?.name === {name!r}")
    seat.do("end_turn")
    gm.expect("#turns .name").to_have_text(["Ogre", "Goblin 1", "Goblin"])
    gm.expect("#turns .count").to_have_text(["× 2"])
