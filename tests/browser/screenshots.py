"""Makes the manual's pictures: .venv/bin/python -m tests.browser.screenshots [name ...]"""

import sys
import tempfile
from typing import get_args

import pyvips
from playwright.sync_api import sync_playwright

from combat.generators.generating import MapKind
from tests.browser import planning
from tests.browser.arena import counter_with, run_until, target, with_clock_stopped
from tests.browser.fighting import TORVALD, TROLL, WITCH, attack, confirm, pass_turns, use
from tests.browser.ford import SIZE, draw_ford
from tests.browser.screen import PHONE, Screen, launch
from tests.browser.shared_screen import spectator_link, switch_on
from tests.browser.steps import open_replay, send
from tests.support.clients import Seat
from tests.support.server import ROOT, Server


def picture_of(screen):
    return screen.page.screenshot(animations="disabled", scale="css")


def fireball(server, browser):
    gm = Screen(browser).start_demo(server.url)
    link = gm.invite()
    player = Screen(browser).join(link, "Ana")
    Screen(browser).join(link, "Ben")
    player.drag((4, 7), (8, 6))
    player.click("Frost ray")
    player.tap((15, 9))
    player.expect("#target").to_contain_text("to hit")
    player.tap((15, 9))
    player.expect("#log").to_contain_text("attacks")
    gm.click("More")
    gm.click("Waive limits")
    player.token_is("Mira", waived=True)
    player.click("Fireball · 20 ft")
    player.tap((15, 7))
    player.sees("15 ft out · +1")
    return picture_of(player)


def draw_crypt(do):
    do("configure", name="The Salt Crypt", scene_name="Lower halls")
    do("resize_scene", right=-3)
    do("set_base", base="rock")
    do("add_room", points=[[1, 12], [7, 18]], floor="planks")
    do("add_room", points=[[1, 1], [8, 8]], shape="round", floor="tiles")
    do("add_room", points=[[12, 4], [25, 15]])
    do("add_room", points=[[17, 16], [24, 19]])
    do("add_corridor", points=[[4, 12], [4, 7]])
    do("add_corridor", points=[[4, 9], [12, 9]])
    do("add_corridor", points=[[7, 4], [9, 4], [9, 2], [15, 2], [15, 4]])
    do("add_corridor", points=[[6, 16], [14, 16], [14, 14]])
    do("add_corridor", points=[[20, 14], [20, 16]])
    do("paint_box", corners=[[3, 3], [5, 5]], features=["water_knee"], layer=True)
    do("paint_box", corners=[[21, 8], [24, 10]], features=["carpet"])
    pillars = [[x, y] for x in (15, 18, 21) for y in (6, 12)]
    do("paint", cells=pillars, features=["obstacle"], look="pillar", layer=True)
    crates = [[1, 12], [2, 12], [1, 13], [6, 17]]
    do("paint", cells=crates, features=["low_obstacle"], look="crate", layer=True)
    do("paint_box", corners=[[1, 16], [2, 17]], features=["stairs"], layer=True)
    for door in ([[15, 4], [16, 4]], [[7, 16], [7, 17]], [[20, 15], [21, 15]]):
        do("add_opening", points=door)
    return do("add_opening", points=[[12, 9], [12, 10]])["id"]


def crypt(server, browser):
    gm = Screen(browser).start_table(server.url)

    def do(type, **fields):
        return send(gm, type, **fields)

    door = draw_crypt(do)
    do("configure", fog="sight", lighting="dark")
    for at in ([24.5, 4.5], [24.5, 14.5]):
        do("add_light", at=at, kind="magical_light", range_ft=30, bright_ft=15)
    hero = {"unclaimed": True, "darkvision_ft": 60}
    mira = do("add_token", name="Mira", icon="wizard", at=[3, 15], **hero)["id"]
    bram = do("add_token", name="Bram", icon="knight", at=[4, 15], unclaimed=True, light_ft=40)[
        "id"
    ]
    do("add_token", name="Ogre", icon="ogre", size="large", at=[22, 8])
    do("add_token", name="Skeleton", icon="skeleton", at=[19, 8])
    do("add_token", name="Cultist", icon="cultist", at=[19, 11])
    do("add_token", name="Spectre", icon="spectre", at=[20, 17])
    link = gm.invite()
    ana, ben = Screen(browser).join(link, "Ana"), Screen(browser).join(link, "Ben")
    for stop in ([4, 11], [4, 6], [8, 4], [9, 2], [15, 3], [4, 9], [11, 9]):
        send(ben, "move", token=bram, to=stop)
    send(ben, "set_door", wall=door, open=True)
    send(ben, "move", token=bram, to=[16, 9], via=[[14, 5], [14, 13]])
    send(ana, "move", token=mira, to=[13, 9])
    send(ana, "say", text="So that is what was breathing.")
    ana.page.reload()  # so that no walk is still being played
    ana.seated().sees("Ogre")
    ana.page.wait_for_load_state("networkidle")
    return picture_of(ana)


