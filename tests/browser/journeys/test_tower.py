"""A GM builds a tower under a cliff, and a fight is played in it, with the screens alone."""

import pytest

from tests.browser.fighting import use
from tests.browser.forms import choose
from tests.browser.screen import TABLET


def paint(gm, brush, *corners):
    form, seq = gm.page.locator("[data-options=terrain]"), gm.view["seq"]
    form.get_by_role("radio", name="Height" if brush == "Height" else "Ground", exact=True).check()
    form.get_by_role("radio", name=brush, exact=True).check()
    form.get_by_label("Rectangle").check()
    gm.drag(*corners)
    gm.until(f"state.view.seq > {seq}")


def add(gm, name, at, player="the GM", gait="walking"):
    form = gm.page.locator("[data-options=token]")
    form.get_by_label("Name").fill(name)
    form.get_by_label("HP", exact=True).fill("40")
    choose(form, "Moves by", gait)
    choose(form, "Played by", player)
    gm.tap(at)
    gm.token_is(name, at=list(at))


def on(floor, *screens):
    for screen in screens:
        screen.expect("#scene-name").to_have_text(floor)


def turn_of(gm, name):
    """Initiative is rolled, so the GM passes whoever else is up."""
    names = "({...state.view.elsewhere, ...state.view.tokens})"
    while (up := gm.read(f"{names}[state.view.turn.token].name")) != name:
        gm.expect("#actions").to_contain_text(f"{up}’s turn")
        gm.click("End turn")
        gm.until(f"{names}[state.view.turn.token].name !== {up!r}")


@pytest.mark.journey
@pytest.mark.quick
def test_a_flyer_a_split_party_and_a_push_off_the_roof_into_a_fire(server, new_screen):
    gm = new_screen().start_table(server.url)
    gm.tool("terrain")
    paint(gm, "Height", (12, 1), (26, 4))
    gm.tool("room")
    gm.drag((16.0, 7.0), (21.0, 12.0))
    gm.until("Object.keys(state.view.walls).length")
    gm.tool("door")
    gm.tap((18.5, 12.0))
    gm.until("Object.values(state.view.walls).some(({kind}) => kind === 'door')")
    gm.tool("area")
    gm.click("Fire", role="radio")
    gm.tap((22, 9))
    gm.click("Place Fire")
    gm.until("Object.keys(state.view.areas).length")
    gm.tool("token")
    add(gm, "Knight", (18, 9), "the next to join")
    add(gm, "Ranger", (14, 12), "the next to join")
    add(gm, "Harpy", (14, 3), gait="flying")
    gm.tool("stairs")
    gm.tap((18, 9))
    on("Upper floor", gm)
    gm.tool("terrain")
    paint(gm, "Planks", (16, 7), (20, 11))
    gm.tool("token")
    add(gm, "Bandit", (20, 9))
    gm.tool("select")
    gm.click("Scene 1")
    on("Scene 1", gm)
    assert gm.clicks < 30

    link = gm.invite()
    ana, ben = new_screen().join(link, "Ana"), new_screen(TABLET).join(link, "Ben")
    gm.click("Start the fight")
    gm.until("state.view.turn")

    # Off the cliff in level flight, which leaves it 20 ft above the ground.
    turn_of(gm, "Harpy")
    gm.drag((14, 3), (14, 9))
    ben.token_is("Harpy", at=[14, 9], altitude_ft=20, height_ft=20)
    ben.sees("▲ 20 ft")
    turn_of(gm, "Ranger")
    ben.drag((14, 12), (14, 10))
    gm.token_is("Ranger", at=[14, 10])
    ben.click("Attack")
    ben.tap((14, 9))
    ben.expect("#target").to_contain_text("20 ft away")
    ben.tool("select")
    turn_of(gm, "Harpy")
    for _ in range(3):
        gm.click("Lower")
    gm.click("Fly")
    ben.token_is("Harpy", altitude_ft=5)
    turn_of(gm, "Ranger")
    use(ben, "Attack", on=(14, 9), faces="15")
    gm.expect("#log").to_contain_text("Ranger attacks Harpy")

    turn_of(gm, "Knight")
    assert "Bandit" not in "".join(ana.traffic)
    ana.click("Take the stairs up")
    on("Upper floor", ana, gm)
    on("Scene 1", ben)
    ana.drag((18, 9), (19, 9))
    ana.token_is("Knight", at=[19, 9], move_points_left=4)
    ana.click("More")
    ana.click("Push…")
    ana.hover((20, 9))
    ana.sees("⚠ falls 10 ft")
    ana.tap((20, 9))
    gm.press(gm.page.get_by_role("button", name="It works"))
    ben.token_is("Bandit", at=[21, 9], height_ft=0)
    gm.expect("#log").to_contain_text("Bandit falls 10 ft")
    ben.expect("#log").to_contain_text("Bandit is caught by Fire")
