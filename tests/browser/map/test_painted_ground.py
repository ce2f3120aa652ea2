"""The map looks painted, and still shows the cells that the rules see."""

from itertools import product
from random import Random

import pytest

from tests.support.clients import Seat

GRIDS = ("square", "hex_pointy", "hex_flat")
CELLS = list(product(range(24), range(16)))

_PAINTED = """async (given) => {
    const use = (name) => import(`/static/js/${name}.js`);
    const [{centre}, {canvas, screenBox}, {drawMap}, {paintMap}, {newPen, setUp}, {state}] =
        await Promise.all(['core/grid', 'core/camera', 'draw/map/layer', 'draw/map/paint',
            'draw/pen', 'core/state'].map(use));
    %s
}"""
# The colour at each point, of the map with no grid or veil.
COLOURS = (
    _PAINTED
    % """const pen = newPen(1100);
    setUp(pen, 40, [0, 0]);
    paintMap(pen, [[0, 0], [27, 27]], {grid: false});
    const {data} = pen.getImageData(0, 0, 1100, 1100);
    return given.points.map((point) => {
        const [x, y] = (given.cells ? centre(point) : point).map((at) => Math.floor(at * 40));
        return [...data.subarray(4 * (y * 1100 + x)).slice(0, 3)];
    });"""
)
# How many samples differ between the squares that are kept and the map painted afresh.
STALE = (
    _PAINTED
    % """const {x, y, scale} = state.camera;
    const [kept, fresh] = [0, 1].map(() => newPen(canvas.width, canvas.height));
    setUp(fresh, scale, [Math.round(x * scale), Math.round(y * scale)]);
    drawMap(kept);
    paintMap(fresh, screenBox());
    const {width, height} = canvas;
    const [a, b] = [kept, fresh].map((pen) => pen.getImageData(0, 0, width, height).data);
    return a.filter((value, index) => Math.abs(value - b[index]) > 50).length;"""
)


def caught_up(screen, seat):
    screen.until(f"state.view.seq === {seat.view()['seq']}")
    screen.rest()


def colours(screen, points, cells=False):
    return screen.page.evaluate(COLOURS, {"points": points, "cells": cells})


def kind_of(colour):
    red, green, blue = colour
    return "water" if blue > red + 10 else "grass" if green > red else "road"


