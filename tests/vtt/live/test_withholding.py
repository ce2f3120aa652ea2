"""What is undone, hidden or covered before a seat was sent it never reaches that seat."""

from functools import reduce

import pytest

from combat.table.views.patch import patched
from tests.support.clients import Browser, Seat, done, get
from tests.support.uploads import upload
from tests.vtt.pictures.samples import decoded, encoded, quartered


@pytest.fixture
def ann(gm, player):
    """She has looked at the fight, and gone."""
    gm.add_token("Mira", (2, 2), owner=player.seat, initiative=9)
    gm.do("start_combat")
    player.left = player.view()["seq"]
    return player


def all_told(seat):
    """By any road, and from any moment."""
    page = Browser(seat.server).sit(seat)
    told = [page.get(f"/t/{seat.table}/absence", params={"seen": seat.left}).text]
    told += [get(seat, part).text for part in ("log", "log.md", "fights")]
    view = seat.view()
    for first in range(seat.left, view["seq"] + 1):
        replay = done(get(seat, "replay", first=first))
        ending = reduce(patched, replay["steps"], replay["view"])
        assert ending["tokens"] == view["tokens"]
        told.append(str(replay))
    return "".join(told) + str(view)


def add_dragon(gm):
    dragon = gm.add_token("Dragon", (9, 9), initiative=1)
    gm.do("edit_token", token=dragon, waived=True)
    gm.do("move", token=dragon, to=[9, 7])
    return dragon


SLIPS = {
    "hidden": lambda gm, dragon: gm.do("edit_token", token=dragon, hidden=True),
    "removed": lambda gm, dragon: gm.do("remove_token", token=dragon),
    "undone": lambda gm, dragon: [gm.do("undo") for _ in range(3)],
    "fogged": lambda gm, dragon: gm.do("configure", fog="manual"),
    "rewound": lambda gm, dragon: gm.do("rewind", to=gm.view()["seq"] - 4),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_dragon_that_is_taken_back_while_a_player_is_away_never_reaches_them(gm, ann, slip):
    dragon = add_dragon(gm)
    gm.do("say", text="See you soon")
    SLIPS[slip](gm, dragon)
    told = all_told(ann)
    assert ("Dragon" in told, dragon in told, "See you soon" in told) == (False, False, True)
    late = gm.invite_player("Bo")
    assert "Dragon" not in str(late.view()) + get(late, "log.md").text
    assert "Dragon moves" in get(gm, "log").text


CORRECTIONS = {
    "renamed": lambda gm, dragon: gm.do("edit_token", token=dragon, name="Old man"),
    "walled off": lambda gm, dragon: gm.do("place", token=dragon, to=[20, 9]),
    "sent away": lambda gm, dragon: gm.do(
        "send_token", token=dragon, scene=gm.do("add_scene")["id"]
    ),
}


@pytest.mark.parametrize("slip", CORRECTIONS)
def test_nor_does_one_that_is_renamed_or_dragged_out_of_sight(gm, ann, slip):
    gm.do("add_wall", points=[[15, 0], [15, 20]])
    gm.do("configure", fog="sight")
    CORRECTIONS[slip](gm, add_dragon(gm))
    assert "Dragon" not in all_told(ann)


def test_nor_words_that_are_changed(gm, ann):
    mark = gm.do("add_mark", points=[[5, 5]], text="Spoiler")["id"]
    gm.do("edit_mark", mark=mark, text="Welcome")
    for name in ("Spoiler", "Hall"):
        gm.do("configure", scene_name=name)
    told = all_told(ann)
    assert ("Spoiler" in told, "Welcome" in told) == (False, True)


@pytest.mark.parametrize("slip", SLIPS)
def test_what_a_screen_was_sent_stays_in_its_replay_and_log(gm, ann, slip):
    with ann.socket() as socket:
        dragon = add_dragon(gm)
        gm.do("say", text="Look")
        socket.until(type="patch", to=gm.view()["seq"])
    SLIPS[slip](gm, dragon)
    assert "Dragon moves" in get(ann, "log").text
    assert dragon in get(ann, "replay", first=ann.left).text


def test_a_foe_that_a_player_knew_keeps_its_deeds_when_it_hides(gm, ann):
    dragon = add_dragon(gm)
    ann.view()
    gm.do("edit_token", token=dragon, hp_change=-10)
    gm.do("edit_token", token=dragon, hidden=True)
    assert "Dragon is down" in get(ann, "log").text


@pytest.mark.parametrize("erased", [False, True])
def test_writing_that_is_undone_or_erased_is_in_no_replay(gm, ann, erased):
    mark = gm.do("add_mark", points=[[5, 5]], text="The butler did it")["id"]
    gm.do("remove_selection", marks=[mark]) if erased else gm.do("undo")
    assert "butler" not in all_told(ann)


def test_a_fight_that_is_begun_and_undone_is_not_listed(gm, player):
    gm.add_token()
    player.view()
    gm.do("start_combat")
    gm.do("undo")
    assert done(get(player, "fights"))["fights"] == []
    assert len(done(get(gm, "fights"))["fights"]) == 1


def test_a_redo_gives_the_lines_back(gm, ann):
    add_dragon(gm)
    gm.do("undo")
    with ann.socket() as socket:
        gm.do("redo")
        socket.until(type="heartbeat", seq=gm.view()["seq"])
    assert "Dragon moves" in str(ann.view()["log"])


def test_ground_that_is_revealed_and_covered_again_is_in_no_tile(gm, player):
    scene = done(upload(gm, encoded(quartered(280, 280))))["scene"]
    gm.do("configure", fog="manual")
    gm.do("send_players", scene=scene)
    player.left, picture = (view := player.view())["seq"], view["scene"]["backdrop"]["picture"]
    gm.do("add_wall", points=[[1, 1], [1.25, 3]])
    gm.do("reveal", everything=True)
    revealed = gm.view()["seq"]
    gm.do("conceal", everything=True)

    def colours(seat):
        tile = f"/t/{gm.table}/pictures/{picture}/0/0/0"
        pixels = decoded(Browser(gm.server).sit(seat).get(tile, params={"at": revealed}).content)
        return len({tuple(pixel) for pixel in pixels[::20, ::20].reshape(-1, 3)})

    assert colours(player) == 1 < colours(gm)
    assert "1.25" not in all_told(player)


def test_ground_that_came_into_sight_on_no_screen_goes_with_the_undo(gm, player):
    gm.do("add_wall", points=[[10, 0], [10, 20]])
    gm.do("configure", fog="sight")
    mira = gm.add_token("Mira", (2, 2), owner=player.seat)
    before = player.view()["explored"]
    gm.do("place", token=mira, to=[15, 2])
    gm.do("undo")
    assert player.view()["explored"] == before
    gm.do("place", token=mira, to=[15, 2])
    seen = player.view()["explored"]
    gm.do("undo")
    assert player.view()["explored"] == seen != before


@pytest.mark.slow
def test_it_holds_through_an_export(server, gm, ann):
    gm.do("edit_token", token=add_dragon(gm), hidden=True)
    files = {"file": gm.call("GET", "export").content}
    arrived = done(Browser(server).client.post("/api/imports", files=files))
    again = Seat(server, arrived["table"], arrived["players"][0]["key"])
    again.left = ann.left
    assert "Dragon" not in all_told(again)
