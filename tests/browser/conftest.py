import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.screen import DESKTOP, Screen, launch
from tests.conftest import without_browser

expect.set_options(timeout=15_000)


# Not for the session: Playwright's event loop would trip Django's guard in the other tests.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            running = launch(playwright)
        except Error as error:
            without_browser(error)
        yield running
        running.close()


@pytest.fixture
def new_screen(browser):
    screens = []

    def make(device=DESKTOP):
        screens.append(Screen(browser, device))
        return screens[-1]

    yield make
    for screen in screens:
        screen.context.close()
    assert [error for screen in screens for error in screen.errors] == []


@pytest.fixture
def worked_by(new_screen):
    """Screens that must be worked by one kind of input alone."""
    kinds = {}

    def make(kind, device):
        screen = new_screen(device)
        screen.note_inputs()
        kinds[screen] = {kind}
        return screen

    yield make
    assert [screen.inputs for screen in kinds] == list(kinds.values())


@pytest.fixture
def demo(server, new_screen):
    """The GM and Ana, who plays Mira, whose turn it is."""
    gm = new_screen().start_demo(server.url)
    return gm, new_screen().join(gm.invite(), "Ana")
