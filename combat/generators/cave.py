"""Caverns and winding tunnels, with pools, stalagmites and crystals."""

from itertools import cycle, product
from math import cos, dist, sin, tau
from random import Random

import numpy as np
import shapely

from combat.generators.outdoors import camp, pond
from combat.generators.sketch import Sketch
from combat.importers.plan import Plan, PlannedLight, PlannedNote
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import Region, polygons_of

_SLOTS = (2, 2), (3, 2), (4, 3)
_PITCH = 13, 12
_DAYLIGHT = "#fff4d6"


def cave(random: Random, size: int) -> tuple[Sketch, Plan]:
    columns, rows = _SLOTS[size]
    sketch, uniform = Sketch(random, columns * _PITCH[0] + 5, rows * _PITCH[1] + 4), random.uniform
    middles = {
        (x, y): (10 + x * _PITCH[0] + uniform(-2.5, 2.5), 8 + y * _PITCH[1] + uniform(-2.2, 2.2))
        for x, y in product(range(columns), range(rows))
    }
    caverns = {slot: _cavern(sketch, at) for slot, at in middles.items()}
    first = middles[0, random.randrange(rows)]
    mouth = 2.5, first[1] + uniform(-2, 2)
    ways = [(mouth, first), *((middles[a], middles[b]) for a, b in _links(sketch, columns, rows))]
    tunnels = [shapely.LineString(sketch.meander(*it, 2.8)).buffer(uniform(1, 1.5)) for it in ways]
    sketch.wall_in(_weathered(sketch, shapely.union_all([*caverns.values(), *tunnels])))
    sketch.paint(sketch.under(sketch.indoors), "earth")
    floor = sketch.under(sketch.indoors.buffer(-0.55))
    sketch.entrance = min(sorted(floor), key=lambda cell: dist(cell, mouth))
    sketch.taken |= sketch.around({sketch.entrance})
    sketch.lights.append(PlannedLight(sketch.grid.centre(sketch.entrance), 30, _DAYLIGHT))
    uses = [_grotto, _den, _gallery, _garden, _hideout]
    order = cycle([_lake, *random.sample(uses, len(uses))])
    for number, slot in enumerate(sketch.shuffled(caverns), 1):
        note = next(order)(sketch, sketch.under(caverns[slot]) & floor, middles[slot])
        sketch.notes.append(
            PlannedNote((middles[slot][0], middles[slot][1] - 2), note, str(number))
        )
    rough = sketch.noise(7)
    sketch.paint((c for c in floor - sketch.taken if rough(c) > 0.8 and _dry(sketch, c)), "rough")
    rim = floor - sketch.under(sketch.indoors.buffer(-1.6))
    roomy = sketch.around(sketch.under(sketch.indoors.buffer(-2)))
    sketch.strew("stalagmite", rim & roomy, 2 * len(caverns), gap=3)
    sketch.strew("stones mushrooms rubble", rim, 2.5 * len(caverns), gap=3)
    sketch.strew("crystal", rim, len(caverns) / 2, gap=10)
    name = sketch.name(
        "The {} {}",
        "Dripping Whispering Glimmering Cold Echoing Blind",
        "Caves Hollow Grotto Caverns",
    )
    return sketch, Plan(name, 0, 0, base="rock", theme="cave", lighting="dark")


def _cavern(sketch: Sketch, at: Point) -> Region:
    """With a bay or two, and a nook that leads nowhere."""
    uniform = sketch.random.uniform

    def off(far: float) -> Point:
        way = uniform(0, tau)
        return at[0] + far * cos(way), at[1] + far * sin(way)

    bays = [sketch.blob(off(3.6), uniform(1.6, 2.8)) for _ in range(2)]
    nook = shapely.LineString(sketch.meander(at, off(7), 1)).buffer(1)
    return shapely.union_all([sketch.blob(at, uniform(3.6, 5.4), uniform(3, 4.4)), *bays, nook])


def _links(sketch: Sketch, columns: int, rows: int) -> list[tuple[Cell, Cell]]:
    """Every row is joined along its length, and to the next in two places, which makes loops."""
    links = [((x, y), (x + 1, y)) for x in range(columns - 1) for y in range(rows)]
    for y in range(rows - 1):
        links += [((x, y), (x, y + 1)) for x in sketch.random.sample(range(columns), 2)]
    return links


def _weathered(sketch: Sketch, region: Region) -> Region:
    """With uneven walls, and no sliver of rock or of floor."""
    across, down = sketch.noise(3.5), sketch.noise(3.5)

    def shaken(points: np.ndarray) -> np.ndarray:
        return np.array([at + 0.3 * np.array([across(at), down(at)]) for at in points])

    inside = shapely.box(1, 1, sketch.width - 1, sketch.height - 1).buffer(-3).buffer(3)
    region = region.buffer(0.6).buffer(-0.6) & inside
    region = shapely.transform(region.segmentize(0.5), shaken).buffer(0)
    region = region.buffer(-0.6).buffer(0.6).simplify(0.06)
    return max(polygons_of(shapely.set_precision(region, 0.01)), key=lambda part: part.area)


def _dry(sketch: Sketch, cell: Cell) -> bool:
    return not sketch.ground[cell].wet


def _lake(sketch: Sketch, cells: set[Cell], at: Point) -> str:
    water = pond(sketch, sketch.under(sketch.blob((at[0] + 0.5, at[1] + 0.5), 3.6, 2.8)) & cells)
    sketch.strew("stones", water, 2, gap=3)
    sketch.strew("crystal", sketch.around(water) & cells, 2, gap=5)
    return "A cold pool, deeper in the middle."


def _grotto(sketch: Sketch, cells: set[Cell], at: Point) -> str:
    pond(sketch, sketch.under(sketch.blob(at, 1.7, 1.4)) & cells)
    sketch.strew("crystal", cells, 3, gap=3)
    sketch.strew("crystal", cells, 3, gap=3, colour="#c9a0ff")
    return "Crystals light this grotto."


def _den(sketch: Sketch, cells: set[Cell], at: Point) -> str:
    sketch.strew("bones", cells & sketch.under(sketch.blob(at, 2.6)), 6)
    sketch.strew("cobweb boulder", cells, 4, gap=3)
    sketch.strew("chest", cells, 1)
    return "A den. Whatever gnawed these bones is not far off."


def _gallery(sketch: Sketch, cells: set[Cell], at: Point) -> str:
    sketch.level(sketch.under(sketch.blob(at, 2.6, 2)) & cells, 5)
    sketch.strew("stalagmite", cells, 8, gap=2.1)
    return "Stalagmites round a shelf of rock: a place for an ambush."


def _garden(sketch: Sketch, cells: set[Cell], at: Point) -> str:
    pond(sketch, sketch.under(sketch.blob((at[0] - 1, at[1]), 1.8, 1.4)) & cells)
    sketch.strew("mushrooms", cells, 11)
    sketch.strew("crystal", cells, 1, colour="#9fffc0")
    return "Mushrooms grow thick round a spring."


def _hideout(sketch: Sketch, cells: set[Cell], at: Point) -> str:
    camp(sketch, at, cells, tents=0)
    return "Somebody is camped here."
