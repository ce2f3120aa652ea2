"""Rule sets come and go, break, and change their data. No table is the worse for it."""

import shutil
import sqlite3

import pytest

from tests.support.clients import Browser, Seat, message
from tests.support.plugins import WithRuleSets

FIRST = """
from combat import sdk

class Sheet(sdk.Model):
    nerve: int = 1

class Dare(sdk.RuleSet):
    name, title, sheet = "dare", "Dare", Sheet
"""
SECOND = (
    FIRST.replace("nerve", "grit")
    + """
class NerveToGrit(sdk.Upgrade):
    def sheet(self, sheet):
        return {"grit": sheet["nerve"] * 10}

Dare.upgrades = (NerveToGrit(),)
"""
)


@pytest.fixture
def played(tmp_path):
    with WithRuleSets(tmp_path).install("dare", {"__init__.py": FIRST}) as server:
        gm = Seat.at_new_table(server, rules="dare")
        token = gm.do("add_token", name="Mira", at=[1, 1], sheet={"nerve": 2})["id"]
        gm.do("edit_token", token=token, sheet={"nerve": 3})
        yield server, gm, token


def stored(server):
    [database] = (server.folder / "data").glob("*.sqlite3")
    with sqlite3.connect(database) as connection:
        return list(connection.iterdump())


@pytest.mark.sqlite
def test_a_table_whose_rule_set_is_missing_or_broken_says_so_and_is_left_untouched(played):
    server, gm, _ = played
    other, view = Seat.at_new_table(server, demo=True), gm.view()
    browser = Browser(server)
    browser.sit(gm)
    faults = {
        "is not installed": None,
        "cannot be loaded": "import nothing_of_the_kind",
        "cannot upgrade": SECOND.replace('sheet["nerve"]', 'sheet["verve"]'),
    }
    for cause, source in faults.items():
        shutil.rmtree(server.site, ignore_errors=True)
        if source:
            server.install("dare", {"__init__.py": source})
        server.restart()
        before = stored(server)
        for answer in (
            gm.call("GET", "view"),
            gm.send(message("say", text="Hi")),
            browser.get(f"/t/{gm.table}"),
        ):
            assert (answer.status_code, cause in answer.text) == (503, True)
        assert browser.get("/").status_code == 200
        assert stored(server) == before
        other.do("say", text="We play on")
    server.install("dare", {"__init__.py": FIRST}).restart()
    assert gm.view() == view


def test_a_rule_set_upgrades_its_own_data_and_an_older_one_leaves_it_alone(played):
    server, gm, token = played
    server.install("dare", {"__init__.py": SECOND}).restart()
    assert gm.view()["tokens"][token]["sheet"] == {"grit": 30}
    gm.do("undo")
    server.restart()
    assert gm.view()["tokens"][token]["sheet"] == {"grit": 20}
    server.install("dare", {"__init__.py": FIRST}).restart()
    assert "A newer version of its rule set" in gm.call("GET", "view").text


def test_a_rule_set_may_name_its_classes_as_the_table_does(tmp_path):
    named_alike = """
from typing import Literal

class Move(sdk.Action):
    label = "a dare"
    type: Literal["dare"] = "dare"

    def steps(self, draft):
        draft.tell("Dared")

Dare.commands = (Move,)
"""
    with WithRuleSets(tmp_path).install("dare", {"__init__.py": FIRST + named_alike}) as server:
        gm = Seat.at_new_table(server, rules="dare")
        gm.do("dare")
        assert gm.view()["log"][-1]["text"] == "Dared"
        assert '"dare"' in Browser(server).get("/api/openapi.json").text
