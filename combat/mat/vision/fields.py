"""Fields of view: what lies in one, and its outline."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import blake2s
from math import atan2, isnan, pi, tau

import numpy as np
import shapely
from numpy.typing import NDArray

from combat.mat.geometry.points import Bounds, Point
from combat.mat.geometry.polygons import (
    Floats,
    Region,
    Rings,
    name_of,
    region_of,
    rings_of,
    rounded,
    valid,
)
from combat.mat.vision.sweep import expand_ranges

Flags = NDArray[np.bool_]

_HAIR = 1e-9
_SAME_CORNER = 1e-6


class Field:
    """A region that is kept. Threads share it, and a prepared geometry would crash them."""

    def __init__(self, region: Region) -> None:
        shapely.destroy_prepared(region)
        self.region = region
        self.bounds = region.bounds

    @cached_property
    def rings(self) -> Rings:
        return rings_of(self.region)

    @cached_property
    def name(self) -> str:
        return name_of(self.rings)

    @property
    def outlines(self) -> list[Floats]:
        """The rings, as arrays."""
        return list(map(np.array, self.rings))

    def near(self, point: Point, reach: float) -> bool:
        left, top, right, bottom = self.bounds
        x, y = point
        return left - reach <= x <= right + reach and top - reach <= y <= bottom + reach

    def holds(self, points: Sequence[Point]) -> list[bool]:
        return list(shapely.intersects(self.region, np.asarray(shapely.points(points))))

    def meets(self, x: Floats, y: Floats, shape: Floats) -> Flags:
        """Whether it touches a shape that is laid at each of these places.

        The shape is a regular polygon with an even number of corners, anticlockwise round (0, 0).
        """
        own = shapely.force_2d(self.region)  # a copy, to prepare
        shapely.prepare(own)
        met = np.asarray(shapely.intersects_xy(own, x, y))
        places = np.column_stack([x, y])[~met, None]
        met[~met] = shapely.intersects(own, shapely.polygons(places + shape))
        return met


class Outlined(Field):
    """One that is kept as rings, and seldom needed as anything else."""

    def __init__(self, rings: Rings) -> None:
        self.rings = rings

    @cached_property
    def region(self) -> Region:  # type: ignore[override]
        return region_of(self.rings)

    @cached_property
    def bounds(self) -> Bounds:  # type: ignore[override]
        return self.region.bounds


class Fan(Field):
    """All that one point sees: triangles round it, so that a bearing tells which one to try."""

    def __init__(self, eye: Point, corners: Floats) -> None:
        """The corners are measured from the eye, and run anticlockwise."""
        self._eye = eye
        self._corners = _apart(corners, _SAME_CORNER)
        low, high = corners.min(axis=0) + eye, corners.max(axis=0) + eye
        self.bounds = (*low.tolist(), *high.tolist())
        a = self._corners @ (1, 1j)
        b = np.concatenate([a[1:], a[:1]])
        # Less the edges of shadows, which point straight away from the eye.
        across = np.flatnonzero((a.conj() * b).imag > _HAIR)
        bearings = np.angle(a[across])
        order = bearings.argsort()
        self._a, self._b, self._bearings = a[across[order]], b[across[order]], bearings[order]

    @cached_property
    def region(self) -> Region:  # type: ignore[override]
        return valid(shapely.Polygon(self._corners + self._eye))

    @cached_property
    def outlines(self) -> list[Floats]:
        return [_apart(rounded(self._corners + self._eye, 2), 0)]

    @cached_property
    def rings(self) -> Rings:
        return tuple(tuple(zip(*ring.T.tolist(), strict=True)) for ring in self.outlines)

    @cached_property
    def name(self) -> str:
        return blake2s(self.outlines[0].tobytes(), digest_size=6).hexdigest()

    def holds(self, points: Sequence[Point]) -> list[bool]:
        (eye_x, eye_y), (bearings, sides) = self._eye, self._sides
        held = []
        for x, y in points:
            x, y = x - eye_x, y - eye_y
            bearing = atan2(y, x)
            index = bisect(bearings, bearing + _HAIR) - 1
            p, q = sides[index]
            inside = p * x + q * y <= 1 + _HAIR
            if not inside and abs(bearing - bearings[index]) <= _HAIR:  # on the edge of a shadow
                p, q = sides[index - 1]
                inside = p * x + q * y <= 1 + _HAIR
            held.append(inside)
        return held

    @cached_property
    def _sides(self) -> tuple[list[float], list[list[float]]]:
        """The far side of each triangle lies on px + qy = 1."""
        line = -1j * (self._b - self._a) / (self._a.conj() * self._b).imag
        bearings = self._bearings.tolist()
        sides = np.array([line.real, line.imag]).T.tolist()
        # Once more at each end, since the bearings wrap round.
        return [bearings[-1] - tau, *bearings, bearings[0] + tau], [sides[-1], *sides, sides[0]]

    def meets(self, x: Floats, y: Floats, shape: Floats) -> Flags:
        x, y = x - self._eye[0], y - self._eye[1]
        a, b, arms = self._a, self._b, shape @ (1, 1j)
        # Two convex shapes touch unless a side of one of them parts them.
        outward = np.empty((3 + len(arms), len(a)), complex)
        outward[:3] = b - a, a, -b
        outward[3:] = (np.concatenate([arms[1:], arms[:1]]) - arms)[:, None]
        outward *= -1j
        facing = outward.conj()
        limit = np.maximum(np.maximum((facing * a).real, (facing * b).real), 0)
        limit += (arms[:, None, None] * facing).real.max(axis=0)
        p, q = outward.real, outward.imag
        place, triangle = self._in_line(x, y, abs(arms[0]))
        # Most lie beyond the far side, so that is tried first.
        before = p[0].take(triangle) * x.take(place) + q[0].take(triangle) * y.take(place)
        left = np.flatnonzero(before <= limit[0].take(triangle))
        place, triangle = place.take(left), triangle.take(left)
        p, q, limit = (each[1:].take(triangle, axis=1) for each in (p, q, limit))
        met = np.zeros(len(x), bool)
        met[place[(p * x.take(place) + q * y.take(place) <= limit).all(axis=0)]] = True
        return met

    def _in_line(self, x: Floats, y: Floats, radius: float) -> tuple[NDArray[np.intp], ...]:
        """Each place, with each triangle that shares a bearing with a circle round it."""
        away = np.sqrt(x * x + y * y)
        # No less than the arcsine, and all the way round if the circle holds the eye.
        half = np.minimum(radius / np.maximum(away - radius, _HAIR), pi)
        bearing = np.arctan2(y, x)
        turns = np.concatenate([self._bearings - tau, self._bearings, self._bearings + tau])
        first = turns.searchsorted(bearing - half) - 1
        place, triangle = expand_ranges(first, turns.searchsorted(bearing + half) - first)
        return place, triangle % len(self._bearings)


def meet(fields: Sequence[Field], x: Floats, y: Floats, shape: Floats) -> Flags:
    """`Field.meets`, for all of them together."""
    met = np.zeros(len(x), bool)
    reach = abs(shape).max()
    for field in fields:
        left, top, right, bottom = field.bounds
        within = (x >= left - reach) & (x <= right + reach)
        within &= (y >= top - reach) & (y <= bottom + reach)
        if len(tried := np.flatnonzero(within & ~met)):
            met[tried] = field.meets(x.take(tried), y.take(tried), shape)
    return met


def bounds_of(fields: Iterable[Field]) -> Bounds | None:
    if not (boxes := [field.bounds for field in fields if not isnan(field.bounds[0])]):
        return None
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _apart(ring: Floats, gap: float) -> Floats:
    """Less the points that repeat."""
    step = abs(ring - np.concatenate([ring[-1:], ring[:-1]]))
    return ring.compress(step[:, 0] + step[:, 1] > gap, axis=0)
