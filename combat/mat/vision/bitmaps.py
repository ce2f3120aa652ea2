"""Parts of a map as bits, eight to the side of a cell, which cost next to nothing to join."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil, floor
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from combat.mat.geometry.points import Bounds
from combat.mat.geometry.polygons import BLOCK_SIDE, Block, Floats, Region, polygons_of
from combat.mat.vision.sweep import Flags, Indices, expand_ranges

PER_CELL = 8  # so that a byte is one row of a cell, with its highest bit on the left
BLOCK_BITS = BLOCK_SIDE * PER_CELL
BLOCK_BYTES = BLOCK_BITS * BLOCK_SIDE

Bytes = NDArray[np.uint8]

# An edge this near the side of a bit, as a share of the bit, lies along it. Maps are full of edges
# through exact corners, which float dust would put on either side.
_ALONG = 0.0137
# What each of the four kinds of event adds along a row: an edge begins, and then ends on the way
# out of its shape, beside it, or on the way in. Only a bit that is wholly inside comes to 1.
_LEVELS = np.array([-4, 3, 4, 5], np.int32)


class Window(NamedTuple):
    """Some whole blocks."""

    columns: range
    rows: range

    @classmethod
    def round(cls, bounds: Bounds, margin: float = 0) -> "Window":
        left, top, right, bottom = bounds
        return cls(
            range(floor((left - margin) / BLOCK_SIDE), ceil((right + margin) / BLOCK_SIDE)),
            range(floor((top - margin) / BLOCK_SIDE), ceil((bottom + margin) / BLOCK_SIDE)),
        )

    @classmethod
    def of(cls, block: Block) -> "Window":
        return cls(range(block[0], block[0] + 1), range(block[1], block[1] + 1))

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        columns, rows = (range(span.start * BLOCK_SIDE, span.stop * BLOCK_SIDE) for span in self)
        return columns.start, rows.start, columns.stop, rows.stop

    def blocks(self) -> list[Block]:
        return [(x, y) for y in self.rows for x in self.columns]


class Bitmap(NamedTuple):
    window: Window
    bits: Bytes  # by row, and then by cell

    @classmethod
    def of(cls, window: Window, blocks: Mapping[Block, Bytes]) -> "Bitmap":
        shape = len(window.rows) * BLOCK_BITS, len(window.columns) * BLOCK_SIDE
        bitmap = cls(window, np.zeros(shape, np.uint8))
        for block in window.blocks() if blocks else ():
            if block in blocks:
                bitmap._part(block)[:] = blocks[block]
        return bitmap

    def _part(self, block: Block) -> Bytes:
        x = (block[0] - self.window.columns.start) * BLOCK_SIDE
        y = (block[1] - self.window.rows.start) * BLOCK_BITS
        return self.bits[y : y + BLOCK_BITS, x : x + BLOCK_SIDE]

    def blocks(self) -> Iterator[tuple[Block, Bytes]]:
        """Those that have any bit set."""
        columns, rows = self.window
        shape = len(rows), BLOCK_BITS, len(columns), BLOCK_SIDE
        parts = self.bits.reshape(shape).swapaxes(1, 2).reshape(-1, BLOCK_BITS, BLOCK_SIDE).copy()
        filled = parts.reshape(-1, BLOCK_BYTES).view(np.uint64).max(axis=1, initial=0).tolist()
        blocks = zip(self.window.blocks(), parts, filled, strict=True)
        return ((block, part) for block, part, full in blocks if full)

    def within(self, mask: "Bitmap") -> "Bitmap":
        return Bitmap(self.window, self.bits & mask.bits)

    def add(self, other: "Bitmap") -> None:
        np.bitwise_or(self.bits, other.bits, out=self.bits)

    def cut_to(self, window: Window) -> "Bitmap":
        """To one that lies within its own. The two share their bits."""
        (x, y, _, _), (left, top, right, bottom) = self.window.bounds, window.bounds
        rows = slice((top - y) * PER_CELL, (bottom - y) * PER_CELL)
        return Bitmap(window, self.bits[rows, left - x : right - x])

    def grown(self) -> "Bitmap":
        """By one bit each way."""
        wide = self.bits | self.bits << 1 | self.bits >> 1
        wide[:, 1:] |= self.bits[:, :-1] << 7
        wide[:, :-1] |= self.bits[:, 1:] >> 7
        grown = wide.astype(np.uint8)
        grown[1:] |= wide[:-1]
        grown[:-1] |= wide[1:]
        return Bitmap(self.window, grown)

    def at(self, x: Floats, y: Floats) -> Flags:
        """The bit under each point."""
        (columns, rows), (height, cells) = self.window, self.bits.shape
        across = np.floor(x * PER_CELL).astype(np.intp) - columns.start * BLOCK_BITS
        down = np.floor(y * PER_CELL).astype(np.intp) - rows.start * BLOCK_BITS
        inside = (across.view(np.uintp) < cells * PER_CELL) & (down.view(np.uintp) < height)
        if not self.bits.size:
            return np.zeros(x.shape, bool)
        found = self.bits.take(down * cells + (across >> 3), mode="clip")
        return np.asarray((found << (across & 7) & 128 != 0) & inside)

    def along_its_edge(self) -> tuple[Floats, Floats]:
        """The middles of the bits that lack one of their four neighbours."""
        bits, (left, top, _, _) = self.bits, self.window.bounds
        inner, right = bits >> 1, bits << 1
        inner[:, 1:] |= bits[:, :-1] << 7
        right[:, :-1] |= bits[:, 1:] >> 7
        inner &= right
        inner[1:] &= bits[:-1]
        inner[:-1] &= bits[1:]
        inner[:1] = inner[-1:] = 0
        edge = np.asarray(bits & ~inner, np.uint8).ravel()
        some = np.flatnonzero(edge != 0)
        found = np.flatnonzero(np.unpackbits(edge.take(some)).view(bool))
        down, across = np.divmod(some.take(found >> 3) * 8 + (found & 7), bits.shape[1] * PER_CELL)
        return (across + 0.5) / PER_CELL + left, (down + 0.5) / PER_CELL + top

    def cells(self) -> Flags:
        """Whether any bit is set in each square of the map, by row and column."""
        height, cells = self.bits.shape
        rows = self.bits.view(np.uint64).reshape(height // PER_CELL, PER_CELL, cells // 8)
        return np.asarray(np.bitwise_or.reduce(rows, axis=1).view(np.uint8) != 0)


def merged(parts: Iterable[tuple[Block, Bytes]]) -> dict[Block, Bytes]:
    blocks: dict[Block, Bytes] = {}
    for block, bits in parts:
        blocks[block] = blocks[block] | bits if block in blocks else bits
    return blocks


class Filling:
    """The bits under some shapes, at a cost that goes by their outlines and not by their area."""

    def __init__(self, shapes: Sequence[Sequence[Floats]], window: Window) -> None:
        """A shape is rings, each with rows of x and y: outlines anticlockwise, holes clockwise."""
        rings = [ring for shape in shapes for ring in shape]
        corners = _in_bits(np.concatenate([np.empty((2, 0)), *rings], axis=1), window)
        lengths = np.array([ring.shape[1] for ring in rings], np.intp)
        following = np.arange(1, corners.shape[1] + 1)
        following[lengths.cumsum() - 1] -= lengths
        owner = np.arange(len(shapes)).repeat([len(shape) for shape in shapes]).repeat(lengths)
        self._fill(corners, corners.take(following, 1), owner, len(shapes), window)

    @classmethod
    def of_sides(cls, ends: Floats, window: Window) -> "Filling":
        """Of one shape, from the sides of its rings in any order."""
        filling, owner = cls.__new__(cls), np.zeros(ends.shape[1], np.intp)
        filling._fill(_in_bits(ends[:2], window), _in_bits(ends[2:], window), owner, 1, window)
        return filling

    def _fill(self, a: Floats, b: Floats, owner: Indices, shapes: int, window: Window) -> None:
        self._window, self._shapes = window, shapes
        width, height = (len(span) * BLOCK_BITS for span in window)
        self._size = size = width * height
        edge, row, left, right, winding = _crossings(a, b, height)
        # The shapes lie one after another, so that one sort puts all their events in order.
        kind: Any = np.int32 if shapes * (size + 1) < 2**29 else np.int64
        start = ((owner * (size + 1)).take(edge) + row * width).astype(kind)
        events = np.array([left, right]).clip(0, width).astype(kind)
        events += start
        events <<= 2
        events[1] += winding + 2
        events = events.ravel()
        events.sort()
        self._places, self._levels = events >> 2, _LEVELS.take(events & 3).cumsum(dtype=np.int32)

    def inside(self) -> Bitmap:
        """Those that lie wholly in one of the shapes."""
        return self._painted(self._levels == 1)

    def inside_each(self) -> list[Bitmap]:
        flips = self._flips(self._levels == 1)
        flips -= flips // (self._size + 1)
        return self._runs(np.concatenate([[0], flips, [self._shapes * self._size]]))

    def touched(self) -> Bitmap:
        return self._painted(self._levels != 0)

    def _flips(self, chosen: Flags) -> NDArray[np.signedinteger[Any]]:
        flips = chosen.copy()
        flips[1:] ^= chosen[:-1]
        return np.asarray(self._places.compress(flips))

    def _painted(self, chosen: Flags) -> Bitmap:
        places = self._flips(chosen)
        places -= places // (self._size + 1) * (self._size + 1)
        starts, stops = np.sort(places[::2]), np.sort(places[1::2])
        # Sorted apart, they no longer pair up, but the gaps that no run covers are the same.
        gaps = np.flatnonzero(starts[1:] > stops[:-1])
        limits = np.empty(2 * len(gaps) + 4, np.intp)
        limits[0], limits[-1] = 0, self._size
        limits[1], limits[-2] = (starts[0], stops[-1]) if len(starts) else (0, 0)
        limits[2:-2:2], limits[3:-2:2] = stops.take(gaps), starts.take(gaps + 1)
        return self._runs(limits)[0]

    def _runs(self, limits: Indices) -> list[Bitmap]:
        """Clear and set by turns, through one window after another."""
        values = np.zeros(len(limits) - 1, bool)
        values[1::2] = True
        bits = np.packbits(values.repeat(limits[1:] - limits[:-1]))
        columns, rows = self._window
        shape = -1 if self._size else 1, len(rows) * BLOCK_BITS, len(columns) * BLOCK_SIDE
        return [Bitmap(self._window, each) for each in bits.reshape(shape)]


def _in_bits(points: Floats, window: Window) -> Floats:
    return np.asarray(points * PER_CELL - [[span.start * BLOCK_BITS] for span in window])


def _crossings(
    a: Floats, b: Floats, height: int
) -> tuple[Indices, Indices, Floats, Floats, NDArray[np.int8]]:
    """Each edge with each row that it is in: the bits that it cuts, and which way it crosses."""
    rising = b[1] < a[1]
    (x0, y0), (x1, y1) = np.where(rising, b, a), np.where(rising, a, b)
    first = np.floor(y0 + _ALONG).clip(0, height).astype(np.intp)
    counts = np.ceil(y1 - _ALONG).clip(0, height).astype(np.intp) - first
    edge, row = expand_ranges(first, counts)
    tall = np.maximum(y1 - y0, 1e-12)
    below, above = row - y0.take(edge), y1.take(edge) - row
    slope, x = ((x1 - x0) / tall).take(edge), x0.take(edge)
    enters = x + np.maximum(below, 0) * slope
    leaves = x + np.minimum(below + 1, tall.take(edge)) * slope
    left = np.floor(np.minimum(enters, leaves) + _ALONG)
    right = np.ceil(np.maximum(enters, leaves) - _ALONG)
    crosses = (below >= -0.5) & (above > 0.5)
    return edge, row, left, right, (rising.view(np.int8) * 2 - 1).take(edge) * crosses


def filling_of(region: Region, window: Window | None = None) -> Filling:
    rings = shapely.get_rings(shapely.orient_polygons(list(polygons_of(region))))
    shape = [shapely.get_coordinates(ring).T for ring in rings]
    return Filling([shape], window or Window.round(region.bounds))