@pytest.mark.parametrize("grid", GRIDS)
def test_a_cells_centre_shows_its_true_terrain(server, new_screen, grid):
    """A chequerboard, lone cells, lone holes, and cells at random."""
    random = Random(1)

    def painted(x, y):
        patterns = (x + y) % 2, x % 3 == y % 3 == 1, not x % 3 == y % 3 == 1, random.random() < 0.5
        return patterns[x // 6]

    truth = {c: ("water" if c[1] < 8 else "road") if painted(*c) else "grass" for c in CELLS}
    gm = Seat.at_new_table(server, grid=grid)
    for kind, feature in ("water", "water_waist"), ("road", "road"):
        gm.do("paint", features=[feature], cells=[c for c in CELLS if truth[c] == kind])
    screen = new_screen().sit(gm)
    screen.rest()
    shown = dict(zip(CELLS, map(kind_of, colours(screen, CELLS, cells=True)), strict=True))
    assert shown == truth


def test_a_shallow_diagonal_has_no_steps(server, new_screen):
    gm = Seat.at_new_table(server)
    gm.do("paint", features=["water_waist"], cells=[(x, y) for x, y in CELLS if y > 3 + x // 3])
    screen = new_screen().sit(gm)
    screen.rest()
    points = list(product((x / 4 for x in range(16, 80)), (y / 20 for y in range(40, 260))))
    wet = [p for p, c in zip(points, colours(screen, points), strict=True) if kind_of(c) == "water"]
    bank = list(dict(reversed(wet)).values())
    assert len(bank) == 64
    assert max(abs(bank[at] - bank[at + 1]) for at in range(63)) < 0.35  # a step would be 1


def test_a_shore_is_drawn_only_where_a_player_knows_of_one(server, new_screen):
    gm = Seat.at_new_table(server)
    gm.do("paint_box", features=["water_waist"], corners=[[2, 2], [9, 14]])
    gm.do("configure", fog="manual")
    gm.do("reveal", cells=[(x, y) for x, y in CELLS if x < 10])
    ana = gm.invite_player("Ana")
    screen = new_screen().sit(ana)
    screen.rest()
    edge, middle = ([[x, y + 0.02] for y in range(5, 12)] for x in (9.9, 6))
    deepest = max(red for red, _, _ in colours(screen, middle))
    assert sorted(red for red, _, _ in colours(screen, edge))[3] <= deepest + 10
    gm.do("reveal", cells=[(x, y) for x, y in CELLS if x == 10])
    caught_up(screen, ana)
    assert min(red for red, _, _ in colours(screen, edge)) > deepest + 20


@pytest.mark.parametrize(("grid", "base"), [("square", "field"), ("hex_flat", "rock")])
def test_strokes_leave_nothing_stale_and_no_seams(server, new_screen, grid, base):
    random = Random(3)
    gm = Seat.at_new_table(server, grid=grid)
    gm.do("set_base", base=base)
    gm.do("set_height", cells=[(x, y) for x, y in CELLS if x + 2 * y < 20], feet=20)
    gm.do("paint_box", features=["earth"], corners=[[2, 2], [20, 14]], layer=True)
    screen = new_screen().sit(gm)
    for feature in "water_knee", "road", "heavy_brush", "planks", "water_shoulder":
        caught_up(screen, gm)
        left, top = random.randrange(4, 9), random.randrange(5, 9)
        cells = [(left + step, top + step // 3 + wide) for step in range(9) for wide in (0, 1)]
        gm.do("paint", features=[feature], cells=cells, layer=True)
    gm.do("set_height", cells=[(10, 5), (11, 5)], feet=20)
    gm.do("add_prop", kind="tree", at=[12, 12])
    caught_up(screen, gm)
    assert screen.page.evaluate(STALE) < 100


def test_a_dab_of_the_brush_repaints_only_the_cells_round_it(server, new_screen):
    """The road beside it keeps its outline."""
    gm = Seat.at_new_table(server)
    gm.do("paint", features=["road"], cells=[(x, 8) for x in range(16)])
    gm.do("paint", features=["water_knee"], cells=[(x, 0) for x in range(16)])
    screen = new_screen().sit(gm)
    screen.rest()
    screen.page.evaluate(
        """() => {
            const {prototype} = CanvasRenderingContext2D, {clearRect} = prototype;
            window.cleared = 0;
            prototype.clearRect = function (x, y, width, height) {
                if (this.canvas.id !== 'mat') cleared += width * height;
                clearRect.call(this, x, y, width, height);
            };
        }"""
    )
    gm.do("paint", features=["water_knee"], cells=[(8, 9)])
    caught_up(screen, gm)
    assert 1 < screen.read("cleared / state.camera.scale ** 2") < 25


def test_the_gm_picks_a_theme_for_everyone_and_undoes_it(server, new_screen):
    gm = Seat.at_new_table(server)
    screen, ana = new_screen().sit(gm), gm.invite_player("Ana")
    screen.tool("terrain")
    screen.click("Desert", "radio")
    screen.until("state.view.scene.theme === 'desert'")
    assert ana.view()["scene"]["theme"] == "desert"
    screen.rest()
    [(red, green, blue)] = colours(screen, [[5.5, 5.5]])
    assert red > green > blue
    screen.click("Undo")
    screen.expect("[data-options=terrain] [name=theme][value=forest]").to_be_checked()


def test_on_hexes_a_players_floor_reaches_the_walls_and_stops_there(server, new_screen):
    gm = Seat.at_new_table(server)
    gm.do("generate_map", kind="tavern", seed=5, size="small", grid="hex_pointy")
    gm.do("configure", lighting="bright")
    gm.do("set_theme", theme="forest")
    [(x, y)] = [note["at"] for note in gm.view()["notes"].values()]
    gm.do("remove_selection", props=list(gm.view()["props"]))
    player = gm.invite_player("Ana")
    gm.do("add_token", name="Cy", at=[int(x), int(y / 0.866)], owner=player.view()["you"]["seat"])
    ana = new_screen().sit(player)
    caught_up(ana, player)
    # The store is 4 cells deep, with its note in the middle.
    along = [x + step / 5 + 0.1 for step in range(-8, 8)]

    def kinds(far):
        points = [(a, y + way * far) for a in along for way in (1, -1)]
        return set(map(kind_of, colours(ana, points)))

    assert (kinds(1.8), kinds(2.35)) == ({"road"}, {"grass"})


def test_leaves_hang_over_a_fence_and_a_campfire_leaves_water_blue(server, new_screen):
    gm = Seat.at_new_table(server)
    gm.do("add_river", points=[[15, -3], [15, 23]])
    gm.do("add_prop", kind="campfire", at=[15, 5])
    gm.do("add_prop", kind="tree", at=[5, 5])
    gm.do("add_fence", points=[[2, 5], [8, 5]])
    seen = colours(new_screen().sit(gm), [(2.5, 5), (5.4, 5), (15, 5.75)])
    assert list(map(kind_of, seen)) == ["road", "grass", "water"]
