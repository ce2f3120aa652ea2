import pytest

from tests.support.clients import message


def gestures(token):
    """All of them start at [2, 2], where the token stands."""
    return {
        "drag": message("drag", token=token, to=[5, 2]),
        "ruler": message("ruler", cells=[[2, 2], [5, 2]]),
        "aim by caster": message("aim", token=token, shape="cone", toward=[5, 2], radius_ft=15),
        "aim from cell": message("aim", centre=[2, 2], shape="line", toward=[5, 2], radius_ft=15),
    }


def test_a_ping_reaches_the_others_and_is_not_stored(gm, player):
    before = gm.view()
    with gm.socket() as watcher, player.socket() as maker:
        maker.do("ping", point=[1.5, 2])
        ping = {"type": "gesture", "kind": "ping", "seat": player.seat, "point": [1.5, 2]}
        assert watcher.news("gesture") == [ping]
        assert maker.news("gesture") == []
    assert gm.view() == before


@pytest.mark.parametrize("name", gestures(""))
def test_a_gesture_is_seen_until_it_rests(gm, player, name):
    gesture = gestures(gm.add_token())[name]
    with gm.socket() as maker, player.socket() as watcher:
        picture = maker.send(gesture)["result"]
        maker.do("rest")
        shown, ended = watcher.news("gesture")
    assert (shown["kind"], ended["kind"]) == (gesture["type"], "rest")
    assert [5, 2] in picture["cells"]
    assert shown["cells"] == picture["cells"]


@pytest.mark.parametrize("name", gestures(""))
def test_players_hear_nothing_of_a_hidden_tokens_gestures(gm, player, name):
    gesture = gestures(gm.add_token(hidden=True))[name]
    with gm.socket() as maker, gm.socket() as second_screen, player.socket() as watcher:
        assert maker.send(gesture)["result"]["cells"]
        maker.do("rest")
        assert len(second_screen.news("gesture")) == 2
        assert watcher.news("gesture") == []


def test_an_aim_shows_players_only_the_tokens_they_know(gm, player):
    seen, lurker = gm.add_token(), gm.add_token("Lurker", (3, 3), hidden=True)
    with gm.socket() as maker, player.socket() as watcher:
        assert maker.do("aim", centre=[3, 2], radius_ft=20)["tokens"].keys() == {seen, lurker}
        assert watcher.until(kind="aim")["tokens"].keys() == {seen}


def test_nobody_sees_a_player_drag_a_token_that_is_not_theirs(gm, player):
    drag = gestures(gm.add_token())["drag"]
    with gm.socket() as watcher, player.socket() as maker:
        assert maker.send(drag)["error"]["code"] == "forbidden"
        assert watcher.news("gesture") == []


def test_hanging_up_ends_a_gesture(gm, player):
    with gm.socket() as watcher:
        with player.socket() as maker:
            maker.send(gestures("")["ruler"])
        assert watcher.until(kind="rest")["seat"] == player.seat
