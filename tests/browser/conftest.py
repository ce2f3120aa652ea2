from functools import partial

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.axe import AXE, serious_faults
from tests.browser.rough import LaggingProxy, RoughTable
from tests.browser.screen import DESKTOP, Screen, launch
from tests.conftest import NO_AXE, without, without_browser
from tests.support.clients import Seat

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


def pytest_generate_tests(metafunc):
    if "rough" in metafunc.fixturenames and metafunc.definition.get_closest_marker("journey"):
        ways = [
            pytest.param(False, id="tidy"),
            pytest.param(True, id="rough", marks=pytest.mark.slow),
        ]
        metafunc.parametrize("rough", ways)


@pytest.fixture
def rough(request):
    """Whether the screens sit at the rough table."""
    return request.config.getoption("rough")


@pytest.fixture(scope="package")
def lagging():
    with LaggingProxy() as proxy:
        yield proxy


@pytest.fixture
def new_screen(browser, rough, request, monkeypatch):
    screens, screen_on = [], partial(Screen, browser)
    if rough:
        proxy = request.getfixturevalue("lagging")
        screen_on = RoughTable(browser, proxy, monkeypatch, seed=request.node.name).new_screen

    def make(device=DESKTOP):
        screens.append(screen_on(device))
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
    gm = Seat.at_new_table(server, name="The Drowned Chapel", demo=True)
    seats = gm, gm.invite_player("Ana")
    screens = [new_screen().open(seat) for seat in seats]
    return tuple(screen.seated() for screen in screens)


@pytest.fixture
def check():
    """Asserts that axe finds nothing serious on a screen."""
    if not AXE.exists():
        without(NO_AXE, f"{AXE} is missing")

    def check(screen):
        faults = serious_faults(screen)
        assert not faults, "\n".join(faults)

    return check
