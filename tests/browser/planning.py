"""Writing cards in the plan editor, as a player would."""

from playwright.sync_api import expect

from tests.browser.screen import called


def editor(screen):
    return screen.page.get_by_role("region", name="Plan editor")


def settled(screen):
    """Wait until the editor shows the answer to its latest question."""
    expect(editor(screen)).to_have_attribute("aria-busy", "false")
    expect(editor(screen)).to_be_visible()


def control(screen, name):
    return editor(screen).get_by_role("button", name=called(name))


def press(screen, name):
    """Also a greyed card, which answers with its reason."""
    settled(screen)
    button = control(screen, name)
    expect(button).to_be_visible()
    screen.press(button, force=True)


def lay(screen, *cards):
    for card in cards:
        press(screen, card)


def lay_if(screen, when, then):
    lay(screen, "If", when, then)


def lay_move(screen, place):
    """To a cell, or after the token that stands on it."""
    press(screen, "Move")
    expect(editor(screen)).to_contain_text("tap a place on the mat")
    screen.tap(place)


def holds(screen, *cards):
    """The row has just these cards, in this order."""
    laid = editor(screen).locator(".laid")
    expect(laid).to_have_count(len(cards))
    for index, card in enumerate(cards):
        expect(laid.nth(index)).to_have_accessible_name(called(f"Card {index + 1}: {card}"))


def lock(screen):
    settled(screen)
    title = editor(screen).get_by_role("heading").inner_text()
    press(screen, "Lock in")
    expect(editor(screen).get_by_role("heading", name=title, exact=True)).to_be_hidden()
