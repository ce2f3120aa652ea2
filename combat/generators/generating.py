"""The kinds of map, and making one."""

from collections.abc import Callable
from random import Random
from typing import Literal, get_args

from combat.generators.cave import cave
from combat.generators.country import forest_road, river_crossing
from combat.generators.dungeon import dungeon
from combat.generators.finishing import finished
from combat.generators.ruin import ruin
from combat.generators.sketch import Sketch
from combat.generators.tavern import tavern
from combat.importers.plan import Plan
from combat.mat.geometry.grid import GridKind
from combat.refusal import Refusal

MapKind = Literal["dungeon", "cave", "forest_road", "river_crossing", "tavern", "ruin"]
MapSize = Literal["small", "medium", "large"]

# Each is given the size's number, and gives a plan with only the name and the looks.
_GENERATORS: dict[MapKind, Callable[[Random, int], tuple[Sketch, Plan]]] = {
    "dungeon": dungeon,
    "cave": cave,
    "forest_road": forest_road,
    "river_crossing": river_crossing,
    "tavern": tavern,
    "ruin": ruin,
}
_TRIES = 20


def generate(kind: MapKind, seed: int, size: MapSize = "medium", grid: GridKind = "square") -> Plan:
    """The same for the same arguments. A walker can get from its entrance to all its ground."""
    random = Random(f"{kind} {seed}")
    for _ in range(_TRIES):
        if plan := finished(*_GENERATORS[kind](random, get_args(MapSize).index(size)), grid):
            return plan
    raise Refusal("invalid", "That seed gives no map that can be walked. Try another.")
