"""A crowd stays readable."""

from math import hypot

import pytest
from shapely import LineString, Point

from tests.browser.any_game.field import MIRA
from tests.browser.screen import DESKTOP, PHONE

CROWD = [(x, y) for x in range(7, 12) for y in range(7, 11) if (x, y) != (9, 8)]
NAMED = {"Mira", "Giant bat", "Goblin 6"}
LABELS = "import('/static/js/draw/labels.js').then(({placed}) => placed)"
DISCS = """import('/static/js/sdk.js').then(({middle, radiusOf}) =>
    Object.values(state.view.tokens).map((token) => [...middle(token), radiusOf(token)]))"""
COLOURS = """import('/static/js/draw/token_colours.js').then(({colourOf}) =>
    Object.fromEntries(Object.values(state.view.tokens).map((it) => [it.name, colourOf(it)])))"""


def clear_labels(screen, *more_discs):
    """The words on the mat, once it is shown that none of them lies on a token."""
    labels, discs = screen.read(LABELS), [*screen.read(DISCS), *more_discs]
    for label in labels:
        (left, top), (right, bottom) = label["box"]
        for x, y, radius in discs:
            gap = hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom))
            assert gap >= radius, label
        if label["text"] in NAMED and (line := label.get("leader")):
            crossed = (LineString(line).distance(Point(x, y)) < r - 0.01 for x, y, r in discs)
            assert not any(crossed), label
    return {label["text"] for label in labels}


@pytest.mark.parametrize(("device", "grid"), [(DESKTOP, "square"), (PHONE, "hex_pointy")])
def test_no_label_covers_a_token(new_field, device, grid):
    field = new_field(grid=grid)
    do, goblins = field.gm.do, field.goblins(*CROWD)
    field.gm.add_token("Giant bat", (9, 8), gait="fly", altitude_ft=10)
    do("add_area", shape="cube", centre=(9, 8), radius_ft=15, name="Web", effect={"cost": 1})
    do("add_condition", token=goblins[5], name="Prone")
    do("start_combat")
    ana = field.screen(field.ana, device)
    ana.click("Carry on")
    ana.sees("Web")
    assert {"Mira", "Web"} <= clear_labels(ana)
    ana.tap((9, 8))
    ana.sees("Giant bat")
    assert {"Mira", "Giant bat"} <= clear_labels(ana)
    ana.sees("▲10")
    ana.tap(CROWD[5])
    ana.sees("Goblin 6")
    assert "Prone" in clear_labels(ana)
    assert "Goblin 7" not in clear_labels(ana)
    ana.drag(MIRA, (9, 6), drop=False)
    ana.sees("1 of 6")
    assert "1 of 6" in clear_labels(ana)


def test_each_hero_and_each_kind_has_one_colour_on_every_screen(field):
    field.gm.add_token("Brann", (3, 3), owner=field.gm.invite_player("Ben").seat, icon="wizard")
    field.goblins((5, 5), (6, 5))
    field.gm.add_token("Wolf", (7, 5), icon="wolf")
    field.hero("Owl", (3, 5), icon="wizard")
    field.gm.add_token("Zombie", (3, 7), icon="zombie")
    field.gm.add_token("Ghoul", (4, 7), icon="zombie")
    field.gm.add_token("Lurker", (9, 9), hidden=True)
    told, known = (field.screen(seat).read(COLOURS) for seat in (field.gm, field.ana))
    assert known == {name: colour for name, colour in told.items() if name != "Lurker"}
    assert known["Goblin 1"] == known["Goblin 2"]
    assert len(set(known.values())) == 7
    hues = {name: int(colour[4:].split()[0]) for name, colour in known.items()}
    for one, other in (("Mira", "Owl"), ("Mira", "Brann"), ("Zombie", "Ghoul")):
        assert 30 <= (hues[one] - hues[other]) % 360 <= 330


def test_on_a_phone_a_panel_that_opens_leaves_the_acting_token_in_sight(field):
    field.gm.do("start_combat")
    ana = field.screen(field.ana, PHONE)
    ana.expect("#actions").to_contain_text("End turn")
    ana.swipe((40, 200), (40, 240), (40, 280))
    ana.click("Sheet", role="tab")
    tappable = "({isTappable}) => isTappable([8.5, 6.5]) && isTappable([8.5, 6.9])"
    ana.expect("[data-panel=sheet]").to_be_visible()
    ana.until(f"import('/static/js/core/camera.js').then({tappable})")


def test_on_a_phone_a_panel_leaves_an_acting_monster_in_sight(field):
    field.gm.add_token("Ogre", (8, 11), initiative=30)
    field.gm.do("start_combat")
    ana = field.screen(field.ana, PHONE)
    ana.click("Sheet", role="tab")
    ana.expect("[data-panel=sheet]").to_be_visible()
    ana.rest()
    ana.until("import('/static/js/core/camera.js').then(({isTappable}) => isTappable([8.5, 11.5]))")


def test_a_phone_closes_in_on_a_hero_that_is_given_later(field):
    ben = field.gm.invite_player("Ben")
    phone = field.screen(ben, PHONE)
    assert phone.read("state.camera.scale") < 24
    field.gm.add_token("Brann", (20, 12), owner=ben.seat)
    phone.until("state.camera.scale === 40")
    phone.until("import('/static/js/core/camera.js').then((it) => it.isTappable([20.5, 12.5]))")
