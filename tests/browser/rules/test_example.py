"""The guide's example, built as a wheel and installed beside Battlemat's, outside the checkout."""

import subprocess
import sys

import pytest

from tests.support.clients import Browser, files_of
from tests.support.server import ROOT, Server


def pip(*arguments):
    command = [sys.executable, "-m", "pip", *map(str, arguments), "--no-deps", "--no-index"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheels")
    pip("wheel", "--no-build-isolation", "--wheel-dir", folder, ROOT, ROOT / "docs" / "example")
    pip("install", "--target", folder / "site", *folder.glob("*.whl"))
    server = Server(folder, [sys.executable, folder / "site" / "bin" / "battlemat"])
    server.env["PYTHONPATH"] = str(folder / "site")
    with server:
        yield server
    assert "Traceback" not in server.output, server.output


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["standard", "ffd6", "duel"])
def test_the_wheel_has_each_built_in_rule_set_with_its_files(installed, rules):
    browser = Browser(installed)
    screen = browser.post("/tables", demo="", rules=rules)
    assert screen.url.path.startswith("/t/")
    assert {browser.get(address).status_code for address in files_of(screen.text)} == {200}


def test_the_example_is_played_in_a_browser(installed, new_screen):
    gm = new_screen()
    gm.page.goto(installed.url)
    gm.page.get_by_role("radio", name="Brawl").check()
    gm.click("New table")
    script = gm.seated().as_script()
    ana = new_screen().join(gm.invite(), "Ana")
    owner = ana.view["you"]["seat"]
    sure = {"punch": "15", "damage": "5"}
    script.do("add_token", name="Mira", at=[5, 5], owner=owner, hp=20, initiative=9, sheet=sure)
    script.do(
        "add_token", name="Thug", at=[6, 5], hp=20, initiative=1, sheet=sure | {"damage": "2"}
    )
    script.do("start_combat")

    ana.click("Punch")
    ana.tap((6, 5))
    ana.click("Punch: 15 against its Guard")
    gm.token_is("Thug", hp=15)
    assert [each["icon"] for each in gm.token("Thug")["conditions"]] == ["dazed"]
    gm.expect("#log").to_contain_text("15 against 12 · 5 damage")
    ana.expect("#log").to_contain_text("15 · 5 damage")

    ana.drag((5, 5), (2, 5))
    ana.expect("body").to_contain_text("Mira backs away from Thug")
    gm.press(gm.page.get_by_role("button", name="Swing"))
    ana.token_is("Mira", at=[2, 5], hp=18)
