"""The outline of what can be seen from a point, found by sweeping round it."""

from math import tau

import numpy as np
from numpy.typing import NDArray

from combat.mat.regions import Floats

Indices = NDArray[np.intp]

# A chink narrower than this angle is a joint between two walls, and nothing passes it.
_CHINK = 5e-4
_NEARER = 1e-7
# Each pass finds the crossings of walls that the last one left.
_PASSES = 12


def cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def sweep(starts: Floats, ends: Floats) -> tuple[Floats, Indices]:
    """The corners of what the origin sees, and which segments it sees.

    Each segment runs anticlockwise round the origin, and together they enclose it.
    """
    first, last = _bearing(starts), _bearing(ends)
    sides, spans = ends - starts, cross(starts, ends)
    bearings = np.unique(np.concatenate([first, last]))
    for _ in range(_PASSES):
        # Between two neighbouring bearings lies a wedge, in which no segment begins or ends.
        edges = np.append(bearings, bearings[0] + tau)
        wedge, segment = _pairs(bearings, first, last)
        nearest = []
        for at in ((edges[:-1] + edges[1:]) / 2, edges[:-1], edges[1:]):
            distance = spans[segment] / cross(_ray(at)[wedge], sides[segment])
            nearest.append(_nearest(wedge, segment, distance, len(bearings)))
        (middle, _), *flanks = nearest
        crossings = []
        for at, (other, distance) in zip((edges[:-1], edges[1:]), flanks, strict=True):
            behind = spans[middle] / cross(_ray(at), sides[middle]) > distance + _NEARER
            a, b = middle[behind], other[behind]
            along = cross(starts[b] - starts[a], sides[b]) / cross(sides[a], sides[b])
            crossings.append(_bearing(starts[a] + along[:, None] * sides[a]))
        finer = np.union1d(bearings, np.concatenate(crossings))
        if len(finer) == len(bearings):
            break
        bearings = finer
    seen, opens, closes = _joined(middle, edges[:-1], edges[1:])
    wide = closes - opens > _CHINK
    seen, opens, closes = _joined(seen[wide], opens[wide], closes[wide])
    rays = _ray(np.column_stack([opens, closes]))
    corners = rays * (spans[seen, None] / cross(rays, sides[seen, None]))[..., None]
    return corners.reshape(-1, 2), np.unique(seen)


def _bearing(points: Floats) -> Floats:
    bearings: Floats = np.arctan2(points[:, 1] + 0.0, points[:, 0])
    return bearings


def _ray(bearings: Floats) -> Floats:
    return np.stack([np.cos(bearings), np.sin(bearings)], axis=-1)


def _pairs(bearings: Floats, first: Floats, last: Floats) -> tuple[Indices, Indices]:
    """Each wedge with each segment that spans it."""
    opening = np.searchsorted(bearings, first)
    counts = (np.searchsorted(bearings, last) - opening) % len(bearings)
    segment = np.repeat(np.arange(len(first)), counts)
    within = np.arange(len(segment)) - (np.cumsum(counts) - counts)[segment]
    return (opening[segment] + within) % len(bearings), segment


def _nearest(
    wedge: Indices, segment: Indices, distance: Floats, wedges: int
) -> tuple[Indices, Floats]:
    least = np.full(wedges, np.inf)
    np.minimum.at(least, wedge, distance)
    best = distance == least[wedge]
    nearest = np.zeros(wedges, dtype=np.intp)
    nearest[wedge[best]] = segment[best]
    return nearest, least


def _joined(seen: Indices, opens: Floats, closes: Floats) -> tuple[Indices, Floats, Floats]:
    """Wedges that end on one segment become one, so that what lies behind it leaves no mark."""
    heads = np.flatnonzero(seen != np.roll(seen, 1))
    opens, closes = opens[heads], closes[np.roll(heads, -1) - 1]
    return seen[heads], opens, np.where(closes < opens, closes + tau, closes)
