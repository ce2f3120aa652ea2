"""What players know of a fogged scene, as it was when they last saw it.

Each entity belongs to a chart: one party's, or one seat's, knowledge of one scene.
"""

from combat.mat.bricks import Stretch
from combat.mat.regions import Rings
from combat.table.entities import Chunk, Entity


class Explored(Entity):
    """The explored part of one block of the map."""

    collection = "explored"
    chart: str
    block: tuple[int, int]
    rings: Rings


class KnownWalls(Entity):
    collection = "known_walls"
    chart: str
    stretches: tuple[Stretch, ...]


class KnownChunk(Chunk):
    """Its `scene` is a chart, so that it is shown and walked on like any other chunk."""

    collection = "known_terrain"
