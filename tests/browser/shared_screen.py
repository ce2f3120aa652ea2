"""Setting up a screen that the whole table watches."""


def spectator_link(gm):
    gm.click("Invite")
    gm.page.get_by_text("Spectators: a TV or a stream").click()
    gm.click("Make a spectator link")
    link = gm.page.get_by_label("Spectator link").input_value()
    gm.page.keyboard.press("Escape")
    return link


def switch_on(screen, link):
    screen.page.goto(link)
    screen.seated().until("import('/static/js/core/camera.js').then(({rig}) => !rig.roams)")
    return screen


def set_up(tv, *choices):
    tv.page.mouse.move(9, 200)
    tv.click("This screen")
    for choice in choices:
        tv.click(choice, "radio")
