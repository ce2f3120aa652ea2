"""Makes the manual's pictures: .venv/bin/python -m tests.browser.screenshots"""

import tempfile

from playwright.sync_api import sync_playwright

from tests.browser.screen import Screen, launch
from tests.server import ROOT, Server


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as p:
        browser = launch(p)
        gm = Screen(browser).start_demo(server.url)
        link = gm.invite()
        player = Screen(browser).join(link, "Ana")
        Screen(browser).join(link, "Ben")
        player.drag((4, 7), (8, 6))
        player.click("Frost ray")
        player.tap((15, 9))
        player.expect("#target").to_contain_text("to hit")
        player.tap((15, 9))
        player.expect("#log").to_contain_text("attacks")
        gm.click("More")
        gm.click("Waive limits")
        player.token_is("Mira", waived=True)
        player.click("Fireball · 20 ft")
        player.tap((15, 7))
        player.sees("full cover · pillar")
        player.page.screenshot(path=ROOT / "docs" / "table.png")


if __name__ == "__main__":
    main()
