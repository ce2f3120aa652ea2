"""A GM and three players, from an empty table to the morning after a restart."""

import re

import pytest

from tests.browser.fighting import end_turn, enter_dice
from tests.browser.journeys.hall import DEN, DOOR, add_token, hall_file
from tests.browser.mapping import new_scene, stroke
from tests.browser.screen import PHONE, TABLET
from tests.browser.steps import open_replay


def say(screen, text):
    screen.page.get_by_label("Chat").fill(text)
    screen.page.keyboard.press("Enter")


def was_sent(screen, *words):
    return [word for word in words if any(word in frame for frame in screen.traffic)]


def prepare_the_hall(gm):
    gm.tool("map")
    with gm.page.expect_file_chooser() as chooser:
        gm.click("Choose a picture or map file")
    chooser.value.set_files(hall_file() | {"name": "ambush.dd2vtt"})
    gm.until("state.view.scene.backdrop")
    gm.tool("room")
    stroke(gm, (10, 4), (15, 8))
    gm.tool("door")
    stroke(gm, DOOR)
    add_token(gm, "Ogre", DEN)


@pytest.mark.journey
@pytest.mark.quick
def test_a_group_gets_through_an_evening(own_server, new_screen):
    gm = new_screen().start_table(own_server.url)
    prepare_the_hall(gm)
    link = gm.invite()
    ana, ben = new_screen().join(link, "Ana"), new_screen(TABLET).join(link, "Ben")
    cy = new_screen(PHONE).join(link, "Cy")
    for player, hero, cell in ((ana, "Mira", (7, 6)), (ben, "Brann", (6, 5)), (cy, "Sel", (4, 8))):
        add_token(gm, hero, cell, player.view["you"]["seat"])
        player.token_is(hero, side="heroes")
    gm.tool("select")

    # Cy slips off to the cellar.
    new_scene(gm, "Cellar")
    gm.click("Bring Cy here")
    gm.expect("#hint").to_contain_text("where they arrive")
    gm.tap((21, 5))
    cy.token_is("Sel", at=[21, 5])
    say(gm, "/w cy A trapdoor creaks")
    say(ana, "/w Ben Cy is the traitor")
    ben.expect("#log").to_contain_text("Ana whispers to Ben: Cy is the traitor")
    cy.expect("#log").to_contain_text("A trapdoor creaks")
    gm.click("Scenes", "tab")
    gm.click("Look at ambush")

    # The others find the ogre.
    ana.drag((7, 6), (9, 6))
    ben.token_is("Mira", at=[9, 6])
    assert was_sent(ana, "Ogre") == was_sent(ben, "Ogre") == []
    ana.tap(DOOR)
    ben.token_is("Ogre", at=list(DEN))
    script = gm.as_script()
    for name, initiative in (("Mira", 20), ("Ogre", 10), ("Brann", 5)):
        script.do("edit_token", token=gm.id_of(name), initiative=initiative, hp=10)
    gm.click("Start the fight")

    def mira_strikes(damage):
        ana.expect("#banner").to_have_text("Your turn: Mira")
        ana.click("Attack")
        ana.tap(DEN)
        enter_dice(ana, "#target", f"18 {damage}")
        ana.press(ana.page.locator("#target").get_by_role("button", name=re.compile("^Attack")))
        gm.token_is("Ogre", hp=10 - damage)

    ana.expect("#banner").to_have_text("Your turn: Mira")
    ana.drag((9, 6), (12, 6))
    gm.token_is("Mira", at=[12, 6])
    mira_strikes(3)
    gm.click("Undo any")
    gm.token_is("Ogre", hp=10)
    ana.expect("#log .struck").to_contain_text(["Mira attacks Ogre"])
    mira_strikes(4)
    end_turn(ana, "Mira")
    end_turn(gm, "Ogre")
    ben.expect("#banner").to_have_text("Your turn: Brann")

    gm.page.on("dialog", lambda question: question.type == "confirm" and question.accept())
    gm.click("Log", "tab")
    open_replay(gm)
    for turn in ("Ogre", "Mira"):
        gm.click("Previous turn")
        gm.expect("#moment").to_contain_text(f"Round 1 · {turn}")
    gm.click("Rewind to this turn")
    ben.token_is("Mira", at=[9, 6])
    gm.seated().token_is("Ogre", hp=10)

    own_server.restart()
    ben.reload()
    ana.until("state.link === 'up'")
    ana.drag((9, 6), (12, 6))
    ben.token_is("Mira", at=[12, 6])
    mira_strikes(6)
    cy.click("Log", "tab")
    say(cy, "Is anyone there?")
    ben.expect("#log").to_contain_text("Cy Is anyone there?")

    assert cy.token("Sel")["at"] == [21, 5]
    assert was_sent(cy, "Ogre", "traitor", "ambush", "trapdoor") == ["trapdoor"]
    for player in (ana, ben):
        assert was_sent(player, "Cellar", "trapdoor", "ambush", "traitor") == ["traitor"]
    assert was_sent(gm, "traitor") == []
