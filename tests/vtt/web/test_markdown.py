"""A journal page as HTML."""

import random

import pytest

from tests.support.clients import Browser, Seat, elements
from vtt.web.pages.markdown import MAX_ROLLS, Reader, render

HAD = {("page", "inn"), ("picture", "seal")}
READER = Reader({"inn": "The Café"}, lambda *link: link in HAD, "/pictures/{}".format)
INN, AWAY = '<a href="#" data-page="inn">', '<a href="https://a.example/x" target="_blank">'


def shown(text):
    html = render(text, READER).replace(' rel="noopener noreferrer"', "").replace("\n", "")
    return html.removeprefix("<p>").removesuffix("</p>")


def rolling(words, dice=None):
    return f'<button data-dice="{dice or words}" aria-label="Roll {words}">{words}</button>'


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("one\ntwo", "one<br>two"),
        ("    **indented** ~~gone~~", "<strong>indented</strong> <s>gone</s>"),
        ("2*3 and 4*5, *2* and 4", "2*3 and 4*5, <em>2</em> and 4"),
        ("- [ ] a\n- [x] b", '<ul><li class="task">☐ a</li><li class="task">☑ b</li></ul>'),
        ("7 (2d6) hp", f'7 <span class="unbroken">({rolling("2d6")})</span> hp'),
        ("# Top", "<h3>Top</h3>"),
        ("<img src=x onerror=y>", "&lt;img src=x onerror=y&gt;"),
        ("[Mira]: hello", "[Mira]: hello"),
        ("[there](page:inn)", f"{INN}there</a>"),
        ("[[the cafe]], [[The Café|there]]", f"{INN}the cafe</a>, {INN}there</a>"),
        ("[[Plot]] [a](page:plot) [b](scene:s) ![c](picture:map) [d](/healthz)", "Plot a b c d"),
        ("![map](https://a.example/x)", f"{AWAY}map</a>"),
        ("At https://a.example/x.", f"At {AWAY}https://a.example/x</a>."),
        ("2d6+1 or [[1d20+5]]", f"{rolling('2d6+1')} or {rolling('1d20+5')}"),
        ("Bite: d8", f"Bite: {rolling('d8', 'd8 # Bite')}"),
        ("`2d6` [2d6](page:inn)", f"<code>2d6</code> {INN}2d6</a>"),
    ],
)
def test_what_is_typed_is_shown(text, html):
    assert shown(text) == html


def test_an_outside_link_is_told_nothing_of_the_table():
    assert 'rel="noopener noreferrer"' in render("<https://a.example>", READER)


def test_no_text_makes_a_fetch_from_elsewhere_or_a_script():
    parts = [*"![]()<>\"'*`|\n ", "![a](", "picture:seal)", "//a.example)", "https://a.example"]
    parts += ["javascript:x", "data:image/png;base64,A)", "<script>", " onload=", "d6", "&#x3c;"]
    chance, sources = random.Random(1), set()
    for _ in range(400):
        for tag, attributes in elements(render("".join(chance.choices(parts, k=30)), READER)):
            assert tag != "script"
            assert not any(name.startswith("on") for name in attributes)
            assert attributes.get("href", "#").startswith(("#", "https://"))
            sources.add(attributes.get("src"))
    assert sources == {None, "/pictures/seal"}


@pytest.mark.parametrize(
    "text",
    ["[" * 50_000, "> " * 30 + "deep", "|a" * 200 + "\n" + "|-" * 200 + "\na" * 200, "*a" * 25_000],
    ids=["brackets", "quotes", "cells", "stars"],
)
def test_a_page_too_intricate_to_lay_out_is_shown_whole_as_typed(text):
    assert f'<p class="plain">{text.replace(">", "&gt;")}</p>' in render(text, READER)


def test_dice_past_the_limit_stay_words():
    html = render("d6\n" * (MAX_ROLLS + 5), READER)
    assert (html.count("<button"), html.count("<br>d6")) == (MAX_ROLLS, 5)


def test_a_seat_is_sent_only_its_own_pages_and_links(server):
    gm = Seat.at_new_table(server)
    ana = gm.invite_player("Ana")
    plot = gm.do("add_page", title="Plot")["id"]
    scene = gm.view()["scene"]["id"]
    letter = gm.do("add_page", title="Letter", text=f"[[Plot]] [here](scene:{scene})")["id"]
    gm.do("share_page", page=letter)

    def fetched(seat, page):
        browser = Browser(server)
        browser.sit(seat)
        return browser.client.get(f"/t/{seat.table}/pages/{page}")

    assert all(link in fetched(gm, letter).text for link in (plot, scene))
    assert fetched(ana, letter).json()["html"].split() == ["<p>", "Plot", "here</p>"]
    assert fetched(ana, plot).status_code == 404
    assert fetched(ana, plot).json() == fetched(ana, "none").json()
