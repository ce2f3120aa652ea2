from html import unescape
from re import sub

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from combat.table.state.log import LOG_LINES
from combat.table.views.replay import Redactor
from combat.table.views.transcript import as_markdown, heard
from tests.support.game import Game
from tests.support.replays import skirmish

NOON = "2026-03-01T12:00:00+00:00"


def passages(sitter, words=""):
    records = [(NOON, each) for each in reversed(list(sitter.game.past(0)))]
    return heard(
        sitter.vantage.seat, Redactor(sitter.vantage.seat, sitter.game.entries), records, words
    )


def found(sitter, words):
    return [line["text"] for passage in passages(sitter, words) for line in passage.lines]


def rendered(sitter):
    markdown = as_markdown(sitter.game.state.table.name, passages(sitter))
    return MarkdownIt("commonmark").enable(["strikethrough", "table"]).render(markdown)


def test_a_search_reaches_past_the_lines_in_view(game):
    game.ana.do("say", text="The password is swordfish")
    for _ in range(LOG_LINES):
        game.ben.do("say", text="Ho hum")
    assert found(game.ben, "swordfish") == ["Ana The password is swordfish"]


@pytest.mark.parametrize("typed", ["zoë’s", "ZOE'S", "  blade   zoe ", "Zoe\u0308", "1d4-1"])
def test_a_search_is_found_however_it_is_typed(game, typed):
    game.ana.do("say", text="Zoë’s blade deals 1d4−1")
    assert len(found(game.ben, typed)) == 1


def test_a_search_finds_no_line_or_part_of_one_that_the_seat_did_not_hear():
    game = skirmish()
    game.ben.do("say", text="/gr 1d20 Pickpocket")
    game.ana.do("attack", token=game.mira, target=game.ogre, rolled=[19, 1])
    for words in ("pickpocket", "of 30 HP left"):
        assert found(game.gm, words)
        assert not found(game.ana, words)


def test_markdown_has_the_days_the_rounds_and_the_dice():
    game = skirmish()
    game.ana.do("say", text="/r 2d6+1 = 3 4")
    game.ana.do("say", text="/gr 1d4 = 2")
    html = rendered(game.ana)
    assert html.startswith("<h1>Test</h1>\n<h2>2026-03-01</h2>")
    assert "<h3>Round 1</h3>" in html
    assert "<strong>Ana</strong> rolls 2d6+1<br />\n<code>3</code>" in html
    assert html.count("<em>(private)</em>") == 1


MARKUP = st.lists(
    st.sampled_from(
        [
            *"\\`*_[]()<>&~|#!-+=:.1 a\n\r\t",
            "    ",
            "<script>",
            "&amp;",
            "---",
            "1. ",
            "```",
            "\n\n",
        ]
    ),
    max_size=12,
).map("".join)


@given(MARKUP, MARKUP)
def test_users_text_stays_text(name, said):
    game = Game(players=False)
    name = f"{' '.join(name.split())}.".strip()[:80]
    sitter = game.join(name)
    sitter.do("say", text=f"Hi\n{said}\n{said}")
    html = rendered(sitter)
    plain = sub(r"</?(p|h1|h2|strong|br /)>", "", html)
    assert "<" not in plain
    expected = f"Test 2026-03-01 {name} joins the table {name} Hi {said} {said}"
    assert unescape(plain).split() == expected.split()
    assert (html.count("<p>"), html.count("<h")) == (2, 2)
