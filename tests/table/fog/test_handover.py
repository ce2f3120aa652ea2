"""Charts pass between the party and its seats, a scene at a time."""

import pytest

from combat.table.fog.handover import charts
from combat.table.storage import codec
from tests.support.two_rooms import Rooms, painted, region, walls


def known(sitter):
    return painted(sitter), round(region(sitter, "explored").area), round(walls(sitter).length)


@pytest.fixture
def left():
    """The party has seen both rooms, and everyone has gone to an inn."""
    game = Rooms()
    game.open()
    game.open(False)
    game.rooms, game.both = game.state.stage, known(game.ana)
    game.inn = game.gm.do("add_scene")["id"]
    game.gm.do("send_players", scene=game.inn, tokens=False)
    return game


def look_again(game):
    game.gm.do("send_players", scene=game.rooms, tokens=False)


def test_splitting_sight_copies_only_the_scenes_that_someone_looks_at(left):
    for _ in range(20):
        left.gm.do("add_scene")
        left.gm.do("configure", fog="sight")
        left.gm.do("paint", cells=[[x, 3] for x in range(30)], features=["water_knee"])
        left.gm.do("reveal", everything=True)
    left.gm.do("view_scene", scene=left.inn)
    before = charts(left.state)
    left.gm.do("configure", own_sight=True)
    assert charts(left.state) == before
    assert len(codec.entry_text(left.entries[-1])) < 4000
    look_again(left)
    assert known(left.ana) == known(left.ben) == left.both
    assert len(charts(left.state)) == len(before) + 1


def test_someone_who_joins_after_the_split_inherits_nothing(left):
    left.gm.do("configure", own_sight=True)
    cy = left.join("Cy")
    look_again(left)
    assert (known(left.ben), known(cy)) == (left.both, ([], 0, 0))


def test_what_a_player_knew_is_pooled_though_they_leave_before_anyone_returns():
    game = Rooms()
    game.gm.do("configure", own_sight=True)
    game.open()
    game.rooms, both = game.state.stage, known(game.ana)
    game.gm.do("send_players", scene=game.gm.do("add_scene")["id"], tokens=False)
    for own_sight in (False, True):
        game.gm.do("configure", own_sight=own_sight)
    game.gm.do("remove_seat", seat=game.ana.id)
    look_again(game)
    assert known(game.ben) == both
    assert charts(game.state) == [f"{game.rooms}/{game.ben.id}"]


def test_a_first_spectator_learns_what_any_player_knew_and_the_players_learn_nothing():
    game = Rooms()
    game.gm.do("configure", own_sight=True)
    game.open()
    game.rooms, anas, bens = game.state.stage, known(game.ana), known(game.ben)
    game.gm.do("send_players", scene=game.gm.do("add_scene")["id"], tokens=False)
    watcher = game.watch()
    look_again(game)
    assert (known(watcher), known(game.ana), known(game.ben)) == (anas, anas, bens)
    assert anas != bens


def test_a_scene_that_is_deleted_as_it_waits_comes_back_with_its_charts(left):
    left.gm.do("view_scene", scene=left.rooms)
    left.gm.do("remove_token", token=left.mira)
    left.gm.do("view_scene", scene=left.inn)
    left.gm.do("configure", own_sight=True)
    left.gm.do("remove_scene", scene=left.rooms)
    left.gm.do("undo")
    look_again(left)
    assert known(left.ben) == left.both


def test_a_rewind_of_a_scene_that_waits_loses_no_chart(left):
    left.gm.do("view_scene", scene=left.rooms)
    left.gm.do("start_combat")
    began = left.state.seq
    left.gm.do("view_scene", scene=left.inn)
    left.gm.do("configure", own_sight=True)
    left.gm.do("rewind", to=began, scene=left.rooms)
    look_again(left)
    assert known(left.ben) == left.both


def test_undoing_an_arrival_that_no_screen_was_sent_loses_no_chart(left):
    left.gm.do("configure", own_sight=True)
    left.behind = dict.fromkeys((left.ana.id, left.ben.id), left.state.seq)
    look_again(left)
    left.gm.do("undo")
    look_again(left)
    assert known(left.ben) == left.both
