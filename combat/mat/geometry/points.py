"""Points and straight lines, in cell units."""

from math import hypot

Point = tuple[float, float]
Line = tuple[Point, Point]
Path = tuple[Point, ...]
Bounds = tuple[float, float, float, float]  # left, top, right, bottom

# Loose enough that a hex corner rounded to four decimals still meets its neighbours.
EPSILON = 2e-4

LEFT, RIGHT = 1, 2
BOTH_SIDES = LEFT | RIGHT


def offset(a: Point, b: Point, point: Point) -> float:
    """How far `point` lies from the line through `a` and `b`; the sign gives the side."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    return (dx * (point[1] - a[1]) - dy * (point[0] - a[0])) / (hypot(dx, dy) or 1)


def offsets(a: Point, b: Point, one: Point, other: Point) -> tuple[float, float]:
    """The `offset` of two points."""
    x, y = a
    dx, dy = b[0] - x, b[1] - y
    length = hypot(dx, dy) or 1
    return (
        (dx * (one[1] - y) - dy * (one[0] - x)) / length,
        (dx * (other[1] - y) - dy * (other[0] - x)) / length,
    )


def distance_to_segment(point: Point, a: Point, b: Point) -> float:
    (x, y), (ax, ay) = point, a
    dx, dy = b[0] - ax, b[1] - ay
    along = ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy or 1)
    along = 0.0 if along < 0 else 1.0 if along > 1 else along
    return hypot(x - (ax + along * dx), y - (ay + along * dy))


def meet(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether two segments cross or touch."""
    from_c, from_d = offsets(a, b, c, d)
    if from_c > EPSILON < from_d or from_c < -EPSILON > from_d:
        return False
    if from_c * from_d < -(EPSILON**2) and offset(c, d, a) * offset(c, d, b) < 0:
        return True
    return (
        distance_to_segment(a, c, d) <= EPSILON
        or distance_to_segment(b, c, d) <= EPSILON
        or distance_to_segment(c, a, b) <= EPSILON
        or distance_to_segment(d, a, b) <= EPSILON
    )


def sides_blocked(start: Point, end: Point, a: Point, b: Point) -> int:
    """Which sides of a line of sight the segment `a`-`b` closes.

    A crossing closes both. An end that only grazes the line closes the side that it comes
    from, so the line passes a lone corner but never the joint of two things.
    """
    low, high = offsets(start, end, a, b)
    if low > high:
        low, high = high, low
    if low > EPSILON or high < -EPSILON:
        return 0
    from_start, from_end = offsets(a, b, start, end)
    if abs(from_start) <= EPSILON or (from_start * from_end > 0 and abs(from_end) > EPSILON):
        return 0
    return (LEFT if low < -EPSILON else 0) | (RIGHT if high > EPSILON else 0)


def edges(corners: list[Point]) -> list[Line]:
    return list(zip(corners, corners[1:] + corners[:1], strict=True))
