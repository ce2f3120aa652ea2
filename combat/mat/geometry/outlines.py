"""Outlines in whole hundredths of a cell, which Clipper joins many times faster than shapely."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import compress
from typing import Any

import numpy as np
import pyclipper

from combat.mat.geometry.polygons import BLOCK_SIDE, Block, Floats, Rings

# Outlines run anticlockwise and holes clockwise. They may overlap.
Path = list[Sequence[int]]
Paths = list[Path]

_PER_CELL = 100
_SIDE = BLOCK_SIDE * _PER_CELL
# Rounding leaves kinks in a straight side, which would pile up with every look at it.
_KINK = 0.75


def paths_of(rings: Rings) -> Paths:
    return [[(round(x * _PER_CELL), round(y * _PER_CELL)) for x, y in ring] for ring in rings]


def by_block(rings: Iterable[Floats]) -> dict[Block, Paths]:
    """For each block, paths that are the same inside it, with few corners outside."""
    parts: dict[Block, Paths] = defaultdict(list)
    for ring in rings:
        corners = np.rint(ring * _PER_CELL).astype(int)
        path = list(zip(*corners.T.tolist(), strict=True))
        blocks = (np.concatenate([corners[-1:], corners, corners[:1]]) // _SIDE).T
        columns, rows = map(range, blocks.min(axis=1).tolist(), (blocks.max(axis=1) + 1).tolist())
        across, down = (
            np.sign(blocks[axis] - np.array(numbers)[:, None])
            for axis, numbers in enumerate((columns, rows))
        )
        for column, side in zip(columns, across, strict=True):
            # Left, right, above or below each block. The middle of three on one side can go.
            zone = np.where(side, side * 2, down)
            middle = zone[:, 1:-1]
            kept = (middle == 0) | (middle != zone[:, :-2]) | (middle != zone[:, 2:])
            for row, flags in zip(rows, kept, strict=True):
                parts[column, row].append(list(compress(path, flags.tobytes())))
    return parts


def padded(paths: Paths, block: Block, reach: float) -> Paths:
    """Grown by `reach`, and with all that lies outside the block."""
    offset = pyclipper.PyclipperOffset()
    offset.AddPaths(paths, pyclipper.JT_MITER, pyclipper.ET_CLOSEDPOLYGON)
    return [*offset.Execute(reach * _PER_CELL), _box(block, 1000 * _SIDE), _box(block)[::-1]]


def reaches_beyond(paths: Paths, others: Paths) -> bool:
    return bool(_clipper(paths, others).Execute(pyclipper.CT_DIFFERENCE, *_FILL))


def rings_in(block: Block, paths: Paths) -> Rings:
    """All that the paths cover of a block, in the order that `rings_of` gives."""
    tree = _clipper(paths, [_box(block)]).Execute2(pyclipper.CT_INTERSECTION, *_FILL)
    return tuple(ring for part in sorted(_parts(tree)) for ring in part)


_FILL = pyclipper.PFT_POSITIVE, pyclipper.PFT_POSITIVE


def _clipper(subject: Paths, clip: Paths) -> Any:
    clipper = pyclipper.Pyclipper()
    clipper.AddPaths(clip, pyclipper.PT_CLIP)
    with suppress(pyclipper.ClipperException):  # none of them has any area
        clipper.AddPaths(subject, pyclipper.PT_SUBJECT)
    return clipper


def _parts(parent: Any) -> Iterator[Rings]:
    for outline in parent.Childs:
        if ring := _ring(outline):
            yield (ring, *sorted(filter(None, map(_ring, outline.Childs))))
        for hole in outline.Childs:
            yield from _parts(hole)


def _ring(node: Any) -> tuple[tuple[float, float], ...]:
    path = pyclipper.CleanPolygon(node.Contour, _KINK)
    first = path.index(min(path)) if path else 0
    return tuple([(x / _PER_CELL, y / _PER_CELL) for x, y in path[first:] + path[:first]])


def _box(block: Block, margin: int = 0) -> Path:
    left, top = (index * _SIDE - margin for index in block)
    right, bottom = (corner + _SIDE + 2 * margin for corner in (left, top))
    return [[left, top], [right, top], [right, bottom], [left, bottom]]
