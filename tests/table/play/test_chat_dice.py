"""Dice inside a line of chat, and each seat's saved rolls."""

import pytest
from markdown_it import MarkdownIt

from combat.table.views.transcript import Passage, as_markdown
from tests.support.game import Game


@pytest.fixture
def game():
    return Game()


def styled(seat, style):
    return [text for text, its in seat.view["log"][-1]["spans"] if its == style]


@pytest.mark.parametrize("start", ["", "/me ", "/w Ben ", "/w Ben /me ", "/gm "])
def test_dice_in_a_line_are_rolled_and_their_arithmetic_follows(game, start):
    text = f"{start}swing [[1d20+5]] for [[ 2d6[fire] ]]!"
    hit, damage = game.ana.do("say", text=text)["totals"]
    d20, one, other = map(int, styled(game.ana, "die"))
    assert (hit, damage) == (d20 + 5, one + other)
    assert styled(game.ana, "total") == [str(hit), str(damage)]
    assert game.ana.log[-1].endswith(
        f" swing {hit} for {damage}!\n1d20+5: {d20} + 5 = {hit}"
        f"\n2d6[fire]: ({one} + {other}) [fire] = {damage}"
    )
    assert ("swing" in str(game.gm.log)) == ("Ben" not in start)


@pytest.mark.parametrize(
    "text",
    [
        "see [[the Old King]] or [[2 dwarves]] or [[Mod2]]",
        "I got [[20]] and [[20 # d20]]",
        "[[the Old King]]",
        "[1d6] or [[1d6",
        "type `[[1d6]]` or [[]]",
        "[[" * 900,
    ],
)
def test_what_only_looks_like_dice_stays_text(game, text):
    assert game.ana.do("say", text=text) == {}
    assert game.ben.view["log"][-1]["spans"] == [["Ana", "speaker"], [f" {text}", None]]


@pytest.mark.parametrize(
    ("code", "text", "cause"),
    [
        ("invalid", "a [[d6]] b [[1d20+]]", "In [[1d20+]]: Something is missing"),
        ("invalid", "a [[/gr 1d20]]", "In [[/gr 1d20]]"),
        ("invalid", "a [[1d20 to gm]]", "Use /gr"),
        ("invalid", "a [[6x4d6]]", "its own brackets"),
        ("invalid", "a [[1d6 = 7]]", "cannot show 7"),
        ("too_large", "[[d6]] " * 11, "at most 10 rolls"),
        ("too_large", "[[300d6]] [[300d6]]", "at most 500 dice"),
    ],
)
def test_a_faulty_roll_in_a_line_says_nothing(game, code, text, cause):
    assert cause in game.ana.refused(code, "say", text=text)


def test_real_dice_in_a_line_are_marked_and_can_be_forbidden(game):
    game.ana.do("say", text="Ha [[1d20 = 20]]")
    assert game.ben.log[-1] == "Ana Ha 20\n1d20: 20 = 20 · real dice"
    game.gm.do("configure", real_dice=False)
    game.ana.refused("forbidden", "say", text="Ha [[1d20 = 20]]")


def test_the_saved_log_tells_a_roll_from_typed_marks(game):
    game.ana.do(
        "say", text="/me hits, `9` or [[1d6 = 4]]!", token=game.add("Mira", [1, 1], game.ana)
    )
    saved = as_markdown("T", [Passage(1, "2026-01-01T", "", game.ben.view["log"][-1:])])
    shown = "<strong>Mira</strong> (Ana) <em>hits, `9` or</em> <code>4</code><em>!</em><br />"
    assert shown in MarkdownIt().render(saved)
    game.ana.do("say", text="/me's bow sings")
    saved = as_markdown("T", [Passage(1, "2026-01-01T", "", game.ben.view["log"][-1:])])
    assert "*" not in MarkdownIt().render(saved)


