"""Furnished rooms in rock, with corridors that loop, and a treasury behind a secret door."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle, product
from math import dist
from random import Random

import shapely

from combat.generators import chambers
from combat.generators.chambers import Purpose
from combat.generators.rooms import Room, astride
from combat.generators.sketch import Sketch, box_of
from combat.importers.plan import Plan, PlannedNote, PlannedTrap, PlannedWall
from combat.mat.geometry.grid import Cell
from combat.mat.geometry.polygons import Region, region_of_cells

Slot = tuple[int, int]
Link = tuple[Slot, Slot]

# Each room has a slot of its own, whose last row and column are left for corridors to turn in.
_PITCH, _MARGIN = (11, 10), (3, 1)
_SLOTS = (3, 2), (4, 3), (5, 4)


class _Chamber(Room):
    def __init__(self, sketch: Sketch, slot: Slot, purpose: Purpose) -> None:
        random, self.purpose = sketch.random, purpose
        width, height, most = random.randint(6, 8), random.randint(5, 7), 8
        if purpose is chambers.HALL:
            width, height, most = random.randint(15, 18), 7, 19
        elif purpose is chambers.CISTERN:
            width, height = 7, 7
        elif purpose is chambers.VAULT:
            width, height = 5, 4
        left, top = _corner(slot)
        left, top = left + random.randint(0, most - width), top + random.randint(0, 7 - height)
        super().__init__(sketch, left, top, width, height)
        self.region: Region = shapely.box(left, top, self.right, self.bottom)
        self.inset = 1  # how far its doors keep from its corners
        if purpose is chambers.CISTERN:
            self.region, self.inset = shapely.Point(self.middle).buffer(3.54, 6) & self.region, 3
        elif purpose.floor == "tiles" or purpose is chambers.GATEHOUSE:
            # Less than a cell, or the wall would run through a centre.
            self.region = self.region.buffer(-0.85).buffer(0.85, join_style="bevel")
        self.cells = sketch.under(self.region.buffer(-0.3))

    def ports(self, axis: int, slot: Slot) -> range:
        """The rows in which a corridor can leave east or west, or the columns for the others."""
        low, high = (self.left, self.right) if axis else (self.top, self.bottom)
        first = _corner(slot)[1 - axis]
        return range(max(low + self.inset, first), min(high - self.inset, first + 8))


def _corner(slot: Slot) -> Cell:
    return _MARGIN[0] + slot[0] * _PITCH[0], _MARGIN[1] + 1 + slot[1] * _PITCH[1]


def dungeon(random: Random, size: int) -> tuple[Sketch, Plan]:
    columns, rows = _SLOTS[size]
    sketch = Sketch(random, columns * _PITCH[0] + 2, rows * _PITCH[1] + 1)
    start = 0, random.randrange(rows)
    vault = columns - 1, random.choice([0, rows - 1])
    rooms = _rooms(sketch, columns, rows, start, vault)
    passages: set[Cell] = set()
    for a, b in _links(sketch, rooms, vault):
        passages |= _corridor(sketch, rooms, a, b)
    passages |= _stairs(sketch, rooms[start])
    distinct = list(dict.fromkeys(rooms.values()))
    shapes = [region_of_cells(sketch.grid, passages), *(room.region for room in distinct)]
    sketch.wall_in(shapely.union_all(shapes))
    sketch.paint(passages, "flagstones")
    distinct.sort(key=lambda room: room is not rooms[start])
    for number, room in enumerate(distinct, 1):
        sketch.paint(sketch.under(room.region.buffer(0.01)), room.purpose.floor)
        room.purpose.furnish(room)
        if room.purpose.torches:
            room.line_walls("torch", room.purpose.torches, gap=6)
        clear = [cell for cell in room.cells - sketch.taken if not sketch.ground[cell].wet]
        free = map(sketch.grid.centre, sorted(clear or room.cells))
        pin = min(free, key=partial(dist, room.middle))
        sketch.notes.append(PlannedNote(pin, room.purpose.note, str(number)))
    bare = passages - sketch.taken - {cell for room in distinct for cell in room.box}
    for cell in sketch.shuffled(bare)[: size + 1]:
        sketch.traps.append(PlannedTrap((cell,), "A loose flagstone sets off darts."))
    sketch.strew("bones rubble", bare, len(bare) / 14, gap=5)
    name = sketch.name(
        "The {} {}",
        "Sunken Salt Iron Ashen Silent Forgotten Black",
        "Halls Vaults Crypt Keep Deeps",
    )
    return sketch, Plan(name, 0, 0, base="rock", theme="dungeon", lighting="dark")


def _rooms(
    sketch: Sketch, columns: int, rows: int, start: Slot, vault: Slot
) -> dict[Slot, _Chamber]:
    """The hall has two slots."""
    slots = list(product(range(columns), range(rows)))
    pairs = [(x, y) for x, y in slots if 0 < x < columns - 1 and (x + 1, y) != vault]
    x, y = sketch.random.choice(pairs)
    rooms = dict.fromkeys([(x, y), (x + 1, y)], _Chamber(sketch, (x, y), chambers.HALL))
    rooms[start] = _Chamber(sketch, start, chambers.GATEHOUSE)
    rooms[vault] = _Chamber(sketch, vault, chambers.VAULT)
    others = [chambers.CISTERN, *chambers.OTHERS]
    purposes = cycle(sketch.random.sample(others, len(others)))
    free = [slot for slot in slots if slot not in rooms]
    rooms |= {slot: _Chamber(sketch, slot, next(purposes)) for slot in free}
    return dict(sorted(rooms.items()))


def _links(sketch: Sketch, rooms: dict[Slot, _Chamber], vault: Slot) -> Iterator[Link]:
    """A tree that joins every room, and more for loops. The vault has one way in."""
    pairs = [(a, b) for a in rooms for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in rooms]
    pairs = [(a, b) for a, b in pairs if rooms[a] is not rooms[b]]
    sketch.random.shuffle(pairs)
    # A round room has no flat wall to hide a door in.
    yield min((it for it in pairs if vault in it), key=lambda it: sum(rooms[s].inset for s in it))
    joined, loops = {room: {room} for room in rooms.values()}, 1 + len(rooms) // 8
    for a, b in (pair for pair in pairs if vault not in pair):
        if rooms[b] in joined[rooms[a]]:
            loops -= 1
            if loops < 0:
                continue
        both = joined[rooms[a]] | joined[rooms[b]]
        joined |= dict.fromkeys(both, both)
        yield a, b


def _corridor(sketch: Sketch, rooms: dict[Slot, _Chamber], a: Slot, b: Slot) -> set[Cell]:
    """From one slot to the next east or south, with its doors."""
    random, axis, first, second = sketch.random, int(a[0] == b[0]), rooms[a], rooms[b]

    def cell(along: int, across: int) -> Cell:
        return (across, along) if axis else (along, across)

    ports = first.ports(axis, a), second.ports(axis, b)
    shared = [port for port in ports[0] if port in ports[1]]
    secret = chambers.VAULT in (first.purpose, second.purpose)
    lanes = [random.choice(each) for each in ports]
    wide = 1
    if shared and (abs(lanes[0] - lanes[1]) < 2 or random.random() < 0.5):
        lanes = [random.choice(shared[:-1] or shared)] * 2
        wide += len(shared) > 1 and not secret and random.random() < 0.55
    ends = (first.bottom, second.top) if axis else (first.right, second.left)
    turn = _corner(b)[axis] - 2
    cells = {cell(turn, across) for across in range(min(lanes), max(lanes) + 1)}
    stretches = range(ends[0] - 1, turn + 1), range(turn, ends[1] + 1)
    for room, end, lane, stretch in zip((first, second), ends, lanes, stretches, strict=True):
        cells |= {cell(along, lane + step) for along in stretch for step in range(wide)}
        door = PlannedWall((cell(end, lane), cell(end, lane + wide)), "door")
        for step in range(wide):
            sketch.taken |= astride((cell(end, lane + step), cell(end, lane + step + 1)))
        if secret and room.purpose is not chambers.VAULT:
            sketch.walls.append(door._replace(kind="secret_door"))
        elif secret or random.random() < 0.65:
            sketch.walls.append(door._replace(grate=wide > 1 and random.random() < 0.3))
    return cells


def _stairs(sketch: Sketch, room: _Chamber) -> set[Cell]:
    top = room.top + (room.height - 1) // 2
    cells = box_of(1, top, room.left, 2)
    sketch.paint(box_of(1, top, 2, 2), "stairs")
    sketch.entrance = room.left, top
    sketch.taken |= cells
    return cells
