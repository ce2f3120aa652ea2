"""Walls as Universal VTT holds them: lines that block sight, and portals."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import atan2

from combat.importers.plan import PlannedWall
from combat.mat.geometry.points import Path, Point
from combat.model import Json

# Under this key a file of ours also has its walls whole, with all that the format has no word for.
OWN_KEY = "battlemat"


def spot(point: Point) -> Json:
    return {"x": point[0], "y": point[1]}


def sight_lines(walls: Iterable[PlannedWall]) -> list[Path]:
    """A low wall blocks no sight, so other programs are not told of it."""
    return [wall.points for wall in walls if wall.kind == "wall"]


def portal_lines(walls: Iterable[PlannedWall]) -> list[tuple[Path, bool]]:
    """Each with whether it blocks sight when it is shut."""
    openings = (wall for wall in walls if wall.kind in ("door", "secret_door", "window"))
    return [
        (line, wall.kind != "window" and not wall.grate)
        for wall in openings
        for line in pairwise(wall.points)
    ]


def written(walls: Sequence[PlannedWall]) -> Json:
    return {
        "line_of_sight": [list(map(spot, line)) for line in sight_lines(walls)],
        "portals": list(_portals(walls)),
    }


def _portals(walls: Sequence[PlannedWall]) -> Iterator[Json]:
    for (a, b), closed in portal_lines(walls):
        yield {
            "position": spot(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)),
            "bounds": [spot(a), spot(b)],
            "rotation": round(atan2(b[1] - a[1], b[0] - a[0]), 6),
            "closed": closed,
            "freestanding": False,
        }
