"""Replays, the whole log, what a seat missed, and play by post."""

from functools import reduce

import pytest

from combat.table.views.patch import patched
from tests.support.clients import Browser, Seat, done, elements, get, refusal
from tests.support.uploads import picture_of, send_along, upload, uvtt
from tests.vtt.pictures.samples import decoded, encoded, quartered
from vtt.history.queries import ENTRIES_A_PAGE, FIGHTS_A_PAGE, PASSAGES_A_PAGE


def owner(seat):
    return seat.view()["you"]["seat"]


def start_fight(gm, player):
    mira = gm.add_token("Mira", (2, 2), owner=owner(player), hp=20, initiative=2, side="heroes")
    ogre = gm.add_token("Ogre", (3, 2), hp=30, initiative=1)
    gm.do("start_combat")
    return mira, ogre


def test_a_long_replay_comes_in_parts_that_add_up_to_the_present(gm, player):
    mira, _ = start_fight(gm, player)
    with gm.socket() as socket:
        for step in range(ENTRIES_A_PAGE + 5):
            socket.do("place", token=mira, to=[5 + step % 7, 5])
    [fight] = done(get(player, "fights"))["fights"]
    start = done(get(player, "replay", first=fight["first"]))
    rest = done(get(player, "replay", first=start["next"]))
    assert (len(start["steps"]), len(rest["steps"]), rest["next"]) == (ENTRIES_A_PAGE, 5, None)
    assert start["view"]["tokens"][mira]["at"] == [2, 2]
    end = reduce(patched, start["steps"] + rest["steps"], start["view"])
    assert end["tokens"] == player.view()["tokens"]


def test_fights_are_listed_latest_first_a_page_at_a_time(gm, player):
    start_fight(gm, player)
    for _ in range(FIGHTS_A_PAGE):
        gm.do("end_combat")
        gm.do("start_combat")
    latest = done(get(player, "fights"))
    earlier = done(get(player, "fights", before=latest["earlier"]))
    fights = latest["fights"] + earlier["fights"]
    assert [fight["over"] for fight in fights] == [False] + [True] * FIGHTS_A_PAGE
    assert (len(earlier["fights"]), earlier["earlier"]) == (1, None)
    assert [each["first"] for each in fights] == sorted({f["first"] for f in fights}, reverse=True)


def test_nothing_that_looks_back_tells_a_player_a_secret(gm, player):
    start_fight(gm, player)
    home = gm.view()["scene"]["id"]
    gm.add_token("Lurker", (9, 9), hidden=True)
    gm.do("say", text="/gmroll 1d6 marmalade")
    vault = gm.do("add_scene", name="Zeppelin vault")["id"]
    gm.do("view_scene", scene=vault)
    gm.add_token("Dragon", (1, 1))
    gm.do("start_combat")

    def told(seat):
        asked = [("fights", {}), ("log", {}), ("log.md", {})]
        asked += [("replay", {"first": 4, "scene": scene}) for scene in (None, home, vault)]
        return "".join(get(seat, part, **fields).text for part, fields in asked)

    for secret in ("Lurker", "marmalade", "Zeppelin", "Dragon"):
        assert secret in told(gm)
        assert secret not in told(player)
    assert done(get(player, "log", q="marmalade"))["lines"] == []


@pytest.mark.parametrize(
    ("part", "asked"),
    [
        ("replay", {}),
        ("replay", {"first": 0}),
        ("replay", {"first": "soon"}),
        ("fights", {"before": -1}),
    ],
)
def test_a_bad_question_about_the_past_is_refused(gm, part, asked):
    assert refusal(get(gm, part, **asked)) == (400, "invalid")


def test_a_search_has_a_limit(gm):
    assert done(get(gm, "log", q="x" * 200))["lines"] == []
    assert refusal(get(gm, "log", q="x" * 201)) == (413, "too_large")


def test_a_replays_map_shows_only_what_had_been_explored_then(gm, player):
    done(upload(gm, uvtt(encoded(quartered(640, 512))), "Rooms.uvtt"))
    gm.do("configure", fog="sight")
    send_along(gm, player)
    mira = gm.add_token("Mira", (2, 2), owner=owner(player))
    browser, then = Browser(gm.server).sit(player), gm.view()["seq"]
    gm.do("place", token=mira, to=[8, 2])

    def east_room(**asked):
        tile = browser.get(f"/t/{gm.table}/pictures/{picture_of(gm)}/1/0/0", params=asked)
        return decoded(tile.content)[60, 280, :3].max()

    assert east_room() > 100
    assert east_room(at=then) < 30


