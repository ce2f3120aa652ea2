"""A Duel table in several browsers."""

import time

from tests.browser import planning
from tests.browser.screen import DESKTOP
from tests.support.clients import Seat

ATTACK, DODGE = {"do": "attack"}, {"do": "dodge"}
MIRA, BRUTE = (8, 6), (12, 6)


class Arena:
    """Ana's Mira is about to take her turn against Ben's Brute, with Cy and the GM looking on."""

    def __init__(self, server, new_screen, grid="square", **settings):
        self._new_screen = new_screen
        self.gm = Seat.at_new_table(server, rules="duel", grid=grid)
        self.gm.do("configure", settings=settings)
        self.ana, self.ben, self.cy = map(self.gm.invite_player, ("Ana", "Ben", "Cy"))
        self.mira = self._add("Mira", MIRA, self.ana, side="heroes", initiative=2)
        self.brute = self._add("Brute", BRUTE, self.ben, side="monsters", initiative=1)
        self.gm.do("start_combat")

    def _add(self, name, at, seat, **fields):
        owner, sheet = seat.view()["you"]["seat"], {"damage": "7"}
        return self.gm.add_token(name, at, owner=owner, hp=20, shown=True, sheet=sheet, **fields)

    def screen(self, seat, device=DESKTOP):
        screen = self._new_screen(device)
        screen.page.goto(f"{seat.server.url}/seat#{seat.key}", wait_until="commit")
        return screen.seated()

    def lock(self, seat, *actions):
        [prompt] = [id for id, each in seat.view()["prompts"].items() if "choices" in each]
        seat.do("answer", prompt=prompt, choice="lock", actions=actions)

    def exchange(self, counter):
        """Through the API: Mira moves up and attacks twice."""
        self.ana.do("declare", token=self.mira, target=self.brute)
        self.lock(self.ana, {"do": "move", "to": [11, 6]}, ATTACK, ATTACK)
        self.lock(self.ben, *counter)


def target(screen, place):
    screen.click("Target")
    screen.tap(place)
    screen.press(screen.page.locator("#target .primary"))


def counter_with(screen, *cards):
    planning.editor(screen).wait_for()
    if planning.editor(screen).get_attribute("data-step") == "folded":
        screen.click("Carry on")
    planning.lay(screen, *cards)
    planning.lock(screen)


def watch(screens, *beats):
    for screen in screens:
        screen.expect("#beats li").to_have_text(list(beats))
    for screen in screens:
        screen.until("!state.revealing")


def with_clock_stopped(screen):
    screen.page.clock.install()
    screen.page.clock.pause_at(time.time() + 1)
    return screen


def run_until(screen, selector, text):
    for _ in range(100):
        if text in screen.page.locator(selector).text_content():
            return
        screen.page.clock.run_for(200)
    raise AssertionError(f"Never shown: {text}")
