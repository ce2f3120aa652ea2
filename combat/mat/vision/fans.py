"""Fans: all that straight lines from one point reach, exactly."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from hashlib import blake2s
from itertools import pairwise
from math import ceil, pi, radians, tau
from typing import NamedTuple

import numpy as np
import shapely

from combat.mat.geometry.points import EPSILON, Bounds, Point
from combat.mat.geometry.polygons import Block, Floats, Rings, rounded, valid
from combat.mat.vision.bitmaps import Bytes, Filling, Window
from combat.mat.vision.sweep import EYE_STRIDE, Flags, Indices, Wedges, sweep

_HAIR = 1e-9
_SIDES = 48  # of a circle
_BEHIND_A_CONE = 0.45
# Of walls that stand deeper than this all round, the nearest are swept first, and hide the rest.
_DEPTH = 12
_FEWEST, _MOST = 160, 2000


class Source(NamedTuple):
    """Where lines start, and how far they go."""

    at: Point
    radius: float
    angle: float = 360  # of a cone, in degrees
    facing: float = 0  # clockwise from east
    corners: tuple[Point, ...] = ()  # of a rim that is not round, measured from the point

    @property
    def bounds(self) -> Bounds:
        (x, y), far = self.at, self.radius
        return x - far, y - far, x + far, y + far


class Fan:
    """Triangles round a point, so that a bearing tells which one to try."""

    def __init__(self, at: Point, wedges: Floats, corners: Floats, bounds: Bounds) -> None:
        """`wedges` has rows of opening bearings, p and q, and `corners` rows of x and y."""
        self.at, self.wedges, self.corners, self.bounds = at, wedges, corners, bounds

    @cached_property
    def window(self) -> Window:
        return Window.round(self.bounds)

    @cached_property
    def inside(self) -> dict[Block, Bytes]:
        """The bits that lie wholly in it."""
        return dict(Filling([[self.corners]], self.window).inside().blocks())

    @cached_property
    def _outline(self) -> Floats:
        ring = rounded(self.corners, 2)
        apart = (ring != np.concatenate([ring[:, -1:], ring[:, :-1]], axis=1)).any(axis=0)
        return ring.compress(apart, axis=1).T

    @cached_property
    def rings(self) -> Rings:
        return (tuple(zip(*self._outline.T.tolist(), strict=True)),)

    @cached_property
    def name(self) -> str:
        """The same for the same outline."""
        return blake2s(self._outline.tobytes(), digest_size=6).hexdigest()

    def overlaps(self, other: "Fan") -> bool:
        """By more than the line of a wall between them."""
        if not shapely.box(*self.bounds).intersects(shapely.box(*other.bounds)):
            return False
        one, another = (valid(shapely.Polygon(each.corners.T)) for each in (self, other))
        return shapely.intersection(one, another, grid_size=1e-6).area > 1e-4

    @property
    def sides(self) -> Floats:
        return np.concatenate([self.corners, np.roll(self.corners, -1, axis=1)])


def reach(fans: Sequence[Fan], x: Floats, y: Floats, slack: float = _HAIR) -> Flags:
    """Whether any of the fans holds each point, or ends within `slack` of it."""
    return np.asarray(reached_by_each(fans, x, y, slack).any(axis=0))


def reached_by_each(fans: Sequence[Fan], x: Floats, y: Floats, slack: float = _HAIR) -> Flags:
    """The same, with a row to each fan."""
    at = np.array([fan.at for fan in fans])
    x, y = x - at[:, :1], y - at[:, 1:]
    opens, p, q = np.concatenate([fan.wedges for fan in fans], axis=1)
    counts = np.array([fan.wedges.shape[1] for fan in fans])
    strides = np.arange(len(fans)) * EYE_STRIDE
    opens = opens + strides.repeat(counts)
    opens[counts.cumsum() - counts] = strides - 4  # in case a chink has gone from the start
    limit = 1 + slack * np.sqrt(p * p + q * q)
    bearing = np.arctan2(y, x) + strides[:, None]
    wedge = opens.searchsorted(bearing + _HAIR) - 1
    held = p.take(wedge) * x + q.take(wedge) * y <= limit.take(wedge)
    # The edge of a shadow belongs to the wedges on both its sides.
    if len(edge := np.flatnonzero(bearing - opens.take(wedge) < _HAIR)):
        wedge = wedge.take(edge) - 1
        held.flat[edge] |= p[wedge] * x.take(edge) + q[wedge] * y.take(edge) <= limit[wedge]
    return np.asarray(held)


def bounds_of(boxes: Sequence[Bounds]) -> Bounds:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def in_batches(points: Sequence[Point], most: int = 48, spread: float = 32) -> Iterator[list[int]]:
    """The indices of points that lie together, and so are quicker worked on at once."""
    waiting = [list(range(len(points)))] if points else []
    while waiting:
        batch = waiting.pop()
        axes = list(zip(*(points[index] for index in batch), strict=True))
        width, axis = max((max(values) - min(values), n) for n, values in enumerate(axes))
        if width <= spread and len(batch) <= most:
            yield batch
        else:
            batch.sort(key=lambda index: points[index][axis])
            waiting += batch[: len(batch) // 2], batch[len(batch) // 2 :]


def fans_from(sources: Sequence[Source], walls: Floats, far_sides: Floats) -> list[Fan]:
    """Both arrays have a column for each segment.

    `far_sides` run anticlockwise round what they enclose, and block only the way out of it.
    """
    eye, ends = _in_range(sources, walls, far_sides)
    rims = [_rim(*source[1:]) for source in sources]
    if len(eye) > _FEWEST:
        eye, ends = _thinned(eye, ends, rims)
    around = np.arange(len(rims)).repeat([rim.shape[1] for rim in rims])
    wedges = sweep(np.concatenate([around, eye]), np.concatenate([*rims, ends], axis=1))
    corners = _corners(wedges)
    corners += np.array([source.at for source in sources]).T.take(wedges.eye.repeat(2), axis=1)
    cuts = wedges.eye.searchsorted(np.arange(len(sources) + 1))
    low, high = (f.reduceat(corners, cuts[:-1] * 2, axis=1) for f in (np.minimum, np.maximum))
    boxes = zip(*low.tolist(), *high.tolist(), strict=True)
    lines = np.array([wedges.opens, wedges.p, wedges.q])
    return [
        Fan(source.at, lines[:, start:stop].copy(), corners[:, 2 * start : 2 * stop].copy(), box)
        for source, (start, stop), box in zip(sources, pairwise(cuts.tolist()), boxes, strict=True)
    ]


def _in_range(sources: Sequence[Source], walls: Floats, sides: Floats) -> tuple[Indices, Floats]:
    """Each segment that may block each source, measured from it and turned to run anticlockwise."""
    ends = np.concatenate([walls, sides], axis=1)
    x, y, radius = np.array([(*source.at, source.radius) for source in sources]).T
    ax, ay, bx, by = ends
    length = np.sqrt((bx - ax) ** 2 + (by - ay) ** 2)
    away = ((ax + bx) / 2 - x[:, None]) ** 2 + ((ay + by) / 2 - y[:, None]) ** 2
    eye, segment = np.nonzero(away <= (radius[:, None] + length / 2) ** 2)
    ends = ends.take(segment, axis=1)
    ends[::2] -= x.take(eye)
    ends[1::2] -= y.take(eye)
    ax, ay, bx, by = ends
    turn, least = ax * by - ay * bx, length.take(segment) * EPSILON
    forwards = np.flatnonzero(turn > least)
    backwards = np.flatnonzero((turn < -least) & (segment < walls.shape[1]))
    ends = np.concatenate([ends.take(forwards, 1), ends.take(backwards, 1)[[2, 3, 0, 1]]], axis=1)
    return eye.take(np.concatenate([forwards, backwards])), ends


@lru_cache(256)
def _rim(radius: float, angle: float, facing: float, corners: tuple[Point, ...]) -> Floats:
    def arc(far: float, start: float, turn: float) -> Floats:
        bearings = np.linspace(start, start + turn, ceil(_SIDES * turn / tau - _HAIR) + 1)
        points = np.array([np.cos(bearings), np.sin(bearings)]) * far
        return np.concatenate([points[:, :-1], points[:, 1:]])

    if corners:
        return np.concatenate([np.array(corners), np.roll(corners, -1, axis=0)], axis=1).T
    if angle >= 360:
        return arc(radius, -pi, tau)
    # All round, so that no float dust can leave a gap beside the beam.
    start, turn = radians(facing - angle / 2), radians(angle)
    behind = arc(min(radius, _BEHIND_A_CONE), start + turn - 1e-6, tau - turn + 2e-6)
    return np.concatenate([arc(radius, start, turn), behind], axis=1)


def _corners(wedges: Wedges) -> Floats:
    bearings = np.array([wedges.opens, wedges.closes]).T.ravel()
    rays = np.array([np.cos(bearings), np.sin(bearings)])
    rays /= wedges.p.repeat(2) * rays[0] + wedges.q.repeat(2) * rays[1]
    return rays


def _thinned(eye: Indices, ends: Floats, rims: list[Floats]) -> tuple[Indices, Floats]:
    """A sweep costs its segments times their depth, so a thicket first loses what it hides."""
    angles = _angles(ends)
    deep = np.bincount(eye, angles) > _DEPTH * tau
    counts = np.bincount(eye)
    thick = np.flatnonzero(deep & (counts > _FEWEST) | (counts > _MOST))
    if not len(thick):
        return eye, ends
    plain = ~np.isin(eye, thick)
    parts = [_visible(rims[each], ends[:, eye == each]) for each in thick]
    eye = np.concatenate([eye[plain], thick.repeat([part.shape[1] for part in parts])])
    return eye, np.concatenate([ends[:, plain], *parts], axis=1)


def _angles(ends: Floats) -> Floats:
    ax, ay, bx, by = ends
    angles: Floats = np.arctan2(ax * by - ay * bx, ax * bx + ay * by)
    return angles


def _visible(rim: Floats, ends: Floats) -> Floats:
    """Those that the origin sees, found a part at a time, nearest first."""
    ends = ends[:, (abs(ends[0] + ends[2]) + abs(ends[1] + ends[3])).argsort(kind="stable")]
    seen = ends[:, :0]
    while ends.shape[1]:
        deep = int(_angles(ends).cumsum().searchsorted(_DEPTH * tau))
        count = min(max(deep, _FEWEST), _MOST)
        swept, ends = np.concatenate([rim, seen, ends[:, :count]], axis=1), ends[:, count:]
        wedges = sweep(np.zeros(swept.shape[1], np.intp), swept)
        seen = swept[:, np.unique(wedges.segment[wedges.segment >= rim.shape[1]])]
        region = valid(shapely.Polygon(_corners(wedges).T))
        shapely.prepare(region)
        ends = ends[:, shapely.intersects(region, shapely.linestrings(ends.T.reshape(-1, 2, 2)))]
    return seen
