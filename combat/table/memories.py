"""What players know of a fogged scene, as it was when they last saw it.

Each entity belongs to a chart: one party's, or one seat's, knowledge of one scene.
"""

from functools import cached_property
from itertools import pairwise

from combat.mat.bricks import Run, Stretch, known_runs
from combat.mat.regions import BLOCK_SIDE, Region, Rings, name_of, region_of
from combat.mat.sight import Field
from combat.mat.walls import Segment, Walls, build_of
from combat.table.entities import Chunk, Entity

# Explored ground is kept to a hundredth of a cell, so its edge can miss a wall by that much.
ROUNDING = 0.02


class Explored(Entity):
    """The explored part of one block of the map."""

    collection = "explored"
    chart: str
    block: tuple[int, int]
    rings: Rings

    @cached_property
    def field(self) -> Field:
        return Field(region_of(self.rings))

    @cached_property
    def padded(self) -> Region:
        """With what rounding may have shaved off."""
        return self.field.region.buffer(ROUNDING, join_style="bevel")

    @cached_property
    def whole(self) -> bool:
        return self.field.region.area == BLOCK_SIDE**2


class KnownWalls(Entity):
    """One door, or the other walls of one block."""

    collection = "known_walls"
    chart: str
    stretches: tuple[Stretch, ...]

    @cached_property
    def runs(self) -> dict[str, Run]:
        """Named by what they show, since the walls that they belong to may reach anywhere."""
        return {run.door or name_of(run): run for run in known_runs(self.stretches)}

    @cached_property
    def index(self) -> Walls:
        return Walls(
            Segment(run.door or "", build_of(run.kind, run.grate), a, b)
            for run in self.runs.values()
            if not run.open
            for a, b in pairwise(run.points)
        )


class KnownChunk(Chunk):
    """Its `scene` is a chart, so that it is shown and walked on like any other chunk."""

    collection = "known_terrain"
