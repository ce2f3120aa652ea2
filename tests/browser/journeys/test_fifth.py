"""A GM and two players play the fifth-edition demo to its end, with the screens alone."""

import pytest

from tests.browser.fighting import choose, enter_dice
from tests.browser.screen import called

MOSS_TROLL = """Moss Troll
Medium giant, neutral
Armor Class 14
Hit Points 30 (4d8 + 12)
Speed 30 ft.
STR DEX CON INT WIS CHA
17 (+3) 12 (+1) 16 (+3) 7 (-2) 10 (+0) 7 (-2)
Challenge 2 (450 XP)
Actions
Claw. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) slashing damage.
"""
DRAGON = "Young White Dragon"
_UP = "state.view.tokens[state.view.turn.token].name"


def turn_of(gm, name):
    """The troll's initiative is rolled, so the GM passes whoever else is up."""
    gm.expect("#prompts button").to_have_count(0)
    for _ in range(12):
        seq = gm.read("state.view.seq")
        gm.press(gm.page.locator("#actions .end"))
        gm.until(f"state.view.seq > {seq}")
        gm.expect("#actions .about strong").to_have_text(up := gm.read(_UP))
        if up == name:
            return
    raise AssertionError(f"{name} had no turn.")


def use(screen, *buttons, on, faces=None, card="#target"):
    *menus, name = buttons
    for menu in menus:
        screen.click(menu)
    within = screen.page.locator("#actions .menu" if menus else "#actions .offered")
    screen.press(within.get_by_role("button", name=called(name)))
    screen.tap(tuple(screen.token(on)["at"]) if isinstance(on, str) else on)
    screen.expect(f"{card} .primary").to_be_visible()
    if faces:
        if not screen.page.locator(card).get_by_label("Real dice").is_visible():
            screen.press(screen.page.locator(card).get_by_text("Options"))
        enter_dice(screen, card, faces)
    screen.press(screen.page.locator(f"{card} .primary"))
    screen.expect(card).to_be_hidden()


def in_step(*screens):
    seq = max(screen.read("state.view.seq") for screen in screens)
    for screen in screens:
        screen.until(f"state.view.seq >= {seq}")


@pytest.mark.journey
def test_the_demo_is_played_to_its_end_and_the_party_rests(server, new_screen):
    gm = new_screen()
    gm.page.goto(server.url)
    gm.press(gm.page.get_by_role("button", name="Try the demo").first)
    link = gm.seated().invite()
    ana, ben = new_screen().join(link, "Ana"), new_screen().join(link, "Ben")

    def then(name):
        in_step(gm, ana, ben)
        turn_of(gm, name)
        in_step(gm, ana, ben)

    use(ana, "Spells", "Fireball", on=(16.9, 6.9), faces="6 6 6 6 6 6 6 6")
    for number in range(1, 6):
        ben.token_is(f"Goblin Warrior {number}", health="down")

    then("Wolf 1")
    gm.drag((9, 8), (8, 8))
    gm.token_is("Wolf 1", at=[8, 8])
    gm.drag((8, 8), (8, 11))
    ben.expect("#prompts").to_contain_text("Wolf 1 is leaving Brann’s reach")
    choose(ben, "Attack Longsword", "15 8")
    ana.token_is("Wolf 1", health="down")

    gm.click("Creatures", "tab")
    gm.click("Paste a stat block")
    gm.page.get_by_label("The stat block’s text").fill(MOSS_TROLL)
    gm.expect("#pasting").to_contain_text("2d6+3 slashing")
    gm.click("Save to the library")
    gm.click("Place Moss Troll")
    gm.tap((2, 7))
    ana.token_is("Moss Troll", at=[2, 7])
    gm.tool("select")

    then("Moss Troll")
    use(gm, "Claw", on="Mira", faces="9")
    choose(ana, "Shield +5")
    ana.expect("#log").to_contain_text("Moss Troll attacks Mira · Claw\nmiss")

    then("Mira")
    use(ana, "Spells", "Web", on=(14.9, 4.9))
    gm.until("Object.keys(state.view.areas).length")
    then("Moss Troll")
    use(gm, "Claw", on="Mira", faces="20 6 6 6 6")
    ana.expect("#prompts").to_contain_text("needs 13")
    choose(ana, "Roll:", "3")
    ben.until("!Object.keys(state.view.areas).length")
    ana.token_is("Mira", hp=5, conditions=[])

    then("Moss Troll")
    use(gm, "Claw", on="Mira", faces="19 3 3")
    then("Mira")
    ana.expect("#prompts").to_contain_text("Mira is dying")
    choose(ana, "Roll:", "12")
    ben.expect("#log").to_contain_text("Mira’s death save succeeds")
    then("Oswin")
    use(gm, "Spells", "Healing Word", on="Mira", faces="4 4")
    ana.until("Object.values(state.view.tokens).find(({name}) => name === 'Mira').hp > 8")

    then(DRAGON)
    gm.drag((15, 13), (8, 12))
    gm.token_is(DRAGON, at=[8, 12])
    use(gm, "Cold Breath", on="Brann", faces="1 1 1 1 1 1 1 1 1")
    choose(ben, "Roll:", "20")
    gm.expect("#prompts").not_to_contain_text("Brann")
    choose(gm, "Roll:")
    ben.token_is("Brann", hp=40)

    foes = ["Wolf 2", "Moss Troll", DRAGON]
    while foes:
        then("Brann")
        for _ in range(2):
            if foes:
                use(ben, "Longbow", on=foes[0], faces="20 8 8")
                foes = [name for name in foes if ben.token(name)["health"] != "down"]

    gm.click("End the fight")
    gm.click("Creatures", "tab")
    gm.click("Party")
    gm.click("Long rest")
    ana.token_is("Mira", hp=32)
    ben.token_is("Brann", hp=44)
    ana.click("Spells")
    ana.expect("#actions .heading").to_contain_text(["3rd level ●●"])
    sent = "".join(str(frame) for screen in (ana, ben) for frame in screen.traffic)
    assert not any(secret in sent for secret in ("Pack Tactics", "against AC 17", "Ice Walk"))
