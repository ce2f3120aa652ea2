"""The outline of what can be seen from a point, found by sweeping round it."""

from math import pi, tau

import numpy as np
from numpy.typing import NDArray

from combat.mat.geometry.polygons import Floats

Indices = NDArray[np.intp]

# A chink narrower than this angle is a joint between two walls, and nothing passes it.
_CHINK = 5e-4
_AS_NEAR = 1 - 1e-7
# Each pass parts the wedges in which two walls cross.
_PASSES = 16


def expand_ranges(starts: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """Every number in some ranges, after the index of the range that it is from."""
    owner = np.arange(len(counts)).repeat(counts)
    return owner, np.arange(len(owner)) + (starts + counts - counts.cumsum()).take(owner)


def sweep(starts: Floats, ends: Floats) -> tuple[Floats, Indices]:
    """The corners of what the origin sees, and which segments it sees.

    Each segment runs anticlockwise round the origin, and together they enclose it.
    """
    (ax, ay), (bx, by) = starts.T, ends.T
    span = ax * by - ay * bx
    # A segment lies on px + qy = 1, so along a bearing its nearness is p cos + q sin.
    p, q = (by - ay) / span, (ax - bx) / span
    seen, opens, closes = _joined(p, q, *_nearest(p, q, _bearing(ax, ay), _bearing(bx, by)))
    wide = closes - opens > _CHINK
    if not wide.all():
        seen, opens, closes = _joined(p, q, seen[wide], opens[wide], closes[wide])
    bearings, segment = np.array([opens, closes]).T.ravel(), seen.repeat(2)
    rays = np.array([np.cos(bearings), np.sin(bearings)])
    return (rays / (p[segment] * rays[0] + q[segment] * rays[1])).T, seen


def _bearing(x: Floats, y: Floats) -> Floats:
    bearings: Floats = np.arctan2(y + 0.0, x)
    return bearings


def _nearest(p: Floats, q: Floats, first: Floats, last: Floats) -> tuple[Indices, Floats, Floats]:
    """Wedges all the way round: the segment that ends each, and its two bearings."""
    # Between two neighbouring bearings lies a wedge, in which no segment begins or ends.
    bearings, ranks = np.unique(np.concatenate([first, last, (-pi, pi)]), return_inverse=True)
    opens, closes = bearings[:-1], bearings[1:]
    opening, closing = ranks[:-2].reshape(2, -1)
    segment, wedge = expand_ranges(opening, (closing - opening) % len(opens))
    wedge[wedge >= len(opens)] -= len(opens)
    settled = []
    for remaining in reversed(range(_PASSES)):
        lines = p.take(segment), q.take(segment)
        leads, trails = (_in_front(*lines, wedge, side) for side in (opens, closes))
        leader, trailer, nearest = np.full((3, len(opens)), -1)
        # What is in front at both sides of a wedge is in front all the way across.
        throughout = np.flatnonzero(leads & trails if remaining else leads)
        nearest[wedge.take(throughout)] = segment.take(throughout)
        crossed = nearest < 0
        settled.append((nearest[~crossed], opens[~crossed], closes[~crossed]))
        if not crossed.any():
            break
        pairs = np.flatnonzero(crossed.take(wedge))
        wedge, segment, leads, trails = wedge[pairs], segment[pairs], leads[pairs], trails[pairs]
        leader[wedge[leads]], trailer[wedge[trails]] = segment[leads], segment[trails]
        a, b, opens, closes = leader[crossed], trailer[crossed], opens[crossed], closes[crossed]
        crossing = np.minimum(np.maximum(_bearing(q[b] - q[a], p[a] - p[b]), opens), closes)
        wedge = (crossed.cumsum() - 1)[wedge]
        wedge, segment = np.concatenate([wedge, wedge + len(a)]), np.concatenate([segment, segment])
        opens, closes = np.concatenate([opens, crossing]), np.concatenate([crossing, closes])
    seen, opens, closes = map(np.concatenate, zip(*settled, strict=True))
    order = (opens + closes).argsort(kind="stable")
    return seen.take(order), opens.take(order), closes.take(order)


def _in_front(p: Floats, q: Floats, wedge: Indices, bearings: Floats) -> NDArray[np.bool_]:
    """Whether each line is the nearest of those in its wedge, along that wedge's bearing."""
    nearness = p * np.cos(bearings).take(wedge) + q * np.sin(bearings).take(wedge)
    most = np.zeros(len(bearings))
    np.maximum.at(most, wedge, nearness)
    return nearness >= (most * _AS_NEAR).take(wedge)


def _joined(
    p: Floats, q: Floats, seen: Indices, opens: Floats, closes: Floats
) -> tuple[Indices, Floats, Floats]:
    """Wedges that end on one line become one, so that what lies behind it leaves no mark."""
    line = (p + 1j * q).take(np.concatenate([seen[-1:], seen]))
    heads = np.flatnonzero(abs(line[1:] - line[:-1]) > abs(line[1:]) * (1 - _AS_NEAR))
    opens, closes = opens[heads], closes[np.concatenate([heads[1:], heads[:1]]) - 1]
    closes[closes < opens] += tau
    return seen[heads], opens, closes
