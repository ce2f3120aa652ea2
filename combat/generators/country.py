"""Two places on a road: where it runs through a forest, and where it crosses a river."""

from random import Random

from combat.generators import outdoors
from combat.generators.sketch import Sketch
from combat.importers.plan import Plan, PlannedNote
from combat.mat.editing.paths import river
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.points import Point

_SIZES = (26, 20), (32, 22), (44, 30)


def _high_road(sketch: Sketch, sway: float) -> list[Point]:
    ys = (sketch.height * sketch.random.uniform(0.44, 0.56) for _ in range(2))
    return sketch.meander((-4, next(ys)), (sketch.width + 4, next(ys)), sway)


def _beside(sketch: Sketch, line: list[Point], x: float, by: float) -> Point:
    """So far south of the road."""
    y = min(line, key=lambda point: abs(point[0] - x))[1] + by
    return x, min(max(y, 3), sketch.height - 3.5)


def _ridge(sketch: Sketch, x: float, side: int, free: set[Cell]) -> None:
    """At the north edge or the south, where it overlooks the road."""
    edge, across, down = sketch.height * (side > 0), sketch.width * 0.27, sketch.height * 0.36
    ramp = x + sketch.random.choice([-1, 1]) * across, edge - side * down * 0.6
    top = outdoors.rise(sketch, sketch.blob((x, edge), across, down), ramp, free)
    inner = {cell for cell in top - sketch.taken if sketch.around(sketch.around({cell})) <= top}
    peak = sketch.blob((x + across / 3, edge), across / 2, down / 2.2)
    outdoors.rise(sketch, peak, (x - across, edge), inner, 20)
    brow = {cell for cell in top if not sketch.around({cell}) <= top}
    sketch.strew("boulder bush", sketch.around(brow) & top - brow, 3, gap=3)
    sketch.taken |= sketch.around(brow) - (top - brow)
    pin = x, edge - side * down * 0.6
    sketch.notes.append(PlannedNote(pin, "High ground over the road: a place for archers."))


def forest_road(random: Random, size: int) -> tuple[Sketch, Plan]:
    sketch, side = Sketch(random, *_SIZES[size]), random.choice([-1, 1])
    line = _high_road(sketch, 2.6)
    way = outdoors.lay_road(sketch, line, 2)
    outdoors.enter_by(sketch, way)
    _ridge(
        sketch, sketch.width * random.uniform(0.35, 0.7), side, sketch.cells - sketch.around(way)
    )
    here, there = random.sample([random.uniform(0.22, 0.36), random.uniform(0.66, 0.8)], 2)
    fire = _beside(sketch, line, sketch.width * here, -side * 6)
    outdoors.camp(sketch, fire, outdoors.bare(sketch), tents=2)
    clearing = sketch.under(sketch.blob((fire[0], fire[1] + side), 4.6, 4.4))
    sketch.strew("flowers stump", clearing, 3, gap=2)
    pool = sketch.blob(_beside(sketch, line, sketch.width * there, -side * 6.5), 3, 2.3)
    water = outdoors.pond(sketch, sketch.under(pool) - sketch.around(way) - clearing)
    outdoors.reedy(sketch, water, 4)
    sketch.place("signpost", _beside(sketch, line, 4.5, -side * 1.9))
    fallen = _beside(sketch, line, sketch.width * random.uniform(0.5, 0.65), 0)
    sketch.put("log", fallen, random.uniform(65, 115), (3.4, 0.8))
    trees = random.choice(["tree tree tree pine", "pine pine tree", "tree"])
    outdoors.woods(sketch, outdoors.bare(sketch) - clearing - sketch.around(water), 0.8, trees)
    name = sketch.name("The {}{} Road", "Thorn Elder Raven Wolf Alder Mist", "wood holt shaw")
    return sketch, Plan(name, 0, 0, theme="forest")


def river_crossing(random: Random, size: int) -> tuple[Sketch, Plan]:
    sketch, side = Sketch(random, *_SIZES[size]), random.choice([-1, 1])
    x, bend = sketch.width * random.uniform(0.3, 0.38), random.uniform(-4, 4)
    course = sketch.meander((x - bend, -5), (x + bend, sketch.height + 5), 1.9)
    works = river(sketch.grid, sketch.ground, course, 4 + size, "water_waist", "bridge")
    water = outdoors.build(sketch, works)
    line = _high_road(sketch, 1.3)
    # It meets the river square on, as a bridge's builders would have it.
    level = round(_beside(sketch, line, x, 0)[1])
    line = [(a, level + (b - level) * min(1, max(0, abs(a - x) - 5) / 6)) for a, b in line]
    way = outdoors.lay_road(sketch, line, 2)
    outdoors.enter_by(sketch, way - water)
    # A second way over, so that a fight is not all at the bridge.
    row = level + random.choice([-1, 1]) * random.randint(5, 7)
    shoal = {cell for cell in water if row <= cell[1] <= row + 1}
    sketch.paint(shoal, "water_knee")
    sketch.strew("stones", shoal, 4)
    banks = sketch.around(water)
    free = sketch.cells - sketch.around(way | banks)
    _ridge(sketch, sketch.width * random.uniform(0.78, 0.92), side, free)
    fire = _beside(sketch, line, sketch.width * random.uniform(0.64, 0.74), -side * 5.5)
    outdoors.camp(sketch, fire, outdoors.bare(sketch), tents=1)
    outdoors.wagon(sketch, line, sketch.width * random.uniform(0.8, 0.88))
    outdoors.reedy(sketch, water, sketch.height / 3)
    outdoors.woods(sketch, outdoors.bare(sketch) - sketch.around(way | water), 0.42)
    name = sketch.name(
        "{} {}", "Heron Otter Willow Miller’s Pedlar’s Kingfisher", "Bridge Crossing"
    )
    return sketch, Plan(name, 0, 0, theme="forest")
