"""What the maps under the sky are made of: water, rises, camps and woods."""

from collections.abc import Sequence, Set
from math import cos, dist, radians, sin

from combat.generators.sketch import Sketch, cells_of
from combat.mat.editing.paths import Works, road
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import Region


def build(sketch: Sketch, works: Works) -> set[Cell]:
    sketch.ground.update(works.ground)
    for bridge in works.bridges:
        sketch.put(bridge.kind, bridge.at, bridge.turn, bridge.size)
        sketch.taken |= sketch.around(set(bridge.cells(sketch.grid)))
    return set(works.ground)


def lay_road(sketch: Sketch, line: Sequence[Point], width: int) -> set[Cell]:
    return build(sketch, road(sketch.grid, sketch.ground, line, width, "bridge"))


def enter_by(sketch: Sketch, cells: Set[Cell]) -> None:
    """At their western end, with room for a party."""
    sketch.entrance = min(cell for cell in cells if cell[0] >= 2)
    sketch.taken |= sketch.around({sketch.entrance})


def bare(sketch: Sketch) -> set[Cell]:
    return {cell for cell in sketch.cells if not sketch.ground[cell].features}


def pond(sketch: Sketch, cells: set[Cell]) -> set[Cell]:
    sketch.paint(cells, "water_knee")
    sketch.paint((cell for cell in cells if sketch.around({cell}) <= cells), "water_waist")
    return cells


def reedy(sketch: Sketch, water: Set[Cell], count: float) -> None:
    shallows = {cell for cell in water if "water_knee" in sketch.ground[cell].features}
    sketch.strew("reeds reeds lily_pads stones", shallows, count, gap=2)


def rise(
    sketch: Sketch, region: Region, ramp: Point, within: Set[Cell], feet: int = 10
) -> set[Cell]:
    """Ten feet of cliff, with a slope up it as near to `ramp` as can be."""
    cells = sketch.under(region) & within
    if cells:
        foot = min(sorted(cells), key=lambda cell: dist(cell, ramp))
        slope = {cell for cell in cells if dist(cell, foot) < 1.9}
        sketch.level(cells, feet)
        sketch.level(slope, feet - 5)
        sketch.taken |= sketch.around(slope)
    return cells


def camp(sketch: Sketch, at: Point, within: Set[Cell], tents: int) -> None:
    random, (x, y) = sketch.random, (at[0] // 1 + 0.5, at[1] // 1 + 0.5)
    sketch.paint(sketch.under(sketch.blob((x, y), 1.9)) & within, "earth")
    sketch.place("campfire", (x, y))
    things = [*["tent"] * tents, "log", "bedroll", "crate", "bedroll", "barrel"]
    random.shuffle(things)
    first = random.uniform(0, 360)
    for index, kind in enumerate(things):
        for shift in 0, 20, -20:
            way = first + index * 360 / len(things) + shift
            far = 3 if kind == "tent" else 1.9 if kind in ("log", "bedroll") else 2.4
            spot = x + far * cos(radians(way)), y + far * sin(radians(way))
            if sketch.place(kind, spot, way + (180 if kind == "tent" else 90), within=within):
                break
    sketch.taken |= sketch.under(sketch.blob((x, y), 3.6))


def wagon(sketch: Sketch, line: Sequence[Point], x: float) -> None:
    """Left on the road, with its load spilled."""
    at = min(line, key=lambda point: abs(point[0] - x))
    sketch.put("cart", (at[0], at[1] + 0.4), sketch.random.uniform(8, 25))
    sketch.taken.update(cells_of(sketch.props[-1], sketch.grid))
    sketch.strew("barrel crate sacks", sketch.under(sketch.blob((at[0], at[1] + 2), 2, 1.2)), 2)


def woods(sketch: Sketch, cells: Set[Cell], thickness: float, trees: str = "tree") -> None:
    """Stands of trees with brush under them, and odds and ends between. `thickness` is 0 to 1."""
    stands, scrub = sketch.noise(14), sketch.noise(9)

    def wooded(cell: Cell) -> float:
        edge = min(cell[0], cell[1], sketch.width - 1 - cell[0], sketch.height - 1 - cell[1])
        return stands(cell) + max(0, 1 - edge / 4) + 2 * thickness - 1.2

    free = cells - sketch.taken
    thick = {cell for cell in free if wooded(cell) > 0}
    brush = {cell for cell in thick if scrub(cell) > 0}
    brush = {cell for cell in brush if len(brush.intersection(sketch.grid.beside(cell))) > 1}
    sketch.paint(brush, "light_brush")
    sketch.paint(
        (c for c in brush if scrub(c) > 0.4 and sketch.around({c}) <= brush), "heavy_brush"
    )
    # Leaves would hide the road, and what was put there to be seen.
    seen = {cell for prop in sketch.props for cell in cells_of(prop, sketch.grid)}
    seen |= {cell for cell in sketch.cells if "road" in sketch.ground[cell].features}
    roomy = free - sketch.around(seen)
    trunks = sketch.strew(trees, thick & roomy, len(thick) * (0.07 + thickness / 9), gap=1.9)
    trunks += sketch.strew(trees, roomy - sketch.around(thick), len(free) / 160, gap=5)
    sketch.taken |= sketch.around({(int(x), int(y)) for x, y in trunks})
    sketch.strew("bush", sketch.around(thick) & free, len(free) / 60, gap=2.5)
    sketch.strew("boulder boulder stones log stump", free - brush, len(free) / 65, gap=3.5)
    sketch.strew("flowers", free - thick, len(free) / 60, gap=2)
