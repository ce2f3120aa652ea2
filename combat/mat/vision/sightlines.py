"""Straight lines from one point in three dimensions, and which of them are blocked.

Whatever may block covers a range of bearings, and is tried against only the lines within that.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import inf, pi, tau
from typing import NamedTuple

import numpy as np

from combat.mat.board.volumes import Band
from combat.mat.geometry.grid import CELL_RADIUS
from combat.mat.geometry.points import Bounds, Point
from combat.mat.geometry.polygons import Floats
from combat.mat.vision.fans import Fan
from combat.mat.vision.relief import Relief
from combat.mat.vision.sweep import Flags, Indices, expand_ranges

_HAIR = 1e-9
_GRAZE = 1e-6
# Blockers are tried nearest first, so many pairs at a time, and the lines that they settle go.
_PAIRS_AT_ONCE, _BLOCKERS_AT_ONCE = 60_000, 4096


class Screen(NamedTuple):
    """Sight goes into a darkness, and not out of its far side between these heights."""

    fan: Fan
    band: Band


class Targets(NamedTuple):
    """The far ends of some lines, measured from their start."""

    x: Floats
    y: Floats
    up: Floats  # in feet
    cell: Indices
    of_ground: bool  # the ground at the edge of a cloud is seen, though no creature there is


class _Blockers(ABC):
    def __init__(self, opens: Floats, width: Floats, nearest: Floats, *rest: Floats) -> None:
        """One that passes from pi to -pi is there twice, a turn apart."""
        opens = np.where(opens < _GRAZE - pi, opens + tau, opens)
        table = np.array([opens, opens + width, nearest, *rest])
        again = table.compress(table[1] > pi - _GRAZE, axis=1)
        again[:2] -= tau
        self._table = np.concatenate([table, again], axis=1)

    @abstractmethod
    def _block(self, own: Floats, which: Indices, targets: Targets, line: Indices) -> Flags:
        """For each pair of a blocker, whose further rows are `own`, and a line."""

    def mark(self, targets: Targets, bearings: Floats, sides: Flags, most: float) -> None:
        """The bearings are in order. After `most` pairs, what is not settled counts as blocked."""
        table, lines = self._table, np.arange(len(bearings))
        first, counts = _ranges(table, bearings)
        if counts.sum() <= _PAIRS_AT_ONCE:
            self._mark(table, *expand_ranges(first, counts), targets, bearings, sides)
            return
        table, far = table.take(table[2].argsort(), axis=1), np.hypot(targets.x, targets.y)
        while table.shape[1] and len(lines):
            lines = lines[(far.take(lines) >= table[2, 0]) & ~sides.take(lines, 1).all(axis=0)]
            if most < 0:
                sides[:, lines] = True
                return
            first, counts = _ranges(table[:, :_BLOCKERS_AT_ONCE], bearings.take(lines))
            some = max(1, int(counts.cumsum().searchsorted(_PAIRS_AT_ONCE)))
            which, line = expand_ranges(first[:some], counts[:some])
            self._mark(table[:, :some], which, lines.take(line), targets, bearings, sides)
            table, most = table[:, some:], most - len(line)

    def _mark(
        self,
        table: Floats,
        which: Indices,
        line: Indices,
        targets: Targets,
        bearings: Floats,
        sides: Flags,
    ) -> None:
        blocked = np.flatnonzero(self._block(table[3:], which, targets, line))
        which, line = which.take(blocked), line.take(blocked)
        bearing = bearings.take(line)
        sides[0, line[bearing - table[0].take(which) > _HAIR]] = True
        sides[1, line[table[1].take(which) - bearing > _HAIR]] = True


def _ranges(table: Floats, bearings: Floats) -> tuple[Indices, Indices]:
    first = bearings.searchsorted(table[0] - _HAIR)
    return first, bearings.searchsorted(table[1] + _HAIR) - first


class _Upright(_Blockers):
    def __init__(self, ends: Floats, *rest: Floats) -> None:
        """Measured from the start of the lines, which is on none of them."""
        ax, ay, bx, by = ends
        turn = ax * by - ay * bx
        forwards = turn > 0
        opens = np.arctan2(np.where(forwards, ay, by), np.where(forwards, ax, bx))
        width = np.arctan2(abs(turn), ax * bx + ay * by)
        nearest = (np.sqrt((ax + bx) ** 2 + (ay + by) ** 2) - abs(bx - ax) - abs(by - ay)) / 2
        super().__init__(opens, width, nearest, (by - ay) / turn, (ax - bx) / turn, *rest)

    def _further(self, own: Floats, which: Indices, targets: Targets, line: Indices) -> Floats:
        """How many times as far as the blocker each line goes."""
        x, y = targets.x.take(line), targets.y.take(line)
        return np.asarray(own[0].take(which) * x + own[1].take(which) * y)


class _Edges(_Upright):
    def _block(self, own: Floats, which: Indices, targets: Targets, line: Indices) -> Flags:
        times = self._further(own, which, targets, line)
        under = own[2].take(which) * times > (targets.up + _GRAZE).take(line)
        under &= own[3].take(which) != targets.cell.take(line)
        return np.asarray(under & (times > 1 + _HAIR))


class _FarSides(_Upright):
    def _block(self, own: Floats, which: Indices, targets: Targets, line: Indices) -> Flags:
        times, up = self._further(own, which, targets, line), targets.up.take(line) - _GRAZE
        between = (own[2].take(which) * times < up) & (own[3].take(which) * times >= up)
        return np.asarray(between & (times > 1 + _HAIR))


class _Clouds(_Blockers):
    def __init__(self, relief: Relief, at: Point, own: int, table: Floats) -> None:
        box, cells = relief.box, table[0].astype(np.intp)
        self._normals = box.shape.normals
        x, y = box.x.take(cells) - at[0], box.y.take(cells) - at[1]
        dx, dy = box.shape.sides[:2, :, None]
        corners = np.arctan2(x * dy - y * dx, x * (x + dx) + y * (y + dy))
        least, most = corners.min(axis=0), corners.max(axis=0)
        opens = np.where(cells == own, 0, np.arctan2(y, x) + least)
        width = np.where(cells == own, tau + 1, most - least)
        across = self._normals @ np.array([x, y])
        super().__init__(opens, width, np.hypot(x, y) - CELL_RADIUS, *table, *across)

    def _block(self, own: Floats, which: Indices, targets: Targets, line: Indices) -> Flags:
        """A line that grazes a top is blocked, or a cloud 5 ft deep would hide nobody."""
        own = own.take(which, axis=1)
        run = self._normals @ np.array([targets.x.take(line), targets.y.take(line)])
        run[abs(run) < _HAIR**2] = _HAIR**2
        middle, half = own[3:] / run, (0.5 + _HAIR) / abs(run)
        enters, leaves = (middle - half).max(axis=0).clip(0), (middle + half).min(axis=0)
        ends = np.array([enters, np.minimum(leaves, 1)])
        heights = ends * targets.up.take(line) - _GRAZE
        within = (heights.max(axis=0) > own[1]) & (heights.min(axis=0) <= own[2])
        within &= ends[0] <= ends[1]
        return np.asarray(within & ~(targets.of_ground & (own[0] == targets.cell.take(line))))


class Sightlines:
    """From one point, and no further than some bounds.

    A creature leans over the edge of its cell. So a line is blocked neither by the ground of the
    cells at its ends, nor by anything low that touches the first.
    """

    def __init__(
        self, relief: Relief, at: Point, feet: float, bounds: Bounds, screens: Sequence[Screen]
    ) -> None:
        own = int(relief.box.index_at(*np.array([at]).T)[0])
        self._blockers: list[_Blockers] = [_edges(relief, at, feet, bounds, own)]
        if relief.clouds.shape[1]:
            self._blockers.append(_Clouds(relief, at, own, relief.clouds - [[0], [feet], [feet]]))
        if screens:
            self._blockers.append(_far_sides(screens, at, feet))

    def blocked(self, targets: Targets, most: float = inf) -> Flags:
        """In two rows: just short of each line's bearing, and just past it.

        They differ for a line through a corner. No more than about `most` pairs are tried.
        """
        bearings = np.arctan2(targets.y, targets.x)
        order = bearings.argsort()
        x, y, up, cell, of_ground = targets
        targets = Targets(x.take(order), y.take(order), up.take(order), cell.take(order), of_ground)
        sides, bearings = np.zeros((2, len(order)), bool), bearings.take(order)
        for each in self._blockers:
            each.mark(targets, bearings, sides, most)
        places = np.empty_like(order)
        places[order] = np.arange(len(order))
        return sides.take(places, axis=1)


def _edges(relief: Relief, at: Point, feet: float, bounds: Bounds, own: int) -> _Edges:
    """Of what rises above the point only the near side matters, and of the rest the far side."""
    edges, (left, top, right, bottom) = relief.edges, bounds
    x, y, far = edges[0], edges[1], 2 * CELL_RADIUS
    near = (x > left - far) & (x < right + far) & (y > top - far) & (y < bottom + far)
    edges = edges.compress(near, axis=1)
    leant_over = _leant_over(relief, edges, own)
    edges[:5] -= np.array([*at, *at, feet])[:, None]
    ax, ay, bx, by, up, cell, _ = edges
    turn = ax * by - ay * bx
    matters = np.where(up > 0, turn < -_GRAZE, turn > _GRAZE) & (cell != own) & ~leant_over
    edges = edges.compress(matters, axis=1)
    return _Edges(edges[:4], edges[4], edges[5])


def _leant_over(relief: Relief, edges: Floats, own: int) -> Flags:
    box, low = relief.box, edges[6]
    x, y = edges[0] - box.x[own], edges[1] - box.y[own]
    close = np.flatnonzero((x * x + y * y < CELL_RADIUS**2) & (low != 0))
    if not len(close):
        return np.zeros(len(low), bool)
    touches = (abs(box.shape.normals @ [x.take(close), y.take(close)]) <= 0.5 + _GRAZE).all(axis=0)
    return np.asarray((low == low.take(close[touches])[:, None]).any(axis=0))


def _far_sides(screens: Sequence[Screen], at: Point, feet: float) -> _FarSides:
    ends = np.concatenate([it.fan.sides for it in screens], axis=1) - np.array([[*at, *at]]).T
    counts = [it.fan.corners.shape[1] for it in screens]
    bands = np.array([it.band for it in screens], float).T.repeat(counts, axis=1) - feet
    far = ends[0] * ends[3] - ends[1] * ends[2] > _HAIR
    return _FarSides(ends[:, far], *bands[:, far])
