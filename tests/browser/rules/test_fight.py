"""The standard rules in the browser. Real dice are entered, so that each outcome is known."""

import pytest

from tests.browser.fighting import attack, choose, end_turn, fireball
from tests.browser.forms import edit_sheet
from tests.browser.screen import PHONE


@pytest.mark.journey
def test_three_browsers_play_the_demo_fight_to_its_end(own_server, new_screen):
    gm = new_screen().start_demo(own_server.url)
    link = gm.invite()
    ana, ben = new_screen().join(link, "Ana"), new_screen().join(link, "Ben")
    everyone = (gm, ana, ben)

    ana.drag((4, 7), (10, 7))
    gm.token_is("Mira", at=[10, 7])
    fireball(ana, (14, 7))
    ana.expect("#banner").to_have_text("Your answer: Mira")
    ben.expect("#banner").to_have_text("Your answer: Brann")
    ben.sees("Get clear · 20 ft · needs 16 · 40%")
    gm.click("End turn")
    gm.expect("#toast").to_contain_text("waiting for answers")
    choose(gm, "Stay put")
    ana.tap((10, 6))
    choose(ana, "Get clear", "12")
    for screen in (gm, ana):
        screen.expect("#banner").to_have_text("Waiting for Brann")
        screen.token_is("Mira", at=[10, 7], hp=24)

    # Ben comes back another day.
    own_server.restart()
    ben.page.reload()
    choose(ben.seated(), "Raise the shield", "11")
    for screen in everyone:
        screen.token_is("Mira", at=[10, 6])
        screen.token_is("Ogre", hp=9)
        screen.expect("#log").to_contain_text("Brann’s shield loses 3 durability")
    ben.token_is("Brann", at=[13, 7], hp=26)
    end_turn(ana, "Mira")

    gm.expect("#actions").to_contain_text("Ogre’s turn")
    attack(gm, "Attack", (13, 7), "10 8 8", "65%")
    ana.expect("#banner").to_have_text("Waiting for Brann")
    choose(ben, "Axes")
    ben.expect("#log").to_contain_text("10 + 6 = 16 against 17 · miss")
    ana.expect("#log").to_contain_text("10 + 6 = 16 · miss")
    assert ben.token("Brann")["sheet"]["essence"] == 2
    end_turn(gm, "Ogre")

    ben.expect("#banner").to_have_text("Your turn: Brann")
    ben.drag((13, 7), (14, 8))
    gm.token_is("Brann", at=[14, 8])
    attack(ben, "Attack", (15, 9), "5 5", "80%")
    ana.expect("#log").to_contain_text("Ogre is down")
    end_turn(ben, "Brann")
    for name in ("Goblin 1", "Goblin 2", "Sel", "Lurker"):
        end_turn(gm, name)

    ana.expect("#turns").to_contain_text("Round 2")
    fireball(ana, (17, 4))
    gm.expect("#banner").to_have_text("Your answer: Goblin 1")
    choose(gm, "Stay put")
    gm.expect("#banner").to_have_text("Your answer: Goblin 2")
    choose(gm, "Get clear", "1")
    ana.token_is("Goblin 2", health="down")
    gm.click("End the fight")
    for screen in everyone:
        screen.expect("#log").to_contain_text("The fight is over")
        fallen = [t["name"] for t in screen.view["tokens"].values() if t["health"] == "down"]
        assert fallen == ["Ogre", "Goblin 1", "Goblin 2"]


@pytest.mark.journey
@pytest.mark.quick
def test_the_gm_overrules_a_blow_and_undoes_a_players_attack(demo):
    gm, ana = demo
    attack(ana, "Frost ray", (15, 9), "19 18 4 6", "64%")
    gm.token_is("Ogre", hp=35)
    gm.hover((15, 9))
    gm.sees("Chilled")
    ana.click("Undo")
    ana.expect("#toast").to_contain_text("Ask the GM")
    gm.page.get_by_text("Overrule").click()
    gm.click("Half")
    ana.token_is("Ogre", hp=40)
    gm.click("Undo any")
    ana.token_is("Ogre", hp=35)
    gm.click("Undo any")
    ana.token_is("Ogre", hp=45, conditions=[])
    ana.expect("#actions button:text-is('Attack')").to_be_enabled()


