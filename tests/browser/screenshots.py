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
        player.tool("area")
        player.tap((15, 7))
        player.sees("full cover · pillar")
        player.page.screenshot(path=ROOT / "docs" / "table.png")


if __name__ == "__main__":
    main()
