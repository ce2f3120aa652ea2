import json

import pytest

from combat.refusal import Refusal
from tests.support.two_rooms import Rooms, region


@pytest.fixture
def rooms():
    return Rooms()


@pytest.mark.parametrize("fog", ["off", "sight"])
class TestSecretDoors:
    @pytest.mark.parametrize("points", [[[3, 1], [4, 1]], [[7, 1], [6, 1]], [[1, 2], [1, 1]]])
    @pytest.mark.parametrize("replace", [True, False])
    def test_putting_one_in_changes_nothing_for_players(self, fog, points, replace):
        rooms = Rooms(fog)
        before = json.dumps(rooms.ana.view | {"seq": 0})
        rooms.gm.do("add_wall", points=points, kind="secret_door", replace=replace)
        assert json.dumps(rooms.ana.view | {"seq": 0}) == before

    def test_one_between_two_walls_leaves_no_seam(self, fog):
        rooms = Rooms(fog, "secret_door")
        points = [point for wall in rooms.ana.view["walls"].values() for point in wall["points"]]
        assert [7, 4] not in points
        assert [7, 5] not in points
        rooms.ana.refused("not_found", "set_door", wall=rooms.door, open=True)

    def test_one_that_was_seen_open_stays_a_door(self, fog):
        rooms = Rooms(fog, "secret_door")
        rooms.gm.do("set_door", wall=rooms.door, open=True)
        rooms.open(False)
        assert rooms.ana.view["walls"][rooms.door]["kind"] == "door"
        rooms.open()


def test_a_secret_door_that_opens_and_shuts_unseen_stays_secret(rooms):
    far = rooms.gm.do("add_wall", points=[[15, 4], [15, 5]], kind="secret_door", replace=True)["id"]
    for open in (True, False):
        rooms.gm.do("set_door", wall=far, open=open)
    rooms.open()
    assert far not in rooms.ana.view["walls"]


def test_a_locked_door_looks_like_any_other_until_it_is_tried(rooms):
    before = rooms.ana.view
    rooms.gm.do("edit_wall", wall=rooms.door, locked=True)
    assert rooms.ana.view == before | {"seq": rooms.state.seq}
    with pytest.raises(Refusal, match="locked"):
        rooms.open()
    rooms.gm.do("edit_wall", wall=rooms.door, locked=False)
    rooms.open()


class TestTraps:
    @pytest.fixture
    def trap(self, game):
        return game.gm.do("add_trap", cells=[[4, 1]], text="Poison darts")["id"]

    def test_one_stops_a_move_once_and_tells_the_gm(self, game, trap):
        mira = game.add("Mira", [1, 1], game.ana)
        assert game.ana.ask("route", token=mira, to=[8, 1])["cost"] == 7
        moved = game.ana.do("move", token=mira, to=[8, 1])
        assert moved == {"cost": 3, "at": [4, 1], "stopped": "trap"}
        assert game.gm.log[-1] == "Mira springs a trap\nPoison darts"
        assert "darts" not in json.dumps([game.ana.view, game.ana.cues])
        game.ana.refused("forbidden", "undo")
        assert game.ana.do("move", token=mira, to=[4, 1], via=[[2, 1]])["stopped"] is None

    @pytest.mark.parametrize("fields", [{"gait": "fly", "side": "heroes"}, {"side": "monsters"}])
    def test_flyers_and_monsters_pass(self, game, trap, fields):
        token = game.add("Imp", [1, 1], **fields)
        assert game.gm.do("move", token=token, to=[8, 1])["stopped"] is None


@pytest.mark.parametrize("off", [0.005, -0.011])
def test_a_door_cut_a_hair_off_its_wall_leaves_no_chink_or_seam(game, off):
    game.gm.do("add_wall", points=[[7, -1], [7, 15]])
    game.gm.do("add_opening", points=[[7 + off, 4], [7 + off, 5]], kind="secret_door")
    game.gm.do("configure", fog="sight")
    game.add("Mira", [6, 9], game.ana)
    game.add("Sel", [6, 0], game.ben)
    assert region(game.ana, "sight").bounds == (0, 0, 7, 14)
    assert [wall["points"] for wall in game.ana.view["walls"].values()] == [[[7, 0], [7, 14]]]
