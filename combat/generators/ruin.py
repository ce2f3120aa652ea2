"""A roofless temple: broken walls, pillars, rubble, graves, and the wood that is taking it back."""

from math import cos, radians, sin
from random import Random

import shapely

from combat.generators import outdoors
from combat.generators.rooms import Room, astride, walls_of
from combat.generators.sketch import Sketch, box_of
from combat.importers.plan import Plan, PlannedNote, PlannedWall
from combat.mat.board.walls import WallKind
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.points import Line, Point
from combat.mat.geometry.polygons import Region, region_of_cells

_SIZES = (26, 21), (32, 24), (42, 30)


def ruin(random: Random, size: int) -> tuple[Sketch, Plan]:
    sketch = Sketch(random, *_SIZES[size])
    height = 8 + 2 * random.randint(0, size)
    top = (sketch.height - height) // 2
    length = random.randint(13 + 2 * size, sketch.width - 11)
    nave = Room(sketch, (sketch.width - length) // 2 + 1, top, length, height)
    vestry = Room(sketch, nave.right - random.randint(5, 7), top - 4, 5, 4)
    wide = random.randint(5, 8)
    wing = Room(sketch, nave.right - wide - random.randint(0, 2), nave.bottom, wide, 5)
    middle = top + height // 2
    line = sketch.meander((-3, middle + random.uniform(-4, 4)), (nave.left - 1, middle), 1)
    outdoors.enter_by(sketch, outdoors.lay_road(sketch, line, 2) - nave.cells)
    fallen = _walls(sketch, nave, vestry, wing)
    stump = _tower(sketch, nave.left + 2, top - 3)
    floor = nave.cells | wing.cells
    spots = sketch.shuffled(cell for cell in floor if cell[0] < nave.right - 6)[: len(floor) // 34]
    holes = shapely.union_all([sketch.blob(at, random.uniform(1, 2.3), 1.5) for at in spots])
    paved = region_of_cells(sketch.grid, floor).difference(holes).buffer(-0.2).buffer(0.2, 1)
    sketch.indoors = shapely.union_all([paved, stump, region_of_cells(sketch.grid, vestry.cells)])
    sketch.paint(sketch.under(sketch.indoors), "flagstones")
    overgrown, tower = sketch.under(holes) & floor, sketch.under(stump)
    sketch.paint(sketch.under(holes.buffer(-0.5)) & floor, "light_brush")
    sketch.taken |= box_of(nave.left, middle - 1, 3, 2)
    _nave(nave)
    vestry.line_walls("sarcophagus", 1)
    vestry.line_walls("chest", 1)
    vestry.line_walls("candles", 1)
    vestry.pile("cobweb bones", 2)
    sketch.notes.append(PlannedNote(vestry.middle, "The one room that still has its door."))
    random.choice([_camp, _tombs, _flooded])(wing)
    sketch.strew("rubble", fallen - vestry.cells, len(fallen) / 3.5)
    sketch.strew("bush tree", overgrown, 3, gap=3)
    sketch.strew("rubble mushrooms bones", floor, 5, gap=3)
    sketch.strew("rubble rubble broken_pillar barrel", sketch.under(stump.buffer(-0.6)), 4)
    graves = box_of(nave.left - 1, nave.bottom + 1, wing.left - nave.left, 4)
    for x, y in sorted(graves):
        if x % 2 == (y - nave.bottom + 1) % 2 == 0 and random.random() < 0.8:
            sketch.place("gravestone", (x + 0.5, y + 0.5), random.uniform(-12, 12))
    sketch.strew("dead_tree", sketch.around(graves) - sketch.around(floor), 1)
    built = sketch.around(floor | vestry.cells | tower)
    outdoors.woods(
        sketch,
        outdoors.bare(sketch) - built - sketch.around(graves),
        random.uniform(0.35, 0.8),
        random.choice(["tree tree tree dead_tree", "pine pine tree", "dead_tree dead_tree pine"]),
    )
    sketch.strew("bush flowers", built & outdoors.bare(sketch), 8, gap=3)
    name = sketch.name(
        "The {} {}", "Fallen Roofless Ivied Burnt Nameless Old", "Abbey Temple Priory Chapel"
    )
    return sketch, Plan(name, 0, 0, theme="forest")


def _camp(wing: Room) -> None:
    middle = wing.width // 2
    if wing.place("campfire", middle + 0.5, 2.5):
        wing.place("bedroll", middle - 1, 2.5, 80)
        wing.place("bedroll", middle + 2, 2.8, 110)
    wing.pile("crate barrel sacks", 2)


def _tombs(wing: Room) -> None:
    for x in range(1, wing.width - 1, 2):
        wing.place("sarcophagus", x + 0.5, 3, 90)
    wing.strew("bones cobweb candles", 4)


def _flooded(wing: Room) -> None:
    sketch = wing.sketch
    pool = sketch.under(sketch.blob(wing.middle, wing.width / 2 - 0.6, 1.9)) & wing.cells
    outdoors.reedy(sketch, outdoors.pond(sketch, pool), 3)


def _walls(sketch: Sketch, nave: Room, vestry: Room, wing: Room) -> set[Cell]:
    """Returns the cells beside what has fallen."""
    noise, age, fallen = sketch.noise(7), sketch.random.uniform(-0.3, 0.4), set[Cell]()

    def decay(at: Point) -> float:
        return noise(at) + age

    edges: dict[Line, WallKind] = {}
    for edge in nave.edges() + wing.edges():
        if decay(edge[0]) > 0.15:
            fallen |= astride(edge)
        if decay(edge[0]) < 0.55:
            edges[edge] = "low_wall" if decay(edge[0]) > 0.15 else "wall"
    for edge in nave.side(0)[2::3] + nave.side(180)[2::3]:
        if edges.get(edge) == "wall":
            edges[edge] = "window"
    edges |= dict.fromkeys(vestry.edges(), "wall")
    half, door = nave.height // 2, vestry.side(180)[1]
    for gap in *nave.side(270)[half - 1 : half + 1], *wing.side(0)[1:3], door:
        edges.pop(gap, None)
        sketch.taken |= astride(gap)
    sketch.walls += walls_of(edges | {door: "door"})
    return fallen


def _tower(sketch: Sketch, x: int, y: int) -> Region:
    """The stump of one, which is open on one side."""
    first = sketch.random.randrange(0, 360, 15)
    arcs: list[tuple[WallKind, int, int]] = [("low_wall", 0, 45), ("wall", 45, 240)]
    for kind, start, stop in [*arcs, ("low_wall", 240, 285)]:
        ways = (radians(first + way) for way in range(start, stop + 1, 15))
        points = ((round(x + 2.35 * cos(way), 2), round(y + 2.35 * sin(way), 2)) for way in ways)
        sketch.walls.append(PlannedWall(tuple(points), kind))
    return shapely.Point(x, y).buffer(2.35, 6)


def _nave(nave: Room) -> None:
    sketch, middle = nave.sketch, nave.height / 2
    dais = box_of(nave.right - 4, nave.top + 2, 4, nave.height - 4)
    sketch.paint(dais, "tiles")
    nave.place("altar", -2.5, middle, 90)
    nave.place("statue", -0.7, middle, 90, (1.2, 1.2))
    for y in -1.5, 1.5:
        nave.place("brazier", -3.5, middle + y)
        for x in range(2, nave.width - 4, 3):
            kind = sketch.random.choice(["pillar", "pillar", "broken_pillar", "rubble"])
            nave.place(kind, x + 0.5, y)
    sketch.strew("bench", box_of(nave.left + 3, nave.top + 3, nave.width - 8, nave.height - 6), 2)
