"""Fifth edition's bar in a crowded fight: groups, legendary actions, menus and small screens."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.screen import DESKTOP, PHONE
from tests.support.clients import Seat

pytestmark = pytest.mark.quick
DEVICES = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
HEIGHT_OF = """async ([x, y]) => {
    const {canvas, toScreen} = await import('/static/js/core/camera.js');
    return toScreen([x + 0.5, y + 0.5])[1] + canvas.getBoundingClientRect().top;
}"""


class Camp:
    """It is Pal's turn, beside a dragon. Eight goblins go next."""

    def __init__(self, server, hero_class="paladin"):
        self.gm = gm = Seat.at_new_table(server, rules="fifth")
        self.ana = gm.invite_player("Ana")
        own = {"class": hero_class, "level": 5, "owner": self.ana.seat, "initiative": 30}
        self.pal = gm.do("add_hero", name="Pal", at=(11, 12), **own)["id"]
        self.dragon = gm.do("place_creature", name="Adult Red Dragon", at=(12, 12), initiative=1)[
            "id"
        ]
        gm.do(
            "place_creature", name="Goblin Warrior", at=(6, 7), count=8, linked=True, initiative=9
        )
        gm.do("start_combat")


@DEVICES
def test_the_gm_reaches_legendary_actions_and_a_whole_group(server, new_screen, check, device):
    camp = Camp(server)
    gm = new_screen(device).sit(camp.gm)
    gm.expect(".shortcuts").to_be_visible()
    gm.click("Adult Red Dragon: 3 legendary")
    gm.expect("#actions .menu").to_contain_text("Pounce")
    camp.ana.do("end_turn")
    gm.expect("#actions .end").to_have_text("End turn for all 8")
    gm.expect("#actions .menu").to_have_count(0)
    gm.click("Next: Goblin Warrior 2")
    gm.expect("#actions .about").to_contain_text("Goblin Warrior 2")
    check(gm)
    gm.click("Adult Red Dragon: 3 legendary")
    gm.expect("#actions .end").to_have_text("End turn: Goblin Warrior × 8")


def test_more_shuts_once_it_is_used_or_the_turn_passes(server, new_screen):
    camp = Camp(server)
    gm = new_screen().sit(camp.gm)
    gm.click("More")
    gm.click("Hide from players")
    gm.expect("#actions .menu").to_have_count(0)
    gm.click("More")
    gm.expect("#actions .menu").to_contain_text("Reveal")
    camp.gm.do("end_turn")
    gm.expect("#actions .about").to_contain_text("Goblin")
    gm.expect("#actions .menu").to_have_count(0)


def test_a_menu_takes_the_arrows_and_a_typed_name(server, new_screen):
    ana = new_screen().sit(Camp(server, "wizard").ana)
    ana.expect("#actions .opens").not_to_have_count(0)
    ana.page.keyboard.press("3")
    items = ana.page.locator("#actions .menu button")
    expect(items.first).to_be_focused()
    ana.page.keyboard.press("ArrowRight")
    expect(items.nth(1)).to_be_focused()
    top = items.nth(1).bounding_box()["y"]
    ana.page.keyboard.press("ArrowDown")
    assert ana.page.locator("#actions .menu :focus").bounding_box()["y"] > top
    ana.page.keyboard.type("fireb")
    ana.page.keyboard.press("Enter")
    ana.until("state.aimed?.label === 'Fireball'")


def test_a_phone_keeps_both_in_sight_after_an_attack(server, new_screen):
    camp = Camp(server)
    ana = new_screen(PHONE).sit(camp.ana)
    ana.expect("#actions .offered button").to_have_count(5)
    assert len({it.bounding_box()["y"] for it in ana.page.locator(".offered button").all()}) == 1
    ana.click("Longsword")
    ana.tap((12, 12))
    ana.press(ana.page.locator("#target summary", has_text="Options"))
    ana.page.get_by_label("Real dice").fill("19")
    ana.press(ana.page.locator("#target .primary"))
    ana.expect("#prompts .yours").to_be_visible()
    ana.press(ana.page.locator("#prompts .choice", has_text="No").last)
    ana.expect("#actions .parts").to_contain_text("1 attack left")
    banner, bar = (ana.page.locator(it).bounding_box() for it in ("#banner", "#actions"))
    for cell in (11, 12), (12, 12):
        assert banner["y"] + banner["height"] < ana.page.evaluate(HEIGHT_OF, cell) < bar["y"]


def test_a_roll_is_overruled_in_its_own_words(server, new_screen):
    camp = Camp(server)
    gm = new_screen().sit(camp.gm)
    camp.ana.do("attack", token=camp.pal, name="Longsword", target=camp.dragon, rolled=[2])
    gm.click("Log", "tab")
    gm.press(gm.page.locator(".overrule summary").last)
    gm.expect(".overrule[open] button").to_contain_text(["It misses", "It hits"])
    gm.click("It hits")
    gm.until(f"(it => it.hp < it.max_hp)(state.view.tokens[{camp.dragon!r}])")


def test_a_hero_that_the_gm_plays_is_no_monster(server, new_screen):
    seat = Seat.at_new_table(server, rules="fifth")
    pal = seat.do("add_hero", name="Pal", at=(2, 2), level=5, **{"class": "paladin"})["id"]
    ogre = seat.do("place_creature", name="Ogre", at=(3, 2))["id"]
    seat.do("attack", token=pal, name="Longsword", target=ogre, rolled=[19])
    gm = new_screen().sit(seat)
    gm.expect("#prompts").to_contain_text("Divine Smite")
    gm.expect("#prompts").not_to_contain_text("monsters")
    gm.expect("#prompts").to_contain_text("Answer for all with no player")


def test_the_bar_and_the_reach_are_each_sent_once_on_arrival(server, new_screen):
    ana = new_screen().sit(Camp(server).ana)
    ana.expect("#actions .parts").to_be_visible()
    ana.rest()
    results = [json.loads(each).get("result") or {} for each in ana.traffic]
    assert [sum(name in each for each in results) for name in ("buttons", "nodes")] == [1, 1]


def test_a_heal_of_oneself_takes_real_dice(server, new_screen):
    camp = Camp(server, "fighter")
    camp.gm.do("edit_token", token=camp.pal, hp=1)
    ana = new_screen(PHONE).sit(camp.ana)
    ana.click("Longsword")
    ana.tap((12, 12))
    ana.press(ana.page.locator("#target summary", has_text="Options"))
    ana.click("Put it away")
    ana.click("Features")
    ana.click("Second Wind")
    ana.expect("#target .primary").to_have_text("Use it")
    ana.expect("#target details[open]").to_have_count(0)
    ana.page.get_by_label("Real dice").fill("7")
    ana.click("Use it")
    ana.token_is("Pal", hp=13)