def test_the_whole_log_is_searched_and_saved_whatever_the_table_is_called(gm, player):
    gm.do("configure", name='Café "Noir"/\\')
    with player.socket() as socket:
        for number in range(PASSAGES_A_PAGE + 30):
            socket.do("say", text=f"Crème number {number}")
    latest = done(get(gm, "log", q="NUMBER creme"))
    earlier = done(get(gm, "log", q="NUMBER creme", before=latest["earlier"]))
    numbers = [int(line["text"].split()[-1]) for line in earlier["lines"] + latest["lines"]]
    assert (numbers, earlier["earlier"]) == (list(range(PASSAGES_A_PAGE + 30)), None)

    saved = get(player, "log.md")
    assert saved.text.count("Crème number") == PASSAGES_A_PAGE + 30
    name = saved.headers["Content-Disposition"]
    assert name.startswith("attachment;")
    assert name.endswith("log.md")
    assert not set('"/\\') & set(name)


def test_a_returning_player_is_told_what_they_missed_once(gm, player):
    mira, _ = start_fight(gm, player)
    browser, path = Browser(gm.server).sit(player), f"/t/{gm.table}/absence"
    browser.post(path, seen=gm.view()["seq"])
    assert browser.get(path).json() is None

    gm.invite_player("Ben")
    assert browser.get(path).json() is None
    gm.do("say", text="The roof falls in")
    gm.do("say", text="/gmroll 1d6 marmalade")
    gm.do("edit_token", token=mira, hp=12)
    missed = Browser(gm.server).sit(player).get(path)
    assert "The roof falls in" in missed.text
    assert "marmalade" not in missed.text
    assert missed.json()["health"] == [{"name": "Mira", "from": 20, "to": 12}]

    player.do("say", text="Ouch")
    assert browser.get(path).json() is None


@pytest.mark.parametrize("kind", ["undo", "rewind"])
def test_a_returning_player_is_told_that_their_move_was_taken_back(gm, player, kind):
    mira, _ = start_fight(gm, player)
    fields = {"to": gm.view()["seq"]} if kind == "rewind" else {"anyone": True}
    player.do("move", token=mira, to=[3, 3])
    gm.do(kind, **fields)
    missed = Browser(gm.server).sit(player).get(f"/t/{gm.table}/absence").json()
    assert [f"GM {kind}" in line["text"] for line in missed["lines"]] == [True]


def test_news_is_not_lost_behind_many_new_names(gm, player):
    player.do("say", text="Back soon")
    gm.do("say", text="The roof falls in")
    for number in range(52):
        gm.do("rename", name=f"GM {number}")
    assert Browser(gm.server).sit(player).get(f"/t/{gm.table}/absence").json()["more"]


def test_what_was_missed_has_only_hit_points_that_the_player_could_read(gm, player):
    mira, ogre = start_fight(gm, player)
    home, hawk = gm.view()["scene"]["id"], gm.add_token("Hawk", (5, 5), owner=owner(player), hp=9)
    browser, path = Browser(gm.server).sit(player), f"/t/{gm.table}/absence"
    browser.post(path, seen=gm.view()["seq"])
    gm.do("edit_token", token=mira, hp=12)
    gm.do("edit_token", token=ogre, hp=7)
    gm.do("edit_token", token=ogre, owner=owner(player))
    away = gm.do("add_scene")["id"]
    gm.do("view_scene", scene=home)
    gm.do("send_token", token=hawk, scene=away)
    gm.do("view_scene", scene=away)
    gm.do("edit_token", token=hawk, hp=1)
    assert hawk not in player.view()["tokens"]
    assert browser.get(path).json()["health"] == [{"name": "Mira", "from": 20, "to": 12}]


def waiting_for(browser):
    page = browser.get("/").text
    return [a["href"] for _, a in elements(page) if a.get("class") == "waiting"], page


@pytest.mark.slow
def test_a_fight_goes_on_by_post_and_each_home_page_says_whose_move_it_is(own_server):
    gm = Seat.at_new_table(own_server)
    player = gm.invite_player()
    homes = {"gm": Browser(own_server).sit(gm), "player": Browser(own_server).sit(player)}
    homes["player"].sit(Seat.at_new_table(own_server, name="Quiet"))

    def only(who, asked):
        own_server.restart()
        for name, browser in homes.items():
            links, page = waiting_for(browser)
            assert links == [f"/t/{gm.table}"] * (name == who)
            assert (asked in page) == (name == who)

    mira, ogre = start_fight(gm, player)
    gm.do("edit_token", token=mira, sheet={"essence": 3})
    only("player", "Your turn: Mira")
    player.do("end_turn")
    only("gm", "Your turn: Ogre")
    gm.do("attack", token=ogre, target=mira)
    only("player", "Your answer: Mira")
