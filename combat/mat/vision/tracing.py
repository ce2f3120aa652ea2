"""From bits back to rings, which never reach past the bits."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from combat.mat.geometry.polygons import BLOCK_SIDE, Block, Rings
from combat.mat.vision.bitmaps import PER_CELL, Bytes
from combat.mat.vision.sweep import Indices

# Bits are traced by tiles of this many cells a side, so that a small change redraws little.
TILE_SIDE = BLOCK_SIDE // 2
Tile = tuple[int, int]

_BITS = TILE_SIDE * PER_CELL
_BLANK = bytes(_BITS * TILE_SIDE)
_STRIDE = 128  # of a corner's x in a key, which is over twice what its y can be
_AT_ONCE = 256
# A corner that juts out no further than this from between its neighbours is cut off. In bits.
_CUTS = 1.0, 0.5, 0.5


def tiles_of(block: Block, bits: Bytes) -> Iterator[tuple[Tile, bytes]]:
    """Those of its four that have any bit set."""
    quarters = bits.reshape(2, _BITS, 2, TILE_SIDE).swapaxes(1, 2).tobytes()
    for index in range(4):
        if (own := quarters[index * len(_BLANK) : (index + 1) * len(_BLANK)]) != _BLANK:
            yield (2 * block[0] + index % 2, 2 * block[1] + index // 2), own


def traced(tiles: Sequence[tuple[Tile, bytes]]) -> list[Rings]:
    """Each tile's outlines, anticlockwise, and holes. Stairs become slopes."""
    batches = (tiles[start : start + _AT_ONCE] for start in range(0, len(tiles), _AT_ONCE))
    return [rings for batch in batches for rings in _traced(batch)]


def _traced(tiles: Sequence[tuple[Tile, bytes]]) -> list[Rings]:
    owner, down, start, stop = _level_edges(b"".join(bits for _, bits in tiles))
    found: list[list[tuple[tuple[float, float], ...]]] = [[] for _ in tiles]
    # The upright edges of a column do not overlap, so its nth arrival leads to its nth departure.
    # Where two bits touch only at a corner, the upper one's edge comes first.
    key = (owner * _STRIDE**2 + down) * 2 + (start < stop)
    following = np.empty(len(key), np.intp)
    following[(key + stop * 2 * _STRIDE).argsort()] = (key + start * 2 * _STRIDE).argsort()
    order, cuts = _cycles(following.tolist())
    points = np.array([start.take(order), stop.take(order)]).T.ravel() + 0j
    points.imag = down.take(order).repeat(2)
    homes = owner.take(order.take(cuts[:-1]))
    cuts = cuts * 2
    for depth in _CUTS:
        points, cuts = _smoothed(points, cuts, depth)
    origins = np.array([complex(*tile) * TILE_SIDE for tile, _ in tiles])
    points = points / PER_CELL + origins.take(homes).repeat(cuts[1:] - cuts[:-1])
    corners = tuple(zip(points.real.tolist(), points.imag.tolist(), strict=True))
    for home, (first, last) in zip(homes.tolist(), pairwise(cuts.tolist()), strict=True):
        if last - first > 2:
            found[home].append(corners[first:last])
    return list(map(tuple, found))


def _level_edges(bits: bytes) -> tuple[Indices, Indices, Indices, Indices]:
    """The tile of each, its y, and the x that it runs from and to, with the bits on its right."""
    rows = np.zeros((len(bits) // (_BITS * TILE_SIDE), _BITS + 2), np.uint64)
    rows[:, 1:-1] = np.frombuffer(bits, np.uint64).reshape(-1, _BITS)
    above, below = rows[:, :-1].ravel(), rows[:, 1:].ravel()
    edges = np.array([below & ~above, above & ~below]).T.ravel()
    lines = np.flatnonzero(edges)
    spaced = np.zeros((len(lines) + 1, TILE_SIDE + 1), np.uint8)
    spaced[:-1, 1:] = edges.take(lines).view(np.uint8).reshape(-1, TILE_SIDE)
    flat = np.unpackbits(spaced).view(bool)
    flips = np.flatnonzero(flat[1:] != flat[:-1]) + 1 - PER_CELL
    line, left = np.divmod(flips[::2], _BITS + PER_CELL)
    right = left + flips[1::2] - flips[::2]
    line = lines.take(line)
    owner, down = np.divmod(line >> 1, _BITS + 1)
    backwards = line & 1
    return owner, down, np.where(backwards, right, left), np.where(backwards, left, right)


def _cycles(following: list[int]) -> tuple[Indices, Indices]:
    """The numbers, cycle by cycle, and where each cycle begins and ends among them."""
    order: list[int] = []
    cuts = [0]
    for first, at in enumerate(following):
        if at >= 0:
            at = first
            while (onward := following[at]) >= 0:
                order.append(at)
                following[at] = -1
                at = onward
            cuts.append(len(order))
    return np.array(order), np.array(cuts)


def _smoothed(
    points: NDArray[np.complex128], cuts: Indices, depth: float
) -> tuple[NDArray[np.complex128], Indices]:
    """Less the points on a straight side, and the slight outward corners that stand alone."""
    before, after = np.arange(-1, len(points) - 1), np.arange(1, len(points) + 1)
    before[cuts[:-1]], after[cuts[1:] - 1] = cuts[1:] - 1, cuts[:-1]
    into = points - points.take(before)
    onward = into.take(after)
    turn = (into.conj() * onward).imag
    slight = (turn >= 0) & (turn < depth * abs(into + onward))
    # Not on the edge of a tile, where it would open a crack to the next.
    slight &= (points.real % _BITS != 0) & (points.imag % _BITS != 0) | (turn == 0)
    goes = slight & ~(slight.take(before) | slight.take(after)) | (turn == 0)
    goes[cuts[:-1]] &= np.logical_or.reduceat(~goes, cuts[:-1])  # a ring keeps its place
    kept = np.flatnonzero(~goes)
    return points.take(kept), kept.searchsorted(cuts)
