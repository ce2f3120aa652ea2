"""Telling a grid of squares or hexes from floors, walls and chance."""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from combat.mat.geometry.grid import HEX_ROW, GridKind
from combat.mat.geometry.points import Point
from vtt.pictures.grids.lines import REACH, RUN, Comb, Floats, Lines, ridge

SMALLEST_CELL = 18  # in the picture's own pixels, and more than a JPEG's largest block
_FINEST = 9  # in those that are searched
_HALVINGS = 2  # for thick lines
_SAMPLED_COLUMNS = 24
_CERTAIN = 4.5
_EVEN = 0.55  # the weakest set of a grid's sides, as a share of the strongest
_SPREAD = 0.25  # of the picture, which one tiled floor seldom covers


class DrawnGrid(NamedTuple):
    """In pixels, from the picture's top left corner."""

    kind: GridKind
    cell: Point  # from one column to the next, and from one row to the next
    centre: Point  # of some cell
    certainty: float


def find_grid(grey: Floats, shrunk: int = 1) -> DrawnGrid | None:
    """`grey` has one pixel, from 0 to 255, for each `shrunk` of the picture's each way."""
    found = []
    finer: list[tuple[Lines, Lines]] = []
    for _ in range(_HALVINGS + 1):
        if min(grey.shape) < 8 * _FINEST:
            break
        upright, level, least = Lines(grey), Lines(grey.T), max(_FINEST, SMALLEST_CELL / shrunk)
        finer.insert(0, (upright, level))
        flat = (_transposed(grid) for grid in _pointy_hexes(grey.T, level, least))
        for grid in (*_squares(finer, least), *_pointy_hexes(grey, upright, least), *flat):
            (width, height), (x, y) = grid.cell, grid.centre
            centre = (x + 0.5) * shrunk, (y + 0.5) * shrunk
            found.append(grid._replace(cell=(width * shrunk, height * shrunk), centre=centre))
        even = grey[: len(grey) // 2 * 2, : grey.shape[1] // 2 * 2]
        pairs = even[::2] + even[1::2]
        grey, shrunk = (pairs[:, ::2] + pairs[:, 1::2]) / 4, shrunk * 2
    return max(found, key=lambda grid: grid.certainty, default=None)


def _transposed(pointy: DrawnGrid) -> DrawnGrid:
    return DrawnGrid("hex_flat", pointy.cell[::-1], pointy.centre[::-1], pointy.certainty)


def _squares(scales: list[tuple[Lines, Lines]], least: float) -> Iterator[DrawnGrid]:
    """In the first of `scales`. Each of the others is twice as fine as the one before."""
    upright, level = scales[0]
    for pitch in _distinct(upright.likely_pitches(least) + level.likely_pitches(least)):
        for across, down in zip(upright.combs_near(pitch), level.combs_near(pitch), strict=True):
            certainty = min(across.certainty, down.certainty)
            if certainty < _CERTAIN or not _are_squares(upright, across, level, down):
                continue
            # A finer pattern has such lines too. Planks under a grid rival it one way alone.
            if not any(
                xs.has_rival(across.enlarged(2**n), 2**n)
                and ys.has_rival(down.enlarged(2**n), 2**n)
                for n, (xs, ys) in enumerate(scales)
            ):
                centre = across.first + across.pitch / 2, down.first + down.pitch / 2
                yield DrawnGrid("square", (across.pitch, down.pitch), centre, certainty)


def _distinct(pitches: list[float]) -> list[float]:
    return [a for n, a in enumerate(pitches) if all(abs(a / b - 1) > 0.002 for b in pitches[:n])]


def _are_squares(upright: Lines, across: Comb, level: Lines, down: Comb) -> bool:
    if upright.is_staggered(across) or level.is_staggered(down):
        return False
    sides = _sides(upright, across, down), _sides(level, down, across).T
    rows, columns = np.min([each.shape for each in sides], axis=0)
    both = [each[:rows, :columns] for each in sides]
    weaker, stronger = sorted(each.mean() for each in both)
    return weaker > 0.35 * stronger and all(map(_is_even, both)) and _is_spread(both)


def _sides(lines: Lines, comb: Comb, crossing: Comb) -> Floats:
    """The strength of each cell's side, by the crossing line before it and by its own line."""
    along = lines.along(comb)
    starts = (crossing.places(len(along) * RUN) / RUN).astype(np.intp)
    sides: Floats = np.add.reduceat(along, starts) / np.diff([*starts, len(along)])[:, None]
    return sides


def _is_even(sides: Floats) -> bool:
    """Not so at a fraction of the true pitch, or if joints are staggered."""
    row, column = np.indices(sides.shape)
    for period, (a, b) in product((2, 3), ((1, 0), (0, 1), (1, 1), (1, -1))):
        sets = ((a * row + b * column) % period).ravel()
        means = np.bincount(sets, sides.ravel()) / np.bincount(sets)
        if means.min() < _EVEN * means.max():
            return False
    return True


def _is_spread(sides: list[Floats]) -> bool:
    """Every direction of side shows in enough parts of the picture."""
    shows = []
    for each in sides:
        bands = np.array_split(each, min(6, len(each)))
        parts = [it.mean() for band in bands for it in np.array_split(band.T, min(6, len(each.T)))]
        shows.append(np.greater(parts, 0.35 * np.quantile(parts, 0.95)))
    return bool(np.all(shows, axis=0).mean() > _SPREAD)


def _pointy_hexes(grey: Floats, upright: Lines, least: float) -> Iterator[DrawnGrid]:
    """Their upright sides lie on lines half a hex apart, and on every other one in each row."""
    for pitch in upright.likely_pitches(max(least / 2, 7)):
        for comb in upright.combs_near(pitch):
            if comb.certainty < _CERTAIN:
                continue
            along = upright.along(comb)
            stagger = along[:, ::2].mean(axis=1) - along[:, 1::2].mean(axis=1)
            ys = np.arange(len(along)) * RUN + (RUN - 1) / 2
            # Some programs draw hexes a little squashed.
            rows = 2 * comb.pitch * HEX_ROW * np.linspace(0.96, 1.04, 161)
            waves = np.exp(1j * np.pi * np.outer(1 / rows, ys)) @ stagger
            best = np.abs(waves).argmax()
            if abs(waves[best]) < 0.8 * along.mean() * len(along):  # hexes give twice that
                continue
            row = float(rows[best])
            centre = comb.first + comb.pitch, float(np.angle(waves[best]) / np.pi % 2 * row)
            grid = DrawnGrid("hex_pointy", (2 * comb.pitch, row), centre, comb.certainty)
            if min(_hexes_in(grey, grid)) >= 3:
                grid = _with_rows_fitted(grey, grid, comb.sign * upright.cap)
                if _are_hexes(_hex_sides(grey, grid, comb.sign * upright.cap)):
                    yield grid


def _hexes_in(grey: Floats, grid: DrawnGrid) -> tuple[int, int]:
    (width, height), (left, top) = grid.cell, grid.centre
    return int((len(grey) - top) / height), int((grey.shape[1] - left) / width)


def _with_rows_fitted(grey: Floats, grid: DrawnGrid, full: float) -> DrawnGrid:
    """The slanting sides place each row more exactly than the ends of the upright ones."""
    (width, height), (left, top) = grid.cell, grid.centre
    shifts = np.arange(-5, 6)
    shifted = (grid._replace(centre=(left, top + by)) for by in shifts)
    slants = [
        _hex_sides(grey, each, full, _SAMPLED_COLUMNS)[::2].mean(axis=(0, 2, 3)) for each in shifted
    ]
    weights = np.maximum([each[: len(slants[-1])] for each in slants], 0) ** 2 + 1e-9
    off, trust = shifts @ weights / weights.sum(axis=0), weights.sum(axis=0) ** 0.25
    taller, lower = map(float, np.polyfit(np.arange(len(off)), off, 1, w=trust))
    return grid._replace(cell=(width, height + taller), centre=(left, top + lower))


def _hex_sides(grey: Floats, grid: DrawnGrid, full: float, most_columns: int = 0) -> Floats:
    """Strengths by direction, row, column and third of the side. A contrast of `full` is 1."""
    (width, height), (left, top) = grid.cell, grid.centre
    rows, columns = _hexes_in(grey, grid)
    row, column = np.ogrid[: max(rows, 2), : columns : -(-columns // (most_columns or columns))]
    centres = left + (column + row % 2 / 2) * width + 1j * (top + row * height)
    corners = np.array([0, 1, 1, 0]) * width / 2 + np.array([-2j, -1j, 1j, 2j]) * height / 3
    sides = []
    for start, end in pairwise(corners):
        along = (end - start) * np.linspace(0.12, 0.88, 3 * RUN).reshape(3, RUN)
        points = centres[..., None, None] + start + along
        normal = 1j * REACH * (end - start) / abs(end - start)
        beside = (points + by * normal for by in (-1, 0, 1))
        samples = (_sampled(grey, each.real, each.imag).mean(axis=-1) for each in beside)
        sides.append(np.clip(ridge(*samples) / full, -1, 1))
    return np.array(sides)


def _are_hexes(thirds: Floats) -> bool:
    """A line that merely crosses a side shows in one third of it."""
    means, sides = thirds.mean(axis=(1, 2)), list(thirds.mean(axis=3))
    error = thirds.std() / np.sqrt(sides[0].size)
    if means.min() < max(0.45 * means.max(), _CERTAIN * error, 0.08):
        return False
    return all(map(_is_even, sides)) and _is_spread(sides)


def _sampled(grey: Floats, x: Floats, y: Floats) -> Floats:
    rows, columns = (np.rint(each).astype(np.intp) for each in (y, x))
    samples: Floats = grey[rows.clip(0, len(grey) - 1), columns.clip(0, grey.shape[1] - 1)]
    return samples