def test_a_saved_roll_is_its_seats_alone_and_can_be_renamed_and_removed(game):
    roll = game.ana.do("save_roll", name="Poison", dice="1d4")["id"]
    game.ana.do("save_roll", roll=roll, name="Venom", dice="2d4")
    assert game.ana.view["saved_rolls"] == {
        roll: {"name": "Venom", "dice": "2d4", "private": False}
    }
    for other in (game.gm, game.ben):
        assert "Venom" not in str(other.view)
        other.refused("not_found", "remove_roll", roll=roll)
        other.refused("not_found", "save_roll", roll=roll, name="Mine", dice="1d4")
        other.refused("invalid", "say", text="/r Venom")
    game.ana.do("remove_roll", roll=roll)
    assert game.ana.view["saved_rolls"] == {}


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("/r epee  +1", "Ana rolls 1d20+5 · Épée +1\n"),
        ("/r Épée +1 +2", "Ana rolls 1d20+5+2 · Épée +1\n"),
        ("/r Épée +1 adv", "Ana rolls 2d20kh1+5 · Épée +1 · adv\n"),
        ("/r Épée +1 = 7", "7 + 5 = 12 · real dice"),
        ("[[Épée +1]]", "Ana rolls 1d20+5 · Épée +1\n"),
        ("I lunge [[épée +1 = 7]]", "Ana I lunge 12\n1d20+5 · Épée +1: 7 + 5 = 12"),
        ("/r Bow", "Ana · Bow: hits "),
        ("/r Roar", "Ana roars "),
        ("[[/r 1d20]]", "Ana rolls 1d20\n"),
        ("[[/roll Épée +1]]", "Ana rolls 1d20+5 · Épée +1\n"),
        ("Ha [[/r 1d20 = 7]]", "Ana Ha 7\n"),
    ],
)
def test_a_saved_roll_is_rolled_by_its_name(game, typed, read):
    game.ana.do("save_roll", name="Épée +1", dice="1d20+5")
    game.ana.do("save_roll", name="Bow", dice="hits [[1d20]] for [[1d8]]")
    game.ana.do("save_roll", name="Roar", dice="/me roars [[1d20]]")
    game.ana.do("say", text=typed)
    assert read in game.ben.log[-1]


@pytest.mark.parametrize(
    "dice", ["1d20", "creeps [[1d20]]", "/me creeps [[d6 Stealth]]", "/gr 1d20+4"]
)
def test_a_roll_that_is_saved_as_private_never_shows_by_a_slip(game, dice):
    game.ana.do("save_roll", name="Stealth", dice=dice, private="/gr" not in dice)
    game.ana.do("say", text="/r stealth")
    game.ana.refused("invalid", "say", text="I creep [[Stealth]]")
    assert "Stealth" in game.gm.log[-1]
    assert "Stealth" not in str(game.ben.view)


@pytest.mark.parametrize(
    ("code", "name", "dice"),
    [
        ("conflict", " AXE", "1d6"),
        ("invalid", "d20", "1d6"),
        ("invalid", "\u200b", "1d6"),
        ("invalid", "Bow", "1d"),
        ("invalid", "Bow", "+5"),
        ("invalid", "Bow", "hits [[1d20+]]"),
        ("invalid", "Bow", "1d20 = 20"),
        ("invalid", "Bow", "1d20 to gm"),
        ("invalid", "Bow", "/w Ben hits [[1d20]]"),
        ("invalid", "Bow", "/gr /w Ben hits [[1d20]]"),
        ("invalid", "Bow", "/br 1d20"),
        ("invalid", "Bow", "/gr"),
        ("invalid", "Bow", "/me roars"),
        ("too_large", "Bow", "1" * 501),
    ],
)
def test_a_roll_that_would_not_work_is_not_saved(game, code, name, dice):
    game.ana.do("save_roll", name="Axe", dice="1d12")
    game.ana.refused(code, "save_roll", name=name, dice=dice)


def test_a_seat_keeps_fifty_rolls_which_go_when_it_does(game):
    ids = [game.ana.do("save_roll", name=f"Roll {n}", dice="1d6")["id"] for n in range(50)]
    assert "at most 50" in game.ana.refused("too_large", "save_roll", name="More", dice="1d6")
    game.ana.do("save_roll", roll=ids[0], name="First", dice="1d8")
    own = game.ben.do("save_roll", name="More", dice="1d6")["id"]
    game.gm.do("remove_seat", seat=game.ana.id)
    assert list(game.state.saved_rolls) == [own]
