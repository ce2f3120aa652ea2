"""Spots that look strewn by hand, and never crowd."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product
from math import ceil, dist, floor
from random import Random

import numpy as np
import shapely

from combat.mat.geometry.points import Point
from combat.mat.geometry.segments import Box

_TRIES = 4


def spots_along(
    points: Sequence[Point], width: float, gap: float, random: Random, within: Box
) -> Iterator[Point]:
    """Within a stroke, at least `gap` apart. Each square of that side gets a few tries."""
    # Leg by leg, since one buffer of a scribble costs the square of its crossings.
    legs = [shapely.LineString(leg) for leg in pairwise(point for point, _ in groupby(points))]
    tree = shapely.STRtree(legs or [shapely.Point(points[0])])
    left, top, right, bottom = shapely.MultiPoint(points).bounds
    spans = ((left, right), (top, bottom))
    ranges = (range(floor((a - width / 2) / gap), ceil((b + width / 2) / gap)) for a, b in spans)
    squares = np.array(list(product(*ranges)))
    middles = shapely.points((squares + 0.5) * gap)
    near, _ = tree.query_nearest(middles, max_distance=width / 2 + gap, all_matches=False)
    found: dict[tuple[int, int], Point] = {}
    for column, row in squares[near].tolist():
        around = product(range(column - 1, column + 2), range(row - 1, row + 2))
        others = [found[square] for square in around if square in found]
        for _ in range(_TRIES):
            at = round((column + random.random()) * gap, 2), round((row + random.random()) * gap, 2)
            apart = within.holds(at) and all(dist(at, other) >= gap for other in others)
            if apart and tree.query_nearest(shapely.Point(at), max_distance=width / 2).size:
                found[column, row] = at
                yield at
                break
    if not found and within.holds(points[0]):
        yield points[0]
