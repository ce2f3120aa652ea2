"""What a dungeon's rooms are for, and what stands in each."""

from collections.abc import Callable
from typing import NamedTuple

from combat.generators.rooms import Room


class Purpose(NamedTuple):
    furnish: Callable[[Room], None]
    note: str
    floor: str = "flagstones"
    torches: int = 1


def _gatehouse(room: Room) -> None:
    for y in 1.5, -1.5:
        room.place("statue", -1.5, y, 90)
        room.place("brazier", 1.5, y)
    room.strew("bones rubble", 2)


def _hall(room: Room) -> None:
    middle, long = room.height / 2, room.width - 5
    room.put("rug", 1.5 + long / 2, middle, size=(long, 1.8))
    room.sketch.paint((c for c in room.cells if c[0] >= room.right - 3), "tiles")
    room.place("throne", -1.5, middle, 90, (1.2, 1.2))
    for y in 1.5, -1.5:
        for x in range(2, room.width - 4, 3):
            room.place("pillar", x + 0.5, y)
        room.place("brazier", -2.5, y)
    room.line_walls("statue", 2, gap=6)


def _shrine(room: Room) -> None:
    middle = room.width / 2
    room.put("rug", middle, 1.9, size=(3.6, 2.4))
    if room.place("altar", middle, 1.5):
        for side in -1.5, 1.5:
            room.place("candles", middle + side, 1.5)
    for y in range(3, room.height - 1):
        for side in -1.5, 1.5:
            room.place("bench", middle + side, y + 0.5, 180)
    room.line_walls("statue", 2, gap=4)


def _crypt(room: Room) -> None:
    for x in range(1, room.width - 1, 2):
        room.place("sarcophagus", x + 0.5, 2, 90)
        if room.height > 6:
            room.place("sarcophagus", x + 0.5, -2, 270)
    room.pile("cobweb", 1)
    room.line_walls("candles", 2, gap=4)
    room.strew("bones", 3)


def _barracks(room: Room) -> None:
    for y in range(0, room.height, 2):
        if room.place("bed", 1.05, y + 0.55):
            room.place("chest", 2.45, y + 0.55, 270)
    room.line_walls("weapon_rack", 1)
    room.dine(-2.5, room.height // 2 + 0.5)
    room.pile("barrel", 2)


def _library(room: Room) -> None:
    x, y = room.width // 2, room.height // 2 + 0.5
    room.put("rug", x, y, size=(3.6, 2.6))
    if room.place("desk", x, y):
        room.place("chair", x, y - 0.7)
        room.put("candles", x + 0.5, y)
    room.line_walls("bookshelf", 6)


def _stores(room: Room) -> None:
    for kinds in "crate", "barrel", "sacks crate barrel":
        room.pile(kinds, 5)
    room.pile("cobweb", 1)


def _prison(room: Room) -> None:
    for x in range(1, room.width - 1, 2):
        room.place("cage", x + 0.5, 0.75)
    room.place("brazier", room.width // 2 + 0.5, room.height // 2 + 0.5)
    room.line_walls("table", 1)
    room.line_walls("weapon_rack", 1)
    room.strew("bones", 3)


def _mess(room: Room) -> None:
    room.dine(room.width / 2, room.height // 2 + 0.5, room.width - 4)
    room.line_walls("fireplace", 1)
    room.line_walls("cauldron", 1)
    room.pile("barrel sacks", 3)


def _forge(room: Room) -> None:
    room.line_walls("fireplace", 1)
    room.place("anvil", room.width // 2 + 0.5, room.height // 2 + 0.5, 20)
    room.line_walls("weapon_rack", 2)
    room.line_walls("table", 1)
    room.pile("barrel crate", 3)


def _cistern(room: Room) -> None:
    sketch = room.sketch
    sketch.paint({c for c in room.cells if sketch.around({c}) <= room.cells}, "water_knee")
    room.put("fountain", room.width / 2, room.height / 2)
    room.strew("mushrooms", 3)


def _fallen(room: Room) -> None:
    sketch = room.sketch
    sketch.paint(sketch.under(sketch.blob(room.point(2, 2), 2.2)) & room.cells, "rough")
    for x in 1.5, -1.5:
        for y in 1.5, -1.5:
            room.place(sketch.random.choice(["pillar", "broken_pillar", "broken_pillar"]), x, y)
    room.strew("rubble", 5)
    room.pile("cobweb", 2)
    room.strew("mushrooms bones", 2)


def _vault(room: Room) -> None:
    room.put("rug", room.width / 2, room.height / 2)
    room.line_walls("statue", 1)
    room.line_walls("chest", 4, gap=2)
    room.line_walls("candles", 2, gap=3)


GATEHOUSE = Purpose(_gatehouse, "The way in. Two statues watch the stairs.", torches=0)
HALL = Purpose(_hall, "The great hall, where whoever rules here holds court.", torches=2)
VAULT = Purpose(_vault, "The treasury, behind a secret door.", "tiles", 0)
CISTERN = Purpose(_cistern, "A cistern. The water is knee deep.", "tiles")
OTHERS = (
    Purpose(_shrine, "A shrine. Somebody keeps its candles lit.", "tiles", 0),
    Purpose(_crypt, "A crypt. One lid has been moved.", torches=0),
    Purpose(_barracks, "The guards sleep here, by turns.", "planks"),
    Purpose(_library, "A library, with a letter half written on the desk.", "planks"),
    Purpose(_stores, "Stores of food, oil and rope."),
    Purpose(_prison, "Cages. The gaoler has the keys."),
    Purpose(_mess, "The mess. A meal is on the fire.", torches=0),
    Purpose(_forge, "A forge, loud enough to cover footsteps.", torches=0),
    Purpose(_fallen, "The roof has come down here.", torches=0),
)