@pytest.mark.journey
def test_a_phone_proposes_a_skill_and_the_gm_accepts_it(server, new_screen):
    gm = new_screen().start_demo(server.url)
    link = gm.invite()
    ana, ben = new_screen().join(link, "Ana"), new_screen(PHONE).join(link, "Ben")
    end_turn(ana, "Mira")
    gm.expect("#actions").to_contain_text("Ogre’s turn")
    attack(gm, "Attack", (13, 7), "14", "65%")
    ben.page.get_by_label("Add an ability").select_option("Stone skin")
    ben.expect("#prompts").to_contain_text("Defence 20 · 35% to be hit · 2 Essence")
    ben.click("Endurance…")
    ben.page.get_by_label("How it helps").fill("I brace for it")
    choose(ben, "Endurance")
    ben.expect("#banner").to_have_text("Waiting for the GM")
    gm.expect("#prompts").to_contain_text("I brace for it")
    choose(gm, "Accept")
    gm.expect("#log").to_contain_text("14 + 6 = 20 against 21 · miss")
    assert gm.token("Brann")["sheet"]["essence"] == 1


def test_the_gm_answers_for_all_with_no_player_in_one_click(demo):
    gm, ana = demo
    fireball(ana, (15, 7))
    gm.click("Answer for all with no player")
    ana.expect("#log").to_contain_text("36 damage")
    assert ana.view["prompts"] == {}


def test_dice_roll_from_chat_and_from_the_sheet(server, demo, new_screen):
    gm, ana = demo
    ben = new_screen().join(gm.invite(), "Ben")
    for text in ("/gr 1d20+4 Stealth = 9", "/r 1d4 − 1 = 4", "/r 2d6qq"):
        ana.page.get_by_label("Chat").fill(text)
        ana.page.keyboard.press("Enter")
    ana.expect("#chat-problem").to_contain_text("qq")
    gm.expect("#log").to_contain_text("9 + 4 = 13")
    ben.expect("#log").to_contain_text("4 − 1 = 3")
    assert not [frame for frame in ben.traffic if "Stealth" in frame]
    ana.click("Sheet", "tab")
    ana.click("Roll 1d6 damage")
    ben.expect("#log").to_contain_text("Mira rolls 1d6 · Attack damage")


def test_a_player_adds_an_attack_and_a_condition_on_their_sheet(demo):
    gm, ana = demo
    edit_sheet(ana)
    ana.click("Add to further attacks")
    entry = ana.page.locator("[id$='sheet.attacks-2']")
    entry.locator("summary").click()
    entry.get_by_label("Name").fill("Dart")
    entry.get_by_label("Reach (ft)").fill("20")
    entry.locator(".dice input").last.fill("1d4+")
    ana.page.keyboard.press("Enter")
    ana.expect("#toast").to_have_text("Damage: Something is missing at the end of “1d4+”.")
    ana.expect("#actions").to_contain_text("Dart")
    dart = ana.token("Mira")["sheet"]["attacks"][2]
    assert (dart["reach_ft"], dart["damage"]) == (20, "1d6")
    ana.click("Remove Dart")
    ana.expect("#actions").not_to_contain_text("Dart")

    ana.page.get_by_label("Condition", exact=True).fill("Prone")
    ana.page.get_by_label("Rounds", exact=True).fill("2")
    ana.click("Add")
    gm.hover(gm.token("Mira")["at"])
    gm.sees("Prone")


def test_a_preset_a_pause_and_a_run(demo):
    gm, ana = demo
    gm.click("Settings", "tab")
    gm.page.get_by_label("Preset").select_option("d20")
    gm.expect("[id$='settings.blast'] select").to_have_value("save")
    gm.click("Pause")
    ana.expect("#banner").to_have_text("The table is paused")
    gm.click("Pause")
    ana.expect("#banner").to_have_text("Your turn: Mira")
    ana.click("More")
    ana.click("Run")
    ana.expect("#actions").to_contain_text("12 move points left")
    ana.click("More")
    ana.click("Instant action")
    ana.page.get_by_label("Instant action").fill("shouts a warning")
    ana.click("Do it")
    gm.expect("#log").to_contain_text("Mira: shouts a warning")
