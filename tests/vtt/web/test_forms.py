"""Forms that are built from a rule set's models, over HTTP."""

import json

import pytest

from tests.support.clients import Browser, Seat, elements

HTMX = {"HX-Request": "true"}
MISCHIEF = "\"'><mischief>.{0}"


class Panels:
    def __init__(self, seat, token):
        self.seat, self.token = seat, token
        self.browser = Browser(seat.server).sit(seat)

    def post(self, field, value="", **more):
        panel = "settings" if field.startswith("settings.") else "sheet"
        path = f"/t/{self.seat.table}/{panel}"
        return self.browser.post(path, HTMX, token=self.token, field=field, value=value, **more)

    def set(self, field, value="", **more):
        response = self.post(field, value, **more)
        assert response.status_code == 204, response.headers.get("HX-Trigger")

    def page(self, panel="sheet"):
        page = self.browser.get(f"/t/{self.seat.table}{panel and '/'}{panel}?token={self.token}")
        assert page.status_code == 200
        return page.text

    def fields(self, panel="sheet"):
        return {a["value"] for _, a in elements(self.page(panel)) if a.get("name") == "field"}

    @property
    def sheet(self):
        return self.seat.view()["tokens"][self.token]["sheet"]


@pytest.fixture
def gm(server):
    return Seat.at_new_table(server, rules="ffd6")


@pytest.fixture
def panels(gm):
    return Panels(gm, gm.add_token())


def test_a_part_is_changed_removed_and_added(panels):
    panels.set("sheet.weapon.multiplier", "2")
    panels.set("sheet.weapon.knockback", "short")
    panels.set("sheet.weapon.properties.enhanced", "on")
    panels.set("sheet.weapon", "on")
    weapon = panels.sheet["weapon"]
    assert (weapon["multiplier"], weapon["knockback"]) == (2, "short")
    assert weapon["properties"] == ["enhanced"]
    panels.set("sheet.weapon.knockback", "")
    assert panels.sheet["weapon"]["knockback"] is None
    panels.set("sheet.weapon")
    panels.set("sheet.limit_break", "on")
    assert (panels.sheet["weapon"], panels.sheet["limit_break"]["name"]) == (None, "Limit Break")
    fields = panels.fields()
    assert "sheet.limit_break.multiplier" in fields
    assert "sheet.weapon.multiplier" not in fields


def test_new_entries_are_numbered(panels):
    for _ in range(3):
        panels.set("sheet.spells")
    panels.set("sheet.spells.2.mp", "6")
    panels.set("sheet.spells.1")
    spells = [(spell["name"], spell["mp"]) for spell in panels.sheet["spells"]]
    assert spells == [("New spell", 0), ("New spell 3", 6)]


def test_sets_names_and_mappings(panels):
    for field, value in [("flying", "on"), ("boss", "on"), ("boss", "on"), ("flying", "")]:
        panels.set(f"sheet.properties.{field}", value)
    for name in ("Haste", "St. Elmo’s fire", "haste"):
        panels.set("sheet.statuses", "on", member=name)
    for element, level in [("Fire", "absorb"), ("ice", "immunity"), ("FIRE", "weakness")]:
        panels.set("sheet.affinities", level, member=element)
    assert panels.sheet["properties"] == ["boss"]
    assert panels.sheet["statuses"] == ["Haste", "St. Elmo’s fire"]
    assert panels.sheet["affinities"] == {"fire": "weakness", "ice": "immunity"}
    removers = {"sheet.statuses.St. Elmo’s fire", "sheet.affinities.ice"}
    assert removers <= panels.fields()
    for field in removers:
        panels.set(field)
    assert (panels.sheet["statuses"], panels.sheet["affinities"]) == (
        ["Haste"],
        {"fire": "weakness"},
    )


def test_a_form_shows_what_applies_and_what_was_set(panels):
    def shown():
        return {name.removeprefix("sheet.inventory.0.") for name in panels.fields()}

    panels.set("sheet.inventory")
    assert shown() & {"arm", "multiplier", "range"} == {"arm"}
    panels.set("sheet.inventory.0.marm", "1")
    panels.set("sheet.inventory.0.kind", "weapon")
    assert shown() & {"arm", "marm", "multiplier", "range"} == {"marm", "multiplier", "range"}


