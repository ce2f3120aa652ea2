"""Straight lines from some points in three dimensions, and which of them are blocked.

Whatever may block covers a range of bearings, and is tried against only the lines within that.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import inf, pi, tau
from typing import NamedTuple

import numpy as np

from combat.mat.board.volumes import Band
from combat.mat.geometry.grid import CELL_FT, CELL_RADIUS
from combat.mat.geometry.points import Bounds
from combat.mat.geometry.polygons import Floats
from combat.mat.vision.cell_boxes import Points
from combat.mat.vision.fans import Fan, Source, bounds_of, reached_by_each
from combat.mat.vision.relief import Relief
from combat.mat.vision.sweep import Flags, Indices, expand_ranges

_HAIR = 1e-9
_GRAZE = 1e-6
_TURN = 1e-7
# Added to a bearing for each origin before its own, so that one sorted array serves them all.
_STRIDE = 32.0
# Blockers are tried nearest first, so many pairs at a time, and the lines that they settle go.
_PAIRS_AT_ONCE, _BLOCKERS_AT_ONCE = 60_000, 4096


class Screen(NamedTuple):
    """Sight goes into a darkness, and not out of its far side between these heights."""

    fan: Fan
    band: Band


class Origin(NamedTuple):
    """Lines start from the top of its band."""

    source: Source
    band: Band
    widest: Fan  # which only things with no top bound


class Targets(NamedTuple):
    """The far ends of some lines, measured from their origins."""

    x: Floats
    y: Floats
    up: Floats  # in feet
    cell: Indices
    of_ground: bool  # the ground at the edge of a cloud is seen, though no creature there is


class _Blockers(ABC):
    def __init__(
        self, origin: Indices, opens: Floats, width: Floats, nearest: Floats, *rest: Floats
    ) -> None:
        """One that passes from pi to -pi is there twice, a turn apart."""
        opens = np.where(opens < _GRAZE - pi, opens + tau, opens)
        closes, stride = opens + width, origin * _STRIDE
        table = np.array([opens + stride, closes + stride, nearest, *rest])
        again = table.compress(closes > pi - _GRAZE, axis=1)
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
    def __init__(self, origin: Indices, ends: Floats, *rest: Floats) -> None:
        """Each is measured from its origin, which is not in line with it."""
        ax, ay, bx, by = ends
        turn = ax * by - ay * bx
        forwards = turn > 0
        opens = np.arctan2(np.where(forwards, ay, by), np.where(forwards, ax, bx))
        width = np.arctan2(abs(turn), ax * bx + ay * by)
        nearest = (np.sqrt((ax + bx) ** 2 + (ay + by) ** 2) - abs(bx - ax) - abs(by - ay)) / 2
        super().__init__(origin, opens, width, nearest, (by - ay) / turn, (ax - bx) / turn, *rest)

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
    def __init__(self, relief: Relief, starts: Floats) -> None:
        box, count = relief.box, starts.shape[1]
        self._normals = box.shape.normals
        origin, table = (
            np.arange(count).repeat(relief.clouds.shape[1]),
            np.tile(relief.clouds, count),
        )
        at_x, at_y, feet, own = starts.take(origin, axis=1)
        table[1:] -= feet
        cells = table[0].astype(np.intp)
        x, y = box.x.take(cells) - at_x, box.y.take(cells) - at_y
        dx, dy = box.shape.sides[:2, :, None]
        corners = np.arctan2(x * dy - y * dx, x * (x + dx) + y * (y + dy))
        least, most = corners.min(axis=0), corners.max(axis=0)
        opens = np.where(cells == own, 0, np.arctan2(y, x) + least)
        width = np.where(cells == own, tau + 1, most - least)
        across = self._normals @ np.array([x, y])
        super().__init__(origin, opens, width, np.hypot(x, y) - CELL_RADIUS, *table, *across)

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
    """From origins that lie together, which take little longer than one.

    A creature leans over the edge of its cell. So a line is blocked neither by the ground of the
    cells at its ends, nor by anything low that touches the first.
    """

    def __init__(
        self, relief: Relief, origins: Sequence[Origin], screens: Sequence[Screen]
    ) -> None:
        self.relief, self.origins = relief, origins
        rows = [(*it.source.at, *it.band, it.source.radius) for it in origins]
        self._table = x, y, _, top, _ = np.array(rows).T.copy()
        starts = np.array([x, y, top, relief.box.index_at(x, y)], float)
        bounds = bounds_of([origin.widest.bounds for origin in origins])
        self._blockers: list[_Blockers] = [_edges(relief, starts, bounds)]
        if relief.clouds.shape[1]:
            self._blockers.append(_Clouds(relief, starts))
        if screens:
            self._blockers.append(_far_sides(screens, starts))

    def hidden(self, points: Points, bands: Floats | None = None, most: float = inf) -> Flags:
        """Whether the top of a band, or else the ground, is blocked or out of range at each point.

        The points lie in their origins' fans. No more than about `most` pairs are tried.
        """
        at_x, at_y, own_bottom, own_top, radius = self._table.take(points.owner, axis=1)
        ground = self.relief.ground.take(points.cell)
        bottom, top = (ground, ground + CELL_FT) if bands is None else bands
        x, y, rise = points.x - at_x, points.y - at_y, rises(own_bottom, own_top, bottom, top)
        targets = Targets(x, y, top - own_top, points.cell, bands is None)
        short, past = self._blocked(points.owner, targets, most)
        hidden = short & past | (rise > 0) & (x * x + y * y + rise * rise > radius * radius)
        # A line that grazes a corner is clear, unless a wall with no top meets that corner.
        if len(grazes := np.flatnonzero((short != past) & ~hidden)):
            dx, dy, turn = x.take(grazes), y.take(grazes), (short.take(grazes) - 0.5) * _TURN
            aside = points.x.take(grazes) - dy * turn, points.y.take(grazes) + dx * turn
            held = reached_by_each([origin.widest for origin in self.origins], *aside)
            hidden[grazes] = ~held[points.owner.take(grazes), np.arange(len(grazes))]
        return np.asarray(hidden)

    def _blocked(self, origin: Indices, targets: Targets, most: float) -> Flags:
        """In two rows: just short of each line's bearing, and just past it."""
        bearings = np.arctan2(targets.y, targets.x) + origin * _STRIDE
        order = bearings.argsort()
        x, y, up, cell, of_ground = targets
        targets = Targets(x.take(order), y.take(order), up.take(order), cell.take(order), of_ground)
        sides, bearings = np.zeros((2, len(order)), bool), bearings.take(order)
        for each in self._blockers:
            each.mark(targets, bearings, sides, most)
        places = np.empty_like(order)
        places[order] = np.arange(len(order))
        return np.asarray(sides.take(places, axis=1))


