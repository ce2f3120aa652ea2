"""What can be seen from some points, found by sweeping round them all at once."""

from math import pi
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from combat.mat.geometry.polygons import Floats

Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

# Added to a bearing for each eye before its own, so that one sorted array serves all the eyes.
EYE_STRIDE = 8.0

# A chink narrower than this angle is a joint between two walls, and nothing passes it.
_CHINK = 5e-4
_AS_NEAR = 1 - 1e-7
# Each pass parts the wedges in which two walls cross.
_PASSES = 16


class Wedges(NamedTuple):
    """By eye, and then by bearing from -pi to pi. Each ends on the line px + qy = 1."""

    eye: Indices
    segment: Indices
    opens: Floats
    closes: Floats
    p: Floats
    q: Floats


def expand_ranges(starts: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """Every number in some ranges, after the index of the range that it is from."""
    owner = np.arange(len(counts)).repeat(counts)
    return owner, np.arange(len(owner)) + (starts + counts - counts.cumsum()).take(owner)


def sweep(eye: Indices, ends: Floats) -> Wedges:
    """`ends` has four rows, and a column for each segment, measured from that segment's eye.

    Each segment runs anticlockwise round its eye, and together an eye's segments enclose it.
    """
    ax, ay, bx, by = ends
    span = ax * by - ay * bx
    # Along a bearing, a segment's nearness is p cos + q sin.
    p, q = (by - ay) / span, (ax - bx) / span
    seen, opens, closes = _nearest(eye, p, q, _bearing(ax, ay), _bearing(bx, by))
    seen, opens, closes = _joined(eye, p, q, seen, opens, closes)
    wide = closes - opens > _CHINK
    if not wide.all():
        seen, opens, closes = _joined(eye, p, q, seen[wide], opens[wide], closes[wide])
    return Wedges(eye.take(seen), seen, opens, closes, p.take(seen), q.take(seen))


def _bearing(x: Floats, y: Floats) -> Floats:
    bearings: Floats = np.arctan2(y + 0.0, x)
    return bearings


def _nearest(
    eye: Indices, p: Floats, q: Floats, first: Floats, last: Floats
) -> tuple[Indices, Floats, Floats]:
    """Wedges all the way round each eye: the segment that ends each, and its two bearings."""
    # One that passes from pi to -pi is taken in two parts.
    wraps = np.flatnonzero(first - last > 1)
    source = np.concatenate([np.arange(len(eye)), wraps])
    limits = np.concatenate([first, np.full(len(wraps), -pi), last, last.take(wraps)])
    limits[wraps + len(source)] = pi
    keys = (limits.reshape(2, -1) + eye.take(source) * EYE_STRIDE).ravel()
    # Between two neighbouring bearings lies a wedge, in which no segment begins or ends.
    order = keys.argsort()
    keys = keys.take(order)
    new = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=new[1:])
    ranks = np.empty(len(keys), np.intp)
    ranks[order] = new.cumsum() - 1
    bearings = limits.take(order.compress(new))
    opens, closes = bearings[:-1], bearings[1:]
    opening, closing = ranks.reshape(2, -1)
    segment, wedge = expand_ranges(opening, np.maximum(closing - opening, 0))
    segment = source.take(segment)
    rays = np.cos(bearings), np.sin(bearings)
    sides = (rays[0][:-1], rays[1][:-1]), (rays[0][1:], rays[1][1:])
    settled = []
    for remaining in reversed(range(_PASSES)):
        lines = p.take(segment), q.take(segment)
        leads, trails = (_in_front(*lines, wedge, *side) for side in sides)
        # What is in front at both sides of a wedge is in front all the way across.
        throughout = np.flatnonzero(leads & trails if remaining else leads)
        nearest = np.full(len(opens), -1)
        nearest[wedge.take(throughout)] = segment.take(throughout)
        done = np.flatnonzero(nearest >= 0)
        settled.append((nearest.take(done), opens.take(done), closes.take(done)))
        crossed = (nearest < 0) & (closes > opens)  # and not the gap between two eyes
        if not crossed.any():
            break
        pairs = np.flatnonzero(crossed.take(wedge))
        wedge, segment, leads, trails = wedge[pairs], segment[pairs], leads[pairs], trails[pairs]
        wedge = np.flatnonzero(crossed).searchsorted(wedge)
        opens, closes = opens[crossed], closes[crossed]
        a, b = np.zeros((2, len(opens)), np.intp)
        a[wedge[leads]], b[wedge[trails]] = segment[leads], segment[trails]
        crossing = np.minimum(np.maximum(_bearing(q[b] - q[a], p[a] - p[b]), opens), closes)
        wedge, segment = np.concatenate([wedge, wedge + len(a)]), np.concatenate([segment, segment])
        opens, closes = np.concatenate([opens, crossing]), np.concatenate([crossing, closes])
        sides = (np.cos(opens), np.sin(opens)), (np.cos(closes), np.sin(closes))
    seen, opens, closes = map(np.concatenate, zip(*settled, strict=True))
    order = ((opens + closes) / 2 + eye.take(seen) * EYE_STRIDE).argsort(kind="stable")
    return seen.take(order), opens.take(order), closes.take(order)


def _in_front(p: Floats, q: Floats, wedge: Indices, cos: Floats, sin: Floats) -> Flags:
    """Whether each line is the nearest of those in its wedge, along that wedge's ray."""
    nearness = cos.take(wedge)
    nearness *= p
    nearness += q * sin.take(wedge)
    most = np.zeros(len(cos))
    np.maximum.at(most, wedge, nearness)
    return nearness >= (most * _AS_NEAR).take(wedge)


def _joined(
    eye: Indices, p: Floats, q: Floats, seen: Indices, opens: Floats, closes: Floats
) -> tuple[Indices, Floats, Floats]:
    """Wedges that end on one line become one, so that what lies behind it leaves no mark."""
    others = np.flatnonzero(seen[1:] != seen[:-1]) + 1
    one, next_one = seen.take(others - 1), seen.take(others)
    p0, q0, p1, q1 = p.take(one), q.take(one), p.take(next_one), q.take(next_one)
    turns = abs(p1 - p0) + abs(q1 - q0) > (abs(p1) + abs(q1)) * (1 - _AS_NEAR)
    turns |= eye.take(one) != eye.take(next_one)
    cuts = np.concatenate([[0], others[turns], [len(seen)]])
    return seen.take(cuts[:-1]), opens.take(cuts[:-1]), closes.take(cuts[1:] - 1)
