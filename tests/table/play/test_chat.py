"""What is typed in the chat box, and who reads it."""

import pytest

from combat.refusal import Refusal
from tests.support.game import Game


@pytest.fixture
def game():
    game = Game()
    game.cy, game.tv = game.join("Cy Young"), game.watch()
    return game


def readers(game, text):
    seats = ("gm", "ana", "ben", "cy", "tv")
    return [name for name in seats if any(text in line for line in getattr(game, name).log)]


@pytest.mark.parametrize(
    "typed",
    [
        "/w Ben he is the traitor",
        "/W ben: he is the traitor",
        "/whisper @Ben he is the traitor",
        '/tell "Ben" he is the traitor',
        "/w [Ben] he is the traitor",
        "\\w Ben he is the traitor",
        "\u200b/ w Ben, he is the traitor",
    ],
)
def test_a_whisper_reaches_its_hearer_alone(game, typed):
    game.ana.do("say", text=typed)
    assert readers(game, "traitor") == ["ana", "ben"]
    assert game.ben.log[-1] == "Ana whispers to Ben: he is the traitor"
    assert "traitor" not in str(game.join("Di").view)


@pytest.mark.parametrize("name", ["Cy Young", "cy", "“Cy Young”"])
def test_a_name_of_two_words_is_found_whole_or_by_its_first(game, name):
    game.gm.do("say", text=f"/w {name} run")
    assert game.cy.log[-1] == "GM whispers to Cy Young: run"


def test_a_whisper_that_could_be_to_either_of_two_is_refused(game):
    game.join("Ben")
    assert "“Ben” or “Ben 2”" in game.gm.refused("invalid", "say", text="/w Ben 2 orcs are near")
    game.gm.do("say", text='/w "Ben" 2 orcs are near')
    assert readers(game, "2 orcs") == ["gm", "ben"]


def test_the_whisper_command_takes_a_seat_or_the_gm(game):
    game.ana.do("whisper", to="gm", text="psst")
    game.gm.do("whisper", to=game.ben.id, text="hush")
    assert (readers(game, "psst"), readers(game, "hush")) == (["gm", "ana"], ["gm", "ben"])
    game.ana.refused("not_found", "whisper", to="Ben", text="psst")
    game.ana.refused("invalid", "whisper", to=game.tv.id, text="psst")
    game.ana.refused("invalid", "whisper", text="psst")


@pytest.mark.parametrize(
    ("typed", "heard_by"),
    [
        ("/r 1d20+7", ["gm", "ana", "ben", "cy", "tv"]),
        ("/r1d20+7", ["gm", "ana", "ben", "cy", "tv"]),
        ("[[1d20+7]]", ["gm", "ana", "ben", "cy", "tv"]),
        *((f"/{word} 1d20+7", ["gm", "ana"]) for word in ("gr", "gm", "gmroll", "GMR", "w gm /r")),
        ("/w Ben [[1d20+7]]", ["ana", "ben"]),
        ("/br 1d20+7", ["gm"]),
        ("/selfroll 1d20+7", ["ana"]),
    ],
)
def test_each_spelling_of_a_roll_reaches_those_that_it_means(game, typed, heard_by):
    result = game.ana.do("say", text=typed)
    assert readers(game, "rolls") == heard_by
    assert ("total" in result) == ("ana" in heard_by)
    seats = ("gm", "ana", "ben", "cy", "tv")
    assert {name for name in seats if getattr(game, name).cues} <= set(heard_by)


def test_words_after_gm_are_whispered(game):
    game.ana.do("say", text="/gm do I know him?")
    assert readers(game, "know him") == ["gm", "ana"]


@pytest.mark.parametrize(
    "typed", ["/wisper Ben hi", "/pr 1d20", "/", "/w", "/w Ben", "/w Bob hi", "/gm", "/gr", "/?"]
)
def test_any_other_slash_is_refused_and_said_to_nobody(game, typed):
    game.ana.refused("invalid", "say", text=typed)


def test_two_slashes_say_one(game):
    game.ana.do("say", text="//w is how you whisper")
    assert game.ben.log[-1] == "Ana /w is how you whisper"


@pytest.mark.parametrize(
    "name", ["GM\u200b", "G\u200dM", "gm", "\uff27\uff2d", "G\u041c", "\u202eGM", "BEN", "\u0412en"]
)
def test_a_name_that_looks_like_anothers_is_numbered(game, name):
    game.gm.do("rename", name="Dana")
    game.ana.do("rename", name=name)
    assert game.state.seats[game.ana.id].name.endswith(" 2")


def test_a_name_must_be_visible(game):
    game.ana.refused("invalid", "rename", name="\u200b\u3164")
    with pytest.raises(Refusal, match="cannot be empty"):
        game.join("\u2060")


def test_the_gms_lines_are_marked_by_role(game):
    game.gm.do("rename", name="Dana")
    for sitter in (game.gm, game.ana):
        sitter.do("say", text="Hello")
    assert [line["spans"][0] for line in game.ben.view["log"][-2:]] == [
        ["Dana", "speaker gm"],
        ["Ana", "speaker"],
    ]


def test_a_whisper_finds_a_player_by_their_hero_and_the_gm_as_dm(game):
    game.add("Brann", [1, 1], game.ben)
    for name, hearer in (("Brann", "ben"), ("dm", "gm")):
        game.ana.do("say", text=f"/w {name} for {hearer}")
        assert set(readers(game, f"for {hearer}")) == {"ana", hearer}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("/w Ben, Cy meet me", "one hearer"),
        ("/w Ben and Cy meet me", "one hearer"),
        ("/r 1d20+5 to gm", "Use /gr"),
        ("/r 1d20+4 in private", "Use /gr"),
    ],
)
def test_a_wish_about_who_hears_is_never_just_text(game, typed, cause):
    assert cause in game.ana.refused("invalid", "say", text=typed)


def test_the_gm_is_told_that_a_roll_was_blind(game):
    game.ana.do("say", text="/br 1d20")
    assert game.gm.log[-1] == "Ana cannot see that roll"
