"""Sight and memory against a plain, exact reference: a disc, less the shadow of each wall.

What is sent may miss a sliver at an edge, and never shows what is hidden.
"""

import zlib
from base64 import b64decode
from itertools import pairwise
from math import cos, dist, radians, sin
from random import Random

import numpy as np
import pytest
import shapely

from combat.mat.geometry.polygons import whole_map
from combat.table.indexes.mats import grid_of
from combat.table.state.light_kinds import LIGHT_KINDS
from tests.support.game import Game
from tests.support.sweeps import sweep
from tests.support.two_rooms import region, walls

SIDE = 22
# Points are sent to a hundredth of a cell, and bits are an eighth. Two slivers may lie together.
ROUNDED, SLIVER = 0.012, 0.5


def shadow(at, a, b):
    ends = [a, ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), b]
    far = [
        [c + (p - c) * 1e4 / dist(at, end) for c, p in zip(at, end, strict=True)] for end in ends
    ]
    return shapely.MultiPoint([a, b, *far]).convex_hull


class Reference:
    def __init__(self, game):
        self.state, self.scene = game.state, game.gm.vantage.scene
        self.grid = grid_of(self.scene)
        tall = (w for w in self.state.walls.values() if w.kind != "window" and not w.open)
        self.lines = [line for wall in tall for line in pairwise(wall.points)]
        chunks = self.state.terrain.values()
        cells = [cell for chunk in chunks for cell, ground in chunk.cells.items() if ground.tall]
        self.obstacles = [shapely.Polygon(self.grid.corners(cell)) for cell in cells]
        self.placed = [self.lamp(it.at, it.range_ft, it) for it in self.state.lights.values()]

    def reach(self, at, feet, screens=()):
        """What stands in the way is itself seen."""
        hidden = [shadow(at, *line) for line in self.lines]
        for shape in (*self.obstacles, *screens):
            ring = shapely.orient_polygons(shape).exterior.coords
            far = (side for side in pairwise(ring) if shapely.LinearRing([at, *side]).is_ccw)
            hidden += [shadow(at, *side) for side in far]
        disc = shapely.Point(at).buffer(feet / 5 + 0.5, quad_segs=12)
        return (disc & whole_map(self.grid)) - shapely.union_all(hidden, grid_size=1e-7)

    def lamp(self, at, feet, beam):
        lit = self.reach(at, feet)
        if beam.angle < 360:
            ways = (radians(beam.facing + beam.angle * turn) for turn in (-0.5, 0, 0.5))
            cone = shapely.Polygon(
                [at, *((at[0] + 99 * cos(w), at[1] + 99 * sin(w)) for w in ways)]
            )
            lit &= cone | shapely.Point(at).buffer(0.45)
        return beam.magic, lit

    def seen_by(self, token, cell):
        at = self.grid.centre(cell)
        lamps = self.placed + [self.lamp(at, token.light_ft, token.light)] * bool(token.light_ft)
        plain, magical, dark = (
            shapely.union_all([lit for magic, lit in lamps if magic == kind] or shapely.Polygon())
            for kind in (None, "light", "darkness")
        )
        screens = [
            max(shapely.get_parts(lit), key=shapely.area) for m, lit in lamps if m == "darkness"
        ]
        line = self.reach(at, token.sight_ft, screens)
        if self.scene.lighting == "dark":
            plain |= self.reach(at, token.darkvision_ft) if token.darkvision_ft else plain
        else:
            plain = line
        seen = line & (plain - dark | magical)
        seen |= self.reach(at, token.blindsight_ft) if token.blindsight_ft else seen
        gropes = self.scene.lighting == "dark" or dark.contains(shapely.Point(at))
        return (
            seen | self.reach(at, 5) & shapely.Polygon(self.grid.corners(cell)) if gropes else seen
        )


def build(seed):
    random = Random(seed)
    game = Game(width=SIDE, height=SIDE, grid=("square", "hex_pointy", "hex_flat")[seed % 3])

    def anywhere():
        return [round(random.uniform(1, 15), 3) for _ in "xy"]

    for _ in range(random.randint(4, 14)):
        points = [anywhere()]
        for _ in range(random.randint(1, 3)):
            points.append([round(abs(at + random.uniform(-3, 3)), 3) for at in points[-1]])
        game.gm.do("add_wall", points=points, kind=random.choice(["wall"] * 4 + ["window"]))
    cells = random.sample([(x, y) for x in range(2, 19, 2) for y in range(2, 19, 2)], 7)
    game.gm.do("paint", cells=cells[1:], features=["obstacle"])
    for kind in random.sample(list(LIGHT_KINDS), 4):
        range_ft = min(LIGHT_KINDS[kind].range_ft, 45)
        light = {"kind": kind, "range_ft": range_ft, "facing": random.randrange(360)}
        game.gm.do("add_light", at=anywhere(), **light)
    senses = random.choice([{}, {"darkvision_ft": 20}, {"light_ft": 15}, {"blindsight_ft": 10}])
    hero = game.add("Mira", cells[0], game.ana, sight_ft=random.choice([60, 120]), **senses)
    game.gm.do("configure", fog="sight", lighting=random.choice(["dark", "dark", "dim", "bright"]))
    return game, hero, random


def lit_pixels(view):
    """The middle of each pixel of light that says more than that a darkness lies there."""
    points = [np.empty((0, 2))]
    for name, text in view["light"].items():
        planes = np.frombuffer(zlib.decompress(b64decode(text)), np.uint8).reshape(4, 64, 64)
        corner = [16 * int(number) for number in name.split(":")]
        points.append(
            (np.argwhere(planes[:3].any(axis=0) | np.isin(planes[3], (1, 2)))[:, ::-1] + 0.5) / 4
            + corner
        )
    return np.concatenate(points).T


@pytest.mark.parametrize("seed", sweep(range(60), 9))
def test_what_is_sent_is_what_is_seen_but_for_a_sliver(seed):
    game, hero, random = build(seed)
    reference, token = Reference(game), game.state.tokens[hero]
    seen = {token.at: reference.seen_by(token, token.at)}
    for _ in range(3):
        nodes = game.ana.ask("reach", token=hero)["nodes"]
        to = random.choice([node["at"] for node in nodes if node["free"] and node["cost"] <= 4])
        game.ana.do("move", token=hero, to=to)
        for cell in {tuple(at) for cue in game.ana.cues for at in cue["cells"]} - seen.keys():
            seen[cell] = reference.seen_by(token, cell)
        now = seen[game.state.tokens[hero].at]
        sight, explored = region(game.ana, "sight"), region(game.ana, "explored")
        ever = shapely.union_all(list(seen.values()))
        assert (sight - now.buffer(ROUNDED)).area < 1e-6
        assert (explored - ever.buffer(ROUNDED)).area < 1e-6
        assert shapely.contains_xy(now, *lit_pixels(game.ana.view)).all()
        assert (now - sight).buffer(-SLIVER / 2).is_empty
        assert all((each - explored).buffer(-SLIVER / 2).is_empty for each in seen.values())
    # A wall is known by quarters of a cell, from the lit ground beside it.
    assert (walls(game.ana) - ever.buffer(0.55)).length == 0
    tall = shapely.MultiLineString(reference.lines)
    faced = tall & ever.buffer(-0.4).buffer(0.401)
    assert (faced - walls(game.ana).buffer(0.3)).length <= 0.25 + 0.05 * faced.length
