"""What players know of a fogged scene, as it was when they last saw it.

Each entity belongs to a chart: one party's, or one seat's, knowledge of one scene.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import chain, pairwise, product
from math import floor
from operator import itemgetter
from typing import Annotated, NamedTuple, Self

import numpy as np
import shapely
from pydantic import PlainSerializer, PlainValidator

from combat.mat.board.terrain import Ground
from combat.mat.board.wall_sections import Section
from combat.mat.board.walls import Segment, Square, Walls, squares_under
from combat.mat.geometry.points import Point
from combat.mat.geometry.polygons import BLOCK_SIDE, Region, Rings, region_of
from combat.mat.vision.bitmaps import BLOCK_BITS, BLOCK_BYTES, PER_CELL, Bytes, Window, filling_of
from combat.mat.vision.fragments import Ranges, Run, SeenStretch
from combat.mat.vision.seen_walls import in_order, named_runs, pieces_of, with_range
from combat.mat.vision.tracing import tiles_of, traced
from combat.mat.vision.wall_blocks import WallBlock
from combat.table.state.entities import Chunk, Entity

# Outlines are kept to a hundredth of a cell, so one can miss a wall by that much.
ROUNDING = 0.02
_DUST = tuple(product((1e-6, -1e-6), repeat=2))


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
    """The explored part of one block of the map: outlines, and bits that tokens have seen."""

    collection = "explored"
    chart: str
    block: tuple[int, int]
    rings: Rings = ()
    bits: Bits = NO_BITS

    @property
    def seen(self) -> Bytes:
        return np.frombuffer(self.bits, np.uint8).reshape(BLOCK_BITS, BLOCK_SIDE)

    def with_bits(self, bits: bytes) -> "Explored":
        return self.unchecked(
            id=self.id, chart=self.chart, block=self.block, rings=self.rings, bits=bits
        )

    @cached_property
    def outlined(self) -> Region:
        return region_of(self.rings)

    @cached_property
    def region(self) -> Region:
        """Both together. It is slow to make, so moves go by the bits where they can."""
        parts = map(region_of, traced(list(tiles_of(self.block, self.seen))))
        return shapely.union_all([self.outlined, *parts]) if self.bits != NO_BITS else self.outlined

    @cached_property
    def whole(self) -> bool:
        simple = len(self.rings) == 1 and len(self.rings[0]) == 4
        return simple and self.outlined.area == BLOCK_SIDE**2

    @cached_property
    def filled(self) -> Bytes:
        """The bits that lie wholly within its outlines."""
        return filling_of(self.outlined, Window.of(self.block)).inside().bits

    def holds(self, point: Point) -> bool:
        """Or has it on its edge."""
        across = point[0] * PER_CELL - self.block[0] * BLOCK_BITS
        down = point[1] * PER_CELL - self.block[1] * BLOCK_BITS
        for dx, dy in _DUST:
            x, y = floor(across + dx), floor(down + dy)
            inside = 0 <= x < BLOCK_BITS and 0 <= y < BLOCK_BITS
            if inside and self.bits[y * BLOCK_SIDE + x // 8] << x % 8 & 128:
                return True
        return bool(self.rings) and self.outlined.intersects(shapely.Point(point))


class KnownWalls(Entity):
    """One door, or the other walls of one block."""

    collection = "known_walls"
    chart: str
    stretches: tuple[SeenStretch, ...]

    def holding(self, stretches: tuple[SeenStretch, ...]) -> "KnownWalls":
        # Checking would copy every run, and comparing copies is slow.
        return self.unchecked(id=self.id, chart=self.chart, stretches=stretches)

    def among(self, walls: WallBlock | None) -> "Among":
        """How these compare with the walls that stand in their block."""
        last: Among | None = vars(self).get("_among")
        if last is None or last.walls is not walls:
            gone = [run for run, _ in self.stretches if not (walls and run in walls.fragments)]
            known = walls.fragments.set_of(self.stretches) if walls else 0
            last = vars(self)["_among"] = Among(walls, known, gone)
        return last

    def having_seen(self, walls: WallBlock, fragments: int) -> "KnownWalls":
        """It hands on what it has worked out, so that this costs only what is new."""
        _, known, gone = self.among(walls)
        before, grown = dict(self.stretches), dict[Run, Ranges]()
        for run, start, stop in walls.fragments.ranges_of(fragments):
            grown[run] = with_range(grown.get(run) or before.get(run, ()), start, stop)
        new = self.holding(in_order(before | grown))
        vars(new)["_among"] = Among(walls, known | fragments, gone)
        if "runs" in vars(self) and not (gone or walls.any_in_line):
            runs = self.runs.copy()
            for run, ranges in grown.items():
                for piece in pieces_of((run, before[run])) if run in before else ():
                    runs.pop(piece.name, None)
                runs.update((piece.name, piece.run) for piece in pieces_of((run, ranges)))
            vars(new)["runs"] = dict(sorted(runs.items()))
        return new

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


class Among(NamedTuple):
    walls: WallBlock | None
    known: int  # their fragments
    gone: list[Run]  # that are known, and no longer stand


@lru_cache(4096)
def _segments(run: Run) -> tuple[Segment, ...]:
    """A block that grows keeps most of its runs, and so what their segments have worked out."""
    build, sides = run.build, () if run.open else pairwise(run.points)
    return tuple(Segment(run.door or "", build, a, b) for a, b in sides)


@lru_cache(1024)
def _round_block(column: int, row: int) -> frozenset[Square]:
    """A fragment may stick out of its block, and a step is one more."""
    left, top, side = column * BLOCK_SIDE - 2, row * BLOCK_SIDE - 2, BLOCK_SIDE + 4
    return frozenset(squares_under((left, top, left + side, top + side)))


class KnownChunk(Chunk):
    """Its `scene` is a chart, so that it is shown and walked on like any other chunk."""

    collection = "known_terrain"

    @classmethod
    def of_bits(cls, chart: str, x: int, y: int, patches: Iterable[tuple[Ground, int]]) -> Self:
        """Each ground's cells are the bits of an int, column by column."""
        listed = []
        for ground, bits in patches:
            cells = []
            while bits:
                column, row = divmod((bits & -bits).bit_length() - 1, cls.SIDE)
                cells.append((x * cls.SIDE + column, y * cls.SIDE + row))
                bits &= bits - 1
            listed += [(ground, tuple(cells))] if cells else []
        listed.sort(key=itemgetter(1))
        return cls.unchecked(id=f"{chart}:{x}:{y}", scene=chart, patches=tuple(listed))


class Handover(Entity):
    """Under a scene's id: its charts are yet to be pooled, and given to these keepers."""

    collection = "handovers"
    heirs: tuple[str, ...]


def scene_of_chart(chart: str) -> str:
    return chart.partition("/")[0]


Memory = Explored | KnownWalls | KnownChunk


def chart_holding(memory: Memory) -> str:
    return memory.scene if isinstance(memory, KnownChunk) else memory.chart
