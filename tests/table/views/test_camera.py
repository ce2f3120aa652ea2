import pytest

from combat.refusal import Refusal
from tests.support.game import gesture
from tests.support.two_rooms import Rooms


def test_only_spectators_are_sent_the_gms_camera(game):
    screen = game.watch().id
    box = [[2, 3], [12, 9]]
    assert gesture(game.gm, "camera", box=box) == {game.gm.id: {"box": box}, screen: {"box": box}}
    with pytest.raises(Refusal, match="Only the GM"):
        gesture(game.ana, "camera", box=box)


def test_the_camera_is_cut_to_what_the_party_has_explored():
    game = Rooms()
    screen = game.watch().id
    [[left, top], [right, bottom]] = gesture(game.gm, "camera", box=[[4, 0], [16, 6]])[screen][
        "box"
    ]
    assert (left, top, right, bottom) == pytest.approx((4, 1, 7, 6), abs=0.3)
    assert screen not in gesture(game.gm, "camera", box=[[9, 2], [15, 7]])


def test_the_camera_on_another_scene_is_not_sent(game):
    screen = game.watch().id
    game.gm.do("add_scene")
    assert screen not in gesture(game.gm, "camera", box=[[0, 0], [5, 5]])
