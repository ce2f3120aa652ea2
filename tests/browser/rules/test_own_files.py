"""A rule set from outside the project brings icons, styles and a kit in its `static` folder."""

import pytest

from tests.support.clients import Seat
from tests.support.plugins import WithRuleSets

FILES = {
    "__init__.py": """
from combat.rules.standard import Standard

class Tides(Standard):
    name, title = "tides", "Tides"
""",
    "static/icons/anchor.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">'
    '<rect width="9" height="9" fill="#0f0"/></svg>',
    "static/rules.css": "#table-name { color: rgb(1, 2, 3); }",
    "static/kit.js": """
import { el, label, present, state } from "battlemat/sdk.js";

export const draw = () => label([3, 3], `High tide at ${state.view.table.name}`);
export const needs = {
  target: (id) => document.body.append(state.view.tokens[id].name, " dives"),
};
export const editors = { compass: (_, prompt) => [el("output", {}, `Steer: ${prompt.text}`)] };
export function receive(view, patch) {
  present(view, patch?.cues ?? null);
  if (patch?.cues.some(({ kind }) => kind === "walk")) document.body.append("Splash");
}
""",
}
GREEN_PIXELS = """document.querySelector('#mat').getContext('2d').getImageData(0, 0, 1440, 900).data
    .some((red, at, all) => at % 4 === 0 && red === 0 && all[at + 1] === 255)"""


@pytest.fixture(scope="module")
def tides(tmp_path_factory):
    with WithRuleSets(tmp_path_factory.mktemp("tides")).install("tides", FILES) as server:
        yield server


@pytest.fixture
def gm(tides):
    return Seat.at_new_table(tides, name="Harbour", rules="tides")


def show(screen, changes):
    """Change the view on this screen alone."""
    screen.read(f"""import('battlemat/sdk.js').then(({{present, changed}}) => {{
        const view = structuredClone(state.view);
        {changes};
        present(view, null);
        changed();
    }})""")


def test_its_styles_and_icons_are_on_its_own_tables_alone(tides, gm, new_screen):
    gm.add_token(icon="anchor")
    screen = new_screen().sit(gm)
    screen.expect("#table-name").to_have_css("color", "rgb(1, 2, 3)")
    screen.expect("[data-options=token] [value=anchor]").to_have_count(1)
    screen.until(GREEN_PIXELS)
    screen.click("Tokens", "tab")
    screen.until("document.querySelector('.roster .piece img')?.naturalWidth")

    other = new_screen().sit(Seat.at_new_table(tides))
    assert "anchor" not in other.page.content()
    assert "rules/tides" not in other.page.content()


def test_a_condition_is_drawn_by_its_icon(gm, new_screen):
    goblin = gm.add_token()
    screen = new_screen().sit(gm)
    screen.rest()
    assert not screen.read(GREEN_PIXELS)
    show(screen, f"view.tokens['{goblin}'].conditions = [{{name: 'Moored', icon: 'anchor'}}]")
    screen.until(GREEN_PIXELS)


def test_its_kit_draws_plays_cues_and_has_buttons_and_editors(gm, new_screen):
    goblin = gm.add_token()
    screen = new_screen().sit(gm)
    screen.sees("High tide at Harbour")
    gm.do("move", token=goblin, to=(2, 3))
    screen.expect("body").to_contain_text("Splash")
    screen.token_is("Goblin", at=[2, 3])
    screen.tap((2, 3))
    screen.press(screen.page.locator("#actions .offered button").first)
    screen.expect("body").to_contain_text("Goblin dives")
    show(
        screen,
        f"""view.pending.a = {{title: 'Sailing', cells: [], sheltered: []}};
        view.prompts.b = {{kind: 'course', token: '{goblin}', pending: 'a', text: 'north',
            choices: [], editor: 'compass'}}""",
    )
    screen.expect("#prompts .yours output").to_have_text("Steer: north")


def test_a_table_plays_on_when_its_kit_cannot_be_fetched(gm, new_screen):
    screen = new_screen()
    screen.page.route("**/kit.js", lambda route: route.abort())
    screen.sit(gm).expect("#toast").to_contain_text("Reload")
    gm.add_token()
    screen.token_is("Goblin", at=[2, 2])
    assert "kit.js" in screen.errors.pop()


def test_an_open_window_says_that_its_rule_set_has_gone_and_plays_on_when_it_is_back(
    tmp_path, new_screen
):
    with WithRuleSets(tmp_path).install("tides", FILES) as server:
        screen = new_screen().sit(Seat.at_new_table(server, rules="tides"))
        server.install("tides", {"__init__.py": "broken"}).restart()
        screen.expect("#banner").to_contain_text("“tides”, which cannot be loaded")
        server.install("tides", FILES).restart()
        screen.seated().expect("#banner").not_to_contain_text("tides")
        screen.errors = [each for each in screen.errors if "503" not in each]
