"""An inn by a road: common room, bar, kitchen, store, bedrooms and a fenced yard."""

from random import Random

import shapely

from combat.generators import outdoors
from combat.generators.rooms import Room, astride, walls_of
from combat.generators.sketch import Sketch, box_of
from combat.importers.plan import Plan, PlannedLight, PlannedNote, PlannedWall
from combat.mat.board.walls import WallKind
from combat.mat.geometry.points import Line

_COMMON_ROOMS = (10, 8), (13, 10), (16, 13)
_YARD, _BACK, _TOP = 8, 4, 2
_LAMPLIGHT = "#ffd9a0"


def tavern(random: Random, size: int) -> tuple[Sketch, Plan]:
    width, height = _COMMON_ROOMS[size]
    width, height = width + random.randint(0, 4), height + random.randint(0, 2)
    left = _YARD + 1
    sketch = Sketch(random, left + width + 8, _TOP + _BACK + height + 6)
    common = Room(sketch, left, _TOP + _BACK, width, height)
    kitchen = Room(sketch, left, _TOP, width - random.randint(4, width // 2), _BACK)
    store = Room(sketch, kitchen.right, _TOP, width - kitchen.width, _BACK)
    count = random.randint(3, (_BACK + height) // 3)
    passage = Room(sketch, common.right, _TOP, 2, count * 3)
    bedrooms = [Room(sketch, passage.right, _TOP + 3 * row, 4, 3) for row in range(count)]
    rooms = [common, kitchen, store, passage, *bedrooms]
    edges: dict[Line, WallKind] = {edge: "wall" for room in rooms for edge in room.edges()}
    front = random.randint(2, width - 4)
    doors = [
        *common.side(180)[front : front + 2],
        common.side(0)[1],
        common.side(90)[random.randint(2, 3)],
        common.side(270)[-2],
        kitchen.side(270)[2],
        kitchen.side(90)[2],
        *(room.side(270)[2] for room in bedrooms),
    ]
    for door in doors:
        edges[door] = "door"
        sketch.taken |= astride(door)
    hearth = max(4, height // 2 - 1)
    windows = [
        *(
            it
            for at, it in enumerate(common.side(180))
            if at % 3 == 1 and abs(at - front - 0.5) > 2
        ),
        kitchen.side(0)[1],
        passage.side(0)[0],
        *(room.side(90)[1] for room in bedrooms),
    ]
    edges |= dict.fromkeys(windows, "window")
    sketch.walls += walls_of(edges)
    boxes = [shapely.box(room.left, room.top, room.right, room.bottom) for room in rooms]
    sketch.indoors = shapely.union_all(boxes)
    stone = random.choice(["flagstones", "tiles"])
    floors = {
        kitchen: stone,
        store: stone,
        common: random.choice(["planks", "planks", "flagstones"]),
    }
    for room in rooms:
        sketch.paint(room.cells, floors.get(room, "planks"))
    _common_room(common, hearth)
    _kitchen(kitchen, store)
    passage.put("rug", 1, passage.height / 2, 90, (passage.height - 2, 1.1))
    passage.line_walls("torch", 1)
    for room in bedrooms:
        _bedroom(room)
    _grounds(sketch, common, common.left + front + 1)
    sketch.notes.append(PlannedNote(store.middle, "The takings are hidden under the sacks."))
    name = sketch.name(
        "The {} {}",
        "Drowsy Gilded Crooked Laughing Three-Legged Thirsty Red",
        "Badger Goose Kettle Lantern Stag Wyvern Fiddle",
    )
    return sketch, Plan(name, 0, 0, theme="town", lighting="dim")


def _common_room(room: Room, hearth: int) -> None:
    sketch, random = room.sketch, room.sketch.random
    bar = random.randint(3, room.width // 2)
    room.place("counter", 1 + bar / 2, 2.5, size=(bar, 0.8))
    for x in range(bar):
        room.place("stool", x + 1.5, 3.3)
        room.place("barrel", x + 2.5, 0.5)
    room.put("candles", 1.6, 2.5)
    room.place("fireplace", 0.5, hearth + 1, 270)
    room.put("rug", 2.2, hearth + 1.4, 90, (2.6, 1.8))
    sketch.taken |= box_of(room.left, room.top, bar + 2, hearth + 3)
    if room.width > 12 and random.random() < 0.5:
        # A floor for dancing, or for a brawl.
        x, y = room.width - 6, room.height // 2 - 1
        room.put("rug", x + 2, y + 1.5, size=(4, 3))
        sketch.taken |= box_of(room.left + x, room.top + y, 4, 3)
    tables = random.choice([[0], [0, 0, 2], [2]])
    spots = [(x, y) for x in range(room.width - 3, 1, -3) for y in range(1, room.height - 1, 3)]
    for x, y in spots:
        long = random.choice(tables)
        if room.dine(x + (1 if long else 0.5), y + 0.5, long) and random.random() < 0.5:
            room.put("candles", x + 0.5, y + 0.5, size=(0.4, 0.4))
    room.line_walls("bench", 1)
    room.pile("barrel", 2)
    sketch.lights.append(PlannedLight(room.middle, 5 * room.width, _LAMPLIGHT))


def _kitchen(kitchen: Room, store: Room) -> None:
    kitchen.place("fireplace", -2, 0.5)
    kitchen.place("cauldron", -3.5, 0.6)
    kitchen.place("table", kitchen.width // 2 + 1, -0.6)
    kitchen.line_walls("counter", 1)
    kitchen.pile("sacks barrel", 2)
    store.pile("barrel", 4)
    store.pile("crate sacks", 3)
    store.pile("sacks", 1)


def _bedroom(room: Room) -> None:
    random = room.sketch.random
    room.place("bed", -1.1, 0.6, 180)
    if random.random() < 0.4:
        room.place("bed", -1.1, -0.6, 180)
    else:
        room.put("rug", 2, 1.9, size=(2, 1.3))
        room.place(random.choice(["chest", "chair"]), -0.5, -0.5, 90)
    room.place("chest", 0.6, 0.45)
    room.place("candles", 1.5, 0.4)


def _stable(room: Room) -> None:
    """Three stalls, open to the yard."""
    sketch = room.sketch
    sketch.walls += walls_of(dict.fromkeys(room.side(270) + room.side(0) + room.side(90), "wall"))
    for x in room.left + 2, room.left + 4:
        sketch.walls.append(PlannedWall(((x, room.top), (x, room.top + 2)), "low_wall", fence=True))
    sketch.paint(room.cells, "planks")
    sketch.indoors |= shapely.box(room.left, room.top, room.right, room.bottom)
    room.place("haystack", 1, 1, size=(1.5, 1.5))
    room.place("sacks", -0.5, 0.5)
    room.place("barrel", 2.5, 0.5)
    sketch.taken |= room.cells


def _grounds(sketch: Sketch, common: Room, door: int) -> None:
    random, street = sketch.random, common.bottom + 3
    line = sketch.meander((-4, street + 0.3), (sketch.width + 4, street + 0.3), 0.5)
    way = outdoors.lay_road(sketch, line, 3)
    sketch.paint(box_of(door - 1, common.bottom, 2, 2) - way, "flagstones")
    sketch.entrance = door, common.bottom + 1
    sketch.taken |= box_of(door - 1, common.bottom, 2, 3)
    for x in door - 1.5, door + 1.5:
        sketch.place("lamp_post", (x, common.bottom + 0.6))
    sketch.place("signpost", (door + 2.5, common.bottom + 1.2))
    yard = Room(sketch, 1, _TOP, _YARD, common.bottom - _TOP)
    top, bottom = yard.top, yard.bottom
    use = random.choice(["stable", "farmyard", "garden"])
    stabled = use == "stable"
    north = ((yard.right, top), (7 if stabled else 1, top))
    west = ((1, top + 3 * stabled), (1, bottom), (4, bottom))
    for points in north, west, ((7, bottom), (yard.right, bottom)):
        sketch.walls.append(PlannedWall(points, "low_wall", fence=True))
    trodden = sketch.blob((6, yard.middle[1] + 1), 3.2, yard.height / 2)
    gate = box_of(4, bottom - 2, 3, 4) - way
    sketch.paint(gate if use == "garden" else sketch.under(trodden) & yard.cells | gate, "earth")
    sketch.taken |= gate
    yard.place("well", 4.5, yard.height // 2 + random.randint(0, 1) + 0.5)
    if stabled:
        _stable(Room(sketch, 1, top, 6, 3))
    if use == "garden":
        yard.place("tree", 1.5, 1.5)
        for y in range(4, yard.height - 2, 4):
            yard.dine(2, y + 0.5, 2)
        yard.strew("flowers flowers bush", 6)
    else:
        yard.place("haystack", 1.5, 1.5)
        yard.place("haystack", 3.5, 1.3, 40, (1.3, 1.3))
        yard.place("cart", 1.4, -3.5, random.uniform(80, 100))
    yard.line_walls("log", 1)
    yard.pile("barrel crate", 3)
    yard.line_walls("lamp_post", 1)
    built = sketch.around(sketch.under(sketch.indoors))
    grounds = sketch.around(built | yard.cells)
    outdoors.woods(sketch, outdoors.bare(sketch) - grounds, 0.6)
    sketch.strew("flowers bush", built & outdoors.bare(sketch) - yard.cells, 8, gap=3)
