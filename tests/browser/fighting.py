"""Attacks, prompts and turns in a browser."""


def enter_dice(screen, card, faces):
    screen.page.locator(card).get_by_label("Real dice").fill(faces)


def choose(screen, choice, faces=None):
    if faces:
        enter_dice(screen, "#prompts", faces)
    screen.press(screen.page.locator("#prompts").get_by_role("button", name=choice))


def attack(screen, name, cell, faces, odds):
    screen.click(name)
    screen.tap(cell)
    enter_dice(screen, "#target", faces)
    screen.click(f"{name}: {odds} to hit")


def fireball(screen, centre):
    screen.click("Fireball · 20 ft")
    screen.tap(centre)
    enter_dice(screen, "#aim", "6 6 6 6 6 6")
    screen.click("Cast here")


def end_turn(screen, name):
    screen.expect("#banner").to_have_text(f"Your turn: {name}")
    screen.expect("#actions").to_contain_text(f"{name}’s turn")
    screen.click("End turn")


TORVALD, TROLL, WITCH, RATS = (11, 7), (14.9, 7.9), (13, 5), (17, 9)


def confirm(screen, faces=None):
    if faces:
        enter_dice(screen, "#target", faces)
    screen.press(screen.page.locator("#target .primary"))
    screen.expect("#target").to_be_hidden()


def use(screen, *buttons, on, faces=None):
    for name in buttons:
        screen.click(name)
    screen.tap(on)
    confirm(screen, faces)


def pass_turns(gm, *names):
    """The next of the side comes into the GM's hand by itself."""
    for name in names:
        gm.expect("#actions .about strong").to_have_text(name)
        gm.click("End turn")
