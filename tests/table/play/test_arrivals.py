"""Where tokens land when nobody has said where."""

import pytest

from tests.mat.drawing import GRIDS
from tests.support.game import Game
from tests.table.play.crypt import prepare, room

BARRED = [{"kind": "secret_door"}, {"kind": "door", "locked": True}]


@pytest.fixture
def table(game):
    return prepare(game)


def door(game, x, y, **kind):
    game.gm.do("add_opening", points=[(x, y), (x, y + 1)], **kind)


def arrive(table):
    table.gm.do("send_players", scene=table.crypt)
    return [list(table.at(token)) for token in (table.mira, table.sel)]


@pytest.mark.parametrize("kind", BARRED, ids=str)
@pytest.mark.parametrize("base", ["field", "rock"])
def test_the_party_does_not_arrive_in_the_vault_in_the_middle(table, kind, base):
    table.gm.do("set_base", base=base)
    hall = room(table, 1, 1, 7, 11)
    room(table, 7, 4, 10, 8)
    room(table, 10, 4, 13, 8)
    door(table, 7, 5, **kind)
    door(table, 10, 5, **kind)
    table.add("Ogre", [2, 2])
    assert all(cell in hall for cell in arrive(table))


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("floor", ["flagstones", None])
def test_they_arrive_outside_a_house_that_is_locked(grid, floor):
    table = prepare(Game(grid=grid))
    table.gm.do("add_room", points=[(3, 2), (12, 9)], floor=floor)
    wall = next(iter(table.state.walls.values()))
    table.gm.do("add_opening", points=wall.points[:2], locked=True)
    arrive(table)
    assert table.ana.do("move", token=table.mira, to=[0, 0])["at"] == [0, 0]


def test_a_script_must_say_where_if_either_side_could_be_the_vault(table):
    table.gm.do("set_base", base="rock")
    room(table, 2, 2, 8, 8)
    room(table, 8, 2, 14, 8)
    door(table, 8, 5, kind="secret_door")
    assert "Choose a place" in table.gm.refused("occupied", "send_players", scene=table.crypt)
    table.gm.do("send_players", scene=table.crypt, at=[3, 3])


def test_a_party_that_comes_back_is_where_it_stood(table):
    table.gm.do("set_entrance", at=[1, 1])
    arrive(table)
    table.gm.do("place", token=table.mira, to=[14, 2])
    table.gm.do("place", token=table.sel, to=[3, 10])
    table.gm.do("send_players", scene=table.yard)
    assert (table.at(table.mira), table.at(table.sel)) == ((1, 1), (2, 1))
    table.gm.do("resize_scene", left=2)
    assert arrive(table) == [[16, 2], [5, 10]]
    assert "departures" not in table.ana.view["scene"]


def test_one_whose_place_is_taken_comes_beside_it_and_a_new_hero_comes_along(table):
    table.gm.do("send_players", scene=table.crypt)
    bear = table.add("Bear", [9, 9], table.ana)
    table.gm.do("view_scene", scene=table.yard)
    table.add("Ogre", [1, 1])
    table.gm.do("send_players", scene=table.yard)
    assert table.at(table.sel) == (2, 1)
    assert all(max(table.at(token)) <= 3 for token in (table.mira, bear))


def test_a_new_entrance_or_a_given_place_comes_before_where_they_stood(table):
    arrive(table)
    table.gm.do("send_players", scene=table.yard, at=[15, 10])
    assert table.at(table.mira) == (15, 10)
    table.gm.do("set_entrance", at=[1, 10])
    assert arrive(table)[0] == [1, 10]
