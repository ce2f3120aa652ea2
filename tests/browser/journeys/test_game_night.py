"""The main job, from the home page to a restart."""

import pytest

from tests.browser.screen import on_the_lan


def assert_agree(gm, player):
    player.until(f"state.view.seq === {gm.view['seq']} && state.link === 'up'")
    mine, theirs = gm.view, player.view
    assert theirs["terrain"].keys() == mine["terrain"].keys()
    assert {key: wall["points"] for key, wall in theirs["walls"].items()} == {
        key: wall["points"] for key, wall in mine["walls"].items()
    }
    assert {key: token["at"] for key, token in theirs["tokens"].items()} == {
        key: token["at"] for key, token in mine["tokens"].items() if not token["hidden"]
    }
    assert (theirs["turn"]["round"], theirs["turn"]["token"]) == (
        mine["turn"]["round"],
        mine["turn"]["token"],
    )


@pytest.mark.journey
def test_a_group_plays_the_demo_fight(own_server, new_screen):
    gm = new_screen().start_demo(own_server.url)
    player = new_screen().join(gm.invite(), "Ana")
    gm.expect("#presence summary").to_have_text("2 at the table")
    player.expect("#banner").to_have_text("Your turn: Mira")
    gm.expect("#banner").to_have_text("Waiting for Mira (Ana)")

    # A wall along the north side of the road, and a thicket to its south.
    gm.tool("wall")
    gm.drag((3.0, 7.0), (9.0, 7.0))
    player.until("Object.keys(state.view.walls).length === 8")
    gm.tool("terrain")
    gm.page.get_by_label("Heavy brush").check()
    gm.drag((7, 9), (8, 9), (8, 10), (7, 10))
    player.until("JSON.stringify(state.view.terrain).includes('[8,10]')")
    gm.tool("select")

    # Road costs 1 a cell, and heavy brush 3.
    player.drag((4, 7), (8, 9), drop=False)
    player.sees("6 of 6")
    gm.sees("Ana · 6 points")
    player.hover((7, 9))
    player.sees("5 of 6")
    player.page.mouse.up()
    for screen in (gm, player):
        screen.token_is("Mira", at=[7, 9], move_points_left=1)
        screen.expect("#log").to_contain_text("Mira moves 15 ft · 5 points")

    # The new wall makes the cell just north of the road a long way round.
    player.drag((7, 9), (6, 6))
    player.expect("#toast").to_have_text("That costs 6 points and Mira has 1.")
    player.token_is("Mira", at=[7, 9])

    player.tool("area")
    player.tap((15, 7))
    for screen in (gm, player):
        screen.sees("15 ft out · +1")
    for name, cover in (("Goblin 1", "half cover · crate"), ("Goblin 2", "full cover · pillar")):
        gm.hover(gm.token(name)["at"])
        gm.sees(cover)
    player.expect("#aim").to_contain_text("Brann (ally)needs 15 to get clear")
    player.tool("select")

    player.click("End turn")
    gm.expect("#banner").to_have_text("Your turn: Ogre")
    player.expect("#banner").to_have_text("Waiting for Ogre (GM)")
    assert_agree(gm, player)

    before = gm.view, player.view
    own_server.kill()
    player.expect("#banner").to_have_text("Connection lost. Reconnecting…")
    own_server.start()
    player.expect("#banner").to_have_text("Waiting for Ogre (GM)")
    gm.page.reload()
    assert (gm.seated().view, player.view) == before
    gm.drag((15, 9), (14, 8))
    player.token_is("Ogre", at=[14, 8])
    assert_agree(gm, player)

    lurker = next(key for key, token in gm.view["tokens"].items() if token["hidden"])
    assert player.traffic
    assert not [frame for frame in player.traffic if lurker in frame or "Lurker" in frame]


def test_the_first_move_takes_five_clicks_and_a_name_even_on_plain_http(server, new_screen):
    gm = new_screen().start_demo(on_the_lan(server.url))
    player = new_screen().join(gm.invite(), "Ana")
    assert player.page.evaluate("isSecureContext") is False
    player.drag((4, 7), (6, 7))
    gm.token_is("Mira", at=[6, 7])
    assert gm.clicks + player.clicks == 5


def test_a_command_made_offline_acts_once_and_the_screen_catches_up(own_server, new_screen):
    gm = new_screen().start_demo(own_server.url)
    player = new_screen().join(gm.invite(), "Ana")
    own_server.kill()
    player.expect("#banner").to_contain_text("Connection lost")
    player.drag((4, 7), (6, 7))
    own_server.start()
    for screen in (gm, player):
        screen.token_is("Mira", at=[6, 7], move_points_left=4)


def test_a_fight_that_starts_while_the_page_loads_shows_without_a_reload(server, new_screen):
    gm = new_screen().start_table(server.url)
    gm.tool("token")
    gm.tap((15, 10))
    link, player = gm.invite(), new_screen()

    def start_the_fight_meanwhile(route):
        stale = route.fetch()
        gm.click("Start the fight")
        gm.until("state.view.turn")
        route.fulfill(response=stale)

    player.page.route("**/view?*", start_the_fight_meanwhile, times=1)
    player.join(link, "Ana").expect("#turns").to_contain_text("Round 1")


def test_a_seat_is_kept_and_its_private_link_opens_it_elsewhere(server, demo, new_screen):
    _, player = demo
    seat = player.view["you"]["seat"]
    player.page.goto(server.url)
    player.page.get_by_role("link", name="The Drowned Chapel").click()
    player.seated().click("My seat")
    phone = new_screen()
    phone.page.goto(player.page.get_by_label("Private link").input_value())
    assert player.view["you"]["seat"] == phone.seated().view["you"]["seat"] == seat


def test_the_api_page_works_from_local_files(server, new_screen):
    reader, fetched = new_screen(), []
    reader.page.on("request", lambda request: fetched.append(request.url))
    reader.page.goto(f"{server.url}/api/docs")
    reader.expect("body").to_contain_text("/api/tables/{table}/commands")
    assert all(url.startswith((server.url, "data:")) for url in fetched)
