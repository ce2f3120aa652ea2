"""Speaking as a token, and saying what one does."""

import pytest

from tests.support.game import Game


@pytest.fixture
def game():
    game = Game()
    game.tv = game.watch()
    game.mira = game.add("Mira Vane", [1, 1], game.ana)
    game.ogre = game.add("Ogre", [5, 1])
    return game


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Halt", "Mira Vane (Ana) Halt"),
        ("/me bows", "Mira Vane (Ana) bows"),
        ("/me's bow sings", "Mira Vane (Ana)'s bow sings"),
        ("/me 'sings'", "Mira Vane (Ana) 'sings'"),
        ("/w Ben run", "Mira Vane (Ana) whispers to Ben: run"),
        ("/w Ben /em winks", "Mira Vane (Ana), to Ben alone, winks"),
        ("/r 1d6 = 4", "Mira Vane (Ana) rolls 1d6\n4 = 4 · real dice"),
        ("/ooc back soon", "Ana back soon"),
        ("/ooc /me yawns", "Ana yawns"),
    ],
)
def test_a_token_speaks_with_its_players_name_beside_its_own(game, typed, read):
    game.ana.do("say", text=typed, token=game.mira)
    assert read in game.ben.log[-2:]
    for name in ("mira", "Mira Vane:", '"MIRA VANE"') * ("/ooc" not in typed):
        before = game.ben.log.count(read)
        game.ana.do("say", text=f"/as {name} {typed}")
        assert game.ben.log.count(read) == before + 1


def test_a_token_named_as_the_gm_does_not_pass_for_them(game):
    game.ana.do("say", text="You all die", token=game.add("GM\u202e", [2, 2], game.ana))
    assert game.ben.view["log"][-1]["spans"][:2] == [["GM", "character"], [" (Ana)", "player"]]


def test_only_its_own_players_speak_as_a_token(game):
    lurker = game.add("Lurker", [7, 7], hidden=True)
    game.ben.refused("forbidden", "say", text="Hi", token=game.mira)
    game.ben.refused("forbidden", "whisper", to="gm", text="Hi", token=game.ogre)
    game.ben.refused("not_found", "say", text="Hi", token=lurker)
    for name in ("Lurker", "Ogre", "Nobody"):
        refusal = game.ana.refused("invalid", "say", text=f"/as {name} hi")
        assert refusal == f"You play no token called “{name}”. Speak as Mira Vane."


@pytest.mark.parametrize("typed", ["/me", "/as", "/as Mira", "/ooc", "/as Mira /as Mira hi"])
def test_a_line_needs_words_and_one_speaker(game, typed):
    game.ana.refused("invalid", "say", text=typed)


def test_a_numbered_token_is_found_by_its_whole_name(game):
    for number in (1, 2):
        game.add(f"Goblin {number}", [number, 5])
    game.gm.do("say", text="/as goblin 2 Yield")
    assert game.ana.log[-1] == "Goblin 2 (GM) Yield"
    assert "“Goblin 1” or “Goblin 2”" in game.gm.refused("invalid", "say", text="/as goblin Yield")


def test_a_name_that_two_tokens_have_is_not_guessed_at(game):
    game.add("Mira Vane", [2, 2], game.ben)
    for name in ("mira vane", "Mira"):
        assert "2 tokens called" in game.gm.refused("invalid", "say", text=f"/as {name} hi")
    game.add("Ogre", [7, 7], hidden=True)
    game.gm.do("say", text="/as Ogre hi")
    game.ana.do("say", text="/as Mira hi")
    assert game.ben.log[-2:] == ["Ogre (GM) hi", "Mira Vane (Ana) hi"]


def test_help_lists_the_commands_for_the_asker_alone(game):
    game.ana.do("say", text="/help")
    assert "/gr 1d20+4: Roll for you and the GM" in game.ana.log[-1]
    assert "/gr" not in str(game.gm.log)


@pytest.mark.parametrize("unseen", ["hidden", "in fog", "on another scene"])
@pytest.mark.parametrize("typed", ["Begone", "/me laughs", "/w Ana Begone", "/r 1d20", "Ha [[d6]]"])
def test_players_read_the_words_of_an_unseen_token_and_never_its_name(game, unseen, typed):
    home = game.gm.view["scene"]["id"]
    if unseen == "in fog":
        game.gm.do("add_wall", points=[[8, -1], [8, game.gm.view["scene"]["height"] + 1]])
        game.gm.do("configure", fog="sight")
    if unseen == "on another scene":
        game.gm.do("view_scene", scene=game.gm.do("add_scene", name="Crypt")["id"])
    lich = game.add("Lich", [12, 3], hidden=unseen == "hidden")
    game.gm.do("view_scene", scene=home)
    game.gm.do("say", text=typed, token=lich)
    note = " · “Someone” to those who cannot see it"
    assert note in game.gm.log[-1]
    assert game.ana.log[-1] == game.gm.log[-1].replace(note, "").replace("Lich", "Someone")
    for seat in (game.ana, game.tv, game.join("Di")):
        assert "Lich" not in (sent := str([seat.view, seat.cues]))
        assert lich not in sent


def test_a_speaker_that_is_then_hidden_is_unnamed_to_whoever_had_not_read_it(game):
    game.gm.do("say", text="Fee fi", token=game.ogre)
    game.gm.do("edit_token", token=game.ogre, hidden=True)
    assert "Ogre (GM) Fee fi" in game.ana.log
    late = game.join("Di")
    assert "Someone (GM) Fee fi" in late.log
    assert "Ogre" not in str(late.view)
