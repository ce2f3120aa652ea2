import pytest

from tests.support.two_rooms import Rooms


def kinds(sitter):
    return sorted(prop["kind"] for prop in sitter.view["props"].values())


@pytest.fixture
def rooms():
    return Rooms()


def test_a_player_knows_a_prop_once_they_have_seen_its_cells(rooms):
    rooms.gm.do("add_prop", kind="barrel", at=(3.5, 3.5))
    rooms.gm.do("add_prop", kind="brazier", at=(9.5, 4.5))
    assert kinds(rooms.ana) == ["barrel"]
    rooms.open()
    assert kinds(rooms.ana) == ["barrel", "brazier"]
    assert not rooms.ana.view["props"].keys() & rooms.state.props.keys()


def test_a_canopy_over_a_wall_does_not_tell_of_its_tree(rooms):
    before = rooms.ana.view | {"seq": 0}
    rooms.gm.do("add_prop", kind="tree", at=(7.5, 2.5), size=(2.5, 2.5))
    assert rooms.ana.view | {"seq": 0} == before


def test_a_prop_is_remembered_where_it_was_until_any_of_its_place_is_seen_again(rooms):
    rooms.gm.do("add_wall", points=[(10, 1), (10, 4), (15, 4)])
    rug = rooms.gm.do("add_prop", kind="rug", at=(11.5, 4))["id"]
    for to in (12, 2), (12, 6), (6, 4):
        rooms.gm.do("place", token=rooms.mira, to=to)
    rooms.gm.do("remove_selection", props=[rug])
    assert kinds(rooms.ana) == ["rug"]
    rooms.gm.do("place", token=rooms.mira, to=(12, 6))
    assert kinds(rooms.ana) == []


def test_what_is_remembered_moves_with_a_resized_map(rooms):
    rooms.gm.do("add_prop", kind="crate", at=(9.5, 4.5))
    rooms.open()
    rooms.open(False)
    rooms.gm.do("resize_scene", left=3, top=1)
    assert [it["at"] for it in rooms.ana.view["props"].values()] == [[12.5, 5.5]]


def test_a_route_is_planned_round_the_props_that_a_player_knows():
    rooms = Rooms(fog="manual")
    rooms.gm.do("add_prop", kind="stones", at=(5.5, 4.5), cost=9)
    assert rooms.ana.ask("route", token=rooms.mira, to=(5, 4))["cost"] == 1
    rooms.gm.do("reveal", cells=[(5, 4)])
    assert rooms.ana.ask("route", token=rooms.mira, to=(5, 4))["cost"] == 10