def ridge(server, browser):
    gm = Screen(browser).start_table(server.url)

    def do(type, **fields):
        return send(gm, type, **fields)

    def hill(x, y, wide, high):
        cells = ((a, b) for a in range(22) for b in range(16))
        return [[a, b] for a, b in cells if ((a - x) / wide) ** 2 + ((b - y) / high) ** 2 < 1]

    do("configure", name="Thursday night", scene_name="The ridge")
    do("resize_scene", right=-8, bottom=-4)
    do("set_height", cells=hill(16, 0, 10.5, 6.6), feet=20)
    do("set_height", cells=hill(21, 0, 4.5, 3.2), feet=35)
    do("set_height", cells=hill(1, 15, 4.6, 3.3), feet=5)
    do("paint", cells=[[x, y] for x in range(22) for y in (9, 10)], features=["road"], layer=True)
    do("paint", cells=[[10, 5], [10, 6]], features=["stairs"], layer=True)
    trees = [[2, 2], [3, 4], [8, 1], [19, 14], [8, 14]]
    do("paint", cells=trees, features=["obstacle"], look="tree", layer=True)
    kinds = do("area_kinds")["kinds"]
    do(
        "add_area",
        name="Web",
        shape="cube",
        centre=[13, 10],
        radius_ft=20,
        effect=kinds["web"]["effect"],
    )
    do("add_area", name="Fire", centre=[7, 9], radius_ft=5, effect=kinds["fire"]["effect"])
    do("add_token", name="Goblin", icon="goblin", at=[14, 4], count=4, initiative=9)
    do("add_token", name="Wolf", icon="wolf", at=[13, 10], initiative=8)
    flying = {"gait": "fly", "altitude_ft": 30, "size": "large", "initiative": 7}
    do("add_token", name="Harpy", icon="harpy", at=[18, 8], **flying)
    do("add_token", name="Mira", icon="wizard", at=[3, 8], unclaimed=True, initiative=20)
    do("start_combat")
    ana = Screen(browser).join(gm.invite(), "Ana")
    ana.drag((3, 8), (7, 9), drop=False)
    ana.sees("4 of 6 · enters ⚠ Fire")
    ana.rest()
    return picture_of(ana)


def ford(server, browser):
    """Drawn with the tools, and then a fight on it."""
    seat = Seat.at_new_table(server, rules="fifth", name="Thursday night", **SIZE)
    gm = Screen(browser).sit(seat)
    draw_ford(gm)
    seat.do("configure", scene_name="The ford")
    heroes = ("Mira", "wizard", (10, 4), 20), ("Brann", "paladin", (10, 10), 14)
    for name, hero_class, at, first in (*heroes, ("Sel", "rogue", (12, 12), 22)):
        seat.do("add_hero", name=name, level=5, at=at, initiative=first, **{"class": hero_class})
    seat.do("place_creature", name="Goblin Warrior", at=(15, 4), count=7, initiative=17)
    wolves = seat.do("place_creature", name="Wolf", at=(11, 11), initiative=8)["ids"]
    wolves += seat.do("place_creature", name="Wolf", at=(14, 11), initiative=8)["ids"]
    seat.do("damage", token=wolves[0], amount=6)
    seat.do("add_condition", token=wolves[0], name="Prone")
    dragon = seat.do("place_creature", name="Young Red Dragon", at=(19, 8), initiative=10)["id"]
    seat.do("place", token=dragon, to=(19, 8), altitude_ft=30)
    seat.do("start_combat")
    seat.do("end_turn")
    gm.reload()
    gm.click("Spells")
    gm.click("Fireball")
    gm.click("Sheet", "tab")
    gm.tap((16.1, 4.1))
    gm.expect("#target").to_contain_text("to save")
    gm.rest()
    return picture_of(gm)


def generated(server, browser):
    """One of each kind, with nothing over it."""
    seat = Seat.at_new_table(server)
    gm = Screen(browser).sit(seat)
    gm.page.locator("#stage > :not(canvas)").evaluate_all(
        "(all) => all.forEach((each) => each.style.setProperty('display', 'none', 'important'))"
    )
    maps = []
    for kind in get_args(MapKind):
        seat.do("generate_map", kind=kind, seed=1)
        gm.until(f"state.view.scene.id === {seat.view()['scene']['id']!r}")
        gm.rest()
        shot = pyvips.Image.new_from_buffer(gm.page.locator("#mat").screenshot(), "")
        maps.append(shot.resize(0.66))
    return pyvips.Image.arrayjoin(maps, across=3).write_to_buffer(".png")