def rises(bottom: Floats | float, top: Floats | float, low: Floats, high: Floats) -> Floats:
    """In cells, from the nearest 5 ft of one band to that of another."""
    return np.maximum(np.maximum(bottom - high, low - top) / CELL_FT + 1, 0)


def _edges(relief: Relief, starts: Floats, bounds: Bounds) -> _Edges:
    """Of what rises above an origin only the near side matters, and of the rest the far side."""
    edges, (left, top, right, bottom) = relief.edges, bounds
    x, y, far = edges[0], edges[1], 2 * CELL_RADIUS
    near = (x > left - far) & (x < right + far) & (y > top - far) & (y < bottom + far)
    ax, ay, bx, by, tops, cell, _ = edges = edges.compress(near, axis=1)
    x, y, feet, own = starts[:, :, None]
    turn = (ax - x) * (by - ay) - (ay - y) * (bx - ax)
    matters = np.where(tops > feet, turn < -_GRAZE, turn > _GRAZE) & (cell != own)
    _lean_over(relief, edges, starts[3].astype(np.intp), matters)
    origin, which = np.divmod(np.flatnonzero(matters), max(len(tops), 1))
    edges = edges[:6].take(which, axis=1)
    edges[:5] -= starts[[0, 1, 0, 1, 2]].take(origin, axis=1)
    return _Edges(origin, edges[:4], edges[4], edges[5])


def _lean_over(relief: Relief, edges: Floats, cells: Indices, matters: Flags) -> None:
    """Takes out, for each cell, every low thing that touches it."""
    box, low = relief.box, np.flatnonzero(edges[6] != 0)
    x, y = edges[0].take(low) - box.x[cells, None], edges[1].take(low) - box.y[cells, None]
    for origin, index in np.argwhere(x * x + y * y < CELL_RADIUS**2).tolist():
        if abs(box.shape.normals @ (x[origin, index], y[origin, index])).max() <= 0.5 + _GRAZE:
            matters[origin] &= edges[6] != edges[6, low[index]]


def _far_sides(screens: Sequence[Screen], starts: Floats) -> _FarSides:
    counts = [it.fan.corners.shape[1] for it in screens]
    bands = np.array([it.band for it in screens], float).T.repeat(counts, axis=1)
    sides = np.concatenate([np.concatenate([it.fan.sides for it in screens], axis=1), bands])
    sides = sides[:, None] - starts[[0, 1, 0, 1, 2, 2], :, None]
    origin, which = np.nonzero(sides[0] * sides[3] - sides[1] * sides[2] > _HAIR)
    sides = sides[:, origin, which]
    return _FarSides(origin, sides[:4], *sides[4:])