def test_the_gms_own_status_is_suggested(panels, gm):
    panels.set("settings.statuses")
    panels.set("settings.statuses.0.name", "Blind")
    panels.set("settings.statuses.0.acc", "−4")
    [status] = gm.view()["table"]["settings"]["statuses"]
    assert (status["name"], status["acc"]) == ("Blind", -4)
    assert "settings.statuses.0.acc" in panels.fields("settings")
    assert "<option>Blind</option>" in panels.page()


def test_bad_input_names_its_field_and_changes_nothing(panels, gm):
    panels.set("sheet.spells")
    before = gm.view()
    for field, value, more, named in [
        ("sheet.weapon.multiplier", "101", {}, "weapon.multiplier"),
        ("sheet.weapon.multiplier", "much", {}, "weapon.multiplier"),
        ("sheet.weapon.range", "", {}, "weapon.range"),
        ("sheet.weapon.name.first", "a", {}, "weapon.name"),
        ("sheet.weapon.colour", "red", {}, "weapon.colour"),
        ("sheet.limit_break.mp", "1", {}, "limit_break.mp"),
        ("sheet.spells.0.mp", "1.5", {}, "spells.0.mp"),
        ("sheet.spells.0.name", " ", {}, "spells.0.name"),
        ("sheet.spells.1", "", {}, "spells.1"),
        ("sheet.spells.-1.mp", "1", {}, "spells.-1"),
        ("sheet.properties.shiny", "on", {}, "properties"),
        ("sheet.properties", "on", {}, "properties"),
        ("sheet.statuses", "on", {"member": " "}, "statuses"),
        ("sheet.affinities", "fondness", {"member": "fire"}, "affinities.fire"),
        ("sheet.affinities", "absorb", {"member": "x" * 81}, "affinities"),
        ("settings.statuses.0.acc", "1", {}, "statuses.0"),
    ]:
        refused = json.loads(panels.post(field, value, **more).headers["HX-Trigger"])["refused"]
        assert refused["message"].startswith(named), refused
    assert gm.view() == before


def test_names_stay_text(panels, gm):
    sheet = {
        "weapon": {"name": MISCHIEF},
        "statuses": [MISCHIEF],
        "affinities": {MISCHIEF: "absorb"},
    }
    gm.do("edit_token", token=panels.token, sheet=sheet)
    gm.do("configure", settings={"statuses": [{"name": MISCHIEF}]})
    gm.do("add_fixture", kind="hindrance", details={"name": MISCHIEF})
    for panel in ("sheet", "settings", "tokens"):
        page = panels.page(panel)
        assert ("&lt;mischief&gt;" in page, "<mischief>" in page) == (True, False)


def test_players_are_shown_only_the_hazards_that_they_know(panels, gm, player):
    gm.do("add_fixture", kind="hindrance", details={"name": "Gale", "penalty": 4})
    gm.do("add_fixture", kind="one_time", cells=[[1, 1]], hidden=True, details={"name": "Pit"})
    theirs, own = Panels(player, "").page("tokens"), panels.page("tokens")
    assert "−4 to attack" in theirs
    for secret in ("Pit", "Set it off", "remove_fixture"):
        assert (secret in own, secret in theirs) == (True, False)


@pytest.mark.parametrize("rules", ["standard", "ffd6"])
def test_pages_offer_only_what_the_rules_have(server, rules):
    gm = Seat.at_new_table(server, rules=rules)
    panels = Panels(gm, gm.add_token())
    gm.do("start_combat")
    standard = rules == "standard"
    assert ("initiative" in panels.fields()) == standard
    assert ('data-command="reorder"' in panels.page("tokens")) == standard
    assert ('title="Initiative"' in panels.page("tokens")) == standard
    assert ("<label data-blast>Difficulty" in panels.page("")) == standard
    assert ('data-tool="hazard"' in panels.page("")) != standard