def teamwork(server, browser):
    gm = Screen(browser)
    gm.page.goto(server.url)
    gm.click("Try the demo with FFd6 rules")
    link = gm.seated().invite()
    ana, ben = Screen(browser).join(link, "Ana"), Screen(browser).join(link, "Ben")
    use(ana, "Teamwork", on=TROLL, faces="4 6")
    ana.click("End the turn, so that your partners can join in")
    ben.click("Join the attack on Bell Troll")
    confirm(ben, "2 4")
    ben.click("End turn")
    pass_turns(gm, "Bell Troll")
    gm.expect("#actions .about strong").to_have_text("Reed Witch")
    use(gm, "Magic", "Undertow", on=TORVALD)
    gm.click("End turn")
    pass_turns(gm, "Belfry Harpy", "Rat Tide")
    ana.expect("#turns .round").to_have_text("Round 2 · heroes")
    ana.click("Maneuvers")
    ana.click("Shove")
    ana.tap(WITCH)
    ana.expect("#target").to_contain_text("to win")
    return picture_of(ana)


def fifth(server, browser):
    gm = Screen(browser)
    gm.page.goto(server.url)
    gm.click("Try the demo with Fifth edition rules")
    gm.seated().click("Spells")
    gm.click("Fireball")
    gm.click("Sheet", "tab")
    gm.expect("#stat-block").to_contain_text("Level 5 wizard")
    gm.tap((15.9, 6.9))
    gm.expect("#target").to_contain_text("to save")
    return picture_of(gm)


def duel(server, browser):
    gm = Screen(browser)
    gm.page.goto(server.url)
    gm.click("Try the demo with Duel rules")
    link = gm.seated().invite()
    ana, ben = Screen(browser).join(link, "Ana"), Screen(browser).join(link, "Ben")
    target(ana, (15, 7))
    planning.lay_move(ana, (14, 7))
    planning.lay(ana, "Cleave")
    planning.lay_if(ana, "Attack", "Dodge")
    planning.lock(ana)
    planning.lay(gm, "Attack")
    with_clock_stopped(ben)
    counter_with(gm, "Attack")
    ben.until("state.revealing")
    run_until(ben, "#reveal", "uses Cleave")
    ben.page.clock.run_for(600)
    return picture_of(ben)


def phones(server, browser):
    """Three moments of a turn, side by side."""
    gm = Screen(browser).start_demo(server.url)
    link = gm.invite()
    ana, ben = Screen(browser, PHONE).join(link, "Ana"), Screen(browser, PHONE).join(link, "Ben")
    ana.drag((4, 7), (6, 7), (8, 6), drop=False)
    ana.sees("4 of 6")
    moments = [picture_of(ana)]
    ana.touch("End")
    gm.token_is("Mira", at=[8, 6])
    ana.click("Frost ray")
    ana.tap((15, 9))
    ana.expect("#target").to_contain_text("to hit")
    ana.rest()
    moments.append(picture_of(ana))
    confirm(ana, "18 4 6")
    ana.click("End turn")
    gm.expect("#actions").to_contain_text("Ogre’s turn")
    attack(gm, "Attack", (13, 7), "14", "65%")
    ben.expect("#prompts .yours").to_be_visible()
    ben.rest()
    row = [pyvips.Image.new_from_buffer(each, "") for each in (*moments, picture_of(ben))]
    return pyvips.Image.arrayjoin(row, shim=24, background=255).write_to_buffer(".png")


def first_blows(gm, ana):
    ana.drag((4, 7), (8, 6))
    gm.token_is("Mira", at=[8, 6])
    ana.click("Frost ray")
    ana.tap((15, 9))
    confirm(ana, "18 4 6")
    ana.click("End turn")
    gm.expect("#actions").to_contain_text("Ogre’s turn")


def shared_screen(server, browser):
    gm = Screen(browser).start_demo(server.url)
    tv = switch_on(
        Screen(browser, {"viewport": {"width": 1440, "height": 810}}), spectator_link(gm)
    )
    first_blows(gm, Screen(browser).join(gm.invite(), "Ana"))
    tv.expect(".zoom").to_have_css("opacity", "0")
    tv.rest()
    return picture_of(tv)


def replay(server, browser):
    gm = Screen(browser).start_demo(server.url)
    first_blows(gm, Screen(browser).join(gm.invite(), "Ana"))
    for _ in range(3):
        send(gm, "end_turn")
    open_replay(gm)
    for _ in range(3):
        gm.click("Previous turn")
    gm.rest()
    return picture_of(gm)


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as p:
        browser = launch(p)
        scenes = {"table": fireball, "fog": crypt, "ffd6": teamwork, "duel": duel, "fifth": fifth}
        scenes |= {"phones": phones, "shared": shared_screen, "replay": replay, "ridge": ridge}
        scenes |= {"ford": ford, "generated": generated}
        for name in sys.argv[1:] or scenes:
            picture = pyvips.Image.new_from_buffer(scenes[name](server, browser), "")
            # A painted map makes a PNG of over a megabyte.
            picture.webpsave(
                str(ROOT / "docs" / "pictures" / f"{name}.webp"), Q=90, smart_subsample=True
            )
            for context in browser.contexts:
                context.close()


if __name__ == "__main__":
    main()
