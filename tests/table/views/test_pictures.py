"""Who has a picture, on whose screen it is, and what nobody else learns of it."""

import json

import pytest

from combat.refusal import Refusal
from combat.table.commands.map.pictures import SetTokenPicture
from combat.table.commands.table import gallery
from combat.table.indexes.journal import has_picture
from tests.support.game import Game


@pytest.fixture
def game():
    return Game()


def add(player, source="vampire-lord", **fields):
    game = player.game
    command = gallery.AddPicture(picture=game.chance.new_id(), source=source, **fields)
    return game.commit(game.session.decide(player.vantage.seat, command))["picture"]


def up(player):
    return [id for id, picture in player.view["pictures"].items() if picture["up"]]


def but_seq(player):
    return player.view | {"seq": 0}


def test_a_private_picture_reaches_nobody_else_and_its_seats_learn_nothing_of_each_other(game):
    tv = game.watch()
    before = [but_seq(each) for each in (game.ben, tv)]
    letter = add(game.gm)
    game.gm.do("show_picture", picture=letter, seats=[game.ana.id], title="A letter")
    assert [but_seq(each) for each in (game.ben, tv)] == before
    assert (up(game.ana), up(game.gm)) == ([letter], [])
    assert game.ana.log[-1] == "GM shows you the picture A letter"
    assert "vampire" not in json.dumps(game.ana.view)
    for kind, fields in ("delete_picture", {}), ("rename_picture", {"title": "Mine"}):
        said = {game.ben.refused("not_found", kind, picture=id, **fields) for id in (letter, "no")}
        assert len(said) == 1
        game.ana.refused("forbidden", kind, picture=letter, **fields)

    hers = but_seq(game.ana)
    game.gm.do("show_picture", picture=letter, seats=[game.ben.id, tv.id])
    assert (up(tv), but_seq(game.ana)) == ([letter], hers)
    game.gm.do("take_back_picture", picture=letter, seats=[game.ben.id])
    assert (game.ben.view["pictures"], but_seq(game.ana)) == ({}, hers)
    assert game.gm.view["pictures"][letter]["seats"] == [game.ana.id, tv.id]


def test_the_next_picture_takes_the_place_of_the_last_and_one_put_away_is_kept(game):
    mill, letter, inn = (add(game.gm) for _ in range(3))
    game.gm.do("show_picture", picture=letter, seats=[game.ana.id, game.ben.id])
    game.gm.do("show_picture", picture=inn, seats=[game.ana.id])
    assert (up(game.ana), up(game.ben)) == ([inn], [letter])
    game.gm.do("show_picture", picture=mill)
    assert up(game.ana) == up(game.ben) == up(game.join("Cy")) == [mill]
    game.gm.do("put_away_picture")
    assert (up(game.ana), set(game.ana.view["pictures"])) == ([], {mill, letter, inn})
    game.gm.refused("invalid", "put_away_picture", picture=mill)
    game.gm.do("take_back_picture", picture=mill, seats=[game.ana.id])
    assert [mill in each.view["pictures"] for each in (game.ana, game.ben)] == [False, True]
    game.gm.refused("invalid", "take_back_picture", picture=mill, seats=[game.ana.id])


def test_undo_takes_a_showing_back_whatever_came_since_and_opens_nothing(game):
    letter = add(game.gm)
    game.gm.do("show_picture", picture=letter, seats=[game.ana.id])
    game.gm.do("show_picture", picture=letter)
    game.gm.do("rename_picture", picture=letter, title="A letter")
    game.gm.do("undo")
    assert (up(game.ana), game.ben.view["pictures"]) == ([letter], {})
    game.gm.do("put_away_picture")
    game.gm.do("delete_picture", picture=letter)
    game.gm.do("undo")
    assert (game.ana.view["pictures"][letter]["title"], up(game.ana)) == ("A letter", [])
    game.gm.do("undo")
    assert game.ana.view["pictures"] == {}
    game.gm.do("redo")
    assert list(game.ana.view["pictures"]) == [letter]


@pytest.mark.parametrize(("hidden", "title"), [(True, ""), (False, "Strahd")])
def test_a_portrait_is_named_only_if_everyone_knows_its_token(game, hidden, title):
    token = game.add("Strahd", (2, 2), hidden=hidden)
    game.gm.refused("invalid", "show_picture", token=token)
    given = SetTokenPicture(token=token, picture="face")
    game.commit(game.session.decide(game.gm.vantage.seat, given))
    (picture,) = {game.gm.do("show_picture", token=token)["picture"] for _ in range(2)}
    assert game.ana.view["pictures"][picture]["title"] == title
    told = json.dumps(game.ana.view)
    assert ("Strahd" in told, '"face"' in told) == (not hidden, not hidden)


def test_a_picture_is_not_lost_while_a_page_holds_it(game):
    sketch = add(game.ana)
    page = game.ana.do("add_page", title="Notes", text=f"![](picture:{sketch})")["id"]
    for seat in game.ana, game.gm:
        assert "“Notes”" in seat.refused("conflict", "delete_picture", picture=sketch)
    game.gm.do("add_page", title="Plot", text=f"![](picture:{sketch})")
    game.ana.do("remove_page", page=page)
    # As if the secret page were not there.
    game.ana.do("delete_picture", picture=sketch)
    assert not has_picture(game.state, game.ana.vantage.seat, sketch)
    assert list(game.gm.view["pictures"]) == [sketch]


def test_each_has_a_count_of_pictures_that_owes_nothing_to_the_others(game, monkeypatch):
    for name, most in ("PICTURES", 1), ("ONE_PLAYERS_PICTURES", 2), ("PLAYERS_PICTURES", 3):
        monkeypatch.setattr(gallery, f"MAX_{name}", most)
    for seat, room, whose in (game.gm, 1, "GM’s"), (game.ana, 2, "one"), (game.ben, 1, "players’"):
        for _ in range(room):
            add(seat)
        with pytest.raises(Refusal, match=whose):
            add(seat)


@pytest.mark.parametrize(
    ("code", "fields"),
    [
        ("invalid", {"seats": []}),
        ("not_found", {"seats": ["nobody"]}),
        ("invalid", {"token": "too"}),
        ("invalid", {"title": "Two\nlines"}),
        ("too_large", {"title": "x" * 81}),
    ],
)
def test_a_bad_showing_is_refused(game, code, fields):
    game.gm.refused(code, "show_picture", picture=add(game.gm), **fields)
