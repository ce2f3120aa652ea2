"""The map tools and the Scenes tab, worked as a GM in a hurry works them."""

import pytest

from tests.browser.mapping import CAVE, drop, new_scene
from tests.support.uploads import uvtt


def do(screen, **command):
    send = "(command) => import('/static/js/core/link.js').then(({send}) => send(command))"
    return screen.page.evaluate(send, command)["result"]


@pytest.fixture
def gm(server, new_screen):
    return new_screen().start_table(server.url)


def test_bring_here_takes_one_player_to_the_place_that_the_gm_points_at(demo, new_screen):
    gm, ana = demo
    ben = new_screen().join(gm.invite(), "Ben")
    stood = ana.token("Mira")["at"]
    new_scene(gm, "Vault")
    gm.page.get_by_label("Players bring their tokens").press("Enter")
    gm.click("Bring Ana here")
    gm.expect("#hint").to_contain_text("where they arrive")
    ana.expect("#scene-name").to_have_text("Courtyard")
    gm.tap((21, 5))
    ana.token_is("Mira", at=[21, 5])
    ben.until("!Object.values(state.view.tokens).some(({name}) => name === 'Mira')")
    assert "Vault" not in "".join(ben.traffic)

    gm.click("Look at Courtyard")
    gm.click("Bring Ana here")
    ben.token_is("Mira", at=stood)

    new_scene(gm, "Pit")
    gm.click("Look at Courtyard")
    gm.expect("#scene-name").to_have_text("Courtyard")
    gm.tap(tuple(stood))
    gm.page.get_by_label("Mira to").select_option(label="Pit")
    gm.click("Send")
    gm.expect("#hint").to_contain_text("where they arrive")
    gm.tap((12, 3))
    gm.token_is("Mira", at=[12, 3])


def test_a_picture_moves_only_when_the_gm_means_to_align_it(gm):
    drop(gm, (5, 5), "halls.dd2vtt", uvtt(CAVE), "")
    gm.expect("#scene-name").to_have_text("halls")
    halls = gm.view["scene"]
    drop(gm, (5, 5), "cave.png", CAVE)
    gm.expect("#upload").to_contain_text("only a guess")
    gm.expect("#aligning").to_be_visible()
    count = gm.page.get_by_label("Or drag over this many")
    count.fill("")
    gm.drag((15.0, 8.0), (17.4, 10.4))
    gm.expect("body").to_contain_text("Or drag over this many: type a whole number from 1 to 500.")
    count.fill("3")
    gm.drag((15.2, 8.2), (17.6, 10.6))
    gm.expect("#upload").to_be_empty()
    aligned = gm.view["seq"]
    count.fill("5")
    count.press("Enter")
    gm.expect("#hint").to_contain_text("5 × 5")

    gm.click("Scenes", role="tab")
    gm.click("Look at halls")
    gm.expect("#realign").to_be_visible()
    camera = gm.read("state.camera.x")
    gm.drag((7.0, 2.0), (9.0, 4.0))
    assert gm.read("state.camera.x") != camera
    gm.click("Show the name to players")
    gm.expect("#file-name").to_have_count(0)
    assert (gm.view["seq"], gm.view["scene"]["backdrop"]) == (aligned + 2, halls["backdrop"])
    gm.click("Align the grid again")
    gm.expect("#aligning").to_be_visible()


def test_a_number_that_cannot_be_read_is_refused_by_name(gm):
    def refused(tool, label, keys, message, deed=lambda: gm.drag((14.1, 5.1), (16.1, 5.1))):
        field = gm.page.locator(f"[data-options={tool}]").get_by_label(label)
        field.fill("")
        field.press_sequentially(keys)
        deed()
        gm.expect("body").to_contain_text(f"{label}: type {message}.")

    before = gm.view["seq"]
    gm.tool("wall")
    refused("wall", "Durability", "1e", "a whole number from 1 to 100000")
    gm.tool("terrain")
    gm.page.locator("label:has([aria-label=Slope])").click()
    refused("terrain", "Grade (%)", "", "a whole number from 0 to 10000")
    gm.tool("place")
    gm.click("Light", "radio")
    refused("place", "Range (ft)", "", "a distance from 0.1 to 600 ft")
    gm.tool("arrange")
    gm.page.get_by_text("Resize the map").click()
    refused("arrange", "Left", "1.5", "a whole number", lambda: gm.click("Resize"))
    do(gm, type="say", text="Done")
    assert gm.view["seq"] == before + 1


def test_the_eraser_takes_a_table_and_leaves_the_planks(gm):
    do(gm, type="paint", cells=[[14, 5], [15, 5]], features=["planks"])
    do(gm, type="paint", cells=[[14, 5]], features=["low_obstacle"], look="table", layer=True)
    gm.tool("erase")
    gm.drag((14, 5), (15, 5))
    gm.until("Object.values(state.view.terrain).flat().length === 1")
    [[patch]] = gm.view["terrain"].values()
    assert patch == {"features": ["planks"], "cells": [[14, 5], [15, 5]]}


def test_a_new_trap_does_not_take_the_text_of_one_that_was_looked_at(gm):
    do(gm, type="add_trap", cells=[[14, 5]], text="Darts")
    gm.tool("place")
    gm.tap((14, 5))
    gm.expect("[data-kind=trap] textarea").to_have_value("Darts")
    gm.tap((18, 8))
    gm.until("Object.keys(state.view.traps).length === 2")
    assert [trap["text"] for trap in gm.view["traps"].values()].count("Darts") == 1


def test_an_arrow_key_does_not_lift_the_fog(gm):
    gm.tool("fog")
    gm.click("By sight", "radio")
    gm.until("state.view.scene.fog === 'sight'")
    gm.page.keyboard.press("ArrowRight")
    gm.expect("[name=fog][value=off]").to_be_focused()
    gm.expect("[name=fog][value=sight]").to_be_checked()
    gm.page.keyboard.press("Space")
    gm.until("state.view.scene.fog === 'off'")
