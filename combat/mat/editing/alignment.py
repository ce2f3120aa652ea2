"""Laying a picture so that the cells drawn on it are the mat's."""

from math import ceil, dist
from typing import NamedTuple

from combat.mat.geometry.grid import HEX_ROW, GridKind, make_grid
from combat.mat.geometry.points import Point
from combat.mat.geometry.segments import Box
from combat.model import tidy
from combat.refusal import Refusal

# In cells: how far a hand may miss a line, and the widest rim of a picture that gets no cells.
_SLIP = 0.07
_SLIVER = 0.25
_ON_THE_EDGE = 1  # pixel


class Layout(NamedTuple):
    width: int
    height: int
    at: Point
    size: Point


def stretched(kind: GridKind, columns: int, rows: int) -> Layout:
    """The picture's edges are the map's."""
    box = Box.around(make_grid(kind, columns, rows))
    size = box.high[0] - box.low[0], box.high[1] - box.low[1]
    return Layout(columns, rows, _tidied(box.low), _tidied(size))


def rows_for(kind: GridKind, columns: int, picture: Point) -> int:
    """As many as stretch the picture least."""
    width, height = stretched(kind, columns, 2).size
    pitch = stretched(kind, columns, 3).size[1] - height
    return max(1, 2 + round((width * picture[1] / picture[0] - height) / pitch))


def from_sample(kind: GridKind, picture: Point, a: Point, b: Point, cells: int) -> Layout:
    """All in pixels: a box's corners on squares, and two centres in a line on hexes."""
    span = abs(a[0] - b[0]) if kind == "square" else dist(a, b)
    if span < cells:
        raise Refusal("invalid", "That makes a cell smaller than a pixel. Drag further.")
    if kind == "square":
        return _on_squares(picture, a, b, cells)
    if kind == "hex_pointy":
        return _on_hexes(picture, a, span / cells)
    height, width, at, size = _on_hexes(picture[::-1], a[::-1], span / cells)
    return Layout(width, height, at[::-1], size[::-1])


def from_drawn(kind: GridKind, picture: Point, cell: Point, centre: Point) -> Layout:
    """All in pixels: from one column and one row to the next, and the centre of any cell."""
    if kind == "hex_flat":
        height, width, at, size = from_drawn("hex_pointy", picture[::-1], cell[::-1], centre[::-1])
        return Layout(width, height, at[::-1], size[::-1])
    if kind == "hex_pointy":
        squash = cell[0] * HEX_ROW / cell[1]
        return _on_hexes(
            (picture[0], picture[1] * squash), (centre[0], centre[1] * squash), cell[0]
        )
    (left, across, width), (top, down, height) = map(_drawn_axis, picture, cell, centre)
    return Layout(width, height, _tidied((left, top)), _tidied((across, down)))


def _drawn_axis(length: float, side: float, centre: float) -> tuple[float, float, int]:
    """Where the picture starts, how long it is, and its cells. An edge on a line is exact."""
    start, count = _axis(length / side, centre / side - 0.5, 1)
    if max(abs(start), abs(start + length / side - count)) * side < _ON_THE_EDGE:
        return 0, count, count
    return start, length / side, count


def _on_squares(picture: Point, a: Point, b: Point, across: int) -> Layout:
    wide, tall = abs(a[0] - b[0]), abs(a[1] - b[1])
    down = round(tall / wide * across)
    side = (wide + tall) / (across + down) if down else wide / across
    columns = _whole_count(picture[0], a[0], b[0], across, side)
    rows = _whole_count(picture[1], a[1], b[1], down, picture[0] / columns) if columns else None
    if columns and rows:
        return stretched("square", columns, rows)
    # The box's middle is known twice as well as either corner.
    left, width = _axis(picture[0] / side, (a[0] + b[0]) / 2 / side - across / 2, 1)
    top, height = _axis(picture[1] / side, (a[1] + b[1]) / 2 / side - down / 2, 1)
    size = picture[0] / side, picture[1] / side
    return Layout(width, height, _tidied((left, top)), _tidied(size))


def _whole_count(length: float, a: float, b: float, cells: int, side: float) -> int | None:
    """Most pictures are a whole number of cells, and a slip would add up across the map."""
    count = round(length / side)
    first, last = sorted((a / length * count, b / length * count))
    start = round(first)
    fits = abs(first - start) < _SLIP and abs(last - start - cells) < _SLIP
    return count if fits and count else None


def _on_hexes(picture: Point, centre: Point, step: float) -> Layout:
    """With a point up."""
    width, height = picture[0] / step, picture[1] / step
    x, y = centre[0] / step, centre[1] / step
    top, rows = _axis(height, y - HEX_ROW / 2, HEX_ROW)
    row = round((top + y) / HEX_ROW - 0.5)
    left, columns = _axis(width, x - 0.5 - row % 2 / 2, 1)
    return Layout(columns, rows, _tidied((left, top + 0.5 - HEX_ROW / 2)), _tidied((width, height)))


def _axis(length: float, line: float, pitch: float) -> tuple[float, int]:
    """Where a picture starts, if a cell begins `line` into it, and how many cells it then needs."""
    start = (_SLIVER - line) % pitch - _SLIVER
    return start, max(1, ceil((start + length - _SLIVER) / pitch))


def _tidied(point: Point) -> Point:
    return tidy(point[0]), tidy(point[1])
