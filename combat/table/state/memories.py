"""What players know of a fogged scene, as it was when they last saw it.

Each entity belongs to a chart: one party's, or one seat's, knowledge of one scene.
"""

import zlib
from base64 import b64decode, b64encode
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from combat.mat.board.wall_sections import Section
from combat.mat.board.walls import Segment, Square, Walls, build_of, squares_under
from combat.mat.geometry.polygons import BLOCK_SIDE, Paths, Region, Rings, padded, paths_of
from combat.mat.vision.fields import Field, Outlined
from combat.mat.vision.seen_walls import Ranges, Run, SeenStretch, named_runs
from combat.table.state.entities import Chunk, Entity

# Explored ground is kept to a hundredth of a cell, so its edge can miss a wall by that much.
ROUNDING = 0.02


BLOCK_BYTES = 2048


def packed(bits: bytes) -> str:
    packer = zlib.compressobj(1, wbits=-9, memLevel=1)  # the smallest, which is quickest to set up
    return b64encode(packer.compress(bits) + packer.flush()).decode()


def unpacked(text: object) -> bytes:
    bits = text
    if isinstance(text, str):
        with suppress(zlib.error):
            bits = zlib.decompressobj(-9).decompress(b64decode(text), BLOCK_BYTES + 1)
    if not isinstance(bits, bytes) or len(bits) != BLOCK_BYTES:
        raise ValueError("is not a block of bits")
    return bits


Bits = Annotated[bytes, PlainValidator(unpacked), PlainSerializer(packed, when_used="json")]
NO_BITS = bytes(BLOCK_BYTES)


class Explored(Entity):
    """The explored part of one block of the map."""

    collection = "explored"
    chart: str
    block: tuple[int, int]
    rings: Rings = ()
    bits: Bits = NO_BITS

    @cached_property
    def field(self) -> Field:
        return Outlined(self.rings)

    @cached_property
    def padded(self) -> Region:
        """With what rounding may have shaved off."""
        return self.field.region.buffer(ROUNDING, join_style="bevel")

    @cached_property
    def paths(self) -> Paths:
        return paths_of(self.rings)

    @cached_property
    def nothing_new(self) -> Paths:
        """`padded`, and all that lies outside the block."""
        return padded(self.paths, self.block, ROUNDING)

    @cached_property
    def whole(self) -> bool:
        simple = len(self.rings) == 1 and len(self.rings[0]) == 4
        return simple and self.field.region.area == BLOCK_SIDE**2


class KnownWalls(Entity):
    """One door, or the other walls of one block."""

    collection = "known_walls"
    chart: str
    stretches: tuple[SeenStretch, ...]

    @cached_property
    def ranges(self) -> dict[Run, Ranges]:
        return dict(self.stretches)

    @cached_property
    def runs(self) -> dict[str, Run]:
        return named_runs(self.stretches)

    @cached_property
    def index(self) -> Walls:
        return Walls(chain.from_iterable(map(_segments, self.runs.values())))

    @property
    def section(self) -> Section:
        """A block's id says where it lies, so its walls need no index until someone comes near."""
        *_, column, row = f":{self.id}".split(":")
        if column.isdecimal() and row.isdecimal():
            return Section(_round_block(int(column), int(row)), lambda: self.index)
        return Section.of(self.index)


@lru_cache(4096)
def _segments(run: Run) -> tuple[Segment, ...]:
    """A block that grows keeps most of its runs, and so what their segments have worked out."""
    build, sides = build_of(run.kind, run.grate), () if run.open else pairwise(run.points)
    return tuple(Segment(run.door or "", build, a, b) for a, b in sides)


@lru_cache(1024)
def _round_block(column: int, row: int) -> frozenset[Square]:
    """A fragment may stick out of its block, and a step is one more."""
    left, top, side = column * BLOCK_SIDE - 2, row * BLOCK_SIDE - 2, BLOCK_SIDE + 4
    return frozenset(squares_under((left, top, left + side, top + side)))


class KnownChunk(Chunk):
    """Its `scene` is a chart, so that it is shown and walked on like any other chunk."""

    collection = "known_terrain"


class Handover(Entity):
    """Under a scene's id: its charts are yet to be pooled, and given to these keepers."""

    collection = "handovers"
    heirs: tuple[str, ...]


def scene_of_chart(chart: str) -> str:
    return chart.partition("/")[0]


Memory = Explored | KnownWalls | KnownChunk


def chart_holding(memory: Memory) -> str:
    return memory.scene if isinstance(memory, KnownChunk) else memory.chart
